package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/lock"
	"github.com/earsmith/earsmith/internal/trace/results"
	"github.com/earsmith/earsmith/internal/workspace"
)

// AcceptAll stands for every ID in Tracing.Accept.
const AcceptAll = "all"

// Tracing says what to trace against.
type Tracing struct {
	Search
	// Results names files of test results, folders of them, or "-".
	Results []string
	// Lock names the lock file. Without it, the nearest earsmith.lock is used if there is one.
	Lock string
	// Accept has the IDs whose links have been reviewed, or AcceptAll.
	Accept []string
	// Suggest asks for the tests and code that may belong to each requirement. With Accept, the likely ones become links.
	Suggest bool
	// Link and Unlink add accepted links to the lock file, and take them out. Each is "ID=PATH:LINE", or "ID=PATH" for a whole file.
	Link, Unlink []string
	Progress     Progress
}

// Traced is the outcome of Trace.
type Traced struct {
	*trace.Matrix
	*Citations
	// Accepted counts the requirements recorded anew in the file LockPath. Relock writes it; nil if it is up to date.
	Accepted int
	LockPath string
	Relock   *workspace.Change
	// Linked and Unlinked count the links that were put in the lock file, and taken out.
	Linked, Unlinked int
	// Unreadable are the source files that could not be searched for suggestions.
	Unreadable []*source.Error
}

// Trace links the specifications at some paths to what cites them. It writes nothing.
func (e *Engine) Trace(paths []string, t Tracing) (*Traced, error) {
	runs, resultFiles, err := e.readResults(t.Results)
	if err != nil {
		return nil, err
	}
	citations, err := e.cite(paths, t.Search, t.In, append(resultFiles, t.Lock))
	if err != nil {
		return nil, err
	}
	var index *results.Index
	if runs != nil {
		index = results.NewIndex(runs, e.testSources(citations))
	}
	l, err := e.readLock(t.Lock, citations.Index.Specs)
	if err != nil {
		return nil, err
	}
	if l.old != nil {
		e.followMoves(l, citations)
	}
	traced := &Traced{Citations: citations, LockPath: l.path}
	if err := e.editLinks(traced, l, t); err != nil {
		return nil, err
	}
	problems := e.followTasks(citations)
	build := func() {
		accepted, gone := l.References(citations.Index.Specs, e.linkOpener(l, t.In))
		traced.Matrix = citations.Index.Matrix(slices.Concat(citations.References, accepted), index)
		traced.Problems = slices.Concat(traced.Problems, problems, gone)
	}
	if build(); t.Suggest {
		if err := e.suggest(traced, l, t, build); err != nil {
			return nil, err
		}
	}
	return traced, e.review(traced, l, t)
}

// testSources finds the tests of all the searched files: one that cites nothing may still own a result.
func (e *Engine) testSources(c *Citations) []results.Source {
	sources := make([]results.Source, len(c.Searched))
	parallel(len(sources), func(i int) {
		sources[i].Path = c.Searched[i]
		// The search has reported what cannot be read.
		if f, _ := e.readText(input{path: c.Searched[i], optional: true}); f != nil {
			sources[i].Tests = c.Index.Tests(f)
		}
	})
	return sources
}

// followMoves keeps the accepted texts of specifications that have moved.
func (e *Engine) followMoves(l *lockFile, c *Citations) {
	cites, gone := map[string]bool{}, map[string]bool{}
	for _, file := range c.Searched {
		cites[e.files.Key(file)] = true
	}
	l.Follow(c.Index.Specs, func(spec string) bool {
		if _, known := gone[spec]; !known {
			file := path.Join(path.Dir(l.path), spec)
			_, err := e.files.Stat(file)
			gone[spec] = errors.Is(err, fs.ErrNotExist) || cites[e.files.Key(file)]
		}
		return gone[spec]
	})
}

func (e *Engine) review(traced *Traced, l *lockFile, t Tracing) error {
	switch {
	case len(t.Accept) > 0:
		rows, err := acceptedRows(traced.Rows, t.Accept)
		if err != nil {
			return err
		}
		if traced.Accepted = l.Accept(rows); slices.Contains(t.Accept, AcceptAll) {
			l.Prune(traced.Matrix)
			e.forgetDeletedSpecs(l)
		}
		traced.Relock = l.change()
	case len(t.Link)+len(t.Unlink) > 0:
		traced.Relock = l.change()
	case l.old == nil && t.Lock != "":
		return source.Errorf(t.Lock, 0, "there is no such lock file; --accept creates it")
	case l.old == nil:
		return nil
	}
	traced.Review(l.Record)
	return nil
}

func acceptedRows(rows []*trace.Row, ids []string) ([]*trace.Row, error) {
	if slices.Contains(ids, AcceptAll) {
		return rows, nil
	}
	var accepted []*trace.Row
	for _, id := range ids {
		wanted := cite.Parse(id)
		var found []*trace.Row
		for _, requirement := range rows {
			for _, row := range append([]*trace.Row{requirement}, requirement.Criteria...) {
				if row.ID == wanted || row.Parent != nil && row.Parent.ID == wanted {
					found = append(found, row)
				}
			}
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("cannot accept %s, which no specification has", id)
		}
		if first, last := found[0].Spec, found[len(found)-1].Spec; first != last {
			return nil, fmt.Errorf("%s is in both %s and %s; name the specification that you reviewed", id, first.Path(), last.Path())
		}
		accepted = append(accepted, found...)
	}
	return accepted, nil
}

func (e *Engine) forgetDeletedSpecs(l *lockFile) {
	deleted := map[string]bool{}
	maps.DeleteFunc(l.Lock, func(key lock.Key, _ lock.Entry) bool {
		if _, known := deleted[key.Spec]; !known {
			_, err := e.files.Stat(path.Join(path.Dir(l.path), key.Spec))
			deleted[key.Spec] = errors.Is(err, fs.ErrNotExist)
		}
		return deleted[key.Spec]
	})
}

// change returns the change that saves the lock file with the line ends that it had; nil if none is needed.
func (l *lockFile) change() *workspace.Change {
	data := l.Lock.Bytes()
	if bytes.Contains(l.old, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if bytes.Equal(data, l.old) {
		return nil
	}
	return &workspace.Change{Path: l.path, Old: l.old, New: data}
}

// readResults reads files of results, and the XML files in folders, as Maven and Gradle leave them.
func (e *Engine) readResults(paths []string) (runs []results.Result, files []string, err error) {
	for _, name := range paths {
		members := []string{name}
		if info, err := e.files.Stat(name); err == nil && info.IsDir() {
			var errs []*source.Error
			members, errs = e.files.Walk(name, func(file string, isDir bool) bool {
				return isDir || extension(file) == ".xml" && path.Base(file) != "failsafe-summary.xml" && path.Base(file) != "testng-results.xml"
			})
			if len(errs) > 0 {
				return nil, nil, errs[0]
			}
			if len(members) == 0 {
				return nil, nil, source.Errorf(name, 0, "this folder holds no XML file of test results")
			}
		}
		for _, member := range members {
			f, err := e.readText(input{path: member})
			if err != nil {
				return nil, nil, err
			}
			found, err := results.Read(f)
			if err != nil {
				return nil, nil, err
			}
			runs, files = append(runs, found...), append(files, f.Path)
		}
	}
	if len(files) > 0 && len(runs) == 0 {
		return nil, nil, source.Errorf(files[0], 1, "the results hold no test; did the tests run?")
	}
	return runs, files, nil
}

// relativeTo returns the path of a file from a folder. Both are keys.
func relativeTo(folder, file string) string {
	if relative, err := filepath.Rel(folder, file); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}
