package rewrite

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

var (
	alsoAdjectives  = list("also-adjective")
	subjectBreakers = list("subject-breaker")
	captioned       = list("captioned")
)

// hasUnsureVerb reports a clause with no modal in which nothing shows that the word taken for its verb is one.
// Most verbs are nouns too: "Daily database backups with recovery", "Zoom keys change the scale".
func hasUnsureVerb(t english.Tree) bool {
	first := t.Main.Token(0).Entry()
	if first.Is(english.Participle) && !first.Is(english.Base) && t.Main.Token(1).Class == english.Preposition && len(t.Subject) > 0 {
		return true // "Deferred to March because the view will do"
	} else if t.Mood == english.Modalised || len(t.Predicates) == 0 {
		return false
	}
	w := english.WordsOf(t.Predicates[0].Parts)
	for len(w) > 1 && w[0].Class == english.Adverb {
		w = w[1:]
	}
	verb, next := w.Token(0).Entry(), w.Token(1)
	subject := english.WordsOf(t.Subject)
	switch {
	case looksLikeNoun(&t, w), subjectBreakers.In(subject), t.Main.At(0) == "both" && len(subject) == 0,
		subject.Has("whose", "that", "which") && !opensObject(next) && !verb.Can(english.Auxiliary):
		return true
	case opensObject(next) && !subject.Has("no"), next.Class == english.Adverb && verb.Verbiness() >= 2, verb.Can(english.Auxiliary),
		t.Predicates[0].Negated, english.IndexOf(t.Openings, english.Adverbial) >= 0:
		return false
	case t.Mood == english.Imperative:
		return len(t.Openings) == 0 && (!isCommand(t.Main) || lacksObject(t.Predicates))
	}
	return len(subject) == 0 || mayContinueSubject(&t, w)
}

func opensObject(t *english.Token) bool {
	return t.Class == english.Determiner && t.Placed() || t.Class == english.Pronoun || t.Lower == "that"
}

// looksLikeNoun reports a predicate whose first word stands where a noun does: last of all, before a colon, or in a list.
func looksLikeNoun(t *english.Tree, predicate english.Words) bool {
	verb, next, subject := predicate.Token(0).Entry(), predicate.Token(1), english.WordsOf(t.Subject)
	switch {
	case !verb.Can(english.Noun):
		return false
	case len(predicate) == 1 && len(t.Subject) > 1, len(subject) == 2 && subject.At(0) == "system" && subject.Plural(): // "System tracks input"
		return true
	case verb.Is(english.Plural) && len(subject) > 0 && !english.IsArticle(subject.At(0)) && len(t.Openings) == 0 && !subject.IsWholeSystem() &&
		(len(predicate) == 1 && len(t.Predicates) > 1 || verb.Verbiness() < 3 && !behaviours.Has(english.VerbLemma(predicate.At(0))) &&
			(next.Class == english.Preposition || next.Entry().Is(english.Participle) && !next.Entry().Is(english.Base))):
		return true // "SMS alerts by the gateway", "workflow rules enforced at once"
	case next.Lower == ":":
		listsContents := transform.IsInformation(subject.Head()) && behaviours.Has(english.VerbLemma(predicate.At(0)))
		return len(subject) > 0 && !subject.IsWholeSystem() && !listsContents
	}
	return t.Joint.Has("and") && verb.Is(english.Plural) && verb.Verbiness() < 3 && !opensObject(next) &&
		!english.IsDeterminer(t.Main.At(0))
}

// mayContinueSubject reports a predicate whose first word could as well be the last noun of the subject.
func mayContinueSubject(t *english.Tree, w english.Words) bool {
	verb, next, subject := w.Token(0).Entry(), w.Token(1), english.WordsOf(t.Subject)
	isPlain := len(t.Subject) == 1 && (subject.IsWholeSystem() || subject.IsPerson() || subject[0].Class == english.Pronoun)
	switch {
	case isPlain, subject[0].Entry().Is(english.Gerund) && subject.Token(1).Class >= english.Determiner:
		return false
	case verb.Is(english.Plural) && isPlainVerb(next) && subject[0].Class != english.Determiner:
		return true
	case len(t.Subject) == 1 && (subject.IsSystem() && verb.Verbiness() >= 2 ||
		subject.Plural() && verb.Is(english.Base) && verb.Verbiness() > 0):
		return false
	}
	isLikely := verb.Verbiness() == 3 && next.Class == english.Preposition && next.Lower != "such" ||
		behaviours.Has(english.VerbLemma(w.At(0)))
	return verb.Can(english.Noun) && !isLikely && (subject[0].Class != english.Determiner || subject.At(0) == "no")
}

// lacksObject reports a lone command with nothing to do it to: "Push over polling".
func lacksObject(predicates []english.Predicate) bool {
	parts := predicates[0].Parts
	verb, _ := english.MainVerb(english.WordsOf(parts))
	return len(predicates) == 1 && english.IndexOf(parts, english.NP) < 0 && english.Lookup(verb.Lemma).Can(english.Noun) &&
		!english.StandsAlone(verb.Lemma)
}

func isPlainVerb(t *english.Token) bool {
	return t.Kind == english.Word && t.Entry().Is(english.Base) && t.Entry().Verbiness() >= 2
}

// isCommand reports words that open with a verb and its bare object, and have no other word that could be their verb.
func isCommand(w english.Words) bool {
	for len(w) > 1 && w[0].Entry().Likeliest() == english.Adverb {
		w = w[1:]
	}
	first, next := w[0].Entry(), w.Token(1)
	switch {
	case alsoAdjectives.Has(w.At(0)), next.Kind == english.Punct && (next.Lower != "," || !w.Has("and", "or")):
		return false
	case !first.Can(english.Noun):
		return first.Common() || strings.HasSuffix(w.At(0), "ise") || strings.HasSuffix(w.At(0), "ize")
	case w.Index(":") > 1 && w.Index(":") <= 3 && !w[w.Index(":")-1].Entry().Is(english.Plural), // "Open question: …"
		captioned.Has(w.At(1)) || !next.Placed() && captioned.Has(w.At(2)): // "Search field"
		return false
	case next.Class == english.Noun && next.Form != english.Plural && w.Token(2).Form == english.Participle && w.At(3) != "by": // "Book status set to …"
		return false
	case next.Entry().Is(english.Plural) && isPlainVerb(w.Token(2)),
		next.Class == english.Adjective && w.Token(2).Class == english.Preposition:
		return false
	}
	hasOwnVerb := slices.ContainsFunc(w[:min(len(w), 6)], func(t english.Token) bool { return t.Lower == "is" || t.Lower == "are" }) &&
		!w.Has("that", "which", "if", "when", "whether")
	return !hasOwnVerb && (first.Verbiness() == 3 || first.Verbiness() == 2 && len(w) <= 3 ||
		transform.IsSystemsWork(w.At(0)) || transform.IsUsersWork(w.At(0)))
}

// isGarbledWithoutModal reports a sentence in which a SHALL would have to be put by a guess, among words that could not be read.
func isGarbledWithoutModal(s *transform.Sentence) bool {
	t := &s.Trees[0]
	return (t.Mood == english.PresentTense || t.Mood == english.PastTense) && (s.IsGarbled() && t.Words.At(0) != "given" || t.Words.Has("→", "->"))
}
