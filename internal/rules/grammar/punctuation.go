package grammar

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

func unlessLoose(p profile.Profile) diag.Severity {
	if p.LoosePunctuation {
		return diag.Off
	}
	return diag.Warning
}

var missingComma = &lint.Rule{
	Name: "missing-comma", Category: diag.Syntax, Severity: diag.Warning, SeverityIn: unlessLoose,
	Habits:    conditionHabit("have no comma after a clause"),
	Summary:   "Every clause ends with a comma",
	Rationale: "Without the comma a reader has to guess where the condition ends and the system's name begins.",
	Bad:       "When the driver presses the brake pedal the cruise control shall disengage.",
	Good:      "When the driver presses the brake pedal, the cruise control shall disengage.",
	Sentence: reporting(syntax.MissingComma, func(pass *lint.Pass, s lint.Sentence, problem *syntax.Problem, finding *diag.Finding) {
		if finding.Point = pass.Point("form"); readsWell(pass, s, problem) {
			finding.Severity = diag.Info
		}
		finding.Help = "add a comma after " + quote(tokenAfter(s, problem.Span.Start).Text)
		finding.Fix = &diag.Fix{Title: "Add the comma", Edits: []source.Edit{source.Insert(pastMarkup(s, problem.Span.End), ",")}}
	}),
}

var strayThen = &lint.Rule{
	Name: "stray-then", Category: diag.Syntax, Severity: diag.Warning, SeverityIn: unlessLoose,
	Habits:    conditionHabit("have THEN without IF"),
	Summary:   "THEN follows only an IF clause",
	Rationale: "THEN marks unwanted behaviour. After WHEN or WHILE it blurs the line between a normal event and a fault.",
	Bad:       "When the lid opens then the washer shall stop the drum.",
	Good:      "When the lid opens, the washer shall stop the drum.",
	Sentence: reporting(syntax.StrayThen, func(pass *lint.Pass, s lint.Sentence, _ *syntax.Problem, finding *diag.Finding) {
		finding.Help, finding.Point = "remove THEN", pass.Point("form")
		if len(s.Clauses) == 0 {
			return
		}
		last := s.Clauses[len(s.Clauses)-1]
		if !last.Comma {
			finding.Help = "write a comma in its place"
		}
		gap := s.Locate(source.Span{Start: s.Then.Span.Start - 1, End: s.Then.Span.End + 1})
		before := s.Locate(source.Span{Start: s.Then.Span.Start - 1, End: s.Then.Span.Start})
		// The word goes with its own emphasis and the space after it; anything more is the user's to remove.
		removed := source.Span{Start: before.End, End: gap.End}
		if text := pass.Doc.File.Slice(removed); strings.HasPrefix(pass.Doc.File.Slice(before), "\n") {
			removed.Start += strings.IndexFunc(text, func(r rune) bool { return r != ' ' && r != '\t' && r != '>' })
		}
		if !isOnlyWord(pass.Doc.File.Slice(removed), s.Then.Text) {
			return
		}
		finding.Fix = &diag.Fix{Title: "Remove THEN", Edits: []source.Edit{{Span: removed}}}
		if !last.Comma {
			comma := source.Insert(pastMarkup(s, last.Body.Span.End), ",")
			finding.Fix.Edits = append(finding.Fix.Edits, comma)
			if pass.Doc.File.Line(comma.Span.Start) != pass.Doc.File.Line(finding.Span.Start) {
				finding.Span.Start = s.LocateTokens(last.Body.Tokens[len(last.Body.Tokens)-1:]).Start
			}
		}
	}),
}

// isOnlyWord reports whether text is a word, perhaps in emphasis of its own, and then a space.
func isOnlyWord(text, word string) bool {
	opening, closing, found := strings.Cut(text, word)
	return found && strings.Trim(opening, "*_") == "" && closing == opening+" "
}

func quote(words string) string { return `"` + words + `"` }
