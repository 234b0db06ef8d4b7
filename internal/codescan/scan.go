// Package codescan drafts requirements from source code, which it parses and never runs.
//
// A front end in parse lowers each file to the tree that all languages share; program indexes the trees,
// and behaviour words what they do.
package codescan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/behaviour"
	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/parse"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
)

// File is what became of one source file.
type File struct {
	path     string
	language tree.Language
	// tree is nil for a file that was skipped, failed, or is in a language that has no front end.
	tree    *tree.File
	text    string
	skipped bool
	// isProgram marks a manifest that declares a program to run.
	isProgram bool
	readme    string
	// paths are those that a file of configuration sets.
	paths map[string]string
	err   error
}

// isNodeScript reports whether a file's first line has Node.js run it.
func isNodeScript(data []byte) bool {
	first, _, _ := bytes.Cut(data, []byte("\n"))
	return bytes.HasPrefix(first, []byte("#!")) && bytes.Contains(first, []byte("node"))
}

// Parse reads and parses one source file. name is relative to the codebase's folder. It is safe for concurrent use.
func Parse(name string, read func() ([]byte, error)) File {
	language, readable := parse.Language(name)
	file := File{path: name, language: language}
	isConfiguration := parse.IsSpringConfiguration(name)
	if parse.IsData(name) {
		file.language = tree.OpenAPI
	} else if !readable && !isConfiguration {
		return file
	}
	data, err := read()
	if parse.IsLauncher(name) && !isNodeScript(data) {
		return File{skipped: true}
	}
	var text *source.File
	if err == nil {
		text, err = source.Decode(name, data)
	}
	switch {
	case err != nil:
		file.err = err
	case isConfiguration && !parse.LooksLikeOpenAPI(text.Text):
		file.paths = parse.Paths(text)
	case file.language == tree.OpenAPI:
		file.tree, file.err = parse.OpenAPI(text)
	case !isGenerated(text.Text):
		file.tree, file.err = parse.File(text)
	}
	if file.tree != nil && isTest(file.tree) {
		file.tree = nil
	}
	if file.skipped = file.tree == nil; !file.skipped {
		file.text = text.Text
	}
	return file
}

// Describe adds the behaviour of the files to a draft, and a note for each file or language that was not read.
// It returns what was read, as "3 Go files and 1 Python file", or "" if nothing was.
func Describe(files []File, d *draft.Draft) string {
	var trees []*tree.File
	read, foreign, needCgo := tally{}, tally{}, tally{}
	for _, file := range files {
		switch {
		case file.tree != nil:
			trees = append(trees, file.tree)
			read[file.language]++
			if line := file.tree.Damaged; line > 0 {
				d.Note(draft.NotRead, "Part of this file could not be parsed as "+string(file.language)+"; the rest was read.",
					draft.Source{Path: file.path, Line: line, EndLine: line})
			}
		case errors.Is(file.err, parse.ErrNeedsCgo):
			needCgo[file.language]++
		case file.err != nil:
			cause := source.ErrorIn(file.path, file.err)
			line := max(cause.Line, 1)
			d.Note(draft.NotRead, "This file was left out: "+cause.Err.Error()+".",
				draft.Source{Path: file.path, Line: line, EndLine: line})
		case !file.skipped:
			foreign[file.language]++
		}
	}
	if len(needCgo) > 0 {
		d.Note(draft.NotRead, "Left out "+needCgo.String()+": "+parse.ErrNeedsCgo.Error()+".")
	}
	if len(foreign) > 0 {
		const languages = "Go, Python, TypeScript, JavaScript, Java, C#, Rust, C and OpenAPI"
		d.Note(draft.NotRead, "Left out "+foreign.String()+": earsmith reads "+languages+".")
	}
	setPaths(files, trees)
	p := program.New(trees)
	for _, file := range files {
		p.IsDeclaredProgram, p.Readme = p.IsDeclaredProgram || file.isProgram, p.Readme+file.readme
	}
	entries, unplaced := entry.Find(p)
	inventory := newInventory(p, files)
	d.Units, d.ConstantsIn = inventory.units(entries, behaviour.Describe(p, entries, d)), inventory.constantsIn
	d.ExcerptOf = inventory.excerpt
	if len(unplaced) > 0 {
		var places []draft.Source
		for _, at := range unplaced {
			places = append(places, at.Source())
		}
		d.Note(draft.OpenQuestion, "A path, or the prefix of some paths, is only worked out when the program runs. What is it?", places...)
	}
	return read.String()
}

// setPaths gives the files of each Spring module the paths that its own application.yml sets, or else those
// in a file that has the module's name, as a configuration server keeps them.
func setPaths(files []File, trees []*tree.File) {
	own, served := map[string]map[string]string{}, map[string]map[string]string{}
	for _, file := range files {
		switch stem := strings.TrimSuffix(path.Base(file.path), path.Ext(file.path)); {
		case len(file.paths) == 0:
		case strings.HasSuffix(path.Dir(file.path), "src/main/resources") && words.In(stem, "application bootstrap"):
			own[moduleOf(file.path)] = file.paths
		default:
			served[stem] = file.paths
		}
	}
	for _, file := range trees {
		module := moduleOf(file.Path)
		if file.Paths = own[module]; file.Paths == nil {
			file.Paths = served[path.Base(module)]
		}
	}
}

// moduleOf returns the folder of the Maven or Gradle module that a file is in.
func moduleOf(name string) string {
	module, _, _ := strings.Cut(name, "src/main/")
	return module
}

// tally counts files by language.
type tally map[tree.Language]int

func (t tally) String() string {
	var parts []string
	for _, language := range slices.SortedFunc(maps.Keys(t), func(a, b tree.Language) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) }) {
		part := fmt.Sprintf("%d %s files", t[language], language)
		if t[language] == 1 {
			part = strings.TrimSuffix(part, "s")
		}
		parts = append(parts, part)
	}
	return words.And(parts)
}
