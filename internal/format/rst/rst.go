// Package rst reads reStructuredText, with the directives of Sphinx and its extensions. It follows no include.
package rst

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Read returns the outline of a document. A directive that it does not know, such as a need, is a record.
func Read(f *source.File) (*outline.Document, error) {
	doc := &outline.Document{File: f}
	return doc, Append(doc, f, source.Span{End: len(f.Text)})
}

// Append adds the blocks of some reStructuredText in a file to a document.
func Append(doc *outline.Document, f *source.File, within source.Span) error {
	r := reader{doc: doc, file: f}
	lines := markup.Split(f, within)
	r.collectSubstitutions(lines)
	r.blocks(lines, place{})
	if r.err != nil {
		return &source.Error{Path: f.Path, Line: f.Line(r.errAt), Err: r.err}
	}
	return nil
}

type line = markup.Line

type reader struct {
	doc *outline.Document
	// file is the document's, or an excerpt of it.
	file *source.File
	// titles are the styles of underline that were met, one for each level.
	titles        []string
	substitutions map[string]string
	nesting       int
	err           error
	errAt         int
}

// place is what a block takes from those around it.
type place struct {
	depth  uint8
	quoted bool
}

func (r *reader) text(l line) string { return r.file.Slice(l.Span) }

func (r *reader) add(in place, block outline.Block) {
	block.Depth, block.Quoted = in.depth, in.quoted
	r.doc.Blocks = append(r.doc.Blocks, block)
}

func (r *reader) fail(err error, at int) {
	if err != nil && r.err == nil {
		r.err, r.errAt = err, at
	}
}

// blocks reads the lines of a document, or of one element of it.
func (r *reader) blocks(lines []line, in place) {
	if lines = markup.Trim(lines); len(lines) == 0 {
		return
	}
	if r.nesting++; r.nesting > markup.MaxDepth {
		r.fail(markup.ErrTooDeep, lines[0].Start)
	}
	margin, count := leastIndent(lines), 0
	for len(lines) > 0 && r.err == nil {
		n := 1
		switch {
		case lines[0].Empty():
		case lines[0].Indent > margin:
			n = indented(lines, margin)
			r.blocks(lines[:n], place{in.depth, true})
		default:
			n = r.block(lines, in, &count)
		}
		lines = lines[n:]
	}
	r.nesting--
}

func leastIndent(lines []line) int {
	least := -1
	for _, l := range lines {
		if !l.Empty() && (least < 0 || l.Indent < least) {
			least = l.Indent
		}
	}
	return least
}

// indented counts the first line, and the lines after it that are blank or start past a margin.
func indented(lines []line, margin int) int {
	n := 1
	for n < len(lines) && (lines[n].Empty() || lines[n].Indent > margin) {
		n++
	}
	return n
}

// body returns the lines of an element that opens with a marker of some length, without the marker.
func (r *reader) body(lines []line, marker int) []line {
	lines = lines[:indented(lines, lines[0].Indent)]
	lines[0] = lines[0].After(r.file, marker)
	return r.aligned(lines)
}

// aligned moves a line that follows a marker to the margin of the lines under it, which people seldom match exactly.
func (r *reader) aligned(lines []line) []line {
	if least := leastIndent(lines[1:]); least >= 0 && (least < lines[0].Indent || !lines[1].Empty() && bulletLength(r.text(lines[0])) == 0) {
		lines[0].Indent = least
	}
	return lines
}

