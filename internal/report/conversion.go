package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/rewrite"
)

// Conversion writes the Conversion Report, as "markdown" or "json".
func Conversion(w io.Writer, format string, result *convert.Result) error {
	view := ViewConversion(result)
	switch format {
	case "json":
		return escape.JSON(w, view)
	case "markdown":
		out := newBuffer(w)
		writeConversion(out, result, view)
		return out.Flush()
	}
	return unknownFormat(format, []string{"markdown", "json"})
}

// ConversionSummary returns the outcome of a conversion in one line.
func ConversionSummary(result *convert.Result) string {
	parts := []string{fmt.Sprintf("%d converted", result.Count(rewrite.Converted))}
	add := func(n int, label string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, label))
		}
	}
	add(result.Count(rewrite.NeedsReview), "to review")
	add(result.Count(rewrite.Failed), "failed")
	add(result.Count(rewrite.Skipped), "skipped")
	line := fmt.Sprintf("%s to %s: %s", result.From, result.To.Name, strings.Join(parts, ", "))
	if len(result.Losses) > 0 {
		line += "; " + english.Counted(len(result.Losses), "detail") + " not carried over"
	}
	return line
}

func writeConversion(out *bufio.Writer, result *convert.Result, view ConversionView) {
	from := english.Capitalise(result.From)
	if target, err := convert.TargetNamed(result.From); err == nil {
		from = target.Title
	}
	// Two spaces end a line in Markdown.
	fmt.Fprintf(out, "# Conversion Report\n\n**File:** %s  \n**Source Format:** %s  \n**Target Format:** %s  \n"+
		"**Requirements Converted:** %d\n\n## Conversions\n",
		escape.Markdown(view.Path), from, result.To.Title, view.Summary.Converted+view.Summary.NeedsReview)
	var skipped []string
	sequence := 0
	for _, item := range view.Conversions {
		if item.Status == rewrite.Skipped {
			skipped = append(skipped, fmt.Sprintf("%s: %s", placeOfItem(item), item.Original))
			continue
		}
		sequence++
		writeConverted(out, cmp.Or(item.ID, fmt.Sprint(sequence)), item)
	}
	if sequence == 0 {
		out.WriteString("\nNo requirement was found.\n")
	}
	writeBullets(out, "Skipped", skipped)
	writeBullets(out, "Lost", lossLines(view.Losses))
	fmt.Fprintf(out, "\n## Summary\n\n| Status | Count |\n| --- | --- |\n"+
		"| Successfully converted | %d |\n| Needs review | %d |\n| Could not convert | %d |\n| Skipped | %d |\n",
		view.Summary.Converted, view.Summary.NeedsReview, view.Summary.Failed, view.Summary.Skipped)
	if len(view.Recommendations) == 0 {
		out.WriteString("\n## Recommendations\n\nNone.\n")
	}
	writeBullets(out, "Recommendations", view.Recommendations)
}

func placeOfItem(item ConvertedView) string {
	return cmp.Or(item.Place, fmt.Sprintf("line %d", item.Line))
}

func writeConverted(out *bufio.Writer, name string, item ConvertedView) {
	fmt.Fprintf(out, "\n### %s\n\n**Status:** %s (%s)\n\n**Original:**\n> %s\n", escape.Markdown(name),
		strings.ReplaceAll(string(item.Status), "-", " "), escape.Markdown(placeOfItem(item)),
		escape.Markdown(item.LeadIn+" "+item.Original))
	var patterns, statements []string
	for i, statement := range item.Statements {
		if pattern := item.Patterns[i]; pattern == nil {
			patterns = append(patterns, "none")
		} else {
			patterns = append(patterns, pattern.Title())
		}
		if id := item.IDs[i]; id != "" {
			statement = id + ": " + statement
		}
		statements = append(statements, escape.Markdown(statement))
	}
	if len(statements) > 0 {
		fmt.Fprintf(out, "\n**Pattern Identified:** %s\n\n**Converted:**\n> %s\n", strings.Join(slices.Compact(patterns), ", "),
			strings.Join(statements, "\n>\n> "))
	}
	if item.Model != "" {
		fmt.Fprintf(out, "\n**Written by:** model %s\n", escape.Markdown(item.Model))
	}
	if item.Rationale != "" {
		fmt.Fprintf(out, "\n**Rationale:** %s\n", escape.Markdown(item.Rationale))
	}
	if len(item.Checks) > 0 {
		out.WriteString("\n**Validation:**\n")
	}
	for _, check := range item.Checks {
		if check.Passed {
			fmt.Fprintf(out, "- [✓] %s\n", check.Name)
		} else {
			fmt.Fprintf(out, "- [✗] %s: %s\n", check.Name, escape.Markdown(check.Reason))
		}
	}
	if len(item.Notes) > 0 {
		fmt.Fprintf(out, "\n**Notes:** %s.\n", escape.Markdown(english.Capitalise(strings.Join(item.Notes, "; "))))
	}
	out.WriteString("\n---\n")
}

func writeBullets(out *bufio.Writer, heading string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(out, "\n## %s\n\n", heading)
	}
	for _, line := range lines {
		fmt.Fprintf(out, "- %s\n", escape.Markdown(english.Capitalise(line)))
	}
}

// lossLines returns one line for each kind of loss, with the requirements that it concerns.
func lossLines(losses []LossView) []string {
	var kinds []string
	names := map[string][]string{}
	for _, loss := range losses {
		if _, seen := names[loss.What]; !seen {
			kinds = append(kinds, loss.What)
		}
		names[loss.What] = append(names[loss.What], loss.Requirement)
	}
	for i, kind := range kinds {
		if named := slices.DeleteFunc(names[kind], func(name string) bool { return name == "" }); len(named) > 0 {
			kinds[i] += ": " + strings.Join(named, ", ")
		}
	}
	return kinds
}
