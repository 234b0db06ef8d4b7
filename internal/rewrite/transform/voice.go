package transform

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	systemsWork     = list("systems-work")
	anyonesWork     = list("anyones-work")
	information     = list("information")
	stateParticiple = list("state-participle")
	organisations   = list("organisation")
	madeByPeople    = list("made-by-people")
)

// IsSystemsWork reports whether a verb, in its plain form, is something that a system plainly does itself.
func IsSystemsWork(verb string) bool { return systemsWork.Has(verb) }

func (d *demand) isPassive() bool {
	at := d.verbAt()
	if at < 0 {
		return false
	}
	group := d.parts[at].Words
	return group[len(group)-1].Form == english.Participle && (len(group) == 1 || group[0].Lemma() == "be" || group[0].Lemma() == "get")
}

// activeVoice makes the actor of a passive its subject.
func (s *Sentence) activeVoice(d *demand) {
	if !d.isPassive() || d.verbAt() > 1 {
		return
	}
	s.turnRound(d)
	if d.tied && d.before.activated && !d.activated && len(d.parts[d.verbAt()].Words) == 1 { // it has lost the "be" that it shared
		d.parts = slices.Insert(d.parts, 0, phrase(english.VG, say("be")))
	}
}

func (s *Sentence) turnRound(d *demand) {
	if d.tied && !d.before.activated || s.unparsed || d.optional || d.subject.Has("they") || personalPronouns.In(d.subject) ||
		english.IndexOf(d.tree.Subject, english.Participial) == 0 {
		return
	}
	rest := slices.Clone(d.complements())
	actor, agent := s.System, agentAmong(rest)
	switch {
	case agent >= 0 && rest[agent].Body().IsPerson() && !organisations.Has(rest[agent].Body().Head()):
		s.doubt(PersonsDuty, "is the system to require this of %s, or only to allow it?", rest[agent].Body())
		return
	case agent >= 0:
		actor = rest[agent].Body()
		rest = withoutPhrase(rest, agent)
	case stateParticiple.Has(d.verb()) && (!systemsWork.Has(d.verb()) || d.subject.IsSystem() && len(rest) == 0 && len(d.conditions) == 0):
		return
	case !s.isSystemsWork(d):
		return
	}
	negated := d.negated
	if parts, ok := activeParts(d, rest); ok {
		d.subject, d.parts, d.activated = actor, parts, true
	} else {
		d.negated = negated
	}
}

// agentAmong finds "by the server", but not "by date" or "by 5%".
func agentAmong(rest []node) int {
	return slices.IndexFunc(rest, func(n node) bool {
		if n.Kind != english.PP || n.Words.At(0) != "by" || n.Lead != 1 {
			return false
		}
		body := n.Body()
		isNamed := body.Token(0).Class == english.Determiner || body.Token(0).IsName() || body.IsPerson() && body.Plural() ||
			body.IsWholeSystem()
		return isNamed && (body.IsSystem() || len(body) == 1 && body[0].Capitalised() && !body[0].Entry().Common() ||
			body.IsPerson() || organisations.Has(body.Head()))
	})
}

// withoutPhrase drops a phrase with the commas around it.
func withoutPhrase(parts []node, i int) []node {
	start, end := i, i+1
	if start > 0 && parts[start-1].Words.Last() == "," {
		start--
	}
	if end < len(parts) && parts[end].Words.Last() == "," {
		end++
	}
	return slices.Delete(parts, start, end)
}

// isSystemsWork reports a passive that only the system can be meant to carry out.
func (s *Sentence) isSystemsWork(d *demand) bool {
	verb, head := d.verb(), d.subject.Head()
	switch {
	case slices.ContainsFunc(d.complements(), func(n node) bool { return n.Kind == english.PP && writings.Has(n.Body().Head()) }):
		return false
	case d.subject.IsWholeSystem(), isOfProject(d.subject), d.action().Has("accordance") && !information.Has(head):
		return false
	case (verb == "take" || verb == "direct") && d.subject.IsPerson():
		return english.WordsOf(d.complements()).At(0) == "to"
	case verb == "require" && d.subject.IsPerson():
		return d.negated && english.IndexOf(d.parts, english.Infinitive) == 1
	case verb == "provide" && d.subject.IsPerson():
		return english.WordsOf(d.complements()).At(0) == "with"
	case verb == "provide" && d.subject.OpensWith("a", "an"):
		return !d.isWorkmanship()
	case anyonesWork.Has(verb):
		return information.Has(head) || verb == "give" && (d.subject.IsPerson() || messageNouns.Has(head))
	}
	return systemsWork.Has(verb) && (!d.subject.IsSystem() || len(d.conditions) > 0 || information.Has(head) ||
		!d.subject.Has("the") && (d.subject.Plural() || d.subject[0].InCapitals() || !d.subjectIsName()))
}

