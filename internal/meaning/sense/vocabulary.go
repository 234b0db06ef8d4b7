package sense

import (
	_ "embed" // for the word list
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordList string

// Trait says how the words of a scale behave.
type Trait uint8

// The traits.
const (
	Ordinary Trait = iota
	// Permission verbs say whether something may happen, so that "not allow" is "prevent".
	Permission
	// Selective verbs pick their objects by a figure: "delete logs older than 30 days".
	Selective
	// Value is a word that answers "how?" in one of several ways: "in red", "in ascending order".
	Value
	// Paired verbs are opposites that one system commonly offers both of.
	Paired
)

// Sense is what a word means. Words on different sides of one scale exclude each other.
type Sense struct {
	// Word is the same for synonyms.
	Word, Scale Key
	// Exact is set for words that can stand for each other in any sentence, to the first of them.
	Exact string
	Trait Trait
	Side  int
	// Sides counts the sides of the scale, and Meanings its distinct words. Both are 0 for a word that is not listed,
	// and Meanings is 0 on a scale that a team has added to.
	Sides, Meanings int
}

// Position tells the states of a scale apart.
func (s Sense) Position() Key {
	if s.Meanings > s.Sides {
		return s.Scale.Then(Key(s.Side))
	}
	return s.Word
}

// Opposes reports whether two senses exclude each other, as those of "accept" and "reject" do.
func (s Sense) Opposes(t Sense) bool { return s.Scale == t.Scale && s.Side != t.Side }

// Vocabulary holds the senses of dictionary forms, and of verbs with their particles.
type Vocabulary map[string]Sense

// BuiltIn returns the words of data/words.txt.
var BuiltIn = sync.OnceValue(func() Vocabulary {
	size := strings.Count(wordList, "=") + strings.Count(wordList, ",") + 3*strings.Count(wordList, "\n")
	v, current := make(Vocabulary, size), Ordinary
	for line := range strings.Lines(wordList) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '@':
			current = Trait(slices.Index([]string{"plain", "permission", "selective", "value", "paired"}, line[1:]))
		default:
			v.addScale(line, current)
		}
	}
	return v
})

func (v Vocabulary) addScale(line string, t Trait) {
	s := Sense{Scale: KeyOf(line), Trait: t, Sides: strings.Count(line, "|") + 1}
	s.Meanings = s.Sides + strings.Count(line, ",")
	start, joint := 0, byte(',')
	for end := 0; end <= len(line); end++ {
		if end < len(line) && line[end] != '=' && line[end] != ',' && line[end] != '|' && line[end] != ':' {
			continue
		}
		word := strings.TrimSpace(line[start:end])
		if joint == ',' || joint == '|' {
			s.Word = KeyOf(word)
		}
		if joint != ':' {
			s.Exact = ""
			if strings.HasPrefix(line[end:], ":") {
				s.Exact = word
			}
		}
		if joint == '|' {
			s.Side++
		}
		if v[word] = s; end < len(line) {
			start, joint = end+1, line[end]
		}
	}
}

// Of returns the sense of a dictionary form, listed or not.
func (v Vocabulary) Of(lemma string) Sense {
	if s, ok := v[lemma]; ok {
		return s
	}
	if root, ok := strings.CutSuffix(lemma, "ise"); ok && len(root) > 3 {
		return v.Of(root + "ize")
	}
	word := KeyOf(lemma)
	if base, ok := negatedWord(lemma); ok {
		if s := v.Of(base); s.Sides <= 2 {
			return s.opposite(word)
		}
	}
	// The keys of a phrase are added, so this makes "power-saving mode" the same as "power saving mode".
	if dash := strings.IndexByte(lemma, '-'); dash > 2 && dash+3 < len(lemma) && strings.IndexByte(lemma[dash+1:], '-') < 0 {
		if parts := english.Tokenize(lemma[:dash] + " " + lemma[dash+1:]); len(parts) == 2 {
			word = v.Of(Stem(&parts[0])).Word + v.Of(Stem(&parts[1])).Word
		}
	}
	return Sense{Word: word, Scale: word}
}

// With returns a copy that has a team's groups of words as well.
func (v Vocabulary) With(synonyms, opposites, exclusive [][]string) Vocabulary {
	v = maps.Clone(v)
	for _, group := range synonyms {
		v.addSynonyms(group)
	}
	for _, group := range opposites {
		v.addExclusive(group, len(group) == 2)
	}
	for _, group := range exclusive {
		v.addExclusive(group, false)
	}
	return v
}

// entryFor returns the form in which a team's word or phrase is looked up.
func entryFor(phrase string) string {
	tokens := english.Tokenize(phrase)
	words := make([]string, len(tokens))
	for i := range tokens {
		words[i] = Stem(&tokens[i])
	}
	return strings.Join(words, " ")
}

// anchor returns the sense that a team's group builds on: that of its word with the most opposites.
func (v Vocabulary) anchor(group []string) (best Sense) {
	for i, word := range group {
		if s := v.Of(entryFor(word)); i == 0 || s.Sides > best.Sides {
			best = s
		}
	}
	return best
}

func (v Vocabulary) addSynonyms(group []string) {
	anchor := v.anchor(group)
	for _, word := range group {
		v.redefine(entryFor(word), anchor)
	}
}

func (v Vocabulary) addExclusive(group []string, opposites bool) {
	anchor := v.anchor(group)
	for i, word := range group {
		entry := entryFor(word)
		s := v.Of(entry)
		switch {
		case s.Word == anchor.Word:
		case s.Scale == anchor.Scale && s.Side != anchor.Side:
			continue
		case opposites && anchor.Sides == 2:
			s.Side = 1 - min(anchor.Side, 1)
		default:
			s.Side = anchor.Sides + 1 + i
		}
		s.Scale, s.Trait, s.Sides = anchor.Scale, anchor.Trait, max(anchor.Sides, len(group))
		v.redefine(entry, s)
	}
	// The team's words may be only some of the states there are, so "not one" no longer means "the other".
	for entry, s := range v {
		if s.Scale == anchor.Scale {
			s.Meanings = 0
			v[entry] = s
		}
	}
}

// redefine gives a sense to a word and its synonyms.
func (v Vocabulary) redefine(entry string, s Sense) {
	old := v.Of(entry).Word
	for other, known := range v {
		if known.Word == old {
			v[other] = s
		}
	}
	v[entry] = s
}
