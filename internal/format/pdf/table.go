package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// table is rows of cells, each of which is the lines in it.
type table struct {
	rows [][]cell
	// rights are where the text of each column may reach.
	rights []float64
}

type cell struct {
	pieces []piece
	merged bool
}

// part is a line of running text or a table.
type part struct {
	text  piece
	table *table
}

// parts divides some lines of a page into running text and tables.
func (p *page) parts(lines []line) (parts []part) {
	var loose []line
	for len(lines) > 0 {
		n := p.ruledLength(lines)
		if n == 0 {
			loose, lines = append(loose, p.tidied(lines[0])), lines[1:]
			continue
		}
		parts = append(append(parts, p.looseParts(loose)...), part{table: p.ruledTable(lines[:n])})
		loose, lines = nil, lines[n:]
	}
	return append(parts, p.looseParts(loose)...)
}

// edgesAt returns the vertical rules that pass a line.
func (p *page) edgesAt(l line) (edges []rule) {
	for _, v := range p.verticals {
		if v.covers(l[0].middle()) && !slices.ContainsFunc(l, func(w piece) bool { return w.left+2 < v.at && v.at < w.right-2 }) {
			edges = append(edges, v)
		}
	}
	return edges
}

// isDivided reports a line in a table: one with three edges, or with an edge that has text on both sides. A frame has neither.
func (p *page) isDivided(edges []rule) bool {
	return len(edges) > 2 || slices.ContainsFunc(edges, func(edge rule) bool {
		before, after := false, false
		for _, l := range p.lines {
			if edge.covers(l[0].middle()) {
				before, after = before || l[0].left < edge.at-2, after || l[len(l)-1].right > edge.at+2
			}
		}
		return before && after
	})
}

// ruledLength counts the lines of the ruled table that some lines open with.
func (p *page) ruledLength(lines []line) int {
	edges := p.edgesAt(lines[0])
	if !p.isDivided(edges) {
		return 0
	}
	n := 1
	for ; n < len(lines); n++ {
		next := p.edgesAt(lines[n])
		shared := slices.DeleteFunc(slices.Clone(next), func(edge rule) bool { return !slices.Contains(edges, edge) })
		// A frame around the page goes on too, but no rule of the table touches it.
		isTouched := func(edge rule) bool {
			return slices.ContainsFunc(between(p.horizontals, edge.from+3, edge.to-3), func(h rule) bool { return h.from-4 < edge.at && edge.at < h.to+4 })
		}
		if !(len(shared) > 0 && p.isDivided(shared)) && !slices.ContainsFunc(shared, isTouched) {
			break
		}
		edges = next
	}
	return n
}

func (p *page) ruledTable(lines []line) *table {
	var edges []float64
	for _, l := range lines {
		for _, edge := range p.edgesAt(l) {
			if i, _ := slices.BinarySearch(edges, edge.at-4); i == len(edges) || edges[i] > edge.at+4 {
				edges = slices.Insert(edges, i, edge.at)
			}
		}
	}
	columns := make([][]int, len(lines))
	for i, l := range lines {
		own := p.edgesAt(l)
		for _, w := range l {
			column := 0
			if left := between(own, math.Inf(-1), w.left+2); len(left) > 0 {
				column, _ = slices.BinarySearch(edges, left[len(left)-1].at+4.01)
			}
			columns[i] = append(columns[i], column)
		}
	}
	return p.table(lines, columns, edges)
}

// table puts pieces into cells. columns has the column of each piece of each line, and edges the places between columns.
func (p *page) table(lines []line, columns [][]int, edges []float64) *table {
	t := &table{rights: make([]float64, len(edges)+1)}
	// Unlike an underline, a rule between rows reaches an edge.
	rules := slices.DeleteFunc(slices.Clone(between(p.horizontals, lines[0][0].middle(), lines[len(lines)-1][0].middle())), func(h rule) bool {
		return !slices.ContainsFunc(edges, func(edge float64) bool { return h.from-3 < edge && edge < h.to+3 }) || p.isUnderline(h, lines)
	})
	starts := rowStarts(lines, columns, rules)
	for i, l := range lines {
		if starts[i] {
			row := make([]cell, len(edges)+1)
			if ruled := between(rules, lines[max(i-1, 0)][0].middle(), l[0].middle()); len(ruled) > 0 {
				for column := 1; column < len(edges); column++ {
					row[column].merged = !crosses(ruled, math.Inf(-1), math.Inf(1), (edges[column-1]+edges[column])/2)
				}
			}
			t.rows = append(t.rows, row)
		}
		for j, w := range l {
			row, column := len(t.rows)-1, columns[i][j]
			for t.rows[row][column].merged {
				row--
			}
			t.rows[row][column].pieces = append(t.rows[row][column].pieces, w)
			t.rights[column] = pick(t.rights[column] == 0, w.right, max(t.rights[column], w.right))
		}
	}
	for column := 1; column < len(edges); column++ {
		t.rights[column] = min(max(t.rights[column], edges[column]-12), edges[column])
	}
	return t
}

