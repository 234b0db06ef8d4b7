// Package pdf reads the text layer of a PDF, and finds its paragraphs, lists, headings and tables from where the words stand.
package pdf

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// ErrNoText is the cause for a file whose words cannot be read, although it opens.
var ErrNoText = errors.New("run text recognition (OCR) on it, or check the file that it was made from")

// Is reports whether some bytes open as a PDF does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("%PDF-")) }

// Read returns the outline of a PDF. The line of a position in it is the page.
func Read(name string, data []byte) (*outline.Document, error) {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return nil, source.Errorf(name, 0, "this is named like a PDF, but is none")
	}
	// PDFium would read what is left of a file that is cut off, and say nothing of the rest.
	if !bytes.Contains(data[max(len(bytes.TrimRight(data, "\x00"))-2048, 0):], []byte("%%EOF")) {
		return nil, &source.Error{Path: name, Err: errDamaged}
	}
	pages, err := extract(name, data)
	if err != nil {
		return nil, err
	}
	if err := checkLegible(name, pages); err != nil {
		return nil, err
	}
	doc, text := compose(pages)
	doc.File = text.File(name, data)
	return doc, nil
}

// isScan reports a page that is one picture, with at most a stamp or a number as text.
func (p *page) isScan() bool { return p.pictured > 0.75 && p.glyphs < 100 }

func checkLegible(name string, pages []*page) error {
	glyphs, illegible, scans := 0, 0, 0
	for _, p := range pages {
		if glyphs, illegible = glyphs+p.glyphs, illegible+p.illegible; p.isScan() {
			scans++
		}
	}
	switch {
	case glyphs == 0 || 2*scans > len(pages):
		return source.Errorf(name, 0, "this PDF has no text layer: it is a scan, or a drawing; %w", ErrNoText)
	case 10*illegible > glyphs:
		return source.Errorf(name, 0, "the fonts of this PDF do not say which letters they draw; %w", ErrNoText)
	}
	return nil
}

// composer turns paragraphs and tables into blocks, and collects their text.
type composer struct {
	*typography
	text  source.Composer
	pages []*page
	// headings are the sizes and depths of number that were met.
	headings []rank
}

// rank orders headings: by their size, and then by how many parts their number has.
type rank struct{ size, parts int }

func compose(pages []*page) (*outline.Document, *source.Composer) {
	doc := new(outline.Document)
	for n, p := range pages {
		for _, l := range p.lines {
			for i := range l {
				l[i].page = n
			}
		}
		if p.pictured > 0.05 {
			markup.Picture(doc)
		}
	}
	size := usualSize(pages)
	running := dropRunning(pages, size)
	c := &composer{typography: measure(pages, size), pages: pages}
	doc.Blocks = c.body(partsOf(pages))
	c.rankHeadings(doc.Blocks)
	for _, w := range running {
		doc.Blocks = append(doc.Blocks, c.aside(w, "in a running head or foot"))
	}
	for n, p := range pages {
		if p.isScan() && p.glyphs == 0 && n > 0 && n < len(pages)-1 { // a cover is often a picture
			doc.Unread = append(doc.Unread, outline.Unread{
				Span: c.text.Add("", n+1, placeOf(n)), Message: "this page is a scan, so nothing on it was checked", Help: ErrNoText.Error(),
			})
		}
		if strings.Count(p.turned, " ") > 3 {
			doc.Blocks = append(doc.Blocks, c.aside(piece{runs: []run{{text: p.turned}}, page: n}, "at an angle to the rest of its page"))
		}
	}
	return doc, &c.text
}

func (c *composer) aside(w piece, where string) outline.Block {
	block := c.paragraph(paragraph{w}, 0)
	block.Hidden = where
	return block
}

// partsOf returns the parts of all pages, with each table that goes on over a page's end as one.
func partsOf(pages []*page) (all []part) {
	for _, p := range pages {
		parts := p.parts(p.lines)
		if last := len(all) - 1; last >= 0 && all[last].table != nil {
			t := all[last].table
			for len(parts) > 0 && t.absorbs(parts[0]) {
				parts = parts[1:]
			}
			if len(parts) > 0 && parts[0].table != nil && t.continuedBy(parts[0].table) {
				parts = parts[1:]
			}
		}
		all = append(all, parts...)
	}
	return all
}

