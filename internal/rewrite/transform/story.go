package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	storyWishes     = list("story-wish")
	abilityPhrases  = list("ability-phrase")
	firstPersons    = list("first-person")
	noFunctionVerbs = list("no-function")
	builders        = list("builder")
	selfActing      = list("self-acting")
)

func isStory(w words) bool {
	_, _, ok := storyParts(w)
	return ok
}

// storyParts divides "As a cook, I want to set a timer" into the role and the wish.
func storyParts(w words) (role words, wish english.Match, ok bool) {
	if at := w.Index("needs", "need"); at > 0 && at <= 4 && w[:at].AsNouns().IsPerson() && w.Token(at-1).Force() == english.NotModal &&
		english.IsArticle(w.At(at+1)) && !w[:at].Has("if", "when") { // "The operator needs a log"
		return withoutArticle(w[:at]).Lowered(), english.Match{Start: at, End: at + 1}, true
	} else if w.At(0) != "as" {
		return nil, wish, false
	}
	wish, ok = storyWishes.Find(w)
	if !ok || wish.Start < 2 {
		return nil, wish, false
	}
	role = w[1:wish.Start].Trimmed()
	if len(role) > 1 && english.IsArticle(role.At(0)) {
		role = role[1:]
	}
	return role, wish, len(role) > 0
}

// persona returns the given name in "as Olivia" and "as the user Olivia", which stands for any user.
func persona(role words, article string) words {
	last := &role[len(role)-1]
	isGivenName := last.Capitalised() && !last.Entry().Person() && !last.Entry().Common() && !role[len(role)-1:].IsPerson()
	if isGivenName && (len(role) == 1 && !english.IsArticle(article) || len(role) == 2 && role[:1].IsPerson() && !role[0].Capitalised()) {
		return role[len(role)-1:]
	}
	return nil
}

// story returns a user story as a plain sentence about its role: "the cook must be able to set a timer".
func (s *Sentence) story(w words) (words, bool) {
	role, wish, ok := storyParts(w)
	if !ok {
		return nil, false
	}
	s.Persona = persona(role, w.At(1))
	if role = role[:len(role)-len(s.Persona)]; len(role) == 0 {
		role = say("user")
	}
	if role = join(say("the"), role).AsNouns(); len(role) == 3 && role[2].Form == english.Participle {
		s.doubt(NoAction, "who is %s?", quote(role[1:]))
	}
	if role.Has(",", "after", "before", "during", "my") || len(role) > 7 {
		s.doubt(Ambiguous, "is all of %s the name of the role, or is a part of it a condition?", quote(role[1:]))
	}
	if w.At(0) != "as" {
		s.doubt(MayDescribe, "is the system to meet this need of %s, or is it a precondition?", role)
	}
	s.Next.Role = role
	rest := w[wish.End:]
	if wish.Label != "" { // "I can"
		rest = join(say(wish.Label), rest)
	}
	isUse := func(t english.Token) bool { return usersWork.Has(t.Lower) || IsReceiving(t.Lower) }
	if builders.Is(role[1:]) && (rest.At(0) != "to" || !slices.ContainsFunc(rest[:min(len(rest), 5)], isUse)) {
		s.doubt(PersonsDuty, "is this a wish about how the system is built, or about what it does for %s?", role)
	}
	if len(rest) == 0 || len(rest) == 1 && !rest[0].Entry().Can(english.Noun) {
		return nil, false
	}
	return s.wish(role, s.firstPerson(rest, nil), true), true
}

// wish words what someone wants: to do a thing, that something happens, or to have a thing.
func (s *Sentence) wish(role, wanted words, inStory bool) words {
	person := asPerson(role)
	if rest, _, ok := abilityPhrases.Cut(wanted); ok {
		wanted = join(say("to"), rest)
	}
	if wanted.At(0) == "that" {
		return wanted[1:]
	}
	if wanted.At(0) == "to" && len(wanted) > 1 {
		action := lowerVerb(wanted[1:])
		switch verb := action.At(0); {
		case role.IsWholeSystem(): // "as the system, I need to …"
			return join(role, say("must"), action)
		case verb == "have" && len(action) > 1:
			return s.wishToHave(person, action[1:])
		case verb == "be" && action.Token(1).Entry().Is(english.Participle), verb == "receive",
			verb == "get" && messageNouns.Has(action[1:].AsNouns().Head()):
			return join(person, say("must"), action)
		case noFunctionVerbs.Opens(action), !inStory && !usersWork.Has(verb):
			s.doubt(PersonsDuty, "what is the system to do, so that %s can %s?", role, english.Abridge(action.String()))
		}
		return join(person, say("must be able to"), action)
	}
	tagged := wanted.AsNouns()
	to := slices.IndexFunc(tagged, func(t english.Token) bool { return t.Class == english.Particle && t.Depth == 0 })
	if first := tagged.Index("to"); first > 0 &&
		(selfActing.Has(tagged.At(first+1)) || tagged.At(0) == "the" && tagged[:first].IsSystem() && tagged.Token(first+1).Entry().Verbiness() >= 2) {
		to = first
	}
	endsRange := to > 2 && tagged[to-3:to].Has("from") && tagged.At(0) != "the" && tagged.At(to+1) != "be" // "from founding to present"
	if to > 0 && !endsRange && (tagged.At(0) != "a" && tagged.At(0) != "an" || tagged.At(to+1) == "be") && !abilityNouns.Has(tagged.At(to-1)) {
		return namingRole(person, join(wanted[:to], say("must"), wanted[to+1:])) // "I want the chart to refresh"
	}
	if !inStory {
		return join(s.System, say("must provide"), wanted)
	}
	return s.wishToHave(person, wanted)
}

