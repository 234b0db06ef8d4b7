package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// divider turns an outline's blocks into those that people see: a line that is typed like a field, an item or a heading
// starts a block of its own, in any format.
type divider struct {
	file     *source.File
	blocks   []block
	comments []*outline.Block
	// everyLine starts a block at each line, as in a cell that lists criteria.
	everyLine bool
	lines     []line // scratch
}

// line is one line of a text, which starts at an offset of it.
type line struct {
	plain string
	at    int
	// marked is the length of the bold or italic words that open it.
	marked int
	bold   bool
}

func (d *divider) add(blocks []outline.Block) {
	for i := range blocks {
		of := &blocks[i]
		b := block{of: of, span: of.Span, plain: of.Plain, kind: of.Kind, level: of.Level, depth: of.Depth, ordered: !of.Number.Empty()}
		if of.Hidden != "" {
			continue
		}
		if b.ordered && spec.LeadingID(strings.TrimLeft(of.Number.Plain, "[(")) > 0 {
			b.of, b.ordered = withNumberAsID(of), false
			b.plain = b.of.Plain
		}
		switch {
		case of.Kind == outline.Comment:
			d.comments = append(d.comments, of)
		case of.Kind == outline.Heading && isStatementAsHeading(&b, blocks[i+1:]):
			if b.kind, b.level = outline.Paragraph, 0; b.ordered {
				b.kind, b.depth = outline.Item, 1
			}
			d.addText(b)
		case b.isText() && b.plain != "":
			d.addText(b)
		case of.Kind == outline.Table:
			d.addTable(b)
		case of.Kind != outline.Paragraph && (b.plain != "" || !isStruck(&of.Text)):
			d.blocks = append(d.blocks, b)
		}
	}
}

// withNumberAsID returns a block whose automatic number, such as "REQ-007", opens its text.
func withNumberAsID(of *outline.Block) *outline.Block {
	b, id := *of, of.Number
	id = id.Slice(source.Span{Start: len(id.Plain) - len(strings.TrimLeft(id.Plain, "[(")), End: len(strings.TrimRight(id.Plain, "]):. "))})
	joined := joiner{last: id}
	joined.add(of.Text.Text, ":")
	b.Text, b.Number = outline.Text{Text: joined.text(), Marks: slices.Clone(of.Marks)}, source.Text{}
	for i := range b.Marks {
		b.Marks[i].Span.Start += len(b.Plain) - len(of.Plain)
		b.Marks[i].Span.End += len(b.Plain) - len(of.Plain)
	}
	return &b
}

// isStatementAsHeading reports a statement that only has a heading's style, or a rule right under it.
// A requirement's name may say SHALL too, but then a text of its own follows.
func isStatementAsHeading(b *block, following []outline.Block) bool {
	if requirementTitle(b.plain) > 0 || scenarioTitle(b.plain) > 0 || !isPlainlyShall(b.plain) || !groupNumber(b.plain).Empty() {
		return false
	}
	if _, id := headingID(b.plain); id > 0 {
		return false
	}
	return strings.HasSuffix(b.plain, ".") || b.ordered || len(following) == 0 || following[0].Kind == outline.Heading
}

// addTable adds a table, or what it holds if it only lays out the page.
func (d *divider) addTable(b block) {
	rows := b.of.Rows
	if !isFrame(rows) {
		if len(rows) > 0 {
			d.blocks = append(d.blocks, b)
		}
		return
	}
	for _, row := range rows {
		for i := range row.Cells {
			if cell := &row.Cells[i]; !cell.Merged {
				d.add(blocksOf(cell))
			}
		}
	}
}

func isFrame(rows []outline.Row) bool {
	return len(rows) == 1 && len(rows[0].Cells) == 1 && len(rows[0].Cells[0].Blocks) > 0 ||
		slices.ContainsFunc(rows, func(row outline.Row) bool {
			return len(row.Cells) == 1 && slices.ContainsFunc(row.Cells[0].Blocks, func(b outline.Block) bool {
				return b.Kind == outline.Table || b.Kind == outline.Record || b.Kind == outline.Heading && len(row.Cells[0].Blocks) > 2
			})
		})
}

func blocksOf(cell *outline.Cell) []outline.Block {
	if len(cell.Blocks) > 0 {
		return cell.Blocks
	}
	return []outline.Block{{Text: cell.Text, Span: cell.Whole()}}
}

