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

func habit(does string) []lint.Habit { return []lint.Habit{{Does: does, Severity: diag.Info}} }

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
		// What is only a warning is told once, however few of the statements have it.
		{
			Does: "have no SHALL", Severity: diag.Warning, Shows: func(f *diag.Finding) bool { return f.Severity == diag.Warning },
			Could: func(s lint.Sentence) bool { return !s.Modal.Present() },
		},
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

// isRemark reports an item among Kiro's criteria that explains the others: it has neither a modal nor an EARS keyword.
func isRemark(pass *lint.Pass, s lint.Sentence) bool {
	return pass.Profile.Name == spec.Kiro && s.Present() &&
		(!s.Modal.Present() || strings.HasPrefix(s.Requirement.Statement.Text.Plain, "(")) &&
		!slices.Contains([]string{"when", "while", "if", "where"}, s.Tokens[0].Lower) && s.Tokens[0].Text != "THE"
}

type ownShalls int

func shallsIn(pass *lint.Pass) int {
	return int(lint.Shared(pass, func([]lint.Target) ownShalls {
		return ownShalls(countStatements(pass.Doc, func(other *syntax.Statement) bool { return binds(pass, other.First()) }))
	}))
}

// keepsToMust reports a "must" in a tool's folder, in free prose that never says SHALL. It is that file's way to demand.
func keepsToMust(pass *lint.Pass, s lint.Sentence) bool {
	return pass.Profile.Name == spec.Freeform && pass.Place != nil && strings.EqualFold(s.Modal.Text, "must") && shallsIn(pass) == 0
}

// claimsNoEARS reports a statement of free prose that is in a tool's folder, or whose file does not otherwise keep to SHALL.
func claimsNoEARS(pass *lint.Pass, s lint.Sentence) bool {
	if pass.Profile.Name != spec.Freeform && (pass.Profile.Name != spec.Table || !pass.Doc.Markdown) {
		return false
	}
	const long = 10 // statements, among which several without SHALL are no slip
	shalls := shallsIn(pass)
	others := len(pass.Doc.Requirements) - shalls
	if strings.EqualFold(s.Modal.Text, "must") {
		isAside := s.Requirement.ID.Empty() && !english.Join(s.Article.Tokens, s.System.Tokens).IsSystem() && s.Article.Text == ""
		return pass.Place != nil || isAside || shalls == 0 || others > 1 || usesShould(pass.Doc)
	}
	return pass.Place != nil || others > 1 && len(pass.Doc.Requirements) >= long
}

func usesShould(doc *spec.Document) bool {
	return doc.File != nil && strings.Contains(doc.File.Text, " should ")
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
		opens := objectOpeners.Has(t.Lower) || t.Lower == "which" && s.Tokens[i-1].Lower != ","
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

// readsWell reports a departure from the template whose rewrite would be no clearer.
func readsWell(pass *lint.Pass, s lint.Sentence, problem *syntax.Problem) bool {
	if pass.Profile.Strict {
		return false
	}
	if s.Sentence != s.Requirement.Statement.Syntax.First() {
		return true // what follows the first sentence explains it, in prose
	}
	opener := tokenAfter(s, problem.Span.Start)
	switch problem.Kind {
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
		return len(s.Clauses) > 0 || len(s.Responses) > 1 || opener.Lower == "unless" || !isClause || isReduced
	}
	return false
}

func wordsIn(s lint.Sentence, problem *syntax.Problem) []english.Token {
	return slices.DeleteFunc(slices.Clone(s.Tokens), func(t english.Token) bool {
		return t.Start < problem.Span.Start || t.Start >= problem.Span.End
	})
}
