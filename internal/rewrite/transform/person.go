package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	facilities   = list("facility")
	abilities    = list("ability")
	abilityNouns = list("ability-noun")
	messageNouns = list("message")
	duties       = list("duty")
	optionalActs = list("optional-act")
	usersWork    = list("users-work")
)

// IsUsersWork reports whether a verb, in its plain form, is something that people do with a system.
func IsUsersWork(verb string) bool { return usersWork.Has(verb) }

// grantsAbility reports "can", "may", "be able to" and their like.
func (d *demand) grantsAbility() bool {
	_, found := d.abilityEnd()
	return found || d.hasLooseModal()
}

func (d *demand) hasLooseModal() bool {
	return d.modal == "can" || d.modal == "may" || d.modal == "could"
}

// abilityEnd returns the infinitive after "be able" or "have the ability".
func (d *demand) abilityEnd() (infinitive int, ok bool) {
	at := english.IndexOf(d.parts, english.Infinitive)
	if at < 0 || at > 3 {
		return 0, false
	}
	return at, abilities.Is(english.WordsOf(d.parts[:at]))
}

func (d *demand) opensAbility(infinitive int) bool {
	at, ok := d.abilityEnd()
	return ok && at == infinitive
}

// granted returns the infinitive of what is allowed: "to export sales".
func (d *demand) granted() words {
	if at, ok := d.abilityEnd(); ok {
		return english.WordsOf(d.parts[at:])
	}
	action := d.action()
	if action.At(0) == "also" {
		action = action[1:]
	}
	return join(say("to"), lowerVerb(action))
}

// govern has the system allow or require that someone does something.
func (s *Sentence) govern(d *demand, verb string, who, infinitive words) {
	d.subject, d.recast = s.System, verb
	d.parts = []node{phrase(english.VG, say(verb)), phrase(english.NP, who), phrase(english.Infinitive, infinitive)}
}

// IsReceiving reports a verb for what a system does to a person: they see, get or receive something.
func IsReceiving(verb string) bool { return verb == "see" || verb == "receive" || verb == "get" }

// ability makes the system the subject where a person can do, or is to see, something.
func (s *Sentence) ability(d *demand) {
	if d.tied && d.before.recast == "allow" {
		d.subject, d.recast = d.before.subject, "allow"
		return
	}
	if !d.subject.IsPerson() && !d.actsAsPeople() {
		s.permission(d)
		return
	}
	switch person := d.person(); {
	case d.grantsAbility(), s.Recast && d.isOptionalAct():
		s.allow(d, person)
	case !d.isPassive() && d.object() != nil && d.verbAt() == 0 && !d.tied && len(person) <= 4:
		s.serve(d, person)
	}
}

// isOptionalAct reports what nobody can be held to, so that "users shall browse the list" only grants it.
func (d *demand) isOptionalAct() bool {
	return (d.modal == "shall" || d.modal == "will") && !d.negated && !d.tied && d.verbAt() == 0 && !d.isPassive() && d.object() != nil &&
		optionalActs.Has(d.verb()) && len(d.conditions) == 0 && !isOfProject(d.subject) &&
		!d.action().Has("before", "every", "each", "within")
}

// allow turns "users can export sales" into "allow users to export sales".
func (s *Sentence) allow(d *demand, person words) {
	action := d.granted()
	if person.At(0) == "no" && !d.negated && person.Token(1).Class != english.Adjective {
		person, d.negated = person.Replace(0, 1, say("any")), true
	}
	verb := action.At(1)
	isBarred := s.Recast && (usersWork.Has(verb) || gestures.Has(verb)) && !d.tied
	isInability := d.negated && d.modal == "can" && !isBarred
	_, isFault := english.Fault(action)
	switch {
	case isInability, isFault && d.modal == "may" && !d.negated, len(english.Quantities(person)) > 0,
		verb == "be" && !s.Recast, motives.Has(verb) && action.At(2) == "to":
		s.doubt(MayDescribe, "is the system to allow or prevent this, or does the sentence describe %s?", quote(person))
	case verb == "only" || d.action().Has("only") && !action.Has("only"):
		action = s.onlyTheirOwn(d, action)
	}
	s.govern(d, "allow", person, action)
}

// onlyTheirOwn puts the "only" of "can only edit their own posts" before what it limits. It asks about any other.
func (s *Sentence) onlyTheirOwn(d *demand, action words) words {
	verbs := action[1:]
	if verbs.At(0) == "only" {
		verbs = verbs[1:]
	}
	isOther := func(t english.Token) bool { return !usersWork.Has(t.Lower) && !english.IsConnective(t.Lower) }
	if object := slices.IndexFunc(verbs, isOther); object > 0 && verbs[object:].Opens("their", "own") {
		return join(action[:1], verbs[:object], say("only"), verbs[object:])
	}
	s.doubt(Ambiguous, "what is the system to refuse? %s also forbids something", quote(d.action()))
	return join(action[:1], say("only"), verbs)
}

