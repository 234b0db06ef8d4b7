package mcp

import (
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/rules"
)

func validateTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "validate", Title: "Validate requirements", Annotations: reads(),
		Description: "Check EARS requirements for structure, syntax, acceptance criteria, references, wording and conflicts. " +
			"Call it on every requirement that you write or change: give paths for files, or text for a draft. " +
			"Returns PASS, WARNINGS or FAIL, with the findings, errors first. A file that cannot be read is a FAIL.",
	}
}

type validateInput struct {
	specsInput
	Presets  []presetName `json:"presets,omitempty" jsonschema:"switch on more rules"`
	Baseline string       `json:"baseline,omitempty" jsonschema:"leave out the findings recorded in this file"`
	Severity severityName `json:"severity,omitempty" jsonschema:"list findings of this severity or worse; the default is warning"`
	Rules    []string     `json:"rules,omitempty" jsonschema:"list only the findings of these rules, of any severity; the status still counts all"`
	pageInput
}

type validateOutput struct {
	Status  diag.Status    `json:"status" jsonschema:"PASS, WARNINGS or FAIL"`
	Summary report.Summary `json:"summary"`
	ByRule  map[string]int `json:"by_rule" jsonschema:"the number of findings of each rule, listed or not"`
	pageOutput
	Unreadable []report.UnreadableView `json:"unreadable"`
	Unchecked  []report.UnreadableView `json:"unchecked,omitempty" jsonschema:"what a walk passed over, though it may hold requirements"`
	Findings   []finding               `json:"findings"`
	Files      []checkedFile           `json:"files"`
}

type finding struct {
	Path string `json:"path"`
	report.FindingView
}

type checkedFile struct {
	Path         string      `json:"path"`
	Layout       string      `json:"layout"`
	Status       diag.Status `json:"status"`
	Requirements int         `json:"requirements"`
}

func (s *server) validate(in validateInput) (out validateOutput, err error) {
	if err := checkRuleNames(in.Rules); err != nil {
		return out, err
	}
	e, paths, err := s.open(in.specsInput, in.Presets)
	if err != nil {
		return out, err
	}
	run, err := e.Validate(paths, engine.Validation{Baseline: in.Baseline, ShowSplits: true})
	if err != nil {
		return out, err
	}
	view := report.ViewRun(&run.Run)
	out = validateOutput{Status: view.Status, Summary: view.Summary, ByRule: map[string]int{}}
	bySeverity := map[string][]finding{}
	for _, file := range view.Files {
		out.Files = append(out.Files, checkedFile{file.Path, file.Layout, file.Status, file.Requirements})
		for _, f := range file.Findings {
			if out.ByRule[f.Rule]++; admits(in.Rules, f.Rule) {
				bySeverity[f.Severity] = append(bySeverity[f.Severity], finding{file.Path, f})
			}
		}
	}
	for _, severity := range in.listed() {
		out.Findings = append(out.Findings, bySeverity[severity.String()]...)
	}
	p := in.pager()
	out.Unreadable, out.Findings, out.Files = paged(p, view.Unreadable), paged(p, out.Findings), paged(p, out.Files)
	out.Unchecked = paged(p, view.Unchecked)
	out.pageOutput, err = p.end()
	return out, err
}

// listed returns the severities to list, the worst first.
func (in validateInput) listed() []diag.Severity {
	switch {
	case in.Severity == "error":
		return []diag.Severity{diag.Error}
	case in.Severity == "info", in.Severity == "" && len(in.Rules) > 0:
		return []diag.Severity{diag.Error, diag.Warning, diag.Info}
	}
	return []diag.Severity{diag.Error, diag.Warning}
}

// checkRuleNames refuses a misspelt rule, whose empty list would look like a pass.
func checkRuleNames(names []string) error {
	all := rules.All()
	for _, name := range names {
		if !slices.ContainsFunc(all, func(rule *lint.Rule) bool { return rule.Name == name }) {
			return lint.UnknownRule(all, name)
		}
	}
	return nil
}
