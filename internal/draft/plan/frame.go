package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	components   = list("component")
	remedies     = list("remedy")
	causingVerbs = list("causing-verb")
	shownVerbs   = list("shown-verb")
	thingVerbs   = list("thing-verb")
)

// frames returns what a whole sentence demands of the product, or nil if any of it is in doubt.
func (r *reader) frames(l *line, s *transform.Sentence) []meaning.Frame {
	if len(s.Trees) == 0 {
		return nil
	}
	frames := s.Frames()
	if l.earlier != nil {
		*l.earlier = s.Next
	}
	if isStory(l.words) {
		r.role = s.Next.Role.Borrowed()
	}
	for _, doubt := range s.Doubts {
		switch {
		case doubt.Concern == transform.NoActor, doubt.Concern == transform.PersonsDuty && !isStory(l.words): // withActor settles these
		case doubt.Concern == transform.MayDescribe && s.Trees[0].Predicates[0].Modal == "can" &&
			frames[0].Actions[0].Words.At(0) == "allow":
		case doubt.Concern == transform.NoMoment:
			for i := range frames {
				frames[i].Conditions[0].Kind = syntax.If
			}
		default:
			return nil
		}
	}
	for i := range frames {
		f := &frames[i]
		if f.Conditions = slices.Concat(l.given, f.Conditions); !s.Demanded && s.Trees[0].Mood != english.Modalised || l.ordered {
			f.Modal = ""
		}
		if !withActor(l, f, s.Trees[0].Mood) {
			return nil
		}
		if a := &f.Actions[0]; a.Negated && a.Words.At(0) == "ever" {
			a.Words = a.Words[1:]
		}
		withSubjects(f, l.words.Has("if"))
		withFault(f)
		withNoun(f)
		if !isSure(l, f) {
			return nil
		}
	}
	return frames
}

// withCase turns "A photo that is too large must be skipped" into a condition and a demand.
func withCase(w words) words {
	if w.At(0) != "a" && w.At(0) != "an" || !w.Has("that", "who") {
		return w
	}
	t := english.FirstTree(w)
	if len(t.Subject) != 2 || t.Subject[1].Kind != english.Embedded || english.IndexOf(t.Subject[1].Parts, english.VG) != 0 ||
		len(t.Asides) > 0 {
		return w
	}
	thing := t.Subject[0].Words.Lowered()
	return join(say("IF"), thing, t.Subject[1].Body(), say(","), english.Anaphor(thing), t.Words[len(thing)+len(t.Subject[1].Words):])
}

// withActor makes the product, or a part of it, the subject. What is said of another thing, the product ensures.
func withActor(l *line, f *meaning.Frame, mood english.Mood) bool {
	actor, action := f.Actor.Lowered(), f.Response()
	verb := action.Verb()
	switch isDuty := mood == english.Modalised && !action.Negated && (f.Modal == "must" || f.Modal == "shall"); {
	case isProduct(actor):
		f.Actor = theSystem()
		if place := l.place(); place != nil && len(f.Conditions) == 0 && shownVerbs.Has(verb.Lemma) && !isStory(l.words) && !l.demands &&
			!action.Words.Has(place.Last()) && !action.Object().IsPerson() {
			f.Actor = place
		}
		return !verb.Passive || len(f.Conditions) == 0
	case len(f.Actions) > 1 || !namesThing(actor, len(f.Conditions) > 0):
		return false
	case actor.IsPerson() && verb.Passive && (verb.Lemma == "take" || verb.Lemma == "direct") && !action.Words.Has("and", "or"):
		action.Words = join(say("take"), actor, verb.Rest)
	case actor.IsPerson() && verb.Lemma == "get" && len(action.Object()) > 0 && verb.Index == 0 && !isStory(l.words):
		action.Words = join(say("give"), actor, action.Words[1:])
	case actor.IsPerson():
		if !isDuty || verb.Passive || verb.Lemma == "see" || verb.Lemma == "have" || verb.Lemma == "be" || isStory(l.words) {
			return false
		}
		action.Words = join(say("require"), actor, say("to"), action.Words)
	case causingVerbs.Has(verb.Lemma) && !verb.Passive && len(f.Conditions) == 0 && faultIn(actor) != nil:
		f.Conditions = []meaning.Condition{{Kind: syntax.If, Words: faultIn(actor)}} // "Declined cards trigger a warning"
	case causingVerbs.Has(verb.Lemma) && !verb.Passive && len(f.Conditions) == 1 && f.Conditions[0].Words.Opens("a", actor.At(1)):
		// "A payment that fails cancels the order"
	case actor.At(0) == "the" && components.Has(actor.Last()) && isNounPhrase(actor) && len(actor) <= 4 && !verb.Passive:
		f.Actor = actor
		return verb.Lemma != "be" || l.demands && (len(action.Words) <= 3 || action.Words.At(1) == "able") ||
			english.HasNumber(action.Words)
	default:
		predicate, ok := english.Present(action.Words, actor.Plural() || actor.Has(",") && actor.Has("and"), action.Negated)
		if !ok || !canBeEnsured(l, actor, action, len(f.Conditions) > 0) {
			return false
		}
		action = meaning.Action{Words: join(say("ensure that"), actor, predicate)}
	}
	f.Actor, f.Actions = theSystem(), []meaning.Action{action}
	return true
}

