package outline

import (
	"iter"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/source"
)

// Text is plain text with its map to the file, and the little of its look that carries meaning.
type Text struct {
	source.Text
	// Marks are ordered by their start.
	Marks []Mark
}

// Lines yields the span of Plain that each line has.
func (t Text) Lines() iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		start := 0
		for _, mark := range t.Marks {
			if mark.Kind == Break && mark.Span.Start > start {
				if !yield(source.Span{Start: start, End: mark.Span.Start - 1}) {
					return
				}
				start = mark.Span.Start
			}
		}
		if start < len(t.Plain) {
			yield(source.Span{Start: start, End: len(t.Plain)})
		}
	}
}

// MarkKind says what a Mark is.
type MarkKind uint8

// The kinds of mark.
const (
	// Break is an empty mark before the first word of each later line.
	Break MarkKind = iota
	Strong
	Emphasis
	Link
	// Deletion is an empty mark where struck-out text was left out.
	Deletion
)

// Mark is a stretch of a Text's Plain.
type Mark struct {
	Kind MarkKind
	Span source.Span
	// Value is a link's target, or the words that were struck out.
	Value string
}

// Look is how a run of characters is shown.
type Look uint8

// The looks, which combine.
const (
	Bold Look = 1 << iota
	Italic
	Struck
	Superscript
	Subscript
	// SymbolFont is Adobe's Symbol, in which "m" shows as µ.
	SymbolFont
)

// Run is a stretch of characters with one look.
type Run struct {
	Text string
	// From is where the file has it. If the lengths differ, as for an entity, it maps only as a whole.
	From source.Span
	Look Look
	// Target is set in a link.
	Target string
}

// TextBuilder joins runs, and is the one place that decides what a look does to the words. The zero value is ready to use.
type TextBuilder struct {
	text  source.TextBuilder
	marks []Mark
	last  string // the last text that was kept
	// breaking is set while a Break waits for the next word.
	breaking bool
}

var markPool arena.Pool[Mark]

// NewTextBuilder returns a builder whose texts live in an arena.
func NewTextBuilder(a *arena.Arena) TextBuilder {
	return TextBuilder{text: source.TextBuilder{Arena: a}}
}

// OpeningInBold returns a text with a mark on its first bytes.
func OpeningInBold(a *arena.Arena, text source.Text, size int) Text {
	return Text{Text: text, Marks: markPool.Append(a, nil, Mark{Kind: Strong, Span: source.Span{End: size}})}
}

// Add appends a run.
func (b *TextBuilder) Add(run Run) {
	if run.Text == "" && run.From.Empty() {
		return
	}
	start := b.text.Len()
	if run.Look&Struck != 0 {
		b.strike(run)
		return
	}
	shown, shifted := run.Text, run.Look&(Superscript|Subscript|SymbolFont) != 0
	if shifted {
		shown = b.shown(run)
	}
	if (!shifted || shown == run.Text) && len(shown) == run.From.End-run.From.Start {
		b.text.Copy(shown, run.From.Start)
	} else {
		b.replace(shown, run.From)
	}
	if shown != "" {
		b.last = shown
	}
	added := source.Span{Start: start, End: b.text.Len()}
	if added.Empty() {
		return
	}
	if b.breaking {
		b.marks, b.breaking = append(b.marks, Mark{Kind: Break, Span: source.Span{Start: start + 1, End: start + 1}}), false
	}
	if run.Look&Bold != 0 {
		b.mark(Mark{Kind: Strong, Span: added})
	}
	if run.Look&Italic != 0 {
		b.mark(Mark{Kind: Emphasis, Span: added})
	}
	if run.Target != "" {
		b.mark(Mark{Kind: Link, Span: added, Value: run.Target})
	}
}

// Copy appends characters with no look that stand, byte for byte, at an offset of the file.
func (b *TextBuilder) Copy(text string, offset int) {
	b.Add(Run{Text: text, From: source.Span{Start: offset, End: offset + len(text)}})
}

// Break ends a line.
func (b *TextBuilder) Break(from source.Span) {
	b.text.Space(from)
	b.breaking, b.last = b.text.Len() > 0, " "
}

// Text returns what was collected, and leaves the builder empty.
func (b *TextBuilder) Text() Text {
	text := Text{Text: b.text.Text(), Marks: b.marks}
	for i := range text.Marks {
		// A space that was due before a run is no part of its mark.
		if span := &text.Marks[i].Span; !span.Empty() && text.Plain[span.Start] == ' ' {
			span.Start++
		}
	}
	b.marks, b.last, b.breaking = nil, "", false
	return text
}

func (b *TextBuilder) strike(run Run) {
	at := source.Span{Start: b.text.Len(), End: b.text.Len()}
	if n := len(b.marks); n > 0 && b.marks[n-1].Kind == Deletion && b.marks[n-1].Span == at && len(b.marks[n-1].Value) < 4096 {
		b.marks[n-1].Value += run.Text
	} else if strings.TrimSpace(run.Text) != "" {
		b.marks = append(b.marks, Mark{Kind: Deletion, Span: at, Value: run.Text})
	}
}

// replace appends text that the file spells in another way, with its white space collapsed.
func (b *TextBuilder) replace(text string, from source.Span) {
	if strings.TrimLeftFunc(text, unicode.IsSpace) != text {
		b.text.Space(from)
	}
	b.text.Replace(source.Unplaced(text).Plain, from)
	if strings.TrimRightFunc(text, unicode.IsSpace) != text {
		b.text.Space(from)
	}
}

// mark adds a mark, or lengthens the like one that ends where it starts.
func (b *TextBuilder) mark(next Mark) {
	for i := len(b.marks) - 1; i >= max(len(b.marks)-3, 0) && b.marks[i].Kind != Break; i-- {
		if m := &b.marks[i]; m.Kind == next.Kind && m.Value == next.Value && m.Span.End == next.Span.Start {
			m.Span.End = next.Span.End
			return
		}
	}
	b.marks = markPool.Append(b.text.Arena, b.marks, next)
}
