package asciidoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// list is an open list. Its items all have one kind of marker.
type list struct {
	kind string
	// style is "1", "a", "A", "i" or "I" for a numbered list.
	style string
	next  int
}

// marker is what opens an item.
type marker struct {
	list
	length int
	// term is the length of the term, in a list of definitions.
	term int
}

func markerOf(text string) marker {
	word, _, spaced := strings.Cut(text, " ")
	if tab := strings.IndexByte(word, '\t'); tab >= 0 {
		word, spaced = word[:tab], true
	}
	number, dotted := strings.CutSuffix(word, ".")
	switch m := (marker{list: list{kind: word}, length: len(word)}); {
	case !spaced || word == "":
	case word == "-", word == "•", strings.Trim(word, "*") == "":
		return m
	case strings.Trim(word, ".") == "":
		m.style, m.next = []string{"1", "a", "i", "A", "I"}[(len(word)-1)%5], 1
		return m
	case dotted && len(number) < 7 && strings.Trim(number, "0123456789") == "":
		m.kind, m.style = "1.", "1"
		m.next, _ = strconv.Atoi(number)
		return m
	case dotted && len(number) == 1 && 'a' <= number[0]|0x20 && number[0]|0x20 <= 'z':
		m.style, m.next = string(rune('A'|number[0]&0x20)), int(number[0]|0x20-'a')+1
		m.kind = m.style + "."
		return m
	}
	return termOf(text)
}

// termOf finds the "::" or ";;" after a term.
func termOf(text string) marker {
	for _, mark := range []string{"::", ";;"} {
		for at := 1; at < len(text); {
			n := strings.Index(text[at:], mark)
			if n < 0 {
				break
			}
			start := at + n
			at = len(text) - len(strings.TrimLeft(text[start:], mark[:1]))
			if (at == len(text) || text[at] == ' ' || text[at] == '\t') && strings.Count(text[:start], "`")%2 == 0 {
				return marker{list: list{kind: text[start:at]}, length: at, term: start}
			}
		}
	}
	return marker{}
}

func (c *container) keepLists(n int) {
	c.lists, c.depth = c.lists[:n], c.outer.depth+uint8(n)
}

func (c *container) endListsAfterBlank() {
	if c.afterBlank && !c.attached {
		c.keepLists(0)
	}
}

func (r *reader) item(lines []line, m marker, c *container) int {
	level := slices.IndexFunc(c.lists, func(l list) bool { return l.kind == m.kind })
	if r.caption(c); level < 0 {
		level, c.lists = len(c.lists), append(c.lists, r.newList(m, &c.header))
	}
	if int(c.outer.depth)+level >= markup.MaxDepth {
		r.fail(markup.ErrTooDeep, lines[0].Start)
	}
	c.keepLists(level + 1)
	first := 0
	if rest := markup.Trim(lines[1:]); m.term > 0 && m.length == len(r.text(lines[0])) && len(rest) > 0 && r.isText(rest[0]) {
		first = slices.Index(lines, rest[0]) // the definition starts on a later line
	}
	n := first + r.paragraphLength(lines[first:], true)
	opening := source.Span{Start: lines[0].Start, End: lines[0].Start + m.length}
	block := outline.Block{Kind: outline.Item, Span: markup.Cover(lines[:n])}
	block.Text = r.inline(source.Span{Start: opening.End, End: block.Span.End}, 0)
	switch open := &c.lists[level]; {
	case m.term > 0:
		block.Text = markup.Labelled(r.inline(source.Span{Start: opening.Start, End: opening.Start + m.term}, 0), block.Text)
	case open.style != "":
		block.Number = markup.Number(markup.Counter(open.next, open.style), opening)
		open.next++
	}
	r.add(c.place, block)
	return n
}

func (r *reader) isText(l line) bool {
	text := r.text(l)
	return text != "+" && !isDelimiter(text) && !isAttributeList(text) && markerOf(text).length == 0 && headingLevel(text) == 0
}

func (r *reader) newList(m marker, h *header) list {
	if m.style == "" {
		return m.list
	}
	if start, err := strconv.Atoi(h.value(r.file, "start")); err == nil {
		m.next = start
	}
	m.style = cmp.Or(numbering(h.style), m.style)
	return m.list
}

func numbering(style string) string {
	switch style {
	case "arabic", "decimal":
		return "1"
	case "loweralpha":
		return "a"
	case "upperalpha":
		return "A"
	case "lowerroman":
		return "i"
	case "upperroman":
		return "I"
	}
	return ""
}
