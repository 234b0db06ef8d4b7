package draft

import (
	"strconv"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// SourceAttribute is the column or field in which a requirement cites its lines.
const SourceAttribute = "Source"

// Document returns a finished draft as a specification, for any writer.
func (d *Draft) Document() *spec.Document {
	doc := &spec.Document{
		Layout: spec.Table,
		IsSpec: true,
		Title:  source.Unplaced(english.Capitalise(d.System)),
		Attributes: []spec.Attribute{
			{Name: "Source", Value: source.Unplaced(d.Origin)},
			{Name: "Date", Value: source.Unplaced(d.Date.Format(time.DateOnly))},
			{Name: "System", Value: source.Unplaced(d.System)},
		},
		Sections: []spec.Section{{Kind: spec.NotesSection, Title: source.Unplaced(string(spec.NotesSection)), Level: 2, Body: d.notes()}},
	}
	for _, item := range d.Items {
		doc.Requirements = append(doc.Requirements, item.Requirement())
	}
	return doc
}

// Requirement returns the item as a specification holds it.
func (i *Item) Requirement() *spec.Requirement {
	r := &spec.Requirement{
		ID:           source.Unplaced(i.ID),
		Area:         i.Area,
		Statement:    i.statement(),
		Verification: &spec.Verification{Text: source.Unplaced(i.Verification.String())},
		Attributes:   []spec.Attribute{{Name: SourceAttribute, Value: source.Unplaced(cite(i.Sources))}},
	}
	if i.Model != "" {
		r.Attributes = append(r.Attributes, spec.Attribute{Name: spec.WrittenBy, Value: source.Unplaced("model " + i.Model)})
	}
	return r
}

// statement parses the item's text, unless its sentence was parsed from that very text.
func (i *Item) statement() *spec.Statement {
	text := source.Unplaced(i.Tagged())
	if text.Plain != i.Sentence.Text || len(i.Sentence.Tokens) == 0 || i.Sentence.Span.Start != 0 {
		return spec.NewStatement(text)
	}
	parsed := &syntax.Statement{Text: text.Plain, Tokens: i.Sentence.Tokens, Sentences: []syntax.Sentence{*i.Sentence}}
	return &spec.Statement{Text: text, Syntax: parsed}
}

// cite lists sources, and names each file once for a run of them: "a.go:3-5, 9; b.go:7".
func cite(sources []Source) string {
	var out strings.Builder
	for i, s := range sources {
		switch {
		case i == 0:
			out.WriteString(s.String())
		case s.Path == sources[i-1].Path:
			out.WriteString(", " + s.String()[len(s.Path)+1:])
		default:
			out.WriteString("; " + s.String())
		}
	}
	return out.String()
}

// notes returns the Markdown of the Traceability Notes.
func (d *Draft) notes() string {
	var blocks []string
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			blocks = append(blocks, "**"+title+"**", strings.Join(lines, "\n"))
		}
	}
	bullet := func(text string, sources []Source) string {
		if len(sources) > 0 {
			text += " (" + cite(sources) + ")"
		}
		return "- " + escape.Markdown(text)
	}
	ofKind := func(kind NoteKind) (lines []string) {
		for _, note := range d.Notes {
			if note.Kind == kind {
				lines = append(lines, bullet(note.Text, note.Sources))
			}
		}
		return lines
	}
	questions := ofKind(OpenQuestion)
	var unclear, additions []string
	for _, item := range d.Items {
		if len(item.Clarify) > 0 {
			unclear = append(unclear, item.ID)
		}
	}
	if len(unclear) > 0 {
		questions = append(questions, bullet("Marked for clarification: "+strings.Join(unclear, ", ")+".", nil))
	}
	for _, recommendation := range d.Recommendations {
		additions = append(additions, bullet(recommendation.Text, recommendation.Sources))
	}
	var unspecified []string
	for _, unit := range d.Unspecified() {
		name := english.Capitalise(string(unit.Kind)) + " " + unit.Name
		if unit.OnlyRefusals {
			name += ", when it succeeds"
		}
		unspecified = append(unspecified, bullet(name, unit.places()))
	}
	list("Assumptions", ofKind(Assumption))
	list("Open questions", questions)
	list("Recommended additions", additions)
	list("Not yet specified", unspecified)
	list("Not read", ofKind(NotRead))
	if len(blocks) == 0 {
		return "There are no assumptions, open questions or recommended additions."
	}
	return strings.Join(blocks, "\n\n")
}

// Unread returns a line for each part of the input that was not read, with its place first.
func (d *Draft) Unread() (lines []string) {
	for _, note := range d.Notes {
		if note.Kind != NotRead {
			continue
		}
		line := strings.TrimSuffix(english.Decapitalise(note.Text), ".")
		if len(note.Sources) > 0 {
			line = cite(note.Sources) + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// Summary counts what the draft holds: "12 requirements (1 to clarify) and 2 recommended additions from …".
func (d *Draft) Summary() string {
	unclear := 0
	for _, item := range d.Items {
		unclear += min(len(item.Clarify), 1)
	}
	summary := english.Counted(len(d.Items), "requirement")
	if unclear > 0 {
		summary += " (" + strconv.Itoa(unclear) + " to clarify)"
	}
	return summary + " and " + english.Counted(len(d.Recommendations), "recommended addition") + " from " + d.Origin + d.coverage()
}
