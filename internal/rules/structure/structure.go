// Package structure holds the rules about a specification's sections, fields, criteria and references.
package structure

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// Rules returns the rules, in the order of a report.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		noRequirements(), unreadRequirement(), damagedText(), missingSection(), recommendedSection(), emptySection(), missingDiagram(),
		missingID(), malformedID(), idScheme(), repeatedID(), missingTitle(),
		missingPattern(), unknownPattern(), missingPriority(), unknownPriority(), missingUserStory(),
		missingStatement(), patternMismatch(),
		missingCriteria(), singleCriterion(), criterionID(), repeatedCriterionID(), givenWhenThen(), untestableOutcome(),
		missingScenario(), scenarioFigure(), missingVerification(), verificationColumn(),
		misnumberedCriterion(), orphanCriterion(), unknownReference(), dependencyCycle(),
		largeRequirement(),
	}
}

// structured gives a rule one severity in the profiles that demand sections and fields, and another elsewhere.
func structured(rule *lint.Rule, there, elsewhere diag.Severity) *lint.Rule {
	rule.Severity, rule.ExampleLayout = there, spec.Canonical
	rule.SeverityIn = func(p profile.Profile) diag.Severity {
		if p.Structured {
			return there
		}
		return elsewhere
	}
	return rule
}

// called returns what a message calls a requirement.
func called(r *spec.Requirement) string {
	switch {
	case isBareNumber(r.ID.Plain):
		return "requirement " + r.ID.Plain
	case !r.ID.Empty():
		return r.ID.Plain
	case !r.Title.Empty():
		return english.Quote(r.Title.Plain)
	}
	return "this requirement"
}

// isBareNumber reports whether an ID has no prefix, as Kiro's "1.2" has none.
func isBareNumber(id string) bool { return id != "" && ascii.IsDigit(id[0]) }

// replacement returns the fix that puts other words in the place of a text, or nil where that would damage markup.
func replacement(doc *spec.Document, old source.Text, words, title string) *diag.Fix {
	if !old.Unmarked(doc.File, source.Span{End: len(old.Plain)}) {
		return nil
	}
	return &diag.Fix{Title: title, Edits: []source.Edit{{Span: old.Whole(), New: words}}}
}
