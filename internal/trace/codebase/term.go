package codebase

import (
	"cmp"
	_ "embed" // for the word list
	"iter"
	"strings"
	"sync"

	stemmer "github.com/kljensen/snowball/english"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

//go:embed data/stopwords.txt
var stopwordList string

var stopwords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(stopwordList) {
		set[word] = true
	}
	return set
})

//go:embed data/synonyms.txt
var synonymList string

// synonyms gives the stem that stands for another.
var synonyms = sync.OnceValue(func() map[string]string {
	first := map[string]string{}
	for line := range strings.Lines(synonymList) {
		if words := strings.Fields(line); words[0] != "#" {
			for _, word := range words[1:] {
				first[stemmer.Stem(word, true)] = stemmer.Stem(words[0], true)
			}
		}
	}
	return first
})

// Term numbers a stem, so that "validates", "isValid" and "VALIDATION" meet.
type Term int32

// Vocabulary turns English and code into the same terms. It is not safe for concurrent use.
type Vocabulary struct {
	numbers map[string]Term
	ofAtom  map[string][]Term
}

// Terms returns the terms of a text, in order.
func (v *Vocabulary) Terms(text string) []Term {
	var terms []Term
	for _, atom := range Atoms(text) {
		terms = append(terms, v.termsOf(atom)...)
	}
	return terms
}

// Words yields each word of a text that has a term, in lower case.
func (v *Vocabulary) Words(text string) iter.Seq2[string, Term] {
	return func(yield func(string, Term) bool) {
		for _, atom := range Atoms(text) {
			for _, word := range words.Split(atom) {
				if terms := v.termsOf(word); len(terms) == 1 && !yield(word, terms[0]) {
					return
				}
			}
		}
	}
}

// Len returns the number of terms, each of which is less than it.
func (v *Vocabulary) Len() int { return len(v.numbers) }

func (v *Vocabulary) termsOf(atom string) []Term {
	terms, known := v.ofAtom[atom]
	if known {
		return terms
	}
	if v.numbers == nil {
		v.numbers, v.ofAtom = map[string]Term{}, map[string][]Term{}
	}
	const longest = 100 // beyond that it is a hash or encoded data
	for _, word := range words.Split(atom[:min(len(atom), longest)]) {
		if stopwords()[word] || len(word) == 1 && !ascii.IsDigit(word[0]) {
			continue
		}
		stem := stemOf(word)
		term, numbered := v.numbers[stem]
		if !numbered {
			term = Term(len(v.numbers))
			v.numbers[stem] = term
		}
		terms = append(terms, term)
	}
	v.ofAtom[atom] = terms
	return terms
}

func stemOf(word string) string {
	if entry := english.Lookup(word); entry.Likeliest() == english.Verb && !entry.Is(english.Base) {
		word = english.VerbLemma(word) // "sent"
	}
	stem := stemmer.Stem(word, true)
	return cmp.Or(synonyms()[stem], stem)
}

// Atoms yields each run of letters, digits and underscores in a text, with its offset.
func Atoms(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); at++ {
			if text[at] == '\\' {
				at++ // the n of "\nError" is no part of the word
			} else if end := atomEnd(text, at); end > at {
				if !yield(at, text[at:end]) {
					return
				}
				at = end - 1
			}
		}
	}
}

// atomEnd stops at the dashes, quotation marks and symbols beyond ASCII, which start with E2 or F0.
func atomEnd(text string, at int) int {
	if text[at]&0xC0 == 0x80 {
		return at
	}
	for at < len(text) && inName(text[at]) && text[at] != 0xE2 && text[at] != 0xF0 && text[at] != 0xC2 {
		at++
	}
	return at
}

// Key returns a name without its case and separators, so that max_size, maxSize and --max-size are one.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
