package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/lock"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Search says where to look for citations.
type Search struct {
	// In has files and folders; none means the working folder. The task list beside a specification is always read.
	In []string
	// Exclude has globs for files and folders to leave out.
	Exclude []string
}

// Citations holds what cites some specifications.
type Citations struct {
	Index *trace.Index
	// References are in the order of their files' paths. The specifications' own mentions are not among them.
	References []*trace.Reference
	// Searched lists the files that were searched.
	Searched []string
	// Uncitable lists the specifications that a walk found, and left out for having neither IDs nor titles.
	Uncitable []string
}

// Cite finds the citations of the specifications at some paths. Other specifications among the searched files
// are indexed too, unselected, so that their citations are told apart. Any file that cannot be read is an error.
func (e *Engine) Cite(paths []string, search Search) (*Citations, error) {
	return e.cite(paths, search, search.In, nil)
}

// cite looks for other specifications in context, and searches none of the skipped files.
func (e *Engine) cite(paths []string, search Search, context, skipped []string) (*Citations, error) {
	for _, glob := range search.Exclude {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	c := new(Citations)
	specs, err := e.tracedSpecs(paths, context, search, c)
	if err != nil {
		return nil, err
	}
	c.Index = trace.NewIndex(specs)
	inputs, err := e.searchedFiles(search, specs, skipped)
	if err != nil {
		return nil, err
	}
	found, errs := make([][]*trace.Reference, len(inputs)), make([]error, len(inputs))
	parallel(len(inputs), func(i int) {
		var f *source.File
		if f, errs[i] = e.readText(inputs[i]); f != nil {
			found[i] = c.Index.References(f)
		}
	})
	for _, in := range inputs {
		c.Searched = append(c.Searched, in.path)
	}
	c.References = slices.Concat(found...)
	return c, errors.Join(errs...)
}

func (e *Engine) tracedSpecs(paths, context []string, search Search, c *Citations) ([]*trace.Spec, error) {
	inputs, walkErrs := e.find(paths)
	if len(walkErrs) > 0 {
		return nil, errors.Join(asErrors(walkErrs)...)
	}
	others, _ := e.find(context) // the search reports what cannot be listed
	for _, other := range others {
		if e.opens(other.path) {
			inputs = append(inputs, input{path: other.path, optional: true, context: true})
		}
	}
	inputs = slices.DeleteFunc(e.distinct(inputs), func(in input) bool { return in.optional && search.excludes(e.files.Relative(in.path)) })
	for i := range inputs {
		inputs[i].path = e.traceName(inputs[i].path)
	}
	read, errs := make([]*trace.Spec, len(inputs)), make([]error, len(inputs))
	parallel(len(inputs), func(i int) {
		target, err := e.load(inputs[i])
		// A feature file that a walk comes upon is a test.
		if errs[i] = err; target.Doc != nil && (!inputs[i].optional || target.Doc.Layout != spec.Gherkin) {
			read[i] = trace.NewSpec(target.Doc, !inputs[i].context)
		}
	})
	var specs []*trace.Spec
	for i, in := range inputs {
		if errs[i] != nil && !in.context {
			return nil, errs[i]
		}
		switch s := read[i]; {
		case s == nil:
		case len(s.Items) == 0 && !in.optional:
			return nil, source.Errorf(in.path, 0, "this file holds no requirement; name the files that cite requirements with --in")
		case s.Citable() || !in.optional:
			specs = append(specs, s)
		case s.Selected && len(s.Items) > 0:
			c.Uncitable = append(c.Uncitable, in.path)
		}
	}
	if !slices.ContainsFunc(specs, func(s *trace.Spec) bool { return s.Selected }) {
		if len(c.Uncitable) > 0 {
			return nil, source.Errorf(c.Uncitable[0], 0, "the requirements have no IDs, so nothing can cite them")
		}
		return nil, &NoSpecificationError{Paths: paths}
	}
	return specs, nil
}

// traceName gives paths one form, because nearness is judged by them: from the working folder,
// unless a file outside it was named by its absolute path.
func (e *Engine) traceName(name string) string {
	if _, inside := workspace.Below(e.files.Key("."), e.files.Key(name)); !inside {
		return path.Clean(filepath.ToSlash(name))
	}
	return e.files.Relative(e.files.Key(name))
}

func (s Search) excludes(name string) bool {
	return slices.ContainsFunc(s.Exclude, func(glob string) bool {
		if glob = path.Clean(glob); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}

func (e *Engine) searchedFiles(search Search, specs []*trace.Spec, skipped []string) ([]input, error) {
	roots := search.In
	if len(roots) == 0 {
		roots = []string{"."}
	}
	var inputs []input
	for _, root := range roots {
		info, err := e.files.Stat(root)
		if err != nil {
			return nil, err
		}
		if root = e.traceName(root); !info.IsDir() {
			inputs = append(inputs, input{path: root})
			continue
		}
		files, errs := e.files.Walk(root, func(name string, isDir bool) bool {
			return !search.excludes(name) && !instructsAgents(name) &&
				(isDir && !isOpenSpecArchive(name) && path.Base(name) != "vendor" || !isDir && mayCite(name))
		})
		if len(errs) > 0 {
			return nil, errors.Join(asErrors(errs)...)
		}
		for _, file := range files {
			inputs = append(inputs, input{path: e.traceName(file), optional: true})
		}
	}
	left := map[string]bool{}
	for _, name := range skipped {
		left[e.files.Key(name)] = true
	}
	for _, s := range specs {
		left[e.files.Key(s.Path())] = true
		if _, err := e.files.Stat(s.TaskList()); err == nil && s.Selected && !search.excludes(s.TaskList()) {
			inputs = append(inputs, input{path: s.TaskList()})
		}
	}
	return slices.DeleteFunc(e.distinct(inputs), func(in input) bool { return left[e.files.Key(in.path)] }), nil
}

// instructsAgents knows the prompts and templates that Kiro, Spec Kit and coding agents install. Their IDs are examples.
func instructsAgents(name string) bool {
	folder, base := path.Base(path.Dir(name)), path.Base(name)
	switch base {
	case "agents", "command", "commands", "memory", "prompts", "rules", "settings", "skills", "steering", "templates":
		return folder[0] == '.' && strings.Trim(folder, ".") != ""
	}
	return strings.HasPrefix(base, "speckit.") && isWalked(base)
}

// mayCite is false for the kinds of file that are binary or written by a program, and often large,
// and for our own settings, whose IDs are examples.
func mayCite(name string) bool {
	switch extension(name) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".gz", ".jar", ".mp3", ".mp4", ".mov", ".wav",
		".woff", ".woff2", ".ttf", ".so", ".a", ".o", ".exe", ".dll", ".class", ".wasm", ".bin", ".map", ".lock", ".log", ".sarif":
		return false
	}
	return !strings.HasSuffix(name, ".min.js") && path.Base(name) != config.FileName
}

// readText returns nil for a file that a walk came upon and that is no text.
func (e *Engine) readText(in input) (*source.File, error) {
	name, data, err := e.Read(in.path)
	if err != nil {
		if in.optional && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, source.ErrTooLarge)) {
			return nil, nil
		}
		return nil, err
	}
	f, err := e.decode(name, data)
	if err != nil && !in.optional {
		return nil, err
	}
	if errors.Is(err, source.ErrEncoding) {
		e.noteUnchecked(name, err)
	}
	return f, nil
}

