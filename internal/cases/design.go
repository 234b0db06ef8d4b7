// Package cases designs the tests of a requirement: the fewest cases in which each condition decides the outcome
// (MC/DC), with each bound tested on both sides. It words them as a decision table, as criteria, or as a verification.
package cases

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Past either limit a sentence gets its normal case alone: the search doubles with each condition,
// and each case repeats the sentence.
const (
	MostConditions = 12
	MostWords      = 400
)

// Kind says what a case is for.
type Kind string

// The kinds.
const (
	Normal   Kind = "normal"
	Negative Kind = "negative"
	Boundary Kind = "boundary"
)

// Table is the decision table of one sentence.
type Table struct {
	// Conditions are the atoms of all clauses, in the source's words and order.
	Conditions []string `json:"conditions"`
	// Cases open with a normal one. There is none if the sentence is broken, or can never apply.
	Cases []Case `json:"cases"`
	// Tests are what a tester can run and see fail: the Cases with a stimulus and a visible outcome, and those that a recipe gives.
	Tests []Case `json:"tests"`
	// Notes say what could not be tested, and why.
	Notes []string `json:"notes,omitempty"`

	// Gaps are the Notes on responses that have no test.
	Gaps []string `json:"-"`
	// open stand for the tests that the author has to complete.
	open []Case
}

// Case is one test.
type Case struct {
	Kind Kind `json:"kind"`
	// Holds and Values have an entry for each condition. A value is nil unless the condition has a bound.
	// A test has neither.
	Holds  []bool    `json:"holds,omitzero"`
	Values []*string `json:"values,omitzero"`
	// Test counts, from 1, which of the Tests runs the case. It is 0 for one that only completes the table.
	Test int `json:"test,omitzero"`
	// Applies says that the response is owed.
	Applies bool     `json:"applies"`
	Given   []string `json:"given"`
	When    []string `json:"when"`
	Then    []string `json:"then"`
	// Inferred marks an outcome that no requirement states.
	Inferred bool `json:"inferred"`
	// From names the other requirements that give the outcome.
	From []string `json:"from,omitempty"`

	// label is the step that sets the case apart.
	label string
	trial trial
	// isFault says that the When comes from an IF.
	isFault bool
	// isTest marks a case in which the response is not owed, that a tester can set up,
	// and that is more than the normal case of the requirement on the other state.
	isTest bool
	// expected is the part of Then that a criterion can insist on. It is empty for a case that only fills the table.
	expected []string
}

// trial is a value that a case tries, in its step, and the source's words for the limit. It is empty in other cases.
type trial struct{ value, step, limit string }

// design is a sentence taken apart.
type design struct {
	name string
	demand
	// others are the further demands of the sentence, which are tested apart.
	others     []*design
	formula    meaning.Formula
	conditions []condition
	variables  []variable
	// isSequel marks a sentence with no condition of its own after another, which may have the one that counts.
	isSequel bool
	// neighbours are the sentences around this one, and itself.
	neighbours func() []*design
	// whole marks a sentence that is past a limit.
	whole bool
}

// condition is an atom, as a test sets it up.
type condition struct {
	atom     *meaning.Atom
	variable int
	// affirmed says that the atom holds when its variable does. bound stands in its place for a quantity.
	affirmed bool
	bound    *bound
}

// Of returns the table of a sentence that stands alone.
func Of(s *syntax.Sentence) Table { return newDesign("", s).table(nil) }

func newDesign(name string, s *syntax.Sentence, more ...english.Token) *design {
	s = tagged(s)
	demands := demandsOf(s, more...)
	for i := range demands {
		demands[i].isPart = len(demands) > 1
	}
	d := designOf(name, demands[0], len(s.Tokens) > MostWords)
	for _, other := range demands[1:] {
		d.others = append(d.others, designOf(name, other, d.whole))
	}
	return d
}

func designOf(name string, demand demand, isLong bool) *design {
	d := &design{name: name, demand: demand, whole: isLong}
	if !isLong {
		d.formula = d.frame.Formula()
		d.whole = len(d.formula.Atoms()) > MostConditions
	}
	if d.whole {
		d.formula = meaning.Formula{Op: meaning.All}
		for _, c := range d.frame.Conditions {
			atom := &meaning.Atom{Kind: c.Kind, Words: c.Words}
			d.formula.Parts, d.conditions = append(d.formula.Parts, meaning.Formula{Atom: atom}), append(d.conditions,
				condition{atom: atom})
		}
		return d
	}
	for _, atom := range d.formula.Atoms() {
		d.add(atom)
	}
	return d
}

