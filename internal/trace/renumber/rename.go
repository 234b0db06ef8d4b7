package renumber

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// Find returns the one item of the selected specifications that has an ID.
func (project Project) Find(id string) (*trace.Item, error) {
	var found []*trace.Item
	for _, s := range project.Specs {
		if s.Selected {
			found = append(found, s.Find(cite.Parse(id))...)
		}
	}
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("no specification has %s", id)
	case len(found) == 1:
		return found[0], nil
	case found[0].Spec == found[1].Spec:
		return nil, repeated(found[1], found[0])
	}
	return nil, fmt.Errorf("%s is in both %s and %s; name the specification that you mean", id, found[0].Spec.Path(), found[1].Spec.Path())
}

func repeated(item, earlier *trace.Item) error {
	return source.Errorf(item.Spec.Path(), item.Line(),
		"%s is on line %d too, so its citations could mean either; change one of them first", item.Name, earlier.Line())
}

// Rename plans a new ID for one item. What is numbered after it follows: its criteria, or a group's requirements.
func Rename(project Project, item *trace.Item, name string) (*Plan, error) {
	path, line := item.Spec.Path(), item.Line()
	next, ok := spec.ParseID(name)
	switch id := cite.Parse(name); {
	case item.ID.Number == "":
		return nil, source.Errorf(path, line, "%q is a title, and only an ID can be renamed", item.Name)
	case item.Role() == spec.Story:
		return nil, source.Errorf(path, line, "%s takes its number from its heading; change that, then run renumber --since", item.Name)
	case isListItem(item):
		return nil, source.Errorf(path, line, "%s takes its number from its place in the list; move the item, then run renumber --since",
			item.Name)
	case !ok || (next.Prefix == "") != (item.ID.Stem == ""):
		return nil, fmt.Errorf("%q is not an ID of the same form as %s", name, item.Name)
	case id != item.ID && item.Spec.Find(id) != nil:
		return nil, source.Errorf(path, item.Spec.Find(id)[0].Line(), "%s is taken; rename that one first", name)
	}
	p := newPlanner(project)
	p.defineWithChildren(item, name)
	return p.finish()
}

func (p *planner) defineWithChildren(item *trace.Item, name string) {
	p.define(item, name)
	for _, child := range item.Children {
		if rest, ok := ownNumber(child); ok {
			p.defineWithChildren(child, childName(child, name, rest))
		}
	}
}

// ownNumber returns the "2" of AC-1.2, if the rest of its number is its parent's.
func ownNumber(child *trace.Item) (string, bool) {
	if child.ID.Number == "" || child.Parent.ID.Suffix != "" || child.ID.Parent().Number != child.Parent.ID.Number {
		return "", false
	}
	return lastLevel(child.Name), true
}

// childName returns the name of a criterion or a group's requirement under a parent's new name.
func childName(child *trace.Item, parentName, own string) string {
	old, _ := spec.ParseID(child.Name)
	parent, _ := spec.ParseID(parentName)
	oldParent, _ := spec.ParseID(child.Parent.Name)
	if kind := cite.Parse(parentName).Stem; kind != child.Parent.ID.Stem {
		switch {
		case child.ID.Stem == child.Parent.ID.Stem:
			old.Prefix, old.Separator = parent.Prefix, parent.Separator
		case kind == "FR" && child.ID.Stem == "ACNFR":
			old.Prefix = "AC"
		case kind == "NFR" && child.ID.Stem == "AC":
			old.Prefix = "AC-NFR"
		case oldParent.Prefix != "" && strings.HasSuffix(old.Prefix, oldParent.Prefix):
			old.Prefix = strings.TrimSuffix(old.Prefix, oldParent.Prefix) + parent.Prefix
		}
	}
	if !strings.HasPrefix(old.Number, oldParent.Number+".") {
		parent.Number = cite.Parse(parentName).Number // AC-1.1 under FR-001
	}
	old.Number = parent.Number + "." + own
	return old.String()
}
