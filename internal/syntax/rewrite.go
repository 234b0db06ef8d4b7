package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// rewrite puts a sentence that is off the template on it. trailing is where a condition starts in its response, or -1.
func (p *parser) rewrite(s *Sentence, h *head, trailing int) (r, remainder *Sentence) {
	r = NewSentence(nil, s.Subject(), s.Negated(), s.Response.Text)
	r.Clauses = joinRepeats(s.Clauses, h.joiners)
	if len(h.aside) > 1 {
		r.addClause(p.conditionClause(&h.aside[0], h.aside[1:]))
	}
	var adverbials []string
	for _, opening := range h.openings {
		if clause, ok := p.openingClause(r, opening); ok {
			r.addClause(clause)
		} else {
			adverbials = append(adverbials, lowerFirstWord(p.phrase(opening)))
		}
	}
	if trailing >= 0 {
		response, keyword, others := governed(s, trailing)
		if len(others) > 0 {
			remainder = NewSentence(slices.Clone(r.Clauses), s.Subject(), s.Negated(), strings.Join(others, " and "))
		}
		p.moveCondition(r, response, keyword)
	}
	// At the end of a long response the phrase would seem to belong to its last words.
	const short = 6
	if phrase := strings.Join(adverbials, ", "); phrase != "" && len(s.Response.Tokens) <= short {
		r.Response.Text += " " + phrase
	} else if phrase != "" {
		r.Response.Text = ", " + phrase + ", " + r.Response.Text
	}
	return r, remainder
}

// SaysTheSame reports whether a problem's rewrite can stand for the sentence. It cannot if it says only a part,
// puts one item's condition over a whole list, takes a contrast for a condition, or puts a word before what it refers to.
func (s *Sentence) SaysTheSame(problem *Problem) bool {
	r := problem.Rewrite
	if r == nil || r.Negated() != s.Negated() || problem.Remainder != nil || strings.Contains(strings.ToLower(s.Text), " and only ") {
		return false
	}
	if problem.Kind != TrailingCondition || problem.Span.Start < s.Modal.Span.Start {
		return true
	}
	at := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Start == problem.Span.Start })
	condition := english.ClauseAfter(s.Tokens, at)
	before := slices.DeleteFunc(slices.Clone(s.Response.Tokens), func(t english.Token) bool { return t.Start >= problem.Span.Start })
	isContrast := s.Tokens[at].Text == "while" && s.Tokens[at-1].Lower == ","
	return namesItsSubject(condition) && !refersBack(condition, before) && !isContrast && !hasOwnCondition(before) &&
		!strings.Contains(r.Response.Text, ";") && !s.hasAsideAtModal()
}

// hasOwnCondition reports words of a response that hold a condition or a second demand, which another condition need not reach.
func hasOwnCondition(response []english.Token) bool {
	return slices.ContainsFunc(response, func(t english.Token) bool { return t.Depth == 0 && (t.IsKeyword() || t.Force() >= english.StrongModal) })
}

// refersBack reports a condition about "the order" after a response that has brought in "an order" or "any order".
func refersBack(condition, response []english.Token) bool {
	if english.LowerAt(condition, 0) != "the" {
		return false
	}
	for i := range response {
		if word := response[i].Lower; (word == "a" || word == "an" || word == "any" || word == "each" || word == "every") &&
			english.LowerAt(response, i+1) == english.LowerAt(condition, 1) {
			return true
		}
	}
	return false
}

// namesItsSubject is false for a condition that leans on the words before it: "it fails", "one exists", "explicitly set".
func namesItsSubject(condition []english.Token) bool {
	for len(condition) > 1 && (condition[0].Lower == "not" || condition[0].Class == english.Adverb) {
		condition = condition[1:]
	}
	switch english.LowerAt(condition, 0) {
	case "", "it", "they", "its", "their":
		return false
	case "one", "none", "both", "either":
		return english.LowerAt(condition, 1) == "of" || len(condition) > 2 && !condition[1].IsFinite()
	}
	return len(condition) > 1 && condition[1].Lower != "," && (!condition[0].Entry().Is(english.Participle) || condition[1].Class != english.Preposition)
}

// hasAsideAtModal reports "the flag, once set, SHALL" and "SHALL, on each call, check", whose commas a rewrite would unpair.
func (s *Sentence) hasAsideAtModal() bool {
	at := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Start == s.Modal.Span.Start })
	return english.LowerAt(s.Tokens, at-1) == "," || english.LowerAt(s.Tokens, at+1) == ","
}

