package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var openers = words("opener")

// liftCondition moves the condition that closes a lone response among the others, if it is sure where that ends and what it is about.
func (d *design) liftCondition() {
	action, isGuard := d.frame.Actions[0], len(d.frame.Conditions) > 0
	w := action.Words
	m, ok := openers.At(w, max(english.TrailingCondition(w, isGuard), 0))
	if !ok || m.Start == 0 {
		return
	}
	before, body := w[:m.Start].Trimmed(), w[m.End:]
	if at := body.Index(","); at > 0 && isAside(body.Token(at+1)) { // "when the page loads, ordered by date"
		before, body = english.Join(before, body[at:]), body[:at]
	}
	only := before.Index("only")
	isExclusive := only >= 0 && (only == 0 || only == len(before)-1)
	if isExclusive {
		before = before.Replace(only, only+1, nil)
	}
	body = body.AsClause()
	if m.Label == "unless" {
		body, ok = denial(body)
	}
	isCut := len(before) == 0 || before.Has("when", "if", "even") || before.Has(",") && (before.Has("or") || before.At(len(before)-2) == ",")
	if !ok || isCut || !isOneCondition(body) || m.Label == "unless" && body.Has("or", "no", "and") {
		return
	}
	kind := syntax.When
	if m.Label != "" || english.IsLastingState(body) || isGuard && (w.At(m.Start) == "if" || isLasting(body)) {
		kind = syntax.While
	}
	d.frame.Actions[0].Words, d.isExclusive = before, isExclusive && !action.Negated
	d.frame.Conditions = append(slices.Clip(d.frame.Conditions), meaning.Condition{Kind: kind, Words: body})
}

func isAside(t *english.Token) bool {
	return t.Entry().Is(english.Participle) && t.Form != english.Base || t.Entry().Is(english.Gerund) || t.Class == english.Preposition
}

// isOneCondition reports words that are short and plain enough to be sure that they hold nothing of the action, and need nothing of it.
func isOneCondition(body english.Words) bool {
	const longest = 18
	return len(body) > 1 && len(body) <= longest && (english.IsClause(body) || body[0].Form == english.Gerund) &&
		!body.Has(",", ":", ";", "—", "shall", "must", "if", "when", "so", "rather", "instead", "it", "they", "them", "one") &&
		(!body.Has("and") || !body.Has("or"))
}
