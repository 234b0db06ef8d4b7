package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/diff"
)

func writeDiffMarkdown(out *bufio.Writer, d *diff.Diff) {
	fmt.Fprintf(out, trace.ReportMark+"\n\n## Requirement changes\n\n%s.\n", english.Capitalise(diffSummary(d)))
	for _, changes := range changesByFile(d) {
		fmt.Fprintf(out, "\n### %s\n\n| ID | Change | Details |\n|---|---|---|\n", escape.Markdown(changes[0].File))
		for _, c := range changes {
			kind := kindWords(c.Kind)
			if c.Kind == diff.Changed || c.Kind == diff.Removed {
				kind = "**" + kind + "**"
			}
			var lines []string
			if len(c.Details) == 0 {
				lines = append(lines, escape.Cell(cmp.Or(subjectOf(c).Text, subjectOf(c).Title)))
			}
			for _, detail := range c.Details {
				lines = append(lines, escape.Cell(detail.Part)+": "+detailMarkdown(detail))
			}
			fmt.Fprintf(out, "| %s | %s | %s |\n", escape.Cell(changeName(c)), kind, strings.Join(lines, "<br>"))
		}
	}
}

// detailMarkdown marks words with HTML tags, which unlike "~~" and "**" hold next to any punctuation.
func detailMarkdown(d diff.Detail) string {
	if d.What != "" {
		return fmt.Sprintf("%s %s → %s", d.What, escape.Cell(d.Old), escape.Cell(d.New))
	}
	marked := func(tag string, words []string) string {
		text := escape.Cell(strings.Join(words, " "))
		if tag == "" || text == "" {
			return text
		}
		return "<" + tag + ">" + text + "</" + tag + ">"
	}
	before, old, next, after := differingWords(d.Old, d.New)
	// A code span that was cut in two would turn the tags between its halves into text.
	splitsCode := func(words []string) bool { return strings.Count(strings.Join(words, ""), "`")%2 == 1 }
	if slices.ContainsFunc([][]string{before, old, next}, splitsCode) {
		before, old, next, after = nil, []string{d.Old}, []string{d.New}, nil
	}
	pieces := []string{marked("", before), marked("del", old), marked("ins", next), marked("", after)}
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }), " ")
}
