package engine

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
)

// Inspection is what an editor shows of one open file.
type Inspection struct {
	// Target has no document when the file is no specification, or cannot be read.
	lint.Target
	// Judged says that the rules ran, and gave the Findings.
	Judged   bool
	Findings []diag.Finding
	// InSet says that the settings put the file in a set, so that other files bear on its findings.
	InSet bool
	// Set holds the documents that were judged together, this one among them.
	Set []lint.Target
	// Errors say why the findings are missing or may be incomplete: the file, its settings or a file of its set cannot be read.
	Errors []*source.Error
}

// Inspect checks a file as Validate does when a walk comes upon it: one that is no specification, or that the
// settings leave out, has no findings. An .ears file is a specification even while it is empty.
// Under unusable settings a specification is read with the defaults, and not judged.
func (e *Engine) Inspect(name string) *Inspection {
	p, relative := e.within(name)
	out := &Inspection{InSet: p.config.SetOf(relative) != ""}
	if !e.walksTo(name) {
		return out
	}
	own := input{path: name, optional: extension(name) != ".ears"}
	target, err := e.load(own)
	if settingsErr, ok := errors.AsType[*SettingsError](err); ok {
		if target, _ = e.withDefaults().load(own); target.Doc != nil {
			out.Target, out.Set, out.Errors = target, []lint.Target{target}, []*source.Error{settingsErr.Cause}
		}
		return out
	}
	if err != nil {
		out.Errors = []*source.Error{source.ErrorIn(name, err)}
	} else if target.Doc != nil {
		out.Set, out.Errors = e.setAround(target)
		out.Target, out.Judged, out.Findings = target, true, e.checkWithin(target, out.Set).Findings
	}
	return out
}

// withDefaults returns an engine that reads no settings file.
func (e *Engine) withDefaults() *Engine {
	plain := New(e.files, Options{Config: config.FileName, Decoded: e.options.Decoded})
	plain.projects[""] = &project{folder: e.files.Key("."), config: new(config.Config)}
	return plain
}

// setAround returns a document that is already read among the others of its set, and says which cannot be read.
func (e *Engine) setAround(own lint.Target) (set []lint.Target, unreadable []*source.Error) {
	inputs := e.group([]input{{path: own.Doc.File.Path}})[0].inputs
	targets, errs := make([]lint.Target, len(inputs)), make([]error, len(inputs))
	parallel(len(inputs), func(i int) {
		if targets[i] = own; inputs[i].context {
			targets[i], errs[i] = e.load(inputs[i])
		}
	})
	for i, target := range targets {
		if errs[i] != nil {
			unreadable = append(unreadable, source.ErrorIn(inputs[i].path, errs[i]))
		} else if target.Doc != nil {
			set = append(set, target)
		}
	}
	return set, unreadable
}

// IndexOf indexes some documents, to find what their IDs are cited by.
func IndexOf(targets []lint.Target) *trace.Index {
	var specs []*trace.Spec
	for _, target := range targets {
		if target.Doc != nil && !trace.IsReport(target.Doc.File.Text) {
			specs = append(specs, trace.NewSpec(target.Doc, true))
		}
	}
	slices.SortFunc(specs, func(a, b *trace.Spec) int { return strings.Compare(a.Path(), b.Path()) })
	return trace.NewIndex(specs)
}

// IndexBeside indexes the specifications in a file's own folder, such as those of a task list.
func (e *Engine) IndexBeside(name string) *trace.Index {
	return IndexOf(e.readable(path.Dir(name), func(file string, isDir bool) bool { return !isDir && e.walks(file, false) }))
}

// IndexAll indexes some documents that are already read, and the other specifications below the working folder.
func (e *Engine) IndexAll(known []lint.Target) *trace.Index {
	read := map[string]bool{}
	for _, target := range known {
		read[target.Doc.File.Path] = true
	}
	return IndexOf(append(e.readable(".", func(name string, isDir bool) bool { return !read[name] && e.walks(name, isDir) }), known...))
}

// readable leaves out what cannot be read: a look-up gives no verdict.
func (e *Engine) readable(folder string, keep func(name string, isDir bool) bool) []lint.Target {
	files, _ := e.files.Walk(folder, keep)
	inputs := make([]input, len(files))
	for i, file := range files {
		inputs[i] = input{path: file, optional: true}
	}
	targets, _ := e.loadAll(inputs)
	return targets
}
