package verify

import (
	_ "embed" // for the word list
	"iter"
	"strings"
)

//go:embed data/figures.txt
var figureList string

// figureWords yields each heading of data/figures.txt with its words.
func figureWords() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(figureList) {
			if label, list, ok := strings.Cut(line, ":"); ok && line[0] != '#' && !yield(label, list) {
				return
			}
		}
	}
}
