package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// completed returns a statement with the blocks that finish it, and the index after them:
// the list after a colon, or the paragraph after a clause. It looks no further than end.
func (r *reader) completed(text source.Text, i, end int) (source.Text, int) {
	next := i + 1
	if next >= end || text.Empty() || strings.HasSuffix(text.Plain, ".") {
		return text, next
	}
	j := joiner{last: text}
	listed, modal := endsWithColon(text.Plain), spec.ModalIn(text.Plain)
	titled := modal == spec.NoModal && r.blocks[i].kind == outline.Item && !opensCondition(text.Plain)
	for k := next; k < end; k++ {
		b := &r.blocks[k]
		if !b.isText() || b.field != spec.OtherField || isCriterion(b.plain) {
			break
		}
		plain := b.plain
		switch nested := b.depth > r.blocks[i].depth || r.blocks[i].heads(b); {
		case nested && listed:
			j.add(withoutCheckbox(b.text()), ";")
		case listed && b.kind == outline.Paragraph && letterLength(plain) > 0 && b.modal() != spec.Shall:
			j.add(b.text().From(letterLength(plain)), ";")
		case nested && titled && spec.ModalIn(plain) >= spec.MustModal:
			j.add(b.text(), ".")
		case (nested || b.kind == outline.Paragraph || r.blocks[i].kind == outline.Item && modal == spec.NoModal) &&
			continues(j.last.Plain, plain, modal):
			j.add(b.text(), "")
		default:
			return j.text(), next
		}
		next, modal = k+1, max(modal, spec.ModalIn(plain))
		listed = listed || endsWithColon(j.last.Plain)
	}
	return j.text(), next
}

// letterLength returns the length of the "a)", "(b)" or "ii." that opens a text, or 0.
func letterLength(text string) int {
	word, _, _ := strings.Cut(text, " ")
	label := strings.TrimPrefix(strings.TrimRight(word, ".)"), "(")
	if label == "" || !strings.ContainsAny(word[len(word)-1:], ".)") || !ascii.IsLetter(label[0]) ||
		len(label) > 1 && strings.Trim(label, "ivx") != "" {
		return 0
	}
	return len(word)
}

// continues reports whether a text is the rest of a sentence that has had some modal so far.
func continues(before, text string, modal spec.Modal) bool {
	if strings.HasSuffix(before, ".") || text == "" {
		return false
	}
	switch word := firstWord(text); {
	case word == "AND" || word == "THEN" || word == "SHALL" || word == "OR":
		return true
	case modal == spec.NoModal:
		return (opensCondition(before) || isStep(before) || strings.HasSuffix(before, ",")) && spec.LeadingID(text) == 0 &&
			(opensCondition(text) && (strings.HasSuffix(before, ",") ||
				firstWord(text) != firstWord(before) && firstWord(before) != "IF" && shoutsCondition(before)) ||
				!opensCondition(text) && spec.ModalIn(text) != spec.NoModal)
	}
	return strings.HasSuffix(before, ",") && 'a' <= text[0] && text[0] <= 'z'
}

func endsWithColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func withoutCheckbox(text source.Text) source.Text {
	if size, _ := skipCheckbox(text.Plain); size > 0 {
		return text.From(size)
	}
	return text
}

// joiner makes one text of several blocks. The zero value is ready to use, and a single text is not copied.
type joiner struct {
	out  source.TextBuilder
	last source.Text
}

// add appends a text. The mark goes between the two unless the first has one of its own.
func (j *joiner) add(text source.Text, mark string) {
	if text.Empty() {
		return
	}
	if !j.last.Empty() {
		j.out.Append(j.last)
		end := j.last.Whole().End
		gap := source.Span{Start: end, End: end}
		if plain := j.last.Plain; !strings.ContainsAny(plain[len(plain)-1:], ".,;:") && !endsSentence(plain) &&
			!strings.HasSuffix(plain, " and") && !strings.HasSuffix(plain, " or") {
			j.out.Replace(mark, gap)
		}
		j.out.Space(gap)
	}
	j.last = text
}

func (j *joiner) text() source.Text {
	if j.out.Len() == 0 {
		return j.last
	}
	j.out.Append(j.last)
	return j.out.Text()
}

// readItem reads a bullet or paragraph as one requirement, with the fields, criteria and notes that it holds.
// It returns the index of the next block.
func (r *reader) readItem(i int, o opening) (*spec.Requirement, int) {
	return r.readItemTo(i, r.itemEnd(i), o)
}

// readItemTo is like readItem, but takes no more of an item than the blocks before end.
func (r *reader) readItemTo(i, end int, o opening) (*spec.Requirement, int) {
	b, limit := &r.blocks[i], end
	if b.kind == outline.Paragraph {
		limit = len(r.blocks)
	}
	body := body{reader: r, requirement: r.add(b.firstLine(), b.span)}
	o.fill(body.requirement)
	next := i + 1
	if !o.rest.Empty() {
		o.rest, next = r.completed(o.rest, i, limit)
		body.requirement.Statement = r.doc.NewStatement(o.rest)
	}
	if b.kind == outline.Paragraph {
		end = r.fieldsEnd(next, !o.id.Empty())
	} else if end == next && r.file.Composed() && !o.id.Empty() && end < len(r.blocks) && r.blocks[end].kind == outline.Paragraph {
		end = r.fieldsEnd(next, true) // in Word, nothing ties a field to the numbered paragraph above it
	}
	body.requirement.Span = r.extent(i, end)
	if next < end {
		body.readParagraphs(next, end, shoutsModal)
	}
	return body.requirement, end
}

// fieldsEnd returns the index after the fields that follow a paragraph, and their lists.
func (r *reader) fieldsEnd(i int, hasID bool) int {
	for first := i; i < len(r.blocks); i++ {
		b := &r.blocks[i]
		known := b.field != spec.OtherField && b.field != spec.IDField && b.field != spec.StatementField && b.field != spec.StoryField
		switch {
		case !b.isText():
			return i
		case b.label != "" && (known || hasWord(b.label, "rationale")) && (hasID || b.kind == outline.Paragraph):
		case i > first && b.kind == outline.Item && r.blocks[i-1].depth > 0, i > first && b.kind == outline.Item &&
			endsWithColon(r.blocks[i-1].plain):
			if b.modal() == spec.Shall && !isCriterion(b.plain) {
				return i
			}
		default:
			return i
		}
	}
	return i
}
