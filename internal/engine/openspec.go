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
	if target.Doc.File == nil {
		return target
	}
	key := e.files.Key(target.Doc.File.Path)
	if layout := target.Doc.Layout; layout != spec.OpenSpec {
		switch {
		case isOpenSpecFile(key):
			target.Place = &lint.Place{ForOpenSpec: true}
		case layout == spec.Kiro && path.Base(key) == "requirements.md", layout == spec.SpecKit && path.Base(key) == "spec.md":
			target.Place = &lint.Place{Tasks: e.tasksBeside(target.Doc.File.Path)}
		case layout == spec.Freeform && (layoutOfPlace(key) != spec.Canonical || isInFeature(key)):
			target.Place = new(lint.Place)
		}
		return target
	}
	switch change, ok := spec.ChangeOf(key); {
	case ok && !change.Archived:
		place := &lint.Place{IsChange: true, BasePath: e.files.Relative(change.Base), InBacklog: e.hasBacklog(path.Dir(change.Folder))}
		place.Base, place.BaseErr = e.readBase(place.BasePath)
		place.OtherChanges = func() []*spec.Document { return e.otherChanges(key, change) }
		target.Place = place
	case spec.IsMainSpec(key):
		target.Place = new(lint.Place)
	}
	return target
}

// isOpenSpecFile reports a file that OpenSpec itself validates.
func isOpenSpecFile(key string) bool {
	change, _ := spec.ChangeOf(key)
	return path.Base(key) == "spec.md" && layoutOfPlace(key) == spec.OpenSpec && !change.Archived
}

// noteEmptyChange names the folder of an OpenSpec change that has no specification, and does not declare that it needs none.
func (e *Engine) noteEmptyChange(folder string) {
	if !strings.HasSuffix(path.Dir(e.files.Key(folder)), "openspec/changes") || !e.files.Lacks(folder+"/specs") {
		return
	}
	if settings, _ := e.files.ReadFound(folder + "/.openspec.yaml"); !strings.Contains(string(settings), "skip_specs: true") {
		e.noteUnchecked(folder, errors.New(`this change has no "specs" folder, so OpenSpec rejects it unless it sets skip_specs`))
	}
}

// tasksBeside returns the tasks.md of a Kiro or Spec Kit feature, or nil. That it cannot be read is no fault of the requirements.
func (e *Engine) tasksBeside(name string) *source.File {
	name = path.Join(path.Dir(name), "tasks.md")
	data, err := e.files.ReadFound(name)
	options, unsettled := e.Settings(name)
	if err != nil || unsettled != nil {
		return nil
	}
	tasks, _ := options.Encoding.Decode(name, data)
	return tasks
}

// hasBacklog reports a folder with more changes than a team has under way, because finished ones are not archived.
func (e *Engine) hasBacklog(changes string) bool {
	const mostUnderWay = 15
	count, known := e.changeCounts.Load(changes)
	if !known {
		folders := 0
		e.files.Walk(e.files.Relative(changes), func(_ string, isDir bool) bool {
			if isDir {
				folders++
			}
			return false
		})
		count, _ = e.changeCounts.LoadOrStore(changes, folders)
	}
	return count.(int) > mostUnderWay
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
