package gherkin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
)

// What a feature file says in the words of its descriptions and tags.
const (
	kindField     = "Kind"
	nonFunctional = "non-functional"
	doneTag       = "@done"
	inferredTag   = "@inferred"
)

// Write returns a document as one Feature, with a Rule for each requirement and a Scenario for each criterion.
func Write(doc *spec.Document) string {
	w := &writer{dependencies: map[string][]string{}}
	w.Grow(512 * len(doc.Requirements))
	for _, link := range doc.Links {
		if link.Depends && !link.From.Empty() {
			key := spec.IDKey(link.From.Plain)
			w.dependencies[key] = append(w.dependencies[key], link.To.Plain)
		}
	}
	for _, attribute := range doc.Attributes {
		if isTags(attribute) {
			w.line(0, attribute.Value.Plain)
		}
	}
	w.line(0, "Feature: "+cmp.Or(doc.Title.Plain, "Requirements"))
	if context := doc.Section(spec.ContextSection); context != nil {
		for line := range strings.Lines(strings.TrimSpace(context.Body)) {
			w.description(1, line)
		}
	}
	for _, story := range doc.Supporting {
		if len(story.Criteria) > 0 {
			w.rule(story)
		}
	}
	for _, requirement := range doc.Requirements {
		w.rule(requirement)
	}
	return w.String()
}

// IsPlain reports a requirement that is sure to be read back whole, and so need not be.
func IsPlain(r *spec.Requirement) bool {
	if r.Statement == nil || !r.ID.Empty() && !isID(r.ID.Plain) || r.Delta != "" || len(r.Attributes) > 0 || r.Verification != nil {
		return false
	}
	statement := r.Statement.Text.Plain
	texts := []string{statement, r.Title.Plain, r.Priority.Plain, r.Area}
	for _, note := range r.Notes {
		texts = append(texts, note.Plain)
	}
	for _, c := range r.Criteria {
		texts = append(texts, c.Title.Plain, c.Text.Plain)
	}
	_, isField := fieldName(statement)
	return !isField && !needsGuard(statement) && r.Area == r.Feature() &&
		!slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsFunc(text, escape.Hidden) })
}

type writer struct {
	strings.Builder
	// dependencies holds the IDs that each requirement depends on, by its ID's key.
	dependencies map[string][]string
}

func (w *writer) line(depth int, text string) {
	if text = strings.TrimSpace(escape.Terminal(text)); text != "" {
		w.WriteString("        "[:2*depth])
		w.WriteString(text)
	}
	w.WriteByte('\n')
}

// description writes a line of free text, after a backslash if the parser would take it for something else.
func (w *writer) description(depth int, text string) {
	if text = strings.TrimSpace(text); needsGuard(text) {
		text = `\` + text
	}
	w.line(depth, text)
}

func needsGuard(line string) bool {
	return slices.ContainsFunc(
		[]string{"#", "@", `\`, "Rule:", "Background:", "Scenario:", "Example:", "Scenario Outline:", "Scenario Template:"},
		func(opening string) bool { return strings.HasPrefix(line, opening) })
}

func (w *writer) field(name, value string) {
	if value != "" {
		w.description(2, name+": "+value)
	}
}

func (w *writer) rule(r *spec.Requirement) {
	w.line(0, "")
	var tags []string
	if isID(r.ID.Plain) {
		tags = append(tags, "@"+r.ID.Plain)
	}
	if i := slices.IndexFunc(r.Attributes, isTags); i >= 0 {
		tags = append(tags, r.Attributes[i].Value.Plain)
	}
	if len(tags) > 0 {
		w.line(1, strings.Join(tags, " "))
	}
	w.line(1, "Rule: "+r.Title.Plain)
	if r.Statement != nil {
		text := r.Statement.Text.Plain
		if _, isField := fieldName(text); isField || !isStatement(text) {
			text = "Statement: " + text
		}
		w.description(2, text)
	}
	w.fields(r)
	for _, criterion := range r.Criteria {
		w.scenario(&criterion)
	}
}

func (w *writer) fields(r *spec.Requirement) {
	if !isID(r.ID.Plain) {
		w.field("ID", r.ID.Plain)
	}
	w.field("Priority", r.Priority.Plain)
	if r.NonFunctional {
		w.field(kindField, nonFunctional)
	}
	w.field("Area", r.Feature())
	if r.Verification != nil {
		w.field("Verification", r.Verification.Text.Plain)
	}
	for _, id := range slices.Compact(w.dependencies[spec.IDKey(r.ID.Plain)]) {
		w.field("Depends on", id)
	}
	for _, attribute := range r.Attributes {
		if _, isField := fieldName(attribute.Name + ": "); !isField {
			w.field("Note", attribute.Name+": "+attribute.Value.Plain)
		} else if !isTags(attribute) {
			w.field(attribute.Name, attribute.Value.Plain)
		}
	}
	for _, note := range r.Notes {
		w.field("Note", note.Plain)
	}
}

func (w *writer) scenario(c *spec.Criterion) {
	w.line(0, "")
	var tags []string
	if isID(c.ID.Plain) {
		tags = append(tags, "@"+c.ID.Plain)
	}
	if c.Done {
		tags = append(tags, doneTag)
	}
	if c.Inferred {
		tags = append(tags, inferredTag)
	}
	if len(tags) > 0 {
		w.line(2, strings.Join(tags, " "))
	}
	if c.Examples != nil {
		w.line(2, "Scenario Outline: "+c.Title.Plain)
	} else {
		w.line(2, "Scenario: "+c.Title.Plain)
	}
	for _, step := range c.Steps() {
		w.line(3, cmp.Or(step.Keyword, "*")+" "+step.Text)
	}
	if c.Examples != nil {
		w.examples(c.Examples, false)
		w.examples(c.Examples, true)
	}
}

// examples writes the rows that are inferred, or those that are not. A tag lets a run leave the first kind out.
func (w *writer) examples(e *spec.Examples, inferred bool) {
	rows, widths := [][]string{e.Columns}, make([]int, len(e.Columns))
	for _, row := range e.Rows {
		if row.Inferred == inferred {
			rows = append(rows, row.Cells)
		}
	}
	if len(rows) == 1 {
		return
	}
	if w.line(0, ""); inferred {
		w.line(3, inferredTag)
	}
	w.line(3, "Examples:")
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(escapeCell(cell)))
		}
	}
	for _, row := range rows {
		line := "|"
		for i, cell := range row {
			line += fmt.Sprintf(" %-*s |", widths[i], escapeCell(cell))
		}
		w.line(4, line)
	}
}

func escapeCell(cell string) string {
	return strings.ReplaceAll(strings.ReplaceAll(cell, `\`, `\\`), "|", `\|`)
}

// isTags reports whether an attribute is a list of Gherkin tags.
func isTags(attribute spec.Attribute) bool {
	return attribute.Name == tagsAttribute && !attribute.Value.Empty() &&
		!slices.ContainsFunc(strings.Fields(attribute.Value.Plain), func(word string) bool { return len(word) < 2 || word[0] != '@' })
}
