package grammar

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var missingShall = &lint.Rule{
	Name: "missing-shall", Category: diag.Syntax, Severity: diag.Error, SeverityIn: unlessSpecKit, Habits: modalHabits(),
	Summary: "All requirements contain SHALL",
	Rationale: `SHALL marks a sentence as binding. "Should", "will", "may" and "can" leave open whether it is a demand, ` +
		`a wish or a forecast. In Spec Kit and OpenSpec files MUST counts as SHALL.`,
	Bad:  "When the lid opens, the washer should stop the drum.",
	Good: "When the lid opens, the washer shall stop the drum.",
	Sentence: func(pass *lint.Pass, s lint.Sentence) {
		statement := s.Requirement.Statement.Syntax
		if s.Sentence != statement.First() || isUnread(pass, statement) || !pass.Profile.Strict && isNote(s.Requirement) {
			pass.Skip()
			return
		}
		if binds(pass, s.Sentence) {
			return
		}
		finding := findingOf(s, &s.Problems[0])
		switch {
		case !s.Present():
			finding.Message, finding.Help = "the statement is only a question so far", "answer it, and write the requirement"
		case isShallHidden(s):
			finding.Message = "the statement's SHALL stands within code or quotes, where it does not count"
			finding.Help = "close them before it; code with a backtick in it needs two backticks at each end"
		case !s.Modal.Present():
			finding.Help = `name the system and what it SHALL do; "earsmith convert" rewrites prose`
		case s.Modal.Tokens[0].Lower == "can" || s.Modal.Tokens[0].Lower == "may":
			finding.Help = `say what the system does about it, as in "the system SHALL allow …"`
		default:
			finding.Help = "write " + strings.ToUpper(strings.Fields(shallFor(pass, s))[0]) + " if this is required"
			finding.Fix = shallFix(pass, s)
			if verb, _ := english.MainVerb(s.Response.Tokens); s.English &&
				(verb.Passive || !transform.MayAct(english.Join(s.Article.Tokens, s.System.Tokens))) {
				finding.Help += ", with the system that sees to it as the subject"
			}
		}
		if pass.Profile.Name == spec.OpenSpec {
			finding.Help += `; "openspec validate --strict" asks for SHALL or MUST`
		}
		if finding.Severity = weightOfNoShall(pass, s); finding.Severity == diag.Warning {
			finding.Point = pass.Point("modal")
		}
		pass.Report(finding)
	},
}

type usualModal struct{ word string }

// shallFix puts SHALL in place of the sentence's modal, unless the statement would still have to be rewritten,
// or keep that modal elsewhere.
func shallFix(pass *lint.Pass, s lint.Sentence) *diag.Fix {
	isElsewhere := func(t english.Token) bool { return t.Lower == s.Modal.Tokens[0].Lower && t.Start != s.Modal.Span.Start }
	// Beside statements that bind, one "should" is a slip, and several are often meant not to bind.
	isChosen := !pass.Profile.Strict && s.Modal.Tokens[0].Lower == "should" && shallsIn(pass) > 1 && shouldsIn(pass) > 1
	if !s.English || isChosen || slices.ContainsFunc(s.Requirement.Statement.Syntax.Tokens, isElsewhere) || !transform.LacksOnlyShall(s.Sentence) {
		return nil
	}
	shall := shallFor(pass, s)
	return &diag.Fix{Title: "Write " + shall, Unsafe: true, Edits: []source.Edit{{Span: s.Locate(s.Modal.Span), New: shall}}}
}

// shallFor spells SHALL, or the MUST of a file that uses that, for the place of the sentence's modal.
func shallFor(pass *lint.Pass, s lint.Sentence) string {
	shall, keywords := "shall", caseOf(pass, s.Sentence)
	if pass.Profile.RFC2119 {
		shall, keywords = lint.Shared(pass, func([]lint.Target) usualModal { return usualModal{pass.Doc.Modal()} }).word, syntax.UpperCase
	}
	if strings.HasSuffix(s.Modal.Tokens[0].Lower, "n't") || s.Modal.Tokens[0].Lower == "cannot" {
		shall += " not"
	}
	return keywords.Spell(shall, false)
}

