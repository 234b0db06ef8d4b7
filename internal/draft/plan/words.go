package plan

import (
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
)

// arrow stands for "->", "=>" and their like.
const arrow = "→"

var (
	tags         = list("tag")
	idPrefixes   = list("id-prefix")
	shortUnits   = list("short-unit")
	gestureVerbs = list("gesture")
	colourCode   = pattern(`\x1b\[[\d;]*m`)
)

// tokenize keeps each word's place in the text. A terminal's colour codes count as spaces.
func tokenize(text string) words {
	if strings.IndexByte(text, '\x1b') >= 0 {
		text = colourCode().ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat(" ", len(code)) })
	}
	return english.Tokenize(text)
}

// wordsOf returns the words of a heading, cell or item.
func wordsOf(text string) words { return tidied(tokenize(text)) }

// tidied takes off check boxes, emoji, IDs and tags, and spells arrows, signs and units in one way. It reuses the words.
func tidied(w words) words {
	w = english.Expanded(w)
	for n := markerLength(w); n > 0; n = markerLength(w) {
		w = w[n:]
	}
	kept := w[:0]
	for i := 0; i < len(w); i++ {
		t, next := w[i], w.Token(i+1)
		switch touches := t.End() == next.Start; {
		case t.Depth == 1 && tagLength(w[i:]) > 0:
			i += tagLength(w[i:]) - 1
			continue
		case touches && t.Lower == "-" && next.Lower == "-" && w.At(i+2) == ">":
			continue
		case touches && next.Lower == ">" && (t.Lower == "-" || t.Lower == "="):
			t, i = t.Respelt(arrow), i+1
		case touches && next.Lower == "=" && t.Lower == "<":
			t, i = t.Respelt("≤"), i+1
		case touches && next.Lower == "=" && t.Lower == ">":
			t, i = t.Respelt("≥"), i+1
		case (t.Lower == "—" || t.Lower == "–") && next.Kind == english.Quoted &&
			(kept.Last() == "show" || messageNouns.Has(kept.Last())):
			continue
		case t.Lower == ":" && i < len(w)-1 && len(kept) > 1 && (kept.Last() == "by" || kept.Last() == "for" || kept.Last() == "of"):
			continue
		case t.Text == "OR" && next.Text == next.Lower && kept.Token(len(kept)-1).Text == kept.Last():
			t = t.Respelt(t.Lower)
		case t.Text == "`MUST`" || t.Text == "`SHALL`" || t.Text == "`SHOULD`":
			t = say(t.Text[1 : len(t.Text)-1])[0]
		case len(kept) > 0 && kept[len(kept)-1].Kind == english.Number && shortUnits.Has(t.Text):
			t = unitAfter(&kept[len(kept)-1], t, kept.At(len(kept)-2))
		}
		kept = append(kept, t)
	}
	return kept.Trimmed()
}

// unitAfter spells out the "s" of "5s". "m" is minutes only where a time is expected.
func unitAfter(figure *english.Token, unit english.Token, before string) english.Token {
	name := shortUnits.Value(unit.Text)
	switch {
	case unit.Text == "m" && (before != "for" && before != "after" && before != "every" || figure.End() != unit.Start):
		return unit
	case figure.Text == "1" && name != unit.Text:
		name = english.Singular(name)
	}
	return unit.Respelt(name)
}

// markerLength counts the tokens of a check box, emoji or ID that opens a line.
func markerLength(w words) int {
	first := w.Token(0)
	switch {
	case len(w) == 0:
		return 0
	case first.Lower == "[" && w.At(1) == "]":
		return 2
	case first.Lower == "[" && w.At(2) == "]" && (len(w.At(1)) == 1 || isID(w[1])):
		return 3
	case first.Kind == english.Punct && !strings.ContainsAny(first.Lower, "([<>≤≥$€£~±"), first.Lower == "\ufe0f":
		return 1
	case first.Force() != english.NotModal && w.At(1) == ":": // a priority
		return 2
	case isID(*first) && len(w) > 1 && (w[1:2].Has(":", ".", ")", "-", "–", "—") || isRequirementID(first) ||
		w[1].Capitalised() && first.Kind == english.Number):
		return 1
	}
	return tagLength(w)
}

