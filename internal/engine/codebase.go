package engine

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/suggest"
	"github.com/earsmith/earsmith/internal/verify"
)

// Progress is told how far a stage of some work has come, by one goroutine at a time. It may be nil.
type Progress func(stage string, done, total int)

// Of returns the function to call during one stage.
func (p Progress) Of(stage string) func(done, total int) {
	if p == nil {
		return func(int, int) {}
	}
	return func(done, total int) { p(stage, done, total) }
}

// largestData bounds the files that are no source code. A larger one is a data set, and no setting or template.
const largestData = 512 << 10

// indexed is the code of a project.
type indexed struct {
	*codebase.Index
	// paths lists all the files that were found, and unreadable the source files that are not in the index.
	paths      []string
	unreadable []*source.Error
}

// indexCode reads the code, tests and settings under some paths, less the specifications.
func (e *Engine) indexCode(search Search, specifications []string, progress Progress) (*indexed, error) {
	inputs, err := e.searchedFiles(search, nil, specifications)
	if err != nil {
		return nil, err
	}
	return e.indexInputs(inputs, e.projectNames(search.In), progress), nil
}

func (e *Engine) indexInputs(inputs []input, names func(string) string, progress Progress) *indexed {
	code := new(indexed)
	for _, in := range inputs {
		code.paths = append(code.paths, in.path)
	}
	inputs = slices.DeleteFunc(inputs, func(in input) bool { return in.optional && !codebase.Wants(names(in.path)) })
	files, failures := make([]*codebase.File, len(inputs)), make([]*source.Error, len(inputs))
	var reporting sync.Mutex
	done, report := 0, progress.Of("reading")
	parallel(len(inputs), func(i int) {
		name := inputs[i].path
		switch f, err := e.readText(input{path: name}); {
		case err == nil && (codebase.IsSource(name) || len(f.Text) <= largestData):
			files[i] = codebase.Read(f, names(name))
		case err != nil && !errors.Is(err, fs.ErrNotExist) && (codebase.IsSource(name) || !inputs[i].optional):
			failures[i] = source.ErrorIn(name, err)
		}
		reporting.Lock()
		defer reporting.Unlock()
		done++
		report(done, len(inputs))
	})
	code.Index = codebase.NewIndex(slices.DeleteFunc(files, func(f *codebase.File) bool { return f == nil }))
	code.unreadable = slices.DeleteFunc(failures, func(err *source.Error) bool { return err == nil })
	return code
}

// projectNames returns a function that drops from a path the folders above the searched one:
// a project that is kept in a folder named "test" is not all tests.
func (e *Engine) projectNames(roots []string) func(string) string {
	var above []string
	for _, root := range roots {
		above = append(above, strings.TrimSuffix(path.Dir(e.traceName(root)), "/")+"/")
	}
	return func(name string) string {
		for _, folder := range above {
			if rest, ok := strings.CutPrefix(name, folder); ok {
				return rest
			}
		}
		return name
	}
}

func queriesOf(targets []lint.Target) []suggest.Query {
	var queries []suggest.Query
	for _, target := range targets {
		for _, r := range target.Doc.Requirements {
			queries = append(queries, suggest.Query{Doc: target.Doc, Requirement: r})
		}
	}
	return queries
}

// survey is some specifications beside their code.
type survey struct {
	*Loaded
	code     *indexed
	subjects []verify.Subject
}

// survey reads specifications and code, and places each requirement by its links and its words.
func (e *Engine) survey(paths []string, search Search, progress Progress) (*survey, error) {
	loaded, err := e.Load(paths)
	if err != nil {
		return nil, err
	}
	var specifications []string
	for _, target := range loaded.Targets {
		specifications = append(specifications, target.Doc.File.Path)
	}
	s := &survey{Loaded: loaded}
	if s.code, err = e.indexCode(search, specifications, progress); err != nil {
		return nil, err
	}
	queries := queriesOf(loaded.Targets)
	rows := e.tracedRows(paths, search)
	for i, ranking := range suggest.Rank(s.code.Index, queries, progress.Of("matching")) {
		subject := verify.Subject{Query: queries[i], Ranking: ranking}
		if row := rows[place{e.files.Key(subject.Doc.File.Path), subject.Heading.Start}]; row != nil {
			subject.Follow(row, s.code.Index)
		}
		s.subjects = append(s.subjects, subject)
	}
	return s, nil
}

// place is where a requirement stands.
type place struct {
	file   string
	offset int
}

// tracedRows returns what cites each requirement. Links only help here, so specifications that cannot be traced have none.
func (e *Engine) tracedRows(paths []string, search Search) map[place]*trace.Row {
	traced, err := e.Trace(paths, Tracing{Search: search})
	if err != nil {
		return nil
	}
	rows := map[place]*trace.Row{}
	for _, row := range traced.Rows {
		rows[place{e.files.Key(row.Spec.Path()), row.Offset}] = row
	}
	return rows
}
