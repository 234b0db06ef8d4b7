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

// validateAll checks each family as soon as it is read, but puts off those that name parents in other files
// until all IDs are known. It returns the sets as they were checked.
func (e *Engine) validateAll(sets []*set, validate func(*family)) []*set {
	families := e.families(sets)
	waits := func(f *family) bool {
		return slices.ContainsFunc(f.sets, func(s *set) bool { return s.foreign != nil })
	}
	parallel(len(families), func(i int) {
		f := families[i]
		parallel(len(f.sets), func(j int) {
			e.loadSet(f.sets[j])
			f.sets[j].noteIDs()
		})
		if !waits(f) {
			validate(f)
		}
	})
	if !slices.ContainsFunc(families, waits) {
		return sets
	}
	var again, done []*set
	joined := map[*set]bool{}
	for _, group := range e.joinByParents(sets) {
		whole := new(set)
		for _, s := range group {
			joined[s], whole.inputs = true, append(whole.inputs, s.inputs...)
		}
		e.addContext(whole, nil)
		again = append(again, whole)
	}
	for _, f := range families {
		rest := slices.DeleteFunc(slices.Clone(f.sets), func(s *set) bool { return joined[s] })
		if waits(f) {
			again = append(again, rest...)
		} else {
			done = append(done, rest...)
		}
	}
	families = e.families(again)
	parallel(len(families), func(i int) {
		for _, s := range families[i].sets {
			if s.targets == nil && s.skipped == nil && s.errs == nil {
				e.loadSet(s)
			}
		}
		validate(families[i])
	})
	return append(done, again...)
}
