package transform

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	contentVerbs   = list("content-verb")
	resultVerbs    = list("result-verb")
	programVerbs   = list("program-verb")
	measureVerbs   = list("measure-verb")
	abstractNouns  = list("abstract-noun")
	stativeVerbs   = list("stative")
	buildingVerbs  = list("building-verb")
	madeOfParts    = list("look")
	components     = list("component")
	actingThings   = list("acting-thing")
	dataDimensions = list("data-dimension")
)

// gestureSubject turns "clicking the logo opens the menu" into a trigger and the system's response.
func (s *Sentence) gestureSubject(d *demand) {
	first := d.subject.Token(0)
	verb := english.VerbLemma(first.Lower)
	next := d.subject.Token(1)
	takesObject := next.Class == english.Determiner ||
		gestures.Has(verb) && next.Lower != "of" && len(d.subject) > 1 &&
			(next.Class != english.Noun || next.IsName() ||
				gestures.Value(verb) == "only" && !next.Entry().Is(english.Plural) && verb != "log")
	if trigger := outcome(d.subject); trigger != nil && s.Recast && systemsWork.Has(d.verb()) && !d.isPassive() { // "a failed login shows …"
		d.conditions, d.subject = append(d.conditions, eventCondition(trigger)), s.System
		return
	}
	if !first.Entry().Is(english.Gerund) || !takesObject || s.unparsed {
		return
	}
	namesNoResponse := resultVerbs.Has(d.verb()) || hollowVerbs.Has(d.verb()) || d.isPassive()
	if !gestures.Has(verb) && !usersWork.Has(verb) || namesNoResponse || d.subject.Has("and", "or") {
		if !s.Recast {
			s.doubt(NoActor, "who is %s, and which system responds?", quote(d.subject))
		}
		return
	}
	if rest := d.action(); rest.Has(",") && slices.ContainsFunc(rest,
		func(t english.Token) bool { return t.Kind == next.Kind && t.Kind != english.Word }) {
		s.doubt(Ambiguous, "does all of %s follow from %s?", quote(rest), quote(d.subject)) // "pressing 1 selects sand, 2 water"
	}
	if at := slices.IndexFunc(d.subject, isManner); at > 0 {
		s.doubt(Ambiguous, "is %q said of the user, or of the response?", d.subject.At(at))
	}
	trigger := join(english.Finite(say("the user"), verb), d.subject[1:])
	d.conditions, d.subject = append(d.conditions, settled(syntax.When, trigger)), s.System
}

func isManner(t english.Token) bool {
	return t.Class == english.Adverb && t.Depth == 0 && strings.HasSuffix(t.Lower, "ly")
}

// qualifiedSubject takes a mode or a variant out of the subject: "the rover in the cruise phase", "cars with a tow bar".
func (s *Sentence) qualifiedSubject(d *demand) {
	parts := d.tree.Subject
	if len(parts) < 2 || parts[0].Kind != english.NP || s.unparsed || !d.keepsSubject() {
		return
	}
	name, rest := parts[0].Words.Lowered(), english.WordsOf(parts[1:])
	if len(parts) == 2 && rest.At(0) == "in" && isMode(rest[1:], false) && name.At(0) == "the" && !name.Plural() &&
		!information.Has(name.Head()) {
		d.conditions, d.subject = append(d.conditions, settled(syntax.While, join(name, say("is"), rest))), name
		return
	}
	if head := name.HeadIndex(); name.Plural() && name[0].Class != english.Determiner && !s.mending {
		one := join(say("the"), name[:head], words{name[head].Respelt(english.Singular(name[head].Text))})
		if c, ok := variantOf(one, rest); ok && !d.isPassive() && variantNouns.Value(one.Head()) == "product" {
			d.conditions, d.subject = append(d.conditions, c), one
		}
	}
}

