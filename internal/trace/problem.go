package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// Problem is a citation that leads nowhere or to more than one place, or a gap in the test results.
type Problem struct {
	Fault Fault
	Path  string
	source.Position
	// Written is the citation.
	Written, Message string
}

func (r *Reference) problem(fault Fault, message string) Problem {
	offset := r.Span().Start
	if r.accepted != nil {
		offset = r.File.LineSpan(r.Line()).Start
	}
	return Problem{Fault: fault, Path: r.File.Path, Position: r.File.Position(offset), Written: r.Written(), Message: message}
}

// Problem describes the reference's fault.
func (r *Reference) Problem() Problem {
	p := r.problem(r.Fault, "")
	switch {
	case r.Fault == Vague:
		p.Message = fmt.Sprintf("%q names no requirement, so this task counts for none; list their numbers", p.Written)
	case r.absent != "":
		p.Message = fmt.Sprintf("%s stands under the name %q, which no specification has", p.Written, r.absent)
	case r.Fault == Unknown:
		p.Message = r.unknown()
	case len(r.Specs) == 1:
		repeats := r.Specs[0].Find(r.First.ID)
		p.Message = fmt.Sprintf("%s is on both line %d and line %d of %s; give each its own ID",
			p.Written, repeats[0].Line(), repeats[1].Line(), r.Specs[0].Path())
	default:
		p.Message = fmt.Sprintf("%s is in %s; say which with a comment above it, such as \"Spec: %s\"",
			p.Written, listSpecs(r.Specs), r.likeliest().Name)
	}
	return p
}

// likeliest returns a specification that was asked for: the one whose name has the most words in the citing file's path.
// It is a hint, and no link.
func (r *Reference) likeliest() *Spec {
	words := strings.Fields(cite.Named(r.File.Path).Name)
	shared := func(s *Spec) int {
		return len(slices.DeleteFunc(strings.Fields(cite.Named(s.Name).Name), func(word string) bool {
			return !slices.Contains(words, word)
		}))
	}
	selected := slices.DeleteFunc(slices.Clone(r.Specs), func(s *Spec) bool { return !s.Selected && r.Selected() })
	return slices.MaxFunc(selected, func(a, b *Spec) int { return shared(a) - shared(b) })
}

func (r *Reference) unknown() string {
	if len(r.Specs) != 1 {
		return "no specification has " + r.Written()
	}
	s, missing := r.Specs[0], r.First
	if s.Find(missing.ID) != nil {
		missing = r.Last
	}
	message := fmt.Sprintf("%s has no %s", s.Path(), r.File.Text[missing.Stem.Start:missing.Number.End])
	// Where the number runs past the end, the last one shows by how much.
	i, _ := slices.BinarySearchFunc(s.sorted, missing.ID, compareItem)
	sibling := func(i int) bool {
		return i >= 0 && i < len(s.sorted) && s.sorted[i].ID.Parent() == missing.ID.Parent()
	}
	if missing.ID.Number != "" && sibling(i-1) && !sibling(i) {
		message += "; the last is " + s.sorted[i-1].Name
	}
	return message
}

func listSpecs(specs []*Spec) string {
	var paths []string
	for _, s := range specs {
		paths = append(paths, s.Path())
	}
	return abridged(paths)
}

func abridged(names []string) string {
	const shown = 2
	if len(names) > shown {
		names = append(names[:shown:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	return english.List(names, "and")
}

func (r *Reference) namesHeading() bool {
	return r.Fault == Unknown && slices.ContainsFunc(r.Specs, func(s *Spec) bool { return s.headings[r.First.ID] })
}
