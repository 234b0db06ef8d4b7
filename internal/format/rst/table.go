package rst

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

func isGridBorder(text string) bool {
	return len(text) >= 3 && text[0] == '+' && text[1] != '+' && text[len(text)-1] == '+' && strings.Trim(text, "+-=") == ""
}

func isSimpleBorder(text string) bool {
	return strings.HasPrefix(text, "=") && strings.Contains(text, " ") && strings.Trim(text, "= ") == ""
}

// drawnCell is a cell of a table that is drawn with characters.
type drawnCell struct {
	row, column, rows, columns int
	parts                      []source.Span // one for each line
}

// offsets returns where a line has each of some columns, which count from the start of the table, or else its end.
func (r *reader) offsets(l line, margin int, columns, into []int) []int {
	at, column := l.Start, l.Indent-margin
	for _, wanted := range columns {
		for at < l.End {
			c, size := utf8.DecodeRuneInString(r.file.Text[at:l.End])
			w := columnsOf(c)
			if column >= wanted && w > 0 {
				break
			}
			at, column = at+size, column+w
		}
		into = append(into, at)
	}
	return into
}

func columnsOf(c rune) int {
	if c < 0x300 {
		return 1
	}
	switch kind := width.LookupRune(c).Kind(); {
	case unicode.Is(unicode.Mn, c):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}

func (r *reader) gridTable(lines []line, in place) int {
	n := 1
	for n < len(lines) && !lines[n].Empty() && strings.ContainsAny(r.text(lines[n])[:1], "+|") {
		n++
	}
	lines = lines[:n]
	var edges []int
	for _, l := range lines {
		for i, text := 0, r.text(l); i < len(text) && text[0] == '+' && len(edges) <= markup.MaxColumns && isCorner(text, i); i++ {
			if at, found := slices.BinarySearch(edges, i); text[i] == '+' && !found {
				edges = slices.Insert(edges, at, i)
			}
		}
	}
	if len(edges) > markup.MaxColumns {
		r.fail(markup.ErrTooWide, lines[0].Start)
	} else if cells, headers := r.gridCells(lines, edges); cells != nil {
		r.drawnTable(cells, headers, lines, in)
	} else {
		r.code(lines, "", in)
	}
	return n
}

func isCorner(border string, i int) bool {
	return border[i] == '+' || border[i] == '-' || border[i] == '='
}

// gridCells returns the cells of a grid by row, and how many rows are headers. It returns none if the lines do not line up.
func (r *reader) gridCells(lines []line, edges []int) (cells []*drawnCell, headers int) {
	text, last := r.file.Text, len(edges)-1
	owners, row := make([]*drawnCell, last), -1
	var at []int
	for _, l := range lines {
		if at = r.offsets(l, l.Indent, edges, at[:0]); at[last] != l.End-1 {
			if at = r.bars(l, at[:0]); len(at) != len(edges) {
				return nil, 0
			}
		}
		ruled := false
		for k := 0; k < last; {
			if isGridBorder(text[at[k] : at[k+1]+1]) {
				if text[at[k]+1] == '=' {
					headers = row + 1
				}
				owners[k], ruled = nil, true
				k++
				continue
			}
			if owners[k] == nil {
				end := k + 1
				for end < last && text[at[end]] != '|' && text[at[end]] != '+' {
					end++
				}
				owners[k] = &drawnCell{row: row, column: k, columns: end - k}
				cells = append(cells, owners[k])
			}
			cell := owners[k]
			_, bar := utf8.DecodeRuneInString(text[at[k]:])
			cell.rows = row - cell.row + 1
			cell.parts = append(cell.parts, source.Span{Start: min(at[k]+bar, at[k+cell.columns]), End: at[k+cell.columns]})
			k += cell.columns
		}
		if ruled {
			row++
		}
	}
	return cells, headers
}

// bars returns where a line has a bar, for one that is out of line because programs disagree on the width of a symbol.
func (r *reader) bars(l line, into []int) []int {
	for at := l.Start; at < l.End; at++ {
		if r.file.Text[at] == '|' && (at == l.Start || r.file.Text[at-1] != '\\') {
			into = append(into, at)
		}
	}
	return into
}

func (r *reader) simpleTable(lines []line, in place) int {
	border, margin := r.text(lines[0]), lines[0].Indent
	var starts []int
	for i := range len(border) {
		if border[i] == '=' && (i == 0 || border[i-1] == ' ') {
			starts = append(starts, i)
		}
	}
	if len(starts) > markup.MaxColumns {
		r.fail(markup.ErrTooWide, lines[0].Start)
		return 1
	}
	var cells []*drawnCell
	var at []int
	rows, headers, n := 0, 0, 1
	for ; n < len(lines); n++ {
		l := lines[n]
		if text := r.text(l); isSimpleBorder(text) {
			if n+1 == len(lines) || lines[n+1].Empty() || headers > 0 {
				r.drawnTable(cells, headers, lines[:n+1], in)
				return n + 1
			}
			headers = rows
			continue
		} else if strings.HasPrefix(text, "--") && strings.Trim(text, "- ") == "" {
			continue
		}
		at = append(r.offsets(l, margin, starts, at[:0]), l.End)
		if rows == 0 || at[0] < at[1] {
			for column := range starts {
				cells = append(cells, &drawnCell{row: rows, column: column})
			}
			rows++
		}
		for column, cell := range cells[len(cells)-len(starts):] {
			cell.parts = append(cell.parts, source.Span{Start: at[column], End: at[column+1]})
		}
	}
	r.code(lines, "", in) // the table has no end
	return n
}

func (r *reader) drawnTable(cells []*drawnCell, headers int, lines []line, in place) {
	var grid markup.Grid
	for i, cell := range cells {
		r.fail(grid.Add(r.drawn(cell.parts), cell.rows, cell.columns), cell.parts[0].Start)
		if i+1 == len(cells) || cells[i+1].row != cell.row {
			grid.EndRow(cell.row < headers)
		}
	}
	r.file.Rigid = append(r.file.Rigid, markup.Cover(lines))
	r.add(in, outline.Block{Kind: outline.Table, Span: markup.Cover(lines), Rows: grid.Rows()})
}

func (r *reader) drawn(parts []source.Span) outline.Cell {
	if len(parts) == 1 {
		return r.cell([]line{line{Span: parts[0]}.After(r.file, 0)})
	}
	var excerpt source.Excerpt
	for _, part := range parts {
		excerpt.Copy(r.file.Slice(part), part.Start)
		excerpt.Replace("\n", source.Span{Start: part.End, End: part.End})
	}
	return r.excerptCell(&excerpt, parts[0])
}

func (r *reader) cell(lines []line) outline.Cell {
	first, span := len(r.doc.Blocks), markup.Cover(lines)
	r.blocks(lines, place{})
	cell := markup.CellOf(r.doc.Blocks[first:], span)
	r.doc.Blocks = r.doc.Blocks[:first]
	return cell
}

func (r *reader) excerptCell(excerpt *source.Excerpt, span source.Span) outline.Cell {
	file, first := r.file, len(r.doc.Blocks)
	r.file = excerpt.File(file.Path)
	r.blocks(markup.Split(r.file, source.Span{End: len(r.file.Text)}), place{})
	if r.file = file; r.err != nil {
		r.errAt = span.Start
	}
	markup.Place(r.doc.Blocks[first:], excerpt)
	cell := markup.CellOf(r.doc.Blocks[first:], span)
	r.doc.Blocks = r.doc.Blocks[:first]
	return cell
}

// items returns the bodies of the items of a bullet list. It reports false if the lines hold anything else.
func (r *reader) items(lines []line) (bodies [][]line, ok bool) {
	for lines = markup.Trim(lines); len(lines) > 0; {
		length := bulletLength(r.text(lines[0]))
		if length == 0 {
			return nil, false
		}
		body := lines[:indented(lines, lines[0].Indent)]
		body[0] = body[0].After(r.file, length)
		bodies, lines = append(bodies, body), lines[len(body):]
	}
	return bodies, true
}

func (r *reader) listTable(d *directive, in place) {
	var grid markup.Grid
	headers, _ := strconv.Atoi(r.file.Slice(d.option("header-rows")))
	rows, ok := r.items(slices.Clone(d.content))
	for i := 0; ok && i < len(rows); i++ {
		var cells [][]line
		cells, ok = r.items(rows[i])
		for _, cell := range cells {
			r.fail(grid.Add(r.cell(r.aligned(cell)), 1, 1), cell[0].Start)
		}
		grid.EndRow(i < headers)
	}
	if !ok {
		r.blocks(d.content, in)
		return
	}
	r.add(in, outline.Block{Kind: outline.Table, Span: d.span, Rows: grid.Rows()})
}

func (r *reader) csvTable(d *directive, in place) {
	if name := r.file.Slice(d.option("file")); name != "" {
		markup.Omit(r.doc, "the included file "+name)
	}
	separator := byte(',')
	if delimiter := r.file.Slice(d.option("delim")); len(delimiter) == 1 {
		separator = delimiter[0]
	}
	var grid markup.Grid
	read := func(span source.Span, separator byte, headers int) {
		markup.Fields(r.file, span, separator, func(field *source.Excerpt, at source.Span, endsRow bool) {
			if r.fail(grid.Add(r.excerptCell(field, at), 1, 1), at.Start); endsRow {
				grid.EndRow(len(grid.Rows()) < headers)
			}
		})
		grid.EndRow(len(grid.Rows()) < headers)
	}
	read(d.option("header"), ',', 1)
	headers, _ := strconv.Atoi(r.file.Slice(d.option("header-rows")))
	read(markup.Cover(d.content), separator, len(grid.Rows())+headers)
	if len(grid.Rows()) > 0 {
		r.add(in, outline.Block{Kind: outline.Table, Span: d.span, Rows: grid.Rows()})
	}
}
