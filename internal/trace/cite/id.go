// Package cite finds where a text names requirements: "FR-1", "TestFR1_Locks", "Requirements: 2.1–2.5".
//
// It knows which kinds of ID exist, but not which IDs: resolving a citation is the job of package trace.
package cite

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// ID is an identifier without its spelling, so that FR-001, FR1 and fr_1 are equal.
type ID struct {
	// Stem is the upper-case letters and digits before the number. A Kiro ID has none.
	Stem string
	// Number has no leading zeros, and a dot between its levels.
	Number string
	// Suffix is the "a" of FR-1a.
	Suffix string
	// Name is set alone, in lower case, for a requirement that has no number.
	Name string
}

// Mention is one ID in a text.
type Mention struct {
	ID ID
	// Stem holds the letters and the separator after them, and is empty where only a number stands.
	// Number holds the rest, or all of a name.
	Stem, Number source.Span
}

// Citation is an ID, or a range of them.
type Citation struct {
	// First and Last are the same, except in a range.
	First, Last Mention
	// Vague marks a task's "_Requirements: all_", which names no ID.
	Vague bool
}

// Span returns all of the citation.
func (c Citation) Span() source.Span {
	return source.Span{Start: c.First.Stem.Start, End: c.Last.Number.End}
}

// IsRange reports whether the citation has two ends.
func (c Citation) IsRange() bool { return c.First != c.Last }

// Parse reads an ID as a specification writes it. One that ends in no number is a name.
func Parse(written string) ID {
	id, ok := spec.ParseID(written)
	if !ok {
		return Named(written)
	}
	number := strings.TrimRightFunc(id.Number, unicode.IsLetter)
	return ID{Stem: strings.Join(stemParts(id.Prefix), ""), Number: plainNumber(number), Suffix: strings.ToLower(id.Number[len(number):])}
}

// Named returns the ID of a requirement that has only a title.
func Named(title string) ID {
	return ID{Name: strings.Join(strings.FieldsFunc(strings.ToLower(title), separatesWords), " ")}
}

func separatesWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Depth returns how many levels the number has.
func (id ID) Depth() int { return strings.Count(id.Number, ".") + 1 }

// Parent returns the ID one level up: 2 for 2.1. At the top it has no Number.
func (id ID) Parent() ID {
	return ID{Stem: id.Stem, Number: id.Number[:max(strings.LastIndexByte(id.Number, '.'), 0)]}
}

// Compare orders IDs as people count: FR-2 before FR-10.
func (id ID) Compare(other ID) int {
	if order := cmp.Compare(id.Stem, other.Stem); order != 0 {
		return order
	}
	for a, b := id.Number, other.Number; a != b; {
		var x, y string
		x, a, _ = strings.Cut(a, ".")
		y, b, _ = strings.Cut(b, ".")
		if order := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(id.Suffix, other.Suffix), cmp.Compare(id.Name, other.Name))
}

func stemParts(stem string) []string {
	return strings.FieldsFunc(strings.ToUpper(stem), separatesWords)
}

func plainNumber(written string) string {
	if !strings.ContainsAny(written, "0_") {
		return written
	}
	levels := strings.FieldsFunc(written, func(r rune) bool { return r == '.' || r == '_' })
	for i, level := range levels {
		levels[i] = cmp.Or(strings.TrimLeft(level, "0"), "0")
	}
	return strings.Join(levels, ".")
}

// at returns a byte of text, or 0 outside it.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}
