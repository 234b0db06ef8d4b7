package convert

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// mostSteps bounds the work on a scenario, each of whose outcomes repeats all of its conditions.
const mostSteps = 100

// scenario makes statements of a scenario's steps: Given gives the preconditions, When the trigger and Then the responses.
func (c *converter) scenario(item *Item, steps []spec.Step) {
	item.Status = rewrite.Converted
	if slices.ContainsFunc(c.doc.Attributes, func(a spec.Attribute) bool { return a.Name == gherkin.LanguageAttribute }) {
		item.Status, item.Notes = rewrite.Failed, []string{"steps that are not in English cannot be made into a statement; write one as the scenario's description"}
		return
	}
	if len(steps) > mostSteps {
		item.Status, item.Notes = rewrite.Failed, []string{fmt.Sprintf("the scenario has more than the limit of %d steps; split it", mostSteps)}
		return
	}
	conditions := map[syntax.ClauseKind][]string{}
	var outcomes []string
	keyword := ""
	for _, step := range steps {
		if step.Keyword != "And" && step.Keyword != "But" {
			keyword = step.Keyword
		}
		text := thirdPerson(strings.TrimSuffix(step.Text, "."))
		switch {
		case keyword == "Then":
			outcomes = append(outcomes, text)
		case len(outcomes) > 0:
			item.Status, item.Notes = rewrite.Failed, []string{"the scenario goes on after its Then; split it into one scenario for each behaviour"}
			return
		case keyword == "When":
			kind := syntax.When
			if _, fault := english.Fault(english.ClauseOf(text)); fault {
				kind = syntax.If
			}
			conditions[kind] = append(conditions[kind], text)
		default:
			kind, body := item.precondition(text)
			conditions[kind] = append(conditions[kind], body)
		}
	}
	if len(outcomes) == 0 {
		item.Status, item.Notes = rewrite.Failed, []string{"the scenario has no Then step, so it states no outcome"}
		return
	}
	var clauses []syntax.Clause
	for kind := syntax.Where; kind <= syntax.If; kind++ {
		if len(conditions[kind]) > 0 {
			clauses = append(clauses, syntax.NewClause(kind, strings.Join(conditions[kind], " and ")))
		}
	}
	if c.respond(item, clauses, outcomes) {
		c.judgeScenario(item)
	}
}

// precondition returns the clause that a Given step makes, and marks the item if its kind is unclear.
func (item *Item) precondition(text string) (syntax.ClauseKind, string) {
	tokens := english.ClauseOf(text)
	verb, hasVerb := english.MainVerb(tokens)
	_, fault := english.Fault(tokens)
	aspect := english.AspectOf(tokens)
	switch {
	case !hasVerb:
		item.doubt(fmt.Sprintf("the step “%s” has no verb, and was read as a state", text))
		if english.IsPlural(tokens) {
			return syntax.While, "there are " + text
		}
		return syntax.While, "there is " + text
	case fault:
		return syntax.If, text
	case slices.Contains([]string{"enable", "install", "configure", "fit", "equip", "license"}, verb.Lemma) && verb.Passive:
		item.doubt(fmt.Sprintf("the step “%s” was read as an optional feature; if it is a state, use WHILE", text))
		return syntax.Where, text
	case aspect != english.State && aspect != english.LikelyState && !verb.Perfect:
		item.doubt(fmt.Sprintf("the step “%s” was read as a state; if it is a fault use IF, and if a feature WHERE", text))
	}
	return syntax.While, text
}

