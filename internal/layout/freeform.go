package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// freeform reads each bullet or sentence that is plainly a requirement.
type freeform struct {
	*reader
	// numbered is set in a file that gives its SHALL statements IDs. There, "must" without an ID is prose.
	numbered bool
}

func newFreeform(r *reader) *freeform {
	count := 0
	for i := 0; i < len(r.blocks) && count < 3; i++ {
		switch b := &r.blocks[i]; {
		case b.kind == outline.Heading:
			count += oneIf(r.headingAt(i).id > 0 && r.signsOf(r.headingAt(i)).statement)
		case b.kind == outline.Table:
			count += 3 * oneIf(r.doc.Layout == spec.Table)
		case b.isText():
			count += oneIf(leadingID(b.plain) != "" && b.modal() == spec.Shall || b.field == spec.IDField && leadingID(b.value().Plain) != "")
		}
	}
	return &freeform{reader: r, numbered: count >= 3}
}

// heading reads a heading with an ID as the name of the statement under it.
func (f *freeform) heading(h *heading) int {
	id := h.idText()
	if h.id == 0 || f.place().aside || isCriterionID(id) || h.level == 1 && h == &f.headings[0] {
		return h.at
	}
	end := f.blockEnd(h, func(next *heading) bool { return next.id > 0 })
	i := f.findStatement(h.at+1, end)
	if f.isAboveOthers(h, i, end) {
		return h.at
	}
	named := isRequirementKind(id) || f.place().requirements && !isOtherKind(id)
	stated := i >= 0 && f.isOwnStatement(i, end, named)
	if !stated && !f.hasFieldTable(h.at+1, end) {
		if named && isPlainlyShall(h.text.Plain) {
			return f.readTitleAsStatement(h, end)
		}
		if named && i < 0 {
			f.checkFenced(h, end)
		}
		f.unstated = append(f.unstated, h.at)
		return h.at
	}
	body := f.readHeaded(h, end)
	fillFromHeading(body.requirement, h)
	body.further = func(i int) int {
		if body.requirement.Statement == nil || f.blocks[i].modal() != spec.Shall {
			return i
		}
		return f.block(i)
	}
	body.read(h.at+1, end)
	return end
}

// isAboveOthers reports a heading whose ID is that of a document, a part or a chapter: what follows, up to the statement at i,
// has another ID or heading.
func (f *freeform) isAboveOthers(h *heading, i, end int) bool {
	id := h.idText()
	isOther := func(other string) bool { return leadingID(other) != "" && leadingID(other) != id }
	for k := h.at + 1; k < end && !isRequirementKind(id); k++ {
		b := &f.blocks[k]
		if k < i && (b.field == spec.IDField && isOther(b.value().Plain) ||
			b.kind == outline.Heading && f.headingAt(k).field == spec.OtherField) {
			return true
		}
		if records := labelledRecords(b.of.Rows); len(records) > 0 && isOther(valueOf(records[0], spec.IDField)) {
			return true
		}
	}
	return false
}

// isOwnStatement is false for a block with its own ID, and for one of a list of statements.
func (f *freeform) isOwnStatement(i, end int, named bool) bool {
	b := &f.blocks[i]
	plain := b.plain
	modal := spec.ModalIn(plain)
	if named && b.field == spec.StatementField && modal == spec.NoModal && isForeignSentence(plain) {
		return true
	}
	if leadingID(plain) != "" || isMention(plain) || modal != spec.Shall && (!named || modal != spec.MustModal && !shoutsCondition(plain)) {
		return false
	}
	for k := i + 1; k < end; k++ {
		other := &f.blocks[k]
		if other.modal() >= modal && (other.kind == outline.Table && b.field != spec.StatementField ||
			b.kind == outline.Item && b.label == "" && other.kind == outline.Item && other.depth == b.depth) {
			return false
		}
	}
	return true
}

func (f *freeform) hasFieldTable(from, to int) bool {
	for i := from; i < to; i++ {
		if b := &f.blocks[i]; b.kind == outline.Table && slices.ContainsFunc(labelledRecords(b.of.Rows), isStated) {
			return true
		}
	}
	return false
}

func (f *freeform) readTitleAsStatement(h *heading, end int) int {
	body := f.readHeaded(h, end)
	q := body.requirement
	fillFromHeading(q, h)
	q.Statement, q.Title = spec.NewStatement(q.Title), source.Text{}
	body.read(h.at+1, end)
	return end
}

