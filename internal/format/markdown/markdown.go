// Package markdown reads Markdown into an outline.
//
// goldmark finds the blocks. People see more than it does: tables with a faulty rule, headings with no space
// after their hashes, and the boxes of MkDocs, Docusaurus and Notion.
package markdown

import (
	"github.com/earsmith/earsmith/internal/source/ascii"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Read returns the outline of a file.
func Read(f *source.File) (*outline.Document, error) { return ReadIn(nil, f) }

// ReadIn is Read with an arena for the blocks. Their texts have another, and can outlive them.
func ReadIn(scratch *arena.Arena, f *source.File) (*outline.Document, error) {
	fields, end := FrontMatter(f)
	size := min(strings.Count(f.Text, "\n")*3/4+1, len(f.Text)/32) // many lines are blank
	p := newPage(f, source.Span{Start: end, End: len(f.Text)}, outline.BlockPool.Make(scratch, size)[:0])
	p.texts = new(arena.Arena)
	blocks, err := p.parse()
	if err != nil {
		return nil, err
	}
	blocks = outline.BlockPool.Trim(scratch, blocks)
	return &outline.Document{File: f, Blocks: blocks, Fields: fields, Markdown: true, HasPicture: hasPicture(f.Text), Arena: p.texts}, nil
}

// Blocks reads the Markdown in a part of a file.
func Blocks(f *source.File, within source.Span) ([]outline.Block, error) {
	return newPage(f, within, nil).parse()
}

func newPage(f *source.File, within source.Span, blocks []outline.Block) *page {
	p := &page{file: f, src: f.Text[:within.End], base: within.Start, blocks: blocks, context: parser.NewContext()}
	p.hasDefinitions = strings.Contains(f.Slice(within), "]:")
	p.hasFootnotes = p.hasDefinitions && strings.Contains(f.Slice(within), "\n[^")
	if !p.hasDefinitions {
		p.runs = map[ast.Node]source.Span{}
	}
	p.context.Set(pageKey, p)
	return p
}

func (p *page) parse() ([]outline.Block, error) {
	root := blockParser().ParseStringSource(p.src[p.base:], parser.WithContext(p.context))
	if at, tooDeep := p.context.Get(tooDeepKey).(int); tooDeep {
		return nil, source.Errorf(p.file.Path, p.file.Line(p.base+at), "lists and quotations are nested more than %d deep", MaxNesting)
	}
	p.addChildren(root, nesting{})
	return p.blocks, p.err
}

// page collects the blocks of the Markdown that starts at base.
type page struct {
	file   *source.File
	src    string
	base   int
	blocks []outline.Block
	err    error

	context parser.Context
	// hasDefinitions is set where a link may be defined, perhaps after its use.
	hasDefinitions, hasFootnotes bool
	// runs are the plain runs that nodes stand for. It is nil where goldmark has to see every paragraph.
	runs map[ast.Node]source.Span
	// inCell is set in a table, where a pipe is escaped even inside code.
	inCell bool
	// taken is the end of the last HTML table, whose lines goldmark gives again as Markdown.
	taken int
	// searched is the end of the last HTML table that was looked at, read or not.
	searched int
	// comments wait for the end of the block that they stand in.
	comments []outline.Block
	lines    []source.Span // scratch
	// texts holds the maps and marks of the blocks.
	texts *arena.Arena
}

// nesting is what a block has from its containers.
type nesting struct {
	depth  uint8
	quoted bool
}

func (n nesting) block(kind outline.Kind, start int) outline.Block {
	return outline.Block{Kind: kind, Depth: n.depth, Quoted: n.quoted, Span: source.Span{Start: start, End: start}}
}

// push adds a block, and then the comments in it.
func (p *page) push(b *outline.Block) {
	if b.Span.Start >= p.taken && (b.Kind != outline.Paragraph || !b.Empty() || len(b.Marks) > 0) {
		p.blocks = append(p.blocks, *b)
	}
	p.blocks, p.comments = append(p.blocks, p.comments...), p.comments[:0]
}

func (p *page) addChildren(parent ast.Node, within nesting) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		p.add(n, within)
	}
}

