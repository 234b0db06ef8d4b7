package sheet

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Options say how to read a file. The zero value reads all of it.
type Options struct {
	// Sheets name the sheets of a workbook to read, hidden or not.
	Sheets []string
	// Encoding is that of a CSV file.
	Encoding source.Encoding
}

// maxCells counts the empty cells among the filled ones too.
const maxCells = 1_500_000

var errTooManyCells = errors.New("the file has more than the limit of 1.5 million cells; split it, or choose a sheet with --sheet")

// book is a file of one or more sheets, of which a copy can be changed.
type book interface {
	format() Format
	pages() []*page
	// about returns the file's title, and names what it holds besides the text of its pages.
	about() (title string, omitted []string)
	replace([]change) ([]byte, error)
	// insert returns errTooSparse if the copy would take too much memory.
	insert([]insertion) ([]byte, error)
}

// page is one sheet. A CSV file has one, with no name.
type page struct {
	name   string
	hidden bool
	// rows are in order. A workbook has none for a row without text.
	rows []row
}

// row has its cells in order. Its index, and their columns, count from 0.
type row struct {
	index int
	cells []cell
}

type cell struct {
	value
	// stored is where the file has it: a CSV field with its quotes, or an element in a sheet's XML.
	stored source.Span
	column int32
	// look is that of text with none of its own.
	look outline.Look
	// merged marks a cell that is one with the cell above it.
	merged, formula bool
}

// value is the text of a cell. It has runs only if its words differ in look.
type value struct {
	text string
	rich *[]run
}

type run struct {
	outline.Run
	// properties is the element that gives the run a look of its own, if it has one.
	properties *zipxml.Node
}

func (c *cell) runs() []run {
	if c.rich == nil {
		return []run{{Run: outline.Run{Text: c.text, Look: c.look}}}
	}
	runs := slices.Clone(*c.rich)
	for i := range runs {
		if runs[i].properties == nil {
			runs[i].Look = c.look
		}
	}
	return runs
}

// shown returns the text as a person reads it.
func (c *cell) shown() string {
	if c.rich == nil && c.look == 0 {
		return c.text
	}
	var composer outline.Composer
	for _, run := range c.runs() {
		composer.Add(run.Run)
	}
	span := composer.End(0, "").Span
	return composer.File("", nil).Slice(span)
}

// cell returns the one in a column, or nil.
func (r *row) cell(column int) *cell {
	if i, ok := r.search(column); ok {
		return &r.cells[i]
	}
	return nil
}

func (r *row) search(column int) (int, bool) {
	return slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return int(c.column) - column })
}

func (r *row) width() int {
	for _, c := range slices.Backward(r.cells) {
		if c.text != "" || c.merged {
			return int(c.column) + 1
		}
	}
	return 0
}

// size counts the stored cells, and the bytes of their text.
func (p *page) size() (cells, text int) {
	for i := range p.rows {
		for _, c := range p.rows[i].cells {
			cells, text = cells+1, text+len(c.text)
		}
	}
	return cells, text
}

// reading is a book with its outline.
type reading struct {
	book
	doc      outline.Document
	composer outline.Composer
	count    int
	// placed lists the cells of the composed file in order, if it is not nil.
	placed []address
}

type address struct {
	page   *page
	row    *row
	column int
	span   source.Span
}

// Read returns the outline of a CSV, TSV or Excel file: a table for each sheet.
// A position's line is the row, and its place the cell.
func Read(name string, data []byte, options Options) (*outline.Document, error) {
	r := new(reading)
	if err := r.read(name, data, options); err != nil {
		return nil, err
	}
	doc := r.doc
	doc.File = r.composer.File(name, data)
	return &doc, nil
}

func isWorkbook(name string, data []byte) bool {
	return zipxml.IsZip(data) || strings.HasPrefix(strings.ToLower(path.Ext(name)), ".xls")
}

func open(name string, data []byte, options Options) (book, error) {
	if err := zipxml.Unsupported(data); err != nil {
		return nil, err
	}
	if isWorkbook(name, data) {
		return openXLSX(data, options.Sheets)
	}
	return openCSV(name, data, options.Encoding)
}

