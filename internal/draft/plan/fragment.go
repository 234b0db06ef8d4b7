package plan

import (
	"github.com/earsmith/earsmith/internal/english"
)

var (
	featureNouns = list("feature-noun")
	addingVerbs  = list("adding-verb")
	featureLinks = list("feature-link")
)

// withCopula supplies the "is" of "Account locked for 15 minutes". It returns nil for other words.
func withCopula(w words) words {
	for i := 1; i < min(len(w), 5) && w[i-1].Entry().Likeliest() <= english.Determiner; i++ {
		verb := i + verbIndex(w[i:])
		closes := w.Token(verb+1).Entry().Likeliest() >= english.Adverb && !english.IsDeterminer(w.At(verb+1))
		if isParticiple(w.Token(verb)) && isBehaviour(english.VerbLemma(w.At(verb))) && closes && w[i-1].Entry().Can(english.Noun) {
			return join(english.Finite(w[:i].AsNouns(), "be"), w[i:])
		}
	}
	return nil
}

// isSubjectless reports a fragment such as "Sends a receipt".
func isSubjectless(w words) bool {
	first, next := w.Token(0), w.Token(1)
	verb := english.VerbLemma(first.Lower)
	if !first.Entry().Is(english.Third) || !isBehaviour(verb) || len(w) < 2 || english.FindModal(w) >= 0 ||
		w[:min(len(w), 5)].Has("is", "are", "of", "have", "need") {
		return false
	}
	isObject := !next.Entry().Is(english.Base) || next.Entry().Verbiness() < 2 || next.Entry().Likeliest() > english.Adverb
	return english.IsDeterminer(next.Lower) || !first.Entry().Can(english.Noun) ||
		(plainCommands.Value(verb) == "always" || ownVerbs.Has(verb) && first.Entry().Verbiness() == 3) && isObject && !isParticiple(next)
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
	case isSubjectless(w):
		return join(theSystem(), say(first.Lower), w[1:])
	case addingVerbs.Has(first.Lower) && l.isTask(w):
		l.role = required
		return demand(say("provide"), w[1:])
	case (l.role == required || l.role == work && usersVerbs.Value(first.Lower) == "only") && !l.internal && !l.partial && l.isUsersAction(w):
		return join(r.person(l.section), say("can"), w.Lowered())
	case platforms.Is(l.heading) && isCommand(w):
		return join(w, say("on"), lowered(l.heading))
	case first.Kind != english.Number && !w.Has("is", "are", "be") && !isCommand(w):
		passive := withCopula(w)
		isRule := everyCase.In(w) || conditionWords.In(w) || l.lead != nil
		if passive != nil && (isRule || (l.criteria || l.role == required && english.HasNumber(w)) && !isClause(w) && w.Last() != ")") {
			return passive
		}
		if l.isFeature(w) {
			return demand(say("provide"), w.Lowered())
		}
	}
	return w
}

// isUsersAction reports a command that says what a user does: by its verb, or by the list in which it stands.
func (s section) isUsersAction(w words) bool {
	use, next := usersVerbs.Value(w.At(0)), w.Token(1)
	isEither := usersVerbs.Has(w.At(0)) || s.usersList && w.Token(0).Entry().Verbiness() >= 2 && isBehaviour(w.At(0)) &&
		!ownVerbs.Has(w.At(0)) && next.Entry().Likeliest() != english.Preposition
	isTheirs := use == "only" || isEither && (s.usersList && !w.Has("automatically") || s.owner != nil) ||
		use == "mostly" && !s.technical && !s.criteria && s.feature != nil && !everyCase.In(w)
	if !isTheirs || len(w) < 3 || !w[0].Entry().Is(english.Base) || projectThings.In(w) || codeTalk.In(w) || conditionWords.In(w) || next.Entry().Is(english.Gerund) {
		return false
	}
	if isSubjectAndVerb(w) {
		return false
	}
	opensObject := english.IsDeterminer(next.Lower) || next.Entry().Likeliest() == english.Preposition && next.Lower != "of" ||
		english.IsConjunction(next.Lower) && usersVerbs.Has(w.At(2)) || next.Lower == "," && usersVerbs.Has(w.At(2))
	nodes := english.Chunk(w.AsAction())
	if len(nodes) > 2 && nodes[2].Kind == english.Participial && isParticiple(nodes[2].Words.Token(0)) && !english.IsDeterminer(next.Lower) {
		return false // "Search results grouped by date"
	}
	if opensObject || len(nodes) < 2 {
		return opensObject
	}
	last := nodes[1].Words.Last()
	return (!isClause(w) || next.Entry().Likeliest() == english.Adjective) && nodes[1].Kind == english.NP && !widgets.Has(last) && (!s.criteria || !thingVerbs.Has(english.VerbLemma(last)))
}

// isTask reports a command to the makers, whose object is a feature: "Add a keyboard shortcut for each tool".
func (s section) isTask(w words) bool {
	if s.role != work && !choreVerbs.Has(w.At(0)) {
		return false
	}
	s.role = required
	if english.IsArticle(w.At(1)) {
		w = w[1:]
	}
	return s.isFeature(w[1:])
}

// isFeature reports the name of a feature, with enough about it to test: "Calendar view with a row for each room".
func (s section) isFeature(w words) bool {
	const fewest, most = 5, 18
	if s.role != required || s.internal || s.partial || len(w) < fewest || len(w) > most || codeTalk.In(w) || w.Has("no", "not", "etc.", "or") {
		return false
	}
	nodes := english.Chunk(nounsOf(w.Lowered()))
	if len(nodes) < 2 || nodes[0].Kind != english.NP || english.FirstUnparsed(nodes) != nil || english.IndexOf(nodes, english.VG) >= 0 {
		return false
	}
	name, first := nodes[0].Words, w[0].Entry()
	isNamed := len(name) > 1 && featureNouns.Has(name.Head()) && first.Likeliest() <= english.Adjective && first.Verbiness() < 3 &&
		!plainCommands.Has(w.At(0)) && !usersVerbs.Has(w.At(0))
	detail := nodes[1].Words
	mayBeVerb := s.criteria && name.Token(len(name)-1).Entry().Is(english.Third) // "Form resets after each send"
	return isNamed && !mayBeVerb && !isClause(w) && (nodes[1].Kind == english.PP && featureLinks.Has(detail.At(0)) ||
		nodes[1].Kind == english.Participial && featureLinks.Has(detail.At(0)))
}
