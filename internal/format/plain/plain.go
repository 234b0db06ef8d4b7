// Package plain reads text that has no markup into an outline.
package plain

import (
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Lines reads a file in which each line stands alone: it is a paragraph, or after "#" a comment. Front matter may open the file.
func Lines(f *source.File) *outline.Document { return LinesIn(nil, f) }

// LinesIn is Lines with an arena for the blocks.
func LinesIn(scratch *arena.Arena, f *source.File) *outline.Document {
	fields, at := markdown.FrontMatter(f)
	size := min(strings.Count(f.Text, "\n")+1, len(f.Text)/32)
	doc := &outline.Document{File: f, Fields: fields, Blocks: outline.BlockPool.Make(scratch, size)[:0]}
	for line := range strings.Lines(f.Text[at:]) {
		text := f.TextOf(source.Span{Start: at, End: at + len(strings.TrimSuffix(line, "\n"))})
		if at += len(line); text.Empty() {
			continue
		}
		b := outline.Block{Span: text.Whole(), Text: outline.Text{Text: text}}
		if text.Plain[0] == '#' {
			b.Kind, b.Text.Text = outline.Comment, text.From(len(text.Plain)-len(strings.TrimLeft(text.Plain, "#")))
		}
		doc.Blocks = append(doc.Blocks, b)
	}
	return doc
}
