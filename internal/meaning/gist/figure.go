package gist

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var statusWords, endless, rangeOpeners = list("status"), list("endless"), list("range-opener")

// Role is what a figure is for.
type Role string

// The roles.
const (
	Amount   Role = ""
	Deadline Role = "within"
	Duration Role = "for"
	Period   Role = "every"
	Delay    Role = "after"
	Status   Role = "status"
)

// Figure is a quantity as a range of values.
type Figure struct {
	english.Quantity
	Range
	Role Role
	// Slot is the same for figures that can be compared.
	Slot sense.Key
	// stated marks a limit that is laid down, as in "limit the speed to 5 m/s". A thing has only one of those.
	stated bool
	// factor is what a rate was multiplied by to make it one per second. It is 0 for other figures.
	factor float64
	// opening is where its words start, with the preposition that gave its role. counted is the noun of a count.
	opening int
	counted english.Words
}

// FiguresIn returns the figures of a run. One that names something, as in "valve 2", is none.
func FiguresIn(w english.Words) (figures []Figure) {
	at := 0
	for _, q := range quantitiesIn(w) {
		f := newFigure(w, q)
		if f.opening < at || f.Role != Status && namesSomething(w, q) {
			continue
		}
		if at = f.End; q.Dimension == english.Count && q.Unit != "time" && f.Role != Status {
			f.counted = countedWords(w, q)
		}
		for slices.ContainsFunc(figures, func(g Figure) bool { return g.Slot == f.Slot }) {
			f.Slot++
		}
		figures = append(figures, f)
	}
	return figures
}

// withoutFigures returns the figures of a run, and a copy of the words that are left. A noun that is counted stays a word.
func withoutFigures(w english.Words) ([]Figure, english.Words) {
	figures, size := FiguresIn(w), len(w)
	for i := range figures {
		size -= figures[i].End - figures[i].opening - len(figures[i].counted)
	}
	rest, at := make(english.Words, 0, size), 0
	for i := range figures {
		rest, at = append(append(rest, w[at:figures[i].opening]...), figures[i].counted...), figures[i].End
	}
	return figures, append(rest, w[at:]...)
}

func countedWords(w english.Words, q english.Quantity) english.Words {
	end := q.End
	if q.Per != "" {
		end -= 2
	}
	if w.At(end-2) == "or" {
		end -= 2
	}
	start := end
	inFigure := func(t *english.Token) bool {
		return t.Entry().Can(english.Numeral) || t.Kind == english.Punct || t.Lower == "k"
	}
	for start > q.Figure+1 && !inFigure(&w[start-1]) && w.At(start-2) != "or" {
		start--
	}
	return w[start:end]
}

func namesSomething(w english.Words, q english.Quantity) bool {
	followsNoun := q.Start > 0 && w.At(q.Start-1) != "default" && w[q.Start-1].Class == english.Noun
	isUnitless := q.Dimension == "" || q.Dimension == english.Count && q.Unit != "time"
	return q.Comparator == "" && q.Per == "" && followsNoun && isUnitless
}

func newFigure(w english.Words, q english.Quantity) Figure {
	f, start := Figure{Quantity: q}, q.Start
	f.perSecond()
	isTime := q.Dimension == english.Time || q.Dimension == english.WorkingTime
	opening, isPeriod := periodAt(w, q)
	switch before := w.At(start - 1); {
	case q.Comparator == "" && isStatus(w, q):
		f.Role, f.Dimension = Status, ""
		for start > 0 && (statusWords.Has(w[start-1].Lower) || w[start-1].Lower == "with" || isFiller(&w[start-1])) {
			start--
		}
	case q.Comparator == english.Every:
		f.Role, start = Period, f.boundPeriod(w, start)
	case isPeriod && isTime:
		f.Role, start = Period, opening
	case isPeriod:
		f.toPeriod()
		start = opening
	case q.Unit == "time" && q.Value > 0 && f.factor != 0:
		f.toPeriod()
	case isTime && q.Comparator == "" && before == "at" && (w.At(q.End) == "intervals" || w.At(q.End) == "interval"):
		f.Role, f.End, start = Period, q.End+1, start-1
	case endless.Has(w[start].Lower):
		f.Role = Duration
	case q.Comparator == english.After:
		f.Role = Delay
	case isTime && w[start].Lower == "within", w[start].Lower == "no" && w.At(start+1) == "later":
		f.Role = Deadline
	case isTime && (before == "in" || before == "within"):
		f.Role, start = Deadline, start-1
		if q.Comparator == "" {
			f.Comparator = english.AtMost
		}
	case before == "for" || before == "after":
		f.Role, start = Role(before), start-1
	case q.Comparator == english.Between:
		start = rangeStart(w, start)
	case before == "of" || before == "to" || before == "at":
		start--
	}
	counts := f.Dimension == english.Count || f.Dimension == "" && isCounted(w[:q.Start])
	f.Whole = counts && q.Per == "" && q.Value == math.Trunc(q.Value) && q.Upper == math.Trunc(q.Upper)
	if months := f.Value / month; strings.Contains(f.Unit, "month") && f.Comparator != english.Between && math.Mod(months, 12) == 0 {
		f.Value = months / 12 * year
	}
	f.settle(extent(w, q))
	f.opening = start
	return f
}

