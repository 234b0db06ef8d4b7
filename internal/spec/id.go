package spec

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// ID is an identifier taken apart: "AC-NFR-1.2" has the Prefix "AC-NFR", the Separator "-" and the Number "1.2".
type ID struct {
	// Prefix is empty in a Kiro ID such as "1.2", and Separator in "FR4".
	Prefix, Separator string
	// Number is as written: digits, perhaps in dotted parts, perhaps with a closing letter as in "007a".
	Number string
}

// ParseID takes apart a text that is one identifier and nothing else.
func ParseID(text string) (ID, bool) {
	id, ok := splitID(text)
	// The number is known to be well formed, so only what leads up to it need be one word.
	if lead := len(text) - len(id.Number) + 1; !ok || wordEnd(text[:lead], 0) != lead {
		return ID{}, false
	}
	return id, true
}

// splitID is ParseID for a text that is known to be one word.
func splitID(text string) (ID, bool) {
	start := len(text)
	if start > 1 && ascii.IsLetter(text[start-1]) && ascii.IsDigit(text[start-2]) {
		start--
	}
	end := start
	for start > 0 && (ascii.IsDigit(text[start-1]) || text[start-1] == '.' && start < end && start > 1 && ascii.IsDigit(text[start-2])) {
		start--
	}
	if start == end {
		return ID{}, false
	}
	head := text[:start]
	prefix := head
	for prefix != "" && isSeparator(prefix[len(prefix)-1]) {
		prefix = prefix[:len(prefix)-1]
	}
	if head != "" && (!ascii.IsLetter(head[0]) || len(head)-len(prefix) > 1) {
		return ID{}, false
	}
	return ID{Prefix: prefix, Separator: head[len(prefix):], Number: text[start:]}, true
}

func (id ID) String() string { return id.Prefix + id.Separator + id.Number }

// Kind returns the first word of the prefix in upper case: "REQ" for "REQ-NET-001".
func (id ID) Kind() string {
	if i := strings.IndexAny(id.Prefix, "-_."); i >= 0 {
		return strings.ToUpper(id.Prefix[:i])
	}
	return strings.ToUpper(id.Prefix)
}

// Major returns the value of the number's first part: 7 for "FR-007.2".
func (id ID) Major() int {
	end := 0
	for end < len(id.Number) && end < 9 && ascii.IsDigit(id.Number[end]) {
		end++
	}
	n, _ := strconv.Atoi(id.Number[:end]) // nine digits always fit, and none give 0
	return n
}

// Key returns the same text for all spellings of one ID, such as "FR-1", "fr-001" and "FR1".
func (id ID) Key() string {
	if id.Prefix != "" && id.hasPlainNumber() {
		return strings.ToUpper(id.Prefix) + "-" + id.Number
	}
	parts := strings.Split(strings.ToUpper(id.Number), ".")
	for i, part := range parts {
		for len(part) > 1 && part[0] == '0' && ascii.IsDigit(part[1]) {
			part = part[1:]
		}
		parts[i] = part
	}
	if id.Prefix == "" {
		return strings.Join(parts, ".")
	}
	return strings.ToUpper(id.Prefix) + "-" + strings.Join(parts, ".")
}

// hasPlainNumber reports a number that Key leaves as it is: no letter, and no part with a leading zero.
func (id ID) hasPlainNumber() bool {
	n := id.Number
	return n != "" && n[0] != '0' && ascii.IsDigit(n[len(n)-1]) && !strings.Contains(n, ".0")
}

// IDKey returns the Key of an ID as written, or the text itself where it is no ID.
func IDKey(text string) string {
	id, ok := ParseID(text)
	if !ok || id.hasPlainNumber() && (id.Prefix == "" || id.Separator == "-" && id.Prefix == strings.ToUpper(id.Prefix)) {
		return text
	}
	return id.Key()
}

// CompareIDs orders IDs by prefix and then by value, so that FR-2 comes before FR-10.
func CompareIDs(a, b string) int {
	x, _ := ParseID(IDKey(a))
	y, _ := ParseID(IDKey(b))
	if order := cmp.Compare(x.Prefix, y.Prefix); order != 0 {
		return order
	}
	xs, ys := strings.Split(x.Number, "."), strings.Split(y.Number, ".")
	for i := range min(len(xs), len(ys)) {
		if order := cmp.Or(cmp.Compare(ID{Number: xs[i]}.Major(), ID{Number: ys[i]}.Major()), cmp.Compare(xs[i], ys[i])); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(xs), len(ys)), cmp.Compare(a, b))
}

// ScanIDs yields each whole word of a text that has the form of an ID with a prefix, so "FR-10" never
// yields "FR-1". That takes in "ISO-9001" and "utf8": the caller keeps the kinds that it knows.
func ScanIDs(text string) iter.Seq2[source.Span, ID] {
	return func(yield func(source.Span, ID) bool) {
		for i := 0; i < len(text); i++ {
			if !ascii.IsAlnum(text[i]) {
				continue
			}
			end := wordEnd(text, i)
			if id, ok := splitID(text[i:end]); ok && id.Prefix != "" && !yield(source.Span{Start: i, End: end}, id) {
				return
			}
			i = end
		}
	}
}

// LeadingID returns the length of the ID that opens a text, or 0. The ID has a prefix that starts with a
// capital; one with no separator before its number, as "FR4" has none, is all in capitals.
func LeadingID(text string) int {
	if text == "" || text[0] < 'A' || text[0] > 'Z' {
		return 0
	}
	end := wordEnd(text, 0)
	id, ok := splitID(text[:end])
	if !ok || id.Separator == "" && id.Prefix != strings.ToUpper(id.Prefix) {
		return 0
	}
	return end
}

// wordEnd returns the end of the letters and digits at start, with single '-', '_' or '.' between them.
func wordEnd(text string, start int) int {
	i := start
	for ; i < len(text); i++ {
		c := text[i]
		if ascii.IsAlnum(c) {
			continue
		}
		if i == start || i+1 == len(text) {
			break
		}
		next := text[i+1]
		if joins := c == '.' && ascii.IsDigit(next) || (c == '-' || c == '_') && ascii.IsAlnum(next); !joins {
			break
		}
	}
	return i
}

func isSeparator(c byte) bool { return c == '-' || c == '_' || c == '.' }
