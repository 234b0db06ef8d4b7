package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/spec"
)

// canonical reads the paragraph under each "### FR-1: Title".
type canonical struct{ *reader }

func (c canonical) heading(h *heading) int {
	if !c.isRequirement(h) {
		return h.at
	}
	end := c.blockEnd(h, c.isRequirement)
	body := c.readHeaded(h, end)
	fillFromHeading(body.requirement, h)
	body.readParagraphs(h.at+1, end, isPlainlyShall)
	return end
}

// isRequirement takes in a heading with no ID, or a malformed one, over a requirement's fields or statement.
func (c canonical) isRequirement(h *heading) bool {
	if h.field != spec.OtherField && h.field != spec.StatementField || isCriterionID(h.text.Plain) || scenarioTitle(h.text.Plain) > 0 {
		return false
	}
	hasChildren := h.next < h.end && c.headingAt(h.next).id > 0 && !isCriterionID(c.headingAt(h.next).text.Plain)
	if h.id > 0 && !hasChildren && isRequirementKind(h.idText()) && !c.place().aside && !c.place().traces {
		return true
	}
	if h.id == 0 && (spec.SectionKindOf(h.text.Plain) != "" || h.field != spec.OtherField ||
		h == &c.headings[0] && (h.level == 1 || hasChildren)) {
		return false
	}
	s := c.signsOf(h)
	kind := c.place().kind
	inSection := kind == spec.FunctionalSection || kind == spec.NonFunctionalSection
	return s.pattern && !hasChildren || s.statement && (s.priority || s.criteria || h.id > 0 || inSection && !hasChildren) ||
		s.criteria && (s.priority || inSection && !hasChildren && !s.listed)
}

func (c canonical) block(i int) int {
	b, at := &c.blocks[i], c.place()
	if at.aside || at.traces || at.kind == spec.DependenciesSection {
		return i
	}
	if b.kind == outline.Table {
		return c.readTable(i, true)
	}
	plain := b.plain
	if !isPlainlyShall(plain) || isCriterion(plain) {
		return i
	}
	if o := splitOpening(b.text()); !o.id.Empty() && (at.requirements || isRequirementKind(o.id.Plain)) {
		_, next := c.readItem(i, o)
		return next
	}
	if at.requirements && !endsWithColon(plain) &&
		(strings.Contains(plain, "SHALL") || opensCondition(plain) || strings.Contains(plain, "system shall")) {
		c.unread(b.firstLine(), "this reads like a requirement, but it stands under no requirement's heading, so it was not checked",
			`put a heading such as "### FR-1: Title" above it`)
	}
	return i
}

func isPlainlyShall(plain string) bool {
	at, modal := spec.FindModal(plain)
	return modal == spec.Shall && !isLegend(plain) && !isMentionAt(plain, at)
}

// signs are what marks the blocks right under a heading as a requirement's.
type signs struct {
	pattern, priority, criteria, numberedCriteria bool
	// statement is a paragraph with SHALL, and listed an item with an ID and a modal.
	statement, listed bool
	// prose is any paragraph that is no field.
	prose bool
}

func (r *reader) signsOf(h *heading) signs {
	var s signs
	end := h.next
	for end < h.end && r.headingAt(end).field != spec.OtherField {
		end = r.headingAt(end).next
	}
	for i := h.at + 1; i < end; i++ {
		b := &r.blocks[i]
		field, plain := b.field, b.plain
		if b.kind == outline.Heading {
			field = r.headingAt(i).field
		}
		switch {
		case field == spec.PatternField:
			s.pattern = s.pattern || spec.ModalIn(plain) == spec.NoModal
		case field == spec.PriorityField:
			s.priority = true
		case field == spec.CriteriaField:
			s.criteria = true
		case !b.isText():
		case isCriterion(plain):
			s.criteria, s.numberedCriteria = true, s.numberedCriteria || strings.Contains(leadingID(plain), ".")
		case s.criteria || s.statement:
		case spec.LeadingID(b.label) > 0:
			s.listed = s.listed || spec.ModalIn(plain) != spec.NoModal
		case b.kind == outline.Paragraph && (b.label == "" || !isAside(b)) || field == spec.StatementField:
			s.prose, s.statement = s.prose || b.label == "" || field == spec.StatementField, isPlainlyShall(plain)
		}
	}
	return s
}