func (f *freeform) block(i int) int {
	b, at := &f.blocks[i], f.place()
	plain := b.plain
	switch {
	case b.kind == outline.Table:
		return f.readTable(i)
	case b.modal() == spec.Shall && (at.aside || b.label != "" && isAside(b) && b.field != spec.TitleField):
		f.examples += oneIf(!isLegend(plain))
		return i
	case at.aside || at.traces && leadingID(plain) != "":
		return i
	}
	if b.field == spec.IDField {
		return f.readUnderID(i)
	}
	if id := leadingID(plain); id != "" && !isCriterion(plain) {
		if next := f.readNumbered(i, id); next > i {
			return next
		}
		worded := at.requirements && b.kind == outline.Item && strings.Count(plain, " ") > 3 && !f.isRequirement(plain)
		blank := hasWord(strings.Trim(plain[strings.Index(plain, id)+len(id):], " :]`.-–—"), "", "TBD", "TBC", "TODO") &&
			sameKind(id, f.lastID())
		if f.itemEnd(i) == i+1 && (worded && isRequirementKind(id) || blank && !at.traces) {
			f.unstated = append(f.unstated, i)
		}
	}
	return f.readLoose(i)
}

// readLoose reads a block that has no ID, or at most an outline number.
func (f *freeform) readLoose(i int) int {
	b := &f.blocks[i]
	styled, number := namesRequirements(strings.ToLower(b.of.Name)) && b.start == 0, b.number()
	numbered := strings.Contains(number.Plain, ".")
	stated := f.isRequirement(b.plain) || opensCondition(b.plain) && f.isFinishedBelow(i) ||
		numbered && f.place().requirements && b.modal() != spec.NoModal && containsAny(b.plain, " should ", " must ", " MUST ")
	if !styled && (!stated || b.label != "" && isAside(b) && b.field != spec.TitleField) {
		return i
	}
	if b.kind == outline.Paragraph && b.label == "" && !styled {
		if sentences := sentencesOf(b); len(sentences) > 1 {
			return f.readSentences(i, sentences)
		}
	}
	o := splitOpening(b.text())
	if numbered && o.id.Empty() {
		o.id = number
	}
	_, next := f.readItemTo(i, f.nestedStatement(i), o)
	return next
}

// readUnderID reads a requirement that is a run of fields, of which "ID: REQ-1" is the first.
func (f *freeform) readUnderID(i int) int {
	b, end := &f.blocks[i], i+1
	for end < len(f.blocks) && f.blocks[end].kind != outline.Heading && f.blocks[end].kind != outline.Rule &&
		f.blocks[end].field != spec.IDField &&
		(leadingID(f.blocks[end].plain) == "" || f.blocks[end].modal() < spec.MustModal || isCriterion(f.blocks[end].plain)) {
		end++
	}
	k := f.findStatement(i+1, end)
	id := leadingID(b.value().Plain)
	if id == "" || k < 0 || f.blocks[k].modal() < spec.MustModal && (f.blocks[k].field != spec.StatementField || isOtherKind(id)) {
		return i
	}
	body := body{reader: f.reader, requirement: f.add(b.firstLine(), f.extent(i, end))}
	body.readParagraphs(i, end, isPlainlyShall)
	return end
}

func (f *freeform) readTable(i int) int {
	if at := f.place(); at.aside || at.traces && len(f.doc.Requirements) > 0 {
		return i
	}
	if f.readLabelled(&f.blocks[i]) {
		return i + 1
	}
	return f.reader.readTable(i, false)
}

// isRequirement reports a text with SHALL, or with "must" under a heading that names requirements.
func (f *freeform) isRequirement(text string) bool {
	modal := spec.ModalIn(text)
	if modal < spec.MustModal || isLegend(text) || isMention(text) || strings.HasSuffix(text, "?") ||
		hasWord(firstWord(text), "given", "then", "and") || f.numbered && isAboutTheDocument(text) {
		return false
	}
	return modal == spec.Shall || f.place().requirements && !f.numbered && spec.ModalIn(firstWord(text)) == spec.NoModal &&
		strings.Count(text, " ") > 2
}

func isAboutTheDocument(text string) bool {
	rest, ok := strings.CutPrefix(text, "This ")
	return ok && hasWord(firstWord(rest), "document", "specification", "section", "chapter", "SRS")
}

