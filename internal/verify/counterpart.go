package verify

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// counterpart is what the code has in the place of a fact.
type counterpart struct {
	file *codebase.File
	source.Span
	text string
}

// counterpart returns what a fact has most likely become in the requirement's own files, or nil.
func (m mention) counterpart() *counterpart {
	switch m.Kind {
	case fact.Message:
		return m.reworded()
	case fact.Name, fact.Setting:
		return m.renamed()
	}
	return nil
}

// mayGive reports a string from which the code may well put a message together: a part of it or, for the sample values
// of a scenario, any with placeholders. For a name, it is one that differs only as prose would have it.
func (c *counterpart) mayGive(m mention) bool {
	if c == nil {
		return false
	}
	if m.Kind != fact.Message {
		return strings.TrimSuffix(codebase.Key(m.Text), "s") == strings.TrimSuffix(codebase.Key(c.text), "s")
	}
	isPiece := says(wordsOf(m.Text), c.text) && !strings.HasSuffix(c.text, ".")
	return isPiece || m.isCriterion && slices.Contains(wordsOf(c.text), hole)
}

func (m mention) reworded() *counterpart {
	var best *counterpart
	telling := func(words []string) []string {
		return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 })
	}
	highest, own := 0.59, telling(wordsOf(m.Text))
	for _, file := range m.homes(5) {
		for _, t := range file.Texts {
			text := english.OneLine(t.String())
			if len(text) > 3*len(m.Text) || !strings.Contains(text, " ") || file.IsTest(t.Start) {
				continue
			}
			other := telling(wordsOf(text))
			like := likeness(own, other)
			if len(own) < 2 || like <= highest || like*float64(len(own)+len(other)) < 3 { // one word in common says little
				continue
			}
			isAligned := like > 0.7 || strings.EqualFold(own[0], other[0]) || len(own) > 3 && own[len(own)-1] == other[len(other)-1]
			if isAligned && !strings.Contains(m.Doc.File.Text, `"`+text) {
				best, highest = &counterpart{file, t.Span, text}, like
			}
		}
	}
	return best
}

func samePlaces(a, b []string) (same int) {
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			same++
		}
	}
	return same
}

// renamed returns the one name of the requirement's files that differs in one word, and that the document does not know.
func (m mention) renamed() *counterpart {
	var found *counterpart
	own, seen := words.Split(m.Text), map[string]bool{}
	if len(own) < 2 {
		return nil
	}
	for _, file := range m.homes(3) {
		for offset, name := range codebase.Atoms(file.Text) {
			if seen[name] || !isSameStyle(name, m.Text) {
				continue
			}
			seen[name] = true
			other := words.Split(name)
			if len(other) != len(own) || samePlaces(own, other) != len(own)-1 || file.InComment(offset) {
				continue
			}
			c := &counterpart{file, source.Span{Start: offset, End: offset + len(name)}, name}
			switch {
			case c.mayGive(m):
				return c
			case len(own) == 2, strings.Contains(m.Doc.File.Text, name): // one word in common says little
			case found != nil:
				return nil
			default:
				found = c
			}
		}
	}
	return found
}

func isSameStyle(a, b string) bool {
	return (a[0] >= 'a') == (b[0] >= 'a') && strings.Count(a, "_") == strings.Count(b, "_") && (a[0] == b[0] || a[len(a)-1] == b[len(b)-1])
}
