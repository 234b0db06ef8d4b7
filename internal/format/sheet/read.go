package sheet

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Options settle what a file leaves in doubt. The zero value finds everything by itself.
type Options struct {
	// Sheets name the sheets of a workbook to read.
	Sheets []string
	// Columns name columns by heading or letter: "Description" for the statements, or "id=Key" for another field.
	Columns []string
	// Encoding is that of a CSV file.
	Encoding source.Encoding
}

const maxCells = 5_000_000

var errTooManyCells = errors.New("the file has more than the limit of 5 million cells; split it")

// book is a file of one or more sheets, of which a copy can be changed.
type book interface {
	format() Format
	pages() []*page
	replace([]change) ([]byte, error)
	insert([]insertion) ([]byte, error)
}

// page is one sheet. A CSV file has one, with no name.
type page struct {
	name   string
	hidden bool
	// rows[i] is row i+1.
	rows   []grid.Row
	tables []grid.Table
}

func (p *page) widen(row, width int) {
	if missing := width - len(p.rows[row]); missing > 0 {
		p.rows[row] = append(p.rows[row], make(grid.Row, missing)...)
	}
}

// reading is a book with the requirements that it holds.
type reading struct {
	book
	doc *spec.Document
	// cells are those of the composed file, in order.
	cells []address
}

type address struct {
	page        *page
	row, column int
}

func (a address) cell() grid.Cell { return a.page.rows[a.row][a.column] }

// Read finds the requirements in a CSV, TSV or Excel file. A position's line is the row, and its place the cell.
func Read(name string, data []byte, options Options) (*spec.Document, error) {
	r, err := read(name, data, options)
	if err != nil {
		return nil, err
	}
	return r.doc, nil
}

func open(name string, data []byte, encoding source.Encoding) (book, error) {
	if err := zipxml.Unsupported(data); err != nil {
		return nil, err
	}
	if ext := strings.ToLower(path.Ext(name)); zipxml.IsZip(data) || ext == ".xlsx" || ext == ".xlsm" {
		return openXLSX(data)
	}
	return openCSV(name, data, encoding)
}

func read(name string, data []byte, options Options) (*reading, error) {
	opened, err := open(name, data, options.Encoding)
	if err != nil {
		return nil, located(name, err)
	}
	r := &reading{book: opened}
	pages, err := choose(opened.pages(), options)
	if err == nil {
		err = r.build(name, data, pages)
	}
	if err != nil {
		return nil, located(name, err)
	}
	return r, nil
}

func located(name string, err error) error {
	doubt, ok := errors.AsType[*grid.ColumnError](err)
	if !ok {
		return source.ErrorIn(name, err)
	}
	line := doubt.Row + 1
	return &source.Error{Path: name, Line: line, Err: err}
}

// choose finds the tables, and keeps the sheets with requirements. Where some tables are sure to hold
// requirements, those that only have a likely column name, such as a change log's "Description", are left out.
func choose(pages []*page, options Options) ([]*page, error) {
	pages, err := named(pages, options.Sheets)
	if err != nil {
		return nil, err
	}
	var missing error
	sure := false
	for _, page := range pages {
		page.tables, err = grid.Find(page.rows, options.Columns)
		if err != nil && page.name != "" {
			err = fmt.Errorf("in the sheet %q, %w", page.name, err)
		}
		if doubt := (*grid.ColumnError)(nil); errors.As(err, &doubt) && doubt.Missing == "" {
			return nil, err
		}
		if missing == nil {
			missing = err
		}
		sure = sure || slices.ContainsFunc(page.tables, func(t grid.Table) bool { return t.Sure })
	}
	if !sure || len(options.Sheets) > 0 {
		return pages, missing
	}
	for _, page := range pages {
		page.tables = slices.DeleteFunc(page.tables, func(t grid.Table) bool { return !t.Sure })
	}
	return slices.DeleteFunc(pages, func(p *page) bool { return len(p.tables) == 0 }), nil
}

