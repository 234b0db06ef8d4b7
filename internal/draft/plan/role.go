package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

var (
	personas     = list("persona")
	roleHeadings = list("role-heading")
	joinedVerbs  = list("joined-verb")
	featureWords = list("feature-word")
)

func mayBePerson(w words) bool { return w.IsPerson() || english.Lookup(w.Head()).Person() }

// splitStory reads a story that has a block each for its role, its wish and its reason, and returns how many blocks that was.
func (r *reader) splitStory(blocks []outline.Block, s section) int {
	if len(blocks) < 2 || !strings.HasPrefix(blocks[0].Plain, "As ") || !strings.HasPrefix(blocks[1].Plain, "I ") {
		return 0
	}
	role, wish, count := wordsOf(blocks[0].Plain), wordsOf(blocks[1].Plain), 2
	if isStory(role) || !wishes.Opens(wish) || blocks[1].Depth > blocks[0].Depth {
		return 0
	}
	if len(blocks) > count && mayOpen(&blocks[count], "so that") {
		count++
	}
	at := r.place(source.Span{Start: blocks[0].Span.Start, End: blocks[count-1].Span.End})
	r.read(line{section: s, words: join(role, say(","), wish.Borrowed()), at: at, bullet: true})
	return count
}

// withPlainRole returns a story whose role is a plain name, or nil.
// A persona, such as "a busy person" or "Maria", is any user.
func withPlainRole(w words) words {
	wish, _ := wishes.Find(w)
	role := w[1:max(wish.Start, 1)].Trimmed()
	switch {
	case len(role) == 0, programs.Value(role.Last()) == "mostly" && role[len(role)-1].Capitalised(),
		personas.In(role) && role.Has("with", "who") && w[wish.End:].Has("their", "them"):
		return nil
	case personas.In(role) && (len(role) <= 5 || role.At(2) == "who" && len(role) <= 9),
		role.Has("user") && role.Token(role.Index("user")+1).Entry().Is(english.Gerund),
		role[0].Capitalised() && !role[0].Entry().Person() && (len(role) == 1 || role.At(1) == ","):
		return w.Replace(1, wish.Start, say("a user,"))
	case isProduct(role.From(1)), isParticiple(&role[len(role)-1]) || !isNounPhrase(lowered(role).AsNouns()) && len(role) > 3:
		return nil
	}
	return w
}

// person returns whose features a list has: the role of the story above it, "the clerk" under "Clerk features", or "the user".
func (r *reader) person(s section) words {
	if s.criteria && len(r.role) > 0 {
		return r.role
	}
	for _, name := range []words{s.owner, s.feature} {
		if name = personIn(name); name != nil {
			return english.WithDefinite(name)
		}
	}
	return say("the user")
}

// personIn returns the "clerk" of "Clerk features", "For clerks" or "Letters (clerk)", but not of "Clerk management". It may be nil.
func personIn(heading words) words {
	if name := lowered(headingName(heading)).AsNouns(); len(name) == 2 && name.IsPerson() && !name.Plural() &&
		name[0].Entry().Verbiness() == 0 && isNounPhrase(name) { // "Platform Engineer"
		return name
	}
	for i := range heading {
		name := lowered(heading[i : i+1]).AsNouns()
		name[0].Depth = 0
		isOwner := featureWords.Has(heading.At(i+1)) || heading.At(i-1) == "for" || heading.At(i-1) == "(" || len(heading) == 1
		if isOwner && name.IsPerson() {
			return name
		}
	}
	return nil
}

// actionsOf returns what a role does, given as commands: "Approve loans, view reports". It is nil if any part is something else.
func actionsOf(w words) words {
	w = w.Lowered()
	lastComma := -1
	for i := range w {
		if i > 0 && (w[i-1].Lower != "," || w[i].Depth > 0 || english.IsConjunction(w[i].Lower)) {
			continue
		}
		if !usersVerbs.Has(w[i].Lower) && (!w[i].Entry().Is(english.Base) || w[i].Entry().Verbiness() < 2) || widgets.Has(w.At(i+1)) {
			return nil
		}
		lastComma = i - 1
	}
	if len(w) < 2 || lastComma < 0 && !usersVerbs.Has(w.At(0)) {
		return nil
	}
	return withLastAnd(w)
}

// anonymous puts "the system" for the product's name, and for a "we" that does a system's work. It spells out "let" and "login".
func (r *reader) anonymous(w words) words {
	for i := 0; i < len(w); i++ {
		end := i + len(r.name)
		isName := end < len(w) && slices.EqualFunc(w[i:end], r.name, func(a, b english.Token) bool { return a.Lower == b.Lower })
		switch {
		case isName && opensPredicate(w[end:]) &&
			(w[i].Capitalised() && w[i].Text == r.name[0].Text || len(r.name) > 1 || opensClause(w, i)):
			if w.At(i-1) == "the" {
				i--
			}
			w, i = w.Replace(i, end, theSystem()), i+1
		case w[i].Lower == "let" && w.Token(i+2).Entry().Is(english.Base) && i+2 < len(w) && w[i+1:i+2].AsNouns().IsPerson():
			w = join(w[:i], say("allow"), w[i+1:i+2], say("to"), w[i+2:])
		case joinedVerbs.Has(w.At(i)) && standsAsVerb(w, i):
			w = w.Replace(i, i+1, say(joinedVerbs.Value(w.At(i))))
		case w[i].Lower == "we":
			verb := i + 1
			if w.At(verb) == "will" {
				verb++
			}
			if isBehaviour(w.At(verb)) && !buildingVerbs.Has(w.At(verb)) &&
				(i > 0 || english.HasNumber(w) || conditionWords.In(w) || everyCase.In(w)) {
				w = w.Replace(i, verb, demand())
			}
		}
	}
	return w
}

// standsAsVerb reports a word after "can", "want to" or "able to", or one in a series of verbs after "can".
func standsAsVerb(w words, i int) bool {
	before := w.At(i - 1)
	isInSeries := w[:i].Has("can") && (before == "," || english.IsConjunction(before)) && w.Token(i+1).Entry().Likeliest() != english.Noun
	return before == "can" || before == "to" && (w.At(i-2) == "want" || w.At(i-2) == "able") || isInSeries
}

// opensClause reports a word that, with any "the", stands first or after a comma or "then".
func opensClause(w words, i int) bool {
	if w.At(i-1) == "the" {
		i--
	}
	return i == 0 || w[i-1:].OpensWith(",", "then")
}
