package trace

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// FollowTasks looks for the source files that the ticked tasks of a list name. It gives those that it finds to the
// references in those tasks, and returns a problem for each that is gone. locate returns a named file's path, or "".
func FollowTasks(list *source.File, references []*Reference, locate func(name string) string) []Problem {
	var problems []Problem
	tasks, found, offset := outline.ReadTasks(list.Path, list.Text), map[int][]string{}, 0
	reported := map[string]bool{}
	for line := range strings.Lines(list.Text) {
		start := offset
		offset += len(line)
		task := tasks.At(offset - 1)
		if task == nil || !task.Done {
			continue
		}
		for _, name := range filesNamed(line) {
			switch file := locate(name); {
			case file != "" && !slices.Contains(found[task.Offset], file):
				found[task.Offset] = append(found[task.Offset], file)
			case file == "" && !reported[name] && !mayRemove(list.Text, name):
				reported[name] = true
				problems = append(problems, Problem{
					Fault: Gone, Path: list.Path, Position: list.Position(start + strings.Index(line, name)), Written: name,
					Message: "the task is ticked, but " + name + " is not in the project",
				})
			}
		}
	}
	for _, r := range references {
		if r.Task != nil && r.Task.Done {
			r.files = found[r.Task.Offset]
		}
	}
	return problems
}

// filesNamed returns the words of a line that are paths of source files. "Node.js" and "src/*.ts" are none.
func filesNamed(line string) []string {
	var names []string
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\n,;\"'", r) }) {
		if _, target, isLink := strings.Cut(word, "]("); isLink {
			word = target
		}
		name, _, _ := strings.Cut(strings.TrimRight(strings.TrimLeft(word, "`*(["), "`*).:]"), ":")
		base := path.Base(name)
		isProduct := path.Ext(base) == ".js" && !strings.Contains(word, "`") && (base[0] < 'a' || base == name)
		isBuilt := slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool {
			return folder == "dist" || folder == "build" || folder == "node_modules"
		})
		if codebase.IsSource(name) && len(base)-len(path.Ext(base)) > 1 && !isProduct && !isBuilt &&
			!strings.ContainsAny(name, "*{}<>$`~…") && !strings.Contains(name, "...") && base[0] != '.' {
			names = append(names, name)
		}
	}
	return names
}

// mayRemove reports whether any line that names a file speaks of its end, or gives it only as an example.
func mayRemove(list, name string) bool {
	cues := [...]string{
		"delet", "remov", "renam", "replac", "move ", "migrat", "merge", "split", "drop", "temporary",
		"e.g.", "such as", "instead of", " or ",
	}
	for line := range strings.Lines(list) {
		before, _, names := strings.Cut(strings.ToLower(line), strings.ToLower(path.Base(name)))
		if names && slices.ContainsFunc(cues[:], func(cue string) bool { return strings.Contains(before, cue) }) {
			return true
		}
	}
	return false
}

// addFiles links the files that a reference's task names.
func (b *builder) addFiles(target *Item, r *Reference) {
	for _, file := range r.files {
		link := Link{Kind: InFile, Path: file, Line: 1}
		if row := b.rows[target]; row == nil || !slices.Contains(row.Links, link) {
			b.add(target, link)
		}
	}
}