// governed returns the part of the response that a trailing condition governs, with the keyword's index in it,
// and the other actions. At the very end of a statement with no other condition it governs them all,
// unless the last action has a modal of its own.
func governed(s *Sentence, trailing int) (response []english.Token, keyword int, others []string) {
	at := s.Response.Tokens[trailing].Start
	i := slices.IndexFunc(s.Responses, func(action Phrase) bool { return action.Span.Start < at && at < action.Span.End })
	if i < 0 || i == len(s.Responses)-1 && len(s.Clauses) == 0 && !s.ModalBefore(i).Present() {
		return s.Response.Tokens, trailing, nil
	}
	for j, action := range s.Responses {
		if j != i {
			others = append(others, action.Text)
		}
	}
	response = s.Responses[i].Tokens
	return response, slices.IndexFunc(response, func(t english.Token) bool { return t.Start == at }), others
}

// joinRepeats makes one clause of all WHENs, one of all IFs, and one of alternatives.
// joiners holds the "and" or "or" before each clause.
func joinRepeats(clauses []Clause, joiners []string) []Clause {
	var joined []Clause
	var bodies [][]string
	latest := map[ClauseKind]int{}
	for i, clause := range clauses {
		if at, ok := latest[clause.Kind]; ok && (clause.Kind >= When || joiners[i] == "or") {
			bodies[at] = append(bodies[at], cmp.Or(joiners[i], "and"), clause.Body.Text)
			continue
		}
		latest[clause.Kind] = len(joined)
		joined, bodies = append(joined, Clause{Kind: clause.Kind}), append(bodies, []string{clause.Body.Text})
	}
	for i := range joined {
		joined[i].Body.Text = strings.Join(bodies[i], " ")
	}
	return joined
}

func (s *Sentence) addClause(clause Clause) {
	s.Clauses = joinRepeats(append(s.Clauses, clause), make([]string, len(s.Clauses)+1))
}

func (p *parser) moveCondition(r *Sentence, response []english.Token, keyword int) {
	body := english.ClauseAfter(response, keyword)
	before, after := response[:keyword], response[keyword+1+len(body):]
	if english.LowerAt(body, 0) == "and" && len(body) > 3 { // "if and only if": the half that forbids needs a statement of its own
		body = body[3:]
	}
	clause := p.conditionClause(&response[keyword], body)
	switch english.LowerAt(before, len(before)-1) {
	case "only": // "only when x" forbids the response at all other times
		before, clause = before[:len(before)-1], NewClause(While, p.negation(body))
		if r.Negated() {
			r.Not.Text = ""
		} else {
			r.Not.Text = "not"
		}
	case "except":
		before, clause = before[:len(before)-1], NewClause(While, p.negation(body))
	}
	r.addClause(clause)
	r.Response.Text = p.phrase(english.TrimCommas(before)).Text
	switch rest := p.phrase(after).Text; {
	case r.Response.Text == "":
		r.Response.Text = p.phrase(english.TrimCommas(after)).Text
	case rest != "" && after[0].Text == "—":
		r.Response.Text += " " + rest
	default:
		r.Response.Text += rest
	}
}

func (p *parser) conditionClause(keyword *english.Token, body []english.Token) Clause {
	if keyword.Lower == "unless" {
		return NewClause(While, p.negation(body))
	}
	return NewClause(keywordKind(keyword), p.phrase(body).Text)
}

// negation returns the opposite of a clause.
func (p *parser) negation(clause []english.Token) string {
	clause = slices.Clone(clause)
	english.Tag(clause)
	text := p.phrase(clause).Text
	verb, ok := english.MainVerb(clause)
	if !ok || len(verb.Subject) == 0 {
		return "not " + text
	}
	if english.Words(clause).Has("and", "or") || slices.ContainsFunc(clause, func(t english.Token) bool { return t.Lower == "no" || t.Lower == "all" }) {
		return "it is not the case that " + text
	}
	first := len(verb.Subject) + slices.IndexFunc(clause[len(verb.Subject):], func(t english.Token) bool { return t.Start == verb.Group[0].Start })
	subject, word, rest := p.phrase(clause[:first]).Text, &clause[first], clause[first+1:]
	switch {
	case english.LowerAt(rest, 0) == "not":
		return joinWords(subject, word.Text, p.phrase(rest[1:]).Text)
	case verb.Negated:
		return "it is not the case that " + text
	case word.Class == english.Auxiliary || word.Class == english.Modal || verb.Lemma == "be":
		return joinWords(subject, word.Text, "not", p.phrase(rest).Text)
	case word.Form == english.Third:
		return joinWords(subject, "does not", verb.Lemma, p.phrase(rest).Text)
	case word.Form == english.Past:
		return joinWords(subject, "did not", verb.Lemma, p.phrase(rest).Text)
	}
	return joinWords(subject, "do not", word.Text, p.phrase(rest).Text)
}

