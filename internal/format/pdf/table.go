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
			inner := between(p.horizontals, edge.from+3, edge.to-3)
			return slices.ContainsFunc(inner, func(h rule) bool { return h.from-4 < edge.at && edge.at < h.to+4 })
		}
		if !p.isDivided(shared) && !slices.ContainsFunc(shared, isTouched) {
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

// rowStarts marks the lines that open a row: those after a rule, or, where rules do not part the rows,
// those that open the first column anew.
func rowStarts(lines []line, columns [][]int, rules []rule) []bool {
	starts, ruled := make([]bool, len(lines)), 0
	for i := range lines {
		if starts[i] = i == 0 || len(between(rules, lines[i-1][0].middle(), lines[i][0].middle())) > 0; starts[i] {
			ruled++
		}
	}
	used := slices.Concat(columns...)
	first := slices.Min(used)
	if ruled > 2 || first > 1 || first == slices.Max(used) { // the last two are the middle of one long row
		return starts
	}
	type placed struct{ order, line, column int }
	var sequence []placed
	for i, l := range lines {
		for j, w := range l {
			sequence = append(sequence, placed{w.order, i, columns[i][j]})
		}
	}
	slices.SortFunc(sequence, func(a, b placed) int { return a.order - b.order })
	// The first cell may stand in the middle of its row, so the row starts at the highest line that is drawn after it.
	top, last := 0, -1
	for k, w := range sequence {
		if w.column == first {
			follows := k > 0 && sequence[k-1].column == first
			if last < 0 && k > 0 || last >= 0 && w.line > last && !isWrapped(lines[last], lines[w.line], follows) {
				starts[top], top = true, w.line
			}
			last = w.line
		}
		top = min(top, w.line)
	}
	starts[top] = true
	return starts
}

// isWrapped reports a line whose first piece goes on from that of one above. follows says that it is drawn right after that.
func isWrapped(above, l line, follows bool) bool {
	if l[0].base-above[0].base > 1.7*l[0].size {
		return false
	}
	return follows || strings.HasSuffix(above[0].text(), "-") || startsLower(l[0].text()) && len(l) > 1 && startsLower(l[1].text())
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

// absorbs adds what opens the next page to the last row, if all of it stands under that row's later cells.
func (t *table) absorbs(next part) bool {
	pieces := []piece{next.text}
	if next.table != nil {
		pieces = nil
		for _, c := range slices.Concat(next.table.rows...) {
			pieces = append(pieces, c.pieces...)
		}
	}
	last, columns := t.rows[len(t.rows)-1], make([]int, len(pieces))
	first := slices.IndexFunc(last, func(c cell) bool { return len(c.pieces) > 0 })
	for i, w := range pieces {
		columns[i] = slices.IndexFunc(last, func(c cell) bool { return len(c.pieces) > 0 && math.Abs(c.pieces[0].left-w.left) < 2 })
		if columns[i] <= first || w.right > t.rights[columns[i]]+3*w.size {
			return false
		}
	}
	for i, w := range pieces {
		last[columns[i]].pieces = append(last[columns[i]].pieces, w)
	}
	return true
}

// goesOn reports a row that the end of a page has cut from the one before: it lacks that one's first cell, or opens in mid-sentence.
func goesOn(last, row []cell) bool {
	first := slices.IndexFunc(last, func(c cell) bool { return len(c.pieces) > 0 })
	if first < 0 {
		return false
	}
	if above := last[first].pieces; len(row[first].pieces) == 0 || strings.HasSuffix(above[len(above)-1].text(), "-") {
		return true
	}
	return startsLower(row[first].pieces[0].text()) && slices.ContainsFunc(last, func(c cell) bool { return isCut(c.pieces) })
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
