package structure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

const (
	oneCriterion = requirement + criteria + "- [ ] AC-1.1: " + spinning
	twoCriteria  = oneCriterion + "- [ ] AC-1.2: " + resting
)

func criterionID() *lint.Rule {
	return structured(&lint.Rule{
		Name: "criterion-id", Category: diag.Criteria,
		Summary: "All criteria have an ID of the form AC-x.y",
		Rationale: "A test names the criterion that it proves by its ID. x is the requirement's number; " +
			"under NFR-1, both AC-NFR-1.1 and AC-1.1 are accepted. `--fix` numbers the criterion.",
		Bad: oneCriterion + "- [ ] " + resting, Good: twoCriteria,
		Document: checkNumbering(unnumbered, func(fault numberingFault) diag.Finding {
			c, form := fault.criterion, cmp.Or(fault.better, "AC-x.y")
			if c.ID.Empty() {
				return diag.Finding{Span: c.Span, Message: "this criterion has no ID", Help: fmt.Sprintf(`start it with "%s:"`, form)}
			}
			return diag.Finding{
				Message: english.Quote(c.ID.Plain) + " is not a well-formed criterion ID", Expected: form, Found: c.ID.Plain,
			}
		}),
	}, diag.Warning, diag.Off)
}

func repeatedCriterionID() *lint.Rule {
	return structured(&lint.Rule{
		Name: "repeated-criterion-id", Category: diag.Criteria,
		Summary:   "All criteria have unique IDs",
		Rationale: "One test that names a repeated ID makes both criteria look proven. `--fix` renumbers the later one.",
		Bad:       oneCriterion + "- [ ] AC-1.1: " + resting, Good: twoCriteria,
		Document: checkNumbering(repeated, func(fault numberingFault) diag.Finding {
			return diag.Finding{
				Message: fmt.Sprintf("the ID %s is used more than once", fault.criterion.ID.Plain),
				Related: []diag.Related{{Span: fault.earlier.ID.Whole(), Message: "first used here"}},
				Help:    "number this one " + cmp.Or(fault.better, "differently"),
			}
		}),
	}, diag.Error, diag.Off)
}

func misnumberedCriterion() *lint.Rule {
	return structured(&lint.Rule{
		Name: "misnumbered-criterion", Category: diag.Traceability,
		Summary: "Every criterion is numbered for the requirement above it",
		Rationale: "A criterion's number says which requirement it proves, so a wrong one credits its test to another " +
			"requirement, or to none. `--fix` renumbers it for the requirement under which it stands.",
		Bad: oneCriterion + "- [ ] AC-7.2: " + resting, Good: twoCriteria,
		Document: checkNumbering(misnumbered, func(fault numberingFault) diag.Finding {
			id := fault.criterion.ID.Plain
			return diag.Finding{
				Message:  fmt.Sprintf("%s stands under %s, but is not numbered for it", id, called(fault.requirement)),
				Expected: fault.better, Found: id, Help: "renumber it, or move it to the requirement that it proves",
			}
		}),
	}, diag.Error, diag.Off)
}

// checkNumbering returns the check that reports one kind of fault, with its fix.
func checkNumbering(kind numberingKind, describe func(numberingFault) diag.Finding) func(*lint.Pass) {
	numbered := func(c spec.Criterion) bool { return kind == unnumbered || !c.ID.Empty() }
	return func(p *lint.Pass) {
		if !slices.ContainsFunc(p.Doc.Requirements, func(r *spec.Requirement) bool { return slices.ContainsFunc(r.Criteria, numbered) }) {
			p.Skip()
			return
		}
		for _, fault := range numberingFaults(p) {
			if fault.kind != kind {
				continue
			}
			f := describe(fault)
			f.Span, f.Requirement = cmp.Or(f.Span, fault.criterion.ID.Whole()), fault.requirement.ID.Plain
			f.Fix = renumbering(p.Doc, fault.criterion, fault.better)
			for i := range f.Related {
				f.Related[i].File = p.Doc.File
			}
			p.Report(f)
		}
	}
}

func renumbering(doc *spec.Document, c *spec.Criterion, id string) *diag.Fix {
	title := "number the criterion " + id
	switch {
	case id == "" || doc.Layout != spec.Canonical:
		return nil
	case !c.ID.Empty():
		return replacement(doc, c.ID, id, title)
	}
	// The ID goes at the start of a list item, before any emphasis. Other forms have no sure place for one.
	line := doc.File.LineAt(c.Span.Start)
	marker := strings.TrimRight(doc.File.Text[line.Start:c.Span.Start], "*_")
	if !c.Title.Empty() || strings.TrimSpace(marker) == "" || !strings.HasSuffix(marker, " ") ||
		strings.Trim(marker, "-+*0123456789.)[]xX \t") != "" {
		return nil
	}
	return &diag.Fix{Title: title, Edits: []source.Edit{source.Insert(line.Start+len(marker), id+": ")}}
}

func orphanCriterion() *lint.Rule {
	return structured(&lint.Rule{
		Name: "orphan-criterion", Category: diag.Traceability,
		Summary: "No criterion stands outside a requirement",
		Rationale: "A criterion under no requirement is usually what a deleted one left behind, " +
			"and its test proves nothing that was asked for.",
		Bad: oneCriterion + "\n## Notes\n\n- [ ] AC-2.1: " + resting, Good: twoCriteria,
		Document: func(p *lint.Pass) {
			if len(p.Doc.StrayCriteria) == 0 &&
				!slices.ContainsFunc(p.Doc.Requirements, func(r *spec.Requirement) bool { return len(r.Criteria) > 0 }) {
				p.Skip()
			}
			for _, c := range p.Doc.StrayCriteria {
				p.Report(diag.Finding{
					Span: c.ID.Whole(), Message: c.ID.Plain + " stands under no requirement",
					Help: "move it under the requirement that it proves, or delete it",
				})
			}
		},
	}, diag.Error, diag.Off)
}