func (d *divider) addText(b block) {
	whole := b.of.Plain
	for lines := d.linesOf(&b.of.Text); len(lines) > 0; {
		b.lead = int32(lines[0].at)
		b.takeMarker(&lines[0])
		b.takeLabel(lines[0])
		n := 1
		for n < len(lines) && b.kind != outline.Heading && !d.everyLine && !b.endsBefore(lines[n-1].plain, lines[n:]) {
			n++
		}
		end := lines[n-1].at + len(lines[n-1].plain)
		b.start, b.plain, b.marked = int32(lines[0].at), whole[lines[0].at:end], lines[0].marked > 0
		b.worded, lines = true, lines[n:]
		next := block{of: b.of, span: b.span, depth: b.depth}
		if len(lines) > 0 {
			b.span.End, next.span.Start = d.between(b.of.Text.Text, end, lines[0].at)
		}
		d.blocks, b = append(d.blocks, b), next
	}
}

// between returns where one line ends in the file and the next starts, each with its markup.
func (d *divider) between(text source.Text, end, start int) (int, int) {
	end, start = text.Locate(source.Span{Start: end, End: end}).End, text.Locate(source.Span{Start: start, End: start + 1}).Start
	if end > start || start > len(d.file.Text) {
		return end, start
	}
	gap := d.file.Text[end:start]
	if first := strings.IndexByte(gap, '\n'); first >= 0 {
		return end + len(strings.TrimRight(gap[:first], " \t")), start - len(strings.TrimLeft(gap[strings.LastIndexByte(gap, '\n')+1:],
			" \t>"))
	}
	return end, start
}

func (d *divider) linesOf(text *outline.Text) []line {
	d.lines = d.lines[:0]
	marks := text.Marks
	for span := range text.Lines() {
		l := line{plain: text.Plain[span.Start:span.End], at: span.Start}
		for ; len(marks) > 0 && marks[0].Span.Start <= span.End; marks = marks[1:] {
			if m := &marks[0]; m.Span.Start == span.Start && (m.Kind == outline.Strong || m.Kind == outline.Emphasis) {
				l.marked, l.bold = max(l.marked, min(m.Span.End, span.End)-span.Start), l.bold || m.Kind == outline.Strong
			}
		}
		if l.plain != "" {
			d.lines = append(d.lines, l)
		}
	}
	return d.lines
}

// takeMarker makes an item of a paragraph that is typed like one.
func (b *block) takeMarker(l *line) {
	if b.kind != outline.Paragraph {
		return
	}
	size, ordered := typedItem(l.plain)
	if size == 0 {
		return
	}
	rest := withoutIndent(l.plain[size:])
	size = len(l.plain) - len(rest)
	b.kind, b.ordered, b.depth = outline.Item, ordered, max(b.depth, 1)
	*l = line{plain: rest, at: l.at + size}
	for _, m := range b.of.Marks[:min(len(b.of.Marks), 64)] {
		if m.Kind == outline.Strong && m.Span.Start <= l.at && l.at < m.Span.End {
			l.marked, l.bold = min(m.Span.End-l.at, len(rest)), true
		}
	}
}

// boldLevel is the level of a heading that is only a bold line.
const boldLevel = 7

// takeLabel finds the name of a field, and makes a heading of a bold line such as "FR-1: Title".
func (b *block) takeLabel(l line) {
	name, at := splitLabel(l)
	if at == 0 {
		return
	}
	if b.kind == outline.Paragraph && b.depth == 0 && l.bold && l.marked == len(l.plain) && spec.ModalIn(l.plain) < spec.MustModal &&
		(spec.LeadingID(name) > 0 && !isCriterionID(name) || !groupNumber(name).Empty()) {
		b.kind, b.level = outline.Heading, boldLevel
		return
	}
	b.label, b.valueAt, b.field = name, int32(at), spec.FieldOf(name)
}

// endsBefore reports whether the first of the lines ends the block that they would continue.
func (b *block) endsBefore(before string, lines []line) bool {
	next := lines[0].plain
	if size := spec.LeadingID(next); size > 0 && endsID(next[size:]) && strings.Contains(next[:size], "-") &&
		(endsSentence(before) || sameKind(next[:size], leadingID(before))) {
		return true
	}
	if size, ordered := typedItem(next); size > 0 && (!ordered || endsSentence(before) || b.ordered && opensSentence(next[size:])) {
		return true
	}
	if name, at := splitLabel(lines[0]); at > 0 {
		if spec.ModalIn(before[strings.LastIndexByte(before, ' ')+1:]) != spec.NoModal && !endsSentence(before) && lines[0].marked == 0 {
			return false // the line was wrapped between SHALL and its verb
		}
		return lines[0].marked > 0 && (at < len(next) || endsSentence(next)) || spec.FieldOf(name) != spec.OtherField ||
			hasWord(name, "rationale") || spec.LeadingID(name) > 0 || endsSentence(before) ||
			b.label != "" && spec.ModalIn(before) == spec.NoModal
	}
	if spec.LeadingID(b.label) > 0 && !isCriterionID(b.label) && b.kind == outline.Paragraph && strings.HasPrefix(before, b.label) {
		return isTitleAbove(before[min(int(b.valueAt), len(before)):], next)
	}
	return b.label != "" && spec.LeadingID(b.label) == 0 && !isCriterionID(b.label) && b.valueEndsBefore(before, lines)
}

