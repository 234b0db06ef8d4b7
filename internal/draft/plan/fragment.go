package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	plainCommands = list("plain-command")
	usersVerbs    = list("users-verb")
	thingVerbs    = list("thing-verb")
	selfVerbs     = list("self-verb")
	nameOpeners   = list("name-opener")
	widgets       = list("widget")
	openers       = list("opener")
)

// whole gives a subject to a bullet that plainly implies one. It never supplies a verb, save for a limit.
func (r *reader) whole(l *line, w words) words {
	first := w.Token(0)
	if !l.bullet {
		return w
	}
	if rest, start, ok := openers.Cut(w); ok && len(rest) > 0 && l.isListing() && (first.Lower != "support" || english.HasNumber(rest)) {
		return join(say(start), rest)
	}
	if action := r.bareLimit(w, l.topic); action != nil {
		l.form = shorthandForm
		return demand(action)
	}
	switch {
	case (first.Lower == "can" || first.Lower == "cannot") && (l.criteria && len(r.role) > 0 || personIn(l.heading) != nil):
		return join(r.person(l.section), w.Lowered())
	case first.Force() >= english.StrongModal && !english.IsDeterminer(w.At(1)), w.Opens("needs", "to"), w.Opens("has", "to"):
		if l.labelled || selfVerbs.Has(w.At(1)) && len(english.VagueTerms(w.AsClause())) == 0 { // the label or the heading is the subject
			return nil
		}
		return join(theSystem(), w.Lowered())
	case selfVerbs.Has(first.Lower) && english.HasNumber(w) && l.topic() != nil:
		return join(l.topic(), say("must"), w.Lowered())
	case first.Lower == "automatically" && isSubjectless(w[1:]):
		l.ordered = true
		return demand(say("automatically "+english.VerbLemma(w.At(1))), inPlainForm(w[2:]))
	case isSubjectless(w):
		l.ordered = true
		return demand(say(english.VerbLemma(first.Lower)), inPlainForm(w[1:]))
	case l.isListing() && (!l.technical || l.inBrief) && l.isUsersAction(w):
		return join(r.person(l.section), say("can"), w.Lowered())
	}
	return w
}

// inPlainForm takes the "s" off the second verb of "(checks) the PIN and returns a token".
func inPlainForm(w words) words {
	and := w.Index("and")
	if verb := english.VerbLemma(w.At(and + 1)); and >= 0 && isSubjectless(w[and+1:]) {
		return w.Replace(and+1, and+2, say(verb))
	}
	return w
}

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
		w[:min(len(w), 5)].Has("is", "are", "of", "have", "need") {
		return false
	}
	isObject := !next.Entry().Is(english.Base) || next.Entry().Verbiness() < 2 || next.Entry().Likeliest() > english.Adverb
	return english.IsDeterminer(next.Lower) || !first.Entry().Can(english.Noun) ||
		(plainCommands.Value(verb) == "always" || ownVerbs.Has(verb) && first.Entry().Verbiness() == 3) && isObject && !isParticiple(next)
}

// isUsersAction reports a command that only a user carries out, with an object that is no part of a name: "View all orders".
func (s section) isUsersAction(w words) bool {
	at := 0 // the last verb of "Create, edit, and delete tasks"
	for at+2 < len(w) && usersVerbs.Has(w.At(at)) && (w.At(at+1) == "," || english.IsConjunction(w.At(at+1))) {
		if at += 2; english.IsConjunction(w.At(at)) {
			at++
		}
	}
	use := usersVerbs.Value(w.At(at))
	isUsers := use == "only" || usersVerbs.Has(w.At(at)) && (at > 2 || usersVerbs.Value(w.At(0)) == "only" || s.owner != nil && use != "")
	isFeature := use == "mostly" && !s.technical && !s.criteria && s.feature != nil && (!everyCase.In(w) || w.Has("any", "all"))
	mayBeSentence := isSubjectAndVerb(w[at:]) || s.criteria && thingVerbs.Has(english.VerbLemma(w.Last()))
	if !isUsers && !isFeature || len(w) < 3 || mayBeSentence || s.restricted && s.owner == nil ||
		conditionWords.In(w) || w.Has("automatically") {
		return false
	}
	object := objectOf(w[at:])
	switch isThing := object != nil && !widgets.Has(object.Head()); {
	case !isUsers: // "Create a login page" is a task
		return object.At(0) == "any" || isThing && object.Plural() && !projectThings.Has(object.Head())
	case english.IsDeterminer(object.At(0)):
		return true
	default:
		return isThing && (object.Plural() || at > 0 || w[at].Entry().Verbiness() == 3 || use == "only" && plainCommands.Has(w.At(at)))
	}
}

