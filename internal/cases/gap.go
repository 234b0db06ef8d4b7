package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var unseenVerbs = words("unseen")

// chooseTests keeps the cases that a tester can run and see fail. What that leaves untested becomes a gap and a question.
func (w *wording) chooseTests(t *Table) {
	normal := t.Cases[0]
	if len(normal.Given)+len(normal.When) == 0 {
		advice := "say what triggers it"
		if method := w.method(w.frame.Actions[0], nil); method == Analysis || method == Inspection {
			advice = "verify it by " + strings.ToLower(string(method))
		} else {
			advice += ", or verify it by inspection"
		}
		t.Gaps = []string{"no scenario for " + english.Quote(w.frame.Response().Words.String()) +
			": the statement names nothing for a tester to do; " + advice}
		normal.When = []string{syntax.Clarify("what does a tester do or inspect to see this?")}
		t.open = []Case{normal}
		return
	}
	if slices.ContainsFunc(w.conditions, func(c condition) bool { return c.atom.Words.Has("shall") }) {
		t.Gaps = []string{"no scenario: a second requirement runs on inside the condition; write it as a sentence of its own"}
		normal.Given, normal.When = nil, []string{syntax.Clarify("where does the condition end?")}
		t.open = []Case{normal}
		return
	}
	t.tests = w.stimulus.limits(normal)
	for _, c := range t.Cases[min(len(t.tests), 1):] {
		if c.Then = c.expected; len(c.Then) > 0 {
			t.tests = append(t.tests, c)
		}
	}
	if w.vague != "" {
		t.Gaps = []string{"no scenario for " + english.Quote(w.vague) + ": no test can pass or fail it; say what a tester would see"}
		if normal.Then = []string{syntax.Clarify("what does a tester see for " + english.Quote(w.vague) + "?")}; len(normal.expected) == 0 {
			t.tests, t.open = nil, []Case{normal}
		}
	}
}

// firm returns the outcomes that rest on no vague word or unseen verb, and the first such word.
func firm(outcomes []string) (kept []string, vague string) {
	for _, outcome := range outcomes {
		if term := vagueIn(outcome); term == "" {
			kept = append(kept, outcome)
		} else if vague == "" {
			vague = term
		}
	}
	return kept, vague
}

func vagueIn(outcome string) string {
	var buffer [32]english.Token
	tokens := english.AppendTokens(buffer[:0], outcome)
	if !english.MayBeVague(tokens) && !unseenVerbs.In(tokens) {
		return ""
	}
	clause := english.ClauseOf(outcome)
	for _, term := range english.VagueTerms(clause) {
		if !term.Mild {
			return clause[term.Start:term.End].String()
		}
	}
	if verb, ok := english.MainVerb(clause); ok && unseenVerbs.Is(verb.Group) {
		return english.Words(verb.Group).String()
	}
	return ""
}

// apart returns a sentence for each response that needs a set-up of its own: one with its own condition, or, where
// the sentence has no condition, each. It is nil where one set-up serves all.
func (d *design) apart() []*syntax.Sentence {
	if len(d.mended) > 1 || len(d.conditions) > 0 {
		return d.mended
	}
	var sentences []*syntax.Sentence
	for _, action := range actionsOf(&d.frame) {
		own, other := cutOtherDemand(action.Words)
		frame := meaning.Frame{Actor: d.frame.Actor, Actions: []meaning.Action{{Words: own, Negated: action.Negated}}}
		if sentences = append(sentences, frame.Sentence()); other != nil {
			sentences = append(sentences, other.Sentence())
		}
	}
	return sentences
}

// divide gives a table the tests of its sentence's parts, so that no outcome stands under the When of another.
// It reports whether any part has one.
func (t *Table) divide(sentences []*syntax.Sentence) bool {
	var parts []Table
	for _, s := range sentences {
		d := newDesign("", s)
		d.isPart = true
		parts = append(parts, d.table(nil))
	}
	if !slices.ContainsFunc(parts, func(part Table) bool { return len(part.tests) > 0 }) {
		return false
	}
	t.parts = parts
	for _, part := range parts {
		t.tests, t.open, t.Gaps = append(t.tests, part.tests...), append(t.open, part.open...), append(t.Gaps, part.Gaps...)
	}
	return true
}

// Parts returns a table for each response that is tested apart from the others, or else the table itself.
func (t Table) Parts() []Table {
	if t.parts == nil {
		return []Table{t}
	}
	return t.parts
}
