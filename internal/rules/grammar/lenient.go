package grammar

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// What follows holds in the profiles that are not strict: what their files' owners write on purpose is no fault.

// conditionHabit is a way to give a condition, so only the statements that have one count.
func conditionHabit(does string) []lint.Habit {
	isConditional := func(s lint.Sentence) bool {
		return len(s.Clauses) > 0 || s.Problem(syntax.TrailingCondition) != nil || s.Problem(syntax.OpeningPhrase) != nil
	}
	return []lint.Habit{{Does: does, Severity: diag.Info, Could: isConditional}}
}

// isProse reports a statement that is a paragraph, whose sentences explain each other.
func isProse(s lint.Sentence) bool {
	statement := s.Requirement.Statement.Syntax
	return len(statement.Sentences)+len(statement.Notes) > 1
}

func thenHabit() []lint.Habit {
	hasIf := func(s lint.Sentence) bool {
		return slices.ContainsFunc(s.Clauses, func(c syntax.Clause) bool { return c.Kind == syntax.If })
	}
	return []lint.Habit{{Does: "have IF without THEN", Severity: diag.Info, Could: hasIf}}
}

func orderHabit() []lint.Habit {
	hasTwo := func(s lint.Sentence) bool { return len(s.Clauses) > 1 }
	return []lint.Habit{{Does: "have their clauses in another order", Severity: diag.Info, Could: hasTwo}}
}

func modalHabits() []lint.Habit {
	isMust := func(f *diag.Finding) bool { return strings.EqualFold(f.Found, "must") }
	return []lint.Habit{
		{Does: `have "must" for SHALL`, Severity: diag.Info, Shows: isMust, Throughout: true},
		{Does: "have no SHALL", Severity: diag.Warning, Shows: func(f *diag.Finding) bool { return f.Severity > diag.Info }},
	}
}

// unlessSpecKit is the severity of a missing modal or subject. Spec Kit does not claim EARS.
func unlessSpecKit(p profile.Profile) diag.Severity {
	if p.Name == spec.SpecKit {
		return diag.Warning
	}
	return diag.Error
}

// isDeliberate reports a MAY, SHOULD or MUST in capitals, which is RFC 2119's keyword and no slip.
func isDeliberate(pass *lint.Pass, modal string) bool {
	return !pass.Profile.Strict && (modal == "MAY" || modal == "SHOULD" || modal == "MUST")
}

// weightOfNoShall returns the severity of a statement without SHALL. It is an error where the file's owner would not merge it:
// where the layout claims EARS, or the file otherwise keeps to SHALL.
func weightOfNoShall(pass *lint.Pass, s lint.Sentence) diag.Severity {
	isMust, shalls := strings.EqualFold(s.Modal.Text, "must"), shallsIn(pass)
	others := len(pass.Doc.Requirements) - shalls
	isFreeProse := pass.Profile.Name == spec.Freeform || pass.Profile.Name == spec.Table && pass.Doc.Markdown
	switch {
	case pass.Profile.Strict:
		return diag.Error
	case pass.Profile.Name == spec.Freeform && pass.Place != nil && isMust && shalls == 0:
		return diag.Info // it is that file's way to demand
	case pass.Profile.Name == spec.SpecKit, isDeliberate(pass, s.Modal.Text), isShallHidden(s), isFreeProse && pass.Place != nil:
		return diag.Warning
	case pass.Profile.Name == spec.Kiro:
		return errorIf(opensAsEARS(s) || s.Modal.Present() && !strings.HasPrefix(s.Requirement.Statement.Text.Plain, "("))
	case isFreeProse && isMust:
		return errorIf(others == 1 && shalls > 0 && (!s.Requirement.ID.Empty() || s.Article.Text != ""))
	}
	const long = 10 // statements, among which several without SHALL are no slip
	return errorIf(!isFreeProse || others <= 1 || len(pass.Doc.Requirements) < long)
}

func isShallHidden(s lint.Sentence) bool {
	return !s.Modal.Present() && strings.Contains(s.Requirement.Statement.Text.Plain, " SHALL ")
}

// isNote reports an item that says what is not required, so that a SHALL would reverse it.
func isNote(r *spec.Requirement) bool {
	if r.IsTombstone() {
		return true
	}
	return !spec.Shouts(r.Statement.Text.Plain) && outOfScope.In(r.Statement.Syntax.Tokens)
}

func errorIf(isBroken bool) diag.Severity {
	if isBroken {
		return diag.Error
	}
	return diag.Warning
}

// opensAsEARS tells a criterion of Kiro's from an item that explains the others.
func opensAsEARS(s lint.Sentence) bool {
	return !s.Present() || english.Words(s.Tokens).OpensWith("when", "while", "if", "where") || s.Tokens[0].Text == "THE"
}

type ownShalls int

// shallsIn counts the statements of a file that bind.
func shallsIn(pass *lint.Pass) int {
	return int(lint.Shared(pass, func([]lint.Target) ownShalls {
		return ownShalls(countStatements(pass.Doc, func(s *syntax.Statement) bool { return binds(pass, s.First()) }))
	}))
}