// namesThing reports a subject that says what it means: no pronoun, and no bare "the list" unless a condition comes before it.
func namesThing(subject words, hasCondition bool) bool {
	first := subject.Token(0)
	switch {
	case first.Class == english.Pronoun, first.Lower == "there", first.Lower == "their", first.Lower == "its", subject.Has("%"),
		subject.Has(",") && !subject.Has("and", "or"):
		return false
	}
	return hasCondition || !emptyNouns.Has(subject.Head()) || len(subject) > 2 || len(subject) == 2 && first.Lower != "the"
}

// canBeEnsured reports a property that the product can see to: what a kind of thing is, holds or takes, or what its author demands.
func canBeEnsured(l *line, thing words, action meaning.Action, hasCondition bool) bool {
	verb, first := action.Verb(), thing.Token(0)
	isKind := thing.Plural() || everyCase.Opens(thing) || first.Lower == "a" || first.Lower == "an" || first.Lower == "no"
	hasFigure := len(english.Quantities(action.Words)) > 0
	switch {
	case len(thing) > 8 || isVerbPair(first) || first.Kind == english.Quoted || len(action.Words) == 1 && !hasCondition:
		return false
	case l.demands, hasCondition && l.words.At(0) == "while" && !l.sure && len(thing) <= 3:
		return true
	case !isKind && !hasCondition && !hasFigure && len(thing) < 3:
		return false
	case verb.Passive:
		return isBehaviour(verb.Lemma) || everyCase.Opens(thing)
	}
	return verb.Lemma == "be" && (hasFigure || checkable.Opens(verb.Rest)) || thingVerbs.Has(verb.Lemma) ||
		words(verb.Rest).Has("within", "every", "after") && hasFigure && isBehaviour(verb.Lemma)
}

// withSubjects makes the product the subject of "while in safe mode". What was so, or is lacking, stays the author's "if".
func withSubjects(f *meaning.Frame, saysIf bool) {
	for i := range f.Conditions {
		c := &f.Conditions[i]
		verb, _ := english.MainVerb(c.Words)
		isLacking := saysIf && verb.Passive && (c.Words.At(0) == "no" || verb.Negated)
		if c.Kind == syntax.While && (isLacking || words(verb.Group).Has("was", "were")) {
			c.Kind = syntax.If
		}
		if first := c.Words.Token(0); first.Lower == "in" && c.Words.Has("mode") || len(c.Words) == 1 && first.Entry().Is(english.Gerund) {
			c.Words = join(theSystem(), say("is"), c.Words).AsClause()
		}
	}
}

// withFault makes a condition of the fault in "reject expired tokens".
func withFault(f *meaning.Frame) {
	action := &f.Actions[0]
	if len(f.Conditions) > 0 || action.Negated || !remedies.Has(action.Words.At(0)) {
		return
	}
	object := action.Object()
	if len(object) < 2 || object.At(0) != action.Words.At(1) || object.HeadIndex() != len(object)-1 {
		return
	}
	rest, fault := action.Words[1+len(object):], faultIn(object)
	if fault == nil || english.IsConjunction(rest.At(0)) || rest.At(0) == "," && !english.HasNumber(rest) {
		return
	}
	verb, _ := english.MainVerb(fault)
	f.Conditions = []meaning.Condition{{Kind: syntax.If, Words: fault}}
	action.Words = join(action.Words[:1], english.Anaphor(verb.Subject), rest)
}

// faultIn returns "a token is expired" for "expired tokens", and nil for a noun phrase that names no fault.
func faultIn(w words) words {
	if w.At(0) == "the" {
		w = w[1:]
	}
	things := nounsOf(lowered(w.From(1)))
	switch adjective := w.At(0); {
	case len(things) == 0 || !isNounPhrase(things) || lookNouns.Has(things.Head()):
	case adjective == "failed" || adjective == "crashed":
		return english.Finite(one(things), english.VerbLemma(adjective)).AsClause()
	case faultAdjectives.Has(adjective):
		return join(english.Finite(one(things), "be"), faultOf(w[0])).AsClause()
	}
	return nil
}

// withNoun names the "it" of "if an upload fails, retry it", where the condition has only one noun.
func withNoun(f *meaning.Frame) {
	action := &f.Actions[0]
	if len(f.Conditions) != 1 || action.Words.At(1) != "it" {
		return
	}
	verb, _ := english.MainVerb(f.Conditions[0].Words.AsClause())
	subject, rest := words(verb.Subject), words(verb.Rest)
	hasRival := slices.ContainsFunc(rest, func(t english.Token) bool { return t.Class == english.Determiner })
	if len(subject) > 1 && !hasRival && !subject.IsPerson() && !subject.Plural() && !isProduct(subject) {
		action.Words = action.Words.Replace(1, 2, english.Anaphor(subject))
	}
}
