// Package syntax reads one EARS statement into its clauses, and prints clauses as a statement.
//
// The parser never fails and knows no house style: it returns what it found, with the problems.
// Every Span here is an offset into the statement's Text.
package syntax

import (
	"sort"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
)

// Statement is the text of one requirement, which may run to several sentences.
type Statement struct {
	Text string
	// Tokens are those of all sentences and notes, without the annotations.
	Tokens []english.Token
	// Sentences are those with a modal. There is always one: with no modal anywhere,
	// it is the first sentence, and has the problem NoModal.
	Sentences []Sentence
	// Notes are the other sentences.
	Notes       []Phrase
	Annotations []Annotation
}

// First returns the sentence that gives the statement its pattern.
func (s *Statement) First() *Sentence { return &s.Sentences[0] }

// Annotation is a "[CLARIFY: …]" or "[NEEDS CLARIFICATION: …]" tag.
type Annotation struct {
	Span source.Span
	// Text is the whole tag, and Question what follows its colon.
	Text, Question string
}

// Phrase is a run of words. One built by hand, to be printed, needs only Text.
type Phrase struct {
	// Text is as written, less annotations.
	Text   string
	Span   source.Span
	Tokens []english.Token
}

// Present reports whether the sentence has this part.
func (p Phrase) Present() bool { return p.Text != "" }

// ClauseKind names a clause by its keyword. The order is that of the template.
type ClauseKind uint8

// The kinds of clause.
const (
	Where ClauseKind = iota
	While
	When
	If
)

func (k ClauseKind) String() string { return [...]string{"where", "while", "when", "if"}[k] }

// Clause is one condition.
type Clause struct {
	Kind    ClauseKind
	Keyword Phrase
	// Body has no keyword, closing comma or THEN.
	Body Phrase
	// Comma reports whether a comma closes the clause.
	Comma bool
}

// Sentence is "[WHERE …,] [WHILE …,] [WHEN …,] [IF …, THEN] <system> SHALL [NOT] <responses>."
type Sentence struct {
	// Phrase is the whole sentence.
	Phrase
	Clauses []Clause
	Then    Phrase
	// Article is the "the", "a" or "an" before System, if there is one.
	Article, System Phrase
	// Modal is SHALL, or the word in its place.
	Modal Phrase
	// Not is the NOT after the modal, if there is one.
	Not Phrase
	// Response is all that follows "SHALL [NOT]", less the final full stop.
	Response Phrase
	// Responses are its separate actions; a repeated SHALL is no part of one.
	Responses []Phrase
	// English is false when the words between the keywords are in another language.
	English bool
	// Problems holds at most one problem that is Broken or OffTemplate, besides WeakModal and slips.
	Problems []Problem
}

// Negated reports whether the sentence forbids its response.
func (s *Sentence) Negated() bool { return s.Not.Present() }

// Problem returns the sentence's problem of a kind, or nil.
func (s *Sentence) Problem(kind ProblemKind) *Problem {
	for i := range s.Problems {
		if s.Problems[i].Kind == kind {
			return &s.Problems[i]
		}
	}
	return nil
}

// Valid reports whether the sentence is EARS with SHALL, whatever its keyword case and commas.
func (s *Sentence) Valid() bool {
	for i := range s.Problems {
		if s.Problems[i].Kind.Grade() != Slip {
			return false
		}
	}
	return true
}

// Start returns the offset at which the sentence proper starts, after any label such as "Security:".
func (s *Sentence) Start() int {
	switch {
	case len(s.Clauses) > 0:
		return s.Clauses[0].Keyword.Span.Start
	case s.Article.Present():
		return s.Article.Span.Start
	case s.System.Present():
		return s.System.Span.Start
	}
	return s.Modal.Span.Start
}

// ModalBefore returns the modal that repeats or replaces the sentence's before one of its Responses, if there is one.
func (s *Sentence) ModalBefore(response int) Phrase {
	tokens, start := s.Response.Tokens, s.Responses[response].Span.Start
	at := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= start })
	if at == 0 || tokens[at-1].Class != english.Modal {
		return Phrase{}
	}
	return Phrase{Text: tokens[at-1].Text, Span: spanOf(tokens[at-1 : at]), Tokens: tokens[at-1 : at]}
}
