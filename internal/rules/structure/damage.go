package structure

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func damagedText() *lint.Rule {
	const group = "### Requirement 1\n" + criteria + "1. The washer shall lock the lid."
	return &lint.Rule{
		Name: "damaged-text", Category: diag.Schema, Severity: diag.Warning,
		Summary: "No slip of an editing tool is left in the file",
		Rationale: "Agents that write specifications sometimes run a heading into the line before it, " +
			"so that two requirements become one, or leave the closing tag of their own output at the end of the file.",
		Bad: group + "### Requirement 2\n", Good: group + "\n", ExampleLayout: spec.Kiro,
		Document: func(p *lint.Pass) {
			if !p.Doc.Markdown || p.Doc.File == nil {
				p.Skip()
				return
			}
			checkClosingTag(p)
			if p.Doc.Layout == spec.Kiro {
				checkRunInHeadings(p)
			}
		},
	}
}

func checkClosingTag(p *lint.Pass) {
	f := p.Doc.File
	end := len(strings.TrimRight(f.Text, " \r\n"))
	if !strings.HasSuffix(f.Text[:end], ">") {
		return
	}
	const tail = 64
	from := max(end-tail, 0)
	for _, tag := range [...]string{"content", "parameter", "invoke"} {
		closing := "</" + tag + ">"
		if i := strings.Index(f.Text[from:end], closing); i >= 0 && !strings.Contains(f.Text, "<"+tag) {
			p.Report(diag.Finding{
				Span: source.Span{Start: from + i, End: end}, Point: p.Point("tag"),
				Message: english.Quote(closing) + " closes nothing, and is left over from the tool that wrote the file", Help: "delete it",
			})
			return
		}
	}
}

// checkRunInHeadings finds "… is encrypted### Requirement 5", which may also be cut in two anywhere after its hashes.
func checkRunInHeadings(p *lint.Pass) {
	const mark = "###"
	for _, r := range p.Doc.Requirements {
		if r.Statement == nil {
			continue
		}
		text := r.Statement.Text
		i := strings.Index(text.Plain, mark)
		if i > 0 && text.Plain[i-1] != ' ' && strings.HasPrefix(strings.ReplaceAll(text.Plain[i+len(mark):], " ", ""), "Requirement") {
			p.Report(diag.Finding{
				Span: text.Locate(source.Span{Start: i, End: i + len(mark)}), Requirement: r.ID.Plain,
				Message: "a heading has run into this line, so the next requirement counts as part of this one",
				Help:    "put the heading on a line of its own",
			})
		}
	}
}
