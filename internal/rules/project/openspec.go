package project

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func openSpecPurpose() *lint.Rule {
	return of(spec.OpenSpec, &lint.Rule{
		Name: "openspec-purpose", Category: diag.Schema, Severity: diag.Warning,
		Summary: "A main OpenSpec specification says what it is for",
		Rationale: fmt.Sprintf(`"openspec validate --strict" rejects one with no Purpose, with fewer than %d characters there, `,
			spec.ShortestPurpose) +
			"or with the TBD that archiving leaves. Only the first is a warning: " +
			"OpenSpec reads the other two, and the TBD speaks for itself.",
		Bad: "# Loans\n\n## Requirements\n\n" + loanPeriod, Good: mainSpec,
		ExamplePath: mainPath,
		Document:    checkPurpose,
	})
}

// purposeOf returns the index of the Purpose section, or -1.
func purposeOf(doc *spec.Document) int {
	return slices.IndexFunc(doc.Sections, func(s spec.Section) bool { return strings.EqualFold(s.Title.Plain, "purpose") })
}

// isUnmerged reports a main specification that is still a copy of a change's file.
func isUnmerged(doc *spec.Document) bool {
	return len(doc.Requirements) > 0 && !slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return r.Delta == "" })
}

func checkPurpose(p *lint.Pass) {
	if p.Place == nil || p.Place.IsChange || isTranslated(p.Doc) {
		p.Skip()
		return
	}
	const help = "say in a sentence or two what this capability is for"
	i := purposeOf(p.Doc)
	if i < 0 && isUnmerged(p.Doc) {
		p.Skip() // delta-section tells both faults, which have one cause
		return
	}
	if i < 0 {
		p.Report(diag.Finding{
			Span: p.Doc.Title.Whole(), Message: `there is no "## Purpose" section, so OpenSpec rejects this file`, Help: help,
			Point: p.Point("missing"),
		})
		return
	}
	span := p.Doc.Sections[i].Span
	span.Start = min(p.Doc.File.LineAt(span.Start).End+1, span.End)
	text := strings.TrimSpace(p.Doc.File.Slice(span))
	at := p.Doc.Sections[i].Title.Whole()
	if text != "" {
		at = p.Doc.File.LineAt(span.Start + strings.Index(p.Doc.File.Slice(span), text))
	}
	switch {
	case strings.HasPrefix(text, "TBD") || strings.HasPrefix(text, "TODO"):
		p.Report(diag.Finding{
			Span: at, Message: `the Purpose is still a placeholder, so "openspec validate --strict" rejects this file`, Help: help,
			Severity: lint.Style(p.Profile),
		})
	case utf8.RuneCountInString(text) < spec.ShortestPurpose:
		message := fmt.Sprintf(`the Purpose has fewer than %d characters, so "openspec validate --strict" rejects this file`,
			spec.ShortestPurpose)
		p.Report(diag.Finding{Span: at, Message: message, Help: help, Severity: lint.Style(p.Profile)})
	}
}

func openSpecHeading() *lint.Rule {
	return &lint.Rule{
		Name: "openspec-heading", Category: diag.Schema, Severity: diag.Warning, ExampleLayout: spec.OpenSpec,
		Summary: "Requirements and scenarios have the headings that OpenSpec knows",
		Rationale: `OpenSpec knows a requirement only by "### Requirement:", and a scenario only by a heading with four hashes. ` +
			"earsmith reads other forms too. There is one finding a file for each.",
		Bad: strings.Replace(mainSpec, "#### Scenario: New loan", "**Scenario: New loan**", 1), Good: mainSpec, ExamplePath: mainPath,
		Document: checkHeadings,
	}
}

