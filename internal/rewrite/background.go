package rewrite

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

var (
	commands           = list("command")
	priorities         = list("priority")
	fieldLabels        = list("field-label")
	backgroundOpenings = list("background-opening")
	todayWords         = list("today")
	todaySubjects      = list("today-subject")
	documents          = list("document")
	calendar           = list("calendar")
	teams              = list("team")
	chores             = list("chore")
	buildersVerbs      = list("builders-verb")
	buildersObjects    = list("builders-object")
	benefits           = list("benefit")
	behaviours         = list("behaviour")
	checkable          = list("checkable")
	eithersVerbs       = list("eithers-verb")
	goalVerbs          = list("goal-verb")
	verbsOfPeople      = list("persons-verb")
	makingVerbs        = list("making-verb")
	madeThings         = list("made-thing")
	changeNotes        = list("change-note")
	definitions        = list("definition")
	stativeVerbs       = list("stative")
)

const (
	aboutProject = "it speaks of the document or the project"
	aboutToday   = "it tells how things are today"
	noModal      = "the sentence has no must or should; is it a requirement, or a description?"
	noAction     = "what is to happen? the text names no action"
	aboutPast    = "it tells of the past, or of what is going on"
	onlyTells    = "it describes, and asks for nothing"
)

func binds(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Force() >= english.StrongModal })
}

// notRequirement says why a sentence is background whatever its grammar, or returns "".
func (r *reading) notRequirement(c claim) string {
	w := c.words
	_, reason, _ := backgroundOpenings.Cut(w)
	switch {
	case !slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Word }):
		return "it has no words"
	case r.Terse:
		return ""
	case r.setting == excluded:
		return "it stands under a heading for what is not required"
	case w.Last() == "?":
		return "it is a question"
	case priorities.Is(w):
		return "it is a priority"
	case w.Has("shall"):
		return ""
	case r.inDocument && w.At(0) != "as" && w.At(0) != "given" && w.At(0) != "when" && speaksOfAuthors(w):
		return aboutProject
	case reason != "" && (w.At(0) != "ask" || w.Token(1).IsName()):
		return reason
	case binds(w) && !strings.EqualFold(c.label, "rationale"):
		return ""
	case isField(c.label):
		return "it is a field or a note"
	case chores.Is(w):
		return "it is a task for the team"
	case r.setting == descriptive && w.At(0) != "as":
		return "it stands under a heading for background"
	}
	return ""
}

// speaksOfAuthors reports the "we" or "our" of a team that tells of itself, with no demand.
func speaksOfAuthors(w english.Words) bool {
	return w.Has("we", "our") && !binds(w) && !w.Has("need", "want", "require") && !w.Opens("our")
}

// describes says why a parsed sentence tells of things and asks for nothing, or returns "". Where that is not plain, it notes the doubt.
func (r *reading) describes(s *transform.Sentence) string {
	t := &s.Trees[0]
	if len(t.Predicates) == 0 || s.Demanded {
		return ""
	}
	subject, predicate := english.WordsOf(t.Subject), &t.Predicates[0]
	verb, _ := english.MainVerb(english.WordsOf(predicate.Parts))
	conditional := english.IndexOf(t.Openings, english.Adverbial) >= 0 || english.IndexOf(predicate.Parts, english.Adverbial) >= 0
	doubt := func(question string) string {
		s.Doubts = append(s.Doubts, transform.Doubt{Concern: transform.MayDescribe, Question: question})
		return ""
	}
	if t.Mood == english.PastTense && !r.Terse && (english.IndexOf(predicate.Parts, english.NP) >= 0 || t.Solecism() != nil) {
		return aboutPast
	} else if question := r.questionOfPurpose(t, verb, conditional); question != "" {
		return doubt(question)
	}
	switch modal := predicate.Modal; {
	case r.certain || slices.ContainsFunc(s.Trees, func(t english.Tree) bool { return binds(t.Words) }) || t.Mood == english.Imperative:
		return ""
	case modal == "must" || modal == "should":
		if todayWords.Opens(t.Words) {
			return aboutToday
		}
		return ""
	case t.Mood == english.PastTense && subject.Token(0).Class != english.Determiner && transform.IsSystemsWork(verb.Lemma) &&
		(conditional || hasLimit(verb.Rest) || transform.IsInformation(subject.Head()) && len(verb.Rest) > 1) &&
		english.IndexOf(predicate.Parts, english.NP) < 0:
		return "" // "Receipt sent within 30 s" gets its question later
	case t.Mood == english.PastTense, verb.Perfect || verb.Progressive:
		return aboutPast
	case (modal == "would" || modal == "might" || modal == "could") && !conditional:
		return "it tells of what might be"
	case modal == "" && verb.Passive && pointsIntoDocument(verb.Rest):
		return aboutProject
	case isAboutProject(t, subject) && !conditional && (modal != "can" || !transform.IsUsersWork(verb.Lemma) || subject.Has("we")):
		return aboutProject
	case (speaksOfToday(t.Main) || english.Words(verb.Group).At(0) == "already") && (modal != "will" || !conditional) ||
		modal == "" && todaySubjects.In(subject) && !conditional && !subject.Has("than") && !verb.Passive:
		return aboutToday
	case modal == "will" && !conditional && !subject.IsSystem() && !subject.IsPerson() && !transform.IsSystemsWork(verb.Lemma) &&
		!transform.IsInformation(subject.Head()):
		return doubt(`"will" may only tell what is expected; is this required?`)
	case modal == "" && len(s.Trees) > 1 && t.Words.Has("-", "–", "—"):
		return doubt("where does the requirement end? what follows the dash may be a remark")
	case modal != "" || conditional && verb.Lemma != "be":
		return ""
	}
	reason, sure := describesInPresent(subject, verb, conditional)
	if !sure {
		return doubt(noModal)
	}
	return reason
}

