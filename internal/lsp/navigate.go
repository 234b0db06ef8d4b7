package lsp

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// mention is an ID in the document, with what it names: one item, or each that an ambiguous ID could mean.
type mention struct {
	span  source.Span
	items []*trace.Item
}

// mentionAt returns the ID at an offset, or nil. A citation is resolved against the whole project, as "trace" does,
// since "checkout/FR-1" is not this file's FR-1.
func (v *view) mentionAt(offset int) *mention {
	if found := v.definitionAt(offset); found != nil || !v.mayCite(offset) {
		return found
	}
	if reference := v.citationAt(v.engine.IndexAll(v.Set), offset); reference != nil {
		return resolve(reference, offset)
	}
	return nil
}

// mayCite rules out ordinary words: an ID has a digit, and a title is cited after its label.
func (v *view) mayCite(offset int) bool {
	line := v.file.Slice(v.file.LineAt(offset))
	return strings.ContainsFunc(v.file.Slice(v.wordAt(offset)), unicode.IsDigit) ||
		strings.Contains(line, "Requirement:") || strings.Contains(line, "Scenario:")
}

// wordAt returns the run of characters around an offset that an ID could be made of.
func (v *view) wordAt(offset int) source.Span {
	inID := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.", r) }
	text := v.file.Text
	return source.Span{
		Start: len(strings.TrimRightFunc(text[:offset], inID)), End: len(text) - len(strings.TrimLeftFunc(text[offset:], inID)),
	}
}

func (v *view) definitionAt(offset int) *mention {
	for _, s := range v.setIndex().Specs {
		if s.File != v.file {
			continue
		}
		for _, item := range s.Items {
			if span := nameSpan(item); item.Citable() && !span.Empty() && span.Contains(offset) {
				return &mention{span, []*trace.Item{item}}
			}
		}
	}
	return nil
}

func (v *view) citationAt(index *trace.Index, offset int) *trace.Reference {
	for _, reference := range index.References(v.file) {
		if reference.Span().Contains(offset) {
			return reference
		}
	}
	return nil
}

// resolve returns what a citation names. Of a range, that is the end that the offset is at.
func resolve(reference *trace.Reference, offset int) *mention {
	end := reference.First
	if offset > end.Number.End {
		end = reference.Last
	}
	found := &mention{span: cite.Citation{First: end, Last: end}.Span()}
	for _, s := range reference.Specs {
		found.items = append(found.items, s.Find(end.ID)...)
	}
	if len(found.items) == 0 {
		return nil
	}
	return found
}

// nameSpan returns where an item is defined: its ID, or else the title that it is cited by.
func nameSpan(item *trace.Item) source.Span {
	switch r := item.Requirement; {
	case !item.Written.Empty():
		return item.Written.Whole()
	case item.Kind == trace.RequirementItem && !r.Title.Empty():
		return r.Title.Whole()
	case item.Kind == trace.CriterionItem:
		for _, criterion := range r.Criteria {
			if criterion.Span.Start == item.Offset && !criterion.Title.Empty() {
				return criterion.Title.Whole()
			}
		}
	}
	return source.Span{Start: item.Offset, End: item.Offset}
}

func (v *view) definition(params positionParams) (any, error) {
	locations := []location{}
	if found := v.mentionAt(v.offset(params.Position)); found != nil {
		for _, item := range found.items {
			locations = append(locations, v.locate(item.Spec.File, nameSpan(item)))
		}
	}
	return locations, nil
}

// references lists the citations that "trace" finds, and those within specifications.
func (v *view) references(params referenceParams) (any, error) {
	locations := []location{}
	found := v.mentionAt(v.offset(params.Position))
	if found == nil {
		return locations, nil
	}
	var paths []string
	for _, item := range found.items {
		if paths = append(paths, item.Spec.Path()); params.Context.IncludeDeclaration {
			locations = append(locations, v.locate(item.Spec.File, nameSpan(item)))
		}
	}
	citations, err := v.engine.Cite(paths, engine.Search{})
	if citations == nil {
		return nil, err
	} else if err != nil {
		v.server.warn("some references may be missing: " + err.Error())
	}
	var references []*trace.Reference
	for _, s := range citations.Index.Specs {
		references = append(references, citations.Index.References(s.File)...)
	}
	for _, reference := range append(references, citations.References...) {
		if slices.ContainsFunc(found.items, func(item *trace.Item) bool { return cites(reference, item) }) {
			locations = append(locations, v.locate(reference.File, reference.Span()))
		}
	}
	return locations, nil
}

// cites compares by place and ID, since the item may come from another reading of its file.
func cites(reference *trace.Reference, item *trace.Item) bool {
	if own := nameSpan(item); reference.File.Path == item.Spec.Path() && touches(reference.Span(), own) {
		return false
	}
	return slices.ContainsFunc(reference.Targets, func(target *trace.Item) bool {
		return target.ID == item.ID && target.Spec.Path() == item.Spec.Path()
	})
}
