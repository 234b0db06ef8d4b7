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
	"github.com/earsmith/earsmith/internal/spec"
)

// The rules that compare an OpenSpec change with the specification that it changes.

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
		Point:   pointOf(p, "taken"),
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
		for _, r := range other.Requirements {
			if r.Delta != "MODIFIED" {
				adders[nameOf(other, r).Plain] = other.File.Path
			}
		}
		for _, rename := range other.Renamed {
			adders[rename.To.Plain] = other.File.Path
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
			Span: unknown[0].name.Whole(),
			Help: "a new capability has only ADDED requirements; otherwise name the folder as the capability's is named",
			Message: fmt.Sprintf("there is no %s, so %s cannot be applied", p.Place.BasePath,
				thisAndMore(unknown[0].kind+" entry", len(unknown))),
			Point: pointOf(p, "no main specification"),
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
			Span: e.name.Whole(), Help: help, Point: pointOf(p, e.kind+" "+p.Doc.File.Path),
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
		finding := diag.Finding{Span: r.Heading, Point: pointOf(p, ""), Help: "keep each name, with its steps brought up to date; " +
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
			if strings.EqualFold(sectionAbove(p.Place.Base, old.Span.Start), "requirements") { // or OpenSpec does not see it
				finding.Message = `"openspec validate" rejects the change: ` + finding.Message
			}
			if len(r.Criteria) >= len(old.Criteria) { // they are renamed, which is a habit
				finding.Point = pointOf(p, "renamed")
			}
			p.Report(finding)
		}
	}
}
