package wording

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

func circularResponse() *lint.Rule {
	return &lint.Rule{
		Name: "circular-response", Severity: diag.Warning,
		Summary: "Responses say more than their triggers",
		Rationale: "A response that only allows or repeats what the trigger asks for names nothing that a tester could look for. " +
			"Under a further condition it is a rule of access, and is not reported.",
		Bad:  "WHEN a user asks to reset their password, the system SHALL allow the user to reset their password.",
		Good: "WHEN a user asks to reset their password, the system SHALL send a reset link to the user's email address.",
		Sentence: onEnglish(func(s sentence) {
			if len(s.Clauses) != 1 || s.Clauses[0].Kind != syntax.When || len(s.Responses) != 1 ||
				len(s.Requirement.Statement.Syntax.Annotations) > 0 {
				return
			}
			frame := meaning.Frame{
				Conditions: []meaning.Condition{{Kind: syntax.When, Words: s.Clauses[0].Body.Tokens}},
				Actions:    []meaning.Action{{Words: s.Response.Tokens, Negated: s.Negated()}},
			}
			if frame.IsCircular() {
				s.flag(s.Response.Tokens, "only repeats the trigger",
					"say what the user would see happen, such as a message, a page or a changed value")
			}
		}),
	}
}
