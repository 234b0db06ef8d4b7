package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	unseenVerbs    = words("unseen")
	lightVerbs     = words("light")
	tangibles      = words("tangible")
	abstractions   = words("abstract")
	openTerms      = words("open")
	unsettable     = words("unsettable")
	notices        = words("notice")
	processNouns   = words("process")
	backReferences = words("back-reference")
	undergoings    = words("undergoing")
	reportings     = words("reporting")
	purposes       = words("purpose")
)

// observed returns what a tester sees of an action. Where no test could pass or fail it, it returns the words that are the cause.
func observed(frame *meaning.Frame, action meaning.Action) (outcome english.Words, cause string) {
	if !english.IsEnglish(action.Words) {
		return frame.Outcome(action, true), ""
	}
	action.Words = essence(action.Words)
	w, verb := action.Words, action.Verb()
	if term := cmp.Or(openTermIn(w), openTermIn(frame.Actor)); term != "" {
		return nil, term
	}
	rest := english.Words(verb.Rest)
	object := rest[:rest.HeadIndex()+1]
	_, isUnseen := unseenVerbs.AtLemma(w, verb.Index)
	isDefinite := lightVerbs.Value(verb.Lemma) == "the" && (rest.At(0) == "the" || rest.At(0) == "it") ||
		verb.Lemma == "prevent" && (isAttempt(object) || events.Has(headOf(object)) || rest.Has("from") || defects.In(object))
	isLight := lightVerbs.Has(verb.Lemma) && !action.Negated && !isDefinite && (verb.Lemma != "be" || !isPlainState(rest))
	switch {
	case len(verb.Group) == 0 || w.Has("shall") || w.Has("—") && len(frame.Actions) > 1 || w.Last() == ":":
		return nil, w.String()
	case isUnseen && !hasLimit(w), isLight && !isConcrete(rest):
		return nil, w[:min(len(w), len(w)-len(rest)+len(object))].String()
	case len(object) > 0 && abstractions.Has(headOf(object)) && !hasFigure(rest) && rest.At(len(object)) != "via",
		processNouns.Has(headOf(object)):
		return nil, object.String()
	case isUsersDeed(frame, action):
		return nil, w.String()
	case processNouns.Has(headOf(frame.Actor)), frame.Actor.Has(","), len(frame.Actor) > 1 && pointsBack(frame.Actor):
		return nil, frame.Actor.String()
	}
	if outcome = frame.Outcome(action, true); outcome.Has("shall") { // its verb was not found
		return nil, w.String()
	}
	return outcome, ""
}

// isUsersDeed reports a response that a person is to give, and so is no outcome: "employees SHALL enter the trip".
func isUsersDeed(frame *meaning.Frame, action meaning.Action) bool {
	// One "player" or "manager" may well be a program.
	isPeople := isPerson(frame.Actor) && (frame.Actor.Plural() || frame.Actor.Head() == "user" || frame.Actor.Has("or")) ||
		frame.Actor.At(0) == "they" && len(frame.Conditions) > 0 && isPerson(frame.Conditions[0].Words)
	return isPeople && !undergoings.Has(action.Verb().Lemma) && !action.Verb().Passive
}

// isPlainState reports what stands after "be" in "be published" and "be free", but not in "be scalable" or "be compliant".
func isPlainState(w english.Words) bool {
	if w.Token(0).Entry().Is(english.Participle) {
		return !unseenVerbs.Has(english.VerbLemma(w.At(0)))
	}
	const longestPlainWord = 6
	return len(w) == 1 && w[0].Class == english.Adjective && len(w[0].Lower) <= longestPlainWord
}

// isConcrete reports words that give a value, or name something that can be looked at.
func isConcrete(w english.Words) bool {
	return hasFigure(w) || slices.ContainsFunc(w, func(t english.Token) bool {
		return tangibles.Has(t.Lower) || t.Form == english.Plural && tangibles.Has(english.Singular(t.Lower))
	})
}

func hasFigure(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Number || t.Kind == english.Quoted })
}

// openTermIn returns the first words that leave it open what passes, or "".
func openTermIn(w english.Words) string {
	if m, ok := reportings.Find(w); ok { // what a message says is there to be read, however vague
		w = w[:m.Start]
	}
	if m, ok := openTerms.Find(w); ok && (w[m.Start].Depth == 0 || m.Label != "") {
		return w[m.Start:m.End].String()
	}
	if english.MayBeVague(w) {
		for _, term := range english.VagueTerms(w) {
			if !term.Mild {
				return w[term.Start:term.End].String()
			}
		}
	}
	return ""
}

