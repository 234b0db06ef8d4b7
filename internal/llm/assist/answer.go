package assist

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/rewrite/fidelity"
	"github.com/earsmith/earsmith/internal/syntax"
)

const (
	mostStatements = 12
	mostQuestions  = 5
	longestText    = 1000
)

// answer is what the model proposes.
type answer struct {
	Statements []proposal `json:"statements"`
	// checks are those that the judge ran.
	checks rewrite.Checks
}

type proposal struct {
	Text      string   `json:"text"`
	Questions []string `json:"questions"`
	// sentence is Text as our printer writes it and our parser reads it back.
	sentence *syntax.Sentence
}

// readAnswer returns the statements that are each one valid sentence, and the faults of the others.
// It puts up with what a server that ignores the schema adds: thoughts before the JSON, and a code fence around it.
func readAnswer(text string) (*answer, []string) {
	if _, rest, thought := strings.Cut(text, "</think>"); thought && !strings.HasPrefix(text, "{") {
		text = rest
	}
	var read answer
	start := max(strings.IndexByte(text, '{'), 0)
	if json.NewDecoder(strings.NewReader(text[start:])).Decode(&read) != nil || read.Statements == nil {
		return &answer{}, []string{"it is not JSON in the schema"}
	}
	if len(read.Statements) > mostStatements {
		return &answer{}, []string{fmt.Sprintf("it has more than %d statements", mostStatements)}
	}
	var faults []string
	for i := range read.Statements {
		if fault := read.Statements[i].parse(); fault != "" {
			faults = append(faults, fault)
		}
	}
	read.Statements = slices.DeleteFunc(read.Statements, func(p proposal) bool { return p.sentence == nil })
	return &read, faults
}

func (p *proposal) parse() (fault string) {
	p.Text = english.OneLine(p.Text)
	all := p.Text + strings.Join(p.Questions, "")
	switch {
	case len(all) > 2*longestText || len(p.Text) > longestText || len(p.Questions) > mostQuestions:
		return "a statement is too long, or has too many questions"
	case strings.ContainsFunc(english.OneLine(all), escape.Hidden):
		return "a statement has control characters or invisible ones"
	case strings.Contains(all, "earsmith-"):
		return "a statement speaks to earsmith"
	}
	statement := syntax.Parse(p.Text)
	first := statement.First()
	for _, problem := range first.Problems {
		// The printer mends slips, and puts in a THEN.
		if problem.Kind.Grade() != syntax.Slip && problem.Kind != syntax.MissingThen {
			return fmt.Sprintf("%q is not EARS: %s", p.Text, problem.Message)
		}
	}
	if !first.Modal.Present() || len(statement.Sentences)+len(statement.Notes) > 1 {
		return fmt.Sprintf("%q is not one sentence with SHALL", p.Text)
	}
	asked := p.Questions
	for _, annotation := range statement.Annotations {
		asked = append(asked, annotation.Question)
	}
	p.Questions = nil
	for _, question := range asked {
		p.ask(question)
	}
	p.Text = first.Print(syntax.UpperCase)
	p.sentence = syntax.Parse(p.Text).First()
	return ""
}

// ask adds a question, with no bracket that could end its tag.
func (p *proposal) ask(question string) {
	if question = strings.NewReplacer("[", "(", "]", ")").Replace(english.OneLine(question)); question != "" && !slices.Contains(p.Questions, question) {
		p.Questions = append(p.Questions, question)
	}
}

func (p *proposal) tagged() string { return (&answer{Statements: []proposal{*p}}).tagged()[0] }

// inventedInQuestions names the figures that a question has and the source lacks. A question is free in its other words.
func (p *proposal) inventedInQuestions(source english.Words) (faults []string) {
	asked := english.Words(english.Tokenize(strings.Join(p.Questions, " ")))
	for i, token := range asked {
		if isFigure(token) && token.Lower != "one" && fidelity.Shared(asked[i:i+1], source) == 0 {
			faults = append(faults, fmt.Sprintf("the figure %s is not in the source", token.Text))
		}
	}
	return faults
}

func (a *answer) statements() []rewrite.Statement {
	statements := make([]rewrite.Statement, len(a.Statements))
	for i, p := range a.Statements {
		statements[i] = rewrite.Statement{Sentence: p.sentence, Clarify: p.Questions}
	}
	return statements
}

// tagged returns the statements with their [CLARIFY: …] tags.
func (a *answer) tagged() []string {
	return (&rewrite.Conversion{Statements: a.statements()}).Tagged(syntax.UpperCase)
}

// asks reports whether any statement has a question.
func (a *answer) asks() bool {
	return slices.ContainsFunc(a.Statements, func(p proposal) bool { return len(p.Questions) > 0 })
}

// failures returns the reasons of the checks that failed.
// A statement that asks its question may be untestable, as the offline result may.
func (a *answer) failures() []string {
	var faults []string
	for _, check := range a.checks {
		if !check.Passed && (check.Name != rewrite.Testable || !a.asks()) {
			faults = append(faults, check.Reason)
		}
	}
	return faults
}
