package gist

import (
	"math"
	"slices"
	"strconv"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	extents         = list("extent")
	comparedExtents = list("extent-compared")
	boundsAfter     = list("bound-after")
	periodic        = list("periodic")
	secondsPer      = list("seconds")
)

// quantitiesIn adds the times without a figure, such as "every minute", "hourly" and "within half an hour".
func quantitiesIn(w english.Words) []english.Quantity {
	found := english.Quantities(w)
	for i := range found {
		widen(w, &found[i])
	}
	for i := 0; i < len(w); i++ {
		if t := &w[i]; t.Class == english.Verb || t.Class == english.Numeral || t.Class == english.Mark || t.Form == english.Plural {
			continue
		}
		q, ok := timeAt(w, i)
		if !ok || q.End < len(w) && w[q.End].Class == english.Noun {
			continue
		}
		if w.At(q.End) == "or" && w.At(q.End+1) == "less" {
			q.Comparator, q.End = english.AtMost, q.End+2
		}
		if !slices.ContainsFunc(found, func(other english.Quantity) bool { return other.Start < q.End && q.Start < other.End }) {
			found, i = append(found, q), q.End-1
		}
	}
	if len(found) > 1 {
		slices.SortFunc(found, func(a, b english.Quantity) int { return a.Start - b.Start })
	}
	return found
}

// widen takes in the words around a quantity that bound it or only name its dimension: "no sooner than 2 s", "5 m high".
func widen(w english.Words, q *english.Quantity) {
	named, isExtent := extents.At(w, q.End)
	bound, isBound := boundsAfter.At(w, q.End)
	switch next := w.At(q.End); {
	case isExtent && q.Dimension != "" && w.Token(named.End).Class != english.Noun && w.At(named.End) != "of":
		q.End = named.End
	case isBound && q.Comparator == "":
		q.Comparator, q.End = english.Comparator(bound.Label), bound.End
	case next == "old" && q.Dimension == english.Time:
		q.End++
	case (next == "a" || next == "an") && q.Dimension != "" && q.Per == "" && secondsIn(w.At(q.End+1)) > 0:
		q.Per, q.End = w[q.End+1].Lower, q.End+2
	}
	// To be faster is to take less time, but to have more speed.
	isTime := q.Dimension == english.Time || q.Dimension == english.WorkingTime
	switch word := w.At(q.Figure - 2); {
	case w.At(q.Figure-1) != "than":
	case !isTime && q.Start == q.Figure-2 && word == "faster":
		q.Comparator = english.Above
	case !isTime && q.Start == q.Figure-2 && word == "slower":
		q.Comparator = english.Below
	case isTime && (word == "sooner" || word == "earlier") && english.IsNegation(w.Token(q.Figure-3)):
		q.Start, q.Comparator = q.Figure-3, english.After
	}
}

// extent says which way a length is measured, where its words tell. Height is the way that goes without saying.
func extent(w english.Words, q english.Quantity) (way string) {
	for i := q.Start; i < q.End && q.Dimension == "length" && way == ""; i++ {
		way = extents.Value(w[i].Lower) + comparedExtents.Value(w[i].Lower)
	}
	return way
}

func timeAt(w english.Words, i int) (english.Quantity, bool) {
	q := english.Quantity{Start: i, Figure: i, End: i + 1, Comparator: english.Every, Dimension: english.Time, Value: 1}
	switch word := w[i].Lower; word {
	case "in":
		q.Start, q.Figure, q.Comparator = i+1, i+1, english.AtMost
	case "within":
		q.Comparator = english.AtMost
	case "after":
		q.Comparator = english.After
	case "for":
		q.Start, q.Figure, q.Comparator = i+1, i+1, ""
	case "every", "each", "once":
	default:
		if q.Unit = periodic.Value(word); endless.Has(word) {
			q.Comparator, q.Value, q.Unit = english.AtLeast, math.MaxInt32, "year"
		} else if q.Unit == "" {
			return q, false
		}
	}
	for ; q.Unit == "" && q.End < len(w); q.End++ {
		switch word := w[q.End].Lower; {
		case word == "half":
			q.Value /= 2
		case word == "quarter" && w.At(q.End+1) == "of":
			q.Value, q.End = q.Value/4, q.End+1
		case word == "a" || word == "an" || word == "every":
		case q.End == i+1 && w[i].Lower != "every" && w[i].Lower != "each":
			return q, false // "for days" is no length of time
		default:
			q.Unit = word
		}
	}
	q.Value *= secondsIn(q.Unit)
	return q, q.Value > 0
}

// secondsIn returns the length of a unit of time, or 0 for another word.
func secondsIn(unit string) float64 {
	length := secondsPer.Value(unit)
	if length == "" {
		return 0
	}
	seconds, _ := strconv.ParseFloat(length, 64) // the list holds only numbers
	return seconds
}
