package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
)

// Export is a document's requirements as rows of text, which Read reads back.
type Export struct {
	Columns []Column
	// Rows has a row for each requirement, with a cell for each column.
	Rows [][]string
}

// Header returns the columns' names.
func (e *Export) Header() []string {
	names := make([]string, len(e.Columns))
	for i, column := range e.Columns {
		names[i] = column.Name
	}
	return names
}

// Flatten lays a document out in columns, leaving out those that would be empty.
func Flatten(doc *spec.Document) *Export {
	e := &Export{Rows: make([][]string, len(doc.Requirements))}
	add := func(name string, field spec.Field, always bool, value func(*spec.Requirement) string) {
		if always || slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return value(r) != "" }) {
			e.Columns = append(e.Columns, Column{name, field})
			for i, r := range doc.Requirements {
				e.Rows[i] = append(e.Rows[i], value(r))
			}
		}
	}
	depends, ignores := dependencies(doc), suppressions(doc)
	verified := slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return r.Verification != nil })
	add("ID", spec.IDField, false, func(r *spec.Requirement) string { return r.ID.Plain })
	add("Title", spec.TitleField, false, func(r *spec.Requirement) string { return r.Title.Plain })
	add("Requirement", spec.StatementField, true, statementOrNothing)
	add("Pattern", spec.PatternField, false, func(r *spec.Requirement) string { return r.Pattern.Plain })
	add("Priority", spec.PriorityField, false, func(r *spec.Requirement) string { return r.Priority.Plain })
	add("Verification", spec.VerificationField, verified, (*spec.Requirement).VerificationText)
	add("Acceptance Criteria", spec.CriteriaField, false, criteriaText)
	add("Depends On", spec.DependsField, false, func(r *spec.Requirement) string { return strings.Join(depends[r.ID.Plain], ", ") })
	add("Area", spec.AreaField, false, AreaOf)
	add("Requirement Type", kindField, false, kindText)
	add("User Story", spec.StoryField, false, storyText)
	add("Notes", spec.NotesField, false, notesText)
	add("Kind of Change", spec.OtherField, false, func(r *spec.Requirement) string { return r.Delta })
	for _, name := range attributeNames(doc) {
		add(e.freeName(name), spec.OtherField, false, func(r *spec.Requirement) string { return attributeText(r, name) })
	}
	add("Ignore", spec.IgnoreField, false, func(r *spec.Requirement) string { return ignores[r] })
	return e
}

// freeName keeps an attribute from being read back as the statement, or as a column that is already there.
func (e *Export) freeName(name string) string {
	if statementRank(name) >= 3 || idRank(name) >= 4 ||
		slices.ContainsFunc(e.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) }) {
		return "Original " + name
	}
	return name
}

// AreaOf returns the heading that a requirement is filed under.
func AreaOf(r *spec.Requirement) string {
	if r.Group != nil {
		return cmp.Or(r.Area, r.Group.Title.Plain)
	}
	return r.Area
}

func statementOrNothing(r *spec.Requirement) string {
	if r.Statement == nil {
		return ""
	}
	return r.Statement.Text.Plain
}

func storyText(r *spec.Requirement) string {
	if r.Group == nil {
		return ""
	}
	return r.Group.Story.Plain
}

// kindText is empty where the ID says it already.
func kindText(r *spec.Requirement) string {
	if id, _ := spec.ParseID(r.ID.Plain); r.NonFunctional && id.Kind() != "NFR" {
		return "Non-functional"
	}
	return ""
}

func criteriaText(r *spec.Requirement) string {
	lines := make([]string, len(r.Criteria))
	for i := range r.Criteria {
		lines[i] = criterionLine(&r.Criteria[i])
	}
	return strings.Join(lines, "\n")
}

func notesText(r *spec.Requirement) string {
	lines := make([]string, len(r.Notes))
	for i, note := range r.Notes {
		lines[i] = note.Plain
	}
	return strings.Join(lines, "\n")
}

func attributeNames(doc *spec.Document) []string {
	var names []string
	seen := map[string]bool{}
	for _, r := range doc.Requirements {
		for _, attribute := range r.Fields() {
			if key := strings.ToLower(attribute.Name); !seen[key] {
				seen[key] = true
				names = append(names, attribute.Name)
			}
		}
	}
	return names
}

func attributeText(r *spec.Requirement, name string) string {
	var values []string
	for _, attribute := range r.Fields() {
		if strings.EqualFold(attribute.Name, name) && !attribute.Value.Empty() {
			values = append(values, attribute.Value.Plain)
		}
	}
	return strings.Join(values, "\n")
}

func dependencies(doc *spec.Document) map[string][]string {
	targets, seen := map[string][]string{}, map[[2]string]bool{}
	for _, link := range doc.Links {
		if pair := [2]string{link.From.Plain, link.To.Plain}; link.Depends && !link.From.Empty() && !seen[pair] {
			seen[pair] = true
			targets[link.From.Plain] = append(targets[link.From.Plain], link.To.Plain)
		}
	}
	return targets
}

// suppressions returns the Ignore cell of each requirement that has comments of its own.
func suppressions(doc *spec.Document) map[*spec.Requirement]string {
	cells := map[*spec.Requirement]string{}
	all := doc.Requirements
	for _, s := range doc.Suppressions {
		i := sort.Search(len(all), func(i int) bool { return all[i].Span.End > s.Scope.Start })
		if i < len(all) && all[i].Span.Start <= s.Scope.End && (i+1 == len(all) || s.Scope.End <= all[i+1].Span.Start) {
			cells[all[i]] = strings.TrimSpace(cells[all[i]] + "\n" + strings.Join(s.Rules, ", ") + ": " + s.Reason)
		}
	}
	return cells
}

// A criterion is one line: `[x] AC-1.2: Scenario "Title": text`, of which only the text is needed.
const (
	scenarioOpen  = `Scenario "`
	scenarioClose = `":`
)

func criterionLine(c *spec.Criterion) string {
	var line strings.Builder
	switch {
	case c.Done:
		line.WriteString("[x] ")
	case c.ID.Empty():
		line.WriteString("• ")
	}
	if !c.ID.Empty() {
		line.WriteString(c.ID.Plain + ": ")
	}
	if !c.Title.Empty() {
		line.WriteString(scenarioOpen + c.Title.Plain + scenarioClose + " ")
	}
	return strings.TrimSpace(line.String() + c.Text.Plain)
}
