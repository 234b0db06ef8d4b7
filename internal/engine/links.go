package engine

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/suggest"
)

// suggest ranks the code for each row. It links the likely suggestions of the rows to accept, and then calls rebuild.
func (e *Engine) suggest(traced *Traced, l *lockFile, t Tracing, rebuild func()) error {
	var specifications []string
	for _, s := range traced.Index.Specs {
		specifications = append(specifications, s.Path())
	}
	code, err := e.indexCode(t.Search, specifications, t.Progress)
	if err != nil {
		return err
	}
	traced.Unreadable = code.unreadable
	queries := make([]suggest.Query, len(traced.Rows))
	for i, row := range traced.Rows {
		queries[i] = suggest.Query{Doc: row.Spec.Document, Requirement: row.Requirement}
	}
	rankings := suggest.Rank(code.Index, queries, t.Progress.Of("matching"))
	fill := func() {
		for i, row := range traced.Rows {
			row.Suggestions = rankings[i].Suggestions(func(b *codebase.Block) bool { return isLinked(row, b) })
		}
	}
	if fill(); len(t.Accept) == 0 {
		return nil
	}
	rows, err := acceptedRows(traced.Rows, t.Accept)
	for _, row := range rows {
		for _, s := range row.Suggestions {
			if s.Likely && row.Citable() && l.Link(row.Item, s.Block) {
				traced.Linked++
			}
		}
	}
	rebuild()
	fill()
	return err
}

// isLinked reports whether a row has a link to a block, or to a group of tests around it.
func isLinked(row *trace.Row, b *codebase.Block) bool {
	return slices.ContainsFunc(row.Links, func(link trace.Link) bool {
		if link.Path != b.File.Path || link.Kind == trace.InFile {
			return false
		}
		linked := blockOnLine(b.File, link.Line)
		return linked == b || linked == b.Parent && linked.Test != nil
	})
}

func blockOnLine(f *codebase.File, line int) *codebase.Block {
	span := f.LineSpan(line)
	return f.BlockAt(max(span.End-1, span.Start))
}

// editLinks applies Tracing.Unlink and Tracing.Link to the lock file.
func (e *Engine) editLinks(traced *Traced, l *lockFile, t Tracing) error {
	for i, argument := range slices.Concat(t.Unlink, t.Link) {
		id, place, ok := strings.Cut(argument, "=")
		if !ok || place == "" {
			return fmt.Errorf("%q is no link; write ID=PATH:LINE, as in FR-1=tests/test_door.py:12", argument)
		}
		item, err := itemNamed(traced.Index.Specs, id)
		if err != nil {
			return err
		}
		name, line := place, 0
		if at := strings.LastIndexByte(place, ':'); at > 0 {
			if n, err := strconv.Atoi(place[at+1:]); err == nil && n > 0 {
				name, line = place[:at], n
			}
		}
		var b *codebase.Block
		adds := i >= len(t.Unlink)
		if adds || line > 0 {
			if b, err = e.blockAt(e.traceName(name), line, t.In); err != nil {
				return err
			}
		}
		if adds && l.Link(item, b) {
			traced.Linked++
		} else if !adds {
			n := l.Unlink(item, name, b)
			if traced.Unlinked += n; n == 0 {
				return fmt.Errorf("%s has no accepted link to %s", id, place)
			}
		}
	}
	return nil
}

// blockAt returns the test or declaration at a line of a file, or the file itself for line 0.
func (e *Engine) blockAt(name string, line int, roots []string) (*codebase.Block, error) {
	text, err := e.readText(input{path: name})
	if err != nil {
		return nil, err
	}
	f := codebase.Read(text, e.projectNames(roots)(name))
	switch last := f.Line(max(len(f.Text)-1, 0)); {
	case !codebase.Wants(name):
		return nil, source.Errorf(name, 0, "this is a document; link to code or a test")
	case line > last:
		return nil, source.Errorf(name, 0, "there is no line %d; the last is %d", line, last)
	case line == 0:
		return f.Blocks[0], nil
	}
	return blockOnLine(f, line), nil
}

