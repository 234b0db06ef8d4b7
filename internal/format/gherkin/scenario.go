package gherkin

import (
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/earsmith/earsmith/internal/spec"
)

// addScenario adds a criterion for each run of a scenario under a Rule.
func (r *reader) addScenario(requirement *spec.Requirement, scenario *messages.Scenario) {
	first := len(requirement.Criteria)
	runs := r.runs[scenario.Id]
	if len(runs) == 0 {
		runs = []*messages.Pickle{unfilled(scenario)}
	}
	for _, run := range runs {
		r.addRun(requirement, scenario, run)
	}
	id, tags := r.takeID(scenario.Tags)
	requirement.Criteria[first].ID = id
	about := strings.TrimSpace(scenario.Description)
	for _, tag := range tags {
		if tag.Name == doneTag {
			requirement.Criteria[first].Done = true
		} else if tag.Name != inferredTag {
			about += " " + tag.Name
		}
	}
	if about != "" {
		requirement.Notes = append(requirement.Notes, standIn(scenario.Name+": "+about, requirement.Criteria[first].Span))
	}
}

// unfilled returns the steps of a Scenario Outline whose Examples have no rows, as they stand.
func unfilled(scenario *messages.Scenario) *messages.Pickle {
	run := &messages.Pickle{Name: scenario.Name}
	for _, step := range scenario.Steps {
		run.Steps = append(run.Steps, &messages.PickleStep{Text: step.Text, Type: messages.PickleStepType(step.KeywordType)})
	}
	return run
}

// addRun adds one run of a scenario as a criterion, with English keywords whatever the file's language.
func (r *reader) addRun(requirement *spec.Requirement, scenario *messages.Scenario, run *messages.Pickle) {
	span := r.file.TextOf(r.file.LineSpan(int(scenario.Location.Line))).Whole()
	if n := len(scenario.Steps); n > 0 {
		span.End = r.file.LineSpan(int(scenario.Steps[n-1].Location.Line)).End
	}
	var steps []spec.Step
	current := ""
	for _, step := range run.Steps {
		keyword := keywordOf(step.Type)
		if current != "" && (keyword == "" || keyword == current) {
			keyword = "And"
		} else {
			current = keyword
		}
		steps = append(steps, spec.Step{Keyword: keyword, Text: step.Text})
		for _, note := range argumentNotes(step) {
			requirement.Notes = append(requirement.Notes, standIn(note, span))
		}
	}
	requirement.Span.End = max(requirement.Span.End, span.End)
	requirement.Criteria = append(requirement.Criteria, spec.Criterion{
		Title: r.place(scenario.Location, run.Name), Text: standIn(spec.JoinSteps(steps), span), Span: span,
		Inferred: slices.ContainsFunc(run.Tags, func(tag *messages.PickleTag) bool { return tag.Name == inferredTag }),
	})
}

func keywordOf(kind messages.PickleStepType) string {
	switch kind {
	case messages.PickleStepType_CONTEXT:
		return "Given"
	case messages.PickleStepType_ACTION:
		return "When"
	case messages.PickleStepType_OUTCOME:
		return "Then"
	}
	return ""
}

// ArgumentNote opens each note that holds a step's table or doc string.
const ArgumentNote = "Data of the step "

func argumentNotes(step *messages.PickleStep) []string {
	if step.Argument == nil {
		return nil
	}
	var notes []string
	if text := step.Argument.DocString; text != nil {
		notes = append(notes, fmt.Sprintf("%s“%s”: %s", ArgumentNote, step.Text, text.Content))
	}
	if table := step.Argument.DataTable; table != nil {
		var rows []string
		for _, row := range table.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, cell.Value)
			}
			rows = append(rows, strings.Join(cells, " | "))
		}
		notes = append(notes, fmt.Sprintf("%s“%s”: %s", ArgumentNote, step.Text, strings.Join(rows, "; ")))
	}
	return notes
}
