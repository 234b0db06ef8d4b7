package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// value is a cell with what its column, label or field says that it holds.
type value struct {
	Column
	*outline.Cell
}

// valueOf returns the text of the first value of a field.
func valueOf(values []value, field spec.Field) string {
	if i := slices.IndexFunc(values, func(v value) bool { return v.Field == field }); i >= 0 {
		return values[i].Plain
	}
	return ""
}

// maxJoined is the length past which further cells are kept apart, so that merged rows take linear time.
const maxJoined = 16 << 10

// readValues gives the requirement the cells of a row, or the fields of a record.
func (b *body) readValues(values []value) {
	q := b.requirement
	for _, v := range values { // links start from the ID, wherever it stands
		if v.Field == spec.IDField && q.ID.Empty() {
			b.set(v.Field, v.Name, v.Text.Text, v.Span)
		}
	}
	for _, v := range values {
		switch {
		case v.Field == spec.IDField && strings.HasPrefix(asciiHyphens(unquoted(v.Text.Text)).Plain, q.ID.Plain):
		case v.Field == spec.StatementField:
			b.readStatementCell(v.Cell)
		case v.Field == spec.CriteriaField || v.Field == spec.NotesField || v.Field == spec.IgnoreField:
			b.readLines(v)
		case v.Field == spec.StoryField:
			b.setStory(v.Cell)
		case v.Field == spec.VerificationField && q.Verification != nil && len(q.Verification.Text.Plain) < maxJoined:
			q.Verification.Text = joined(q.Verification.Text, v.Text.Text)
		case v.Field == spec.DependsField && b.addDependencies(v.Text.Text):
		default:
			b.set(v.Field, bareName(v.Name), v.Text.Text, v.Span)
		}
	}
	if q.Title.Plain == q.ID.Plain {
		q.Title = source.Text{}
	}
	if q.Statement == nil && spec.ModalIn(q.Title.Plain) == spec.Shall {
		q.Statement, q.Title = spec.NewStatement(q.Title), source.Text{}
	}
	q.NonFunctional = q.NonFunctional || q.Area != b.place().area && spec.SectionKindOf(q.Area) == spec.NonFunctionalSection
}

func joined(text, more source.Text) source.Text {
	j := joiner{last: text}
	j.add(more, "")
	return j.text()
}

// within returns a body that reads the blocks of a cell into the same requirement.
func (b *body) within(cell *outline.Cell, everyLine bool) *body {
	d := divider{file: b.file, everyLine: everyLine && len(cell.Blocks) == 0}
	d.add(blocksOf(cell))
	inner := &reader{reading: b.reading, blocks: d.blocks}
	inner.indexHeadings()
	b.comments = append(b.comments, d.comments...)
	return &body{reader: inner, requirement: b.requirement}
}

// readLines reads a cell that has a criterion, note or suppression on each line.
func (b *body) readLines(v value) {
	inner := b.within(v.Cell, true)
	for i := 0; i < len(inner.blocks); i++ {
		switch block := &inner.blocks[i]; {
		case !block.isText() || strings.Trim(block.plain, "-–—") == "":
		case v.Field == spec.CriteriaField:
			i = inner.readCriterion(i, len(inner.blocks)) - 1
		default:
			b.set(v.Field, v.Name, block.text(), v.Span)
		}
	}
}

// readStatementCell reads a cell that may open with an ID or a title, and close with fields such as "Rationale: …".
func (b *body) readStatementCell(cell *outline.Cell) {
	if len(cell.Blocks) == 0 && !slices.ContainsFunc(cell.Marks, func(m outline.Mark) bool { return m.Kind == outline.Break }) {
		b.addToStatement(cell.Text.Text)
		return
	}
	inner, i := b.within(cell, false), 0
	if len(inner.blocks) > 1 && inner.blocks[0].kind == outline.Heading {
		if i++; inner.headings[0].field == spec.OtherField {
			b.set(spec.TitleField, titleColumn, inner.blocks[0].text(), cell.Span)
		}
	}
	var whole joiner
	for ; i < len(inner.blocks) && (whole.last.Empty() || !inner.endsStatement(i)); i++ {
		switch block := &inner.blocks[i]; {
		case block.field == spec.StatementField:
			whole.add(block.value(), "")
		case block.kind == outline.Item:
			whole.add(withoutCheckbox(block.text()), ";")
		case block.kind == outline.Paragraph, block.kind == outline.Code &&
			(inner.blocks[0].kind == outline.Code || endsWithColon(whole.last.Plain)):
			addLines(&whole, block)
		}
	}
	if b.addToStatement(whole.text()); b.requirement.Statement != nil {
		inner.read(i, len(inner.blocks))
	}
}

