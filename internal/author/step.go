package author

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Step is one question, with the draft as it stands.
type Step struct {
	// Name identifies the question, as "trigger" does. It is "done" when there is none left.
	Name     string
	Phase    Phase
	Question string
	// Help has lines that explain the question.
	Help []string
	// Lead is the words that the answer completes: "WHEN".
	Lead string
	// Choices is empty where the answer is free text. With Several, it is any number of them, between commas.
	Choices []Choice
	Several bool
	// Default is the text, or the key of the choice, that an empty answer stands for.
	Default string
	// Optional says that None is an answer.
	Optional bool
	// Criteria are set for the steps that are about them.
	Criteria []string
	// Result has the canonical blocks, for the step that confirms them.
	Result string
	View
}

// Choice is one possible answer.
type Choice struct {
	Key, Label string
	// Detail has lines that say more, such as an example.
	Detail []string
}

// View is a draft with the verdict of the rules on it.
type View struct {
	// Sentence is the statement, with a placeholder for each part that is missing; Segments are its pieces, in order.
	Sentence string
	Segments []Segment
	Pattern  syntax.Pattern
	// Number says which of Count requirements this is. There are several after a split.
	Number, Count int
	// Checklist has what must hold, and AntiPatterns what must not occur.
	Checklist, AntiPatterns []Check
	Warnings                []Warning
}

// Part names a part of a statement.
type Part string

// The parts. Punctuation and spaces have none.
const (
	FeaturePart Part = "feature"
	StatePart   Part = "state"
	TriggerPart Part = "trigger"
	FaultPart   Part = "fault"
	SystemPart  Part = "system"
	ActionPart  Part = "action"
)

// Segment is a piece of the sentence.
type Segment struct {
	Text string
	Part Part
	// Keyword marks WHEN, SHALL and their like, and Missing a placeholder.
	Keyword, Missing bool
}

// Verdict is the outcome of a check.
type Verdict string

// The verdicts. A check is pending until it has something to judge, and stays so if its rules are switched off.
const (
	Pending Verdict = "pending"
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
)

// Check is one line of the checklist, or one anti-pattern.
type Check struct {
	Name    string
	Verdict Verdict
}

// question is a step with what an answer does.
type question struct {
	Step
	// take gets the text, or the key of the choice; "" for None.
	take func(answer string) error
}

// resolve returns what an answer stands for.
func (step *Step) resolve(answer string) (string, error) {
	if answer = tidy(answer); answer == "" {
		answer = step.Default
	}
	if answer == "" || answer == None {
		if step.Optional {
			return "", nil
		}
		return "", errors.New("this one needs an answer")
	}
	if len(step.Choices) == 0 {
		return answer, nil
	}
	if !step.Several {
		return step.choose(answer)
	}
	var keys []string
	for name := range strings.SplitSeq(answer, ",") {
		names := []string{strings.TrimSpace(name)}
		if _, err := step.choose(names[0]); err != nil {
			names = strings.Fields(name)
		}
		for _, name := range names {
			key, err := step.choose(name)
			if err != nil {
				return "", err
			}
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return strings.Join(keys, ", "), nil
}

func (step *Step) choose(name string) (string, error) {
	var started []string
	for _, choice := range step.Choices {
		if strings.EqualFold(choice.Key, name) || strings.EqualFold(choice.Label, name) {
			return choice.Key, nil
		}
		// An ID must be whole, or FR-1 could pick FR-12.
		if !step.Several && strings.HasPrefix(strings.ToLower(choice.Key), strings.ToLower(name)) {
			started = append(started, choice.Key)
		}
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(step.Choices) {
		return step.Choices[n-1].Key, nil
	}
	if len(started) == 1 {
		return started[0], nil
	}
	return "", fmt.Errorf("%q is none of the choices; give a number from 1 to %d, or a name such as %q",
		name, len(step.Choices), step.Choices[0].Key)
}

// tidy returns an answer as one line of valid text, with single spaces and no control characters.
func tidy(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || escape.Hidden(r)
	}), " ")
}
