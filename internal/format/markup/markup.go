// Package markup holds the steps that the readers of several markups share in building an outline.
package markup

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// MaxDepth limits how deeply lists, tables and other blocks may stand inside each other.
const MaxDepth = 50

// ErrTooDeep is the cause for a file that passes MaxDepth.
var ErrTooDeep = errors.New("lists, tables or other blocks are nested deeper than the limit of 50")

// Lines returns a span of the file as a text with no inline markup, and a Break at each later line.
func Lines(f *source.File, span source.Span) outline.Text {
	var text outline.TextBuilder
	Add(&text, f, span, 0, "")
	return text.Text()
}

// Add appends a span of the file in one look, with a Break at each line end.
func Add(text *outline.TextBuilder, f *source.File, span source.Span, look outline.Look, target string) {
	for at := span.Start; at < span.End; {
		line, _, more := strings.Cut(f.Text[at:span.End], "\n")
		if line != "" {
			text.Add(outline.Run{Text: line, From: source.Span{Start: at, End: at + len(line)}, Look: look, Target: target})
		}
		if at += len(line) + 1; more {
			text.Break(source.Span{Start: at - 1, End: at})
		}
	}
}

// Value returns a field's value that has no markup.
func Value(f *source.File, span source.Span) outline.Cell {
	return CellOf([]outline.Block{{Text: Lines(f, span)}}, span)
}

// Number returns the number that an item shows, placed at its marker.
func Number(shown string, marker source.Span) source.Text {
	var text source.TextBuilder
	text.Replace(shown, marker)
	return text.Text()
}

// CellOf makes a table's cell, or a field's value, of the blocks in a span. It keeps no reference to the slice.
func CellOf(blocks []outline.Block, span source.Span) outline.Cell {
	cell := outline.Cell{Span: span}
	if len(blocks) == 1 && blocks[0].Kind == outline.Paragraph && blocks[0].Hidden == "" {
		cell.Text = blocks[0].Text
	} else if len(blocks) > 0 {
		cell.Blocks, cell.Text = slices.Clone(blocks), Join(shownTexts(blocks, nil)...)
	}
	if !cell.Empty() {
		cell.Span = cell.Whole()
	}
	return cell
}

func shownTexts(blocks []outline.Block, texts []outline.Text) []outline.Text {
	for i := range blocks {
		if block := &blocks[i]; block.Kind != outline.Comment && block.Hidden == "" {
			texts = append(texts, block.Text)
			for _, row := range block.Rows {
				for _, cell := range row.Cells {
					texts = append(texts, cell.Text)
				}
			}
		}
	}
	return texts
}

// Join returns some texts as the lines of one.
func Join(texts ...outline.Text) outline.Text {
	var joined joiner
	for _, text := range texts {
		if joined.text.Len() > 0 && !text.Empty() {
			at := joined.text.Len() + 1
			joined.marks = append(joined.marks, outline.Mark{Kind: outline.Break, Span: source.Span{Start: at, End: at}})
		}
		joined.add(text)
	}
	return outline.Text{Text: joined.text.Text(), Marks: joined.marks}
}

// Labelled returns "term: text" with the term in bold, which is how an outline holds an entry of a list of definitions.
func Labelled(term, text outline.Text) outline.Text {
	var joined joiner
	joined.add(outline.Text{Text: term.Text, Marks: []outline.Mark{{Kind: outline.Strong, Span: source.Span{End: len(term.Plain)}}}})
	if !term.Empty() && !strings.ContainsAny(term.Plain[len(term.Plain)-1:], ":.") {
		joined.text.Replace(":", source.Span{Start: joined.end, End: joined.end})
	}
	joined.add(text)
	return outline.Text{Text: joined.text.Text(), Marks: joined.marks}
}

// Define makes an entry of a list of definitions from its term and the blocks of its definition, which start at blocks[first].
func Define(blocks []outline.Block, first int, term outline.Block) []outline.Block {
	term.Kind = outline.Item
	if first < len(blocks) && blocks[first].Kind == outline.Paragraph {
		term.Text, term.Span.End = Labelled(term.Text, blocks[first].Text), blocks[first].Span.End
		blocks[first] = term
		return blocks
	}
	term.Text = Labelled(term.Text, outline.Text{})
	return slices.Insert(blocks, first, term)
}

// joiner puts texts one after another, with a space between.
type joiner struct {
	text  source.TextBuilder
	marks []outline.Mark
	end   int // where the last text ends in the file
}

func (j *joiner) add(text outline.Text) {
	if !text.Empty() {
		j.text.Space(source.Span{Start: j.end, End: j.end})
		j.text.Append(text.Text)
		j.end = text.Whole().End
	}
	shift := j.text.Len() - len(text.Plain)
	for _, mark := range text.Marks {
		if mark.Kind == outline.Deletion || !text.Empty() {
			mark.Span = source.Span{Start: mark.Span.Start + shift, End: mark.Span.End + shift}
			j.marks = append(j.marks, mark)
		}
	}
}

// Omit notes, once, something that the outline has no room for.
func Omit(doc *outline.Document, what string) {
	const most = 100
	if len(doc.Omitted) < most && !slices.Contains(doc.Omitted, what) {
		doc.Omitted = append(doc.Omitted, what)
	}
}

// Picture notes that the document shows a picture.
func Picture(doc *outline.Document) {
	doc.HasPicture = true
	Omit(doc, "a picture")
}

// Place maps blocks that were read from an excerpt to the file that it came from.
func Place(blocks []outline.Block, excerpt *source.Excerpt) {
	placeCell := func(cell *outline.Cell) {
		cell.Text.Text, cell.Span = excerpt.Place(cell.Text.Text), excerpt.Span(cell.Span)
		Place(cell.Blocks, excerpt)
	}
	for i := range blocks {
		block := &blocks[i]
		block.Span, block.Text.Text, block.Number = excerpt.Span(block.Span), excerpt.Place(block.Text.Text), excerpt.Place(block.Number)
		for j := range block.Rows {
			row := &block.Rows[j]
			row.Span = excerpt.Span(row.Span)
			for k := range row.Cells {
				placeCell(&row.Cells[k])
			}
		}
		for j := range block.Fields {
			placeCell(&block.Fields[j].Value)
		}
	}
}

// Counter returns the nth number of a list in the style of "1", "a", "A", "i" or "I".
func Counter(n int, style string) string {
	var shown string
	switch lower := strings.ToLower(style); {
	case lower == "a" && 1 <= n && n <= 26:
		shown = string(rune('a' + n - 1))
	case lower == "i" && 1 <= n && n < 40:
		shown = strings.Repeat("x", n/10) + [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
	default:
		return strconv.Itoa(n)
	}
	if style != strings.ToLower(style) {
		return strings.ToUpper(shown)
	}
	return shown
}

// Prose returns blocks with each record written out: its title as a heading, and then each field that holds sentences.
func Prose(blocks []outline.Block) (prose []outline.Block) {
	level := uint8(1)
	for _, block := range blocks {
		if block.Kind == outline.Heading {
			level = block.Level
		}
		if block.Kind != outline.Record || block.Hidden != "" {
			prose = append(prose, block)
			continue
		}
		for _, field := range block.Fields {
			switch value := field.Value; strings.ToLower(field.Name) {
			case "title":
				prose = append(prose, outline.Block{Kind: outline.Heading, Level: level + 1, Span: value.Span, Text: value.Text})
			case "content", "statement", "text", "description":
				if prose = append(prose, value.Blocks...); value.Blocks == nil {
					prose = append(prose, outline.Block{Span: value.Span, Text: value.Text})
				}
			}
		}
	}
	return prose
}
