package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// body reads the blocks that belong to one requirement.
type body struct {
	*reader
	requirement *spec.Requirement
	// field is that of the last subheading, or label with no value, and name is how that was written.
	field spec.Field
	name  string
	// depth is that of a label that is an item: its field ends with the item.
	depth uint8
	// joined counts the values added to the last attribute.
	joined int
	// further is asked about each block that has a modal and is not the statement.
	// It returns the index after what it takes.
	further func(i int) int
	// isNormative, if set, picks the later paragraphs that join the statement in whole.
	isNormative func(plain string) bool
	whole       *joiner
}

// readHeaded reads a requirement that has a heading and ends before a block.
func (r *reader) readHeaded(h *heading, end int) body {
	h.taken = true
	return body{reader: r, requirement: r.add(h.text.Whole(), r.extent(h.at, end))}
}

// blockEnd returns the index after the blocks of a requirement's heading.
func (r *reader) blockEnd(h *heading, starts func(*heading) bool) int {
	for i := h.next; i < len(r.blocks); {
		next := r.headingAt(i)
		belongs := next.field == spec.CriteriaField || scenarioTitle(next.text.Plain) > 0 || isCriterionID(next.text.Plain)
		if next.level < h.level && (!belongs || h.level < boldLevel) || !belongs && (next.level == h.level || starts(next)) {
			return i
		}
		i = next.next
	}
	return len(r.blocks)
}

// readParagraphs is like read, but a later paragraph that is normative too joins the statement, so that it is checked.
func (b *body) readParagraphs(from, end int, isNormative func(plain string) bool) {
	b.isNormative = isNormative
	if b.read(from, end); b.whole != nil && !b.whole.last.Empty() {
		b.requirement.Statement = b.doc.NewStatement(b.whole.text())
	}
}

// joinStatement adds a block to the statement if it is normative, and returns the index after what it takes.
func (b *body) joinStatement(i, to int) int {
	block := &b.blocks[i]
	if b.isNormative == nil || b.requirement.Statement == nil || b.name != "" || b.field == spec.CriteriaField || block.label != "" ||
		strings.HasPrefix(block.plain, "[!") || !b.isNormative(block.plain) {
		return i
	}
	if b.whole == nil {
		b.whole = &joiner{last: b.requirement.Statement.Text}
	}
	text, next := b.completed(block.text(), i, to)
	b.whole.add(text, ".")
	return next
}

func (b *body) read(from, to int) {
	chosen := -1
	if b.requirement.Statement == nil {
		chosen = b.findStatement(from, to)
	}
	for i := from; i < to; {
		block, next := &b.blocks[i], i+1
		if b.depth > 0 && (block.depth < b.depth || block.depth == b.depth && block.kind == outline.Item) {
			b.field, b.name, b.depth = spec.OtherField, "", 0
		}
		switch {
		case i == chosen:
			next = b.readStatement(i, to)
		case block.kind == outline.Heading:
			next = b.readSubheading(i, to)
		case block.kind == outline.Table:
			b.readTable(block.of.Rows)
		case block.kind == outline.Code && b.field == spec.CriteriaField:
			b.readGherkin(block)
		case block.isText():
			next = b.readText(i, to)
		}
		i = next
	}
}

// findStatement returns the block that is most like a statement, or -1.
func (r *reader) findStatement(from, to int) int {
	best, bestRank, under := -1, 0, spec.StatementField
	for i := from; i < to; i++ {
		b := &r.blocks[i]
		if b.kind == outline.Heading {
			if under = r.headingAt(i).field; r.isScenario(r.headingAt(i)) {
				under = spec.CriteriaField
			}
		}
		if !b.isText() || b.plain == "" {
			continue
		}
		if b.isLoneLabel() {
			under = b.field
			continue
		}
		rank := r.statementRank(b, under)
		if rank > bestRank {
			best, bestRank = i, rank
		}
		if rank == plainStatement {
			break
		}
	}
	return r.firstClause(from, best)
}

// firstClause steps back from a statement's block to the conditions that stand in blocks before it.
func (r *reader) firstClause(from, i int) int {
	for k := i - 1; k >= from; k-- {
		b := &r.blocks[k]
		if plain := b.plain; !b.isText() || !opensCondition(plain) || spec.ModalIn(plain) != spec.NoModal ||
			!continues(plain, r.blocks[i].plain, spec.NoModal) {
			break
		}
		i = k
	}
	return i
}

