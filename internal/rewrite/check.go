package rewrite

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/rewrite/fidelity"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// CheckName names one of the six checks, in the words that a report prints.
type CheckName string

// The checks, in order.
const (
	MeaningPreserved    CheckName = "Semantic meaning preserved"
	NothingLost         CheckName = "No information lost"
	NothingAdded        CheckName = "No information added"
	PatternIdentified   CheckName = "Pattern correctly identified"
	KeywordsCapitalised CheckName = "Keywords properly capitalised"
	Testable            CheckName = "Statement is testable"
)

// Outcome is the verdict of one check.
type Outcome struct {
	Name   CheckName
	Passed bool
	// Reason says why the check did not pass.
	Reason string
}

// Checks holds an Outcome for each check that ran.
type Checks []Outcome

// Passed reports whether there are checks and all of them passed.
func (c Checks) Passed() bool {
	return len(c) > 0 && !slices.ContainsFunc(c, func(o Outcome) bool { return !o.Passed })
}

// Check judges statements against the prose that they were made from, whoever made them.
// The statements are in upper-case EARS and may carry [CLARIFY: …] tags. Without any, there are no checks.
// They may draw words from the context, such as the noun that a pronoun stands for.
func Check(original string, statements []string, options Options, context ...string) Checks {
	c := readClaim(original)
	if len(statements) == 0 || len(c.words) == 0 {
		return nil
	}
	r := reading{Options: options, certain: true}
	parsed := make([]*syntax.Statement, len(statements))
	var questions, tagged []string
	for i, text := range statements {
		parsed[i] = syntax.Parse(english.OneLine(text))
		questions = append(questions, questionsOf(parsed[i])...)
		for _, annotation := range parsed[i].Annotations {
			tagged = append(tagged, annotation.Question)
		}
	}
	r.Split = len(statements) > 1
	s := r.parse(c.words[:min(len(c.words), longestSentence)])
	var doubts []string
	if frames := s.Frames(); len(s.Doubts) == 0 && english.SentenceLength(c.words) == len(c.words) {
		doubts = disagreements(frames, parsed)
	}
	s.Borrowed = english.Join(s.Borrowed, english.Tokenize(strings.Join(context, " ; ")))
	c.dropped = slices.DeleteFunc(c.questions, func(q string) bool { return slices.Contains(tagged, q) })
	return r.check(c, s, parsed, doubts, questions)
}

// CheckForm runs the three checks that need no original: pattern, keywords and testability.
func CheckForm(statement string) Checks {
	if strings.TrimSpace(statement) == "" {
		return nil
	}
	parsed := syntax.Parse(english.OneLine(statement))
	return checkForm([]*syntax.Statement{parsed}, questionsOf(parsed), spec.Canonical, false)
}

// CheckCopy judges a statement that is to stand, as it is, in a layout: whether it is understood whole,
// has a system for its subject, and would get no warning there.
func CheckCopy(statement *syntax.Statement, layout spec.Layout) Checks {
	var doubts []string
	for i := range statement.Sentences {
		if sentence := &statement.Sentences[i]; !sentence.English {
			doubts = append(doubts, "it is not in English, so it was not checked")
		} else if len(sentence.Tokens) <= longestSentence {
			doubts = append(doubts, doubtsAbout(sentence)...)
		}
	}
	for _, note := range statement.Notes {
		if english.Words(note.Tokens).Has("may", "can", "will") {
			doubts = append(doubts, "is "+english.Quote(note.Text)+" a requirement of its own?")
		}
	}
	return append(Checks{outcome(MeaningPreserved, doubts)}, CheckQuote(statement, layout)...)
}

// CheckQuote judges a statement that is only quoted, as a feature file quotes it: whether it would get no warning in a layout.
func CheckQuote(statement *syntax.Statement, layout spec.Layout) Checks {
	var questions []string
	if profile.For(layout).Strict || len(statement.Annotations) > 0 {
		questions = questionsOf(statement)
	}
	whole := *statement
	whole.Notes = nil // remarks are no fault of a copy
	form := checkForm([]*syntax.Statement{&whole}, questions, layout, true)
	return Checks{form[0], form[2]}
}

