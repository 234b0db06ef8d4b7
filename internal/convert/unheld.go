package convert

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// audit compares a source's outline with the output, for what no requirement or section took up and so reached no writer:
// a comment, another sheet, the target of a link.
type audit struct {
	doc  *spec.Document
	back *readback
	// taken marks the bytes of the file that a part of the document stands on, and prose has the words of its sections.
	taken []bool
	prose spec.Wording
	// marks are the link targets and struck-out words of the output.
	marks map[string]bool

	losses []spec.Loss
	seen   map[spec.Loss]bool
}

// unheld returns a loss for all that an outline holds and neither the document nor its output does.
func unheld(found *outline.Document, doc *spec.Document, items []*Item, back *readback) []spec.Loss {
	a := &audit{doc: doc, back: back, taken: make([]bool, len(doc.File.Text)), marks: map[string]bool{}, seen: map[spec.Loss]bool{}}
	a.takeParts(items)
	for text := range textsOf(back.outline) {
		for _, mark := range text.Marks {
			a.marks[mark.Value] = true
		}
	}
	var block *outline.Block
	touched := false
	for text, within := range textsOf(found) {
		if within != block {
			block, touched = within, a.isTouched(within.Span)
		}
		a.checkMarks(text, block)
		if at, ok := a.missing(text, block, touched); ok {
			a.add(a.describe(at, block, touched))
		}
	}
	for _, what := range found.Omitted {
		if !strings.Contains(strings.Join(back.outline.Omitted, "\n"), what) {
			a.add(spec.Loss{What: what})
		}
	}
	return a.losses
}

func (a *audit) add(loss spec.Loss) {
	if !a.seen[loss] {
		a.seen[loss], a.losses = true, append(a.losses, loss)
	}
}

func (a *audit) take(texts ...source.Text) {
	for _, text := range texts {
		if span := text.Whole(); span.End <= len(a.taken) {
			for i := span.Start; i < span.End; i++ {
				a.taken[i] = true
			}
		}
	}
}

func (a *audit) takeParts(items []*Item) {
	fields := func(attributes []spec.Attribute) {
		for _, attribute := range attributes {
			a.take(attribute.Value)
		}
	}
	criteria := func(all []spec.Criterion) {
		for _, criterion := range all {
			a.take(criterion.ID, criterion.Title, criterion.Text)
		}
	}
	a.take(a.doc.Title)
	fields(a.doc.Attributes)
	criteria(a.doc.StrayCriteria)
	for _, item := range items {
		a.take(item.Original, item.LeadIn)
	}
	for _, group := range a.doc.Groups {
		a.take(group.ID, group.Title, group.Story)
	}
	for _, link := range a.doc.Links {
		a.take(link.From, link.To)
	}
	for _, section := range a.doc.Sections {
		a.take(section.Title)
		a.prose.Add(bodyOf(section)...)
	}
	for _, r := range a.doc.Requirements {
		a.take(r.ID, r.Title, r.Pattern, r.Priority)
		a.take(r.Notes...)
		a.take(r.Parents...)
		fields(r.Attributes)
		criteria(r.Criteria)
		if r.Verification != nil {
			a.take(r.Verification.Text)
		}
	}
}

func (a *audit) isTouched(span source.Span) bool {
	for i := span.Start; i < min(span.End, len(a.taken)); i++ {
		if a.taken[i] {
			return true
		}
	}
	return false
}

// missing returns the first stretch of a text that was not taken up and is not in the output.
// Beside words that were taken up, a few others are only a label, a keyword or the name of a column.
func (a *audit) missing(text *outline.Text, block *outline.Block, touched bool) (source.Text, bool) {
	const mostOfALabel = 4
	// Gherkin's reader takes up all but the comments, though not word for word.
	if isScaffold(text.Plain, block) || a.doc.Layout == spec.Gherkin && (block.Kind != outline.Comment || strings.HasPrefix(text.Plain, "language")) {
		return source.Text{}, false
	}
	for _, stretch := range a.untaken(text.Text) {
		plain := strings.TrimPrefix(strings.TrimPrefix(stretch.Plain, "earsmith-ignore"), "# earsmith-ignore")
		if (!touched || strings.Count(plain, " ") >= mostOfALabel) && !a.prose.Holds(plain) && !a.back.holds(plain) {
			return stretch, true
		}
	}
	return source.Text{}, false
}

// untaken returns the runs of a text's words that no part stands on.
func (a *audit) untaken(text source.Text) (stretches []source.Text) {
	start, at := -1, 0
	for word := range strings.SplitSeq(text.Plain, " ") {
		switch taken := a.isTouched(text.Locate(source.Span{Start: at, End: at + len(word)})); {
		case !taken && start < 0:
			start = at
		case taken && start >= 0:
			stretches, start = append(stretches, text.Slice(source.Span{Start: start, End: at - 1})), -1
		}
		at += len(word) + 1
	}
	if start >= 0 {
		stretches = append(stretches, text.From(start))
	}
	return stretches
}

// isScaffold reports a text that only gives the file its shape, such as a heading or a lone label.
func isScaffold(text string, block *outline.Block) bool {
	name, value, _ := strings.Cut(text, ":")
	field := spec.FieldOf(name)
	return text == "" || block.Kind == outline.Heading || strings.HasSuffix(block.Hidden, "table of contents") ||
		block.Kind != outline.Comment && (field == spec.AreaField || field != spec.OtherField && len(spec.Words(value)) == 0)
}

func (a *audit) describe(missing source.Text, block *outline.Block, touched bool) spec.Loss {
	at := a.doc.File.Position(missing.Whole().Start)
	where, quoted := fmt.Sprintf("on line %d", at.Line), fmt.Sprintf("%q", english.Abridge(missing.Plain))
	if at.Place != "" {
		where = "at " + at.Place
	}
	switch {
	case block.Kind == outline.Table && block.Name != "" && !touched:
		return spec.Loss{What: "the sheet " + block.Name}
	case block.Kind == outline.Record && !touched:
		start := a.doc.File.Position(block.Span.Start)
		return spec.Loss{Requirement: cmp.Or(start.Place, fmt.Sprint("line ", start.Line)), What: "an object that is no requirement"}
	case block.Hidden != "":
		return spec.Loss{What: "the text " + block.Hidden + ", " + quoted}
	case block.Kind == outline.Comment:
		return spec.Loss{What: "the comment " + where + ", " + quoted}
	case block.Kind == outline.Code:
		return spec.Loss{What: "the code " + where}
	case block.Kind == outline.Table && !touched:
		return spec.Loss{What: fmt.Sprintf("the table on line %d", a.doc.File.Line(block.Span.Start))}
	}
	return spec.Loss{What: "the text " + where + ", " + quoted}
}

func (a *audit) checkMarks(text *outline.Text, block *outline.Block) {
	for _, mark := range text.Marks {
		if mark.Value == "" || a.marks[mark.Value] {
			continue
		}
		loss := spec.Loss{What: "struck-out text"}
		if r := a.doc.RequirementAt(cmp.Or(text.Whole().Start, block.Span.Start)); r != nil && text.Plain != "" {
			loss.Requirement = r.Name()
		}
		if mark.Kind == outline.Link {
			loss.What = "the link to " + mark.Value
		}
		// A link within the file leads nowhere in another, and an address may be written out.
		if mark.Kind != outline.Link || mark.Value[0] != '#' && !strings.Contains(a.back.doc.File.Text, mark.Value) {
			a.add(loss)
		}
	}
}
