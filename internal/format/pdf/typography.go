package pdf

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// typography is what is usual in one document.
type typography struct {
	// size is that of the running text.
	size float64
	// leadings are the usual distances between wrapped lines, by size.
	leadings map[int]float64
	// margins are where lines wrap, by the width of the page.
	margins map[int]float64
	// words are those that stand whole on a line, in lower case.
	words map[string]bool
	// hyphenates is set when the typesetter divides words.
	hyphenates bool
}

func halves(size float64) int { return int(math.Round(2 * size)) }

// commonest returns the key with the highest count, and of equal ones the least.
func commonest(counts map[int]int) (key int) {
	for _, k := range slices.Sorted(maps.Keys(counts)) {
		if counts[k] > counts[key] {
			key = k
		}
	}
	return key
}

func usualSize(pages []*page) float64 {
	sizes := map[int]int{}
	for _, p := range pages {
		for _, l := range p.lines {
			for _, w := range l {
				sizes[halves(w.size)] += int(w.right - w.left)
			}
		}
	}
	return float64(commonest(sizes)) / 2
}

func measure(pages []*page, size float64) *typography {
	t := &typography{size: size, leadings: map[int]float64{}, margins: map[int]float64{}, words: map[string]bool{}}
	gaps, rights := map[int]map[int]int{}, map[int][]float64{}
	var divided []string
	for _, p := range pages {
		for i, l := range p.lines {
			width := int(p.edge.width())
			rights[width] = append(rights[width], l[len(l)-1].right)
			for j := range l {
				text := l[j].text()
				for word := range strings.FieldsFuncSeq(text, isNoPartOfWord) {
					t.words[strings.ToLower(word)] = true
				}
				if above := p.above(i, &l[j]); above != nil && startsLower(text) {
					if gaps[halves(above.size)] == nil {
						gaps[halves(above.size)] = map[int]int{}
					}
					gaps[halves(above.size)][halves(l[j].base-above.base)]++
					if start, end, ok := dividedWord(above.text(), text); ok {
						divided = append(divided, start+"\n"+end)
					}
				}
			}
		}
	}
	for size, counts := range gaps {
		t.leadings[size] = float64(commonest(counts)) / 2
	}
	for width, all := range rights {
		slices.Sort(all)
		t.margins[width] = all[len(all)-1-len(all)/30]
	}
	t.hyphenates = t.areHyphenated(divided)
	return t
}

func isNoPartOfWord(r rune) bool { return !unicode.IsLetter(r) && r != '-' }

// above returns the piece of the same size that stands close over one of the ith line, or nil.
func (p *page) above(i int, w *piece) *piece {
	for j := i - 1; j >= 0 && w.base-p.lines[j][0].base < 2.6*w.size; j-- {
		for k := range p.lines[j] {
			if other := &p.lines[j][k]; other.left < w.right && w.left < other.right && halves(other.size) == halves(w.size) {
				return other
			}
		}
	}
	return nil
}

func (t *typography) leading(size float64) float64 {
	return cmp.Or(t.leadings[halves(size)], t.leadings[halves(t.size)]*size/t.size, 1.25*size)
}

// dividedWord returns the halves of a word that has a hyphen at the end of a line.
func dividedWord(before, after string) (start, end string, ok bool) {
	before, ok = strings.CutSuffix(before, "-")
	start = before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	end = after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLower))]
	return strings.ToLower(start), end, ok && start != "" && end != ""
}

// areHyphenated reports whether more of some divided words stand elsewhere without their hyphen than with it.
func (t *typography) areHyphenated(divided []string) bool {
	balance := 0
	for _, word := range divided {
		if start, end, _ := strings.Cut(word, "\n"); t.words[start+"-"+end] {
			balance--
		} else if t.words[start+end] {
			balance++
		}
	}
	return balance > 0
}

// dropsHyphen reports whether the hyphen between two lines is the typesetter's, and no part of the word.
func (t *typography) dropsHyphen(before, after string) bool {
	start, end, ok := dividedWord(before, after)
	return ok && !t.words[start+"-"+end] && (t.words[start+end] || t.hyphenates)
}