// questionOfPurpose asks whom or what a sentence is for, which stays open even in a list of requirements.
func (r *reading) questionOfPurpose(t *english.Tree, verb english.VerbPhrase, conditional bool) string {
	predicate, isCommand := &t.Predicates[0], t.Mood == english.Imperative
	switch {
	case isCommand && isBuildersTask(verb):
		return "is this work for the team, or something that the system is to do?"
	case isCommand && !r.Terse && !conditional && len(t.Openings) == 0 && !predicate.Negated && !isSystemsCommand(verb.Lemma):
		return "who is to " + verb.Lemma + " this: the system, its user, or the team that builds it?"
	case goalVerbs.Has(verb.Lemma) && english.WordsOf(t.Subject).IsWholeSystem() && !conditional && len(verb.Rest) > 1:
		return "is this a goal of the project, or something that the system is to do?"
	case predicate.Modal != "" || r.Terse:
	case hasRemark(t):
		return "where does the requirement end? what follows the dash, arrow or colon may be a remark"
	case r.certain && !conditional && onlyInforms(t, verb):
		return noModal
	}
	return ""
}

// hasRemark reports a dash, or a colon in a command that brings in no list: "Set budget alerts: notify the owner".
func hasRemark(t *english.Tree) bool {
	for i, word := range t.Words {
		before, after := t.Words.Token(i-1), t.Words.Token(i+1)
		isDash := word.Lower == "—" || word.Lower == "→" || word.Lower == "->" || (word.Lower == "–" || word.Lower == "-") && before.Kind != english.Number
		opensList := !before.Capitalised() && after.Kind == english.Word && after.Entry().Verbiness() < 3 || i == 1
		if word.Depth == 0 && (isDash || word.Lower == ":" && t.Mood == english.Imperative && !opensList) {
			return true
		}
	}
	return false
}

// onlyInforms reports what a list of requirements also holds: a definition, a comparison, or a note of what has changed.
func onlyInforms(t *english.Tree, verb english.VerbPhrase) bool {
	rest := english.Words(verb.Rest)
	return t.Mood != english.Imperative && (changeNotes.In(t.Words) || verb.Lemma == "be" && definitions.Opens(rest) && !hasLimit(rest))
}

// describesInPresent judges the plain present tense, which is both how people state requirements and how they describe things.
// With no reason, sure says that the sentence is a requirement.
func describesInPresent(subject english.Words, verb english.VerbPhrase, conditional bool) (reason string, sure bool) {
	rest := english.Words(verb.Rest)
	isPronoun := len(subject) == 1 && (subject[0].Class != english.Noun || subject.At(0) == "this")
	switch {
	case verb.Lemma == "want" && subject.IsPerson() && rest.At(0) == "to",
		verb.Lemma == "need", subject.At(0) == "there" && limitWords.In(rest):
		return "", false
	case rest.Opens("able", "to") || verb.Lemma == "allow" && verb.Passive:
		return "", true
	case verb.Lemma == "be" && rest.Has("only"), verb.Lemma == "have" && rest.Has("access"):
		return "", checkable.Opens(rest) || subject.IsPerson() && verb.Lemma == "have"
	case isPronoun && (subject.At(0) != "it" || verb.Lemma == "be"):
		return onlyTells, true
	case rest.Has("about", "around", "roughly") && len(english.Quantities(rest)) > 0 && !subject.IsSystem():
		return aboutToday, true
	case stativeVerbs.Has(verb.Lemma) && (verb.Passive || stativeVerbs.Value(verb.Lemma) != "passive"):
		return describesState(subject, verb, conditional)
	case !subject.IsPerson() || verb.Passive || transform.IsReceiving(verb.Lemma):
		return "", isBehaviour(subject, verb)
	case transform.IsUsersWork(verb.Lemma) && verb.Lemma != "use":
		return "", false
	}
	return "it tells what people do", true
}

// describesState judges "is" and "has", which demand something only where a test could check it.
func describesState(subject english.Words, verb english.VerbPhrase, conditional bool) (reason string, sure bool) {
	rest := english.Words(verb.Rest)
	switch {
	case hasLimit(rest) && !subject.IsPerson(), conditional && rest.At(0) != "a":
		return "", true
	case (transform.IsInformation(subject.Head()) || subject.IsSystem()) && isCheckable(verb):
		return "", verb.Lemma == "be" || captioned.Has(subject.Head())
	case verb.Lemma == "be" && len(rest) == 1 && !subject.Plural() && rest[0].Class == english.Adjective:
		return "", false
	}
	return onlyTells, true
}

