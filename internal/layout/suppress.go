package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func (r *reader) readSuppressions() {
	for _, comment := range r.comments {
		if s, ok := spec.ParseSuppression(comment.Plain); ok {
			s.Span, s.Scope = comment.Span, r.scope(comment)
			r.doc.Suppressions = append(r.doc.Suppressions, s)
		}
	}
	slices.SortStableFunc(r.doc.Suppressions, func(a, b spec.Suppression) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// scope returns what a comment silences: the requirement that it stands in or right before,
// the whole file before the first section, and otherwise the next block.
func (r *reader) scope(comment *outline.Block) source.Span {
	at, requirements := comment.Span, r.doc.Requirements
	after := sort.Search(len(requirements), func(k int) bool { return requirements[k].Span.Start > at.Start })
	if after > 0 && requirements[after-1].Span.Contains(at.Start) {
		return requirements[after-1].Span
	}
	i := sort.Search(len(r.blocks), func(k int) bool { return r.blocks[k].span.End > at.Start })
	follows := after > 0 && i > 0 && r.blocks[i-1].span.End == requirements[after-1].Span.End
	if follows && comment.Depth > 0 {
		return source.Span{Start: requirements[after-1].Span.Start, End: at.End}
	}
	next := i
	for next < min(len(r.blocks), i+64) && r.blocks[next].kind == outline.Rule {
		next++
	}
	if next < len(r.blocks) && after < len(requirements) && r.blocks[next].span.Contains(requirements[after].Span.Start) &&
		(r.blocks[next].kind != outline.Table || !r.blocks[next].of.Rows[0].Header) {
		return requirements[after].Span
	}
	switch {
	case after == 0 && (len(r.doc.Sections) == 0 || at.Start < r.doc.Sections[0].Span.Start) &&
		(len(r.doc.Groups) == 0 || at.Start < r.doc.Groups[0].Span.Start):
		return source.Span{End: len(r.file.Text)}
	case follows && (next == len(r.blocks) || r.blocks[next].kind == outline.Heading &&
		at.Start == r.file.LineAt(r.blocks[i-1].span.End).End+1):
		return requirements[after-1].Span
	case next == len(r.blocks):
		return at
	case r.blocks[next].kind == outline.Heading:
		return r.extent(next, r.headingAt(next).end)
	}
	return r.extent(next, r.itemEnd(next))
}

// ignoreCell reads a cell of an Ignore column: "RULE: reason".
func (r *reader) ignoreCell(cell source.Text, q *spec.Requirement) {
	if s, ok := spec.ParseSuppression("earsmith-ignore " + strings.TrimPrefix(cell.Plain, "earsmith-ignore")); ok &&
		!hasWord(strings.Trim(cell.Plain, "-–—"), "", "no", "n", "false", "none", "n/a") {
		s.Span, s.Scope = cell.Whole(), q.Span
		r.doc.Suppressions = append(r.doc.Suppressions, s)
	}
}
