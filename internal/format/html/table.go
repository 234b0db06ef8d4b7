package html

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

type table struct {
	markup.Grid
	// hasData is set once the current row has a cell that is no header.
	hasData bool
	// arranges is set for a table that only arranges the page.
	arranges bool
}

func (r *reader) openTablePart(e *element, a *attributes) {
	switch e.tag {
	case atom.Table:
		r.keepEmptyItem()
		e.table = &table{arranges: a.role == "presentation"}
		e.tables++
	case atom.Thead, atom.Tbody, atom.Tfoot:
		e.inHeader = e.tag == atom.Thead
	case atom.Td, atom.Th:
		e.rows, e.columns, e.depth = number(a.rowspan, 1), number(a.colspan, 1), 0
	}
}

func (r *reader) closeTablePart(e *element) {
	owner := e
	if e.tag != atom.Table {
		owner = r.nearest(atom.Table)
	}
	if owner == nil {
		return
	}
	switch t := owner.table; e.tag {
	case atom.Td, atom.Th:
		blocks := r.doc.Blocks[e.first:]
		t.hasData = t.hasData || e.tag == atom.Td && !e.inHeader
		t.arranges = t.arranges || len(blocks) > 2 && slices.ContainsFunc(blocks, func(b outline.Block) bool { return b.Kind == outline.Heading })
		cell := markup.CellOf(blocks, source.Span{Start: r.token.Start, End: r.token.Start})
		r.doc.Blocks = r.doc.Blocks[:e.first]
		r.fail(t.Add(cell, e.rows, min(e.columns, 64))) // pages say colspan="100" or "999" for "all"
	case atom.Tr:
		t.EndRow(!t.hasData)
		t.hasData = false
	case atom.Table:
		t.EndRow(false)
		r.addTable(e)
	}
}

func (r *reader) addTable(e *element) {
	rows := e.table.Rows()
	if len(rows) == 0 {
		return
	}
	if !e.table.arranges && (len(rows) > 1 || len(rows[0].Cells) > 1) {
		span := source.Span{Start: e.start, End: r.token.End}
		block := outline.Block{Kind: outline.Table, Span: span, Rows: rows, Depth: e.depth, Quoted: e.quoted, Hidden: e.hidden}
		r.doc.Blocks = append(r.doc.Blocks, block)
		return
	}
	for _, row := range rows {
		for _, cell := range row.Cells {
			if cell.Blocks != nil {
				r.doc.Blocks = append(r.doc.Blocks, cell.Blocks...)
			} else if !cell.Merged && (!cell.Empty() || len(cell.Marks) > 0) {
				r.doc.Blocks = append(r.doc.Blocks, outline.Block{Text: cell.Text, Span: cell.Span})
			}
		}
	}
}
