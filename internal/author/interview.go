// Package author is the interview that leads from an idea to a requirement.
//
// It is a state machine with no terminal in it. Its state follows from a Setup and a list of answers,
// so a server can run it one step at a time and keep nothing in between.
package author

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Setup is what an interview has to work with.
type Setup struct {
	// Target is the specification that the requirement is for. Its Doc has no requirements if it is new.
	Target lint.Target
	// Path names the file in questions. It is empty if the result is only printed.
	Path  string
	Rules []*lint.Rule
	// Lesson teaches a pattern.
	Lesson func(syntax.Pattern) Lesson
	// Read, if set, replaces the offline reading of the idea. It is called when an idea is answered,
	// never for a preview, and gets the offline reading to improve on.
	Read func(idea, system string, offline rewrite.Conversion) rewrite.Conversion
	// Review, if set, returns what is amiss when requirements are judged with the rest of the file, such as a conflict.
	Review func([]*spec.Requirement) []string
	// Given holds answers that need not be asked for.
	Given Given
}

// Lesson is what a newcomer is told about a pattern.
type Lesson struct{ Summary, Template, Example string }

// Given holds the answers that are known beforehand. An empty one is asked for.
type Given struct {
	Where, While, When, If string
	System, Shall, Title   string
	Priority               spec.Priority
	NonFunctional          bool
	// Group is the Kiro requirement to add a criterion to.
	Group *spec.Group
	// Guided asks for each step of the walk, and not only for what is missing.
	Guided bool
}

// Answers that have a meaning of their own.
const (
	// None declines an optional question: no error case, no dependency.
	None = "-"
	// Previous undoes the answer before it.
	Previous = "<"
)

// Interview is one run of the questions. It may yield several requirements, as a split does.
type Interview struct {
	// states has the state before each answer, and then the current one.
	states  []state
	answers []string
}

// GroupNumbered returns the Kiro requirement of a number, for Given.
func (s *Setup) GroupNumbered(number string) (*spec.Group, error) {
	var numbers []string
	for _, group := range s.Target.Doc.Groups {
		if numbers = append(numbers, group.ID.Plain); group.ID.Plain == number {
			return group, nil
		}
	}
	switch {
	case s.Path == "":
		return nil, errors.New("--requirement needs --file, the Kiro specification that has it")
	case len(numbers) == 0:
		return nil, source.Errorf(s.Path, 0, `--requirement is for a Kiro specification, and this has no "Requirement N" heading`)
	}
	return nil, source.Errorf(s.Path, 0, "there is no Requirement %s; the file has %s", number, english.List(numbers, "and"))
}

// New starts an interview.
func New(setup Setup) *Interview {
	return &Interview{states: []state{begin(&setup)}}
}

func (iv *Interview) now() *state { return &iv.states[len(iv.states)-1] }

// Done reports whether there is nothing left to ask.
func (iv *Interview) Done() bool { return iv.now().stage == done }

// Answers returns the answers so far.
func (iv *Interview) Answers() []string { return slices.Clone(iv.answers) }

// Step returns the question to ask now.
func (iv *Interview) Step() Step {
	s := iv.now()
	step := s.question().Step
	step.Name, step.Phase = string(s.stage), s.stage.phase()
	step.View = s.view()
	if s.stage == askConfirm && s.setup.Review != nil {
		for _, message := range s.setup.Review(s.requirements()) {
			step.Help = append(step.Help, "Mind: "+message+".")
		}
	}
	return step
}

// Answer takes the answer to the current step. An empty one takes the default, and None declines.
// A choice is named by its key, its number or the start of its key. After an error nothing has changed.
func (iv *Interview) Answer(answer string) error {
	next, err := iv.now().answered(answer, false)
	if tidy(answer) == Previous || err == nil && next.declined {
		if _, ok := iv.Back(); !ok {
			return errors.New("this is the first question")
		}
		return nil
	}
	if err != nil {
		return err
	}
	next.advance()
	iv.states, iv.answers = append(iv.states, next), append(iv.answers, answer)
	return nil
}

// Preview returns the draft as it would be after an answer, for showing at each key press.
func (iv *Interview) Preview(answer string) View {
	next, err := iv.now().answered(answer, true)
	if err != nil {
		return iv.now().view()
	}
	next.stage = iv.now().stage
	return next.view()
}

// Back undoes the last answer, and returns it. ok is false at the first step.
func (iv *Interview) Back() (answer string, ok bool) {
	last := len(iv.answers) - 1
	if last < 0 {
		return "", false
	}
	answer = iv.answers[last]
	iv.states, iv.answers = iv.states[:last+1], iv.answers[:last]
	return answer, true
}

// Finish answers all that is left with its default, and keeps the wording despite any warning.
// It fails where there is no default, or the statement is not valid EARS.
func (iv *Interview) Finish() error {
	for !iv.Done() {
		answer := ""
		if s := iv.now(); s.stage == askWayOut {
			if s.warning.Blocks {
				return fmt.Errorf("%s (%s)", s.warning.Message, s.warning.Help)
			}
			answer = keepWording
		}
		if err := iv.Answer(answer); err != nil {
			return fmt.Errorf("%s: %w", iv.now().stage, err)
		}
	}
	return nil
}

// Requirements returns what has been written so far, without IDs. Before Done, a part that is missing is a placeholder.
func (iv *Interview) Requirements() []*spec.Requirement { return iv.now().requirements() }

// Draft returns all that has been said so far as canonical blocks, with an answer that is still being typed.
// It is empty if nothing has been said.
func (iv *Interview) Draft(typing string) string {
	s := *iv.now()
	if strings.TrimSpace(typing) != "" && len(s.question().Choices) == 0 {
		if next, err := s.answered(typing, true); err == nil {
			s = next
		} else {
			s.unfinished = tidy(typing)
		}
	}
	return s.rescued()
}

var errDone = errors.New("the interview is over")
