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
func (p *Project) successor(m mention, asked map[string]bool) (c *counterpart) {
	switch m.Kind {
	case fact.Message:
		c = p.reworded(m)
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

// mayGive reports a successor that is no real change. For a name, it differs only in its number, or by a prefix or suffix.
// For a message, it only adds or drops words, or is a string from which the code may well put the message together.
func (c *counterpart) mayGive(m mention) bool {
	if c == nil {
		return false
	}
	if m.Kind != fact.Message {
		own, other := words.Split(m.Text), words.Split(c.text)
		isAccessor := len(other) > len(own) && (other[0] == "get" || other[0] == "set")
		return len(other) <= len(own)+1 && !isAccessor && strings.Contains(other.Key(), strings.TrimSuffix(own.Key(), "s")) &&
			sharedWords(own, other) == len(own)
	}
	own, other := tellingWords(m.Text), tellingWords(c.text)
	if sharedWords(own, other) == len(own) || sharedWords(other, own) == len(other) {
		return true
	}
	template := templateOf(codebase.Text{File: c.file, Span: c.Span})
	return template != nil && (m.isCriterion || template.gives(wordsOf(m.Text)))
}

// tellingWords leaves out the placeholders and the shortest words of a message.
func tellingWords(text string) []string {
	return slices.DeleteFunc(wordsOf(text), func(word string) bool { return len(word) < 3 })
}

// sharedWords counts the words that are among others, in any case or number.
func sharedWords(words, among []string) (shared int) {
	for _, word := range words {
		isSame := func(other string) bool {
			return strings.EqualFold(strings.TrimSuffix(word, "s"), strings.TrimSuffix(other, "s"))
		}
		if slices.ContainsFunc(among, isSame) {
			shared++
		}
	}
	return shared
}

// reworded returns the text of the requirement's files that has most of a message's words, and that the document does not quote.
func (p *Project) reworded(m mention) *counterpart {
	var best *counterpart
	highest, own := 0.59, tellingWords(m.Text)
	files := m.homes(8)
	for file := range p.Index.Holders(strings.Join(own, " ")) { // wherever it stands, a text with every word is the one
		if len(own) > 3 && len(files) < 20 {
			files = append(files, file)
		}
	}
	for _, file := range files {
		for _, t := range file.Texts {
			text := english.OneLine(t.String())
			if len(text) > 3*len(m.Text) || !strings.Contains(text, " ") || file.IsTest(t.Start) {
				continue
			}
			other := tellingWords(text)
			shared := min(sharedWords(own, other), len(other))
			likeness := 2 * float64(shared) / float64(len(own)+len(other))
			if shared < 2 || likeness <= highest { // one word in common says little
				continue
			}
			isAligned := strings.EqualFold(own[0], other[0]) || len(own) > 2 && (likeness > 0.7 || own[len(own)-1] == other[len(other)-1])
			if isAligned && !strings.Contains(m.Doc.File.Text, `"`+text) {
				best, highest = &counterpart{file: file, Span: t.Span, text: text}, likeness
			}
		}
	}
	return best
}

// renamed returns the one name of the requirement's files that has all its words but one, and that the document does not know.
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
			other := words.Split(name)
			shared := sharedWords(own, other)
			isAligned := shared == len(own) || len(other) > 0 && (own[0] == other[0] || own.Last() == other.Last())
			if shared > 1 && isAligned && shared >= max(len(own), len(other))-1 && !strings.Contains(m.Doc.File.Text, name) {
				found = append(found, c)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func isSameStyle(a, b string) bool {
	return (a[0] >= 'a') == (b[0] >= 'a') && strings.ContainsAny(a, "_-") == strings.ContainsAny(b, "_-")
}
