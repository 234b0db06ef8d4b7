package report

import (
	"cmp"
	"math"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
)

// TraceView is a trace as JSON shows it.
type TraceView struct {
	SchemaVersion int                `json:"schema_version"`
	Status        string             `json:"status"`
	Summary       TraceSummary       `json:"summary"`
	Requirements  []TraceRowView     `json:"requirements"`
	Problems      []TraceProblemView `json:"problems"`
}

// TraceSummary counts a trace.
type TraceSummary struct {
	Requirements int                 `json:"requirements"`
	States       map[trace.State]int `json:"states"`
	Covered      int                 `json:"covered"`
	Coverage     float64             `json:"coverage"`
	MinCoverage  float64             `json:"min_coverage"`
	HasResults   bool                `json:"has_results"`
	Unknown      int                 `json:"unknown"`
	Ambiguous    int                 `json:"ambiguous"`
	Vague        int                 `json:"vague"`
	Unread       int                 `json:"unread"`
	NoResult     int                 `json:"no_result"`
	Unmatched    int                 `json:"unmatched"`
	Gone         int                 `json:"gone"`
	OnlyTicked   int                 `json:"only_ticked"`
	Likely       int                 `json:"likely,omitempty"`
	Suspect      int                 `json:"suspect"`
	Unreviewed   int                 `json:"unreviewed"`
}

// TraceRowView is a requirement or a criterion.
type TraceRowView struct {
	Path          string           `json:"path"`
	Line          int              `json:"line"`
	ID            string           `json:"id"`
	Role          spec.Role        `json:"role,omitempty"`
	Title         string           `json:"title,omitempty"`
	Text          string           `json:"text"`
	State         trace.State      `json:"state"`
	OnlyTicked    bool             `json:"only_ticked,omitempty"`
	Review        trace.Review     `json:"review,omitempty"`
	AcceptedText  string           `json:"accepted_text,omitempty"`
	Parents       []string         `json:"parents,omitempty"`
	Children      []string         `json:"children,omitempty"`
	ChangedParent string           `json:"changed_parent,omitempty"`
	Links         []TraceLinkView  `json:"links"`
	Criteria      []TraceRowView   `json:"criteria,omitempty"`
	Suggestions   []SuggestionView `json:"suggestions,omitzero"`
}

// SuggestionView is a test or some code that may belong to a requirement.
type SuggestionView struct {
	Kind    trace.Kind `json:"kind"`
	Path    string     `json:"path"`
	Line    int        `json:"line"`
	Name    string     `json:"name"`
	Score   float64    `json:"score"`
	Likely  bool       `json:"likely"`
	Reasons []string   `json:"reasons"`
}

// TraceLinkView is a place that cites a requirement.
type TraceLinkView struct {
	Kind     trace.Kind `json:"kind"`
	Path     string     `json:"path"`
	Line     int        `json:"line"`
	Name     string     `json:"name,omitempty"`
	Via      string     `json:"via,omitempty"`
	Status   string     `json:"status,omitempty"`
	Accepted bool       `json:"accepted,omitempty"`
}

// TraceProblemView is a faulty citation.
type TraceProblemView struct {
	Kind     trace.Fault `json:"kind"`
	Path     string      `json:"path"`
	Line     int         `json:"line"`
	Column   int         `json:"column"`
	Citation string      `json:"citation"`
	Message  string      `json:"message"`
}

// ViewTrace returns a trace as JSON shows it.
func ViewTrace(t Traced) TraceView {
	view := TraceView{
		SchemaVersion: SchemaVersion, Status: string(t.Status()), Summary: summariseTrace(t),
		Requirements: viewTraceRows(t, t.Rows), Problems: []TraceProblemView{},
	}
	for _, p := range t.Problems {
		view.Problems = append(view.Problems, TraceProblemView{p.Fault, p.Path, p.Line, p.Column, p.Written, p.Message})
	}
	return view
}

func viewTraceRows(t Traced, rows []*trace.Row) []TraceRowView {
	views := make([]TraceRowView, 0, len(rows))
	for _, row := range rows {
		view := TraceRowView{
			Path: row.Spec.Path(), Line: row.Line(), ID: row.Name, Role: row.Role(), Title: row.Title, Text: row.Text, State: row.State,
			Review: row.Review, AcceptedText: row.Accepted, Links: []TraceLinkView{}, Criteria: viewTraceRows(t, row.Criteria),
			Parents: trace.Names(row.Sources), Children: trace.Names(row.Derived),
		}
		if row.ChangedParent != nil {
			view.ChangedParent = row.ChangedParent.Name
		}
		for _, link := range row.Links {
			view.Links = append(view.Links, TraceLinkView{
				link.Kind, link.Path, link.Line, link.Name, link.Via, linkStatus(t, link), link.Accepted,
			})
		}
		if view.OnlyTicked = row.IsOnlyTicked(); row.Suggestions != nil {
			view.Suggestions = []SuggestionView{}
		}
		for _, s := range row.Suggestions {
			view.Suggestions = append(view.Suggestions,
				SuggestionView{kindOf(s), s.File.Path, s.Line, cmp.Or(s.Title(), s.Name), rounded(float64(s.Score)), s.Likely, s.Reasons})
		}
		views = append(views, view)
	}
	return views
}

func summariseTrace(t Traced) TraceSummary {
	summary := TraceSummary{
		Requirements: len(t.Requirements()), States: map[trace.State]int{}, Covered: t.Covered(), Coverage: percent(t.Coverage()),
		MinCoverage: t.MinCoverage, HasResults: t.HasResults, Suspect: len(t.Suspects()),
	}
	for _, state := range trace.States() {
		summary.States[state] = 0
	}
	for _, row := range t.Requirements() {
		summary.States[row.State]++
		if row.Review == trace.Unreviewed {
			summary.Unreviewed++
		}
		if row.IsOnlyTicked() {
			summary.OnlyTicked++
		}
		for _, s := range row.Suggestions {
			if s.Likely {
				summary.Likely++
			}
		}
	}
	faults := map[trace.Fault]int{}
	for _, p := range t.Problems {
		faults[p.Fault]++
	}
	summary.Unknown, summary.Ambiguous, summary.Vague = faults[trace.Unknown], faults[trace.Ambiguous], faults[trace.Vague]
	summary.Unread, summary.NoResult, summary.Unmatched = faults[trace.Unread], faults[trace.NoResult], faults[trace.Unmatched]
	summary.Gone = faults[trace.Gone]
	return summary
}

func rounded(score float64) float64 { return math.Round(1000*score) / 1000 }
