package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	holdsAnyway  = words("holds-anyway")
	restrictions = words("restriction")
	universals   = words("universal")
	permissions  = words("permission")
	troubles     = words("trouble")
	signals      = words("signal")
)

// Outcome returns what a sentence asks for as one thing observed: "the washer stops the drum and locks the lid".
func Outcome(s *syntax.Sentence) string { return joined(newDesign("", s).outcomes()) }

// outcomes returns what is seen where the response is owed, with its deadline, rate or share.
func (d *design) outcomes() (all []string) {
	for _, frame := range []*meaning.Frame{&d.frame, d.second} {
		for i := 0; frame != nil && i < len(frame.Actions); i++ {
			all = append(all, frame.Outcome(frame.Actions[i], true).String())
		}
	}
	return all
}

// absences returns what is seen where the response is not owed, and the part of it that a test can insist on.
// A system that is to keep its data after a fault does not lose it otherwise, and what is not forbidden is not demanded.
func (d *design) absences() (all, insisted []string) {
	forbids := !slices.ContainsFunc(d.frame.Actions, func(a meaning.Action) bool { return !a.Negated })
	for i, action := range d.frame.Actions {
		verb := action.Verb()
		if at := len(action.Words) - len(verb.Rest); !action.Negated && len(verb.Rest) > 1 && universals.Has(action.Words.At(at)) &&
			action.Words[at+1].Class != english.Determiner && action.Words[at+1].Class != english.Numeral {
			action.Words = action.Words.Replace(at, at+1, english.Say("any")) // "does not log any change"
		}
		action.Words = withoutMeasure(withoutPurpose(action.Words))
		outcome := d.frame.Outcome(action, false).String()
		switch {
		case action.Negated && !forbids:
			continue
		case action.Negated && !permissions.Has(verb.Lemma):
			outcome = english.Join(d.frame.Actor.Lowered(), english.Say("may"), action.Words).String()
		case i == 0 && (action.Negated || d.isExclusive || d.isDeniable(action.Words, verb.Lemma)):
			if seen, _ := observed(&d.frame, d.frame.Actions[0], false); seen != nil {
				insisted = append(insisted, outcome)
			}
		}
		all = append(all, outcome)
	}
	return all, insisted
}

// isDeniable reports an action whose absence is plain, and to be expected when its condition is absent.
func (d *design) isDeniable(action english.Words, verb string) bool {
	if action.At(1) == "and" { // "does not retry and alert" lets either happen
		return false
	}
	w, isOffered := withoutContent(action), holdsAnyway.Value(verb) != "" && d.has(syntax.Where)
	return (!holdsAnyway.Has(verb) || isOffered) && !restrictions.In(w) && english.VagueTerms(w) == nil && !hasNegation(w) &&
		!universals.Opens(d.frame.Actor)
}

// signals reports a first response that brings something new about, so that it has no cause to happen without its condition.
func (d *design) signals() bool {
	action := d.frame.Actions[0]
	m, ok := signals.At(action.Words, action.Verb().Index)
	return ok && !action.Negated && (m.Label == "" || troubles.In(action.Words))
}

// withoutMeasure drops a deadline, a duration or a count: what is not to happen is not to happen later either.
func withoutMeasure(action english.Words) english.Words {
	for _, q := range english.Quantities(action) {
		switch closes := q.End == len(action) && q.Start > 0; {
		case action.At(q.Start) == "within" && q.Dimension == english.Time && q.Start > 0 && (closes || action.At(q.End) == "of"),
			q.Start > 0 && q.Unit == "time", closes && q.Comparator == english.Every:
			return action[:q.Start]
		case closes && q.Dimension == english.Time && q.Start > 2 && action.At(q.Start-1) == "for":
			return action[:q.Start-1]
		}
	}
	return action
}
