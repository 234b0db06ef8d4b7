package renumber

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// isListItem reports a Kiro item, whose ID is not in the file: only its list marker is.
func isListItem(item *trace.Item) bool {
	return item.Kind == trace.RequirementItem && item.Spec.Layout == spec.Kiro && item.Parent != nil &&
		!marker(item).Empty() && !strings.HasPrefix(item.Spec.File.Text[marker(item).Start:], item.Name)
}

// marker returns the digits of an item's list marker.
func marker(item *trace.Item) source.Span {
	start := item.Written.Whole().Start
	rest := item.Spec.File.Text[start:]
	return source.Span{Start: start, End: start + len(rest) - len(strings.TrimLeft(rest, "0123456789"))}
}

// typedNumbers returns the markers of a group's items. It is nil where all are alike, as in "1. 1. 1.".
func typedNumbers(group *trace.Item) []string {
	var typed []string
	for _, item := range group.Children {
		if !isListItem(item) {
			return nil
		}
		typed = append(typed, item.Spec.File.Slice(marker(item)))
	}
	if len(typed) > 1 && len(slices.Compact(slices.Clone(typed))) == 1 {
		return nil
	}
	return typed
}

// asTyped returns a specification whose Kiro items have the numbers typed before them. After a deletion
// Markdown shows "1. 3. 4." as 1, 2, 3, but the citations still mean the typed numbers.
func asTyped(s *trace.Spec) (*trace.Spec, error) {
	ids := map[*spec.Requirement]string{}
	for _, group := range s.Items {
		typed := typedNumbers(group)
		for i, number := range typed {
			item := group.Children[i]
			if i > 0 && cite.Parse(number).Compare(cite.Parse(typed[i-1])) <= 0 {
				return nil, source.Errorf(s.Path(), item.Line(), "item %s follows item %s, so it is not clear which numbers "+
					"the citations mean; use --since with a revision from before that change", number, typed[i-1])
			}
			ids[item.Requirement] = group.Name + "." + number
		}
	}
	if len(ids) == 0 {
		return s, nil
	}
	doc := *s.Document
	doc.Requirements = slices.Clone(doc.Requirements)
	for i, r := range doc.Requirements {
		if id, ok := ids[r]; ok {
			var text source.TextBuilder
			text.Replace(id, r.ID.Whole())
			doc.Requirements[i] = new(*r)
			doc.Requirements[i].ID = text.Text()
		}
	}
	return trace.NewSpec(&doc, true), nil
}

// writeMarkers types before each Kiro item the number that it will have.
func (p *planner) writeMarkers(s *trace.Spec) {
	for _, group := range s.Items {
		for i := range typedNumbers(group) {
			p.edit(s.File, marker(group.Children[i]), lastLevel(p.nameOf(group.Children[i])))
		}
	}
}