// tagLength counts the tokens of an opening "(P0)" or "(see section 4)".
func tagLength(w words) int {
	if w.At(0) != "(" && w.At(0) != "[" {
		return 0
	}
	end := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == ")" || t.Lower == "]" })
	if end > 0 && (tags.Is(w[1:end]) || w.At(1) == "see" || isRequirementID(&w[1]) || end == 2 && w.At(1)[0] == '@') {
		return end + 1
	}
	return 0
}

// isID reports "FR-MAIL-07", "R4" and "3.2.1".
func isID(t english.Token) bool {
	letters := strings.TrimRight(strings.TrimRight(t.Text, "abc"), "0123456789.-")
	if t.Kind == english.Number {
		return strings.Contains(t.Text, ".")
	}
	return t.Kind == english.Word && len(letters) < len(strings.TrimRight(t.Text, "abc.-")) && letters == strings.ToUpper(letters)
}

func isRequirementID(t *english.Token) bool { return kindOfID(t) != "" }

// kindOfID returns "requirement" for "FR-3", "criterion" for "AC-3" or "US-3", and "" for any other word.
func kindOfID(t *english.Token) string {
	if end := strings.IndexAny(t.Lower, "-0123456789"); end > 0 && isID(*t) {
		return idPrefixes.Value(t.Lower[:end])
	}
	return ""
}

func withoutColon(w words) words {
	if w.Last() == ":" {
		return w[:len(w)-1]
	}
	return w
}

// lowered undoes the capitals of a title. Names and abbreviations keep theirs.
func lowered(w words) words {
	w = slices.Clone(w)
	for i := range w {
		if t := &w[i]; t.Capitalised() && isKnown(t) && t.Text[1:] == t.Lower[1:] {
			t.Text = t.Lower
		}
	}
	return w
}

// uncapitalised is lowered for words that are known to be no name. Abbreviations keep their capitals.
func uncapitalised(w words) words {
	w = slices.Clone(w)
	for i := range w {
		if w[i].Capitalised() && w[i].Text[1:] == w[i].Lower[1:] {
			w[i].Text = w[i].Lower
		}
	}
	return w
}

// isTitleCase reports words that all have a capital: "Track Postage Usage".
func isTitleCase(w words) bool {
	return !slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Word && t.Text == t.Lower && len(t.Text) > 3 })
}

// withLastAnd puts "and" for the last comma of a list that has none.
func withLastAnd(w words) words {
	for i := len(w) - 1; i > 0 && (w[i].Depth > 0 || !english.IsConjunction(w[i].Lower)); i-- {
		if w[i].Lower == "," && w[i].Depth == 0 {
			if next := w.Token(i + 1); isParticiple(next) && w.Token(i+2).Entry().Likeliest() == english.Preposition {
				break // "a total, rounded to cents"
			}
			return w.Replace(i, i+1, say("and"))
		}
	}
	return w
}

// isKnown reports a word of the lexicon, or one that starts with such a word and a hyphen.
func isKnown(t *english.Token) bool {
	first, _, isJoined := strings.Cut(t.Lower, "-")
	return t.Entry().Known() || isJoined && english.Lookup(first).Known()
}

// isClause reports words with a subject and a verb.
func isClause(w words) bool {
	t := english.FirstTree(w)
	return t.Mood == english.Modalised || t.Mood == english.PresentTense && isSurelyFinite(t)
}

