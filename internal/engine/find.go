package engine

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// input is a file to read.
type input struct {
	path  string
	stdin bool
	// optional means that the file is skipped if it is no specification.
	optional bool
	// context means that it is read only because a wanted file is in its set.
	context bool
	// root is the key of the folder whose walk found it, if one did.
	root string
}

// find turns paths into files, sorted and each once. With no path it walks the working folder.
func (e *Engine) find(paths []string) ([]input, []*source.Error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var inputs []input
	var failures []*source.Error
	for _, name := range paths {
		if name == "-" {
			inputs = append(inputs, input{path: e.stdinName(), stdin: true, optional: e.options.SkipNonSpecs})
			continue
		}
		name = path.Clean(filepath.ToSlash(name))
		// A file that cannot be described is still read, for it may be an unsaved buffer; the read reports the cause.
		if info, err := e.files.Stat(name); err != nil || !info.IsDir() {
			inputs = append(inputs, input{path: name, optional: e.options.SkipNonSpecs && err == nil})
			continue
		}
		files, errs := e.walk(name)
		failures = append(failures, errs...)
		root := e.files.Key(name)
		for _, file := range files {
			inputs = append(inputs, input{path: file, optional: true, root: root})
		}
	}
	return e.distinct(inputs), failures
}

func (e *Engine) distinct(inputs []input) []input {
	seen := make(map[string]int, len(inputs))
	kept := inputs[:0]
	for _, in := range inputs {
		key := e.files.Key(in.path)
		if first, ok := seen[key]; ok {
			kept[first].optional = kept[first].optional && in.optional
			continue
		}
		seen[key], kept = len(kept), append(kept, in)
	}
	slices.SortFunc(kept, func(a, b input) int { return strings.Compare(a.path, b.path) })
	return kept
}

// walk lists the files below a folder that may be specifications.
func (e *Engine) walk(root string) ([]string, []*source.Error) {
	all, entered := e.files.List(root, e.walks), []string{e.files.Real(root)}
	for i := 0; i < len(all.Links); i++ {
		link := all.Links[i]
		_, err := e.files.Stat(link)
		target, meant := e.files.Real(link), e.mayLeadToSpecs(link)
		switch {
		case err != nil && e.isMeant(link):
			all.Errors = append(all.Errors, source.ErrorIn(link, err))
		case errors.Is(err, workspace.ErrLinkOutside):
			e.noteUnchecked(link, err)
		case err != nil, slices.ContainsFunc(entered, func(folder string) bool { return workspace.IsBelow(target, folder) }):
			// It leads nowhere, or in a circle.
		case meant:
			entered = append(entered, target)
			e.addLinked(&all, e.files.List(link, e.walks))
		case !slices.ContainsFunc(entered, func(folder string) bool { return workspace.IsBelow(folder, target) }):
			e.noteUnchecked(link, errors.New("this links to a folder elsewhere; name it to check it, or exclude it in the settings"))
		}
	}
	e.noteIgnored(root, all.Files)
	return e.withoutExports(all.Files), all.Errors
}

// noteIgnored names a tool's folder of specifications that the walk left out, as many teams keep theirs out of git.
func (e *Engine) noteIgnored(root string, listed []string) {
	for _, folder := range [...]string{".kiro/specs", "openspec/specs", "specs"} {
		folder = path.Join(root, folder)
		if slices.ContainsFunc(listed, func(file string) bool { return strings.HasPrefix(file, folder+"/") }) {
			continue
		}
		if info, err := e.files.Stat(folder); err == nil && info.IsDir() && e.walks(path.Dir(folder), true) && e.walks(folder, true) &&
			slices.ContainsFunc(e.files.List(folder, e.walks).Files, e.isSlot) {
			e.noteUnchecked(folder, errors.New("git ignores this folder; name it to check it, or exclude it in the settings"))
		}
	}
}

