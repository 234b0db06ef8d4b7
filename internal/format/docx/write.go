package docx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// textWidth is the width of a page within its margins, in twentieths of a point.
const textWidth = 9298

// Write returns a document as a Word file. Requirements with few fields become the rows of a table;
// otherwise each gets a label-and-value block.
func Write(doc *spec.Document) ([]byte, error) {
	var w writer
	if !doc.Title.Empty() {
		w.WriteString(styled("Title", run(doc.Title.Plain, "")))
	}
	for _, attribute := range doc.Attributes {
		w.WriteString(styled("Normal", run(attribute.Name+":", "Strong"), run(" "+attribute.Value.Plain, "")))
	}
	var err error
	var closing []spec.Section
	for _, section := range doc.Sections {
		if closes(doc, section) {
			closing = append(closing, section)
		} else {
			err = errors.Join(err, w.section(section))
		}
	}
	w.requirements(doc)
	for _, section := range closing {
		err = errors.Join(err, w.section(section))
	}
	if err != nil {
		return nil, err
	}
	return pack(w.String())
}

// closes reports whether a section belongs after the requirements.
func closes(doc *spec.Document, section spec.Section) bool {
	if doc.File == nil || len(doc.Requirements) == 0 {
		return section.Kind == spec.NotesSection || section.Kind == spec.DependenciesSection
	}
	return section.Span.Start > doc.Requirements[0].Span.Start
}

type writer struct{ strings.Builder }

func (w *writer) section(section spec.Section) error {
	if strings.TrimSpace(section.Body) == "" {
		return nil
	}
	w.WriteString(styled("Heading1", run(section.Title.Plain, "")))
	return w.prose(section.Body)
}

func (w *writer) requirements(doc *spec.Document) {
	export := layout.Flatten(doc)
	var columns []int
	for i, column := range export.Columns {
		if column.Field != spec.AreaField {
			columns = append(columns, i)
		}
	}
	asRows := len(columns) <= 4 && !slices.ContainsFunc(export.Columns, func(c layout.Column) bool { return c.Field == spec.CriteriaField })
	mixed := slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return r.NonFunctional })
	part := ""
	for start, end := 0, 0; start < len(doc.Requirements); start = end {
		first := doc.Requirements[start]
		isAlike := func(r *spec.Requirement) bool {
			return layout.AreaOf(r) == layout.AreaOf(first) && r.NonFunctional == first.NonFunctional
		}
		for end < len(doc.Requirements) && isAlike(doc.Requirements[end]) {
			end++
		}
		// The heading of the part is repeated to end an area.
		if name := partName(first, mixed); name != part || layout.AreaOf(first) == "" {
			part = name
			w.WriteString(styled("Heading1", run(part, "")))
		}
		if area := layout.AreaOf(first); area != "" {
			w.WriteString(styled("Heading2", run(area, "")))
		}
		if asRows {
			w.rows(export, columns, export.Rows[start:end])
			continue
		}
		for _, row := range export.Rows[start:end] {
			w.block(export, columns, row)
		}
	}
}

func partName(r *spec.Requirement, mixed bool) string {
	switch {
	case r.NonFunctional:
		return string(spec.NonFunctionalSection)
	case mixed:
		return string(spec.FunctionalSection)
	}
	return "Requirements"
}

func (w *writer) rows(export *layout.Export, columns []int, rows [][]string) {
	widths, header := make([]int, len(columns)), make([]cell, len(columns))
	for i, column := range columns {
		header[i] = label(export.Columns[column].Name)
		switch export.Columns[column].Field {
		case spec.StatementField:
			widths[i] = 10
		case spec.IDField, spec.PriorityField, spec.PatternField:
			widths[i] = 3
		default:
			widths[i] = 6
		}
	}
	table := [][]cell{header}
	for _, row := range rows {
		cells := make([]cell, len(columns))
		for i, column := range columns {
			cells[i] = content(export.Columns[column], row[column])
		}
		table = append(table, cells)
	}
	w.table(widths, table, true)
}

func (w *writer) block(export *layout.Export, columns []int, row []string) {
	var table [][]cell
	for _, i := range columns {
		column := export.Columns[i]
		if row[i] == "" && column.Field != spec.StatementField && column.Field != spec.VerificationField {
			continue
		}
		value := content(column, row[i])
		if column.Field == spec.IDField {
			value = label(row[i])
		}
		table = append(table, []cell{label(column.Name), value})
	}
	w.table([]int{2, 7}, table, false)
}

// cell is text with a paragraph on each line.
type cell struct{ text, style string }

// labelStyle also keeps its row on one page with the next.
const labelStyle = "TableLabel"

func label(text string) cell { return cell{text, labelStyle} }

func content(column layout.Column, text string) cell {
	if column.Field == spec.StatementField {
		return cell{text, "Requirement"}
	}
	return cell{text: text}
}

// table shares the page between columns by their weights. One with no header is kept on one page.
func (w *writer) table(weights []int, rows [][]cell, hasHeader bool) {
	total := 0
	for _, weight := range weights {
		total += weight
	}
	fmt.Fprintf(w, `<w:tbl><w:tblPr><w:tblStyle w:val="RequirementTable"/><w:tblW w:w="%d" w:type="dxa"/>`, textWidth)
	// The table's style shades the first row, and the first column where that holds the labels.
	fmt.Fprintf(w, `<w:tblLayout w:type="fixed"/><w:tblLook w:firstRow="1" w:firstColumn="%t"/></w:tblPr><w:tblGrid>`, !hasHeader)
	for _, weight := range weights {
		fmt.Fprintf(w, `<w:gridCol w:w="%d"/>`, textWidth*weight/total)
	}
	w.WriteString("</w:tblGrid>")
	for i, row := range rows {
		w.WriteString("<w:tr>")
		if hasHeader && i == 0 {
			w.WriteString("<w:trPr><w:tblHeader/></w:trPr>")
		}
		for j, cell := range row {
			if w.WriteString("<w:tc>"); i == 0 { // in a fixed layout, the first row sets the widths
				fmt.Fprintf(w, `<w:tcPr><w:tcW w:w="%d" w:type="dxa"/></w:tcPr>`, textWidth*weights[j]/total)
			}
			for line := range strings.SplitSeq(cell.text, "\n") {
				w.WriteString(styled(cmp.Or(cell.style, "TableText"), run(line, "")))
			}
			w.WriteString("</w:tc>")
		}
		w.WriteString("</w:tr>")
	}
	// Word joins tables that have no paragraph between them.
	w.WriteString("</w:tbl>" + styled("TableGap"))
}
