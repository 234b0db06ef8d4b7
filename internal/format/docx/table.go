package docx

import (
	"errors"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// readTable reads a table as label-and-value blocks, as a row for each requirement, or else as so many paragraphs.
func (r *reader) readTable(cells [][]tableCell) {
	rows := make([]grid.Row, len(cells))
	for i, row := range cells {
		for _, cell := range row {
			rows[i] = append(rows[i], cell.Cell)
		}
	}
	if !isFrame(cells) && (r.readLabelled(rows) || r.readRows(rows)) {
		return
	}
	if !r.ownsSection {
		r.close()
	}
	r.readGlossary(rows)
	if !holdsStatement(rows) && !isFrame(cells) {
		r.addProse(block{rows: cells})
		return
	}
	for _, row := range cells {
		for _, cell := range row {
			r.readBlocks(cell.blocks)
		}
	}
}

func holdsShall(row grid.Row) bool {
	return slices.ContainsFunc(row, func(cell grid.Cell) bool { return grid.HasShall(cell.Text) })
}

// holdsStatement reports a table with SHALL in some row that shows no EARS template.
func holdsStatement(rows []grid.Row) bool {
	return slices.ContainsFunc(rows, func(row grid.Row) bool {
		return holdsShall(row) && !slices.ContainsFunc(row, func(cell grid.Cell) bool { return layout.IsLegend(cell.Text) })
	})
}

// isFrame reports whether a table only lays out the page around other tables or several headings.
func isFrame(cells [][]tableCell) bool {
	for _, row := range cells {
		if len(row) == 1 && slices.ContainsFunc(row[0].blocks, func(b block) bool { return b.paragraph == nil || b.heading > 0 && len(row[0].blocks) > 2 }) {
			return true
		}
	}
	return false
}

func (r *reader) readGlossary(rows []grid.Row) {
	if n := len(r.Doc.Sections); n == 0 || r.Doc.Sections[n-1].Kind != spec.GlossarySection {
		return
	}
	for _, row := range rows[min(1, len(rows)):] {
		if len(row) >= 2 && !row[0].Blank() {
			r.Doc.Glossary = append(r.Doc.Glossary, spec.Term{Name: row[0].Plain(), Definition: row[1].Plain()})
		}
	}
}

// find calls grid.Find or the like with the user's columns, and without them for a table that lacks them.
func find[T any](r *reader, rows []grid.Row, finder func([]grid.Row, []string) (T, error)) (T, error) {
	found, err := finder(rows, r.columns)
	if fault := (*grid.ColumnError)(nil); errors.As(err, &fault) && fault.Missing != "" {
		if r.unmatched == nil || slices.ContainsFunc(rows, holdsShall) {
			r.unmatched = err
		}
		return finder(rows, nil)
	}
	r.matched = true
	return found, err
}

func (r *reader) readRows(rows []grid.Row) bool {
	tables, err := find(r, rows, grid.Find)
	if err != nil && slices.ContainsFunc(rows, holdsShall) {
		r.err = err
		return true
	}
	tables = slices.DeleteFunc(tables, func(t grid.Table) bool {
		return !t.Sure || t.ID < 0 && grid.FieldOf(t.Columns[t.Statement].Name) != spec.StatementField && len(r.columns) == 0
	})
	for i := range tables {
		r.close()
		area := r.Area
		r.AddTable(&tables[i], rows)
		r.Area = area
	}
	return len(tables) > 0
}

// record is the labels and values of one requirement, as the two rows of a table.
type record struct{ labels, values grid.Row }

// readLabelled reads a table that has its field names down the side.
func (r *reader) readLabelled(rows []grid.Row) bool {
	records := splitRecords(rows)
	if len(records) == 0 || !r.isLabelled(records[0]) {
		return false
	}
	found := false
	var passed grid.Row
	for _, record := range records {
		pair := []grid.Row{record.labels, record.values}
		table, err := find(r, pair, grid.WithHeader)
		if err != nil {
			passed = append(passed, record.values...)
			continue
		}
		id, statement := record.values.Cell(table.ID), record.values.Cell(table.Statement)
		ours := r.current != nil && (id.Blank() && (r.awaitsStatement() || table.Statement < 0) || r.current.ID.Plain == strings.TrimSpace(id.Text) && r.awaitsStatement())
		switch {
		case ours:
			r.Extend(r.current, table.Fields(record.values)...)
		case table.Statement >= 0 && (grid.HasShall(statement.Text) || table.Sure && grid.LooksLikeID(id.Text) || r.knownID(id) || table.Sure && id.Blank()):
			r.open(false, table.Fields(record.values)...)
			r.kinds[prefixOf(id.Trim())] = true
			r.close()
		default:
			passed = append(passed, record.values...)
			continue
		}
		found = true
	}
	for _, cell := range passed {
		if found && grid.HasShall(cell.Text) {
			r.Doc.Unread = append(r.Doc.Unread, spec.Unread{
				Span: cell.Span(), Message: "this has no label that marks it as a requirement, so it was not checked", Help: `label it "Requirement"`,
			})
		}
	}
	return found
}

// knownID reports whether an ID is of a kind that requirements have here.
func (r *reader) knownID(id grid.Cell) bool {
	parsed, _ := spec.ParseID(strings.TrimSpace(id.Text))
	return parsed.Prefix != "" && (r.kinds[prefixOf(id.Trim())] || strings.Contains(parsed.Prefix, "REQ"))
}

// isLabelled tells labels down the side from a header along the top.
func (r *reader) isLabelled(first record) bool {
	known, statements := 0, 0
	for i, label := range first.labels {
		field := grid.FieldOf(label.Text)
		if field != spec.OtherField && i == 0 && grid.FieldOf(first.values[0].Text) == spec.StatementField && len(first.values[0].Text) < 40 {
			return false
		}
		if field != spec.OtherField {
			known++
		}
		if field == spec.StatementField && grid.HasModal(first.values[i].Text) {
			statements++
		}
	}
	return known > 1 || statements > 0 || known > 0 && len(first.labels) == 1 && r.current != nil
}

// splitRecords pairs each label with the cell after it, and starts a record where the first label comes again.
func splitRecords(rows []grid.Row) []record {
	var records []record
	add := func(label, value grid.Cell) {
		label.Text = strings.TrimSuffix(strings.TrimSpace(label.Text), ":")
		if n := len(records); n == 0 || !label.Repeat && strings.EqualFold(records[n-1].labels[0].Text, label.Text) {
			records = append(records, record{})
		}
		last := &records[len(records)-1]
		label.Repeat = false
		last.labels, last.values = append(last.labels, label), append(last.values, value)
	}
	for _, row := range rows {
		filled := slices.DeleteFunc(slices.Clone(row), grid.Cell.Blank)
		switch {
		case len(filled) == 0:
		case len(filled) == 1:
			if len(records) == 0 && len(row) == 1 && len(rows) > 1 && len(rows[1]) == 1 && grid.FieldOf(row[0].Text) == spec.StatementField && !strings.Contains(row[0].Text, ":") {
				return nil
			}
			for pair := range slices.Chunk(labelLone(row, filled[0].Trim()), 2) {
				add(pair[0], pair[1])
			}
		case len(filled[0].Text) > 80 || len(filled)%2 == 1 && len(records) == 0 && grid.FieldOf(filled[1].Text) != spec.OtherField:
			return nil
		default:
			for i := 0; i+1 < len(filled); i += 2 {
				add(filled[i], filled[i+1])
			}
		}
	}
	return records
}

// labelLone returns labels and values, in turn, for a row with one filled cell.
func labelLone(row grid.Row, cell grid.Cell) []grid.Cell {
	id, title := grid.CutID(cell)
	switch name, value, labelled := grid.CutLabel(cell); {
	case prefixOf(id) != "" && !grid.HasShall(title.Text):
		return []grid.Cell{{Text: "ID"}, id, {Text: "Title"}, title}
	case labelled && grid.IsLabel(name) && (value.Text != "" || len(row) == 1):
		return []grid.Cell{{Text: name}, value}
	case grid.HasShall(cell.Text):
		return []grid.Cell{{Text: "Requirement"}, cell}
	case len(row) > 1 && !row[0].Blank():
		return row[:2]
	}
	return nil
}
