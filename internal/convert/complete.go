package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// complete returns a copy of a document with the titles, priorities and criteria that the target demands.
// They are derived from the statements, and only where the source has none.
func (t Target) complete(doc *spec.Document) *spec.Document {
	if t.layout != spec.Canonical && t.layout != spec.OpenSpec && t.layout != spec.Gherkin {
		return doc
	}
	out := *doc
	out.Requirements = make([]*spec.Requirement, len(doc.Requirements))
	uses := map[string]int{}
	var derived []*spec.Requirement
	designer := cases.NewSet(doc)
	for i, original := range doc.Requirements {
		r := *original
		out.Requirements[i] = &r
		if r.Title.Empty() && r.Statement != nil {
			r.Title, derived = source.Unplaced(Title(r.Statement.Syntax.First())), append(derived, &r)
		}
		uses[r.Title.Plain]++
		if t.layout == spec.OpenSpec {
			t.place(&r)
		}
		if t.layout == spec.Canonical {
			completeCanonical(&r, designer)
		} else {
			r.Criteria = slices.Concat(r.Criteria, t.scenarios(&r, designer, doc.Layout))
			nameScenarios(&r)
		}
	}
	for _, r := range derived {
		if uses[r.Title.Plain] > 1 {
			r.Title = source.Unplaced(conditioned(r.Title.Plain, r.Statement.Syntax.First()))
		}
	}
	if t.layout == spec.OpenSpec && spec.IsMainSpec(t.path) {
		out.Removed, out.Renamed = nil, nil
		out.Sections = slices.DeleteFunc(slices.Clone(doc.Sections), func(s spec.Section) bool {
			return strings.HasSuffix(s.Title.Plain, "ED Requirements")
		})
	}
	out.Supporting = slices.Clone(doc.Supporting)
	for i, story := range doc.Supporting {
		if t.layout == spec.Gherkin && story.Role == spec.Story {
			out.Supporting[i] = new(*story)
			out.Supporting[i].Criteria = slices.Clone(story.Criteria)
			nameScenarios(out.Supporting[i])
		}
	}
	return &out
}

// At returns the target for a file at a path. OpenSpec takes only delta sections in a change, and none in a main specification.
func (t Target) At(path string) Target {
	t.path = path
	return t
}

func (t Target) place(r *spec.Requirement) {
	if _, isChange := spec.ChangeOf(t.path); isChange {
		r.Delta = cmp.Or(r.Delta, "ADDED")
	} else if spec.IsMainSpec(t.path) {
		r.Delta = ""
	}
}

func completeCanonical(r *spec.Requirement, designer *cases.Set) {
	statement := cmp.Or(r.Statement, spec.NewStatement(source.Unplaced("?"))).Syntax
	if _, known := spec.ParsePriority(r.Priority.Plain); !known {
		priority := cmp.Or(rankedPriority(r.Priority.Plain), Priority(statement.First()))
		if !r.Priority.Empty() {
			r.Attributes = withAttribute(r.Attributes, "Source Priority", r.Priority.Plain)
		}
		r.Priority = source.Unplaced(string(priority))
	}
	if len(r.Criteria) == 0 {
		for i := range statement.Sentences {
			r.Criteria = append(r.Criteria, designer.Table(r, &statement.Sentences[i]).Criteria()...)
		}
	}
}

// rankedPriority returns the MoSCoW priority that stands where a rank such as "High" or "P2" does in its own scale.
func rankedPriority(rank string) spec.Priority {
	first, _, _ := strings.Cut(strings.ToLower(rank), " ")
	switch first {
	case "critical", "highest", "high", "essential", "mandatory", "p0", "p1":
		return spec.Must
	case "medium", "normal", "desirable", "p2":
		return spec.Should
	case "low", "lowest", "optional", "p3", "p4":
		return spec.Could
	}
	return ""
}

// scenarios derives the scenarios of a requirement. Where the author wrote some, they stand for the normal case,
// and only a feature file that is new gains the others.
func (t Target) scenarios(r *spec.Requirement, designer *cases.Set, from spec.Layout) []spec.Criterion {
	written := len(r.Criteria) > 0
	if r.Statement == nil || written && (t.layout != spec.Gherkin || from == spec.Gherkin) {
		return nil
	}
	var scenarios []spec.Criterion
	for i := range r.Statement.Syntax.Sentences {
		sentence := &r.Statement.Syntax.Sentences[i]
		derived := designer.Table(r, sentence).Scenarios(t.layout == spec.Gherkin)
		if len(derived) == 0 {
			derived = []spec.Criterion{{Text: source.Unplaced("Then " + syntax.Clarify("what is the outcome?"))}}
		}
		for _, scenario := range derived {
			isNormal := scenario.Title.Empty()
			if isNormal {
				scenario.Title = source.Unplaced(Title(sentence))
			}
			if !written || !isNormal && !cases.IsAmong(scenario, r.Criteria) {
				scenarios = append(scenarios, scenario)
			}
		}
	}
	return scenarios
}

// nameScenarios gives each scenario a name of its own.
func nameScenarios(r *spec.Requirement) {
	uses := map[string]int{}
	for i := range r.Criteria {
		c := &r.Criteria[i]
		if c.Title.Empty() {
			name(c)
		}
		if uses[c.Title.Plain]++; uses[c.Title.Plain] > 1 {
			c.Title = source.Unplaced(fmt.Sprintf("%s (%d)", c.Title.Plain, uses[c.Title.Plain]))
		}
	}
}

// name gives a criterion a title: the words before its first step, or else its outcome, or else its last condition.
func name(c *spec.Criterion) {
	steps := c.Steps()
	if len(steps) > 1 && steps[0].Keyword == "" {
		c.Title, c.Text = source.Unplaced(steps[0].Text), source.Unplaced(spec.JoinSteps(steps[1:]))
		// "Case 1" only counts, and so gains a name.
		if label := english.Tokenize(strings.TrimRight(steps[0].Text, ":. ")); len(label) == 2 && label[1].Kind == english.Number {
			c.Title = source.Unplaced(label[0].Text + " " + label[1].Text + ": " + stepsTitle(steps[1:]))
		}
		return
	}
	c.Title = source.Unplaced(stepsTitle(steps))
}

func stepsTitle(steps []spec.Step) string {
	text := "Scenario"
	for _, step := range steps {
		if !strings.HasPrefix(step.Text, "[") {
			text = step.Text
		}
		if step.Keyword == "Then" {
			break
		}
	}
	return english.Capitalise(headline(english.ClauseOf(text)).String())
}
