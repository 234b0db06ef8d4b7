package author

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// room says which parts of a requirement a file has a place for.
type room struct{ title, priority, criteria, notes, attributes, kinds bool }

// roomIn finds out by trying to insert a requirement that has them all.
func roomIn(doc *spec.Document) room {
	word := source.Unplaced("Must")
	probe := &spec.Requirement{
		Title: word, Priority: word, Statement: spec.NewStatement(source.Unplaced("The system SHALL stop.")),
		Criteria: []spec.Criterion{{Text: word}}, Notes: []source.Text{word},
		Attributes: []spec.Attribute{{Name: dependsField, Value: word}},
	}
	insertion, _ := layout.Insert(doc, probe) // a file that takes no insertion was refused before the interview
	holds := func(part spec.Part) bool {
		what := probe.Losses(part)[0].What
		return !slices.ContainsFunc(insertion.Losses, func(loss spec.Loss) bool { return loss.What == what })
	}
	return room{
		title: holds(spec.TitlePart), priority: holds(spec.PriorityPart), criteria: holds(spec.CriteriaPart),
		notes: holds(spec.NotesPart), attributes: holds(spec.AttributesPart),
		kinds: doc.Layout == spec.Canonical || doc.Layout == spec.SpecKit || doc.Section(spec.NonFunctionalSection) != nil,
	}
}

const dependsField = "Depends on"

func (s *state) requirements() []*spec.Requirement {
	group := s.group()
	requirements := make([]*spec.Requirement, len(s.drafts))
	for i := range s.drafts {
		r := s.drafts[i].requirement()
		r.Priority, r.NonFunctional, r.Group = source.Unplaced(string(s.priority)), s.isNonFunctional(), group
		if group == nil {
			r.Area = s.area
		}
		if s.model != "" {
			r.Attributes = append(r.Attributes, spec.Attribute{
				Name: spec.WrittenBy, Value: source.Unplaced("model " + s.model + ", with the author"),
			})
		}
		if s.depends != "" {
			r.Attributes = append(r.Attributes, spec.Attribute{Name: dependsField, Value: source.Unplaced(s.depends)})
		}
		requirements[i] = r
	}
	first := requirements[0]
	if s.rationale != "" {
		first.Attributes = append(first.Attributes, spec.Attribute{Name: "Rationale", Value: source.Unplaced(s.rationale)})
	}
	first.Notes = slices.Concat(first.Notes, notes("Assumption", s.assumptions), notes("Open question", s.questions))
	return requirements
}

// group returns the Kiro group that the requirements join or start; nil in other layouts.
func (s *state) group() *spec.Group {
	doc := s.setup.Target.Doc
	for _, group := range doc.Groups {
		if groupKey(group) == s.area {
			return group
		}
	}
	if doc.Layout != spec.Kiro {
		return nil
	}
	return &spec.Group{Title: source.Unplaced(s.drafts[0].name()), Story: source.Unplaced(s.story)}
}

// openQuestions returns those that the statement still raises. It may have been reworded or split since they were asked.
func (d *draft) openQuestions() []string {
	return slices.DeleteFunc(slices.Clone(d.clarify), func(question string) bool {
		quoted := strings.Split(question, `"`)
		return len(quoted) >= 3 && !strings.Contains(d.text(), quoted[1]) ||
			question == seenQuestion && !d.isCircular() || question == periodQuestion && !d.lacksPeriod()
	})
}

func (d *draft) requirement() *spec.Requirement {
	text := d.text()
	for _, question := range d.openQuestions() {
		text += " " + syntax.Clarify(question)
	}
	r := &spec.Requirement{Title: source.Unplaced(d.name()), Statement: spec.NewStatement(source.Unplaced(text))}
	for _, criterion := range d.allCriteria() {
		r.Criteria = append(r.Criteria, spec.Criterion{Text: source.Unplaced(criterion)})
	}
	for _, note := range d.notes {
		r.Notes = append(r.Notes, source.Unplaced(note))
	}
	return r
}

// notes returns a note for each item of a list with semicolons.
func notes(label, list string) []source.Text {
	var texts []source.Text
	for item := range strings.SplitSeq(list, ";") {
		if item = strings.TrimSpace(item); item != "" {
			texts = append(texts, source.Unplaced(label+": "+item))
		}
	}
	return texts
}

func (s *state) blocks() string { return s.print(s.requirements()) }

// print writes requirements as canonical blocks, with the IDs that they would get.
func (s *state) print(requirements []*spec.Requirement) string {
	doc := s.setup.Target.Doc
	var ids []string
	if insertion, err := layout.Insert(doc, requirements[0]); err == nil && insertion.ID != "" {
		free := layout.FreeIDs(append(slices.Clip(doc.Requirements), &spec.Requirement{ID: source.Unplaced(insertion.ID)}))
		for ids = []string{insertion.ID}; len(ids) < len(requirements); {
			ids = append(ids, free(insertion.ID))
		}
	}
	return Blocks(requirements, ids)
}

// Blocks returns requirements as canonical blocks, under some IDs.
// One with no ID, or with a bare number such as Kiro gives, is numbered by its place.
func Blocks(requirements []*spec.Requirement, ids []string) string {
	numbered := layout.IDs(&spec.Document{Requirements: requirements}, spec.Canonical)
	blocks := make([]string, len(requirements))
	for i, original := range requirements {
		r := *original
		r.ID, r.Group = source.Unplaced(numbered[original]), nil
		if i < len(ids) && spec.LeadingID(ids[i]) > 0 {
			r.ID = source.Unplaced(ids[i])
		}
		blocks[i] = layout.Block(&r)
	}
	return strings.Join(blocks, "\n")
}

// rescued returns the blocks, with notes for all that was said and has found no place in them yet.
func (s *state) rescued() string {
	if s.idea == "" && s.unfinished == "" && s.current().action == "" {
		return ""
	}
	requirements := s.requirements()
	note := func(label, text string) {
		if text != "" && s.stage != done {
			requirements[0].Notes = append(requirements[0].Notes, source.Unplaced(label+": "+text))
		}
	}
	note("Idea", s.idea)
	if !s.errorSettled {
		note("Error case", s.errorCase)
		note("Response to the error case", s.errorAction)
	}
	note("Unfinished answer", s.unfinished)
	return s.print(requirements)
}
