package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	fittings      = words("fitting")
	idleVerbs     = words("idle")
	standingVerbs = words("standing")
	enablings     = words("enabling")
)

// chooseTests keeps the cases that a tester can run and see fail. What that leaves untested becomes a gap and a question.
func (d *design) chooseTests(t *Table) {
	rows := d.runnable(t)
	first := slices.IndexFunc(rows, func(c Case) bool { return c.Applies })
	if first < 0 {
		return
	}
	seen, checks := d.outcomesIn(t, rows[first])
	if len(seen) == 0 {
		t.tests, checks = checks, nil
	}
	for _, c := range rows {
		if c.Applies {
			c.expected = seen
		} else if refusals := d.refusals(); c.isTest && c.From == nil && len(refusals) == 1 {
			c.When, c.expected = refusals[0].When, refusals[0].Then
		} else if len(seen) == 0 && c.From == nil {
			continue
		}
		if len(c.When) == 0 && fits("screen", d.frame.Actor) && english.IsEnglish(d.frame.Response().Words) &&
			!d.frame.Response().Words.Has("on", "upon", "when", "after") {
			c.When = []string{"a user opens " + english.WithDefinite(d.frame.Actor.Lowered()).String()}
		}
		if c.Then = c.expected; len(c.Then) > 0 {
			t.tests = append(t.tests, c)
		}
	}
	if t.tests = append(t.tests, checks...); len(d.conditions) == 0 && len(t.tests) > 0 && t.tests[0].Kind == Normal {
		t.Cases[0].Given, t.Cases[0].When = append([]string{}, t.tests[0].Given...), append([]string{}, t.tests[0].When[:min(len(t.tests[0].When), 1)]...)
	}
}

// runnable returns the cases that rest on no condition that a tester cannot bring about.
func (d *design) runnable(t *Table) []Case {
	rows := t.Cases
	if d.isSequel {
		asked := rows[0]
		asked.Given, asked.When = nil, []string{syntax.Clarify("what does a tester do to see this?")}
		t.leaveOpen(asked, d.frame.Response().Words.String(), "it leans on the sentence before; write it as a requirement of its own")
		return nil
	}
	for i, c := range d.conditions {
		if cause := unclearIn(d.standingAlone(c.atom)); cause != "" && c.bound == nil {
			rows = slices.DeleteFunc(slices.Clone(rows), func(c Case) bool { return c.Holds[i] || !c.Applies })
			asked := t.Cases[0]
			asked.Given, asked.When = nil, []string{syntax.Clarify("how does a tester bring about " + english.Quote(t.Conditions[i]) + "?")}
			t.leaveOpen(asked, t.Conditions[i], "no tester can be sure to bring it about; say what happens or holds")
		}
	}
	return rows
}

// outcomesIn returns what is seen in the normal case, and the tests of the responses that need steps of their own.
func (d *design) outcomesIn(t *Table, normal Case) (seen []string, checks []Case) {
	gaps := len(t.Gaps)
	isState := !d.isTriggered() && !d.has(syntax.If) && !d.has(syntax.Where) && !d.hasBound()
	for i, action := range d.frame.Actions {
		if len(t.Gaps) > gaps && !standsAlone(action) {
			t.Gaps = append(t.Gaps, "no scenario for "+english.Quote(action.Words.String())+": it hangs on a response that has none")
			continue
		}
		var own []Case
		if !d.mayShareEnding(i) {
			own = d.checksOf(action)
		}
		for _, check := range own {
			checks = merged(checks, check.under(normal, loadOf(action.Words)))
		}
		if own != nil {
			t.noteLeftOut(action, own)
			t.noteOpenTerm(action)
			continue
		}
		asked := normal
		verb := action.Verb().Lemma
		if len(d.conditions) == 0 || isState && idleVerbs.Has(verb) || d.isMerelyEnabled() && !standingVerbs.Has(verb) {
			asked.When = []string{syntax.Clarify("what does a tester do or inspect to see this?")}
			asked.Then = []string{d.frame.Outcome(action, true).String()}
			t.leaveOpen(asked, action.Words.String(), "the statement names nothing for a tester to do; "+d.advice(action))
		} else if outcome, cause := observed(&d.frame, action); outcome == nil {
			asked.Then = []string{syntax.Clarify("what does a tester see for " + english.Quote(cause) + "?")}
			t.leaveOpen(asked, cause, "no test can pass or fail it; say what a tester would see")
		} else {
			seen = append(seen, outcome.String())
			t.noteOpenTerm(action)
		}
	}
	return seen, checks
}

