package lsp

import (
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace"
)

// view is one version of a document, read and checked. Its Doc is nil when the document is no specification.
type view struct {
	*engine.Inspection
	*mapper
	server *server
	engine *engine.Engine
	// setIndex holds the IDs of the document's set.
	setIndex func() *trace.Index
}

func (s *server) viewOf(d *document) *view {
	if d.view != nil {
		return d.view
	}
	// The stamps come first, so that a change during the check is noticed afterwards.
	d.stamps = settingsStamps(d.path)
	files := s.filesOf(d)
	name := files.Relative(d.path)
	isOpen := func(key string) bool { return s.documentAt(key) != nil }
	v := &view{server: s, engine: engine.New(files, engine.Options{Decoded: isOpen})}
	if v.Inspection = v.engine.Inspect(name); v.Doc != nil {
		v.mapper = v.mapperOf(v.Doc.File)
	} else {
		v.mapper = v.mapperOf(source.FromString(name, d.text))
	}
	v.setIndex = sync.OnceValue(func() *trace.Index { return engine.IndexOf(v.Set) })
	dependOn := func(other string) {
		if key := files.Key(other); key != d.path && d.stamps[key] == (stamp{}) {
			d.stamps[key] = stampOf(key)
		}
	}
	for _, member := range v.Set {
		dependOn(member.Doc.File.Path)
	}
	for _, failure := range v.Errors {
		dependOn(failure.Path)
	}
	d.view, d.inSet = v, v.InSet
	return v
}

// mapperOf returns the mapper for a file that the view's engine has read.
func (v *view) mapperOf(file *source.File) *mapper {
	if v.mapper != nil && file == v.file {
		return v.mapper
	}
	key := v.engine.Files().Key(file.Path)
	m := &mapper{file: file, encoding: v.server.encoding, uri: uriOf(key)}
	if open := v.server.documentAt(key); open != nil {
		m.uri, m.version = open.uri, new(open.version)
		if strings.HasPrefix(open.text, "\ufeff") {
			m.mark = m.encoding.width('\ufeff')
		}
	}
	return m
}

// locate returns a place in any file. For one in a sheet or Word file, which has no lines, it is the start.
func (v *view) locate(file *source.File, span source.Span) location {
	if file.Composed() {
		return location{URI: v.mapperOf(file).uri}
	}
	return v.mapperOf(file).location(span)
}

func (v *view) profile() profile.Profile { return v.Settings.ProfileFor(v.Doc) }

// requirementAt returns the requirement that an offset is in, or on whose first line it is.
func (v *view) requirementAt(offset int) *spec.Requirement {
	lineEnd := v.file.LineAt(offset).End
	var found *spec.Requirement
	for _, r := range v.Doc.Requirements {
		if r.Span.Contains(offset) || found == nil && offset < r.Span.Start && r.Span.Start <= lineEnd {
			found = r
		}
	}
	return found
}

// sentenceAt returns the sentence of a statement that an offset is in, or else its first.
func sentenceAt(statement *spec.Statement, offset int) *syntax.Sentence {
	for i := range statement.Syntax.Sentences {
		if sentence := &statement.Syntax.Sentences[i]; statement.Text.Locate(sentence.Span).Contains(offset) {
			return sentence
		}
	}
	return statement.Syntax.First()
}

func touches(a, b source.Span) bool { return a.Start <= b.End && b.Start <= a.End }
