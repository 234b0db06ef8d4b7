package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// entry is one line of the outline.
type entry struct {
	name, detail string
	kind         int
	span, label  source.Span
}

func (v *view) outline(documentParams) (any, error) {
	entries := v.entries()
	if !v.server.client.TextDocument.DocumentSymbol.Hierarchical {
		flat := make([]symbolInformation, len(entries))
		for i, e := range entries {
			flat[i] = symbolInformation{e.name, e.kind, v.location(e.span)}
		}
		return flat, nil
	}
	type level struct {
		symbol *documentSymbol
		end    int
	}
	root := &documentSymbol{Children: []*documentSymbol{}}
	open := []level{{root, len(v.file.Text)}}
	for _, e := range entries {
		for len(open) > 1 && e.span.End > open[len(open)-1].end {
			open = open[:len(open)-1]
		}
		symbol := &documentSymbol{
			Name: e.name, Detail: e.detail, Kind: e.kind, Range: v.rangeOf(e.span), SelectionRange: v.rangeOf(e.label),
		}
		parent := open[len(open)-1].symbol
		parent.Children, open = append(parent.Children, symbol), append(open, level{symbol, e.span.End})
	}
	return root.Children, nil
}

// entries lists sections, groups, requirements and criteria, each before those that it holds.
func (v *view) entries() []entry {
	if v.Doc == nil {
		return nil
	}
	var entries []entry
	add := func(name, detail string, kind int, span, label source.Span) {
		// Editors refuse a whole outline for one blank name, or one label outside its range.
		if label.Empty() || label.Start < span.Start || label.End > span.End {
			label = source.Span{Start: span.Start, End: span.Start}
		}
		if name = strings.TrimSpace(name); name != "" {
			entries = append(entries, entry{shortened(name), detail, kind, span, label})
		}
	}
	for _, section := range v.Doc.Sections {
		add(section.Title.Plain, "", symbolNamespace, section.Span, section.Title.Whole())
	}
	for _, group := range v.Doc.Groups {
		add(group.ID.Plain+" "+cmp.Or(group.Title.Plain, group.Story.Plain), "", symbolClass, group.Span, group.Heading)
	}
	for _, r := range v.Doc.Requirements {
		statement, pattern := "", ""
		if r.Statement != nil {
			statement, pattern = r.Statement.Text.Plain, v.profile().Pattern(r.Statement.Syntax.First()).Title()
		}
		add(r.ID.Plain+" "+cmp.Or(r.Title.Plain, statement), pattern, symbolFunction, r.Span, r.Heading)
		for _, c := range r.Criteria {
			add(c.ID.Plain+" "+cmp.Or(c.Title.Plain, c.Text.Plain), "", symbolField, c.Span, c.ID.Whole())
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.span.Start-b.span.Start, b.span.End-a.span.End) })
	return entries
}

func shortened(name string) string {
	const mostCharacters = 100
	if end := codePoints.advance(name, mostCharacters); end < len(name) {
		return name[:end] + "…"
	}
	return name
}