// rangeStart returns where the words start that only say that a range follows: "in the range of".
func rangeStart(w english.Words, start int) int {
	for from := max(start-4, 0); from < start; from++ {
		if m, ok := rangeOpeners.At(w, from); ok && m.End == start {
			return from
		}
	}
	return start
}

// settle works out a figure's values and what it can be compared with.
func (f *Figure) settle(extent string) {
	per := f.Per
	if f.factor != 0 && (f.Role == Period || f.Dimension != english.Count) {
		per = ""
	} else if f.factor != 0 {
		per = "second"
	}
	f.Interval = f.values()
	f.Slot = sense.KeyOf(string(f.Role)).Then(sense.KeyOf(string(f.Dimension))).Then(sense.KeyOf(per + extent))
}

// isCounted reports whether the words before a bare figure make it a count: "the number of retries exceeds".
func isCounted(before english.Words) bool {
	return slices.ContainsFunc(before, func(t english.Token) bool {
		return t.Form == english.Plural || t.Lower == "count" || t.Lower == "number"
	})
}

// The lengths that english.Quantities gives, in seconds.
const (
	month = 30 * 24 * 3600
	year  = 365 * 24 * 3600
)

// nearly reports whether two times differ by no more than the lengths of months and years do.
func (f *Figure) nearly(g *Figure) bool {
	units := f.Unit + g.Unit
	return f.Unit != g.Unit && (strings.Contains(units, "month") || strings.Contains(units, "year")) &&
		math.Abs(f.Value-g.Value) < f.Value/25
}

// isOpenLike reports "at most" beside "below" a smaller figure, and "at least" beside "above" a greater one.
func (f *Figure) isOpenLike(g *Figure) bool {
	return g.Within(f.Interval) && (f.Comparator == english.AtMost && g.Comparator == english.Below ||
		f.Comparator == english.AtLeast && g.Comparator == english.Above) && f.Value != g.Value
}

// IsCap reports a limit that is laid down, as in "limit the speed to 5 m/s".
func (f *Figure) IsCap() bool { return f.stated }

// Unbracketed spells out a range in square brackets: "from 1 to 60 bpm" for "[1, 60] bpm".
func Unbracketed(w english.Words) english.Words {
	open, end := -1, -1
	for i := 0; i < len(w) && end < 0; i++ {
		if w[i].Depth > 0 && w[i].Lower == "[" {
			open = i
		} else if open >= 0 && w[i].Lower == "]" {
			end = i
		}
	}
	if end < 0 {
		return w
	}
	inner := slices.Clone(w[open+1 : end])
	for i := range inner {
		inner[i].Depth = 0
	}
	q, comma := english.Quantities(inner), inner.Index(",")
	if len(q) != 2 || q[0].Start > 0 || q[0].End != comma || q[1].End < len(inner) {
		return w
	}
	if w.At(open-1) == "between" || w.At(open-1) == "from" {
		open--
	}
	return w.Replace(open, end+1, english.Join(added("from"), inner.Replace(comma, comma+1, added("to"))))
}

// IsPhysical reports a figure with a unit.
func (f *Figure) IsPhysical() bool { return f.Dimension != "" && f.Dimension != english.Count }

// Unit reads the name of a unit, and returns one of it.
func Unit(name string) (english.Quantity, bool) {
	w := english.Tokenize("1 " + name)
	figures := FiguresIn(w)
	if len(figures) != 1 || !figures[0].IsPhysical() || figures[0].End < len(w) {
		return english.Quantity{}, false
	}
	return figures[0].Quantity, true
}

func isStatus(w english.Words, q english.Quantity) bool {
	if q.Dimension == english.Count {
		named := statusWords.Has(q.Unit) || q.Unit == "error" || q.Unit == "response"
		return q.Value >= 100 && q.Value < 600 && named || w.At(q.Start-1) == "http"
	}
	return q.Dimension == "" && statusWords.Has(w.At(q.Start-1))
}

// RangeOf returns the values that a quantity allows. whole says that there are only whole numbers.
func RangeOf(q english.Quantity, whole bool) Range {
	f := Figure{Quantity: q, Range: Range{Whole: whole}}
	return Range{f.values(), whole}
}

func (f *Figure) values() Interval {
	value, next := Rounded(f.Value), f.Step
	switch f.Comparator {
	case english.AtMost:
		return Interval{math.Inf(-1), value}
	case english.Below:
		return Interval{math.Inf(-1), next(value, -1)}
	case english.AtLeast:
		return Interval{value, math.Inf(1)}
	case english.Above:
		return Interval{next(value, 1), math.Inf(1)}
	case english.Between:
		return Interval{min(value, Rounded(f.Upper)), max(value, Rounded(f.Upper))}
	case english.About:
		margin := math.Abs(value) / 5
		return Interval{value - margin, value + margin}
	}
	return Point(value)
}

// Rounded drops the error that a change of unit leaves, so that 300 ms is 0.3 s.
func Rounded(value float64) float64 {
	if value == math.Trunc(value) {
		return value
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 11, 64), 64)
	return value
}
