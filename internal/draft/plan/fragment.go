package plan

import (
	"github.com/earsmith/earsmith/internal/english"
)

// withCopula supplies the "is" of "Account locked for 15 minutes". It returns nil for other words.
func withCopula(w words) words {
	for i := 1; i < min(len(w), 5) && w[i-1].Entry().Likeliest() <= english.Determiner; i++ {
		verb := i + verbIndex(w[i:])
		closes := w.Token(verb+1).Entry().Likeliest() >= english.Adverb && !english.IsDeterminer(w.At(verb+1))
		if isParticiple(w.Token(verb)) && isBehaviour(english.VerbLemma(w.At(verb))) && closes && w[i-1].Entry().Can(english.Noun) &&
			!w[verb].InCapitals() {
			return join(english.Finite(w[:i].AsNouns(), "be"), w[i:])
		}
	}
	return nil
}

// isSubjectless reports a fragment such as "Sends a receipt".
func isSubjectless(w words) bool {
	first, next := w.Token(0), w.Token(1)
	verb := english.VerbLemma(first.Lower)
	if !first.Entry().Is(english.Third) || !isBehaviour(verb) || verb == "include" || len(w) < 2 || english.FindModal(w) >= 0 ||
		w[:min(len(w), 5)].Has("is", "are", "of", "have", "need") || verb == "add" && w.Has("support") {
		return false
	}
	isObject := !next.Entry().Is(english.Base) || next.Entry().Verbiness() < 2 || next.Entry().Likeliest() > english.Adverb
	return english.IsDeterminer(next.Lower) || !first.Entry().Can(english.Noun) ||
		(plainCommands.Value(verb) == "always" || ownVerbs.Has(verb) && first.Entry().Verbiness() == 3) && isObject && !isParticiple(next)
}

// isSeen reports a verb for what the product does that shows from outside, unlike "inject" or "execute".
func isSeen(verb string) bool {
	return ownVerbs.Has(verb) || plainCommands.Has(verb) || makingVerbs.Has(verb)
}

// whole gives a subject and a verb to a fragment that plainly implies them.
func (r *reader) whole(l *line, w words) words {
	first, topic := w.Token(0), l.topic
	if rest, start, ok := openers.Cut(w); ok && len(rest) > 0 && l.bullet && l.role != goals && l.role != journey {
		return join(say(start), rest)
	}
	if at := w.Index("to"); l.role != background && (first.Force() >= english.StrongModal && !english.IsDeterminer(w.At(1)) ||
		at == 1 && (first.Lower == "needs" || first.Lower == "has")) {
		verb := w.At(max(w.Index("to", "not"), 0)%2 + 1)
		if !selfVerbs.Has(verb) || systemQuality.In(w) {
			return join(theSystem(), w.Lowered())
		} else if topic() != nil {
			return join(topic(), say("must"), w[1+max(at, 0)%2:])
		}
		return w
	}
	if action := r.bareLimit(w, topic); action != nil && l.bullet && l.role != goals && l.role != work {
		l.sure = true
		return demand(action)
	}
	if l.bullet {
		return r.wholeBullet(l, w)
	}
	return w
}

// wholeBullet completes the fragments that only a list has.
func (r *reader) wholeBullet(l *line, w words) words {
	first, topic := w.Token(0), l.topic
	switch {
	case (first.Lower == "can" || first.Lower == "cannot") && l.criteria && len(r.role) > 0:
		return join(r.role, w.Lowered())
	case first.Entry().Likeliest() <= english.Verb && !first.Entry().Is(english.Plural) && isSubjectless(w.From(1)) &&
		!plainCommands.Has(first.Lower):
		return join(say("the"), w.Lowered()) // "Map displays …"
	case selfVerbs.Has(first.Lower) && english.HasNumber(w) && topic() != nil:
		return join(topic(), say("must"), w.Lowered())
	case first.Capitalised() && first.Entry().Likeliest() <= english.Verb && widgets.Has(w.At(1)) && opensPredicate(w.From(2)) &&
		!plainCommands.Has(first.Lower): // "Cancel button returns …"
		if !namedControls.Has(w.At(1)) {
			w = w.Lowered()
		}
		return join(say("the"), w)
	case w.Index("need", "needs") > 1 && english.HasNumber(w) && !w.Has("to") && !w[:w.Index("need", "needs")].AsNouns().IsPerson():
		at := w.Index("need", "needs")
		return w.Replace(at, at+1, say("must require"))
	case isSubjectless(w) && (isSeen(english.VerbLemma(first.Lower)) || l.lead != nil || conditionWords.In(w) || english.HasNumber(w)):
		return join(theSystem(), say(first.Lower), w[1:])
	case addingVerbs.Has(first.Lower) && l.isTask(w):
		l.role = required
		return demand(say("provide"), w[1:])
	case l.listsFeatures(first.Lower) && l.isUsersAction(w):
		return join(r.person(l.section), say("can"), w.Lowered())
	case l.withAbility(w) != nil:
		return l.withAbility(w)
	case first.Lower == "automatically" && isSubjectless(w[1:]):
		return join(theSystem(), w.Lowered())
	case platforms.Is(l.heading) && isCommand(w):
		return join(w, say("on"), lowered(l.heading))
	case first.Kind != english.Number && !w.Has("is", "are", "be") && !isCommand(w):
		passive := withCopula(w)
		isRule := everyCase.In(w) || conditionWords.In(w) || l.lead != nil
		if passive != nil && (isRule || (l.criteria || l.role == required && english.HasNumber(w)) && !isClause(w) && w.Last() != ")") {
			return passive
		}
		if name := withoutFiller(w); l.isFeature(name) {
			return provided(name)
		}
		if nodes := thingIn(w); l.place() != nil && len(w) > 2 && len(nodes) > 0 && (l.role == required || l.role == neutral) &&
			len(nodes[0].Words) > 1 && featureNouns.Has(nodes[0].Words.Head()) && !boasts.Has(w.At(0)) {
			return provided(w)
		}
	}
	return w
}
