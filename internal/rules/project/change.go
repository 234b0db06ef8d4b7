package project

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// The parts of the examples.
const (
	changePath = "openspec/changes/longer/specs/loans/spec.md"
	mainPath   = "openspec/specs/loans/spec.md"
	purpose    = "## Purpose\n\nWhat the desk promises to the members who borrow its books.\n\n"
	heading    = "### Requirement: Loan period\n\n"
	statement  = "The desk SHALL lend a book for 21 days.\n\n"
	scenario   = "#### Scenario: New loan\n\n- **WHEN** a book is lent\n- **THEN** it is due in 21 days\n"
	renewal    = "\n#### Scenario: Renewal\n\n- **WHEN** a loan is renewed\n- **THEN** it is due in 21 days\n"
	loanPeriod = heading + statement + scenario
	modified   = "## MODIFIED Requirements\n\n"
	mainSpec   = purpose + "## Requirements\n\n" + loanPeriod
)

// entry is a name that a change uses, under ADDED, MODIFIED or REMOVED, or as the FROM or TO of a renaming.
type entry struct {
	kind string
	name source.Text
}

func entriesOf(doc *spec.Document) []entry {
	var entries []entry
	for _, r := range doc.Requirements {
		if r.Delta == "ADDED" || r.Delta == "MODIFIED" {
			entries = append(entries, entry{r.Delta, nameOf(doc, r)})
		}
	}
	for _, name := range doc.Removed {
		entries = append(entries, entry{"REMOVED", name})
	}
	for _, rename := range doc.Renamed {
		if !rename.From.Empty() && !rename.To.Empty() {
			entries = append(entries, entry{"FROM", rename.From}, entry{"TO", rename.To})
		}
	}
	return entries
}

// nameOf returns all that follows "Requirement:", by which OpenSpec knows a requirement.
func nameOf(doc *spec.Document, r *spec.Requirement) source.Text {
	if id := r.ID.Whole(); !r.ID.Empty() && r.Heading.Contains(id.Start) {
		return doc.File.TextOf(source.Span{Start: id.Start, End: r.Heading.End})
	}
	return r.Title
}

func deltaSection() *lint.Rule {
	return of(spec.OpenSpec, &lint.Rule{
		Name: "delta-section", Category: diag.Schema, Severity: diag.Warning,
		Summary: "OpenSpec requirements stand in the sections that OpenSpec reads",
		Rationale: `OpenSpec reads a change only under "## ADDED Requirements" and its like, and a main specification only under ` +
			`"## Requirements". It ignores the rest. A change with no such section at all is an error.`,
		Bad: "## Requirements\n\n" + loanPeriod, Good: "## ADDED Requirements\n\n" + loanPeriod, ExamplePath: changePath,
		Document: checkSections,
	})
}

func checkSections(p *lint.Pass) {
	if p.Place == nil {
		p.Skip()
		return
	}
	wanted, help := []string{"requirements"}, `put it under "## Requirements"; delta sections belong in a change`
	if p.Place.IsChange {
		wanted = []string{"added requirements", "modified requirements", "renamed requirements"}
		help = `put it under "## ADDED Requirements" or "## MODIFIED Requirements"`
	}
	stray := slices.DeleteFunc(slices.Clone(p.Doc.Requirements), func(r *spec.Requirement) bool {
		section := sectionAbove(p.Doc, r.Span.Start)
		return slices.ContainsFunc(wanted, func(name string) bool { return strings.EqualFold(name, section) })
	})
	if len(stray) == 0 {
		return
	}
	finding := diag.Finding{
		Span: stray[0].Heading, Help: help, Message: "OpenSpec ignores " + thisAndMore("requirement", len(stray)) + " in this section",
		Point: p.Point(help),
	}
	if !p.Place.IsChange && isUnmerged(p.Doc) {
		finding.Message = fmt.Sprintf(`this main specification still has a change's "## %s", so OpenSpec rejects it`,
			sectionAbove(p.Doc, stray[0].Span.Start))
		finding.Point = p.Point("unmerged")
		if finding.Help = `rename the section to "## Requirements"`; purposeOf(p.Doc) < 0 {
			finding.Help += `, and add the "## Purpose" that is missing too`
		}
	}
	if p.Place.IsChange && len(stray) == len(p.Doc.Requirements) && len(p.Doc.Removed)+len(p.Doc.Renamed) == 0 {
		finding.Severity, finding.Message = diag.Error, "this file of a change has no delta section, so OpenSpec rejects it"
	}
	p.Report(finding)
}

// sectionAbove returns the title of the last "##" heading before an offset.
func sectionAbove(doc *spec.Document, offset int) string {
	for _, section := range slices.Backward(doc.Sections) {
		if section.Level == 2 && section.Span.Start <= offset {
			return section.Title.Plain
		}
	}
	return ""
}

func thisAndMore(noun string, count int) string {
	if count == 1 {
		return "this " + noun
	}
	return fmt.Sprintf("this %s and %d more", noun, count-1)
}

