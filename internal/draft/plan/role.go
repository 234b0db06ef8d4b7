package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

// withPlainRole returns a story whose role is a plain name, or nil. What "a system" wants to do, it must.
func withPlainRole(w words) words {
	wish, _ := wishes.Find(w)
	role := w[1:max(wish.Start, 1)].Trimmed()
	switch {
	case role.At(0) == "someone":
		return w.Replace(1, wish.Start, say("a user,"))
	case isProduct(role.From(1)) && w.At(wish.End) == "to" && !w.Has("my", "me"):
		return demand(w[wish.End+1:])
	case len(role) == 0 || isProduct(role.From(1)) || !isNounPhrase(lowered(role).AsNouns()) && len(role) > 3:
		return nil
	}
	return w
}

// person returns whose features a heading lists: "the clerk" for "Clerk features". It may be nil.
func (s section) person() words {
	if n := len(s.heading) - 1; n > 0 && featureWords.Has(s.heading.Last()) && s.heading[:n].AsNouns().IsPerson() {
		who := s.heading[:n]
		if n > 1 && who[:1].Has("key", "main", "core", "basic", "common") { // said of the features
			who = who[1:]
		}
		return english.WithDefinite(lowered(who).AsNouns())
	}
	return nil
}

// withoutRole reads "As a clerk, he can …", which is no story, as a plain sentence.
func (r *reader) withoutRole(w words) words {
	comma := w.Index(",")
	if w.At(0) != "as" || comma < 3 || comma > 5 || !w[1:comma].AsNouns().IsPerson() || w.Has("i", "my", "me") {
		return w
	}
	if slices.Contains([]string{"he/she", "he", "she", "they"}, w.At(comma+1)) {
		return join(say("the"), w[2:comma], w[comma+2:])
	}
	return w[comma+1:]
}

// anonymous puts "the system" for the product's name, and for a "we" that does a system's work. "I" is the user, or the role of the story.
func (r *reader) anonymous(w words, inCriteria bool) words {
	speaker := say("the user")
	if inCriteria && len(r.role) == 2 && !w.Has("am") {
		speaker = r.role
	}
	for i := 0; i < len(w); i++ {
		end := i + len(r.name)
		isName := end < len(w) && slices.EqualFunc(w[i:end], r.name, func(a, b english.Token) bool { return a.Lower == b.Lower })
		switch {
		case isName && opensPredicate(w[end:]) && (w[i].Text == r.name[0].Text || len(r.name) > 1 || i < 2 || w.At(i-2) == "," ||
			w.At(i-2) == "then"):
			if w.At(i-1) == "the" {
				i--
			}
			w, i = w.Replace(i, end, theSystem()), i+1
		case w[i].Text == "I" && (w.Token(i+1).Entry().Is(english.Base) || w.Token(i+1).Force() != english.NotModal || w.At(i+1) == "am"):
			w = join(w[:i], speaker, inThirdPerson(w[i+1:]))
		case w[i].Lower == "only" && w.At(i-1) == "can" && viewingVerbs.Has(w.At(i+1)): // "can only see"
			w, i = w.Replace(i, i+2, words{w[i+1], w[i]}), i+1
		case w[i].Lower == "we":
			verb := i + 1
			if w.At(verb) == "will" {
				verb++
			}
			if isBehaviour(w.At(verb)) && !buildingVerbs.Has(w.At(verb)) &&
				(i > 0 || english.HasNumber(w) || conditionWords.In(w) || everyCase.In(w)) {
				w = w.Replace(i, verb, demand())
			}
		}
	}
	return w
}

// inThirdPerson inflects the verbs that follow "I", as far as the next comma: "enters a budget and saves it".
func inThirdPerson(w words) words {
	w = slices.Clone(w)
	for i := 0; i < len(w) && w[i].Lower != "," && w[i].Lower != "i" && w[0].Force() == english.NotModal; i++ {
		object := w.At(i + 1)
		if i == 0 || english.IsConjunction(w.At(i-1)) && w[i].Entry().Is(english.Base) && (english.IsDeterminer(object) || object == "it") {
			w[i] = w[i].Respelt(english.Agree(english.VerbLemma(w[i].Lower), false))
		}
	}
	return w
}
