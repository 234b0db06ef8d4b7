package engine

import (
	"errors"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// placed returns a target with its place in a tool's project, if it has one.
func (e *Engine) placed(target lint.Target) lint.Target {
	if target.Doc.File == nil || target.Doc.Layout != spec.OpenSpec && target.Doc.Layout != spec.Freeform {
		return target
	}
	key := e.files.Key(target.Doc.File.Path)
	if target.Doc.Layout == spec.Freeform {
		if layoutOfPlace(key) != spec.Canonical || isInFeature(key) {
			target.Place = new(lint.Place)
		}
		return target
	}
	switch change, ok := spec.ChangeOf(key); {
	case ok && !change.Archived:
		place := &lint.Place{IsChange: true, BasePath: e.files.Relative(change.Base)}
		place.Base, place.BaseErr = e.readBase(place.BasePath)
		place.OtherChanges = func() []*spec.Document { return e.otherChanges(key, change) }
		target.Place = place
	case spec.IsMainSpec(key):
		target.Place = new(lint.Place)
	}
	return target
}

// isInFeature reports a file in a folder such as Spec Kit's specs/001-loans.
func isInFeature(key string) bool {
	_, rest, _ := strings.Cut("/"+key, "/specs/")
	number, _, found := strings.Cut(rest, "-")
	return found && len(number) == len("001") && strings.Trim(number, "0123456789") == ""
}

func (e *Engine) readBase(name string) (*spec.Document, error) {
	target, err := e.load(input{path: name})
	switch {
	case err != nil:
		return nil, source.ErrorIn(name, err).Err
	case len(target.Doc.Unread) > 0 && len(target.Doc.Requirements) == 0:
		return nil, errors.New(target.Doc.Unread[0].Message)
	case len(target.Doc.Requirements) == 0:
		return nil, errors.New("it holds no requirement")
	case strings.Contains(target.Doc.File.Text, "\n<<<<<<< "):
		return nil, errors.New("it has a merge conflict")
	}
	return target.Doc, nil
}

// otherChanges reads the files of the other pending changes to one capability. Their faults are reported when they are checked.
func (e *Engine) otherChanges(key string, change spec.Change) []*spec.Document {
	within := strings.TrimPrefix(key, change.Folder)
	changes := e.files.Relative(path.Dir(change.Folder))
	var docs []*spec.Document
	e.files.Walk(changes, func(folder string, isDir bool) bool {
		if name := folder + within; isDir && e.files.Key(name) != key {
			if target, err := e.load(input{path: name}); err == nil {
				docs = append(docs, target.Doc)
			}
		}
		return false
	})
	return docs
}

// layoutOfPlace returns the layout in which to start a file: that of the tool whose folder it is in.
func layoutOfPlace(key string) spec.Layout {
	_, isChange := spec.ChangeOf(key)
	switch {
	case isChange && strings.Contains(key, "openspec/") || spec.IsMainSpec(key):
		return spec.OpenSpec
	case strings.Contains(key, ".kiro/specs/"):
		return spec.Kiro
	}
	return spec.Canonical
}
