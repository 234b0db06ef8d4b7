package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// writeMarkdown writes a Validation Report for each file, after an overview unless there is just one.
func writeMarkdown(out *bufio.Writer, run *lint.Run, opts Options) {
	overview := len(run.Results) != 1 || len(run.Errors)+len(run.Unchecked) > 0
	if overview {
		writeOverview(out, run, opts)
	}
	for _, result := range run.Results {
		if overview {
			out.WriteString("\n---\n\n")
		}
		// Two spaces end a line in Markdown.
		fmt.Fprintf(out, "# Validation Report\n\n**File:** %s  \n**Date:** %s  \n**Status:** %s\n",
			escape.Markdown(result.File.Path), timestamp(opts), result.Status())
		writeCategories(out, result)
		out.WriteString("\n## Issues\n")
		writeIssues(out, result, diag.Error, "Errors (Must Fix)")
		writeIssues(out, result, diag.Warning, "Warnings (Should Fix)")
		writeIssues(out, result, diag.Info, "Info (Suggestions)")
		writePassed(out, result)
	}
}

func timestamp(opts Options) string { return opts.Date.UTC().Format("2006-01-02 15:04:05 UTC") }

func writeOverview(out *bufio.Writer, run *lint.Run, opts Options) {
	fmt.Fprintf(out, "# Validation Summary\n\n**Date:** %s  \n**Status:** %s\n\n", timestamp(opts), run.Status())
	out.WriteString("| File | Status | Requirements | Errors | Warnings | Info |\n| --- | --- | --- | --- | --- | --- |\n")
	for _, result := range run.Results {
		counts := result.Counts()
		fmt.Fprintf(out, "| %s | %s | %d | %d | %d | %d |\n", escape.Cell(result.File.Path), result.Status(),
			result.Requirements, counts[diag.Error], counts[diag.Warning], counts[diag.Info])
	}
	writeMissed(out, "Files That Could Not Be Read", run.Errors)
	writeMissed(out, "Files That Were Not Checked", run.Unchecked)
}

func writeMissed(out *bufio.Writer, heading string, errs []*source.Error) {
	if len(errs) > 0 {
		fmt.Fprintf(out, "\n## %s\n\n", heading)
	}
	for _, err := range errs {
		fmt.Fprintf(out, "- %s\n", escape.Markdown(err.Error()))
	}
}

// CategoryTitle returns a category's name as a heading has it.
func CategoryTitle(category diag.Category) string {
	switch category {
	case diag.Syntax:
		return "EARS Syntax"
	case diag.Criteria:
		return "Acceptance Criteria"
	}
	return english.Capitalise(string(category))
}

func writeCategories(out *bufio.Writer, result *lint.Result) {
	out.WriteString("\n## Summary\n\n| Category | Pass | Fail | Warnings |\n| --- | --- | --- | --- |\n")
	allPassed := 0
	for _, category := range diag.Categories() {
		if category == diag.Code {
			continue
		}
		passed := 0
		for _, check := range result.Checks {
			if check.Rule.Category == category {
				passed += check.Passed
			}
		}
		var counts diag.Counts
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Category == category {
				counts[f.Severity]++
			}
		}
		fmt.Fprintf(out, "| %s | %d | %d | %d |\n", CategoryTitle(category), passed, counts[diag.Error], counts[diag.Warning])
		allPassed += passed
	}
	counts := result.Counts()
	fmt.Fprintf(out, "| **Total** | %d | %d | %d |\n", allPassed, counts[diag.Error], counts[diag.Warning])
	if result.Suppressed+result.Baselined > 0 {
		fmt.Fprintf(out, "\nNot counted: %s ignored by comments, and %d in the baseline.\n",
			english.Counted(result.Suppressed, "finding"), result.Baselined)
	}
}

func writeIssues(out *bufio.Writer, result *lint.Result, severity diag.Severity, title string) {
	fmt.Fprintf(out, "\n### %s\n\n", title)
	number := 0
	for i := range result.Findings {
		f := &result.Findings[i]
		if f.Severity != severity {
			continue
		}
		number++
		marker := strconv.Itoa(number) + ". "
		fmt.Fprintf(out, "%s**%s** - %s (`%s`)\n", marker, CategoryTitle(f.Category), escape.Markdown(f.Message), f.Rule)
		for _, d := range issueDetails(result, f) {
			fmt.Fprintf(out, "%*s- %s: %s\n", len(marker), "", d.label, escape.Markdown(d.text))
		}
	}
	if number == 0 {
		out.WriteString("None.\n")
	}
}

// issueDetails returns the lines under an issue. An error always says what was expected and found.
func issueDetails(result *lint.Result, f *diag.Finding) []detail {
	complete := *f
	if f.Severity == diag.Error && f.Expected == "" {
		complete.Expected = summaryOf(result, f.Rule)
	}
	if f.Severity == diag.Error && f.Found == "" {
		complete.Found = wordsAt(result.File, f.Span)
	}
	all := []detail{{"Location", issueLocation(result.File, f)}}
	for _, d := range details(result.File, &complete) {
		if d.label == "help" {
			d.label = "recommendation"
		}
		all = append(all, detail{english.Capitalise(d.label), d.text})
	}
	return all
}

func summaryOf(result *lint.Result, rule string) string {
	for _, check := range result.Checks {
		if check.Rule.Name == rule {
			return check.Rule.Summary
		}
	}
	return ""
}

func wordsAt(file *source.File, span source.Span) string {
	const most = 200
	if span.Empty() {
		return "nothing"
	}
	words := file.Slice(span)
	if len(words) > most {
		words = firstBytes(words, most) + ellipsis
	}
	return strings.Join(strings.Fields(words), " ")
}

func issueLocation(file *source.File, f *diag.Finding) string {
	at := file.Position(f.Span.Start)
	where := at.Place
	if where == "" {
		where = fmt.Sprintf("line %d, column %d", at.Line, at.Column)
	}
	if f.Requirement == "" {
		return where
	}
	return f.Requirement + ", " + where
}

func writePassed(out *bufio.Writer, result *lint.Result) {
	out.WriteString("\n## Passed Checks\n\n")
	none := true
	for _, category := range diag.Categories() {
		for _, check := range result.Checks {
			if check.Rule.Category == category && check.Failed == 0 {
				fmt.Fprintf(out, "- [✓] %s\n", escape.Markdown(check.Rule.Summary))
				none = false
			}
		}
	}
	if none {
		out.WriteString("None.\n")
	}
}
