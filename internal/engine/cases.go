package engine

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

// Designed holds the test cases of the requirements at some paths.
type Designed struct {
	// Requirements are sorted by path, and then stand as in their file.
	Requirements []cases.Requirement
	lint.Missed
}

// Cases designs the tests of the specifications at some paths, each within its set. Paths and the error are as for Load.
func (e *Engine) Cases(paths []string) (*Designed, error) {
	inputs, walkErrs := e.find(paths)
	sets := e.group(inputs)
	found := make([][]cases.Requirement, len(sets))
	parallel(len(sets), func(i int) {
		e.loadSet(sets[i])
		docs := make([]*spec.Document, len(sets[i].targets))
		for n, target := range sets[i].targets {
			docs[n] = target.Doc
		}
		designer := cases.NewSet(docs...)
		for n, doc := range docs {
			if sets[i].wanted[n] {
				found[i] = append(found[i], designer.Requirements(doc)...)
			}
		}
		sets[i].targets = nil
	})
	out, errs, read, skipped := &Designed{Requirements: slices.Concat(found...)}, asErrors(walkErrs), 0, 0
	for _, s := range sets {
		errs, read, skipped = append(errs, s.errs...), read+len(s.wanted), skipped+len(s.skipped)
	}
	slices.SortStableFunc(out.Requirements, func(a, b cases.Requirement) int { return strings.Compare(a.Path, b.Path) })
	var err error
	out.Missed, err = e.outcome(paths, read, skipped, errs)
	return out, err
}
