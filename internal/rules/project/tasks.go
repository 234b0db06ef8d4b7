package project

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func taskReference() *lint.Rule {
	const (
		first  = "### Requirement 1\n\n#### Acceptance Criteria\n\n1. THE Desk SHALL lend a book for 21 days.\n"
		second = "2. THE Desk SHALL renew a loan once.\n"
	)
	return &lint.Rule{
		Name: "task-reference", Category: diag.Traceability, Severity: diag.Warning,
		Summary: "The tasks of a Kiro or Spec Kit feature cite criteria and stories that exist",
		Rationale: "A task that cites a missing criterion or story is built to nothing: that was dropped or renumbered, or never " +
			`written. In the examples tasks.md has "_Requirements: 1.1, 1.2_". "earsmith trace" checks the other citations.`,
		Bad: first, Good: first + second,
		ExamplePath: ".kiro/specs/loans/requirements.md", ExampleBase: "- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2_\n",
		ExampleLayout: spec.Kiro, Document: checkTasks,
	}
}

func checkTasks(p *lint.Pass) {
	switch {
	case p.Place == nil || p.Place.Tasks == nil || len(p.Doc.Unread) > 0:
		p.Skip()
	case p.Doc.Layout == spec.Kiro && len(p.Doc.Groups) > 0:
		known := numbersOf(p.Doc)
		reportMissing(p, citedNumbers(p.Place.Tasks.Text), "criteria",
			func(number string) bool { return known[number] || isUnread(p.Doc, known, number) },
			func(number string) source.Span { return headingNearest(p.Doc.Groups, number) })
	case p.Doc.Layout == spec.SpecKit:
		checkStoryLabels(p)
	}
}

func checkStoryLabels(p *lint.Pass) {
	var last *spec.Requirement
	for _, r := range p.Doc.Supporting {
		if r.Role == spec.Story {
			last = r
		}
	}
	if last == nil || !strings.Contains(p.Doc.File.Text, "User Story 1") {
		p.Skip()
		return
	}
	has := func(label string) bool {
		return strings.Contains(p.Doc.File.Text, "Story "+label[len("US"):]) || strings.Contains(p.Doc.File.Text, label)
	}
	reportMissing(p, storyLabels(p.Place.Tasks.Text), "stories", has, func(string) source.Span { return last.Heading })
}

// reportMissing reports, at the place of the first, what the tasks cite and the file does not have.
func reportMissing(p *lint.Pass, cited iter.Seq[source.Span], kind string, has func(string) bool, placeOf func(string) source.Span) {
	tasks := p.Place.Tasks
	finding := diag.Finding{Help: "write the missing " + kind + ", or correct the numbers in tasks.md"}
	var missing []string
	found := 0
	for span := range cited {
		if number := tasks.Slice(span); has(number) {
			found++
		} else if !slices.Contains(missing, number) {
			missing = append(missing, number)
			finding.Related = append(finding.Related, diag.Related{File: tasks, Span: span, Message: "cited here"})
		}
	}
	if len(missing) == 0 || len(missing) > found { // the tasks then count in some other way
		return
	}
	const mostNamed = 4
	if finding.Span = placeOf(missing[0]); len(missing) > mostNamed+1 {
		missing, finding.Related = append(missing[:mostNamed], fmt.Sprintf("%d more", len(missing)-mostNamed)), finding.Related[:mostNamed]
	}
	finding.Message = fmt.Sprintf("tasks.md cites %s, which this file does not have", english.List(missing, "and"))
	p.Report(finding)
}

// storyLabels yields the "US2" of each "[US2]".
func storyLabels(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for _, rest, more := strings.Cut(text, "[US"); more; _, rest, more = strings.Cut(rest, "[US") {
			after := strings.TrimLeft(rest, "0123456789")
			label := source.Span{Start: len(text) - len(rest) - len("US"), End: len(text) - len(after)}
			if len(after) < len(rest) && rest[0] != '0' && strings.HasPrefix(after, "]") && !yield(label) {
				return
			}
		}
	}
}

// numbersOf returns the numbers by which a task may know a criterion: the one that Markdown shows, and the one that was typed.
func numbersOf(doc *spec.Document) map[string]bool {
	known := make(map[string]bool, len(doc.Requirements)+len(doc.Groups))
	for _, group := range doc.Groups {
		known[group.ID.Plain] = true
	}
	for _, r := range doc.Requirements {
		known[r.ID.Plain] = true
		if typed := strings.TrimRight(doc.File.Slice(r.ID.Whole()), ".)"); r.Group != nil && !strings.HasSuffix(r.ID.Plain, "."+typed) {
			known[r.Group.ID.Plain+"."+typed] = true
		}
	}
	return known
}

// isUnread reports the number of a requirement that the file has in some form, but of which no criterion was read.
func isUnread(doc *spec.Document, known map[string]bool, number string) bool {
	owner, _, _ := strings.Cut(number, ".")
	return !known[owner+".1"] && strings.Contains(doc.File.Text, "ment "+owner)
}

// citedNumbers yields the numbers on the lines that have just Kiro's own form, "_Requirements: 1.2, 3.1_".
func citedNumbers(text string) iter.Seq[source.Span] {
	const label = "_Requirements: "
	return func(yield func(source.Span) bool) {
		for _, rest, more := strings.Cut(text, label); more; _, rest, more = strings.Cut(rest, label) {
			list := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789., "))]
			if !strings.HasPrefix(rest[len(list):], "_") {
				continue
			}
			at := len(text) - len(rest)
			for number := range strings.SplitSeq(list, ", ") {
				isItem := strings.Count(number, ".") == 1 && !strings.ContainsAny(number, ", ") && !strings.HasSuffix(number, ".")
				if isItem && !yield(source.Span{Start: at, End: at + len(number)}) {
					return
				}
				at += len(number) + len(", ")
			}
		}
	}
}

// headingNearest returns the heading of the requirement that a number is of, or else the last one.
func headingNearest(groups []*spec.Group, number string) source.Span {
	owner, _, _ := strings.Cut(number, ".")
	if i := slices.IndexFunc(groups, func(g *spec.Group) bool { return g.ID.Plain == owner }); i >= 0 {
		return groups[i].Heading
	}
	return groups[len(groups)-1].Heading
}
