package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

var missingThen = &lint.Rule{
	Name: "missing-then", Category: diag.Syntax, Severity: diag.Error, SeverityIn: lint.OffTemplate,
	Habits:    thenHabit(),
	Summary:   "Every IF has its THEN",
	Rationale: "IF … THEN is the mark of unwanted behaviour, and THEN shows where the fault ends and the response begins.",
	Bad:       "If the lid jams, the washer shall stop the drum.",
	Good:      "If the lid jams, then the washer shall stop the drum.",
	Sentence:  reporting(syntax.MissingThen, offTemplate(thenFix)),
}

var clauseOrder = &lint.Rule{
	Name: "clause-order", Category: diag.Syntax, Severity: diag.Error, SeverityIn: lint.OffTemplate,
	Habits:  orderHabit(),
	Summary: "Clauses stand in the order WHERE, WHILE, WHEN, IF",
	Rationale: "The order follows time: the feature is there, the state holds, and then something happens. " +
		"A reader finds the trigger in the same place in every statement.",
	Bad:      "When the door opens, while the engine is running, the cluster shall sound a chime.",
	Good:     "While the engine is running, when the door opens, the cluster shall sound a chime.",
	Sentence: reporting(syntax.ClauseOrder, offTemplate(orderFix)),
}

var repeatedClause = &lint.Rule{
	Name: "repeated-clause", Category: diag.Syntax, Severity: diag.Error, SeverityIn: lint.OffTemplate,
	Summary:   "No statement has two triggers",
	Rationale: "Two WHENs or two IFs leave open whether one is enough, and in which order they happen. Often the first is a state.",
	Bad:       "When the user clicks Export, when the report is ready, the portal shall start the download.",
	Good:      "While the report is ready, when the user clicks Export, the portal shall start the download.",
	Sentence:  reporting(syntax.RepeatedClause, offTemplate(nil)),
}

var trailingCondition = &lint.Rule{
	Name: "trailing-condition", Category: diag.Syntax, Severity: diag.Error, SeverityIn: lint.OffTemplate,
	Habits:  conditionHabit("have a condition after the response"),
	Summary: "Conditions stand before the system's name",
	Rationale: "A condition at the end is easy to miss, and unclear in its reach when there are several responses. " +
		`"Check if the file exists" and "record when the door opened" hold objects, not conditions.`,
	Bad:      "The smart lock shall flash its lamp while the battery is below 10%.",
	Good:     "While the battery is below 10%, the smart lock shall flash its lamp.",
	Sentence: reporting(syntax.TrailingCondition, offTemplate(rewriteFix)),
}

var openingPhrase = &lint.Rule{
	Name: "opening-phrase", Category: diag.Syntax, Severity: diag.Error, SeverityIn: lint.OffTemplate,
	Habits:  conditionHabit("open with a phrase that is no EARS clause"),
	Summary: "Statements open with an EARS keyword or the system's name",
	Rationale: `"Upon", "after" and "during" hide a condition's kind. The keywords say whether it is an event, a state, ` +
		`a fault or a feature.`,
	Bad:      "Upon receipt of a reset command, the radio shall clear its counters.",
	Good:     "When the radio receives a reset command, the radio shall clear its counters.",
	Sentence: reporting(syntax.OpeningPhrase, offTemplate(nil)),
}

// fixer makes the fix, given the sentence as it should be.
type fixer func(pass *lint.Pass, s lint.Sentence, mended string) *diag.Fix

// offTemplate shows the rewrite, and adds a fix, where those are sure to say the same.
func offTemplate(fix fixer) completion {
	return func(pass *lint.Pass, s lint.Sentence, problem *syntax.Problem, finding *diag.Finding) {
		if readsWell(pass, s, problem) {
			finding.Severity = diag.Info
		}
		finding.Point = pass.Point("form")
		if pass.Unseen(finding.Severity) && !isMendedByPrinting(problem) {
			return
		}
		mended := rewritten(pass, s, problem)
		if len(mended) == 0 {
			finding.Help = "say first when this holds: WHEN for an event, WHILE for a state, IF for a fault, WHERE for a feature"
			return
		}
		finding.Help = "write: " + strings.Join(mended, " ")
		if fix != nil && len(mended) == 1 {
			finding.Fix = fix(pass, s, mended[0])
		}
	}
}

