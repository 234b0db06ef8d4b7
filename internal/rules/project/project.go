// Package project holds the rules that OpenSpec, Spec Kit and Kiro set for their projects, beyond the single statement.
package project

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/spec"
)

// Rules returns the rules, in the order of a report.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		deltaSection(), deltaEntry(), deltaTarget(), droppedScenario(), openSpecPurpose(), openSpecHeading(), openSpecModal(),
		storyScenarios(), successCriterion(), templateLeftover(), taskReference(),
	}
}

// of confines a rule to the files of one layout, and to the profile that goes with it.
func of(layout spec.Layout, rule *lint.Rule) *lint.Rule {
	severity, check := rule.Severity, rule.Document
	rule.ExampleLayout = layout
	rule.SeverityIn = func(p profile.Profile) diag.Severity {
		if p.Name == layout || p.Name == spec.Plain {
			return severity
		}
		return diag.Off
	}
	rule.Document = func(p *lint.Pass) {
		if p.Doc.Layout != layout || p.Doc.File == nil {
			p.Skip()
			return
		}
		check(p)
	}
	return rule
}
