package gist

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/meaning/sense"
)

func TestLinksNameWordsThatCanBeFound(t *testing.T) {
	for line := range strings.Lines(linkList) {
		if line[0] == '#' || line[0] == '@' {
			continue
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == '|' || r == '\n' }) {
			// A verb with a particle is looked up only as the first of its synonyms.
			if word = strings.TrimSpace(word); strings.Contains(word, " ") && sense.BuiltIn()[word].Word != sense.KeyOf(word) {
				t.Errorf("%q does not lead a group of synonyms in words.txt", word)
			}
		}
	}
}
