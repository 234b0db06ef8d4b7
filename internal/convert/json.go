package convert

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// jsonVersion changes only when a field of the json target goes or changes its meaning.
const jsonVersion = 1

type jsonDocument struct {
	SchemaVersion int               `json:"schema_version"`
	Title         string            `json:"title"`
	Attributes    []jsonPair        `json:"attributes"`
	Sections      []jsonPair        `json:"sections"`
	Requirements  []jsonRequirement `json:"requirements"`
	Links         []jsonLink        `json:"links"`
}

type jsonPair struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type jsonLink struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Depends bool   `json:"depends"`
}

type jsonRequirement struct {
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
	// Pattern is null where the statement is not valid EARS.
	Pattern       *syntax.Pattern `json:"pattern"`
	Clauses       []jsonClause    `json:"clauses"`
	System        string          `json:"system"`
	Negated       bool            `json:"negated"`
	Responses     []string        `json:"responses"`
	Clarify       []string        `json:"clarify"`
	Priority      string          `json:"priority,omitempty"`
	Area          string          `json:"area,omitempty"`
	Story         string          `json:"story,omitempty"`
	NonFunctional bool            `json:"non_functional"`
	Change        string          `json:"change,omitempty"`
	Verification  string          `json:"verification,omitempty"`
	Criteria      []jsonCriterion `json:"criteria"`
	Notes         []string        `json:"notes"`
	Attributes    []jsonPair      `json:"attributes"`
}

type jsonClause struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type jsonCriterion struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
	Done  bool   `json:"done"`
}

func writeJSON(doc *spec.Document) ([]byte, error) {
	out := jsonDocument{
		SchemaVersion: jsonVersion, Title: doc.Title.Plain, Attributes: each(doc.Attributes, pairOf), Sections: []jsonPair{}, Links: []jsonLink{},
		Requirements: each(doc.Requirements, func(r *spec.Requirement) jsonRequirement { return viewRequirement(r, profile.For(doc.Layout)) }),
	}
	for _, section := range doc.Sections {
		if section.Body != "" {
			out.Sections = append(out.Sections, jsonPair{section.Title.Plain, section.Body})
		}
	}
	for _, link := range doc.Links {
		if !link.From.Empty() {
			out.Links = append(out.Links, jsonLink{link.From.Plain, link.To.Plain, link.Depends})
		}
	}
	var data bytes.Buffer
	err := escape.JSON(&data, out)
	return data.Bytes(), err
}

// readJSON reads what writeJSON wrote, as far as is needed to tell what is missing from it.
func readJSON(file *source.File) (*spec.Document, *outline.Document, error) {
	var in jsonDocument
	if err := json.Unmarshal([]byte(file.Text), &in); err != nil {
		return nil, nil, err
	}
	doc, prose := &spec.Document{File: file, Title: source.Unplaced(in.Title)}, []string{in.Title}
	for _, pair := range slices.Concat(in.Attributes, in.Sections) {
		prose = append(prose, pair.Name, pair.Text)
	}
	for _, link := range in.Links {
		doc.Links = append(doc.Links, spec.Link{From: source.Unplaced(link.From), To: source.Unplaced(link.To)})
	}
	for _, r := range in.Requirements {
		texts := append([]string{r.Title, r.Priority, r.Change, r.Verification}, r.Notes...)
		for _, criterion := range r.Criteria {
			texts = append(texts, criterion.Title, criterion.Text)
		}
		for _, pair := range r.Attributes {
			texts = append(texts, pair.Text)
		}
		back := &spec.Requirement{Statement: &spec.Statement{Text: source.Unplaced(r.Text)}, Area: r.Area, Notes: each(texts, source.Unplaced)}
		doc.Requirements, prose = append(doc.Requirements, back), append(prose, r.Story)
	}
	found, err := markdown.Read(source.FromString(file.Path, strings.Join(prose, "\n\n")))
	return doc, found, err
}

func viewRequirement(r *spec.Requirement, p profile.Profile) jsonRequirement {
	view := jsonRequirement{
		ID: r.ID.Plain, Title: r.Title.Plain, Priority: r.Priority.Plain, Area: r.Feature(), NonFunctional: r.NonFunctional, Change: r.Delta,
		Clauses: []jsonClause{}, Responses: []string{}, Clarify: []string{}, Attributes: each(r.Fields(), pairOf),
		Notes: each(r.Notes, func(note source.Text) string { return note.Plain }),
		Criteria: each(r.Criteria, func(c spec.Criterion) jsonCriterion {
			return jsonCriterion{c.ID.Plain, c.Title.Plain, c.Text.Plain, c.Done}
		}),
	}
	if r.Group != nil {
		view.Story = r.Group.Story.Plain
	}
	if r.Verification != nil {
		view.Verification = r.Verification.Text.Plain
	}
	if r.Statement == nil {
		return view
	}
	first := r.Statement.Syntax.First()
	view.Text, view.System, view.Negated = r.Statement.Text.Plain, first.System.Text, first.Negated()
	view.Clauses = each(first.Clauses, func(c syntax.Clause) jsonClause { return jsonClause{c.Kind.String(), c.Body.Text} })
	view.Responses = each(first.Responses, func(p syntax.Phrase) string { return p.Text })
	view.Clarify = each(r.Statement.Syntax.Annotations, func(a syntax.Annotation) string { return a.Question })
	if pattern := p.Pattern(first); pattern != "" {
		view.Pattern = &pattern
	}
	return view
}

func pairOf(attribute spec.Attribute) jsonPair {
	return jsonPair{attribute.Name, attribute.Value.Plain}
}

// each maps a list. The result is never nil, so that it is never null.
func each[T, V any](items []T, view func(T) V) []V {
	views := make([]V, len(items))
	for i, item := range items {
		views[i] = view(item)
	}
	return views
}
