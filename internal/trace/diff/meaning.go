package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/lock"
)

// term is a word or a quantity. Terms with the same sense may stand for each other.
type term struct {
	sense    string
	tokens   []english.Token
	quantity *english.Quantity
}

// textDetails says how a part changed. It errs on one side: only what is known to keep the meaning is rewording.
func textDetails(part, old, next string) []Detail {
	if old == next {
		return nil
	}
	whole := Detail{Part: part, Old: old, New: next, Meaning: true}
	before, after := termsOf(old), termsOf(next)
	if sameWording(old, next) || slices.EqualFunc(before, after, func(a, b term) bool { return a.sense == b.sense }) {
		whole.Meaning = lock.Recased(old, next)
		return []Detail{whole}
	}
	if len(before) != len(after) {
		return []Detail{whole}
	}
	var figures []Detail
	for i, a := range before {
		switch b := after[i]; {
		case a.sense == b.sense:
		case a.quantity == nil || b.quantity == nil:
			return []Detail{whole}
		default:
			figures = append(figures, figureDetail(part, old, next, a, b))
		}
	}
	return figures
}

// sameWording is stricter than the lock file: a quotation must stay as it is, and brackets around the same words.
func sameWording(a, b string) bool { return lock.Same(a, b) && slices.Equal(literals(a), literals(b)) }

func literals(text string) []string {
	var found []string
	for _, token := range english.Tokenize(text) {
		if token.Kind == english.Quoted || token.Depth > 0 {
			found = append(found, wordSense(token))
		}
	}
	return found
}

// isSizeUnit reports a unit whose case matters: Mb is not MB.
func isSizeUnit(token english.Token) bool {
	return len(token.Lower) >= 2 && strings.IndexByte("kmgt", token.Lower[0]) >= 0 && slices.Contains([]string{"b", "b/s", "bps"}, token.Lower[1:])
}

func figureDetail(part, old, next string, a, b term) Detail {
	d := Detail{Part: part, What: "figure", Meaning: true}
	switch a.quantity.Comparator {
	case english.AtMost, english.AtLeast, english.Below, english.Above, english.Between:
		d.What = "limit"
	}
	before, after := a.tokens, b.tokens
	// "within" says nothing new when both have it; "or more" after the figure stays in any case.
	if a.quantity.Comparator == b.quantity.Comparator {
		before, after = before[a.quantity.Figure-a.quantity.Start:], after[b.quantity.Figure-b.quantity.Start:]
	}
	d.Old, d.New = english.TextOf(old, before), english.TextOf(next, after)
	return d
}

func termsOf(text string) []term {
	tokens := english.Tokenize(text)
	quantities := english.Quantities(tokens)
	var terms []term
	for i := 0; i < len(tokens); i++ {
		if len(quantities) > 0 && quantities[0].Start == i {
			q := &quantities[0]
			terms = append(terms, term{quantitySense(q, tokens), tokens[q.Start:q.End], q})
			i, quantities = q.End-1, quantities[1:]
		} else if sense := wordSense(tokens[i]); sense != "" {
			terms = append(terms, term{sense: sense})
		}
	}
	return terms
}

// quantitySense is the same for "within 60 s" and "within 1 minute".
func quantitySense(q *english.Quantity, tokens []english.Token) string {
	sense := fmt.Sprintf("%s %.12g %.12g %s %s", q.Comparator, q.Value, q.Upper, q.Dimension, q.Per)
	for _, token := range tokens[q.Figure:q.End] {
		// Neither a month nor a year has a fixed length.
		if unit := english.Singular(token.Lower); unit == "month" || unit == "year" {
			sense += unit
		} else if isSizeUnit(token) {
			sense += token.Text[1:]
		}
	}
	if figure := tokens[q.Figure].Text; (q.Dimension == "" || q.Dimension == english.Count) && strings.Contains(figure, ".") {
		sense += figure // 3.10 may be a version, which 3.1 is not
	}
	if q.Dimension == english.Count || q.Dimension == "" {
		for _, token := range tokens[q.Figure+1 : q.End] {
			sense += " " + wordSense(token)
		}
	}
	return sense
}

// wordSense returns "" for a token that carries no meaning of its own.
func wordSense(token english.Token) string {
	if token.Kind == english.Quoted {
		return `"` + strings.Trim(token.Text, "\"'`“”‘’")
	}
	switch token.Lower {
	case "(", ")":
		return token.Lower
	case "the", "an", "then":
		return ""
	case "a":
		if token.Text == "a" || token.Start == 0 {
			return ""
		}
	case "must":
		return "shall"
	case "show":
		return "display"
	case "shows":
		return "displays"
	case "every":
		return "each"
	case "begin":
		return "start"
	case "begins":
		return "starts"
	case "utilise", "utilize":
		return "use"
	case "which":
		return "that"
	}
	return lock.Essence(token.Text)
}
