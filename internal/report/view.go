package report

import (
	"io"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// SchemaVersion is the version of every report in JSON. It changes only when a field goes or changes its meaning.
const SchemaVersion = 1

// RunView is the JSON form of a run. No list in it is ever null.
type RunView struct {
	SchemaVersion int         `json:"schema_version"`
	Status        diag.Status `json:"status"`
	Summary       Summary     `json:"summary"`
	Files         []FileView  `json:"files"`
	MissedView
	Scope string `json:"scope,omitempty"`
}

// MissedView is the JSON form of what was not read.
type MissedView struct {
	Unreadable []UnreadableView `json:"unreadable"`
	Unchecked  []UnreadableView `json:"unchecked,omitempty"`
}

// Summary counts what a run checked and found.
type Summary struct {
	Files        int `json:"files"`
	Requirements int `json:"requirements"`
	Errors       int `json:"errors"`
	Warnings     int `json:"warnings"`
	Info         int `json:"info"`
	// Fixable counts the findings that have a safe fix.
	Fixable    int `json:"fixable"`
	Suppressed int `json:"suppressed"`
	Baselined  int `json:"baselined"`
	Skipped    int `json:"skipped"`
	Unreadable int `json:"unreadable"`
}

// FileView is one checked file.
type FileView struct {
	Path         string        `json:"path"`
	Layout       string        `json:"layout"`
	Profile      string        `json:"profile"`
	Status       diag.Status   `json:"status"`
	Requirements int           `json:"requirements"`
	Findings     []FindingView `json:"findings"`
}

// UnreadableView is a file that could not be checked.
type UnreadableView struct {
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Region is a stretch of a file. Lines and columns start at 1, columns count characters, and the end is just past the last one.
type Region struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Place     string `json:"place,omitempty"`
}

// FindingView is one finding.
type FindingView struct {
	Rule     string `json:"rule"`
	Category string `json:"category"`
	Severity string `json:"severity"`
	Region
	Requirement string        `json:"requirement,omitempty"`
	Message     string        `json:"message"`
	Expected    string        `json:"expected,omitempty"`
	Found       string        `json:"found,omitempty"`
	Help        string        `json:"help,omitempty"`
	Related     []RelatedView `json:"related"`
	Fix         *FixView      `json:"fix,omitempty"`
	// Retold marks a finding that an earlier one of the run stands for.
	Retold bool `json:"retold,omitempty"`
}

// RelatedView is another place that a finding concerns.
type RelatedView struct {
	Path string `json:"path"`
	Region
	Message string `json:"message"`
}

// FixView is a change that mends a finding. One that is not safe could change the meaning.
type FixView struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []EditView `json:"edits"`
}

// EditView replaces a region.
type EditView struct {
	Region
	NewText string `json:"new_text"`
}

// ViewRun returns the JSON form of a run.
func ViewRun(run *lint.Run) RunView {
	view := viewWithoutFiles(run)
	for _, result := range run.Results {
		file := viewWithoutFindings(result)
		for i := range result.Findings {
			file.Findings = append(file.Findings, ViewFinding(result.File, &result.Findings[i]))
		}
		view.Files = append(view.Files, file)
	}
	return view
}

// writeRunJSON writes what JSON would of ViewRun, one finding at a time.
func writeRunJSON(w io.Writer, run *lint.Run) error {
	stream := newJSONStream(w)
	stream.objectWithList(viewWithoutFiles(run), "files", len(run.Results), func(i int) {
		result := run.Results[i]
		stream.objectWithList(viewWithoutFindings(result), "findings", len(result.Findings), func(j int) {
			stream.value(ViewFinding(result.File, &result.Findings[j]))
		})
	})
	return stream.close()
}

func viewWithoutFiles(run *lint.Run) RunView {
	return RunView{SchemaVersion, run.Status(), summarise(run), []FileView{}, ViewMissed(run.Missed), run.Scope}
}

// ViewMissed returns the JSON form of what was not read.
func ViewMissed(missed lint.Missed) MissedView {
	view := func(errs []*source.Error) []UnreadableView {
		views := make([]UnreadableView, len(errs))
		for i, err := range errs {
			views[i] = UnreadableView{Path: err.Path, Line: err.Line, Message: err.Err.Error()}
		}
		return views
	}
	return MissedView{view(missed.Errors), view(missed.Unchecked)}
}

func viewWithoutFindings(result *lint.Result) FileView {
	return FileView{
		Path: result.File.Path, Layout: string(result.Layout), Profile: string(result.Profile),
		Status: result.Status(), Requirements: result.Requirements, Findings: []FindingView{},
	}
}

// ViewFinding returns the JSON form of one finding in a file.
func ViewFinding(file *source.File, f *diag.Finding) FindingView {
	view := FindingView{
		Rule: f.Rule, Category: string(f.Category), Severity: f.Severity.String(), Region: regionOf(file, f.Span),
		Requirement: f.Requirement, Message: f.Message, Expected: f.Expected, Found: f.Found, Help: f.Help,
		Related: make([]RelatedView, len(f.Related)), Retold: f.Retold,
	}
	for i, related := range f.Related {
		other := relatedFile(file, related)
		view.Related[i] = RelatedView{Path: other.Path, Region: regionOf(other, related.Span), Message: related.Message}
	}
	if fix := fixOf(file, f); fix != nil {
		view.Fix = &FixView{Title: fix.Title, Safe: !fix.Unsafe, Edits: make([]EditView, len(fix.Edits))}
		for i, edit := range fix.Edits {
			view.Fix.Edits[i] = EditView{Region: regionOf(file, edit.Span), NewText: edit.New}
		}
	}
	return view
}

func regionOf(file *source.File, span source.Span) Region {
	start, end := file.Position(span.Start), file.Position(max(span.Start, span.End))
	return Region{Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, Place: start.Place}
}

func summarise(run *lint.Run) Summary {
	counts := run.Counts()
	s := Summary{
		Files: len(run.Results), Errors: counts[diag.Error], Warnings: counts[diag.Warning], Info: counts[diag.Info],
		Skipped: len(run.Skipped), Unreadable: len(run.Errors),
	}
	for _, result := range run.Results {
		s.Requirements += result.Requirements
		s.Suppressed += result.Suppressed
		s.Baselined += result.Baselined
		for i := range result.Findings {
			if fix := fixOf(result.File, &result.Findings[i]); fix != nil && !fix.Unsafe {
				s.Fixable++
			}
		}
	}
	return s
}
