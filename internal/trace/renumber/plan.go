// Package renumber gives requirements new IDs, and updates everything that cites them.
//
// It only plans the edits. Before it hands a plan over it traces the edited project,
// and reports every citation that would no longer mean what it did.
package renumber

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// Project is what a renumbering may change.
type Project struct {
	// Specs has all the specifications; only the selected ones get new IDs.
	Specs []*trace.Spec
	// Files are the other files that cite them.
	Files []*source.File
	// Read reads other content for a specification.
	Read func(path string, data []byte) (*spec.Document, error)
}

// Plan is a renumbering that has not been carried out.
type Plan struct {
	Renames []Renaming
	Files   []FileChange
	// Obstacles are the citations that would change their meaning, or whose meaning is not known.
	Obstacles []Note
	// Notes are the citations that were left alone, and that someone should look at.
	Notes []Note

	// successors pairs each item with itself in the edited specification.
	successors map[*trace.Item]*trace.Item
	// repairs is true when the texts may have changed too.
	repairs bool
}

// Renaming is a new ID for a group, requirement or criterion.
type Renaming struct {
	Item *trace.Item
	New  string
	// Follows is true where only the part of the ID that is its parent's changes.
	Follows bool
}

// FileChange is the edits to one file, and its bytes after them.
type FileChange struct {
	File  *source.File
	Edits []source.Edit
	New   []byte
}

// Note is a remark on a line.
type Note struct {
	Path    string
	Line    int
	Message string
}

// planner works out a plan. The specifications of before are those that the citations were written for.
type planner struct {
	Project
	before []*trace.Spec
	// names has the new name of each item that changes, and "" for one that is gone.
	names map[*trace.Item]string
	// given has the new IDs.
	given map[link]bool
	edits map[*source.File][]source.Edit
	// stale returns those of a file's references that are to follow the new names; nil for all.
	stale func(f *source.File, references []*trace.Reference) []*trace.Reference
	// order has the IDs that each specification will have, sorted.
	order map[string][]cite.ID
	plan  Plan
}

func newPlanner(project Project) *planner {
	return &planner{
		Project: project, before: project.Specs, names: map[*trace.Item]string{}, given: map[link]bool{},
		edits: map[*source.File][]source.Edit{}, order: map[string][]cite.ID{},
	}
}

func (p *planner) nameOf(item *trace.Item) string {
	if name, ok := p.names[item]; ok {
		return name
	}
	return item.Name
}

// define gives an item a new name, and writes that where the item stands.
func (p *planner) define(item *trace.Item, name string) {
	if name == item.Name {
		return
	}
	p.names[item], p.given[link{item.Spec.Path(), cite.Parse(name)}] = name, true
	if isListItem(item) || item.Written.Empty() || item.Spec.File.Slice(item.Written.Whole()) != item.Written.Plain {
		return
	}
	// AC-1.1 under NFR-1 keeps its short form.
	if short, ok := strings.CutPrefix(name, "AC-NFR-"); ok && item.Written.Plain != item.Name {
		name = "AC-" + short
	}
	p.edit(item.Spec.File, item.Written.Whole(), name)
}

// lastLevel returns the "2" of "1.2".
func lastLevel(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (p *planner) edit(f *source.File, span source.Span, text string) {
	if f.Slice(span) != text {
		p.edits[f] = append(p.edits[f], source.Edit{Span: span, New: text})
	}
}

func (p *planner) finish() (*Plan, error) {
	for _, s := range p.before {
		for _, item := range s.Items {
			if name := p.names[item]; name != "" {
				follows := p.names[item.Parent] != "" && lastLevel(name) == lastLevel(item.Name)
				p.plan.Renames = append(p.plan.Renames, Renaming{item, name, follows})
			}
		}
	}
	files := slices.Clone(p.Files)
	for _, s := range p.Specs {
		files = append(files, s.File)
	}
	slices.SortFunc(files, func(a, b *source.File) int { return cmp.Compare(a.Path, b.Path) })
	index, followed := trace.NewIndex(p.before), map[*source.File][]*trace.Reference{}
	for _, f := range files {
		if followed[f] = index.ReferencesExcept(f, definitions(p.Specs, f)); p.stale != nil {
			followed[f] = p.stale(f, followed[f])
		}
		for _, r := range followed[f] {
			p.follow(r)
		}
		if edits := p.edits[f]; len(edits) > 0 {
			data, err := f.Apply(edits)
			if err != nil {
				return nil, err
			}
			slices.SortFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
			p.plan.Files = append(p.plan.Files, FileChange{f, edits, data})
		}
	}
	return &p.plan, p.verify(files, followed)
}

// definitions returns where the IDs of a specification's own headings and criteria end. They cite nothing.
func definitions(specs []*trace.Spec, f *source.File) map[int]bool {
	i := slices.IndexFunc(specs, func(s *trace.Spec) bool { return s.Path() == f.Path })
	if i < 0 {
		return nil
	}
	ends := map[int]bool{}
	for _, item := range specs[i].Items {
		ends[item.Written.Whole().End] = true
	}
	return ends
}
