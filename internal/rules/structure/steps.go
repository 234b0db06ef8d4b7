package structure

import (
	_ "embed" // for the verdicts
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func givenWhenThen() *lint.Rule {
	return structured(&lint.Rule{
		Name: "given-when-then", Category: diag.Criteria,
		Summary: "All criteria use Given, When and Then",
		Rationale: "A tester needs three things: the state to set up, the action to take and the outcome to look for. " +
			`A criterion that lacks one leaves it to be guessed. One that is set up as "earsmith cases" does it needs no further step.`,
		Bad: requirement + criteria + "- [ ] AC-1.1: The drum stops\n", Good: oneCriterion,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			judged := false
			for i := range r.Criteria {
				c := &r.Criteria[i]
				lacking := lackingSteps(c.Text.Plain)
				if len(lacking) == 3 && !english.IsEnglish(english.Tokenize(c.Text.Plain)) {
					continue
				}
				if judged = true; len(lacking) > 0 && !isWholeCase(r, c) {
					p.Report(diag.Finding{
						Span: c.Span, Message: fmt.Sprintf("%s has no %s", criterionName(c), english.List(lacking, "or")),
						Expected: "Given a state, when an action, then an outcome", Help: "say " + stepPurposes(lacking),
					})
				}
			}
			if !judged {
				p.Skip()
			}
		},
	}, diag.Warning, diag.Off)
}

// isWholeCase reports a criterion that sets up one of the statement's own cases. A Given for a statement with no
// precondition, or a When for one with no trigger, could only be filler.
func isWholeCase(r *spec.Requirement, c *spec.Criterion) bool {
	return r.Statement != nil && slices.ContainsFunc(r.Statement.Syntax.Sentences, func(s syntax.Sentence) bool {
		return cases.Of(&s).IsSetUpBy(c)
	})
}

func criterionName(c *spec.Criterion) string {
	if c.ID.Empty() {
		return "this criterion"
	}
	return c.ID.Plain
}

// lackingSteps returns the keywords that are absent or have no words after them. Unlike Criterion.Steps it asks for no commas.
func lackingSteps(text string) []string {
	if isPlainlyComplete(text) {
		return nil
	}
	keywords := [...]string{"Given", "When", "Then"}
	var filled [len(keywords)]bool
	step, previous := -1, ""
	tokens := english.Tokenize(text)
	for i := range tokens {
		token := &tokens[i]
		next := slices.Index([]string{"given", "when", "then"}, token.Lower)
		// "is given a code" and "then it logs when …" use the keywords as plain words.
		opensPhrase := i == 0 || token.Text != token.Lower || previous == "," || previous == ";" || previous == "." || previous == ":"
		switch {
		case next >= 0 && (opensPhrase && (step != 2 || token.Text != token.Lower) || next > max(step, 0)):
			step = next
		case step >= 0 && token.Kind != english.Punct:
			filled[step] = true
		}
		previous = token.Lower
	}
	var lacking []string
	for i, keyword := range keywords {
		if !filled[i] {
			lacking = append(lacking, keyword)
		}
	}
	return lacking
}

// isPlainlyComplete recognises the usual "Given a, when b, then c" without splitting it into tokens.
func isPlainlyComplete(text string) bool {
	for i, keyword := range [...]string{"Given ", ", when ", ", then "} {
		before, after, found := strings.Cut(text, keyword)
		first, _ := utf8.DecodeRuneInString(after)
		inPlace := found && (i > 0 || before == "") && !strings.Contains(before, `"`) && !strings.Contains(before, "`")
		if !inPlace || !unicode.IsLetter(first) && !unicode.IsDigit(first) {
			return false
		}
		text = after
	}
	return true
}

func stepPurposes(keywords []string) string {
	purposes := map[string]string{"Given": "what holds beforehand", "When": "what is done", "Then": "what can be observed afterwards"}
	var parts []string
	for _, keyword := range keywords {
		parts = append(parts, purposes[keyword])
	}
	return english.List(parts, "and")
}