func doubtsAbout(sentence *syntax.Sentence) []string {
	w := transform.Unlabelled(sentence)
	if w.Token(0).Kind == english.Number && isID(w[0].Text) && w.Token(1).Capitalised() {
		w = w[1:]
	}
	s := new(reading).parse(w)
	frames := s.Frames()
	var doubts []string
	for _, doubt := range s.Doubts {
		doubts = append(doubts, doubt.Question)
	}
	switch {
	case doubts != nil || frames == nil:
		return doubts
	case frames[0].Actor.Head() != english.Words(sentence.System.Tokens).Head():
		return []string{"its subject is no system; write: " + frames[0].Sentence().Print(syntax.UpperCase)}
	case len(sentence.Clauses) == 1 && len(frames[0].Conditions) == 1 && !sentence.Clauses[0].Keyword.Tokens[0].InCapitals() &&
		sentence.Clauses[0].Kind != frames[0].Conditions[0].Kind:
		return []string{"its condition calls for another keyword; write: " + frames[0].Sentence().Print(syntax.UpperCase)}
	case w.At(0) == "our":
		return []string{"it speaks for its authors; write: " + frames[0].Sentence().Print(syntax.UpperCase)}
	case len(sentence.Clauses) == 0 && len(frames[0].Conditions) > 0:
		return []string{"it has a condition in its response; write: " + frames[0].Sentence().Print(syntax.UpperCase)}
	}
	return nil
}

// questionsOf returns the questions that a statement carries, or else those that it raises.
func questionsOf(statement *syntax.Statement) []string {
	var questions []string
	for _, annotation := range statement.Annotations {
		questions = append(questions, annotation.Question)
	}
	if frame := meaning.Read(statement.First()); questions == nil {
		return OpenQuestions(&frame)
	}
	return questions
}

// check runs the six checks. doubts are about the meaning, and questions about what a tester would need.
func (r *reading) check(c claim, s *transform.Sentence, statements []*syntax.Statement, doubts, questions []string) Checks {
	var sentences []*syntax.Sentence
	for _, statement := range statements {
		for i := range statement.Sentences {
			sentences = append(sentences, &statement.Sentences[i])
		}
		for _, note := range statement.Notes {
			sentences = append(sentences, &syntax.Sentence{Phrase: note})
		}
	}
	// The reason and the role of a story need not be in the statements, which may draw on them all the same.
	exempt := english.Join(s.Rationale, s.Next.Role)
	demand := cutOut(cutOut(cutOut(c.words, s.Rationale), s.Next.Role), s.Persona)
	report := fidelity.Compare(demand, english.Join(exempt, s.Borrowed, s.System, english.Tokenize(c.label)), sentences)
	var lost, added []string
	if report.Lost != nil {
		lost = []string{"the statements lack " + quoteAll(report.Lost)}
	}
	for _, question := range c.dropped {
		lost = append(lost, fmt.Sprintf("the open question %q was dropped", question))
	}
	if report.Added != nil {
		added = []string{"the prose does not have " + quoteAll(report.Added)}
	}
	checks := Checks{outcome(MeaningPreserved, slices.Concat(doubts, report.Changed)), outcome(NothingLost, lost),
		outcome(NothingAdded, added)}
	return append(checks, checkForm(statements, questions, spec.Canonical, r.Split)...)
}

// cutOut returns a sentence without the stretch that a part of it covers.
func cutOut(sentence, part english.Words) english.Words {
	part = slices.DeleteFunc(slices.Clone(part), func(t english.Token) bool { return !t.Placed() })
	start := slices.IndexFunc(sentence, func(t english.Token) bool { return t.Start == part.Token(0).Start && t.Lower == part.At(0) })
	if start < 0 {
		return sentence
	}
	end := start
	for end < len(sentence) && sentence[end].Start <= part[len(part)-1].Start {
		end++
	}
	return sentence.Replace(start, end, nil)
}

