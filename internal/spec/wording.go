package spec

import (
	"hash/maphash"
	"strings"
	"unicode"
)

// Wording is the words of some texts, by which to tell whether another text is among them, whatever its case and punctuation.
// The zero value is empty.
type Wording struct {
	// runs has the hash of each word, and of each two and three that follow one another.
	runs map[uint64]struct{}
	seed maphash.Seed
}

// Words divides a text into its words and figures, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

const longestRun = 3

// Add takes in more texts.
func (w *Wording) Add(texts ...string) {
	if w.runs == nil {
		w.runs, w.seed = map[uint64]struct{}{}, maphash.MakeSeed()
	}
	for _, text := range texts {
		words := Words(text)
		for i := range words {
			for end := i + 1; end <= min(i+longestRun, len(words)); end++ {
				w.runs[w.hash(words[i:end])] = struct{}{}
			}
		}
	}
}

func (w *Wording) hash(words []string) (sum uint64) {
	for _, word := range words {
		sum = sum*31 + maphash.String(w.seed, word)
	}
	return sum
}

// Holds reports whether a text's words stand in the texts, in their order.
func (w *Wording) Holds(text string) bool {
	words := Words(text)
	size := min(len(words), longestRun)
	for i := 0; size > 0 && i+size <= len(words); i++ {
		if w.runs == nil {
			return false
		}
		if _, ok := w.runs[w.hash(words[i:i+size])]; !ok {
			return false
		}
	}
	return true
}