// objectOf returns the object of a command, or nil if the words may as well be a name: "Search engine optimization tools".
func objectOf(w words) words {
	nodes := english.Chunk(w.AsAction())
	if len(nodes) < 2 || nodes[1].Kind != english.NP || len(nodes) > 2 && nodes[2].Kind == english.Participial && nodes[2].Lead == 0 {
		return nil
	}
	object := nodes[1].Words
	isCompound := len(object) > 2 && object[0].Class == english.Noun && w[0].Entry().Verbiness() < 3 || object[0].Entry().Is(english.Gerund)
	mayBeClause := len(object) > 1 && object[0].Entry().Is(english.Third) // "Search filters jobs"
	if isCompound || mayBeClause || len(object) == 1 && genericNouns.Has(object.Head()) {
		return nil
	}
	return object
}

// verbIndex returns the place of a command's verb, after any adverb or "do not".
func verbIndex(w words) int {
	switch {
	case w.Opens("do", "not"):
		return 2
	case len(w) > 1 && w[0].Entry().Likeliest() == english.Adverb && !isBehaviour(w.At(0)) && !strings.Contains(w.At(0), "-"):
		return 1
	}
	return 0
}

// isCommand tells "Export each bill" from "Export button" and "Refund model".
func isCommand(w words) bool {
	at := verbIndex(w)
	verb, object := w.Token(at), w.From(at+1)
	next := object.Token(0)
	switch {
	case !verb.Entry().Is(english.Base) && !behaviourVerbs.Has(verb.Lower) || verb.Entry().Likeliest() > english.Adverb && at == 0:
		return false
	case len(object) == 0 || at > 0 || english.IsDeterminer(next.Lower) || next.Kind == english.Number || next.Lower == "it":
		return true
	case widgets.Has(english.Singular(next.Lower)) && !plainCommands.Has(verb.Lower),
		next.Capitalised() && (len(w) == 2 || next.Entry().Known() && verb.Entry().Verbiness() < 3),
		next.Lower == "of", next.Lower == "for",
		isSubjectAndVerb(w),
		isParticiple(next) && object.Token(1).Entry().Likeliest() >= english.Adverb,
		namesControl(w), english.IsConjunction(next.Lower) && !isBehaviour(object.At(1)): // "Flag and national symbols"
		return false
	case nameOpeners.Has(verb.Lower) && at == 0: // "Sync status task"
		return faultAdjectives.Has(next.Lower) || next.Lower == "failed" || english.HasNumber(w) ||
			conditionWords.In(w) || w.Has("to", "once", "twice")
	case plainCommands.Has(verb.Lower), ownVerbs.Has(verb.Lower) && verb.Entry().Verbiness() == 3,
		faultAdjectives.Has(next.Lower) && remedies.Has(verb.Lower),
		!verb.Entry().Can(english.Noun) && !verb.Entry().Can(english.Adjective):
		return true
	}
	nodes := english.Chunk(w.AsAction())
	return isBehaviour(verb.Lower) && len(nodes) > 1 && (nodes[1].Kind != english.NP && verb.Entry().Verbiness() >= 2 ||
		nodes[1].Words.Plural() && len(nodes) > 2 && nodes[2].Kind == english.PP && ownVerbs.Value(verb.Lower) == "always")
}

// namesControl reports "Skip tutorial option" and "Upload progress bar", whose first word is part of a name.
func namesControl(w words) bool {
	nodes := english.Chunk(w.AsAction())
	return len(nodes) > 1 && nodes[1].Kind == english.NP && len(nodes[1].Words) > 1 && widgets.Has(nodes[1].Words.Last()) &&
		!shownVerbs.Has(w.At(0)) && !w.OpensWith("hide", "disable", "send")
}

// isSubjectAndVerb reports "List updates as …" and "Search works offline", which only look like commands.
func isSubjectAndVerb(w words) bool {
	next := w.Token(1)
	return !plainCommands.Has(w.At(0)) && w.Token(0).Entry().Can(english.Noun) && next.Entry().Is(english.Third) &&
		(thingVerbs.Has(english.VerbLemma(next.Lower)) || next.Lower == "results")
}
