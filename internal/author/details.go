package author

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
)

// detailQuestion returns one of the questions on what stands around the statement.
func (s *state) detailQuestion() question {
	switch s.stage {
	case askTitle:
		d := s.current()
		return question{Step{Question: "What is its title?", Default: d.name()}, store(&d.title)}
	case askKind:
		return s.kindQuestion()
	case askArea:
		return s.areaQuestion()
	case askStory:
		return optionalText(&s.story, "Who wants this, and why?",
			`A user story, such as "As a guest, I want a receipt, so that I can claim the cost".`)
	case askPriority:
		return s.priorityQuestion()
	case askDepends:
		return question{Step{Question: "Does it depend on other requirements?", Choices: s.dependable(), Several: true,
			Optional: true}, store(&s.depends)}
	case askAssumptions:
		return optionalText(&s.assumptions, "Have you assumed anything?", `It goes into the Notes. Put ";" between several.`)
	case askQuestions:
		return optionalText(&s.questions, "Is there a question for a stakeholder?", `It goes into the Notes. Put ";" between several.`)
	case askConfirm:
		return s.confirmQuestion()
	}
	return question{Step: Step{Result: s.blocks()}}
}

// confirmQuestion shows the result. After the short road it also leads to the questions that were not asked.
func (s *state) confirmQuestion() question {
	label := "Yes, print it"
	if s.setup.Path != "" {
		label = "Yes, add it to " + s.setup.Path
	}
	step := Step{Question: "Is this right?", Result: s.blocks(), Default: "yes",
		Choices: []Choice{{Key: "yes", Label: label}, {Key: "no", Label: "No, go back"}}}
	open := 0
	for i := range s.drafts {
		open += len(s.drafts[i].openConcerns())
	}
	if open > 0 {
		step.Choices = append(step.Choices, Choice{Key: "more",
			Label: "Ask me what else could go wrong (" + english.Counted(open, "question") + ")"})
	}
	if !s.guided && s.room.criteria {
		step.Choices = append(step.Choices, Choice{Key: "criteria", Label: "Change the criteria"})
	}
	if !s.guided && (s.room.title || s.room.priority || s.room.kinds || len(s.areas()) > 0) {
		step.Choices = append(step.Choices, Choice{Key: "details", Label: "Change the title, priority, place or notes"})
	}
	return question{step, func(key string) error {
		if s.declined = key == "no"; key == "yes" || s.declined {
			return nil
		}
		s.revisits, s.at, s.jump, s.concernsLeft = key, 0, askConcern, 0
		if key == "more" {
			s.concernsLeft = open
		}
		return nil
	}}
}

func optionalText(target *string, text, help string) question {
	return question{Step{Question: text, Help: []string{help}, Default: *target, Optional: true}, func(answer string) error {
		if !isNo(answer) {
			*target = answer
		}
		return nil
	}}
}

// name returns the title that was given, or else one in the statement's own words.
func (d *draft) name() string {
	if d.action == "" {
		return d.title
	}
	return cmp.Or(d.title, convert.Title(d.parsed()))
}

func (s *state) kindQuestion() question {
	step := Step{Question: "Is it about what the system does, or how well?", Default: "functional", Choices: []Choice{
		{Key: "functional", Label: "Functional: something that it does"},
		{Key: "non-functional", Label: "Non-functional: speed, capacity, security, availability and the like"},
	}}
	if s.isNonFunctional() {
		step.Default = "non-functional"
	}
	return question{step, store(&s.kind)}
}

// isNonFunctional returns the author's choice, or else a guess.
// A script must be able to count on its ID's prefix, so there is no guess where nothing is asked.
func (s *state) isNonFunctional() bool {
	return s.kind == "non-functional" || s.kind == "" && s.setup.Given.Shall == "" && s.room.kinds && s.drafts[0].isQuality()
}

// areas lists the groups or feature areas that the requirement could join.
func (s *state) areas() []Choice {
	var areas []Choice
	seen := map[string]bool{"": true}
	for _, r := range s.setup.Target.Doc.Requirements {
		area := Choice{Key: r.Area, Label: r.Area}
		if r.Group != nil {
			area = Choice{Key: groupKey(r.Group), Label: groupKey(r.Group) + ": " + cmp.Or(r.Group.Title.Plain, r.Group.Story.Plain)}
		}
		if !seen[area.Key] && (r.Group != nil || r.NonFunctional == s.isNonFunctional()) {
			seen[area.Key], areas = true, append(areas, area)
		}
	}
	if len(areas) == 1 && s.setup.Target.Doc.Layout != spec.Kiro {
		return nil
	}
	return areas
}

func groupKey(group *spec.Group) string { return "Requirement " + group.ID.Plain }

func (s *state) areaQuestion() question {
	last := Choice{Key: "end", Label: "At the end"}
	if s.setup.Target.Doc.Layout == spec.Kiro {
		last.Label = "At the end, under a new heading"
	}
	step := Step{Question: "Where in the file does it belong?", Choices: append([]Choice{last}, s.areas()...),
		Default: cmp.Or(s.area, last.Key)}
	return question{step, func(key string) error {
		if s.area = key; key == last.Key {
			s.area = ""
		}
		return nil
	}}
}

func (s *state) priorityQuestion() question {
	return question{Step{Question: "How much does it matter?", Default: strings.ToLower(string(s.priority)), Choices: []Choice{
		{Key: "must", Label: "Must: no release without it"},
		{Key: "should", Label: "Should: important, but there is a way round"},
		{Key: "could", Label: "Could: welcome if there is time"},
		{Key: "won't", Label: "Won't: agreed to be left out this time"},
	}}, func(key string) error {
		s.priority, _ = spec.ParsePriority(key)
		return nil
	}}
}

// dependable lists the file's requirements that have IDs.
func (s *state) dependable() []Choice {
	var choices []Choice
	for _, r := range s.setup.Target.Doc.Requirements {
		about := r.Title.Plain
		if about == "" && r.Statement != nil {
			about = r.Statement.Text.Plain
		}
		if !r.ID.Empty() {
			choices = append(choices, Choice{Key: r.ID.Plain, Label: r.ID.Plain + ": " + about})
		}
	}
	return choices
}
