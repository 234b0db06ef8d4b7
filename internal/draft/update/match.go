package update

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// entry is a requirement or a note, old or new, as far as matching needs it.
type entry struct {
	// text and check are the statement and its verification, as key returns them.
	text, check string
	// cited is the place that it came from, as written.
	cited string
}

func newEntry(text, check, cited string) entry { return entry{key(text), key(check), cited} }

// key returns the words, figures and signs of comparison in a text, so that case, markup and punctuation do not count.
func key(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '<' && r != '>'
	}), " ")
}

// matcher numbers the words that count, so that the forms of one word share a number. The others have 0.
type matcher struct{ numbers map[string]int }

// newMatcher takes the words that every entry may have, such as the system's name.
func newMatcher(ignored string) *matcher {
	m := &matcher{numbers: map[string]int{}}
	for word := range strings.FieldsSeq(key(ignored) + " the a an shall when while where if then is are to of in and that") {
		m.numbers[word] = 0
	}
	return m
}

// words returns the set of words in a key, in order of their numbers.
func (m *matcher) words(key string) []int {
	var set []int
	for word := range strings.FieldsSeq(key) {
		n, known := m.numbers[word]
		if !known {
			lemma := english.VerbLemma(english.Singular(word))
			if n, known = m.numbers[lemma]; !known {
				n = len(m.numbers)
			}
			m.numbers[word], m.numbers[lemma] = n, n
		}
		if n > 0 {
			set = append(set, n)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func shared(a, b []int) (n int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

// checks reports whether an entry's verification was derived from a statement, by this version or an earlier one.
func (m *matcher) checks(old entry, statement string) bool {
	words := m.words(statement)
	return len(words) > 0 && shared(words, m.words(old.check)) == len(words)
}

// isReworded reports an old entry whose statement was changed by hand: its verification still has the wording that the source gives.
func (m *matcher) isReworded(old, fresh entry) bool {
	return old.check != "" && (old.check == fresh.check || m.checks(old, fresh.text) && !m.checks(old, old.text))
}

// Two entries are one if they share this much of their words, or the lesser figure when they also cite the same lines.
const (
	alike        = 0.6
	alikeInPlace = 0.25
)

// match returns for each fresh entry the index of the old one that it is, or -1. No old entry is used twice.
func (m *matcher) match(old, fresh []entry) []int {
	partners, taken := slices.Repeat([]int{-1}, len(fresh)), make([]bool, len(old))
	for _, by := range []func(entry) string{func(e entry) string { return e.text }, func(e entry) string { return e.check }} {
		waiting := map[string][]int{}
		for i, e := range old {
			if !taken[i] && by(e) != "" {
				waiting[by(e)] = append(waiting[by(e)], i)
			}
		}
		for j, e := range fresh {
			if queue := waiting[by(e)]; partners[j] < 0 && len(queue) > 0 {
				partners[j], taken[queue[0]], waiting[by(e)] = queue[0], true, queue[1:]
			}
		}
	}
	for _, p := range m.alikePairs(old, fresh, partners, taken) {
		if partners[p.fresh] < 0 && !taken[p.old] {
			partners[p.fresh], taken[p.old] = p.old, true
		}
	}
	return partners
}

type pair struct {
	old, fresh int
	score      float64
}

// alikePairs returns the pairs that could be made of the entries that are left, the most alike first.
// Each fresh entry is compared with a bounded number of old ones, so that time grows in proportion.
func (m *matcher) alikePairs(old, fresh []entry, partners []int, taken []bool) []pair {
	oldWords, byWord, byPlace := make([][]int, len(old)), map[int][]int{}, map[string][]int{}
	for i, e := range old {
		if taken[i] {
			continue
		}
		oldWords[i], byPlace[e.cited] = m.words(e.text), append(byPlace[e.cited], i)
		for _, word := range oldWords[i] {
			byWord[word] = append(byWord[word], i)
		}
	}
	delete(byPlace, "")
	var pairs []pair
	for j, e := range fresh {
		if partners[j] >= 0 {
			continue
		}
		words, start := m.words(e.text), len(pairs)
		lists := [][]int{byPlace[e.cited]}
		for _, word := range words {
			lists = append(lists, byWord[word])
		}
		for _, i := range candidates(lists, j*len(old)/len(fresh)) {
			score := 2 * float64(shared(oldWords[i], words)) / float64(max(len(oldWords[i])+len(words), 1))
			if e.cited != "" && old[i].cited == e.cited {
				if score += alike - alikeInPlace; score < alike && m.isReworded(old[i], e) {
					score = alike
				}
			}
			if score >= alike {
				pairs = append(pairs, pair{i, j, score})
			}
		}
		const mostRivals = 8
		slices.SortStableFunc(pairs[start:], byScore)
		pairs = pairs[:min(len(pairs), start+mostRivals)]
	}
	slices.SortStableFunc(pairs, byScore)
	return pairs
}

func byScore(a, b pair) int { return cmp.Compare(b.score, a.score) }

// candidates takes entries from some ordered lists, the shortest first. Of a long list it takes those nearest a position.
func candidates(lists [][]int, near int) []int {
	const most, mostOfOne = 96, 32
	slices.SortFunc(lists, func(a, b []int) int { return len(a) - len(b) })
	var found []int
	for _, list := range lists {
		if len(found) >= most {
			break
		}
		at, _ := slices.BinarySearch(list, near)
		start := max(min(at-mostOfOne/2, len(list)-mostOfOne), 0)
		found = append(found, list[start:min(start+mostOfOne, len(list))]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}
