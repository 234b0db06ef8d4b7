// Package wording holds the rules that judge the English of a statement.
//
// They stay silent when the tagger is unsure, on other languages and inside quotations.
package wording

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Rules returns the wording rules: the default ones, then those of the incose preset.
func Rules() []*lint.Rule {
	rules := []*lint.Rule{
		vagueTerm(), vagueVerb(), escapeClause(), passiveVoice(), compoundResponse(), implementationDetail(),
		circularResponse(), missingTrigger(), faultNeedsIf(), stateNeedsWhile(), eventNeedsWhen(), tooManyPreconditions(),
		inconsistentSystemName(), undecidedValue(), missingUnit(), forbiddenTerm(), negation(), universalQuantifier(),

		impreciseTerm(), superfluousInfinitive(), ambiguousSlash(), unclearPronoun(), absoluteTerm(), openComparative(),
		rationaleInStatement(), undefinedAcronym(), undefinedTerm(),
	}
	for _, rule := range rules {
		rule.Category = cmp.Or(rule.Category, diag.Wording)
	}
	return rules
}

// sentence is one sentence under one rule.
type sentence struct {
	lint.Sentence
	pass *lint.Pass
	// severity replaces the rule's, unless it is diag.Off.
	severity diag.Severity
	point    string
}

// weighed makes a finding that matters little an info, outside the strict profiles.
func (s sentence) weighed(matters bool) sentence {
	if !matters && !s.pass.Profile.Strict {
		s.severity = diag.Info
	}
	return s
}

// making has a finding told once for all that make the same point.
func (s sentence) making(point string) sentence {
	s.point = s.pass.Point(point)
	return s
}

// onEnglish runs a check on each English sentence that has a response.
func onEnglish(check func(sentence)) func(*lint.Pass, lint.Sentence) {
	return func(p *lint.Pass, s lint.Sentence) {
		if !isReadable(s.Sentence) {
			p.Skip()
			return
		}
		check(sentence{Sentence: s, pass: p})
	}
}

func isReadable(s *syntax.Sentence) bool {
	return len(s.Response.Tokens) > 0 && s.English
}

// eachSentence visits the English sentences of a document, for the rules that compare them.
func eachSentence(p *lint.Pass, visit func(sentence)) {
	visited := false
	for _, requirement := range p.Doc.Requirements {
		if requirement.Statement == nil {
			continue
		}
		sentences := requirement.Statement.Syntax.Sentences
		for i := range sentences {
			if isReadable(&sentences[i]) {
				visited = true
				visit(sentence{Sentence: lint.Sentence{Sentence: &sentences[i], Requirement: requirement}, pass: p})
			}
		}
	}
	if !visited {
		p.Skip()
	}
}

// parts visits the tokens of each clause, then the subject if it names no system, then the response.
func (s sentence) parts(visit func(tokens []english.Token)) {
	for i := range s.Clauses {
		visit(s.Clauses[i].Body.Tokens)
	}
	if !s.namesSystem() {
		visit(s.System.Tokens)
	}
	visit(s.Response.Tokens)
}

// namesSystem reports whether the subject acts, as it does not in "the report SHALL be sent".
func (s sentence) namesSystem() bool {
	for i := range s.Response.Tokens {
		if t := &s.Response.Tokens[i]; t.Class != english.Adverb {
			return t.Lower != "be"
		}
	}
	return true
}

// isCondition reports words of a clause.
func (s sentence) isCondition(words []english.Token) bool {
	return len(s.Clauses) > 0 && words[0].Start < s.Clauses[len(s.Clauses)-1].Body.Span.End
}

func (s sentence) text(tokens []english.Token) string {
	return english.TextOf(s.Requirement.Statement.Syntax.Text, tokens)
}

func (s sentence) quote(tokens []english.Token) string { return english.Quote(s.text(tokens)) }

// flag reports some words. The message goes on from them: `"soon" gives no time`.
func (s sentence) flag(tokens []english.Token, predicate, help string) {
	s.report(tokens, s.quote(tokens)+" "+predicate, help)
}

func (s sentence) report(tokens []english.Token, message, help string) {
	s.pass.Report(diag.Finding{
		Span: s.LocateTokens(tokens), Severity: s.severity, Requirement: s.Requirement.ID.Plain, Message: message, Help: help,
		Point: s.point,
	})
}

// allows reports whether the team has accepted tokens[start:end], or a phrase that they stand in.
func (s sentence) allows(tokens []english.Token, start, end int) bool {
	for _, term := range s.pass.Settings.AllowedTerms {
		if s.covers(term, tokens[start:end]) || strings.EqualFold(term, tokens[start].Lemma()) && end == start+1 {
			return true
		}
	}
	return false
}

// defines reports whether the words are, or stand in, a term of the document's glossary.
func (s sentence) defines(words []english.Token) bool {
	for i := range s.pass.Doc.Glossary {
		if s.covers(s.pass.Doc.Glossary[i].Name.Plain, words) {
			return true
		}
	}
	return false
}

// covers reports whether the statement has a term at a place that takes in the words.
func (s sentence) covers(term string, words []english.Token) bool {
	text := s.Requirement.Statement.Syntax.Text
	for start := max(0, words[len(words)-1].End()-len(term)); start <= words[0].Start && start+len(term) <= len(text); start++ {
		if strings.EqualFold(text[start:start+len(term)], term) {
			return true
		}
	}
	return false
}

// keywords returns the case in which the sentence writes its keywords, for a rewrite to match.
func (s sentence) keywords() syntax.Case {
	if s.Modal.Text == strings.ToUpper(s.Modal.Text) {
		return syntax.UpperCase
	}
	return syntax.SentenceCase
}

// modal returns the word for a rewrite to bind with: the sentence's own, if that is "must".
func (s sentence) modal() string {
	if strings.EqualFold(s.Modal.Text, "must") || s.pass.Profile.AcceptsModal(strings.ToLower(s.Modal.Text)) {
		return strings.ToLower(s.Modal.Text)
	}
	return "shall"
}

func (s sentence) print(rewrite *syntax.Sentence) string {
	return rewrite.PrintWith(s.keywords(), s.modal())
}

// classAt returns the class of a token; beyond either end stands a Mark.
func classAt(w english.Words, i int) english.Class { return w.Token(i).Class }

func isCapitalised(t *english.Token) bool { return ascii.IsUpper(t.Text[0]) }

// ahead returns at most n tokens from an index on.
func ahead(tokens []english.Token, from, n int) []english.Token {
	return tokens[min(from, len(tokens)):min(from+n, len(tokens))]
}

func hasWord(tokens []english.Token, words ...string) bool {
	for i := range tokens {
		for _, word := range words {
			if tokens[i].Lower == word {
				return true
			}
		}
	}
	return false
}

func hasFigure(tokens []english.Token) bool {
	for i := range tokens {
		if tokens[i].Entry().Can(english.Numeral) {
			return true
		}
	}
	return false
}