// itemNamed returns the one requirement or criterion that has an ID or a title, perhaps after its specification's name and a slash.
func itemNamed(specs []*trace.Spec, id string) (*trace.Item, error) {
	var found []*trace.Item
	for _, s := range specs {
		own := strings.TrimPrefix(id, s.Name+"/")
		for _, item := range slices.Concat(s.Find(cite.Parse(own)), s.Find(cite.Named(own))) {
			if s.Selected && item.Kind != trace.GroupItem && !slices.Contains(found, item) {
				found = append(found, item)
			}
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("no requirement has the ID %q", id)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s is in both %s and %s; name the specification, as in %s/%[1]s",
		id, found[0].Spec.Path(), found[1].Spec.Path(), found[0].Spec.Name)
}

// linkOpener returns a function that reads each file of the lock file's links once.
func (e *Engine) linkOpener(l *lockFile, roots []string) func(string) (*codebase.File, string) {
	opened := map[string]*codebase.File{}
	return func(linked string) (*codebase.File, string) {
		name := e.traceName(path.Join(path.Dir(l.path), linked))
		if _, known := opened[name]; !known {
			opened[name] = nil
			if b, err := e.blockAt(name, 0, roots); err == nil { // what cannot be read is reported as gone
				opened[name] = b.File
			}
		}
		return opened[name], name
	}
}

// followTasks looks for the files that the ticked tasks of the selected specifications name.
func (e *Engine) followTasks(c *Citations) []trace.Problem {
	lists := map[string][]*trace.Reference{}
	for _, s := range c.Index.Specs {
		if s.Selected && slices.Contains(c.Searched, s.TaskList()) {
			lists[s.TaskList()] = nil
		}
	}
	for _, r := range c.References {
		if r.Task != nil && r.Selected() {
			lists[r.File.Path] = append(lists[r.File.Path], r)
		}
	}
	var problems []trace.Problem
	locators := map[string]func(string) string{}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		root := e.projectAround(name)
		if locators[root] == nil {
			locators[root] = e.locator(root)
		}
		if list, _ := e.readText(input{path: name, optional: true}); list != nil { // the search has reported what cannot be read
			problems = append(problems, trace.FollowTasks(list, lists[name], locators[root])...)
		}
	}
	return problems
}

// projectAround returns the working folder if it holds a task list, and else the list's repository or own folder.
func (e *Engine) projectAround(list string) string {
	if top, ok := e.files.Upward(path.Dir(list), ".git"); ok {
		return top
	}
	for _, marker := range [...]string{".kiro/", "openspec/", "specs/"} {
		if before, _, ok := strings.Cut(list, marker); ok && (path.IsAbs(list) || strings.HasPrefix(list, "..")) {
			return cmp.Or(before, ".")
		}
	}
	return "."
}

// locator returns a function that finds a file by its path, by the end of that, or else by its name in any folder and language.
// The file that fits best stands for it, so that a file that has moved is not taken for gone.
func (e *Engine) locator(root string) func(name string) string {
	byStem := sync.OnceValue(func() map[string][]string {
		files, _ := e.files.Walk(root, func(name string, isDir bool) bool { return isDir || codebase.IsSource(name) })
		stems := map[string][]string{}
		for _, file := range files {
			stems[codebase.Key(stem(file))] = append(stems[codebase.Key(stem(file))], e.traceName(file))
		}
		return stems
	})
	return func(name string) string {
		name = strings.TrimLeft(strings.TrimPrefix(name, "@"), "./")
		if info, err := e.files.Stat(path.Join(root, name)); err == nil && !info.IsDir() {
			return e.traceName(path.Join(root, name))
		}
		namesakes := byStem()[codebase.Key(stem(name))]
		for _, end := range [...]string{name, path.Join(path.Base(path.Dir(name)), path.Base(name))} {
			if at := slices.IndexFunc(namesakes, func(file string) bool { return strings.HasSuffix("/"+file, "/"+end) }); at >= 0 {
				return namesakes[at]
			}
		}
		// Every folder has its own index.ts or __init__.py.
		isCommon := slices.Contains([]string{"index", "init", "page", "route", "layout", "main", "mod"}, codebase.Key(stem(name)))
		if len(namesakes) == 0 || isCommon && path.Dir(name) != "." {
			return ""
		}
		return namesakes[0]
	}
}