func (r *reading) read(name string, data []byte, options Options) (err error) {
	if r.book, err = open(name, data, options); err != nil {
		return source.ErrorIn(name, err)
	}
	title, omitted := r.about()
	if title != "" {
		r.doc.Fields = []outline.Field{{Name: "title", Value: outline.Cell{Text: outline.Text{Text: source.Unplaced(title)}}}}
	}
	for _, what := range omitted {
		markup.Omit(&r.doc, what)
	}
	for _, p := range r.pages() {
		if err := r.addTable(p); err != nil {
			return source.ErrorIn(name, err)
		}
	}
	return nil
}

// addTable gives each run of blank rows one row with no cells.
func (r *reading) addTable(p *page) error {
	table := outline.Block{Kind: outline.Table, Name: p.name, Span: source.Span{Start: r.composer.Offset()}}
	if p.hidden {
		table.Hidden = "on a hidden sheet"
	}
	r.composer.Grow(p.size())
	table.Rows = make([]outline.Row, 0, len(p.rows))
	prefix, next, widest := sheetPrefix(p.name), 0, 0
	var above []outline.Cell
	for i := range p.rows {
		row := &p.rows[i]
		if row.width() == 0 {
			continue
		}
		if at := r.composer.Offset(); row.index > next && len(table.Rows) > 0 {
			table.Rows, above = append(table.Rows, outline.Row{Span: source.Span{Start: at, End: at}}), nil
		}
		// An empty cell under a heading has a place too, for a finding may point at it.
		const mostPadding = 32
		widest, next = max(widest, row.width()), row.index+1
		width := max(row.width(), min(widest, mostPadding))
		if r.count += width; r.count > maxCells {
			return errTooManyCells
		}
		added := r.composeRow(address{page: p, row: row}, prefix, width, above)
		table.Rows, table.Span.End, above = append(table.Rows, added), added.Span.End, added.Cells
	}
	if len(table.Rows) > 0 {
		r.doc.Blocks = append(r.doc.Blocks, table)
	}
	return nil
}

func (r *reading) composeRow(at address, prefix string, width int, above []outline.Cell) outline.Row {
	added := outline.Row{Cells: make([]outline.Cell, width), Span: source.Span{Start: r.composer.Offset()}}
	line := at.row.index + 1
	number := strconv.Itoa(line)
	for column := range added.Cells {
		switch c := at.row.cell(column); {
		case c == nil:
		case c.merged && column < len(above):
			added.Cells[column] = above[column]
			added.Cells[column].Merged = true
			continue
		case c.rich == nil:
			r.composer.Add(outline.Run{Text: c.text, Look: c.look})
		default:
			for _, run := range c.runs() {
				r.composer.Add(run.Run)
			}
		}
		added.Cells[column] = r.composer.End(line, prefix+layout.Letter(column)+number)
		if at.column, at.span = column, added.Cells[column].Span; r.placed != nil {
			r.placed = append(r.placed, at)
		}
	}
	added.Span.End = max(r.composer.Offset()-1, added.Span.Start)
	return added
}

func cellName(row, column int) string { return fmt.Sprintf("%s%d", layout.Letter(column), row+1) }

// sheetPrefix quotes a sheet's name as a formula would, so that a place can be pasted into the Name Box.
func sheetPrefix(name string) string {
	if name == "" {
		return ""
	}
	if strings.ContainsAny(name, " -'!(),;&+") {
		return "'" + strings.ReplaceAll(name, "'", "''") + "'!"
	}
	return name + "!"
}

// MayHold cheaply reports whether a file could be a specification, so that a folder walk need not read the others.
func MayHold(name string, data []byte) (bool, error) {
	if isWorkbook(name, data) {
		isSheet := func(part string) bool { return strings.HasSuffix(part, ".xml") && strings.HasPrefix(part, "xl/") }
		return zipxml.Mentions(data, "an Excel file", isSheet, "shall", "requirement")
	}
	// Without its zero bytes, a word is the same in every encoding.
	head := strings.ToLower(strings.ReplaceAll(string(data[:min(len(data), 64<<10)]), "\x00", ""))
	return strings.Contains(head, "shall") || strings.Contains(head, "requirement"), nil
}
