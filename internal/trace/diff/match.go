package diff

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/lock"
)

// Match returns, for each old item of one file that is still there, the item that it has become.
func Match(olds, news []*trace.Item) map[*trace.Item]*trace.Item {
	return match(olds, news, func(*trace.Item) string { return "" })
}

type matcher struct {
	olds, news []*trace.Item
	file       func(*trace.Item) string
	successors map[*trace.Item]*trace.Item
	taken      map[*trace.Item]bool
}

type identity struct {
	file, text, title string
	id                cite.ID
}

func match(olds, news []*trace.Item, file func(*trace.Item) string) map[*trace.Item]*trace.Item {
	m := matcher{olds, news, file, map[*trace.Item]*trace.Item{}, map[*trace.Item]bool{}}
	texts := map[*trace.Item]string{}
	for _, item := range slices.Concat(olds, news) {
		texts[item] = lock.Essence(cmp.Or(item.Text, item.Title))
	}
	// The title comes first, because one sentence may stand in several groups.
	m.pairEqual(func(i *trace.Item) identity { return identity{file(i), texts[i], contextOf(i), i.ID} })
	m.pairEqual(func(i *trace.Item) identity { return identity{file: file(i), text: texts[i], title: contextOf(i)} })
	m.pairEqual(func(i *trace.Item) identity { return identity{file: file(i), text: texts[i], id: i.ID} })
	m.pairEqual(func(i *trace.Item) identity { return identity{file: file(i), text: texts[i]} })
	m.pairSimilar(true)
	m.pairEqual(func(i *trace.Item) identity { return identity{text: texts[i]} })
	m.pairEqual(func(i *trace.Item) identity {
		if !hasStableID(i) {
			return identity{}
		}
		return identity{file: file(i), id: i.ID}
	})
	m.pairInPlace()
	m.pairSimilar(false)
	return m.successors
}

// contextOf returns an item's title, or that of its group.
func contextOf(item *trace.Item) string {
	if group := item.Requirement.Group; item.Title == "" && group != nil {
		return group.Title.Plain + group.Story.Plain
	}
	return item.Title
}

// hasStableID is false for a Kiro item, whose ID is only its place in a list.
func hasStableID(item *trace.Item) bool { return item.Citable() && item.Spec.Layout != spec.Kiro }

func (m *matcher) pair(old, next *trace.Item) {
	if m.successors[old] == nil && !m.taken[next] {
		m.successors[old], m.taken[next] = next, true
	}
}

func (m *matcher) left() (olds, news []*trace.Item) {
	return slices.DeleteFunc(slices.Clone(m.olds), func(i *trace.Item) bool { return m.successors[i] != nil }),
		slices.DeleteFunc(slices.Clone(m.news), func(i *trace.Item) bool { return m.taken[i] })
}

func (m *matcher) pairEqual(identify func(*trace.Item) identity) {
	olds, news := m.left()
	waiting := map[identity][]*trace.Item{}
	for _, item := range news {
		id := identify(item)
		waiting[id] = append(waiting[id], item)
	}
	for _, old := range olds {
		if id := identify(old); id != (identity{}) && len(waiting[id]) > 0 {
			m.pair(old, waiting[id][0])
			waiting[id] = waiting[id][1:]
		}
	}
}

// pairSimilar pairs the most alike first. Candidates share a word that few have, which keeps the time linear.
func (m *matcher) pairSimilar(sameFile bool) {
	const common = 40
	olds, news := m.left()
	words, holders := map[*trace.Item][]string{}, map[identity][]int{}
	scope := func(item *trace.Item, word string) identity {
		if sameFile {
			return identity{file: m.file(item), text: word}
		}
		return identity{text: word}
	}
	for i, item := range news {
		words[item] = wordSet(item)
		for _, word := range words[item] {
			holders[scope(item, word)] = append(holders[scope(item, word)], i)
		}
	}
	type candidate struct {
		old, next *trace.Item
		score     float64
	}
	var candidates []candidate
	for _, old := range olds {
		own := wordSet(old)
		var near []int
		for _, word := range own {
			if found := holders[scope(old, word)]; len(found) <= common {
				near = append(near, found...)
			}
		}
		slices.Sort(near)
		for _, i := range slices.Compact(near) {
			if score := overlap(own, words[news[i]]); sameFile && score+kinship(old, news[i]) >= 0.6 || score >= 0.8 {
				candidates = append(candidates, candidate{old, news[i], score + kinship(old, news[i])})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates {
		m.pair(c.old, c.next)
	}
}

// kinship is the evidence, besides their words, that two items are one.
func kinship(old, next *trace.Item) float64 {
	score := 0.0
	if old.ID == next.ID && hasStableID(old) {
		score += 0.25
	}
	if old.Title != "" && lock.Same(old.Title, next.Title) {
		score += 0.35
	} else if context := contextOf(old); context != "" && context == contextOf(next) {
		score += 0.1
	}
	return score
}

// pairInPlace pairs an item with no stable ID with a somewhat like one that stands between the same neighbours.
func (m *matcher) pairInPlace() {
	position := map[*trace.Item]int{}
	for i, item := range m.news {
		position[item] = i
	}
	at := 0
	for _, old := range m.olds {
		if m.successors[old] == nil && at < len(m.news) && !hasStableID(old) {
			if next := m.news[at]; m.file(old) == m.file(next) && overlap(wordSet(old), wordSet(next)) >= 0.3 {
				m.pair(old, next)
			}
		}
		if next := m.successors[old]; next != nil {
			at = position[next] + 1
		}
	}
}

// wordSet returns the sorted words of an item, less those that nearly every statement has.
func wordSet(item *trace.Item) []string {
	var words []string
	for _, token := range english.Tokenize(cmp.Or(item.Text, item.Title)) {
		if token.Kind != english.Punct && !commonWords.Has(token.Lower) {
			words = append(words, english.Singular(token.Lower))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// overlap is Dice's coefficient of two sorted sets.
func overlap(a, b []string) float64 {
	shared := 0
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}
