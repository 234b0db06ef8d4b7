package lint

import (
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/spec"
)

// dropRetold removes the findings whose fault another rule has told.
func dropRetold(rules []*Rule, doc *spec.Document, result *Result) {
	type pair struct{ here, there *spec.Requirement }
	pairOf := func(f *diag.Finding) pair {
		if len(f.Related) != 1 || f.Related[0].File != doc.File {
			return pair{}
		}
		return pair{doc.RequirementAt(f.Span.Start), doc.RequirementAt(f.Related[0].Span.Start)}
	}
	for _, rule := range rules {
		if rule.YieldsTo == "" {
			continue
		}
		told := map[pair]bool{}
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Rule == rule.YieldsTo {
				told[pairOf(f)] = true
			}
		}
		if delete(told, pair{}); len(told) > 0 {
			result.Findings = slices.DeleteFunc(result.Findings, func(f diag.Finding) bool { return f.Rule == rule.Name && told[pairOf(&f)] })
		}
	}
}

// markCovered marks the findings that are about text which another asks to delete.
func (r *Result) markCovered() {
	for i := range r.Findings {
		cover := r.Findings[i].Covers
		isCovered := func(place diag.Related) bool { return place.File == r.File && cover.Contains(place.Span.Start) }
		for k := 0; !cover.Empty() && k < len(r.Findings); k++ {
			if f := &r.Findings[k]; k != i && f.Severity <= r.Findings[i].Severity {
				f.Retold = f.Retold || cover.Contains(f.Span.Start) || slices.ContainsFunc(f.Related, isCovered)
			}
		}
	}
}
