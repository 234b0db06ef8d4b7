package transform

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	resultVerbs   = list("result-verb")
	programVerbs  = list("program-verb")
	measureVerbs  = list("measure-verb")
	abstractNouns = list("abstract-noun")
)

// gestureSubject turns "clicking the logo opens the menu" into a trigger and the system's response.
func (s *Sentence) gestureSubject(d *demand) {
	first := d.subject.Token(0)
	verb := english.VerbLemma(first.Lower)
	next := d.subject.Token(1)
	takesObject := next.Class == english.Determiner ||
		gestures.Has(verb) && next.Lower != "of" && len(d.subject) > 1 && (next.Class != english.Noun || next.IsName())
	if !first.Entry().Is(english.Gerund) || !takesObject || s.unparsed {
		return
	}
	if !gestures.Has(verb) || resultVerbs.Has(d.verb()) || d.isPassive() || d.subject.Has("and", "or") {
		s.doubt(NoActor, "who is %s, and which system responds?", quote(d.subject))
		return
	}
	trigger := join(english.Finite(say("the user"), verb), d.subject[1:])
	d.conditions, d.subject = append(d.conditions, settled(syntax.When, trigger)), s.System
}

// qualifiedSubject takes a mode or a variant out of the subject: "the rover in the cruise phase", "cars with a tow bar".
func (s *Sentence) qualifiedSubject(d *demand) {
	parts := d.tree.Subject
	if len(parts) < 2 || parts[0].Kind != english.NP || s.unparsed || !d.keepsSubject() {
		return
	}
	name, rest := parts[0].Words.Lowered(), english.WordsOf(parts[1:])
	if len(parts) == 2 && rest.At(0) == "in" && isMode(rest[1:], false) && name.At(0) == "the" && !name.Plural() && !information.Has(name.Head()) {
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

// checkSubject asks who acts where the subject is no system. A thing may stay the subject of what can be measured on it.
func (s *Sentence) checkSubject(d *demand) {
	head := d.subject.Head()
	switch {
	case d.subject.At(0) == "there", d.isPassive() && !stateParticiple.Has(d.verb()), len(d.subject) == 0:
	case d.activated, d.permits:
	case d.subject.IsPerson() && (head != "driver" || !programVerbs.Has(d.verb())) || d.verb() == "see":
		s.doubt(PersonsDuty, "is the system to require this of %s, or only to allow it?", english.Abridge(d.subject.String()))
	case organisations.Has(head):
		s.doubt(PersonsDuty, "this is work for %s; is anything required of the system?", english.Abridge(d.subject.String()))
	case d.subject[:1].Has("neither", "no", "none", "not", "nothing"):
		s.doubt(Ambiguous, "which system is to keep to this? %s denies it of several", quote(d.subject))
	case d.subject.At(0) == "only":
		s.doubt(NoActor, "which system is to refuse all others than %s?", quote(d.subject[1:]))
	case d.subjectIsName():
		d.subject = d.tree.Subject[0].Words
	case d.action().Opens("be", "able", "to", "be"):
		s.doubt(NoActor, "who is to be able to do this to %s?", english.Abridge(d.subject.String()))
	case d.subject.IsSystem() && (!d.subject[:1].Has("a", "an") || len(d.subject) == 2 && !information.Has(head)):
		d.subject = english.WithDefinite(d.subject)
	case s.statesProperty(d):
		d.subject = english.WithDefinite(d.subject)
	case d.subject.Plural() || len(d.tree.Subject) > 1 || isAbstract(head) || d.subject.Has("a", "an", "of", "their", "its", "each", "every") ||
		d.verb() == "be" || len(d.subject) > 4:
		s.doubt(NoActor, "which system is to see to this? %s is none", quote(d.subject))
	default:
		d.subject = english.WithDefinite(d.subject)
	}
}

// statesProperty reports a demand that can be measured on the subject itself: "the brake force shall be 4 kN".
func (s *Sentence) statesProperty(d *demand) bool {
	head, action := d.subject.Head(), d.action()
	if madeByPeople.Has(head) || abstractNouns.Has(head) || len(d.tree.Subject) > 2 || d.subject.Has("%") || !measureVerbs.Has(d.verb()) {
		return false
	}
	return slices.ContainsFunc(english.Quantities(action), func(q english.Quantity) bool {
		return q.Dimension != "" && q.Dimension != english.Count && q.Start <= 3 || q.Comparator != "" && q.Start <= 2
	})
}

// subjectIsName reports one word with a capital that names a product, or may: "Gateway", "Doorstop", but not "Encryption".
func (d *demand) subjectIsName() bool {
	if len(d.subject) != 1 || len(d.tree.Subject) == 0 || d.subject.IsWholeSystem() || english.IsCountNoun(d.subject.Head()) {
		return false
	}
	word := d.tree.Subject[0].Words[0]
	isCoined := word.Text[1:] != word.Lower[1:] && !word.InCapitals()
	isRare := d.tree.Mood == english.Modalised && !word.Entry().Common() && !d.subject.Plural() && !isAbstract(word.Lower)
	return word.IsName() && (d.subject.IsSystem() || isCoined || isRare)
}

func isAbstract(noun string) bool {
	return abstractNouns.Has(noun) || information.Has(noun) || madeByPeople.Has(noun) || strings.HasSuffix(noun, "tion") || strings.HasSuffix(noun, "ing")
}
