package english

import (
	"slices"
	"strings"
)

var (
	standaloneWords = grammar("standalone-determiner")
	slips           = grammar("slip")
	needObject      = grammar("needs-object")
	verbsWithOf     = grammar("verb-with-of")
	countNouns      = vocabulary("count-noun")
)

// Solecism returns the first words that could be parsed but are faulty English, such as "a receipts", or nil.
// A noun without its article is none, since that is easily supplied.
func (t *Tree) Solecism() Words {
	if m, ok := slips.Find(t.Words); ok {
		return t.Words[m.Start:m.End]
	}
	for _, opening := range slices.Concat(t.Openings, t.Asides) {
		if w := solecismIn(opening.Parts, true); w != nil {
			return w
		}
	}
	if w := solecismIn(t.Subject, true); w != nil {
		return w
	}
	if t.Mood == Modalised {
		if w := wrongVerbForm(t.Predicates[0].Parts); w != nil {
			return w
		}
	}
	for i := range t.Predicates {
		if w := solecismIn(t.Predicates[i].Parts, false); w != nil {
			return w
		}
	}
	return nil
}

// wrongVerbForm finds a verb that cannot follow a modal as it does: "shall supporting", "shall be provide", "shall allow to delete".
func wrongVerbForm(parts []Node) Words {
	w := WordsOf(parts)
	for len(w) > 1 && w[0].Class == Adverb {
		w = w[1:]
	}
	first, next := w.Token(0), w.Token(1)
	isInflected := first.Kind == Word && !first.entry.Is(Base) &&
		(first.entry.Is(Gerund) || first.entry.Is(Third) || first.entry.Is(Participle))
	isBare := next.entry.Is(Base) && !next.entry.Is(Participle) && !next.entry.Can(Noun) && !next.entry.Can(Adjective) &&
		!next.entry.closed()
	if isInflected || first.Lower == "be" && isBare || needObject.Has(first.Lower) && next.Lower == "to" ||
		first.Lower == "help" && next.entry.Is(Gerund) {
		return w[:min(len(w), 2)]
	}
	return nil
}

// solecismIn looks through some phrases. opensWithSubject says that the first is a subject.
func solecismIn(nodes []Node, opensWithSubject bool) Words {
	for i, n := range nodes {
		after := nodes[i+1:]
		faulty := false
		switch n.Kind {
		case NP:
			faulty = !isWellFormed(n.Words) || i == 0 && opensWithSubject && disagrees(n.Words, after)
		case PP:
			faulty = !isWellFormed(n.Body())
		case VG:
			faulty = len(after) > 1 && (after[0].Words.String() == "," && after[1].Kind == NP && len(after) <= 3) ||
				len(after) > 0 && after[0].Words.At(0) == "of" && n.Words[len(n.Words)-1].Form == Base && !verbsWithOf.Has(verbOf(n))
		case Embedded:
			faulty = i > 0 && relativeDisagrees(nodes[:i], n)
		case AdjP:
			faulty = n.Words.At(0) == "able" && kindAt(after, 0) != Infinitive && kindAt(after, 0) != Enumeration
		}
		if faulty {
			return n.Words
		}
		if w := solecismIn(n.Parts, n.Kind == Adverbial); w != nil {
			return w
		}
	}
	return nil
}

// isWellFormed checks the inside of a noun phrase: "a invoice", "the the total", "the visitors family", "6 month".
func isWellFormed(w Words) bool {
	for i := range w {
		t, next := &w[i], w.Token(i+1)
		switch {
		case t.Depth > w.depth():
		case t.Kind == Word && t.Lower == next.Lower,
			i > 0 && t.Class == Unsure && next.Class != Noun && t.entry.Known() && !t.entry.Is(Participle):
			return false
		case t.Form == Plural && next.Class == Noun && t.Text == t.Lower && next.Kind == Word:
			if w[i:i+1].IsPerson() && t.Lower != "users" && !singularInS.Has(t.Lower) && w.Token(i-1).Class != Numeral &&
				t.Lower != singular(t.Lower) {
				return false
			}
		case t.Class == Numeral && i == len(w)-2 && next.Form != Plural && len(next.Lower) > 3 && isTimeUnit(next.Lower) &&
			next.Lower != "msec":
			return t.Lower == "1" || t.Lower == "one" || strings.HasSuffix(next.Lower, "s")
		case t.Class != Determiner || t.Text == "A" && t.Start > 0:
		case i == len(w)-1:
			return standaloneWords.Has(t.Lower)
		case IsArticle(t.Lower) && (IsArticle(next.Lower) || t.Capitalised() && i > 0):
			return false
		case (t.Lower == "a" || t.Lower == "an") && !agreesWithIndefinite(t.Lower, w[i+1:]):
			return false
		}
	}
	return true
}

func agreesWithIndefinite(article string, rest Words) bool {
	first, head := &rest[0], rest.HeadIndex()
	// People read an abbreviation with a vowel in more than one way.
	soundIsSure := first.Kind == Word && (first.entry.Known() && !first.InCapitals() && first.Lower[0] != 'h' ||
		!strings.ContainsAny(first.Lower, "aeiouy0123456789"))
	if soundIsSure && Article(first.Text) != article && first.Lower != "sql" {
		return false
	}
	counts := slices.ContainsFunc(rest[:head], func(t Token) bool { return t.Class == Numeral || t.Lower == "few" })
	return !rest[:head+1].Plural() || counts || rest[head].IsName()
}

// disagrees reports "the users is" and "the user are".
func disagrees(subject Words, after []Node) bool {
	if kindAt(after, 0) != VG || subject[0].Class == Pronoun || subject.Has("of") || subject.Token(subject.HeadIndex()).IsName() {
		return false
	}
	switch verb := after[0].Words.At(0); verb {
	case "is", "has", "does":
		return subject.Plural() && len(Quantities(subject)) == 0
	case "are", "have", "do":
		return !subject.Plural() && !singularInS.Has(subject.Last())
	}
	return false
}

// relativeDisagrees reports "changes that improves", where no singular before the clause could be its subject.
func relativeDisagrees(before []Node, clause Node) bool {
	verb := clause.Words.Token(1)
	if !clause.Words.OpensWith("that", "which") || verb.Form != Third || verb.Class != Verb || kindAt(before, len(before)-1) != NP {
		return false
	}
	return !slices.ContainsFunc(before, func(n Node) bool {
		return (n.Kind == NP || n.Kind == PP) &&
			(!n.Body().Plural() || n.Body().Has("of"))
	})
}

// IsCountNoun reports a singular that plainly needs an article.
func IsCountNoun(noun string) bool { return countNouns.Has(noun) }

// IsMassNoun reports a noun that stands without an article.
func IsMassNoun(noun string) bool { return massNouns.Has(noun) }
