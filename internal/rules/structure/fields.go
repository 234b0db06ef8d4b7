package structure

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func missingTitle() *lint.Rule {
	const help = `name the behaviour in a few words after the ID, as in "FR-1: Stop the drum"`
	return structured(&lint.Rule{
		Name: "missing-title", Category: diag.Fields,
		Summary: "All requirements have a descriptive title",
		Rationale: `The title is all that a table of contents or a traceability matrix shows. ` +
			`"TBD" or "Requirement 4" is no better than none.`,
		Bad: "### FR-1: TBD\n\n" + statement, Good: requirement,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			switch {
			case r.Title.Empty():
				p.Report(diag.Finding{Span: r.Heading, Message: called(r) + " has no title", Help: help})
			case saysNothing(r.Title.Plain):
				p.Report(diag.Finding{Span: r.Title.Whole(),
					Message: fmt.Sprintf("the title %s says nothing about the requirement", english.Quote(r.Title.Plain)), Help: help})
			}
		},
	}, diag.Warning, diag.Off)
}

// saysNothing reports whether a text is a placeholder, or has only words that would fit any requirement.
func saysNothing(text string) bool {
	if isPlaceholder(text) {
		return true
	}
	word := make([]byte, 0, 32)
	for _, r := range text {
		switch {
		case unicode.IsLetter(r):
			word = utf8.AppendRune(word, unicode.ToLower(r))
		case isFiller(word):
			word = word[:0]
		default:
			return false
		}
	}
	return isFiller(word)
}

func isFiller(lower []byte) bool { return len(lower) == 0 || fillers.Has(string(lower)) }

// isPlaceholder reports whether all of a text stands in one pair of brackets, as a template's "[Title]" does.
func isPlaceholder(text string) bool {
	if text == "" {
		return false
	}
	i := strings.IndexByte("[<{", text[0])
	return i >= 0 && strings.IndexByte(text, "]>}"[i]) == len(strings.TrimRight(text, "]>}."))
}

func missingPriority() *lint.Rule {
	return structured(&lint.Rule{
		Name: "missing-priority", Category: diag.Fields,
		Summary:   "All requirements have a priority",
		Rationale: "When time runs short, the priority says what may go. Give it as a field, or as [MUST] in the heading.",
		Bad:       requirement, Good: heading + "**Priority:** Must\n\n" + statement,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Priority.Empty() {
				p.Report(diag.Finding{
					Span: r.Heading, Message: called(r) + " has no priority",
					Help: `add a "**Priority:**" line with ` + english.List(priorityNames(), "or"),
				})
			}
		},
	}, diag.Warning, diag.Off)
}

func unknownPriority() *lint.Rule {
	return structured(&lint.Rule{
		Name: "unknown-priority", Category: diag.Fields,
		Summary:   "Every priority is Must, Should, Could or Won't",
		Rationale: `Priorities can be compared only on one scale. Any case is accepted, with or without "Have".`,
		Bad:       heading + "**Priority:** Urgent\n\n" + statement, Good: heading + "**Priority:** Must\n\n" + statement,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Priority.Empty() {
				p.Skip()
				return
			}
			if _, ok := spec.ParsePriority(r.Priority.Plain); ok {
				return
			}
			help := "choose Must if a release is useless without it, Should if it can wait, Could if it is a bonus"
			if nearest := diag.Nearest(r.Priority.Plain, priorityNames()); nearest != "" {
				help = fmt.Sprintf("did you mean %s?", nearest)
			}
			p.Report(diag.Finding{
				Span: r.Priority.Whole(), Message: english.Quote(r.Priority.Plain) + " is not a MoSCoW priority",
				Expected: english.List(priorityNames(), "or"), Found: r.Priority.Plain, Help: help,
			})
		},
	}, diag.Warning, diag.Off)
}

func priorityNames() []string {
	var names []string
	for _, priority := range spec.Priorities() {
		names = append(names, string(priority))
	}
	return names
}

func missingStatement() *lint.Rule {
	return &lint.Rule{
		Name: "missing-statement", Category: diag.Syntax, Severity: diag.Error,
		Summary:   "All requirements have a statement",
		Rationale: "A title names a topic, and criteria give examples. Only the statement says what the system has to do.",
		Bad:       heading + "**Priority:** Must\n", Good: heading + "**Priority:** Must\n\n" + statement, ExampleLayout: spec.Canonical,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Statement != nil {
				return
			}
			help := `say what the system has to do; "earsmith explain patterns" shows the forms`
			if slices.Contains(strings.Fields(r.Title.Plain), "SHALL") {
				help = "move the sentence from the heading to a paragraph under it"
			}
			message := called(r) + " has no statement"
			if p.Doc.Layout == spec.OpenSpec {
				message += " with SHALL or MUST, which OpenSpec asks for"
			}
			finding := diag.Finding{
				Span: r.Heading, Message: message, Expected: "a sentence with SHALL", Help: help, Point: p.Point("statement"),
			}
			if p.Profile.Name == spec.Table && !p.Doc.File.Composed() && !p.Doc.Markdown {
				finding.Severity = diag.Warning // a record may only keep its ID taken, or say all in its title
			}
			if p.Profile.Name == spec.OpenSpec && hasForeignText(p.Doc, r) {
				finding.Severity, finding.Message = diag.Info, "the text of "+called(r)+" is not in English, so it was not checked"
			}
			p.Report(finding)
		},
	}
}

// hasForeignText reports a paragraph in another script under a requirement's heading, which the reader took for a field.
func hasForeignText(doc *spec.Document, r *spec.Requirement) bool {
	body := strings.TrimSpace(doc.File.Slice(source.Span{Start: r.Heading.End, End: max(r.Heading.End, r.Span.End)}))
	first, _ := utf8.DecodeRuneInString(body)
	return unicode.IsLetter(first) && !unicode.Is(unicode.Latin, first)
}

// A requirement beyond either limit is likely to be several.
const (
	mostWords    = 60
	mostCriteria = 8
)

func largeRequirement() *lint.Rule {
	return &lint.Rule{
		Name: "large-requirement", Category: diag.Wording, Severity: diag.Info,
		Summary: "No requirement is large enough to need splitting",
		Rationale: "A statement of more than 60 words, or a canonical requirement with more than 8 criteria, " +
			"is usually several requirements that cannot be built, tested or dropped one at a time.",
		Bad: "WHEN the cycle ends, the washer SHALL send the tenant a message with the number of the washer, the name of the programme, " +
			"the time at which the cycle began, the time at which it ended, the litres of water drawn, " +
			"the energy used, the price charged, " +
			"the balance left on the card and the number of minutes until the next booking begins.",
		Good: "WHEN the cycle ends, the washer SHALL send the tenant the cycle report defined in table 4.",
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Statement == nil {
				p.Skip()
				return
			}
			f := diag.Finding{Span: r.Heading, Help: "split it into requirements that can be tested alone, or move its details to a table"}
			switch words := strings.Count(r.Statement.Text.Plain, " ") + 1 - annotationWords(r.Statement); {
			case words > mostWords:
				f.Message = fmt.Sprintf("%s runs to %d words", called(r), words)
			case p.Profile.Structured && len(r.Criteria) > mostCriteria:
				f.Message = fmt.Sprintf("%s needs %d criteria, so it may be several requirements", called(r), len(r.Criteria))
			default:
				return
			}
			p.Report(f)
		},
	}
}

func annotationWords(s *spec.Statement) (words int) {
	for _, annotation := range s.Syntax.Annotations {
		words += strings.Count(annotation.Text, " ") + 1
	}
	return words
}
