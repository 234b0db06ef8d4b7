// Package asciidoc reads AsciiDoc. It follows no include, and reads both branches of a conditional.
package asciidoc

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Read returns the outline of a document. A block with a style of the author's own, or an ID such as REQ-1, is a record.
func Read(f *source.File) (*outline.Document, error) {
	r := reader{doc: &outline.Document{File: f}, file: f, attributes: map[string]string{}}
	r.blocks(r.withoutFrontMatter(markup.Split(f, source.Span{End: len(f.Text)})), place{})
	if r.err != nil {
		return nil, r.err
	}
	for i := range r.doc.Blocks { // a chapter in a file of its own starts at "=="
		if block := &r.doc.Blocks[i]; block.Kind == outline.Heading {
			block.Level -= r.topLevel - 1
		}
	}
	return r.doc, nil
}

type line = markup.Line

type reader struct {
	doc *outline.Document
	// file is the document's, or an excerpt of it.
	file               *source.File
	attributes, labels map[string]string
	// asides are the comments and footnotes inside the current block.
	asides   []source.Span
	topLevel uint8
	nesting  int
	err      error
}

// place is what a block takes from those around it.
type place struct {
	depth           uint8
	quoted, inTable bool
}

// container is the state of reading a document, a delimited block or a cell.
type container struct {
	place
	outer place
	lists []list
	// attached is set after a "+", which joins the next block to the item before.
	attached, afterBlank bool
	header               header
}

func (r *reader) text(l line) string { return r.file.Slice(l.Span) }

func (r *reader) add(in place, block outline.Block) {
	block.Depth, block.Quoted = in.depth, in.quoted
	r.doc.Blocks = append(r.doc.Blocks, block)
}

func (r *reader) fail(err error, at int) {
	if err != nil && r.err == nil {
		r.err = &source.Error{Path: r.file.Path, Line: r.file.Line(at), Err: err}
	}
}

func (r *reader) withoutFrontMatter(lines []line) []line {
	if r.text(lines[0]) == "---" {
		if end := slices.IndexFunc(lines[1:], func(l line) bool { return r.text(l) == "---" }); end >= 0 {
			r.verbatim(outline.Comment, lines[:end+2], lines[1:end+1], "", place{})
			return lines[end+2:]
		}
	}
	return lines
}

func (r *reader) blocks(lines []line, in place) {
	if r.nesting++; r.nesting > markup.MaxDepth && len(lines) > 0 {
		r.fail(markup.ErrTooDeep, lines[0].Start)
	}
	c := container{place: in, outer: in}
	for len(lines) > 0 && r.err == nil {
		n := r.prelude(lines, &c)
		if n == 0 {
			n = r.block(lines, &c)
			c.header, c.attached, c.afterBlank = header{}, false, false
		}
		if lines = lines[n:]; !in.inTable {
			r.addAsides(c.place)
		}
	}
	r.nesting--
}

func (r *reader) addAsides(in place) {
	for _, span := range r.asides {
		inside := span
		if strings.HasPrefix(r.file.Slice(span), "//") {
			inside.Start += 2
		}
		r.add(in, outline.Block{Kind: outline.Comment, Span: span, Text: markup.Lines(r.file, inside)})
	}
	r.asides = r.asides[:0]
}

// prelude reads the lines that stand between blocks or describe the next one, and returns how many there are.
func (r *reader) prelude(lines []line, c *container) int {
	l, text := lines[0], r.text(lines[0])
	switch {
	case l.Empty():
		c.afterBlank = true
	case text == "+" && len(c.lists) > 0:
		if c.attached = true; c.afterBlank && len(c.lists) > 1 {
			c.keepLists(len(c.lists) - 1)
		}
	case l.Indent > 0:
		return 0
	case isDirective(text):
		r.directive(l, c)
	case isComment(text):
		r.asides = append(r.asides, l.Span)
		c.endListsAfterBlank()
	case isAttributeList(text):
		c.endListsAfterBlank()
		c.header.read(r.file, l.Span)
	case len(text) > 1 && text[0] == '.' && text[1] != '.' && text[1] != ' ' && text[1] != '\t':
		c.endListsAfterBlank()
		c.header.title = source.Span{Start: l.Start + 1, End: l.End}
	default:
		return r.attributeEntry(lines)
	}
	return 1
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "///")
}

func isDirective(text string) bool {
	if !strings.HasSuffix(text, "]") {
		return false
	}
	name, _, _ := strings.Cut(text, "::")
	return name == "ifdef" || name == "ifndef" || name == "ifeval" || name == "endif" || name == "include"
}

func (r *reader) directive(l line, c *container) {
	opening, inside, _ := strings.Cut(r.text(l), "[")
	if r.noteInclude(opening); len(inside) > 1 && (strings.HasPrefix(opening, "ifdef") || strings.HasPrefix(opening, "ifndef")) {
		r.blocks([]line{{Span: source.Span{Start: l.End - len(inside), End: l.End - 1}}}, c.place)
	}
}

