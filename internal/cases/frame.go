package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

// demand is responses that share their system and their conditions.
type demand struct {
	frame meaning.Frame
	// isExclusive marks "only when": the other side is stated, and this one inferred.
	isExclusive bool
	// isLifted marks a last condition that stood after the response.
	isLifted bool
}

// demandsOf reads a sentence as a tester does. It has several demands where responses have conditions or systems of their own.
// more is the rest of a list that closes it.
func demandsOf(s *syntax.Sentence, more ...english.Token) []demand {
	if s.Problem(syntax.OpeningPhrase) != nil {
		if mended := transform.OnTemplate(s); len(mended) == 1 {
			s = mended[0]
		}
	}
	whole := meaning.Read(s)
	if opening := openingOf(s); opening != nil {
		whole.Conditions = slices.Insert(whole.Conditions, 0, meaning.Condition{Kind: syntax.When, Words: opening})
	}
	if actor := whole.Actor; len(actor) == 1 && actor.IsWholeSystem() { // Spec Kit's "System MUST"
		whole.Actor = english.Join(english.Say("the"), actor.Lowered())
	}
	response := english.Words(s.Response.Tokens)
	if last := len(whole.Actions) - 1; last >= 0 && len(more) > 0 {
		response, whole.Actions[last].Words = english.Join(response, more), english.Join(whole.Actions[last].Words, english.Words(more).AsNouns())
	}
	actions, shared := actionsOf(whole.Actions, response), whole
	shared.Actions = nil
	demands := []demand{{frame: shared}}
	for i, action := range actions {
		var other *syntax.Sentence
		action.Words, other = cutOtherDemand(action.Words)
		own := demand{frame: shared}
		switch last := &demands[len(demands)-1]; {
		case len(s.Tokens) > MostWords || !own.takeCondition(action):
			demands[0].frame.Actions = append(demands[0].frame.Actions, action)
		case len(demands) == 1 && i == len(actions)-1 && (i == 0 || len(shared.Conditions) == 0 && !own.isExclusive && isOneRun(s.Response.Tokens, action)): // the one condition, at the end, holds for all
			own.frame.Actions = append(last.frame.Actions, own.frame.Actions...)
			*last = own
		default:
			demands = append(demands, own)
		}
		if other != nil {
			for _, d := range demandsOf(other) {
				d.frame.Conditions = slices.Concat(shared.Conditions, d.frame.Conditions)
				demands = append(demands, d)
			}
		}
	}
	if len(demands) > 1 && len(demands[0].frame.Actions) == 0 {
		return demands[1:]
	}
	return demands
}

// openingOf returns the event in an opening phrase that is no clause of the sentence: "on any error" is "any error occurs".
func openingOf(s *syntax.Sentence) english.Words {
	w := english.Words(s.Tokens)
	comma := w.Index(",")
	if s.Problem(syntax.OpeningPhrase) == nil || comma < 2 || w.At(0) != "upon" && w.At(0) != "on" || w[comma].Start > s.System.Span.Start {
		return nil
	}
	if event := w[1:comma].AsNouns(); events.Has(headOf(event)) || w.At(0) == "upon" && !event[0].Entry().Is(english.Gerund) {
		return english.Finite(event, "occur").AsClause()
	}
	return nil
}

// restOfList returns the items after the first in "SHALL reset: A; B; C", where the parser took them for notes.
func restOfList(statement *syntax.Statement, i int) english.Words {
	response := english.Words(statement.Sentences[i].Response.Tokens)
	if len(statement.Notes) == 0 || !response.Has(":") {
		return nil
	}
	rest := english.Words(statement.Tokens)
	rest = rest[slices.IndexFunc(rest, func(t english.Token) bool { return t.Start == response[len(response)-1].Start })+1:]
	if end := rest.Index("."); end >= 0 {
		rest = rest[:end]
	}
	if rest.At(0) != ";" || rest.Has("shall", "must") {
		return nil
	}
	return rest
}

// isOneRun reports a last action that no comma or list sets apart from those before it.
func isOneRun(response english.Words, last meaning.Action) bool {
	return response.At(0) != ":" && response.At(placeOf(last, response)-2) != ","
}

func placeOf(action meaning.Action, response english.Words) int {
	return max(slices.IndexFunc(response, func(t english.Token) bool { return t.Start == action.Words.Token(0).Start }), 0)
}

