package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// readRows reads the body of a table that has a statement column.
func (r *reader) readRows(t *Table, rows []outline.Row) {
	var previous body
	values := make([]value, 0, len(t.Columns))
	for i := t.First; i < t.End; i++ {
		row := rows[i]
		statement := cellAt(row, t.Statement)
		if filledIn(row) == 0 || t.Header >= 0 && repeats(row, rows[t.Header]) || isDeleted(statement) {
			continue
		}
		if heading, skip := t.heading(rows, i); skip {
			if heading != "" {
				r.place().area, previous = withoutNumber(heading), body{}
			}
			continue
		}
		row = r.withoutSurplus(row, rows[max(t.Header, 0)])
		switch stray, isStray := t.stray(row); {
		case isStray && r.sheet:
			r.unread(stray.Span, fmt.Sprintf("this stands outside the column of requirements, %s, so it was not checked",
				t.describe(t.Statement)[0]),
				"move it into that column")
		case isStray:
		case previous.requirement != nil && t.continues(row):
			previous.requirement.Span.End = row.Span.End
			previous.readValues(t.values(values, row, false))
		case !r.sheet && t.isProse(row):
		case previous.requirement != nil && t.Statement > 0 && isBanner(row, len(t.Columns)):
			previous.requirement.Span.End = row.Span.End
			previous.set(spec.NotesField, "", row.Cells[0].Text.Text, row.Span)
		case t.isRequirement(row):
			previous = body{reader: r, requirement: r.add(row.Span, row.Span)}
			if r.file.Composed() && !statement.Merged {
				previous.requirement.Heading = statement.Span
			}
			previous.readValues(t.values(values, row, true))
		}
	}
}

// withoutSurplus drops and reports the cells that Markdown does not show, because the header has no column for them.
func (r *reader) withoutSurplus(row, header outline.Row) outline.Row {
	surplus := row.Cells[min(len(header.Cells), len(row.Cells)):]
	if r.outline.Markdown && slices.ContainsFunc(surplus, func(cell outline.Cell) bool { return !cell.Empty() }) {
		r.unread(source.Span{Start: surplus[0].Span.Start, End: row.Span.End},
			fmt.Sprintf("this row has %d cells but its table has %d columns, so its end was not read", len(row.Cells), len(header.Cells)),
			`write "\|" for a pipe inside a cell`)
		row.Cells = row.Cells[:len(header.Cells)]
	}
	return row
}

// values pairs the cells of a row with their columns.
func (t *Table) values(values []value, row outline.Row, withMerged bool) []value {
	for i, column := range t.Columns {
		if i >= len(row.Cells) && column.Field != spec.VerificationField {
			continue
		}
		cell := cellAt(row, i)
		if cell.Merged && !withMerged || cell.Empty() && column.Field != spec.VerificationField {
			continue
		}
		if column.Name == "" {
			column.Name = "Column " + Letter(i)
		}
		values = append(values, value{column, cell})
	}
	return values
}

func (t *Table) text(row outline.Row, field spec.Field) string {
	for i, cell := range row.Cells {
		if t.Columns[i].Field == field {
			return cell.Plain
		}
	}
	return ""
}

// heading reports whether a row is no requirement, and returns its text if it opens a section.
func (t *Table) heading(rows []outline.Row, index int) (text string, skip bool) {
	row := rows[index]
	id, statement := t.text(row, spec.IDField), t.text(row, spec.StatementField)
	if hasShall(statement) {
		return "", false
	}
	title := cmp.Or(t.text(row, headingField), t.text(row, spec.TitleField))
	switch kind := kindOfRow(t.text(row, kindField)); {
	case kind == headingRow:
		return cmp.Or(title, statement), true
	case kind == remarkRow:
		return "", true
	case statement == "" && t.text(row, headingField) != "":
		return title, true
	case filledIn(row) == 1 && !cellAt(row, t.ID).Merged:
		return t.loneHeading(row)
	case looksLikeHeading(statement) && outlineNumber(statement) > 0 && strings.Contains(statement[:outlineNumber(statement)], "."):
		return statement, true
	case filledIn(row) == 2 && outlineNumber(id+" ") == len(id) && id != "" && looksLikeHeading(cmp.Or(statement, title)) &&
		t.opensLevel(rows, index):
		return cmp.Or(statement, title), true
	}
	return "", false
}

