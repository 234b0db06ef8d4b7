package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/suggest"
)

// Match is a requirement that was found.
type Match struct {
	suggest.Query
	Score float64
	// Reason says what ties it to some code. It is empty for a match by words alone.
	Reason string
}

// MatchView is a match as JSON shows it.
type MatchView struct {
	Path   string  `json:"path"`
	ID     string  `json:"id"`
	Line   int     `json:"line"`
	Text   string  `json:"text"`
	Score  float64 `json:"score"`
	Reason string  `json:"reason,omitempty"`
}

// ViewMatches returns matches as JSON shows them.
func ViewMatches(matches []Match) []MatchView {
	views := make([]MatchView, len(matches))
	for i, m := range matches {
		views[i] = MatchView{Path: m.Doc.File.Path, ID: m.Name(), Line: m.Doc.File.Line(m.Heading.Start)}
		views[i].Score, views[i].Reason = rounded(m.Score), m.Reason
		if m.Statement != nil {
			views[i].Text, views[i].Line = m.Statement.Text.Plain, m.Doc.File.Line(m.Statement.Text.Whole().Start)
		}
	}
	return views
}

// FindFormats lists the formats of Matches, the default first.
func FindFormats() []string { return []string{"text", "json", "markdown"} }

// Matches writes the first so many matches; all of them for a limit of 0.
func Matches(w io.Writer, format string, matches []Match, limit int, missed lint.Missed, opts Options) error {
	views := ViewMatches(matches[:min(len(matches), cmp.Or(limit, len(matches)))])
	summary := "no requirement found"
	if len(matches) > 0 {
		summary = english.Counted(len(matches), "requirement") + " found"
	}
	if len(views) < len(matches) {
		summary += fmt.Sprintf("; these are the best %d, and --limit 0 shows all", len(views))
	}
	summary = strings.Join(append([]string{summary}, missedNotes(missed)...), "; ")
	out := newBuffer(w)
	switch format {
	case "json":
		return escape.JSON(w, struct {
			SchemaVersion int         `json:"schema_version"`
			Matches       []MatchView `json:"matches"`
			Total         int         `json:"total"`
			MissedView
		}{SchemaVersion, views, len(matches), ViewMissed(missed)})
	case "text":
		for _, m := range views {
			where := strings.TrimSpace(fmt.Sprintf("%s:%d: %s", m.Path, m.Line, m.ID))
			if strings.Contains(m.ID, " ") {
				where += ":" // a title would run into the statement
			}
			fmt.Fprintf(out, "%s %s\n", opts.paint(bold, escape.Terminal(where)), escape.Terminal(m.Text))
			if m.Reason != "" {
				fmt.Fprintln(out, "    "+opts.paint(faint, escape.Terminal(m.Reason)))
			}
		}
		fmt.Fprintln(out, summary)
	case "markdown":
		fmt.Fprintf(out, "%s\n## Requirements\n\n%s.\n", trace.ReportMark, escape.Markdown(english.Capitalise(summary)))
		heading := "\n| Where | ID | Requirement | Why |\n| --- | --- | --- | --- |\n"
		for _, m := range views {
			fmt.Fprintf(out, "%s| %s:%d | %s | %s | %s |\n", heading,
				escape.Cell(m.Path), m.Line, escape.Cell(m.ID), escape.Cell(m.Text), escape.Cell(m.Reason))
			heading = ""
		}
	default:
		return unknownFormat(format, FindFormats())
	}
	return out.Flush()
}