// isTitleAbove reports a few words that name the statement on the next line, and are not its beginning.
func isTitleAbove(title, next string) bool {
	return title != "" && looksLikeHeading(title) && !opensCondition(title) && !strings.HasSuffix(title, ",") &&
		opensStatement(firstWord(next)) && spec.ModalIn(next) >= spec.MustModal
}

// valueEndsBefore reports whether the lines are a statement that follows a field, and not the rest of its value.
func (b *block) valueEndsBefore(before string, lines []line) bool {
	next := lines[0].plain
	switch b.field {
	case spec.StatementField:
		return false
	case spec.IDField, spec.PatternField, spec.PriorityField:
		return int(b.valueAt) < len(before) || strings.Count(next, " ") > 2
	case spec.CriteriaField:
		return true
	}
	if spec.ModalIn(before) == spec.NoModal && opensCondition(before[min(int(b.valueAt), len(before)):]) {
		return false
	}
	if !opensSentence(next) && next[0] != '`' && !startsAfresh(before, next) {
		return false
	}
	// A wrapped statement has its modal within a few lines.
	return slices.ContainsFunc(lines[:min(len(lines), 4)], func(l line) bool { return spec.ModalIn(l.plain) >= spec.MustModal })
}

// startsAfresh reports a line in lower case that opens with a name such as "eBoiler", or follows a value too short to be wrapped.
func startsAfresh(before, next string) bool {
	const wrappedWidth = 40
	word, last := firstWord(next), before[strings.LastIndexByte(before, ' ')+1:]
	unfinished := strings.HasSuffix(last, ",") || spec.ModalIn(word) != spec.NoModal || hasWord(last, "the", "a", "an", "and", "or", "that")
	return !unfinished && (word != strings.ToLower(word) || len(before) < wrappedWidth)
}

// typedItem returns the length of a typed bullet, or of a number such as "1.2", "2a." or "3、".
func typedItem(line string) (size int, ordered bool) {
	if len(line) < 3 || ascii.IsLetter(line[0]) && line[1] > ')' {
		return 0, false
	}
	first, size := utf8.DecodeRuneInString(line)
	switch first {
	case '•', '◦', '▪', '‣', '●', '・', '·', '\uf0b7', '\uf0a7':
		return min(size, len(line)-size) / size * size, false
	case '-', '*', '+':
		return size * oneIf(line[size] == ' '), false
	case 'o': // Word's second bullet
		return size * oneIf(line[size] == ' ' && opensSentence(line[size:])), false
	}
	end := 0
	for end < len(line) && end < 16 && (ascii.IsDigit(line[end]) || line[end] == '.' && end > 0 && ascii.IsDigit(ascii.At(line, end+1))) {
		end++
	}
	if end == 0 || end > 3 && !strings.Contains(line[:end], ".") {
		return 0, false
	}
	closed := false
	if end+1 < len(line) && 'a' <= line[end] && line[end] <= 'z' && (line[end+1] == '.' || line[end+1] == ')') {
		end++
	}
	for _, closer := range [...]string{".", ")", "、", "．", "）"} {
		if strings.HasPrefix(line[end:], closer) {
			end, closed = end+len(closer), true
			break
		}
	}
	if rest := line[end:]; opensSentence(rest) && (closed || strings.Contains(line[:end], ".") && !opensWithUnit(rest)) {
		return end, true
	}
	return 0, false
}

// opensWithUnit tells the figure in "2.4 GHz radios shall…" from the number in "2.4 Radios shall…".
func opensWithUnit(rest string) bool {
	word := firstWord(rest)
	if hasWord(word, "the", "a", "an") || opensCondition(word) || leadingID(withoutIndent(rest)) != "" {
		return false
	}
	return rest[0] != ' ' && len(word) < 4 || word != "" && len(word) < 4 &&
		!hasWord(word, "all", "any", "on", "in", "for", "no", "it", "at")
}
