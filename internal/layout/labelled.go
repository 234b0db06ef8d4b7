package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// readLabelled reads a table that has its field names down the side, and reports whether it holds a requirement.
func (r *reader) readLabelled(table *block) bool {
	count := len(r.doc.Requirements)
	records := labelledRecords(table.of.Rows)
	for _, record := range records {
		r.readLabelledRecord(record)
	}
	if len(records) == 1 && len(r.doc.Requirements) > count {
		r.doc.Requirements[count].Span = table.span
	}
	return len(r.doc.Requirements) > count
}

func (r *reader) readLabelledRecord(values []value) {
	for _, choice := range r.choices {
		field, name := SplitChoice(choice)
		if i := slices.IndexFunc(values, func(v value) bool { return sameName(v.Name, name) }); i >= 0 {
			values[i].Field, r.matched = field, true
		}
	}
	if id := valueOf(values, spec.IDField); !isStated(values) &&
		(valueOf(values, spec.StatementField) == "" || !isRequirementKind(id) && !sameKind(id, r.lastID())) {
		return
	}
	b := body{reader: r, requirement: r.add(values[0].Span, source.Span{Start: values[0].Span.Start, End: values[len(values)-1].Span.End})}
	b.readValues(values)
}

// isStated reports labels and values of which one is plainly a requirement's statement.
func isStated(values []value) bool {
	return slices.ContainsFunc(values, func(v value) bool {
		return v.Field == spec.StatementField && (isPlainlyShall(v.Plain) || statementRank(v.Name) >= 3 && isWorded(v.Plain))
	})
}

// isWorded takes in a sentence that is still in question, as one that could not be converted is.
func isWorded(text string) bool {
	return readsAsRequirement(text) && !isLegend(text) || strings.Contains(text, "[CLARIFY: ")
}

func labelledValue(label string, cell *outline.Cell) value {
	label = strings.TrimSuffix(label, ":")
	if LooksLikeID(label) {
		return value{Column{Name: label}, cell}
	}
	return value{Column{label, ColumnField(label)}, cell}
}

// labelledRecords pairs each label with the cell after it, and starts a record where the first label comes again.
// It returns none for a table that has its names along the top, or has none.
func labelledRecords(rows []outline.Row) [][]value {
	var records [][]value
	for i, row := range rows {
		values, ok := labelledRow(row)
		if len(values) == 1 && isHeadRow(values[0], rows[i+1:]) {
			values = headValues(row, values[0].Cell)
		}
		switch {
		case !ok:
			return nil
		case len(records) == 0 && len(values) == 1 && hasWord(values[0].Plain, "value", "content", "details"):
			continue
		case len(records) == 0 && slices.ContainsFunc(values, isColumnName), i == headerSearch && !isLabelled(records):
			return nil
		}
		for _, v := range values {
			if n := len(records); n == 0 || strings.EqualFold(records[n-1][0].Name, v.Name) && !row.Cells[0].Merged {
				records = append(records, nil)
			}
			records[len(records)-1] = append(records[len(records)-1], v)
		}
	}
	if !isLabelled(records) {
		return nil
	}
	for _, record := range records {
		chooseStatement(record)
	}
	return records
}

// isHeadRow reports an ID in place of a label, above labels.
func isHeadRow(v value, below []outline.Row) bool {
	if len(below) == 0 || spec.LeadingID(v.Name) != len(v.Name) {
		return false
	}
	label := cellAt(below[0], 0).Plain
	return !LooksLikeID(label) && filledIn(below[0]) > 1 && (ColumnField(label) != spec.OtherField || isAsideName(label))
}

// headValues returns a row's ID, and its title or statement.
func headValues(row outline.Row, text *outline.Cell) []value {
	name := titleColumn
	if readsAsRequirement(text.Plain) {
		name = statementColumn
	}
	return []value{labelledValue(idColumn, &row.Cells[0]), labelledValue(name, text)}
}

// isColumnName reports a pair such as "ID | Requirement", which is a header.
func isColumnName(v value) bool {
	return v.Field != spec.OtherField && len(v.Plain) < 40 && !LooksLikeID(v.Plain) && ColumnField(v.Plain) != spec.OtherField
}

func isLabelled(records [][]value) bool {
	if len(records) == 0 {
		return false
	}
	known := 0
	for _, v := range records[0] {
		known += oneIf(v.Field != spec.OtherField) + oneIf(v.Field == spec.PatternField ||
			v.Field == spec.PriorityField && v.Name != records[0][0].Name)
	}
	return known > 1 || isStated(records[0])
}

// chooseStatement leaves the statement to the value with the strongest modal, as between "Requirement" and "Description".
func chooseStatement(values []value) {
	best := -1
	for i, v := range values {
		if v.Field == spec.StatementField && (best < 0 || spec.ModalIn(v.Plain) > spec.ModalIn(values[best].Plain)) {
			best = i
		}
	}
	for i := range values {
		switch v := &values[i]; {
		case v.Field != spec.StatementField || v.Name == values[best].Name:
		case LooksLikeID(v.Plain):
			v.Field = spec.IDField
		default:
			v.Field = spec.OtherField
		}
	}
}

// labelledRow returns a row's labels and values. It reports false for a row that cannot be such.
func labelledRow(row outline.Row) (values []value, ok bool) {
	var filled []*outline.Cell
	for i := range row.Cells {
		if !row.Cells[i].Empty() {
			filled = append(filled, &row.Cells[i])
		}
	}
	switch {
	case len(filled) == 1:
		return labelLone(row, filled[0]), len(row.Cells) > 1 || ColumnField(filled[0].Plain) != spec.StatementField ||
			strings.Contains(filled[0].Plain, ":")
	case len(filled)%2 == 1, len(filled) > 0 && len(filled[0].Plain) > longestLabel:
		return nil, false
	}
	for pair := range slices.Chunk(filled, 2) {
		values = append(values, labelledValue(pair[0].Plain, pair[1]))
	}
	return values, true
}

// labelLone returns the values of a row with one filled cell.
func labelLone(row outline.Row, cell *outline.Cell) []value {
	part := func(text source.Text) *outline.Cell {
		return &outline.Cell{Text: outline.Text{Text: text}, Span: text.Whole()}
	}
	o, shall := splitOpening(cell.Text.Text), spec.ModalIn(cell.Plain) == spec.Shall
	switch name, at := splitLabel(line{plain: cell.Plain}); {
	case !o.id.Empty() && !shall:
		return []value{labelledValue(idColumn, part(o.id)), labelledValue(titleColumn, part(o.rest))}
	case at > 0 && (ColumnField(name) != spec.OtherField || isAsideName(name)) && (at < len(cell.Plain) || len(row.Cells) == 1):
		return []value{labelledValue(name, part(cell.From(at)))}
	case shall:
		return []value{labelledValue(statementColumn, cell)}
	case len(row.Cells) > 1 && !row.Cells[0].Empty():
		return []value{labelledValue(cell.Plain, &row.Cells[1])}
	}
	return nil
}
