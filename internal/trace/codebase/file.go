// Package codebase is an index of a project's files in any language: their declarations, tests, names, texts and figures.
//
// It reads tokens and brackets, and parses no language, so it never fails on a file and is quick on a large project.
// What code does, route by route, is for codescan to say.
package codebase

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// Role says what a file is for.
type Role uint8

// The roles. Data is settings, templates, styles and translations.
const (
	Product Role = iota
	Tests
	Data
)

// File is one file of the project.
type File struct {
	*source.File
	Role Role
	// Blocks are in the order of the file, the first being the file itself.
	Blocks  []*Block
	Texts   []Text
	Figures []Figure
	// Definitions are the constants, and the entries of a file of settings.
	Definitions []Definition

	comments []source.Span
}

// Text is a string, or the text between two tags.
type Text struct {
	File *File
	source.Span
}

func (t Text) String() string { return t.File.Slice(t.Span) }

// Definition gives a name a value.
type Definition struct {
	File *File
	Name string
	source.Span
}

// Wants reports whether a file may say what the product does. Documents do not: they fall behind as a specification does.
func Wants(name string) bool {
	base, folders := strings.ToLower(path.Base(name)), strings.Split(path.Dir(name), "/")
	within := func(names ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, folder) })
	}
	switch extension := path.Ext(base); {
	case within("specs") && within("contracts"): // Spec Kit's sketches of interfaces
		return false
	case codescan.IsSource(name):
		return true
	case within("docs", "doc", "specs", "openspec", ".kiro", "coverage"), strings.Contains(base, "-lock."), base == "go.sum":
		return false
	case extension == ".md" || extension == ".txt":
		isTemplate := within("templates", "prompts", "resources") && !strings.HasPrefix(base, "readme")
		isAgents := name[0] == '.' || within("history") // the prompts that a coding agent was given
		return isTemplate && !isAgents || base == "requirements.txt" || base == "cmakelists.txt"
	case extension == ".json" || extension == ".xml" || extension == ".html":
		return true
	}
	return !outline.IsDocument(name)
}

// Read indexes one file. name is its path within the project, which tells a test from the product.
// It is safe for concurrent use.
func Read(f *source.File, name string) *File {
	file, d := &File{File: f, Role: roleOf(name, f.Text)}, dialectOf(name)
	r := reader{stream: stream{f.Text, lex(f.Text, d)}, file: file, dialect: d}
	r.partner = r.partners()
	for i, t := range r.tokens {
		switch t.kind {
		case commentToken:
			file.comments = append(file.comments, t.span())
		case stringToken:
			file.Texts = append(file.Texts, Text{file, t.span()})
		case markToken:
			r.readDefinition(i)
		}
	}
	r.readBlocks(name)
	r.readFigures()
	return file
}

type reader struct {
	stream
	dialect
	file    *File
	partner []int32
}

func roleOf(name, text string) Role {
	switch {
	case outline.IsTestFile(name) || strings.Contains("/"+name, "/testdata/"):
		return Tests
	case IsSource(name) && !isMinified(text):
		return Product
	}
	return Data
}

func isMinified(text string) bool { return len(text)/(strings.Count(text, "\n")+1) > 500 }

// InComment reports whether an offset is in a comment.
func (f *File) InComment(offset int) bool {
	i := sort.Search(len(f.comments), func(i int) bool { return f.comments[i].End > offset })
	return i < len(f.comments) && f.comments[i].Start <= offset
}

// IsTest reports whether an offset is in a file of tests, or in a test that stands beside the product's code.
func (f *File) IsTest(offset int) bool { return f.Role == Tests || f.BlockAt(offset).Test != nil }

// readDefinition takes "NAME = value", "name: type = value" and "name: value" at a mark. A value runs to the end
// of its line, or of the brackets that it opens there.
func (r *reader) readDefinition(mark int) {
	sign, start := r.at(mark), r.lineStart(mark)
	name := mark - 1
	switch {
	case sign == "#" && r.at(mark+1) == "define":
		name = mark + 2
	case sign == "=" && r.at(mark+1) != "=" && r.at(mark+1) != ">":
		name = r.assigned(start, mark)
	case sign != ":" || name != start:
		return
	}
	if r.kind(name) != nameToken {
		return
	}
	end := max(mark, name)
	for end+1 < len(r.tokens) && (!r.tokens[end+1].first || end == mark && sign == "=") {
		end = max(end+1, int(r.partner[end+1]))
	}
	span := source.Span{Start: r.tokens[name].start, End: r.tokens[end].end}
	r.file.Definitions = append(r.file.Definitions, Definition{r.file, r.at(name), span})
}

// assigned returns the name that the "=" of a declaration or assignment gives a value, or -1.
func (r *reader) assigned(start, equals int) int {
	name := equals - 1
	for i := equals - 1; i >= start; i-- {
		switch r.at(i) {
		case "(", "=":
			return -1
		case ":":
			name = i - 1
		}
	}
	return name
}

// IsSource reports whether a file's name is that of source code.
func IsSource(name string) bool { return codescan.IsSource(name) || path.Ext(name) == ".jsp" }

// TextsIn returns the texts that start within a span.
func (f *File) TextsIn(span source.Span) []Text {
	from := func(offset int) int {
		return sort.Search(len(f.Texts), func(i int) bool { return f.Texts[i].Start >= offset })
	}
	return f.Texts[from(span.Start):from(span.End)]
}

// FiguresIn returns the figures that start within a span.
func (f *File) FiguresIn(span source.Span) []Figure {
	from := func(offset int) int {
		return sort.Search(len(f.Figures), func(i int) bool { return f.Figures[i].Start >= offset })
	}
	return f.Figures[from(span.Start):from(span.End)]
}
