package author

import (
	"errors"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	availabilities = listed("availability")
	periods        = listed("period")
)

// readingQuestion shows all that was made of the idea, to accept or edit.
func (s *state) readingQuestion() question {
	d := s.current()
	kind := "functional"
	if s.isNonFunctional() {
		kind = "non-functional"
	}
	step := Step{Question: "Is this what you mean?", Default: "accept", Choices: []Choice{
		{Key: "accept", Label: "Yes"}, {Key: "edit", Label: "Edit the statement"}, {Key: "walk", Label: "Take me through it step by step"},
	}}
	step.Help = []string{
		"It is " + d.sentence().Shape().Title() + ", because " + d.reason() + ".",
		"It is " + kind + ", with the priority " + string(s.priority) + ". You can change such details at the end.",
	}
	if len(s.doubts) > 0 {
		step.Help = append(step.Help, "I am not sure of it: "+s.doubts[0]+".")
	}
	if len(s.drafts) > 1 && s.at > 0 {
		step.Choices = append(step.Choices, Choice{Key: "drop", Label: "Leave this requirement out"})
	}
	return question{step, func(key string) error {
		switch key {
		case "edit":
			s.jump = askStatement
		case "walk":
			s.guided, s.jump = true, askGist
		case "drop":
			s.dropDraft()
		default:
			d.accepted = true
		}
		return nil
	}}
}

func (s *state) dropDraft() {
	s.drafts = slices.Delete(s.drafts, s.at, s.at+1)
	s.stage, s.at = askTitle, s.at-1
}

// wholeQuestion takes the statement in EARS, or in any words that the converter can read.
func (s *state) wholeQuestion() question {
	d := s.current()
	step := Step{Question: "How should it read?", Default: d.text(), Help: []string{
		"WHERE opens a feature, WHILE a state, WHEN an event, and IF … THEN a fault. Your own words will do as well.",
	}}
	return question{step, func(answer string) error {
		sentence := wholeStatement(answer)
		if sentence == nil {
			read := rewrite.Sentence(answer, rewrite.Options{System: d.system, Terse: true, Draft: true}).Statements
			if len(read) != 1 {
				return errors.New(`that is not one requirement; say who SHALL do what, as in "the system SHALL send a receipt"`)
			}
			sentence = read[0].Sentence
		}
		d.restate(sentence)
		s.doubts = nil
		d.accepted, s.jump = d.text() == answer, askSeen
		return nil
	}}
}

const seenQuestion = "what would the user see happen?"

// isCircular reports a response that only allows what the trigger asks for.
func (d *draft) isCircular() bool {
	frame := meaning.Read(d.parsed())
	return d.action != "" && (d.action == d.placeholder || frame.IsCircular() || d.echoesDeed())
}

// echoesDeed reports "WHEN a user uploads a file, … SHALL upload the file". validate lets that pass, but here there is someone to ask.
func (d *draft) echoesDeed() bool {
	verb, _ := english.MainVerb(english.ClauseOf(d.clauses[syntax.When]))
	return d.has[syntax.When] && english.Words(verb.Subject).IsPerson() && len(verb.Rest) > 0 && len(verb.Rest) <= 3 &&
		d.action == verb.Lemma+" "+english.Anaphor(verb.Rest).String()
}

func (s *state) seenQuestion() question {
	d := s.current()
	step := Step{Question: english.Capitalise(seenQuestion), Lead: d.lead(ActionPart), Optional: true, Help: []string{
		`So far the response only allows what is asked for. Name a result: "send a reset link within 30 seconds".`,
		"With no answer, it is kept as an open question.",
	}}
	return question{step, func(answer string) error {
		if !isNo(answer) && answer != "" {
			d.set(ActionPart, answer)
		}
		if d.isCircular() {
			d.clarify = append(slices.Clip(d.clarify), seenQuestion)
		}
		return nil
	}}
}

// lacksStart reports a function that names nothing for a tester to do. A quality has no trigger by nature.
func (d *draft) lacksStart() bool {
	if d.action == "" || slices.Contains(d.has[:], true) || d.isQuality() || strings.HasPrefix(d.action, "not ") {
		return false
	}
	table := cases.Of(d.parsed())
	return len(table.Tests) == 0 && cases.Verify(d.parsed(), "").Method != cases.Inspection
}

func (s *state) startQuestion() question {
	d := s.current()
	step := Step{Question: "What sets it off?", Lead: d.lead(TriggerPart), Optional: true, Help: []string{
		triggerHelp("user"), "With no answer, it holds all the time.",
	}}
	return question{step, func(answer string) error {
		if d.has[syntax.When] = !isNo(answer) && answer != ""; d.has[syntax.When] {
			d.set(TriggerPart, answer)
		}
		return nil
	}}
}

const periodQuestion = "over what period is it measured?"

// lacksPeriod reports a share of the time with nothing to say how long that time is. 0.1% of a year is nine hours.
func (d *draft) lacksPeriod() bool {
	action := english.Words(d.parsed().Tokens)
	hasShare := slices.ContainsFunc(english.Quantities(action), func(q english.Quantity) bool { return q.Dimension == english.Percent })
	return hasShare && availabilities.In(action) && !periods.In(action)
}

func (s *state) periodQuestion() question {
	d := s.current()
	step := Step{Question: english.Capitalise(periodQuestion), Lead: "measured over", Optional: true, Help: []string{
		`Such as "each calendar month". With no answer, it is kept as an open question.`,
	}}
	return question{step, func(answer string) error {
		period := english.Words(english.Tokenize(answer)).Trimmed()
		for period.At(0) == "measured" || period.At(0) == "over" || period.At(0) == "in" {
			period = period[1:]
		}
		switch {
		case isNo(answer) || len(period) == 0:
			d.clarify = append(slices.Clip(d.clarify), periodQuestion)
		case period.At(0) == "per" || strings.HasSuffix(period.At(0), "ly"):
			d.action += ", measured " + period.Lowered().String()
		default:
			d.action += ", measured over " + period.Lowered().String()
		}
		return nil
	}}
}
