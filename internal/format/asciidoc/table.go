package asciidoc

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// cellSpec is what may stand before a cell's bar, as in "2.3+^a|".
type cellSpec struct {
	columns, rows, copies int
	style                 byte
}

// tableReader fills rows with cells. Only the number of columns says where a row ends.
type tableReader struct {
	*reader
	grid markup.Grid
	// styles has a letter for each column. It is empty until the first line has shown how many there are.
	styles    string
	hasHeader bool
}

func (r *reader) table(whole, inside []line, c *container) {
	h, opening := &c.header, r.text(whole[0])
	t := tableReader{reader: r, styles: columnStyles(h.value(r.file, "cols"))}
	t.hasHeader = strings.Contains(h.options, "header") || len(inside) > 2 && !inside[0].Empty() && inside[1].Empty()
	t.hasHeader = t.hasHeader && !strings.Contains(h.options, "noheader")
	switch format, separator := h.value(r.file, "format"), h.value(r.file, "separator"); {
	case format == "tsv":
		t.separated(inside, '\t')
	case format == "csv", opening[0] == ',':
		t.separated(inside, cmp.Or(separator, ",")[0])
	case format == "dsv", opening[0] == ':':
		t.separated(inside, cmp.Or(separator, ":")[0])
	default:
		t.barred(inside, cmp.Or(separator, opening[:1]))
	}
	if t.endRow(); len(t.grid.Rows()) > 0 {
		r.add(c.place, outline.Block{Kind: outline.Table, Span: markup.Cover(whole), Rows: t.grid.Rows()})
	}
}

// columnStyles reads a value such as "1,2a", "3*" or "3".
func columnStyles(cols string) (styles string) {
	if n, err := strconv.Atoi(cols); err == nil {
		cols = strconv.Itoa(n) + "*"
	}
	for column := range strings.SplitSeq(strings.ReplaceAll(cols, ";", ","), ",") {
		column, style, n := strings.TrimSpace(column), "d", 1
		if strings.HasSuffix(column, "a") {
			style = "a"
		}
		if times, _, ok := strings.Cut(column, "*"); ok {
			n, _ = strconv.Atoi(times)
		}
		if cols != "" && len(styles) <= markup.MaxColumns {
			styles += strings.Repeat(style, min(max(n, 1), markup.MaxColumns+1))
		}
	}
	return styles
}

func (t *tableReader) endRow() { t.grid.EndRow(t.hasHeader && len(t.grid.Rows()) == 0) }

func (t *tableReader) separated(inside []line, separator byte) {
	markup.Fields(t.file, markup.Cover(inside), separator, func(field *source.Excerpt, at source.Span, endsRow bool) {
		file, asides := t.file, len(t.asides)
		t.file = field.File(file.Path)
		blocks := []outline.Block{{Text: t.inline(source.Span{End: len(t.file.Text)}, 0)}}
		t.file = file
		for i := asides; i < len(t.asides); i++ {
			t.asides[i] = field.Span(t.asides[i])
		}
		markup.Place(blocks, field)
		if t.fail(t.grid.Add(markup.CellOf(blocks, at), 1, 1), at.Start); endsRow {
			t.endRow()
		}
	})
}

func (t *tableReader) barred(inside []line, bar string) {
	spec, start, firstLine := cellSpec{}, -1, 0
	for _, l := range inside {
		text := t.text(l)
		if l.Indent == 0 && isComment(text) {
			if start < 0 {
				t.asides = append(t.asides, l.Span)
			}
			continue
		}
		if start < 0 && !l.Empty() {
			if !opensCell(text, bar) && !isDirective(text) {
				start = l.Start // the first bar was left out
			}
			firstLine = l.End
		}
		for from, at := 0, 0; t.err == nil; at += len(bar) {
			n := strings.Index(text[at:], bar)
			if n < 0 {
				break
			}
			if at += n; at > 0 && text[at-1] == '\\' {
				continue
			}
			next, length := specBetween(text, from, at)
			if start >= 0 {
				t.cell(source.Span{Start: start, End: l.Start + at - length}, spec, l.Start > firstLine)
			}
			from = at + len(bar)
			spec, start = next, l.Start+from
		}
	}
	if start >= 0 {
		t.cell(source.Span{Start: start, End: markup.Cover(inside).End}, spec, true)
	}
}

func opensCell(text, bar string) bool {
	before, _, found := strings.Cut(text, bar)
	_, length := specBefore(before)
	return found && length == len(before)
}

// specBetween is specBefore for a part of a line. After a bar, a specifier needs a space before it.
func specBetween(text string, from, to int) (spec cellSpec, length int) {
	if spec, length = specBefore(text[from:to]); from > 0 && length == to-from {
		return cellSpec{}, 0
	}
	return spec, length
}

// specBefore reads the specifier at the end of a text, and returns its length.
func specBefore(text string) (spec cellSpec, length int) {
	word := text[strings.LastIndexAny(text, " \t")+1:]
	rest := word
	if end := strings.IndexAny(word, "+*"); end > 0 {
		columns, rows, _ := strings.Cut(word[:end], ".")
		if end > 9 || strings.Trim(columns+rows, "0123456789") != "" {
			return cellSpec{}, 0
		}
		spec.columns, _ = strconv.Atoi(columns)
		spec.rows, _ = strconv.Atoi(rows)
		if rest = word[end+1:]; word[end] == '*' {
			spec = cellSpec{copies: spec.columns}
		}
	}
	rest = strings.TrimLeft(rest, "<^>")
	if len(rest) > 1 && rest[0] == '.' && strings.IndexByte("<^>", rest[1]) >= 0 {
		rest = rest[2:]
	}
	if len(rest) == 1 && strings.ContainsAny(rest, "adehlmsv") {
		spec.style, rest = rest[0], ""
	}
	if rest != "" {
		return cellSpec{}, 0
	}
	return spec, len(word)
}

func (t *tableReader) cell(span source.Span, spec cellSpec, pastFirstLine bool) {
	first, column := len(t.doc.Blocks), t.grid.Width()
	if spec.style == 0 && column < len(t.styles) {
		spec.style = t.styles[column]
	}
	if trimmed := strings.TrimRight(t.file.Slice(span), " \n"); spec.style != 'a' && !strings.Contains(trimmed, "\n") {
		t.paragraph(source.Span{Start: span.Start, End: span.Start + len(trimmed)}, place{})
	} else if lines := markup.Trim(markup.Split(t.file, span)); spec.style == 'a' && len(lines) > 0 {
		lines[0].Indent = 0
		t.blocks(lines, place{inTable: true})
	} else {
		t.paragraphs(lines)
	}
	cell := markup.CellOf(t.doc.Blocks[first:], source.Span{Start: span.Start, End: span.Start})
	t.doc.Blocks = t.doc.Blocks[:first]
	for range min(max(spec.copies, 1), markup.MaxColumns) {
		t.fail(t.grid.Add(cell, spec.rows, spec.columns), span.Start)
		if t.styles == "" && pastFirstLine {
			t.styles = strings.Repeat("d", t.grid.Width())
		}
		if t.styles != "" && t.grid.Width() >= len(t.styles) {
			t.endRow()
		}
	}
}

// paragraphs reads a cell in which only inline markup counts.
func (t *tableReader) paragraphs(lines []line) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && !lines[n].Empty() {
			n++
		}
		t.paragraph(markup.Cover(lines[:n]), place{})
		lines = markup.Trim(lines[n:])
	}
}
