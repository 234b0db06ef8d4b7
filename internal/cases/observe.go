package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	showingVerbs = words("showing")
	unseenVerbs  = words("unseen")
	lightVerbs   = words("light")
	tangibles    = words("tangible")
	abstractions = words("abstract")
	openTerms    = words("open")
	projectNouns = words("project")
	pointers     = words("pointer")
	undergoings  = words("undergoing")
	reportings   = words("reporting")
	notices      = words("notice")
	evidents     = words("evident")
	purposes     = words("purpose")
)

// observed returns what a tester sees of an action. Where no test could pass or fail it, it returns the words that are the cause.
// Beside a response that shows, a verb that says little will do: "show an error [and offer a retry]".
func observed(frame *meaning.Frame, action meaning.Action, isBeside bool) (outcome english.Words, cause string) {
	action.Words = withoutPurpose(action.Words)
	w, verb := action.Words, action.Verb()
	if cause = cmp.Or(openTermIn(w), openTermIn(frame.Actor), danglingIn(w, frame), abstractionIn(w)); cause != "" {
		return nil, cause
	}
	if projectNouns.In(frame.Actor) || frame.Actor.Has(",") || danglingIn(frame.Actor, frame) != "" {
		return nil, frame.Actor.String()
	}
	outcome = frame.Outcome(action, true)
	// "Show/hide" and "cascade delete all" have no present tense, and "or a placeholder if there is none" has a condition of its own.
	isDouble := showingVerbs.Has(w.At(verb.Index+1)) && w.Token(verb.Index+2).Class == english.Determiner
	isOneVerb := len(verb.Group) > 0 && !strings.Contains(w.At(verb.Index), "/") && !isDouble
	isWhole := isOneVerb && !outcome.Has("shall", "—") && w.Last() != ":" &&
		(english.TrailingCondition(w, false) < 0 || !w.Has("or", "when"))
	if !isWhole || isUsersDeed(frame, verb) || !isVisible(frame, action, verb) && (!isBeside || unseenVerbs.Has(verb.Lemma)) {
		return nil, w.String()
	}
	return outcome, ""
}

// isVisible asks more of an object the less its verb shows: anything may be displayed, but only what is named can be provided.
// After a trigger with no subject, so it is with most verbs: "WHEN exporting reports, … SHALL generate reports".
func isVisible(frame *meaning.Frame, action meaning.Action, verb english.VerbPhrase) bool {
	rest := english.Words(verb.Rest)
	_, isUnseen := unseenVerbs.AtLemma(action.Words, verb.Index)
	isNamed := hasValue(rest) || tangibles.Has(headOf(rest))
	switch kind := lightVerbs.Value(verb.Lemma); {
	case projectNouns.Has(headOf(rest)):
		return false
	case isUnseen:
		return slices.ContainsFunc(action.Bounds(), func(q english.Quantity) bool { return isDeadline(action.Words, q) })
	case showingVerbs.Has(verb.Lemma), rest.OpensWith("the", "it", "them") && (kind == "the" || action.Negated):
		return true
	case kind == "value":
		return hasValue(rest) || evidents.In(rest)
	case kind == "part":
		return isNamed || slices.ContainsFunc(rest, func(t english.Token) bool { return tangibles.Has(t.Lemma()) })
	case lightVerbs.Has(verb.Lemma):
		return isNamed || tangibles.Has(rest.At(0))
	}
	isNameless := len(frame.Conditions) > 0 && !english.IsClause(frame.Conditions[0].Words)
	return isNamed || action.Negated || len(rest) == 0 || rest[0].Class > english.Adjective || !isNameless
}

// isUsersDeed reports a response that a person is to give, and so is no outcome: "employees SHALL enter the trip".
func isUsersDeed(frame *meaning.Frame, verb english.VerbPhrase) bool {
	// One "player" or "manager" may well be a program.
	isPeople := isPerson(frame.Actor) && (frame.Actor.Plural() || frame.Actor.Has("user", "i")) || frame.Actor.Has("or") ||
		frame.Actor.At(0) == "they" && len(frame.Conditions) > 0 && isPerson(frame.Conditions[0].Words)
	return isPeople && !undergoings.Has(verb.Lemma) && !verb.Passive
}

func hasValue(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Number || t.Kind == english.Quoted })
}

// withoutContent leaves out what a message says, which is there to be read, however vague.
func withoutContent(w english.Words) english.Words {
	if m, ok := reportings.Find(w); ok {
		return w[:m.Start]
	}
	return w
}

// openTermIn returns the first words that leave it open what passes, or "".
func openTermIn(w english.Words) string {
	w = withoutContent(w)
	if m, ok := openTerms.Find(w); ok && (w[m.Start].Depth == 0 || m.Label != "") {
		return w[m.Start:m.End].String()
	}
	if english.MayBeVague(w) {
		for _, term := range english.VagueTerms(w) {
			// That a message is shown is a test, however it is praised.
			if !term.Mild && (term.Kind != "usability" || w.At(0) == "provide" || !notices.In(w.From(term.End)[:min(len(w)-term.End, 3)])) {
				return w[term.Start:term.End].String()
			}
		}
	}
	return ""
}

// abstractionIn returns a phrase whose noun names nothing to look at, unless a value or a list goes on to say what it is.
func abstractionIn(w english.Words) string {
	w = withoutContent(w)
	for i := 1; i < len(w) && !hasValue(w); i++ {
		if w[i].Class == english.Preposition && i > 2 && !w[i:].OpensWith("with", "including") || w.At(i) == "(" || w.At(i) == ":" {
			break
		}
		isHead := w[i].Class == english.Noun && w.Token(i+1).Class != english.Noun && !w.From(i+1).OpensWith("(", ":")
		if isHead && w[i].Text == w[i].Lower && abstractions.Has(w[i].Lemma()) && w.At(i-1) != "the" {
			return w[i-1 : i+1].String()
		}
	}
	return ""
}

// danglingIn returns words such as "those orders", where the conditions have named no orders.
func danglingIn(w english.Words, frame *meaning.Frame) string {
	for i := range w {
		isPlain := w[i:].OpensWith("that", "this") && i > 0 &&
			(w[i-1].Class != english.Preposition || w[0].Form == english.Base && w[0].Class == english.Verb)
		if w[i].Depth > 0 || isPlain || !pointers.Has(w[i].Lower) || w[i:].Has("or", ":") {
			continue
		}
		phrase, _ := english.NounPhraseAt(w, i)
		end := max(phrase.End, min(i+2, len(w)))
		names := func(t english.Token) bool {
			return t.Start < w[i].Start && slices.ContainsFunc(w[i+1:end], func(own english.Token) bool { return own.Lemma() == t.Lemma() })
		}
		if !slices.ContainsFunc(w, names) &&
			!slices.ContainsFunc(frame.Conditions, func(c meaning.Condition) bool { return slices.ContainsFunc(c.Words, names) }) {
			return w[i:end].String()
		}
	}
	return ""
}

// withoutPurpose returns an action without what it is for, which no test checks.
func withoutPurpose(w english.Words) english.Words {
	for m := range purposes.All(w) {
		isAfterNoun := m.Start > 1 && w[m.Start].Depth == 0 && (w[m.Start-1].Class != english.Verb || w.At(m.Start) != "to")
		if isAfterNoun && !grantings.Opens(w) && !capabilities.Opens(w) && !w[m.End:].Has(",") && !hasValue(w[m.End:]) {
			return w[:m.Start].Trimmed()
		}
	}
	return w
}