// standsAlone reports an action that is a test though one before it is none, unlike the "use them" of "recall the notes and use them".
func standsAlone(action meaning.Action) bool {
	w := action.Words
	return !w[:min(len(w), 4)].Has("it", "them", "each", "so", "those", "these") && (isConcrete(w) || signals.Opens(w) || events.Has(w.Last()))
}

// mayShareEnding reports the "reject logins" of "reject logins and block requests from banned addresses".
func (d *design) mayShareEnding(i int) bool {
	actions := d.frame.Actions
	return i+1 < len(actions) && len(actions[i].Words) <= 3 && !d.isTriggered() && len(actions[i+1].Phrases()) > 2
}

// isMerelyEnabled reports a WHEN that says only that the response can happen, and not what sets it off: "when audio is enabled".
func (d *design) isMerelyEnabled() bool {
	return d.isLifted && !slices.ContainsFunc(d.conditions, func(c condition) bool {
		isEnabling := enablings.Has(c.atom.Words.Last()) || c.atom.Verb.Modal == "can"
		return !isEnabling || hasNegation(c.atom.Words)
	})
}

// under puts a check under the conditions of the normal case, and a load.
func (c Case) under(normal Case, load []string) Case {
	if len(normal.Given)+len(normal.When) > 0 {
		load = nil // the normal case has it
	}
	c.Holds, c.Values, c.isFault = normal.Holds, normal.Values, normal.isFault && len(c.When) == 0
	c.Given, c.When = slices.Concat(normal.Given, load, c.Given), slices.Concat(normal.When, c.When)
	return c
}

// merged adds a check to some others, or its outcome to the one with the same steps.
func merged(checks []Case, c Case) []Case {
	for i, other := range checks {
		if slices.Equal(other.Given, c.Given) && slices.Equal(other.When, c.When) && other.Inferred == c.Inferred {
			checks[i].Then = slices.Compact(slices.Concat(other.Then, c.Then))
			return checks
		}
	}
	return append(checks, c)
}

// canBeSetUp reports whether a row in which the response is not owed is a test. It takes a sign that the author meant
// the contrast: a bound, an option, a guard beside a trigger, or a state with just one other.
func (d *design) canBeSetUp(r row) (ok, isLone bool) {
	if r.tested >= 0 && strings.Contains(d.conditions[r.tested].atom.Words.String(), "one or more") { // which only says "some"
		return false, false
	}
	isTriggered := false
	for i := range d.conditions {
		isTriggered = isTriggered || r.truths.has(i) && d.isTrigger(i) && !isState(d.conditions[i].atom)
	}
	for i, c := range d.conditions {
		if r.truths.has(i) || c.bound != nil || !d.decides(i, r.truths) {
			continue
		}
		clause := d.standingAlone(c.atom)
		opposite, plain := denial(clause)
		if !plain || d.isMisjoined() || !english.IsClause(clause) || clause.Has("any", "or", "state", "all") || opposite.Has("any", "such") ||
			c.atom.Verb.Form == english.Past && len(c.atom.Verb.Group) == 1 && c.atom.Verb.Lemma != "be" || d.needs(clause, opposite) {
			return false, false
		}
		_, isFault := english.Fault(clause)
		isGuard := (isTriggered || r.tested >= 0) && (isState(c.atom) || isFault || c.atom.Verb.Negated || c.atom.Kind != syntax.When)
		isOption := c.atom.Kind == syntax.Where && fittings.In(clause) && !clause.Has(d.frame.Actor.Last())
		isOnlyIf := d.isExclusive && (c.atom.Kind != syntax.When || len(d.frame.Conditions) == 1)
		if isOnlyIf || isOption || isGuard && opposite.At(0) != "no" || isSelection(c.atom) && d.refusals() != nil {
			continue
		}
		if isLone = true; !isTwoValued(c.atom) || opposite.At(0) == "no" {
			return false, false
		}
	}
	return true, isLone
}

// needs reports a response that acts on what the opposite of a condition takes away, and so cannot happen there at all:
// "log the error" where nothing fails, "replace the backup" where no backup exists.
func (d *design) needs(clause, opposite english.Words) bool {
	object := d.frame.Actions[0].Object()
	if object.At(0) != "the" && !object.Has("it", "them") {
		return false
	}
	verb, _ := english.MainVerb(clause)
	isGone := opposite.At(0) == "no" || verb.Lemma == "exist" && !verb.Negated
	return faultNouns.Has(object.Head()) || isGone && (object.At(0) != "the" || clause.Has(object.Last()))
}

func (d *design) advice(action meaning.Action) string {
	if method := d.method(action, nil); method == Analysis || method == Inspection {
		return "verify it by " + strings.ToLower(string(method))
	}
	return "say what triggers it, or verify it by inspection"
}
