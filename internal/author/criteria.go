package author

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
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
			response := draft{system: s.current().system}
			response.set(ActionPart, answer)
			if s.errorAction = response.action; s.errorAction == "" || !s.room.criteria {
				s.settleErrorCase(!s.room.criteria)
			}
			return nil
		}}
	case askErrorPlace:
		fault := s.errorDraft()
		return question{Step{Question: "Where should the error case go?", Default: "criterion", Choices: []Choice{
			{Key: "criterion", Label: "Into this requirement, as a criterion", Detail: []string{s.errorCriterion()}},
			{Key: "requirement", Label: "Into an IF … THEN requirement of its own", Detail: []string{fault.text()}},
		}}, func(key string) error {
			s.settleErrorCase(key == "requirement")
			return nil
		}}
	case askCriteria:
		return s.criteriaMenu()
	case askOutcome:
		return s.outcomeQuestion()
	case askWhich:
		return s.whichCriterion()
	}
	return s.writeCriterion()
}

// errorDraft returns the error case as a requirement, under the same feature and state.
func (s *state) errorDraft() draft {
	d := s.current()
	fault := draft{has: d.has, clauses: d.clauses, system: d.system, action: s.errorAction, derived: true}
	fault.has[syntax.When] = false
	fault.addClause(syntax.If, s.errorCase)
	return fault
}

// errorCriterion returns the error case as a criterion, with the requirement's own trigger.
func (s *state) errorCriterion() string {
	d, fault := s.current(), s.errorDraft()
	fault.has[syntax.When] = d.has[syntax.When]
	outcome := syntax.Clarify("what happens in this case?")
	if s.errorAction == "" {
		fault.action = d.action
	} else {
		outcome = cases.Outcome(fault.parsed())
	}
	steps := cases.Of(fault.parsed()).Criteria()[0].Steps()
	if then := slices.IndexFunc(steps, func(step spec.Step) bool { return step.Keyword == "Then" }); then >= 0 {
		steps = steps[:then]
	}
	return spec.JoinSteps(append(steps, spec.Step{Keyword: "Then", Text: outcome}))
}

func (s *state) settleErrorCase(ownRequirement bool) {
	s.errorSettled = true
	switch {
	case !ownRequirement:
		s.current().errorCriterion = s.errorCriterion()
	case s.errorAction == "":
		d := s.current()
		d.clarify = append(slices.Clip(d.clarify), "what happens if "+s.errorCase+"?")
	default:
		s.drafts = append(s.drafts, s.errorDraft())
	}
}

// allCriteria returns the criteria as they were edited, or else as they are proposed: normal, error, then the others.
func (d *draft) allCriteria() []string {
	if d.criteria != nil || d.action == "" {
		return d.criteria
	}
	var texts []string
	derived := cases.Of(d.parsed()).Criteria()
	for i := range derived {
		if i == 0 || !isNonEvent(&derived[i], &derived[0]) {
			texts = append(texts, derived[i].Text.Plain)
		}
	}
	if d.errorCriterion != "" {
		texts = slices.Insert(texts, 1, d.errorCriterion)
	}
	return texts
}

// isNonEvent reports whether a criterion only asks what happens when the trigger does not come.
// Nearly always the answer is "nothing", so it is worth asking only at a limit.
func isNonEvent(criterion, normal *spec.Criterion) bool {
	steps := criterion.Steps()
	_, open := cutOpenOutcome(criterion.Text.Plain)
	return open && len(steps) > 0 && steps[0] == normal.Steps()[0] && !hasFigure(criterion.Text.Plain)
}

func hasFigure(text string) bool { return len(english.Quantities(english.Tokenize(text))) > 0 }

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
		if answer != "" {
			criteria[s.criterion] = situation + ", then " + english.Decapitalise(trimEnd(cutStart(answer, "then")))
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
		criteria[s.criterion] = english.Capitalise(trimEnd(answer))
		d.criteria = criteria
		return checkSteps(criteria[s.criterion])
	}}
}

func checkSteps(text string) error {
	steps := (&spec.Criterion{Text: source.Unplaced(text)}).Steps()
	for _, keyword := range []string{"Given", "When", "Then"} {
		if !slices.ContainsFunc(steps, func(step spec.Step) bool { return step.Keyword == keyword }) {
			return errors.New(`it has no "` + strings.ToLower(keyword) + `"; write "Given …, when …, then …", with the commas`)
		}
	}
	return nil
}
