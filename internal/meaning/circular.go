package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	askings   = english.NewWordList(&wordData, "asking")
	allowings = english.NewWordList(&wordData, "allowing")
)

// IsCircular reports a frame whose response only says its trigger again: "WHEN a user asks to pay, … SHALL allow the user
// to pay", or "WHEN the file is saved, … SHALL save the file". One with any other condition or word says something.
func (f *Frame) IsCircular() bool {
	if len(f.Conditions) != 1 || f.Conditions[0].Kind != syntax.When || len(f.Actions) != 1 || f.Actions[0].Negated {
		return false
	}
	trigger, response := f.Conditions[0].Words, f.Actions[0].Words
	deed, _, allows := allowings.Cut(response)
	if !allows && !slices.ContainsFunc(trigger, func(t english.Token) bool { return t.Form == english.Participle && t.Lemma() == response.At(0) }) {
		return false
	}
	verb, ok := english.MainVerb(trigger)
	isEchoed := verb.Passive && verb.Lemma == response.At(0)
	if !ok || verb.Negated || !allows && !isEchoed {
		return false
	}
	asked, done := contentOf(trigger), contentOf(deed)
	if subject := english.Words(verb.Subject); subject.IsPerson() { // the response may say "them", or nobody
		isActor := func(word string) bool { return word == subject.Head() || word == "user" }
		asked, done = slices.DeleteFunc(asked, isActor), slices.DeleteFunc(done, isActor)
	}
	return len(done) > 0 && slices.Equal(asked, done)
}

// contentOf returns the dictionary forms of the words that say what is done, sorted.
func contentOf(w english.Words) []string {
	var content []string
	for i := range w {
		switch t := &w[i]; t.Class {
		case english.Determiner, english.Pronoun, english.Particle, english.Auxiliary, english.Mark:
		default:
			word := english.VerbLemma(english.Singular(t.Lower))
			if isAsking := askings.Has(word) || word == "for" && askings.Has(w.Token(i-1).Lemma()); !isAsking {
				content = append(content, word)
			}
		}
	}
	slices.Sort(content)
	return slices.Compact(content)
}
