package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Scenarios returns the Tests with a step for each condition and response, each named after the step that sets it apart.
// For Gherkin, the cases on both sides of a bound become one scenario with examples, and an IF is always a Given.
// Other layouts need a scenario, and so get a question where there is no test.
func (t Table) Scenarios(gherkin bool) []spec.Criterion {
	var scenarios []spec.Criterion
	tests := t.testsOrQuestion()
	if gherkin {
		tests = tests[:len(t.Tests)]
		for i, c := range tests {
			if c.isFault {
				tests[i].Given, tests[i].When = slices.Concat(c.Given, c.When), nil
			}
		}
	}
	for len(tests) > 0 {
		first := tests[0]
		group := []Case{first}
		tests = slices.DeleteFunc(tests[1:], func(c Case) bool {
			joins := gherkin && first.differsInValue(c)
			if joins {
				group = append(group, c)
			}
			return joins
		})
		if len(group) > 1 {
			scenarios = append(scenarios, outline(group))
			continue
		}
		title := english.Capitalise(first.label)
		if first.Inferred && !gherkin {
			title += inferredMark
		}
		scenarios = append(scenarios,
			spec.Criterion{Title: source.Unplaced(title), Text: source.Unplaced(spec.JoinSteps(first.steps())), Inferred: first.Inferred})
	}
	return scenarios
}

func (c Case) steps() []spec.Step {
	var steps []spec.Step
	for i, texts := range [...][]string{c.Given, c.When, c.Then} {
		keyword := [...]string{"Given", "When", "Then"}[i]
		for _, text := range texts {
			steps, keyword = append(steps, spec.Step{Keyword: keyword, Text: text}), "And"
		}
	}
	return steps
}

// differsInValue reports whether another case is set up like this one, but for the value that it tries.
func (c Case) differsInValue(other Case) bool {
	if c.trial.step == "" || other.trial.step == "" || strings.Contains(c.String(), "<value>") || strings.Contains(c.String(), "<outcome>") {
		return false
	}
	a, b := c.template(), other.template()
	return slices.Equal(a.Given, b.Given) && slices.Equal(a.When, b.When)
}

// template returns the case with placeholders for the value that it tries and for its outcome.
func (c Case) template() Case {
	c.Given, c.When, c.Then = slices.Clone(c.Given), slices.Clone(c.When), []string{"<outcome>"}
	for _, steps := range [][]string{c.Given, c.When} {
		if i := slices.Index(steps, c.trial.step); i >= 0 {
			steps[i] = strings.Replace(c.trial.step, c.trial.value, "<value>", 1)
		}
	}
	return c
}

func outline(group []Case) spec.Criterion {
	examples := &spec.Examples{Columns: []string{"value", "outcome"}}
	for _, c := range group {
		examples.Rows = append(examples.Rows, spec.Example{Cells: []string{c.trial.value, joined(c.Then)}, Inferred: c.Inferred})
	}
	return spec.Criterion{Title: source.Unplaced(english.Capitalise(group[0].trial.limit)),
		Text: source.Unplaced(spec.JoinSteps(group[0].template().steps())), Examples: examples}
}

// IsSetUpBy reports whether the Given and When of a criterion are those of one of the cases, so that it lacks no step.
func (t Table) IsSetUpBy(criterion *spec.Criterion) bool {
	steps := criterion.Steps()
	then := slices.IndexFunc(steps, func(step spec.Step) bool { return step.Keyword == "Then" })
	if then < 0 {
		return false
	}
	setUp := spec.JoinSteps(steps[:then])
	return slices.ContainsFunc(t.Proposals(), func(c Case) bool {
		c.Then, c.Inferred = nil, false
		return sameWords(c.String(), setUp) || sameWords(spec.JoinSteps(c.steps()), setUp)
	})
}
