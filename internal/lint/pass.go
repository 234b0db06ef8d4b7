package lint

import (
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Pass is one rule at work on one document.
type Pass struct {
	Doc      *spec.Document
	Profile  profile.Profile
	Settings *Settings
	Place    *Place

	rule        *Rule
	severity    diag.Severity
	overridden  bool // the settings chose the severity
	requirement *spec.Requirement
	result      *Result
	skipped     int
	set         *setMemo
	// before is the number of findings that the document had when a Set or Project rule began.
	before int
}

// Report records a finding. The rule, category and requirement are filled in, and so is the
// severity unless the finding has its own.
func (p *Pass) Report(f diag.Finding) {
	f.Rule, f.Category = p.rule.Name, p.rule.Category
	if f.Severity == diag.Off || p.overridden {
		f.Severity = p.severity
	}
	if f.Requirement == "" && p.requirement != nil {
		f.Requirement = p.requirement.ID.Plain
	}
	if all := p.result.Findings; len(all) == cap(all) {
		p.result.Findings = slices.Grow(all, len(all)) // append grows a long list by only a quarter
	}
	p.result.Findings = append(p.result.Findings, f)
}

// Unseen reports that a finding of a severity, or of the rule's own for diag.Off, will only be counted.
// It then needs no help that takes work, and no unsafe fix.
func (p *Pass) Unseen(severity diag.Severity) bool {
	if severity == diag.Off || p.overridden {
		severity = p.severity
	}
	isShown := func(h Habit) bool { return h.Severity > diag.Info }
	return p.Settings.CountsSuggestions && severity == diag.Info && !slices.ContainsFunc(p.rule.Habits, isShown)
}

// Skip says that the check had nothing to judge, so that no report counts it as passed.
func (p *Pass) Skip() { p.skipped++ }

// Sentence is one sentence of a requirement, with the way back to the file.
type Sentence struct {
	*syntax.Sentence
	Requirement *spec.Requirement
}

// Locate returns the file span of a span of the statement.
func (s Sentence) Locate(span source.Span) source.Span {
	return s.Requirement.Statement.Text.Locate(span)
}

// LocateTokens returns the file span of some of the sentence's tokens.
func (s Sentence) LocateTokens(tokens []english.Token) source.Span {
	return s.Locate(source.Span{Start: tokens[0].Start, End: tokens[len(tokens)-1].End()})
}
