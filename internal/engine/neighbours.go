package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
)

// family is sets that are compared with each other for conflicts: those under one "specs" folder, or else one alone.
type family struct {
	sets []*set
	// folder is "" for a set alone.
	folder string
}

// families groups sets by their "specs" folder. A set of the settings stays alone.
func (e *Engine) families(sets []*set) []*family {
	var all []*family
	byFolder := map[string]*family{}
	for _, s := range sets {
		folder := e.specsFolder(s)
		f := byFolder[folder]
		if f == nil {
			f = &family{folder: folder}
			all = append(all, f)
		}
		if f.sets = append(f.sets, s); folder != "" {
			byFolder[folder] = f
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

// neighbours reads the other specifications of a family's folder, so that the verdict on a file does not depend on which
// were named. One that cannot be read is reported when it is checked itself.
func (e *Engine) neighbours(f *family) (others [][]lint.Target) {
	if f.folder == "" {
		return nil
	}
	known := map[string]bool{}
	for _, s := range f.sets {
		for _, in := range s.inputs {
			known[e.files.Key(in.path)] = true
		}
	}
	names := slices.DeleteFunc(e.files.List(e.files.Relative(f.folder), e.walks).Files, func(name string) bool {
		if known[e.files.Key(name)] || layout.IsOtherName(name) {
			return true
		}
		return e.specsFolder(e.groupAlone(input{path: name})) != f.folder
	})
	others = make([][]lint.Target, len(names))
	parallel(len(names), func(i int) {
		if target, err := e.load(input{path: names[i]}); err == nil && target.Doc.IsSpec {
			others[i] = []lint.Target{target}
		}
	})
	return slices.DeleteFunc(others, func(targets []lint.Target) bool { return targets == nil })
}

func (e *Engine) groupAlone(in input) *set {
	p, relative := e.within(in.path)
	return &set{inputs: []input{in}, named: p.config.SetOf(relative) != ""}
}

// checkFamily runs the rules on loaded sets, and fills in their results.
func (e *Engine) checkFamily(f *family) (all []lint.Target) {
	type member struct {
		key string
		*lint.Set
	}
	loaded := slices.DeleteFunc(slices.Clone(f.sets), func(s *set) bool { return len(s.targets) == 0 })
	if len(loaded) == 0 {
		return nil
	}
	members := make([]member, len(loaded))
	parallel(len(loaded), func(i int) {
		s := loaded[i]
		s.results = e.checkEach(s.targets)
		members[i] = member{e.files.Key(s.targets[0].Doc.File.Path), lint.NewSet(s.targets, s.results)}
		members[i].Judge(e.rules)
	})
	for _, s := range loaded {
		all = append(all, s.targets...)
	}
	for _, targets := range e.neighbours(f) {
		members, all = append(members, member{e.files.Key(targets[0].Doc.File.Path), lint.NewSet(targets, nil)}), append(all, targets...)
	}
	// The order decides which of two statements is the later one.
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	sets := make([]*lint.Set, len(members))
	for i := range members {
		sets[i] = members[i].Set
	}
	lint.Finish(e.rules, sets...)
	return all
}

// checkWithin returns the result of one document of a set that is already read.
func (e *Engine) checkWithin(target lint.Target, targets []lint.Target) *lint.Result {
	s := e.groupAlone(input{path: target.Doc.File.Path})
	s.targets = targets
	e.checkFamily(&family{sets: []*set{s}, folder: e.specsFolder(s)})
	return s.results[slices.Index(targets, target)]
}
