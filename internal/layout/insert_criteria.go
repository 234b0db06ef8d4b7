package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// HoldsCriteria reports whether AddCriteria works on a document.
func HoldsCriteria(doc *spec.Document) bool {
	return doc.Markdown && !doc.File.Composed() && (doc.Layout == spec.Canonical || doc.Layout == spec.OpenSpec)
}

// AddCriteria returns the edits that add criteria to a requirement of doc, after those that it has.
func AddCriteria(doc *spec.Document, r *spec.Requirement, criteria []spec.Criterion) ([]source.Edit, error) {
	if !HoldsCriteria(doc) {
		return nil, source.Errorf(doc.File.Path, 0, "the %s layout has no place for acceptance criteria", doc.Layout)
	}
	if len(criteria) == 0 {
		return nil, nil
	}
	in, s := &inserter{doc: doc, file: doc.File, r: r}, styleOf(doc, r)
	if doc.Layout == spec.OpenSpec {
		return []source.Edit{in.blockAfter(r.Span.End, s.scenarios(len(r.Criteria)+1, criteria))}, nil
	}
	prefix, first := criterionPrefix(r.ID.Plain), len(r.Criteria)+1
	for _, criterion := range r.Criteria {
		if n, ok := parseNumber(criterion.ID.Plain); ok && strings.HasSuffix(n.prefix, ".") {
			prefix, first = n.prefix, max(first, n.value+1)
		}
	}
	items := strings.Join(s.criteria(prefix, first, criteria), "\n")
	if n := len(r.Criteria); n > 0 {
		return []source.Edit{source.Insert(in.end(r.Criteria[n-1].Span.End), "\n"+items)}, nil
	}
	return []source.Edit{in.firstCriteria(s, items)}, nil
}

// firstCriteria puts the items under an empty Acceptance Criteria heading, or under a new one before any notes.
func (in *inserter) firstCriteria(s style, items string) source.Edit {
	end := in.r.Span.End
	for n := in.file.Line(end); n > in.file.Line(in.r.Heading.End); n-- {
		span := in.file.LineSpan(n)
		if span.Start >= in.r.Span.End {
			continue
		}
		line := in.file.Slice(span)
		switch {
		case spec.FieldOf(line) == spec.CriteriaField:
			return in.blockAfter(span.End, items)
		case headingLevel(line) > 0, strings.TrimSpace(line) == "---":
			end = span.Start
		}
	}
	if in.r.Statement != nil {
		end = max(end, in.r.Statement.Text.Whole().End)
	}
	var p page
	p.heading(s.level+1, "Acceptance Criteria")
	p.block(items)
	return in.blockAfter(end, p.String())
}
