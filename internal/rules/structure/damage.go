package structure

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

func damagedText() *lint.Rule {
	const group = "### Requirement 1\n" + criteria + "1. The washer shall lock the lid."
	return &lint.Rule{
		Name: "damaged-text", Category: diag.Schema, Severity: diag.Warning,
		Summary: "No slip of an editing tool is left in the file",
		Rationale: "Agents that write specifications sometimes run a heading into the line before it, " +
			"so that two requirements become one, or leave the closing tag of their own output at the end of the file. " +
			`A word that is typed twice, as in "the the", counts too.`,
		Bad: group + "### Requirement 2\n", Good: group + "\n", ExampleLayout: spec.Kiro,
		Document: func(p *lint.Pass) {
			if !p.Doc.Markdown || p.Doc.File == nil {
				p.Skip()
				return
			}
			checkClosingTag(p)
			checkRunInHeading(p)
			checkDoubledWords(p)
		},
	}
}

func checkClosingTag(p *lint.Pass) {
	f := p.Doc.File
	end := len(strings.TrimRight(f.Text, " \r\n"))
	const tail = 300 // bytes, for a file's path may follow
	from := max(end-tail, 0)
	for _, tag := range [...]string{"content", "parameter", "invoke"} {
		if i := strings.Index(f.Text[from:end], "</"+tag+">"); i >= 0 && !strings.Contains(f.Text[:from+i], "<"+tag) {
			p.Report(diag.Finding{
				Span: source.Span{Start: from + i, End: end}, Point: p.Point("tag"),
				Message: `"</` + tag + `>" closes nothing, and is left over from the tool that wrote the file`, Help: "delete it",
			})
			return
		}
	}
}

// checkRunInHeading finds "… is encrypted### Requirement 5", which may also be cut in two anywhere after its hashes.
func checkRunInHeading(p *lint.Pass) {
	text := p.Doc.File.Text
	for _, rest, more := strings.Cut(text, "##"); more; _, rest, more = strings.Cut(rest, "##") {
		at := len(text) - len(rest) - len("##")
		if rest = strings.TrimLeft(rest, "#"); at == 0 || !ascii.IsAlnum(text[at-1]) && text[at-1] != '.' && text[at-1] != ')' {
			continue
		}
		const longest = 32
		title := strings.Join(strings.Fields(rest[:min(len(rest), longest)]), "")
		for _, delta := range [...]string{"ADDED", "MODIFIED", "REMOVED"} {
			title = strings.TrimPrefix(title, delta)
		}
		if strings.HasPrefix(title, "Requirement") && !strings.HasSuffix(text[:at], `\n`) {
			p.Report(diag.Finding{
				Span: source.Span{Start: at, End: len(text) - len(rest)}, Point: p.PointOfFile(),
				Message: "a heading has run into this line, so what follows counts as part of this requirement",
				Help:    "put the heading on a line of its own",
			})
		}
	}
}

func checkDoubledWords(p *lint.Pass) {
	for _, r := range p.Doc.Requirements {
		if r.Statement == nil {
			continue
		}
		tokens := r.Statement.Syntax.Tokens
		for i := 1; i < len(tokens); i++ {
			if word := &tokens[i]; word.Text == tokens[i-1].Text && word.Start == tokens[i-1].End()+1 && neverDoubled.Has(word.Lower) {
				p.Report(diag.Finding{
					Span: r.Statement.Text.Locate(source.Span{Start: word.Start, End: word.End()}), Requirement: r.ID.Plain,
					Message: english.Quote(word.Text) + " is typed twice", Help: "delete one",
				})
			}
		}
	}
}
