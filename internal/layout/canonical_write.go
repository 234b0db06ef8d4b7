package layout

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// SourceID names the field that keeps a requirement's old ID when a layout gives it a new one.
const SourceID = "Source ID"

func (w *writer) canonical() {
	w.title("", "")
	w.section("Context", cmp.Or(w.introduction(), syntax.Clarify("what is the system, and who uses it?")))
	w.section("Problem Statement", cmp.Or(w.take(spec.ProblemSection), syntax.Clarify("what problem do these requirements solve?")))
	functional, other := byKind(w.doc.Requirements)
	w.canonicalSection(spec.FunctionalSection, functional, "what must the system do?")
	w.canonicalSection(spec.NonFunctionalSection, other, "are there limits on speed, capacity, security or availability?")
	w.section("Dependencies", cmp.Or(w.dependencies(), syntax.Clarify("does any requirement depend on another?")))
	w.stories()
	w.glossary()
	w.closing()
}

func (w *writer) canonicalSection(kind spec.SectionKind, requirements []*spec.Requirement, question string) {
	w.heading(2, string(kind))
	prose := w.take(kind)
	if len(requirements) == 0 {
		prose = cmp.Or(prose, syntax.Clarify(question))
	}
	w.block(prose)
	for _, r := range requirements {
		w.block(defaultStyle().canonicalBlock(w.ids[r], r))
	}
}

// Block returns one requirement as a canonical block. Without an ID it is FR-1 or NFR-1.
func Block(r *spec.Requirement) string {
	return defaultStyle().canonicalBlock(cmp.Or(r.ID.Plain, prefixFR(r.NonFunctional)+"1"), r)
}

func (s style) canonicalBlock(id string, r *spec.Requirement) string {
	var p page
	p.heading(s.level, id+s.separator+cmp.Or(r.Title.Plain, syntax.Clarify("what is this requirement called?")))
	fields := canonicalFields(id, r)
	for i := range fields {
		if s.colonOutside {
			fields[i] = strings.Replace(fields[i], ":**", "**:", 1)
		}
	}
	p.block(fields...)
	p.block(statementParagraph(Recase(statementText(r), syntax.UpperCase)))
	if len(r.Criteria) > 0 {
		p.heading(s.level+1, "Acceptance Criteria")
		p.block(s.criteria(criterionPrefix(id), 1, r.Criteria)...)
	}
	if len(r.Notes) > 0 {
		p.heading(s.level+1, "Notes")
		var notes []string
		for _, note := range r.Notes {
			notes = append(notes, s.bullet+escape.Markdown(note.Plain))
		}
		p.block(notes...)
	}
	return p.String()
}

func canonicalFields(id string, r *spec.Requirement) []string {
	var lines []string
	add := func(name, value string) {
		if value != "" && r.Attribute(name).Empty() {
			lines = append(lines, field(name, value))
		}
	}
	add("Pattern", patternOf(r).Title())
	add("Priority", r.Priority.Plain)
	if id != r.ID.Plain {
		add(SourceID, r.ID.Plain)
	}
	add("Area", r.Feature())
	add("Change", r.Delta)
	if r.Verification != nil {
		add("Verification", r.Verification.Text.Plain)
	}
	return append(lines, attributeFields(r.Fields())...)
}

// patternOf returns the pattern that a requirement's clauses make, even if its modal is not SHALL.
func patternOf(r *spec.Requirement) syntax.Pattern {
	if r.Statement == nil || !r.Statement.Syntax.First().Modal.Present() {
		return ""
	}
	return r.Statement.Syntax.First().Shape()
}

// criterionPrefix returns what stands before a criterion's own number: "AC-1." or "AC-NFR-1.".
func criterionPrefix(id string) string {
	if n, ok := parseNumber(id); ok && n.prefix != "NFR-" {
		return "AC-" + id[len(n.prefix):] + "."
	}
	return "AC-" + id + "."
}

// criteria returns a list item for each criterion, numbered from first.
func (s style) criteria(prefix string, first int, criteria []spec.Criterion) []string {
	var lines []string
	for i, criterion := range criteria {
		box := s.box
		if criterion.Done {
			box = "[x] "
		}
		lines = append(lines, fmt.Sprintf("%s%s%s%d: %s", s.bullet, box, prefix, first+i, escape.Markdown(criterionText(criterion))))
	}
	return lines
}

// criterionText returns a criterion on one line, after its scenario's name if it has one.
func criterionText(c spec.Criterion) string { return labelled(c.Title.Plain, c.Text.Plain) }
