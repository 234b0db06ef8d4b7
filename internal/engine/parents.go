package engine

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
)

// noteIDs keeps what joinByParents needs of a loaded set, which may be dropped from memory before then.
func (s *set) noteIDs() {
	var parents []string
	for _, target := range s.targets {
		s.ids = slices.Grow(s.ids, len(target.Doc.Requirements))
		for _, r := range target.Doc.Requirements {
			if parents = append(parents, r.ParentIDs()...); !r.ID.Empty() {
				s.ids = append(s.ids, r.ID.Plain)
			}
		}
	}
	if len(parents) == 0 || s.named {
		return
	}
	seen := make(map[string]bool, len(s.ids))
	for _, id := range s.ids {
		seen[spec.IDKey(id)] = true
	}
	for _, parent := range parents {
		if key := spec.IDKey(parent); !seen[key] {
			seen[key], s.foreign = true, append(s.foreign, key)
		}
	}
}

// joinByParents makes one set of the files that name each other's IDs as parents, and returns the groups to join.
// Files that share an ID stay apart, since each then has a numbering of its own.
func (e *Engine) joinByParents(sets []*set) [][]*set {
	owners := map[string][]*set{}
	for _, s := range sets {
		for _, id := range s.ids {
			if key := spec.IDKey(id); !s.named && !slices.Contains(owners[key][max(len(owners[key])-1, 0):], s) {
				owners[key] = append(owners[key], s)
			}
		}
	}
	groupOf := map[*set]*[]*set{}
	for _, s := range sets {
		groupOf[s] = &[]*set{s}
	}
	for _, child := range sets {
		tried := map[*set]bool{nil: true}
		for _, key := range child.foreign {
			if parent := e.nearest(child, owners[key]); !tried[parent] {
				tried[parent] = true
				join(groupOf, owners, groupOf[parent], groupOf[child])
			}
		}
	}
	var groups [][]*set
	for _, s := range sets {
		if group := *groupOf[s]; len(group) > 1 && group[0] == s {
			groups = append(groups, group)
		}
	}
	return groups
}

func join(groupOf map[*set]*[]*set, owners map[string][]*set, a, b *[]*set) {
	if len(*a) < len(*b) {
		a, b = b, a
	}
	collides := func(id string) bool {
		return slices.ContainsFunc(owners[spec.IDKey(id)], func(owner *set) bool { return groupOf[owner] == a })
	}
	if a == b || slices.ContainsFunc(*b, func(s *set) bool { return slices.ContainsFunc(s.ids, collides) }) {
		return
	}
	*a = append(*a, *b...)
	for _, s := range *b {
		groupOf[s] = a
	}
}

// nearest returns the set whose file shares the most folders with that of another, or nil if two do so equally.
func (e *Engine) nearest(from *set, candidates []*set) (best *set) {
	if len(candidates) == 1 {
		return candidates[0]
	}
	own, most := strings.Split(e.files.Key(from.inputs[0].path), "/"), -1
	for _, s := range candidates {
		other, shared := strings.Split(e.files.Key(s.inputs[0].path), "/"), 0
		for shared < min(len(own), len(other)) && own[shared] == other[shared] {
			shared++
		}
		if shared > most {
			best, most = s, shared
		} else if shared == most {
			best = nil
		}
	}
	return best
}

// validateAll checks each set as soon as it is read, but puts off those that name parents in other files until all IDs
// are known. The few that may conflict with each other are then read again, and checked together. It returns the sets as checked.
func (e *Engine) validateAll(sets []*set, validate func(...*set)) []*set {
	waits := func(s *set) bool { return s.foreign != nil }
	parallel(len(sets), func(i int) {
		s := sets[i]
		s.folder = e.specsFolder(s)
		e.loadSet(s)
		if s.noteIDs(); !waits(s) {
			validate(s)
		}
	})
	if slices.ContainsFunc(sets, waits) {
		for _, s := range sets {
			s.inputs[0].root = "" // joining may take a file out of its folder's family, where it is then a neighbour
		}
		var wholes []*set
		joined := map[*set]bool{}
		for _, group := range e.joinByParents(sets) {
			whole := new(set)
			for _, s := range group {
				joined[s], whole.inputs = true, append(whole.inputs, s.inputs...)
			}
			e.addContext(whole, nil)
			whole.folder, wholes = e.specsFolder(whole), append(wholes, whole)
		}
		sets = slices.DeleteFunc(sets, func(s *set) bool { return joined[s] })
		parallel(len(sets), func(i int) {
			if waits(sets[i]) {
				validate(sets[i])
			}
		})
		parallel(len(wholes), func(i int) {
			e.loadSet(wholes[i])
			validate(wholes[i])
		})
		sets = append(sets, wholes...)
	}
	all := families(sets)
	parallel(len(all), func(i int) {
		again := e.involved(all[i])
		parallel(len(again), func(j int) { e.loadSet(again[j]) })
		validate(again...)
	})
	return sets
}
