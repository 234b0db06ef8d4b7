package verify

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// isTrivial reports a figure that code says in other ways: "at least one", "zero items".
func isTrivial(q english.Quantity) bool {
	return q.Value == 0 && q.Upper <= 1 || q.Value == 1 && q.Upper == 0 && !codebase.IsMeasure(q.Dimension)
}

// states reports whether some words, or a string such as "^.{3,30}$", have a value of a quantity.
func states(text string, value float64, q english.Quantity) bool {
	for _, other := range english.Quantities(english.Tokenize(text)) {
		fits := other.Dimension == q.Dimension && q.Dimension != "" || other.Dimension == english.Count && !codebase.IsMeasure(q.Dimension)
		isValue := func(end float64) bool { return end != 0 && codebase.SameAmount(value, end, q.Dimension) }
		if fits && (isValue(other.Value) || isValue(other.Upper)) {
			return true
		}
	}
	// A bare number counts, but not as a part of an address or a date.
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n{}(),=<>;\"'`|$-", r) }) {
		n, err := strconv.ParseFloat(strings.TrimRight(field, ".:"), 64)
		if err == nil && !codebase.IsMeasure(q.Dimension) && n == math.Abs(value) {
			return true
		}
	}
	return false
}

// describe says what a figure of the code is: "`SESSION_TIMEOUT_MS` is 45_000 (45 seconds)".
func describe(c codebase.Figure) string {
	written := english.OneLine(c.File.Slice(c.Span))
	if plain := inWords(c); plain != "" && plain != written {
		written += " (" + plain + ")"
	}
	if words.Split(c.Label).IsSecret() && !codebase.IsMeasure(c.Dimension) {
		written = "another value"
	}
	verb := map[codebase.Use]string{
		codebase.Named: "is", codebase.Fallback: "defaults to", codebase.Compared: "is compared with",
		codebase.Cut: "is cut at", codebase.Argument: "is given",
	}[c.Use]
	if c.Label == "" || verb == "" {
		return "the code has " + written
	}
	return fmt.Sprintf("`%s` %s %s", english.OneLine(c.Label), verb, written)
}

// inWords returns a time or a size in its largest whole unit, or "".
func inWords(c codebase.Figure) string {
	units := map[english.Dimension][]string{
		english.Time: {"day", "hour", "minute", "second", "millisecond"},
		english.Size: {"GiB", "MiB", "KiB"},
	}
	if c.Dimension == english.Size && c.Scale != 1 {
		return "" // its name has the unit
	}
	for _, unit := range units[c.Dimension] {
		_, scale, _ := english.UnitNamed(codebase.Key(unit))
		n := c.Value * c.Scale / scale
		switch {
		case n < 1 || !codebase.SameAmount(n, math.Round(n), ""):
		case c.Dimension == english.Size:
			return fmt.Sprintf("%.0f %s", n, unit)
		default:
			return english.Counted(int(math.Round(n)), unit)
		}
	}
	return ""
}
