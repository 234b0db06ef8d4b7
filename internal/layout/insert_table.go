package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// table adds a row. Where the tables are grouped by pattern, it joins its pattern's table or starts one.
func (in *inserter) table() source.Edit {
	model := cmp.Or(in.neighbour(), in.lastOfAll())
	if model == nil {
		in.r.ID = source.Unplaced("REQ-001")
		columns := columnsOf([]*spec.Requirement{in.r})
		return in.blockAfter(len(in.file.Text), strings.Join(append(tableHead(columns), tableRow(columns, in.r.ID.Plain, in.r)), "\n"))
	}
	if !model.ID.Empty() {
		in.number(model, 3)
	}
	grid, pattern := in.gridOf(model), patternOf(in.r)
	if len(grid.head) == 0 {
		// A row that stands in no Markdown table, such as one in HTML, cannot be copied.
		return in.blockAfter(len(in.file.Text), "- "+escape.Markdown(labelled(in.r.ID.Plain, statementText(in.r))))
	}
	if in.r.Area != "" && model.Area != "" && !strings.EqualFold(in.r.Area, model.Area) && grid.pattern != "" && !in.r.NonFunctional {
		return in.newArea(pattern)
	}
	if grid.pattern == "" || grid.pattern == pattern {
		return source.Insert(grid.end, "\n"+in.row(grid))
	}
	if same := in.last(func(r *spec.Requirement) bool { return r.Area == model.Area && patternOf(r) == pattern }); same != nil {
		if own := in.gridOf(same); own.pattern == pattern {
			return source.Insert(own.end, "\n"+in.row(own))
		}
	}
	var p page
	p.heading(grid.level, patternHeading(pattern))
	p.block(append(grid.head, in.row(grid))...)
	return in.blockAfter(grid.end, p.String())
}

// newArea adds the requirement under an area of its own, after the last.
func (in *inserter) newArea(pattern syntax.Pattern) source.Edit {
	last := in.lastOfAll()
	g, level, at, title := in.gridOf(last), 2, len(in.file.Text), in.r.Area
	if len(g.head) == 0 {
		g = in.gridOf(in.neighbour())
	}
	for _, section := range in.doc.Sections {
		if section.Span.Contains(last.Span.Start) && spec.SameName(section.Title.Plain, last.Area) {
			level, at = section.Level, section.Span.End
			heading := strings.TrimLeft(in.file.Slice(in.file.LineAt(section.Span.Start)), "# ")
			number, _, _ := strings.Cut(heading, ". ")
			if n, err := strconv.Atoi(number); err == nil {
				title = strconv.Itoa(n+1) + ". " + in.r.Area
			}
		}
	}
	var p page
	p.heading(level, title)
	p.heading(level+1, patternHeading(pattern))
	p.block(append(g.head, in.row(g))...)
	return in.blockAfter(at, p.String())
}

// grid is a Markdown table in a file.
type grid struct {
	// head is its first two lines, and row the cells of one of its requirements, as written.
	head, row []string
	// columns are named as tableCell knows them.
	columns []string
	end     int
	// pattern is the one that the heading above the table names, if any, and level is that heading's.
	pattern syntax.Pattern
	level   int
}

func (in *inserter) gridOf(model *spec.Requirement) grid {
	f := in.file
	text := func(n int) string { return f.Slice(f.LineSpan(n)) }
	row := f.Line(model.Span.Start)
	rule := row
	for rule > 1 && (strings.Trim(text(rule), "|-: \t>") != "" || !strings.Contains(text(rule), "-")) {
		if rule--; !strings.Contains(text(rule), "|") {
			return grid{}
		}
	}
	g := grid{head: []string{text(rule - 1), text(rule)}, row: splitRow(text(row))}
	last := row
	for strings.Contains(text(last+1), "|") {
		last++
	}
	g.end = f.LineSpan(last).End
	for n := rule - 2; n > 0 && g.level == 0; n-- {
		g.level = headingLevel(text(n))
		g.pattern, _ = syntax.ParsePattern(strings.TrimSuffix(strings.TrimSpace(text(n)), "s"))
	}
	for _, name := range splitRow(g.head[0]) {
		g.columns = append(g.columns, columnName(name))
	}
	// The reader finds these two by their content, whatever their headings say.
	place := func(column string, at source.Span) {
		if i := len(splitRow(f.Text[f.LineSpan(row).Start:at.Start])) - 1; i < len(g.columns) {
			g.columns[i] = column
		}
	}
	if model.Statement != nil && f.Line(model.Statement.Text.Whole().Start) == row {
		place(statementColumn, model.Statement.Text.Whole())
	}
	if !model.ID.Empty() && f.Line(model.ID.Whole().Start) == row {
		place(idColumn, model.ID.Whole())
	}
	if !slices.Contains(g.columns, statementColumn) {
		g.columns[len(g.columns)/2] = statementColumn
	}
	return g
}

// columnName returns the name by which tableCell knows the column under a heading.
func columnName(heading string) string {
	switch spec.FieldOf(heading) {
	case spec.TitleField:
		return titleColumn
	case spec.PatternField:
		return patternColumn
	case spec.PriorityField:
		return priorityColumn
	case spec.VerificationField:
		return verificationColumn
	case spec.CriteriaField:
		return criteriaColumn
	case spec.NotesField:
		return notesColumn
	case spec.StatementField, spec.IDField:
		return "other " + strings.TrimSpace(heading)
	}
	return strings.Trim(heading, " \t*_>")
}

// splitRow cuts a line at each pipe that is not escaped. What stands outside the outer pipes counts as cells.
func splitRow(line string) []string {
	var cells []string
	start := 0
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	return append(cells, line[start:])
}

// row returns the requirement as a row of a grid, and notes what the grid has no column for.
func (in *inserter) row(g grid) string {
	cells := make([]string, len(g.columns))
	for i, column := range g.columns {
		cell := tableCell(column, in.r.ID.Plain, in.r)
		switch {
		case column == "" && i == 0:
			cells[i] = splitRow(g.head[0])[0]
		case column == "" && i == len(cells)-1:
		case column == idColumn && i < len(g.row) && strings.HasPrefix(strings.TrimSpace(g.row[i]), "**"):
			cells[i] = " **" + cell + "** "
		default:
			cells[i] = " " + cell + " "
		}
	}
	for _, part := range []spec.Part{spec.TitlePart, spec.PriorityPart, spec.VerificationPart, spec.CriteriaPart, spec.NotesPart} {
		if !hasColumn(g.columns, string(part)) {
			in.lost = append(in.lost, part)
		}
	}
	in.r.Attributes = slices.DeleteFunc(slices.Clone(in.r.Attributes), func(a spec.Attribute) bool { return hasColumn(g.columns, a.Name) })
	in.lost = append(in.lost, spec.AttributesPart)
	row := strings.TrimRight(strings.Join(cells, "|"), " ")
	if g.columns[0] != "" {
		return strings.TrimLeft(row, " ")
	}
	return row
}