// hasActor reports a subject that is known to be a system or a part of one, or that is one definite thing which acts like one.
func (d *demand) hasActor() bool {
	subject, head := d.subject, d.subject.Head()
	isOne := !subject.Plural() && (subject.At(0) == "the" || !english.IsDeterminer(subject.At(0)) || demonstratives.Opens(subject))
	switch {
	case subject.IsPerson():
		return (head == "driver" || head == "player") && programVerbs.Has(d.verb())
	case d.cannotAct():
		return false
	case subject.IsWholeSystem(), subject.Last() == "system" && len(d.tree.Subject) == 1, d.subjectIsName() && !isOfProject(subject):
		return true
	case d.actsAsComponent(), d.actsUnderName():
		return true
	case subject.At(0) == "the" && isOne && len(d.tree.Subject) == 1 && contentVerbs.Has(d.verb()) && !d.isPassive() &&
		d.tree.Mood == english.Modalised:
		isConcrete := !english.Lookup(head).Abstract() && !isAbstract(head) // "the audit log shall include the time"
		return !isOfProject(subject) && (actingThings.Has(head) || subject.IsSystem() || isConcrete)
	case isOfProject(subject), information.Has(head) && (!isOne || !actingThings.Has(head)), subject[0].Class == english.Pronoun,
		isActivity(subject):
		return false
	case subject.Plural() && subject.At(0) == "the" && len(d.tree.Subject) == 1 && !d.isStative(): // "the wipers"
		return subject.IsSystem() || say(head).IsSystem()
	case subject.IsSystem() && english.IsAcronym(subject[subject.HeadIndex()].Text) && len(subject) > 2:
		return (isOne || subject.At(0) == "each" && !subject.Has("and")) && !d.isStative() // "the new TODO", "every node and GPU"
	case subject.Plural() && (d.isStative() || contentVerbs.Has(d.verb()) || d.verb() == "use"):
		return false
	case subject.IsSystem():
		hasParticiple := english.IndexOf(d.tree.Subject, english.Participial) > 0 && subject[0].Class != english.Determiner
		return !hasParticiple && (!subject.OpensWith("a", "an") || len(subject) == 2)
	case subject[0].Class != english.Determiner && !subject.Token(subject.HeadIndex()).IsName():
		return false // a bare noun names a topic: "media quality"
	case !isOne || len(d.tree.Subject) > 1 || len(subject) > 5 || subject.Has("of"), madeOfParts.Has(head):
		return false
	}
	return d.actsAsThing()
}

// actsAsThing judges one definite thing that is no known system, by what it is to do.
func (d *demand) actsAsThing() bool {
	subject, head := d.subject, d.subject.Head()
	if systemsWork.Has(d.verb()) && d.object() != nil && !isAbstract(head) {
		return true
	}
	describes := d.verb() == "be" && !d.action().Has("able", "capable") && !d.isMeasured()
	return !describes && !isAbstract(head) && (!isAct(head) || subject.At(0) == "the" && len(subject) == 2) &&
		(!d.isStative() || !english.Lookup(head).Abstract())
}

// cannotAct reports a subject whose form rules out an actor, whatever its head: "all existing CLI functionality".
func (d *demand) cannotAct() bool {
	w := d.subject
	isRunTogether := hasDash(w) || w.Has(":") || w.Has(",") && !w.Has("and", "or")
	isDescribed := d.verb() == "be" && !d.isPassive() && (w.Head() == "process" || len(d.tree.Subject) > 1 && !w.IsWholeSystem())
	return isRunTogether || isDescribed || w.At(0) == "all" && !w.Plural() || craftNouns.Has(w.Last()) && w.Has("of")
}

// actsUnderName reports one thing with a name in title case that is to do something: "Tractive Motor control shall monitor …".
func (d *demand) actsUnderName() bool {
	w := english.WordsOf(d.tree.Subject)
	isNamed := len(d.tree.Subject) == 1 && len(w) > 1 && w[1].Capitalised() && d.keepsSubject() && !w.Has("of") && !w.Plural()
	return isNamed && w.Token(0).Class != english.Pronoun && !isOfProject(w) && (!information.Has(w.Head()) || actingThings.Has(w.Head())) &&
		!d.isPassive() && !d.isStative() && d.tree.Mood == english.Modalised
}

// actsAsComponent reports a known part of a system that is to do something, or any one thing that is to provide or support something.
func (d *demand) actsAsComponent() bool {
	head, verb := d.subject.Head(), d.verb()
	if d.isPassive() || d.verb() == "be" && d.isStative() || isOfProject(d.subject) || isActivity(d.subject) ||
		d.subject.Has("of", "and", "or", "no") {
		return false
	}
	serves := (verb == "provide" || verb == "support" || verb == "allow") && d.subject.At(0) == "the" && !abstractNouns.Has(head)
	return serves || d.subject.Has("front", "back") && head == "end" ||
		(components.Has(head) || actingThings.Has(head) && !d.isStative()) && (d.subject.At(0) == "the" || !d.subject.Plural())
}

// isStative reports a demand on how a thing is, and not on what it does.
func (d *demand) isStative() bool {
	return stativeVerbs.Has(d.verb()) && !d.action().Has("able", "capable")
}