// tagged parses a sentence that was built to be printed.
func tagged(s *syntax.Sentence) *syntax.Sentence {
	if s.Tokens != nil {
		return s
	}
	return syntax.Parse(s.Print(syntax.UpperCase)).First()
}

func (d *design) isBroken() bool { return len(d.frame.Actor) == 0 || len(d.frame.Actions) == 0 }

// table designs the cases. siblings returns the other sentences that apply in one, and may be nil.
func (d *design) table(siblings func(row, normal row) []*design) Table {
	t := Table{Conditions: make([]string, len(d.conditions)), Cases: []Case{}, Tests: []Case{}}
	for i, c := range d.conditions {
		t.Conditions[i] = c.atom.Words.String()
	}
	switch {
	case d.isBroken():
		t.Notes = []string{`the statement has no system or no response; "earsmith validate" says what it lacks`}
		return t
	case d.whole:
		const note = "only the normal case is given, as the statement is past the limit of %d conditions or %d words; split it"
		t.Notes = []string{fmt.Sprintf(note, MostConditions, MostWords)}
		t.Cases = []Case{d.wholeCase(t.Conditions)}
		d.chooseTests(&t)
		t.Notes = append(t.Notes, t.Gaps...)
		return t
	}
	rows, decided := d.cover()
	if len(rows) == 0 {
		t.Notes = []string{"the conditions cannot all hold, so the requirement never applies"}
		return t
	}
	for i := range d.conditions {
		if !decided.has(i) {
			t.Notes = append(t.Notes, english.Quote(t.Conditions[i])+" never decides the outcome alone")
		}
	}
	w := newWording(d)
	for i, r := range d.probe(rows) {
		c := w.caseOf(r, i == 0)
		if !c.Applies && siblings != nil {
			c.adopt(siblings(r, rows[0]))
		}
		t.Cases = append(t.Cases, c)
	}
	d.chooseTests(&t)
	for _, other := range d.others {
		t.include(other.table(nil), len(other.conditions) == len(d.conditions) && meaning.Same(other.lastCondition(), d.lastCondition()))
	}
	t.Notes = append(t.Notes, t.Gaps...)
	return t
}

func (d *design) lastCondition() english.Words {
	if len(d.conditions) == 0 {
		return nil
	}
	return d.conditions[len(d.conditions)-1].atom.Words
}

// include adds the tests of another demand of the sentence, and its normal case, or only its outcomes if the conditions are the same.
func (t *Table) include(other Table, isAlike bool) {
	t.open, t.Gaps = append(t.open, other.open...), append(t.Gaps, other.Gaps...)
	for _, test := range other.Tests {
		t.Tests = merged(t.Tests, test)
	}
	if !isAlike && len(other.Cases) > 0 {
		c := other.Cases[0]
		c.Holds, c.Values, c.Test = t.Cases[0].Holds, t.Cases[0].Values, min(len(other.Tests), 1)*len(t.Tests)
		t.Cases = append(t.Cases, c)
	}
	for i := 0; isAlike && i < min(len(t.Cases), len(other.Cases)); i++ {
		t.Cases[i].Then = slices.Concat(t.Cases[i].Then, other.Cases[i].Then)
	}
}

// adopt takes the outcome of a case from the sentences that apply in it.
func (c *Case) adopt(siblings []*design) {
	if len(siblings) == 0 {
		return
	}
	c.Then, c.expected, c.Inferred = nil, nil, false
	for _, sibling := range siblings {
		for _, action := range sibling.frame.Actions {
			if outcome := sibling.frame.Outcome(action, true).String(); !slices.Contains(c.Then, outcome) {
				c.Then = append(c.Then, outcome)
				if seen, _ := observed(&sibling.frame, action, false); seen != nil && c.isTest {
					c.expected = append(c.expected, seen.String())
				}
			}
		}
		if sibling.name != "" && !slices.Contains(c.From, sibling.name) {
			c.From = append(c.From, sibling.name)
		}
	}
}
