package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/trace/lock"
)

// Follow moves the accepted texts of items that are now in another file, so that a move hides no edit.
// gone reports a path in the record that is no specification any more.
func (r Record) Follow(specs []*Spec, gone func(spec string) bool) {
	present, read := map[lock.Key]bool{}, map[string]bool{}
	unrecorded := map[string][]*Item{}
	for _, s := range specs {
		read[r.Locate(s.Path())] = true
		for _, item := range s.Items {
			key := r.Key(item)
			present[key] = true
			if _, ok := r.Lock[key]; !ok && item.Kind != GroupItem {
				unrecorded[key.ID] = append(unrecorded[key.ID], item)
			}
		}
	}
	type move struct {
		from     lock.Key
		to       *Item
		likeness float64
	}
	var moves []move
	for _, key := range slices.SortedFunc(maps.Keys(r.Lock), func(a, b lock.Key) int { return strings.Compare(a.Spec+a.ID, b.Spec+b.ID) }) {
		if present[key] || unrecorded[key.ID] == nil || !read[key.Spec] && !gone(key.Spec) {
			continue
		}
		for _, item := range unrecorded[key.ID] {
			// While its file is still there, the item may just have been deleted, and another file's have its ID.
			if likeness := likeness(r.Lock[key].Text, item.Text); !read[key.Spec] || likeness >= 0.5 {
				moves = append(moves, move{key, item, likeness})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return int(1000*b.likeness) - int(1000*a.likeness) })
	for _, m := range moves {
		entry, waiting := r.Lock[m.from]
		if _, taken := r.Lock[r.Key(m.to)]; waiting && !taken {
			delete(r.Lock, m.from)
			r.Lock[r.Key(m.to)] = entry
		}
	}
}

// likeness returns the share of their words that two texts have in common.
func likeness(a, b string) float64 {
	first, second := strings.Fields(strings.ToLower(a)), strings.Fields(strings.ToLower(b))
	total := max(len(first), len(second), 1)
	return float64(len(slices.DeleteFunc(first, func(word string) bool { return !slices.Contains(second, word) }))) / float64(total)
}
