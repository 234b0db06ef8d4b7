// Package docx reads requirements from Word files, writes them, and comments on them.
package docx

import (
	"errors"
	"strings"

	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
)

// body is a document's text as it reads with every tracked change accepted.
type body struct {
	archive   *zipxml.Archive
	part      string
	tree      *zipxml.Tree
	styles    styles
	numbering numbering

	blocks     []block
	paragraphs []*paragraph
	pieces     []piece
	// text is that of the composed file: each paragraph with its label, and a line end.
	text strings.Builder
}

// block is a paragraph or a table.
type block struct {
	*paragraph
	rows [][]tableCell
}

type paragraph struct {
	// Cell is the text with its label.
	grid.Cell
	// number counts paragraphs from 1, with empty ones and those in tables.
	number int
	// label is the automatic number or bullet.
	label string
	// heading is a heading's level and depth a list item's, from 1; otherwise they are 0.
	heading, depth int
	style          string
	place          string
}

// words returns the text that was typed.
func (p *paragraph) words() grid.Cell { return p.From(len(p.label)).Trim() }

// apart reports whether the paragraph only repeats or illustrates the text.
func (p *paragraph) apart() bool {
	return strings.HasPrefix(p.style, "toc ") || p.style == "table of figures" || p.code()
}

func (p *paragraph) code() bool {
	return p.style == "source code" || p.style == "code" || p.style == "html preformatted" || p.style == "preformatted text"
}

type tableCell struct {
	grid.Cell
	blocks []block
}

func openBody(name string, data []byte) (*body, error) {
	b := &body{}
	if err := b.load(data); err != nil {
		return nil, &source.Error{Path: name, Err: err}
	}
	b.blocks = b.readBlocks(b.tree.Root.Child("body"))
	return b, nil
}

// openPackage returns a Word file's archive, and the name of the part that holds its text.
func openPackage(data []byte) (archive *zipxml.Archive, main string, err error) {
	if archive, err = zipxml.Open(data, "a Word file"); err != nil {
		return nil, "", err
	}
	switch main, err = archive.Related("", "officeDocument"); {
	case err != nil:
	case strings.HasPrefix(main, "xl/"):
		err = errors.New("this is an Excel workbook; rename it to end in .xlsx")
	case main == "" || strings.HasPrefix(main, "ppt/"):
		err = errors.New("this zip archive holds no Word document; open it and save it as .docx")
	}
	return archive, main, err
}

func (b *body) load(data []byte) (err error) {
	if b.archive, b.part, err = openPackage(data); err != nil {
		return err
	}
	if b.tree, err = b.archive.Parse(b.part); err != nil {
		return err
	}
	if b.tree.Root.Child("body", "altChunk") != nil {
		return errors.New("some of the text is an embedded file that Word has yet to merge; open it in Word and save it again")
	}
	styles, err := b.archive.ParseRelated(b.part, "styles")
	if err != nil {
		return err
	}
	numbers, err := b.archive.ParseRelated(b.part, "numbering")
	b.styles, b.numbering = readStyles(styles), readNumbering(numbers)
	return err
}

// unwrap lists the elements in a node, looking through content controls and tracked insertions.
func unwrap(nodes []*zipxml.Node, parent *zipxml.Node) []*zipxml.Node {
	for node := range parent.All("") {
		switch node.Name {
		case "sdt", "sdtContent", "customXml", "smartTag", "ins", "moveTo", "hyperlink", "fldSimple", "dir", "bdo":
			if node.Child("sdtPr", "showingPlcHdr") == nil {
				nodes = unwrap(nodes, node)
			}
		case "AlternateContent":
			nodes = unwrap(nodes, node.Child(""))
		case "del", "moveFrom":
		default:
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (b *body) readBlocks(parent *zipxml.Node) []block {
	var blocks []block
	var joined []*zipxml.Node
	flush := func() {
		if len(joined) > 0 {
			blocks, joined = append(blocks, b.readParagraph(joined)...), nil
		}
	}
	for _, node := range unwrap(nil, parent) {
		switch node.Name {
		case "p":
			joined = append(joined, node)
			// A paragraph whose end was deleted runs on into the next.
			if mark := node.Child("pPr", "rPr"); mark.Child("del") == nil && mark.Child("moveFrom") == nil {
				flush()
			}
		case "tbl":
			flush()
			blocks = append(blocks, block{rows: b.readTable(node)})
		}
	}
	flush()
	return blocks
}

// readParagraph returns a paragraph, followed by the content of any text boxes in it.
func (b *body) readParagraph(nodes []*zipxml.Node) []block {
	properties := nodes[len(nodes)-1].Child("pPr")
	p := &paragraph{
		number:  len(b.paragraphs) + 1,
		heading: b.styles.headingLevel(properties),
		style:   b.styles.name(value(properties.Child("pStyle"))),
	}
	start := b.text.Len()
	if p.label, p.depth = b.numbering.next(b.styles, properties); p.label != "" {
		p.label = grid.Clean(p.label)
		b.text.WriteString(p.label + " ")
	}
	var boxes []*zipxml.Node
	for _, node := range nodes {
		boxes = b.readInline(node, boxes)
	}
	p.Cell = grid.Cell{Text: b.text.String()[start:], At: start}
	b.text.WriteByte('\n')
	b.paragraphs = append(b.paragraphs, p)
	blocks := []block{{paragraph: p}}
	for _, box := range boxes {
		blocks = append(blocks, b.readBlocks(box)...)
	}
	return blocks
}

// maxColumns is the most that a Word table can have.
const maxColumns = 63

func (b *body) readTable(table *zipxml.Node) [][]tableCell {
	var rows [][]tableCell
	for _, node := range unwrap(nil, table) {
		if node.Name != "tr" || node.Child("trPr", "del") != nil {
			continue
		}
		row := b.padRow(nil, number(node.Child("trPr", "gridBefore")))
		for _, cell := range unwrap(nil, node) {
			if cell.Name != "tc" {
				continue
			}
			start := b.text.Len()
			content := tableCell{blocks: b.readBlocks(cell)}
			content.Cell = grid.Cell{Text: strings.TrimSuffix(b.text.String()[start:], "\n"), At: start}
			if merge := cell.Child("tcPr", "vMerge"); merge != nil && value(merge) != "restart" && content.Blank() && len(rows) > 0 && len(row) < len(rows[len(rows)-1]) {
				content.Cell = rows[len(rows)-1][len(row)].Cell
				content.Repeat = true
			}
			row = b.padRow(append(row, content), number(cell.Child("tcPr", "gridSpan"))-1)
		}
		rows = append(rows, row)
	}
	return rows
}

// padRow adds empty cells for the columns that a wide cell covers.
func (b *body) padRow(row []tableCell, count int) []tableCell {
	for range min(count, maxColumns-len(row)) {
		row = append(row, tableCell{Cell: grid.Cell{At: max(b.text.Len()-1, 0)}})
	}
	return row
}

// compose makes the file that the spans of the body point into.
func (b *body) compose(name string, data []byte) *source.File {
	var composer source.Composer
	for _, p := range b.paragraphs {
		composer.Add(p.Text, p.number, p.place)
	}
	return composer.File(name, data)
}

// MayHold cheaply reports whether a file could be a specification, so that a folder walk need not read the others.
func MayHold(data []byte) (bool, error) {
	return zipxml.Mentions(data, "a Word file", "shall", func(part string) bool { return strings.HasPrefix(part, "word/document") })
}
