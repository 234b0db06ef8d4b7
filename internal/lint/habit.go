package lint

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
)

// Habit describes a departure that is a house style when enough statements share it.
type Habit struct {
	// Does completes "5 statements …", as in "have no comma after a clause".
	Does string
	// Severity is that of the one finding that stands for them all.
	Severity diag.Severity
	// Shows picks the rule's findings that are of this habit, and Could the sentences that could have it. Nil picks all.
	Shows func(*diag.Finding) bool
	Could func(Sentence) bool
	// Throughout withholds the fixes unless every statement has one, since a file in two styles is worse than in either.
	Throughout bool
}

// A habit is shared by at least three statements, and by a third of those that could have it.
const (
	fewestForHabit = 3
	habitShare     = 3
)

// foldHabits puts one finding, with all their fixes, in place of those that make a habit.
func foldHabits(rules []*Rule, target Target, result *Result) {
	if len(result.Findings) < fewestForHabit || target.Settings.ProfileFor(target.Doc).Strict {
		return
	}
	for _, rule := range rules {
		if _, chosen := target.Settings.Severities[rule.Name]; chosen {
			continue
		}
		for _, habit := range rule.Habits {
			habit.fold(rule, target, result)
		}
	}
}

func (h Habit) fold(rule *Rule, target Target, result *Result) {
	shows := func(f diag.Finding) bool { return f.Rule == rule.Name && (h.Shows == nil || h.Shows(&f)) }
	var found []diag.Finding
	for i := range result.Findings {
		if f := &result.Findings[i]; f.Rule == rule.Name && shows(*f) {
			found = append(found, *f)
		}
	}
	statements := len(slices.CompactFunc(slices.Clone(found), func(a, b diag.Finding) bool {
		return target.Doc.RequirementAt(a.Span.Start) == target.Doc.RequirementAt(b.Span.Start)
	}))
	if statements < fewestForHabit || statements*habitShare < h.chances(target) {
		return
	}
	one := found[0]
	one.Severity, one.Expected, one.Found, one.Fix = h.Severity, "", "", joinFixes(found)
	if h.Throughout && slices.ContainsFunc(found, func(f diag.Finding) bool { return f.Fix == nil }) {
		one.Fix = nil
	}
	one.Message = fmt.Sprintf("%d statements, from this one on, %s", statements, h.Does)
	if h.Severity == diag.Info {
		one.Help = `this is taken for the file's style; "--profile plain" holds it to strict EARS`
	}
	result.Findings = append(slices.DeleteFunc(result.Findings, shows), one)
}

// chances counts the statements that could have the habit.
func (h Habit) chances(target Target) int {
	sentences := sentencesOf(nil, target.Doc)
	if h.Could != nil {
		sentences = slices.DeleteFunc(sentences, func(s Sentence) bool { return !h.Could(s) })
	}
	return len(slices.CompactFunc(sentences, func(a, b Sentence) bool { return a.Requirement == b.Requirement }))
}

func joinFixes(findings []diag.Finding) *diag.Fix {
	var all *diag.Fix
	for _, f := range findings {
		if f.Fix == nil {
			continue
		}
		if all == nil {
			all = &diag.Fix{Title: f.Fix.Title + " throughout"}
		}
		all.Unsafe, all.Edits = all.Unsafe || f.Fix.Unsafe, append(all.Edits, f.Fix.Edits...)
	}
	return all
}
