package transform

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	noThings       = list("opens-no-thing")
	projectPhrases = list("of-project")
	craftNouns     = list("craft-noun")
	standardsCited = list("standard-cited")
	peoplesWork    = list("peoples-work")
	hollowVerbs    = list("hollow-verb")
	emptyNouns     = list("empty-noun")
	functionNouns  = list("function-noun")
)

// IsInformation reports whether a noun, in the singular, names something that a system keeps, shows or passes on.
func IsInformation(noun string) bool { return information.Has(noun) }

// isOfProject reports what people make or do in building a system, and those people.
func isOfProject(w words) bool {
	isPath := func(t english.Token) bool {
		return strings.Contains(t.Text, "/") && strings.Contains(t.Text, ".") || strings.HasSuffix(t.Text, "/`")
	}
	return madeByPeople.Has(w.Head()) || projectPhrases.In(w) || slices.ContainsFunc(w[:w.HeadIndex()+1], isPath)
}

// isOrganisation reports people who work together. "A group" is as often a record.
func isOrganisation(w words) bool {
	return organisations.Has(w.Head()) && (!information.Has(w.Head()) || len(w) > 2)
}

// hasDash reports a dash between phrases, and not the one in "browser–server".
func hasDash(w words) bool {
	at := w.Index("-", "–", "—")
	return at >= 0 && (w.At(at) == "—" || w.Token(at+1).Start != w[at].Start+len(w[at].Text))
}

// isThing reports a plain noun phrase for something that a system could have in its care.
func isThing(w words) bool {
	if len(w) == 0 || w.IsPerson() || isOfProject(w) || isOrganisation(w) || emptyNouns.Has(w.Head()) || hasDash(w) || w.Has(":", "%", "→") {
		return false
	}
	head := w.Token(w.HeadIndex())
	return (head.Class == english.Noun || w[0].Entry().Is(english.Gerund)) && !noThings.Opens(w) &&
		(!w.Has(",") || w.Has("and", "or"))
}

// thing returns the subject with the article that it needs inside a sentence. The name of an activity needs none.
func (d *demand) thing() words {
	head := d.subject.Head()
	namesAct := (english.Lookup(head).Abstract() || isAct(head)) && !information.Has(head)
	if namesAct || isActivity(d.subject) || opensWithPlural(d.subject) || d.subject.Has(",") ||
		len(d.subject) == 1 && (head == "state" || !information.Has(head) && english.Lookup(head).Can(english.Verb)) {
		return d.subject
	}
	return english.WithDefinite(d.subject)
}

// ensure has the system see to what is demanded of a thing that cannot act.
func (s *Sentence) ensure(d *demand) {
	continues := d.tied && d.before.recast == "ensure"
	if !continues && (!s.Recast || d.tied || d.recast != "" || d.activated || len(s.Doubts) > 0 || !s.canEnsure(d)) {
		return
	}
	action := d.action()
	list := action.Index(":")
	if continues && d.before.action().Has(":") { // it is an item of that list
		d.subject, d.recast = s.System, "ensure"
		return
	} else if list < 0 {
		list = len(action)
	}
	predicate, ok := english.Present(action[:list].AsAction(), takesPlural(d.subject), d.negated)
	if !ok || hasUnsureNumber(d.subject) || !takesPlural(d.subject) && !d.negated && mayJoinNouns(action[:list].AsAction()) {
		return
	}
	predicate = join(predicate, action[list:])
	if continues {
		d.parts = []node{phrase(english.Embedded, predicate)}
	} else {
		d.parts = []node{phrase(english.VG, say("ensure")), phrase(english.Embedded, join(say("that"), d.thing(), predicate))}
	}
	d.subject, d.negated, d.recast = s.System, false, "ensure"
}

// hasUnsureNumber reports a row of nouns whose last has another number than the one taken for its head: "call handling facilities".
func hasUnsureNumber(subject words) bool {
	isOther := func(t english.Token) bool { return t.Class > english.Adjective || t.Form == english.Participle }
	last := subject[len(subject)-1:]
	return last[0].Class == english.Noun && !slices.ContainsFunc(subject[1:], isOther) && !isActivity(subject) &&
		last.Plural() != takesPlural(subject)
}

// mayJoinNouns reports a second verb that could as well be a noun: "omit cost and risk sections".
func mayJoinNouns(action words) bool {
	for i := 2; i < len(action); i++ {
		if t := &action[i]; t.Class == english.Verb && t.Form == english.Base && english.IsConnective(action.At(i-1)) &&
			action[i-2].Class != english.Verb && (t.Entry().Verbiness() < 3 || buildingVerbs.Has(t.Lower)) &&
			action.Token(i+1).Class == english.Noun {
			return true
		}
	}
	return false
}

func (s *Sentence) canEnsure(d *demand) bool {
	isMixed := d.subject.Has("or") && !d.subject.Plural() || d.negated && universals.In(d.subject) && d.subject.At(0) != "any" // "all files must not …"
	lacksObject := len(d.complements()) == 0 && !d.isPassive() && systemsWork.Has(d.verb()) && !english.StandsAlone(d.verb()) &&
		!selfActing.Has(d.verb()) && d.verb() != "expire" && !d.subject.IsSystem()
	hasOpenClause := slices.ContainsFunc(d.tree.Subject,
		func(n node) bool { return n.Kind == english.Embedded && english.IndexOf(n.Parts, english.VG) < 0 })
	switch {
	case lacksObject, hasOpenClause, d.action().Opens("be", "to"), d.isWorkmanship(), d.tree.Main.At(len(d.subject)) == "-":
		return false
	case len(d.subject) == 0, d.modal == "can", isMixed, peoplesWork.Has(d.verb()), buildingVerbs.Has(d.verb()),
		hollowVerbs.Has(d.verb()), d.subject.IsWholeSystem():
		return false
	case d.isPassive() && !stateParticiple.Has(d.verb()):
		isOurs := information.Has(d.subject.Head()) && isThing(d.subject) ||
			s.isSystemsWork(d) && (isThing(d.subject) || d.subject.IsPerson())
		return isOurs && agentAmong(d.complements()) < 0
	}
	return isThing(d.subject) && isInCare(d.subject) && !d.hasActor() && !d.isPhysical() && !d.action().Opens("be", "able", "to", "be")
}