func (c *composer) body(parts []part) (blocks []outline.Block) {
	var lines []piece
	margin := func(w *piece) float64 { return cmp.Or(w.margin, c.margins[int(c.pages[w.page].edge.width())]) }
	for _, p := range parts {
		if p.table == nil {
			lines = append(lines, p.text)
			continue
		}
		used := p.table.usedColumns()
		if len(used) == 1 { // a box
			for _, row := range p.table.rows {
				for _, w := range linesIn(row[used[0]]) {
					w.margin = p.table.rights[used[0]]
					lines = append(lines, w)
				}
			}
			continue
		}
		blocks, lines = append(c.flow(blocks, lines, margin, true), c.table(p.table, used)), nil
	}
	return c.flow(blocks, lines, margin, true)
}

func (t *table) usedColumns() (used []int) {
	for column := range t.rights {
		if slices.ContainsFunc(t.rows, func(row []cell) bool { return len(row[column].pieces) > 0 }) {
			used = append(used, column)
		}
	}
	return used
}

// linesIn returns the lines of a cell, whose pieces are in reading order.
func linesIn(c cell) (lines []piece) {
	for pieces := c.pieces; len(pieces) > 0; {
		n := 1
		for n < len(pieces) && pieces[n].page == pieces[0].page && pieces[n].base-pieces[0].base < 0.35*pieces[0].size {
			n++
		}
		whole := line(pieces[:n]).joined()
		whole.tabbed = whole.tabbed && !isJustified(pieces[:n]) && (n == 2 && isNumbering(pieces[0].text()) || isBullet(pieces[0].text()))
		lines, pieces = append(lines, whole), pieces[n:]
	}
	return lines
}

func (c *composer) table(t *table, used []int) outline.Block {
	block := outline.Block{Kind: outline.Table}
	for i, row := range t.rows {
		out := outline.Row{Header: i == 0 && len(t.rows) > 1, Span: c.text.Add("", firstPage(row)+1, placeOf(firstPage(row)))}
		for j, column := range used {
			lines := linesIn(row[column])
			rejoinCodes(lines)
			blocks := c.flow(nil, lines, func(*piece) float64 { return t.rights[column] }, false)
			next := markup.CellOf(blocks, source.Span{Start: out.Span.End, End: out.Span.End})
			out.Header = out.Header && !slices.ContainsFunc(lines, func(w piece) bool { return !isAllBold(&w) })
			if out.Span.End = max(out.Span.End, next.Span.End); row[column].merged {
				next = block.Rows[i-1].Cells[j]
				next.Merged, next.Blocks = true, nil
			}
			out.Cells = append(out.Cells, next)
		}
		block.Rows = append(block.Rows, out)
	}
	block.Span = source.Span{Start: block.Rows[0].Span.Start, End: block.Rows[len(block.Rows)-1].Span.End}
	return block
}

func firstPage(row []cell) int {
	for _, c := range row {
		if len(c.pieces) > 0 {
			return c.pieces[0].page
		}
	}
	return 0
}

func placeOf(page int) string { return "page " + strconv.Itoa(page+1) }

