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
		return in.inFirstTable()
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
		return in.inNewArea(pattern)
	}
	if grid.pattern == "" || grid.pattern == pattern {
		return source.Insert(grid.end, "\n"+in.row(grid))
	}
	return in.inPatternTable(strings.ToLower(model.Area), grid, pattern)
}

// inPatternTable adds a row to an area's table for a pattern. A new table goes after a given one.
func (in *inserter) inPatternTable(area string, grid grid, pattern syntax.Pattern) source.Edit {
	if same := in.batch.last[trait{area: area, pattern: pattern}]; same != nil {
		if own := in.gridOf(same); own.pattern == pattern {
			return source.Insert(own.end, "\n"+in.row(own))
		}
	}
	if in.enter(partKey{name: area, pattern: pattern}) {
		return source.Insert(in.part.at, "\n"+in.row(grid))
	}
	in.part.outer = 0 // it belongs to an area that the file has
	return in.blockAfter(grid.end, in.patternTable(grid, grid.level, pattern))
}

func (in *inserter) patternTable(g grid, level int, pattern syntax.Pattern) string {
	var p page
	p.heading(level, patternHeading(pattern))
	p.block(append(slices.Clone(g.head), in.row(g))...)
	return p.String()
}

// inFirstTable adds the requirement to a file that has none. The table has the columns that the first one needs.
func (in *inserter) inFirstTable() source.Edit {
	in.r.ID = source.Unplaced(in.batch.free.next("REQ-", 3))
	if in.enter(partKey{}) {
		return source.Insert(in.part.at, "\n"+tableRow(columnsOf([]*spec.Requirement{in.part.first}), in.r.ID.Plain, in.r))
	}
	columns := columnsOf([]*spec.Requirement{in.r})
	return in.blockAfter(len(in.file.Text), strings.Join(append(tableHead(columns), tableRow(columns, in.r.ID.Plain, in.r)), "\n"))
}

// inNewArea adds the requirement under an area of its own, after the last.
func (in *inserter) inNewArea(pattern syntax.Pattern) source.Edit {
	g, end, name := in.gridOf(in.lastOfAll()), in.batch.endOfAreas(), strings.ToLower(in.r.Area)
	if len(g.head) == 0 {
		g = in.gridOf(in.neighbour())
	}
	if in.enter(partKey{name: name, pattern: pattern}) {
		return source.Insert(in.part.at, "\n"+in.row(g))
	}
	var p page
	if outer, isOpen := in.batch.newAreas[name]; isOpen {
		in.part.outer = outer
	} else if in.batch.newAreas[name] = in.part.outer; end.number > 0 {
		p.heading(end.level, strconv.Itoa(end.number+len(in.batch.newAreas))+". "+in.r.Area)
	} else {
		p.heading(end.level, in.r.Area)
	}
	p.block(strings.TrimSuffix(in.patternTable(g, end.level+1, pattern), "\n"))
	return in.blockAfter(end.at, p.String())
}

// endOfAreas is for a document that has a requirement.
func endOfAreas(doc *spec.Document) ending {
	last, end := doc.Requirements[len(doc.Requirements)-1], ending{at: len(doc.File.Text), level: 2}
	for _, section := range doc.Sections {
		if section.Span.Contains(last.Span.Start) && spec.SameName(section.Title.Plain, last.Area) {
			heading := strings.TrimLeft(doc.File.Slice(doc.File.LineAt(section.Span.Start)), "# ")
			digits, _, _ := strings.Cut(heading, ". ")
			number, _ := strconv.Atoi(digits) // 0 for a heading without one
			end = ending{section.Span.End, number, section.Level}
		}
	}
	return end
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
	g, isKnown := in.batch.grids[model]
	if !isKnown {
		g = gridAround(in.file, model)
		in.batch.grids[model] = g
	}
	return g
}

func gridAround(f *source.File, model *spec.Requirement) grid {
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
	if in.written != "" {
		return in.written
	}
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