// loneHeading judges a row with one filled cell.
func (t *Table) loneHeading(row outline.Row) (text string, skip bool) {
	for i, cell := range row.Cells {
		if cell.Merged || cell.Empty() || !looksLikeHeading(cell.Plain) || LooksLikeID(cell.Plain) {
			continue
		}
		if i == t.Statement {
			// Without IDs, a short line is a heading only among sentences.
			return cell.Plain, t.ID >= 0 || t.Sure && strings.Count(cell.Plain, " ") < 4
		}
		if i < t.Statement || i == t.ID || t.Columns[i].Field == spec.AreaField {
			return cell.Plain, true
		}
	}
	return "", false
}

// opensLevel reports whether the next row's ID extends this one's, as "3.1" extends "3".
func (t *Table) opensLevel(rows []outline.Row, index int) bool {
	id := strings.TrimSuffix(t.text(rows[index], spec.IDField), ".")
	for _, row := range rows[index+1 : t.End] {
		if filledIn(row) > 0 {
			return strings.HasPrefix(t.text(row, spec.IDField), id+".")
		}
	}
	return false
}

// stray returns a requirement that is alone in its row, in the wrong column.
func (t *Table) stray(row outline.Row) (*outline.Cell, bool) {
	if filledIn(row) == 1 && cellAt(row, t.Statement).Empty() {
		for i, cell := range row.Cells {
			if hasShall(cell.Plain) && !cell.Merged && (i < t.Statement || statementRank(t.Columns[i].Name) >= 0) {
				return &row.Cells[i], true
			}
		}
	}
	return nil, false
}

// continues reports whether a row only adds to the requirement above it.
func (t *Table) continues(row outline.Row) bool {
	id, statement := cellAt(row, t.ID), cellAt(row, t.Statement)
	if id.Merged && !id.Empty() {
		return true
	}
	if !id.Empty() || statement.Empty() && t.text(row, spec.TitleField) != "" {
		return false
	}
	return statement.Merged || statement.Empty() &&
		t.text(row, spec.CriteriaField)+t.text(row, spec.VerificationField)+t.text(row, spec.NotesField) != ""
}

// isRequirement tells a requirement, even one with no text, from a row of totals.
func (t *Table) isRequirement(row outline.Row) bool {
	return strings.ContainsFunc(cellAt(row, t.Statement).Plain, unicode.IsLetter) || LooksLikeID(cellAt(row, t.ID).Plain) ||
		t.text(row, spec.TitleField) != "" && filledIn(row) > 1
}

func hasShall(text string) bool { return spec.ModalIn(text) == spec.Shall }

// readsAsRequirement tells "The pump must stop" from a priority such as "Must have".
func readsAsRequirement(text string) bool {
	return hasShall(text) || spec.ModalIn(text) != spec.NoModal && strings.Count(text, " ") >= 3
}

// looksLikeHeading reports whether text is short and is no sentence.
func looksLikeHeading(text string) bool {
	return text != "" && strings.Count(text, " ") < 10 && !strings.HasSuffix(text, ".") && !readsAsRequirement(text)
}

// outlineNumber returns the length of the "3.2" or "3.2.1." that opens a text, or 0.
func outlineNumber(text string) int {
	end := len(text) - len(strings.TrimLeft(text, "0123456789."))
	if end == 0 || text[0] == '.' || end == len(text) || text[end] != ' ' {
		return 0
	}
	return end
}

// withoutNumber returns a heading less its outline number.
func withoutNumber(heading string) string {
	return withoutIndent(heading[outlineNumber(heading):])
}

// isProse reports a row of a document's table that has no ID where the others do, and does not open with a requirement.
func (t *Table) isProse(row outline.Row) bool {
	statement := cellAt(row, t.Statement)
	if t.ID < 0 || !cellAt(row, t.ID).Empty() || statement.Empty() {
		return false
	}
	return spec.ModalIn(statement.Plain) == spec.NoModal ||
		len(statement.Blocks) > 1 && spec.ModalIn(statement.Blocks[0].Plain) == spec.NoModal
}

// isDeleted reports a statement that is struck out, or has given way to a word that says so.
func isDeleted(statement *outline.Cell) bool {
	return statement.Empty() && isStruck(&statement.Text) ||
		hasWord(strings.Trim(statement.Plain, "[]().<>"), "deleted", "removed", "withdrawn", "reserved", "obsolete", "not used")
}
