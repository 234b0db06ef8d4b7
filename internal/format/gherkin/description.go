package gherkin

import (
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// description returns the lines of a description, blank ones too, mapped to the file.
// The parser gives no places for them, but they are the lines after the heading, less the comments.
func (r *reader) description(heading *messages.Location, text string) []source.Text {
	wanted := 0
	for line := range strings.Lines(text) {
		if !isBlank(line) {
			wanted++
		}
	}
	var lines []source.Text
	for n := int(heading.Line) + 1; wanted > 0; n++ {
		span := r.file.LineSpan(n)
		raw, line := r.file.Slice(span), r.file.TextOf(span)
		switch {
		case span.Start == len(r.file.Text):
			return lines
		case strings.HasPrefix(strings.TrimLeft(raw, " \t"), "#"), isBlank(raw) && len(lines) == 0:
			continue
		case !isBlank(raw):
			wanted--
		}
		if rest, ok := strings.CutPrefix(line.Plain, `\`); ok && needsGuard(rest) {
			line = line.From(1)
		}
		lines = append(lines, line)
	}
	return lines
}

func isBlank(line string) bool { return strings.Trim(line, " \t\n") == "" }

// describe fills a requirement from its description: the statement, "Name: value" fields and notes.
func (r *reader) describe(requirement *spec.Requirement, lines []source.Text) {
	var paragraph source.TextBuilder
	flush := func() {
		text := paragraph.Text()
		paragraph = source.TextBuilder{}
		switch {
		case requirement.Statement == nil && isStatement(text.Plain):
			requirement.Statement = spec.NewStatement(text)
		case !text.Empty():
			requirement.Notes = append(requirement.Notes, text)
		}
	}
	for _, line := range lines {
		requirement.Span.End = max(requirement.Span.End, line.Whole().End)
		if name, ok := fieldName(line.Plain); ok {
			flush()
			r.setField(requirement, name, line.From(len(name)+1))
		} else if line.Empty() {
			flush()
		} else {
			paragraph.Space(line.Locate(source.Span{}))
			paragraph.Append(line)
		}
	}
	flush()
}

// fieldName returns the name of a "Name: value" line.
func fieldName(line string) (string, bool) {
	name, _, found := strings.Cut(line, ": ")
	ok := found && name != "" && strings.Count(name, " ") < 3 && !strings.ContainsAny(name, "[(\"`,") && !isStatement(name)
	return name, ok
}

func (r *reader) setField(requirement *spec.Requirement, name string, value source.Text) {
	switch field := spec.FieldOf(name); {
	case field == spec.StatementField && requirement.Statement == nil:
		requirement.Statement = spec.NewStatement(value)
	case field == spec.IDField && requirement.ID.Empty():
		requirement.ID = value
	case field == spec.PriorityField:
		requirement.Priority = value
	case field == spec.PatternField:
		requirement.Pattern = value
	case field == spec.VerificationField:
		requirement.Verification = &spec.Verification{Text: value, Cell: value.Whole()}
	case field == spec.NotesField:
		requirement.Notes = append(requirement.Notes, value)
	case field == spec.AreaField:
		requirement.Area = value.Plain
	case field == spec.DependsField && (isID(value.Plain) || spec.LeadingID(value.Plain) > 0):
		for span := range spec.ScanIDs(value.Plain) {
			r.doc.Links = append(r.doc.Links, spec.Link{From: requirement.ID, To: value.Slice(span), Depends: true})
		}
		if spec.LeadingID(value.Plain) == 0 {
			r.doc.Links = append(r.doc.Links, spec.Link{From: requirement.ID, To: value, Depends: true})
		}
	case name == kindField && strings.EqualFold(value.Plain, nonFunctional):
		requirement.NonFunctional = true
	default:
		requirement.Attributes = append(requirement.Attributes, spec.Attribute{Name: name, Value: value})
	}
}

// isStatement reports whether text is a requirement in its own right.
func isStatement(text string) bool {
	var buffer [64]english.Token
	return slices.ContainsFunc(english.AppendTokens(buffer[:0], text), func(t english.Token) bool { return t.Lower == "shall" || t.Text == "MUST" })
}