// plainStatement is the rank of a block that is surely the statement.
const plainStatement = 6

func (r *reader) statementRank(b *block, under spec.Field) int {
	plain := b.plain
	if b.field == spec.StatementField || (under == spec.PatternField || under == spec.PriorityField) && b.label == "" &&
		strings.Count(plain, " ") > 2 {
		under = spec.StatementField
	}
	if b.label != "" && isAside(b) || b.field == spec.CriteriaField ||
		under != spec.StatementField && under != spec.OtherField &&
			(b.kind == outline.Item || under == spec.CriteriaField || under == spec.NotesField) || isCriterion(plain) {
		return 0
	}
	modal := b.modal()
	if modal == spec.MustModal && r.doc.Layout == spec.OpenSpec {
		modal = spec.Shall
	}
	switch {
	case modal == spec.Shall && under == spec.StatementField && !isMentionAt(plain, b.modalSpan()):
		return plainStatement
	case modal == spec.Shall:
		return plainStatement - 1
	case under != spec.StatementField || b.label != "" && b.field != spec.StatementField:
		return 0
	case opensCondition(plain):
		return 4
	case b.kind == outline.Item && modal == spec.NoModal && b.field != spec.StatementField:
		return 0
	}
	return 1 + int(modal)
}

func (b *body) readStatement(i, to int) int {
	block := &b.blocks[i]
	if block.kind == outline.Item && block.modal() != spec.NoModal {
		to = min(to, b.itemEnd(i))
	}
	text := block.text()
	if block.field == spec.StatementField {
		text = block.value()
	}
	if !hasWord(firstWord(text.Plain), "the") {
		o := splitOpening(text)
		o.fill(b.requirement)
		text = o.rest
	}
	text, next := b.completed(text, i, to)
	b.requirement.Statement = b.doc.NewStatement(text)
	b.field, b.name = spec.OtherField, ""
	return next
}

func (b *body) readSubheading(i, to int) int {
	h := b.headingAt(i)
	if b.isScenario(h) {
		b.field = spec.CriteriaField
		return b.readScenario(h, min(h.next, to))
	}
	b.field, b.name, b.depth = h.field, strings.TrimSuffix(h.text.Plain, ":"), 0
	return i + 1
}

func (b *body) readText(i, to int) int {
	block := &b.blocks[i]
	plain := block.plain
	switch {
	case mayNameScenario(block.label) && scenarioTitle(block.label+":") > 0:
		return b.readCriterion(i, to)
	case block.isLoneLabel() && !isCriterionID(block.label):
		if b.field == spec.CriteriaField && block.field == spec.OtherField && block.kind == outline.Item {
			return b.readCriterion(i, to)
		}
		if b.field != spec.CriteriaField || block.field != spec.OtherField || endsWithColon(plain) {
			b.field, b.name, b.depth = block.field, block.label, block.depth
		}
		return i + 1
	case isCriterion(plain):
		return b.readCriterion(i, to)
	}
	if (block.label == "" || !isAside(block)) && b.field != spec.NotesField && block.modal() >= spec.MustModal {
		next := b.joinStatement(i, to)
		if next == i && b.isNormative == nil && b.further != nil {
			next = b.further(i)
		}
		if next > i {
			return next
		}
	}
	switch inCriteria := b.field == spec.CriteriaField; {
	case inCriteria && (block.kind == outline.Item && block.field != spec.NotesField && block.field != spec.DependsField || isStep(plain)):
		return b.readCriterion(i, to)
	case b.field == spec.ParentField && leadingID(plain) != "": // "SYS-4: Its title"
		b.addParents(block.slice(source.Span{End: strings.Index(plain, leadingID(plain)) + len(leadingID(plain))}))
	case block.label != "" && (block.kind == outline.Paragraph || b.name == "" || block.field != spec.OtherField):
		b.readField(block)
	case inCriteria && !endsWithColon(plain) && len(b.requirement.Criteria) == 0 &&
		(i+1 == to || b.blocks[i+1].kind == outline.Heading || b.blocks[i+1].kind == outline.Rule) && strings.Count(plain, " ") > 2:
		return b.readCriterion(i, to)
	case b.name == "" || inCriteria || b.field == spec.StatementField:
		b.set(spec.NotesField, "", block.text(), block.span)
	default:
		b.set(b.field, b.name, block.text(), block.span)
	}
	return i + 1
}