// respond sets the item's statements, and reports whether it could. Outcomes with one subject share a statement.
func (c *converter) respond(item *Item, clauses []syntax.Clause, outcomes []string) bool {
	var statements []rewrite.Statement
	for _, outcome := range outcomes {
		conversion := rewrite.Sentence(asObligation(outcome), rewrite.Options{System: c.System, Terse: true, Draft: true})
		if len(conversion.Statements) == 0 {
			item.Status, item.Notes = rewrite.Failed, append([]string{fmt.Sprintf("the step “%s” gives no response", outcome)}, conversion.Notes...)
			return false
		}
		item.Notes, item.Checks = append(item.Notes, conversion.Notes...), merged(item.Checks, conversion.Checks)
		if conversion.Status == rewrite.NeedsReview {
			item.Status = rewrite.NeedsReview
		}
		for _, next := range conversion.Statements {
			sentence := syntax.NewSentence(slices.Concat(clauses, next.Clauses), next.Subject(), next.Negated(), next.Response.Text)
			if n := len(statements) - 1; !c.Split && n >= 0 && joins(statements[n].Sentence, sentence, len(clauses)) {
				statements[n].Response.Text += " and " + sentence.Response.Text
				statements[n].Clarify = append(statements[n].Clarify, next.Clarify...)
			} else {
				statements = append(statements, rewrite.Statement{Sentence: sentence, Clarify: next.Clarify})
			}
		}
	}
	for _, statement := range statements {
		item.Statements = append(item.Statements, statement.Tagged(syntax.UpperCase))
	}
	return true
}

// joins reports whether two sentences, which share some clauses, differ in their responses alone.
func joins(a, b *syntax.Sentence, shared int) bool {
	return a.Subject() == b.Subject() && !a.Negated() && !b.Negated() && len(a.Clauses) == shared && len(b.Clauses) == shared
}

// judgeScenario adds the checks of the whole statements to those of their responses. The conditions are the steps' own words.
func (c *converter) judgeScenario(item *Item) {
	for _, statement := range item.Statements {
		item.Checks = merged(item.Checks, rewrite.CheckForm(statement))
	}
	if !item.Checks.Passed() {
		item.Status = rewrite.NeedsReview
	}
	if slices.ContainsFunc(item.Source.Notes, func(note source.Text) bool { return strings.HasPrefix(note.Plain, gherkin.ArgumentNote) }) {
		item.doubt("a step has a table or doc string, which is a note and no part of the statement")
	}
}

// asObligation rewords what a Then step says that the user sees as what is to be shown.
func asObligation(step string) string {
	for _, opening := range []struct{ step, prose string }{
		{"the user should see ", "display "}, {"the user sees ", "display "}, {"the user will see ", "display "},
		{"the user should not see ", "do not display "}, {"the user does not see ", "do not display "},
	} {
		if rest, ok := strings.CutPrefix(step, opening.step); ok {
			return opening.prose + rest
		}
	}
	return step
}

// thirdPerson turns the "I" of a step into "the user": "I open my basket" is "the user opens their basket".
func thirdPerson(step string) string {
	words := english.Expanded(english.Tokenize(step)).AsClause()
	if !words.Has("i", "me", "my", "myself") {
		return step
	}
	speaker, speaks := false, slices.ContainsFunc(words, func(t english.Token) bool { return t.Text == "I" })
	for _, verb := range english.MainVerbs(words) {
		if len(verb.Subject) > 0 {
			speaker = verb.Subject[len(verb.Subject)-1].Text == "I"
		}
		at := slices.IndexFunc(verb.Group, func(t english.Token) bool { return t.Class != english.Adverb })
		if finite := &verb.Group[max(at, 0)]; speaker && finite.Class != english.Modal && finite.Form != english.Past {
			*finite = finite.Respelt(english.Agree(english.VerbLemma(finite.Lower), false))
		}
	}
	for i, token := range words {
		switch {
		case token.Text == "I", token.Text == "me":
			words[i] = token.Respelt("the user")
		case token.Text == "my" && speaks:
			words[i] = token.Respelt("their")
		case token.Text == "my":
			words[i] = token.Respelt("the user's")
		case token.Text == "myself":
			words[i] = token.Respelt("themselves")
		}
	}
	return words.String()
}
