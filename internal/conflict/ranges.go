package conflict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

// rangeGaps finds the values that one condition stops just below and another starts just above.
// A wider gap is no finding: it is the dead band of a controller, or the normal case between two alarms.
func (r *reader) rangeGaps() []finding {
	var numeric []*statement
	for i := range r.statements {
		if r.statements[i].testsFigure {
			numeric = append(numeric, &r.statements[i])
		}
	}
	var found []finding
	for _, ofSystem := range groups(numeric, func(s *statement) sense.Key { return s.scope }) {
		if !slices.ContainsFunc(ofSystem, mayStopBelow) {
			continue
		}
		var all []band
		for _, s := range ofSystem {
			for _, a := range r.condition(s) {
				all = append(all, bounded(s, a)...)
			}
		}
		for _, ofVariable := range groups(all, func(l band) sense.Key { return l.Variable }) {
			found = append(found, valuesLeftOut(ofVariable)...)
		}
	}
	return found
}

// mayStopBelow is a quick test for a condition whose range has an upper end, which one side of a gap needs.
func mayStopBelow(s *statement) bool {
	return slices.ContainsFunc(s.Clauses, func(c syntax.Clause) bool {
		w := english.Words(c.Body.Tokens)
		isOpenAbove := func(f gist.Figure) bool { return math.IsInf(f.High, 1) || f.Low == f.High }
		return slices.ContainsFunc(gist.FiguresIn(w), func(f gist.Figure) bool { return !isOpenAbove(f) }) ||
			w.Has("unless", "neither") || slices.ContainsFunc(w, func(t english.Token) bool { return english.IsNegation(&t) })
	})
}

// band is a comparison in a statement's condition.
type band struct {
	gist.Literal
	statement *statement
}

// bounded returns one literal for each figure of an alternative, with the range that it is left.
func bounded(s *statement, a gist.Alternative) []band {
	var ranges []band
	for _, l := range a {
		if l.Origin.Figure == nil {
			continue
		}
		if rest, oneSided := l.Complement(); l.Outside && oneSided {
			l.Interval = rest
		} else if l.Outside {
			l.Interval = gist.Everything()
		}
		if at := slices.IndexFunc(ranges, func(m band) bool { return m.Variable == l.Variable }); at >= 0 {
			ranges[at].Interval = ranges[at].Meet(l.Interval)
		} else {
			ranges = append(ranges, band{l, s})
		}
	}
	return ranges
}

func valuesLeftOut(ranges []band) []finding {
	slices.SortFunc(ranges, func(a, b band) int {
		if a.Low != b.Low {
			return cmp.Compare(a.Low, b.Low)
		}
		return a.statement.order - b.statement.order
	})
	var found []finding
	reach := ranges[0]
	for _, next := range ranges[1:] {
		value := reach.Step(reach.High, 1)
		isStated := value == gist.Rounded(reach.Origin.Figure.Value) || value == gist.Rounded(next.Origin.Figure.Value) ||
			!math.IsInf(reach.Low, 0) && !math.IsInf(next.High, 0)
		areRanges := reach.Low < reach.High && next.Low < next.High
		if next.Low == next.Step(value, 1) && isStated && areRanges && reach.statement != next.statement {
			found = append(found, gapFinding(reach, next, value))
		}
		if next.High > reach.High {
			reach = next
		}
	}
	return found
}

func (b band) words() english.Words { return b.Origin.Words[b.Origin.Figure.Start:b.Origin.Figure.End] }

func gapFinding(earlier, later band, value float64) finding {
	if earlier.statement.order > later.statement.order {
		earlier, later = later, earlier
	}
	f, at := later.Origin.Figure, later.statement
	zero, one := f.Scale(later.Origin.Words)
	missing := f.Spell(later.Origin.Words, gist.Rounded((value-zero)/one))
	return at.finding(diag.Finding{
		Span: at.locate(later.words()),
		Message: fmt.Sprintf(`nothing says what happens at exactly %s: %s covers "%s" and %s "%s"`, missing,
			earlier.statement.nameFrom(at), earlier.words(), at.nameFrom(at), later.words()),
		Help:    fmt.Sprintf(`take %s into one of the ranges, with "at least" or "at most"`, missing),
		Related: []diag.Related{earlier.statement.related("the range on the other side")},
	})
}