func quoteAll(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }

func outcome(name CheckName, faults []string) Outcome {
	return Outcome{Name: name, Passed: len(faults) == 0, Reason: strings.Join(unique(faults), "; ")}
}

func unique(texts []string) []string {
	var distinct []string
	for _, text := range texts {
		if !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	return distinct
}

// checkForm runs the rules for single sentences, and sorts their findings under three checks.
// Several actions are a fault only where a split was asked for.
func checkForm(statements []*syntax.Statement, questions []string, layout spec.Layout, split bool) Checks {
	doc := &spec.Document{File: source.FromString("", ""), Layout: layout}
	var pattern, keywords, testable []string
	for _, s := range statements {
		doc.Requirements = append(doc.Requirements,
			&spec.Requirement{Statement: &spec.Statement{Text: source.Text{Plain: s.Text}, Syntax: s}})
		if len(s.Notes) > 0 {
			pattern = append(pattern, "it is more than one sentence")
		}
		if !s.First().Modal.Present() {
			keywords = append(keywords, "there is no SHALL")
		}
	}
	for _, question := range questions {
		testable = append(testable, "open question: "+question)
	}
	for _, finding := range lint.CheckDocument(sentenceRules(), lint.Target{Doc: doc, Settings: &lint.Settings{}}).Findings {
		switch {
		case finding.Severity < diag.Warning, finding.Rule == "compound-response" && !split:
		case finding.Rule == "keyword-case":
			keywords = append(keywords, finding.Message)
		case finding.Category == diag.Syntax || strings.Contains(finding.Rule, "-needs-"):
			pattern = append(pattern, finding.Message)
		case len(questions) == 0:
			testable = append(testable, finding.Message)
		}
	}
	return Checks{outcome(PatternIdentified, pattern), outcome(KeywordsCapitalised, keywords), outcome(Testable, testable)}
}

var sentenceRules = sync.OnceValue(func() []*lint.Rule {
	return slices.DeleteFunc(slices.Clone(rules.All()), func(rule *lint.Rule) bool {
		return rule.Sentence == nil && rule.Name != "keyword-case" && rule.Name != "multiple-requirements"
	})
})

// disagreements compares the statements with our own reading of the prose: what is condition, what is response, and what is forbidden.
func disagreements(reading []meaning.Frame, statements []*syntax.Statement) []string {
	var faults []string
	for i := range reading {
		own := reading[i].Response()
		match := meaning.Read(slices.MaxFunc(statements, func(a, b *syntax.Statement) int {
			return fidelity.Shared(own.Words, a.First().Response.Tokens) - fidelity.Shared(own.Words, b.First().Response.Tokens)
		}).First())
		var clauses english.Words
		for _, c := range match.Conditions {
			clauses = append(clauses, c.Words...)
		}
		for _, d := range meaning.Compare(&reading[i], &match) {
			isCondition := d.Part != meaning.ResponsePart && d.Part != meaning.SystemPart && d.Part != meaning.ObligationPart
			switch {
			case d.Aspect == meaning.Polarity && fidelity.Negations(d.Old) == fidelity.Negations(d.New) && own.Negated:
				faults = append(faults, fmt.Sprintf("the prose forbids %q", own.Words))
			case d.Aspect == meaning.Polarity && fidelity.Negations(d.Old) == fidelity.Negations(d.New):
				faults = append(faults, fmt.Sprintf("the prose does not forbid %q", own.Words))
			case isCondition && d.Aspect != meaning.Figure && 2*fidelity.Shared(d.Old, clauses) <= fidelity.Shared(d.Old, d.Old) &&
				d.Old != nil:
				faults = append(faults, fmt.Sprintf("%q is no longer a condition of %q", d.Old, own.Words))
			}
		}
	}
	return faults
}
