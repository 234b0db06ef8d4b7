package lsp

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// rewriteAction turns the statement at the cursor into EARS, or else the selected prose.
func (v *view) rewriteAction(selection source.Span) *codeAction {
	prose, known := v.proseAt(selection)
	if prose.Empty() {
		return nil
	}
	options := rewrite.Options{Terse: known}
	if len(v.Settings.Systems) == 1 {
		options.System = v.Settings.Systems[0]
	}
	conversion := rewrite.Sentence(prose.Plain, options)
	if len(conversion.Statements) == 0 || !conversion.ID.Empty() {
		return nil
	}
	text := strings.Join(conversion.Tagged(v.keywordCase()), " ")
	if conversion.Rationale != "" {
		text += " Rationale: " + strings.TrimSuffix(conversion.Rationale, ".") + "."
	}
	if strings.HasPrefix(v.file.Text[prose.Whole().End:], ";") {
		text = strings.TrimSuffix(text, ".")
	}
	if text == prose.Plain {
		return nil
	}
	action := &codeAction{Title: "Rewrite as EARS", Kind: kindRewrite, Edit: v.edit(source.Edit{Span: prose.Whole(), New: text})}
	if conversion.Status != rewrite.Converted {
		action.Title += " (needs review)"
	}
	return v.mending(action, prose.Whole(), func(f *diag.Finding) bool { return f.Category == diag.Syntax && f.Rule != "open-question" })
}

// proseAt returns the text to rewrite, and whether it is known to be a requirement.
// It returns none where a rewrite would destroy markup or a tag.
func (v *view) proseAt(selection source.Span) (prose source.Text, known bool) {
	r := v.requirementAt(selection.Start)
	if r == nil || r.Statement == nil {
		return v.selectedProse(selection), false
	}
	sentence := sentenceAt(r.Statement, selection.Start)
	tagged := slices.ContainsFunc(r.Statement.Syntax.Annotations, func(a syntax.Annotation) bool {
		return a.Span.Start < sentence.Span.End && sentence.Span.Start < a.Span.End
	})
	if tagged || sentence.Valid() || !r.Statement.Text.Unmarked(v.file, sentence.Span) {
		return source.Text{}, false
	}
	// A semicolon stays, for the sentence that follows it.
	span := sentence.Span
	span.End = len(strings.TrimSuffix(r.Statement.Text.Plain[:span.End], ";"))
	return r.Statement.Text.Slice(span), true
}

// selectedProse returns a selection that is one plain sentence, and says what something must do.
func (v *view) selectedProse(selection source.Span) source.Text {
	text := v.file.TextOf(selection)
	if spec.ModalIn(text.Plain) == spec.NoModal || strings.ContainsAny(text.Plain, "*_`[]<>|#\\") ||
		strings.HasPrefix(text.Plain, "- ") || strings.Contains(strings.TrimSpace(v.file.Slice(selection)), "\n\n") ||
		slices.ContainsFunc(v.Doc.Requirements, func(r *spec.Requirement) bool {
			return r.Statement != nil && touches(r.Statement.Text.Whole(), text.Whole())
		}) {
		return source.Text{}
	}
	if parsed := syntax.Parse(text.Plain); len(parsed.Sentences)+len(parsed.Notes) > 1 || parsed.First().Valid() {
		return source.Text{}
	}
	return text
}

func (v *view) keywordCase() syntax.Case {
	if v.profile().Keywords == profile.UpperOnly {
		return syntax.UpperCase
	}
	return layout.KeywordCase(v.Doc)
}
