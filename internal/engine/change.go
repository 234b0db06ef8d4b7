package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/lock"
	"github.com/earsmith/earsmith/internal/verify"
	"github.com/earsmith/earsmith/internal/workspace/git"
)

// change is what differs from a git revision.
type change struct {
	engine   *Engine
	revision *git.Revision
	// files are from the working folder, and include those that were deleted.
	files []string
	// texts has the statements that each changed specification had.
	texts map[*spec.Document]map[string]bool
}

// changeSince returns nil for no revision. The caller closes the change.
func (e *Engine) changeSince(name string, search Search) (*change, error) {
	if name == "" {
		return nil, nil
	}
	base, files, err := git.Changed(e.files.Key("."), name)
	if err != nil {
		return nil, fmt.Errorf("cannot tell what changed since %s: %w", name, err)
	}
	c := &change{engine: e, files: slices.DeleteFunc(files, search.excludes), texts: map[*spec.Document]map[string]bool{}}
	c.revision, err = git.Open(e.files.Key("."), base)
	return c, err
}

func (c *change) close() {
	if c != nil {
		c.revision.Close()
	}
}

func (c *change) has(name string) bool {
	_, found := slices.BinarySearch(c.files, c.engine.traceName(name))
	return found
}

// project returns the changed files as they were.
func (c *change) project() *verify.Project {
	inputs := make([]input, len(c.files))
	for i, name := range c.files {
		inputs[i] = input{path: path.Join(c.revision.Prefix, name), optional: true}
	}
	return &verify.Project{Index: c.engine.at(c.revision).indexInputs(inputs, path.Clean, nil).Index}
}

// touches says how surely, from 0 to 1, the change concerns a requirement, and why.
func (c *change) touches(s *verify.Subject, verdict *verify.Verdict) (score float64, reason string) {
	switch {
	case c.rewords(s.Doc, s.Requirement):
		return 1, "its text is new or changed"
	case verdict.Lost:
		return 1, "something that it names was taken out"
	case slices.ContainsFunc(verify.Citations(s.Requirement), c.deleted):
		return 1, "a file that it cites was taken out"
	}
	return s.Governs(verdict, func(f *codebase.File) bool { return c.has(f.Path) })
}

func (c *change) deleted(cited verify.Citation) bool {
	return slices.ContainsFunc(c.files, func(file string) bool {
		if !strings.HasSuffix("/"+file, "/"+cited.Path) {
			return false
		}
		_, err := c.engine.files.Stat(file)
		return err != nil
	})
}

func (c *change) rewords(doc *spec.Document, r *spec.Requirement) bool {
	if !c.has(doc.File.Path) {
		return false
	}
	essence := func(r *spec.Requirement) string {
		if r.Statement == nil {
			return ""
		}
		return lock.Essence(r.Statement.Text.Plain + " " + r.Attribute("Source").Plain)
	}
	if c.texts[doc] == nil {
		c.texts[doc] = map[string]bool{}
		// A specification that was not there, or could not be read, is all new.
		name := path.Join(c.revision.Prefix, c.engine.traceName(doc.File.Path))
		if old, _ := c.engine.at(c.revision).load(input{path: name}); old.Doc != nil {
			for _, r := range old.Doc.Requirements {
				c.texts[doc][essence(r)] = true
			}
		}
	}
	return !c.texts[doc][essence(r)]
}

// withIDs returns a test for the requirements that have some IDs or titles; with none, for all. An ID that matches nothing is an error.
func (l *Loaded) withIDs(ids []string) (func(*spec.Requirement) bool, error) {
	wanted := map[*spec.Requirement]bool{}
	for _, id := range ids {
		found := false
		for _, q := range queriesOf(l.Targets) {
			if cite.Parse(q.Name()) == cite.Parse(id) && cite.Parse(id) != (cite.ID{}) || q.Name() == id {
				wanted[q.Requirement], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no requirement has the ID %q", id)
		}
	}
	return func(r *spec.Requirement) bool { return len(ids) == 0 || wanted[r] }, nil
}
