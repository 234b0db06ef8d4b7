package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// isCriterion reports whether a block is plainly a criterion: it has such an ID, or starts with Given.
func isCriterion(plain string) bool {
	size, _ := skipCheckbox(plain)
	plain = withoutMarks(plain[size:])
	if hasWord(firstWord(plain), "given") {
		// "Given a seed, the system MUST walk the graph" is a statement, as it has no Then.
		return spec.ModalIn(plain) != spec.Shall && (!shoutsModal(plain) || containsAny(plain, "Then", "THEN", " then "))
	}
	return isCriterionID(plain)
}

// scenarioTitle returns where the name starts in "Scenario: Name" or "Scenario 2 - Name", or 0.
func scenarioTitle(text string) int {
	if !mayNameScenario(text) {
		return 0
	}
	if name, ok := strings.CutPrefix(text, "Scenario: "); ok {
		return len(text) - len(withoutIndent(name))
	}
	for _, word := range [...]string{"Scenario Outline", "Scenario", "场景", "場景", "シナリオ", "시나리오"} {
		if len(text) < len(word) || text[0]|0x20 != word[0]|0x20 || !strings.EqualFold(text[:len(word)], word) {
			continue
		}
		rest := strings.TrimLeft(text[len(word):], " 0123456789.")
		if name := trimSeparator(rest); len(name) < len(rest) || rest == "" {
			return len(text) - len(name)
		}
	}
	return 0
}

func mayNameScenario(text string) bool { return text != "" && (text[0]|0x20 == 's' || text[0] >= 0x80) }

// splitCriterion takes apart "[x] AC-1.1: text".
func splitCriterion(text source.Text) spec.Criterion {
	at, done := skipCheckbox(text.Plain)
	criterion := spec.Criterion{Done: done, Text: text, Span: text.Locate(source.Span{Start: at, End: len(text.Plain)})}
	plain := text.Plain[at:]
	start, end, after := bracketedID(plain)
	if end == 0 {
		end = len(plain) - len(strings.TrimLeft(plain, "0123456789."))
		if after = end; end < 3 || !strings.HasPrefix(plain[end:], ":") {
			end = 0
		}
	}
	if end > 0 && (isCriterionID(plain[start:]) || strings.HasPrefix(plain[after:], ":")) {
		criterion.ID = asciiHyphens(text.Slice(source.Span{Start: at + start, End: at + end}))
		at = len(text.Plain) - len(trimSeparator(plain[after:]))
	}
	if at > 0 {
		criterion.Text = text.From(at)
	}
	return criterion
}

// readCriterion reads a criterion with its steps, which may be nested items or the next items of the same list.
func (b *body) readCriterion(i, to int) int {
	first := &b.blocks[i]
	criterion := splitCriterion(first.text())
	steps, own, next := joiner{last: criterion.Text}, min(b.itemEnd(i), to), i+1
	if title := scenarioTitle(criterion.Text.Plain); title > 0 {
		criterion.Title, steps.last = splitAtStep(criterion.Text.From(title))
	} else if end := strings.Index(criterion.Text.Plain, scenarioClose); end >= len(scenarioOpen) &&
		strings.HasPrefix(criterion.Text.Plain, scenarioOpen) {
		criterion.Title = criterion.Text.Slice(source.Span{Start: len(scenarioOpen), End: end})
		steps.last = criterion.Text.From(end + len(scenarioClose))
	}
	for ; next < to; next++ {
		block := &b.blocks[next]
		if next >= own && (!block.isText() || !isNextStep(steps.last.Plain, block.plain, steps.out.Len() == 0)) {
			break
		}
		if steps.out.Len() == 0 && !isStep(steps.last.Plain) && criterion.Title.Empty() &&
			(block.kind == outline.Code || isStep(block.plain)) {
			criterion.Title, steps.last = steps.last, source.Text{}
		}
		addSteps(&steps, block)
		criterion.Span.End = block.span.End
	}
	if criterion.Text = steps.text(); !criterion.Text.Empty() || !criterion.ID.Empty() || !criterion.Title.Empty() {
		b.requirement.Criteria = criterionPool.Append(b.doc.Arena, b.requirement.Criteria, criterion)
	}
	return next
}

// splitAtStep splits "Name Given…", which is a scenario whose steps follow on the next line.
func splitAtStep(text source.Text) (title, steps source.Text) {
	for i := 1; i < len(text.Plain); i++ {
		if text.Plain[i-1] == ' ' && text.Plain[i] < 'a' && hasWord(firstWord(text.Plain[i:]), "given", "when") {
			return text.Slice(source.Span{End: i}), text.From(i)
		}
	}
	return text, source.Text{}
}

// isNextStep reports whether a block goes on with a criterion, rather than starting one.
func isNextStep(before, plain string, alone bool) bool {
	size, _ := skipCheckbox(plain)
	word, last := firstWord(plain[size:]), firstWord(before)
	if hasWord(word, "then", "and", "but") {
		return true
	}
	finished := containsAny(before, " then ", " Then ", " THEN ") || hasWord(last, "then")
	if hasWord(word, "when") && hasWord(last, "given", "and") {
		return !finished
	}
	return alone && before == "" && hasWord(word, "given", "when")
}

func addSteps(steps *joiner, b *block) {
	switch {
	case b.isText():
		// A line that starts a step with a capital is not the rest of the line before.
		start := 0
		for span, line := range b.lines() {
			if span.Start > 0 && isStep(line) && opensSentence(line) {
				steps.add(withoutCheckbox(b.slice(source.Span{Start: start, End: span.Start})), ",")
				start = span.Start
			}
		}
		steps.add(withoutCheckbox(b.slice(source.Span{Start: start, End: len(b.plain)})), ",")
	case b.kind == outline.Code && (isStep(b.plain) || hasWord(b.of.Name, "gherkin", "feature")):
		for span, line := range b.lines() {
			if isStep(line) {
				steps.add(b.slice(span), ",")
			}
		}
	}
}

