package structure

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

var digitBytes = source.ByteSet{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

func scenarioFigure() *lint.Rule {
	const lent = "### Requirement: Loan period\n\nThe desk SHALL set the loan period to 21 days.\n\n" +
		"#### Scenario: New loan\n\n- **WHEN** a book is lent\n- **THEN** it is due in "
	return &lint.Rule{
		Name: "scenario-figure", Category: diag.Criteria, Severity: diag.Warning,
		Summary: "Scenarios and criteria have the figures of their requirement",
		Rationale: "When a limit changes in one place only, the code is built to one figure and tested against another. " +
			"A test value on either side of a limit is no mismatch.",
		Bad: lent + "28 days\n", Good: lent + "21 days\n", ExampleLayout: spec.OpenSpec,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Statement == nil || len(r.Criteria) == 0 || !digitBytes.In(r.Statement.Text.Plain) {
				p.Skip()
				return
			}
			if mayDiffer(r) {
				checkFigures(p, r)
			}
		},
	}
}

// figure is a quantity with its place.
type figure struct {
	english.Quantity
	text source.Text
	// before is the word in front of it, and inOutcome says that it is part of a response or of a Then.
	before    string
	inOutcome bool
}

func figuresOf(text source.Text, tokens []english.Token, outcomeStart int) []figure {
	const longestCount = 3 // tokens, as in "5 open loans"
	var figures []figure
	for _, q := range english.Quantities(tokens) {
		if first := &tokens[q.Start]; q.Dimension != "" && tokens[q.Figure].Kind == english.Number &&
			(q.Dimension != english.Count || q.End-q.Figure <= longestCount) {
			words := text.Slice(source.Span{Start: first.Start, End: tokens[q.End-1].End()})
			figures = append(figures, figure{q, words, english.LowerAt(tokens, q.Start-1), first.Start >= outcomeStart})
		}
	}
	return figures
}

func (f figure) measuresAs(other figure) bool {
	return f.Dimension == other.Dimension && f.Per == other.Per && (f.Dimension != english.Count || f.Unit == other.Unit)
}

func checkFigures(p *lint.Pass, r *spec.Requirement) {
	stated := figuresOf(r.Statement.Text, r.Statement.Syntax.Tokens, r.Statement.Syntax.First().Response.Span.Start)
	if len(stated) == 0 {
		return
	}
	tested := make([][]figure, len(r.Criteria))
	for i, c := range r.Criteria {
		tested[i] = figuresOf(c.Text, english.Tokenize(c.Text.Plain), len(c.Text.Plain)-len(outcomeOf(c.Text).Plain))
	}
	for _, want := range stated {
		alike := func(figures []figure) []figure {
			return slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return !f.measuresAs(want) })
		}
		// With two figures of a kind, or one scenario that agrees, the others may be about something else.
		agrees := slices.ContainsFunc(alike(slices.Concat(tested...)), func(f figure) bool {
			return f.Value == want.Value && f.inOutcome == want.inOutcome
		})
		if agrees || len(alike(stated)) > 1 {
			continue
		}
		for i, figures := range tested {
			if got := alike(figures); len(got) == 1 && !isGiven(got[0], r.Criteria[i].Text) &&
				contradicts(got[0], want, r, outcomeOf(r.Criteria[i].Text).Plain) {
				p.Report(diag.Finding{
					Span: got[0].text.Whole(),
					Message: fmt.Sprintf("the scenario has %s, but its requirement has %s", english.Quote(got[0].text.Plain),
						english.Quote(want.text.Plain)),
					Help:    "change whichever is out of date",
					Related: []diag.Related{{File: p.Doc.File, Span: want.text.Whole(), Message: "the requirement's figure"}},
				})
			}
		}
	}
}

// isGiven reports a figure of an outcome that its scenario has set up: "WHEN the size is set to 50, THEN 50 rows are sent".
func isGiven(got figure, scenario source.Text) bool {
	before := strings.ReplaceAll(scenario.Plain[:len(scenario.Plain)-len(outcomeOf(scenario).Plain)], ",", "")
	numbers := strings.FieldsFunc(before, func(r rune) bool { return r < '0' || r > '9' })
	number, _, _ := strings.Cut(strings.ReplaceAll(got.text.Plain, ",", ""), " ")
	return got.inOutcome && slices.Contains(numbers, number)
}