// isMeasured reports a demand for a physical figure: "be 4 kN".
func (d *demand) isMeasured() bool {
	return measureVerbs.Has(d.verb()) && slices.ContainsFunc(english.Quantities(d.action()), func(q english.Quantity) bool {
		return q.Dimension != "" && !dataDimensions.Has(string(q.Dimension)) && q.Start <= 3
	})
}

// checkSubject asks who acts where the subject is still no system.
func (s *Sentence) checkSubject(d *demand) {
	subject := english.Abridge(d.subject.String())
	switch {
	case d.subject.Has("so", "because") && len(d.subject) > 4:
		s.doubt(Garbled, "which is the main verb? %s reads as a sentence of its own", quote(d.subject))
	case slices.ContainsFunc(d.tree.Subject, func(n node) bool { return namesEvent(n, "") }) && !s.mending:
		s.doubt(Ambiguous, "is a part of %s a condition of the whole requirement?", quote(english.WordsOf(d.tree.Subject)))
	case len(d.subject) == 0, d.subject.At(0) == "there", d.activated, d.recast != "":
	case s.Recast && len(s.Doubts) > 0 && s.canEnsure(d): // once the other doubts are settled, this one is too
	case d.isPassive() && buildingVerbs.Has(d.verb()) && !d.optional:
		s.doubt(NoActor, "this tells the team how to %s %s; what is the system to do?", d.verb(), subject)
	case d.isPassive() && (!stateParticiple.Has(d.verb()) || !d.hasActor()):
		if len(s.Doubts) == 0 || !d.optional && !s.unparsed && agentAmong(d.complements()) < 0 {
			s.doubt(NoActor, "who is to %s %s: the system, or people?", d.verb(), subject)
		}
	case isOrganisation(d.subject):
		s.doubt(PersonsDuty, "this is work for %s; is anything required of the system?", subject)
	case english.IsNegation(&d.subject[0]) && !d.subject.IsPerson():
		s.doubt(Ambiguous, "which system is to keep to this? %s denies it of several", quote(d.subject))
	case d.subject.At(0) == "only" && !d.subject.IsPerson():
		s.doubt(NoActor, "which system is to refuse all others than %s?", quote(d.subject[1:]))
	case d.action().Opens("be", "able", "to", "be"):
		s.doubt(NoActor, "who is to be able to do this to %s?", subject)
	case d.hasActor() && d.verb() != "see":
		if d.subjectIsName() || d.actsUnderName() && d.subject[0].Class != english.Determiner {
			d.subject = english.WithDefinite(d.tree.Subject[0].Words)
		} else {
			d.subject = english.WithDefinite(d.subject)
		}
	case d.subject.IsPerson() || d.verb() == "see":
		if !s.mending && english.IsCountNoun(d.subject.Head()) {
			d.subject = english.WithDefinite(d.subject)
		}
		s.doubt(PersonsDuty, "is the system to require this of %s, or only to allow it?", subject)
	case isOfProject(d.subject):
		s.doubt(NoActor, "this is demanded of %s; is it a rule for the team, or for the system?", subject)
	default:
		if information.Has(d.subject.Head()) && d.isStative() {
			d.subject = english.WithDefinite(d.subject)
		}
		s.doubt(NoActor, "which system is to see to this? %s is none", quote(d.subject))
	}
}

// subjectIsName reports one word with a capital that names a product, or may: "NTP", "Doorstop", but not "Encryption".
func (d *demand) subjectIsName() bool {
	if len(d.subject) != 1 || len(d.tree.Subject) == 0 || d.subject.IsWholeSystem() || english.IsCountNoun(d.subject.Head()) ||
		information.Has(d.subject.Head()) && !actingThings.Has(d.subject.Head()) {
		return false
	}
	word := d.tree.Subject[0].Words[0]
	isCoined := word.Text[1:] != word.Lower[1:] && !word.InCapitals()
	isRare := d.tree.Mood == english.Modalised && !word.Entry().Common() && !d.subject.Plural() && !isAbstract(word.Lower)
	return word.IsName() && (d.subject.IsSystem() && (!word.Entry().Known() || word.InCapitals()) || isCoined || isRare)
}

func isAbstract(noun string) bool {
	return abstractNouns.Has(noun) || information.Has(noun) || madeByPeople.Has(noun) || strings.HasSuffix(noun, "tion") ||
		strings.HasSuffix(noun, "ing")
}
