// Package strictdoc reads StrictDoc's .sdoc files. It opens no included document and no grammar.
package strictdoc

import (
	"bytes"
	"strings"

	"github.com/earsmith/earsmith/internal/format/html"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/rst"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Is reports whether some bytes open as a StrictDoc document does.
func Is(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("[DOCUMENT]"))
}

// Read returns the outline of a document. Sections are headings, and other nodes are records.
// Each relation is a field that is named for its type, such as Parent.
func Read(f *source.File) (*outline.Document, error) {
	r := reader{doc: &outline.Document{File: f}, file: f, lines: markup.Split(f, source.Span{End: len(f.Text)}), level: 1}
	for r.lines = markup.Trim(r.lines); len(r.lines) > 0 && r.err == nil; r.lines = markup.Trim(r.lines) {
		r.node()
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.doc, nil
}

type reader struct {
	doc  *outline.Document
	file *source.File
	// lines are those that are still to be read.
	lines []markup.Line
	// markup is that of the longer values: RST unless the document's options name another.
	markup string
	level  int
	fields []field
	err    error
}

type field struct {
	name  string
	value source.Span
	// isProse is set for a value that may hold markup.
	isProse bool
}

func (r *reader) next() string { return r.file.Slice(r.lines[0].Span) }

func (r *reader) fail(at int, format string, args ...any) {
	if r.err == nil {
		r.err = source.Errorf(r.file.Path, r.file.Line(at), format, args...)
	}
}

// tagOf returns the name in "[NAME]" or "[[NAME]]", with the slash of one that closes.
func tagOf(text string) string {
	if name := strings.Trim(text, "[]"); text != "" && text[0] == '[' && text[len(text)-1] == ']' && isName(strings.TrimPrefix(name, "/")) {
		return name
	}
	return ""
}

func isName(text string) bool {
	return text != "" && 'A' <= text[0] && text[0] <= 'Z' && !strings.ContainsAny(text, " :[]")
}

func (r *reader) node() {
	span, tag := r.lines[0].Span, tagOf(r.next())
	if tag == "" {
		r.fail(span.Start, "StrictDoc expects a field or a node such as [REQUIREMENT] here; a value of several lines stands between >>> and <<<")
		return
	}
	switch r.lines = r.lines[1:]; {
	case tag == "/SECTION":
		r.level = max(r.level-1, 1)
	case tag[0] == '/':
	case tag == "GRAMMAR":
		for len(r.lines) > 0 && tagOf(r.next()) == "" {
			r.lines = r.lines[1:]
		}
	case tag == "FREETEXT":
		text := r.until("[/FREETEXT]", span)
		r.add("TEXT", source.Span{Start: span.Start, End: max(text.End, span.End)}, []field{{"STATEMENT", text, true}})
	default:
		span.End = max(span.End, r.readFields(tag == "DOCUMENT"))
		r.add(tag, span, r.fields)
	}
}

// until takes the lines up to one that closes them.
func (r *reader) until(closing string, opening source.Span) source.Span {
	for i, l := range r.lines {
		if l.Indent == 0 && r.file.Slice(l.Span) == closing {
			inside := markup.Cover(r.lines[:i])
			if r.lines = r.lines[i+1:]; inside.Empty() {
				return source.Span{Start: opening.End, End: opening.End}
			}
			return source.Span{Start: r.file.LineAt(inside.Start).Start, End: inside.End}
		}
	}
	r.fail(opening.Start, "no %s closes this text", closing)
	return source.Span{}
}

// readFields reads the fields of a node, and returns where they end.
func (r *reader) readFields(isHeader bool) (end int) {
	r.fields = r.fields[:0]
	relation := ""
	for len(r.lines) > 0 && r.err == nil && tagOf(r.next()) == "" {
		l, text := r.lines[0], r.next()
		name, _, isField := strings.Cut(text, ":")
		isNested := l.Indent > 0 || strings.HasPrefix(text, "- ")
		if belongs := l.Empty() || isField && isName(name) || isNested && (isField || isHeader); !belongs {
			return end
		}
		if r.lines = r.lines[1:]; !isField {
			continue
		}
		value := l.After(r.file, len(name)+1).Span
		switch name, end = strings.TrimPrefix(name, "- "), l.End; {
		case r.file.Slice(value) == ">>>":
			value = r.until("<<<", value)
			r.fields, end = append(r.fields, field{name, value, true}), min(value.End+len("\n<<<"), len(r.file.Text))
		case !isNested && !value.Empty():
			r.fields = append(r.fields, field{name, value, name == "STATEMENT" || name == "RATIONALE" || name == "COMMENT"})
		case name == "MARKUP":
			r.markup = r.file.Slice(value)
		case name == "TYPE":
			relation = r.file.Slice(value)
		case (name == "VALUE" || name == "PATH") && relation != "":
			r.fields = append(r.fields, field{relation, value, false})
		}
	}
	return end
}

func (r *reader) add(tag string, span source.Span, fields []field) {
	block := outline.Block{Kind: outline.Record, Name: tag, Span: span, Fields: make([]outline.Field, len(fields))}
	var title outline.Text
	for i, f := range fields {
		if block.Fields[i] = (outline.Field{Name: f.name, Value: r.value(f)}); f.name == "TITLE" {
			title = block.Fields[i].Value.Text
		}
	}
	switch tag {
	case "DOCUMENT":
		r.doc.Fields, block = block.Fields, outline.Block{Kind: outline.Heading, Level: 1, Span: span, Text: title}
	case "SECTION":
		if r.level++; r.level > markup.MaxDepth {
			r.fail(span.Start, "%w", markup.ErrTooDeep)
		}
		block = outline.Block{Kind: outline.Heading, Level: uint8(r.level), Span: span, Text: title}
	case "DOCUMENT_FROM_FILE", "FRAGMENT_FROM_FILE":
		for _, f := range fields {
			markup.Omit(r.doc, "the included file "+r.file.Slice(f.value))
		}
		return
	}
	r.doc.Blocks = append(r.doc.Blocks, block)
}

func (r *reader) value(f field) outline.Cell {
	if !f.isProse {
		return markup.Value(r.file, f.value)
	}
	var blocks []outline.Block
	var err error
	if text := r.file.Slice(f.value); strings.Contains(text, "[LINK: ") || strings.Contains(text, "[ANCHOR: ") {
		excerpt := withoutLinks(text, f.value.Start)
		inner := excerpt.File(r.file.Path)
		blocks, err = r.prose(inner, source.Span{End: len(inner.Text)})
		markup.Place(blocks, excerpt)
	} else {
		blocks, err = r.prose(r.file, f.value)
	}
	if err != nil {
		r.fail(f.value.Start, "%w", source.ErrorIn("", err).Err)
	}
	return markup.CellOf(blocks, f.value)
}

func (r *reader) prose(f *source.File, span source.Span) ([]outline.Block, error) {
	switch r.markup {
	case "Text":
		return []outline.Block{{Span: span, Text: markup.Lines(f, span)}}, nil
	case "HTML":
		return html.Blocks(f, span)
	case "Markdown":
		return markdown.Blocks(f, span)
	}
	inner := outline.Document{Omitted: r.doc.Omitted}
	err := rst.Append(&inner, f, span)
	r.doc.Omitted = inner.Omitted
	return inner.Blocks, err
}

// withoutLinks shows "[LINK: REQ-1]" as its ID, and "[ANCHOR: name]" not at all.
func withoutLinks(text string, offset int) *source.Excerpt {
	excerpt, done := new(source.Excerpt), 0
	for at := 0; at < len(text); at++ {
		isLink := strings.HasPrefix(text[at:], "[LINK: ")
		if !isLink && !strings.HasPrefix(text[at:], "[ANCHOR: ") {
			continue
		}
		if inside, _, closed := strings.Cut(text[at:min(at+300, len(text))], "]"); closed {
			if excerpt.Copy(text[done:at], offset+done); isLink {
				excerpt.Copy(inside[len("[LINK: "):], offset+at+len("[LINK: "))
			}
			at += len(inside)
			done = at + 1
		}
	}
	excerpt.Copy(text[done:], offset+done)
	return excerpt
}
