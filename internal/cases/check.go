package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	loads        = words("load")
	grantings    = words("granting")
	capabilities = words("capability")
	deedNouns    = words("deed-noun")
	adjectives   = words("participial-adjective")
)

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
	if actor := d.frame.Actor.Lowered(); pointers.In(actor) && !isPerson(actor) || actor.Has("none", "nobody", "nothing", "neither", ",", "test", "tests") {
		return nil
	}
	if len(w) > longestRecipe || !english.IsEnglish(w) || w.Has("shall", "must") {
		return nil
	}
	known := filling{"actor": d.frame.Actor.Lowered()}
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

// refusals returns the tests of a lone ability where it is not owed: the deed is tried, and refused.
func (d *design) refusals() []Case {
	action := d.frame.Actions[0]
	who, deed, granted := d.deedOf(withoutManner(essence(action.Words)))
	if len(d.frame.Actions) > 1 || deed == nil || granted == action.Negated || d.isTriggered() {
		return nil
	}
	return filling{"actor": d.frame.Actor.Lowered(), "who": who}.attempts(deed, false)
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
	if b == nil || b.quantity.Comparator == "" || b.quantity.Start == 0 || b.quantity.Dimension == english.Time || input[b.end:].Has("and", ",") {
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

// attempts returns a test for each thing that someone is let, or not let, to do.
func (f filling) attempts(deed english.Words, granted bool) (checks []Case) {
	if isPerson(f["actor"]) {
		f["actor"] = english.NounsOf("the system")
	}
	if !granted {
		return f.follow("forbidden", essence(deed))
	}
	parts := english.SplitActions(deed.AsAction())
	for i, part := range parts {
		part = withoutManner(english.Join(part, english.SharedObject(parts, i)).Trimmed())
		if len(english.MainVerbs(part)) == 1 {
			checks = append(checks, f.follow("allowed", part)...)
		}
	}
	return checks
}

// deedOf returns who is let, or not let, to do what.
func (d *design) deedOf(action english.Words) (who, deed english.Words, granted bool) {
	if who, deed, granted = d.grantOf(action); who.At(0) == "only" && granted { // what counts is that others are not
		return english.Join(english.NounsOf("a user"), english.Say("who is not"), one(who[1:])), deed, false
	}
	return who, deed, granted
}

func (d *design) grantOf(action english.Words) (who, deed english.Words, granted bool) {
	anyone := english.NounsOf("a user")
	if rest, whose, ok := capabilities.Cut(action); ok && len(rest) > 0 {
		if actor := d.frame.Actor.Lowered(); isPerson(actor) {
			return actor, rest, true
		} else if whose == "offered" {
			return anyone, rest, true
		}
	}
	if actor := d.frame.Actor.Lowered(); (actor.Plural() || actor.At(0) == "only") && isPerson(actor) && len(d.conditions) == 0 &&
		action.At(0) != "see" { // "tenants shall search"
		return actor, action, true
	}
	rest, link, ok := grantings.Cut(action)
	if granted = link != "from"; !ok || len(rest) < 2 {
		return nil, nil, false
	}
	if deed = verbal(rest); deed != nil && link != "let" && action.At(0) != "stop" && !adjectives.Has(rest.At(0)) {
		return anyone, deed, granted
	}
	end := rest.Index(link)
	if link == "let" {
		phrase, _ := english.NounPhraseAt(rest, 0)
		end = phrase.End
	}
	if end <= 0 || end+1 >= len(rest) {
		return nil, nil, false
	}
	if who, deed = rest[:end], rest[end:]; who.At(0) == "nobody" || who.At(0) == "no" {
		who, granted = anyone, !granted
	}
	if link == "from" {
		deed = verbal(deed[1:])
	} else if link == "to" {
		deed = deed[1:]
	}
	if len(deed) == 0 || !isPerson(who) || !fits("things", who) && who.At(0) != "only" || !deed[0].Entry().Is(english.Base) && deed[0].Class != english.Adverb ||
		deed.At(0) == "be" || deed.At(0) == "have" {
		return nil, nil, false
	}
	return who, deed, granted
}

// verbal turns "sorting the list", "deletion of a list" and "list deletion" into a verb with its object, or returns nil.
func verbal(w english.Words) english.Words {
	if verb := deedNouns.Value(w.At(0)); verb != "" && w.At(1) == "of" {
		return english.Join(english.Say(verb), w[2:]).AsAction()
	}
	if verb := deedNouns.Value(w.Last()); verb != "" && len(w) == 2 && w[0].Class == english.Noun {
		return english.Join(english.Say(verb), english.Indefinite(w[:1])).AsAction()
	}
	isListed := w.Has("and", "or", ",") && w.Token(w.Index("and", "or", ",")+1).Entry().Is(english.Gerund)
	if len(w) < 2 || !strings.HasSuffix(w.At(0), "ing") || !w[0].Entry().Is(english.Gerund) || isListed ||
		strings.Contains(w.At(0), "-") {
		return nil
	}
	if w.At(1) == "of" {
		return english.Join(english.Say(english.VerbLemma(w.At(0))), w[2:]).AsAction()
	}
	return english.Join(english.Say(english.VerbLemma(w.At(0))), w[1:]).AsAction()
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
