package mcp

import (
	"errors"
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/workspace"
)

func traceTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "trace", Title: "Trace requirements to code and tests", Annotations: reads(),
		Description: "Show which tasks, code and tests cite each requirement, and so whether it is unplanned, planned, implemented, tested, " +
			"passing or failing. A citation is an ID in a comment, a test's name or a tag (FR-1, TestFR1_Locks), or Kiro's \"_Requirements: 1.1_\". " +
			"Also reports citations of nothing, and links that are suspect because the requirement has changed. It runs no tests. " +
			"Where the code cites no IDs, suggest proposes tests and code; read one, and only then accept it with the link tool.",
	}
}

type traceInput struct {
	Paths       []string      `json:"paths,omitempty" jsonschema:"the specifications, as files or folders; leave out for all in the project"`
	In          []string      `json:"in,omitempty" jsonschema:"the files and folders to search for citations; leave out for the whole project"`
	Exclude     []string      `json:"exclude,omitempty" jsonschema:"globs of files and folders to leave out"`
	Results     []string      `json:"results,omitempty" jsonschema:"files or folders of test results: JUnit XML, or the output of go test -json"`
	MinCoverage float64       `json:"min_coverage,omitempty" jsonschema:"FAIL unless a test cites this percentage of the requirements"`
	IDs         []string      `json:"ids,omitempty" jsonschema:"list only these requirements, with their criteria and all their links"`
	States      []trace.State `json:"states,omitempty" jsonschema:"list only the requirements in these states"`
	Suggest     bool          `json:"suggest,omitempty" jsonschema:"propose tests and code for each requirement, with reasons; they count for nothing"`
	sheetInput
	pageInput
}

type traceOutput struct {
	Status  string              `json:"status" jsonschema:"PASS, WARNINGS or FAIL"`
	Summary report.TraceSummary `json:"summary"`
	pageOutput
	WithoutIDs   []string                  `json:"without_ids,omitempty" jsonschema:"specifications that were left out, since nothing can cite them"`
	Unchecked    []report.UnreadableView   `json:"unchecked,omitempty" jsonschema:"what a walk passed over, though it may hold requirements"`
	Problems     []report.TraceProblemView `json:"problems"`
	Requirements []tracedRequirement       `json:"requirements"`
}

type tracedRequirement struct {
	report.TraceRowView
	MoreLinks int `json:"more_links,omitempty" jsonschema:"the number of links not shown; name the requirement in ids to see them"`
}

func (s *server) trace(in traceInput) (out traceOutput, err error) {
	if in.MinCoverage < 0 || in.MinCoverage > 100 {
		return out, errors.New("min_coverage is a number from 0 to 100")
	}
	e := engine.New(s.files, engine.Options{Sheets: in.Sheets, Columns: in.Columns})
	traced, err := e.Trace(in.Paths, engine.Tracing{
		Search: engine.Search{In: in.In, Exclude: in.Exclude}, Results: in.Results,
		Suggest: in.Suggest,
	})
	if errors.Is(err, workspace.ErrLinkOutside) {
		err = fmt.Errorf("%w\nto trace without a link, name it in exclude", err)
	}
	if err != nil {
		return out, err
	}
	view := report.ViewTrace(report.Traced{Matrix: traced.Matrix, MinCoverage: in.MinCoverage})
	out = traceOutput{Status: view.Status, Summary: view.Summary}
	for _, id := range in.IDs {
		if !slices.ContainsFunc(view.Requirements, func(row report.TraceRowView) bool { return row.ID == id }) {
			return out, fmt.Errorf("no requirement has the ID %q; leave ids out to see them all", id)
		}
	}
	for _, row := range view.Requirements {
		switch {
		case !admits(in.IDs, row.ID) || !admits(in.States, row.State):
		case len(in.IDs) > 0:
			out.Requirements = append(out.Requirements, tracedRequirement{TraceRowView: row})
		default:
			out.Requirements = append(out.Requirements, abridged(row))
		}
	}
	p := in.pager()
	out.WithoutIDs, out.Problems, out.Requirements = paged(p, traced.Uncitable), paged(p, view.Problems), paged(p, out.Requirements)
	out.Unchecked = paged(p, report.ViewMissed(lint.Missed{Unchecked: slices.Concat(e.Unchecked(), traced.Unreadable)}).Unchecked)
	out.pageOutput, err = p.end()
	return out, err
}

func abridged(row report.TraceRowView) tracedRequirement {
	const mostLinks, mostSuggestions = 10, 4
	more := max(len(row.Links)-mostLinks, 0)
	row.Criteria, row.Links = nil, row.Links[:len(row.Links)-more]
	row.Suggestions = row.Suggestions[:min(len(row.Suggestions), mostSuggestions)]
	return tracedRequirement{row, more}
}

// The tool cannot clear a suspect link: that records a review by a person.
func linkTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "link", Title: "Accept links to tests and code", Annotations: adds(),
		Description: "Record in earsmith.lock that a test or declaration belongs to a requirement, with no edit to the code. " +
			"The link then counts for coverage, so read the test first, and link only one that checks what the requirement says.",
	}
}

type linkInput struct {
	Links []string `json:"links" jsonschema:"each as ID=PATH:LINE, such as FR-1=tests/test_door.py:12, with the line that trace suggested"`
	Paths []string `json:"paths,omitempty" jsonschema:"the specifications, as files or folders; leave out for all in the project"`
	Write bool     `json:"write,omitempty" jsonschema:"save the links; leave out to check them only"`
	sheetInput
}

type linkOutput struct {
	Added   int                 `json:"added" jsonschema:"how many of the links are new"`
	Written string              `json:"written,omitempty" jsonschema:"the lock file, if it was changed"`
	Summary report.TraceSummary `json:"summary" jsonschema:"the trace with the links"`
}

func (s *server) link(in linkInput) (out linkOutput, err error) {
	end, err := s.beginWrite(in.Write, pageInput{})
	if err != nil {
		return out, err
	}
	defer end()
	files := s.files.ForJob()
	traced, err := engine.New(files, engine.Options{Sheets: in.Sheets, Columns: in.Columns}).Trace(in.Paths, engine.Tracing{Link: in.Links})
	if err != nil {
		return out, err
	}
	out = linkOutput{Added: traced.Linked, Summary: report.ViewTrace(report.Traced{Matrix: traced.Matrix}).Summary}
	if in.Write && traced.Relock != nil {
		out.Written, err = traced.LockPath, files.Apply(*traced.Relock)
	}
	return out, err
}
