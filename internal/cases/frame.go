package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

// demand is responses that share their system and their conditions.
type demand struct {
	frame meaning.Frame
	// isExclusive marks "only when": what happens without the condition is stated, and not inferred.
	isExclusive bool
	// isPart marks one of several demands of a sentence.
	isPart bool
}

// demandsOf reads a sentence as a tester does. It has several demands where responses have conditions or systems of their own.
// more is the rest of a list that closes it.
func demandsOf(s *syntax.Sentence, more ...english.Token) []demand {
	if s.Problem(syntax.OpeningPhrase) != nil {
		if mended := transform.OnTemplate(s); len(mended) == 1 {
			s = mended[0]
		}
	}
	whole := meaning.Read(s)
	if opening := openingOf(s); opening != nil {
		whole.Conditions = slices.Insert(whole.Conditions, 0, meaning.Condition{Kind: syntax.When, Words: opening})
	}
	if actor := whole.Actor; len(actor) == 1 && actor.IsWholeSystem() { // Spec Kit's "System MUST"
		whole.Actor = english.Join(english.Say("the"), actor.Lowered())
	}
	response := english.Words(s.Response.Tokens)
	if last := len(whole.Actions) - 1; last >= 0 && len(more) > 0 {
		response = english.Join(response, more)
		whole.Actions[last].Words = english.Join(whole.Actions[last].Words, english.Words(more).AsNouns())
	}
	actions, shared := actionsOf(whole.Actions, response), whole
	shared.Actions = nil
	demands := []demand{{frame: shared}}
	for i, action := range actions {
		var other *syntax.Sentence
		action.Words, other = cutOtherDemand(action.Words)
		own := demand{frame: shared}
		isLifted := len(s.Tokens) <= MostWords && own.takeCondition(action)
		reachesAll := i == 0 || len(shared.Conditions) == 0 && !own.isExclusive && isOneRun(response, action) &&
			action.Negated == actions[0].Negated
		switch first := &demands[0]; {
		case !isLifted:
			first.frame.Actions = append(first.frame.Actions, action)
		case len(demands) == 1 && i == len(actions)-1 && reachesAll:
			own.frame.Actions = append(first.frame.Actions, own.frame.Actions...)
			*first = own
		default:
			demands = append(demands, own)
		}
		if other != nil {
			for _, d := range demandsOf(other) {
				d.frame.Conditions = slices.Concat(shared.Conditions, d.frame.Conditions)
				demands = append(demands, d)
			}
		}
	}
	if len(demands) > 1 && len(demands[0].frame.Actions) == 0 {
		return demands[1:]
	}
	return demands
}

// openingOf returns the event in an opening phrase that is no clause of the sentence: "on any error" is "any error occurs".
func openingOf(s *syntax.Sentence) english.Words {
	w := english.Words(s.Tokens)
	comma := w.Index(",")
	if s.Problem(syntax.OpeningPhrase) == nil || comma < 2 || w.At(0) != "upon" && w.At(0) != "on" || w[comma].Start > s.System.Span.Start {
		return nil
	}
	if event := w[1:comma].AsNouns(); events.Has(headOf(event)) || w.At(0) == "upon" && !event[0].Entry().Is(english.Gerund) {
		return english.Finite(event, "occur").AsClause()
	}
	return nil
}

// restOfList returns the items after the first in "SHALL reset: A; B; C", where the parser took them for notes.
func restOfList(statement *syntax.Statement, i int) english.Words {
	response := english.Words(statement.Sentences[i].Response.Tokens)
	if len(statement.Notes) == 0 || !response.Has(":") {
		return nil
	}
	rest := english.Words(statement.Tokens)
	rest = rest[slices.IndexFunc(rest, func(t english.Token) bool { return t.Start == response[len(response)-1].Start })+1:]
	if end := rest.Index("."); end >= 0 {
		rest = rest[:end]
	}
	if rest.At(0) != ";" || rest.Has("shall", "must") {
		return nil
	}
	return rest
}

// isOneRun reports a last action that no comma or list sets apart from those before it.
func isOneRun(response english.Words, last meaning.Action) bool {
	return response.At(0) != ":" && response.At(placeOf(last, response)-2) != ","
}

