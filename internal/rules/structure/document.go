package structure

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

func noRequirements() *lint.Rule {
	return &lint.Rule{
		Name: "no-requirements", Category: diag.Schema, Severity: diag.Error,
		Summary: "The file holds at least one requirement",
		Rationale: "A file in which nothing was found has not been checked, so it cannot pass. An OpenSpec change that only " +
			"removes or renames requirements is accepted, and an empty file in the folders of Kiro, Spec Kit or OpenSpec is " +
			"a warning.",
		Bad: "# Washer requirements, to follow\n", Good: statement,
		Document: func(p *lint.Pass) {
			switch {
			case len(p.Doc.Requirements) > 0:
			case len(p.Doc.Removed)+len(p.Doc.Renamed) > 0:
				p.Skip()
			case p.Doc.File.Text == "":
				empty := diag.Finding{
					Message: "no requirement was found in this file, which is empty", Help: "write them, or delete the file",
				}
				if p.Place != nil && !p.Profile.Strict { // Kiro leaves one behind for each feature that was only named
					empty.Severity, empty.Point = diag.Warning, p.Point("empty")
				}
				p.Report(empty)
			case len(p.Doc.Groups) > 0 && p.Doc.Layout == spec.Kiro:
				p.Report(diag.Finding{
					Span: p.Doc.Groups[0].Heading, Expected: whereStatementsStand(spec.Kiro),
					Message: "no requirement was found in this file: no criterion is numbered or has SHALL",
					Help:    `number them, and say what the system SHALL do; "earsmith convert --from prose" rewrites prose`,
				})
			default:
				help := fmt.Sprintf("the file was read in the %s layout; --layout chooses another", p.Doc.Layout)
				if p.Doc.Layout == spec.Freeform {
					help += `, and "earsmith convert" or "earsmith generate" makes requirements of prose or a plan`
				}
				if p.Doc.File.Composed() {
					help = `--column and --sheet say where to look; "earsmith convert" finds requirements in prose`
				}
				p.Report(diag.Finding{
					Message: "no requirement was found in this file", Expected: whereStatementsStand(p.Doc.Layout), Help: help,
				})
			}
		},
	}
}

func whereStatementsStand(layout spec.Layout) string {
	switch layout {
	case spec.Canonical:
		return `a statement under a heading such as "### FR-1: Title"`
	case spec.Plain:
		return `a statement on each line, such as "The system shall …"`
	case spec.Table:
		return `a table with a column of statements, such as "The system shall …"`
	case spec.Kiro:
		return `numbered statements under "#### Acceptance Criteria"`
	case spec.SpecKit:
		return `bullets such as "- **FR-001**: System MUST …"`
	case spec.OpenSpec:
		return `a statement under a heading such as "### Requirement: Name"`
	}
	return `a bullet or sentence such as "The system shall …"`
}

func unreadRequirement() *lint.Rule {
	return structured(&lint.Rule{
		Name: "unread-requirement", Category: diag.Schema,
		Summary: "All that looks like a requirement was read as one",
		Rationale: "Text that stands where the layout has no place for it escapes every other check, " +
			"so it is reported rather than dropped.",
		Bad:  opening + "## Functional Requirements\n\n" + lock + "\n" + requirement,
		Good: opening + functional + lockID + lock,
		Document: func(p *lint.Pass) {
			if len(p.Doc.Requirements) == 0 {
				p.Skip()
			}
			for _, unread := range p.Doc.Unread {
				finding := diag.Finding{Span: unread.Span, Message: unread.Message, Help: unread.Help, Point: p.Point(unread.Help)}
				if unread.Habit && !p.Profile.Strict && len(p.Doc.Requirements) > 0 {
					finding.Severity = diag.Info
				}
				p.Report(finding)
			}
		},
	}, diag.Error, diag.Warning)
}

// diagramDependencies is the number of dependencies that a reader no longer holds in mind.
const diagramDependencies = 5

func missingDiagram() *lint.Rule {
	const chain = "## Dependencies\n\n- FR-2, FR-3 and FR-4 depend on FR-1\n- FR-5 depends on FR-3 and FR-4\n"
	return structured(&lint.Rule{
		Name: "missing-diagram", Category: diag.Schema,
		Summary: "A specification with many dependencies has a diagram",
		Rationale: "From five dependencies on, a picture shows the order of work faster than a list does. " +
			"An image or a diagram in a code block will do.",
		Bad: requirement + "\n" + chain, Good: requirement + "\n" + chain + "\n![The order of work](dependencies.svg)\n",
		Document: func(p *lint.Pass) {
			dependencies := 0
			for _, link := range p.Doc.Links {
				if isDependency(link) {
					dependencies++
				}
			}
			if dependencies < diagramDependencies {
				p.Skip()
				return
			}
			if p.Doc.HasDiagram {
				return
			}
			at := p.Doc.Title
			if section := p.Doc.Section(spec.DependenciesSection); section != nil {
				at = section.Title
			}
			p.Report(diag.Finding{
				Span: at.Whole(), Message: fmt.Sprintf("a diagram would make these %d dependencies easier to follow", dependencies),
				Help: "add an image, or a Mermaid graph in a code block",
			})
		},
	}, diag.Info, diag.Off)
}

func missingUserStory() *lint.Rule {
	const (
		group = "### Requirement 1\n\n"
		story = "**User Story:** As a tenant, I want the drum to stop, so that I can add a sock.\n"
		items = criteria + "1. " + statement
	)
	return &lint.Rule{
		Name: "missing-user-story", Category: diag.Fields, Severity: diag.Info,
		Summary: "Every Kiro requirement has a user story",
		Rationale: "The story says who wants the behaviour and why, which decides the cases that the statements leave open. " +
			"There is one finding a file.",
		Bad: group + items[1:], Good: group + story + items, ExampleLayout: spec.Kiro,
		Document: func(p *lint.Pass) {
			if p.Doc.Layout != spec.Kiro || len(p.Doc.Groups) == 0 {
				p.Skip()
				return
			}
			lacking := slices.DeleteFunc(slices.Clone(p.Doc.Groups), func(g *spec.Group) bool { return !g.Story.Empty() })
			if len(lacking) == 0 {
				return
			}
			message := "this requirement has no user story"
			if len(lacking) > 1 {
				message = fmt.Sprintf("this requirement and %d more have no user story", len(lacking)-1)
			}
			p.Report(diag.Finding{Span: lacking[0].Heading, Message: message, Help: `add "**User Story:** As a …, I want …, so that …"`})
		},
	}
}
