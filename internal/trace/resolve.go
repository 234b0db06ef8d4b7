package trace

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// place decides which specification the citations of one file mean.
type place struct {
	index    *Index
	file     *source.File
	document bool
	// self is the specification that the file is, and home those that it accompanies, as a tasks.md does.
	self *Spec
	home []*Spec
	// mentions are the places where the file names a specification.
	mentions, general []mention
	distance          map[*Spec]int
}

func (x *Index) placeOf(f *source.File, document bool) *place {
	p := &place{index: x, file: f, document: document, distance: map[*Spec]int{}}
	if len(x.Specs) < 2 && !x.numbered {
		return p
	}
	p.mentions = x.mentions(f)
	p.general = general(p.mentions)
	if !document {
		return p
	}
	folder := path.Dir(f.Path)
	var namesakes []*Spec
	for _, s := range x.byFolder[folder] {
		rest, ok := strings.CutPrefix(path.Base(f.Path), baseName(s.Path()))
		switch {
		case s.Path() == f.Path:
			p.self = s
		case ok && (strings.HasPrefix(rest, ".") || strings.Contains(rest, "tasks")):
			namesakes = append(namesakes, s)
		case ownsFolder(s.Path()) && (folder != "." || strings.HasPrefix(path.Base(f.Path), "tasks.")):
			p.home = append(p.home, s)
		}
	}
	if len(namesakes) > 0 {
		p.home = namesakes
	}
	p.home = append(p.home, x.byChange[folder]...)
	// Spec Kit keeps contracts and checklists in folders beside the specification.
	for _, s := range x.byFolder[path.Dir(folder)] {
		if len(x.byFolder[folder]) == 0 && path.Dir(folder) != "." && s.Layout == spec.SpecKit && ownsFolder(s.Path()) {
			p.home = append(p.home, s)
		}
	}
	return p
}

func (p *place) resolve(r *Reference) {
	r.Specs = p.choose(r)
	if r.Vague {
		r.Fault = Vague
		return
	}
	// Every Kiro specification has the same numbers, so those of one that is gone must not count for another.
	if r.absent = p.absentName(r); r.absent != "" {
		r.Fault = Unknown
		return
	}
	first, last := r.First.ID, r.Last.ID
	if r.Targets = p.index.versions(r.Specs, first); r.Targets != nil {
		return
	}
	if len(r.Specs) != 1 {
		if r.Fault = Unknown; slices.ContainsFunc(r.Specs, func(s *Spec) bool { return s.Find(first) != nil }) {
			r.Fault = Ambiguous
		}
		return
	}
	s := r.Specs[0]
	if r.Targets = s.Find(first); r.IsRange() {
		r.Targets = s.Between(first, last)
	}
	if len(s.Find(first)) > 1 {
		r.Targets, r.Fault = nil, Ambiguous
	} else if s.Find(first) == nil || s.Find(last) == nil {
		r.Fault = Unknown
	}
}

// absentName returns the name that a citation stands under, if no specification has it.
func (p *place) absentName(r *Reference) string {
	if m := p.qualifier(r); m != nil && m.absent == "" || p.self != nil || len(p.home) > 0 || len(r.Specs) == 0 {
		return ""
	}
	force := p.inForce(r)
	if len(force.specs) == 0 && p.areOtherFeatures(r.Specs, r.First.ID) {
		return path.Base(path.Dir(p.file.Path))
	}
	if r.Specs[0].Layout != spec.Kiro {
		return ""
	}
	return force.absent
}

// areOtherFeatures reports whether the file is a document of one feature, such as specs/door/tasks.md, and the
// specifications belong to its siblings. Each feature has its own FR-1 and 1.1, so theirs are not meant.
func (p *place) areOtherFeatures(specs []*Spec, id cite.ID) bool {
	folder := path.Dir(p.file.Path)
	parent := path.Dir(folder)
	if path.Base(parent) != "specs" || !p.document || !slices.Contains([]string{"", "FR", "NFR", "REQ", "AC"}, id.Stem) || id.Number == "" {
		return false
	}
	return !slices.ContainsFunc(specs, func(s *Spec) bool {
		own := path.Dir(s.Path())
		return own == folder || path.Dir(own) != parent || !ownsFolder(s.Path())
	})
}

// choose returns the specifications that a citation could mean, by the strongest evidence that there is.
func (p *place) choose(r *Reference) []*Spec {
	id := r.First.ID
	// A name binds even to a specification that lacks the ID, so that a slip is not taken for another's requirement.
	if m := p.qualifier(r); m != nil && m.absent == "" {
		if named := using(m.specs, id); len(named) > 0 || len(m.specs) == 0 {
			return p.nearest(preferHolders(named, id))
		}
	}
	if p.self != nil && p.self.Find(id) != nil {
		return []*Spec{p.self}
	}
	for _, bound := range [...][]*Spec{p.home, p.inForce(r).specs} {
		if bound = using(bound, id); len(bound) > 0 {
			return p.nearest(preferHolders(bound, id))
		}
	}
	holders := p.index.holders(id)
	if len(holders) == 0 {
		holders = p.index.byStem[stemOf(id)]
	}
	if own := p.index.byFolder[path.Dir(p.file.Path)]; len(own) > 0 && p.areOtherFeatures(holders, id) {
		return p.nearest(own)
	}
	return p.nearest(holders)
}

// using returns the specifications that have IDs of this kind.
func using(specs []*Spec, id cite.ID) []*Spec {
	return slices.DeleteFunc(slices.Clone(specs), func(s *Spec) bool { return !s.stems[stemOf(id)] })
}

func preferHolders(specs []*Spec, id cite.ID) []*Spec {
	if holders := slices.DeleteFunc(slices.Clone(specs), func(s *Spec) bool { return s.Find(id) == nil }); len(holders) > 0 {
		return holders
	}
	return specs
}

func (p *place) nearest(specs []*Spec) []*Spec {
	if len(specs) < 2 {
		return specs
	}
	var best []*Spec
	for _, s := range specs {
		if _, known := p.distance[s]; !known {
			p.distance[s] = -closeness(p.file.Path, s)
		}
		switch {
		case len(best) == 0 || p.distance[s] < p.distance[best[0]]:
			best = append(best[:0], s)
		case p.distance[s] == p.distance[best[0]]:
			best = append(best, s)
		}
	}
	return best
}

// closeness counts the folders that a file shares with a specification, and half a folder if it bears its name.
func closeness(file string, s *Spec) int {
	own, other := strings.Split(path.Dir(file), "/"), strings.Split(path.Dir(s.Path()), "/")
	shared := 0
	for shared < min(len(own), len(other)) && own[shared] == other[shared] {
		shared++
	}
	words := " " + cite.Named(strings.TrimSuffix(file, path.Ext(file))).Name + " "
	if name := strings.TrimLeft(cite.Named(s.Name).Name, "0123456789 "); name != "" && strings.Contains(words, " "+name+" ") {
		return 2*shared + 1
	}
	return 2 * shared
}
