package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

// frameOf reads a sentence as a tester does. isWhole is false if a phrase before the system,
// which may be a condition, found no place.
func frameOf(s *syntax.Sentence) (frame meaning.Frame, isWhole bool) {
	if s.Problem(syntax.OpeningPhrase) != nil && english.LowerAt(s.Tokens, 0) != "in" {
		if mended := transform.OnTemplate(s); len(mended) == 1 {
			s = tagged(mended[0])
		}
	}
	frame = meaning.Read(s)
	if actor := frame.Actor; len(actor) == 1 && actor.IsWholeSystem() { // Spec Kit's "System MUST"
		frame.Actor = english.Join(english.Say("the"), actor.Lowered())
	}
	frame.Actions = actionsOf(frame.Actions, s.Response.Tokens)
	return frame, s.Problem(syntax.OpeningPhrase) == nil
}

func hasOwnModal(a meaning.Action) bool { return a.Words.Has("shall", "must") }

// cutSecond parts "stop the drum, and the lamp SHALL flash", and returns the frame of what has the second subject, or nil.
func cutSecond(frame *meaning.Frame) *meaning.Frame {
	at := slices.IndexFunc(frame.Actions, hasOwnModal)
	if at < 0 || len(frame.Conditions) == 0 {
		return nil
	}
	rest := (&meaning.Frame{Actions: frame.Actions[at:]}).Response().Words
	joint := rest.Index("shall", "must")
	for joint > 0 && rest.At(joint) != "and" {
		joint--
	}
	s := syntax.Parse(rest[joint+1:].String()).First()
	if joint == 0 || !s.Valid() || len(s.Clauses) > 0 {
		return nil
	}
	second, _ := frameOf(s)
	second.Conditions, frame.Actions = frame.Conditions, frame.Actions[:at+1]
	frame.Actions[at].Words = rest[:joint].Trimmed()
	return &second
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
		action.Words = action.Words.Trimmed()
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
			action.Words.OpensWith("succeed", "fail", "timeout", "exit", "continue", "proceed"))
}

// endsInPair reports two nouns that were taken for an action: "show a note explaining the modes and lock concept".
func endsInPair(before, next english.Words) bool {
	isGerund := func(t english.Token) bool { return t.Class == english.Verb && t.Form == english.Gerund && t.Depth == 0 }
	second := next.Token(1)
	isOpen := slices.ContainsFunc(before, isGerund) && next.Token(0).Entry().Verbiness() < 3 || before.Has("with") && before.Has(",")
	return isOpen && second.Class == english.Noun && second.Form == english.Base && second.Text == second.Lower
}