func (p *page) isUnderline(h rule, lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return slices.ContainsFunc(l, func(w piece) bool {
			return w.base-w.size/2 < h.at && h.at < w.base+w.size/4 && h.from > w.left-1.5 && h.to < w.right+w.size/2
		})
	})
}

// rowStarts marks the lines that open a row: those after a rule, or, where rules do not part the rows, those that open the first column anew.
func rowStarts(lines []line, columns [][]int, rules []rule) []bool {
	starts, ruled := make([]bool, len(lines)), 0
	for i := range lines {
		if starts[i] = i == 0 || len(between(rules, lines[i-1][0].middle(), lines[i][0].middle())) > 0; starts[i] {
			ruled++
		}
	}
	used := slices.Concat(columns...)
	first := slices.Min(used)
	if first > 1 || first == slices.Max(used) { // this is the middle of one long row
		return starts
	}
	gapBefore := func(i int) float64 { return lines[i][0].base - lines[i-1][0].base }
	last := -1 // the last line that has text in the first column
	for i := 0; i < len(lines) && ruled <= 2; i++ {
		if starts[i] {
			last = -1
		}
		if columns[i][0] != first {
			continue
		}
		if last >= 0 && !isWrapped(lines[last], lines[i]) {
			start := i
			for j := i - 1; j > last; j-- { // the first cell may stand in the middle of its row
				if gapBefore(j) > gapBefore(start)*1.15 && gapBefore(j) > 1.4*lines[j][0].size && gapBefore(i) < 1.4*lines[i][0].size {
					start = j
				}
			}
			starts[start] = true
		}
		last = i
	}
	return starts
}

// isWrapped reports a line whose first piece goes on from the first piece of the one above.
func isWrapped(above, l line) bool {
	if l[0].base-above[0].base > 1.5*l[0].size {
		return false
	}
	return len(l) == 1 || strings.HasSuffix(above[0].text(), "-") || slices.ContainsFunc(l[:2], func(w piece) bool { return startsLower(w.text()) })
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	word, _, _ := strings.Cut(text, " ")
	return unicode.IsLower(first) && !strings.ContainsAny(word, "0123456789_")
}

// continuedBy appends the table that opens the next page, if it has the same columns.
func (t *table) continuedBy(next *table) bool {
	if len(next.rights) != len(t.rights) {
		return false
	}
	rows := next.rows
	if len(rows) > 0 && rowText(rows[0]) == rowText(t.rows[0]) { // the header again
		rows = rows[1:]
	}
	if last := t.rows[len(t.rows)-1]; len(rows) > 0 && goesOn(last, rows[0]) {
		for column := range last {
			last[column].pieces = append(last[column].pieces, rows[0][column].pieces...)
			last[column].merged = last[column].merged && len(last[column].pieces) == 0
		}
		rows = rows[1:]
	}
	t.rows = append(t.rows, rows...)
	return true
}

// goesOn reports a row that the end of a page has cut from the one before: it lacks that one's first cell, or opens in mid-sentence.
func goesOn(last, row []cell) bool {
	first := slices.IndexFunc(last, func(c cell) bool { return len(c.pieces) > 0 })
	if first < 0 {
		return false
	}
	return len(row[first].pieces) == 0 || slices.ContainsFunc(last, func(c cell) bool { return len(c.pieces) > 0 && isCut(c.pieces) }) &&
		startsLower(row[first].pieces[0].text())
}

func isCut(pieces []piece) bool {
	return len(pieces) > 1 && !endsSentence(pieces[len(pieces)-1].text())
}

func rowText(row []cell) (text string) {
	for _, c := range row {
		for _, w := range c.pieces {
			text += w.text()
		}
		text += "|"
	}
	return text
}
