package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Replace returns the edits that give a requirement of doc the statement of another, and its verification and attributes
// where both have them. All else of it stays. Where tables are grouped by pattern, its row moves to the right one.
func Replace(doc *spec.Document, old, revised *spec.Requirement) ([]source.Edit, error) {
	batch, err := NewBatch(doc)
	if err != nil {
		return nil, err
	}
	var edits []source.Edit
	set := func(was source.Text, text string) {
		if doc.Layout == spec.Table {
			text = escape.Cell(text)
		} else if doc.Markdown {
			text = escape.Markdown(text)
		}
		if !was.Empty() {
			edits = append(edits, source.Edit{Span: cellOr(doc, was.Whole()), New: text})
		}
	}
	set(old.Statement.Text, inMannerOf(batch.sample, recaseFor(batch.sample, statementText(revised))))
	set(old.Pattern, patternOf(revised).Title())
	if old.Verification != nil && revised.Verification != nil {
		set(old.Verification.Text, revised.VerificationText())
	}
	for _, a := range revised.Attributes {
		set(old.Attribute(a.Name), a.Value.Plain)
	}
	if doc.Layout != spec.Table {
		return edits, nil
	}
	return (&inserter{doc: doc, file: doc.File, batch: batch, r: revised}).regrouped(old, edits), nil
}

// cellOr widens a span in a table to all the text of its cell, so that no half of some markup is left.
func cellOr(doc *spec.Document, span source.Span) source.Span {
	if doc.Layout != spec.Table {
		return span
	}
	line := doc.File.LineAt(span.Start)
	start := line.Start
	for _, cell := range splitRow(doc.File.Slice(line)) {
		if end := start + len(cell); start <= span.Start && span.End <= end {
			return source.Span{Start: end - len(strings.TrimLeft(cell, " ")), End: start + len(strings.TrimRight(cell, " "))}
		}
		start += len(cell) + len("|")
	}
	return span
}

// regrouped returns some edits of a row, or those that move the edited row if its table is now that of another pattern.
func (in *inserter) regrouped(old *spec.Requirement, edits []source.Edit) []source.Edit {
	own, pattern, area := in.gridOf(old), patternOf(in.r), strings.ToLower(old.Area)
	if own.pattern == "" || own.pattern == pattern {
		return edits
	}
	if same := in.batch.last[trait{area: area, pattern: pattern}]; same != nil && !slices.Equal(in.gridOf(same).columns, own.columns) {
		return edits // its cells would stand under other headings
	}
	line := in.file.LineAt(old.Span.Start)
	in.written = in.file.Slice(line)
	slices.SortFunc(edits, func(a, b source.Edit) int { return b.Span.Start - a.Span.Start })
	for _, edit := range edits {
		in.written = in.written[:edit.Span.Start-line.Start] + edit.New + in.written[edit.Span.End-line.Start:]
	}
	gone := source.Span{Start: line.Start - 1, End: line.End}
	if top := in.file.Line(line.Start) - len(own.head); own.end == line.End && in.file.Slice(in.file.LineSpan(top)) == own.head[0] {
		// The table has no other row, so it goes too, with its heading if nothing stands between them.
		gone.Start = in.end(in.file.LineSpan(top).Start)
		if above := in.file.LineAt(gone.Start); headingLevel(in.file.Slice(above)) > 0 {
			gone.Start = in.end(above.Start)
		}
	}
	return []source.Edit{{Span: gone}, in.inPatternTable(area, own, pattern)}
}