// essence returns an action without what no test checks: its purpose, and the praise in "show a clear error message".
func essence(w english.Words) english.Words {
	for m := range purposes.All(w) {
		isAfterNoun := m.Start > 1 && w[m.Start].Depth == 0 && (w[m.Start-1].Class != english.Verb || w.At(m.Start) != "to")
		if isAfterNoun && !grantings.Opens(w) && !capabilities.Opens(w) {
			if comma := w[m.End:].Index(","); comma >= 0 && w[m.End:].From(comma+1).Opens("excluding") {
				return english.Join(w[:m.Start].Trimmed(), w[m.End+comma:])
			}
			w = w[:m.Start].Trimmed()
			break
		}
	}
	if !english.MayBeVague(w) && !openTerms.In(w) {
		return w
	}
	return withoutOpenDetail(withoutPraise(w))
}

func withoutPraise(w english.Words) english.Words {
	for _, term := range slices.Backward(english.VagueTerms(w)) {
		phrase, ok := english.NounPhraseAt(w, term.End)
		isPraise := (term.Kind == "usability" || term.Kind == "quality") && !term.Mild && term.End == term.Start+1
		if ok && isPraise && !english.IsDeterminer(w.At(term.End)) && slices.ContainsFunc(w[term.End:phrase.End], isNotice) &&
			!english.IsConjunction(w.At(term.Start-1)) {
			if w = w.Replace(term.Start, term.End, nil); w.At(term.Start-1) == "a" || w.At(term.Start-1) == "an" {
				w = w.Replace(term.Start-1, term.Start, english.Say(english.Article(w[term.Start].Text)))
			}
		}
	}
	return w
}

// isNotice leaves out "appropriate alerts", where it is the choice of them that is open.
func isNotice(t english.Token) bool {
	return notices.Has(english.Singular(t.Lower)) && t.Lower != "alerts" && t.Lower != "notifications"
}

// withoutOpenDetail ends an action before a vague phrase, if what is left is plain to see: "show a banner [with helpful advice]".
func withoutOpenDetail(w english.Words) english.Words {
	length := 0
	for i, n := range english.Chunk(slices.Clone(w)) {
		if openTermIn(w[length:length+len(n.Words)]) != "" {
			isDetail := n.Kind == english.Parenthetical || n.Kind == english.Participial || n.Words.At(0) == "with" || n.Words.At(0) == "for"
			if kept := w[:length].Trimmed(); i > 1 && isDetail && (notices.Has(english.Singular(kept.Last())) || signals.Is(kept[:1]) && i == 2 &&
				signals.Value(kept.At(0)) == "") {
				return kept
			}
			break
		}
		length += len(n.Words)
	}
	return w
}

// pointsBack reports words that open with one that stands for something said elsewhere.
func pointsBack(w english.Words) bool {
	m, ok := backReferences.At(w, 0)
	return ok && (m.Label == "" || w.Token(m.End).IsFinite())
}

// unclearIn returns the words that keep a tester from bringing a condition about, or "".
func unclearIn(clause english.Words) string {
	if len(clause) == 0 {
		return "nothing"
	}
	if !english.IsEnglish(clause) {
		return ""
	}
	if term := openTermIn(clause); term != "" {
		return term
	}
	verb, _ := english.MainVerb(clause)
	// "Confirmed" does not say of what, nor "that field" which.
	isBare := len(clause) == 1 || len(verb.Subject) == 0 && clause[0].Entry().Is(english.Participle) && !clause[0].Entry().Is(english.Base)
	topic := headOf(verb.Subject)
	isWork := processNouns.Has(topic) && topic != "test" || topic == "feature" && verb.Passive && verb.Lemma == "add"
	isInward := unsettable.Value(verb.Lemma) == "inward" && !isPerson(verb.Subject) && !verb.Passive && !isConcrete(verb.Rest)
	if isBare || isWork || isInward || pointsBack(clause) {
		return clause.String()
	}
	return unclearWordIn(clause)
}

// unclearWordIn returns a word that points out of a condition, or all of it if a verb of it names nothing that can be done.
func unclearWordIn(clause english.Words) string {
	for i := range clause {
		t := &clause[i]
		if t.Depth > 0 {
			continue
		}
		isUnnamed := t.Lower == "that" && clause.Token(i-1).Class == english.Preposition && !clause[:i].Has(clause.At(i+1)) // "to that commit"
		if isUnnamed || pointers.Value(t.Lower) == "back" || t.Lower == "shall" || t.Lower == "—" || t.Lower == ";" {
			return t.Text
		}
		isDone := t.Form == english.Participle && i > 0 && clause[i-1].Class != english.Determiner && clause.Token(i+1).Class != english.Noun ||
			i == 0 && strings.HasSuffix(t.Lower, "ing")
		if t.Class == english.Verb || isDone {
			if form := unsettable.Value(english.VerbLemma(t.Lower)); form == "always" || form == "done" && isDone ||
				t.Lemma() == "need" && clause.At(i+1) != "to" {
				return clause.String()
			}
		}
	}
	return ""
}
