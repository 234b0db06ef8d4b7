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
	// listed counts the members of the fact's list that the file has.
	listed int
}

// successor returns what a fact has most likely become in the requirement's own files, or nil.
// What any requirement asks for is that one's.
func (m mention) successor(asked map[string]bool) (c *counterpart) {
	switch m.Kind {
	case fact.Message:
		c = m.reworded()
	case fact.Name, fact.Setting:
		c = m.renamed()
	}
	if c != nil && asked[c.text] && !c.mayGive(m) {
		return nil
	}
	return c
}

// restOfList returns the place where one file of the product has most of what a fact is listed with, or nil.
func (p *Project) restOfList(m mention) *counterpart {
	var best *counterpart
	companions, most := m.companions(), 0
	held := map[*codebase.File]int{}
	for _, f := range companions {
		for file := range p.Index.Holders(f.Text) {
			at := strings.Index(file.Text, f.Text)
			if at < 0 || file.Role == codebase.Tests {
				continue
			}
			if held[file]++; held[file] > most && isDistinctive(f) {
				best, most = &counterpart{file, source.Span{Start: at, End: at + len(f.Text)}, f.String(), held[file]}, held[file]
			}
		}
	}
	if 3*most < 2*len(companions) {
		return nil
	}
	return best
}

// mayGive reports a string from which the code may well put a message together: a part of it or, for the sample values
// of a scenario, any with placeholders. For a name, it is one that differs only in its number, or by a prefix or suffix.
func (c *counterpart) mayGive(m mention) bool {
	if c == nil {
		return false
	}
	if m.Kind != fact.Message {
		own, other := strings.TrimSuffix(codebase.Key(m.Text), "s"), strings.TrimSuffix(codebase.Key(c.text), "s")
		return strings.Contains(other, own)
	}
	template := templateOf(codebase.Text{File: c.file, Span: c.Span})
	isPiece := says(wordsOf(m.Text), c.text) && !strings.HasSuffix(c.text, ".") || template != nil && template.gives(wordsOf(m.Text))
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
			if isAligned && (len(own) > 2 || len(other) == len(own) || strings.EqualFold(own[0], other[0])) && !strings.Contains(m.Doc.File.Text, `"`+text) {
				best, highest = &counterpart{file: file, Span: t.Span, text: text}, like
			}
		}
	}
	return best
}

// renamed returns the one name of the requirement's files that differs in one word, and that the document does not know.
func (m mention) renamed() *counterpart {
	var found []*counterpart
	own, seen := words.Split(m.Text), map[string]bool{}
	for _, file := range m.homes(3) {
		for offset, name := range codebase.Atoms(file.Text) {
			if seen[name] || !isSameStyle(name, m.Text) || file.InComment(offset) {
				continue
			}
			seen[name] = true
			c := &counterpart{file: file, Span: source.Span{Start: offset, End: offset + len(name)}, text: name}
			if c.mayGive(m) {
				return c
			}
			if differInOneWord(own, words.Split(name)) && !strings.Contains(m.Doc.File.Text, name) {
				found = append(found, c)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// differInOneWord reports two names of which one has a word changed, added or left out. One word in common says little.
func differInOneWord(a, b []string) bool {
	shared := 0
	for ; len(a) > 0 && len(b) > 0 && a[0] == b[0]; shared++ {
		a, b = a[1:], b[1:]
	}
	for ; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; shared++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return shared > 1+len(a)-len(b) && shared > 1 && max(len(a), len(b)) == 1
}

func isSameStyle(a, b string) bool {
	sharesAnEnd := a[0] == b[0] || a[len(a)-1] == b[len(b)-1]
	return sharesAnEnd && (a[0] >= 'a') == (b[0] >= 'a') && strings.Contains(a, "_") == strings.Contains(b, "_")
}
