package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/workspace"
)

// families groups the sets that are compared with each other for conflicts: those under one "specs" folder.
func families(sets []*set) (all [][]*set) {
	index := map[string]int{}
	for _, s := range sets {
		if i, known := index[s.folder]; known {
			all[i] = append(all[i], s)
		} else if s.folder != "" {
			index[s.folder], all = len(all), append(all, []*set{s})
		}
	}
	return all
}

// specsFolder returns the key of the folder named "specs" that holds a set's first file, at most two folders down.
func (e *Engine) specsFolder(s *set) string {
	if s.named || s.inputs[0].stdin && e.options.StdinName == "" {
		return ""
	}
	folder := e.files.Key(s.inputs[0].path)
	for range 3 {
		if folder = path.Dir(folder); path.Base(folder) == "specs" {
			return folder
		}
	}
	return ""
}

// neighbours lists the other files of a family's folder, so that the verdict on a file does not depend on which were named.
func (e *Engine) neighbours(family []*set) (others []*set) {
	folder, known := family[0].folder, map[string]bool{}
	if root := family[0].inputs[0].root; folder == "" || root != "" && workspace.IsBelow(root, folder) {
		return nil
	}
	for _, s := range family {
		for _, in := range s.inputs {
			known[e.files.Key(in.path)] = true
		}
	}
	for _, name := range e.files.List(e.files.Relative(folder), e.walks).Files {
		if known[e.files.Key(name)] || layout.IsOtherName(name) {
			continue
		}
		if s := e.groupAlone(input{path: name, context: true}); e.specsFolder(s) == folder {
			s.neighbour, others = true, append(others, s)
		}
	}
	return others
}

func (e *Engine) groupAlone(in input) *set {
	p, relative := e.within(in.path)
	return &set{inputs: []input{in}, named: p.config.SetOf(relative) != ""}
}

// involved returns the sets of a checked family, and the neighbours, that may have findings against each other.
func (e *Engine) involved(family []*set) (sets []*set) {
	others := e.neighbours(family)
	parallel(len(others), func(i int) {
		e.loadSet(others[i])
		e.checkTogether(others[i : i+1])
		others[i].targets = nil
	})
	family = slices.DeleteFunc(slices.Concat(family, others), func(s *set) bool { return s.digest == nil })
	slices.SortFunc(family, byKey)
	digests := make([]*lint.Digest, len(family))
	for i, s := range family {
		digests[i], s.digest = s.digest, nil
	}
	for i, is := range lint.Involved(e.rules, digests) {
		if is {
			sets = append(sets, family[i])
		}
	}
	return sets
}

// byKey is the order that decides which of two statements is the later one.
func byKey(a, b *set) int { return strings.Compare(a.key, b.key) }

// checkTogether runs the rules on loaded sets, compares them, and fills in their results. One that is alone gets its digest.
func (e *Engine) checkTogether(sets []*set) (all []lint.Target) {
	loaded := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return len(s.targets) == 0 })
	for _, s := range loaded {
		s.key, all = e.files.Key(s.targets[0].Doc.File.Path), append(all, s.targets...)
	}
	slices.SortFunc(loaded, byKey)
	members := make([]*lint.Set, len(loaded))
	parallel(len(loaded), func(i int) {
		s := loaded[i]
		if s.neighbour {
			members[i] = lint.NewSet(s.targets, nil)
		} else {
			s.results = e.checkEach(s.targets)
			members[i] = lint.NewSet(s.targets, s.results)
			members[i].Judge(e.rules)
		}
		if len(sets) == 1 && (s.folder != "" || s.neighbour) {
			s.digest = members[i].Digest(e.rules)
		}
	})
	lint.Finish(e.rules, members...)
	return all
}

// checkWithin returns the result of one document of a set that is already read.
func (e *Engine) checkWithin(target lint.Target, targets []lint.Target) *lint.Result {
	s := e.groupAlone(input{path: target.Doc.File.Path})
	s.targets, s.folder = targets, e.specsFolder(s)
	others := e.neighbours([]*set{s})
	parallel(len(others), func(i int) { e.loadSet(others[i]) })
	e.checkTogether(append(others, s))
	return s.results[slices.Index(targets, target)]
}
