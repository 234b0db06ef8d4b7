package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
)

// githubLimit is how many annotations of each level GitHub shows for one step.
const githubLimit = 10

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations, and then the summary line.
func writeGitHub(out *bufio.Writer, run *lint.Run, opts Options) {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	counts := map[string]int{}
	annotate := func(level, path, region, title string, lines []string) {
		counts[level]++
		for i, line := range lines {
			lines[i] = escape.Terminal(line)
		}
		fmt.Fprintf(out, "::%s file=%s%s,title=%s::%s\n", level, property.Replace(escape.Terminal(path)), region, title,
			data.Replace(strings.Join(lines, "\n")))
	}
	// These come first, so that they are among those that GitHub shows.
	for _, err := range run.Errors {
		annotate("error", err.Path, fmt.Sprintf(",line=%d", max(err.Line, 1)), "unreadable file", []string{err.Err.Error()})
	}
	for _, result := range run.Results {
		for i := range result.Findings {
			f := &result.Findings[i]
			if (f.Severity == diag.Info || f.Retold) && !opts.Verbose {
				continue
			}
			at, lines := regionOf(result.File, f.Span), described(result.File, f)
			if at.Place != "" {
				lines[0] = at.Place + ": " + lines[0]
			}
			level := [...]string{diag.Info: "notice", diag.Warning: "warning", diag.Error: "error"}[f.Severity]
			annotate(level, result.File.Path, githubRegion(at), f.Rule, lines)
		}
	}
	for _, err := range run.Unchecked {
		annotate("notice", err.Path, "", "file not checked", []string{err.Err.Error()})
	}
	for _, level := range []string{"error", "warning", "notice"} {
		if counts[level] > githubLimit {
			fmt.Fprintf(out, "GitHub annotates the first %d of these %d %ss; this log has them all.\n", githubLimit, counts[level], level)
		}
	}
	opts.Colour = false
	writeSummary(out, run, opts)
}

// githubRegion gives columns only within one line, because GitHub accepts no others.
func githubRegion(at Region) string {
	if at.Line != at.EndLine {
		return fmt.Sprintf(",line=%d,endLine=%d", at.Line, at.EndLine)
	}
	return fmt.Sprintf(",line=%d,col=%d,endColumn=%d", at.Line, at.Column, at.EndColumn)
}
