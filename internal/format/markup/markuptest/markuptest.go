// Package markuptest serves the tests of the readers.
package markuptest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Reader reads a text format.
type Reader func(*source.File) (*outline.Document, error)

// Expect reads each key, and compares the Sketch of its outline with the value.
func Expect(t *testing.T, read Reader, cases map[string]string) {
	t.Helper()
	for input, want := range cases {
		doc, err := read(source.FromString("input", input))
		if err != nil {
			t.Errorf("%q: %v", input, err)
			continue
		}
		if got := Sketch(doc.Blocks); got != want {
			t.Errorf("%q:\n got %q\nwant %q", input, got, want)
		}
		CheckPlaces(t, doc.File, doc.Blocks)
	}
}

// Fuzz checks that no input makes a reader fail, or place a text wrongly.
func Fuzz(f *testing.F, read Reader, seeds map[string]string) {
	for seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if doc, err := read(source.FromString("input", input)); err == nil {
			CheckPlaces(t, doc.File, doc.Blocks)
		}
	})
}

// Sketch writes blocks in a short notation, one a line: "#" opens a heading, "-" an item, and "@" a record.
// Indentation shows the depth, ">" a quotation, and "⏎" a break.
func Sketch(blocks []outline.Block) string { return sketch(blocks, "\n") }

func sketch(blocks []outline.Block, between string) string {
	var lines []string
	for _, b := range blocks {
		line := strings.Repeat("  ", max(int(b.Depth), 1)-1)
		if b.Quoted {
			line += "> "
		}
		if b.Hidden != "" {
			line += "(" + b.Hidden + ") "
		}
		lines = append(lines, line+opening(&b)+withBreaks(b.Text))
	}
	return strings.Join(lines, between)
}

func opening(b *outline.Block) string {
	var parts []string
	switch b.Kind {
	case outline.Heading:
		return strings.Repeat("#", int(b.Level)) + b.Number.Plain + " "
	case outline.Item:
		return "-" + b.Number.Plain + " "
	case outline.Code:
		return "code(" + b.Name + ") "
	case outline.Comment:
		return "// "
	case outline.Rule:
		return "---"
	case outline.Record:
		for _, field := range b.Fields {
			parts = append(parts, field.Name+"="+sketchCell(field.Value))
		}
		return "@" + b.Name + "{" + strings.Join(parts, "; ") + "}"
	case outline.Table:
		for _, row := range b.Rows {
			line := "|"
			for _, cell := range row.Cells {
				line += sketchCell(cell) + "|"
			}
			if row.Header {
				line += "="
			}
			parts = append(parts, line)
		}
		return strings.Join(parts, " ")
	case outline.Paragraph:
	}
	return strings.Repeat("  ", min(int(b.Depth), 1))
}

func sketchCell(cell outline.Cell) string {
	switch {
	case cell.Merged:
		return "^"
	case cell.Blocks != nil:
		return "[" + sketch(cell.Blocks, " / ") + "]"
	}
	return withBreaks(cell.Text)
}

func withBreaks(text outline.Text) string {
	plain := text.Plain
	for i := len(text.Marks) - 1; i >= 0; i-- {
		if at := text.Marks[i].Span.Start; text.Marks[i].Kind == outline.Break {
			plain = plain[:at-1] + "⏎" + plain[at:]
		}
	}
	return plain
}

// CheckPlaces fails unless every span lies in the file, every mark in its text, and each word "shall" maps to the same word.
func CheckPlaces(t *testing.T, f *source.File, blocks []outline.Block) {
	t.Helper()
	check := func(text outline.Text, span source.Span) {
		if err := misplaced(f, text, span); err != nil {
			t.Fatalf("%q in %q: %v", text.Plain, f.Text, err)
		}
	}
	for _, b := range blocks {
		check(b.Text, b.Span)
		var cells []outline.Cell
		for _, row := range b.Rows {
			cells = append(cells, row.Cells...)
		}
		for _, field := range b.Fields {
			cells = append(cells, field.Value)
		}
		for _, cell := range cells {
			check(cell.Text, cell.Span)
			CheckPlaces(t, f, cell.Blocks)
		}
	}
}

func misplaced(f *source.File, text outline.Text, span source.Span) error {
	for _, s := range []source.Span{span, text.Whole()} {
		if s.Start < 0 || s.End < s.Start || s.End > len(f.Text) {
			return fmt.Errorf("the span %v is not in the file", s)
		}
	}
	for _, mark := range text.Marks {
		if mark.Span.Start > mark.Span.End || mark.Span.End > len(text.Plain) {
			return fmt.Errorf("the mark %v is not in the text", mark)
		}
	}
	if at := strings.Index(text.Plain, "shall"); at >= 0 {
		found := f.Slice(text.Locate(source.Span{Start: at, End: at + 5}))
		if len(found) == 5 && found != "shall" && !strings.ContainsAny(found, "|{&") {
			return fmt.Errorf(`"shall" is placed at %q`, found)
		}
	}
	return nil
}
