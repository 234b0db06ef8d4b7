package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	components   = list("component")
	needsObject  = list("needs-object")
	remedies     = list("remedy")
	outcomeWords = list("outcome")
	causingVerbs = list("causing-verb")
	intransitive = list("intransitive")
	commandNames = list("command-name")
	emptyNouns   = list("empty-noun")
)

// frames returns what a whole sentence demands of the product, or nil if any of it is in doubt.
func (r *reader) frames(l *line) []meaning.Frame {
	options := transform.Options{System: theSystem(), Split: true}
	if l.earlier != nil {
		options.Earlier = *l.earlier
	}
	s := transform.Read(withCase(l.words), options)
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
		if !withActor(f, s.Trees[0].Mood) || !withSubjects(f) {
			return nil
		}
		withFault(f)
		withNoun(f)
		// The "their" of a story is its role, which a wish about another thing no longer names.
		if w := f.Actions[0].Words; !standsAlone(f) || isStory(l.words) && w.At(0) == "ensure" && w.Has("their", "them", "they") {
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
func withActor(f *meaning.Frame, mood english.Mood) bool {
	actor, action := f.Actor.Lowered(), f.Response()
	verb := action.Verb()
	first := actor.Token(0)
	switch {
	case isProduct(actor):
		f.Actor = theSystem()
		return !verb.Passive || len(f.Conditions) == 0
	case len(f.Actions) > 1, first.Class == english.Pronoun, first.Lower == "there", first.Lower == "its" && len(f.Conditions) == 0:
		return false
	case emptyNouns.Has(actor.Head()) && len(f.Conditions) == 0 && (len(actor) == 1 || len(actor) == 2 && first.Lower == "the"),
		actor.Has(",") && !actor.Has("and", "or"):
		return false
	case actor.IsPerson() && (verb.Lemma == "get" || verb.Lemma == "receive") && len(action.Object()) > 0 && verb.Index == 0:
		action.Words = join(say("give"), actor, action.Words[1:])
	case actor.IsPerson() && !verb.Passive && verb.Lemma != "have":
		if mood != english.Modalised || action.Negated || f.Modal != "must" && f.Modal != "shall" || verb.Lemma == "see" {
			return false
		}
		action.Words = join(say("require"), actor, say("to"), action.Words)
	case verb.Passive && len(verb.Group) == 2 && verb.Index == 1 && isNounPhrase(actor) && !action.Words.Has("by", "and", "or") &&
		(len(f.Conditions) > 0 && transform.IsSystemsWork(verb.Lemma) ||
			actor.IsPerson() && (verb.Lemma == "take" || verb.Lemma == "direct")):
		action.Words = join(say(verb.Lemma), actor, verb.Rest)
	case len(f.Conditions) == 0 && causingVerbs.Has(verb.Lemma) && !verb.Passive &&
		faultIn(actor) != nil: // "Declined cards trigger a warning"
		f.Conditions = []meaning.Condition{{Kind: syntax.If, Words: faultIn(actor)}}
	case len(f.Conditions) == 1 && causingVerbs.Has(verb.Lemma) && !verb.Passive && f.Conditions[0].Words.At(0) == "a" &&
		f.Conditions[0].Words.At(1) == actor.At(1):
		// "A payment that fails cancels the order"
	case first.Lower == "the" && components.Has(actor.Last()) && isNounPhrase(actor) && len(actor) <= 4 && !verb.Passive:
		f.Actor = actor
		return true
	default:
		if first.Entry().Is(english.Gerund) && verb.Lemma != "be" && !selfVerbs.Has(verb.Lemma) && len(actor) > 1 &&
			(actor[1].Class == english.Determiner || actor[1].Kind == english.Quoted) {
			// "Ticking an item moves it to the bottom"
			trigger := join(english.Finite(say("the user"), english.VerbLemma(first.Lower)), actor[1:]).AsClause()
			f.Conditions, f.Actor = append(f.Conditions, meaning.Condition{Kind: syntax.When, Words: trigger}), theSystem()
			return isBehaviour(verb.Lemma) && !verb.Passive
		}
		if action = ensured(f, actor, action); action.Words == nil {
			return false
		}
	}
	f.Actor, f.Actions = theSystem(), []meaning.Action{action}
	return true
}

// ensured returns "ensure that" a thing does something. It has no words if that would say nothing, or ask for a fault.
func ensured(f *meaning.Frame, actor words, action meaning.Action) meaning.Action {
	first, verb := actor.Token(0), action.Verb()
	isAbstract := first.Lower != "the" && strings.HasSuffix(actor.Last(), "ing") && f.Modal == "" && len(f.Conditions) == 0 &&
		verb.Lemma != "be"
	if verb.Lemma == "fail" && len(f.Conditions) > 0 || len(action.Words) == 1 && needsObject.Has(verb.Lemma) ||
		isAbstract && !english.HasNumber(action.Words) || f.Modal == "" && isMisreadSubject(actor, action.Words) {
		return meaning.Action{}
	}
	if (first.Class == english.Adverb || isParticiple(first) || first.Kind == english.Quoted && len(actor) > 1) && !actor.Plural() {
		actor = join(say("the"), actor)
	}
	if name := actor.Token(1); len(actor) == 2 && !first.Placed() && commandNames.Has(name.Lower) {
		actor = say(english.Capitalise(name.Text)) // the name of a command: "Undo"
	}
	predicate, ok := english.Present(action.Words, actor.Plural(), action.Negated)
	if !ok {
		return meaning.Action{}
	}
	return meaning.Action{Words: join(say("ensure that"), actor, predicate)}
}

// isMisreadSubject reports a command or a noun phrase that was taken for a clause: "Add/remove shows", "Nightly Redis backup".
func isMisreadSubject(actor, predicate words) bool {
	last, verb := actor.Token(len(actor)-1), predicate.Token(0).Entry()
	return len(actor) <= 2 && isVerbPair(last) ||
		len(actor) > 1 && last.Capitalised() && actor.Plural() && verb.Can(english.Noun) && verb.Verbiness() < 2
}

// isVerbPair reports "add/remove".
func isVerbPair(t *english.Token) bool {
	first, second, ok := strings.Cut(t.Lower, "/")
	return ok && english.Lookup(first).Is(english.Base) && english.Lookup(second).Is(english.Base)
}

// withSubjects makes the product the subject of "while in safe mode". It reports false for any other condition without one.
func withSubjects(f *meaning.Frame) bool {
	for i := range f.Conditions {
		c := &f.Conditions[i]
		verb, _ := english.MainVerb(c.Words)
		if c.Kind == syntax.While && words(verb.Group).Has("was", "were") {
			c.Kind = syntax.If
		}
		switch first := c.Words.Token(0); {
		case first.Lower == "in" && c.Words.Has("mode"), len(c.Words) == 1 && first.Entry().Is(english.Gerund):
			c.Words = join(theSystem(), say("is"), c.Words)
		case len(verb.Group) == 1 && isParticiple(&verb.Group[0]) && verb.Group[0].Placed() && len(verb.Rest) == 0: // "if no match found"
			return false
		case c.Words.At(len(c.Words)-2) == "the" && c.Words.Has("clicks", "taps") && widgets.Has(c.Words.Last()): // which button?
			return false
		case first.Class == english.Preposition, len(c.Words) < 3 && !english.IsClause(c.Words),
			first.Class == english.Pronoun && i == 0 && first.Lower != "there":
			return false
		}
	}
	return true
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

// standsAlone reports a demand that needs nothing from the text around it: no object, and no trigger.
func standsAlone(f *meaning.Frame) bool {
	action := f.Actions[0]
	w := action.Words
	lacksObject := needsObject.Has(w.At(0)) && !w.Opens("return", "to") &&
		(len(w) == 1 || w[1].Class == english.Preposition && !english.HasNumber(w[:min(len(w), 4)]) || w.At(1) == ",")
	if lacksObject || w.At(0) == "be" && w.At(1) == "able" && len(w) < 5 {
		return false
	}
	endsShort := (w.Last() == "any" || w.Last() == "some" || w.Last() == "all") && w.Token(len(w)-2).Entry().Is(english.Base)
	if endsShort || w.At(0) == "allow" && isVerbPair(w.Token(1)) && w.Token(2).Entry().Likeliest() == english.Preposition {
		return false
	}
	if w.At(0) == "provide" && isMisreadWish(w) {
		return false
	}
	if len(f.Conditions) > 0 {
		return true
	}
	isOutcome := outcomeWords.In(w) && !action.Negated &&
		!w.Has("for", "on", "after", "before", "when", "if", "all", "every", "each", "allow")
	return len(w) > 1 && !isOutcome && (w[1].Entry().Likeliest() != english.Preposition || intransitive.Has(w.At(0)) ||
		!isProduct(f.Actor) ||
		english.HasNumber(w))
}

// isMisreadWish reports "provide the user with the app to work offline", whose wish was for a behaviour and not for a thing.
func isMisreadWish(action words) bool {
	with := action.Index("with")
	if with < 2 || !action[1:with].IsPerson() || action.At(with+1) == "a" || action.At(with+1) == "an" {
		return false
	}
	return slices.ContainsFunc(english.Chunk(action[with+1:].AsNouns()), func(n node) bool {
		return n.Kind == english.Infinitive || n.Kind == english.Participial
	})
}
