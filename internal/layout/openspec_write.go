package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func (w *writer) openSpec() {
	w.title("", " Specification")
	purpose := w.introduction()
	if !isChange(w.doc) && !isPurpose(purpose) {
		purpose = strings.TrimSpace(syntax.Clarify("what is the system, who uses it, and what problem does it solve?") + "\n\n" + purpose)
	}
	w.section("Purpose", purpose)
	names := map[string]int{}
	for _, group := range groupBy(w.doc.Requirements, func(r *spec.Requirement) string { return r.Delta }) {
		w.heading(2, strings.TrimSpace(group.key+" Requirements"))
		for _, r := range group.requirements {
			// OpenSpec knows a requirement by its name, so no two may share one.
			name := cmp.Or(r.Title.Plain, r.ID.Plain, "Untitled")
			if names[strings.ToLower(name)]++; names[strings.ToLower(name)] > 1 {
				name = fmt.Sprintf("%s (%d)", name, names[strings.ToLower(name)])
			}
			w.block(defaultStyle().openSpecBlock(name, r))
		}
	}
	w.namedEntries()
	w.stories()
	w.section("Dependencies", w.dependencies())
	w.glossary()
	w.closing()
}

// namedEntries writes the REMOVED and RENAMED sections, with the reasons that stand in them.
func (w *writer) namedEntries() {
	for i := range w.doc.Sections {
		section := &w.doc.Sections[i]
		delta := deltaOf(section.Title.Plain)
		isOwn := !slices.ContainsFunc(w.doc.Requirements, func(r *spec.Requirement) bool { return r.Delta == delta })
		if delta != "REMOVED" && delta != "RENAMED" || !isOwn || !w.doc.Markdown || !isChange(w.doc) {
			continue
		}
		_, body, _ := strings.Cut(w.doc.File.Slice(section.Span), "\n")
		w.section(delta+" Requirements", escape.TerminalLines(body))
		for k := i; k < len(w.doc.Sections) && w.doc.Sections[k].Span.Start < section.Span.End; k++ {
			w.use(&w.doc.Sections[k])
		}
	}
}

// Shouted returns a statement with the SHALL or MUST in capitals that OpenSpec asks for. One with neither gets a question.
func Shouted(statement string) string {
	if statement = Recase(statement, syntax.UpperCase); spec.Shouts(statement) {
		return statement
	}
	if modal := syntax.Parse(statement).First().Modal; modal.Text == "must" {
		return statement[:modal.Span.Start] + "MUST" + statement[modal.Span.End:]
	}
	return statement + " " + syntax.Clarify("OpenSpec asks for SHALL or MUST; is this required?")
}

func (s style) openSpecBlock(name string, r *spec.Requirement) string {
	var p page
	p.heading(s.level, "Requirement: "+name)
	p.block(statementParagraph(Shouted(statementText(r))))
	var fields []string
	for _, column := range []string{idColumn, priorityColumn, verificationColumn} {
		if value := tableCell(column, r.ID.Plain, r); value != "" && r.Attribute(column).Empty() {
			fields = append(fields, "**"+column+":** "+value)
		}
	}
	for _, note := range r.Notes {
		fields = append(fields, field("Note", note.Plain))
	}
	p.block(append(fields, attributeFields(r.Fields())...)...)
	p.block(s.scenarios(1, r.Criteria))
	return p.String()
}

// scenarios returns criteria as OpenSpec scenarios. One with no name or ID is named for its outcome,
// or else numbered, from first.
func (s style) scenarios(first int, criteria []spec.Criterion) string {
	var p page
	// The names of earlier scenarios are not known here, so only a whole list can keep its names apart.
	taken := map[string]bool{}
	for i, criterion := range criteria {
		name := shortOutcome(&criterion)
		if first > 1 || taken[name] {
			name = ""
		}
		taken[name] = true
		p.heading(s.level+1, "Scenario: "+cmp.Or(criterion.Title.Plain, criterion.ID.Plain, name, fmt.Sprintf("Case %d", first+i)))
		var lines []string
		for _, step := range criterion.Steps() {
			keyword := ""
			if step.Keyword != "" {
				keyword = "**" + strings.ToUpper(step.Keyword) + "** "
			}
			lines = append(lines, s.bullet+keyword+escape.Markdown(step.Text))
		}
		p.block(lines...)
	}
	return p.String()
}

// shortOutcome returns a criterion's Then step if it can serve as a name: it is brief, and no question.
func shortOutcome(c *spec.Criterion) string {
	const mostWords = 12
	for _, step := range c.Steps() {
		if strings.EqualFold(step.Keyword, "then") && strings.Count(step.Text, " ") < mostWords && !strings.Contains(step.Text, "[") {
			return english.Capitalise(strings.TrimSuffix(step.Text, "."))
		}
	}
	return ""
}
