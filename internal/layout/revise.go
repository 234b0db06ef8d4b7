package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// revision is the file that a Kiro, Spec Kit or OpenSpec document was read from, with the document's statements in place of its own.
type revision struct {
	original *spec.Document
	edits    []source.Edit
	// ids are those of the requirements that a split has added.
	ids map[*spec.Requirement]string
}

// revise returns nil where more than statements differ, or the layout does. All else in the file stays as it is.
func revise(doc *spec.Document, layout spec.Layout) *revision {
	isTools := layout == spec.Kiro || layout == spec.SpecKit || layout == spec.OpenSpec
	if !isTools || doc.Layout != layout || doc.File == nil || !doc.Markdown || layout == spec.OpenSpec && !suitsOpenSpec(doc) {
		return nil
	}
	// The parts of a split statement share its place.
	firsts := slices.CompactFunc(slices.Clone(doc.Requirements), func(a, b *spec.Requirement) bool { return a.Span == b.Span })
	original, err := ReadText(doc.File, layout)
	if err != nil || !slices.EqualFunc(original.Requirements, firsts, differsOnlyInStatement) || len(original.Removed) != len(doc.Removed) {
		return nil
	}
	v := &revision{original: original, ids: map[*spec.Requirement]string{}}
	done := 0
	for i, r := range original.Requirements {
		statement := statementText(firsts[i])
		if layout == spec.OpenSpec && !spec.Shouts(statement) {
			statement = Shouted(statement)
		}
		if statement == r.Statement.Text.Plain {
			continue
		}
		at := r.Statement.Text.Whole()
		if old := doc.File.Slice(at); at.Start < done || strings.Contains(old, "\n\n") || strings.Count(old, "*")%2 != 0 ||
			strings.Count(old, "**")%2 != 0 {
			return nil
		}
		v.edits, done = append(v.edits, source.Edit{Span: at, New: escape.Markdown(statement)}), at.End
	}
	if len(firsts) < len(doc.Requirements) {
		v.addParts(doc.Requirements)
	}
	return v
}

// addParts adds the later parts of split statements, each where no other requirement's ID changes for it.
func (v *revision) addParts(requirements []*spec.Requirement) {
	doc := v.original
	in, nextID, manner := inserter{doc: doc, file: doc.File}, FreeIDs(doc.Requirements), styleOf(doc, doc.Requirements[0])
	lastOf, addedAfter := map[*spec.Group]*spec.Requirement{}, map[*spec.Requirement]int{}
	for _, r := range doc.Requirements {
		lastOf[r.Group] = r
	}
	var added page
	whole := -1
	for i, r := range requirements {
		if i == 0 || r.Span != requirements[i-1].Span {
			whole++
			continue
		}
		model, part := doc.Requirements[whole], *r
		switch in.r = &part; {
		case doc.Layout == spec.OpenSpec && r.Delta == "MODIFIED": // the main specification has no such name
			added.block(manner.openSpecBlock(part.Title.Plain, &part))
		case doc.Layout == spec.OpenSpec:
			v.edits = append(v.edits, in.blockAfter(model.Span.End, manner.openSpecBlock(part.Title.Plain, &part)))
		case doc.Layout == spec.Kiro && len(doc.Groups) == 0: // bugfix.md
			v.ids[r] = nextID(model.ID.Plain)
			v.edits = append(v.edits, in.blockAfter(model.Span.End, v.ids[r]+" "+escape.Markdown(statementText(r))))
		default:
			if doc.Layout == spec.Kiro && model.Group != nil {
				model = lastOf[model.Group]
			}
			v.ids[r] = nextID(model.ID.Plain)
			part.ID, in.pending = source.Unplaced(v.ids[r]), addedAfter[model]
			addedAfter[model]++
			v.edits = append(v.edits, in.itemAfter(model))
		}
	}
	if added.Len() > 0 {
		in.r = &spec.Requirement{Delta: "ADDED"}
		v.edits = append(v.edits, in.placeInOpenSpec(manner, added.String()))
	}
}

func (v *revision) text() string {
	slices.SortStableFunc(v.edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	var out strings.Builder
	text, done := v.original.File.Text, 0
	for _, edit := range v.edits {
		out.WriteString(text[done:edit.Span.Start] + edit.New)
		done = edit.Span.End
	}
	return escape.TerminalLines(out.String() + text[done:])
}

func differsOnlyInStatement(old, next *spec.Requirement) bool {
	return old.Statement != nil && old.Span == next.Span && old.Delta == next.Delta && old.Title.Plain == next.Title.Plain &&
		len(old.Criteria) == len(next.Criteria) && len(old.Attributes) == len(next.Attributes)
}

func isChange(doc *spec.Document) bool {
	return len(doc.Removed)+len(doc.Renamed) > 0 || slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool {
		return r.Delta != ""
	})
}

// suitsOpenSpec reports a file whose headings OpenSpec accepts as they are.
func suitsOpenSpec(doc *spec.Document) bool {
	isUnseen := func(r *spec.Requirement) bool {
		block := doc.File.Slice(r.Span)
		return !strings.HasPrefix(block, "### Requirement:") || !strings.Contains(block, "\n#### ")
	}
	hasSections := hasPurpose(doc) && strings.Contains(doc.File.Text, "\n## Requirements") && !hasWord(doc.Title.Plain, "requirements")
	return (isChange(doc) || hasSections) && !slices.ContainsFunc(doc.Requirements, isUnseen)
}

func hasPurpose(doc *spec.Document) bool {
	return slices.ContainsFunc(doc.Sections, func(s spec.Section) bool {
		return strings.EqualFold(s.Title.Plain, "purpose") && isPurpose(s.Body)
	})
}

// isPurpose reports a text that OpenSpec accepts as a Purpose.
func isPurpose(text string) bool {
	text = strings.TrimSpace(text)
	return len([]rune(text)) >= spec.ShortestPurpose && !strings.HasPrefix(text, "TBD") && !strings.HasPrefix(text, "TODO")
}