// actsAsPeople reports a plural that is no known thing, and may do what users do: "only hosts may edit their events".
func (d *demand) actsAsPeople() bool {
	action := d.granted()
	if isOrganisation(d.subject) {
		return d.grantsAbility() && usersWork.Has(action.At(1))
	}
	if head := d.subject.Head(); english.Lookup(head).Person() && len(d.subject) <= 2 && d.grantsAbility() && d.modal != "may" { // "Viewer can browse"
		return usersWork.Has(action.At(1)) && !systemsWork.Has(action.At(1))
	}
	name := d.subject.From(d.subject.Index("only") + 1)
	return d.grantsAbility() && name.Plural() && isThing(name) && !isAbstract(name.Head()) &&
		usersWork.Has(action.At(1)) && (action.Has("their") ||
		!d.subject.IsSystem() && len(d.tree.Subject) == 1 && !systemsWork.Has(action.At(1)))
}

// concernsPerson reports a demand that names a person.
func (d *demand) concernsPerson() bool {
	return d.subject.IsPerson() || slices.ContainsFunc(d.complements(),
		func(n node) bool { return n.Kind <= english.PP && n.Body().IsPerson() })
}

// person returns the subject as the object that it is to become.
func (d *demand) person() words {
	person := d.subject
	if person.At(0) == "only" && len(person) > 1 {
		return join(person[:1], english.WithDefinite(person[1:]))
	}
	person = english.WithDefinite(person)
	if len(d.conditions) > 0 && english.IsArticle(person.At(0)) && d.conditions[0].Words.At(1) == person.At(1) {
		return english.Anaphor(person)
	}
	return person
}

// serve turns "the user sees a banner" into "show the user a banner".
func (s *Sentence) serve(d *demand, person words) {
	verb, thing := "", d.object().Head()
	switch {
	case d.verb() == "see":
		verb = "show"
	case IsReceiving(d.verb()):
		if verb = messageNouns.Value(thing); verb == "" && d.verb() == "receive" && s.Recast && d.tree.Mood == english.Modalised &&
			!madeByPeople.Has(thing) {
			verb = "give"
		}
	case d.verb() == "have" && s.Recast && (thing == "access" || d.tree.Mood == english.Modalised && facilities.Has(thing)):
		verb = "give"
	}
	if verb != "" {
		d.subject, d.parts = s.System, slices.Concat([]node{phrase(english.VG, say(verb)), phrase(english.NP, person)}, d.complements())
	}
}

// permission reads a "may" or "can" that is said of a system or a thing.
func (s *Sentence) permission(d *demand) {
	bounds := english.Quantities(d.action())
	switch {
	case s.Recast && d.isPermitted():
		s.govern(d, "allow", d.thing(), d.granted())
	case !d.hasLooseModal(), d.modal == "may" && (d.negated || d.subject.At(0) == "no"):
	case len(bounds) > 0 && bounds[0].Comparator == english.AtMost && d.verb() == "be":
		d.modal = "must"
	case d.modal == "can" && !d.negated && d.subject.IsSystem() && !d.subject.Plural() && !d.isPassive():
		if !d.tied {
			d.parts = slices.Insert(d.parts, 0, phrase(english.VG, say("be able to")))
		}
	default:
		s.doubt(MayDescribe, "the source says %q; is this required, or only possible?", d.modal)
		d.optional = true
	}
}

// isPermitted reports what users can do to a thing, or what it can hold: "colours can be changed", "a list can have 9 items".
func (d *demand) isPermitted() bool {
	if d.tied || !isThing(d.subject) || d.subject.IsWholeSystem() || d.subject.At(0) == "no" {
		return false
	}
	action := d.granted()[1:]
	if _, isAble := d.abilityEnd(); action.At(0) == "be" && action.Token(1).Entry().Is(english.Participle) {
		return (d.modal == "can" || isAble) && usersWork.Has(english.VerbLemma(action.At(1)))
	}
	return d.modal == "can" && action.OpensWith("have", "contain") && !d.subject.IsSystem()
}

// duty has the system require what a person must do to get on: "users must verify their address".
func (s *Sentence) duty(d *demand) {
	switch {
	case d.tied && d.before.recast == "require" && !d.negated:
		d.subject, d.recast = d.before.subject, "require"
	case s.Recast && !d.tied && d.subject.IsPerson() && d.modal == "must" && !d.negated && duties.Opens(d.action()) &&
		s.Next.Role == nil && !d.subject.OpensWith("only", "no") && !isOfProject(d.subject):
		s.govern(d, "require", d.person(), join(say("to"), d.action()))
	}
}
