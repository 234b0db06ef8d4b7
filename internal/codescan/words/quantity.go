package words

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Quantity is a figure with its unit, if that is known. A unit that is a word is in the plural.
type Quantity struct {
	Figure float64
	Unit   string
}

// UnitOf returns the unit that a word names, or "".
func UnitOf(word string) string { return Get(strings.ToLower(word), "@units") }

// ParseQuantity reads a figure in a text, with or without a unit: "30", "15m", "2 days", "10mb".
func ParseQuantity(text string) (q Quantity, ok bool) {
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := text[len(digits):]
	figure, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	q = Quantity{figure, cmp.Or(Get(unit, "@short-units"), UnitOf(unit))}
	return q, err == nil && (unit == "" || q.Unit != "")
}

// Unit takes the unit off the end of a name: "weight" and kg for weightKg. The unit is "" if there is none.
func (n Name) Unit() (rest Name, unit string) {
	last := len(n) - 1
	if at := slices.Index(n, "per"); at >= 0 {
		last = at - 1
	}
	if last < 0 {
		return n, ""
	}
	unit = UnitOf(n[last])
	switch word := n[last]; {
	case word == "min" && n.Has("timeout ttl interval delay duration window period expiry"):
		unit = "minutes"
	case len(word) == 1 && last == 0, In(word, "day hour minute second"):
		unit = ""
	case word == "a" && !n.Has("current limit"), word == "c" && n.Has("@lettered"):
		unit = ""
	}
	if unit == "" {
		return n, ""
	}
	rest = slices.Delete(slices.Clone(n), last, last+1)
	if last > 0 && rest[last-1] == "in" {
		rest = slices.Delete(rest, last-1, last)
	}
	return rest, unit
}

// IsTime reports whether the quantity is a length of time.
func (q Quantity) IsTime() bool {
	return In(q.Unit, "µs ms seconds minutes hours days weeks months years ticks")
}

// String writes the quantity as a person would: 30000 ms is "30 seconds", and 10485760 bytes "10 MiB".
func (q Quantity) String() string {
	given := q.Unit
	for _, step := range []struct {
		from, to     string
		ratio, least float64
	}{
		{"µs", "ms", 1000, 1}, {"ms", "seconds", 1000, 1}, {"seconds", "minutes", 60, 10}, {"minutes", "hours", 60, 5},
		{"hours", "days", 24, 4}, {"bytes", "KiB", 1024, 16}, {"KiB", "MiB", 1024, 1}, {"MiB", "GiB", 1024, 1},
	} {
		larger := q.Figure / step.ratio
		if q.Unit != given && q.Unit != "hours" {
			step.least = 1 // the code's own figure is gone already
		}
		if q.Unit == step.from && larger >= step.least && larger == math.Trunc(larger) && (q.Unit != "seconds" || larger > 1) {
			q = Quantity{larger, step.to}
		}
	}
	figure := strconv.FormatFloat(math.Round(q.Figure*1e9)/1e9, 'f', -1, 64)
	switch {
	case q.Unit == "" || q.Unit == "%":
		return figure + q.Unit
	case q.Figure == 1 && len(q.Unit) > 3:
		return figure + " " + strings.TrimSuffix(q.Unit, "s")
	}
	return figure + " " + q.Unit
}