// isSurelyFinite tells a sentence in the present tense from a name that ends in a plural: "size counter", "realtime updates via a socket".
func isSurelyFinite(t *english.Tree) bool {
	if len(t.Predicates) == 0 || len(t.Subject) == 0 || t.Main.At(len(english.WordsOf(t.Subject))) == "," {
		return false
	}
	subject, parts := t.Subject[0].Words, t.Predicates[0].Parts
	group := english.IndexOf(parts, english.VG)
	if group < 0 { // "exceeds 2 MB" is one phrase
		return parts[0].Words.Token(0).Lemma() == "exceed"
	}
	verb, rest := parts[group].Words.Token(0), outsideBrackets(english.WordsOf(parts[group+1:]))
	next, isDetermined := rest.Token(0), english.IsDeterminer(subject.At(0)) || subject[0].Class == english.Pronoun
	switch {
	case verb.Entry().Can(english.Auxiliary) || len(parts[group].Words) > 1 || t.Predicates[0].Negated:
		return true
	case subject.Plural() == verb.Entry().Is(english.Third) && len(t.Subject) == 1,
		t.Subject[0].Kind != english.NP && !subject[0].Entry().Is(english.Gerund):
		return false
	case !isDetermined && subject[0].Entry().Is(english.Third) && subject[0].Entry().Verbiness() >= 2 && len(subject) == 1 &&
		verb.Entry().Can(english.Noun) &&
		next.Entry().Likeliest() <= english.Verb, // "Opens store links"
		len(rest) == 0 && subject.Plural() && verb.Entry().Can(english.Noun) && verb.Entry().Verbiness() < 3: // "no results state"
		return false
	case len(subject) == 1 && gestureVerbs.Has(subject.At(0)), t.Joint.Has("or"):
		return false
	case len(t.Subject) > 1 && len(rest) == 0 && verb.Entry().Can(english.Noun):
		return false
	case len(t.Subject) == 1 && (next.IsKeyword() && verb.Entry().Verbiness() >= 2 ||
		subject.Plural() && english.Particles.Value(next.Lower) != ""):
		return true
	case isDetermined, !verb.Entry().Can(english.Noun), english.IsDeterminer(next.Lower), next.Kind == english.Quoted,
		next.Class == english.Pronoun:
		return true
	case len(t.Subject) > 1 || len(rest) == 0 && len(subject) > 1:
		return false
	}
	return subject.IsPerson() || isProduct(subject) || verb.Entry().Verbiness() == 3 && len(rest) > 0 ||
		subject.Plural() && verb.Entry().Verbiness() > 0 && len(rest) > 1 ||
		plainCommands.Value(verb.Lemma()) == "always" && next.Entry().Likeliest() <= english.Adjective && len(rest) > 0
}

// nounsOf tags words that have lost their article.
func nounsOf(w words) words { return join(say("the"), w).AsNouns()[1:] }

// isNounPhrase reports tagged words that are one noun with its modifiers.
func isNounPhrase(w words) bool {
	nodes := english.Chunk(slices.Clone(w))
	return len(nodes) == 1 && nodes[0].Kind == english.NP
}

// opensPredicate reports a modal or a verb in the third person, after any adverb.
func opensPredicate(w words) bool {
	if len(w) > 1 && w[0].Entry().Likeliest() == english.Adverb {
		w = w[1:]
	}
	first := w.Token(0)
	return first.Force() != english.NotModal || first.Entry().Is(english.Third) && first.Text == first.Lower
}

// isParticiple reports "sent" and "locked", but not "set".
func isParticiple(t *english.Token) bool {
	return t.Entry().Is(english.Participle) && !t.Entry().Is(english.Base)
}

// theSystem stands for the product until a statement is printed, since a name such as "Reflect" would mislead the parser.
func theSystem() words { return slices.Clone(systemWords()) }

var systemWords = sync.OnceValue(func() words { return english.NounsOf("the system").Borrowed() })

// demand returns a sentence in which the system must do something.
func demand(action ...words) words { return join(theSystem(), say("must"), join(action...)) }