// flow appends the blocks of some running text.
func (c *composer) flow(blocks []outline.Block, lines []piece, margin func(*piece) float64, withHeadings bool) []outline.Block {
	var indents []float64 // of the lists that are open
	for _, p := range c.paragraphs(lines, margin) {
		first := &p[0]
		marker, number := markerOf(first)
		isHeading := withHeadings && c.isHeading(p, marker)
		if isHeading {
			marker, indents = "", nil
		}
		for len(indents) > 0 && first.left < indents[len(indents)-1]+first.size/2 {
			indents = indents[:len(indents)-1]
		}
		block := c.paragraph(p, len(marker))
		switch {
		case isContents(p[len(p)-1].text()):
			block.Hidden = "in the table of contents"
		case isHeading:
			block.Kind = outline.Heading
			word, _, _ := strings.Cut(block.Plain, " ")
			parts := pick(isNumbering(word), strings.Count(strings.TrimRight(word, ".0"), ".")+1, 0)
			c.headings = append(c.headings, rank{halves(first.size), parts})
		case marker != "" && len(indents) < markup.MaxDepth:
			indents = append(indents, first.left)
			block.Kind, block.Number = outline.Item, markup.Number(number, source.Span{Start: block.Span.Start, End: block.Span.Start + len(marker)})
		}
		block.Depth = uint8(len(indents))
		blocks = append(blocks, block)
	}
	return blocks
}

func (c *composer) isHeading(p paragraph, marker string) bool {
	last := p[len(p)-1].text()
	if len(p) > 2 || isBullet(marker) || strings.HasSuffix(last, ".") || isContents(last) || !strings.ContainsFunc(last, unicode.IsLetter) {
		return false
	}
	isTitle := len(p) == 1 && !strings.HasSuffix(last, ":") && strings.Count(last, " ") < 12
	return p[0].size > 1.12*c.size || isTitle && isAllBold(&p[0]) && p[0].size > 0.95*c.size
}

func (c *composer) rankHeadings(blocks []outline.Block) {
	order := func(a, b rank) int { return cmp.Or(b.size-a.size, cmp.Or(a.parts, 9)-cmp.Or(b.parts, 9)) }
	ranks, own := slices.Compact(slices.SortedFunc(slices.Values(c.headings), order)), c.headings
	for i := range blocks {
		if blocks[i].Kind == outline.Heading {
			blocks[i].Level, own = uint8(min(slices.Index(ranks, own[0])+1, markup.MaxDepth)), own[1:]
		}
	}
}

// paragraph adds a paragraph's text to the file, one part for each page that it stands on. Its block leaves out a marker of some length.
func (c *composer) paragraph(p paragraph, marker int) (block outline.Block) {
	var text outline.TextBuilder
	for end := 0; end < len(p); {
		var runs []run
		start := end
		for ; end < len(p) && p[end].page == p[start].page; end++ {
			runs = append(runs, c.withEnding(p, end)...)
		}
		span := c.text.Add((&piece{runs: runs}).text(), p[start].page+1, placeOf(p[start].page))
		if block.Span.End = span.End; start == 0 {
			block.Span.Start = span.Start
		}
		for _, r := range runs {
			skipped := min(marker, len(r.text))
			from := source.Span{Start: span.Start + skipped, End: span.Start + len(r.text)}
			text.Add(outline.Run{Text: r.text[skipped:], From: from, Look: r.look})
			marker, span.Start = marker-skipped, span.Start+len(r.text)
		}
	}
	block.Text = text.Text()
	return block
}

// withEnding returns the runs of a paragraph's ith line, with what joins it to the next.
func (c *composer) withEnding(p paragraph, i int) []run {
	runs, text := slices.Clone(p[i].runs), p[i].text()
	switch last := &runs[len(runs)-1]; {
	case i+1 == len(p), p[i].broken:
	case c.dropsHyphen(text, p[i+1].text()):
		last.text = strings.TrimSuffix(last.text, "-")
	case !strings.HasSuffix(text, "-") || strings.HasSuffix(text, " -"):
		last.text += " "
	}
	return runs
}

// rejoinCodes mends an ID that a narrow cell has broken over its lines, as in "REQ_0" and "12".
func rejoinCodes(lines []piece) {
	if len(lines) < 2 || len(lines) > 3 {
		return
	}
	whole := ""
	for i := range lines {
		whole += lines[i].text()
	}
	isCodePart := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.", r) }
	isCode := strings.TrimFunc(whole, isCodePart) == "" && strings.ContainsFunc(whole, unicode.IsDigit)
	isBroken := isCode && lines[1].width() < 0.8*lines[0].width()
	for i := range lines {
		lines[i].broken = isBroken
	}
}
