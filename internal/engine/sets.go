package engine

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/baseline"
	"github.com/earsmith/earsmith/internal/lint"
)

// set is the files that are judged together: one alone, those that the settings group, or those that name each other's IDs as parents.
type set struct {
	inputs []input
	// named marks a set of the settings.
	named bool
	// folder is the "specs" folder within which it is compared with others, if any. A neighbour is only there for that.
	folder    string
	neighbour bool
	// key is that of its first document, and digest what the comparison needs once the documents are dropped.
	key    string
	digest *lint.Digest
	// targets, wanted, skipped and errs are filled by loadSet. wanted says which targets were asked for.
	targets []lint.Target
	wanted  []bool
	skipped []string
	errs    []error
	results []*lint.Result
	// ids are those of its requirements, and foreign the keys of the parents that are none of them.
	ids, foreign []string
	// files, fixed and recorded are what a validation made of it.
	files    []checked
	fixed    int
	recorded []baseline.Entry
}

// group puts each input in its set, and adds the set's other files as context.
func (e *Engine) group(inputs []input) []*set {
	type name struct {
		project *project
		set     string
	}
	var sets []*set
	named := map[name]*set{}
	for _, in := range inputs {
		p, relative := e.within(in.path)
		key := name{p, p.config.SetOf(relative)}
		s := named[key]
		if s == nil {
			s = &set{named: key.set != ""}
			sets = append(sets, s)
		}
		if key.set != "" {
			named[key] = s
		}
		s.inputs = append(s.inputs, in)
	}
	for key, s := range named {
		e.addContext(s, e.membersOf(key.project)[key.set])
	}
	return sets
}

func (e *Engine) addContext(s *set, members []string) {
	wanted := make(map[string]bool, len(s.inputs))
	for _, in := range s.inputs {
		wanted[e.files.Key(in.path)] = true
	}
	for _, member := range members {
		if !wanted[member] {
			s.inputs = append(s.inputs, input{path: e.files.Relative(member), optional: true, context: true})
		}
	}
	// The order decides which of two repeats is the later one, so it must not depend on how the files were named.
	slices.SortFunc(s.inputs, func(a, b input) int { return strings.Compare(e.files.Key(a.path), e.files.Key(b.path)) })
}

func (e *Engine) membersOf(p *project) map[string][]string {
	p.membersOnce.Do(func() {
		p.members = map[string][]string{}
		files, _ := e.walk(e.files.Relative(p.folder)) // a reference into a folder that cannot be listed is reported as dangling
		for _, file := range files {
			if owner, relative := e.within(file); owner == p {
				name := p.config.SetOf(relative)
				p.members[name] = append(p.members[name], e.files.Key(file))
			}
		}
	})
	return p.members
}

// loadSet reads a set's files. A context file that cannot be read is an error too: the verdict needs it.
// What an earlier reading made of the set is forgotten.
func (e *Engine) loadSet(s *set) {
	*s = set{inputs: s.inputs, named: s.named, folder: s.folder, neighbour: s.neighbour}
	targets, errs := e.loadAll(s.inputs)
	for i, in := range s.inputs {
		switch {
		case s.neighbour && (errs[i] != nil || !targets[i].Doc.IsSpec): // it is reported when it is checked itself
		case (errs[i] != nil || targets[i].Doc != nil) && !s.named && !isUnsettled(errs[i]) && e.passesOver(in, targets[i].Doc):
			s.skipped = append(s.skipped, in.path)
		case errs[i] != nil:
			s.errs = append(s.errs, errs[i])
		case targets[i].Doc != nil:
			s.targets, s.wanted = append(s.targets, targets[i]), append(s.wanted, !in.context)
		case !in.context:
			s.skipped = append(s.skipped, in.path)
		}
	}
}

// check runs the rules on a loaded set, and returns a result for each target.
func (e *Engine) check(targets []lint.Target) []*lint.Result {
	results := e.checkEach(targets)
	lint.FinishSet(e.rules, targets, results)
	for i, target := range targets {
		keepWordFixes(target.Doc, results[i])
	}
	return results
}

func (e *Engine) checkEach(targets []lint.Target) []*lint.Result {
	results := make([]*lint.Result, len(targets))
	parallel(len(targets), func(i int) { results[i] = lint.CheckDocument(e.rules, e.placed(targets[i])) })
	return results
}