func (r *reader) noteInclude(directive string) {
	if target, ok := strings.CutPrefix(directive, "include::"); ok {
		name, _, _ := strings.Cut(target, "[")
		markup.Omit(r.doc, "the included file "+name)
	}
}

// attributeEntry reads ":name: value", and returns how many lines it has.
func (r *reader) attributeEntry(lines []line) int {
	const longest = 1000
	rest, opens := strings.CutPrefix(r.text(lines[0]), ":")
	name, value, closes := strings.Cut(rest, ":")
	if !opens || !closes || name == "" || !isWordByte(name[0]) && name[0] != '!' || value != "" && value[0] != ' ' && value[0] != '\t' {
		return 0
	}
	span, n := lines[0].After(r.file, len(name)+2).Span, 1
	for ; n < len(lines) && strings.HasSuffix(r.text(lines[n-1]), ` \`); n++ {
		span.End = max(span.End, lines[n].End)
	}
	text := r.inline(span, 0)
	delete(r.attributes, strings.ToLower(strings.Trim(name, "!")))
	if !strings.Contains(name, "!") && len(text.Plain) < longest {
		r.attributes[strings.ToLower(name)] = strings.ReplaceAll(text.Plain, ` \ `, " ")
	}
	if r.nesting == 1 {
		r.doc.Fields = append(r.doc.Fields, outline.Field{Name: name, Value: outline.Cell{Text: text, Span: span}})
	}
	return n
}

// block reads the block that the lines open with, and returns how many it took.
func (r *reader) block(lines []line, c *container) int {
	text := r.text(lines[0])
	if m := markerOf(text); m.length > 0 && !isRule(text) && headingLevel(text) == 0 {
		return r.item(lines, m, c)
	}
	if !c.attached && lines[0].Indent == 0 {
		c.keepLists(0)
	}
	if n := r.heading(lines, c); n > 0 {
		return n
	}
	first, isRecord := len(r.doc.Blocks), c.header.makesRecord()
	if !isRecord {
		r.caption(c)
	}
	n := r.content(lines, c)
	if isRecord {
		r.record(first, markup.Cover(lines[:n]), c)
	}
	return n
}

func (r *reader) caption(c *container) {
	if title := c.header.title; !title.Empty() {
		r.add(c.place, outline.Block{Span: title, Text: r.inline(title, outline.Bold)})
	}
}

func (r *reader) content(lines []line, c *container) int {
	switch text := r.text(lines[0]); {
	case lines[0].Indent == 0 && isDelimiter(text):
		return r.delimited(lines, c)
	case isRule(text):
		r.add(c.place, outline.Block{Kind: outline.Rule, Span: lines[0].Span})
		return 1
	case text == "<<<", isBlockMacro(text):
		if strings.HasPrefix(text, "image::") {
			markup.Picture(r.doc)
		}
		return 1
	}
	n, in := r.paragraphLength(lines, len(c.lists) > 0), c.place
	switch style := c.header.style; {
	case style == "comment":
		r.verbatim(outline.Comment, lines[:n], lines[:n], "", in)
	case isVerbatim(style), lines[0].Indent > 0 && style != "normal":
		r.verbatim(outline.Code, lines[:n], lines[:n], c.header.language(), in)
	case strings.HasPrefix(r.text(lines[0]), "> "):
		quoted := slices.Clone(lines[:n])
		for i, l := range quoted {
			if strings.HasPrefix(r.text(l), ">") {
				quoted[i] = line{Span: l.After(r.file, 1).Span}
			}
		}
		in.quoted = true
		r.blocks(quoted, in)
	default:
		in.quoted = in.quoted || isSetApart(style)
		r.paragraph(markup.Cover(lines[:n]), in)
	}
	return n
}

func (r *reader) paragraph(span source.Span, in place) {
	if text := r.inline(span, 0); !text.Empty() || len(text.Marks) > 0 {
		r.add(in, outline.Block{Span: span, Text: text})
	}
}

func (r *reader) paragraphLength(lines []line, inList bool) int {
	n := 1
	for ; n < len(lines) && !lines[n].Empty(); n++ {
		text := r.text(lines[n])
		if lines[n].Indent == 0 && (isDelimiter(text) || isAttributeList(text)) || inList && text == "+" {
			break
		}
		if (inList || strings.HasSuffix(r.text(lines[n-1]), ":")) && !isComment(text) && markerOf(text).length > 0 {
			break
		}
	}
	return n
}

func headingLevel(text string) int {
	level := len(text) - len(strings.TrimLeft(text, text[:1]))
	if text[0] != '=' && text[0] != '#' || level > 7 || level == len(text) || text[level] != ' ' && text[level] != '\t' {
		return 0
	}
	return level
}

func (r *reader) heading(lines []line, c *container) int {
	text := r.text(lines[0])
	title, level, n := lines[0].Span, headingLevel(text), 1
	if level > 0 {
		title = lines[0].After(r.file, level).Span
		title.End = title.Start + len(strings.TrimSuffix(r.file.Slice(title), " "+text[:level]))
	} else if len(lines) > 1 && !lines[1].Empty() && !isDelimiter(text) && !c.attached {
		under := r.text(lines[1]) // the older form, with a line of the title's length under it
		if strings.Trim(under, under[:1]) == "" && max(len(under)-len([]rune(text)), len([]rune(text))-len(under)) < 2 {
			level, n = strings.IndexByte("=-~^+", under[0])+1, 2
		}
	}
	if level == 0 || lines[0].Indent > 0 {
		return 0
	}
	if r.topLevel == 0 || uint8(level) < r.topLevel {
		r.topLevel = uint8(level)
	}
	r.add(c.place, outline.Block{Kind: outline.Heading, Level: uint8(level), Span: markup.Cover(lines[:n]), Text: r.inline(title, 0)})
	return n
}

func isRule(text string) bool {
	return text == "---" || text == "***" || text == "- - -" || text == "* * *" || len(text) >= 3 && strings.Trim(text, "'") == ""
}

func isBlockMacro(text string) bool {
	name, rest, ok := strings.Cut(text, "::")
	return ok && strings.HasSuffix(rest, "]") && rest[0] != ' ' && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") == ""
}

func isDelimiter(text string) bool {
	switch {
	case text == "--":
		return true
	case strings.HasPrefix(text, "```"):
		return !strings.Contains(text[3:], "`")
	case len(text) < 4 || text[1] != text[len(text)-1]:
		return false
	}
	return isTableDelimiter(text) || strings.IndexByte("-.=*_+/", text[0]) >= 0 && strings.Trim(text, text[:1]) == ""
}

