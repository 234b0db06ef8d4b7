package gist

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var rates, often = list("rate"), list("often")

// perSecond turns a figure per some time into one per second, so that 60 a minute is 1 a second.
func (f *Figure) perSecond() {
	seconds := secondsIn(f.Per)
	if seconds == 0 {
		return
	}
	f.factor = 1 / seconds
	if f.Dimension != english.Count {
		dimension, factor := english.Ratio(f.Dimension, english.Time)
		f.Dimension, f.factor = dimension, f.factor*factor
	}
	f.Value, f.Upper = f.Value*f.factor, f.Upper*f.factor
}

// toPeriod turns how often a thing is done in a second into the time from one to the next.
func (f *Figure) toPeriod() {
	f.Role, f.Dimension, f.Per = Period, english.Time, ""
	if f.Value = 1 / f.Value; f.Upper > 0 {
		f.Upper = 1 / f.Upper
	}
	switch f.Comparator {
	case english.AtLeast:
		f.Comparator = english.AtMost
	case english.AtMost:
		f.Comparator = english.AtLeast
	case english.Above:
		f.Comparator = english.Below
	case english.Below:
		f.Comparator = english.Above
	}
}

// periodAt reports whether the words before a figure make it say how often, and returns where they start:
// "at 10 Hz", "at a rate of 10 Hz", "at intervals of 5 s".
func periodAt(w english.Words, q english.Quantity) (start int, ok bool) {
	start = q.Start - 1
	if w.At(start) == "of" && rates.Has(w.At(start-1)) {
		if start -= 2; start >= 0 && isFiller(&w[start]) {
			start--
		}
		ok = q.Dimension == english.Time
	}
	inHertz := q.Dimension == "frequency" && q.Value > 0 && (strings.HasSuffix(q.Unit, "hz") || strings.HasSuffix(q.Unit, "hertz"))
	return start, w.At(start) == "at" && (ok || inHertz)
}

// boundPeriod reads the words before "every 5 s", and returns where they start: "at least once every 5 s".
func (f *Figure) boundPeriod(w english.Words, start int) int {
	if w.At(start-1) == "once" {
		start--
	}
	for _, from := range [...]int{start - 2, start - 3} {
		if m, ok := often.At(w, from); ok && m.End == start {
			f.Comparator = english.Comparator(m.Label)
			return from
		}
	}
	return start
}
