package mcp

import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

func verifyTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "verify", Title: "Check requirements against the code", Annotations: reads(),
		Description: "Check the quoted messages, routes, flags, settings, names and figures of requirements against the code, and the lines " +
			"that a Source column cites. Call it after you change code or a requirement. It checks facts, not logic, and is silent on what " +
			"is not built yet, so PASS does not show that the code meets a requirement. Code is never run.",
	}
}

// codeInput says where the code is.
type codeInput struct {
	In      []string `json:"in,omitempty" jsonschema:"the files and folders of code; leave out for the whole project. Cited sources start from the first"`
	Exclude []string `json:"exclude,omitempty" jsonschema:"globs of files and folders to leave out"`
}

type verifyInput struct {
	specsInput
	codeInput
	IDs      []string `json:"ids,omitempty" jsonschema:"check only these requirements, such as those that find gave"`
	Baseline string   `json:"baseline,omitempty" jsonschema:"leave out the findings recorded in this file"`
	pageInput
}

type verifyOutput struct {
	Status  diag.Status    `json:"status" jsonschema:"PASS, WARNINGS or FAIL"`
	Scope   string         `json:"scope" jsonschema:"how many facts were found in the code, and how many could not be judged"`
	Summary report.Summary `json:"summary"`
	pageOutput
	report.MissedView
	Findings []finding `json:"findings"`
}

func (s *server) verify(in verifyInput) (out verifyOutput, err error) {
	e, paths, err := s.open(in.specsInput, nil)
	if err != nil {
		return out, err
	}
	run, err := e.Verify(paths, engine.Verification{Search: engine.Search(in.codeInput), IDs: in.IDs, Baseline: in.Baseline})
	if err != nil {
		return out, err
	}
	view := report.ViewRun(&run.Run)
	out = verifyOutput{Status: view.Status, Scope: view.Scope, Summary: view.Summary}
	for _, file := range view.Files {
		for _, f := range file.Findings {
			out.Findings = append(out.Findings, finding{file.Path, f})
		}
	}
	p := in.pager()
	out.Unreadable, out.Unchecked, out.Findings = paged(p, view.Unreadable), paged(p, view.Unchecked), paged(p, out.Findings)
	out.pageOutput, err = p.end()
	return out, err
}

func findTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "find", Title: "Find requirements", Annotations: reads(),
		Description: "Find the requirements on a topic, those with some IDs, or those that govern some files, best first. " +
			"Call it with for before you edit code, to learn what the code has promised. The code need cite no IDs.",
	}
}

type findInput struct {
	Words string   `json:"words,omitempty" jsonschema:"a topic in a few words, or IDs; an ID that no requirement has is an error"`
	For   []string `json:"for,omitempty" jsonschema:"files and folders of code whose requirements are wanted"`
	Paths []string `json:"paths,omitempty" jsonschema:"the specifications, as files or folders; leave out for all in the project"`
	codeInput
	sheetInput
	pageInput
}

type findOutput struct {
	Total int `json:"total"`
	pageOutput
	report.MissedView
	Matches []report.MatchView `json:"matches"`
}

func (s *server) find(in findInput) (out findOutput, err error) {
	finding := engine.Finding{For: in.For, Search: engine.Search(in.codeInput)}
	if in.Words != "" {
		finding.Words = []string{in.Words}
	}
	found, err := engine.New(s.files, engine.Options{Sheets: in.Sheets, Columns: in.Columns}).Find(in.Paths, finding)
	if err != nil {
		return out, err
	}
	p, missed := in.pager(), report.ViewMissed(found.Missed)
	out.Total, out.Unreadable, out.Unchecked = len(found.Matches), paged(p, missed.Unreadable), paged(p, missed.Unchecked)
	out.Matches = paged(p, report.ViewMatches(found.Matches))
	out.pageOutput, err = p.end()
	return out, err
}
