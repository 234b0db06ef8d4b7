package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/spec"
)

// specKit reads the text of each "- **FR-001**:" bullet.
type specKit struct {
	*reader
	// loose reads a file that has Spec Kit's sections but none of its bullets.
	loose *freeform
	seen  map[string]bool
}

func newSpecKit(r *reader) layout {
	for i := range r.blocks {
		if b := &r.blocks[i]; b.isText() && isRequirementKind(leadingID(b.plain)) {
			return &specKit{reader: r, loose: newFreeform(r), seen: map[string]bool{}}
		}
	}
	return newFreeform(r)
}

func (s *specKit) heading(h *heading) int {
	if h.id > 0 && s.place().requirements && isRequirementKind(h.text.Plain[h.idStart:]) && s.signsOf(h).prose {
		return s.loose.heading(h)
	}
	return h.at
}

func (s *specKit) block(i int) int {
	b, at := &s.blocks[i], s.place()
	if at.aside || at.traces || at.kind == spec.DependenciesSection {
		return i
	}
	if b.kind == outline.Table {
		if !at.requirements {
			return i
		}
		return s.readTable(i, true)
	}
	plain := b.plain
	id := leadingID(plain)
	if id == "" {
		if b.kind == outline.Item && b.depth == 1 && at.kind == spec.FunctionalSection && containsAny(plain, "MUST", "SHALL") && s.followsRequirement(i) {
			s.unread(b.firstLine(), "this reads like a requirement, but it has no ID, so it was not checked",
				`start it with an ID, as in "**FR-001**:"`)
		}
		return i
	}
	if !s.defines(id, b) {
		return i
	}
	o := splitOpening(b.text())
	if o.id.Empty() {
		if b.kind == outline.Item && !s.seen[id] && b.marked {
			s.unread(b.firstLine(), "it is not clear where the statement of "+id+" starts, so it was not checked", `write "**`+id+`**:" and then the statement`)
		}
		return i
	}
	s.seen[id] = true
	end := s.ownEnd(i)
	if end == s.itemEnd(i) {
		_, end = s.readItem(i, o)
	} else if spec.ModalIn(plain) != spec.NoModal || !endsWithColon(o.rest.Plain) && !o.rest.Empty() {
		s.readItemTo(i, end, o)
	}
	return end
}

// defines tells a requirement from a success criterion, and from a remark on a requirement elsewhere.
func (s *specKit) defines(id string, b *block) bool {
	at, modal := s.place(), b.modal()
	switch {
	case isRequirementKind(id) && at.requirements:
		return !s.seen[id] || modal != spec.NoModal || at.kind == spec.FunctionalSection
	case isRequirementKind(id):
		return !s.seen[id] && (modal >= spec.MustModal || b.marked && len(s.doc.Sections) == 0)
	}
	return at.requirements && !isOtherKind(id) && strings.Contains(id, "-") && (modal != spec.NoModal || at.nonFunctional)
}

func (s *specKit) followsRequirement(i int) bool {
	n := len(s.doc.Requirements)
	return n > 0 && s.doc.Requirements[n-1].Span.End == s.blocks[i-1].span.End
}

// ownEnd returns the index after an item, or that of the first item in it with an ID of its own.
func (r *reader) ownEnd(i int) int {
	end := r.itemEnd(i)
	for k := i + 1; k < end; k++ {
		if b := &r.blocks[k]; b.isText() {
			if plain := b.plain; leadingID(plain) != "" && !isCriterion(plain) && spec.ModalIn(plain) != spec.NoModal &&
				!splitOpening(b.text()).id.Empty() {
				return k
			}
		}
	}
	return end
}
