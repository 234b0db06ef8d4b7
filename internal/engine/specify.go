package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/draft/update"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/verify"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Specifying grows a specification, unit by unit, from what a writer hands back. The file is all its state.
type Specifying struct {
	*Judge
	// Change is that of the file so far, for Workspace.Apply. Its Old is nil for a new file.
	Change workspace.Change

	target lint.Target
}

// Specify opens a specification of the code or plan at input. The file need not exist.
func (e *Engine) Specify(input, file string, options GenerateOptions) (*Specifying, error) {
	if e.files.Same(input, file) || extension(file) != ".md" {
		return nil, source.Errorf(file, 0, "name a Markdown file of its own for the specification")
	}
	old, err := e.files.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := &Specifying{Change: workspace.Change{Path: file, Old: old, New: old}}
	if s.target, err = e.Parse(file, old); err != nil {
		return nil, err
	}
	if doc := s.target.Doc; len(doc.Requirements) == 0 && !isBlank(doc) {
		return nil, source.Errorf(file, 0, "this file holds no requirement; name a specification, or a new file")
	}
	options.System = cmp.Or(options.System, update.System(s.target.Doc))
	d, err := e.Generate(input, options)
	if err != nil {
		return nil, err
	}
	s.Judge, err = e.Judge(input, d)
	return s, err
}

// Requirements counts those of the file.
func (s *Specifying) Requirements() int { return len(s.target.Doc.Requirements) }

// Open returns the units that are neither covered nor dismissed. The rules' own statements do not cover a unit that they leave open.
func (s *Specifying) Open() []*draft.Unit {
	all, drafted := s.target.Doc.Requirements, map[string]bool{}
	for _, item := range s.draft.Items {
		drafted[item.Tagged()] = true
	}
	written := slices.DeleteFunc(slices.Clone(all), func(r *spec.Requirement) bool {
		return r.Statement == nil || drafted[r.Statement.Text.Plain]
	})
	unattended := verify.Unattended(s.draft, all)
	return slices.DeleteFunc(verify.Unattended(s.draft, written), func(u *draft.Unit) bool {
		return !u.OnlyRefusals && !slices.Contains(unattended, u) ||
			slices.ContainsFunc(s.target.Doc.Suppressions, func(c spec.Suppression) bool { return verify.Dismisses(c, u) })
	})
}

// Has reports whether the file has a statement already.
func (s *Specifying) Has(text string) bool {
	return slices.ContainsFunc(s.target.Doc.Requirements, func(r *spec.Requirement) bool {
		return r.Statement != nil && strings.EqualFold(r.Statement.Text.Plain, text)
	})
}

// Unit returns the unit that has a name: the first that is open, where several have it.
func (s *Specifying) Unit(name string) (*draft.Unit, error) {
	var names []string
	for _, u := range s.draft.Units {
		names = append(names, u.Name)
	}
	first := slices.Index(names, name)
	if first < 0 {
		if nearest := diag.Nearest(name, names); nearest != "" {
			return nil, fmt.Errorf("there is no unit %q; did you mean %q?", name, nearest)
		}
		return nil, fmt.Errorf("there is no unit %q", name)
	}
	if slices.Contains(names[first+1:], name) {
		open := s.Open()
		if at := slices.IndexFunc(open, func(u *draft.Unit) bool { return u.Name == name }); at >= 0 {
			return open[at], nil
		}
	}
	return s.draft.Units[first], nil
}

// Add judges a statement, by itself and among those of the file, and adds it unless it has faults.
// With strict, warnings keep it out too. It returns the ID that the statement got, or "".
func (s *Specifying) Add(p Proposal, strict bool) (string, Ruling, error) {
	ruling := s.Try(p)
	if ruling.Item == nil {
		return "", ruling, nil
	}
	data, id, err := s.with(ruling.Item)
	if err != nil {
		return "", ruling, err
	}
	return s.accept(data, id, ruling, strict)
}