// isFinishedBelow reports a clause whose SHALL stands in the next block.
func (f *freeform) isFinishedBelow(i int) bool {
	b := &f.blocks[i]
	if i+1 == len(f.blocks) || !shoutsCondition(b.plain) && !strings.HasSuffix(b.plain, ",") {
		return false
	}
	end := len(f.blocks)
	if b.kind == outline.Item {
		end = f.itemEnd(i)
	}
	text, _ := f.completed(b.text(), i, min(end, i+8))
	return spec.ModalIn(text.Plain) == spec.Shall
}

// readNumbered reads a block that opens with an ID. Among requirements of its kind it is one, with or without a modal.
func (f *freeform) readNumbered(i int, id string) int {
	b, at := &f.blocks[i], f.place()
	modal, end := b.modal(), f.ownEnd(i)
	switch {
	case modal == spec.Shall && (isRequirementKind(id) || sameKind(id, f.lastID()) || !isMention(b.plain)):
	case isOtherKind(id) || at.kind == spec.DependenciesSection:
		return i
	case modal == spec.MustModal && (at.requirements || isRequirementKind(id)):
	case modal != spec.NoModal && at.requirements && isRequirementKind(id):
	case end < f.itemEnd(i):
		return i
	case f.isAmongItsKind(i, id) && (modal != spec.NoModal || at.requirements || f.isBareRequirement(i, id)):
	case modal == spec.NoModal && at.requirements && isRequirementKind(id) && isForeignSentence(b.plain):
	case modal == spec.NoModal:
		return f.readNamed(i)
	default:
		return i
	}
	o := splitOpening(b.text())
	if o.id.Empty() {
		return i
	}
	_, next := f.readItemTo(i, end, o)
	return next
}

// readNamed reads "REQ-1: Title" over the one statement that it names.
func (f *freeform) readNamed(i int) int {
	b, end := &f.blocks[i], f.itemEnd(i)
	if b.kind == outline.Paragraph {
		first := f.fieldsEnd(i+1, true)
		if first == len(f.blocks) || f.blocks[first].kind != outline.Paragraph && f.blocks[first].field != spec.StatementField {
			return i
		}
		end = f.fieldsEnd(first+1, true)
	}
	k := f.findStatement(i+1, end)
	o := splitOpening(b.text())
	if k < 0 || o.id.Empty() || opensCondition(o.rest.Plain) || !f.isOwnStatement(k, end, false) {
		return i
	}
	body := body{reader: f.reader, requirement: f.add(b.firstLine(), f.extent(i, end))}
	o.title = o.rest
	o.fill(body.requirement)
	body.read(i+1, end)
	return end
}

// isAmongItsKind reports an item next to a statement whose ID is of the same kind.
func (f *freeform) isAmongItsKind(i int, id string) bool {
	if n := len(f.doc.Requirements); n > 0 && i > 0 && f.doc.Requirements[n-1].Span.End == f.blocks[i-1].span.End &&
		sameKind(id, f.lastID()) {
		return f.blocks[i].kind == outline.Item || f.blocks[i].modal() != spec.NoModal || f.isBareRequirement(i, id)
	}
	next := f.itemEnd(i)
	return next < len(f.blocks) && f.blocks[next].isText() && sameKind(id, leadingID(f.blocks[next].plain)) &&
		isPlainlyShall(f.blocks[next].plain)
}

// isBareRequirement reports a whole sentence with a requirement's ID, as opposed to a title over a statement.
func (f *freeform) isBareRequirement(i int, id string) bool {
	return isRequirementKind(id) && strings.HasSuffix(f.blocks[i].plain, ".") &&
		(i+1 == len(f.blocks) || f.blocks[i+1].modal() == spec.NoModal || leadingID(f.blocks[i+1].plain) != "")
}

// nestedStatement returns the index of the first item in a block's list that is a statement itself, or else the block's end.
func (f *freeform) nestedStatement(i int) int {
	end := f.itemEnd(i)
	if f.blocks[i].modal() == spec.NoModal {
		return end
	}
	for k := i + 1; k < end; k++ {
		if b := &f.blocks[k]; b.isText() && (b.label == "" || !isAside(b)) && isPlainlyShall(b.plain) &&
			!hasWord(firstWord(b.plain), "and", "then", "shall") {
			return k
		}
	}
	return end
}
