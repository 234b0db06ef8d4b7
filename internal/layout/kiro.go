package layout

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// kiro reads the numbered items under the Acceptance Criteria of each "### Requirement 1".
type kiro struct {
	*reader
	group *spec.Group
	// groupHeading opened the group, and items counts its statements.
	groupHeading *heading
	items        int
	// criteriaLevel is that of the Acceptance Criteria heading or label that is in force, or 0.
	criteriaLevel int
	// headsCriteria is set when the group has such a heading or label.
	headsCriteria bool
}

// groupNumber returns the span of the number in "Requirement 1: Title", in any language.
func groupNumber(text string) source.Span {
	start := strings.IndexAny(text[:min(len(text), 40)], "0123456789")
	if start <= 0 {
		return source.Span{}
	}
	word := strings.TrimFunc(text[:start], func(r rune) bool { return !unicode.IsLetter(r) })
	if word != "Requirement" && !hasWord(word, "req") &&
		(strings.Count(word, " ") > 1 || strings.ContainsAny(word, "(:（：") || strings.HasSuffix(word, "s") ||
			!namesRequirements(strings.ToLower(word))) {
		return source.Span{}
	}
	return source.Span{Start: start, End: start + numberLength(text[start:])}
}

// numberLength returns the length of the "2", "2.1" or "2a" that opens a text.
func numberLength(text string) int {
	end := len(strings.TrimRight(text[:len(text)-len(strings.TrimLeft(text, "0123456789."))], "."))
	if end > 0 && end < len(text) && ascii.IsLetter(text[end]) && !ascii.IsLetter(ascii.At(text, end+1)) {
		end++
	}
	return end
}

// hasCriteria reports whether a heading has Acceptance Criteria of its own.
func (r *reader) hasCriteria(h *heading) bool {
	for i := h.at + 1; i < h.next; i++ {
		if b := &r.blocks[i]; b.kind == outline.Paragraph && b.field == spec.CriteriaField {
			return true
		}
	}
	for i := h.next; i < h.end; i = r.headingAt(i).end {
		if child := r.headingAt(i); isCriteriaHeading(child) {
			return true
		}
	}
	// The criteria may stand at the heading's own level, unless it is a chapter with sections.
	return h.next == h.end && h.end < len(r.blocks) && r.headingAt(h.end).level == h.level && isCriteriaHeading(r.headingAt(h.end))
}

func isCriteriaHeading(h *heading) bool {
	return h.field == spec.CriteriaField
}

func (k *kiro) isGroup(h *heading) bool {
	if isCriteriaHeading(h) || h.level == 1 && h == &k.headings[0] && groupNumber(h.text.Plain).Empty() {
		return false
	}
	if h.next < h.end && groupNumber(h.text.Plain).Empty() && !groupNumber(k.headingAt(h.next).text.Plain).Empty() {
		return false // a section of groups, which may stand at one level with their criteria
	}
	if k.group != nil && k.items == 0 && k.headsCriteria && h.level > k.groupHeading.level && h.next == h.end && h.id == 0 &&
		groupNumber(h.text.Plain).Empty() {
		return false // a note between a group's heading and its criteria
	}
	if k.hasCriteria(h) {
		return true
	}
	if !groupNumber(h.text.Plain).Empty() {
		return h.next == h.end || groupNumber(k.headingAt(h.next).text.Plain).Empty()
	}
	// In a language that is not listed, a group is a word and a number over a heading and EARS statements.
	return k.group == nil && h.next < h.end && k.headingAt(h.next).end == h.end && strings.ContainsAny(h.text.Plain, "0123456789") &&
		spec.SectionKindOf(h.text.Plain) == "" && h.field == spec.OtherField && k.listsStatements(k.headingAt(h.next))
}

// listsStatements reports whether most of the numbered items right under a heading are EARS.
func (r *reader) listsStatements(h *heading) bool {
	balance := 0
	for i := h.at + 1; i < h.next; i++ {
		if b := &r.blocks[i]; b.ordered && b.depth == 1 {
			if balance--; looksLikeEARS(b.plain) {
				balance += 2
			}
		}
	}
	return balance > 0
}

