package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	praise    = list("praise")
	narrowing = list("narrowing")
)

// withoutRemark takes off closing brackets that only say how a thing is built: "Lock the slot (Redis lease)".
func withoutRemark(w words) words {
	open := slices.IndexFunc(w, func(t english.Token) bool { return t.Depth > 0 })
	if w.Last() != ")" || open < 3 || len(outsideBrackets(w[open:])) > 0 {
		return w
	}
	if remark := w[open+1:]; isGloss(remark) || narrowing.In(remark) || strings.ContainsAny(remark.String(), "0123456789") ||
		!w.Token(open+1).IsName() {
		return w
	}
	return w[:open]
}

// withoutPraise takes out the "easily" of "easily find a room" and the "clear" of "a clear message". What is left is still
// true, and can be tested.
func withoutPraise(w words) words {
	for i := 1; i < len(w); i++ {
		before, next := &w[i-1], w.Token(i+1)
		use := praise.Value(w[i].Lower)
		if use == "" || w[i].Text != w[i].Lower {
			continue
		}
		isJoined := english.IsConjunction(before.Lower) && use != "adverb" || english.IsConjunction(next.Lower) || next.Lower == "," ||
			before.Lower == "," || before.Entry().Likeliest() == english.Adverb || before.Lower == "as"
		opensNoun := use == "adjective" && (messageNouns.Has(english.Singular(next.Lower)) || messageNouns.Has(english.Singular(w.At(i+2))))
		opensVerb := next.Force() != english.NotModal || next.Entry().Is(english.Third) && isProduct(w[:i].Lowered()) ||
			before.Force() != english.NotModal
		if isJoined || use == "adjective" && !opensNoun || use == "early" && !opensVerb || next.Lower == "after" {
			continue
		}
		if w = w.Replace(i, i+1, nil); before.Lower == "a" || before.Lower == "an" {
			w[i-1] = w[i-1].Respelt(english.Article(w[i].Text))
		}
	}
	return w
}