// activeParts returns the verbs of a passive, its subject as their object, and the rest. ok is false where the order would mislead.
func activeParts(d *demand, rest []node) (parts []node, ok bool) {
	at, object := d.verbAt(), d.thing()
	parts = slices.Concat(d.parts[:at], []node{activeGroup(d.parts[at].Words)})
	for len(rest) > 1 && rest[0].Kind == english.Coordinator && rest[1].Kind == english.VG { // "agreed, and signed"
		joint := rest[0].Words
		if len(joint) == 2 && len(parts) == at+1 {
			joint = joint[1:]
		}
		parts, rest = append(parts, phrase(english.Coordinator, joint), activeGroup(rest[1].Words)), rest[2:]
	}
	if len(rest) > 0 && rest[0].Kind == english.AdvP && len(rest[0].Words) == 1 &&
		(english.Particles.Has(rest[0].Words.At(0)) || len(rest) == 1 && len(object) > 4) {
		if english.Particles.Has(rest[0].Words.At(0)) {
			parts = append(parts, rest[0])
		} else {
			parts = slices.Insert(parts, 0, rest[0])
		}
		rest = rest[1:]
	}
	if object.At(0) == "no" && !d.negated {
		object, d.negated = object.Replace(0, 1, say("any")), true
	}
	if d.tied {
		object = pronounFor(object)
	} else if len(rest) == 0 {
		object = object.Trimmed()
	}
	subject := d.tree.Subject
	isHeavy := !d.tied && len(rest) > 0 && len(subject) > 0 && slices.ContainsFunc(subject, func(n node) bool {
		return n.Nests() || n.Kind == english.PP && strings.HasPrefix(n.Words.At(0), rest[0].Words.At(0))
	})
	if isHeavy && len(rest) == 1 && rest[0].Kind == english.PP && len(rest[0].Words) <= 5 { // "send, to the owner, a notice that …"
		parts, rest, isHeavy = append(parts, phrase(english.Parenthetical, join(say(","), rest[0].Words, say(",")))), nil, false
	}
	hasLaterVerb := english.IndexOf(rest, english.VG) >= 0 || len(rest) > 0 && rest[0].Kind == english.Coordinator ||
		joinsAdjective(english.WordsOf(rest)) || english.WordsOf(rest).At(0) == "then" ||
		len(parts) > at+2 && english.IndexOf(rest, english.AdjP) == 0
	ok = !isHeavy && !hasLaterVerb && !object.Has("neither", "none", "nothing", "following") &&
		(!d.negated || !object.Has("all", "each", "every"))
	return slices.Concat(parts, []node{phrase(english.NP, object)}, rest), ok
}

// activeGroup turns "be automatically sent" into "automatically send".
func activeGroup(group words) node {
	verb := group[len(group)-1]
	verb = verb.Respelt(english.VerbLemma(verb.Lower))
	verb.Form = english.Base
	if group[0].Lemma() == "be" {
		group = group[1:]
	}
	return phrase(english.VG, join(group[:max(len(group)-1, 0)], words{verb}))
}

func pronounFor(noun words) words {
	if noun.Plural() {
		return say("them")
	}
	return say("it")
}

// existence turns "there must be a log" into "provide a log".
func (s *Sentence) existence(d *demand) {
	if len(d.subject) != 1 || d.subject.At(0) != "there" {
		return
	}
	thing := d.object()
	isIndefinite := thing.OpensWith("a", "an") || thing.Plural() && thing[0].Class != english.Determiner
	if d.verb() != "be" || d.negated || !isIndefinite || thing.Has("maximum", "minimum") || d.tree.Mood != english.Modalised && s.Recast ||
		len(english.Quantities(thing)) > 0 || thing.IsPerson() {
		s.doubt(NoActor, "which system is to see to it that %s?", quote(join(say("there "+d.modal), d.action())))
		return
	}
	d.subject, d.parts[d.verbAt()] = s.System, phrase(english.VG, say("provide"))
}

// joinsAdjective reports a second complement of "be": "be stored on disk and retrievable by ID".
func joinsAdjective(w words) bool {
	for i := range w {
		next, after := w.Token(i+1).Entry(), w.Token(i+2).Entry()
		endsInAble := strings.HasSuffix(w.At(i+1), "able") && !next.Can(english.Verb) && len(w.At(i+1)) > 6
		isAdjective := next.Can(english.Adjective) && !next.Can(english.Noun) || endsInAble
		if w[i].Depth == 0 && w[i].Class == english.Conjunction && isAdjective && (i+2 == len(w) || after.Likeliest() >= english.Adverb) {
			return true
		}
	}
	return false
}
