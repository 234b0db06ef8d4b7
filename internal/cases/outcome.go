package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	unconditional = words("holds-anyway")
	permissions   = words("permission")
)

// Outcome returns what a sentence asks for as one thing observed: "the washer stops the drum and locks the lid".
func Outcome(s *syntax.Sentence) string {
	frame := meaning.Read(tagged(s))
	actor := len(frame.Actor)
	var text english.Words
	for i, action := range frame.Actions {
		if outcome := frame.Outcome(action, true); i == 0 {
			text = outcome
		} else {
			text = english.Join(text, english.Say("and"), outcome[actor:])
		}
	}
	return text.String()
}

// actions returns the frame's actions. A verb that stands alone before another stays with it, since they may share
// a limit: "process and store within 5 seconds".
func (d *design) actions() []meaning.Action {
	actions := slices.Clone(d.frame.Actions)
	for i := len(actions) - 2; i >= 0; i-- {
		if next := actions[i+1].Words; len(actions[i].Words) == 1 && next.Token(1).Class == english.Preposition && len(english.Quantities(next)) > 0 {
			actions[i].Words = english.Join(actions[i].Words, english.Say("and"), next)
			actions = slices.Delete(actions, i+1, i+2)
		}
	}
	return actions
}

// outcomes returns what is seen where the response is owed, with its deadline, rate or share.
func (d *design) outcomes() []string {
	var outcomes []string
	for _, action := range d.actions() {
		action.Words = action.Words.Trimmed()
		outcomes = append(outcomes, d.frame.Outcome(action, true).String())
	}
	return outcomes
}

// absences returns what is seen where the response is not owed, and the part of it that a test can insist on.
// A system that is to keep its data after a fault does not lose it otherwise, and what is not forbidden is not demanded.
func (d *design) absences() (all, insisted []string) {
	forbids := !slices.ContainsFunc(d.frame.Actions, func(a meaning.Action) bool { return !a.Negated })
	for _, action := range d.frame.Actions {
		verb := action.Verb()
		action.Words = withoutDeadline(action.Words.Trimmed())
		outcome := d.frame.Outcome(action, false).String()
		switch {
		case action.Negated && !forbids:
			continue
		case action.Negated && !permissions.Has(verb.Lemma):
			outcome = english.Join(d.frame.Actor.Lowered(), english.Say("may"), action.Words).String()
		case action.Negated || isDeniable(action, verb):
			insisted = append(insisted, outcome)
		}
		all = append(all, outcome)
	}
	return all, insisted
}

// isDeniable reports an action whose absence is plain, and to be expected when its condition is absent.
func isDeniable(action meaning.Action, verb english.VerbPhrase) bool {
	return len(action.Words) > 1 && len(verb.Group) > 0 && english.IsEnglish(action.Words) && !unconditional.In(action.Words) &&
		!action.Words.Has(";", ":", "but", "if", "when", "unless", "shall") &&
		!slices.ContainsFunc(action.Words, func(t english.Token) bool { return english.IsNegation(&t) })
}

// withoutDeadline drops a closing "within 2 seconds": what is not to happen is not to happen later either.
func withoutDeadline(action english.Words) english.Words {
	for _, q := range english.Quantities(action) {
		if action.At(q.Start) == "within" && q.Dimension == english.Time && q.Start > 0 && (q.End == len(action) || action.At(q.End) == "of") {
			return action[:q.Start]
		}
	}
	return action
}
