package layout

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// line adds the requirement to a layout in which it is one line, bullet or paragraph.
func (in *inserter) line() source.Edit {
	in.lost = []spec.Part{spec.TitlePart, spec.PriorityPart, spec.VerificationPart, spec.CriteriaPart, spec.NotesPart, spec.AttributesPart}
	neighbour := in.neighbour()
	model := cmp.Or(neighbour, in.lastOfAll())
	if in.doc.Layout == spec.SpecKit || model != nil && !model.ID.Empty() {
		in.number(model, 3)
	}
	in.pending = in.batch.follow(model)
	switch {
	case in.doc.Layout == spec.Plain && model != nil:
		return source.Insert(in.end(model.Span.End), "\n"+plainLine(in.r.ID.Plain, in.r))
	case in.doc.Layout == spec.Plain:
		return source.Insert(in.end(len(in.file.Text)), "\n"+plainLine("", in.r))
	case model == nil && in.doc.Layout == spec.SpecKit:
		return in.firstOfKind(3, specKitItem(in.r.ID.Plain, in.r))
	case model == nil:
		return in.firstOfKind(2, "- "+escape.Markdown(statementText(in.r)))
	case neighbour == nil && (in.doc.Layout == spec.SpecKit || in.doc.Section(in.sectionKind()) != nil):
		return in.firstOfKind(3, in.like(model))
	}
	return in.itemAfter(model)
}

// itemAfter returns the edit that adds the requirement right after a model, and in its form.
func (in *inserter) itemAfter(model *spec.Requirement) source.Edit {
	first := in.file.LineAt(model.Span.Start)
	indent, marker := listMarker(in.file.Slice(first))
	end := in.end(max(model.Span.End, first.End))
	// The model may be one sentence of a longer item or paragraph.
	for end < len(in.file.Text) {
		next := in.file.LineAt(end + 1)
		nextIndent, nextMarker := listMarker(in.file.Slice(next))
		if text := strings.TrimSpace(in.file.Slice(next)); text == "" || text[0] == '#' || nextMarker != "" && len(nextIndent) <= len(indent) {
			break
		}
		end = next.End
	}
	if marker == "" {
		return in.blockAfter(end, in.like(model))
	}
	return source.Insert(end, "\n"+in.like(model))
}

// like writes the requirement as a model is written: with the same kind of marker, and the same marks around its ID.
func (in *inserter) like(model *spec.Requirement) string {
	line := in.file.Slice(in.file.LineAt(model.Span.Start))
	id, statement := in.r.ID.Plain, escape.Markdown(statementText(in.r))
	if level := headingLevel(line); level > 0 {
		var p page
		p.heading(level, cmp.Or(labelled(id, in.r.Title.Plain), "Requirement"))
		p.block(statement)
		in.lost = in.lost[1:]
		return p.String()
	}
	indent, marker := listMarker(line)
	before, after, found := strings.Cut(line[len(indent)+len(marker):], model.ID.Plain)
	for range in.pending {
		marker = nextMarker(marker)
	}
	opening := indent + nextMarker(marker)
	isTyped := found && !strings.ContainsFunc(before, unicode.IsLetter) // as in "5.1. WHEN", where Markdown gives no number
	if id == "" || in.doc.Layout == spec.Kiro && !isTyped {
		return opening + statement
	}
	if !found || model.ID.Empty() || strings.ContainsFunc(before, unicode.IsLetter) {
		return opening + "**" + id + "**: " + statement
	}
	closing := after[:len(after)-len(strings.TrimLeft(after, "*_`]):.-–— "))]
	closing = closing[:strings.LastIndex(closing, " ")+1]
	if strings.Count(before, "*") != strings.Count(closing, "*") || closing == "" {
		// The model's emphasis takes in a title as well.
		before, closing = "**", "**: "
	}
	return opening + before + id + closing + statement
}

func (in *inserter) kiro() source.Edit {
	in.lost = []spec.Part{spec.PriorityPart, spec.VerificationPart, spec.CriteriaPart, spec.NotesPart, spec.AttributesPart}
	if model := in.batch.lastExpected; model != nil && len(in.doc.Groups) == 0 {
		// bugfix.md has no groups, and a new statement is expected behaviour.
		in.number(model, 0)
		in.lost = append(in.lost, spec.TitlePart)
		return in.blockAfter(model.Span.End, in.r.ID.Plain+" "+escape.Markdown(statementText(in.r)))
	}
	wanted := in.r.Feature()
	if model := cmp.Or(in.batch.lastOfGroup[in.r.Group], in.batch.lastOfTitle[strings.ToLower(wanted)]); model != nil {
		in.number(model, 0)
		in.lost, in.pending = append(in.lost, spec.TitlePart), in.batch.follow(model)
		return in.itemAfter(model)
	}
	return in.inNewKiroGroup(cmp.Or(in.r.Title.Plain, wanted))
}

func (in *inserter) inNewKiroGroup(title string) source.Edit {
	key := partKey{name: strings.ToLower(title)}
	if title == "" {
		key.number = len(in.batch.parts) + 1
	}
	end := in.batch.endOfGroups()
	if in.enter(key) {
		in.r.ID = source.Unplaced(fmt.Sprintf("%d.%d", end.number+in.part.outer, in.part.size))
		return source.Insert(in.part.at, fmt.Sprintf("\n%d. %s", in.part.size, escape.Markdown(statementText(in.r))))
	}
	group := kiroGroup{number: end.number + in.part.outer, title: title, requirements: []*spec.Requirement{in.r}}
	if in.r.Group != nil {
		group.story = in.r.Group.Story.Plain
	}
	s := defaultStyle()
	s.level = cmp.Or(end.level, s.level)
	in.r.ID = source.Unplaced(fmt.Sprintf("%d.1", group.number))
	return in.blockAfter(end.at, s.kiroBlock(group))
}

// ending is where the last of a file's groups or areas ends, with its number and the level of its heading.
type ending struct{ at, number, level int }

func endOfGroups(doc *spec.Document) ending {
	end := ending{at: len(doc.File.Text)}
	for _, group := range doc.Groups {
		id, _ := spec.ParseID(group.ID.Plain)
		end.number, end.at = max(end.number, id.Major()), group.Span.End
		end.level = cmp.Or(headingLevel(doc.File.Slice(doc.File.LineAt(group.Heading.Start))), end.level)
	}
	return end
}
