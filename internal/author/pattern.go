package author

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/syntax"
)

// patternQuestion returns one of the questions that lead to a pattern.
func (s *state) patternQuestion() question {
	d := s.current()
	switch s.stage {
	case askIdea:
		return question{Step{
			Question: "What is the idea?",
			Help:     []string{`Say it in your own words, such as "Users need to be able to reset their password".`},
		}, s.takeIdea}
	case askGist:
		q := s.partQuestion(ActionPart, "What should the system do?", "The core action is enough for now.")
		if s.unread != "" {
			q.Help = []string{s.unread + ` Start with a verb, as in "send a receipt".`}
		}
		return q
	case askOptional:
		return d.clauseQuestion(syntax.Where, "Is it part of every installation, or an optional feature?",
			Choice{Key: "mandatory", Label: "Every installation has it"},
			Choice{Key: "optional", Label: "Only those with a certain feature, licence or setting"})
	case askMoment:
		q := d.momentQuestion()
		if warnings, _ := s.judge(d); slices.ContainsFunc(warnings, lacksTrigger) {
			q.Help = []string{"The action sounds like a reaction to something."}
		}
		return q
	case askConditional:
		return d.clauseQuestion(syntax.While, "Does that always apply, or only in a certain state?",
			Choice{Key: "always", Label: "Always"},
			Choice{Key: "state", Label: `Only while something is true, such as "the user is signed in"`})
	case askErrorCase:
		return question{Step{
			Question: "Is there an error case to handle?", Lead: "IF", Optional: true,
			Help: []string{`Say what could go wrong, such as "the email address is unknown".`},
		}, func(answer string) error {
			var fault draft
			fault.set(FaultPart, answer)
			if s.errorCase = fault.clauses[syntax.If]; isNo(answer) {
				s.errorCase = ""
			}
			return nil
		}}
	}
	return s.choosePattern()
}

// isNo reports whether an answer to a question that takes free text means that there is nothing to say.
func isNo(answer string) bool { return refusals.Has(strings.ToLower(wordsOf(answer).String())) }

// clauseQuestion asks whether the statement takes a kind of clause.
func (d *draft) clauseQuestion(kind syntax.ClauseKind, text string, no, yes Choice) question {
	step := Step{Question: text, Choices: []Choice{no, yes}, Default: no.Key}
	if d.has[kind] {
		step.Default = yes.Key
	}
	return question{step, func(key string) error {
		d.has[kind] = key == yes.Key
		return nil
	}}
}

// momentQuestion offers the fault first, because nearly every fault is also an event.
func (d *draft) momentQuestion() question {
	step := Step{Question: "When should it do this?", Default: "none", Choices: []Choice{
		{Key: "fault", Label: "When something goes wrong: a failure, bad input, a limit passed"},
		{Key: "event", Label: "When something happens in normal use: a click, a message, a timer"},
		{Key: "none", Label: "At no particular moment: it holds all the time"},
	}}
	if d.has[syntax.If] {
		step.Default = "fault"
	} else if d.has[syntax.When] {
		step.Default = "event"
	}
	return question{step, func(key string) error {
		if key != step.Default {
			has := d.has
			has[syntax.If], has[syntax.When] = key == "fault", key == "event"
			d.reshape(has)
		}
		return nil
	}}
}

// reshape changes the kinds of clause. A new kind that has no text takes that of a kind that goes.
func (d *draft) reshape(has [syntax.If + 1]bool) {
	old := d.has
	for _, added := range clauseKinds() {
		for _, gone := range clauseKinds() {
			if has[added] && d.clauses[added] == "" && old[gone] && !has[gone] {
				d.clauses[added], old[gone] = d.clauses[gone], false
			}
		}
	}
	d.has = has
}

func (s *state) choosePattern() question {
	d := s.current()
	recommended := d.sentence().Shape()
	step := Step{
		Question: "Which pattern?", Default: string(recommended),
		Help: []string{recommended.Title() + " is recommended, because " + d.reason() + "."},
	}
	for _, pattern := range syntax.Patterns() {
		lesson := s.setup.Lesson(pattern)
		step.Choices = append(step.Choices, Choice{
			Key: string(pattern), Label: pattern.Title() + ": " + lesson.Template,
			Detail: []string{lesson.Summary, "Example: " + lesson.Example},
		})
	}
	if s.at > 0 {
		step.Question = "The idea holds another requirement. Which pattern does that one take?"
		step.Choices = append(step.Choices, Choice{Key: "drop", Label: "None: leave this requirement out"})
	}
	return question{step, func(key string) error {
		if key == "drop" {
			s.dropDraft()
		} else if pattern := syntax.Pattern(key); pattern != recommended {
			d.reshape(clausesOf(pattern, d.has))
		}
		return nil
	}}
}

// clausesOf returns the kinds of clause that a pattern takes. Complex adds to those that there are.
func clausesOf(pattern syntax.Pattern, now [syntax.If + 1]bool) (has [syntax.If + 1]bool) {
	if pattern == syntax.Complex {
		now[syntax.While] = now[syntax.While] || !now[syntax.Where]
		now[syntax.When] = !now[syntax.If]
		return now
	}
	for _, kind := range clauseKinds() {
		has[kind] = kind.Pattern() == pattern
	}
	return has
}

// reason says which of the answers make the pattern.
func (d *draft) reason() string {
	var reasons []string
	for kind, reason := range []string{
		"belongs to an optional feature (WHERE)", "holds only during a state (WHILE)",
		"starts with an event (WHEN)", "answers something that goes wrong (IF … THEN)",
	} {
		if d.has[kind] {
			reasons = append(reasons, reason)
		}
	}
	if len(reasons) == 0 {
		return "the behaviour always holds, with no trigger or condition"
	}
	return "the behaviour " + strings.Join(reasons, " and ")
}
