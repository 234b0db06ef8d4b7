package cite

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source/ascii"
)

func (v *Vocabulary) addWorded(written string) {
	if v.worded == nil {
		v.worded, v.families = map[string]string{}, map[string]int{}
	}
	v.worded[squash(written)] = written
	if first, _, ok := strings.Cut(written, "-"); ok && written == strings.ToUpper(written) {
		v.families[first+"-"]++
	}
}

// squash returns the same text for DOCK-BOLT, dock_bolt and DockBolt.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if separatesWords(r) {
			return -1
		}
		return r
	}, strings.ToLower(text))
}

// worded finds the IDs that have no number, such as DOCK-BOLT-LOCK.
func (s *scanner) worded() {
	if s.vocabulary.worded == nil {
		return
	}
	for start := 0; start < len(s.text); start++ {
		if !ascii.IsAlnum(s.text[start]) {
			continue
		}
		end := start
		for ascii.IsAlnum(at(s.text, end)) {
			if next := s.skip(end+1, "-_."); ascii.IsAlnum(at(s.text, next)) && next-end <= len("a__") {
				end = next
			} else {
				end++
			}
		}
		if end-start < reach {
			s.wordedIn(start, end)
		}
		start = end
	}
}

// wordedIn looks at one word, with its hyphens and underscores.
func (s *scanner) wordedIn(start, end int) {
	word := s.text[start:end]
	key := squash(word)
	written, known := s.vocabulary.worded[key]
	first, _, _ := strings.Cut(word, "-")
	switch {
	case known && s.credibleWord(written, start, end):
		s.found = append(s.found, single(Named(written), start, end))
	case s.vocabulary.families[first+"-"] > 1 && word != first && word == strings.ToUpper(word) && !strings.ContainsAny(word, "0123456789"):
		// It has the form of the others, so it is a slip or has been deleted.
		if s.inComment(start) {
			s.found = append(s.found, single(Named(word), start, end))
		}
	case strings.Contains(key, "test") && s.inTestName(start):
		s.wordedInName(start, end)
	}
}

func (s *scanner) credibleWord(written string, start, end int) bool {
	word := s.text[start:end]
	capitals, compound := word == strings.ToUpper(word), strings.ContainsAny(written, "-_.")
	switch {
	case s.isTag(start):
		return compound || word == written
	case word == written && strings.Contains(word, "-"):
		return true
	case word == written && (compound || capitals), capitals && compound && strings.ContainsAny(word, "-_"):
		return s.inComment(start) || strings.IndexByte(`"'[`, at(s.text, start-1)) >= 0 || s.inTestName(start)
	}
	return compound && s.inTestName(start)
}

// wordedInName finds the longest ID among the words of a name such as TestDockBoltLock_Twice.
func (s *scanner) wordedInName(start, end int) {
	edges := []int{start}
	for i := start + 1; i < end; i++ {
		if ascii.IsAlnum(s.text[i]) != ascii.IsAlnum(s.text[i-1]) || ascii.IsUpper(s.text[i]) && !ascii.IsUpper(s.text[i-1]) {
			edges = append(edges, i)
		}
	}
	edges = append(edges, end)
	for size := len(edges) - 1; size > 0; size-- {
		for i, from := range edges[:len(edges)-size] {
			to := edges[i+size]
			if written := s.vocabulary.worded[squash(s.text[from:to])]; strings.ContainsAny(written, "-_.") && ascii.IsAlnum(s.text[from]) {
				s.found = append(s.found, single(Named(written), from, to))
				return
			}
		}
	}
}
