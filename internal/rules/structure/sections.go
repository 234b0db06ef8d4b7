package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

func missingSection() *lint.Rule {
	return structured(&lint.Rule{
		Name: "missing-section", Category: diag.Schema,
		Summary: "All required sections are present",
		Rationale: "Without Context and a Problem Statement a reader cannot tell whether the Functional Requirements are the right ones. " +
			"Case, numbering, emoji and heading level do not matter, and a file of bare requirement blocks is not asked for sections. " +
			"The setting `required-sections` replaces the list.",
		Bad: opening + functional, Good: opening + problem + functional,
		Document: checkRequiredSections,
	}, diag.Error, diag.Off)
}

func checkRequiredSections(p *lint.Pass) {
	names := p.Settings.RequiredSections
	if names == nil {
		names = []string{string(spec.ContextSection), string(spec.ProblemSection), string(spec.FunctionalSection)}
	}
	if p.Doc.Fragment || len(names) == 0 {
		p.Skip()
		return
	}
	for _, name := range names {
		reportMissingSection(p, name)
	}
}

func recommendedSection() *lint.Rule {
	return structured(&lint.Rule{
		Name: "recommended-section", Category: diag.Schema,
		Summary: "The Non-Functional Requirements and Dependencies sections are present",
		Rationale: "Speed, security and what must be built first are the things most often found too late. " +
			`A section that says "None" shows that they were thought about. The rule is silent when ` + "`required-sections` is set.",
		Bad: opening + functional + noise, Good: opening + functional + noise + "\n## Dependencies\n\nNone.\n",
		Document: func(p *lint.Pass) {
			if p.Doc.Fragment || p.Settings.RequiredSections != nil {
				p.Skip()
				return
			}
			reportMissingSection(p, string(spec.NonFunctionalSection))
			if section := p.Doc.Section(spec.NonFunctionalSection); section != nil && isEmpty(p.Doc, section) {
				p.Report(diag.Finding{
					Span: section.Title.Whole(), Message: "there are no non-functional requirements under this heading",
					Help: `state the limits on speed, capacity or security, or write "None"`,
				})
			}
			reportMissingSection(p, string(spec.DependenciesSection))
		},
	}, diag.Warning, diag.Off)
}

// reportMissingSection reports a section unless the document has it, and points at a heading that may be a slip for it.
func reportMissingSection(p *lint.Pass, name string) {
	kind := spec.SectionKindOf(name)
	hasName := func(s spec.Section) bool { return spec.SameName(s.Title.Plain, name) }
	if kind != "" && p.Doc.Section(kind) != nil || slices.ContainsFunc(p.Doc.Sections, hasName) {
		return
	}
	f := diag.Finding{
		Span: p.Doc.Title.Whole(), Message: fmt.Sprintf("there is no %s section", name),
		Help: fmt.Sprintf(`add a "## %s" heading%s`, name, purposeOf(kind)),
	}
	for _, section := range p.Doc.Sections {
		title := section.Title.Plain
		if section.Kind == "" &&
			(diag.Nearest(title, []string{name}) != "" || kind == spec.FunctionalSection && spec.SameName(title, "Requirements")) {
			f.Span, f.Expected, f.Found = section.Title.Whole(), name, title
			f.Help = "if this is that section, rename it; otherwise " + f.Help
			break
		}
	}
	p.Report(f)
}

func purposeOf(kind spec.SectionKind) string {
	switch kind {
	case spec.ContextSection:
		return ", and say who uses the system and where"
	case spec.ProblemSection:
		return ", and say what goes wrong today"
	case spec.FunctionalSection:
		return " above the first requirement"
	case spec.NonFunctionalSection:
		return `, with the limits on speed, capacity or security, or "None"`
	case spec.DependenciesSection:
		return `, with lines such as "FR-2 depends on FR-1", or "None"`
	}
	return ""
}

func emptySection() *lint.Rule {
	return structured(&lint.Rule{
		Name: "empty-section", Category: diag.Schema,
		Summary:   "No Context, Problem Statement or Dependencies section is empty",
		Rationale: "A heading with nothing under it satisfies the template and tells the reader nothing.",
		Bad:       opening + "## Problem Statement\n\n" + functional, Good: opening + problem + functional,
		Document: func(p *lint.Pass) {
			judged := false
			for _, kind := range []spec.SectionKind{spec.ContextSection, spec.ProblemSection, spec.DependenciesSection} {
				section := p.Doc.Section(kind)
				if judged = judged || section != nil; section != nil && isEmpty(p.Doc, section) {
					p.Report(diag.Finding{
						Span: section.Title.Whole(), Message: fmt.Sprintf("the %s section is empty", kind),
						Help: "write a sentence or two under the heading",
					})
				}
			}
			if !judged {
				p.Skip()
			}
		},
	}, diag.Info, diag.Off)
}

func isEmpty(doc *spec.Document, section *spec.Section) bool {
	// Requirements may have headings of their section's own level, and so stand outside its span.
	if section.Kind == spec.NonFunctionalSection &&
		slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return r.NonFunctional }) {
		return false
	}
	start := section.Title.Whole().End
	return strings.Trim(doc.File.Text[start:max(start, section.Span.End)], " \t\n#=-*_") == ""
}
