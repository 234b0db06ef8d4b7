package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// judge finds the sentence's problems. Of those that cost it its pattern it keeps the most basic,
// because the others may only follow from that one.
func (p *parser) judge(s *Sentence, h *head) {
	if modal := s.Modal.Tokens[0]; modal.Lower != "shall" {
		s.Problems = append(s.Problems, Problem{
			Kind: WeakModal, Span: s.Modal.Span, Expected: "SHALL", Found: modal.Text,
			Message: fmt.Sprintf("%q stands in place of SHALL", modal.Text),
		})
	}
	if problem, ok := p.missingPart(s); ok {
		s.Problems = append(s.Problems, problem)
		return
	}
	trailing := english.TrailingCondition(s.Response.Tokens, len(s.Clauses) > 0)
	if problem, ok := p.misplacedPart(s, h, trailing); ok {
		s.Problems = append(s.Problems, problem)
		return
	}
	s.Problems = appendSlips(s.Problems, s)
}

func (p *parser) missingPart(s *Sentence) (Problem, bool) {
	if blank := p.findPlaceholder(s); blank != nil {
		text := p.phrase(blank).Text
		return Problem{Kind: Placeholder, Span: spanOf(blank), Message: fmt.Sprintf("the placeholder %s is still to be filled in", text), Found: text}, true
	}
	for _, clause := range s.Clauses {
		if !hasWords(clause.Body.Tokens) {
			keyword, wanted := clause.Kind.keyword(), clause.Kind.role()
			return Problem{
				Kind: EmptyClause, Span: clause.Keyword.Span, Message: fmt.Sprintf("%s names no %s", keyword, wanted),
				Expected: fmt.Sprintf("%s <%s>,", keyword, wanted),
			}, true
		}
	}
	switch {
	case !hasWords(s.System.Tokens):
		return Problem{Kind: NoSystem, Span: s.Modal.Span, Message: "no system is named before " + s.Modal.Text, Expected: "the <system> SHALL"}, true
	case !hasWords(s.Response.Tokens):
		return Problem{Kind: NoResponse, Span: s.Modal.Span, Message: "no response follows " + s.Modal.Text, Expected: "SHALL <response>"}, true
	}
	return Problem{}, false
}

func hasWords(tokens []english.Token) bool {
	return slices.ContainsFunc(tokens, func(t english.Token) bool { return t.Kind != english.Punct })
}

func (p *parser) misplacedPart(s *Sentence, h *head, trailing int) (Problem, bool) {
	if len(h.openings) > 0 {
		opening := p.phrase(h.openings[0])
		return Problem{
			Kind: OpeningPhrase, Span: opening.Span, Expected: "WHERE, WHILE, WHEN, IF or the system's name", Found: opening.Tokens[0].Text,
			Message: fmt.Sprintf("%q is no EARS clause", english.Abridge(opening.Text)),
		}, true
	}
	if problem, ok := misplacedClause(s.Clauses); ok {
		return problem, true
	}
	if len(s.Clauses) > 0 && !s.Then.Present() && s.Clauses[len(s.Clauses)-1].Kind == If {
		subject := s.System.Span
		if s.Article.Present() {
			subject.Start = s.Article.Span.Start
		}
		return Problem{
			Kind: MissingThen, Span: subject, Message: "IF needs THEN before the system's name",
			Expected: "THEN " + english.Abridge(s.Subject()), Found: english.Abridge(s.Subject()),
		}, true
	}
	condition, place := h.aside, "system's name"
	if condition == nil && trailing >= 0 {
		condition, place = s.Response.Tokens[trailing:][:1+len(english.ClauseAfter(s.Response.Tokens, trailing))], "response"
	}
	if condition != nil {
		words := p.phrase(condition)
		return Problem{
			Kind: TrailingCondition, Span: words.Span,
			Message: fmt.Sprintf("the condition %q stands after the %s; EARS puts it first", english.Abridge(words.Text), place),
		}, true
	}
	return Problem{}, false
}

func misplacedClause(clauses []Clause) (Problem, bool) {
	for i := 1; i < len(clauses); i++ {
		clause, earlier := &clauses[i], &clauses[i-1]
		keyword := clause.Kind.keyword()
		switch {
		case clause.Kind == earlier.Kind && clause.Kind >= When:
			return Problem{
				Kind: RepeatedClause, Span: clause.Keyword.Span,
				Message: fmt.Sprintf("this is a second %s; a statement has at most one", keyword),
			}, true
		case clause.Kind < earlier.Kind:
			return Problem{
				Kind: ClauseOrder, Span: clause.Keyword.Span,
				Message:  fmt.Sprintf("%s must come before %s", keyword, earlier.Kind.keyword()),
				Expected: "WHERE, WHILE, WHEN, IF, in that order", Found: earlier.Kind.keyword() + ", " + keyword,
			}, true
		}
	}
	return Problem{}, false
}

func appendSlips(problems []Problem, s *Sentence) []Problem {
	last := len(s.Clauses) - 1
	strayThen := s.Then.Present() && (last < 0 || s.Clauses[last].Kind != If)
	for i, clause := range s.Clauses {
		if !clause.Comma && (i < last || !strayThen) {
			problems = append(problems, Problem{
				Kind: MissingComma, Span: spanOf(clause.Body.Tokens[len(clause.Body.Tokens)-1:]),
				Message: fmt.Sprintf("the %s clause needs a comma at its end", clause.Kind.keyword()),
			})
		}
	}
	if strayThen {
		problems = append(problems, Problem{Kind: StrayThen, Span: s.Then.Span, Message: "THEN belongs only after an IF clause"})
	}
	return problems
}

func (k ClauseKind) keyword() string { return strings.ToUpper(k.String()) }

// role names what a clause of this kind holds.
func (k ClauseKind) role() string { return [...]string{"feature", "state", "trigger", "fault"}[k] }