// openingClause turns an opening phrase into the clause that says the same, where there is one.
func (p *parser) openingClause(r *Sentence, opening []english.Token) (Clause, bool) {
	for _, lead := range [...]struct {
		words string
		kind  ClauseKind
	}{
		{"as long as", While}, {"for as long as", While}, {"whilst", While}, {"given that", While}, {"given", While},
		{"provided that", While}, {"provided", While}, {"assuming", While}, {"during", While}, {"throughout", While},
		{"in the event that", If}, {"in the event of", If}, {"in the case of", If}, {"in case of", If}, {"in case", If},
		{"as soon as", When}, {"every time", When}, {"each time", When}, {"any time", When}, {"whenever", When},
		{"once", When}, {"after", When}, {"following", When}, {"upon", When}, {"on", When}, {"unless", While},
	} {
		words := strings.Fields(lead.words)
		if len(opening) <= len(words) || !slices.EqualFunc(words, opening[:len(words)], func(w string, t english.Token) bool { return w == t.Lower }) {
			continue
		}
		body := slices.Clone(opening[len(words):])
		english.Tag(body)
		if lead.words == "unless" {
			return NewClause(While, p.negation(body)), true
		}
		text, ok := p.clauseBody(r, lead.words, body)
		return NewClause(lead.kind, text), ok
	}
	if last := opening[len(opening)-1].Lower; opening[0].Lower == "in" && (last == "mode" || last == "state") {
		return NewClause(While, lowerFirstWord(p.phrase(opening))), true
	}
	return Clause{}, false
}

// clauseBody makes a clause of what follows "after" or "during": a clause already, an action, or a thing.
func (p *parser) clauseBody(r *Sentence, lead string, body []english.Token) (string, bool) {
	text, takesNoun := p.phrase(body).Text, lead == "upon" || lead == "on" || lead == "during" || lead == "throughout" || strings.HasSuffix(lead, " of")
	verb := func(singular, plural string) string {
		if english.TagNouns(body); english.IsPlural(body) {
			return plural
		}
		return singular
	}
	switch first := &body[0]; {
	case !takesNoun && english.IsClause(body):
		return text, true
	case len(body) > 2 && (first.Lower == "receipt" || first.Lower == "reception") && body[1].Lower == "of":
		return joinWords(r.Subject(), "receives", p.phrase(body[2:]).Text), true
	case lead == "during" || lead == "throughout":
		return joinWords(text, verb("is", "are"), "in progress"), true
	case first.Entry().Is(english.Gerund) && len(body) > 1 && english.IsDeterminer(body[1].Lower):
		return joinWords(r.Subject(), english.Inflect(first.Lower, english.Third), p.phrase(body[1:]).Text), true
	case lead == "after" && isDuration(body):
		return joinWords(text, verb("has", "have"), "passed"), true
	case lead == "on" && !namesEvent(body), lead == "given", lead == "once", first.Lower == "every", first.Lower == "each":
		return "", false
	}
	return joinWords(text, verb("occurs", "occur")), true
}

// namesEvent tells "on failure" from "on Linux".
func namesEvent(tokens []english.Token) bool {
	return slices.ContainsFunc(tokens, func(t english.Token) bool {
		return t.Kind == english.Word && t.Text == t.Lower && slices.ContainsFunc([]string{
			"tion", "sion", "ure", "val", "up", "out", "down", "off", "login", "error", "boot", "start", "exit", "reset", "loss", "expiry",
		}, func(ending string) bool { return strings.HasSuffix(t.Lower, ending) })
	})
}

func isDuration(tokens []english.Token) bool {
	quantities := english.Quantities(tokens)
	return len(quantities) > 0 && quantities[0].Start == 0 && quantities[0].Dimension == english.Time
}

// lowerFirstWord returns an opening phrase as it would stand later in the sentence.
func lowerFirstWord(opening Phrase) string {
	words := 1
	for words < len(opening.Tokens) && opening.Tokens[words].InCapitals() && english.IsDeterminer(opening.Tokens[words].Lower) {
		words++ // "FOR ALL"
	}
	end := min(opening.Tokens[words-1].End()-opening.Span.Start, len(opening.Text))
	return strings.ToLower(opening.Text[:end]) + opening.Text[end:]
}

func joinWords(words ...string) string { return strings.TrimSpace(strings.Join(words, " ")) }
