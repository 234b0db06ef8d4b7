package engine

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Loaded holds the documents at some paths.
type Loaded struct {
	// Targets are sorted by path.
	Targets []lint.Target
	// Skipped counts the files that were no specification.
	Skipped int
	lint.Missed
}

// Load reads the specifications at some paths: files, folders, or "-". With no path it walks the working folder.
// The error is for unusable settings, or for finding nothing at all.
func (e *Engine) Load(paths []string) (*Loaded, error) {
	inputs, walkErrs := e.find(paths)
	targets, failures := e.loadAll(inputs)
	loaded, errs := new(Loaded), asErrors(walkErrs)
	for i, target := range targets {
		switch {
		case failures[i] != nil:
			errs = append(errs, failures[i])
		case target.Doc == nil:
			loaded.Skipped++
		default:
			loaded.Targets = append(loaded.Targets, target)
		}
	}
	var err error
	loaded.Missed, err = e.outcome(paths, len(loaded.Targets), loaded.Skipped, errs)
	return loaded, err
}

// Read returns the bytes of a file, or of standard input for "-", with the name to show for it.
func (e *Engine) Read(path string) (name string, data []byte, err error) { return e.readIn(nil, path) }

func (e *Engine) readIn(a *arena.Arena, path string) (name string, data []byte, err error) {
	if path == "-" {
		data, err = e.stdin()
		return e.stdinName(), data, err
	}
	data, err = e.files.ReadFileIn(a, path)
	return path, data, err
}

// Parse reads bytes as the file of that name, with that file's settings.
func (e *Engine) Parse(name string, data []byte) (lint.Target, error) {
	options, err := e.Settings(name)
	if err != nil {
		return lint.Target{}, err
	}
	doc, err := readDocument(name, data, options)
	if err != nil {
		return lint.Target{}, source.ErrorIn(name, err)
	}
	doc.IsSpec = doc.IsSpec && !trace.IsReport(doc.File.Text)
	return lint.Target{Doc: doc, Settings: &options.Settings}, nil
}

func (e *Engine) loadAll(inputs []input) ([]lint.Target, []error) {
	targets, errs := make([]lint.Target, len(inputs)), make([]error, len(inputs))
	parallel(len(inputs), func(i int) { targets[i], errs[i] = e.load(inputs[i]) })
	return targets, errs
}

// load returns no document for an optional file that is no specification.
func (e *Engine) load(in input) (target lint.Target, err error) {
	if in.optional && e.options.SkipNonSpecs && !in.stdin && !e.walksTo(in.path) {
		return lint.Target{}, nil
	}
	path := in.path
	if in.stdin {
		path = "-"
	}
	var raw arena.Arena
	defer func() {
		if target.Doc != nil && target.Doc.Markdown { // its File has a copy
			raw.Free()
		}
	}()
	name, data, err := e.readIn(&raw, path)
	if err == nil && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/")) {
		err = &source.Error{Path: name, Err: errPointer}
	}
	if in.optional {
		return e.loadFound(name, data, err)
	}
	if err != nil {
		return lint.Target{}, err
	}
	return e.Parse(name, data)
}

var errPointer = errors.New(`this is a Git LFS pointer, not the file itself; run "git lfs pull"`)

func (e *Engine) stdinName() string { return cmp.Or(e.options.StdinName, "<stdin>") }

func (e *Engine) readStdin() ([]byte, error) {
	if e.options.Stdin == nil {
		return nil, source.Errorf("-", 0, "there is no standard input here")
	}
	e.files.UseStream(e.options.Stdin)
	return workspace.ReadAll(e.stdinName(), e.options.Stdin)
}

func asErrors(failures []*source.Error) []error {
	errs := make([]error, len(failures))
	for i, failure := range failures {
		errs[i] = failure
	}
	return errs
}
