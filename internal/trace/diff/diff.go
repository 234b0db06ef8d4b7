// Package diff compares two versions of specifications, requirement by requirement and clause by clause.
package diff

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/trace"
)

// Kind says what happened to a requirement.
type Kind string

// The kinds of change. One that is Changed or Reworded may have a new ID or file as well.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	// Changed is any change that is not known to keep the meaning.
	Changed    Kind = "changed"
	Reworded   Kind = "reworded"
	Renumbered Kind = "renumbered"
	Moved      Kind = "moved"
)

// Kinds lists the kinds of change, the weightiest first.
func Kinds() []Kind { return []Kind{Changed, Added, Removed, Reworded, Renumbered, Moved} }

// Diff is the difference between two versions.
type Diff struct {
	// Changes are in the order of the new version, each removal after what it used to follow.
	Changes   []Change
	Unchanged int
	// Files are the paths of all specifications that were compared.
	Files []string
}

// Change is what happened to one requirement.
type Change struct {
	Kind Kind
	// File is the path of its specification: the new one, if there is one.
	File string
	// Old is nil for an added requirement, and New for a removed one.
	Old, New *trace.Item
	// Renumbered and Moved say that it has another ID, or is in another file.
	Renumbered, Moved bool
	Details           []Detail
}

// Detail is a change to one part of a requirement. Old is empty for a new part, and New for one that is gone.
type Detail struct {
	// Part is "when", "system", "response", "priority", "criterion AC-1.2" or the like.
	Part string
	// What narrows it down, where that is known: "limit" or "figure".
	What     string
	Old, New string
	// Meaning is false where only the wording differs.
	Meaning bool
}

// Version is the specifications at one time, each with a key that is the same in the other version.
type Version struct {
	Specs []*trace.Spec
	Keys  map[*trace.Spec]string
}

func (v Version) requirements() []*trace.Item {
	var items []*trace.Item
	for _, s := range v.Specs {
		items = append(items, s.Requirements()...)
	}
	return items
}

// Compare returns what changed from one version to the next.
func Compare(before, after Version) *Diff {
	olds, news := before.requirements(), after.requirements()
	file := func(item *trace.Item) string { return before.Keys[item.Spec] + after.Keys[item.Spec] }
	successors := match(olds, news, file)
	predecessors, removedAfter := map[*trace.Item]*trace.Item{}, map[*trace.Item][]Change{}
	links := newLinker(olds, news, successors)
	var anchor *trace.Item
	for _, old := range olds {
		if next := successors[old]; next != nil {
			predecessors[next], anchor = old, next
		} else {
			removedAfter[anchor] = append(removedAfter[anchor], Change{Kind: Removed, Old: old})
		}
	}
	d := &Diff{Changes: removedAfter[nil]}
	for _, item := range news {
		if old := predecessors[item]; old == nil {
			d.Changes = append(d.Changes, Change{Kind: Added, New: item})
		} else if change := compare(old, item, file(old) != file(item), links.details(old, item)); change.Kind != "" {
			d.Changes = append(d.Changes, change)
		} else {
			d.Unchanged++
		}
		d.Changes = append(d.Changes, removedAfter[item]...)
	}
	d.compareEntries(before.entries(), after.entries(), file)
	paths := map[string]string{}
	for _, s := range slices.Concat(before.Specs, after.Specs) {
		paths[before.Keys[s]+after.Keys[s]] = s.Path()
		d.Files = append(d.Files, s.Path())
	}
	for i, change := range d.Changes {
		d.Changes[i].File = paths[file(cmp.Or(change.New, change.Old))]
	}
	return d
}

func compare(old, next *trace.Item, moved bool, links []Detail) Change {
	c := Change{Old: old, New: next, Moved: moved, Renumbered: old.Citable() && next.Citable() && old.ID != next.ID}
	c.Details = slices.Concat(statementDetails(old, next), fieldDetails(old, next), links, criteriaDetails(old, next))
	switch {
	case slices.ContainsFunc(c.Details, func(d Detail) bool { return d.Meaning }):
		c.Kind = Changed
	case len(c.Details) > 0:
		c.Kind = Reworded
	case c.Renumbered:
		c.Kind = Renumbered
	case c.Moved:
		c.Kind = Moved
	}
	return c
}

// Count returns how many changes are of a kind.
func (d *Diff) Count(kind Kind) int {
	n := 0
	for i := range d.Changes {
		if d.Changes[i].Kind == kind {
			n++
		}
	}
	return n
}
