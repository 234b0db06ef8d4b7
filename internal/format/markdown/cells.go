package markdown

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Rows are split here because goldmark drops a row's surplus cells without a word,
// and sees no table where the rule under the header has a cell too few.

// tableLength returns how many of the lines form a table from the first, or 0.
func (p *page) tableLength(lines []source.Span) int {
	first := p.slice(lines[0])
	ruled := len(lines) > 1 && isTableRule(p.slice(lines[1])) && strings.Contains(first, "|")
	if !ruled && (first[0] != '|' || strings.Count(first, "|") < 3) {
		return 0
	}
	n := 1
	for n < len(lines) && strings.Contains(p.slice(lines[n]), "|") {
		n++
	}
	return n
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \t—–") == "" && strings.Contains(line, "|") && strings.ContainsAny(line, "-—–")
}

// cells splits a row at its pipes. A pipe inside code divides only if the row would be short without it.
func (p *page) cells(row source.Span, want int) []source.Span {
	if cells := p.splitRow(row, want, true); len(cells) >= want {
		return cells
	}
	return p.splitRow(row, want, false)
}

func (p *page) splitRow(row source.Span, want int, skipCode bool) []source.Span {
	cells := make([]source.Span, 0, want)
	start := row.Start
	for i := row.Start; i < row.End; i++ {
		switch c := p.src[i]; {
		case c == '\\':
			i++
		case c == '`' && skipCode:
			i += strings.IndexByte(p.src[i+1:row.End], '`') + 1
		case c == '|':
			if i > row.Start {
				cells = append(cells, p.trim(source.Span{Start: start, End: i}))
			}
			start = i + 1
		}
	}
	if start < row.End {
		cells = append(cells, p.trim(source.Span{Start: start, End: row.End}))
	}
	return cells
}

// rows reads a table. Rows that a blank line or a comment has cut off from theirs have no header.
func (p *page) rows(lines []source.Span) []outline.Row {
	rows, want := make([]outline.Row, 0, len(lines)), 0
	p.inCell = true
	for i, line := range lines {
		if i > 0 && isTableRule(p.slice(line)) {
			rows[0].Header = rows[0].Header || i == 1
			continue
		}
		spans := p.cells(line, want)
		cells := make([]outline.Cell, len(spans))
		for k := range spans {
			cells[k] = outline.Cell{Text: p.text(spans[k : k+1]), Span: spans[k]}
		}
		if rows = append(rows, outline.Row{Cells: cells, Span: line}); want == 0 {
			want = min(len(cells), maxColumns)
		}
	}
	p.inCell = false
	return rows
}

// maxColumns bounds the work that a row costs beyond its own length.
const maxColumns = 64
