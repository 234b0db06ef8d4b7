// Package tui puts the authoring interview in front of a person: on a whole screen, or line by line.
package tui

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/escape"
)

// The reasons why an interview may end before its last question.
var (
	ErrInterrupted = errors.New("interrupted")
	ErrEndOfInput  = errors.New("the input ended before the last question")
)

const maxAnswer = 64 << 10

// Lines asks one question after another in plain text, for screen readers and pipes.
type Lines struct {
	in  *bufio.Reader
	out io.Writer
	// typed says that a person is at a terminal, which echoes the answers.
	typed bool
	// greeted says that the keys have been explained, and said is the last report on the draft.
	greeted bool
	said    string
}

// NewLines returns a Lines that reads answers from in. typed says whether that is a terminal.
func NewLines(in io.Reader, out io.Writer, typed bool) *Lines {
	return &Lines{in: bufio.NewReaderSize(in, maxAnswer), out: out, typed: typed}
}

// Run asks the questions that are left.
// An answer from a pipe that is refused ends the run, because those after it would meet the wrong questions.
func (l *Lines) Run(ctx context.Context, iv *author.Interview) error {
	if !l.greeted {
		l.say(`Enter takes the answer in brackets, and "` + author.Previous + `" goes back a step.`)
		l.greeted = true
	}
	for !iv.Done() {
		step := iv.Step()
		l.ask(&step)
		for {
			answer, err := l.read(ctx, prompt(&step))
			if err != nil {
				return err
			}
			if err = iv.Answer(answer); err == nil {
				break
			}
			if !l.typed {
				return fmt.Errorf("the answer %q to %q was refused: %w", answer, step.Question, err)
			}
			l.say("Try again: " + err.Error() + ".")
		}
	}
	return nil
}

// Confirm asks a question whose default is no. So is the end of the input.
func (l *Lines) Confirm(ctx context.Context, question string) bool {
	l.say("")
	answer, _ := l.read(ctx, question+" [y/N] ")
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// Ask asks one question outside an interview. The end of the input gives no answer.
func (l *Lines) Ask(ctx context.Context, question string) string {
	l.say(question)
	answer, _ := l.read(ctx, "> ")
	return answer
}

func (l *Lines) say(line string) { fmt.Fprintln(l.out, escape.Terminal(line)) }

func (l *Lines) ask(step *author.Step) {
	l.say("")
	if report := reportOn(step); report != "" && report != l.said {
		fmt.Fprintln(l.out, escape.TerminalLines(report))
		l.said = report
	}
	if step.Result != "" {
		fmt.Fprintln(l.out, escape.TerminalLines(step.Result))
	}
	l.say(step.Question)
	for _, criterion := range step.Criteria {
		l.say("  - " + criterion)
	}
	for _, line := range step.Help {
		l.say("  " + line)
	}
	for i, choice := range step.Choices {
		l.say(fmt.Sprintf("  %d. %s", i+1, choice.Label))
		if len(step.Choices) <= 3 || choice.Key == step.Default {
			for _, line := range choice.Detail {
				l.say("     " + line)
			}
		}
	}
	if step.Several {
		l.say("  Give any of them, with commas between.")
	}
}

// reportOn returns the sentence and how it fares, from the time that it is being built.
func reportOn(step *author.Step) string {
	isBuilding := step.Phase == author.StatementPhase || step.Phase == author.CriteriaPhase || step.Name == "title"
	isBuildingNext := step.Phase == author.PatternPhase && step.Number != 1
	if !isBuilding && !isBuildingNext {
		return ""
	}
	report := "So far: " + step.Sentence + "\n"
	if step.Count > 1 {
		report = fmt.Sprintf("Requirement %d of %d: %s\n", step.Number, step.Count, step.Sentence)
	}
	if failed := named(step.Checklist, author.Failed); len(failed) > 0 {
		report += "Checks not met: " + strings.Join(failed, ", ") + ".\n"
	} else if passed := named(step.Checklist, author.Passed); len(passed) > 0 {
		report += fmt.Sprintf("Checks met: %d of %d.\n", len(passed), len(step.Checklist))
	}
	if found := named(step.AntiPatterns, author.Failed); len(found) > 0 {
		report += "Anti-patterns: " + strings.Join(found, ", ") + ".\n"
	}
	return report
}

func named(checks []author.Check, verdict author.Verdict) []string {
	var names []string
	for _, check := range checks {
		if check.Verdict == verdict {
			names = append(names, strings.ToLower(check.Name))
		}
	}
	return names
}

func prompt(step *author.Step) string {
	shown := step.Default
	for i, choice := range step.Choices {
		if choice.Key == step.Default {
			shown = fmt.Sprint(i + 1)
		}
	}
	if shown == "" && step.Optional {
		shown = "none"
	}
	if shown != "" {
		shown = "[" + shown + "]"
	}
	return strings.TrimSpace(strings.TrimSpace(step.Lead+" "+shown)+" >") + " "
}

// read returns the next line. A read cannot be cancelled, so it is left behind when ctx ends.
func (l *Lines) read(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(l.out, escape.Terminal(prompt))
	type result struct {
		line string
		err  error
	}
	arrived := make(chan result, 1)
	go func() {
		line, err := l.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			line, err = nil, fmt.Errorf("an answer is longer than the limit of %d KiB", maxAnswer>>10)
		}
		arrived <- result{string(line), err}
	}()
	select {
	case <-ctx.Done():
		l.say("")
		return "", ErrInterrupted
	case got := <-arrived:
		line := strings.TrimRight(got.line, "\r\n")
		if !l.typed {
			l.say(line)
		} else if got.err != nil {
			l.say("")
		}
		switch {
		case got.err == nil, errors.Is(got.err, io.EOF) && line != "":
			return line, nil
		case errors.Is(got.err, io.EOF):
			return "", ErrEndOfInput
		}
		return "", got.err
	}
}
