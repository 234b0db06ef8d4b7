package layout

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Write returns a document, read or generated, in a layout. Freeform is written as bullets under their areas.
// The writers arrange what the document holds and derive nothing. They leave out what a layout has no room for.
func Write(doc *spec.Document, layout spec.Layout) string {
	if v := revise(doc, layout); v != nil {
		return v.text()
	}
	w := &writer{doc: doc, layout: layout, ids: IDs(doc, layout)}
	switch layout {
	case spec.Canonical:
		w.canonical()
	case spec.Table:
		w.table()
	case spec.Kiro:
		w.kiro()
	case spec.SpecKit:
		w.specKit()
	case spec.OpenSpec:
		w.openSpec()
	case spec.Freeform:
		w.freeform()
	default:
		w.plain()
	}
	return w.String()
}

// writer collects a document's blocks.
type writer struct {
	page
	doc    *spec.Document
	layout spec.Layout
	// ids are the requirements' IDs in the layout being written.
	ids map[*spec.Requirement]string
	// used marks the sections that have been written.
	used map[*spec.Section]bool
}

// page is Markdown text, made of blocks with a blank line between them.
type page struct{ strings.Builder }

// block adds lines of Markdown. It adds nothing for no lines.
func (p *page) block(lines ...string) {
	text := strings.Trim(strings.Join(lines, "\n"), "\n")
	if text == "" {
		return
	}
	if p.Len() > 0 {
		p.WriteByte('\n')
	}
	p.WriteString(text + "\n")
}

// heading adds a heading of plain text.
func (p *page) heading(level int, text string) {
	// The prefix keeps a leading "1." from being escaped, which only a paragraph needs.
	p.block(strings.Repeat("#", min(level, 6)) + strings.TrimPrefix(escape.Markdown("x "+text), "x"))
}

// field returns a "**Name:** value" line.
func field(name, value string) string {
	return strings.TrimSpace(fmt.Sprintf("**%s:** %s", escape.Markdown(name), escape.Markdown(value)))
}

func attributeFields(attributes []spec.Attribute) []string {
	var lines []string
	for _, attribute := range attributes {
		if !attribute.Value.Empty() {
			lines = append(lines, field(attribute.Name, attribute.Value.Plain))
		}
	}
	return lines
}

// statementText returns a requirement's statement, or a question in its place.
func statementText(r *spec.Requirement) string {
	if r.Statement == nil {
		return syntax.Clarify("the source has no statement for this requirement")
	}
	return r.Statement.Text.Plain
}

// statementParagraph returns the Markdown of a statement under its heading.
// One with no modal is labelled, or its first words could be taken for the name of a field.
func statementParagraph(text string) string {
	if spec.ModalIn(text) == spec.NoModal && strings.ContainsAny(text, ":：") {
		return field("Statement", text)
	}
	return escape.Markdown(text)
}

// labelled returns "label: text", or whichever of the two there is.
func labelled(label, text string) string {
	if label == "" || text == "" {
		return label + text
	}
	return label + ": " + text
}

// batch is the requirements that share a key.
type batch[K comparable] struct {
	key          K
	requirements []*spec.Requirement
}

// groupBy sorts requirements into batches, in the order in which their keys first occur.
func groupBy[K comparable](requirements []*spec.Requirement, key func(*spec.Requirement) K) []batch[K] {
	var batches []batch[K]
	index := map[K]int{}
	for _, r := range requirements {
		k := key(r)
		if _, ok := index[k]; !ok {
			index[k] = len(batches)
			batches = append(batches, batch[K]{key: k})
		}
		batches[index[k]].requirements = append(batches[index[k]].requirements, r)
	}
	return batches
}

// byKind returns the functional and the non-functional requirements.
func byKind(requirements []*spec.Requirement) (functional, other []*spec.Requirement) {
	for _, r := range requirements {
		if r.NonFunctional {
			other = append(other, r)
		} else {
			functional = append(functional, r)
		}
	}
	return functional, other
}
