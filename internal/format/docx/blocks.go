package docx

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// flow collects the blocks of the body, a cell or a note.
type flow struct {
	*reader
	blocks []outline.Block
	// runs and boxes are those of the open paragraph, whose properties are set while there is one.
	line
	properties *zipxml.Node
	open       bool
}

func (f *flow) add(nodes iter.Seq[*zipxml.Node]) {
	for node := range f.shown(nodes) {
		switch node.Name {
		case "p":
			f.properties, f.open = node.Child("pPr"), true
			f.readRuns(node, "")
			// A paragraph whose end was deleted runs on into the next.
			if mark := f.properties.Child("rPr"); mark.Child("del") == nil && mark.Child("moveFrom") == nil {
				f.flush()
			}
		case "tbl":
			f.table(node.All(""))
		case "altChunk":
			f.err = errors.New("some of the text is an embedded file that Word has yet to merge; open it in Word and save it again")
		}
	}
}

func (f *flow) end() []outline.Block {
	f.flush()
	return f.blocks
}

// flush ends the open paragraph, and adds its text boxes after it.
func (f *flow) flush() {
	if !f.open {
		return
	}
	f.paragraphs++
	label, depth := f.numbering.next(f.styles, f.properties)
	style, boxes := f.styles.name(value(f.properties.Child("pStyle"))), f.boxes
	if f.hasText() || strings.ContainsAny(label, "0123456789") && f.styles.headingLevel(f.properties) > 0 {
		f.paragraph(style, label, depth)
	} else if f.hasRule || f.properties.Child("pBdr", "bottom") != nil {
		f.blocks = append(f.blocks, outline.Block{Kind: outline.Rule, Span: f.endPart().Span})
	}
	f.line, f.open = line{runs: f.runs[:0]}, false
	for _, box := range boxes {
		f.add(box.All(""))
	}
}

func (f *flow) paragraph(style, label string, depth int) {
	block := f.shape(style, label, depth)
	switch number := strings.Trim(label, "[]().:"); {
	case label == "☐" || label == "☒":
		f.runs = slices.Insert(f.runs, 0, textRun{Run: outline.Run{Text: label + " "}})
	case label == bullet:
		f.composer.Label(label)
	case number != "":
		shown := f.composer.Label(label)
		if start := strings.Index(shown.Plain, number); start >= 0 {
			block.Number = shown.Slice(source.Span{Start: start, End: start + len(number)})
		}
	}
	hidden := f.compose(block.Kind == outline.Code)
	if block.Kind == outline.Heading && !hidden {
		f.heading = english.Abridge(source.Unplaced(label + " " + f.plain()).Plain)
	}
	cell := f.endPart()
	if block.Text, block.Span = cell.Text, cell.Span; hidden {
		block.Hidden = "in hidden text"
	}
	if last := f.last(); block.Kind == outline.Code && last.Kind == outline.Code && len(last.Plain) < 1<<12 {
		last.Text, last.Span.End = markup.Join(last.Text, block.Text), block.Span.End
		return
	}
	f.blocks = append(f.blocks, block)
}

func (f *flow) last() *outline.Block {
	if len(f.blocks) == 0 {
		return new(outline.Block)
	}
	return &f.blocks[len(f.blocks)-1]
}

// shape says what a paragraph is, by its style and its place in a list.
func (f *flow) shape(style, label string, depth int) outline.Block {
	block := outline.Block{Depth: uint8(depth)}
	switch level := f.styles.headingLevel(f.properties); {
	case strings.HasPrefix(style, "toc ") || style == "table of figures":
		block.Hidden = "in the table of contents"
	case style == "title":
		block, f.titled = outline.Block{Kind: outline.Heading, Level: 1}, true
	case level > 0 && f.titled:
		block = outline.Block{Kind: outline.Heading, Level: uint8(level + 1)}
	case level > 0:
		block = outline.Block{Kind: outline.Heading, Level: uint8(level)}
	case slices.Contains([]string{"source code", "code", "html preformatted", "preformatted text"}, style):
		block.Kind = outline.Code
	case label != "":
		block.Kind = outline.Item
	case depth == 0 && strings.HasPrefix(style, "list continue"):
		block.Depth = f.last().Depth
	}
	if style == "requirement" {
		block.Name = "Requirement"
	}
	block.Quoted = slices.Contains([]string{"block text", "quote", "intense quote", "quotations"}, style)
	return block
}

// maxColumns is the most that a Word table can have.
const maxColumns = 63

func (f *flow) table(nodes iter.Seq[*zipxml.Node]) {
	f.flush()
	table := outline.Block{Kind: outline.Table, Span: source.Span{Start: f.composer.Offset()}}
	var above []outline.Cell
	for node := range f.shown(nodes) {
		if node.Name != "tr" || node.Child("trPr", "del") != nil {
			continue
		}
		row := f.row(node, above)
		if above = row.Cells; slices.ContainsFunc(row.Cells, holdsSomething) {
			table.Rows, table.Span.End = append(table.Rows, row), row.Span.End
		}
	}
	if len(table.Rows) > 0 {
		f.blocks = append(f.blocks, table)
	}
}

func holdsSomething(cell outline.Cell) bool {
	return !cell.Merged && (!cell.Empty() || len(cell.Marks)+len(cell.Blocks) > 0)
}

func (f *flow) row(node *zipxml.Node, above []outline.Cell) outline.Row {
	row := outline.Row{Span: source.Span{Start: f.composer.Offset()}, Header: isOn(node.Child("trPr", "tblHeader"))}
	// The further columns of a wide cell are empty.
	pad := func(count int) {
		for range min(count, maxColumns-len(row.Cells)) {
			at := max(f.composer.Offset()-1, row.Span.Start)
			row.Cells = append(row.Cells, outline.Cell{Span: source.Span{Start: at, End: at}})
			f.count()
		}
	}
	pad(number(node.Child("trPr", "gridBefore")))
	for tc := range f.shown(node.All("")) {
		if tc.Name != "tc" {
			continue
		}
		inner := flow{reader: f.reader}
		inner.add(tc.All(""))
		var cell outline.Cell
		switch blocks, merge := inner.end(), tc.Child("tcPr", "vMerge"); {
		case len(blocks) > 0:
			cell = markup.CellOf(blocks, source.Span{Start: blocks[0].Span.Start, End: blocks[len(blocks)-1].Span.End})
		case merge != nil && value(merge) != "restart" && len(row.Cells) < len(above):
			cell = above[len(row.Cells)]
			cell.Merged, cell.Blocks = true, nil
			f.count()
		default:
			cell = f.endPart()
		}
		row.Cells = append(row.Cells, cell)
		pad(number(tc.Child("tcPr", "gridSpan")) - 1)
	}
	row.Span.End = max(f.composer.Offset()-1, row.Span.Start)
	return row
}
