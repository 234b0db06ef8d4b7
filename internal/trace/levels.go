package trace

import (
	"path"
	"slices"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// linkLevels notes which specifications are superseded, and which requirements are derived from which.
func (x *Index) linkLevels() {
	docs := make([]*spec.Document, len(x.Specs))
	for i, s := range x.Specs {
		docs[i] = s.Document
	}
	inForce := spec.InForce(docs)
	for _, s := range x.Specs {
		if s.superseded = len(inForce) == 0 || inForce[0] != s.Document; !s.superseded {
			inForce = inForce[1:]
		}
		for _, item := range s.Items {
			item.Sources, item.Derived = nil, nil
		}
	}
	for _, s := range x.Specs {
		for _, item := range s.Items {
			for _, id := range item.parents {
				if parent := x.parentOf(item, id); parent != nil && parent != item && !item.withdrawn && !s.superseded {
					item.Sources, parent.Derived = append(item.Sources, parent), append(parent.Derived, item)
				}
			}
		}
	}
}

// parentOf looks for an ID in the child's own file, then in its folder, then anywhere. It returns nil unless one is nearest.
func (x *Index) parentOf(child *Item, written source.Text) *Item {
	id := cite.Parse(written.Plain)
	for _, specs := range [...][]*Spec{{child.Spec}, x.byFolder[path.Dir(child.Spec.Path())], x.byStem[stemOf(id)]} {
		var found []*Item
		for _, s := range specs {
			if !s.superseded {
				found = append(found, s.Find(id)...)
			}
		}
		if len(found) == 1 && found[0].Kind == RequirementItem {
			return found[0]
		} else if len(found) > 0 {
			break
		}
	}
	return nil
}

// rollUp takes a requirement as far as the least advanced of those that are derived from it. It fails if one of them does.
func (b *builder) rollUp(row *Row, done map[*Row]bool) {
	if len(row.Derived) == 0 || done[row] {
		return
	}
	done[row] = true
	rank := func(s State) int { return slices.Index(States(), s) }
	least, failing := Passing, false
	for _, item := range row.Derived {
		state := Unplanned // nothing is known of a child in a specification that is not traced
		if child := b.rows[item]; child != nil {
			b.rollUp(child, done)
			state = child.State
		}
		if failing = failing || state == Failing; rank(state) < rank(least) {
			least = state
		}
	}
	if failing {
		row.State = Failing
	} else if rank(least) > rank(row.State) {
		row.State = least
	}
}

// Names returns the names of some items.
func Names(items []*Item) []string {
	var names []string
	for _, item := range items {
		names = append(names, item.Name)
	}
	return names
}
