package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// readStories finds Spec Kit's user stories and success criteria. They stay the prose of their sections as well.
func (r *reader) readStories() {
	for i := 0; i < len(r.blocks); i++ {
		b := &r.blocks[i]
		switch {
		case r.doc.RequirementAt(b.span.Start) != nil:
		case b.kind == outline.Heading:
			i = max(r.readStory(r.headingAt(i))-1, i)
		case b.kind == outline.Table:
			for _, row := range b.of.Rows {
				if len(row.Cells) > 1 && isSuccessID(row.Cells[0].Plain) {
					r.addSuccessCriterion(i, opening{id: row.Cells[0].Text.Text, rest: row.Cells[1].Text.Text}, row.Span)
				}
			}
		case b.isText() && isSuccessID(leadingID(b.plain)):
			o := splitOpening(b.text())
			o.rest, _ = r.completed(o.rest, i, r.itemEnd(i))
			r.addSuccessCriterion(i, o, r.extent(i, r.itemEnd(i)))
		}
	}
}

func isSuccessID(text string) bool {
	id, ok := spec.ParseID(text)
	return ok && id.Kind() == "SC"
}

// addSuccessCriterion passes over one that is only mentioned, outside the section of success criteria.
func (r *reader) addSuccessCriterion(i int, o opening, span source.Span) {
	isHome := func(s spec.Section) bool {
		return s.Span.Contains(r.blocks[i].span.Start) &&
			containsAny(strings.ToLower(s.Title.Plain), "success", "measurable", "成功", "성공", "éxito", "sucesso")
	}
	isKnown := slices.ContainsFunc(r.doc.Supporting, func(q *spec.Requirement) bool { return q.Role == spec.SuccessCriterion })
	if o.id.Empty() || o.rest.Empty() || !slices.ContainsFunc(r.doc.Sections, isHome) &&
		(isKnown || slices.ContainsFunc(r.doc.Sections, namesSuccess)) {
		return
	}
	q := &spec.Requirement{Role: spec.SuccessCriterion, Heading: r.blocks[i].firstLine(), Span: span, Statement: spec.NewStatement(o.rest)}
	o.fill(q)
	r.doc.Supporting = append(r.doc.Supporting, q)
}

func namesSuccess(s spec.Section) bool { return strings.HasPrefix(s.Title.Plain, "Success Criteria") }

// storyNumber returns the span of the 1 in "User Story 1 - Borrow (Priority: P1)", in any language, or in "US1: Borrow".
func storyNumber(text string) source.Span {
	start := strings.IndexAny(text[:min(len(text), 40)], "0123456789")
	if start <= 0 {
		return source.Span{}
	}
	words := strings.ToLower(strings.Trim(spec.Unnumbered(text[:start]), " -#"))
	hasPriority := containsAny(text[start:], ": P0", ": P1", ": P2", ": P3", ": P4", ": P5", "：P")
	if !hasWord(words, "user story", "story", "us") &&
		(!hasPriority || strings.Count(words, " ") > 2 || strings.ContainsAny(words, "(（")) {
		return source.Span{}
	}
	return source.Span{Start: start, End: start + numberLength(text[start:])}
}

// readStory reads the story that a heading opens, if any, and returns the index after it.
func (r *reader) readStory(h *heading) int {
	q := &spec.Requirement{Role: spec.Story, Heading: h.text.Whole(), Title: h.text}
	end := h.end
	switch number := storyNumber(h.text.Plain); {
	case !number.Empty():
		q.ID = placed("US"+h.text.Plain[number.Start:number.End], h.text.Locate(number))
		q.Title, q.Priority = splitPriority(h.text.From(len(h.text.Plain) - len(trimSeparator(h.text.Plain[number.End:]))))
	case h.text.Plain == "Primary User Story":
		// The first template has one story, and its scenarios under the next heading.
		if end < len(r.blocks) && namesScenarios(r.blocks[end].plain) {
			end = r.headingAt(end).end
		}
	case !namesScenarios(h.text.Plain):
		return h.at
	}
	q.Span = r.extent(h.at, end)
	story, listing := body{reader: r, requirement: q}, namesScenarios(h.text.Plain)
	for i := h.at + 1; i < end; {
		i, listing = story.readStoryBlock(i, end, listing)
	}
	r.doc.Supporting = append(r.doc.Supporting, q)
	return end
}

func namesScenarios(text string) bool {
	return strings.HasPrefix(strings.ToLower(spec.Unnumbered(text)), "acceptance scenario") ||
		spec.FieldOf(strings.TrimSuffix(text, ":")) == spec.CriteriaField
}

// splitPriority takes "Borrow (Priority: P1)" apart.
func splitPriority(text source.Text) (title, priority source.Text) {
	open := strings.LastIndexAny(text.Plain, "(（")
	for i := max(open, 0); open >= 0 && i+1 < len(text.Plain); i++ {
		if text.Plain[i] == 'P' && ascii.IsDigit(text.Plain[i+1]) {
			return text.Slice(source.Span{End: len(strings.TrimRight(text.Plain[:open], " "))}), text.Slice(source.Span{Start: i, End: i + 2})
		}
	}
	return text, source.Text{}
}

// readStoryBlock returns the next block to read, and whether a list of scenarios is open there.
func (b *body) readStoryBlock(i, end int, listing bool) (int, bool) {
	block := &b.blocks[i]
	switch {
	case b.doc.RequirementAt(block.span.Start) != nil:
	case block.kind == outline.Heading && b.isScenario(b.headingAt(i)):
		return b.readScenario(b.headingAt(i), min(b.headingAt(i).next, end)), listing
	case block.kind == outline.Heading || block.kind == outline.Paragraph && block.isLoneLabel():
		listing = namesScenarios(block.plain)
	case block.kind == outline.Code:
		b.readGherkin(block)
	case block.kind == outline.Table && listing:
		for _, row := range block.of.Rows[1:] {
			b.readCriterionRow(block.of.Rows[0].Cells, row.Cells)
		}
	case block.isText() && (isCriterion(block.plain) || block.kind == outline.Item && (listing || isStep(block.plain))):
		return b.readCriterion(i, end), listing
	case block.kind == outline.Paragraph && block.label == "" && len(b.requirement.Criteria) == 0:
		b.requirement.Notes = append(b.requirement.Notes, block.text())
	}
	return i + 1, listing
}
