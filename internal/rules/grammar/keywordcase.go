package grammar

import (
	"fmt"
	"iter"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var keywordCase = &lint.Rule{
	Name: "keyword-case", Category: diag.Syntax, Severity: diag.Error,
	SeverityIn: func(p profile.Profile) diag.Severity {
		return [...]diag.Severity{profile.AnyCase: diag.Off, profile.OneStyle: diag.Warning, profile.UpperOnly: diag.Error}[p.Keywords]
	},
	Summary: "Keywords are written in the right case",
	Rationale: "The canonical layout writes WHERE, WHILE, WHEN, IF, THEN and SHALL in capitals, so that they stand out from " +
		"the same words used plainly. Tables and free-form files may use either case, but one throughout.",
	ExampleLayout: spec.Canonical,
	Bad:           "### FR-1: Stop the drum\n\nWhen the lid opens, the washer shall stop the drum.",
	Good:          "### FR-1: Stop the drum\n\nWHEN the lid opens, the washer SHALL stop the drum.",
	Document: func(pass *lint.Pass) {
		style, judged := houseCase{syntax.UpperCase, syntax.UpperCase}, false
		if pass.Profile.Keywords != profile.UpperOnly {
			style = usualCase(pass)
		}
		for s := range bindingSentences(pass) {
			judged = true
			checkCase(pass, s, style)
		}
		if !judged {
			pass.Skip()
		}
	},
}

// houseCase has two parts, because some teams write "When …, the system SHALL" throughout.
type houseCase struct{ clauses, modal syntax.Case }

func bindingSentences(pass *lint.Pass) iter.Seq[lint.Sentence] {
	return func(yield func(lint.Sentence) bool) {
		for _, requirement := range pass.Doc.Requirements {
			if requirement.Statement == nil {
				continue
			}
			sentences := requirement.Statement.Syntax.Sentences
			for i := range sentences {
				if binds(pass, &sentences[i]) && !yield(lint.Sentence{Sentence: &sentences[i], Requirement: requirement}) {
					return
				}
			}
		}
	}
}

// usualCase returns the case of most keywords; the first one decides a tie.
func usualCase(pass *lint.Pass) houseCase {
	var modals, clauses [2]int
	first := syntax.UpperCase
	for s := range bindingSentences(pass) {
		if modals == [2]int{} {
			first = caseOfWord(s.Modal.Text)
		}
		modals[caseOfWord(s.Modal.Text)]++
		if len(s.Clauses) > 0 {
			clauses[caseOfWord(s.Clauses[0].Keyword.Text)]++
		}
	}
	style := houseCase{first, first}
	if modals[1-first] > modals[first] {
		style = houseCase{1 - first, 1 - first}
	}
	if other := 1 - style.modal; clauses[other] >= habitual && clauses[other] > clauses[style.modal] {
		style.clauses = other
	}
	return style
}

func checkCase(pass *lint.Pass, s lint.Sentence, style houseCase) {
	var edits []source.Edit
	var found, expected []string
	check := func(keyword syntax.Phrase, want syntax.Case) {
		if keyword.Present() && caseOfWord(keyword.Text) != want {
			spelt := want.Spell(keyword.Text, keyword.Span.Start == s.Start())
			edits = append(edits, source.Edit{Span: s.Locate(keyword.Span), New: spelt})
			found, expected = append(found, keyword.Text), append(expected, spelt)
		}
	}
	for _, clause := range s.Clauses {
		check(clause.Keyword, style.clauses)
	}
	if s.Problem(syntax.StrayThen) == nil {
		check(s.Then, style.clauses)
	}
	check(s.Modal, style.modal)
	isShouted := isUpper(s.Modal.Text) && style.modal == syntax.SentenceCase // "shall NOT" is emphasis
	if strings.EqualFold(s.Not.Text, "not") && (pass.Profile.Keywords == profile.UpperOnly || isShouted) {
		check(s.Not, style.modal)
	}
	for i := range s.Response.Tokens {
		if s.Response.Tokens[i].Lower == "shall" {
			word := s.Response.Tokens[i]
			check(syntax.Phrase{Text: word.Text, Span: source.Span{Start: word.Start, End: word.End()}}, style.modal)
		}
	}
	if len(edits) == 0 {
		return
	}
	finding := diag.Finding{
		Span: edits[0].Span, Requirement: s.Requirement.ID.Plain,
		Message:  fmt.Sprintf("%s must be in capitals", quote(strings.Join(found, `" and "`))),
		Expected: strings.Join(expected, " … "), Found: strings.Join(found, " … "),
		Help: "write " + strings.Join(expected, " and "),
		Fix:  &diag.Fix{Title: "Write " + strings.Join(expected, " and "), Edits: edits},
	}
	if pass.Profile.Keywords != profile.UpperOnly {
		finding.Message = fmt.Sprintf("the case of %s differs from that of most keywords in this file",
			quote(strings.Join(found, `" and "`)))
		if finding.Point = pass.Point("case"); isProse(s) {
			finding.Severity = diag.Info
		}
	}
	if last := edits[len(edits)-1].Span; pass.Doc.File.Line(last.Start) != pass.Doc.File.Line(finding.Span.Start) {
		finding.Span.End = last.End
	}
	pass.Report(finding)
}

func caseOfWord(keyword string) syntax.Case {
	if isUpper(keyword) {
		return syntax.UpperCase
	}
	return syntax.SentenceCase
}

func isUpper(word string) bool { return word == strings.ToUpper(word) }