func looksLikeEARS(plain string) bool {
	return shoutsCondition(plain) || spec.ModalIn(plain) == spec.Shall
}

func (k *kiro) heading(h *heading) int {
	criteria := isCriteriaHeading(h)
	if k.group != nil && (h.level < k.groupHeading.level && (!criteria || k.groupHeading.level < boldLevel) ||
		h.level == k.groupHeading.level && !criteria) {
		k.group = nil
	}
	if h.level <= k.criteriaLevel {
		k.criteriaLevel = 0
	}
	switch {
	case k.isGroup(h):
		k.startGroup(h)
	case k.group != nil && (criteria || k.criteriaLevel > 0 || k.items == 0 && k.listsStatements(h)):
		if k.criteriaLevel == 0 {
			k.criteriaLevel = h.level
		}
		k.group.Span.End = max(k.group.Span.End, k.extent(h.at, h.next).End)
	default:
		return h.at
	}
	return h.at + 1
}

func (k *kiro) startGroup(h *heading) {
	plain := h.text.Plain
	number := groupNumber(plain)
	if h.id > 0 && (number.Empty() || !hasWord(firstWord(plain), "req")) {
		number.Start, number.End = headingID(plain)
	} else if start := strings.IndexAny(plain, "0123456789"); number.Empty() && start >= 0 && strings.Count(plain[:start], " ") <= 2 {
		number = source.Span{Start: start, End: start + numberLength(plain[start:])}
		if rest := plain[number.End:]; start > 0 && rest != "" && trimSeparator(rest) == strings.TrimLeft(rest, " ") {
			number = source.Span{}
		}
	}
	k.group = &spec.Group{
		ID: h.text.Slice(number), Title: h.text.From(len(plain) - len(trimSeparator(plain[number.End:]))),
		Heading: h.text.Whole(), Span: k.extent(h.at, h.end),
	}
	if k.group.ID.Empty() {
		k.group.ID = placed(strconv.Itoa(len(k.doc.Groups)+1), k.group.Heading)
	}
	if initials := initialsOf(plain[:number.Start]); len(initials) > 1 && !groupNumber(plain).Empty() && h.id == 0 {
		// "Derived Requirement 1" is not a second "Requirement 1".
		k.group.ID = placed(initials+"-"+k.group.ID.Plain, k.group.ID.Whole())
	}
	k.doc.Groups = append(k.doc.Groups, k.group)
	k.groupHeading, k.items, k.criteriaLevel, k.headsCriteria = h, 0, 0, k.hasCriteria(h)
}

func initialsOf(words string) string {
	var initials []byte
	for i := range len(words) {
		if ascii.IsLetter(words[i]) && !ascii.IsLetter(ascii.At(words, i-1)) && ascii.At(words, i-1) < 0x80 {
			initials = append(initials, words[i]&^0x20)
		}
	}
	return string(initials)
}

// placed returns text that stands for a span of the file, which does not spell it.
func placed(plain string, at source.Span) source.Text {
	var out source.TextBuilder
	out.Replace(plain, at)
	return out.Text()
}

func (k *kiro) block(i int) int {
	b := &k.blocks[i]
	plain := b.plain
	switch {
	case k.place().aside:
		return i
	case b.kind == outline.Table:
		return k.readTable(i)
	case k.group == nil:
		return k.readLoose(i)
	case b.kind == outline.Paragraph && b.field == spec.CriteriaField:
		k.criteriaLevel = boldLevel
	case k.isStatement(b, plain):
		return k.readStatement(i)
	case k.group.Story.Empty() && k.items == 0 && (b.field == spec.StoryField || isStory(plain) ||
		b.label != "" && b.label[0] >= 0x80 && b.field == spec.OtherField):
		k.readStory(i)
	case b.kind == outline.Paragraph && b.depth == 0 && b.isLoneLabel() && k.items > 0 && !k.goesOn(i+1):
		k.criteriaLevel = 0
	case strings.Contains(plain, "SHALL") && isPlainlyShall(plain) && !endsWithColon(plain) && (b.label == "" || !isAside(b)):
		k.unread(b.firstLine(), "this reads like a requirement, but it is not under Acceptance Criteria, so it was not checked",
			"move it into the numbered list there")
	}
	return i
}

