// Package trace links requirements to the tasks, code and tests that cite them.
package trace

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// Spec is a specification with everything in it that can be cited.
type Spec struct {
	*spec.Document
	// Selected is false for one that is read only so that its citations are not taken for another's.
	Selected bool
	// Name qualifies an ID, as in "checkout/FR-1": the file's name, or its folder's for a requirements.md or spec.md.
	Name string
	// Items are its groups, requirements and criteria, in the order of the file.
	Items []*Item

	// sorted holds the items that can be cited, by ID, and byAlias has their other IDs.
	sorted  []*Item
	byAlias map[cite.ID][]*Item
	stems   map[string]bool
	// headings has the IDs of sections that hold no statement: they exist, though there is nothing to trace.
	headings map[cite.ID]bool
	// change is the OpenSpec change that the file is a part of, if any.
	change     spec.Change
	superseded bool
}

// ItemKind says what an Item is.
type ItemKind uint8

// The kinds of item. A group is the "2" that holds 2.1 and 2.2.
const (
	GroupItem ItemKind = iota
	RequirementItem
	CriterionItem
)

// Item is something that can be cited.
type Item struct {
	Spec *Spec
	Kind ItemKind
	// Name is its ID, or else its title, or else "line 12".
	Name string
	ID   cite.ID
	// Written is the ID in the file. It is empty where the file shows none.
	Written source.Text
	Title   string
	Text    string
	Offset  int
	// Requirement is the requirement itself, or a criterion's; nil for a group, and in an unselected specification.
	Requirement *spec.Requirement
	Parent      *Item
	// Children are a group's requirements, or a requirement's criteria.
	Children []*Item
	// Sources are the requirements that it names as its parents, and Derived those that name it. An Index fills them in.
	Sources, Derived []*Item

	parents   []source.Text
	withdrawn bool
}

// NewSpec lists what can be cited in a document. The path of its file must be in the same form as
// those of the files that cite it.
func NewSpec(doc *spec.Document, selected bool) *Spec {
	s := &Spec{
		Document: doc, Selected: selected, Name: nameOf(doc.File.Path),
		byAlias: map[cite.ID][]*Item{}, stems: map[string]bool{}, headings: map[cite.ID]bool{},
	}
	s.change, _ = spec.ChangeOf(doc.File.Path)
	groups := map[cite.ID]*Item{}
	for _, group := range doc.Groups {
		if id := cite.Parse(group.ID.Plain); id.Number != "" {
			groups[id] = s.add(&Item{
				Name: group.ID.Plain, ID: id, Written: group.ID, Title: group.Title.Plain, Offset: group.Heading.Start,
			})
		}
	}
	own := map[cite.ID]bool{}
	requirements := slices.Concat(doc.Requirements, doc.Supporting)
	for _, r := range requirements {
		own[cite.Parse(r.ID.Plain)] = true
	}
	for _, r := range requirements {
		item := s.requirement(r)
		if parent := item.ID.Parent(); parent.Number != "" && !own[parent] {
			if groups[parent] == nil {
				groups[parent] = s.add(&Item{Name: item.Name[:strings.LastIndexByte(item.Name, '.')], ID: parent, Offset: item.Offset})
			}
			item.Parent = groups[parent]
			item.Parent.Children = append(item.Parent.Children, item)
		}
		s.add(item)
		for _, criterion := range r.Criteria {
			item.Children = append(item.Children, s.add(s.criterion(item, criterion)))
		}
	}
	for _, item := range s.Items {
		for _, alias := range item.aliases() {
			if alias != item.ID && s.byAlias[alias] == nil {
				s.byAlias[alias] = []*Item{item}
			}
		}
	}
	for _, section := range doc.Sections {
		s.headings[cite.Parse(section.Title.Plain[:spec.LeadingID(section.Title.Plain)])] = true
	}
	slices.SortStableFunc(s.Items, func(a, b *Item) int { return a.Offset - b.Offset })
	slices.SortStableFunc(s.sorted, func(a, b *Item) int { return a.ID.Compare(b.ID) })
	if !selected {
		s.keepOnlyIDs()
	}
	return s
}

// keepOnlyIDs lets go of the parsed statements, which are most of a specification's memory.
func (s *Spec) keepOnlyIDs() {
	s.Document = &spec.Document{File: s.File, Layout: s.Layout, Title: s.Title, Attributes: s.Attributes, Prose: s.Prose}
	for _, item := range s.Items {
		item.Requirement = nil
	}
}

func (s *Spec) requirement(r *spec.Requirement) *Item {
	item := &Item{Kind: RequirementItem, Name: r.Name(), Written: r.ID, Title: r.Title.Plain, Offset: r.Heading.Start, Requirement: r}
	item.parents, item.withdrawn = r.Parents, r.Withdrawn()
	if r.Statement != nil {
		item.Text = r.Statement.Text.Plain
	} else if r.Role == spec.Story && len(r.Notes) > 0 {
		item.Text = r.Notes[0].Plain
	}
	if item.ID = cite.Parse(r.ID.Plain); r.ID.Empty() {
		item.ID = cite.Named(r.Title.Plain)
		// The "1.2" of "- 1.2: The pump shall…" is a number that other files have too, and no name of its own.
		if id := cite.Parse(r.Title.Plain); id.Number != "" && id.Stem == "" {
			item.ID, item.Written = id, r.Title
		}
	}
	return item
}