// namingRole names the role for the "they" and "their" that stood for "I" and "my", in a wish that is not about the role.
func namingRole(role, w words) words {
	for i := 0; i < len(w)-1; i++ {
		if !w[i].Placed() && (w[i].Lower == "they" || w[i].Lower == "their") {
			w = join(w[:i], namingPerson(role.Borrowed(), w[i:].AsClause()))
		}
	}
	return w
}

// wishToHave reads what follows "I want to have": a thing, or a system with what it is to do.
func (s *Sentence) wishToHave(person, wanted words) words {
	if verb := plainVerbAfterSubject(wanted); verb > 0 && wanted.At(0) == "the" && wanted[:verb].AsNouns().IsSystem() &&
		verb+1 < len(wanted) {
		if next := wanted.Token(verb + 1); next.Entry().Likeliest() != english.Preposition {
			return join(wanted[:verb], say("must"), wanted[verb:])
		}
	}
	nodes := english.Chunk(wanted.AsNouns())
	endsInParticiple := len(nodes) > 1 && nodes[1].Words[0].Entry().Is(english.Participle) &&
		(len(nodes) == 2 || wanted.OpensWith("their", "the"))
	if nodes[0].Kind == english.NP && isOfProject(nodes[0].Words) || wanted.Has("documentation") {
		s.doubt(NoActor, "is %s work for the team, or something that the system is to provide?", quote(wanted))
	} else if nodes[0].Kind != english.NP || endsInParticiple || nodes[0].Words.IsPerson() || wanted.Has("be") ||
		len(english.ParseAction(join(say("provide"), wanted)).Predicates) > 1 {
		s.doubt(NoAction, "what is the system to do about %s?", quote(wanted))
	}
	return join(s.System, say("must provide"), person, say("with"), wanted)
}

// asPerson returns a role that is known to be a person, whatever its noun.
func asPerson(role words) words {
	role = slices.Clone(role)
	role[role.HeadIndex()].MarkPerson()
	return role
}

// lowerVerb undoes the capitals of "Upload or Delete a logo".
func lowerVerb(action words) words {
	action = slices.Clone(action)
	for i := 0; i < len(action) && (english.IsConnective(action.At(i)) || action[i].Entry().Is(english.Base)); i++ {
		if i > 0 && !english.IsConnective(action.At(i-1)) && !english.IsConnective(action.At(i)) {
			break
		}
		if action[i].Capitalised() {
			action[i] = action[i].Respelt(action[i].Lower)
		}
	}
	return action
}

// firstPerson puts "they" and "their" for "I" and "my". Outside a story, an "I" that opens a clause is its role.
func (s *Sentence) firstPerson(w, role words) words {
	if !firstPersons.In(w) {
		return w
	}
	inStory := s.Next.Role != nil && role == nil
	named, inClause := inStory, false
	if role == nil {
		role = say("the user")
	}
	var changed words
	for i := 0; i < len(w); i++ {
		m, ok := firstPersons.At(w, i)
		next := w.Token(i + 1)
		isNumeral := w[i].Lower == "i" && (next.Kind != english.Word ||
			!next.Entry().Can(english.Verb) && next.Entry().Likeliest() < english.Adverb && next.Lower != "first")
		if w[i].Lower == "," && w[i].Depth == 0 && s.Recast { // each clause may be moved, so each names who acts
			named, inClause = inStory, false
		}
		switch {
		case inClause && english.IsConjunction(w.At(i-1)) && w[i].Entry().Is(english.Base) && w[i].Entry().Verbiness() > 0 &&
			(english.IsDeterminer(next.Lower) || next.Lower == "it"): // "I click Save and close the form"
			changed = append(changed, w[i].Respelt(english.Agree(w[i].Lower, false)))
			continue
		case !ok || isNumeral || w[i].Text == "ME", w[i].Depth > 0 && !named:
			changed = append(changed, w[i])
			continue
		case !named && w[i].Lower == "my" && s.Recast && !changed.Has("user"):
			changed, s.Borrowed = join(changed, namingPerson(role.Borrowed(), say("their"))), join(s.Borrowed, role)
		case !named && w[i].Lower == "i" && w.Token(i+1).Entry().Can(english.Modal):
			changed, s.Borrowed, named = join(changed, asPerson(role.Borrowed())), join(s.Borrowed, role), true
		case !named && w[i].Lower == "i":
			at := i + 1
			if next.Entry().Likeliest() == english.Adverb && at+1 < len(w) {
				at++
			}
			verb := *w.Token(at)
			if !verb.Entry().Is(english.Past) || verb.Entry().Is(english.Base) {
				verb = verb.Respelt(english.Agree(english.VerbLemma(verb.Lower), false))
			}
			changed, s.Borrowed, named = join(changed, asPerson(role.Borrowed()), w[i+1:at], words{verb}), join(s.Borrowed, role), true
			m.End, inClause = at+1, true
		default:
			changed = join(changed, say(m.Label))
		}
		i = m.End - 1
	}
	return changed
}
