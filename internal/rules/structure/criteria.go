package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

func missingCriteria() *lint.Rule {
	return structured(&lint.Rule{
		Name: "missing-criteria", Category: diag.Criteria,
		Summary:   "All requirements have acceptance criteria",
		Rationale: "Criteria are the agreed way to tell that a requirement is met. Without one, nobody can say that the work is done.",
		Bad:       requirement, Good: oneCriterion,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			switch {
			case p.Doc.Layout == spec.OpenSpec:
				p.Skip() // missing-scenario says the same in OpenSpec's words
			case len(r.Criteria) == 0:
				stem := "AC-x."
				if id, ok := spec.ParseID(r.ID.Plain); ok {
					stem = criterionStem(id)
				}
				p.Report(diag.Finding{
					Span: r.Heading, Message: called(r) + " has no acceptance criteria", Expected: "at least one criterion",
					Help: fmt.Sprintf(`add "- [ ] %s1: Given …, when …, then …" under "#### Acceptance Criteria"`, stem),
				})
			}
		},
	}, diag.Error, diag.Off)
}

func singleCriterion() *lint.Rule {
	return structured(&lint.Rule{
		Name: "single-criterion", Category: diag.Criteria,
		Summary: "All requirements have more than one criterion",
		Rationale: "One criterion usually shows the case that works. Faults hide at the limits, " +
			"and in the cases where nothing should happen.",
		Bad: oneCriterion, Good: twoCriteria,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			switch len(r.Criteria) {
			case 0:
				p.Skip()
			case 1:
				p.Report(diag.Finding{
					Span: r.Heading, Message: called(r) + " has only one criterion",
					Help: "add one for a limit, or for a case in which the requirement does not apply",
				})
			}
		},
	}, diag.Info, diag.Off)
}

func missingScenario() *lint.Rule {
	const named = "### Requirement: Stop the drum\n\n" + statement
	return &lint.Rule{
		Name: "missing-scenario", Category: diag.Criteria, Severity: diag.Error,
		Summary: "Every OpenSpec requirement has a scenario with steps",
		Rationale: "Scenarios are OpenSpec's acceptance criteria, and it demands one for each requirement. " +
			"A heading with no steps tests nothing.",
		Bad: named, Good: named + "\n#### Scenario: Spinning drum\n\n- **WHEN** the lid opens\n- **THEN** the drum stops within 2 s\n",
		ExampleLayout: spec.OpenSpec,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			const steps = `"- **WHEN** …" and "- **THEN** …"`
			if p.Doc.Layout != spec.OpenSpec || r.Delta == "RENAMED" {
				p.Skip()
				return
			}
			if len(r.Criteria) == 0 && r.Statement == nil {
				p.Skip() // missing-statement tells that the block is empty
			} else if len(r.Criteria) == 0 {
				p.Report(diag.Finding{Span: r.Heading, Message: called(r) + " has no scenario", Point: pointOfBare(p),
					Help: `add a "#### Scenario: Name" heading, with the steps ` + steps})
			}
			for _, c := range r.Criteria {
				if c.Text.Empty() {
					p.Report(diag.Finding{Span: c.Span, Message: fmt.Sprintf("the scenario %s has no steps", english.Quote(c.Title.Plain)),
						Help: "add the steps " + steps})
				} else if stopsAtWhen(p.Doc, c) {
					p.Report(diag.Finding{Span: c.Span, Severity: diag.Warning, Help: `add "- **THEN** …", with what a tester would see`,
						Message: fmt.Sprintf("the scenario %s has no THEN, so it cannot fail", english.Quote(c.Title.Plain))})
				}
			}
		},
	}
}

type bareRequirements int

// pointOfBare makes one point of the files that go without scenarios in several places.
func pointOfBare(p *lint.Pass) string {
	bare := lint.Shared(p, func([]lint.Target) (n bareRequirements) {
		for _, r := range p.Doc.Requirements {
			if len(r.Criteria) == 0 {
				n++
			}
		}
		return n
	})
	if bare == 1 {
		return ""
	}
	return p.Point("habit")
}

// stopsAtWhen reports a scenario whose one step is its trigger.
func stopsAtWhen(doc *spec.Document, c spec.Criterion) bool {
	text := c.Text.Plain
	return strings.HasPrefix(text, "WHEN ") && !strings.Contains(text, "THEN") && !spec.Shouts(text) &&
		!strings.Contains(strings.ToLower(doc.File.Slice(c.Span)), "then") && len(c.Steps()) == 1
}

const (
	verifiedColumns = "| ID | Requirement | Verification |\n| --- | --- | --- |\n| W-1 | The washer shall weigh less than 70 kg. |"
	verified        = verifiedColumns + " Inspection: weigh it |\n"
	methods         = "Test, Analysis, Inspection or Demonstration"
)

func missingVerification() *lint.Rule {
	return &lint.Rule{
		Name: "missing-verification", Category: diag.Criteria, Severity: diag.Warning,
		Summary:   "No cell of the Verification column is empty",
		Rationale: "A requirement for which nobody can name a check is not yet clear enough to build.",
		Bad:       verifiedColumns + " |\n", Good: verified, ExampleLayout: spec.Table,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			switch {
			case r.Verification == nil:
				p.Skip()
			case strings.Trim(r.Verification.Text.Plain, "-–—? ") == "":
				p.Report(diag.Finding{
					Span: r.Verification.Cell, Message: called(r) + " does not say how it is verified",
					Help: "name a method (" + methods + ") and what to check", Point: p.PointOfFile(),
				})
			}
		},
	}
}

func verificationColumn() *lint.Rule {
	return &lint.Rule{
		Name: "verification-column", Category: diag.Criteria, Severity: diag.Info,
		Summary: "A table of requirements has a Verification column",
		Rationale: "In a table, that column does the job of acceptance criteria. There is one finding a file, " +
			"and none if the rows have criteria.",
		Bad:  "| ID | Requirement |\n| --- | --- |\n| W-1 | The washer shall weigh less than 70 kg. |\n",
		Good: verified, ExampleLayout: spec.Table,
		Document: func(p *lint.Pass) {
			all := p.Doc.Requirements
			switch {
			case p.Doc.Layout != spec.Table || len(all) == 0:
				p.Skip()
			case slices.ContainsFunc(all, func(r *spec.Requirement) bool { return r.Verification != nil }):
			case slices.ContainsFunc(all, func(r *spec.Requirement) bool { return len(r.Criteria) > 0 }):
				p.Skip()
			default:
				p.Report(diag.Finding{
					Span: all[0].Heading, Message: "nothing says how these requirements are verified",
					Help: "add a Verification column, with " + methods + " for each",
				})
			}
		},
	}
}
