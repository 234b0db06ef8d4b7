package layout

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// opening is a bullet or paragraph taken apart: "[x] REQ-1 (Event-driven): Title: statement".
type opening struct {
	id, title, pattern, priority, rest source.Text
	// tags are the other remarks in brackets.
	tags []source.Text
}

func splitOpening(text source.Text) opening {
	var o opening
	plain := text.Plain
	if opensCondition(plain) && !idMarks.In(plain[:min(len(plain), 6)]) {
		return opening{rest: text}
	}
	at, _ := skipCheckbox(plain)
	if start, end, after := bracketedID(plain[at:]); end > 0 && endsID(plain[at+after:]) {
		o.id, at = asciiHyphens(text.Slice(source.Span{Start: at + start, End: at + end})), at+after
	}
	for {
		at = len(plain) - len(strings.TrimLeft(plain[at:], " "))
		size := tagLength(plain[at:])
		if size == 0 || o.id.Empty() && !opensSentence(trimSeparator(plain[at+size:])) {
			break
		}
		o.takeTag(text.Slice(source.Span{Start: at + 1, End: at + size - 1}))
		at += size
	}
	if at > 0 {
		at = len(plain) - len(trimSeparator(plain[at:]))
	}
	if name, rest := splitTitle(plain[at:]); name > 0 && isTitleOf(plain[at:at+name], plain[at+rest:]) {
		o.takeTitle(text.Slice(source.Span{Start: at, End: at + name}))
		at += rest
	}
	if o.rest = text; at > 0 {
		o.rest = text.From(at)
	}
	return o
}

func (o *opening) takeTag(tag source.Text) {
	if _, ok := syntax.ParsePattern(tag.Plain); ok {
		o.pattern = tag
	} else if _, ok := spec.ParsePriority(tag.Plain); ok {
		o.priority = tag
	} else if !tag.Empty() {
		o.tags = append(o.tags, tag)
	}
}

func (o *opening) takeTitle(title source.Text) {
	if _, ok := syntax.ParsePattern(title.Plain); ok {
		o.pattern = title
	} else if number := groupNumber(title.Plain); o.id.Empty() && !number.Empty() && number.End == len(title.Plain) {
		o.id = title // "Requirement 7"
	} else if spec.FieldOf(title.Plain) != spec.StatementField {
		o.title = title
	}
}

// fill gives a requirement what the opening says, where it has nothing yet.
func (o *opening) fill(requirement *spec.Requirement) {
	if requirement.ID.Empty() {
		setID(requirement, o.id)
	}
	for _, part := range [...]struct{ to, from *source.Text }{{&requirement.Title, &o.title}, {&requirement.Pattern, &o.pattern},
		{&requirement.Priority, &o.priority}} {
		if part.to.Empty() {
			*part.to = *part.from
		}
	}
	for _, tag := range o.tags {
		requirement.Attributes = append(requirement.Attributes, spec.Attribute{Name: "Tag", Value: tag})
	}
}

func setID(requirement *spec.Requirement, id source.Text) {
	requirement.ID = id
	if len(id.Plain) > len("NFR") && strings.EqualFold(id.Plain[:len("NFR")], "NFR") {
		requirement.NonFunctional = true
	}
}

// skipCheckbox returns the length of the "[x]" or emoji that opens a text, and whether it says done.
// It also skips the bar of a row that blank lines have cut off from its table.
func skipCheckbox(text string) (size int, done bool) {
	rest := strings.TrimPrefix(text, "| ")
	if box := strings.TrimPrefix(text, "`"); strings.HasPrefix(box, "[]") {
		rest = box[2:]
	} else if len(box) > 2 && box[0] == '[' && box[2] == ']' && (len(box) == 3 || box[3] == ' ' || box[3] == '`') {
		rest, done = box[3:], box[1]|0x20 == 'x'
		if len(box) < len(text) {
			rest = strings.TrimPrefix(rest, "`")
		}
	}
	if rest = strings.TrimPrefix(rest, " "); rest != "" && ascii.IsVisible(rest[0]) {
		return len(text) - len(rest), done
	}
	done = done || strings.HasPrefix(rest, "✅") || strings.HasPrefix(rest, "☑") || strings.HasPrefix(rest, "☒")
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r == ' ' || r > 0x2100 && (unicode.Is(unicode.So, r) || r == '\ufe0f') })
	return len(text) - len(rest), done
}

