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
	signals       = words("signal")
)

// Outcome returns what a sentence asks for as one thing observed: "the washer stops the drum and locks the lid".
func Outcome(s *syntax.Sentence) string {
	var outcomes []string
	for _, d := range demandsOf(tagged(s)) {
		outcomes = append(outcomes, outcomesOf(&d.frame)...)
	}
	return joined(outcomes)
}

// outcomesOf returns what is seen where the response is owed, with its deadline, rate or share.
func outcomesOf(frame *meaning.Frame) []string {
	outcomes := make([]string, len(frame.Actions))
	for i, action := range frame.Actions {
		outcomes[i] = frame.Outcome(action, true).String()
	}
	return outcomes
}

// absences returns what is seen where the response is not owed, and the part of it that a test can insist on.
// A system that is to keep its data after a fault does not lose it otherwise, and what is not forbidden is not demanded.
func (d *design) absences() (all, insisted []string) {
	forbids := !slices.ContainsFunc(d.frame.Actions, func(a meaning.Action) bool { return !a.Negated })
	isOption := !d.has(syntax.While) && !d.has(syntax.If) &&
		d.frame.Conditions[0].Kind == syntax.Where
	for _, action := range d.frame.Actions {
		verb := action.Verb()
		if at := len(action.Words) - len(verb.Rest); !action.Negated && len(verb.Rest) > 1 && universals.Has(action.Words.At(at)) &&
			action.Words[at+1].Class != english.Determiner && action.Words[at+1].Class != english.Numeral {
			action.Words = action.Words.Replace(at, at+1, english.Say("any")) // "does not log any change"
		}
		action.Words = withoutDetail(essence(action.Words))
		outcome := d.frame.Outcome(action, false).String()
		switch {
		case action.Negated && !forbids:
			continue
		case action.Negated && !permissions.Has(verb.Lemma):
			outcome = english.Join(d.frame.Actor.Lowered(), english.Say("may"), action.Words).String()
		case openTermIn(action.Words) != "" || len(insisted) > 0 && !action.Negated:
		case action.Negated || d.isExclusive || isDeniable(action, verb, isOption):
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

// signals reports a first response that brings something new about, so that it has no cause to happen without its condition.
func (d *design) signals() bool {
	action := d.frame.Actions[0]
	m, ok := signals.At(action.Words, action.Verb().Index)
	return ok && !action.Negated && (m.Label == "" || english.IsArticle(action.Words.At(m.End)) && action.Words.At(m.End) != "the")
}

// withoutDetail drops a deadline, a duration or a count, and what only describes the object: what is not to happen is not to happen later,
// or in other words, either.
func withoutDetail(action english.Words) english.Words {
	length := 0
	nodes := english.Chunk(slices.Clone(action))
	for i, n := range nodes {
		describes := n.Kind == english.Participial && n.Lead == 0 && n.Words[0].Form == english.Gerund ||
			n.Kind == english.Parenthetical || n.Kind == english.Enumeration || n.Kind == english.Adverbial && n.Words.Has("until", "so") ||
			n.Kind == english.PP && n.Words.At(0) == "with" && i > 1 && (notices.Has(nodes[1].Words.Head()) || signals.Opens(action)) ||
			n.Words.String() == "," && i+1 < len(nodes) && nodes[i+1].Kind == english.Participial
		if i > 1 && describes && (nodes[i-1].Kind == english.NP || nodes[i-1].Kind == english.PP) {
			action = action[:length]
			break
		}
		length += len(n.Words)
	}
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
