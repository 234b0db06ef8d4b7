package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// revised returns the file that a Kiro, Spec Kit or OpenSpec document was read from, with the document's statements in place
// of its own. All else in it stays as it is. ok is false where more than statements differ, or the layout does.
func revised(doc *spec.Document, layout spec.Layout) (text string, ok bool) {
	isTools := layout == spec.Kiro || layout == spec.SpecKit || layout == spec.OpenSpec
	if !isTools || doc.Layout != layout || doc.File == nil || !doc.Markdown || layout == spec.OpenSpec && !suitsOpenSpec(doc) {
		return "", false
	}
	original, err := ReadText(doc.File, layout)
	if err != nil || !slices.EqualFunc(original.Requirements, doc.Requirements, differsOnlyInStatement) ||
		len(original.Removed) != len(doc.Removed) {
		return "", false
	}
	var out strings.Builder
	done := 0
	for i, r := range original.Requirements {
		statement := statementText(doc.Requirements[i])
		if layout == spec.OpenSpec && !spec.Shouts(statement) {
			statement = Shouted(statement)
		}
		if statement == r.Statement.Text.Plain {
			continue
		}
		at := r.Statement.Text.Whole()
		if old := doc.File.Slice(at); at.Start < done || strings.Contains(old, "\n\n") || strings.Count(old, "*")%2 != 0 ||
			strings.Count(old, "**")%2 != 0 {
			return "", false
		}
		out.WriteString(doc.File.Slice(source.Span{Start: done, End: at.Start}) + escape.Markdown(statement))
		done = at.End
	}
	return escape.TerminalLines(out.String() + doc.File.Text[done:]), true
}

func differsOnlyInStatement(old, next *spec.Requirement) bool {
	return old.Statement != nil && old.Span == next.Span && old.Delta == next.Delta && old.Title.Plain == next.Title.Plain &&
		len(old.Criteria) == len(next.Criteria) && len(old.Attributes) == len(next.Attributes)
}

func isChange(doc *spec.Document) bool {
	return len(doc.Removed)+len(doc.Renamed) > 0 || slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool {
		return r.Delta != ""
	})
}

// suitsOpenSpec reports a file whose headings OpenSpec accepts as they are.
func suitsOpenSpec(doc *spec.Document) bool {
	isUnseen := func(r *spec.Requirement) bool {
		block := doc.File.Slice(r.Span)
		return !strings.HasPrefix(block, "### Requirement:") || !strings.Contains(block, "\n#### ")
	}
	hasSections := hasPurpose(doc) && strings.Contains(doc.File.Text, "\n## Requirements") && !hasWord(doc.Title.Plain, "requirements")
	return (isChange(doc) || hasSections) && !slices.ContainsFunc(doc.Requirements, isUnseen)
}

func hasPurpose(doc *spec.Document) bool {
	return slices.ContainsFunc(doc.Sections, func(s spec.Section) bool {
		return strings.EqualFold(s.Title.Plain, "purpose") && isPurpose(s.Body)
	})
}

// isPurpose reports a text that OpenSpec accepts as a Purpose.
func isPurpose(text string) bool {
	text = strings.TrimSpace(text)
	return len([]rune(text)) >= spec.ShortestPurpose && !strings.HasPrefix(text, "TBD") && !strings.HasPrefix(text, "TODO")
}