// longestTag has room for a remark after an ID, which may be most of a sentence.
const longestTag = 240

// tagLength returns the length of the remark in brackets that opens a text, or 0.
func tagLength(text string) int {
	if text == "" || text[0] != '(' && text[0] != '[' {
		return 0
	}
	end := strings.IndexByte(text[:min(len(text), longestTag)], ")]"[strings.IndexByte("([", text[0])])
	if end < 0 || strings.Contains(text[:end], "CLARIF") {
		return 0
	}
	return end + 1
}

// trimSeparator drops the colon or dash that follows an ID.
func trimSeparator(text string) string {
	text = withoutIndent(text)
	if text == "" || ascii.IsLetter(text[0]) {
		return text
	}
	for _, mark := range [...]string{":", "：", "—", "–", "-- ", "- ", ". ", ") ", "| ", "· "} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			return withoutIndent(rest)
		}
	}
	return text
}

var titleEnds = source.ByteSet{':': true, '-': true, 0xe2: true, 0xef: true}

// splitTitle finds the end of "Name" in "Name: text" or "Name — text", and the start of the text.
func splitTitle(text string) (name, rest int) {
	if !titleEnds.In(text[:min(len(text), longestLabel+1)]) {
		return 0, 0
	}
	for i := 1; i < min(len(text)-1, longestLabel); i++ {
		if c := text[i]; c == ':' && text[i+1] == ' ' || c == 0xef && strings.HasPrefix(text[i:], "：") ||
			c == ' ' && (text[i+1] == '-' || text[i+1] == 0xe2) {
			if after := trimSeparator(text[i:]); len(after) < len(text)-i-1 {
				return i, len(text) - len(after)
			}
		}
	}
	return 0, 0
}

// isTitleOf reports whether the words before a colon name the statement after it, and are not its beginning.
func isTitleOf(name, statement string) bool {
	return strings.Count(name, " ") < 8 && strings.Count(name, "`")%2 == 0 && strings.Count(name, `"`)%2 == 0 &&
		!strings.ContainsAny(name, "[“") &&
		strings.Count(name, "(") == strings.Count(name, ")") && spec.ModalIn(name) == spec.NoModal && !opensCondition(name) &&
		(opensSentence(statement) || strings.HasPrefix(statement, "`")) && spec.ModalIn(firstWord(statement)) == spec.NoModal &&
		spec.ModalIn(statement) != spec.NoModal
}

// fillFromHeading reads "FR-1: Title [MUST]".
func fillFromHeading(requirement *spec.Requirement, h *heading) {
	plain, at := h.text.Plain, 0
	if h.id > 0 {
		setID(requirement, h.text.Slice(source.Span{Start: h.idStart, End: h.id}))
		at = len(plain) - len(trimSeparator(strings.TrimLeft(plain[h.id:], "])`")))
	}
	var o opening
	end := len(plain)
	if size := tagLength(plain[at:]); size > 0 && o.takeKnownTag(h.text.Slice(source.Span{Start: at + 1, End: at + size - 1})) {
		at = len(plain) - len(trimSeparator(plain[at+size:]))
	}
	for end > at && (plain[end-1] == ']' || plain[end-1] == ')') {
		open := at + strings.LastIndexAny(plain[at:end], "[(")
		if open < at || !o.takeKnownTag(h.text.Slice(source.Span{Start: open + 1, End: end - 1})) {
			break
		}
		end = max(len(strings.TrimRight(plain[:open], " ")), at)
	}
	o.title = h.text.Slice(source.Span{Start: at, End: end})
	o.fill(requirement)
}

// takeKnownTag takes a priority or a pattern. Any other remark is part of a title, as "(optional)" is.
func (o *opening) takeKnownTag(tag source.Text) bool {
	if name, rest := splitTitle(tag.Plain); name > 0 && spec.FieldOf(tag.Plain[:name]) == spec.PriorityField {
		o.priority = tag.From(rest)
		return true
	}
	_, isPriority := spec.ParsePriority(tag.Plain)
	pattern, isPattern := syntax.ParsePattern(tag.Plain)
	if !isPriority && (!isPattern || pattern != syntax.Ubiquitous && !strings.Contains(strings.ToLower(tag.Plain), "driven")) {
		return false
	}
	o.takeTag(tag)
	return true
}
