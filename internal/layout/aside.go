package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// setAside lists each passage with "shall" or "must" that is in no statement.
// It looks for the words in the file itself, so that neither a reader nor a layout can lose one.
func (r *reader) setAside() {
	a := asides{reader: r, left: r.unstatedModals()}
	if len(a.left) == 0 {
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
			a.add(placed(source.Unplaced(strings.ToValidUTF8(r.file.Slice(line), "")).Plain, line), line, "it is part of the markup, not of the text")
		}
	}
	slices.SortStableFunc(r.doc.SetAside, func(x, y spec.Passage) int { return cmp.Compare(x.Text.Whole().Start, y.Text.Whole().Start) })
}

// unstatedModals returns the offsets of "shall", and of "must" as a verb, outside the statements.
func (r *reader) unstatedModals() []int {
	var found []int
	text := r.file.Text
	for _, stem := range [...]string{"hall", "HALL", "ust", "UST"} {
		first := "sm"[4-len(stem)]
		for at := 0; ; at += len(stem) {
			i := strings.Index(text[at:], stem)
			if i < 0 {
				break
			}
			at += i
			rest := text[at+len(stem):]
			if byteAt(text, at-1)|0x20 == first && !isLetter(byteAt(text, at-2)) && !isLetter(byteAt(rest, 0)) &&
				(first == 's' || isVerbMust(stem == "UST" || text[at-1] == 'm', rest)) {
				found = append(found, at-1)
			}
		}
	}
	slices.Sort(found)
	stated := make([]source.Text, 0, len(r.doc.Requirements))
	for _, q := range r.doc.Requirements {
		if q.Statement != nil {
			stated = append(stated, q.Statement.Text)
		}
	}
	slices.SortFunc(stated, func(x, y source.Text) int { return x.Whole().Start - y.Whole().Start })
	return slices.DeleteFunc(found, func(at int) bool {
		for len(stated) > 0 && stated[0].Whole().End <= at {
			stated = stated[1:]
		}
		return len(stated) > 0 && shows(stated[0], at)
	})
}

// shows reports whether a text holds the character at an offset of the file. One of several pieces may pass over it.
func shows(text source.Text, at int) bool {
	if whole := text.Whole(); whole.End-whole.Start == len(text.Plain) || at < whole.Start {
		return whole.Start <= at
	}
	place := func(i int) source.Span { return text.Locate(source.Span{Start: i, End: i + 1}) }
	i := sort.Search(len(text.Plain), func(i int) bool { return place(i).End > at })
	return i < len(text.Plain) && place(i).Start <= at && text.Plain[i] != ' '
}

// isVerbMust tells the verb from the priority "Must" or "must have" by its case and by what follows it.
func isVerbMust(oneCase bool, rest string) bool {
	word := firstWord(strings.TrimLeft(rest, "*_\n"))
	return oneCase && word != "" && word != "Have" && word != "HAVE"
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
	if !a.pending(within) {
		return
	}
	for _, span := range passages(text) {
		if sentence := text.Slice(span); a.pending(sentence.Whole()) && saysModal(sentence.Plain) {
			a.add(sentence, sentence.Whole(), cmp.Or(reason, a.reason(sentence)))
		}
	}
	for _, mark := range text.Marks {
		if mark.Kind == outline.Deletion && saysModal(mark.Value) && a.pending(within) {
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
		if first := text.Plain[line.Start]; line.Start > 0 && (first < 'a' || first > 'z') && !hasWord(firstWord(text.Plain[line.Start:]), "shall", "then") {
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
