package lsp

import (
	"slices"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// criteriaAction adds the criteria that follow from the statement at the cursor, less those that it has.
func (v *view) criteriaAction(offset int) *codeAction {
	r := v.requirementAt(offset)
	if r == nil || r.Statement == nil || !layout.HoldsCriteria(v.Doc) {
		return nil
	}
	sentence := sentenceAt(r.Statement, offset)
	if v.profile().Pattern(sentence) == "" {
		return nil
	}
	criteria := slices.DeleteFunc(cases.NewSet(v.Doc).Table(r, sentence).Criteria(), func(c spec.Criterion) bool {
		return cases.IsAmong(c, r.Criteria)
	})
	edits, err := layout.AddCriteria(v.Doc, r, criteria)
	if err != nil || len(edits) == 0 {
		return nil
	}
	action := &codeAction{Title: "Add acceptance criteria", Kind: kindRewrite, Edit: v.edit(edits...)}
	return v.mending(action, r.Span, func(f *diag.Finding) bool {
		return f.Rule == "missing-criteria" || f.Rule == "single-criterion" || f.Rule == "missing-scenario"
	})
}
