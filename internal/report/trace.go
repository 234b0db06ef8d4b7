package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/results"
	"github.com/earsmith/earsmith/internal/trace/suggest"
)

// Traced is a trace with the coverage that it has to reach.
type Traced struct {
	*trace.Matrix
	// MinCoverage is a percentage; 0 asks for nothing.
	MinCoverage float64
}

// Status is FAIL below the least coverage, and else WARNINGS for a failing requirement, a suspect link, a faulty citation,
// or no link to code at all though no task is open.
func (t Traced) Status() diag.Status {
	switch {
	case t.Coverage() < t.MinCoverage:
		return diag.Fail
	case t.hasFaults() || t.IsUnlinked() && !slices.ContainsFunc(t.Rows, func(r *trace.Row) bool { return r.State == trace.Planned }):
		return diag.Warnings
	}
	return diag.Pass
}

func (t Traced) hasFaults() bool {
	return len(t.Problems) > 0 || len(t.Suspects()) > 0 || slices.ContainsFunc(t.Rows, func(r *trace.Row) bool {
		return r.State == trace.Failing
	})
}

// TraceFormats lists the formats of Trace, the default first.
func TraceFormats() []string { return []string{"text", "json", "csv", "markdown"} }

// Trace writes a trace matrix.
func Trace(w io.Writer, format string, t Traced, opts Options) error {
	out := newBuffer(w)
	switch format {
	case "text":
		writeTraceText(out, t, opts)
	case "json":
		return escape.JSON(w, ViewTrace(t))
	case "csv":
		out.Write(sheet.EncodeCSV(traceTable(t), ','))
	case "markdown":
		writeTraceMarkdown(out, t)
	default:
		return unknownFormat(format, TraceFormats())
	}
	return out.Flush()
}

func traceTable(t Traced) [][]string {
	table := [][]string{{"Specification", "Line", "ID", "Criterion of", "State", "Review", "Text", "Tasks", "Code", "Tests", "Documents"}}
	if hasSuggestions(t) {
		table[0] = append(table[0], "Suggestions")
	}
	for _, requirement := range t.Rows {
		for i, row := range append([]*trace.Row{requirement}, requirement.Criteria...) {
			cells := []string{row.Spec.Path(), strconv.Itoa(row.Line()), row.Name, "", string(row.State), string(row.Review), row.Text}
			if i > 0 {
				cells[3] = requirement.Name
			}
			for _, kind := range linkKinds() {
				cells = append(cells, strings.Join(placesOf(t, row, kind), "; "))
			}
			if hasSuggestions(t) {
				var suggestions []string
				for _, s := range shownSuggestions(row, false) {
					suggestions = append(suggestions, describeSuggestion(s))
				}
				cells = append(cells, strings.Join(suggestions, "; "))
			}
			table = append(table, cells)
		}
	}
	return table
}

func linkKinds() []trace.Kind {
	return []trace.Kind{trace.InTask, trace.InCode, trace.InTest, trace.InDocument}
}

// placesOf returns a row's links of one kind, as "door_test.go:12 (passed)".
func placesOf(t Traced, row *trace.Row, kind trace.Kind) []string {
	var places []string
	for _, link := range row.Links {
		if link.Kind != kind && (link.Kind != trace.InFile || kind != trace.InCode) {
			continue
		}
		place := link.Path + ":" + strconv.Itoa(link.Line)
		if status := linkStatus(t, link); status != "" {
			place += " (" + status + ")"
		}
		places = append(places, place)
	}
	return places
}

func linkStatus(t Traced, link trace.Link) string {
	switch {
	case link.Kind == trace.InFile:
		return "named by a task"
	case link.Done:
		return "done"
	case link.Kind == trace.InTask:
		return "open"
	case link.Kind == trace.InTest && t.HasResults:
		return link.Outcome.String()
	}
	return ""
}

// percent rounds down, so that 99.96 is never shown as 100.
func percent(value float64) float64 { return math.Floor(value*10+1e-9) / 10 }