// isMendedByPrinting knows that the printer adds THEN, and puts the clauses in order.
func isMendedByPrinting(problem *syntax.Problem) bool {
	return problem.Kind == syntax.MissingThen || problem.Kind == syntax.ClauseOrder
}

func rewritten(pass *lint.Pass, s lint.Sentence, problem *syntax.Problem) []string {
	keywords := syntax.SentenceCase
	if pass.Profile.Structured || isUpper(s.Modal.Text) {
		keywords = syntax.UpperCase
	}
	sentences := []*syntax.Sentence{s.Sentence}
	if !isMendedByPrinting(problem) {
		sentences = transform.Mended(s.Sentence)
	}
	printed := make([]string, len(sentences))
	for i, sentence := range sentences {
		printed[i] = sentence.PrintLike(s.Sentence, keywords)
	}
	return printed
}

func thenFix(pass *lint.Pass, s lint.Sentence, _ string) *diag.Fix {
	last := s.Clauses[len(s.Clauses)-1]
	then, end := " "+caseOf(pass, s.Sentence).Spell("then", false), last.Body.Span.End
	if last.Comma {
		end = tokenAfter(s, end).End()
	} else {
		then = "," + then
	}
	if !strings.HasPrefix(s.Requirement.Statement.Text.Plain[end:], " ") {
		then += " "
	}
	return &diag.Fix{Title: "Add THEN", Edits: []source.Edit{source.Insert(pastMarkup(s, end), then)}}
}

// orderFix swaps keywords and bodies in place, so that line breaks and emphasis stay where they are.
func orderFix(pass *lint.Pass, s lint.Sentence, _ string) *diag.Fix {
	sorted := slices.Clone(s.Clauses)
	slices.SortStableFunc(sorted, func(a, b syntax.Clause) int { return cmp.Compare(a.Kind, b.Kind) })
	fix := &diag.Fix{Title: "Put the clauses in order"}
	for i, slot := range s.Clauses {
		if sorted[i].Keyword.Span == slot.Keyword.Span {
			continue
		}
		body, ok := movable(pass, s, sorted[i].Body.Span)
		if !ok {
			return nil
		}
		keyword := caseOf(pass, s.Sentence).Spell(sorted[i].Kind.String(), i == 0)
		fix.Edits = append(fix.Edits, source.Edit{Span: s.Locate(slot.Keyword.Span), New: keyword},
			source.Edit{Span: s.Locate(slot.Body.Span), New: body})
	}
	return fix
}

// rewriteFix replaces the sentence with its rewrite, unless that would lose markup or an annotation.
func rewriteFix(pass *lint.Pass, s lint.Sentence, text string) *diag.Fix {
	span := source.Span{Start: s.Start(), End: s.Span.End}
	last := s.Tokens[len(s.Tokens)-1]
	if last.Lower != "." {
		span.End = s.Response.Span.End
	}
	statement := s.Requirement.Statement
	if strings.Contains(statement.Text.Plain, ";") {
		return nil // its clauses are parallel, and one would be turned round alone
	}
	if !statement.Text.Unmarked(pass.Doc.File, span) ||
		slices.ContainsFunc(statement.Syntax.Annotations, func(a syntax.Annotation) bool {
			return a.Span.Start < span.End && a.Span.End > span.Start
		}) {
		return nil
	}
	if last.Lower != "." {
		text = strings.TrimSuffix(text, ".")
	}
	return &diag.Fix{Title: "Move the condition to the front", Unsafe: true, Edits: []source.Edit{{Span: s.Locate(span), New: text}}}
}
