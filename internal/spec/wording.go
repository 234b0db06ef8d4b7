package spec

import (
	"iter"
	"strings"
	"unicode"
)

// Wording is the words of some texts, by which to tell whether another text is among them, whatever its case and punctuation.
// The zero value is empty.
type Wording struct {
	// runs has the hash of each word, and of each two and three that follow one another.
	runs map[uint64]struct{}
}

// Words divides a text into its words and figures, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

const longestRun = 3

// Add takes in more texts.
func (w *Wording) Add(texts ...string) {
	if w.runs == nil {
		size := 0
		for _, text := range texts {
			size += len(text)
		}
		w.runs = make(map[uint64]struct{}, min(size/16, 1<<18))
	}
	for _, text := range texts {
		for runs := range runsOf(text) {
			for _, run := range runs {
				w.runs[run] = struct{}{}
			}
		}
	}
}

// runsOf yields, at each word, the hashes of the last one, two and three words, as far as there are so many.
func runsOf(text string) iter.Seq[[]uint64] {
	const prime = 1099511628211
	return func(yield func([]uint64) bool) {
		var runs [longestRun]uint64
		word, count := uint64(0), 0
		for _, r := range text + " " {
			if isWordRune(r) {
				word = (word ^ uint64(unicode.ToLower(r))) * prime
			} else if word != 0 {
				word ^= word >> 29
				runs, word, count = [...]uint64{word, runs[0]*prime + word, runs[1]*prime + word}, 0, min(count+1, longestRun)
				if !yield(runs[:count]) {
					return
				}
			}
		}
	}
}

// Holds reports whether a text's words stand in the texts, in their order.
func (w *Wording) Holds(text string) bool {
	for runs := range runsOf(text) {
		if _, ok := w.runs[runs[len(runs)-1]]; !ok {
			return false
		}
	}
	return true
}
