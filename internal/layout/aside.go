package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// SetAsideLines fills the SetAside of a document that was read without an outline, as Gherkin is.
func SetAsideLines(doc *spec.Document) {
	(&reader{reading: &reading{outline: plain.Lines(doc.File), file: doc.File, doc: doc}}).setAside()
}

// setAside lists each passage with "shall" or "must" that is in no statement.
// It looks for the words in the file itself, so that neither a reader nor a layout can lose one.
func (r *reader) setAside() {
	a := asides{reader: r, left: r.unstatedModals()}
	if len(a.left) == 0 && !r.file.Composed() {
		return
	}
	a.done = make([]bool, len(a.left))
	for i := range r.outline.Fields {
		a.take(&r.outline.Fields[i].Value.Text, r.outline.Fields[i].Value.Span, "it stands in the file's metadata")
	}
	for i := range r.outline.Blocks {
		a.takeBlock(&r.outline.Blocks[i])
	}
	for i, at := range a.left {
		if !a.done[i] {
			line := r.file.LineAt(at)
			line = source.Span{Start: max(line.Start, at-longestTag), End: min(line.End, at+longestTag)}
			a.add(placed(source.Unplaced(strings.ToValidUTF8(r.file.Slice(line), "")).Plain, line), line,
				"it is part of the markup, not of the text")
		}
	}
	slices.SortStableFunc(r.doc.SetAside, func(x, y spec.Passage) int { return cmp.Compare(x.Text.Whole().Start, y.Text.Whole().Start) })
}

// unstatedModals returns the offsets of "shall", and of "must" as a verb, outside the statements.
func (r *reader) unstatedModals() []int {
	stated := make([]*source.Text, 0, len(r.doc.Requirements))
	for _, q := range r.doc.Requirements {
		if q.Statement != nil {
			stated = append(stated, &q.Statement.Text)
		}
	}
	slices.SortFunc(stated, func(x, y *source.Text) int { return x.Whole().Start - y.Whole().Start })
	var found []int
	at := 0
	for _, text := range stated {
		whole := text.Whole()
		found = appendModals(found, r.file.Text, at, whole.Start)
		if whole.End-whole.Start != len(text.Plain) { // it may pass over a note, a comment or struck-out words
			inside := appendModals(nil, r.file.Text, max(at, whole.Start), whole.End)
			found = append(found, slices.DeleteFunc(inside, func(at int) bool { return shows(*text, at) })...)
		}
		at = max(at, whole.End)
	}
	return appendModals(found, r.file.Text, at, len(r.file.Text))
}

// appendModals searches a part of a text. Every file comes through here whole.
func appendModals(found []int, text string, from, to int) []int {
	part, start := text[:to], len(found)
	for _, pair := range [...]string{"sh", "mu"} {
		for at := source.NextPair(part, min(from, to), pair[0], pair[1]); at < to; at = source.NextPair(part, at+1, pair[0], pair[1]) {
			if isModalAt(text, at) {
				found = append(found, at)
			}
		}
	}
	slices.Sort(found[start:])
	return found
}

// isModalAt tells the verb "must" from the priority "Must" or "MUST HAVE" by its case and by what follows it.
func isModalAt(text string, at int) bool {
	if ascii.IsLetter(ascii.At(text, at-1)) {
		return false
	}
	end := at
	for ascii.IsLetter(ascii.At(text, end)) {
		end++
	}
	if word := text[at:end]; word != "must" && word != "MUST" {
		return hasWord(word, "shall")
	}
	next := firstWord(strings.TrimLeft(text[end:], "*_\n"))
	return next != "" && next != "Have" && next != "HAVE"
}

// shows reports whether a text holds the character at an offset of the file.
func shows(text source.Text, at int) bool {
	place := func(i int) source.Span { return text.Locate(source.Span{Start: i, End: i + 1}) }
	i := sort.Search(len(text.Plain), func(i int) bool { return place(i).End > at })
	return i < len(text.Plain) && place(i).Start <= at && text.Plain[i] != ' '
}

// asides finds the passages around some offsets.
type asides struct {
	*reader
	left []int
	done []bool
}

// pending reports whether a span holds an offset that is in no passage yet.
func (a *asides) pending(span source.Span) bool {
	for i := sort.SearchInts(a.left, span.Start); i < len(a.left) && a.left[i] < span.End; i++ {
		if !a.done[i] {
			return true
		}
	}
	return false
}