func untestableOutcome() *lint.Rule {
	return structured(&lint.Rule{
		Name: "untestable-outcome", Category: diag.Criteria, Supporting: true,
		Summary: "Every criterion has an outcome that can pass or fail",
		Rationale: `Two testers can disagree on whether something "works correctly". ` +
			"Words in quotation marks do not count, nor does a term whose measure the outcome gives or the statement's [CLARIFY] asks for.",
		Bad:  requirement + criteria + "- [ ] AC-1.1: Given a spinning drum, when the lid opens, then everything works correctly\n",
		Good: oneCriterion,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			judged := false
			for i := range r.Criteria {
				outcome := outcomeOf(r.Criteria[i].Text)
				if strings.Trim(outcome.Plain, ".…?") == "" {
					continue // given-when-then reports that
				}
				judged = true
				if span, why := untestable(outcome.Plain, p.Settings.AllowedTerms); why != "" &&
					!isAskedAbout(r, outcome.Plain[span.Start:span.End]) {
					p.Report(diag.Finding{
						Span: outcome.Locate(span), Message: fmt.Sprintf("the outcome cannot pass or fail: %s %s",
							english.Quote(outcome.Plain[span.Start:span.End]), why),
						Help: "say what a tester would see: a value, a message, a state or a time limit",
					})
				}
			}
			if !judged {
				p.Skip()
			}
		},
	}, diag.Warning, diag.Info)
}

// isAskedAbout reports a term that an open question of the statement quotes, and that is therefore reported already.
func isAskedAbout(r *spec.Requirement, term string) bool {
	return r.Statement != nil && slices.ContainsFunc(r.Statement.Syntax.Annotations, func(tag syntax.Annotation) bool {
		return strings.Contains(tag.Question, `"`+term+`"`)
	})
}

// outcomeOf returns what follows a criterion's last Then.
func outcomeOf(text source.Text) source.Text {
	plain, outcome := text.Plain, 0
	for at := source.NextPair(plain, 0, 'e', 'n'); at < len(plain); at = source.NextPair(plain, at+1, 'e', 'n') {
		start, end := at-len("th"), at+len("en")
		if start >= 0 && end < len(plain) && plain[at-1]|0x20 == 'h' && plain[start]|0x20 == 't' &&
			strings.IndexByte(" :,", plain[end]) >= 0 && (start == 0 || strings.IndexByte(" ,;", plain[start-1]) >= 0) {
			outcome = end + 1
		}
	}
	if outcome == 0 {
		return source.Text{}
	}
	return text.From(outcome)
}

// untestable returns the words that keep an outcome from being tested, and why; the reason is empty when it can be.
func untestable(outcome string, allowed []string) (source.Span, string) {
	whole := source.Span{End: len(outcome)}
	switch {
	case isPlaceholder(outcome) && strings.Contains(outcome, "CLARIF"):
		return whole, "is an open question"
	case saysNothing(outcome) && !strings.ContainsAny(outcome, "0123456789\"“`"):
		return whole, "is a placeholder"
	}
	var buffer [32]english.Token
	tokens := english.AppendTokens(buffer[:0], outcome)
	var terms []english.Vague
	if english.MayBeVague(tokens) {
		tokens := english.Tokenize(outcome)
		english.Tag(tokens)
		terms = english.VagueTerms(tokens)
	}
	for m := range verdicts().All(tokens) {
		if isVerdict(tokens, m) {
			terms = append(terms, english.Vague{Start: m.Start, End: m.End})
		}
	}
	for _, term := range terms {
		span := source.Span{Start: tokens[term.Start].Start, End: tokens[term.End-1].End()}
		isAllowed := func(name string) bool { return strings.EqualFold(name, outcome[span.Start:span.End]) }
		if !term.Mild && !slices.ContainsFunc(allowed, isAllowed) {
			return span, "is a matter of opinion"
		}
	}
	return source.Span{}, ""
}

//go:embed data/verdicts.txt
var verdictList string

var verdicts = sync.OnceValue(func() *english.Phrases { return english.NewPhrases(verdictList) })

// isVerdict reports whether a listed phrase, where it stands, only says that all is well.
func isVerdict(tokens []english.Token, m english.Match) bool {
	before, closes := english.LowerAt(tokens, m.Start-1), m.End == len(tokens) || tokens[m.End].Kind == english.Punct
	switch m.Label {
	case "closing":
		return closes
	case "working":
		return closes && (tokens[m.Start].Lower == "works" && before != "longer" && before != "still" || before == "should")
	case "predicate":
		return closes && linkingVerbs.Has(before)
	}
	return true
}
