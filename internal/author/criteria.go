package author

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// criteriaQuestion returns one of the questions on the error case and the criteria.
func (s *state) criteriaQuestion() question {
	switch s.stage {
	case askErrorAction:
		return question{Step{
			Question: "What should happen if " + s.errorCase + "?", Lead: s.current().lead(ActionPart), Optional: true,
			Help: []string{"With no answer, it is kept as an open question."},
		}, func(answer string) error {
			s.errorAction = answer
			if e := s.current().exception(s.errorCase, answer); e.requirement.action == "" || e.criterion == "" || !s.room.criteria {
				s.errorSettled = true
				s.settle(e, false)
			}
			return nil
		}}
	case askErrorPlace:
		e := s.current().exception(s.errorCase, s.errorAction)
		return question{Step{Question: "Where should the error case go?", Default: "criterion", Choices: []Choice{
			{Key: "criterion", Label: "Into this requirement, as a criterion", Detail: []string{e.criterion}},
			{Key: "requirement", Label: "Into an IF … THEN requirement of its own", Detail: []string{e.requirement.text()}},
		}}, func(key string) error {
			s.errorSettled = true
			s.settle(e, key == "requirement")
			return nil
		}}
	case askConcern:
		return s.concernQuestion()
	case askCriteria:
		return s.criteriaMenu()
	case askOutcome:
		return s.outcomeQuestion()
	case askWhich:
		return s.whichCriterion()
	}
	return s.writeCriterion()
}

// allCriteria returns the criteria as they were edited, or else as they are proposed: normal, exceptions, then the others.
func (d *draft) allCriteria() []string {
	if d.criteria != nil || d.action == "" {
		return d.criteria
	}
	var texts []string
	for _, c := range cases.Of(d.parsed()).Proposals() {
		if slices.Contains(d.openQuestions(), seenQuestion) && c.Applies {
			c.Then = []string{syntax.Clarify(seenQuestion)}
		}
		texts = append(texts, c.String())
	}
	return slices.Insert(texts, min(len(texts), 1), d.exceptions...)
}

// cutOpenOutcome returns what stands before an outcome that is only a question.
func cutOpenOutcome(criterion string) (situation string, open bool) {
	situation, _, open = strings.Cut(criterion, ", then [CLARIFY")
	return situation, open
}

func hasOpenOutcome(criterion string) bool {
	_, open := cutOpenOutcome(criterion)
	return open
}

func (s *state) criteriaMenu() question {
	criteria := s.current().allCriteria()
	step := Step{Question: "How will a tester know that it works?", Criteria: criteria, Default: "accept", Choices: []Choice{
		{Key: "accept", Label: "Accept these criteria"}, {Key: "edit", Label: "Edit one"}, {Key: "add", Label: "Add one"},
	}}
	if len(criteria) > 1 {
		step.Choices = append(step.Choices, Choice{Key: "drop", Label: "Drop one"})
	}
	if slices.ContainsFunc(criteria, hasOpenOutcome) {
		step.Choices = append(step.Choices, Choice{Key: "fill", Label: "Fill in the outcomes marked [CLARIFY]"})
	} else if len(criteria) == 1 {
		step.Help = []string{"This is the normal case. Add one for any error or limit that matters."}
	}
	return question{step, func(key string) error {
		s.dropping = key == "drop"
		switch {
		case key == "fill":
			s.jumpToOpenOutcome(0)
		case key == "add":
			s.jump, s.criterion = askCriterion, len(criteria)
		case key == "edit" && len(criteria) == 1:
			s.jump, s.criterion = askCriterion, 0
		case key != "accept":
			s.jump = askWhich
		}
		return nil
	}}
}

// jumpToOpenOutcome goes to the first open outcome from an index on, or else back to the list.
func (s *state) jumpToOpenOutcome(from int) {
	s.jump = askCriteria
	if i := slices.IndexFunc(s.current().allCriteria()[from:], hasOpenOutcome); i >= 0 {
		s.jump, s.criterion = askOutcome, from+i
	}
}

func (s *state) outcomeQuestion() question {
	d := s.current()
	criteria := slices.Clone(d.allCriteria())
	situation, _ := cutOpenOutcome(criteria[s.criterion])
	step := Step{Question: situation + ", what happens?", Lead: "then", Optional: true, Help: []string{
		`Say what a tester would see, such as "the system shows a warning". With no answer, it stays open.`,
	}}
	return question{step, func(answer string) error {
		seen := wordsOf(answer)
		if seen.At(0) == "then" {
			seen = seen[1:]
		}
		if len(seen) > 0 {
			criteria[s.criterion] = situation + ", then " + seen.Lowered().String()
			d.criteria = criteria
		}
		s.jumpToOpenOutcome(s.criterion + 1)
		return nil
	}}
}

func (s *state) whichCriterion() question {
	d := s.current()
	criteria := d.allCriteria()
	step := Step{Question: "Which one do you want to edit?"}
	if s.dropping {
		step.Question = "Which one do you want to drop?"
	}
	for i, text := range criteria {
		step.Choices = append(step.Choices, Choice{Key: strconv.Itoa(i + 1), Label: text})
	}
	return question{step, func(key string) error {
		s.criterion = slices.IndexFunc(step.Choices, func(c Choice) bool { return c.Key == key })
		s.jump = askCriterion
		if s.dropping {
			d.criteria, s.jump = slices.Delete(slices.Clone(criteria), s.criterion, s.criterion+1), askCriteria
		}
		return nil
	}}
}

func (s *state) writeCriterion() question {
	d := s.current()
	criteria := slices.Clone(d.allCriteria())
	step := Step{Question: "How should the criterion read?", Help: []string{
		"Given what holds beforehand, when something happens, then what can be seen.",
		"Think of the normal case, an error, and each side of any limit.",
	}}
	if s.criterion < len(criteria) {
		step.Default = criteria[s.criterion]
	} else {
		step.Optional, criteria = true, append(criteria, "")
	}
	return question{step, func(answer string) error {
		s.jump = askCriteria
		if answer == "" {
			return nil
		}
		criteria[s.criterion] = english.Capitalise(wordsOf(answer).String())
		d.criteria = criteria
		if lacking, ok := d.hasAllSteps(criteria[s.criterion]); !ok {
			return errors.New(`it has no "` + strings.ToLower(lacking) + `"; write "Given …, when …, then …", with the commas`)
		}
		return nil
	}}
}
