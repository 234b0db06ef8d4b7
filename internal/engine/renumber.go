package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/renumber"
	"github.com/earsmith/earsmith/internal/workspace"
	"github.com/earsmith/earsmith/internal/workspace/git"
)

// Renumbering says which IDs to change. With neither From nor Since, it closes gaps.
type Renumbering struct {
	Search
	// From is an ID to rename, and To its new name.
	From, To string
	// Since is a git revision for whose numbers the citations were written.
	Since string
	// Lock is as for Tracing.
	Lock string
}

// Renumbered is the outcome of Renumber.
type Renumbered struct {
	*renumber.Plan
	// Changes are those of the plan's files and of the lock file, for Workspace.Apply.
	Changes []workspace.Change
}

// Renumber plans new IDs for the specifications at some paths, and for all that cites them. It writes nothing.
func (e *Engine) Renumber(paths []string, r Renumbering) (*Renumbered, error) {
	// Every specification of the project counts, so that the citations of one are never changed for another.
	citations, err := e.cite(paths, r.Search, append([]string{"."}, r.In...), []string{r.Lock})
	if err != nil {
		return nil, err
	}
	project := renumber.Project{Specs: citations.Index.Specs, Read: func(name string, data []byte) (*spec.Document, error) {
		target, err := e.Parse(name, data)
		return target.Doc, err
	}}
	for _, reference := range citations.References {
		project.Files = append(project.Files, reference.File)
	}
	project.Files = slices.Compact(project.Files)
	plan, err := e.planRenumbering(project, r)
	if err != nil {
		return nil, err
	}
	if len(plan.Renames) > 0 {
		plan.Obstacles = append(plan.Obstacles, e.undecodedCitations(citations)...)
	}
	out := &Renumbered{Plan: plan}
	for _, file := range plan.Files {
		change := workspace.Change{Path: file.File.Path, Old: file.File.Bytes(), New: file.New}
		// A symbolic link and its target are one file.
		if !slices.ContainsFunc(out.Changes, func(c workspace.Change) bool {
			return bytes.Equal(c.Old, change.Old) && e.files.Same(c.Path, change.Path)
		}) {
			out.Changes = append(out.Changes, change)
		}
	}
	l, err := e.readLock(r.Lock, project.Specs)
	if err != nil {
		return nil, err
	}
	if l.old != nil && len(plan.Renames) > 0 {
		e.followMoves(l, citations)
		plan.Relock(l.Record)
		if change := l.change(); change != nil {
			out.Changes = append(out.Changes, *change)
		}
	}
	return out, nil
}

// undecodedCitations names the files that cite a requirement and cannot be edited, because their encoding is not known.
func (e *Engine) undecodedCitations(c *Citations) []renumber.Note {
	var notes []renumber.Note
	for _, skipped := range e.Unchecked() {
		if !errors.Is(skipped, source.ErrEncoding) || !slices.Contains(c.Searched, skipped.Path) {
			continue
		}
		data, _ := e.files.ReadFile(skipped.Path) // it has just been read
		references := c.Index.References(source.FromString(skipped.Path, strings.ToValidUTF8(string(data), "?")))
		if i := slices.IndexFunc(references, (*trace.Reference).Selected); i >= 0 {
			message := references[i].Written() + " is cited in a file that is not UTF-8; name its encoding with --encoding, or save it as UTF-8"
			notes = append(notes, renumber.Note{Path: skipped.Path, Line: references[i].Line(), Message: message})
		}
	}
	return notes
}

func (e *Engine) planRenumbering(project renumber.Project, r Renumbering) (*renumber.Plan, error) {
	switch {
	case r.From != "":
		item, err := project.Find(r.From)
		if err != nil {
			return nil, err
		}
		return renumber.Rename(project, item, r.To)
	case r.Since == "":
		return renumber.CloseGaps(project)
	}
	revision, err := git.Open(e.files.Key("."), r.Since)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Since, err)
	}
	defer revision.Close()
	earlier := workspace.FromFS(revision)
	return renumber.Since(project, func(name string) (*source.File, error) {
		data, err := earlier.ReadFile(path.Join(revision.Prefix, e.files.Relative(name)))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return e.decode(name, data)
	})
}
