package lsp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/manual"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace"
)

// mostCompletions keeps the list small. The editor asks again as more is typed.
const mostCompletions = 200

func (v *view) complete(params positionParams) (any, error) {
	list := completionList{Items: []completionItem{}}
	if v.Doc == nil {
		return list, nil
	}
	offset := v.offset(params.Position)
	typed := source.Span{Start: v.wordAt(offset).Start, End: offset}
	if opensStatement(v.file.Text[v.file.LineAt(offset).Start:typed.Start]) {
		list.Items = append(list.Items, v.templates(typed)...)
	}
	v.completeIDs(&list, typed)
	return list, nil
}

// opensStatement reports whether a line or cell has nothing so far but a list marker and an ID.
func opensStatement(before string) bool {
	const marks = " \t-*+>[]:.)_"
	before = strings.TrimLeft(before[strings.LastIndexByte(before, '|')+1:], marks+"0123456789")
	return strings.Trim(before[spec.LeadingID(before):], marks) == ""
}

// templates offers each pattern whose name or first word starts with what was typed.
func (v *view) templates(typed source.Span) []completionItem {
	var items []completionItem
	prefix, keywords := strings.ToLower(v.file.Slice(typed)), v.keywordCase()
	for i, pattern := range syntax.Patterns() {
		template := layout.Recase(manual.Template(pattern), keywords)
		filter, _, _ := strings.Cut(template, " ")
		if !strings.HasPrefix(strings.ToLower(filter), prefix) {
			filter = string(pattern)
		}
		if !strings.HasPrefix(strings.ToLower(filter), prefix) {
			continue
		}
		item := completionItem{
			Label: template, Kind: completionSnippet, Detail: pattern.Title(), Documentation: new(markdown(manual.Pattern(pattern))),
			SortText: fmt.Sprintf("0%d", i), FilterText: filter,
			InsertTextFormat: formatPlainText, TextEdit: textEdit{v.rangeOf(typed), template},
		}
		if v.server.client.TextDocument.Completion.CompletionItem.SnippetSupport {
			item.InsertTextFormat, item.TextEdit.NewText = formatSnippet, snippet(template)
		}
		items = append(items, item)
	}
	return items
}

// snippet makes a tab stop of each <placeholder>. The brackets stay, so that one left unfilled is reported.
func snippet(template string) string {
	for stop, rest, done := 1, template, ""; ; stop++ {
		start, end := strings.IndexByte(rest, '<'), strings.IndexByte(rest, '>')+1
		if start < 0 {
			return done + rest
		}
		done, rest = fmt.Sprintf("%s%s${%d:%s}", done, rest[:start], stop, rest[start:end]), rest[end:]
	}
}

// completeIDs offers the IDs of the set that start with what was typed. Criteria wait until something is.
func (v *view) completeIDs(list *completionList, typed source.Span) {
	prefix, at := strings.ToLower(v.file.Slice(typed)), v.rangeOf(typed)
	list.IsIncomplete = prefix == ""
	for _, s := range v.setIndex().Specs {
		for _, item := range s.Items {
			if item.ID.Number == "" || !strings.HasPrefix(strings.ToLower(item.Name), prefix) ||
				prefix == "" && item.Kind == trace.CriterionItem || s.File == v.file && touches(nameSpan(item), typed) {
				continue
			}
			if len(list.Items) == mostCompletions {
				list.IsIncomplete = true
				return
			}
			list.Items = append(list.Items, completionItem{
				Label: item.Name, Kind: completionReference, Detail: cmp.Or(item.Title, item.Text),
				Documentation: new(markdown(v.describeItem(item))),
				SortText:      fmt.Sprintf("1%03d", len(list.Items)), InsertTextFormat: formatPlainText, TextEdit: textEdit{at, item.Name},
			})
		}
	}
}