// isScenario reports a criterion's heading: it says so, or a step with no SHALL follows it.
func (r *reader) isScenario(h *heading) bool {
	if h.field != spec.OtherField {
		return false
	}
	if scenarioTitle(h.text.Plain) > 0 || isCriterionID(h.text.Plain) {
		return true
	}
	return h.at+1 < h.next && r.blocks[h.at+1].isText() && hasWord(firstWord(r.blocks[h.at+1].plain), "given", "when") &&
		r.blocks[h.at+1].modal() == spec.NoModal
}

// readScenario reads a criterion that has a heading.
func (b *body) readScenario(h *heading, end int) int {
	criterion := splitCriterion(h.text)
	criterion.Title, criterion.Span = criterion.Text.From(scenarioTitle(criterion.Text.Plain)),
		source.Span{Start: h.text.Whole().Start, End: b.extent(h.at, end).End}
	steps := joiner{out: source.TextBuilder{Arena: b.doc.Arena}}
	for i := h.at + 1; i < end; i++ {
		addSteps(&steps, &b.blocks[i])
	}
	for i := h.at + 1; i < end && steps.last.Empty(); i++ {
		// A scenario that is a table or a listing is not empty.
		steps.add(b.blocks[i].text(), "")
		for _, row := range b.blocks[i].of.Rows {
			for _, cell := range row.Cells {
				steps.add(cell.Text.Text, ";")
			}
		}
	}
	if criterion.Text = steps.text(); criterion.Text.Empty() && isStep(criterion.Title.Plain) && !criterion.ID.Empty() {
		criterion.Text, criterion.Title = criterion.Title, source.Text{}
	}
	b.requirement.Criteria = criterionPool.Append(b.doc.Arena, b.requirement.Criteria, criterion)
	return end
}

// readGherkin reads the scenarios of a code block under Acceptance Criteria.
func (b *body) readGherkin(code *block) {
	var criterion spec.Criterion
	var steps joiner
	finish := func() {
		if criterion.Text = steps.text(); !criterion.Text.Empty() {
			b.requirement.Criteria = criterionPool.Append(b.doc.Arena, b.requirement.Criteria, criterion)
		}
		criterion, steps = spec.Criterion{}, joiner{}
	}
	outcome := false
	for span := range code.lines() {
		text := code.slice(span)
		line := text.Whole()
		name := text.From(len(text.Plain) - len(strings.TrimLeft(text.Plain, "#@ ")))
		switch title := scenarioTitle(text.Plain); {
		case title > 0 || isCriterionID(name.Plain):
			if !steps.last.Empty() {
				finish()
			}
			named := splitCriterion(name.From(title))
			if criterion.ID.Empty() {
				criterion.ID, criterion.Span = named.ID, name.Whole()
			}
			if criterion.Title, outcome = named.Text, false; isStep(named.Text.Plain) && title == 0 {
				criterion.Title, steps.last = source.Text{}, named.Text
			}
		case isStep(text.Plain):
			if outcome && hasWord(firstWord(text.Plain), "given") {
				finish()
				outcome = false
			}
			if criterion.Span.Empty() {
				criterion.Span = line
			}
			steps.add(text, ",")
			criterion.Span.End, outcome = line.End, outcome || hasWord(firstWord(text.Plain), "then")
		}
	}
	finish()
}

func (b *body) readCriterionRow(header, row []outline.Cell) {
	var criterion spec.Criterion
	var steps joiner
	var longest source.Text
	for i := range min(len(row), len(header)) {
		cell := row[i].Text.Text
		if cell.Empty() {
			continue
		}
		if criterion.Span.Empty() {
			criterion.Span = cell.Whole()
		}
		criterion.Span.End = cell.Whole().End
		switch name := header[i].Plain; {
		case criterion.ID.Empty() && (looseID(cell.Plain) == len(cell.Plain) && i < 2 || spec.FieldOf(name) == spec.IDField):
			criterion.ID = cell
		case hasWord(name, "given", "when", "then"):
			var step source.TextBuilder
			if !hasWord(firstWord(cell.Plain), name) {
				start := source.Span{Start: cell.Whole().Start, End: cell.Whole().Start}
				step.Replace(name, start)
				step.Space(start)
			}
			step.Append(cell)
			steps.add(step.Text(), ",")
		case len(cell.Plain) > len(longest.Plain):
			longest = cell
		}
	}
	if criterion.Text, criterion.Title = steps.text(), longest; criterion.Text.Empty() {
		inner := splitCriterion(longest)
		if criterion.Text, criterion.Title = inner.Text, (source.Text{}); criterion.ID.Empty() {
			criterion.ID = inner.ID
		}
	}
	if !criterion.Span.Empty() {
		b.requirement.Criteria = criterionPool.Append(b.doc.Arena, b.requirement.Criteria, criterion)
	}
}

func (r *reader) isStrayCriterion(b *block) bool {
	if !isCriterion(b.plain) {
		return false
	}
	text := withoutCheckbox(b.text()).Plain
	_, end, after := bracketedID(text)
	return end > 0 && endsID(text[after:])
}

// readStrayCriterion reads a block that has a criterion's ID but stands under no requirement.
func (r *reader) readStrayCriterion(i int) int {
	stray := body{reader: r, requirement: &spec.Requirement{}}
	next := stray.readCriterion(i, len(r.blocks))
	r.doc.StrayCriteria = append(r.doc.StrayCriteria, stray.requirement.Criteria...)
	return next
}
