package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/trace"
)

func writeTraceMarkdown(out *bufio.Writer, t Traced) {
	states, attention, coverage := traceSummary(t)
	fmt.Fprintf(out, trace.ReportMark+"\n\n# Traceability\n\n**%s**: %s.\n\n%s.\n", t.Status(), coverage, states)
	if attention != "" {
		fmt.Fprintf(out, "\n%s.\n", escape.Markdown(attention))
	}
	for _, rows := range specRuns(t.Rows) {
		fmt.Fprintf(out, "\n## %s\n\n| ID | Requirement | State | Tasks | Code | Tests |\n|---|---|---|---|---|---|\n",
			escape.Markdown(rows[0].Spec.Path()))
		for _, row := range rows {
			writeTraceMarkdownRow(out, t, row, "")
			for _, criterion := range row.Criteria {
				if len(criterion.Links) > 0 {
					writeTraceMarkdownRow(out, t, criterion, "↳ ")
				}
			}
		}
	}
	heading := "\n## Suggested links\n\n| Specification | ID | Suggestion | Why |\n|---|---|---|---|\n"
	for _, row := range t.Rows {
		for _, s := range shownSuggestions(row, false) {
			fmt.Fprintf(out, "%s| %s | %s | %s | %s |\n", heading, escape.Cell(row.Spec.Path()), escape.Cell(row.Name),
				escape.Cell(describeSuggestion(s)), escape.Cell(strings.Join(s.Reasons, "; ")))
			heading = ""
		}
	}
	for i, row := range t.Suspects() {
		if i == 0 {
			out.WriteString("\n## Suspect links\n\n| Specification | ID | Accepted text | Present text |\n|---|---|---|---|\n")
		}
		if row.ChangedParent != nil && row.Accepted == "" {
			row = &trace.Row{Item: row.Item, Accepted: "(its parent " + row.ChangedParent.Name + " changed)"}
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n",
			escape.Cell(row.Spec.Path()), escape.Cell(row.Name), escape.Cell(row.Accepted), escape.Cell(row.Text))
	}
	for i, p := range t.Problems {
		if i == 0 {
			out.WriteString("\n## Problems\n\n")
		}
		fmt.Fprintf(out, "- %s: %s\n", escape.Code(fmt.Sprintf("%s:%d", p.Path, p.Line)), escape.Markdown(p.Message))
	}
}

func writeTraceMarkdownRow(out *bufio.Writer, t Traced, row *trace.Row, mark string) {
	cells := []string{mark + escape.Cell(row.Name), escape.Cell(rowLabel(row)), shownState(row)}
	if row.Review == trace.Suspect {
		cells[2] += ", **suspect**"
	}
	for _, kind := range []trace.Kind{trace.InTask, trace.InCode, trace.InTest} {
		places := placesOf(t, row, kind)
		for i, place := range places {
			places[i] = escape.Cell(place)
		}
		cells = append(cells, strings.Join(places, "<br>"))
	}
	fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
}
