package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// table writes a table for each pattern within each feature area.
func (w *writer) table() {
	w.title("EARS Requirements Specification: ", "")
	w.section("Context", w.introduction())
	columns := columnsOf(w.doc.Requirements)
	for i, group := range groupBy(w.doc.Requirements, tableArea) {
		w.heading(2, fmt.Sprintf("%d. %s", i+1, group.key))
		for _, pattern := range append(syntax.Patterns(), "") {
			var rows []string
			for _, r := range group.requirements {
				if patternOf(r) == pattern {
					rows = append(rows, tableRow(columns, w.ids[r], r))
				}
			}
			if len(rows) > 0 {
				w.heading(3, patternHeading(pattern))
				w.block(append(tableHead(columns), rows...)...)
			}
		}
	}
	notes := w.take(spec.NotesSection)
	w.stories()
	w.section("Dependencies", w.dependencies())
	w.glossary()
	w.closing()
	w.section(string(spec.NotesSection), notes)
}

func tableArea(r *spec.Requirement) string {
	if r.NonFunctional {
		return cmp.Or(r.Feature(), string(spec.NonFunctionalSection))
	}
	return cmp.Or(r.Feature(), "General")
}

func patternHeading(pattern syntax.Pattern) string {
	switch pattern {
	case "":
		return "Other Requirements"
	case syntax.Unwanted:
		return "Unwanted Behavior Requirements"
	case syntax.Optional:
		return "Optional Feature Requirements"
	}
	return pattern.Title() + " Requirements"
}

// The names of the columns that are no attribute.
const (
	idColumn           = "ID"
	statementColumn    = "Requirement"
	verificationColumn = "Verification"
	titleColumn        = "Title"
	priorityColumn     = "Priority"
	patternColumn      = "Pattern"
	criteriaColumn     = "Acceptance Criteria"
	notesColumn        = "Notes"
	changeColumn       = "Change"
)

// columnsOf returns the ID, the statement, and each other column for which some requirement has a value.
func columnsOf(requirements []*spec.Requirement) []string {
	columns := []string{idColumn, statementColumn}
	for _, name := range []string{verificationColumn, titleColumn, priorityColumn, criteriaColumn, notesColumn, changeColumn} {
		if slices.ContainsFunc(requirements, func(r *spec.Requirement) bool { return tableCell(name, "", r) != "" }) {
			columns = append(columns, name)
		}
	}
	for _, r := range requirements {
		for _, attribute := range r.Fields() {
			if !attribute.Value.Empty() && !hasColumn(columns, attribute.Name) {
				columns = append(columns, attribute.Name)
			}
		}
	}
	return columns
}

func hasColumn(columns []string, name string) bool {
	return slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
}

func tableHead(columns []string) []string {
	names, rule := "|", "|"
	for _, name := range columns {
		names += " " + escape.Cell(name) + " |"
		rule += strings.Repeat("-", len(name)+2) + "|"
	}
	return []string{names, rule}
}

func tableRow(columns []string, id string, r *spec.Requirement) string {
	row := "|"
	for _, name := range columns {
		row += " " + tableCell(name, id, r) + " |"
	}
	return row
}

// tableCell returns the Markdown of a requirement's cell in a column.
func tableCell(column, id string, r *spec.Requirement) string {
	var lines []string
	switch column {
	case idColumn:
		lines = []string{id}
	case statementColumn:
		lines = []string{statementText(r)}
	case titleColumn:
		lines = []string{r.Title.Plain}
	case priorityColumn:
		lines = []string{r.Priority.Plain}
	case patternColumn:
		lines = []string{patternOf(r).Title()}
	case changeColumn:
		lines = []string{r.Delta}
	case verificationColumn:
		if r.Verification != nil {
			lines = []string{r.Verification.Text.Plain}
		}
	case criteriaColumn:
		for _, criterion := range r.Criteria {
			lines = append(lines, criterionText(criterion))
		}
	case notesColumn:
		for _, note := range r.Notes {
			lines = append(lines, note.Plain)
		}
	}
	for i := range lines {
		lines[i] = escape.Cell(lines[i])
	}
	return cmp.Or(strings.Join(lines, "<br>"), escape.Cell(r.Attribute(column).Plain))
}