type ownShoulds int

func shouldsIn(pass *lint.Pass) int {
	return int(lint.Shared(pass, func([]lint.Target) ownShoulds {
		return ownShoulds(countStatements(pass.Doc, func(s *syntax.Statement) bool { return strings.EqualFold(s.First().Modal.Text, "should") }))
	}))
}

const (
	// habitual is the number of statements from which a departure is no slip.
	habitual = 3
	// longSentence is the number of tokens beyond which the parser is less sure of a sentence's parts.
	longSentence = 30
)

// mayHaveSubject reports words before the modal that the parser may have failed to take for a name: "a scan of all pages — MUST".
func mayHaveSubject(pass *lint.Pass, s lint.Sentence) bool {
	const longOpening = 20 // tokens
	at := tokenAt(s, s.Modal.Span.Start)
	return !pass.Profile.Strict && at > 0 && (at > longOpening || len(s.Clauses) == 0)
}

// isOnlyAsked reports Spec Kit's "System MUST [NEEDS CLARIFICATION: …]", of which open-question warns.
func isOnlyAsked(pass *lint.Pass, s lint.Sentence) bool {
	return pass.Profile.Name == spec.SpecKit && len(s.Requirement.Statement.Syntax.Annotations) > 0
}

// leavesUnsaid reports "; for all others it MUST NOT", whose response is that of the sentence before.
func leavesUnsaid(pass *lint.Pass, s lint.Sentence) bool {
	return !pass.Profile.Strict && s.Sentence != s.Requirement.Statement.Syntax.First() && s.Negated()
}

// isInObject reports a modal in a clause that says what the response is about: "tell the agent that it should wait".
func isInObject(s lint.Sentence, at int) bool {
	for i := 1; i < at; i++ {
		t := &s.Tokens[i]
		opens := objectOpeners.Has(t.Lower) || speechWords.Has(t.Lower) || t.Lower == "which" && s.Tokens[i-1].Lower != ","
		if opens && (t.Start > s.Modal.Span.Start || t.Lower == "that") {
			return true
		}
	}
	return false
}

// dropsSubject reports a language such as Spanish, in which the subject of the clause goes on to the response unsaid.
func dropsSubject(pass *lint.Pass, s lint.Sentence) bool {
	return !pass.Profile.Strict && !s.English && len(s.Clauses) > 0
}

// readsWell reports a departure from the template whose rewrite would be no clearer, or is not sure.
func readsWell(pass *lint.Pass, s lint.Sentence, problem *syntax.Problem) bool {
	if pass.Profile.Strict {
		return false
	}
	if s.Sentence != s.Requirement.Statement.Syntax.First() || isProse(s) && s.Requirement.Group == nil {
		return true
	}
	opener := tokenAfter(s, problem.Span.Start)
	if len(s.Tokens) > longSentence && problem.Kind != syntax.MissingThen {
		return true
	}
	switch problem.Kind {
	case syntax.MissingComma:
		// Among other marks, it is not sure where the clause ends. In a tool's folder, THEN does for the comma.
		isInClause := func(c syntax.Clause) bool { return english.Words(c.Body.Tokens).Has(",") }
		return english.Words(s.Tokens).Has("—", "(", ";") || slices.ContainsFunc(s.Clauses, isInClause) ||
			pass.Place != nil && s.Then.Present()
	case syntax.RepeatedClause:
		// "WHEN a or WHEN b" says which is enough, and in "parsing JOIN or WHEN constructs" it is a name.
		at := tokenAt(s, opener.Start)
		return english.LowerAt(s.Tokens, at-1) == "or" || english.LowerAt(s.Tokens, at-1) == "and"
	case syntax.OpeningPhrase:
		// "For each file" and "In production" give a scope, for which EARS has no clause.
		return opener.Start != s.Start() || scopeOpeners.Has(opener.Lower)
	case syntax.TrailingCondition:
		if pass.Profile.Name == spec.Kiro || pass.Place != nil {
			return true // Kiro writes "THE System SHALL x WHEN y" itself
		}
		// It narrows a trigger or one of several responses, or is no full clause: "when clicked".
		_, isClause := english.MainVerb(wordsIn(s, problem)[1:])
		next := tokenAfter(s, min(opener.End(), problem.Span.End-len(opener.Text)))
		isReduced := next.Class != english.Noun && (next.Entry().Is(english.Gerund) || next.Entry().Is(english.Participle))
		return len(s.Clauses) > 0 || len(s.Responses) > 1 || opener.Lower == "unless" ||
			!isClause || isReduced
	}
	return false
}

func wordsIn(s lint.Sentence, problem *syntax.Problem) []english.Token {
	return slices.DeleteFunc(slices.Clone(s.Tokens), func(t english.Token) bool {
		return t.Start < problem.Span.Start || t.Start >= problem.Span.End
	})
}
