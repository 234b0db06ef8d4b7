package trace

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/trace/outline"
	"github.com/earsmith/earsmith/internal/trace/results"
	"github.com/earsmith/earsmith/internal/trace/suggest"
)

// State says how far a requirement has come.
type State string

// The states.
const (
	Unplanned   State = "unplanned"
	Planned     State = "planned"
	Implemented State = "implemented"
	Tested      State = "tested"
	Passing     State = "passing"
	Failing     State = "failing"
)

// States lists the states, from the least advanced.
func States() []State { return []State{Unplanned, Planned, Implemented, Tested, Passing, Failing} }

// Matrix is the outcome of a trace.
type Matrix struct {
	// Rows are the requirements of the selected specifications, with their stories, success criteria and defects, in order.
	Rows     []*Row
	Problems []Problem
	// HasResults says that the trace was given test results.
	HasResults bool
}

// Row is a requirement or a criterion, with what cites it.
type Row struct {
	*Item
	State State
	// Links of a requirement include those of its criteria.
	Links    []Link
	Criteria []*Row
	Review   Review
	// Accepted is the text that the lock file holds, when the links are suspect.
	Accepted string
	// ChangedParent is a parent whose text is not the accepted one, which makes this row suspect too.
	ChangedParent *Item
	// Suggestions are nil unless they were asked for. They count for nothing.
	Suggestions []suggest.Suggestion
}

// Link is one place that cites a requirement.
type Link struct {
	Kind Kind
	Path string
	Line int
	// Name is that of the task or test, if it has one.
	Name string
	// Via is the criterion or group that was cited in place of the requirement.
	Via string
	// Done and Optional describe a task, and Outcome a test.
	Done, Optional bool
	Outcome        results.Outcome
	// Accepted marks a link that stands in the lock file, and not in the code.
	Accepted bool
}

type builder struct {
	index   *Index
	results *results.Index
	rows    map[*Item]*Row
	// ofTest caches the results of each test, and claimed says which already count for an item.
	ofTest  map[*outline.Test][]int
	claimed map[claim]bool
	// named holds the items that each result's own name cites.
	named map[int][]*Item
	// counted has the results that count for some item.
	counted  map[int]bool
	noResult []Problem
	// testless are the citations in test files where no test was found.
	testless []*Reference
}

type claim struct {
	item   *Item
	result int
}

// Matrix puts references together, in their order. runs is nil when there are no test results.
func (x *Index) Matrix(references []*Reference, runs *results.Index) *Matrix {
	m := &Matrix{HasResults: runs != nil}
	b := builder{
		index: x, results: runs, rows: map[*Item]*Row{},
		ofTest: map[*outline.Test][]int{}, claimed: map[claim]bool{}, counted: map[int]bool{},
	}
	for _, s := range x.Specs {
		if !s.Selected {
			continue
		}
		for _, item := range s.Requirements() {
			m.Rows = append(m.Rows, b.row(item))
		}
		for _, unread := range s.Unread {
			m.Problems = append(m.Problems, Problem{
				Fault: Unread, Path: s.Path(), Position: s.File.Position(unread.Span.Start), Message: unread.Message,
			})
		}
	}
	b.readResultNames()
	for _, r := range references {
		if r.Fault != "" && r.Selected() && !r.namesHeading() {
			m.Problems = append(m.Problems, r.Problem())
		}
		for _, target := range r.Targets {
			if target.Spec.Selected {
				b.add(target, b.link(r, target))
				b.addFiles(target, r)
			}
		}
	}
	b.linkUnclaimedResults()
	for _, row := range b.rows {
		row.State = stateOf(row.Links)
	}
	rolled := map[*Row]bool{}
	for _, row := range m.Rows {
		b.rollUp(row, rolled)
	}
	m.Problems = append(m.Problems, b.resultProblems()...)
	return m
}

func (b *builder) row(item *Item) *Row {
	row := &Row{Item: item}
	b.rows[item] = row
	for _, criterion := range item.Children {
		row.Criteria = append(row.Criteria, b.row(criterion))
	}
	return row
}

func (b *builder) link(r *Reference, target *Item) Link {
	link := Link{Kind: r.Kind, Path: r.File.Path, Line: r.Line(), Accepted: r.accepted != nil}
	switch {
	case r.accepted != nil && r.Test == nil:
		link.Name = r.accepted.Title()
	case r.Task != nil:
		link.Name, link.Done, link.Optional = r.Task.Title, r.Task.Done, r.Task.Optional
	case r.Test != nil:
		var names []string
		for _, test := range r.Test.Path() {
			names = append(names, test.Name)
		}
		link.Name, link.Outcome = strings.Join(names, " > "), b.outcome(r, target)
	}
	return link
}

func (b *builder) add(target *Item, link Link) {
	if row := b.rows[target]; row != nil {
		row.add(link)
	}
	link.Via = target.Name
	switch target.Kind {
	case CriterionItem:
		b.rows[target.Parent].add(link)
	case GroupItem:
		for _, requirement := range target.Children {
			b.rows[requirement].add(link)
		}
	}
}

// add appends a link, unless the same line, task or test has just given it.
func (r *Row) add(link Link) {
	if n := len(r.Links); n > 0 {
		last := &r.Links[n-1]
		if last.Path == link.Path && last.Name == link.Name && last.Done == link.Done && (last.Line == link.Line || link.Name != "") {
			last.Outcome = max(last.Outcome, link.Outcome)
			return
		}
	}
	r.Links = append(r.Links, link)
}

// Count returns how many links are of a kind.
func (r *Row) Count(kind Kind) int {
	n := 0
	for i := range r.Links {
		if r.Links[i].Kind == kind {
			n++
		}
	}
	return n
}

func stateOf(links []Link) State {
	has := func(is func(Link) bool) bool { return slices.ContainsFunc(links, is) }
	switch {
	case has(func(l Link) bool { return l.Outcome == results.Failed }):
		return Failing
	case has(func(l Link) bool { return l.Outcome == results.Passed }):
		return Passing
	case has(func(l Link) bool { return l.Kind == InTest }):
		return Tested
	case has(func(l Link) bool { return l.Kind == InCode }),
		has(func(l Link) bool { return l.Done }) && !has(func(l Link) bool { return l.Kind == InTask && !l.Done && !l.Optional }):
		return Implemented
	case has(func(l Link) bool { return l.Kind == InTask }):
		return Planned
	}
	return Unplanned
}

// IsOnlyTicked reports a requirement that is implemented by the word of its tasks, with nothing found in the code.
func (r *Row) IsOnlyTicked() bool {
	return r.State == Implemented && r.Count(InCode)+r.Count(InFile) == 0
}

// IsUnlinked reports that no code or test is linked to any requirement, so that the trace shows nothing of what is built.
func (m *Matrix) IsUnlinked() bool {
	return !slices.ContainsFunc(m.Rows, func(r *Row) bool { return r.Count(InCode)+r.Count(InTest) > 0 })
}

// Requirements returns the rows that count for coverage.
func (m *Matrix) Requirements() []*Row {
	return slices.DeleteFunc(slices.Clone(m.Rows), func(row *Row) bool { return row.Role() != "" })
}

// Covered counts the requirements that a test cites: a passing one, if there are results.
func (m *Matrix) Covered() int {
	n := 0
	for _, row := range m.Requirements() {
		if row.State == Passing || row.State == Tested && !m.HasResults {
			n++
		}
	}
	return n
}

// Coverage returns the percentage of requirements that are covered.
func (m *Matrix) Coverage() float64 {
	return 100 * float64(m.Covered()) / float64(max(len(m.Requirements()), 1))
}
