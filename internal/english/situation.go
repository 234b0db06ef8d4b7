package english

import (
	_ "embed" // for the word lists
	"sync"
)

var (
	faultVerbs = vocabulary("brings-about")
	//go:embed data/faults.txt
	faultList string
	//go:embed data/aspect.txt
	aspectList string

	awaited       = vocabulary("awaited")
	lastingStates = vocabulary("lasting-state")

	faults  = sync.OnceValue(func() *Phrases { return NewPhrases(faultList) })
	aspects = sync.OnceValue(func() *Phrases { return NewPhrases(aspectList) })
)

// Aspect says whether a clause tells of a moment or of something that lasts.
type Aspect uint8

// The aspects. A clause such as "the door is closed" can be either.
const (
	EitherAspect Aspect = iota
	Event
	State
	// LikelyState is "the user is logged in": a state, though it could name the moment that it began.
	LikelyState
)

// AspectOf judges a tagged clause. If it joins several, any event makes it an event.
func AspectOf(clause []Token) Aspect {
	verbs := MainVerbs(clause)
	if len(verbs) == 0 {
		if len(clause) > 0 && (clause[0].Form == Gerund || clause[0].Lower == "in" || clause[0].Class == Adjective && len(clause) == 1) {
			return State
		}
		return EitherAspect
	}
	result := State
	for _, verb := range verbs {
		switch aspect := verbAspect(clause, verb); {
		case aspect == Event:
			return Event
		case aspect == EitherAspect || result == State:
			result = aspect
		}
	}
	return result
}

func verbAspect(clause []Token, verb VerbPhrase) Aspect {
	switch {
	case verb.Progressive || verb.Lemma == "be":
		return State
	case verb.Modal != "" || verb.Negated || verb.Perfect:
		return EitherAspect
	case verb.Passive:
		if m, ok := aspects().At(clause, verb.Index); ok && m.Label == "resulting" {
			return LikelyState
		}
	}
	m, _ := aspects().AtLemma(clause, verb.Index)
	switch {
	case m.Label == "state":
		return State
	case m.Label == "activity" && !verb.Passive:
		return EitherAspect
	}
	return Event
}

// Fault returns the words that make a tagged clause an unwanted one: "fails", "is invalid", "an error occurs".
// A word that only names something, as in "opens the error log", is none.
func Fault(clause []Token) (words Match, ok bool) {
	var verbs []VerbPhrase
	looked := false
	for i := range clause {
		t := &clause[i]
		if t.Kind != Word || t.Depth > clause[0].Depth {
			continue
		}
		if t.Class == Modal && (t.Lower == "cannot" || t.Lower == "can't" || t.Lemma() == "can" && LowerAt(clause, i+1) == "not") {
			return Match{Start: i, End: groupEnd(clause, i)}, true
		}
		m, found := faults().At(clause, i)
		if !found && t.Form != Base {
			m, found = faults().AtLemma(clause, i)
		}
		if !found {
			continue
		}
		if !looked {
			verbs, looked = MainVerbs(clause), true
		}
		for len(verbs) > 1 && verbs[0].Index+len(verbs[0].Rest)+1 < i {
			verbs = verbs[1:]
		}
		if len(verbs) == 0 && isFaultFragment(clause, m) || len(verbs) > 0 && isFault(clause, m, verbs[0]) {
			return m, true
		}
	}
	return Match{}, false
}

// isFault judges a listed word by its place beside the verb of its part of the clause.
func isFault(clause []Token, m Match, verb VerbPhrase) bool {
	t, before := &clause[m.Start], LowerAt(clause, m.Start-1)
	inGroup := m.Start <= verb.Index+1 && m.Start >= verb.Index-1 && m.End > verb.Index
	switch {
	case verb.Negated && t.Lower != "not" || before == "no" || before == "without" || LowerAt(verb.Subject, 0) == "no":
		return false
	case inGroup && (t.Class == Verb || verb.Lemma == "be" || t.Lower == "not"):
		return true
	case m.Label == "state" && t.Class != Verb:
		return bringsAbout(verb.Lemma) || verb.Lemma == "be" && m.Start > verb.Index
	}
	return t.Class == Noun && endsNounPhrase(clause, m.End) && bringsAbout(verb.Lemma)
}

// isFaultFragment judges a clause without a verb: "network failure", "invalid input".
func isFaultFragment(clause []Token, m Match) bool {
	return clause[0].Form != Gerund && (m.Label != "noun" || endsNounPhrase(clause, m.End))
}

func endsNounPhrase(tokens []Token, end int) bool {
	return end == len(tokens) || tokens[end].Class != Noun
}

// bringsAbout reports the verbs by which a fault comes up, rather than being looked at or cleared.
func bringsAbout(verb string) bool { return faultVerbs.Has(verb) }

// IsAwaited reports a verb for something that is meant to happen, so that its not happening is a fault: "is not received".
func IsAwaited(verb string) bool { return awaited.Has(verb) }

// IsLastingState reports a clause that can only be a state. "The export is ready" is none: it may mean "becomes ready".
func IsLastingState(clause Words) bool {
	verb, ok := MainVerb(clause)
	rest := Words(verb.Rest)
	switch {
	case !ok:
		rest = clause
	case rest.Has("for", "after", "at") || len(Quantities(rest)) > 0:
		return false
	case verb.Progressive && !verb.Passive || verb.Lemma == "remain" || verb.Lemma == "stay":
		return AspectOf(clause) == State
	case verb.Lemma != "be":
		return false
	}
	inMode := rest.At(0) == "in" && (rest.Last() == "mode" || rest.Last() == "state")
	return (inMode || lastingStates.Is(rest)) && (!ok || AspectOf(clause) == State)
}