func checkHeadings(p *lint.Pass) {
	if p.Place != nil && p.Place.ForOpenSpec && len(p.Doc.Requirements) > 0 && !strings.Contains(p.Doc.File.Text, "\n#### ") {
		p.Report(diag.Finding{
			Span: p.Doc.Requirements[0].Heading, Message: "this file is not in OpenSpec's form, so OpenSpec rejects it",
			Point: p.Point("form"),
			Help:  `give each requirement a "### Requirement: Name" and a "#### Scenario: Name"; "earsmith convert --to openspec" does that`,
		})
	}
	if p.Place == nil || p.Doc.Layout != spec.OpenSpec || isTranslated(p.Doc) {
		p.Skip()
		return
	}
	if title := p.Doc.Title; !p.Place.IsChange && strings.EqualFold(title.Plain, "requirements") {
		p.Report(diag.Finding{
			Span: title.Whole(), Message: "OpenSpec takes this title for the Requirements section", Help: "name the capability in it",
		})
	}
	var requirements, scenarios []source.Span
	for _, r := range p.Doc.Requirements {
		line := "### requirement:"
		if !strings.HasPrefix(p.Doc.File.Slice(r.Span), "### Requirement:") || r.Span.Start > 0 && p.Doc.File.Text[r.Span.Start-1] != '\n' {
			line = strings.ToLower(p.Doc.File.Slice(p.Doc.File.LineAt(r.Heading.Start)))
		}
		// In a main specification it takes any third-level heading, but a change cannot then modify that requirement.
		if !strings.HasPrefix(line, "### requirement:") && (p.Place.IsChange || !strings.HasPrefix(line, "### ")) {
			requirements = append(requirements, r.Heading)
		} else if len(r.Criteria) > 0 && !strings.Contains(p.Doc.File.Slice(r.Span), "\n#### ") {
			scenarios = append(scenarios, p.Doc.File.LineAt(r.Criteria[0].Span.Start))
		}
	}
	if len(requirements) > 0 {
		message := "OpenSpec does not see " + thisAndMore("requirement", len(requirements))
		p.Report(diag.Finding{
			Span: requirements[0], Message: message, Help: `write "### Requirement: Name"`, Point: pointOf(p, "requirement"),
		})
	}
	if len(scenarios) > 0 {
		message := "OpenSpec sees no scenario in " + thisAndMore("requirement", len(scenarios))
		p.Report(diag.Finding{
			Span: scenarios[0], Message: message, Help: `write "#### Scenario: Name" above the steps`, Point: pointOf(p, "scenario"),
		})
	}
}

func openSpecModal() *lint.Rule {
	return of(spec.OpenSpec, &lint.Rule{
		Name: "openspec-modal", Category: diag.Syntax, Severity: diag.Warning,
		Summary: "OpenSpec requirements have SHALL or MUST in capitals",
		Rationale: `"openspec validate --strict" rejects a requirement with neither, ` +
			`such as one with "shall" in lower case or only SHOULD.`,
		Bad: strings.Replace(loanPeriod, "SHALL", "shall", 1), Good: loanPeriod,
		Document: func(p *lint.Pass) {
			for _, r := range p.Doc.Requirements {
				if r.Statement != nil && !spec.Shouts(r.Statement.Text.Plain) && !spec.Shouts(bodyOf(p.Doc, r)) {
					checkModal(p, r)
				}
			}
		},
	})
}

// bodyOf returns what stands between a requirement's heading and its scenarios.
func bodyOf(doc *spec.Document, r *spec.Requirement) string {
	body, _, _ := strings.Cut(doc.File.Slice(source.Span{Start: r.Heading.End, End: max(r.Span.End, r.Heading.End)}), "\n#")
	return body
}

func checkModal(p *lint.Pass, r *spec.Requirement) {
	modal := r.Statement.Syntax.First().Modal
	if !modal.Present() || !p.Profile.AcceptsModal(modal.Tokens[0].Lower) {
		return // missing-shall reports it
	}
	finding := diag.Finding{
		Span: r.Statement.Text.Locate(modal.Span), Requirement: r.ID.Plain, Help: "write SHALL or MUST if it is required",
		Point:   p.Point("case"),
		Message: english.Quote(modal.Text) + ` is not enough for "openspec validate --strict", which asks for SHALL or MUST in capitals`,
	}
	if upper := strings.ToUpper(modal.Text); spec.Shouts(upper) {
		finding.Help = "write " + upper
		finding.Fix = &diag.Fix{Title: "Write " + upper, Edits: []source.Edit{{Span: finding.Span, New: upper}}}
	} else if upper == modal.Text {
		finding.Severity = diag.Info
	}
	p.Report(finding)
}
