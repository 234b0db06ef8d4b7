package spec

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Requirement is one statement with all that belongs to it. Its key is its file and ID.
// A field that the source lacks is empty.
type Requirement struct {
	// ID is as written, even when malformed. A Kiro item's is "1.2", placed at its list marker.
	ID    source.Text
	Title source.Text
	// Heading is where a finding about something that the requirement lacks points:
	// the text of its heading, or else its row, bullet or line.
	Heading source.Span
	// Span is the whole block, with its criteria and notes.
	Span source.Span
	// Statement is nil when the requirement has none.
	Statement *Statement
	// Pattern and Priority are the values of those fields, as declared.
	Pattern, Priority source.Text
	// Verification is nil when there is no such column or field, and has no text when the cell is empty.
	Verification *Verification
	Criteria     []Criterion
	Notes        []source.Text
	// Parents are the IDs of the requirements that this one is derived from.
	Parents []source.Text
	// Attributes are all other fields and columns, such as Rationale and Source ID.
	Attributes []Attribute
	// Area is the feature area or module: the nearest heading that names one.
	Area          string
	Group         *Group
	NonFunctional bool
	// Delta is ADDED, MODIFIED or RENAMED in an OpenSpec change.
	Delta string
	// Role is empty, except in Document.Supporting.
	Role Role
}

// Statement is a requirement's sentence or sentences.
type Statement struct {
	Text   source.Text
	Syntax *syntax.Statement
}

// NewStatement parses text. It returns nil for no text.
func NewStatement(text source.Text) *Statement { return newStatement(nil, text) }

// NewStatement parses text in the document's arena.
func (d *Document) NewStatement(text source.Text) *Statement { return newStatement(d.Arena, text) }

var statementPool arena.Pool[Statement]

func newStatement(a *arena.Arena, text source.Text) *Statement {
	if text.Empty() {
		return nil
	}
	statement := statementPool.New(a)
	statement.Text, statement.Syntax = text, syntax.ParseIn(a, text.Plain, nil)
	return statement
}

// Verification says how a requirement is to be checked, as in "Test: load 650 kg".
type Verification struct {
	Text source.Text
	// Cell is where the text stands, or would stand.
	Cell source.Span
}

// Criterion is an acceptance criterion, or an OpenSpec or Gherkin scenario.
type Criterion struct {
	// ID is as written, even when malformed.
	ID source.Text
	// Title is a scenario's name.
	Title source.Text
	// Text is "Given …, when …, then …" or whatever stands there, with steps on several lines joined.
	Text source.Text
	// Span runs from the ID, or else the first word, to the end.
	Span source.Span
	Done bool
	// Inferred and Examples are set in a Gherkin scenario: one whose outcome no requirement states, and an outline.
	Inferred bool
	Examples *Examples
}

// Examples are the rows of a Scenario Outline, whose steps have a <column> in place of each cell.
type Examples struct {
	Columns []string
	Rows    []Example
}

// Example is one row.
type Example struct {
	Cells    []string
	Inferred bool
}

// Attribute is a field that earsmith keeps without knowing it.
type Attribute struct {
	Name  string
	Value source.Text
}

// Name returns what people call the requirement: its ID, or else its title. It may be empty.
func (r *Requirement) Name() string {
	if r.ID.Empty() {
		return r.Title.Plain
	}
	return r.ID.Plain
}

// Feature returns the feature area that the requirement belongs to: its group's title, or else its Area.
func (r *Requirement) Feature() string {
	if r.Group != nil && !r.Group.Title.Empty() {
		return r.Group.Title.Plain
	}
	return r.Area
}

// Attribute returns the value of an attribute, whatever the case of its name.
func (r *Requirement) Attribute(name string) source.Text {
	for _, attribute := range r.Fields() {
		if strings.EqualFold(attribute.Name, name) {
			return attribute.Value
		}
	}
	return source.Text{}
}

// Fields returns the attributes, and the parents as one more unless an attribute names them.
func (r *Requirement) Fields() []Attribute {
	if len(r.Parents) == 0 || slices.ContainsFunc(r.Attributes, func(a Attribute) bool { return FieldOf(a.Name) == ParentField }) {
		return r.Attributes
	}
	return append(slices.Clip(r.Attributes), Attribute{Name: "Parent", Value: source.Unplaced(strings.Join(r.ParentIDs(), ", "))})
}

// ParentIDs returns the parents as plain text.
func (r *Requirement) ParentIDs() []string {
	var ids []string
	for _, parent := range r.Parents {
		ids = append(ids, parent.Plain)
	}
	return ids
}

// WrittenBy is the attribute that names the language model that wrote a statement.
const WrittenBy = "Written by"

// VerificationText returns how a requirement is to be checked, or "" if it does not say.
func (r *Requirement) VerificationText() string {
	if r.Verification == nil {
		return ""
	}
	return r.Verification.Text.Plain
}
