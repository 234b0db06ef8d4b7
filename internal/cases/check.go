package cases

import (
	"maps"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var loads, gates = words("load"), words("gate")

// A longer response fits no recipe: the search for its slots grows with a power of its length.
const longestRecipe = 40

// checksOf returns the tests of a response that need steps of their own, besides those of the conditions, and what they leave out.
// Without a trigger the response has to stand alone, since another beside it may hold its precondition.
func (d *design) checksOf(action meaning.Action) (checks []Case, untested english.Words) {
	w, actor := withoutPurpose(action.Words), d.frame.Actor.Lowered()
	if w.At(0) == "never" {
		w, action.Negated = w[1:], !action.Negated
	}
	if len(w) > longestRecipe || pointsBack(actor) || projectNouns.In(actor) || openTermIn(w) != "" || danglingIn(w, &d.frame) != "" {
		return nil, nil
	}
	if d.isTriggered() {
		subject := english.Words(d.conditions[len(d.conditions)-1].atom.Verb.Subject)
		if !action.Negated && gates.Opens(w) && (isPerson(subject) || subject.Has("request", "form") || w.At(0) == "ensure") {
			checks = filling{"actor": actor}.follow("triggered", w)
		}
		return checks, nil
	}
	if d.has(syntax.If) || d.hasBound() || len(d.frame.Actions) > 1 {
		return nil, nil
	}
	if who, deed, granted := d.deedOf(w); deed != nil {
		return d.attempts(who, deed, granted != action.Negated)
	}
	known := filling{"actor": actor}
	if action.Negated {
		known["not"] = english.Say("not")
	}
	if checks = known.follow("untriggered", w); checks != nil || len(d.conditions) > 0 {
		return checks, nil
	}
	return known.follow("unconditional", w), nil
}

// follow returns the tests that the first fitting recipe of a section gives.
func (f filling) follow(section string, w english.Words) []Case {
	for _, r := range recipes()[section] {
		if r.negated != (f["not"] != nil) {
			continue
		}
		slots := match(r.pattern, w)
		if slots == nil || r.actor != "" && !fits(r.actor, f["actor"]) {
			continue
		}
		maps.Copy(slots, f)
		slots["verb"], slots["response"] = w[:1], w
		if checks := slots.cook(&r); checks != nil {
			return checks
		}
	}
	return nil
}

// cook returns the test that a recipe describes, or with an Else, those on both sides of the limit in its When.
func (f filling) cook(r *recipe) []Case {
	c := Case{Kind: Normal, Applies: true}
	var input english.Words
	for _, line := range r.steps {
		step, ok := f.fill(line.Text)
		if !ok {
			return nil
		}
		switch text := step.String(); line.Keyword {
		case "Given":
			c.Given, c.label = append(c.Given, text), text
		case "When":
			c.When, c.label, input = append(c.When, text), text, step
		case "Infer":
			c.Kind, c.Inferred, c.Then = Negative, true, append(c.Then, text)
		case "Then":
			c.Then = append(c.Then, text)
		case "Else":
			return c.limits(input, text)
		}
	}
	return []Case{c}
}

// limits returns a case on each side of the bound in its When: "accept up to 10 files". beyond is the outcome outside it.
func (c Case) limits(input english.Words, beyond string) []Case {
	b := boundOf(&meaning.Atom{Words: input.AsClause()})
	if b == nil || !b.isPlain() || b.start == 0 || b.quantity.Dimension == english.Time || input[b.end:].Has("and", ",") {
		return nil
	}
	var cases []Case
	for _, p := range b.points() {
		side, step := c, b.at(p)
		side.Kind = Boundary
		side.When, side.label, side.trial = []string{step}, step, trial{p.String(), step, input.String()}
		if side.Applies = b.holdsAt(p); side.Applies {
			cases = slices.Insert(cases, 0, side)
		} else {
			side.Then, side.Inferred = []string{beyond}, true
			cases = append(cases, side)
		}
	}
	cases[0].Kind = c.Kind
	return cases
}

// loadOf returns the load under which a response is measured: "with 500 concurrent users".
func loadOf(action english.Words) []string {
	quantities := english.Quantities(action)
	for _, q := range quantities[min(len(quantities), 1):] {
		before := action[max(q.Start-4, 0):q.Start]
		if q.Dimension == english.Count && before.Has("with", "under", "at", "for") && loads.In(action[q.Start:q.End]) {
			return []string{"a load of " + action[q.Figure:q.End].String()}
		}
	}
	return nil
}