// addLines adds a cell's paragraph. After a colon, a line such as "a. stop" or "2) beep" is an item, as it is in a list.
func addLines(whole *joiner, b *block) {
	listing := endsWithColon(whole.last.Plain) || whole.out.Len() > 0
	for span, line := range b.lines() {
		size := max(letterLength(line), markerLength(line))
		if listing && size > 0 && size < len(line) {
			whole.add(b.slice(span).From(size), ";")
		} else {
			whole.add(b.slice(span), "")
		}
		listing = listing || endsWithColon(line)
	}
}

// endsStatement reports a block of a cell that opens its fields or notes.
func (r *reader) endsStatement(i int) bool {
	b := &r.blocks[i]
	if b.kind == outline.Heading {
		return r.headingAt(i).field != spec.StatementField
	}
	isField := b.label != "" && (isAside(b) || b.field == spec.CriteriaField || hasWord(b.label, "owner", "author", "heritage"))
	return b.kind == outline.Paragraph && isField && b.field != spec.IDField || b.of.Quoted && !r.blocks[0].of.Quoted
}

func (b *body) addToStatement(text source.Text) {
	q := b.requirement
	switch {
	case text.Empty():
	case q.Statement == nil:
		o := splitOpening(text)
		if size, ordered := typedItem(text.Plain); ordered && q.ID.Empty() &&
			strings.Contains(strings.TrimRight(text.Plain[:size], "."), ".") {
			o = opening{id: text.Slice(source.Span{End: len(strings.TrimRight(text.Plain[:size], ".)"))}), rest: text.From(size)}
		}
		if o.id.Empty() || q.ID.Empty() || q.ID.Plain == o.id.Plain {
			o.fill(q)
			text = o.rest
		}
		q.Statement = b.doc.NewStatement(text)
	case len(q.Statement.Text.Plain) < maxJoined:
		q.Statement = spec.NewStatement(joined(q.Statement.Text, text))
	default:
		q.Notes = append(q.Notes, text)
	}
}

// addDependencies links a cell that lists nothing but IDs like the requirement's own, and reports whether it is one.
func (b *body) addDependencies(text source.Text) bool {
	own := b.requirement.ID
	ids, onlyIDs := listedIDs(text)
	if !onlyIDs || own.Empty() || slices.ContainsFunc(ids, func(id source.Text) bool {
		return ascii.IsLetter(id.Plain[0]) && !sameKind(id.Plain, own.Plain) && !isRequirementKind(id.Plain)
	}) {
		return false
	}
	for _, id := range ids {
		b.doc.Links = append(b.doc.Links, spec.Link{From: own, To: id, Depends: true})
	}
	return true
}

// setStory puts neighbouring requirements with one user story in a group.
func (b *body) setStory(story *outline.Cell) {
	if story.Empty() {
		return
	}
	q := b.requirement
	if n := len(b.doc.Groups); n == 0 || b.doc.Groups[n-1].Story.Plain != story.Plain {
		group := &spec.Group{Title: source.Unplaced(q.Area), Story: story.Text.Text, Heading: story.Span, Span: q.Span}
		if id, ok := spec.ParseID(q.ID.Plain); ok && id.Prefix == "" {
			number, _, _ := strings.Cut(id.Number, ".")
			group.ID = q.ID.Slice(source.Span{End: len(number)})
		}
		b.doc.Groups = append(b.doc.Groups, group)
	}
	q.Group = b.doc.Groups[len(b.doc.Groups)-1]
	q.Group.Span.End = q.Span.End
}
