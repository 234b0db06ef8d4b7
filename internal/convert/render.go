package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// rendering is a document as one target wrote it.
type rendering struct {
	layout spec.Layout
	data   []byte
	back   *readback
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
		next, err := t.attempt(&lean)
		if err != nil {
			return next, err
		}
		if len(next.unreadable)+next.strays < len(best.unreadable)+best.strays {
			best = next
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

func (t Target) attempt(doc *spec.Document) (r rendering, err error) {
	r = rendering{layout: t.layout, ids: layout.IDs(doc, t.layout), unreadable: map[*spec.Requirement]bool{}}
	if r.data, err = t.write(doc); err != nil {
		return r, err
	}
	if r.back, err = t.readBack(doc, r.data); err != nil || len(doc.Requirements) == 0 {
		return r, err
	}
	r.pair(doc.Requirements)
	back := r.back.doc
	r.strays = max(len(back.Requirements)-len(doc.Requirements)-len(doc.Supporting), 0) + len(back.Unread)
	if t.layout != "" && back.Layout != t.layout {
		r.strays++
	}
	return r, nil
}

// pair finds what was read back for each requirement: by its statement, or else by its name.
func (r rendering) pair(written []*spec.Requirement) {
	byStatement, byName := map[string][]*spec.Requirement{}, map[string]*spec.Requirement{}
	for _, twin := range r.back.doc.Requirements {
		if byName[twin.Name()] = twin; twin.Statement != nil {
			byStatement[twin.Statement.Text.Plain] = append(byStatement[twin.Statement.Text.Plain], twin)
		}
	}
	for _, requirement := range written {
		r.back.twins[requirement] = byName[cmp.Or(r.ids[requirement], requirement.Name())]
		if requirement.Statement == nil {
			continue
		}
		text := r.statement(requirement)
		twins := byStatement[text]
		if len(twins) == 0 {
			r.unreadable[requirement] = true
			continue
		}
		// A layout may put like statements in another order.
		named := r.back.twins[requirement]
		if requirement.Name() == "" || named == nil || named.Statement == nil || named.Statement.Text.Plain != text {
			r.back.twins[requirement] = twins[0]
		}
		byStatement[text] = twins[1:]
	}
}

// losses returns what a document holds and its output does not.
func (r rendering) losses(doc *spec.Document) []spec.Loss { return r.back.lost(doc, r.ids) }
