package meaning

import (
	_ "embed" // for the word list
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

//go:embed data/words.txt
var wordData string

var idle = english.NewWordList(&wordData, "idle")

// term is a word or a quantity. Terms with the same sense may stand for each other.
type term struct {
	sense    string
	quantity *english.Quantity
	// start and end are the indices of its words.
	start, end int
}

func termsOf(w english.Words) []term {
	quantities := english.Quantities(w)
	terms := make([]term, 0, len(w))
	for i := 0; i < len(w); i++ {
		if len(quantities) > 0 && quantities[0].Start == i {
			q := &quantities[0]
			terms = append(terms, term{quantitySense(q, w), q, q.Start, q.End})
			i, quantities = q.End-1, quantities[1:]
		} else if t := &w[i]; t.Kind == english.Word && isCompound(t.Lower) {
			for word := range strings.SplitSeq(t.Lower, "-") {
				terms = append(terms, term{word, nil, i, i + 1})
			}
		} else if word := tokenSense(w, i); word != "" {
			terms = append(terms, term{word, nil, i, i + 1})
		}
	}
	return terms
}

// isCompound reports whole words with hyphens between, which mean the same with spaces: "power-saving", but not "re-sign".
func isCompound(word string) bool { return strings.IndexByte(word, '-') > 2 }

// quantitySense is the same for "within 60 s" and "within 1 minute".
func quantitySense(q *english.Quantity, w english.Words) string {
	text := fmt.Sprintf("%s %.12g %.12g %s %s", q.Comparator, q.Value, q.Upper, q.Dimension, q.Per)
	counted := q.Dimension == english.Count || q.Dimension == ""
	if figure := w[q.Figure].Text; counted && strings.Contains(figure, ".") {
		text += figure // 3.10 may be a version, which 3.1 is not
	}
	for i := q.Figure + 1; i < q.End; i++ {
		switch unit := english.Singular(w[i].Lower); {
		case counted:
			text += " " + tokenSense(w, i)
		case unit == "month" || unit == "year": // neither has a fixed length
			text += unit
		case isSizeUnit(w[i].Lower):
			text += w[i].Text[1:]
		case len(w[i].Text) == 2 && w[i].Text[0] == 'M': // MV is not mV
			text += "M"
		}
	}
	return text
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
		return senseOf(t)
	}
}

// senseOf is the same for the same form of words that can stand for each other in any sentence.
func senseOf(t *english.Token) string {
	stem := sense.Stem(t)
	exact := sense.BuiltIn()[stem].Exact
	switch {
	case exact == "":
		return t.Lower
	case stem == t.Lower:
		return exact
	case strings.HasSuffix(t.Lower, "s"), strings.HasSuffix(t.Lower, "ing"):
		return exact + "+" + t.Lower[len(t.Lower)-1:]
	}
	return exact + "+ed"
}
