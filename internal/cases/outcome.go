package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	unconditional = words("holds-anyway")
	restrictions  = words("restriction")
	builtIn       = words("built-in")
	universals    = words("universal")
	permissions   = words("permission")
)

// Outcome returns what a sentence asks for as one thing observed: "the washer stops the drum and locks the lid".
func Outcome(s *syntax.Sentence) string {
	frame := meaning.Read(tagged(s))
	return joined(outcomesOf(&frame))
}

// actionsOf returns a frame's actions, each whole. A verb that stands alone before another stays with it, since they may
// share a limit: "process and store within 5 seconds".
func actionsOf(frame *meaning.Frame) []meaning.Action {
	var actions []meaning.Action
	for i, action := range frame.Actions {
		action.Words = action.Words.Trimmed()
		switch last, first := len(actions)-1, action.Words.Token(0); {
		case i == 0:
		case len(actions[last].Words) == 1 && action.Words.Token(1).Class == english.Preposition && len(action.Bounds()) > 0:
			actions[last].Words = english.Join(actions[last].Words, english.Say("and"), action.Words)
			continue
		case actions[last].Words.At(0) == "be" && first.Entry().Is(english.Participle) &&
			first.Form != english.Base: // "be built and signed"
			action.Words = english.Join(actions[last].Words[:1], action.Words)
		}
		actions = append(actions, action)
	}
	return actions
}

// outcomesOf returns what is seen where the response is owed, with its deadline, rate or share.
func outcomesOf(frame *meaning.Frame) []string {
	var outcomes []string
	for _, action := range actionsOf(frame) {
		own, other := cutOtherDemand(action.Words)
		action.Words = own
		if outcomes = append(outcomes, frame.Outcome(action, true).String()); other != nil {
			outcomes = append(outcomes, outcomesOf(other)...)
		}
	}
	return outcomes
}

// cutOtherDemand parts "stop the drum, and the lamp SHALL flash".
func cutOtherDemand(action english.Words) (english.Words, *meaning.Frame) {
	for i := action.Index("shall") - 2; i > 0; i-- {
		if action.At(i) != "and" || action[i].Depth > 0 {
			continue
		}
		if s := syntax.Parse(action[i+1:].String()).First(); s.Valid() && len(s.Clauses) == 0 {
			return action[:i].Trimmed(), new(meaning.Read(s))
		}
		break
	}
	return action, nil
}

// absences returns what is seen where the response is not owed, and the part of it that a test can insist on.
// A system that is to keep its data after a fault does not lose it otherwise, and what is not forbidden is not demanded.
func (d *design) absences() (all, insisted []string) {
	forbids := !slices.ContainsFunc(d.frame.Actions, func(a meaning.Action) bool { return !a.Negated })
	isOption := !d.has(syntax.While) && !d.has(syntax.If) &&
		d.frame.Conditions[0].Kind == syntax.Where
	for _, action := range actionsOf(&d.frame) {
		verb := action.Verb()
		if at := len(action.Words) - len(verb.Rest); !action.Negated && len(verb.Rest) > 1 && universals.Has(action.Words.At(at)) &&
			action.Words[at+1].Class != english.Determiner && action.Words[at+1].Class != english.Numeral {
			action.Words = action.Words.Replace(at, at+1, english.Say("any")) // "does not log any change"
		}
		action.Words = withoutDetail(action.Words)
		outcome := d.frame.Outcome(action, false).String()
		switch {
		case action.Negated && !forbids:
			continue
		case action.Negated && !permissions.Has(verb.Lemma):
			outcome = english.Join(d.frame.Actor.Lowered(), english.Say("may"), action.Words).String()
		case vagueIn(outcome) != "":
		case action.Negated || isDeniable(action, verb, isOption):
			insisted = append(insisted, outcome)
		}
		all = append(all, outcome)
	}
	return all, insisted
}

// isDeniable reports an action whose absence is plain, and to be expected when its condition is absent.
func isDeniable(action meaning.Action, verb english.VerbPhrase, isOption bool) bool {
	m, holdsAnyway := unconditional.At(action.Words, verb.Index)
	return len(verb.Group) > 0 && english.IsEnglish(action.Words) &&
		(!holdsAnyway || isOption && m.Label != "") && !restrictions.In(action.Words) && !hasNegation(action.Words) &&
		(isOption || !builtIn.Has(verb.Lemma))
}

// withoutDetail drops a deadline, a duration or a count, and what only describes the object: what is not to happen is not to happen later,
// or in other words, either.
func withoutDetail(action english.Words) english.Words {
	length := 0
	nodes := english.Chunk(slices.Clone(action))
	for i, n := range nodes {
		describes := n.Kind == english.Participial && n.Lead == 0 && n.Words[0].Form == english.Gerund && i > 0 &&
			faultNouns.Has(nodes[i-1].Words.Head()) ||
			n.Kind == english.Parenthetical && i == len(nodes)-1
		if i > 1 && nodes[i-1].Kind == english.NP && (describes || n.Kind == english.Adverbial && n.Words.Has("until", "so")) {
			action = action[:length]
			break
		}
		length += len(n.Words)
	}
	for _, q := range english.Quantities(action) {
		switch closes := q.End == len(action) && q.Start > 0; {
		case action.At(q.Start) == "within" && q.Dimension == english.Time && q.Start > 0 && (closes || action.At(q.End) == "of"),
			closes && (q.Unit == "time" || q.Comparator == english.Every):
			return action[:q.Start]
		case closes && q.Dimension == english.Time && q.Start > 2 && action.At(q.Start-1) == "for":
			return action[:q.Start-1]
		}
	}
	return action
}
