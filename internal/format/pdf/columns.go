package pdf

import (
	"math"
	"slices"
	"strings"
)

// tidied joins the pieces of a line that no gutter parts: those that touch, a marker with its text, and justified words.
func (p *page) tidied(l line) line {
	if isJustified(l) {
		whole := l.joined()
		whole.tabbed = false
		return line{whole}
	}
	out := line{l[0]}
	for i, w := range l[1:] {
		last := &out[len(out)-1]
		text := last.text()
		isNumber := i == 0 && len(l) == 2 && isNumbering(text) && strings.ContainsAny(text, ".)")
		if w.left-last.right < 0.4*w.size || isBullet(text) || isNumber {
			*last = line{*last, w}.joined()
		} else {
			out = append(out, w)
		}
	}
	return out
}

// isJustified reports single words with the same gap between each two.
func isJustified(l line) bool {
	for i := 2; i < len(l); i++ {
		if math.Abs(l[i].left-l[i-1].right-(l[i-1].left-l[i-2].right)) > 0.15*l[i].size {
			return false
		}
	}
	return len(l) > 2 && !slices.ContainsFunc(l, func(w piece) bool { return strings.Contains(w.text(), " ") })
}

// looseParts finds the tables that have no vertical rules, by the gutters between their columns.
func (p *page) looseParts(lines []line) (parts []part) {
	if columns := p.inTwoColumns(lines); columns != nil {
		lines = columns
	}
	done := 0
	flush := func(to int) {
		for ; done < to; done++ {
			parts = append(parts, part{text: lines[done].joined()})
		}
	}
	for i := 0; i < len(lines); i++ {
		if len(lines[i]) < 2 {
			continue
		}
		g := p.gutters(lines[done:], i-done)
		if t := p.looseTable(lines[done+g.start:done+g.end], g.columns); t != nil {
			end := done + g.end
			flush(done + g.start)
			parts, done, i = append(parts, part{table: t}), end, end-1
		} else {
			i = done + g.end - 1
		}
	}
	flush(len(lines))
	return parts
}

// aligned is a run of lines whose pieces keep to some columns.
type aligned struct {
	start, end int
	columns    []rule
}

// gutters grows a run of aligned lines from one that has several pieces.
func (p *page) gutters(lines []line, seed int) aligned {
	g := aligned{start: seed, end: seed + 1}
	g.admit(lines[seed])
	isNear := func(i int, most float64) bool {
		gap, size := lines[i][0].base-lines[i-1][0].base, lines[i][0].size
		return 0 < gap && gap < most*size && math.Abs(size-lines[i-1][0].size) < 0.3*size
	}
	for g.end < len(lines) && isNear(g.end, 3.5) && !g.isOutside(lines[g.end], isNear(g.end, 1.5)) && g.admit(lines[g.end]) {
		g.end++
	}
	// Above, a line belongs to the row if it overlaps it, or keeps to the later columns.
	isInRow := func(i int) bool { return isNear(i+1, 1) || isNear(i+1, 1.7) && lines[i][0].left > g.columns[0].to }
	for g.start > 0 && isInRow(g.start-1) && g.admit(lines[g.start-1]) {
		g.start--
	}
	// A sentence that wraps back under its label is no row.
	if g.end < len(lines) && isNear(g.end, 1.7) && len(lines[g.end]) == 1 && g.end > seed+1 && len(lines[g.end-1]) > 1 &&
		lines[g.end][0].left <= g.columns[0].to && startsLower(lines[g.end][0].text()) {
		g.end--
	}
	return g
}

// isOutside reports a line that has only its first column and stands apart, as the heading after a table does.
func (g *aligned) isOutside(l line, isClose bool) bool {
	if len(l) > 1 || l[0].left > g.columns[0].to || isClose {
		return false
	}
	return l[0].width() > 1.2*(g.columns[0].to-g.columns[0].from) || isAllBold(&l[0]) && strings.Contains(l[0].text(), " ")
}

// admit widens the columns for a line, unless a piece of it bridges two.
func (g *aligned) admit(l line) bool {
	columns := slices.Clone(g.columns)
	for _, w := range l {
		first := len(columns)
		if i := slices.IndexFunc(columns, func(c rule) bool { return c.to >= w.left }); i >= 0 {
			first = i
		}
		switch overlaps := func(i int) bool { return i < len(columns) && columns[i].from <= w.right }; {
		case overlaps(first + 1):
			return false
		case overlaps(first):
			columns[first] = rule{from: min(columns[first].from, w.left), to: max(columns[first].to, w.right)}
		default:
			columns = slices.Insert(columns, first, rule{from: w.left, to: w.right})
		}
	}
	g.columns = columns
	return true
}

// looseTable returns nil for lines that read better as running text, such as labels with a sentence after each.
func (p *page) looseTable(lines []line, columns []rule) *table {
	edges, places, divided, wraps := make([]float64, len(columns)-1), make([][]int, len(lines)), 0, false
	for i := range edges {
		edges[i] = (columns[i].to + columns[i+1].from) / 2
	}
	for i, l := range lines {
		for _, w := range l {
			column, _ := slices.BinarySearch(edges, w.left)
			places[i] = append(places[i], column)
		}
		divided += min(len(l)-1, 1)
		wraps = wraps || i > 0 && len(l) > 1 && places[i-1][0] == 0 && isWrapped(lines[i-1], l, l[0].order == lines[i-1][0].order+1)
	}
	if len(edges) == 0 {
		return nil
	}
	isRuled := crosses(p.horizontals, lines[0][0].base-2*lines[0][0].size, lines[len(lines)-1][0].base+lines[0][0].size, edges[0])
	isLabel := columns[0].to-columns[0].from < 0.3*p.edge.width() && !wraps
	if len(columns) == 2 && (isLabel && !isRuled || len(lines) == 1) || divided == 1 && len(lines) == 1 && !isRuled {
		return nil
	}
	return p.table(lines, places, edges)
}

// inTwoColumns returns the lines in reading order if they are set in two columns, and else nil.
func (p *page) inTwoColumns(lines []line) (ordered []line) {
	const fewest = 8
	middle, full := (p.edge.left+p.edge.right)/2, 0.3*p.edge.width()
	isWide := func(w piece) bool { return w.left < middle-6 && w.right > middle+6 }
	var filled [2]int
	for _, l := range lines {
		for _, w := range l {
			if !isWide(w) && w.right-w.left > full {
				filled[pick(w.left < middle-6, 0, 1)]++
			}
		}
	}
	if min(filled[0], filled[1]) < 3 || filled[0] < fewest ||
		len(between(p.horizontals, lines[0][0].base, lines[len(lines)-1][0].base)) > fewest {
		return nil
	}
	var right []line
	for _, l := range lines {
		n := slices.IndexFunc(l, func(w piece) bool { return w.left >= middle-6 })
		switch {
		case slices.ContainsFunc(l, isWide):
			ordered, right = append(append(ordered, right...), l), nil
		case n < 0:
			ordered = append(ordered, l)
		case n == 0:
			right = append(right, l)
		default:
			ordered, right = append(ordered, l[:n]), append(right, p.tidied(l[n:]))
		}
	}
	for _, l := range ordered {
		if l[0].left < middle-6 && !slices.ContainsFunc(l, isWide) {
			l[0].margin = middle - 12
		}
	}
	return append(ordered, right...)
}
