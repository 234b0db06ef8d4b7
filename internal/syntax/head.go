package syntax

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// head is all that stands before the modal.
type head struct {
	clauses []Clause
	// openings are phrases that stand where only a clause may: "Upon receipt of a file".
	openings [][]english.Token
	// aside is a condition between the system and its modal.
	aside   []english.Token
	then    []english.Token
	subject []english.Token
}

func (p *parser) head(tokens []english.Token) head {
	var h head
	whole := tokens
	tokens = english.TrimCommas(tokens)
	if len(tokens) == 0 {
		return h
	}
	conditions := tokens[:0]
	switch then := findThen(tokens); {
	case then >= 0:
		conditions, h.then, h.subject = tokens[:then], tokens[then:then+1], english.TrimCommas(tokens[then+1:])
	case tokens[0].IsKeyword() || english.OpensPhrase(tokens):
		at := english.SubjectStart(tokens)
		if whole[len(whole)-1].Lower == "," && at > 0 && tokens[at-1].Lower != "," {
			at = len(tokens) // the comma closes the condition, so its last words are no system
		}
		at = afterQuotedComma(tokens, at)
		conditions, h.subject = tokens[:at], tokens[at:]
	default:
		h.subject = tokens
	}
	p.clauses(&h, conditions)
	if len(h.then) > 0 && len(h.subject) > 0 && (h.subject[0].IsKeyword() || english.OpensPhrase(h.subject)) {
		at := english.SubjectStart(h.subject)
		p.clauses(&h, h.subject[:at])
		h.subject = h.subject[at:]
	}
	english.TagNouns(h.subject)
	for i := 1; i < len(h.subject); i++ {
		if t := &h.subject[i]; t.Depth == 0 && t.IsKeyword() && english.IsCondition(h.subject, i) && !t.Capitalised() {
			h.aside, h.subject = h.subject[i:], english.TrimCommas(h.subject[:i])
		}
	}
	return h
}

// findThen returns the index of the THEN before the system, or -1. "A and then B" is a plain word.
func findThen(tokens []english.Token) int {
	found := -1
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.IsPlain() || t.Depth > 0:
		case t.Text == "THEN":
			return i
		case t.Lower == "then" && (i == 0 || !english.IsConjunction(tokens[i-1].Lower)):
			found = i
		case t.Lower == "," && found >= 0 && i > found+1 && english.IsDeterminer(english.LowerAt(tokens, i+1)) &&
			!english.OpensAdjunct(tokens[found+1].Lower):
			found = -1
		}
	}
	return found
}

// clauses splits the conditions at their keywords.
func (p *parser) clauses(h *head, tokens []english.Token) {
	for len(tokens) > 0 {
		end := 1
		for end < len(tokens) && !startsClause(tokens, end, len(h.then) > 0) {
			end++
		}
		part, comma := tokens[:end], false
		if end < len(tokens) && english.IsConjunction(part[len(part)-1].Lower) {
			part, comma = part[:len(part)-1], true
		}
		if n := len(part); n > 0 && slices.Contains([]string{",", ":", ";", "—"}, part[n-1].Lower) {
			part, comma = part[:n-1], true
		}
		if len(part) > 0 && part[0].IsKeyword() {
			body := english.TrimCommas(part[1:])
			comma = comma || endsWithQuotedComma(&part[len(part)-1])
			english.Tag(body)
			clause := Clause{Kind: keywordKind(&part[0]), Keyword: p.phrase(part[:1]), Body: p.phrase(body), Comma: comma}
			h.clauses = clausePool.Append(p.arena, h.clauses, clause)
		} else if len(part) > 0 {
			english.Tag(part)
			h.openings = append(h.openings, part)
		}
		tokens = tokens[end:]
	}
}

// endsWithQuotedComma reports the American way to close a clause: clicks "Save," the editor …
func endsWithQuotedComma(t *english.Token) bool {
	return t.Kind == english.Quoted && strings.HasSuffix(strings.TrimRight(t.Text, `"”`), ",")
}

// afterQuotedComma moves the start of a subject that has no article back to a quoted comma before its first words.
func afterQuotedComma(tokens []english.Token, at int) int {
	if english.IsDeterminer(english.LowerAt(tokens, at)) {
		return at
	}
	for i := at - 1; i > 0 && (tokens[i].Kind == english.Quoted || tokens[i].Entry().Can(english.Noun)); i-- {
		if endsWithQuotedComma(&tokens[i]) && i+1 < len(tokens) {
			return i + 1
		}
	}
	return at
}

// startsClause reports whether the token at i ends the clause that tokens opens with, and starts another.
func startsClause(tokens []english.Token, i int, hasThen bool) bool {
	t, before := &tokens[i], &tokens[i-1]
	if t.Depth > 0 || !t.IsKeyword() || english.IsEscape(tokens, i) || i == 1 && !before.IsKeyword() && before.Lower != "," {
		return false
	}
	switch {
	case before.Lower == ",":
		return !english.IsConjunction(english.LowerAt(tokens, i+1))
	case english.IsDeterminer(before.Lower):
		return false
	case t.InCapitals():
		return true
	case english.IsConjunction(before.Lower):
		return i > 2 && !tokens[i-2].IsKeyword() && !english.IsQuestionWord(tokens[i-2].Lower)
	case !tokens[0].IsKeyword() || tokens[0].InCapitals() || t.Capitalised() || i > english.LongestHead:
		return false
	}
	// With neither comma nor capitals, only the next clause of the template is one.
	kind := keywordKind(t)
	if kind <= keywordKind(&tokens[0]) || kind == If && !hasThen {
		return false
	}
	english.Tag(tokens[1:i])
	return i > 2 && !english.IntroducesObject(tokens[1:], i-1)
}

func keywordKind(t *english.Token) ClauseKind {
	switch t.Lower {
	case "where":
		return Where
	case "while":
		return While
	case "if":
		return If
	}
	return When
}
