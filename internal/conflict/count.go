package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

var counting, illustrations = list("counting"), list("illustration")

// miscounts finds the lists that have one item more or fewer than they announce: "three stages: a, b, c and d".
func (r *reader) miscounts() (found []finding) {
	for _, doc := range r.docs {
		for _, q := range doc.Requirements {
			if q.Statement != nil && mayHaveList(q.Statement.Text.Plain) && !q.Withdrawn() {
				found = appendMiscounts(found, doc, q.Statement.Text, q.ID.Plain)
			}
		}
		for i := range doc.Prose {
			if text := &doc.Prose[i].Text; mayHaveList(text.Plain) {
				found = appendMiscounts(found, doc, *text, "")
			}
		}
	}
	return found
}

func appendMiscounts(found []finding, doc *spec.Document, text source.Text, id string) []finding {
	for _, sentence := range english.Sentences(english.Tokenize(text.Plain)) {
		w := english.Words(sentence)
		colon := w.Index(":")
		q, ok := announced(w[:max(colon, 0)])
		if !ok || w.Last() == "," || len(w) > gist.MaxTokens || illustrations.In(w) {
			continue
		}
		if least, most := itemsIn(w[colon+1:].Trimmed()); least > 1 && q.Value > 2 && (int(q.Value) == least-1 || int(q.Value) == most+1) {
			said := text.Slice(source.Span{Start: w[q.Figure].Start, End: w[colon-1].End()})
			found = append(found, finding{doc: doc, Finding: diag.Finding{
				Span: said.Whole(), Message: fmt.Sprintf(`this says "%s", but lists %d`, said.Plain, min(max(int(q.Value), least), most)),
				Requirement: id, Help: "which is right: the number, or the list?",
			}})
		}
	}
	return found
}

func mayHaveList(text string) bool {
	colon := strings.IndexByte(text, ':')
	return colon > 0 && text[colon-1] == 's' && strings.Count(text[colon:], ",") > 1 && strings.Count(text[:colon], " ") > 1
}

// announced returns the count that ends some words, if it surely is that of a whole list.
func announced(w english.Words) (q english.Quantity, ok bool) {
	all := english.Quantities(w)
	if len(all) == 0 {
		return q, false
	}
	q = all[len(all)-1]
	before := w.Token(q.Start - 1)
	opens := q.Start == 0 || counting.Has(before.Lower) || before.Entry().Likeliest() == english.Verb || before.Entry().Is(english.Gerund)
	return q, opens && q.Dimension == english.Count && q.End == len(w) && (q.Comparator == "" || q.Comparator == english.Exactly)
}

// itemsIn counts a list of short names, in which an "and" with no comma may part two or stand within one. It is 0 for other words.
func itemsIn(w english.Words) (least, most int) {
	const longest = 4
	w = slices.DeleteFunc(slices.Clone(w), func(t english.Token) bool { return t.Depth > 0 })
	for closed := false; len(w) > 0; least++ {
		item := w
		if comma := w.Index(","); comma >= 0 {
			item = w[:comma]
		}
		w = w.From(len(item) + 1)
		isNoName := func(t english.Token) bool {
			return t.Kind == english.Punct || t.Kind == english.Number || t.Entry().Likeliest() == english.Preposition
		}
		if closed || len(item) == 0 || len(item) > longest || slices.ContainsFunc(item, isNoName) || hedges.In(item) {
			return 0, 0
		}
		if most++; item.Has("and", "or") {
			closed, most = true, most+min(item.Index("and", "or"), 1)
		}
	}
	return least, most
}
