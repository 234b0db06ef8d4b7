package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var standingVerbs, idleVerbs, enablings = words("standing"), words("idle"), words("enabling")

// chooseTests keeps the cases that a tester can run and see fail. What that leaves untested becomes a gap and a question.
func (d *design) chooseTests(t *Table) {
	rows := d.settable(t)
	first := slices.IndexFunc(rows, func(n int) bool { return t.Cases[n].Applies })
	if first < 0 {
		return
	}
	normal := t.Cases[rows[first]]
	isVerbatim := !d.whole && !d.isSplitSurely()
	if isVerbatim {
		normal, rows = d.verbatim(), rows[first:first+1]
	}
	seen, checks := d.outcomesIn(t, normal)
	if d.second != nil && len(seen) > 0 {
		other := *d
		other.frame = *d.second
		more, _ := other.outcomesIn(t, normal)
		seen = append(seen, more...)
	}
	if len(seen) == 0 {
		t.Tests, t.Cases[0].Test, checks = append(t.Tests, checks...), min(len(checks), 1), nil
	}
	for _, n := range rows {
		c := t.Cases[n]
		if isVerbatim {
			c = normal
		}
		if c.Applies {
			c.expected = seen
		} else if refusals := d.refusals(); c.isTest && c.From == nil && len(refusals) == 1 && len(t.Tests) > 0 {
			c.When, c.expected = refusals[0].When, refusals[0].Then
		} else if len(seen) == 0 {
			continue
		}
		if c.Then, c.Holds, c.Values, c.Test = c.expected, nil, nil, 0; len(c.Then) > 0 {
			t.Tests = append(t.Tests, c)
			t.Cases[n].Test = len(t.Tests)
		}
	}
	t.Tests = append(t.Tests, checks...)
}

// leaveOpen records words that have no test, with what the author can do about it, and a criterion that asks.
func (t *Table) leaveOpen(question Case, cause, advice string) {
	gap := "no test for " + english.Quote(cause) + ": " + advice
	t.Gaps, t.Notes, t.open = append(t.Gaps, gap), append(t.Notes, gap), append(t.open, question)
}

// settable returns the places of the cases that rest on no condition that a tester cannot bring about.
func (d *design) settable(t *Table) (rows []int) {
	asked := t.Cases[0]
	if asked.Given = nil; d.isPart || d.isForeign() {
		advice := "it is not in English; write a criterion yourself"
		if d.isPart {
			advice = "it leans on words around it, or holds a second requirement; write each as one sentence, conditions first"
		}
		asked.When = []string{syntax.Clarify("what does a tester do?")}
		asked.Then = []string{syntax.Clarify("what does a tester see?")}
		t.leaveOpen(asked, d.frame.Response().Words.String(), advice)
		return nil
	}
	for n := range t.Cases {
		rows = append(rows, n)
	}
	for i, c := range d.conditions {
		if c.bound == nil && !d.isSettable(d.standingAlone(c.atom)) {
			rows = slices.DeleteFunc(rows, func(n int) bool { return t.Cases[n].Holds[i] || !t.Cases[n].Applies })
			asked.When = []string{syntax.Clarify("how does a tester bring about " + english.Quote(t.Conditions[i]) + "?")}
			t.leaveOpen(asked, t.Conditions[i], "how does a tester bring it about? Name one thing that happens or holds")
		}
	}
	return rows
}

// verbatim returns the normal case with each clause as the author wrote it.
func (d *design) verbatim() Case {
	c := Case{Kind: Normal, Applies: true, Given: []string{}, When: []string{}, Then: d.outcomes()}
	c.isFault = d.isTriggered() && !d.has(syntax.When)
	for _, clause := range d.frame.Conditions {
		c.label = clause.Words.String()
		c.add(c.label, clause.Kind == syntax.When || clause.Kind == syntax.If && c.isFault)
	}
	return c
}