// named returns the sheets that the user asked for, or else all that are not hidden.
func named(pages []*page, sheets []string) ([]*page, error) {
	if len(sheets) == 0 || len(pages) == 1 && pages[0].name == "" {
		return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.hidden }), nil
	}
	wanted := map[*page]bool{}
	for _, sheet := range sheets {
		i := slices.IndexFunc(pages, func(p *page) bool { return strings.EqualFold(strings.TrimSpace(p.name), strings.TrimSpace(sheet)) })
		if i < 0 {
			names := make([]string, len(pages))
			for i, p := range pages {
				names[i] = strconv.Quote(p.name)
			}
			return nil, fmt.Errorf("there is no sheet %q; the sheets are %s", sheet, strings.Join(names, ", "))
		}
		wanted[pages[i]] = true
	}
	return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return !wanted[p] }), nil
}

func (r *reading) build(name string, data []byte, pages []*page) error {
	var composer source.Composer
	builder := grid.NewBuilder()
	r.doc = builder.Doc
	for _, page := range pages {
		if builder.Area = ""; len(pages) > 1 {
			builder.Area = page.name
		}
		for i := range page.tables {
			table := &page.tables[i]
			if table.Statement < 0 {
				continue
			}
			if err := r.compose(&composer, page, table); err != nil {
				return err
			}
			builder.AddTable(table, page.rows)
			r.doc.IsSpec = r.doc.IsSpec || table.IsSpec && !isReview(table)
		}
	}
	if workbook, ok := r.book.(*xlsxBook); ok {
		r.doc.Title = source.Unplaced(workbook.title)
	}
	if len(r.cells) == 0 {
		r.explainNothing(pages)
	}
	r.doc.File = composer.File(name, data)
	return nil
}

// compose places a table's filled cells in the composed file, and the empty ones that a finding may point at.
func (r *reading) compose(composer *source.Composer, page *page, table *grid.Table) error {
	prefix := sheetPrefix(page.name)
	verification := slices.IndexFunc(table.Columns, func(c grid.Column) bool { return c.Field == spec.VerificationField })
	width := max(table.Statement, verification) + 1
	if (table.End-table.First)*width > 2*maxCells {
		return errTooManyCells
	}
	for row := table.First; row < table.End; row++ {
		if !page.rows[row].Blank() {
			page.widen(row, width)
		}
		cells, number := page.rows[row], strconv.Itoa(row+1)
		for column := range cells {
			switch cell := &cells[column]; {
			case cell.Repeat && row > table.First:
				cell.At = page.rows[row-1].Cell(column).At
			case cell.Repeat:
				*cell = grid.Cell{At: composer.Add("", row+1, prefix+grid.Letter(column)+number).Start}
			case cell.Text != "" || column == table.Statement || column == verification:
				cell.At = composer.Add(cell.Text, row+1, prefix+grid.Letter(column)+number).Start
				r.cells = append(r.cells, address{page, row, column})
			}
		}
	}
	return nil
}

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

// explainNothing says which columns there are, when none of them holds requirements.
func (r *reading) explainNothing(pages []*page) {
	for _, page := range pages {
		if len(page.tables) > 0 && page.tables[0].Statement < 0 && len(page.tables[0].Describe()) > 0 {
			r.doc.Unread = append(r.doc.Unread, spec.Unread{
				Message: "no column has the name or the look of requirements; there are " + strings.Join(page.tables[0].Describe(), ", "),
				Help:    "name the column with --column, or in the settings",
			})
			return
		}
	}
}

// MayHold cheaply reports whether a file could be a specification, so that a folder walk need not read the others.
func MayHold(name string, data []byte) (bool, error) {
	if zipxml.IsZip(data) || strings.HasPrefix(strings.ToLower(path.Ext(name)), ".xls") {
		return zipxml.Mentions(data, "an Excel file", "shall", func(part string) bool { return strings.HasSuffix(part, ".xml") && strings.HasPrefix(part, "xl/") })
	}
	// Without its zero bytes, the word is the same in every encoding.
	head := strings.ReplaceAll(string(data[:min(len(data), 64<<10)]), "\x00", "")
	return strings.Contains(strings.ToLower(head), "shall"), nil
}
