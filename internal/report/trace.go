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
)

// Traced is a trace with the coverage that it has to reach.
type Traced struct {
	*trace.Matrix
	// MinCoverage is a percentage; 0 asks for nothing.
	MinCoverage float64
}

// Status is FAIL below the least coverage, and else WARNINGS for a failing requirement, a suspect link or a faulty citation.
func (t Traced) Status() diag.Status {
	switch {
	case t.Coverage() < t.MinCoverage:
		return diag.Fail
	case t.needsAttention():
		return diag.Warnings
	}
	return diag.Pass
}

func (t Traced) needsAttention() bool {
	return len(t.Problems) > 0 || len(t.Suspects()) > 0 || slices.ContainsFunc(t.Rows, func(r *trace.Row) bool { return r.State == trace.Failing })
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
	for _, requirement := range t.Rows {
		for i, row := range append([]*trace.Row{requirement}, requirement.Criteria...) {
			cells := []string{row.Spec.Path(), strconv.Itoa(row.Line()), row.Name, "", string(row.State), string(row.Review), row.Text}
			if i > 0 {
				cells[3] = requirement.Name
			}
			for _, kind := range linkKinds() {
				cells = append(cells, strings.Join(placesOf(t, row, kind), "; "))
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
		if link.Kind != kind {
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
		if n := summary.States[state]; n > 0 {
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
	note(summary.Suspect, "changed text with suspect links", "changed texts with suspect links")
	note(summary.Unreviewed, "requirement whose links were never accepted", "requirements whose links were never accepted")
	test := "a test"
	if t.HasResults {
		test = "a passing test"
	}
	coverage = fmt.Sprintf("coverage %g%% (%d of %d with %s)", summary.Coverage, summary.Covered, summary.Requirements, test)
	if t.Status() == diag.Fail {
		coverage += fmt.Sprintf(", below the minimum of %g%%", t.MinCoverage)
	}
	return english.Counted(summary.Requirements, "requirement") + ": " + strings.Join(counts, ", "), strings.Join(needs, ", "), coverage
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
