package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/diag"
)

// How many findings of a file the terminal shows in full: with the same message, numbers aside, and of the same rule.
const (
	mostAlike   = 3
	mostPerRule = 10
)

// fold chooses the findings to show in full, and groups the rest by rule. Info and what is retold are left out, unless verbose.
func fold(findings []diag.Finding, verbose bool) (shown []*diag.Finding, habits [][]*diag.Finding) {
	type kind struct {
		rule     string
		severity diag.Severity
	}
	type tally struct {
		shown  int
		alike  map[string]int
		folded []*diag.Finding
	}
	tallies := map[kind]*tally{}
	var inOrder []*tally
	for i := range findings {
		f := &findings[i]
		if verbose {
			shown = append(shown, f)
		}
		if verbose || f.Severity == diag.Info || f.Retold {
			continue
		}
		t := tallies[kind{f.Rule, f.Severity}]
		if t == nil {
			t = &tally{alike: map[string]int{}}
			tallies[kind{f.Rule, f.Severity}], inOrder = t, append(inOrder, t)
		}
		if t.shown == mostPerRule || t.alike[withoutDigits(f.Message)] == mostAlike {
			t.folded = append(t.folded, f)
			continue
		}
		t.shown++
		t.alike[withoutDigits(f.Message)]++
		shown = append(shown, f)
	}
	for _, t := range inOrder {
		if len(t.folded) > 1 {
			habits = append(habits, t.folded)
		} else {
			shown = append(shown, t.folded...) // a single one takes no more room than its summary
		}
	}
	slices.SortStableFunc(shown, func(a, b *diag.Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return shown, habits
}

func withoutDigits(message string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, message)
}
