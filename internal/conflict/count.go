package conflict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
)

var counting = list("counting")

// miscounts finds the lists that have one item more or fewer than they announce: "three stages: a, b, c and d".
func (r *reader) miscounts() (found []finding) {
	for _, p := range r.passages(mayHaveList) {
		colon := p.words.Index(":")
		q, ok := announced(p.words[:max(colon, 0)])
		if !ok || p.words.Last() == "," {
			continue
		}
		if least, most := itemsIn(p.words[colon+1:].Trimmed()); least > 1 && q.Value > 2 && (int(q.Value) == least-1 || int(q.Value) == most+1) {
			said := p.part(q.Figure, colon-1)
			found = append(found, p.finding(diag.Finding{
				Span: said.Whole(), Message: fmt.Sprintf(`this says "%s", but lists %d`, said.Plain, min(max(int(q.Value), least), most)),
				Help: "which is right: the number, or the list?",
			}))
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