// outcomesIn returns what is seen in the normal case, and the tests of the responses that need steps of their own.
func (d *design) outcomesIn(t *Table, normal Case) (seen []string, checks []Case) {
	gaps := len(t.Gaps)
	isAnchored := len(d.frame.Actions) > 1 && slices.ContainsFunc(d.frame.Actions, d.standsAlone)
	for _, action := range d.frame.Actions {
		own, untested := d.checksOf(action)
		for _, check := range own {
			checks = append(checks, check.under(normal))
		}
		asked := normal
		if own == nil && !isAnchored && !d.setsOff(action) {
			untested = action.Words
		}
		if untested != nil {
			asked.When = []string{syntax.Clarify("what does a tester do or inspect to see this?")}
			t.leaveOpen(asked, untested.String(), "what does a tester do to see it? "+d.advice(action))
		}
		if own != nil || untested != nil {
			continue
		}
		outcome, cause := observed(&d.frame, action, isAnchored)
		if outcome != nil && (len(t.Gaps) == gaps || d.standsAlone(action)) {
			seen = append(seen, outcome.String())
			continue
		}
		cause = cmp.Or(cause, action.Words.String())
		asked.Then = []string{syntax.Clarify("what does a tester see for " + english.Quote(cause) + "?")}
		t.leaveOpen(asked, cause, "what does a tester see? Name a result that can pass or fail")
	}
	if len(t.Gaps) > gaps && !isAnchored { // what is left may be the lesser half
		return nil, checks
	}
	return seen, checks
}

// setsOff reports conditions that are enough to bring an action about. A state does not say what is asked for, and so shows
// no verb that needs a request. "WHEN audio is enabled" says only that the response can happen, which will do for one that lasts.
func (d *design) setsOff(action meaning.Action) bool {
	verb := action.Verb().Lemma
	return slices.ContainsFunc(d.conditions, func(c condition) bool {
		switch w, kind := c.atom.Words, c.atom.Kind; {
		case c.bound != nil || kind == syntax.If:
			return true
		case kind == syntax.When && (enablings.Has(w.Last()) && !hasNegation(w) || c.atom.Verb.Modal == "can"):
			return standingVerbs.Has(verb)
		case kind == syntax.When, kind == syntax.Where && isTwoValued(c.atom):
			return !english.IsClause(w) || !isLasting(w) || !lightVerbs.Has(verb) || hasValue(action.Words) || evidents.In(action.Words)
		}
		return !idleVerbs.Has(verb)
	})
}

// standsAlone reports an action that is a test whatever those beside it are,
// unlike the "use them" of "recall the notes and use them", and the "retry headers" of "return codes and retry headers".
func (d *design) standsAlone(action meaning.Action) bool {
	w := action.Words
	isFirst := w.Token(0).Start == d.frame.Actions[0].Words.Token(0).Start
	isDeterminate := w.Token(1).Class > english.Adjective
	guards := func(a meaning.Action) bool {
		return a.Words.Token(0).Start < w.Token(0).Start && a.Words.Has("if", "when")
	}
	if !isFirst && (!isDeterminate || w.Has("it", "them", "each", "so", "instead") || slices.ContainsFunc(d.frame.Actions, guards)) {
		return false
	}
	outcome, _ := observed(&d.frame, action, false)
	isPlain := hasValue(w) || showingVerbs.Has(action.Verb().Lemma) || tangibles.Has(headOf(w.From(1))) || evidents.In(w)
	return outcome != nil && isPlain && d.setsOff(action)
}

// under puts a check under the conditions of the normal case.
func (c Case) under(normal Case) Case {
	c.isFault, c.label = normal.isFault && len(c.When) == 0, cmp.Or(c.label, normal.label)
	c.Given, c.When = slices.Concat(normal.Given, c.Given), slices.Concat(normal.When, c.When)
	return c
}

func (d *design) advice(action meaning.Action) string {
	if method := d.method(action, nil); method == Analysis || method == Inspection {
		return "Verify it by " + strings.ToLower(string(method))
	}
	return "Say what triggers it, or verify it by inspection"
}
