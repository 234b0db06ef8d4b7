package cases

import (
	"slices"
	"strings"
	"unicode"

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
	tests := slices.Clone(t.limits)
	for _, c := range t.Cases[min(len(tests), 1):] {
		if c.Then = c.expected; len(c.Then) > 0 {
			tests = append(tests, c)
		}
	}
	return tests
}

// LimitsInput reports a response that takes or refuses its input by a figure.
func (t Table) LimitsInput() bool { return len(t.limits) > 0 }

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
	parts, shared := slices.Clone(clauses), 0
	for i := 1; i < len(clauses); i++ {
		verb, ok := english.MainVerb(english.ClauseOf(clauses[i]))
		if subject := english.Words(verb.Subject).String() + " "; ok && len(verb.Subject) > 0 && strings.HasPrefix(clauses[i-1], subject) {
			if before, _ := english.MainVerb(english.ClauseOf(clauses[i-1])); len(before.Subject) == len(verb.Subject) {
				parts[i], shared = strings.TrimPrefix(clauses[i], subject), shared+1
			}
		}
	}
	if len(parts) > 2 && (shared == 0 || shared == len(parts)-1) && !strings.Contains(strings.Join(parts, ""), ",") {
		return english.List(parts, "and")
	}
	return strings.Join(parts, " and ")
}

// IsAmong reports whether a derived criterion is one of some others, whatever case, punctuation and mark their layout gives them.
func IsAmong(derived spec.Criterion, others []spec.Criterion) bool {
	text := strings.TrimSuffix(derived.Text.Plain, inferredMark)
	return slices.ContainsFunc(others, func(c spec.Criterion) bool {
		return sameWords(strings.TrimSuffix(c.Text.Plain,
			inferredMark), text)
	})
}

func sameWords(a, b string) bool {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.EqualFunc(strings.FieldsFunc(a, between), strings.FieldsFunc(b, between), strings.EqualFold)
}
