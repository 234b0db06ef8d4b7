package report

import (
	"bufio"
	"fmt"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/trace"
)

// writeVerifyMarkdown writes the findings against the code as one table, short enough for a comment on a pull request.
func writeVerifyMarkdown(out *bufio.Writer, run *lint.Run) {
	s := summarise(run)
	fmt.Fprintf(out, "%s\n## Requirements and code\n\n**%s:** %s in %s.\n", trace.ReportMark, run.Status(), foundIn(s),
		english.Counted(s.Requirements, "requirement"))
	if s.Errors+s.Warnings+s.Info > 0 {
		out.WriteString("\n| Where | Requirement | Finding | Code |\n| --- | --- | --- | --- |\n")
	}
	for _, result := range run.Results {
		for _, f := range result.Findings {
			code := ""
			if len(f.Related) > 0 {
				code = location(relatedFile(result.File, f.Related[0]), f.Related[0].Span.Start)
			}
			fmt.Fprintf(out, "| %s | %s | %s: %s (`%s`) | %s |\n", escape.Cell(location(result.File, f.Span.Start)),
				escape.Cell(f.Requirement), f.Severity, escape.Cell(f.Message), f.Rule, escape.Cell(code))
		}
	}
	fmt.Fprintf(out, "\n%s\n", escape.Markdown(run.Scope))
	if s.Suppressed+s.Baselined > 0 {
		fmt.Fprintf(out, "Not counted: %d ignored by comments, and %d in the baseline.\n", s.Suppressed, s.Baselined)
	}
	writeMissed(out, "Files That Could Not Be Read", run.Errors)
	writeMissed(out, "Files That Were Not Checked", run.Unchecked)
}