func deltaEntry() *lint.Rule {
	const from = "## RENAMED Requirements\n\n- FROM: `### Requirement: Loan period`\n"
	return of(spec.OpenSpec, &lint.Rule{
		Name: "delta-entry", Category: diag.Schema, Severity: diag.Error,
		Summary:   "The entries of an OpenSpec change are whole, and agree with each other",
		Rationale: "OpenSpec rejects a FROM without its TO, and a change that does two things to one name.",
		Bad:       from, Good: from + "- TO: `### Requirement: Loan length`\n",
		Document: checkEntries,
	})
}

func checkEntries(p *lint.Pass) {
	for _, rename := range p.Doc.Renamed {
		const help = "write a \"- FROM: `### Requirement: Old name`\" line, and right after it a TO line"
		if rename.To.Empty() {
			p.Report(diag.Finding{
				Span: rename.From.Whole(), Message: "the renaming of " + english.Quote(rename.From.Plain) + " has no TO", Help: help,
			})
		} else if rename.From.Empty() {
			p.Report(diag.Finding{
				Span: rename.To.Whole(), Message: "the renaming to " + english.Quote(rename.To.Plain) + " has no FROM", Help: help,
			})
		}
	}
	earlier := map[string][]entry{}
	for _, e := range entriesOf(p.Doc) {
		if i := slices.IndexFunc(earlier[e.name.Plain], e.clashesWith); i >= 0 {
			other, help := earlier[e.name.Plain][i], "keep one of the two"
			if e.kind == "FROM" && other.kind == "MODIFIED" {
				help = "use the new name under MODIFIED"
			}
			p.Report(diag.Finding{
				Span: e.name.Whole(), Message: fmt.Sprintf("%s stands both as %s and as %s", english.Quote(e.name.Plain), other.kind,
					e.kind), Help: help,
				Related: []diag.Related{{File: p.Doc.File, Span: other.name.Whole(), Message: "the other entry"}},
			})
		}
		earlier[e.name.Plain] = append(earlier[e.name.Plain], e)
	}
	if len(earlier)+len(p.Doc.Renamed) == 0 {
		p.Skip()
	}
}

// clashesWith is given an entry that entriesOf lists earlier. Repeats under ADDED and MODIFIED are repeated-id's.
func (e entry) clashesWith(other entry) bool {
	switch e.kind {
	case "FROM":
		return other.kind != "ADDED" && other.kind != "TO"
	case "TO":
		return other.kind == "ADDED" || other.kind == "TO"
	}
	return e.kind == "REMOVED" || e.kind != other.kind
}

func deltaTarget() *lint.Rule {
	return of(spec.OpenSpec, &lint.Rule{
		Name: "delta-target", Category: diag.Traceability, Severity: diag.Warning,
		Summary: "An OpenSpec change fits the main specification that it changes",
		Rationale: "MODIFIED, REMOVED and RENAMED find their requirement by its exact name, and ADDED needs a name that is free. " +
			`Otherwise the change cannot be archived. In the examples the main specification has "Loan period".`,
		Bad: modified + "### Requirement: Loan length\n\n" + statement + scenario, Good: modified + loanPeriod,
		ExamplePath: changePath, ExampleBase: mainSpec,
		Document: checkTargets,
	})
}

// base is the requirements of a main specification by name, as a change leaves them to its MODIFIED entries.
type base map[string]*spec.Requirement

func baseOf(doc *spec.Document) base {
	b := base{}
	if doc != nil {
		for _, r := range doc.Requirements {
			b[nameOf(doc, r).Plain] = r
		}
	}
	return b
}

func (b base) rename(renames []spec.Rename) {
	for _, rename := range renames {
		if r := b[rename.From.Plain]; r != nil && !rename.To.Empty() {
			b[rename.To.Plain] = r
		}
	}
}

func checkTargets(p *lint.Pass) {
	if p.Place == nil || !p.Place.IsChange {
		p.Skip()
		return
	}
	entries, main := entriesOf(p.Doc), baseOf(p.Place.Base)
	isMissing := errors.Is(p.Place.BaseErr, fs.ErrNotExist)
	if len(entries) > 0 && p.Place.BaseErr != nil && !isMissing {
		p.Report(diag.Finding{
			Span: entries[0].name.Whole(), Help: "restore or mend that file",
			Message: fmt.Sprintf("the change was not checked against %s: %v", p.Place.BasePath, p.Place.BaseErr),
		})
		return
	}
	var unknown []entry
	for i, e := range entries {
		renamedTo := func(other entry) bool { return other.kind == "TO" && other.name.Plain == e.name.Plain }
		switch r := main[e.name.Plain]; {
		case r != nil && (e.kind == "ADDED" || e.kind == "TO"):
			if e.kind == "ADDED" && !isApplied(p.Doc, e, r) || e.kind == "TO" && main[entries[i-1].name.Plain] != nil {
				reportTaken(p, e, r)
			}
		case r != nil || e.kind == "ADDED" || e.kind == "TO" || slices.ContainsFunc(entries, renamedTo):
		case e.kind == "FROM" && main[entries[i+1].name.Plain] != nil: // it has been applied
		default:
			unknown = append(unknown, e)
		}
	}
	reportUnknown(p, withoutPending(p, unknown), main)
}

