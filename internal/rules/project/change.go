package project

import (
	"fmt"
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
			`"## Requirements". It ignores the rest.`,
		Bad: "## Requirements\n\n" + loanPeriod, Good: "## ADDED Requirements\n\n" + loanPeriod, ExamplePath: changePath,
		Document: checkSections,
	})
}

// isTranslated reports the headings of a Chinese or Japanese translation of OpenSpec, such as "## 新增需求".
func isTranslated(doc *spec.Document) bool {
	text := doc.File.Text
	has := func(part string) bool { return strings.Contains(text, part) }
	if !has("需求") && !has("要件") && !has("目的") { // quick, as their first bytes are rare
		return false
	}
	return has("\n### 需求") || (has("需求\n") || has("要件\n") || has("## 目的\n")) && !has(" Requirements\n")
}

func checkSections(p *lint.Pass) {
	if p.Place == nil || isTranslated(p.Doc) {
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
	if !p.Place.IsChange && areRepeats(p.Doc, stray) {
		finding.Message = fmt.Sprintf(`OpenSpec ignores %s, which "## Requirements" has already`,
			thisAndMore("requirement", len(stray)))
		finding.Help, finding.Point = "keep the newer text of each there, and delete this section", p.Point("copies")
		finding.Covers = source.Span{Start: stray[0].Span.Start, End: stray[len(stray)-1].Span.End}
	}
	if p.Place.IsChange && len(stray) == len(p.Doc.Requirements) && len(p.Doc.Removed)+len(p.Doc.Renamed) == 0 {
		finding.Message = "this file of a change has no delta section, so OpenSpec rejects it"
	}
	p.Report(finding)
}

// areRepeats reports requirements most of whose names the rest of the document has too.
func areRepeats(doc *spec.Document, some []*spec.Requirement) bool {
	uses := map[string]int{}
	for _, r := range doc.Requirements {
		uses[r.Title.Plain]++
	}
	repeats := slices.DeleteFunc(slices.Clone(some), func(r *spec.Requirement) bool { return uses[r.Title.Plain] == 1 })
	return len(some) < len(doc.Requirements) && 2*len(repeats) > len(some)
}

// pointOf returns the point of a finding. What is wrong with changes that should long have been archived is all one.
func pointOf(p *lint.Pass, key string) string {
	if p.Place.InBacklog {
		key = "backlog"
	}
	return p.Point(key)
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
