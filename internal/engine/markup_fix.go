package engine

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// keepWordFixes takes the fixes off the findings of a document in another markup than Markdown,
// unless they change only words. The rules know no other markup, so they could break it.
func keepWordFixes(doc *spec.Document, result *lint.Result) {
	if doc.Markdown || doc.File.Composed() || doc.Layout == spec.Gherkin || isFormat(doc.File.Path, format.EARS, format.Text) {
		return
	}
	touchesMarkup := func(edit source.Edit) bool {
		return strings.Contains(edit.New, "\n") || strings.ContainsAny(doc.File.Slice(edit.Span), "<>&*`|\\{}[]#+^~") || !doc.File.Allows(edit)
	}
	for i := range result.Findings {
		if fix := result.Findings[i].Fix; fix != nil && slices.ContainsFunc(fix.Edits, touchesMarkup) {
			result.Findings[i].Fix = nil
		}
	}
}