func (a *asides) add(text source.Text, span source.Span, reason string) {
	for i := sort.SearchInts(a.left, span.Start); i < len(a.left) && a.left[i] < span.End; i++ {
		a.done[i] = true
	}
	a.doc.SetAside = append(a.doc.SetAside, spec.Passage{Text: text, Reason: reason})
}

func (a *asides) takeBlock(b *outline.Block) {
	reason := ""
	switch {
	case b.Hidden != "":
		reason = "it is " + b.Hidden
	case b.Kind == outline.Code:
		reason = "it stands in a code block"
	case b.Kind == outline.Comment:
		reason = "it stands in a comment"
	case b.Kind == outline.Heading:
		reason = "it is a heading"
	}
	a.take(&b.Text, b.Span, reason)
	for _, row := range b.Rows {
		for i := range row.Cells {
			a.take(&row.Cells[i].Text, row.Cells[i].Span, reason)
		}
	}
	for i := range b.Fields {
		a.take(&b.Fields[i].Value.Text, b.Fields[i].Value.Span, reason)
	}
}

// take sets aside the sentences and struck-out words of a text, which stands in a span, that hold one of the offsets.
func (a *asides) take(text *outline.Text, within source.Span, reason string) {
	if a.pending(within) {
		for _, span := range passages(text) {
			if sentence := text.Slice(span); a.pending(sentence.Whole()) && saysModal(sentence.Plain) {
				a.add(sentence, sentence.Whole(), cmp.Or(reason, a.reason(sentence)))
			}
		}
	}
	for _, mark := range text.Marks {
		// The text of a composed file has no struck-out words.
		if mark.Kind == outline.Deletion && saysModal(mark.Value) && (a.file.Composed() || a.pending(within)) {
			a.add(placed(source.Unplaced(mark.Value).Plain, within), within, "it is struck out")
		}
	}
}

func saysModal(text string) bool { return containsAny(strings.ToLower(text), "shall", "must") }

// passages divides a text at its full stops, and before each line that opens with a capital.
func passages(text *outline.Text) []source.Span {
	var spans []source.Span
	start := 0
	divide := func(end int) {
		for _, tokens := range english.Sentences(english.Tokenize(text.Plain[start:end])) {
			spans = append(spans, source.Span{Start: start + tokens[0].Start, End: start + tokens[len(tokens)-1].End()})
		}
		start = end
	}
	for line := range text.Lines() {
		if first := text.Plain[line.Start]; line.Start > 0 && (first < 'a' || first > 'z') &&
			!hasWord(firstWord(text.Plain[line.Start:]), "shall", "then") {
			divide(line.Start)
		}
	}
	divide(len(text.Plain))
	return spans
}

// reason says why a sentence of the running text, or of a cell, is no statement.
func (a *asides) reason(sentence source.Text) string {
	at, modal := sentence.Whole().Start, spec.ModalIn(sentence.Plain)
	b := &block{}
	if i := sort.Search(len(a.blocks), func(i int) bool { return a.blocks[i].span.Start > at }); i > 0 {
		b = &a.blocks[i-1]
	}
	switch q := a.doc.RequirementAt(at); {
	case modal < spec.MustModal:
		return "the word stands in quotation marks or code"
	case isLegend(sentence.Plain):
		return "it shows a template"
	case isMention(sentence.Plain):
		return "it speaks of the word, or of no system"
	case q != nil && slices.ContainsFunc(q.Criteria, func(c spec.Criterion) bool { return c.Span.Contains(at) }):
		return "it is an acceptance criterion of " + cmp.Or(q.Name(), "a requirement")
	case q != nil:
		return "it is a note or field of " + cmp.Or(q.Name(), "a requirement")
	case b.aside:
		return "it stands under a heading whose text only quotes requirements"
	case b.kind == outline.Table:
		return "it stands in no column of requirements"
	case b.kind == outline.Record:
		return "it stands in a record that is no requirement"
	case b.label != "" && isAside(b):
		return "it is the value of the field " + b.label
	case modal == spec.MustModal && (a.doc.Layout == spec.Freeform || a.doc.Layout == spec.Table):
		return `it has "must", but no ID or heading marks it as a requirement`
	}
	return "the " + string(a.doc.Layout) + " layout has no statement in this place"
}
