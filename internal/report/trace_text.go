package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/trace"
)

func writeTraceText(out *bufio.Writer, t Traced, opts Options) {
	for _, rows := range specRuns(t.Rows) {
		writeTraceTable(out, t, rows, opts)
	}
	for _, row := range t.Rows {
		for _, link := range failedLinks(row) {
			writeTraceNote(out, link.Path, link.Line, opts.paint(red, "failing"), row.Name+" fails in "+cmp.Or(link.Name, "this file"))
		}
	}
	for _, row := range t.Suspects() {
		writeSuspect(out, t, row, opts)
	}
	writeTraceProblems(out, t.Problems, opts)
	states, attention, coverage := traceSummary(t)
	if t.hasFaults() {
		out.WriteByte('\n')
	}
	fmt.Fprintln(out, states)
	if attention != "" {
		fmt.Fprintln(out, attention)
	}
	fmt.Fprintf(out, "%s: %s\n", opts.paint(statusStyle(t.Status()), string(t.Status())), coverage)
}

func writeTraceTable(out *bufio.Writer, t Traced, rows []*trace.Row, opts Options) {
	const fixed = len("  " + "  implemented  tasks  code  tests  ")
	width := len("ID")
	for _, row := range rows {
		width = max(width, displaywidth.String(escape.Terminal(row.Name)))
		for _, criterion := range row.Criteria {
			if opts.Verbose && criterion.Citable() {
				width = max(width, displaywidth.String(escape.Terminal(criterion.Name))+2)
			}
		}
	}
	width = min(width, 64)
	line := func(indent string, row *trace.Row) {
		name := indent + escape.Terminal(row.Name)
		label := displaywidth.TruncateString(escape.Terminal(rowLabel(row)), max(cmp.Or(opts.Width, 100)-fixed-width, 20), "…")
		fmt.Fprintf(out, "  %s%s  %s  %5s  %4s  %5s  %s\n", name, strings.Repeat(" ", max(width-displaywidth.String(name), 0)),
			opts.paint(stateStyle(row.State), fmt.Sprintf("%-11s", shownState(row))),
			taskTally(row), dashIfNone(row.Count(trace.InCode)+row.Count(trace.InFile)), dashIfNone(row.Count(trace.InTest)), label)
	}
	fmt.Fprintln(out, opts.paint(bold, escape.Terminal(rows[0].Spec.Path())))
	fmt.Fprintln(out, opts.paint(faint, fmt.Sprintf("  %-*s  state        tasks  code  tests", width, "ID")))
	for _, row := range rows {
		line("", row)
		for _, s := range shownSuggestions(row, opts.Verbose) {
			fmt.Fprintf(out, "      %s\n        %s\n", escape.Terminal(describeSuggestion(s)),
				opts.paint(faint, escape.Terminal(strings.Join(s.Reasons, "; "))))
		}
		if !opts.Verbose {
			continue
		}
		writeLinks(out, t, row, opts)
		for _, criterion := range row.Criteria {
			if criterion.Citable() {
				line("  ", criterion)
			}
		}
	}
	out.WriteByte('\n')
}

func writeLinks(out *bufio.Writer, t Traced, row *trace.Row, opts Options) {
	if len(row.Derived) > 0 {
		fmt.Fprintln(out, "      "+opts.paint(faint, escape.Terminal("refined by "+strings.Join(trace.Names(row.Derived), ", "))))
	}
	for _, link := range row.Links {
		text := fmt.Sprintf("%s %s:%d", link.Kind, link.Path, link.Line)
		if status := linkStatus(t, link); status != "" {
			text += " (" + status + ")"
		}
		if link.Accepted {
			text += " (accepted)"
		}
		if link.Via != "" {
			text += " via " + link.Via
		}
		if link.Name != "" {
			text += ": " + displaywidth.TruncateString(link.Name, 80, "…")
		}
		fmt.Fprintln(out, "      "+opts.paint(faint, escape.Terminal(text)))
	}
}

func writeSuspect(out *bufio.Writer, t Traced, row *trace.Row, opts Options) {
	if parent := row.ChangedParent; parent != nil {
		message := fmt.Sprintf("%s is derived from %s, which changed; review it, and then accept %[2]s", row.Name, parent.Name)
		writeTraceNote(out, row.Spec.Path(), row.Line(), opts.paint(yellow, "suspect"), message)
	}
	if row.ChangedParent != nil && row.Accepted == "" {
		return
	}
	writeTraceNote(out, row.Spec.Path(), row.Line(), opts.paint(yellow, "suspect"), row.Name+" changed after its links were accepted")
	places := trace.Names(row.Derived)
	for _, kind := range linkKinds() {
		places = append(places, placesOf(t, row, kind)...)
	}
	for _, d := range []detail{{"was", row.Accepted}, {"now", row.Text}, {"review", strings.Join(places, ", ")}} {
		fmt.Fprintf(out, "  %s %s\n", opts.paint(faint, d.label+":"), escape.Terminal(d.text))
	}
}

// writeTraceProblems shows one ambiguous reference a file, because one comment usually settles them all.
func writeTraceProblems(out *bufio.Writer, problems []trace.Problem, opts Options) {
	ambiguous := map[string]int{}
	for _, p := range problems {
		if p.Fault == trace.Ambiguous {
			ambiguous[p.Path]++
		}
	}
	for _, p := range problems {
		if p.Fault == trace.Ambiguous && !opts.Verbose {
			if ambiguous[p.Path] == 0 {
				continue
			}
			if more := ambiguous[p.Path] - 1; more > 0 {
				p.Message += fmt.Sprintf(" (and %d more in this file)", more)
			}
			ambiguous[p.Path] = 0
		}
		writeTraceNote(out, p.Path, p.Line, opts.paint(yellow, string(p.Fault)), p.Message)
	}
}

func writeTraceNote(out *bufio.Writer, path string, line int, label, message string) {
	fmt.Fprintf(out, "%s:%d: %s: %s\n", escape.Terminal(path), line, label, escape.Terminal(message))
}

// taskTally returns the tasks done over all tasks.
func taskTally(row *trace.Row) string {
	done := 0
	for _, link := range row.Links {
		if link.Done {
			done++
		}
	}
	if all := row.Count(trace.InTask); all > 0 {
		return fmt.Sprintf("%d/%d", done, all)
	}
	return "-"
}

func dashIfNone(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}

func stateStyle(state trace.State) style {
	switch state {
	case trace.Failing:
		return red
	case trace.Passing, trace.Tested:
		return green
	case trace.Unplanned:
		return yellow
	}
	return cyan
}
