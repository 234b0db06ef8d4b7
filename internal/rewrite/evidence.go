package rewrite

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

// A document also holds tasks, slogans and notes, which have the grammar of a requirement.
// So a sentence there that has no modal needs evidence that it is one: from its place, and from its shape.

var (
	sureCommands = list("sure-command")
	putOff       = list("put-off")
	noteMarks    = list("note-mark")
)

// lacksEvidence returns the question to ask about a sentence that is not surely a requirement, or "".
func (r *reading) lacksEvidence(c claim, s *transform.Sentence) string {
	t := &s.Trees[0]
	isStory := s.Demanded && s.Next.Role != nil && c.words.At(0) == "as"
	if !r.inDocument || r.Draft || isStory || binds(c.words) {
		return ""
	}
	lacksOnlySubject := opensWithVerb(c.words) && sureCommands.Has(english.VerbLemma(c.words.At(0)))
	if s.Demanded && !lacksOnlySubject { // words had to be supplied
		t = english.FirstTree(c.words)
	}
	if len(t.Predicates) == 0 || namesThing(t) {
		return noAction
	}
	modal := t.Predicates[0].Modal
	if modal == "must" || modal == "should" {
		return ""
	}
	conditional := len(t.Openings) > 0 && !t.Words.OpensWith("for", "in", "currently")
	isPlaced := r.certain || r.setting == required || conditional || modal != "" && (modal != "will" || english.WordsOf(t.Subject).IsSystem())
	isNote := modal == "" && (noteMarks.In(c.words) || isContext(c.label) || slices.ContainsFunc(s.Trees[1:], isClipped))
	if !isPlaced || isNote || modal == "can" && len(t.Subject) == 0 {
		return noModal
	}
	if t.Mood == english.Imperative && !isSureCommand(t, conditional) {
		return "is this something that the system is to do, or its user, or the team that builds it?"
	}
	if t.Mood == english.PresentTense && !isSureStatement(t) || t.Mood == english.PastTense {
		return noModal
	}
	return ""
}

// isContext reports a label that says where or when its sentence holds: "On login", "`GET /items`".
func isContext(label string) bool {
	w := english.Words(english.Tokenize(label))
	return english.OpensAdjunct(w.At(0)) || w.Token(0).Entry().Can(english.Preposition) || w.Token(0).Kind == english.Quoted
}

func isClipped(t english.Tree) bool { return t.Mood != english.Modalised && !isSureStatement(&t) }

// isSureCommand reports verbs that are said to a system and not to people, each with its object.
func isSureCommand(t *english.Tree, conditional bool) bool {
	return !slices.ContainsFunc(t.Predicates, func(p english.Predicate) bool {
		verb, _ := english.MainVerb(english.WordsOf(p.Parts))
		rest := english.Words(verb.Rest)
		if conditional || p.Negated {
			return !isSystemsCommand(verb.Lemma)
		}
		isOrder := sureCommands.Has(verb.Lemma) && (sureCommands.Value(verb.Lemma) == "" || english.IsDeterminer(rest.At(0)))
		return !isOrder || len(rest) == 0 || rest[0].Class == english.Preposition || rest[0].Kind == english.Punct
	})
}

// isSureStatement reports a clause in the present tense with a plain subject, and a verb that tells what happens.
func isSureStatement(t *english.Tree) bool {
	subject := english.WordsOf(t.Subject)
	if len(subject) == 0 || len(t.Predicates) == 0 || subject.Has(",") || slices.ContainsFunc(subject, isCode) {
		return false
	}
	verb, _ := english.MainVerb(english.WordsOf(t.Predicates[0].Parts))
	rest := english.Words(verb.Rest)
	switch {
	case verb.Passive:
		return true
	case verb.Lemma == "be" || verb.Lemma == "have":
		return hasLimit(rest) || verb.Lemma == "be" && isCheckable(verb)
	case subject.IsWholeSystem(), subject[0].Entry().Is(english.Gerund) && english.IsDeterminer(subject.At(1)):
		return len(rest) > 0
	}
	hasObject := english.IndexOf(t.Predicates[0].Parts, english.NP) == 1
	isWork := behaviours.Has(verb.Lemma) || sureCommands.Has(verb.Lemma)
	if english.IsDeterminer(subject.At(0)) || len(t.Openings) > 0 {
		return isWork || transform.IsSystemsWork(verb.Lemma) && hasObject
	}
	return isWork && (hasObject || hasLimit(rest)) && !subject[0].Entry().Is(english.Third)
}

func isCode(t english.Token) bool { return t.Kind == english.Quoted && t.Text[0] == '`' }