func placeOf(action meaning.Action, response english.Words) int {
	return max(slices.IndexFunc(response, func(t english.Token) bool { return t.Start == action.Words.Token(0).Start }), 0)
}

// actionsOf returns the actions of a response, each whole. A verb that stands alone before another stays with it, where it is not sure
// what they share: "open and reject calls". What follows a colon is a list, of actions only straight after SHALL.
func actionsOf(parts []meaning.Action, response english.Words) (actions []meaning.Action) {
	if response.At(0) == ":" && len(parts) > 0 {
		for rest := response[1:]; len(rest) > 0; {
			end := rest.Index(";")
			if end < 0 {
				end = len(rest)
			}
			if item := rest[:end].Trimmed(); len(item) > 0 {
				item = item.Replace(0, 1, english.Words{item[0].Respelt(item[0].Lower)})
				actions = append(actions, meaning.Action{Words: item.AsAction(), Negated: parts[0].Negated})
			}
			rest = rest.From(end + 1)
		}
		return actions
	}
	for i, action := range parts {
		if w := action.Words.Trimmed(); w.Index(",") > 1 && english.OpensAdjunct(w.At(0)) { // "SHALL, for all commands, reject"
			action.Words = w[w.Index(",")+1:].AsAction()
		}
		if action.Words = action.Words.Trimmed(); action.Words.At(0) == "still" && action.Words[0].Class == english.Verb {
			action.Words = action.Words.From(1).AsAction()
		}
		switch last, first := len(actions)-1, action.Words.Token(0); {
		case i < len(parts)-1 && action.Words.Has(":"):
			action.Words = response.From(placeOf(action, response)).Trimmed()
			colon := action.Words.Index(":")
			action.Words = english.Join(action.Words[:colon+1], action.Words[colon+1:].AsNouns())
			return append(actions, action)
		case i == 0:
		case isUnshared(parts[i-1], action, response):
			actions[last].Words = english.Join(response[placeOf(actions[last], response):placeOf(action, response)], action.Words)
			continue
		case endsInPair(actions[last].Words, action.Words):
			actions[last].Words = english.Join(actions[last].Words, english.Join(english.Say("and"), action.Words.AsNouns()))
			continue
		case actions[last].Words.At(0) == "be" && first.Entry().Is(english.Participle) && first.Form != english.Base: // "be built and signed"
			action.Words = english.Join(actions[last].Words[:1], action.Words).AsAction()
		}
		actions = append(actions, action)
	}
	return actions
}

// isUnshared reports a verb with no words of its own, which cannot be sure to share those of the next.
func isUnshared(action, next meaning.Action, response english.Words) bool {
	return response.From(placeOf(action, response)+1).OpensWith("and", ",") && action.Negated == next.Negated &&
		(next.Words.Token(1).Class != english.Determiner || len(next.Words) > longestSlot ||
			action.Words.OpensWith("succeed", "fail", "exit", "continue", "proceed"))
}

// endsInPair reports two nouns that were taken for an action: "show a note explaining the modes and lock concept".
func endsInPair(before, next english.Words) bool {
	isGerund := func(t english.Token) bool { return t.Class == english.Verb && t.Form == english.Gerund && t.Depth == 0 }
	second := next.Token(1)
	isOpen := slices.ContainsFunc(before, isGerund) && next.Token(0).Entry().Verbiness() < 3 || before.Has("with") && before.Has(",")
	return isOpen && second.Class == english.Noun && second.Form == english.Base && second.Text == second.Lower
}

// cutOtherDemand parts "stop the drum, and the lamp SHALL flash".
func cutOtherDemand(action english.Words) (english.Words, *syntax.Sentence) {
	for i := action.Index("shall") - 2; i > 0; i-- {
		if action.At(i) != "and" || action[i].Depth > 0 {
			continue
		}
		if s := syntax.Parse(action[i+1:].String()).First(); s.Valid() && len(s.Clauses) == 0 {
			return action[:i].Trimmed(), s
		}
		break
	}
	return action, nil
}
