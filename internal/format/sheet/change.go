package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
)

// replace splices the cells into the XML of their sheets, so that all else stays as it is.
func (b *xlsxBook) replace(changes []change) ([]byte, error) {
	var parts []zipxml.Part
	for _, p := range b.all {
		own := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.page != p })
		if len(own) == 0 {
			continue
		}
		stored, err := b.archive.Read(b.parts[p])
		if err != nil {
			return nil, err
		}
		slices.SortFunc(own, func(x, y change) int { return x.cell.stored.Start - y.cell.stored.Start })
		var out strings.Builder
		done := 0
		for _, c := range own {
			old, err := zipxml.Parse(stored[c.cell.stored.Start:c.cell.stored.End])
			if err != nil {
				return nil, err
			}
			out.WriteString(stored[done:c.cell.stored.Start] + inlineCell(old.Root, c.runs))
			done = c.cell.stored.End
		}
		parts = append(parts, zipxml.Part{Name: b.parts[p], Content: out.String() + stored[done:]})
	}
	return b.archive.With(parts...)
}

// inlineCell returns the XML of a cell that holds its own text, in the place and style of an old one.
func inlineCell(old *zipxml.Node, runs []run) string {
	element := func(name, attributes, content string) string {
		return "<" + old.Tag(name) + attributes + ">" + content + "</" + old.Tag(name) + ">"
	}
	attributes := func(node *zipxml.Node, names ...string) (text string) {
		for _, name := range names {
			if value := node.Attr(name); value != "" {
				text += " " + name + `="` + zipxml.Escape(value) + `"`
			}
		}
		return text
	}
	var content strings.Builder
	for _, run := range runs {
		text := element("t", ` xml:space="preserve"`, zipxml.Escape(escapeText(run.Text)))
		look := ""
		for node := range run.properties.All("") {
			look += element(node.Name, attributes(node, "val", "rgb", "theme", "tint", "indexed", "auto"), "")
		}
		if run.properties != nil {
			text = element("rPr", "", look) + text
		}
		if len(runs) > 1 {
			text = element("r", "", text)
		}
		if run.Text != "" {
			content.WriteString(text)
		}
	}
	return element("c", attributes(old, "r", "s")+` t="inlineStr"`, element("is", "", content.String()))
}

// escapeText is the reverse of unescape.
func escapeText(text string) string {
	var out strings.Builder
	for i, r := range text {
		if r < ' ' && r != '\n' && r != '\t' || r == '_' && strings.HasPrefix(text[i:], "_x") {
			fmt.Fprintf(&out, "_x%04X_", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var errTooSparse = errors.New("the workbook has too many empty cells to be copied")

func (b *xlsxBook) insert(insertions []insertion) (data []byte, err error) {
	// excelize takes about a kilobyte for each row and cell, even an empty one.
	const mostEmpty = 200_000
	if b.extent > mostEmpty+min(2*b.filled, len(b.data)/2) {
		return nil, errTooSparse
	}
	defer func() {
		// excelize trusts the indexes in a file.
		if cause := recover(); cause != nil {
			data, err = nil, damaged(cause)
		}
	}()
	// With the two limits equal, excelize writes no temporary files, and so has nothing to close.
	limits := excelize.Options{UnzipSizeLimit: zipxml.MaxUnpacked, UnzipXMLSizeLimit: zipxml.MaxUnpacked}
	file, err := excelize.OpenReader(bytes.NewReader(b.data), limits)
	if err != nil {
		return nil, damaged(err)
	}
	if err := insertColumns(file, insertions); err != nil {
		return nil, err
	}
	return save(file)
}

func insertColumns(file *excelize.File, insertions []insertion) (err error) {
	for _, insertion := range insertions {
		sheet, first := insertion.page.name, insertion.after+1
		err = errors.Join(err, file.InsertCols(sheet, layout.Letter(first), len(insertion.widths)))
		for i, width := range insertion.widths {
			err = errors.Join(err, file.SetColWidth(sheet, layout.Letter(first+i), layout.Letter(first+i), width))
		}
		wrapped := map[int]int{}
		for _, row := range insertion.page.rows {
			if cells, ok := insertion.rows[row.index]; ok && err == nil {
				err = fill(file, sheet, row.index, first, cells, wrapped)
			}
		}
	}
	return err
}

// fill writes new cells in the look of the cell to their left, with wrapped text.
func fill(file *excelize.File, sheet string, row, first int, cells []string, wrapped map[int]int) error {
	beside, err := file.GetCellStyle(sheet, cellName(row, first-1))
	for i, text := range cells {
		err = errors.Join(err, file.SetCellStr(sheet, cellName(row, first+i), text))
	}
	if _, known := wrapped[beside]; !known && err == nil {
		style, missing := file.GetStyle(beside)
		if missing != nil {
			return nil //nolint:nilerr // a workbook need have no styles, and the cells are then plain too
		}
		style.Alignment = cmp.Or(style.Alignment, &excelize.Alignment{})
		style.Alignment.WrapText = true
		wrapped[beside], err = file.NewStyle(style)
	}
	return errors.Join(err, file.SetCellStyle(sheet, cellName(row, first), cellName(row, first+len(cells)-1), wrapped[beside]))
}

func save(file *excelize.File) ([]byte, error) {
	buffer, err := file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}
