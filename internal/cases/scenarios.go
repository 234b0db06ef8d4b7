package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Scenarios returns the Tests with a step for each condition and response, and a title for each but the normal one.
// For Gherkin, the cases on both sides of a bound become one scenario with examples, and an IF is always a Given.
// Other layouts need a scenario, and so get the questions of the Proposals too.
func (t Table) Scenarios(gherkin bool) []spec.Criterion {
	var scenarios []spec.Criterion
	tests := t.Proposals()
	if gherkin {
		tests = t.Tests()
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
		scenario := spec.Criterion{Inferred: first.Inferred}
		switch {
		case len(group) > 1:
			scenario = outline(group)
		case len(scenarios) > 0 || first.Kind != Normal || len(t.Gaps) > 0 && first.label != "":
			scenario.Title = source.Unplaced(english.Capitalise(first.label))
			fallthrough
		default:
			if first.Inferred && !gherkin {
				scenario.Title = source.Unplaced(scenario.Title.Plain + inferredMark)
			}
			scenario.Text = source.Unplaced(spec.JoinSteps(first.steps()))
		}
		scenarios = append(scenarios, scenario)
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
	isClean := func(c Case) bool {
		text := c.String()
		return c.trial.step != "" && !strings.Contains(text, "<value>") && !strings.Contains(text, "<outcome>") &&
			!strings.Contains(text, "<condition>")
	}
	a, b := c.with("<value>"), other.with("<value>")
	return isClean(c) && isClean(other) && slices.Equal(a.Given, b.Given) && slices.Equal(a.When, b.When)
}

// with returns the case with other words for the step that tries a value.
func (c Case) with(step string) Case {
	c.Given, c.When = slices.Clone(c.Given), slices.Clone(c.When)
	for _, steps := range [][]string{c.Given, c.When} {
		if i := slices.Index(steps, c.trial.step); i >= 0 {
			steps[i] = step
		}
	}
	return c
}

// outline puts <value> for the value in its step, or else <condition> for the whole step, where its verb changes too.
func outline(group []Case) spec.Criterion {
	template := func(c Case) string { return strings.Replace(c.trial.step, c.trial.value, "<value>", 1) }
	first := group[0]
	step, examples := template(first), &spec.Examples{Columns: []string{"value", "outcome"}}
	isWhole := slices.ContainsFunc(group, func(c Case) bool { return template(c) != step })
	if isWhole {
		step, examples.Columns[0] = "<condition>", "condition"
	}
	for _, c := range group {
		row := spec.Example{Cells: []string{c.trial.value, joined(c.Then)}, Inferred: c.Inferred}
		if isWhole {
			row.Cells[0] = c.trial.step
		}
		examples.Rows = append(examples.Rows, row)
	}
	first = first.with(step)
	first.Then = []string{"<outcome>"}
	return spec.Criterion{Title: source.Unplaced(english.Capitalise(first.trial.limit)),
		Text: source.Unplaced(spec.JoinSteps(first.steps())), Examples: examples}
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