func isStory(plain string) bool {
	return hasWord(firstWord(plain), "as") && containsAny(plain, "I want", "I need", "I would", "we want")
}

func (k *kiro) readStory(i int) {
	if k.group.Story = k.blocks[i].value(); k.group.Story.Empty() && i+1 < len(k.blocks) && k.blocks[i+1].isText() && k.blocks[i+1].label == "" {
		k.group.Story = k.blocks[i+1].text()
	}
}

// goesOn reports whether the criteria go on after a label, which then only divides them.
func (k *kiro) goesOn(i int) bool {
	if i >= len(k.blocks) || k.blocks[i].kind != outline.Item {
		return false
	}
	b := &k.blocks[i]
	return looksLikeEARS(b.plain) || b.ordered && b.number().Plain != "1"
}

func (k *kiro) isStatement(b *block, plain string) bool {
	switch {
	case k.criteriaLevel > 0 && b.ordered:
		return true
	case b.label != "" && isAside(b) || isLegend(plain):
		return false
	case k.criteriaLevel > 0 && b.kind == outline.Item && b.depth == 1 && strings.HasPrefix(plain, k.group.ID.Plain+"."):
		return true // a bullet with its number: "- 1.2 The message stays"
	case k.criteriaLevel > 0:
		return shoutsCondition(plain) || isPlainlyShall(plain) && (b.kind == outline.Item || !endsWithColon(plain) || k.items > 0)
	}
	return b.ordered && (shoutsCondition(plain) || isPlainlyShall(plain)) || b.kind == outline.Item && !k.headsCriteria && isPlainlyShall(plain)
}

func (k *kiro) readStatement(i int) int {
	b := &k.blocks[i]
	o := splitOpening(b.text())
	if o.rest.Empty() && k.itemEnd(i) == i+1 && b.plain != "" {
		return i + 1
	}
	written := o.id
	k.items++
	number, marker := b.number().Plain, b.number().Whole()
	if number == "" {
		number, marker = strconv.Itoa(k.items), b.firstLine()
	} else if closer := ascii.At(k.file.Text, marker.End); closer == '.' || closer == ')' {
		marker.End++
	}
	if !strings.HasPrefix(number, k.group.ID.Plain+".") {
		number = k.group.ID.Plain + "." + number
	}
	if o.id = placed(number, marker); !b.ordered && !written.Empty() {
		o.id, written = written, source.Text{}
	}
	q, next := k.readItem(i, o)
	if q.Group = k.group; !written.Empty() {
		q.Attributes = append(q.Attributes, spec.Attribute{Name: "Label", Value: written})
	}
	return next
}

func (k *kiro) readTable(i int) int {
	first := len(k.doc.Requirements)
	next := k.reader.readTable(i, k.criteriaLevel == 0)
	for _, q := range k.doc.Requirements[first:] {
		if q.Group = k.group; k.group != nil && !strings.ContainsAny(q.ID.Plain, ".-") {
			k.items++
			q.ID = placed(k.group.ID.Plain+"."+strconv.Itoa(k.items), q.Heading)
		}
	}
	return next
}

// readLoose reads a statement outside the groups, as under Non-Functional Requirements.
func (k *kiro) readLoose(i int) int {
	b := &k.blocks[i]
	if !k.place().requirements || b.kind != outline.Item && spec.LeadingID(b.label) == 0 || !isPlainlyShall(b.plain) {
		return i
	}
	_, next := k.readItem(i, splitOpening(b.text()))
	return next
}