// Revise is Add for a statement that takes the place of a requirement's. The ID and all that a person added to it stay.
// Without a unit or sources, the statement is held to the lines that the requirement cites.
func (s *Specifying) Revise(id string, p Proposal, strict bool) (string, Ruling, error) {
	old := withID(s.target.Doc, id)
	if old == nil || old.Statement == nil {
		return "", Ruling{Faults: []string{fmt.Sprintf("the file has no requirement %q to revise", id)}}, nil
	}
	cited := old.Attribute(draft.SourceAttribute)
	if p.Unit == nil && p.Sources == "" {
		p.Sources = cited.Plain
	}
	ruling := s.Try(p)
	if ruling.Item == nil {
		return "", ruling, nil
	}
	s.finished(ruling.Item)
	revised := ruling.Item.Requirement()
	if old.Verification != nil && !isDerived(old) {
		revised.Verification = nil
	}
	edits, err := layout.Replace(s.target.Doc, old, revised)
	if err != nil {
		return "", ruling, err
	}
	data, err := s.target.Doc.File.Apply(edits)
	if err != nil {
		return "", ruling, err
	}
	return s.accept(data, id, ruling, strict)
}

// isDerived reports a verification that was made from the statement, and not written by a person.
func isDerived(r *spec.Requirement) bool {
	return r.VerificationText() == cases.Verify(r.Statement.Syntax.First(), "").String()
}

func withID(doc *spec.Document, id string) *spec.Requirement {
	if at := slices.IndexFunc(doc.Requirements, func(r *spec.Requirement) bool { return r.ID.Plain == id }); at >= 0 {
		return doc.Requirements[at]
	}
	return nil
}

// accept takes the file's new text, unless the requirement with an ID clashes with another in it.
func (s *Specifying) accept(data []byte, id string, ruling Ruling, strict bool) (string, Ruling, error) {
	target, err := s.engine.Parse(s.Change.Path, data)
	if err != nil {
		return "", ruling, err
	}
	r := withID(target.Doc, id)
	if r == nil || len(verify.Citations(r)) == 0 {
		return "", ruling, source.Errorf(s.Change.Path, 0, "this file has no place for a requirement with an ID and a Source; name a new file")
	}
	s.addClashes(&ruling, target, r)
	if len(ruling.Faults) > 0 || strict && len(ruling.Warnings) > 0 {
		return "", ruling, nil
	}
	s.Change.New, s.target = data, target
	return id, ruling, nil
}

func concerns(f diag.Finding, r *spec.Requirement) bool {
	return r.Span.Contains(f.Span.Start) ||
		slices.ContainsFunc(f.Related, func(other diag.Related) bool { return r.Span.Contains(other.Span.Start) })
}

// finished returns a draft of one item, which thereby gets an ID and a verification.
func (s *Specifying) finished(item *draft.Item) *draft.Draft {
	d := draft.New(s.draft.Subject)
	d.Origin, d.Date, d.Prefix = s.draft.Origin, s.draft.Date, s.draft.Prefix
	d.Note(draft.Assumption, "A coding agent worded these requirements. Their facts were checked against their sources; their logic was not.")
	d.Add(item)
	d.Finish()
	return d
}

// with returns the file with one more requirement, and the ID of that.
func (s *Specifying) with(item *draft.Item) (data []byte, id string, err error) {
	d := s.finished(item)
	if s.Requirements() == 0 {
		data, _, err = WriteDraft(d, "table", s.Change.Path)
		return data, item.ID, err
	}
	insertion, err := layout.Insert(s.target.Doc, item.Requirement())
	if err != nil {
		return nil, "", err
	}
	data, err = s.target.Doc.File.Apply(insertion.Edits)
	return data, insertion.ID, err
}

// Dismiss records that a unit is left out on purpose.
func (s *Specifying) Dismiss(u *draft.Unit, reason string) (err error) {
	file := s.target.Doc.File
	switch {
	case len(strings.Fields(reason)) < 2:
		return fmt.Errorf("say in a few words why %s needs no requirement", u.Name)
	case s.Requirements() == 0:
		return fmt.Errorf("%s can be dismissed once the file has a requirement; hand back a statement first", u.Name)
	}
	var comments string
	for _, other := range s.Open() {
		if other == u || verify.AreAliases(u, other) {
			comments += verify.Dismissal(other, reason) + "\n"
		}
	}
	if comments == "" {
		return nil
	}
	gap := "\n\n"[min(len(file.Text)-len(strings.TrimRight(file.Text, "\n")), 2):]
	if s.Change.New, err = file.Apply([]source.Edit{source.Insert(len(file.Text), gap+comments)}); err != nil {
		return err
	}
	s.target, err = s.engine.Parse(s.Change.Path, s.Change.New)
	return err
}
