package lsp

import (
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/source"
)

// mostQuickFixes bounds the menu for a large selection, for which there is the fix-all.
const mostQuickFixes = 30

func (v *view) codeActions(params codeActionParams) (any, error) {
	actions := []codeAction{}
	if !v.Judged {
		return actions, nil
	}
	only := params.Context.Only
	wanted := func(kind string) bool {
		return len(only) == 0 || slices.ContainsFunc(only, func(asked string) bool {
			return asked == "" || strings.HasPrefix(kind+".", asked+".")
		})
	}
	selection := v.spanOf(params.Range)
	if wanted(kindQuickFix) {
		actions = append(actions, v.quickFixes(selection)...)
	}
	// These two mend a finding in some places, and are a free choice in others.
	for _, action := range []*codeAction{v.rewriteAction(selection), v.criteriaAction(selection.Start)} {
		if action != nil && !wanted(action.Kind) {
			action.Kind = kindRewrite
		}
		if action != nil && wanted(action.Kind) {
			actions = append(actions, *action)
		}
	}
	if !wanted(kindFixAll) || !slices.ContainsFunc(v.Findings, func(f diag.Finding) bool { return f.Fix != nil && !f.Fix.Unsafe }) {
		return actions, nil
	}
	all := codeAction{Title: "Apply all safe fixes in this file", Kind: kindFixAll}
	// An editor asks for actions whenever the cursor rests, so the work waits until this one is chosen.
	if len(only) == 0 && slices.Contains(v.server.client.TextDocument.CodeAction.ResolveSupport.Properties, "edit") {
		all.Data = &textDocument{URI: v.uri, Version: *v.version}
		return append(actions, all), nil
	}
	var err error
	all.Edit, err = v.fixAll()
	return append(actions, all), err
}

// quickFixes returns the fixes on the selected lines, with those at the cursor first.
func (v *view) quickFixes(selection source.Span) []codeAction {
	lines := source.Span{Start: v.file.LineAt(selection.Start).Start, End: v.file.LineAt(selection.End).End}
	var here, nearby []codeAction
	for i := 0; i < len(v.Findings) && len(here)+len(nearby) < mostQuickFixes; i++ {
		finding := &v.Findings[i]
		if !touches(finding.Span, lines) {
			continue
		}
		fix := finding.Fix
		if fix == nil {
			fix = engine.SplitFix(v.Target, finding)
		}
		if fix == nil {
			continue
		}
		action := codeAction{
			Title: fix.Title, Kind: kindQuickFix, IsPreferred: !fix.Unsafe,
			Diagnostics: []diagnostic{v.diagnostic(finding)}, Edit: v.edit(fix.Edits...),
		}
		if fix.Unsafe {
			action.Title += " (check the meaning)"
		}
		if touches(finding.Span, selection) {
			here = append(here, action)
		} else {
			nearby = append(nearby, action)
		}
	}
	return append(here, nearby...)
}

// fixAll makes the changes of "validate --fix".
func (v *view) fixAll() (*workspaceEdit, error) {
	fixed, err := v.engine.Validate([]string{v.file.Path}, engine.Validation{Fix: engine.SafeFixes})
	if err != nil {
		return nil, err
	}
	w := new(workspaceEdit)
	for _, change := range fixed.Changes {
		v.addChange(w, change)
	}
	return w, nil
}

func (s *server) resolveCodeAction(action codeAction) (any, error) {
	if action.Data == nil {
		return action, nil
	}
	d := s.documents[action.Data.URI]
	if d == nil || d.version != action.Data.Version {
		return nil, &jsonrpc2.Error{Code: codeContentModified, Message: "the text has changed since the action was offered"}
	}
	var err error
	action.Edit, err = s.viewOf(d).fixAll()
	return action, err
}

// mending makes an action the quick fix for those findings in a span that it answers, if there are any.
func (v *view) mending(action *codeAction, span source.Span, answers func(*diag.Finding) bool) *codeAction {
	for i := range v.Findings {
		if finding := &v.Findings[i]; span.Contains(finding.Span.Start) && answers(finding) {
			action.Kind, action.Diagnostics = kindQuickFix, append(action.Diagnostics, v.diagnostic(finding))
		}
	}
	return action
}