// isBehaviour reports what a system does or has done, as against a fact about the world.
func isBehaviour(subject english.Words, verb english.VerbPhrase) bool {
	isWork := transform.IsSystemsWork(verb.Lemma)
	isDeed := behaviours.Has(verb.Lemma) || isWork && !benefits.Has(verb.Lemma) && len(verb.Rest) > 0
	switch {
	case verb.Passive, hasLimit(verb.Rest), subject.At(0) == "it", subject.IsWholeSystem(), subject.IsPerson(),
		subject.Token(0).Entry().Is(english.Gerund):
		return true
	case subject.IsSystem():
		return isDeed || isWork || subject.At(0) == "the"
	}
	isRule := verb.Negated || subject.OpensWith("each", "every", "a", "an") || verb.Lemma == "require" && len(subject) == 1
	return isDeed && (isRule || transform.IsInformation(subject.Head()))
}

func hasLimit(w english.Words) bool {
	return slices.ContainsFunc(english.Quantities(w),
		func(q english.Quantity) bool { return q.Comparator != english.About && q.Dimension != "" })
}

// isCheckable reports "is read-only", "has these fields:" and the like, which a test could check.
func isCheckable(verb english.VerbPhrase) bool {
	return verb.Lemma == "have" || verb.Lemma == "be" && checkable.In(verb.Rest[:min(len(verb.Rest), 3)])
}

// isAboutProject reports a sentence about the text, the team, someone by name, or a date in the plan.
func isAboutProject(t *english.Tree, subject english.Words) bool {
	head, first := subject.Head(), subject.Token(0)
	// The capital of a first word does not make it a name.
	isRare := !first.Entry().Common() && (len(subject) == 1 || subject.Token(1).IsName()) &&
		(first.Entry().Known() || subject.Token(1).Capitalised() || verbsOfPeople.Has(mainLemma(t)))
	isNamed := first.Capitalised() && first.Class <= english.Noun &&
		(first.Entry().Person() || isRare || verbsOfPeople.Has(mainLemma(t)) && len(subject) == 1) &&
		len(subject) <= 3 && !subject.IsWholeSystem() && !transform.IsInformation(head)
	switch {
	case documents.Has(head) && !isDoneBySystem(t):
		return len(subject) > 1 && (first.Class == english.Determiner || subject[1].Kind == english.Number) || subject.At(1) == "on"
	case teams.Has(head) && (head != "management" || len(subject) == 1), subject.Last() == "we" || subject.Last() == "i":
		return !subject.IsPerson() || subject.Has("we", "he", "she")
	}
	return calendar.In(t.Words) && !t.Words.Has("every", "each") ||
		isNamed && !transform.IsSystemsWork(mainLemma(t)) && (!subject.IsPerson() || len(subject) == 1 && !english.IsCountNoun(head)) &&
			!subject.Plural()
}

// pointsIntoDocument reports "in table 10-2".
func pointsIntoDocument(w english.Words) bool {
	return w.At(0) == "in" && documents.Has(w.At(1)) && w.Token(2).Kind != english.Punct && !w.Token(2).Entry().Common()
}

// isDoneBySystem tells "the document is saved to disk" from "the document describes the pump".
func isDoneBySystem(t *english.Tree) bool {
	verb, _ := english.MainVerb(english.WordsOf(t.Predicates[0].Parts))
	return verb.Passive && transform.IsSystemsWork(verb.Lemma) && english.IsArticle(t.Words.At(0))
}

func mainLemma(t *english.Tree) string {
	verb, _ := english.MainVerb(english.WordsOf(t.Predicates[0].Parts))
	return verb.Lemma
}

// isSystemsCommand reports a verb that, with no subject, is said to the system.
func isSystemsCommand(verb string) bool {
	return (transform.IsSystemsWork(verb) || commands.Has(verb)) && !eithersVerbs.Has(verb)
}

// isBuildersTask reports a command to those who make the system: "refactor the importer", "add unit tests".
func isBuildersTask(verb english.VerbPhrase) bool {
	made := english.Words(verb.Rest)
	return buildersVerbs.Has(verb.Lemma) || makingVerbs.Has(verb.Lemma) && len(made) > 0 && madeThings.Has(made.Head()) ||
		len(verb.Rest) > 0 && buildersObjects.Has(english.Words(verb.Rest).Head()) && verb.Lemma != "run"
}

// speaksOfToday reports "currently" and its like, unless they only describe a noun: "previously entered values".
func speaksOfToday(w english.Words) bool {
	for m := range todayWords.All(w) {
		if !w.Token(m.End).Entry().Is(english.Participle) || !w.Token(m.End+1).Entry().Can(english.Noun) ||
			w.Token(m.Start-1).Lemma() == "be" {
			return true
		}
	}
	return false
}
