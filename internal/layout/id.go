package layout

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// bracketedID finds the ID that opens a text, perhaps in brackets or backticks, and the offset after those.
func bracketedID(text string) (start, end, after int) {
	closer := ""
	if text != "" {
		if i := strings.IndexByte("[(`", text[0]); i >= 0 {
			start, closer = 1, "])`"[i:i+1]
		}
	}
	size := looseID(text[start:])
	if size == 0 || !strings.HasPrefix(text[start+size:], closer) {
		return 0, 0, 0
	}
	return start, start + size, start + size + len(closer)
}

// endsID is false where the ID is the sentence's subject: "R2D2 shall…", "FR-1 depends on…".
func endsID(rest string) bool {
	word := strings.TrimPrefix(rest, " ")
	if word == "" || len(trimSeparator(word)) < len(word) && !strings.HasPrefix(word, "->") {
		return true
	}
	return rest[0] == ' ' && (tagLength(word) > 0 || word[0] == '`' || opensSentence(word) && spec.ModalIn(firstWord(word)) == spec.NoModal)
}

// looseID returns the length of the ID that opens a text, well formed or not: "FR-1", "fr-1", "FR 1", "FR-x", "FR–1".
func looseID(text string) int {
	if text == "" || !ascii.IsLetter(text[0]) {
		return 0
	}
	if size := spec.LeadingID(text); size > 0 {
		return size
	}
	if size := nameLength(text); size > 0 {
		return size
	}
	letters := 0
	for letters < len(text) && letters < 4 && ascii.IsLetter(text[letters]) {
		letters++
	}
	if !hasWord(text[:letters], "fr", "nfr", "req", "ac") {
		return 0
	}
	rest := strings.TrimLeft(text[letters:], " -_#‐‑–")
	word := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
		return r < 0x80 && ascii.IsAlnum(byte(r)) || strings.ContainsRune(".-?‑", r)
	}))
	word = len(strings.TrimRight(rest[:word], ".-"))
	numbered := word > 0 && ascii.IsDigit(rest[0])
	if !numbered && (!strings.HasPrefix(text[letters:], "-") && !strings.HasPrefix(text[letters:], "‑") ||
		!strings.HasPrefix(rest[word:], ":") && rest[word:] != "") {
		return 0
	}
	return len(text) - len(rest) + word
}

// nameLength returns the length of an ID that has no number, as in "PUMP-LID-LOCK: …", or 0.
func nameLength(text string) int {
	size := 0
	for size < len(text) && ('A' <= text[size] && text[size] <= 'Z' || ascii.IsDigit(text[size]) || text[size] == '-') {
		size++
	}
	if strings.Count(text[:size], "-") < 2 || ascii.At(text, size) != ':' || text[size-1] == '-' {
		return 0
	}
	return size
}

func isCriterionID(text string) bool {
	return len(text) > 2 && text[0]|0x20 == 'a' && text[1]|0x20 == 'c' && !ascii.IsLetter(text[2]) &&
		(text[2] == '-' && ascii.IsDigit(ascii.At(text, 3)) || looseID(text) > 0)
}

// headingID returns the span of the ID in a heading, which may follow a number or an emoji.
func headingID(text string) (start, end int) {
	at := 0
	if text != "" && !ascii.IsLetter(text[0]) {
		at = len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '[' && r != '`' }))
	}
	if start, end, _ = bracketedID(text[at:]); end == 0 {
		return 0, 0
	}
	return at + start, at + end
}

// asciiHyphens undoes a word processor's unbreakable hyphens, so that an ID reads as it looks.
func asciiHyphens(text source.Text) source.Text {
	if strings.IndexByte(text.Plain, "‑"[0]) < 0 || !containsAny(text.Plain, "‑", "‐") {
		return text
	}
	var out source.TextBuilder
	start := 0
	for i, r := range text.Plain {
		if r == '‑' || r == '‐' {
			appendPart(&out, text, source.Span{Start: start, End: i})
			start = i + len("‑")
			out.Replace("-", text.Locate(source.Span{Start: i, End: start}))
		}
	}
	appendPart(&out, text, source.Span{Start: start, End: len(text.Plain)})
	return out.Text()
}

// leadingID returns the ID that opens a block.
func leadingID(plain string) string {
	size, _ := skipCheckbox(plain)
	plain = withoutMarks(plain[size:])
	return plain[:looseID(plain)]
}

func sameKind(a, b string) bool {
	x, ok := spec.ParseID(a)
	y, _ := spec.ParseID(b)
	return ok && x.Prefix != "" && x.Kind() == y.Kind()
}

// isRequirementKind reports the prefixes that name a requirement wherever they stand.
func isRequirementKind(id string) bool {
	end := 0
	for end < len(id) && 'A' <= id[end] && id[end] <= 'Z' {
		end++
	}
	return hasWord(id[:end], "fr", "nfr", "req", "srs", "sr")
}

// isOtherKind reports the prefixes of criteria, stories, tasks and other things that are numbered like requirements.
func isOtherKind(text string) bool {
	id, _ := spec.ParseID(text)
	return otherKinds.has(id.Kind())
}

// idMarks are the bytes that tell an ID such as "IF-2" from a word.
var idMarks = source.ByteSet{'-': true, '_': true, '0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true,
	'7': true, '8': true, '9': true}

// appendPart appends a part of a text with the spaces at its ends, which Slice would drop.
func appendPart(out *source.TextBuilder, text source.Text, part source.Span) {
	if part.Empty() {
		return
	}
	if text.Plain[part.Start] == ' ' {
		out.Space(text.Locate(source.Span{Start: part.Start, End: part.Start + 1}))
	}
	out.Append(text.Slice(part))
	if text.Plain[part.End-1] == ' ' {
		out.Space(text.Locate(source.Span{Start: part.End - 1, End: part.End}))
	}
}

// LooksLikeID reports whether text is one short word with a digit in it.
func LooksLikeID(text string) bool {
	return len(text) <= 64 && strings.IndexByte(text, ' ') < 0 && strings.ContainsAny(text, "0123456789")
}
