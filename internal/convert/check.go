package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// copyChecks returns the checks of a valid statement that was copied. garbled says why it did not read back, if it did not.
// Keywords are judged only in upper case, since the target accepts the lower case that it was given.
func copyChecks(item *Item, garbled string) rewrite.Checks {
	written := item.Statements[0]
	outcome := func(name rewrite.CheckName, reason string) rewrite.Outcome {
		return rewrite.Outcome{Name: name, Passed: reason == "", Reason: reason}
	}
	checks := rewrite.Checks{
		outcome(rewrite.MeaningPreserved, cmp.Or(garbled, item.strengthened)), outcome(rewrite.NothingLost, garbled), outcome(rewrite.NothingAdded, garbled),
		outcome(rewrite.PatternIdentified, ""),
	}
	if strings.Contains(written, "SHALL") && isUpperCase(written, item.parts[0].Statement) {
		checks = append(checks, outcome(rewrite.KeywordsCapitalised, ""))
	}
	return merged(checks, item.Checks)
}

// isUpperCase reports a text with its keywords in capitals. It is parsed only if the known statement does not show that.
func isUpperCase(text string, known *spec.Statement) bool {
	isLower := func(t english.Token) bool {
		return (t.IsKeyword() || t.Lower == "shall" || t.Lower == "then" || t.Lower == "not") && !t.InCapitals()
	}
	return text == known.Text.Plain && !slices.ContainsFunc(known.Syntax.Tokens, isLower) ||
		layout.Recase(text, syntax.UpperCase) == text
}

// merged returns checks that have passed only if they passed in both lists.
func merged(checks, more rewrite.Checks) rewrite.Checks {
	for _, outcome := range more {
		switch i := slices.IndexFunc(checks, func(o rewrite.Outcome) bool { return o.Name == outcome.Name }); {
		case i < 0:
			checks = append(checks, outcome)
		case checks[i].Passed:
			checks[i] = outcome
		}
	}
	return checks
}
