package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// inferredMark closes a criterion whose outcome no requirement states.
const inferredMark = " (inferred)"

// Tests returns the cases that a tester can run and see fail. It leaves out those that only fill the table:
// where a trigger does not come, or where nothing can be insisted on.
func (t Table) Tests() []Case {
	var tests []Case
	for _, c := range t.Cases {
		if c.Then = c.expected; len(c.Then) > 0 {
			tests = append(tests, c)
		}
	}
	return tests
}

// Criteria returns the Tests as acceptance criteria. A table with none gives one that asks for them.
func (t Table) Criteria() []spec.Criterion {
	var criteria []spec.Criterion
	for _, c := range t.Tests() {
		criteria = append(criteria, spec.Criterion{Text: source.Unplaced(c.String())})
	}
	if criteria == nil {
		return []spec.Criterion{{Text: source.Unplaced("Given " + syntax.Clarify("what holds beforehand?") + ", when " +
			syntax.Clarify("what happens?") + ", then " + syntax.Clarify("what is the outcome?"))}}
	}
	return criteria
}

// String returns "Given …, when …, then …", less the steps that the case has no need of.
func (c Case) String() string {
	var parts []string
	for i, texts := range [...][]string{c.Given, c.When, c.Then} {
		if len(texts) > 0 {
			parts = append(parts, [...]string{"given ", "when ", "then "}[i]+joined(texts))
		}
	}
	text := english.Capitalise(strings.Join(parts, ", "))
	if c.Inferred {
		text += inferredMark
	}
	return text
}

// joined joins clauses with "and", and says a subject that they share only once.
func joined(clauses []string) string {
	parts := slices.Clone(clauses)
	for i := 1; i < len(clauses); i++ {
		verb, ok := english.MainVerb(english.ClauseOf(clauses[i]))
		if subject := english.Words(verb.Subject).String() + " "; ok && len(verb.Subject) > 0 && strings.HasPrefix(clauses[i-1], subject) {
			if before, _ := english.MainVerb(english.ClauseOf(clauses[i-1])); len(before.Subject) == len(verb.Subject) {
				parts[i] = strings.TrimPrefix(clauses[i], subject)
			}
		}
	}
	return strings.Join(parts, " and ")
}

// Steps returns the case with a step for each condition and each response.
func (c Case) Steps() []spec.Step {
	var steps []spec.Step
	for i, texts := range [...][]string{c.Given, c.When, c.Then} {
		keyword := [...]string{"Given", "When", "Then"}[i]
		for _, text := range texts {
			steps, keyword = append(steps, spec.Step{Keyword: keyword, Text: text}), "And"
		}
	}
	return steps
}
