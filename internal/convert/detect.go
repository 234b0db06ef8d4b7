package convert

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Prose names text that is in no layout.
const Prose = "prose"

// Sources lists the formats that a source can be said to have.
func Sources() []string {
	return []string{Prose, "ears", "gherkin", "canonical", "plain", "table", "freeform", "kiro", "speckit", "openspec"}
}

// SourceLayout returns the layout in which to read a source. It is empty, for "detect it", with prose or no name.
func SourceLayout(from string) (spec.Layout, error) {
	switch {
	case from == "" || from == Prose:
		return "", nil
	case from == "ears":
		return spec.Plain, nil
	case slices.Contains(Sources(), from):
		return spec.Layout(from), nil
	}
	return "", fmt.Errorf("there is no source format %q; choose from %s", from, strings.Join(Sources(), ", "))
}

// sourceName returns the format of a document: the one that the user named, or else the one detected.
func sourceName(doc *spec.Document, from string) string {
	switch {
	case from == Prose || from == "" && isProse(doc):
		return Prose
	case doc.Layout == spec.Plain:
		return "ears"
	}
	return string(doc.Layout)
}

// isProse reports whether reading a document by its layout would pass over requirements, or misread its background.
func isProse(doc *spec.Document) bool {
	switch {
	case doc.Layout == spec.Gherkin || isEARSFile(doc) || doc.Layout == spec.Table && doc.File.Composed():
		return false
	case len(doc.Requirements) == 0:
		return true
	case keepsStructure(doc):
		return false
	}
	valid := 0
	for _, r := range doc.Requirements {
		if r.Statement != nil && len(r.Statement.Syntax.Sentences) == 1 && r.Statement.Syntax.First().Valid() &&
			(doc.Layout != spec.Plain || isEARS(r.Statement.Syntax)) {
			valid++
		}
	}
	if doc.Layout == spec.Plain {
		return valid < len(doc.Requirements)
	}
	// Freeform reads only "shall" and "must", so text that leans on other modals is prose.
	text := strings.ToLower(doc.File.Text)
	weak := 0
	for _, modal := range []string{" should ", " needs to ", " need to ", " has to ", "i want ", " be able to "} {
		weak += strings.Count(text, modal)
	}
	return valid == 0 || !doc.IsSpec || weak > len(doc.Requirements)
}

// isEARS tells a line of EARS from prose that happens to have a "shall".
func isEARS(statement *syntax.Statement) bool {
	return statement.First().Modal.Text == "SHALL" ||
		len(statement.Notes) == 0 && spec.LeadingID(statement.Text) == 0 && rewrite.CheckCopy(statement, spec.Plain).Passed()
}

// keepsStructure reports whether a document has requirements that stand apart from its prose,
// so that they keep their IDs, criteria and notes even when they are rewritten.
func keepsStructure(doc *spec.Document) bool {
	return len(doc.Requirements) > 0 && (isEARSFile(doc) || doc.Layout != spec.Freeform && doc.Layout != spec.Plain)
}

func isEARSFile(doc *spec.Document) bool { return strings.EqualFold(path.Ext(doc.File.Path), ".ears") }