// addLinked adds what lies in a linked folder, less the files that are listed under another name.
func (e *Engine) addLinked(all *workspace.Listing, linked workspace.Listing) {
	listed := map[string]bool{}
	for _, file := range all.Files {
		listed[e.files.Real(file)] = true
	}
	all.Files = append(all.Files, slices.DeleteFunc(linked.Files, func(file string) bool { return listed[e.files.Real(file)] })...)
	all.Links, all.Errors = append(all.Links, linked.Links...), append(all.Errors, linked.Errors...)
}

// walks reports whether a walk for specifications takes a file, or enters a folder.
func (e *Engine) walks(name string, isDir bool) bool {
	if isDir {
		p, relative := e.within(name)
		return !p.config.Excludes(relative) && !isOpenSpecArchive(e.files.Key(name)) && !isFixtures(name)
	}
	if isLitter(name) || !e.opens(name) && !e.isForeignSpec(name) {
		return false
	}
	p, relative := e.within(name)
	return p.config.Admits(relative)
}

// isOpenSpecArchive reports the folder of finished changes, whose requirements live on in the main specifications.
func isOpenSpecArchive(folder string) bool {
	folder = "/" + folder
	return strings.HasSuffix(folder, "/changes/archive") || strings.HasSuffix(folder, "/openspec/archive") ||
		strings.HasSuffix(folder, "/archives/openspec") || strings.HasSuffix(folder, "/archive/openspec")
}

// isFixtures reports a folder of inputs for tests, whose specifications are often wrong on purpose, or of OpenSpec's templates.
func isFixtures(folder string) bool {
	base, parent := path.Base(folder), path.Base(path.Dir(folder))
	return base == "testdata" || base == "__fixtures__" || base == "fixtures" && (parent == "test" || parent == "tests") ||
		base == "schemas" && parent == "openspec"
}

// walksTo reports whether a walk from the working folder would be allowed to take a file.
func (e *Engine) walksTo(name string) bool {
	for folder := path.Dir(e.files.Relative(name)); folder != path.Dir(folder); folder = path.Dir(folder) {
		if isOpenSpecArchive(folder) || isFixtures(folder) {
			return false
		}
	}
	return e.walks(name, false)
}

// NoSpecificationError says that a run found nothing to check, which is never a pass.
type NoSpecificationError struct {
	Paths   []string
	Skipped int
	// Unchecked is what was passed over, though it may hold requirements.
	Unchecked []*source.Error
}

func (e *NoSpecificationError) Error() string {
	place := "the current folder"
	if len(e.Paths) > 0 && !slices.Equal(e.Paths, []string{"."}) {
		place = strings.Join(e.Paths, ", ")
	}
	message := "found no specification in " + place
	for _, file := range e.Unchecked {
		message += "; " + file.Path + " was not checked (" + file.Err.Error() + ")"
	}
	if e.Skipped > 0 && len(e.Unchecked) == 0 {
		message += "; name a file to check it whatever it looks like, or draft one from a plan or code with \"earsmith generate\""
	}
	return message
}

// outcome sorts the errors of a run into those about one file, and the one that stops it.
func (e *Engine) outcome(paths []string, read, skipped int, errs []error) (lint.Missed, error) {
	var unreadable []*source.Error
	for _, err := range errs {
		if settingsErr, ok := errors.AsType[*SettingsError](err); ok {
			return lint.Missed{}, settingsErr
		}
		unreadable = append(unreadable, source.ErrorIn("", err))
	}
	slices.SortStableFunc(unreadable, func(a, b *source.Error) int { return strings.Compare(a.Path, b.Path) })
	if read == 0 && len(unreadable) == 0 && !e.options.SkipNonSpecs {
		return lint.Missed{}, &NoSpecificationError{paths, skipped, e.Unchecked()}
	}
	return lint.Missed{Errors: unreadable, Unchecked: e.Unchecked()}, nil
}
