package convert

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// rendering is a document as one target wrote it.
type rendering struct {
	layout spec.Layout
	data   []byte
	losses []spec.Loss
	ids    map[*spec.Requirement]string
	// unreadable marks the requirements whose statements did not come back from data,
	// and strays counts the statements that came back from nowhere, and being taken for another layout.
	unreadable map[*spec.Requirement]bool
	strays     int
}

// statement returns a requirement's statement as it was written.
func (r rendering) statement(requirement *spec.Requirement) string {
	if r.layout == spec.OpenSpec {
		return layout.Shouted(requirement.Statement.Text.Plain)
	}
	if layout.NeedsUpperCase(r.layout) {
		return layout.Recase(requirement.Statement.Text.Plain, syntax.UpperCase)
	}
	return requirement.Statement.Text.Plain
}

// render writes a document. The prose of the source goes along, unless the target would read requirements
// into it, or be taken for another layout because of it; then it is a loss.
func (t Target) render(doc *spec.Document) (rendering, error) {
	full, err := t.attempt(doc)
	if err != nil || len(full.unreadable)+full.strays == 0 {
		return full, err
	}
	best := full
	for _, keep := range []func(spec.Section) bool{
		func(s spec.Section) bool { return !mentionsObligation(s.Body) },
		func(s spec.Section) bool { return s.Kind != "" && !mentionsObligation(s.Body) },
		func(spec.Section) bool { return false },
	} {
		lean := *doc
		lean.Sections = slices.DeleteFunc(slices.Clone(doc.Sections), func(s spec.Section) bool { return !keep(s) })
		dropped := spec.Document{Sections: slices.DeleteFunc(slices.Clone(doc.Sections), keep)}
		next, err := t.attempt(&lean)
		if err != nil {
			return next, err
		}
		if len(next.unreadable)+next.strays < len(best.unreadable)+best.strays {
			best, best.losses = next, slices.Concat(next.losses, dropped.Losses())
		}
		if len(best.unreadable)+best.strays == 0 {
			break
		}
	}
	return best, nil
}

func mentionsObligation(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "shall") || strings.Contains(text, "must")
}

func (t Target) attempt(doc *spec.Document) (rendering, error) {
	data, losses, err := t.write(doc)
	r := rendering{layout: t.layout, data: data, losses: losses, ids: layout.IDs(doc, t.layout)}
	if err != nil || t.read == nil || len(doc.Requirements) == 0 {
		return r, err
	}
	back, err := t.read(source.FromString("converted"+t.Extension, string(data)))
	if err != nil {
		return r, err
	}
	found := map[string]int{}
	for _, requirement := range back.Requirements {
		if requirement.Statement != nil {
			found[requirement.Statement.Text.Plain]++
		}
	}
	r.unreadable = map[*spec.Requirement]bool{}
	for _, requirement := range doc.Requirements {
		if requirement.Statement == nil {
			continue
		}
		if text := r.statement(requirement); found[text] > 0 {
			found[text]--
		} else {
			r.unreadable[requirement] = true
		}
	}
	r.strays = max(len(back.Requirements)-len(doc.Requirements)-len(doc.Supporting), 0) + len(back.Unread)
	if back.Layout != t.layout {
		r.strays++
	}
	return r, nil
}