func (s *Spec) criterion(parent *Item, c spec.Criterion) *Item {
	item := &Item{
		Kind: CriterionItem, Name: cmp.Or(c.ID.Plain, c.Title.Plain), Written: c.ID, Title: c.Title.Plain, Text: c.Text.Plain,
		Offset: c.Span.Start, Requirement: parent.Requirement, Parent: parent,
	}
	// Under NFR-1, AC-1.1 is short for AC-NFR-1.1, and leaves FR-1's AC-1.1 alone.
	if rest, ok := strings.CutPrefix(item.Name, "AC-"); ok && parent.ID.Stem == "NFR" && cite.Parse(item.Name).Stem == "AC" {
		item.Name = "AC-NFR-" + rest
	}
	if item.ID = cite.Parse(item.Name); c.ID.Empty() {
		item.ID = cite.Named(c.Title.Plain)
	}
	return item
}

func (s *Spec) add(item *Item) *Item {
	item.Spec = s
	s.Items = append(s.Items, item)
	if !item.Citable() {
		item.Name = "line " + strconv.Itoa(item.Line())
		return item
	}
	s.stems[stemOf(item.ID)] = true
	s.sorted = append(s.sorted, item)
	return item
}

// stemOf tells the kinds of ID apart, with names as a kind of their own.
func stemOf(id cite.ID) string {
	if id.Name != "" {
		return "name"
	}
	return id.Stem
}

// Path returns the path of the specification's file.
func (s *Spec) Path() string { return s.File.Path }

// Citable reports whether anything in the specification has an ID or a title.
func (s *Spec) Citable() bool { return len(s.sorted) > 0 }

// Requirements returns the items that are requirements. It hides those of the document, which each item leads to.
func (s *Spec) Requirements() []*Item {
	return slices.DeleteFunc(slices.Clone(s.Items), func(item *Item) bool { return item.Kind != RequirementItem })
}

// Find returns the items with an ID: one, unless the ID is missing or repeated.
func (s *Spec) Find(id cite.ID) []*Item {
	start, found := slices.BinarySearchFunc(s.sorted, id, compareItem)
	if !found {
		return s.byAlias[id]
	}
	end := start + 1
	for end < len(s.sorted) && s.sorted[end].ID == id {
		end++
	}
	return s.sorted[start:end:end]
}

// Between returns the items from one ID to another that are at the same level.
func (s *Spec) Between(first, last cite.ID) []*Item {
	i, _ := slices.BinarySearchFunc(s.sorted, first, compareItem)
	var items []*Item
	for ; i < len(s.sorted) && s.sorted[i].ID.Compare(last) <= 0; i++ {
		if s.sorted[i].ID.Depth() == first.Depth() {
			items = append(items, s.sorted[i])
		}
	}
	return items
}

func compareItem(item *Item, id cite.ID) int { return item.ID.Compare(id) }

// Role says what the item is, if it is a story, a success criterion, a defect or out of force. Those are traced, but not counted.
func (item *Item) Role() spec.Role {
	switch {
	case item.Requirement == nil:
		return ""
	case item.Requirement.Role != "":
	case item.withdrawn:
		return spec.Withdrawn
	case item.Spec.superseded:
		return spec.Superseded
	}
	return item.Requirement.Role
}

// Citable reports whether the item has an ID or a title.
func (item *Item) Citable() bool { return item.ID != cite.ID{} }

// aliases returns the item's other IDs: AC-1.1 for AC-NFR-1.1, or FR-7a and FR-7b for an FR-7 that lists (a) and (b).
func (item *Item) aliases() []cite.ID {
	if item.ID.Number == "" || item.Kind == GroupItem {
		return nil
	}
	if item.Kind == CriterionItem {
		if item.Written.Plain == item.Name {
			return nil
		}
		return []cite.ID{cite.Parse(item.Written.Plain)}
	}
	var ids []cite.ID
	block := item.Spec.File.Slice(item.Requirement.Span)
	for letter := 'a'; letter <= 'z' && item.ID.Suffix == ""; letter++ {
		if !strings.Contains(block, "("+string(letter)+")") && !strings.Contains(block, " "+string(letter)+") ") {
			break
		}
		ids = append(ids, cite.ID{Stem: item.ID.Stem, Number: item.ID.Number, Suffix: string(letter)})
	}
	return ids
}

// Line returns where the item stands.
func (item *Item) Line() int { return item.Spec.File.Line(item.Offset) }

// ownsFolder reports whether a specification is named after its folder.
func ownsFolder(file string) bool {
	switch strings.ToLower(baseName(file)) {
	case "requirements", "spec", "readme", "index", "bugfix":
		return true
	}
	return false
}

func nameOf(file string) string {
	if folder := path.Base(path.Dir(file)); ownsFolder(file) && folder != "." && folder != ".." {
		return folder
	}
	return baseName(file)
}

func baseName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// TaskList returns where the specification's tasks would be: tasks.md beside requirements.md, or x.tasks.md beside x.md.
func (s *Spec) TaskList() string {
	if s.change.Folder != "" {
		return path.Join(s.change.Folder, "tasks.md")
	}
	if ownsFolder(s.Path()) {
		return path.Join(path.Dir(s.Path()), "tasks.md")
	}
	return path.Join(path.Dir(s.Path()), baseName(s.Path())+".tasks.md")
}