// lockFile is a lock file as it was read. Old is nil if there is none yet.
type lockFile struct {
	trace.Record
	path string
	old  []byte
}

// readLock reads the named lock file, or else the nearest one above the first selected specification.
func (e *Engine) readLock(name string, specs []*trace.Spec) (*lockFile, error) {
	if name == "" {
		folder := path.Dir(specs[slices.IndexFunc(specs, func(s *trace.Spec) bool { return s.Selected })].Path())
		if found, ok := e.files.Upward(folder, lock.Name); ok {
			folder = e.files.Relative(found)
		} else if !strings.HasPrefix(e.files.Relative(folder), "..") {
			folder = "."
		}
		name = path.Join(folder, lock.Name)
	}
	folder, located := path.Dir(e.files.Key(name)), map[string]string{}
	for _, s := range specs {
		located[s.Path()] = relativeTo(folder, e.files.Key(s.Path()))
	}
	l := &lockFile{path: name, Record: trace.Record{Lock: lock.Lock{}, Locate: func(file string) string {
		return cmp.Or(located[file], relativeTo(folder, e.files.Key(file)))
	}}}
	data, err := e.files.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return nil, err
	}
	f, err := source.Decode(name, data)
	if err != nil {
		return nil, err
	}
	l.old = append([]byte{}, data...)
	l.Lock, err = lock.Read(f)
	return l, err
}
