package trace

import (
	"cmp"
	"path"
	"slices"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// capability returns the path of the main specification, which is the same for all its OpenSpec changes.
func (s *Spec) capability() string { return cmp.Or(s.change.Base, s.Path()) }

// versions returns an item as a main specification and its changes have it. It is nil unless a change has the item,
// and all the specifications are of one capability.
func (x *Index) versions(specs []*Spec, id cite.ID) []*Item {
	if len(x.byChange) == 0 || len(specs) == 0 {
		return nil
	}
	isOther := func(s *Spec) bool { return s.capability() != specs[0].capability() }
	if slices.ContainsFunc(specs, isOther) {
		return nil
	}
	var items []*Item
	for _, s := range x.holders(id) {
		if !isOther(s) && len(s.Find(id)) == 1 {
			items = append(items, s.Find(id)[0])
		}
	}
	if !slices.ContainsFunc(items, func(item *Item) bool { return item.Spec.change.Folder != "" }) {
		return nil
	}
	return items
}

// changeOfTasks returns the specifications of the change that a file is the task list of.
func (x *Index) changeOfTasks(file string) []*Spec {
	if path.Base(file) != "tasks.md" {
		return nil
	}
	return x.byChange[path.Dir(file)]
}

// changeTasks links each task of a change to all of the change's requirements, unless it names the ones that it is for.
func changeTasks(f *source.File, tasks outline.Tasks, cited []*Reference, change []*Spec) []*Reference {
	if change == nil {
		return nil
	}
	var requirements []*Item
	for _, s := range change {
		requirements = append(requirements, s.Requirements()...)
	}
	specific := map[*outline.Task]bool{}
	for _, r := range cited {
		specific[r.Task] = specific[r.Task] || len(r.Targets) > 0
	}
	var references []*Reference
	for _, task := range tasks.All {
		if !specific[task] {
			here := source.Span{Start: task.Offset, End: task.Offset}
			m := cite.Mention{ID: cite.Named(path.Base(path.Dir(f.Path))), Stem: here, Number: here}
			references = append(references, &Reference{
				Citation: cite.Citation{First: m, Last: m}, File: f, Kind: InTask, Task: task, Specs: change, Targets: requirements,
			})
		}
	}
	return references
}
