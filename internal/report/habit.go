package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
)

// How many findings of a file the terminal shows in full: with the same message, numbers aside, and of the same rule.
const (
	mostAlike   = 3
	mostPerRule = 10
)

// fold chooses the findings to show in full, and groups the rest by rule. Info and what is retold are left out, unless verbose.
func fold(findings []diag.Finding, verbose, tallies bool) (shown []*diag.Finding, habits [][]*diag.Finding) {
	type kind struct {
		rule     string
		severity diag.Severity
	}
	type tally struct {
		shown  int
		alike  map[string]int
		folded []*diag.Finding
	}
	byKind := map[kind]*tally{}
	var inOrder []*tally
	for i := range findings {
		f := &findings[i]
		if verbose {
			shown = append(shown, f)
		}
		if verbose || f.Severity == diag.Info || f.Retold || tallies && f.Tally != "" {
			continue
		}
		t := byKind[kind{f.Rule, f.Severity}]
		if t == nil {
			t = &tally{alike: map[string]int{}}
			byKind[kind{f.Rule, f.Severity}], inOrder = t, append(inOrder, t)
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

// countRetold counts the errors and warnings that another stands for.
func countRetold(run *lint.Run) (n int) {
	for _, result := range run.Results {
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Retold && f.Severity > diag.Info && f.Tally == "" {
				n++
			}
		}
	}
	return n
}

// tallies reports whether the findings that have a Tally are only counted.
func tallies(run *lint.Run, opts Options) bool { return len(run.Results) > 1 && !opts.Verbose }

// tallyNotes counts the files with such findings, and names the first: "3 files with open questions (a.md:12, …)".
func tallyNotes(run *lint.Run) (notes []string) {
	var kinds []string
	places := map[string][]string{}
	for _, result := range run.Results {
		var seen []string
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Tally != "" && f.Severity > diag.Info && !slices.Contains(seen, f.Tally) {
				if seen = append(seen, f.Tally); places[f.Tally] == nil {
					kinds = append(kinds, f.Tally)
				}
				places[f.Tally] = append(places[f.Tally], location(result.File, f.Span.Start))
			}
		}
	}
	for _, kind := range kinds {
		notes = append(notes, fmt.Sprintf("%s %s (%s)", english.Counted(len(places[kind]), "file"), kind, firstOf(places[kind], 1)))
	}
	return notes
}

// firstOf lists the first few names, and shows that there are more.
func firstOf(names []string, most int) string {
	list := escape.Terminal(strings.Join(names[:min(len(names), most)], ", "))
	if len(names) > most {
		list += ", …"
	}
	return list
}

func withoutDigits(message string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, message)
}
