package english

import (
	_ "embed" // for the word lists
	"iter"
	"strings"
	"sync"
)

//go:embed data/grammar.txt
var grammarData string

//go:embed data/vocabulary.txt
var vocabularyData string

// WordList is one "@name" section of a data file. It is indexed at first use, so it costs nothing at start-up.
//
// A section's lines hold phrases in lower case, with "|" between them. "{a,b}" stands for each of its choices,
// which may be empty, and "phrase -> value" gives a match its Label.
type WordList struct {
	data    *string
	name    string
	once    sync.Once
	phrases *Phrases
}

// NewWordList names a section of an embedded file.
func NewWordList(data *string, name string) *WordList { return &WordList{data: data, name: name} }

func grammar(name string) *WordList    { return &WordList{data: &grammarData, name: name} }
func vocabulary(name string) *WordList { return &WordList{data: &vocabularyData, name: name} }

func (l *WordList) index() *Phrases {
	l.once.Do(l.load)
	return l.phrases
}

func (l *WordList) load() {
	_, section, found := strings.Cut(*l.data, "\n@"+l.name+"\n")
	if !found {
		panic("no word list is named " + l.name)
	}
	section, _, _ = strings.Cut(section, "\n@")
	l.phrases = phrasesFor(section)
	for line := range strings.Lines(section) {
		if line[0] == '#' {
			continue
		}
		for entry := range strings.SplitSeq(line, "|") {
			pattern, value, _ := strings.Cut(entry, " -> ")
			l.addChoices("", pattern, strings.TrimSpace(value))
		}
	}
}

// addChoices lists an opening with each way to fill the braces of a pattern after it.
func (l *WordList) addChoices(opening, pattern, value string) {
	if before, rest, found := strings.Cut(pattern, "{"); found {
		inside, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(inside, ",") {
			l.addChoices(opening+before+choice, after, value)
		}
		return
	}
	phrase := strings.TrimSpace(opening + pattern)
	if strings.Contains(phrase, "  ") {
		phrase = OneLine(phrase)
	}
	first, rest, _ := strings.Cut(phrase, " ")
	l.phrases.add(first, rest, value)
}

// Has reports whether a single word in lower case is listed.
func (l *WordList) Has(word string) bool {
	_, ok := l.index().Label(word)
	return ok
}

// Value returns what a single word is listed with, or "".
func (l *WordList) Value(word string) string {
	value, _ := l.index().Label(word)
	return value
}

// At returns the longest listed phrase that starts at a word.
func (l *WordList) At(w Words, start int) (Match, bool) { return l.index().At(w, start) }

// AtLemma is At for a list whose phrases start with a dictionary form.
func (l *WordList) AtLemma(w Words, start int) (Match, bool) {
	if start < 0 || start >= len(w) {
		return Match{}, false
	}
	return l.index().AtLemma(w, start)
}

// Opens reports whether a listed phrase starts the words.
func (l *WordList) Opens(w Words) bool {
	_, ok := l.At(w, 0)
	return ok
}

// Is reports whether the words are one listed phrase.
func (l *WordList) Is(w Words) bool {
	m, ok := l.At(w, 0)
	return ok && m.End == len(w)
}

// Cut returns the words after the listed phrase that starts them.
func (l *WordList) Cut(w Words) (rest Words, value string, ok bool) {
	m, ok := l.At(w, 0)
	return w[m.End:], m.Label, ok
}

// Find returns the first listed phrase among the words.
func (l *WordList) Find(w Words) (Match, bool) { return l.index().next(w, 0) }

// In reports whether the words hold a listed phrase.
func (l *WordList) In(w Words) bool { return l.index().Any(w) }

// All yields the listed phrases among the words, from left to right.
func (l *WordList) All(w Words) iter.Seq[Match] { return l.index().All(w) }
