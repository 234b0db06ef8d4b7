// Package meaning says what a requirement demands, apart from how it is worded, and how two requirements differ.
package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Frame is who is to do what, and when.
type Frame struct {
	// Conditions must all hold.
	Conditions []Condition
	// Actor is the system, with its article.
	Actor english.Words
	// Modal is in lower case. It is "shall" where it is empty.
	Modal   string
	Actions []Action
}

// Condition is one clause of a statement.
type Condition struct {
	Kind  syntax.ClauseKind
	Words english.Words
}

// Action is one response.
type Action struct {
	// Words start with the verb in its plain form, or with an adverb before it. They have no NOT.
	Words   english.Words
	Negated bool
}

// Read returns the frame of a sentence. A condition that is off the template stays where it stands.
func Read(s *syntax.Sentence) Frame {
	f := Frame{Actor: english.Join(s.Article.Tokens, s.System.Tokens), Modal: english.LowerAt(s.Modal.Tokens, 0)}
	for i := range s.Clauses {
		f.Conditions = append(f.Conditions, Condition{s.Clauses[i].Kind, s.Clauses[i].Body.Tokens})
	}
	f.Actions = AppendActions(nil, s)
	return f
}

// AppendActions adds the actions of a sentence, for a caller that needs no more of its frame.
func AppendActions(actions []Action, s *syntax.Sentence) []Action {
	if len(s.Responses) == 1 {
		return append(actions, Action{s.Responses[0].Tokens, s.Negated()})
	}
	parts := make([][]english.Token, len(s.Responses))
	for i := range parts {
		parts[i] = s.Responses[i].Tokens
	}
	negated := s.Negated()
	for i, part := range parts {
		words := english.Words(part)
		if s.ModalBefore(i).Present() || i > 0 && follows(s.Response.Tokens, "but", words) {
			negated = false
		}
		if i > 0 && len(words) > 1 && (words.At(0) == "not" || words.At(0) == "never") {
			words, negated = words[1:], true
		}
		if object := english.SharedObject(parts, i); object != nil {
			words = english.Join(words, object)
		}
		actions = append(actions, Action{words, negated})
	}
	return actions
}

// follows reports whether a part of some words comes straight after a given word.
func follows(all english.Words, word string, part english.Words) bool {
	at := slices.IndexFunc(all, func(t english.Token) bool { return t.Start == part.Token(0).Start })
	return all.At(at-1) == word
}

// Sentence returns the frame as a sentence to be printed.
func (f *Frame) Sentence() *syntax.Sentence {
	var clauses []syntax.Clause
	for _, c := range f.Merged() {
		clauses = append(clauses, syntax.NewClause(c.Kind, c.Words.String()))
	}
	response := f.Response()
	return syntax.NewSentence(clauses, f.Actor.String(), response.Negated, response.Words.String())
}

// Merged returns the conditions with those of a kind that EARS has only once joined by "and".
func (f *Frame) Merged() []Condition {
	var merged []Condition
	for _, c := range f.Conditions {
		at := slices.IndexFunc(merged, func(earlier Condition) bool { return earlier.Kind == c.Kind })
		if at >= 0 && c.Kind >= syntax.When {
			merged[at].Words = english.Join(merged[at].Words, english.Say("and"), c.Words)
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

// Response returns all the actions as one: "lock the door, arm the alarm and log the time".
func (f *Frame) Response() Action {
	var response Action
	for i, action := range f.Actions {
		joint := "and"
		switch {
		case i == 0:
			response = action
			continue
		case action.Negated:
			joint = "and SHALL NOT"
		case f.Actions[i-1].Negated:
			joint = "and SHALL"
		case i < len(f.Actions)-1:
			joint = ","
		}
		response.Words = english.Join(response.Words, english.Say(joint), action.Words)
	}
	return response
}

// Formula returns when the response is owed. It is an empty All for a statement with no condition.
func (f *Frame) Formula() Formula {
	all := Formula{Op: All}
	for _, c := range f.Conditions {
		all.Parts = append(all.Parts, c.Formula())
	}
	return all
}

// Outcome returns an action as something observed: "the washer stops the drum", or "does not stop" if it does not happen.
func (f *Frame) Outcome(a Action, happens bool) english.Words {
	negated := a.Negated == happens
	actor := f.Actor.Lowered()
	if present, ok := english.Present(a.Words, actor.Plural(), negated); ok {
		return english.Predicated(actor, present)
	}
	// No verb was found, as in another language, so the modal has to stay.
	if negated {
		return english.Join(actor, english.Say("shall not"), a.Words)
	}
	return english.Join(actor, english.Say("shall"), a.Words)
}

// Verb returns the action's main verb, with the words around it.
func (a Action) Verb() english.VerbPhrase {
	verb, _ := english.MainVerb(a.Words)
	return verb
}

// Phrases returns the action's tree.
func (a Action) Phrases() []english.Node { return english.Chunk(slices.Clone(a.Words)) }

// Object returns the noun phrase straight after the verb and its particle, or nil.
func (a Action) Object() english.Words {
	nodes := a.Phrases()
	for _, n := range nodes[english.IndexOf(nodes, english.VG)+1:] {
		if n.Kind == english.NP {
			return n.Words
		}
		if n.Kind != english.AdvP {
			break
		}
	}
	return nil
}

// Bounds returns the action's figures, with their comparators and units.
func (a Action) Bounds() []english.Quantity { return english.Quantities(a.Words) }