// mayDiffer spares most requirements the reading of their figures: their criteria have none, or all of the statement's.
func mayDiffer(r *spec.Requirement) bool {
	inCriteria := func(has func(text string) bool) bool {
		return slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool { return has(c.Text.Plain) })
	}
	tokens := r.Statement.Syntax.Tokens
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != english.Number {
			continue
		}
		// The figure with the space before it and the word after it, so that 5 s is in neither 15 s nor 5 m.
		plain := r.Statement.Text.Plain
		before, words := plain[max(t.Start-1, 0):t.Start], plain[t.Start:tokens[min(i+1, len(tokens)-1)].End()]
		if !inCriteria(func(text string) bool { return containsAfter(text, before, words) }) {
			return inCriteria(func(text string) bool { return digitBytes.In(text) })
		}
	}
	return false
}

func contradicts(got, want figure, r *spec.Requirement, outcome string) bool {
	tokens := english.Tokenize(outcome)
	isNegative := slices.ContainsFunc(tokens, func(t english.Token) bool {
		return t.Lower == "not" || t.Lower == "no" || t.Lower == "never"
	})
	// "14 tools (the first 11 and 3 more)" and "90% of it (9,000 events)" know of the requirement's figure.
	isAware := strings.Contains(outcome, "%") && strings.Contains(outcome, "("+got.text.Plain) ||
		slices.ContainsFunc(tokens, func(t english.Token) bool {
			return t.Depth > 0 && t.Kind == english.Number && slices.Contains(strings.Fields(want.text.Plain), t.Text)
		})
	if got.inOutcome != want.inOutcome || isNegative || isAware {
		return false
	}
	if want.inOutcome {
		isBreach := got.Comparator == "" && got.before != "for" && isOutside(got.Value, want.Quantity)
		return (got.Comparator == want.Comparator && want.Comparator != english.About || isBreach) && isAboutStatement(got, r, outcome)
	}
	// In a trigger the figure is a test value, unless it falls short and the response still follows.
	response := r.Statement.Syntax.First().Response.Tokens
	responds := len(response) > 0 && slices.ContainsFunc(tokens, func(t english.Token) bool {
		return strings.HasPrefix(t.Lower, response[0].Lower)
	})
	if want.Comparator == "" || want.Comparator == english.After {
		return responds && got.before == want.before && got.Comparator == want.Comparator && got.Value < want.Value
	}
	return responds && (got.Comparator == want.Comparator || got.Comparator == "") && isOutside(got.Value, want.Quantity)
}

// isAboutStatement reports a figure in the Then step, or in a further step that has some of the statement's words.
func isAboutStatement(got figure, r *spec.Requirement, outcome string) bool {
	steps := strings.Split(outcome, " AND ")
	i := slices.IndexFunc(steps, func(step string) bool { return strings.Contains(step, got.text.Plain) })
	if i <= 0 {
		return true
	}
	const enough = 2
	shared := slices.DeleteFunc(english.Tokenize(steps[i]), func(t english.Token) bool {
		return len(t.Lower) <= len("the") || strings.Contains(got.text.Plain, t.Text) ||
			!strings.Contains(r.Statement.Text.Plain, english.Singular(t.Lower))
	})
	return len(shared) >= enough
}

func isOutside(value float64, bound english.Quantity) bool {
	switch bound.Comparator {
	case english.AtMost, english.Below:
		return value > bound.Value
	case english.AtLeast, english.Above:
		return value < bound.Value
	case english.Between:
		return value < bound.Value || value > bound.Upper
	case english.About:
		return false
	}
	return value != bound.Value
}

// containsAfter is strings.Contains for before+words, but does not stop at every space.
func containsAfter(text, before, words string) bool {
	for from := 0; ; from++ {
		i := strings.Index(text[from:], words)
		if from += i; i < 0 || strings.HasSuffix(text[:from], before) {
			return i >= 0
		}
	}
}
