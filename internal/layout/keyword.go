package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Recase returns a statement with its keywords in a case. Nothing else changes.
func Recase(statement string, keywords syntax.Case) string {
	return recase(statement, keywords, keywords)
}

// NeedsUpperCase reports whether statements are always written to a layout with upper-case keywords.
// OpenSpec's own checker knows a requirement only by SHALL or MUST in capitals.
func NeedsUpperCase(layout spec.Layout) bool {
	return layout == spec.Canonical || layout == spec.OpenSpec
}

// recaseFor returns a statement with its keywords as a document has them, which may be "When …, the system SHALL".
func recaseFor(doc *spec.Document, statement string) string {
	if NeedsUpperCase(doc.Layout) {
		return Recase(statement, syntax.UpperCase)
	}
	modal, lead := KeywordCase(doc), 0
	for _, r := range doc.Requirements {
		if r.Statement == nil || len(r.Statement.Syntax.First().Clauses) == 0 {
			continue
		}
		if keyword := r.Statement.Syntax.First().Clauses[0].Keyword.Text; keyword == strings.ToUpper(keyword) {
			lead--
		} else {
			lead++
		}
	}
	const habit = 3
	if lead >= habit {
		return recase(statement, syntax.SentenceCase, modal)
	}
	return Recase(statement, modal)
}

func recase(statement string, clauses, modal syntax.Case) string {
	out := []byte(statement)
	for _, sentence := range syntax.Parse(statement).Sentences {
		spell := func(keywords syntax.Case, start int, word string) {
			if spelt := keywords.Spell(word, start == sentence.Span.Start); len(spelt) == len(word) {
				copy(out[start:], spelt)
			}
		}
		if !strings.EqualFold(sentence.Modal.Text, "shall") {
			continue
		}
		for _, clause := range sentence.Clauses {
			if strings.EqualFold(clause.Keyword.Text, clause.Kind.String()) {
				spell(clauses, clause.Keyword.Span.Start, clause.Keyword.Text)
			}
		}
		if sentence.Then.Present() {
			spell(clauses, sentence.Then.Span.Start, sentence.Then.Text)
		}
		for i, token := range sentence.Tokens {
			if token.Kind == english.Word && (token.Lower == "shall" ||
				token.Lower == "not" && i > 0 && sentence.Tokens[i-1].Lower == "shall") {
				spell(modal, token.Start, token.Text)
			}
		}
	}
	return string(out)
}

// KeywordCase returns the case in which most of a document's statements write their modal. With none it is upper case.
func KeywordCase(doc *spec.Document) syntax.Case {
	lead := 0
	for _, r := range doc.Requirements {
		if r.Statement == nil {
			continue
		}
		switch r.Statement.Syntax.First().Modal.Text {
		case "SHALL", "MUST":
			lead++
		case "shall":
			lead--
		}
	}
	if lead < 0 {
		return syntax.SentenceCase
	}
	return syntax.UpperCase
}