var missingSystem = &lint.Rule{
	Name: "missing-system", Category: diag.Syntax, Severity: diag.Error, SeverityIn: unlessSpecKit,
	Habits: []lint.Habit{{
		Does: "leave out their subject", Severity: diag.Info,
		Shows: func(f *diag.Finding) bool { return f.Severity == diag.Warning },
	}},
	Summary:   "Every statement names its system",
	Rationale: "Without a name before SHALL, nobody is bound to act, and a tester does not know what to observe.",
	Bad:       "When the invoice is paid, shall send a receipt.",
	Good:      "When the invoice is paid, the billing service shall send a receipt.",
	Sentence: reporting(syntax.NoSystem, func(pass *lint.Pass, s lint.Sentence, _ *syntax.Problem, finding *diag.Finding) {
		finding.Help, finding.Point = "name the system or component that must act", pass.Point("subject")
		if pass.Profile.Name == spec.Table && s.Start() == s.Modal.Span.Start {
			finding.Severity = diag.Warning // "Shall log each request", under a heading that names the system
		}
		isLater := pass.Profile.RFC2119 && s.Sentence != s.Requirement.Statement.Syntax.First()
		if dropsSubject(pass, s) || mayHaveSubject(pass, s) || isLater {
			finding.Severity = diag.Info
		}
	}),
}

var missingResponse = &lint.Rule{
	Name: "missing-response", Category: diag.Syntax, Severity: diag.Error,
	Summary:   "Every statement has a response",
	Rationale: "A statement that stops at SHALL demands nothing.",
	Bad:       "When the lid opens, the washer shall.",
	Good:      "When the lid opens, the washer shall stop the drum.",
	Sentence: reporting(syntax.NoResponse, func(pass *lint.Pass, s lint.Sentence, _ *syntax.Problem, finding *diag.Finding) {
		if finding.Help = "say what the system must do"; isOnlyAsked(pass, s) || leavesUnsaid(pass, s) {
			finding.Severity = diag.Info
		}
	}),
}

var emptyClause = &lint.Rule{
	Name: "empty-clause", Category: diag.Syntax, Severity: diag.Error,
	Summary:   "Every clause has a condition",
	Rationale: "A keyword with nothing after it promises a condition and gives none.",
	Bad:       "When, the boiler shall light the burner.",
	Good:      "When the room falls below 18 °C, the boiler shall light the burner.",
	Sentence: reporting(syntax.EmptyClause, func(pass *lint.Pass, s lint.Sentence, _ *syntax.Problem, finding *diag.Finding) {
		finding.Help = "give the condition, or remove the keyword if the requirement always holds"
		if !pass.Profile.Strict && (isProse(s) || len(s.Tokens) > longSentence) { // the parser may have lost its way
			finding.Severity = diag.Info
		}
	}),
}

var placeholder = &lint.Rule{
	Name: "placeholder", Category: diag.Syntax, Severity: diag.Error,
	Habits:    []lint.Habit{{Does: "still have a template's placeholder", Severity: diag.Error}},
	Summary:   "No template placeholder is left in a statement",
	Rationale: "A <trigger> or [action] from a template looks like a requirement and says nothing.",
	Bad:       "When <trigger>, the booking service shall send a confirmation.",
	Good:      "When a guest books a room, the booking service shall send a confirmation.",
	Sentence: reporting(syntax.Placeholder, func(pass *lint.Pass, _ lint.Sentence, _ *syntax.Problem, finding *diag.Finding) {
		finding.Help = "fill it in; if the brackets are meant literally, put them in quotes or backticks"
		const habit = 10
		file := pass.Doc.File
		if !pass.Profile.Strict && strings.HasPrefix(file.Slice(finding.Span), "{") && strings.Count(file.Text, "{") > habit {
			finding.Severity = diag.Info // the file marks its defined terms so
		}
	}),
}
