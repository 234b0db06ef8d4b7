package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/lint"
)

// CasesFormats lists the formats of Cases, the default first.
func CasesFormats() []string { return []string{"text", "json", "csv"} }

// Cases writes a decision table for each requirement.
func Cases(w io.Writer, format string, requirements []cases.Requirement, missed lint.Missed, opts Options) error {
	out := newBuffer(w)
	switch format {
	case "text":
		writeTables(out, requirements, opts)
		for _, note := range missedNotes(missed) {
			fmt.Fprintf(out, "\n%s\n", note)
		}
	case "json":
		view := struct {
			SchemaVersion int                 `json:"schema_version"`
			Requirements  []cases.Requirement `json:"requirements"`
			MissedView
		}{SchemaVersion, append([]cases.Requirement{}, requirements...), ViewMissed(missed)}
		if err := escape.JSON(out, view); err != nil {
			return err
		}
	case "csv":
		out.Write(sheet.EncodeCSV(caseRows(requirements), ','))
	default:
		return unknownFormat(format, CasesFormats())
	}
	return out.Flush()
}

func writeTables(out *bufio.Writer, requirements []cases.Requirement, opts Options) {
	total := 0
	for i := range requirements {
		total += len(requirements[i].Tests)
	}
	fmt.Fprintf(out, "%s for %s\n", english.Counted(total, "test case"), english.Counted(len(requirements), "statement"))
	for i := range requirements {
		r := &requirements[i]
		name := strings.TrimSpace(r.Path + ":" + cmp.Or(r.Place, strconv.Itoa(r.Line)) + ": " + r.ID)
		fmt.Fprintf(out, "\n%s\n  %s\n", opts.paint(bold, escape.Terminal(name)), escape.Terminal(r.Text))
		if len(r.Conditions) > 0 && len(r.Tests) > 0 && (len(r.Conditions) > 1 || len(r.Tests) > 1) {
			writeGrid(out, &r.Table, opts)
		}
		for n, c := range r.Tests {
			fmt.Fprintf(out, "  %s %s\n", opts.paint(faint, fmt.Sprintf("%d %-8s", n+1, c.Kind)), escape.Terminal(c.String()+sourceOf(c)))
		}
		for _, note := range r.Notes {
			fmt.Fprintf(out, "  %s %s\n", opts.paint(yellow, "note:"), escape.Terminal(note))
		}
	}
}

// writeGrid writes a column for each case. The conditions come last in their rows, so that their width does not matter.
func writeGrid(out *bufio.Writer, t *cases.Table, opts Options) {
	row := func(label string, cell func(c *cases.Case) string) {
		out.WriteByte(' ')
		for n := range t.Cases {
			fmt.Fprintf(out, " %-2s", cell(&t.Cases[n]))
		}
		fmt.Fprintf(out, " %s\n", label)
	}
	mark := func(truth bool) string {
		if truth {
			return "Y"
		}
		return "N"
	}
	heading := "case"
	if slices.ContainsFunc(t.Cases, func(c cases.Case) bool { return c.Test == 0 }) {
		heading = "case (- completes the table, and is no test)"
	}
	row(opts.paint(faint, heading), func(c *cases.Case) string {
		if c.Test == 0 {
			return "-"
		}
		return strconv.Itoa(c.Test)
	})
	for i, condition := range t.Conditions {
		row(escape.Terminal(condition), func(c *cases.Case) string { return mark(c.Holds[i]) })
	}
	row(opts.paint(faint, "= the requirement applies"), func(c *cases.Case) string { return mark(c.Applies) })
}

func sourceOf(c cases.Case) string {
	if len(c.From) == 0 {
		return ""
	}
	return " (" + strings.Join(c.From, ", ") + ")"
}

// caseRows has a row for each test, and one for a requirement that has none.
func caseRows(requirements []cases.Requirement) [][]string {
	rows := [][]string{
		{"Specification", "Line", "ID", "Case", "Kind", "Given", "When", "Then", "Applies", "Inferred", "Outcome from", "Notes"},
	}
	yesOrNo := map[bool]string{true: "yes", false: "no"}
	for i := range requirements {
		r := &requirements[i]
		line, notes := strconv.Itoa(r.Line), strings.Join(r.Notes, "; ")
		if len(r.Tests) == 0 {
			rows = append(rows, []string{r.Path, line, r.ID, "", "", "", "", "", "", "", "", notes})
		}
		for n, c := range r.Tests {
			rows = append(rows, []string{
				r.Path, line, r.ID, strconv.Itoa(n + 1), string(c.Kind), strings.Join(c.Given, "; "), strings.Join(c.When, "; "),
				strings.Join(c.Then, "; "), yesOrNo[c.Applies], yesOrNo[c.Inferred], strings.Join(c.From, ", "), notes,
			})
		}
	}
	return rows
}