// actionsOf returns the actions of a response, each whole. A verb that stands alone before another stays with it, since they may
// share a limit: "process and store within 5 seconds". What follows a colon is a list, of actions only straight after SHALL.
func actionsOf(parts []meaning.Action, response english.Words) (actions []meaning.Action) {
	if response.At(0) == ":" {
		for rest := response[1:]; len(rest) > 0; {
			end := rest.Index(";")
			if end < 0 {
				end = len(rest)
			}
			if item := rest[:end].Trimmed(); len(item) > 0 {
				item = item.Replace(0, 1, english.Words{item[0].Respelt(item[0].Lower)})
				actions = append(actions, meaning.Action{Words: item.AsAction(), Negated: parts[0].Negated})
			}
			rest = rest.From(end + 1)
		}
		return actions
	}
	for i, action := range parts {
		if w := action.Words.Trimmed(); w.Index(",") > 1 && english.OpensAdjunct(w.At(0)) { // "SHALL, for all commands, reject"
			action.Words = w[w.Index(",")+1:].AsAction()
		}
		if action.Words = action.Words.Trimmed(); action.Words.At(0) == "still" && action.Words[0].Class == english.Verb {
			action.Words = action.Words.From(1).AsAction()
		}
		switch last, first := len(actions)-1, action.Words.Token(0); {
		case i < len(parts)-1 && action.Words.Has(":"):
			action.Words = response.From(placeOf(action, response)).Trimmed()
			colon := action.Words.Index(":")
			action.Words = english.Join(action.Words[:colon+1], action.Words[colon+1:].AsNouns())
			return append(actions, action)
		case i == 0:
		case len(actions[last].Words) == 1 && action.Words.Token(1).Class == english.Preposition && len(action.Bounds()) > 0:
			actions[last].Words = english.Join(actions[last].Words, english.Say("and"), action.Words)
			continue
		case endsInPair(actions[last].Words, action.Words):
			actions[last].Words = english.Join(actions[last].Words, english.Join(english.Say("and"), action.Words.AsNouns()))
			continue
		case actions[last].Words.At(0) == "be" && first.Entry().Is(english.Participle) && first.Form != english.Base: // "be built and signed"
			action.Words = english.Join(actions[last].Words[:1], action.Words)
		}
		actions = append(actions, action)
	}
	return actions
}

// endsInPair reports two nouns that were taken for an action: "show a note explaining the modes and lock concept".
func endsInPair(before, next english.Words) bool {
	isGerund := func(t english.Token) bool { return t.Class == english.Verb && t.Form == english.Gerund && t.Depth == 0 }
	second := next.Token(1)
	return slices.ContainsFunc(before, isGerund) && next.Token(0).Entry().Verbiness() < 3 && second.Class == english.Noun &&
		second.Form == english.Base && second.Text == second.Lower
}

// cutOtherDemand parts "stop the drum, and the lamp SHALL flash".
func cutOtherDemand(action english.Words) (english.Words, *syntax.Sentence) {
	for i := action.Index("shall") - 2; i > 0; i-- {
		if action.At(i) != "and" || action[i].Depth > 0 {
			continue
		}
		if s := syntax.Parse(action[i+1:].String()).First(); s.Valid() && len(s.Clauses) == 0 {
			return action[:i].Trimmed(), s
		}
		break
	}
	return action, nil
}

var openers = words("opener")

// takeCondition makes an action the demand's own, with the condition that closes it moved among the others.
// It reports whether there is one, and it is sure where that ends and what it is about.
func (d *demand) takeCondition(action meaning.Action) bool {
	w := action.Words
	at := english.TrailingCondition(w, len(d.frame.Conditions) > 0)
	m, ok := openers.At(w, max(at, 0))
	if at < 0 && len(d.frame.Conditions) == 0 {
		m, ok = openers.Find(w)
		ok = ok && m.Label == "event" && w[m.Start].Depth == 0 && !w[:m.Start].Has(":", "that", "which", ",")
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
	if body = d.withSubject(body.AsClause(), action); body == nil || len(before) == 0 || before.Has("when", "if") || !isOneCondition(body) {
		return false
	}
	kind := syntax.When
	if m.Label == "unless" {
		if body, ok = denial(body); !ok || body.Has(",", "or", "no") {
			return false
		}
	}
	if m.Label == "state" || m.Label == "unless" || english.IsLastingState(body) ||
		len(d.frame.Conditions) > 0 && (w.At(m.Start) == "if" || isLasting(body)) {
		kind = syntax.While
	}
	isRepeated := slices.ContainsFunc(d.frame.Conditions, func(c meaning.Condition) bool { return meaning.Same(c.Words, body) })
	if d.frame.Actions, d.isLifted = []meaning.Action{action}, true; !isRepeated {
		d.frame.Conditions = append(slices.Clip(d.frame.Conditions), meaning.Condition{Kind: kind, Words: body})
	}
	return true
}

// isOneCondition reports words that are short and plain enough to be sure that they hold nothing of the action.
func isOneCondition(body english.Words) bool {
	const longest = 18
	return len(body) <= longest && !body.Has(":", ";", "—", "shall", "must", "if", "when", "so", "rather", "instead") &&
		!(body.Has("and") && body.Has("or")) &&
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
