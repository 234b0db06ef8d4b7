package layout

import (
	"iter"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// block is a block of the outline, or some lines of one that people see as a block of their own.
type block struct {
	of   *outline.Block
	span source.Span
	// plain is the part of the outline block's text from start. Any typed marker stands between lead and start.
	plain       string
	lead, start int32
	// label is the name in "Name: value", and valueAt how far into plain the value starts.
	label   string
	valueAt int32
	// index is a heading's, among the headings.
	index        int32
	kind         outline.Kind
	level, depth uint8
	field        spec.Field
	// strongest is known once searched is set. Only a table, and a block that was typed as text, is searched.
	modalStart, modalEnd int32
	strongest            spec.Modal
	searched, worded     bool
	ordered              bool
	// marked is set where the text opens in bold or italics.
	marked bool
	// aside is set once the walk has met the block under a heading whose statements are only quoted.
	aside bool
}

func (b *block) isText() bool { return b.kind == outline.Paragraph || b.kind == outline.Item }

// modal returns the strongest modal. Most steps of scenarios are never asked for theirs.
func (b *block) modal() spec.Modal {
	if !b.searched {
		if b.searched = true; b.worded {
			at, modal := spec.FindModal(b.plain)
			b.strongest, b.modalStart, b.modalEnd = modal, int32(at.Start), int32(at.End)
		}
		for i := 0; b.kind == outline.Table && i < len(b.of.Rows) && b.strongest != spec.Shall; i++ {
			b.strongest = max(b.strongest, modalOfRow(b.of.Rows[i]))
		}
	}
	return b.strongest
}

// modalSpan returns where in plain the modal of a text is.
func (b *block) modalSpan() source.Span {
	b.modal()
	return source.Span{Start: int(b.modalStart), End: int(b.modalEnd)}
}

// text returns plain with its map.
func (b *block) text() source.Text { return b.slice(source.Span{End: len(b.plain)}) }

// slice returns a part of plain with its map.
func (b *block) slice(s source.Span) source.Text {
	if s.End-s.Start == len(b.of.Plain) {
		return b.of.Text.Text
	}
	return b.of.Slice(source.Span{Start: int(b.start) + s.Start, End: int(b.start) + s.End})
}

// value returns the text after the label.
func (b *block) value() source.Text {
	return b.slice(source.Span{Start: int(b.valueAt), End: len(b.plain)})
}

// isLoneLabel reports a field's name with no value.
func (b *block) isLoneLabel() bool { return b.label != "" && int(b.valueAt) >= len(b.plain) }

// lines yields each line with its span of plain.
func (b *block) lines() iter.Seq2[source.Span, string] {
	return func(yield func(source.Span, string) bool) {
		start, marks := 0, b.of.Marks
		first := sort.Search(len(marks), func(i int) bool { return marks[i].Span.Start > int(b.start) })
		for _, mark := range marks[first:] {
			at := mark.Span.Start - int(b.start)
			if at >= len(b.plain) {
				break
			}
			if mark.Kind == outline.Break && at > start {
				if !yield(source.Span{Start: start, End: at - 1}, b.plain[start:at-1]) {
					return
				}
				start = at
			}
		}
		if start < len(b.plain) {
			yield(source.Span{Start: start, End: len(b.plain)}, b.plain[start:])
		}
	}
}

// firstLine is where a finding about the block points.
func (b *block) firstLine() source.Span {
	for line := range b.lines() {
		at := b.of.Locate(source.Span{Start: int(b.start), End: int(b.start) + line.End})
		if b.kind == outline.Paragraph {
			at.Start = b.span.Start
		}
		return at
	}
	if b.kind == outline.Table && len(b.of.Rows) > 0 {
		return b.of.Rows[0].Span
	}
	return b.span
}

// number returns the number that an item shows, typed or automatic.
func (b *block) number() source.Text {
	switch {
	case !b.ordered:
		return source.Text{}
	case b.lead == b.start:
		return b.of.Number
	}
	typed := strings.TrimRight(b.of.Plain[b.lead:b.start], " .)、．）")
	return b.of.Slice(source.Span{Start: int(b.lead), End: int(b.lead) + len(typed)})
}

// isStruck reports a text that had its words struck out.
func isStruck(text *outline.Text) bool {
	for _, mark := range text.Marks {
		if mark.Kind == outline.Deletion && strings.Contains(strings.TrimSpace(mark.Value), " ") {
			return true
		}
	}
	return false
}

// extent returns the span of some blocks, less the rules that only follow them.
func (r *reader) extent(from, to int) source.Span {
	for to > from+1 && r.blocks[to-1].kind == outline.Rule {
		to--
	}
	return source.Span{Start: r.blocks[from].span.Start, End: r.blocks[to-1].span.End}
}

// itemEnd returns the index after all that an item holds. A paragraph holds nothing.
func (r *reader) itemEnd(i int) int {
	item, end := &r.blocks[i], i+1
	for item.kind == outline.Item && end < len(r.blocks) {
		b := &r.blocks[end]
		if b.kind == outline.Heading || b.depth < item.depth || b.depth == item.depth && b.kind == outline.Item && !item.heads(b) {
			break
		}
		end++
	}
	return end
}

// heads reports a numbered "… SHALL:" and a bullet of its list that was not indented.
func (b *block) heads(next *block) bool {
	return b.ordered && next.kind == outline.Item && !next.ordered && endsWithColon(b.plain) && b.modal() == spec.Shall &&
		(next.modal() != spec.Shall || hasWord(firstWord(next.plain), "all", "each", "every", "both"))
}
