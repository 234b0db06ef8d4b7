package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var loads = words("load")

// A longer response fits no recipe: the search for its slots grows with a power of its length.
const longestRecipe = 48

// checksOf returns the tests of a response that need steps of their own, besides those of the conditions.
// They are made of the response's words, and of what its verb means.
func (d *design) checksOf(action meaning.Action) []Case {
	w := essence(action.Words)
	if w.At(0) == "never" {
		w, action.Negated = w[1:], !action.Negated
	}
	w = withoutManner(w)
	actor := d.frame.Actor.Lowered()
	isNamed := (!pointers.In(actor) || isPerson(actor)) && !isRefused("actor", actor)
	if !isNamed || len(w) > longestRecipe || !english.IsEnglish(w) || w.Has("shall", "must") {
		return nil
	}
	known := filling{"actor": actor}
	if action.Negated {
		known["not"] = english.Say("not")
	}
	if who, deed, granted := d.deedOf(w); deed != nil && (who.At(0) != "a" || !granted || !d.isTriggered()) {
		if at := who.Index("and", "or", ","); at > 0 {
			who = who[:at]
		}
		known["who"], known["not"] = who, nil
		return known.attempts(deed, granted != action.Negated)
	}
	if d.isTriggered() {
		return known.follow("triggered", d.withTopic(w))
	}
	if d.has(syntax.If) || d.hasBound() {
		return nil // the conditions say what the input is
	}
	if checks := known.follow("untriggered", w); checks != nil || len(d.conditions) > 0 {
		return checks
	}
	return known.follow("unconditional", w)
}

// withTopic says what the "it" of "verify that it exists" is, where the trigger is about just one thing.
func (d *design) withTopic(w english.Words) english.Words {
	trigger := d.conditions[len(d.conditions)-1].atom.Verb
	if at := w.Index("it"); (at == 1 || at == 2 && w.At(1) == "that") && trigger.Passive && fits("thing", trigger.Subject) {
		return w.Replace(at, at+1, english.Anaphor(trigger.Subject))
	}
	return w
}

// withoutManner drops the adverbs before a verb.
func withoutManner(w english.Words) english.Words {
	for len(w) > 1 && w[0].Class == english.Adverb && w.At(0) != "only" && !english.IsNegation(&w[0]) {
		w = w[1:]
	}
	return w
}

// follow returns the tests that the first fitting recipe of a section gives.
func (f filling) follow(section string, w english.Words) []Case {
	for _, r := range recipes()[section] {
		if r.negated != (f["not"] != nil) && r.pattern[0].slot != "act" {
			continue
		}
		slots := match(r.pattern, w)
		if slots == nil || r.actor != "" && !fits(r.actor, f["actor"]) {
			continue
		}
		for name, words := range f {
			slots[name] = words
		}
		if r.actor != "" && quantifiers.Opens(f["actor"]) {
			slots["actor"] = english.Join(english.Say("the"), bare(f["actor"]))
		}
		slots["verb"], slots["response"] = w[:1], w
		if checks := slots.cook(&r); checks != nil {
			return checks
		}
	}
	return nil
}

// cook returns the test that a recipe describes, or with an Else, those on both sides of the limit in its When.
func (f filling) cook(r *recipe) []Case {
	c := Case{Kind: Normal, Applies: true, label: f["response"].String()}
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
			if c.When = append(c.When, text); len(c.When) == 1 {
				input, c.label = step, text
			}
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
	if b == nil || b.quantity.Comparator == "" || b.start == 0 || b.quantity.Dimension == english.Time || input[b.end:].Has("and", ",") {
		return nil
	}
	var cases []Case
	for _, p := range b.points() {
		side, step := c, b.at(p)
		side.When, side.label, side.trial = []string{step}, step, trial{p.String(), step, input.String()}
		if side.Applies = b.holdsAt(p); side.Applies {
			cases = slices.Insert(cases, 0, side)
		} else {
			side.Then, side.Inferred = []string{beyond}, true
			cases = append(cases, side)
		}
	}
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
