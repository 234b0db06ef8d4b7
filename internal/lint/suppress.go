package lint

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/spec"
)

// UnusedIgnore is judged here, after every other rule, so it has no check of its own.
var UnusedIgnore = &Rule{
	Name:     "unused-ignore",
	Category: diag.Schema,
	Severity: diag.Warning,
	Summary:  "Every earsmith-ignore comment names a rule, gives a reason and silences a finding",
	Rationale: "A comment that silences nothing today will hide a real fault tomorrow, " +
		"and one without a reason cannot be reviewed.",
	Bad:  "# earsmith-ignore vague-term: agreed with the customer\nThe pump shall stop within 2 s.",
	Good: "# earsmith-ignore vague-term: agreed with the customer\nThe pump shall stop quickly.",
}

// suppress drops the findings that the document's comments silence, and reports the comments that are at fault.
func suppress(rules []*Rule, pass *Pass) {
	comments, result := pass.Doc.Suppressions, pass.result
	if len(comments) == 0 {
		return
	}
	slices.SortStableFunc(result.Findings, func(a, b diag.Finding) int { return a.Span.Start - b.Span.Start })
	silenced := make([]bool, len(result.Findings))
	var faults []diag.Finding
	for _, comment := range comments {
		if fault := applyComment(rules, pass, comment, result.Findings, silenced); fault.Message != "" {
			fault.Span = comment.Span
			faults = append(faults, fault)
		}
	}
	kept := result.Findings[:0]
	for i, finding := range result.Findings {
		if silenced[i] {
			result.Suppressed++
		} else {
			kept = append(kept, finding)
		}
	}
	result.Findings = kept
	if pass.prepare(UnusedIgnore) {
		for _, fault := range faults {
			pass.Report(fault)
		}
		result.record(Check{Rule: UnusedIgnore, Passed: len(comments) - len(faults), Failed: len(faults)})
	}
}

// applyComment marks the findings that one comment silences, and returns what is wrong with the comment.
func applyComment(rules []*Rule, pass *Pass, comment spec.Suppression, findings []diag.Finding, silenced []bool) diag.Finding {
	if len(comment.Rules) == 0 || comment.Reason == "" {
		return diag.Finding{
			Message: "this ignore needs a rule and a reason, so it silences nothing",
			Help:    `write "earsmith-ignore RULE: why the finding is acceptable"`,
		}
	}
	var fault diag.Finding
	first, _ := slices.BinarySearchFunc(findings, comment.Scope.Start, func(f diag.Finding, at int) int { return f.Span.Start - at })
	for _, name := range comment.Rules {
		used := false
		for i := first; i < len(findings) && findings[i].Span.Start <= comment.Scope.End; i++ {
			if findings[i].Rule == name {
				silenced[i], used = true, true
			}
		}
		switch index := slices.IndexFunc(rules, func(r *Rule) bool { return r.Name == name }); {
		case index < 0:
			fault = diag.Finding{Message: UnknownRule(rules, name).Error(), Help: `"earsmith explain" lists the rules`}
		case !used && rules[index].hasCheck() && pass.prepare(rules[index]):
			fault = diag.Finding{Message: fmt.Sprintf("there is no %s finding here to ignore", name), Help: "remove it"}
		}
	}
	return fault
}

// UnknownRule returns the error for a name that no rule has, with the nearest name.
func UnknownRule(rules []*Rule, name string) error {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = rule.Name
	}
	if nearest := diag.Nearest(name, names); nearest != "" {
		return fmt.Errorf("there is no rule %q; did you mean %q?", name, nearest)
	}
	return fmt.Errorf("there is no rule %q", name)
}

// hasCheck is false for a rule that only another command runs.
func (r *Rule) hasCheck() bool {
	return r.Sentence != nil || r.Requirement != nil || r.Document != nil || r.Set != nil || r == UnusedIgnore
}
