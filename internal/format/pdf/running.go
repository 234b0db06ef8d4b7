package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// mostRunning is how many lines a running head or foot may have.
const mostRunning = 5

// place is the height of a line, from the nearer edge of its page.
type place struct {
	foot     bool
	distance int
}

// sighting is a text at a place. A number in it may stand for its difference from the page's number.
type sighting struct {
	place
	text string
}

// running finds the heads and feet that pages repeat.
type running struct {
	seen map[sighting]int
	// lines counts the lines at a place, and repeats those of them that another page has too.
	lines, repeats map[place]int
}

// dropRunning takes the running heads, feet and page numbers off the pages, and returns each different one.
func dropRunning(pages []*page, bodySize float64) (dropped []piece) {
	r := running{map[sighting]int{}, map[place]int{}, map[place]int{}}
	for n, p := range pages {
		for at, l := range p.outerLines {
			for _, text := range spellings(l, n) {
				r.seen[sighting{at, text}]++
			}
		}
	}
	for n, p := range pages {
		for at, l := range p.outerLines {
			if r.lines[at]++; r.isRepeated(at, l, n) {
				r.repeats[at]++
			}
		}
	}
	known := map[string]bool{}
	for n, p := range pages {
		head, foot := 0, 0
		for at, l := range p.outerLines {
			count := pick(at.foot, &foot, &head)
			if p.isAt(l, at.foot, *count) && head+foot < len(p.lines) && r.isRunning(at, p, *count, n, bodySize) {
				*count++
				whole := l.joined()
				if key := strings.Map(withoutDigit, whole.text()); !known[key] && !isPageNumber(whole.text()) {
					known[key], dropped = true, append(dropped, whole)
				}
			}
		}
		p.lines = p.lines[head : len(p.lines)-foot]
	}
	return dropped
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func withoutDigit(r rune) rune { return pick(unicode.IsDigit(r), -1, r) }

// fromEdge returns the nth line from the head or foot of the page.
func (p *page) fromEdge(foot bool, n int) line { return p.lines[pick(foot, len(p.lines)-1-n, n)] }

func (p *page) isAt(l line, foot bool, n int) bool { return &p.fromEdge(foot, n)[0] == &l[0] }

// outerLines yields the lines near the head of the page and then those near its foot, each from the edge inward.
func (p *page) outerLines(yield func(place, line) bool) {
	for _, foot := range []bool{false, true} {
		for n := range min(mostRunning, len(p.lines)) {
			l := p.fromEdge(foot, n)
			distance := pick(foot, p.edge.bottom-l[0].base, l[0].base-p.edge.top)
			if distance < 0.2*p.edge.height() && !yield(place{foot, int(math.Round(distance / 2))}, l) {
				return
			}
		}
	}
}

// spellings returns a line's text, and that text with each of its numbers in turn taken for the page's.
func spellings(l line, page int) []string {
	whole := l.joined()
	text := whole.text()
	all := []string{text}
	for start := 0; start < len(text) && len(all) < 10; {
		end := len(text) - len(strings.TrimLeft(text[start:], "0123456789"))
		isPartOfID := start > 1 && strings.ContainsAny(text[start-1:start], "-_.") && text[start-2] != ' ' && len(text) > 12
		if n, err := strconv.Atoi(text[start:end]); err == nil && !isPartOfID {
			all = append(all, text[:start]+"\x00"+strconv.Itoa(n-page)+text[end:])
		}
		start = end + 1
	}
	return all
}

func (r *running) isRepeated(at place, l line, page int) bool {
	return slices.ContainsFunc(spellings(l, page), func(text string) bool { return r.seen[sighting{at, text}] > 1 })
}

// isRunning judges the nth line from an edge. A repeated line is none where most pages have their own text.
func (r *running) isRunning(at place, p *page, n, page int, bodySize float64) bool {
	l := p.fromEdge(at.foot, n)
	whole, gap := l.joined(), math.Inf(1)
	if n+1 < len(p.lines) {
		gap = math.Abs(p.fromEdge(at.foot, n+1)[0].base - whole.base)
	}
	isApart := gap > 2*max(whole.size, bodySize) && whole.size <= bodySize*1.05
	inMargin := float64(2*at.distance) < 0.07*p.edge.height()
	switch share := float64(r.repeats[at]) / float64(r.lines[at]); {
	case isPageNumber(whole.text()) && gap > 1.5*whole.size && !p.isBoxed(&whole):
		return true
	case r.isRepeated(at, l, page):
		isTitle := whole.size >= 1.2*bodySize && r.repeats[at] <= 2
		isBody := isSentence(whole.text()) && whole.size > bodySize*0.95 && !inMargin && !isApart
		return share > 0.5 && !isTitle && !isBody
	default:
		isSmall := whole.size < 0.95*bodySize
		isProse := isSentence(whole.text()) || startsLower(whole.text())
		return n == 0 && isApart && !isProse && (share > 0.6 || inMargin && isSmall && r.lines[at] < 3)
	}
}

// isBoxed reports a piece that has a rule close on each side, as a figure in a table has.
func (p *page) isBoxed(w *piece) bool {
	return crosses(p.verticals, w.left-60, w.left, w.middle()) && crosses(p.verticals, w.right, w.right+200, w.middle())
}

func isSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.Count(text, " ") > 12
}

// isPageNumber reports "7", "- 7 -", "vii", "Page 7 of 9" and the like.
func isPageNumber(text string) bool {
	words := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(text), "p a g e", "page"), func(r rune) bool {
		return strings.ContainsRune(" -–—|/[]", r)
	})
	numbers := 0
	for _, word := range words {
		if strings.Trim(word, "0123456789") == "" || strings.Trim(word, "ivx") == "" {
			numbers++
		} else if word != "page" && word != "of" {
			return false
		}
	}
	return numbers == 1 || numbers == 2
}
