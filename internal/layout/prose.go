package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// readProse takes what it can from a block that is no requirement, and returns the next block to read.
func (r *reader) readProse(i int) int {
	b, at := &r.blocks[i], r.place()
	traces := at.traces || at.kind == spec.NotesSection
	if r.doc.Layout == spec.Canonical && b.isText() && !at.aside && !traces && r.isStrayCriterion(b) {
		return r.readStrayCriterion(i)
	}
	r.keepProse(b)
	switch {
	case at.kind == spec.GlossarySection:
		r.readTerms(b)
	case at.kind == spec.DependenciesSection:
		r.noteDependencies(i)
	case traces, r.doc.Layout == spec.Canonical && (at.kind == spec.ContextSection || at.kind == spec.ProblemSection):
		r.noteReferences(b)
	case r.openBody == preamble && b.label != "" && b.modal() != spec.Shall:
		r.readAttribute(b)
	}
	return i + 1
}

func (r *reader) keepProse(b *block) {
	p := spec.Prose{Item: b.kind == outline.Item, Rows: b.of.Rows, Heading: b.of.Name}
	if b.isText() {
		p.Text = b.text()
	}
	if n := len(r.doc.Sections); n > 0 {
		p.Heading = r.doc.Sections[n-1].Title.Plain
	}
	r.doc.Prose = append(r.doc.Prose, p)
}

func (r *reader) readAttribute(b *block) {
	value := b.value()
	if value.Empty() {
		return
	}
	r.doc.Attributes = append(r.doc.Attributes, spec.Attribute{Name: b.label, Value: value})
}

func (r *reader) readTerms(b *block) {
	if b.kind == outline.Table {
		for _, row := range b.of.Rows[1:] {
			if cells := row.Cells; len(cells) > 1 && !cells[0].Empty() {
				r.doc.Glossary = append(r.doc.Glossary, spec.Term{Name: cells[0].Text.Text, Definition: cells[1].Text.Text})
			}
		}
		return
	}
	text := b.text()
	if name, rest := splitTitle(text.Plain); name > 0 && (b.kind == outline.Item || b.label != "" || b.marked) {
		r.doc.Glossary = append(r.doc.Glossary, spec.Term{Name: text.Slice(source.Span{End: name}), Definition: text.From(rest)})
	}
}

// readFileFields keeps the values that stand on one line.
func (r *reader) readFileFields() {
	for _, field := range r.outline.Fields {
		if value := field.Value; field.Name == "title" && r.file.Composed() {
			r.doc.Title = value.Text.Text
		} else if !value.Empty() && len(value.Marks) == 0 && !strings.HasPrefix(value.Plain, "- ") {
			r.doc.Attributes = append(r.doc.Attributes, spec.Attribute{Name: field.Name, Value: value.Text.Text})
		}
	}
}

func (r *reader) hasDiagram() bool {
	for i := range r.blocks {
		b := &r.blocks[i]
		if b.kind == outline.Code && (hasWord(b.of.Name, "mermaid", "plantuml", "puml", "dot", "graphviz", "d2", "svgbob", "ditaa") ||
			containsAny(b.plain, "──", "+--", "@startuml")) {
			return true
		}
	}
	return r.outline.HasPicture
}

func (r *reader) isFragment() bool {
	return r.doc.Layout == spec.Canonical && r.doc.Title.Empty() && len(r.doc.Sections) == 0 && len(r.doc.Requirements) > 0
}

// markdown returns the text between two offsets, whose blocks start at an index, as Markdown.
func (r *reader) markdown(from, end, i int) string {
	if r.outline.Markdown {
		body := strings.Trim(strings.TrimRight(r.file.Text[from:max(end, from)], " \t\n>"), "\n")
		if last := strings.LastIndexByte(body, '\n') + 1; strings.Trim(body[last:], "-_* ") == "" {
			body = strings.TrimRight(body[:last], "\n")
		}
		return body
	}
	var p page
	for ; i < len(r.blocks) && r.blocks[i].span.Start < end && r.blocks[i].kind != outline.Heading; i++ {
		if b := &r.blocks[i]; b.kind == outline.Item && p.Len() > 0 && r.blocks[i-1].kind == outline.Item {
			p.WriteString(b.markdown()[0] + "\n")
		} else {
			p.block(b.markdown()...)
		}
	}
	return strings.TrimSuffix(p.String(), "\n")
}

// markdown returns the lines of a block.
func (b *block) markdown() (lines []string) {
	switch b.kind {
	case outline.Paragraph:
		return []string{escape.Markdown(b.plain)}
	case outline.Item:
		marker := "- "
		if b.ordered {
			marker = b.number().Plain + ". "
		}
		return []string{strings.Repeat("    ", min(max(int(b.depth), 1), 2)-1) + marker + escape.Markdown(b.plain)}
	case outline.Code:
		for _, line := range b.lines() {
			lines = append(lines, "    "+line)
		}
	case outline.Record:
		for _, f := range b.of.Fields {
			lines = append(lines, field(f.Name, f.Value.Plain))
		}
	}
	for i, row := range b.of.Rows {
		line := "|"
		for _, cell := range row.Cells {
			line += " " + escape.Cell(cell.Plain) + " |"
		}
		if lines = append(lines, line); i == 0 {
			lines = append(lines, "|"+strings.Repeat("---|", len(row.Cells)))
		}
	}
	return lines
}
