package sheet

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// Format is a kind of sheet file.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	TSV  Format = "tsv"
	XLSX Format = "xlsx"
)

func (f Format) separator() byte {
	if f == TSV {
		return '\t'
	}
	return ','
}

// Write returns a sheet with a row for each requirement. A workbook keeps the title in its properties.
func Write(doc *spec.Document, format Format) ([]byte, error) {
	export := layout.Flatten(doc)
	if format != XLSX {
		return EncodeCSV(append([][]string{export.Header()}, export.Rows...), format.separator()), nil
	}
	return encodeXLSX(doc.Title.Plain, Tab{Name: "Requirements", Header: export.Header(), Rows: export.Rows})
}

// Tab is one sheet of a new workbook.
type Tab struct {
	Name string
	// Above are rows that stand over the header, such as a title.
	Above  [][]string
	Header []string
	Rows   [][]string
	// Tint returns the colour behind a cell's text, as "RRGGBB", or "". It may be nil.
	Tint func(column int, text string) string
}

// Column widths, in characters.
const (
	statementWidth = 60
	textWidth      = 45
)

// encodeXLSX returns a workbook whose sheets have filters, wrapped text and a frozen header.
// Every cell is stored as text, so none is ever run as a formula.
func encodeXLSX(title string, tabs ...Tab) ([]byte, error) {
	file := excelize.NewFile()
	defer func() { _ = file.Close() }() // it only removes temporary files
	err := file.SetDocProps(&excelize.DocProperties{Title: title, Creator: "earsmith"})
	for i, tab := range tabs {
		if i == 0 {
			err = errors.Join(err, file.SetSheetName(file.GetSheetName(0), tab.Name))
		} else if _, failed := file.NewSheet(tab.Name); failed != nil {
			return nil, failed
		}
		err = errors.Join(err, setUp(file, tab), writeRows(file, tab))
	}
	if err != nil {
		return nil, err
	}
	return save(file)
}

func setUp(file *excelize.File, tab Tab) error {
	landscape, one, unlimited, yes := "landscape", 1, 0, true
	last := cellName(len(tab.Above)+len(tab.Rows), len(tab.Header)-1)
	return errors.Join(
		file.SetSheetDimension(tab.Name, "A1:"+last),
		file.AutoFilter(tab.Name, cellName(len(tab.Above), 0)+":"+last, nil),
		file.SetSheetProps(tab.Name, &excelize.SheetPropsOptions{FitToPage: &yes}),
		file.SetPageLayout(tab.Name, &excelize.PageLayoutOptions{Orientation: &landscape, FitToWidth: &one, FitToHeight: &unlimited}),
	)
}

func writeRows(file *excelize.File, tab Tab) error {
	stream, err := file.NewStreamWriter(tab.Name)
	if err != nil {
		return err
	}
	widths := make([]int, len(tab.Header))
	// excelize puts each column before the earlier ones, and Excel wants them in order.
	for i := range slices.Backward(widths) {
		widths[i] = columnWidth(tab, i)
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, float64(widths[i])))
	}
	header := len(tab.Above)
	frozen := excelize.Panes{Freeze: true, YSplit: header + 1, TopLeftCell: cellName(header+1, 0), ActivePane: "bottomLeft"}
	err = errors.Join(err, stream.SetPanes(&frozen))
	styles := palette{file: file, ids: map[string]int{}}
	for i, row := range slices.Concat(tab.Above, [][]string{tab.Header}, tab.Rows) {
		cells := make([]any, len(row))
		for j, text := range row {
			tint := ""
			if i == header {
				tint = headerTint
			} else if tab.Tint != nil {
				tint = tab.Tint(j, text)
			}
			cell := excelize.Cell{StyleID: styles.id(tint, needsGuard(text))}
			if text != "" {
				cell.Value = fit(text)
			}
			cells[j] = cell
		}
		if err := stream.SetRow(cellName(i, 0), cells, excelize.RowOpts{Height: rowHeight(row, widths)}); err != nil {
			return err
		}
	}
	return errors.Join(err, styles.err, stream.Flush())
}

// fit cuts text to what a cell can hold.
func fit(text string) string {
	units := 0
	for i, r := range text {
		if units += utf16.RuneLen(r); units > excelize.TotalCellChars {
			return text[:i]
		}
	}
	return text
}

func columnWidth(tab Tab, column int) int {
	const filterButton = 4
	width := utf8.RuneCountInString(tab.Header[column]) + filterButton
	for _, row := range tab.Rows {
		if column < len(row) {
			for line := range strings.Lines(row[column]) {
				width = max(width, utf8.RuneCountInString(line)+2)
			}
		}
		if width >= statementWidth {
			return statementWidth
		}
	}
	return width
}

// rowHeight estimates the height of the wrapped text in points, because LibreOffice does not fit these rows itself.
func rowHeight(row []string, widths []int) float64 {
	const lineHeight, margin, raggedEdge = 15, 3, 0.9
	most := 1
	for i, text := range row[:min(len(row), len(widths))] {
		lines := 0
		for line := range strings.Lines(text) {
			if length := utf8.RuneCountInString(line); length < widths[i] {
				lines++
			} else {
				lines += 1 + int(float64(length)/(raggedEdge*float64(widths[i])))
			}
		}
		most = max(most, lines)
	}
	return float64(min(most*lineHeight+margin, excelize.MaxRowHeight))
}

const headerTint = "DDE5F0"

// palette makes each cell style once.
type palette struct {
	file *excelize.File
	ids  map[string]int
	err  error
}

// id returns a style. One for text that looks like a formula has the Text format, so that it stays text when edited.
func (p *palette) id(tint string, formulaLike bool) int {
	key := tint
	if formulaLike {
		key += "@"
	}
	if id, ok := p.ids[key]; ok {
		return id
	}
	style := &excelize.Style{
		Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"},
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: tint == headerTint},
		Border:    []excelize.Border{{Type: "bottom", Color: "BFBFBF", Style: 1}},
	}
	if formulaLike {
		const textFormat = 49
		style.NumFmt = textFormat
	}
	if tint != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{tint}}
	}
	id, err := p.file.NewStyle(style)
	p.ids[key], p.err = id, errors.Join(p.err, err)
	return id
}
