package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/earsmith/earsmith/internal/outline"
)

type point struct{ x, y float64 }

// box is a rectangle, in points. On a page, y grows downward in the direction of reading.
type box struct{ left, top, right, bottom float64 }

func around(a, b point) box { return box{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)} }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }

func (b box) with(o box) box {
	return box{min(b.left, o.left), min(b.top, o.top), max(b.right, o.right), max(b.bottom, o.bottom)}
}

// rule is a drawn line. It stands at one x or y, and runs along the other.
type rule struct{ at, from, to float64 }

func (r rule) covers(along float64) bool { return r.from <= along && along <= r.to }

// run is text in one look.
type run struct {
	text string
	look outline.Look
}

// piece is words on one baseline, with no wide gap or rule between them.
type piece struct {
	runs              []run
	left, right, base float64
	size              float64
	// firstWord is where the first word ends, and secondWord where the next one starts.
	firstWord, secondWord float64
	// order is its place in the page's own sequence, in which a table comes cell by cell.
	order, page int
	// margin is how far right its line may reach, where that is less than on the rest of the page.
	margin float64
	// tabbed is set when a wide gap follows the piece's first part, as it does a label.
	tabbed bool
	// broken is set when its last word goes on in the next line, with no hyphen to show it.
	broken bool
}

func (p *piece) width() float64 { return p.right - p.left }

func (p *piece) text() string {
	if len(p.runs) == 1 {
		return p.runs[0].text
	}
	var text strings.Builder
	for _, r := range p.runs {
		text.WriteString(r.text)
	}
	return text.String()
}

// middle is the height of the middle of its small letters.
func (p *piece) middle() float64 { return p.base - p.size/3 }

// line is the pieces at one height, from left to right.
type line []piece

// joined returns a line as one piece.
func (l line) joined() piece {
	whole := l[0]
	whole.runs = slices.Clip(whole.runs)
	for i, p := range l[1:] {
		gap := p.left - whole.right
		if gap > 0.15*p.size {
			whole.runs = append(whole.runs, run{text: " "})
			whole.secondWord = cmp.Or(whole.secondWord, p.left)
		}
		whole.tabbed = whole.tabbed || i == 0 && gap > 0.9*p.size && strings.Count(l[0].text(), " ") < 3
		if whole.runs = append(whole.runs, p.runs...); p.right-p.left > whole.right-whole.left {
			whole.size, whole.base = p.size, p.base
		}
		whole.right = max(whole.right, p.right)
	}
	return whole
}

type page struct {
	edge                   box
	lines                  []line
	horizontals, verticals []rule
	// turned is the text that runs in another direction than the rest, such as a watermark.
	turned            string
	glyphs, illegible int
	// pictured is the share of the page that its largest picture covers.
	pictured float64
}

