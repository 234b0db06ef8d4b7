package meaning

import (
	_ "embed" // for the word list
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/senses.txt
var senseData string

var (
	synonyms = english.NewWordList(&senseData, "synonym")
	idle     = english.NewWordList(&senseData, "idle")
)

// term is a word or a quantity. Terms with the same sense may stand for each other.
type term struct {
	sense    string
	quantity *english.Quantity
}

func termsOf(w english.Words) []term {
	quantities := english.Quantities(w)
	terms := make([]term, 0, len(w))
	for i := 0; i < len(w); i++ {
		if len(quantities) > 0 && quantities[0].Start == i {
			q := &quantities[0]
			terms = append(terms, term{quantitySense(q, w), q})
			i, quantities = q.End-1, quantities[1:]
		} else if sense := tokenSense(w, i); sense != "" {
			terms = append(terms, term{sense: sense})
		}
	}
	return terms
}

// quantitySense is the same for "within 60 s" and "within 1 minute".
func quantitySense(q *english.Quantity, w english.Words) string {
	sense := fmt.Sprintf("%s %.12g %.12g %s %s", q.Comparator, q.Value, q.Upper, q.Dimension, q.Per)
	counted := q.Dimension == english.Count || q.Dimension == ""
	if figure := w[q.Figure].Text; counted && strings.Contains(figure, ".") {
		sense += figure // 3.10 may be a version, which 3.1 is not
	}
	for i := q.Figure + 1; i < q.End; i++ {
		switch unit := english.Singular(w[i].Lower); {
		case counted:
			sense += " " + tokenSense(w, i)
		case unit == "month" || unit == "year": // neither has a fixed length
			sense += unit
		case isSizeUnit(w[i].Lower):
			sense += w[i].Text[1:]
		}
	}
	return sense
}

// isSizeUnit reports a unit whose case matters: Mb is not MB.
func isSizeUnit(lower string) bool {
	return len(lower) >= 2 && strings.IndexByte("kmgt", lower[0]) >= 0 && (lower[1:] == "b" || lower[1:] == "b/s" || lower[1:] == "bps")
}

// tokenSense returns "" for a token that carries no meaning of its own.
func tokenSense(w english.Words, i int) string {
	switch t := &w[i]; {
	case t.Kind == english.Quoted:
		return `"` + strings.Trim(t.Text, "\"'`“”‘’")
	case t.Text == "A" && i > 0: // a name, or the ampere
		return t.Text
	case idle.Has(t.Lower):
		return ""
	default:
		return senseOf(t.Lower)
	}
}

func senseOf(word string) string {
	if same := synonyms.Value(word); same != "" {
		return same
	}
	return word
}