// block reads the block that the lines open with, and returns how many it took. count is the number of the item before it.
func (r *reader) block(lines []line, in place, count *int) int {
	text, before := r.text(lines[0]), *count
	*count = 0
	if n := bulletLength(text); n > 0 {
		return r.item(lines, n, "", in)
	}
	if number, n := enumerator(text); n > 0 && r.endsAsItem(lines) {
		if *count, _ = strconv.Atoi(number); number == "#" {
			*count, number = before+1, strconv.Itoa(before+1)
		}
		return r.item(lines, n, number, in)
	}
	switch {
	case opensWith(text, ".."):
		return r.explicit(lines, in)
	case opensWith(text, "__"):
		return indented(lines, lines[0].Indent)
	case fieldLength(text) > 0:
		n := fieldLength(text)
		name := source.Span{Start: lines[0].Start + 1, End: lines[0].Start + n - 1}
		return r.definition(name, r.body(lines, n), in)
	case opensWith(text, "|"):
		return r.lineBlock(lines, in)
	case opensWith(text, ">>>"):
		n := paragraphLength(lines)
		r.code(lines[:n], "pycon", in)
		return n
	case isGridBorder(text):
		return r.gridTable(lines, in)
	case isSimpleBorder(text):
		return r.simpleTable(lines, in)
	}
	if n := r.title(lines, in); n > 0 {
		return n
	}
	return r.paragraph(lines, in)
}

func opensWith(text, marker string) bool {
	return strings.HasPrefix(text, marker) && (len(text) == len(marker) || text[len(marker)] == ' ' || text[len(marker)] == '\t')
}

func bulletLength(text string) int {
	if first, n := utf8.DecodeRuneInString(text); strings.ContainsRune("-*+•‣⁃", first) && opensWith(text, text[:n]) {
		return n
	}
	return 0
}

// enumerator returns the number that opens an item, as in "3.", "(a)" or "#.", and the length of that marker.
func enumerator(text string) (number string, length int) {
	inner := strings.TrimPrefix(text, "(")
	end := strings.IndexAny(inner[:min(len(inner), 8)], ".)")
	if end <= 0 || len(inner) < len(text) && inner[end] != ')' || !opensWith(inner, inner[:end+1]) {
		return "", 0
	}
	number = inner[:end]
	madeOf := func(characters string) bool { return strings.Trim(number, characters) == "" }
	if number == "#" || end == 1 && unicode.IsLetter(rune(number[0])) || madeOf("0123456789") || madeOf("ivx") || madeOf("IVX") {
		return number, len(text) - len(inner) + end + 1
	}
	return "", 0
}

// endsAsItem tells an item from a paragraph or title that opens with a number, whose next line is not indented.
func (r *reader) endsAsItem(lines []line) bool {
	if len(lines) == 1 || lines[1].Empty() || lines[1].Indent > lines[0].Indent {
		return true
	}
	_, n := enumerator(r.text(lines[1]))
	return n > 0
}

// fieldLength returns the length of the ":name:" that opens a field.
func fieldLength(text string) int {
	if len(text) < 3 || text[0] != ':' || text[1] == ' ' || text[1] == ':' {
		return 0
	}
	for i := 2; i < len(text) && !strings.HasPrefix(text[i:], ":`"); i++ {
		if opensWith(text[i:], ":") && text[i-1] != '\\' {
			return i + 1
		}
	}
	return 0
}

func (r *reader) item(lines []line, length int, number string, in place) int {
	marker, first := source.Span{Start: lines[0].Start, End: lines[0].Start + length}, len(r.doc.Blocks)
	body := r.body(lines, length)
	in.depth++
	r.blocks(body, in)
	if blocks := r.doc.Blocks; first == len(blocks) || blocks[first].Kind != outline.Paragraph {
		r.doc.Blocks = slices.Insert(blocks, first, outline.Block{Span: marker, Depth: in.depth, Quoted: in.quoted})
	}
	item := &r.doc.Blocks[first]
	item.Kind, item.Span.Start, item.Number = outline.Item, marker.Start, markup.Number(number, marker)
	return len(body)
}

func (r *reader) definition(term source.Span, body []line, in place) int {
	first := len(r.doc.Blocks)
	in.depth++
	r.blocks(body, in)
	r.doc.Blocks = markup.Define(r.doc.Blocks, first, outline.Block{Span: term, Text: r.inline(term), Depth: in.depth, Quoted: in.quoted})
	return len(body)
}