func isTableDelimiter(text string) bool {
	return strings.IndexByte("|,:!", text[0]) >= 0 && strings.Trim(text[1:], "=") == ""
}

func (r *reader) delimited(lines []line, c *container) int {
	opening, language := r.text(lines[0]), c.header.language()
	if named, ok := strings.CutPrefix(opening, "```"); ok {
		opening, language = "```", strings.TrimSpace(named)
	}
	inside, n := lines[1:], len(lines)
	if end := slices.IndexFunc(inside, func(l line) bool { return l.Indent == 0 && r.text(l) == opening }); end >= 0 {
		inside, n = inside[:end], end+2
	}
	switch style, in := c.header.style, c.place; {
	case opening[0] == '/', style == "comment":
		r.verbatim(outline.Comment, lines[:n], inside, "", in)
	case isTableDelimiter(opening):
		r.table(lines[:n], inside, c)
		return n
	case isVerbatim(style), opening != "--" && strings.IndexByte("-.+`", opening[0]) >= 0:
		r.verbatim(outline.Code, lines[:n], inside, language, in)
	default:
		in.quoted = in.quoted || opening[0] == '_' || isSetApart(style)
		r.blocks(inside, in)
		return n
	}
	r.doc.Blocks[len(r.doc.Blocks)-1].Unclosed = len(inside)+1 == n
	return n
}

func (r *reader) verbatim(kind outline.Kind, whole, inside []line, language string, in place) {
	r.add(in, outline.Block{Kind: kind, Name: language, Span: markup.Cover(whole), Text: markup.Lines(r.file, markup.Cover(inside))})
}

// record puts the blocks from first on into a record, with the attributes before them as its fields. Code and tables stay as they are.
func (r *reader) record(first int, span source.Span, c *container) {
	h, inner := &c.header, r.doc.Blocks[first:]
	isStructure := func(b outline.Block) bool { return b.Kind == outline.Record || b.Kind == outline.Heading }
	if len(inner) == 0 || inner[0].Kind == outline.Code || inner[0].Kind == outline.Table || slices.ContainsFunc(inner, isStructure) {
		if !h.title.Empty() {
			caption := outline.Block{Span: h.title, Text: r.inline(h.title, outline.Bold), Depth: c.depth, Quoted: c.quoted}
			r.doc.Blocks = slices.Insert(r.doc.Blocks, first, caption)
		}
		return
	}
	var fields []outline.Field
	if !h.title.Empty() {
		fields = append(fields, outline.Field{Name: "title", Value: outline.Cell{Text: r.inline(h.title, 0), Span: h.title}})
		span.Start = min(span.Start, h.title.Start-1)
	}
	for _, a := range h.named {
		fields = append(fields, outline.Field{Name: a.name, Value: markup.Value(r.file, a.value)})
	}
	fields = append(fields, outline.Field{Name: "content", Value: markup.CellOf(inner, span)})
	r.doc.Blocks, span.Start = r.doc.Blocks[:first], min(span.Start, h.start)
	r.add(c.place, outline.Block{Kind: outline.Record, Name: h.recordName(), Span: span, Fields: fields})
}
