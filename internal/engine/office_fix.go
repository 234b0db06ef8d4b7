package engine

import (
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// applyEdits returns the bytes of a text file or a sheet after some edits.
func (e *Engine) applyEdits(file *source.File, edits []source.Edit) ([]byte, error) {
	if !file.Composed() {
		return file.Apply(edits)
	}
	options, err := e.Settings(file.Path)
	if err != nil {
		return nil, err
	}
	return sheet.Apply(file, sheetOptions(options), edits)
}

// fixable returns the findings whose fixes may be made. In a composed file, those are
// only the ones inside the statements of a sheet that is being copied.
func fixable(doc *spec.Document, findings []diag.Finding, copying bool) []diag.Finding {
	if !doc.File.Composed() {
		return findings
	}
	if !copying || kindOf(doc.File.Path, doc.File.Bytes()) != format.Sheet {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f diag.Finding) bool {
		r := doc.RequirementAt(f.Span.Start)
		return f.Fix == nil || r == nil || r.Statement == nil || slices.ContainsFunc(f.Fix.Edits, func(edit source.Edit) bool {
			whole := r.Statement.Text.Whole()
			return !whole.Contains(edit.Span.Start) || !whole.Contains(edit.Span.End)
		})
	})
}

// Unfixed names the sheets, Word and ReqIF files that have fixes which were not made.
func (v *Validated) Unfixed() []string {
	var names []string
	for _, result := range v.Results {
		if result.File.Composed() && slices.ContainsFunc(result.Findings, func(f diag.Finding) bool { return f.Fix != nil }) {
			names = append(names, result.File.Path)
		}
	}
	return names
}
