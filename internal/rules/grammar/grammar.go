// Package grammar holds the rules on EARS syntax. They turn the parser's problems into findings and fixes.
package grammar

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Rules returns the rules of this package.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		missingShall, missingSystem, missingResponse, emptyClause, placeholder,
		missingThen, clauseOrder, repeatedClause, trailingCondition, openingPhrase,
		missingComma, strayThen, keywordCase, weakModal, multipleRequirements, openQuestion, notEnglish,
	}
}

// binds reports whether the sentence has a modal that makes it a requirement in this profile.
// One that has not gets a finding for that, and none for what else the template would ask.
func binds(pass *lint.Pass, s *syntax.Sentence) bool {
	return s.Modal.Present() && pass.Profile.AcceptsModal(s.Modal.Tokens[0].Lower)
}

// completion adds to the finding of a problem what one rule knows of it.
type completion = func(*lint.Pass, lint.Sentence, *syntax.Problem, *diag.Finding)

// reporting returns a check that reports each problem of one kind. complete adds the help and the fix.
func reporting(kind syntax.ProblemKind, complete completion) func(*lint.Pass, lint.Sentence) {
	return func(pass *lint.Pass, s lint.Sentence) {
		if !binds(pass, s.Sentence) {
			pass.Skip()
			return
		}
		for i := range s.Problems {
			switch problem := &s.Problems[i]; {
			case isMisread(s, problem):
				pass.Skip()
			case problem.Kind == kind:
				finding := findingOf(s, problem)
				complete(pass, s, problem, &finding)
				pass.Report(finding)
			case problem.Kind != syntax.WeakModal && problem.Kind.Grade() != syntax.Slip:
				pass.Skip() // the parser stopped at that problem
			}
		}
	}
}

// isMisread reports a problem that comes of reading another language as English. Japanese puts its response before SHALL,
// and in "包含 IF 函数" the keyword is a name.
func isMisread(s lint.Sentence, problem *syntax.Problem) bool {
	if s.English {
		return false
	}
	isName := func(c syntax.Clause) bool {
		at := tokenAt(s, c.Keyword.Span.Start)
		return at > 0 && s.Tokens[at-1].Kind != english.Punct
	}
	isVerbFinal := problem.Kind == syntax.NoResponse && strings.ContainsFunc(s.System.Text, func(r rune) bool {
		return unicode.In(r, unicode.Hiragana, unicode.Hangul)
	})
	return isVerbFinal || problem.Kind != syntax.NoResponse && slices.ContainsFunc(s.Clauses, isName)
}

func findingOf(s lint.Sentence, problem *syntax.Problem) diag.Finding {
	return diag.Finding{Span: s.Locate(problem.Span), Message: problem.Message, Expected: problem.Expected, Found: problem.Found}
}

// caseOf returns the case in which to write new keywords into a sentence.
func caseOf(pass *lint.Pass, s *syntax.Sentence) syntax.Case {
	keyword := s.Modal
	if len(s.Clauses) > 0 {
		keyword = s.Clauses[0].Keyword
	}
	if pass.Profile.Structured || isUpper(keyword.Text) {
		return syntax.UpperCase
	}
	return syntax.SentenceCase
}

// tokenAt returns the index of the token that starts at an offset, or -1.
func tokenAt(s lint.Sentence, offset int) int {
	return slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Start == offset })
}
