package report

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

func writeText(out *bufio.Writer, run *lint.Run, opts Options) {
	if opts.Verbose && len(run.Skipped) > 0 {
		for _, name := range run.Skipped {
			fmt.Fprintln(out, opts.paint(faint, escape.Terminal(name)+": skipped, as it is no specification"))
		}
		out.WriteByte('\n')
	}
	for _, result := range run.Results {
		shown, habits := fold(result.Findings, opts.Verbose, tallies(run, opts))
		for _, f := range shown {
			writeFinding(out, result.File, f, opts)
		}
		for _, habit := range habits {
			writeHabit(out, result.File, habit, opts)
		}
	}
	writeWhereToStart(out, run, opts)
	if run.Scope != "" {
		fmt.Fprintln(out, opts.paint(faint, run.Scope))
	}
	writeSummary(out, run, opts)
}

func writeHeadline(out *bufio.Writer, where string, f *diag.Finding, message string, opts Options) {
	fmt.Fprintf(out, "%s %s %s %s\n",
		opts.paint(bold, escape.Terminal(where)+":"), opts.paint(severityStyle(f.Severity), f.Severity.String()+":"),
		opts.paint(bold, escape.Terminal(message)), opts.paint(faint, "["+f.Rule+"]"))
}

func writeFinding(out *bufio.Writer, file *source.File, f *diag.Finding, opts Options) {
	writeHeadline(out, location(file, f.Span.Start), f, f.Message, opts)
	gutter := max(len(strconv.Itoa(file.Line(f.Span.End))), 3) + 1
	writeExcerpt(out, file, f, gutter, opts)
	for _, d := range details(file, f) {
		if d.label == "found" {
			d.text = "   " + d.text // in line with what was expected
		}
		fmt.Fprintf(out, "%*s %s %s %s\n", gutter, "", opts.paint(faint, "="), opts.paint(bold, d.label+":"), escape.Terminal(d.text))
	}
	out.WriteByte('\n')
}

// writeHabit sums up the findings of one rule that were not shown.
func writeHabit(out *bufio.Writer, file *source.File, habit []*diag.Finding, opts Options) {
	const mostPlaces = 8
	var places []string
	for _, f := range habit {
		place := strconv.Itoa(file.Line(f.Span.Start))
		if file.Composed() {
			place = file.Position(f.Span.Start).Place
		}
		if slices.Contains(places, place) {
			continue
		}
		if len(places) == mostPlaces {
			places = append(places, "…")
			break
		}
		places = append(places, place)
	}
	at := "on lines"
	if file.Composed() {
		at = "at"
	} else if len(places) == 1 {
		at = "on line"
	}
	writeHeadline(out, file.Path, habit[0], fmt.Sprintf("%d more of this kind, %s %s", len(habit), at, strings.Join(places, ", ")), opts)
	fmt.Fprintf(out, "     %s %s --verbose shows each one\n\n", opts.paint(faint, "="), opts.paint(bold, "help:"))
}

// writeSummary writes one line: "FAIL: 1 error, 2 warnings in 1 file (6 requirements); --fix would mend 1".
func writeSummary(out *bufio.Writer, run *lint.Run, opts Options) {
	s, status := summarise(run), run.Status()
	checked := fmt.Sprintf("%s in %s (%s)", foundIn(s), english.Counted(s.Files, "file"), english.Counted(s.Requirements, "requirement"))
	if s.Files == 0 {
		checked = "no file was checked"
	}
	parts := []string{checked}
	note := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	if tallies(run, opts) {
		parts = append(parts, tallyNotes(run)...)
	}
	parts = append(parts, missedNotes(run.Missed)...)
	note(s.Skipped, english.Counted(s.Skipped, "other file")+" skipped")
	note(s.Suppressed, fmt.Sprintf("%d ignored", s.Suppressed))
	note(s.Baselined, fmt.Sprintf("%d in the baseline", s.Baselined))
	note(s.Fixable, fmt.Sprintf("--fix would mend %d", s.Fixable))
	if !opts.Verbose {
		var hidden []string
		if n := countRetold(run); n > 0 {
			hidden = append(hidden, english.Counted(n, "repeat"))
		}
		if s.Info > 0 {
			hidden = append(hidden, english.Counted(s.Info, "suggestion"))
		}
		note(len(hidden), "--verbose shows "+strings.Join(hidden, " and "))
	}
	if opts.Strict && status == diag.Warnings {
		parts = append(parts, "warnings fail a strict run")
	}
	fmt.Fprintf(out, "%s %s\n", opts.paint(statusStyle(status), string(status)+":"), strings.Join(parts, "; "))
}

// missedNotes names the first files that were not read. The causes go to standard error.
func missedNotes(missed lint.Missed) (notes []string) {
	note := func(errs []*source.Error, what string) {
		const mostNamed = 5
		names := make([]string, len(errs))
		for i, err := range errs {
			names[i] = err.Path
		}
		if len(errs) > 0 {
			notes = append(notes, fmt.Sprintf("%s %s (%s)", english.Counted(len(errs), "file"), what, firstOf(names, mostNamed)))
		}
	}
	note(missed.Errors, "could not be read")
	note(missed.Unchecked, "not checked")
	return notes
}

func foundIn(s Summary) string {
	var found []string
	if s.Errors > 0 {
		found = append(found, english.Counted(s.Errors, "error"))
	}
	if s.Warnings > 0 {
		found = append(found, english.Counted(s.Warnings, "warning"))
	}
	if found == nil {
		return "no errors or warnings"
	}
	return strings.Join(found, " and ")
}
