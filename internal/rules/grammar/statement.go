package grammar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var weakModal = &lint.Rule{
	Name: "weak-modal", Category: diag.Syntax, Severity: diag.Warning,
	Summary: `No statement holds a "should" or "must" besides its SHALL`,
	Rationale: "A second modal hides a second requirement, of unclear force. " +
		"In Spec Kit and OpenSpec files, which allow SHOULD and MAY, this is only info.",
	Bad:      "The locker shall unlock the door, which should take 2 seconds.",
	Good:     "The locker shall unlock the door within 2 seconds.",
	Sentence: checkWeakModal,
}

func checkWeakModal(pass *lint.Pass, s lint.Sentence) {
	if s.Sentence == s.Requirement.Statement.Syntax.First() && !binds(pass, s.Sentence) {
		pass.Skip()
		return
	}
	for i := range s.Tokens {
		word := &s.Tokens[i]
		if word.IsPlain() {
			continue
		}
		if word.Lower == "that" && i > 0 && speechWords.Has(s.Tokens[i-1].Lower) && word.Start > s.Modal.Span.Start {
			return // "an error stating that the name must be unique"
		}
		isMain := word.Start == s.Modal.Span.Start
		if !isWeak(pass, word, isMain) || word.Start < s.Start() || word.Text == english.Capitalise(word.Lower) && !isMain {
			continue
		}
		finding := diag.Finding{
			Span:    s.LocateTokens(s.Tokens[i : i+1]),
			Message: quote(word.Text) + " leaves open whether this part is required",
			Help:    "make it a requirement of its own with SHALL, or move it to a note",
			Point:   pass.Point("modal"),
		}
		if word.Lower == "must" {
			finding.Message = quote(word.Text) + " adds a demand that has no SHALL"
		}
		switch {
		case pass.Profile.RFC2119 || isDeliberate(pass, word.Text) ||
			!pass.Profile.Strict && (word.Depth > 0 || word.Lower == "must" || isInObject(s, i) || isProse(s)):
			finding.Severity, finding.Help = diag.Info, "write MUST or SHALL if it is required"
		case isMain && word.Lower != "may":
			finding.Fix = shallFix(pass, s)
		}
		pass.Report(finding)
		return
	}
}

func isWeak(pass *lint.Pass, word *english.Token, isMain bool) bool {
	switch word.Lower {
	case "should", "shouldn't":
		return true
	case "must", "mustn't":
		return !pass.Profile.RFC2119
	}
	return word.Lower == "may" && isMain
}

var multipleRequirements = &lint.Rule{
	Name: "multiple-requirements", Category: diag.Syntax, Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R18",
	Summary:   "Each statement holds one requirement",
	Rationale: "Two requirements under one ID cannot be traced, changed or failed apart.",
	Bad:       "The washer shall lock the lid. The panel shall show the time left.",
	Good:      "The washer shall lock the lid.\nThe panel shall show the time left.",
	Requirement: func(pass *lint.Pass, r *spec.Requirement) {
		if r.Statement == nil || !binds(pass, r.Statement.Syntax.First()) {
			pass.Skip()
			return
		}
		sentences := r.Statement.Syntax.Sentences
		finding := diag.Finding{Message: "a second requirement starts here", Help: "give it a statement and an ID of its own"}
		if subject := secondSubject(&sentences[0]); subject != nil {
			finding.Span = lint.Sentence{Requirement: r}.LocateTokens(subject)
			pass.Report(finding)
		} else if i := slices.IndexFunc(sentences[1:], func(s syntax.Sentence) bool { return binds(pass, &s) }); i >= 0 {
			finding.Span = r.Statement.Text.Locate(sentences[1+i].Span)
			pass.Report(finding)
		}
	},
}

// secondSubject returns "the panel SHALL" from "… SHALL lock the lid and the panel SHALL …", or nil.
func secondSubject(s *syntax.Sentence) []english.Token {
	tokens, joiner := s.Response.Tokens, -1
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.IsPlain() || t.Depth > 0:
		case t.Lower == "and" || t.Lower == "but" || t.Lower == "then":
			joiner = i
		case t.Lower == "that" || t.Lower == "which" || t.Lower == "who":
			joiner = -1
		case t.Lower == "shall" && joiner >= 0 && joiner < i-1 && tokens[i-1].Class != english.Adverb && tokens[i-1].Kind != english.Punct:
			return tokens[joiner+1 : i+1]
		}
	}
	return nil
}

