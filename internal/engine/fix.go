package engine

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// FixLevel says which fixes to apply.
type FixLevel uint8

// The levels.
const (
	NoFixes FixLevel = iota
	SafeFixes
	// UnsafeFixes adds those that could change the meaning.
	UnsafeFixes
)

// mostRounds bounds the fixing of one set. One fix may uncover the next, but never more than a few deep.
const mostRounds = 24

// fixer fixes one set. It remembers its last check, since the trial of one round's fixes is the start of the next.
type fixer struct {
	*Engine
	checked []lint.Target
	results []*lint.Result
}

func (e *fixer) check(targets []lint.Target) []*lint.Result {
	if !slices.Equal(targets, e.checked) {
		e.checked, e.results = slices.Clone(targets), e.Engine.check(targets)
	}
	return e.results
}

// fixSet fixes a loaded set's wanted files in memory until no fix is left, and lists them with their changes.
func (e *fixer) fixSet(s *set, v Validation) {
	original := slices.Clone(s.targets)
	for round := 0; v.Fix != NoFixes && round < mostRounds; round++ {
		results := e.check(s.targets)
		before := s.fixed
		for i, target := range s.targets {
			if !s.wanted[i] {
				continue
			}
			next, count := e.applyFixes(target, usableFixes(fixable(target.Doc, results[i].Findings, v.CopySheets), v.Fix))
			if count == 0 && v.Fix == UnsafeFixes && !target.Doc.File.Composed() {
				next, count = e.applySplits(target, results[i].Findings)
			}
			s.targets[i], s.fixed = next, s.fixed+count
		}
		if s.fixed == before {
			break
		}
	}
	for i, target := range s.targets {
		if !s.wanted[i] {
			continue
		}
		file := checked{target: target, index: i}
		if old, now := original[i].Doc.File, target.Doc.File; old != now {
			file.change = &workspace.Change{Path: old.Path, Old: old.Bytes(), New: now.Bytes()}
		}
		s.files = append(s.files, file)
	}
}

// usableFixes returns the fixes of a level that do not touch each other. The others get their turn next round.
func usableFixes(findings []diag.Finding, level FixLevel) []*diag.Fix {
	type claim struct {
		span source.Span
		fix  int
	}
	var fixes []*diag.Fix
	var claims []claim
	for i := range findings {
		if fix := findings[i].Fix; fix != nil && (!fix.Unsafe || level == UnsafeFixes) {
			for _, edit := range fix.Edits {
				claims = append(claims, claim{edit.Span, len(fixes)})
			}
			fixes = append(fixes, fix)
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.span.Start, b.span.Start) })
	holder := claim{source.Span{End: -1}, -1}
	for _, c := range claims {
		switch {
		case fixes[c.fix] == nil:
		case c.span.Start <= holder.span.End && c.fix != holder.fix:
			fixes[c.fix] = nil
		case c.span.End > holder.span.End:
			holder = c
		}
	}
	return slices.DeleteFunc(fixes, func(fix *diag.Fix) bool { return fix == nil })
}

// applyFixes returns the document with the fixes made, and how many were. A fix is trusted no further than
// its result: when a batch makes the document worse, it is halved until the culprits are left out.
func (e *fixer) applyFixes(target lint.Target, fixes []*diag.Fix) (lint.Target, int) {
	if len(fixes) == 0 {
		return target, 0
	}
	errorsBefore := e.errorsIn(target)
	best, kept, trials := target, []*diag.Fix(nil), 0
	var try func(batch []*diag.Fix)
	try = func(batch []*diag.Fix) {
		const mostTrials = 64
		trials++
		more := slices.Concat(kept, batch)
		if next, ok := e.edited(target, more); ok && e.errorsIn(next) <= errorsBefore {
			best, kept = next, more
		} else if len(batch) > 1 && trials < mostTrials {
			try(batch[:len(batch)/2])
			try(batch[len(batch)/2:])
		}
	}
	try(fixes)
	return best, len(kept)
}

func (e *fixer) errorsIn(target lint.Target) int {
	return e.check([]lint.Target{target})[0].Counts()[diag.Error]
}

// edited returns the document after some fixes, unless they change nothing, its layout, or lose a requirement.
func (e *Engine) edited(target lint.Target, fixes []*diag.Fix) (lint.Target, bool) {
	var edits []source.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	doc := target.Doc
	data, err := e.applyEdits(doc.File, edits)
	if err != nil {
		return target, false
	}
	next, err := e.Parse(doc.File.Path, data)
	return next, err == nil && next.Doc.File.Text != doc.File.Text && next.Doc.Layout == doc.Layout &&
		len(next.Doc.Requirements) >= len(doc.Requirements)
}
