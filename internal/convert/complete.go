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
// gaps says of each requirement in the copy what no criterion could be derived for.
func (t Target) complete(doc *spec.Document) (whole *spec.Document, gaps map[*spec.Requirement][]string) {
	if t.layout != spec.Canonical && t.layout != spec.OpenSpec && t.layout != spec.Gherkin {
		return doc, nil
	}
	gaps = map[*spec.Requirement][]string{}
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
			gaps[&r] = completeCanonical(&r, designer)
		} else {
			gaps[&r] = t.addScenarios(&r, designer, doc.Layout)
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
	return &out, gaps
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

func completeCanonical(r *spec.Requirement, designer *cases.Set) (gaps []string) {
	statement := cmp.Or(r.Statement, spec.NewStatement(source.Unplaced("?"))).Syntax
	if _, known := spec.ParsePriority(r.Priority.Plain); !known {
		priority := cmp.Or(rankedPriority(r.Priority.Plain), Priority(statement.First()))
		if !r.Priority.Empty() {
			r.Attributes = withAttribute(r.Attributes, "Source Priority", r.Priority.Plain)
		}
		r.Priority = source.Unplaced(string(priority))
	}
	if len(r.Criteria) == 0 {
		var questions []spec.Criterion
		for i := range statement.Sentences {
			table := designer.Table(r, &statement.Sentences[i])
			if gaps = append(gaps, table.Gaps...); len(table.Tests) == 0 {
				questions = append(questions, table.Criteria()...)
			} else {
				r.Criteria = append(r.Criteria, table.Criteria()...)
			}
		}
		if r.Criteria == nil { // the layout demands one
			r.Criteria = questions[:min(len(questions), 1)]
		}
	}
	return gaps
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

// addScenarios derives the scenarios of a requirement, and returns what has none. Where the author wrote some,
// they stand for the normal case, and only a feature file that is new gains the others.
func (t Target) addScenarios(r *spec.Requirement, designer *cases.Set, from spec.Layout) (gaps []string) {
	written, isGherkin := r.Criteria, t.layout == spec.Gherkin
	r.Criteria = slices.Clone(written)
	if r.Statement == nil || len(written) > 0 && (!isGherkin || from == spec.Gherkin) {
		return nil
	}
	sentences := r.Statement.Syntax.Sentences
	if isGherkin && len(r.Statement.Syntax.Annotations) > 0 {
		sentences, gaps = nil, []string{"no test: the statement has an open question; answer it first"}
	}
	for i := range sentences {
		var table cases.Table
		if len(written) > 0 {
			table = designer.Unusual(r, &sentences[i], len(written))
		} else if table = designer.Table(r, &sentences[i]); len(table.Cases) == 0 {
			gaps = append(gaps, "no test: "+strings.Join(table.Notes, "; "))
		}
		gaps = append(gaps, table.Gaps...)
		for _, scenario := range table.Scenarios(isGherkin) {
			if scenario.Title.Empty() {
				scenario.Title = source.Unplaced(Title(&sentences[i]))
			}
			if !cases.IsAmong(scenario, written) {
				r.Criteria = append(r.Criteria, scenario)
			}
		}
	}
	switch {
	case len(written) > 0:
		return nil
	case isGherkin:
		for _, gap := range gaps {
			if note := english.Capitalise(gap); !slices.ContainsFunc(r.Notes, func(n source.Text) bool { return n.Plain == note }) {
				r.Notes = append(slices.Clip(r.Notes), source.Unplaced(note))
			}
		}
	case len(r.Criteria) == 0:
		r.Criteria = []spec.Criterion{{Title: r.Title, Text: source.Unplaced("Then " + syntax.Clarify("what is the outcome?"))}}
	}
	return gaps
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
