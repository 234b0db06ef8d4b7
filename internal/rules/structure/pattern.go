package structure

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

const declared = heading + "**Pattern:** Event-Driven\n\n" + statement

func missingPattern() *lint.Rule {
	return structured(&lint.Rule{
		Name: "missing-pattern", Category: diag.Fields,
		Summary:   "All requirements declare their pattern",
		Rationale: "The Pattern field tells a reader what kind of test to expect. It follows from the statement, so `--fix` adds it.",
		Bad:       requirement, Good: declared,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if !r.Pattern.Empty() {
				return
			}
			f := diag.Finding{
				Span: r.Heading, Message: called(r) + " does not declare its pattern",
				Help: `add a "**Pattern:**" line with ` + patternNames(),
			}
			if actual := patternOf(p, r); actual != "" {
				f.Help = fmt.Sprintf(`add "**Pattern:** %s"`, actual.Title())
				if edit, ok := patternLine(p.Doc, r, actual.Title()); ok {
					f.Fix = &diag.Fix{Title: "declare the pattern " + actual.Title(), Edits: []source.Edit{edit}}
				}
			}
			p.Report(f)
		},
	}, diag.Warning, diag.Off)
}

// patternLine returns the edit that adds a Pattern field: in an empty one, or beside the Priority field and in its style,
// or under the heading.
func patternLine(doc *spec.Document, r *spec.Requirement, name string) (source.Edit, bool) {
	file := doc.File
	headingLine := file.LineAt(r.Heading.Start)
	if doc.Layout != spec.Canonical || !strings.HasPrefix(file.Slice(headingLine), "#") {
		return source.Edit{}, false
	}
	end := headingLine.End
	for line := range strings.Lines(file.Text[end:max(end, r.Span.End)]) {
		if label, value, ok := strings.Cut(line, ":"); ok && spec.FieldOf(label) == spec.PatternField {
			return source.Insert(end+len(strings.TrimRight(line, " \t\n")), " "+name), strings.Trim(value, "*_ \t\n") == ""
		}
		end += len(line)
	}
	if at := r.Priority.Whole(); at.Start > headingLine.End {
		line := file.LineAt(at.Start)
		label, rest := file.Text[line.Start:at.Start], file.Text[min(at.End, line.End):line.End]
		if strings.Trim(label, "-+*_: ") == "Priority" && strings.Trim(rest, "*_ \\") == "" {
			return source.Insert(line.Start, strings.Replace(label, "Priority", "Pattern", 1)+name+rest+"\n"), true
		}
	}
	field := "\n\n**Pattern:** " + name
	if !strings.HasPrefix(file.Text[headingLine.End:], "\n\n") {
		field += "\n"
	}
	return source.Insert(headingLine.End, field), true
}

func unknownPattern() *lint.Rule {
	return structured(&lint.Rule{
		Name: "unknown-pattern", Category: diag.Fields,
		Summary:   "Every declared pattern is one of the six",
		Rationale: `EARS has six patterns. Their usual spellings, such as "Unwanted behaviour" and "event driven", are all accepted.`,
		Bad:       heading + "**Pattern:** Reactive\n\n" + statement, Good: declared,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Pattern.Empty() {
				p.Skip()
				return
			}
			if _, ok := syntax.ParsePattern(r.Pattern.Plain); ok {
				return
			}
			f := diag.Finding{
				Span: r.Pattern.Whole(), Message: english.Quote(r.Pattern.Plain) + " is not an EARS pattern",
				Expected: patternNames(), Found: r.Pattern.Plain, Help: `"earsmith explain patterns" shows how to choose`,
			}
			if actual := patternOf(p, r); actual != "" {
				f.Help, f.Fix = "the statement is "+actual.Title(), redeclare(p.Doc, r, actual)
			}
			p.Report(f)
		},
	}, diag.Error, diag.Off)
}

func patternMismatch() *lint.Rule {
	return structured(&lint.Rule{
		Name: "pattern-mismatch", Category: diag.Syntax,
		Summary: "Every declared pattern is that of its statement",
		Rationale: "When the field and the sentence disagree, one of them was changed without the other. " +
			"The pattern follows from the sentence's clauses, so `--fix` changes the field.",
		Bad: heading + "**Pattern:** State-Driven\n\n" + statement, Good: declared,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Pattern.Empty() {
				p.Skip()
				return
			}
			stated, known := syntax.ParsePattern(r.Pattern.Plain)
			switch actual := patternOf(p, r); {
			case !known || actual == "":
				p.Skip()
			case stated == syntax.Unwanted && actual != stated && r.Statement.Syntax.First().Negated() && !p.Profile.Structured:
				// Some house styles file every prohibition under this name.
				p.Report(diag.Finding{
					Span: patternSpan(r), Severity: diag.Info,
					Message: "SHALL NOT does not make a statement Unwanted; this one is " + actual.Title(),
					Help:    "in EARS, Unwanted is the answer to a fault: IF …, THEN …",
				})
			case stated != actual:
				p.Report(diag.Finding{
					Span:     patternSpan(r),
					Message:  fmt.Sprintf("the pattern is declared as %s, but the statement is %s", stated.Title(), actual.Title()),
					Expected: actual.Title(), Found: r.Pattern.Plain, Fix: redeclare(p.Doc, r, actual),
					Help: fmt.Sprintf("declare it as %s, or give the statement %s", actual.Title(), clausesOf(stated)),
				})
			}
		},
	}, diag.Error, diag.Warning)
}

// patternSpan returns the Pattern field, or the statement where a heading declares the pattern of several.
func patternSpan(r *spec.Requirement) source.Span {
	if span := r.Pattern.Whole(); r.Span.Contains(span.Start) {
		return span
	}
	return r.Statement.Text.Whole()
}

// patternOf returns the pattern of a requirement's statement, or "" where that is missing or not valid.
func patternOf(p *lint.Pass, r *spec.Requirement) syntax.Pattern {
	if r.Statement == nil {
		return ""
	}
	return p.Profile.Pattern(r.Statement.Syntax.First())
}

// redeclare returns the fix that changes the Pattern field, unless other requirements share it. A remark in brackets stays.
func redeclare(doc *spec.Document, r *spec.Requirement, actual syntax.Pattern) *diag.Fix {
	if !r.Span.Contains(r.Pattern.Whole().Start) {
		return nil
	}
	name, _, _ := strings.Cut(r.Pattern.Plain, "(")
	return replacement(doc, r.Pattern.Slice(source.Span{End: len(strings.TrimSpace(name))}),
		actual.Title(), "declare the pattern "+actual.Title())
}

func patternNames() string {
	var names []string
	for _, pattern := range syntax.Patterns() {
		names = append(names, pattern.Title())
	}
	return english.List(names, "or")
}

func clausesOf(pattern syntax.Pattern) string {
	switch pattern {
	case syntax.EventDriven:
		return "just a WHEN clause"
	case syntax.StateDriven:
		return "just a WHILE clause"
	case syntax.Unwanted:
		return "just an IF … THEN clause"
	case syntax.Optional:
		return "just a WHERE clause"
	case syntax.Complex:
		return "clauses of two kinds"
	}
	return "no condition"
}
