package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// plainRuns is a short cut for most of a specification: headings, paragraphs and flat lists that start at the margin.
// From an outermost heading it takes as many as there are, and leaves goldmark one node in their place.
type plainRuns struct{ parser.BlockParser }

func (r plainRuns) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p := pc.Get(pageKey).(*page)
	line, at := reader.Position()
	run := source.Span{Start: p.base + at.Start, End: p.base + at.Start}
	if parent.Kind() == ast.KindDocument && p.runs != nil {
		run.End = plainRunEnd(p.src, run.Start)
	}
	if run.Empty() {
		return r.BlockParser.Open(parent, reader, pc)
	}
	if last := strings.LastIndexByte(p.slice(run), '\n'); last >= 0 {
		reader.SetPosition(line+strings.Count(p.slice(run), "\n")-1, text.NewSegment(at.Start+last, at.Start+last+1))
		reader.AdvanceLine()
	}
	reader.AdvanceToEOL()
	node := ast.NewThematicBreak()
	p.runs[node] = run
	return node, parser.NoChildren
}

// plainLine returns the kind of block that a line surely opens or continues, and the length of its marker.
func plainLine(line string) (kind outline.Kind, marker int, ok bool) {
	if ascii.IsLetter(line[0]) {
		return outline.Paragraph, 0, true
	}
	switch first := line[0]; {
	case first == '#':
		for marker < len(line) && marker < 6 && line[marker] == '#' {
			marker++
		}
		kind, ok, marker = outline.Heading, strings.HasPrefix(line[marker:], " ") && !isClosedHeading(line), marker+1
	case ascii.IsDigit(first):
		for marker < len(line) && marker < 6 && ascii.IsDigit(line[marker]) {
			marker++
		}
		kind, ok, marker = outline.Item, strings.HasPrefix(line[marker:], ". "), marker+2
	case first == '-':
		kind, ok, marker = outline.Item, strings.HasPrefix(line, "- "), 2
	default:
		ok = true
	}
	at := marker
	if ascii.At(line, at) == '*' && ascii.At(line, at+1) == '*' {
		at += 2
	}
	if ascii.At(line, at) == '[' {
		at++
	}
	c := ascii.At(line, at)
	return kind, marker, ok && (ascii.IsLetter(c) || c == ' ' && ascii.At(line, at+1) == ']' || kind == outline.Heading && ascii.IsDigit(c))
}

func isClosedHeading(line string) bool {
	return !ascii.IsLetter(line[len(line)-1]) && strings.HasSuffix(strings.TrimRight(line, " \t"), "#")
}

// plainRunEnd returns the end of the last block that no later line can add to.
func plainRunEnd(src string, start int) int {
	end, at, last, inList, blank := start, start, start, false, true
	for line := range strings.Lines(src[start:]) {
		start := at
		if at += len(line); line[len(line)-1] == '\n' {
			line = line[:len(line)-1]
		}
		if line == "" {
			blank = true
			continue
		}
		kind, _, ok := plainLine(line)
		if !ok || !blank && kind != outline.Heading && inList != (kind == outline.Item) && last != end {
			return end
		}
		if kind == outline.Heading || blank && kind == outline.Paragraph {
			end = last
		}
		last, inList, blank = start+len(line), kind == outline.Item, false
		if kind == outline.Heading {
			end = last
		}
	}
	return last
}

func (p *page) addRun(run source.Span) {
	var b outline.Block
	number := -1 // the next one of the open list
	p.lines = p.lines[:0]
	finish := func() {
		if len(p.lines) == 0 {
			return
		}
		if b.Kind == outline.Heading {
			b.Text = p.text(p.withoutAnchor(p.lines))
			p.push(&b)
		} else {
			p.addParagraph(&b, p.lines)
		}
		b, p.lines = outline.Block{}, p.lines[:0]
	}
	for at := run.Start; at < run.End; at++ {
		line := source.Span{Start: at, End: p.lineEnd(at)}
		if at = line.End; line.Empty() {
			finish()
			continue
		}
		kind, marker, _ := plainLine(p.slice(line))
		if kind != outline.Paragraph || b.Kind != outline.Paragraph {
			finish()
			b.Kind, b.Span = kind, line
		}
		switch kind {
		case outline.Heading:
			b.Level = uint8(marker - 1)
		case outline.Item:
			b.Depth = 1
		}
		if !ascii.IsDigit(p.src[line.Start]) {
			number = -1
		} else {
			if number < 0 {
				number, _ = strconv.Atoi(p.src[line.Start : line.Start+marker-2]) // at most six digits
			}
			b.Number = p.number(number, line.Start)
			number++
		}
		p.lines = append(p.lines, p.trim(source.Span{Start: line.Start + marker, End: line.End}))
	}
	finish()
}