// isInCare reports what a system is known to control: its data, its parts and what it does. "Spare parts" are none of these.
func isInCare(w words) bool {
	head := w.Head()
	return information.Has(head) || components.Has(head) || madeOfParts.Has(head) || w.IsSystem() || say(head).IsSystem() ||
		english.Lookup(head).Abstract() || isAct(head) || IsFunction(w) || isActivity(w) || w.Token(w.HeadIndex()).Kind == english.Quoted
}

// isWorkmanship reports a demand on how something is made or checked: "the method of marking must be in accordance with ISO 129".
func (d *demand) isWorkmanship() bool {
	isMadeByPeople := func(t english.Token) bool { return t.Depth == 0 && craftNouns.Has(english.Singular(t.Lower)) }
	isCompound := d.isStative() && d.action().Token(1).Entry().Is(english.Participle) && strings.Contains(d.action().At(1), "-")
	return slices.ContainsFunc(d.subject, isMadeByPeople) || standardsCited.In(d.action()) ||
		isCompound && !information.Has(d.subject.Head())
}

// isPhysical reports a demand on what a physical thing is, which is met by building it so: "the vent must be open".
func (d *demand) isPhysical() bool {
	head := d.subject.Head()
	isDevice := d.subject.At(0) == "the" && len(d.subject) == 2 && !d.subject.Plural() && !isAbstract(head) &&
		!english.Lookup(head).Abstract()
	return !information.Has(head) && (d.isMeasured() || isDevice && !d.subject.IsSystem())
}

// takesPlural is Plural for a subject that may be a list, or an activity.
func takesPlural(subject words) bool {
	switch next := subject.At(subject.HeadIndex() + 1); {
	case isActivity(subject), subject[0].Entry().Is(english.Gerund) && subject.At(1) == "of":
		return false
	case subject.OpensWith("each", "every"):
		return false
	case next == "&": // "the Notes & Comments Report"
		return subject[len(subject)-1:].Plural()
	case next == ",":
		return subject.Plural() || subject.Has("and")
	}
	return subject.Plural() || opensWithPlural(subject)
}

// opensWithPlural reports "systems supporting OM", whose last noun is not its head.
func opensWithPlural(subject words) bool {
	return subject[:1].Plural() && subject.Token(1).Entry().Is(english.Gerund)
}

// isActivity reports a subject such as "replacing the battery".
func isActivity(subject words) bool {
	first, next := subject.Token(0), subject.Token(1)
	return first.Entry().Is(english.Gerund) && !first.Entry().Is(english.Base) &&
		(next.Class != english.Noun || next.IsName() && first.Class == english.Verb) && next.Lower != "of" &&
		first.Class != english.Adjective
}

// support says what the system does about a function that it is to support: it allows an act, and provides a facility.
func (s *Sentence) support(d *demand) {
	rest := english.WordsOf(d.complements())
	if !s.Recast || d.verb() != "support" || d.isPassive() || d.negated || len(rest) == 0 ||
		english.IsAcronym(rest[0].Text) && rest.At(0) != "crud" {
		return
	}
	var verb string
	switch function := d.object(); {
	case rest[0].Entry().Is(english.Gerund) && usersWork.Has(english.VerbLemma(rest.At(0))):
		verb = "allow"
	case function == nil || listsAnotherKind(d.complements()):
		return
	case IsFunction(function):
		verb = "provide"
	case isRepeatedAct(function):
		verb = "allow"
	default:
		return
	}
	group := &d.parts[d.verbAt()]
	group.Words = group.Words.Replace(len(group.Words)-1, len(group.Words), say(verb).AsAction())
}

// listsAnotherKind reports a list of objects with a comma in it, or with a second noun that is no function.
func listsAnotherKind(parts []node) bool {
	if len(parts) < 3 || parts[1].Kind != english.Coordinator {
		return false
	}
	return parts[1].Words.At(0) == "," || !IsFunction(parts[2].Words) && !isRepeatedAct(parts[2].Words)
}

// IsFunction reports a facility, or a noun for what a system does: "password reset", "encryption", "sorting".
func IsFunction(w words) bool {
	head := w.Head()
	verb := english.VerbLemma(head)
	for _, ending := range [...]string{"ion", "ation"} {
		if stem, ok := strings.CutSuffix(head, ending); ok && !w.Plural() && (systemsWork.Has(stem) || systemsWork.Has(stem+"e")) {
			return true
		}
	}
	return functionNouns.Has(head) || strings.HasSuffix(head, "ization") || strings.HasSuffix(head, "isation") ||
		strings.HasSuffix(head, "ing") && systemsWork.Has(verb)
}

// isRepeatedAct reports "image uploads" and "status updates".
func isRepeatedAct(w words) bool { return w.Plural() && isAct(w.Head()) && usersWork.Has(w.Head()) }