func (r *reader) lineBlock(lines []line, in place) int {
	var texts []outline.Text
	n := 0
	for n < len(lines) && opensWith(r.text(lines[n]), "|") {
		start := lines[n].Start + 1
		for n++; n < len(lines) && !lines[n].Empty() && lines[n].Indent > lines[0].Indent; {
			n++
		}
		texts = append(texts, r.inline(source.Span{Start: start, End: lines[n-1].End}))
	}
	r.add(in, outline.Block{Span: markup.Cover(lines[:n]), Text: markup.Join(texts...)})
	return n
}

func (r *reader) code(lines []line, language string, in place) {
	if span := markup.Cover(lines); !span.Empty() {
		r.add(in, outline.Block{Kind: outline.Code, Span: span, Name: language, Text: markup.Lines(r.file, span)})
	}
}

// isAdornment reports a line of one punctuation mark.
func isAdornment(text string) bool {
	return text != "" && ascii.IsVisible(text[0]) && !ascii.IsAlnum(text[0]) && strings.Trim(text, text[:1]) == ""
}

// title reads a section's title or a transition, if the lines open with one.
func (r *reader) title(lines []line, in place) int {
	at := func(i int) string {
		if i < len(lines) {
			return r.text(lines[i])
		}
		return ""
	}
	var style string
	title, n := lines[0], 2
	switch over := isAdornment(at(0)); {
	case over && at(1) == "" && len(at(0)) >= 4:
		r.add(in, outline.Block{Kind: outline.Rule, Span: title.Span})
		return 1
	case over && at(1) != "" && isAdornment(at(2)) && at(2)[0] == at(0)[0]:
		title, style, n = lines[1], at(0)[:1]+" over", 3
	case isAdornment(at(1)) && lines[1].Indent == title.Indent && len(at(1)) >= min(utf8.RuneCountInString(at(0)), 4):
		style = at(1)[:1]
	default:
		return 0
	}
	if !slices.Contains(r.titles, style) {
		r.titles = append(r.titles, style)
	}
	level := uint8(slices.Index(r.titles, style) + 1)
	r.add(in, outline.Block{Kind: outline.Heading, Level: level, Span: markup.Cover(lines[:n]), Text: r.inline(title.Span)})
	return n
}

func paragraphLength(lines []line) int {
	n := 1
	for n < len(lines) && !lines[n].Empty() {
		n++
	}
	return n
}

func (r *reader) paragraph(lines []line, in place) int {
	margin, n := lines[0].Indent, 1
	for n < len(lines) && !lines[n].Empty() && !r.interrupts(lines[n], lines[n-1], margin) {
		n++
	}
	span := markup.Cover(lines[:n])
	text := r.file.Slice(span)
	hangs := n < len(lines) && !lines[n].Empty() && lines[n].Indent > margin
	if !strings.HasSuffix(text, "::") || strings.HasSuffix(text, `\::`) {
		if n == 1 && hangs {
			return 1 + r.definition(span, lines[1:indented(lines, margin)], in)
		}
		r.add(in, outline.Block{Span: span, Text: r.inline(span)})
		return n
	}
	if span.End--; text == "::" || unicode.IsSpace(rune(text[len(text)-3])) {
		span.End--
	}
	if !span.Empty() {
		r.add(in, outline.Block{Span: span, Text: r.inline(span)})
	}
	end := n - 1 + indented(lines[n-1:], margin)
	r.code(lines[n:end], "", in)
	return end
}

// interrupts reports a line that ends a paragraph. A deeper one that goes on in lower case is a wrapped sentence,
// although docutils takes it for a definition.
func (r *reader) interrupts(l, before line, margin int) bool {
	if l.Indent <= margin {
		return before.Indent > margin && bulletLength(r.text(l)) > 0
	}
	first, _ := utf8.DecodeRuneInString(r.text(l))
	goesOn := unicode.IsLower(first) && strings.Contains(r.text(before), " ") || strings.HasSuffix(r.text(before), ",")
	return l.Indent != before.Indent && !goesOn
}