var openQuestion = &lint.Rule{
	Name: "open-question", Category: diag.Syntax, Severity: diag.Warning,
	Summary:   "No statement has an unanswered [CLARIFY]",
	Rationale: "A [CLARIFY: …] or [NEEDS CLARIFICATION: …] tag marks a decision that someone still has to make.",
	Bad:       "The washer shall drain the drum within 90 seconds. [CLARIFY: Is this limit agreed?]",
	Good:      "The washer shall drain the drum within 90 seconds.",
	Requirement: func(pass *lint.Pass, r *spec.Requirement) {
		if r.Statement == nil || !r.Statement.Syntax.First().Present() {
			pass.Skip()
			return
		}
		for _, tag := range r.Statement.Syntax.Annotations {
			if tag.Question == "" && strings.HasPrefix(r.Statement.Text.Plain[tag.Span.End:], " marker") {
				continue // the statement is about such tags
			}
			message := "this statement is marked as unclear"
			if tag.Question != "" {
				message = "a question is still open: " + tag.Question
			}
			finding := diag.Finding{
				Span: r.Statement.Text.Locate(tag.Span), Message: message, Help: "settle it in the statement, and remove the tag",
			}
			if finding.Point, finding.Firm = pass.Point("gap"), true; !standsForWords(r.Statement.Syntax, tag) {
				finding = pass.Question(finding)
			}
			pass.Report(finding)
		}
	},
}

// standsForWords reports a tag in place of a part of the statement, as against one that follows a whole sentence.
func standsForWords(statement *syntax.Statement, tag syntax.Annotation) bool {
	i := slices.IndexFunc(statement.Tokens, func(t english.Token) bool { return t.Start >= tag.Span.Start })
	if i < 0 {
		i = len(statement.Tokens)
	}
	before := english.Words(statement.Tokens).Token(i - 1)
	isVerb := i > 1 && (statement.Tokens[i-2].Entry().Can(english.Modal) || statement.Tokens[i-2].Lower == "to")
	return i == 0 || isVerb || before.Entry().Can(english.Modal) || before.Entry().Can(english.Preposition) ||
		before.Class == english.Determiner || before.Lower == "using" || before.Lower == ":"
}

var notEnglish = &lint.Rule{
	Name: "not-english", Category: diag.Syntax, Severity: diag.Warning,
	Summary: "Every statement has the English keywords that earsmith reads",
	Rationale: "A statement with no English at all cannot be parsed, and is never counted as passed. " +
		"English keywords around text in another language are enough for the syntax checks.",
	Bad:  "Wenn der Deckel geöffnet wird, muss die Maschine die Trommel anhalten.",
	Good: "WHEN der Deckel geöffnet wird, THE Maschine SHALL die Trommel anhalten.",
	Document: func(pass *lint.Pass) {
		var first *spec.Requirement
		count := 0
		for _, r := range pass.Doc.Requirements {
			if r.Statement != nil && isUnread(pass, r.Statement.Syntax) {
				if count++; first == nil {
					first = r
				}
			}
		}
		if len(pass.Doc.Requirements) == 0 {
			pass.Skip()
		}
		if count == 0 {
			return
		}
		message := "this statement is not in English, so it was not checked"
		if count > 1 {
			message = fmt.Sprintf("%d statements, from this one on, are not in English, so they were not checked", count)
		}
		finding := diag.Finding{
			Span: first.Statement.Text.Whole(), Requirement: first.ID.Plain, Message: message,
			Help:  "write at least the keywords in English: WHEN …, THE … SHALL …",
			Point: "language", Firm: true, Tally: "with statements that are not in English, which were not checked",
		}
		if !pass.Profile.Strict && spec.Shouts(first.Statement.Text.Plain) {
			finding.Severity = diag.Info // a closing "(MUST)" is all the English that OpenSpec asks for
		}
		pass.Report(finding)
	},
}

type foreigners int

// isUnread reports a foreign statement. In a file of such statements, a few English terms do not make one English;
// in an English file, a lone "Breakpoints: 320px, 768px" is not foreign.
func isUnread(pass *lint.Pass, statement *syntax.Statement) bool {
	if statement.First().Modal.Present() {
		return false
	}
	const many = 10
	all := len(pass.Doc.Requirements)
	foreign := int(lint.Shared(pass, func([]lint.Target) foreigners { return foreigners(countStatements(pass.Doc, isForeign)) }))
	isJargon := foreign == 1 && all >= many && !pass.Profile.Strict && strings.Contains(statement.Text, ":")
	return isForeign(statement) && !isJargon || 2*foreign > all
}

func countStatements(doc *spec.Document, is func(*syntax.Statement) bool) (n int) {
	for _, r := range doc.Requirements {
		if r.Statement != nil && is(r.Statement.Syntax) {
			n++
		}
	}
	return n
}

// isForeign reports a statement in another language that has no SHALL to hold on to.
func isForeign(statement *syntax.Statement) bool {
	tokens := statement.Tokens
	return !statement.First().Modal.Present() && (len(tokens) > 0 && tokens[len(tokens)-1].Text == "。" || !english.IsEnglish(tokens))
}
