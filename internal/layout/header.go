package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Table is a run of rows under one header.
type Table struct {
	// Header is the index of the header row, or -1 when there is none. Rows First to End are the body.
	Header, First, End int
	Columns            []Column
	// Statement and ID are indexes into Columns, or -1.
	Statement, ID int
	// Sure reports that the statements are plainly requirements, whatever the columns are called.
	Sure bool
	// IsSpec reports that the table is a list of requirements, and not data that happens to hold some.
	IsSpec bool
	// statements counts the cells of that column, and chosen is set where the user named it.
	statements tally
	chosen     bool
}

// Column is a column's heading, with what it holds.
type Column struct {
	Name  string
	Field spec.Field
}

// headerSearch is the number of rows in which a header is looked for.
const headerSearch = 40

// FindTables divides rows into tables and works out their columns. Each of choices is a column's name or letter,
// after an optional "FIELD=". Where several columns could hold the statements, it takes the likeliest and returns a ColumnError too.
func FindTables(rows []outline.Row, choices []string) ([]Table, error) {
	return findTables(rows, choices, nil)
}

// findTables gives rows that have no header the columns of the previous table, if they are as many.
func findTables(rows []outline.Row, choices []string, previous *Table) (tables []Table, err error) {
	for header, first := findHeader(rows, choices), 0; first < len(rows); {
		table := Table{Header: header, First: header + 1, End: nextHeader(rows, header)}
		if header < 0 && previous != nil && len(previous.Columns) == len(rows[0].Cells) && previous.name(previous.Statement) != "" {
			table.Columns = previous.Columns
		}
		err = cmp.Or(err, table.assign(rows, choices))
		tables = append(tables, table)
		header, first = table.End, table.End
	}
	return tables, err
}

// cellAt returns a column's cell, which is empty past the end of the row.
func cellAt(row outline.Row, column int) *outline.Cell {
	if column < 0 || column >= len(row.Cells) {
		return &outline.Cell{Span: source.Span{Start: row.Span.End, End: row.Span.End}}
	}
	return &row.Cells[column]
}

// filledIn counts the cells that hold text of their own.
func filledIn(row outline.Row) int {
	count := 0
	for i := range row.Cells {
		count += oneIf(!row.Cells[i].Merged && !row.Cells[i].Empty())
	}
	return count
}

func modalOfRow(row outline.Row) (modal spec.Modal) {
	for i := range row.Cells {
		modal = max(modal, spec.ModalIn(row.Cells[i].Plain))
	}
	return modal
}

// Letter returns a column's name in a spreadsheet: "A" for 0.
func Letter(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letter(column/26-1) + Letter(column%26)
}

// findHeader returns the row that names the most fields, or else the fullest one above the first statement.
func findHeader(rows []outline.Row, choices []string) int {
	if len(rows) > 0 && rows[0].Header && (len(rows) == 1 || !rows[1].Header) && filledIn(rows[0]) > 1 && !holdsData(rows[0]) {
		return 0
	}
	best, bestScore, bestFilled, statements, seen := -1, 0, 0, 0, 0
	for i, row := range rows {
		filled := filledIn(row)
		if filled == 0 {
			continue
		}
		if seen++; seen > headerSearch {
			break
		}
		score, _ := headerScore(row, choices)
		if score < 2 && slices.ContainsFunc(row.Cells, func(c outline.Cell) bool { return readsAsRequirement(c.Plain) }) {
			// A lone sentence above the header is an instruction; a row of several cells is data.
			if statements++; filled > 1 && bestScore > 0 {
				break
			}
			continue
		}
		if score < 2 && (statements > 0 || bestScore >= 2) || holdsData(row) && score < 2 {
			continue
		}
		// A title such as "Requirements" names one field too, so at that score a fuller row wins.
		if score > max(bestScore, 1) || bestScore < 2 && (filled > max(bestFilled, 1) || filled >= bestFilled && score > bestScore) {
			best, bestScore, bestFilled = i, score, filled
		}
	}
	return best
}

func holdsData(row outline.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c outline.Cell) bool { return LooksLikeID(c.Plain) })
}

// headerScore counts the different fields that a row names, and reports whether ID and statement are among them.
func headerScore(row outline.Row, choices []string) (score int, full bool) {
	var named [256]bool
	for _, cell := range row.Cells {
		if cell.Merged || len(cell.Plain) > 100 || cell.Empty() {
			continue
		}
		if slices.ContainsFunc(choices, func(choice string) bool { _, name := SplitChoice(choice); return sameName(cell.Plain, name) }) {
			score += 2
		}
		if field := ColumnField(cell.Plain); field != spec.OtherField && !named[field] && !LooksLikeID(cell.Plain) &&
			!hasShall(cell.Plain) {
			named[field] = true
			score++
		}
	}
	return score, named[spec.IDField] && named[spec.StatementField]
}

// nextHeader returns where another table with other columns starts.
func nextHeader(rows []outline.Row, header int) int {
	for i := header + 1; i < len(rows); i++ {
		if holdsData(rows[i]) || header >= 0 && repeats(rows[i], rows[header]) {
			continue
		}
		if _, full := headerScore(rows[i], nil); full {
			return i
		}
	}
	return len(rows)
}

// repeats reports whether a row is the header again, as at the top of a printed page.
func repeats(row, header outline.Row) bool {
	for i := range max(len(row.Cells), len(header.Cells)) {
		if !strings.EqualFold(cellAt(row, i).Plain, cellAt(header, i).Plain) {
			return false
		}
	}
	return true
}

func sameName(heading, name string) bool {
	return heading != "" && (strings.EqualFold(heading, name) || strings.EqualFold(bareName(heading), name))
}

// SplitChoice reads "id=Key", or "Description" for the statements.
func SplitChoice(choice string) (spec.Field, string) {
	if label, name, ok := strings.Cut(choice, "="); ok && spec.FieldOf(label) != spec.OtherField {
		return spec.FieldOf(label), strings.TrimSpace(name)
	}
	return spec.StatementField, strings.TrimSpace(choice)
}

// ColumnError says that the user has to name a column, or named one that is not there.
type ColumnError struct {
	// Row is the index of the header row, or -1.
	Row int
	// Missing is the name that matched no column. It is empty when several columns could hold the statements.
	Missing    string
	Candidates []string
	// Identified reports that a column is named as that of IDs.
	Identified bool
}

func (e *ColumnError) Error() string {
	list := strings.Join(e.Candidates, ", ")
	if e.Missing != "" {
		return fmt.Sprintf("there is no column %q; the columns are %s", e.Missing, list)
	}
	return fmt.Sprintf("more than one column could hold the requirements: %s; name one with --column, or in the settings", list)
}

// describe lists columns for a message, by letter and name; with no indexes it lists all.
func (t *Table) describe(indexes ...int) []string {
	const most = 20
	var names []string
	for i, column := range t.Columns {
		switch {
		case len(indexes) > 0 && !slices.Contains(indexes, i), len(indexes) == 0 && column.Name == "" && t.Header >= 0:
		case len(names) == most:
			return append(names, "…")
		case column.Name == "":
			names = append(names, Letter(i))
		default:
			names = append(names, fmt.Sprintf("%s %q", Letter(i), column.Name))
		}
	}
	return names
}