func newPage(s *scanner, edge box) *page {
	turns := s.usualTurns()
	turn := func(p point) point { return [...]point{{p.x, -p.y}, {p.y, p.x}, {-p.x, p.y}, {-p.y, -p.x}}[turns] }
	turnBox := func(b box) box { return around(turn(point{b.left, b.top}), turn(point{b.right, b.bottom})) }
	p := &page{edge: turnBox(edge), glyphs: len(s.glyphs), pictured: s.picture / max(edge.width()*edge.height(), 1)}
	for _, stroke := range s.strokes {
		if b := turnBox(stroke); b.width() > b.height() {
			p.horizontals = append(p.horizontals, rule{(b.top + b.bottom) / 2, b.left, b.right})
		} else {
			p.verticals = append(p.verticals, rule{(b.left + b.right) / 2, b.top, b.bottom})
		}
	}
	p.verticals = slices.DeleteFunc(merged(p.verticals, 4), func(r rule) bool { return r.to-r.from < 8 })
	slices.SortFunc(p.horizontals, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	var turned strings.Builder
	glyphs := s.glyphs[:0]
	for _, g := range s.glyphs {
		if g.turns == turns {
			g.box, g.origin = turnBox(g.box), turn(g.origin)
			glyphs = append(glyphs, g)
		} else if unicode.IsGraphic(g.char) {
			turned.WriteString(spaceIf(g.spaced) + string(g.char))
		}
	}
	p.turned, p.lines = turned.String(), linesOf(p.pieces(glyphs))
	for _, dot := range s.dots[:min(len(s.dots), 500)] {
		p.addBullet(turnBox(dot))
	}
	p.horizontals = merged(p.horizontals, 1.5)
	return p
}

func spaceIf(spaced bool) string {
	if spaced {
		return " "
	}
	return ""
}

// merged joins the rules that continue each other, or run within some distance side by side. They come sorted by place.
func merged(rules []rule, distance float64) (joined []rule) {
	const gap, most = 4, 2000
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for len(rules) > 0 {
		n := 1
		for n < len(rules) && rules[n].at-rules[0].at <= distance {
			n++
		}
		at, first := (rules[0].at+rules[n-1].at)/2, len(joined)
		slices.SortFunc(rules[:n], func(a, b rule) int { return cmp.Compare(a.from, b.from) })
		for _, r := range rules[:n] {
			if last := len(joined) - 1; last >= first && r.from <= joined[last].to+gap {
				joined[last].to = max(joined[last].to, r.to)
			} else {
				joined = append(joined, rule{at, r.from, r.to})
			}
		}
		rules = rules[n:]
	}
	if len(joined) > most { // a drawing
		return nil
	}
	return joined
}

// between returns those of some sorted rules that stand between two places.
func between(rules []rule, from, to float64) []rule {
	find := func(place float64) int {
		i, _ := slices.BinarySearchFunc(rules, place, func(r rule, place float64) int { return cmp.Compare(r.at, place) })
		return i
	}
	return rules[find(from):find(max(from, to))]
}

func crosses(rules []rule, from, to, along float64) bool {
	return slices.ContainsFunc(between(rules, from, to), func(r rule) bool { return r.covers(along) })
}

func (p *page) pieces(glyphs []glyph) (pieces []piece) {
	for len(glyphs) > 0 {
		base, size, n := glyphs[0].origin.y, glyphs[0].size, 1
		for ; n < len(glyphs) && p.continues(&glyphs[n-1], &glyphs[n], base, size); n++ {
			if glyphs[n].size > size*1.1 {
				base, size = glyphs[n].origin.y, glyphs[n].size
			}
		}
		pieces, glyphs = append(pieces, p.piece(glyphs[:n], base, size)), glyphs[n:]
		pieces[len(pieces)-1].order = len(pieces)
	}
	return pieces
}

func (p *page) continues(last, g *glyph, base, size float64) bool {
	size = max(size, g.size)
	gap, widest, shift := g.left-last.right, 0.8*size, math.Abs(g.origin.y-base)
	if g.fixed && last.fixed {
		widest = 1.5 * size
	}
	if shift > 0.6*size || shift > 0.25*size && g.size > 0.9*size && last.size > 0.9*size || gap > widest || g.left < last.left-size {
		return false
	}
	return gap < 0.5 || !crosses(p.verticals, last.right-1.5, g.left+1.5, base-size/3)
}

func (p *page) piece(glyphs []glyph, base, size float64) piece {
	out := piece{left: glyphs[0].left, base: base, size: size}
	var text strings.Builder
	var look outline.Look
	for i := range glyphs {
		g := &glyphs[i]
		if spaced := i > 0 && (g.spaced && g.left-out.right > 0.05*size || g.left-out.right > 0.3*size); spaced {
			text.WriteByte(' ')
			out.secondWord = cmp.Or(out.secondWord, g.left)
		}
		if own := p.lookOf(g, base, size); own != look {
			if text.Len() > 0 {
				out.runs = append(out.runs, run{text.String(), look})
			}
			text.Reset()
			look = own
		}
		if p.write(&text, glyphs, i); i == 0 || g.right > out.right {
			out.right = g.right
		}
		if out.secondWord == 0 {
			out.firstWord = g.right
		}
	}
	out.runs = append(out.runs, run{text.String(), look})
	return out
}

func (p *page) lookOf(g *glyph, base, size float64) outline.Look {
	look := g.look
	if g.char < 0xF020 || g.char > 0xF0FF { // PDFium has translated all others
		look &^= outline.SymbolFont
	}
	switch rise := base - g.origin.y; {
	case g.size > 0.9*size:
	case rise > 0.2*size:
		look |= outline.Superscript
	case rise < -0.08*size:
		look |= outline.Subscript
	}
	if crosses(p.horizontals, g.origin.y-0.45*g.size, g.origin.y-0.15*g.size, (g.left+g.right)/2) {
		look |= outline.Struck
	}
	return look
}

func (p *page) write(text *strings.Builder, glyphs []glyph, i int) {
	switch c := glyphs[i].char; {
	case c == 2 || c == 0xFFFE || c == 0xAD: // a hyphen at the end of a line
		text.WriteByte('-')
	case 0xFB00 <= c && c <= 0xFB06:
		text.WriteString(norm.NFKC.String(string(c)))
	case 0xD800 <= c && c < 0xDC00 && i+1 < len(glyphs):
		text.WriteRune(utf16.DecodeRune(c, glyphs[i+1].char))
	case utf16.IsSurrogate(c):
	case unicode.IsControl(c), c == unicode.ReplacementChar:
		text.WriteRune(unicode.ReplacementChar)
		p.illegible++
	default:
		text.WriteRune(c)
	}
}

// linesOf sorts pieces into lines.
func linesOf(pieces []piece) (lines []line) {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.base, b.base) })
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n].base-pieces[0].base < 0.35*min(pieces[0].size, pieces[n].size) {
			n++
		}
		slices.SortStableFunc(pieces[:n], func(a, b piece) int { return cmp.Compare(a.left, b.left) })
		lines, pieces = append(lines, slices.Clip(pieces[:n])), pieces[n:]
	}
	return lines
}

// addBullet writes a drawn dot as a bullet, if words start just after it.
func (p *page) addBullet(dot box) {
	for _, l := range p.lines {
		for i := range l {
			if w := &l[i]; w.base-w.size < dot.top && dot.bottom < w.base+1 && dot.right < w.left && w.left < dot.right+1.5*w.size {
				w.runs = slices.Insert(w.runs, 0, run{text: "• "})
				w.left, w.firstWord, w.secondWord = dot.left, dot.right, w.left
				return
			}
		}
	}
}