func (p *page) add(node ast.Node, within nesting) {
	b := within.block(outline.Paragraph, node.Pos()+p.base)
	switch n := node.(type) {
	case *ast.Paragraph:
		p.addParagraph(&b, p.trimmed(n.Source()))
	case *ast.Heading:
		p.addHeading(n, &b)
	case *ast.List:
		p.addList(n, within)
	case *ast.Blockquote:
		within.quoted = true
		p.addChildren(n, within)
	case *ast.CodeBlock:
		p.addCode(n, &b)
	case *ast.HTMLBlock:
		p.addHTML(n, within)
	case *ast.ThematicBreak:
		if run, ok := p.runs[n]; ok {
			p.addRun(run)
			return
		}
		b.Kind, b.Span.End = outline.Rule, p.lineEnd(b.Span.Start)
		p.push(&b)
	}
}

func (p *page) addHeading(n *ast.Heading, b *outline.Block) {
	lines, end := p.trimmed(n.Source()), b.Span.Start
	if n.HeadingKind != ast.HeadingKindATX && len(lines) > 0 {
		// A rule typed right under a sentence or a field makes a heading of it, which nobody means.
		last := p.slice(lines[len(lines)-1])
		if strings.HasSuffix(last, ".") || len(lines) > 1 || strings.Contains(last, ":**") || strings.Contains(last, "**:") {
			p.addParagraph(b, lines)
			return
		}
		b.Span.Start, end = lines[0].Start, min(p.lineEnd(lines[0].End)+1, len(p.src))
	}
	b.Kind, b.Level, b.Span.End, b.Text = outline.Heading, uint8(n.Level), p.lineEnd(end), p.text(p.withoutAnchor(lines))
	p.push(b)
}

// withoutAnchor drops the "{#name}" that closes a heading or a line.
func (p *page) withoutAnchor(lines []source.Span) []source.Span {
	if len(lines) == 1 && p.src[lines[0].End-1] == '}' {
		if anchor := strings.LastIndex(p.slice(lines[0]), " {#"); anchor > 0 {
			lines[0].End = lines[0].Start + anchor
		}
	}
	return lines
}

func (p *page) addList(list *ast.List, within nesting) {
	within.depth++
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		b := within.block(outline.Item, item.Pos()+p.base)
		if list.IsOrdered() {
			b.Number = p.number(number, b.Span.Start)
		}
		number++
		child := item.FirstChild()
		var lines []source.Span
		if first, ok := child.(ast.BlockNode); ok && (child.Kind() == ast.KindParagraph || child.Kind() == ast.KindHeading) {
			lines, child = p.trimmed(first.Source()), child.NextSibling()
		}
		if len(lines) > 0 {
			p.addParagraph(&b, lines)
		} else {
			b.Span.End = p.lineEnd(b.Span.Start)
			p.push(&b)
		}
		for ; child != nil; child = child.NextSibling() {
			p.add(child, within)
		}
	}
}

// number returns the number that an item shows, which need not be the one that was typed.
func (p *page) number(shown, at int) source.Text {
	at = min(at, len(p.src))
	typed := source.Span{Start: at, End: len(p.src) - len(strings.TrimLeft(p.src[at:], "0123456789"))}
	var out source.TextBuilder
	if digits := strconv.Itoa(shown); digits == p.slice(typed) {
		out.Copy(digits, at)
	} else {
		out.Replace(digits, typed)
	}
	return out.Text()
}