// isApplied reports an ADDED requirement that the main specification has already, in the same words. OpenSpec accepts that.
func isApplied(doc *spec.Document, e entry, there *spec.Requirement) bool {
	here := doc.RequirementAt(e.name.Whole().Start)
	return here != nil && here.Statement != nil && there.Statement != nil && here.Statement.Text.Plain == there.Statement.Text.Plain
}

func reportTaken(p *lint.Pass, e entry, there *spec.Requirement) {
	p.Report(diag.Finding{
		Span: e.name.Whole(), Message: fmt.Sprintf("%s has a requirement %s already", p.Place.BasePath, english.Quote(e.name.Plain)),
		Help:    "put it under MODIFIED to change that one, or choose another name; if the change has been applied, archive it",
		Point:   p.PointOfFile(),
		Related: []diag.Related{{File: p.Place.Base.File, Span: there.Heading, Message: "the requirement of that name"}},
	})
}

// withoutPending drops the entries that build on another change, which has to be archived first.
func withoutPending(p *lint.Pass, unknown []entry) []entry {
	if len(unknown) == 0 {
		return nil
	}
	adders := map[string]string{}
	for _, other := range p.Place.OtherChanges() {
		for _, e := range entriesOf(other) {
			if e.kind == "ADDED" || e.kind == "TO" {
				adders[e.name.Plain] = other.File.Path
			}
		}
	}
	return slices.DeleteFunc(unknown, func(e entry) bool {
		adder, ok := adders[e.name.Plain]
		if ok {
			p.Report(diag.Finding{
				Span: e.name.Whole(), Severity: diag.Info, Help: "archive that change before this one",
				Message: fmt.Sprintf("%s is so far only in %s", english.Quote(e.name.Plain), adder),
			})
		}
		return ok
	})
}

func reportUnknown(p *lint.Pass, unknown []entry, main base) {
	if len(unknown) > 0 && p.Place.Base == nil {
		p.Report(diag.Finding{
			Span: unknown[0].name.Whole(), Help: "a new capability has only ADDED requirements; otherwise name the folder as the capability's is named",
			Message: fmt.Sprintf("there is no %s, so %s cannot be applied", p.Place.BasePath,
				thisAndMore(unknown[0].kind+" entry", len(unknown))),
			Point: p.Point("no main specification"),
		})
		return
	}
	for _, e := range unknown {
		help := "use the name that the main specification has"
		if nearest := diag.Nearest(e.name.Plain, slices.Sorted(maps.Keys(main))); nearest != "" {
			help = "did you mean " + english.Quote(nearest) + "?"
		} else if e.kind == "MODIFIED" {
			help += ", or put a new requirement under ADDED"
		}
		p.Report(diag.Finding{
			Span: e.name.Whole(), Help: help, Point: p.Point(e.kind + " " + p.Doc.File.Path),
			Message: fmt.Sprintf("%s names %s, which %s does not have", e.kind, english.Quote(e.name.Plain), p.Place.BasePath),
		})
	}
}

func droppedScenario() *lint.Rule {
	return of(spec.OpenSpec, &lint.Rule{
		Name: "dropped-scenario", Category: diag.Criteria, Severity: diag.Warning,
		Summary: "A MODIFIED requirement keeps the scenarios of the one that it replaces",
		Rationale: "A MODIFIED block replaces the whole requirement, so OpenSpec refuses one that leaves a scenario out. " +
			`In the examples the main specification has "New loan" and "Renewal".`,
		Bad: modified + loanPeriod, Good: modified + loanPeriod + renewal, ExamplePath: changePath, ExampleBase: mainSpec + renewal,
		Document: checkDropped,
	})
}

func checkDropped(p *lint.Pass) {
	if p.Place == nil || p.Place.Base == nil {
		p.Skip()
		return
	}
	main := baseOf(p.Place.Base)
	main.rename(p.Doc.Renamed)
	for _, r := range p.Doc.Requirements {
		old := main[nameOf(p.Doc, r).Plain]
		if r.Delta != "MODIFIED" || old == nil {
			continue
		}
		finding := diag.Finding{Span: r.Heading, Help: "OpenSpec refuses that: keep each name, with its steps brought up to date; " +
			"to drop one on purpose, put the requirement under REMOVED and add its successor under a new name"}
		var names []string
		for _, c := range old.Criteria {
			if !c.Title.Empty() && !slices.ContainsFunc(r.Criteria,
				func(kept spec.Criterion) bool { return kept.Title.Plain == c.Title.Plain }) {
				names = append(names, `"`+c.Title.Plain+`"`)
				finding.Related = append(finding.Related, diag.Related{File: p.Place.Base.File, Span: c.Title.Whole(),
					Message: "in the main specification"})
			}
		}
		if len(names) > 0 {
			finding.Message = fmt.Sprintf("this replaces the whole requirement, and leaves out %s: %s",
				english.Counted(len(names), "scenario"), english.List(names, "and"))
			p.Report(finding)
		}
	}
}
