// Package spec is the model that every reader fills and every rule and writer uses.
//
// A document that was generated has no File, and its texts have no positions.
package spec

import (
	"sort"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Layout says where the statements stand in a file.
type Layout string

// The layouts.
const (
	Canonical Layout = "canonical"
	Plain     Layout = "plain"
	Table     Layout = "table"
	Freeform  Layout = "freeform"
	Kiro      Layout = "kiro"
	SpecKit   Layout = "speckit"
	OpenSpec  Layout = "openspec"
	// Gherkin belongs to feature files alone, so Layouts does not offer it.
	Gherkin Layout = "gherkin"
)

// Layouts lists the layouts.
func Layouts() []Layout { return []Layout{Canonical, Plain, Table, Freeform, Kiro, SpecKit, OpenSpec} }

// Document is one specification.
type Document struct {
	File   *source.File
	Layout Layout
	// IsSpec is false for a README, a licence, a guide or a plan, which a folder walk skips.
	IsSpec bool
	// Markdown is set where the file is Markdown, and so can take what the layouts write.
	Markdown bool
	// Fragment marks canonical requirement blocks with no title and no other section.
	Fragment bool
	Title    source.Text
	// Attributes are the "Name: value" lines under the title, such as Source, Date and System.
	Attributes []Attribute
	// Sections are the headings that are not a requirement's, in order.
	Sections     []Section
	Groups       []*Group
	Requirements []*Requirement
	// Supporting are the numbered parts that are no requirements; each has a Role.
	Supporting []*Requirement
	// Removed and Renamed are the entries of an OpenSpec change that only name a requirement.
	Removed []source.Text
	Renamed []Rename
	// Links are the dependencies and other mentions of requirement IDs.
	Links []Link
	// StrayCriteria have a criterion's ID but stand under no requirement.
	StrayCriteria []Criterion
	Glossary      []Term
	// Prose is the other text and tables, in which states, signals and priorities may be declared.
	Prose        []Prose
	Suppressions []Suppression
	// Unread is what looks like a requirement but could not be read as one.
	Unread []Unread
	// SetAside is each passage with "shall" or "must" that is no statement.
	SetAside   []Passage
	HasDiagram bool
	// Arena holds the requirements, their statements and the maps of their texts. Whoever has the last use of all these may free it.
	Arena *arena.Arena
}

// SectionKind names the sections that earsmith knows, however they are spelt.
type SectionKind string

// The known sections. Any other has the empty kind.
const (
	ContextSection       SectionKind = "Context"
	ProblemSection       SectionKind = "Problem Statement"
	FunctionalSection    SectionKind = "Functional Requirements"
	NonFunctionalSection SectionKind = "Non-Functional Requirements"
	DependenciesSection  SectionKind = "Dependencies"
	GlossarySection      SectionKind = "Glossary"
	NotesSection         SectionKind = "Traceability Notes"
)

// Section is a heading and the prose under it.
type Section struct {
	Kind  SectionKind
	Title source.Text
	Level int
	// Span runs from the heading to the next heading of the same or a higher level.
	Span source.Span
	// Body is the Markdown between the heading and the next heading, requirement or group.
	Body string
}

// Group is a Kiro "Requirement N": a user story with numbered statements.
type Group struct {
	ID, Title, Story source.Text
	Heading, Span    source.Span
}

// Link is one mention of a requirement's ID.
type Link struct {
	// From is the requirement that depends on, or mentions, To. It is empty when To is only named.
	// For a link in a requirement's own fields or notes it is that requirement's ID.
	From, To source.Text
	// Depends is true for a dependency, and false for "see also" and the like.
	Depends bool
}

// Term is a glossary entry.
type Term struct{ Name, Definition source.Text }

// Prose is a paragraph, a list item or a table that is no requirement.
type Prose struct {
	Text source.Text
	Item bool
	// Rows are a table's, with its header first.
	Rows []outline.Row
	// Heading is that of its section, or the name of its sheet.
	Heading string
}

// Suppression is an "earsmith-ignore RULE: reason" comment, or a cell of an Ignore column.
type Suppression struct {
	// Span is the comment, and Scope the text whose findings it silences.
	Span, Scope source.Span
	Rules       []string
	Reason      string
}

// Unread is text that a reader half recognised.
type Unread struct {
	Span source.Span
	// Message says why it was not read, and Help how to mend that.
	Message, Help string
	// Habit marks requirements in prose that are no slip, as they are many or the document is long.
	Habit bool
}

// Passage is text that was set aside, with the reason, such as "it stands in a code block".
type Passage struct {
	Text   source.Text
	Reason string
}

// Loss is something that a format cannot hold.
type Loss struct {
	// Requirement is the ID concerned; empty for the document.
	Requirement string
	What        string
}

// Section returns the first section of a kind, or nil.
func (d *Document) Section(kind SectionKind) *Section {
	for i := range d.Sections {
		if d.Sections[i].Kind == kind {
			return &d.Sections[i]
		}
	}
	return nil
}

// LayoutNames lists the layouts as flags and settings name them.
func LayoutNames() []string {
	var names []string
	for _, layout := range Layouts() {
		names = append(names, string(layout))
	}
	return names
}

// RequirementAt returns the requirement whose block holds an offset, or nil.
func (d *Document) RequirementAt(offset int) *Requirement {
	all := d.Requirements
	if i := sort.Search(len(all), func(i int) bool { return all[i].Span.Start > offset }) - 1; i >= 0 && all[i].Span.Contains(offset) {
		return all[i]
	}
	return nil
}
