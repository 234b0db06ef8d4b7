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
	// second is what another subject is to do under the same conditions, or nil.
	second     *meaning.Frame
	frame      meaning.Frame
	formula    meaning.Formula
	conditions []condition
	variables  []variable
	// isExclusive marks "only when": what happens without the condition is stated, and not inferred.
	isExclusive bool
	// isPart marks a sentence whose conditions or response may stand in part outside its frame.
	isPart bool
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

func newDesign(name string, s *syntax.Sentence) *design {
	s = tagged(s)
	frame, isWhole := frameOf(s)
	second := cutSecond(&frame)
	d := &design{name: name, frame: frame, second: second, whole: len(s.Tokens) > MostWords}
	d.isPart = !isWhole || slices.ContainsFunc(frame.Actions, hasOwnModal)
	if !d.whole {
		if len(frame.Actions) == 1 && second == nil {
			d.liftCondition()
		}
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
		t.Cases = []Case{d.verbatim()}
		t.Cases[0].Holds, t.Cases[0].Values = slices.Repeat([]bool{true}, len(d.conditions)), make([]*string, len(d.conditions))
		d.chooseTests(&t)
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
	return t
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
