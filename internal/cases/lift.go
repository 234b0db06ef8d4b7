package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var openers = words("opener")

// takeCondition makes an action the demand's own, with the condition that closes it moved among the others.
// It reports whether there is one, and it is sure where that ends and what it is about.
func (d *demand) takeCondition(action meaning.Action) bool {
	w := action.Words
	at := english.TrailingCondition(w, len(d.frame.Conditions) > 0)
	m, ok := openers.At(w, max(at, 0))
	if at < 0 && len(d.frame.Conditions) == 0 {
		m, ok = openers.Find(w)
		if m.Label == "until" && action.Negated { // "not until it opens" is "not while it does not"
			m.Label = "unless"
		}
		isOwn := ok && w[m.Start].Depth == 0 && !w[:m.Start].Has(":", "that", "which", ",")
		ok = isOwn && (m.Label == "event" || m.Label == "unless" && action.Negated)
	}
	if !ok || m.Start == 0 || m.End == len(w) {
		return false
	}
	before, body := w[:m.Start].Trimmed(), w[m.End:]
	if at := asideIn(body); at > 0 && !body[at:].Has("or") {
		before, body = english.Join(before, body[at:]), body[:at]
	}
	if m.Label == "event" && !isPlainClause(body) { // "after order changes"
		return false
	}
	if before.Last() == "even" {
		before = before[:len(before)-1]
	}
	if at := before.Index("only"); at >= 0 && (at == 0 || at == len(before)-1) {
		before, d.isExclusive = before.Replace(at, at+1, nil), !action.Negated
	}
	action.Words = before
	if body = d.withSubject(body.AsClause(), action); body == nil || !isWhole(before) || !isOneCondition(body) {
		return false
	}
	kind := syntax.When
	if m.Label == "unless" {
		if body, ok = denial(body); !ok || body.Has(",", "or", "no", "and") {
			return false
		}
	}
	if m.Label == "state" || m.Label == "unless" || english.IsLastingState(body) ||
		len(d.frame.Conditions) > 0 && (w.At(m.Start) == "if" || isLasting(body)) {
		kind = syntax.While
	}
	isRepeated := slices.ContainsFunc(d.frame.Conditions, func(c meaning.Condition) bool { return meaning.Same(c.Words, body) })
	if d.frame.Actions = []meaning.Action{action}; !isRepeated {
		d.frame.Conditions = append(slices.Clip(d.frame.Conditions), meaning.Condition{Kind: kind, Words: body})
	}
	return true
}

// isWhole reports an action that the condition after it belongs to as a whole, unlike "show the result, or a placeholder".
func isWhole(action english.Words) bool {
	isCut := action.Has(",") && (action.Has("or") || action.At(len(action)-2) == ",")
	return len(action) > 0 && !action.Has("when", "if") && !isCut
}

// isOneCondition reports words that are short and plain enough to be sure that they hold nothing of the action.
func isOneCondition(body english.Words) bool {
	const longest = 18
	return len(body) <= longest && !body.Has(":", ";", "—", "shall", "must", "if", "when", "so", "rather", "instead") &&
		(!body.Has("and") || !body.Has("or")) &&
		(!body.Has(",") || body.Has("or") && english.IsClause(body[:body.Index(",")].AsClause()))
}

// asideIn returns where a condition ends and its action goes on: "when the page loads, ordered by date". It is 0 if it does not.
func asideIn(body english.Words) int {
	for i := range body {
		next := body.Token(i + 1)
		goesOn := next.Entry().Is(english.Participle) && next.Form != english.Base || next.Entry().Is(english.Gerund) ||
			next.Class == english.Preposition || next.Lower == "whichever"
		if body[i].Depth == 0 && body.At(i) == "," && goesOn && body.At(i+2) != "," && !english.IsConjunction(body.At(i+2)) {
			return i
		}
	}
	return 0
}

// isPlainClause reports words that cannot be a noun phrase as well, as "order changes" and "email addresses" can.
func isPlainClause(w english.Words) bool {
	verb, ok := english.MainVerb(w.AsClause())
	if !ok || len(verb.Subject) == 0 {
		return false
	}
	return len(verb.Group) > 1 || !verb.Group[0].Entry().Can(english.Noun) && verb.Form == english.Third || verb.Lemma == "be" ||
		verb.Lemma == "have" || english.IsArticle(w.At(0)) && english.Words(verb.Subject).IsPerson() && verb.Form == english.Third
}

// withSubject returns a closing condition as it can stand before its action, or nil: "if it exists" is about the object,
// and "when clicked" about the actor.
func (d *demand) withSubject(body english.Words, action meaning.Action) english.Words {
	object, first := action.Object(), body.Token(0)
	switch {
	case body.From(1).Has("it", "they", "them"):
	case first.Lower == "it" || first.Lower == "they":
		if len(object) > 0 && object.Plural() == (first.Lower == "they") && !pointers.In(object) && len(action.Phrases()) == 2 {
			return english.Join(english.Anaphor(object), body[1:]).AsClause()
		}
	case english.IsClause(body) || first.Form == english.Gerund && len(body) > 1:
		return body
	case first.Entry().Is(english.Participle) && len(body) == 1 && (fits("part", d.frame.Actor) || fits("screen", d.frame.Actor)):
		return english.Join(english.Finite(d.frame.Actor.Lowered(), "be"), body).AsClause()
	}
	return nil
}