// traceSummary returns the closing lines: the states, what needs attention, and the coverage.
func traceSummary(t Traced) (states, attention, coverage string) {
	summary := summariseTrace(t)
	var counts, needs []string
	for _, state := range trace.States() {
		n := summary.States[state]
		if state == trace.Implemented && summary.OnlyTicked > 0 {
			n, counts = n-summary.OnlyTicked, append(counts, fmt.Sprintf("%d only ticked", summary.OnlyTicked))
		}
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, state))
		}
	}
	note := func(n int, one, many string) {
		if n == 1 {
			needs = append(needs, "1 "+one)
		} else if n > 1 {
			needs = append(needs, strconv.Itoa(n)+" "+many)
		}
	}
	note(summary.Unknown, "reference to nothing", "references to nothing")
	note(summary.Ambiguous, "ambiguous reference", "ambiguous references")
	note(summary.Vague, "task that names no requirement", "tasks that name no requirement")
	note(summary.Unread, "passage that could not be read", "passages that could not be read")
	note(summary.NoResult, "cited test with no result", "cited tests with no result")
	note(summary.Unmatched, "failure that counts for no requirement", "failures that count for no requirement")
	note(summary.Gone, "file or link that is gone", "files or links that are gone")
	note(summary.Suspect, "changed text with suspect links", "changed texts with suspect links")
	note(summary.Unreviewed, "requirement whose links were never accepted", "requirements whose links were never accepted")
	test := "a test"
	if t.HasResults {
		test = "a passing test"
	}
	coverage = fmt.Sprintf("coverage %g%% (%d of %d with %s)", summary.Coverage, summary.Covered, summary.Requirements, test)
	if step := nextStep(t); step != "" {
		needs = append(needs, step)
	}
	if t.Status() == diag.Fail {
		coverage += fmt.Sprintf(", below the minimum of %g%%", t.MinCoverage)
	}
	return english.Counted(summary.Requirements, "requirement") + ": " + strings.Join(counts, ", "), strings.Join(needs, ", "), coverage
}

// nextStep says how to get links, where there are suggestions or there is nothing.
func nextStep(t Traced) string {
	likely := summariseTrace(t).Likely
	switch {
	case likely > 0:
		return english.Counted(likely, "likely link") + ` to review; "--suggest --accept" takes them all, and "--link ID=PATH:LINE" any one`
	case !t.IsUnlinked():
		return ""
	case hasSuggestions(t):
		return `no code or test is linked to any requirement, and no link is likely; "--link ID=PATH:LINE" makes one`
	}
	return `no code or test is linked to any requirement; "earsmith trace --suggest" proposes links, or cite IDs in tests`
}

func hasSuggestions(t Traced) bool { return len(t.Rows) > 0 && t.Rows[0].Suggestions != nil }

// shownState tells a requirement that is only ticked from one that was found in the code.
func shownState(row *trace.Row) string {
	if row.IsOnlyTicked() {
		return "ticked"
	}
	return string(row.State)
}

// shownSuggestions returns the likely suggestions, or else the best of each kind if it is worth a look. Verbose shows all.
func shownSuggestions(row *trace.Row, verbose bool) []suggest.Suggestion {
	seen := map[trace.Kind]bool{trace.InTest: row.Count(trace.InTest) > 0, trace.InCode: row.Count(trace.InCode) > 0}
	for _, s := range row.Suggestions {
		seen[kindOf(s)] = seen[kindOf(s)] || s.Likely
	}
	return slices.DeleteFunc(slices.Clone(row.Suggestions), func(s suggest.Suggestion) bool {
		isBest := !seen[kindOf(s)] && s.IsFair()
		seen[kindOf(s)] = true
		return !verbose && !s.Likely && !isBest
	})
}

func kindOf(s suggest.Suggestion) trace.Kind {
	if s.Test != nil {
		return trace.InTest
	}
	return trace.InCode
}

// describeSuggestion returns "likely test tests/door.py:12 test_locks".
func describeSuggestion(s suggest.Suggestion) string {
	certainty := "maybe"
	if s.Likely {
		certainty = "likely"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s:%d %s", certainty, kindOf(s), s.File.Path, s.Line, s.Title()))
}

// specRuns cuts the rows into those of each specification.
func specRuns(rows []*trace.Row) [][]*trace.Row {
	var runs [][]*trace.Row
	for i, row := range rows {
		if i == 0 || row.Spec != rows[i-1].Spec {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], row)
	}
	return runs
}

// rowLabel returns the words that remind a reader what a requirement is.
func rowLabel(row *trace.Row) string {
	if role := row.Role(); role == spec.Withdrawn || role == spec.Superseded {
		return "(" + string(role) + ") " + row.Text
	}
	if row.Title == row.Name {
		return row.Text
	}
	return cmp.Or(row.Title, row.Text)
}

func failedLinks(row *trace.Row) []trace.Link {
	return slices.DeleteFunc(slices.Clone(row.Links), func(link trace.Link) bool { return link.Outcome != results.Failed })
}