func (p *page) addCode(n *ast.CodeBlock, b *outline.Block) {
	lines := p.trimmed(n.Value.Segments())
	b.Kind, b.Text, b.Span.End = outline.Code, p.verbatim(lines), p.lineEnd(b.Span.Start)
	if len(lines) > 0 {
		b.Span.End = lines[len(lines)-1].End
	}
	if n.CodeBlockKind == ast.CodeBlockKindFenced {
		info := strings.TrimLeft(p.src[b.Span.Start:p.lineEnd(b.Span.Start)], "`~ \t")
		b.Name, _, _ = strings.Cut(info, " ")
		rest := strings.TrimLeft(p.src[b.Span.End:], " \t\n>")
		if b.Unclosed = rest == ""; strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			b.Span.End = p.lineEnd(len(p.src) - len(rest))
		}
	}
	p.push(b)
}

func (p *page) addHTML(n *ast.HTMLBlock, within nesting) {
	lines := p.trimmed(n.Value.Segments())
	if len(lines) == 0 {
		return
	}
	b, last := within.block(outline.Code, lines[0].Start), lines[len(lines)-1].End
	if b.Span.End = last; n.HTMLBlockKind != ast.HTMLBlockKind2 {
		b.Text = p.verbatim(lines)
		p.push(&b)
		return
	}
	b = p.comment(b.Span)
	b.Depth = within.depth
	p.push(&b)
	if after := p.trim(source.Span{Start: b.Span.End, End: last}); !after.Empty() {
		b = within.block(outline.Paragraph, after.Start)
		p.addParagraph(&b, []source.Span{after})
	}
}

// comment returns the comment that opens a span.
func (p *page) comment(within source.Span) outline.Block {
	inside, _, closed := strings.Cut(p.slice(within)[len("<!--"):], "-->")
	b, at := outline.Block{Kind: outline.Comment, Span: within, Unclosed: !closed}, within.Start+len("<!--")
	if closed {
		b.Span.End = at + len(inside) + len("-->")
	}
	var lines []source.Span
	for line := range strings.Lines(inside) {
		lines, at = append(lines, p.trim(source.Span{Start: at, End: at + len(line)})), at+len(line)
	}
	b.Text = p.verbatim(lines)
	return b
}

// verbatim returns the text of lines that have no markup.
func (p *page) verbatim(lines []source.Span) outline.Text {
	var out outline.TextBuilder
	for _, line := range lines {
		out.Copy(p.slice(line), line.Start)
		out.Break(source.Span{Start: line.End, End: min(line.End+1, len(p.src))})
	}
	return out.Text()
}

// trimmed returns the lines that are not blank, without the white space at their ends. The next call overwrites them.
func (p *page) trimmed(segments []text.Segment) []source.Span {
	p.lines = p.lines[:0]
	for _, s := range segments {
		if line := p.trim(source.Span{Start: s.Start + p.base, End: s.Stop + p.base}); !line.Empty() {
			p.lines = append(p.lines, line)
		}
	}
	return p.lines
}

func (p *page) trim(s source.Span) source.Span {
	if s.End > s.Start && p.src[s.End-1] == '\n' {
		s.End--
	}
	if s.Empty() || ascii.IsVisible(p.src[s.Start]) && ascii.IsVisible(p.src[s.End-1]) {
		return s
	}
	right := strings.TrimRightFunc(p.slice(s), isBlank)
	s.End = s.Start + len(right)
	s.Start = s.End - len(strings.TrimLeftFunc(right, isBlank))
	return s
}

func (p *page) slice(s source.Span) string { return p.src[s.Start:s.End] }

func (p *page) lineEnd(offset int) int {
	if i := strings.IndexByte(p.src[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(p.src)
}

// hasPicture reports an image that is no badge.
func hasPicture(src string) bool {
	for _, mark := range [...]string{"![", "<img "} {
		for _, rest, found := strings.Cut(src, mark); found; _, rest, found = strings.Cut(rest, mark) {
			var line string
			if line, rest, _ = strings.Cut(rest, "\n"); !strings.Contains(line, "badge") && !strings.Contains(line, "shields.io") {
				return true
			}
		}
	}
	return false
}
