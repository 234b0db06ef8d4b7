package mcp

import (
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

func fixTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "fix", Title: "Fix requirements", Annotations: replaces(),
		Description: "Mend the findings that have a mechanical fix, such as keyword case, a missing THEN or a wrong pattern label, " +
			"and leave every other byte alone. Returns a diff for paths, or the mended text for text. " +
			"Files change only with write, and then all of them or none. Call validate for what is left.",
	}
}

type fixInput struct {
	specsInput
	Presets []presetName `json:"presets,omitempty" jsonschema:"switch on more rules"`
	Unsafe  bool         `json:"unsafe,omitempty" jsonschema:"add the fixes that could change the meaning, such as should to SHALL; read the diff before you write"`
	Write   bool         `json:"write,omitempty" jsonschema:"save the fixes, instead of returning the diff"`
	pageInput
}

type fixOutput struct {
	Fixed   int            `json:"fixed" jsonschema:"the number of findings that the fixes mend"`
	Written bool           `json:"written"`
	Status  diag.Status    `json:"status_after" jsonschema:"PASS, WARNINGS or FAIL, once the fixes are made"`
	Summary report.Summary `json:"summary_after"`
	pageOutput
	Unreadable []report.UnreadableView `json:"unreadable"`
	Unchecked  []report.UnreadableView `json:"unchecked,omitempty" jsonschema:"what a walk passed over, though it may hold requirements"`
	LeftAlone  []string                `json:"left_alone,omitempty" jsonschema:"sheets, Word and ReqIF files that have fixes, but are never rewritten in place"`
	Changed    []string                `json:"changed" jsonschema:"the files that the fixes change"`
	Diff       string                  `json:"diff,omitempty"`
	Text       string                  `json:"text,omitempty" jsonschema:"the text that was given, mended"`
}

func (s *server) fix(in fixInput) (out fixOutput, err error) {
	e, paths, err := s.open(in.specsInput, in.Presets)
	if err != nil {
		return out, err
	}
	inline := slices.Equal(paths, []string{"-"})
	if inline && in.Write {
		return out, errors.New("text has no file to write to; give paths, or leave write out to get the mended text")
	}
	end, err := s.beginWrite(in.Write, in.pageInput)
	if err != nil {
		return out, err
	}
	defer end()
	validation := engine.Validation{Fix: engine.SafeFixes}
	if in.Unsafe {
		validation.Fix = engine.UnsafeFixes
	}
	run, err := e.Validate(paths, validation)
	if err == nil && in.Write {
		err = s.files.Apply(run.Changes...)
	}
	if err != nil {
		return out, err
	}
	view, p := report.ViewRun(&run.Run), in.pager()
	out = fixOutput{Fixed: run.Fixed, Written: in.Write && len(run.Changes) > 0, Status: view.Status, Summary: view.Summary}
	var diff strings.Builder
	for _, change := range run.Changes {
		if !inline {
			out.Changed = append(out.Changed, change.Path)
		}
		if !inline && !in.Write {
			diff.WriteString(change.Diff())
		}
	}
	out.Unreadable, out.LeftAlone, out.Changed = paged(p, view.Unreadable), paged(p, run.Unfixed()), paged(p, out.Changed)
	out.Diff = p.text(diff.String())
	if inline && len(run.Results) > 0 {
		out.Text = p.text(string(run.Results[0].File.Bytes()))
	}
	out.Unchecked = paged(p, view.Unchecked)
	out.pageOutput, err = p.end()
	return out, err
}
