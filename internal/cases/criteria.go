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

// Proposals returns the Tests, and a case with a [CLARIFY] for each response that has none.
func (t Table) Proposals() []Case { return slices.Concat(t.Tests, t.open) }

func (t Table) testsOrQuestion() []Case {
	all := t.Proposals()
	return all[:max(len(t.Tests), min(len(all), 1))]
}

// LimitsInput reports a response that takes or refuses its input by a figure.
func (t Table) LimitsInput() bool {
	return len(t.Conditions) == 0 && slices.ContainsFunc(t.Tests, func(c Case) bool { return c.trial.step != "" })
}

// Criteria returns the Tests as acceptance criteria. A table with none gives one that asks for them.
func (t Table) Criteria() []spec.Criterion {
	var criteria []spec.Criterion
	for _, c := range t.testsOrQuestion() {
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

// sameWords also ignores whether a step is a Given or a When, since an IF is one in Gherkin and may be the other elsewhere.
func sameWords(a, b string) bool {
	fields := func(text string) []string {
		all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return slices.DeleteFunc(all, func(word string) bool { return word == "given" || word == "when" || word == "and" })
	}
	return slices.Equal(fields(a), fields(b))
}
