package gist

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var reasons, copulas = list("reason"), list("copula")

// MaxItems is the longest list of objects that is taken apart.
const MaxItems = 12

// appendEach adds an action's claim, or one for each object if it has a list of them. What follows the list
// belongs to every item: "store the name and the address in the profile".
func (r *Reader) appendEach(claims []Claim, s *syntax.Sentence, action meaning.Action) []Claim {
	first := len(claims)
	claims = append(claims, Claim{Action: action, sentence: s})
	r.read(&claims[first])
	items, tail := objectList(claims[first].Object, claims[first].Forbids)
	for i, item := range items {
		if i > 0 {
			claims = append(claims, claims[first])
		}
		claims[first+i].Object = english.Join(item, tail)
	}
	for i := first; i < len(claims) && claims[i].Verb.Trait == sense.Permission; i++ {
		r.rephraseBy(&claims[i], paraphrases()["*"])
	}
	return claims
}

// objectList splits a list whose items are each required, or each forbidden.
func objectList(w english.Words, forbidden bool) (items []english.Words, tail english.Words) {
	if !slices.ContainsFunc(w, func(t english.Token) bool { return t.Class == english.Conjunction }) {
		return nil, nil
	}
	for len(items) < MaxItems {
		item := FirstPhrase(w)
		joint, next := w.At(len(item)), len(item)+1
		if joint == "," && w.Token(next).Class == english.Conjunction {
			joint, next = w[next].Lower, next+1
		}
		last := joint == "and" || forbidden && (joint == "or" || joint == "nor")
		if joint != "," && !last || !isNounPhrase(item) {
			break
		}
		items, w = append(items, item), w[next:]
		if item = FirstPhrase(w); last && isNounPhrase(item) {
			return append(items, item), w[len(item):]
		}
	}
	return nil, nil
}

func isNounPhrase(w english.Words) bool {
	return w.Token(len(w)-1).Class == english.Noun && !slices.ContainsFunc(w, func(t english.Token) bool {
		return t.Class == english.Verb || t.Class == english.Numeral || t.Lower == "only"
	})
}

// withoutAsides takes the remarks in brackets out of a run.
func withoutAsides(w english.Words) (rest, asides english.Words) {
	if !slices.ContainsFunc(w, func(t english.Token) bool { return t.Depth > 0 }) {
		return w, nil
	}
	for i, t := range w {
		// The figure in "three (3) days" is no remark.
		repeat := slices.ContainsFunc(w[max(0, i-3):i], func(u english.Token) bool {
			return u.Depth == 0 && u.Class == english.Numeral && u.Kind == english.Word
		})
		if t.Depth > 0 && !repeat {
			asides = append(asides, t)
		} else {
			rest = append(rest, t)
		}
	}
	return rest, asides
}

// reasonAt returns where the reason starts at the end of a response, or its length: "to avoid delay", "so that it can be audited".
func reasonAt(w english.Words) int {
	if m, ok := reasons.Find(w.From(1)); ok {
		return m.Start + 1
	}
	return len(w)
}

// withoutPronoun replaces an "it" or "them" that is the whole object by the one thing that the condition names.
func withoutPronoun(s *syntax.Sentence, object english.Words) english.Words {
	if word := object.At(0); word != "it" && word != "them" || len(s.Clauses) != 1 || len(s.Responses) > 1 {
		return object
	}
	body := s.Clauses[0].Body.Tokens
	things := slices.DeleteFunc(english.NounPhrases(body), func(p english.NounPhrase) bool {
		return body[p.Head()].Entry().Person() || body[p.Start].Class == english.Numeral
	})
	if len(things) != 1 || body[things[0].Head()].Class != english.Noun {
		return object
	}
	return english.Join(body[things[0].Start:things[0].End], object[1:])
}

// withoutRelativeWords reads "files that are larger than 1 MB" as "files larger than 1 MB", and "cards that have expired" as
// "cards expired".
func withoutRelativeWords(w english.Words) english.Words {
	for i := 1; i+2 < len(w); i++ {
		if word := w[i].Lower; w[i-1].Class != english.Noun || word != "that" && word != "which" && word != "who" {
			continue
		}
		end := i + 1
		for end+1 < len(w) && copulas.Has(w[end].Lower) {
			end++
		}
		if next := &w[end]; next.Lower == "exceed" || next.Lower == "exceeds" {
			return w.Replace(i, end+1, added("over"))
		} else if end > i+1 && (next.Form == english.Participle || next.Class == english.Adjective || next.Class == english.Preposition) {
			return w.Replace(i, end, nil)
		}
	}
	return w
}
