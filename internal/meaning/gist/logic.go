package gist

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// The largest condition that is decided. A statement with a larger one is compared only with its copies.
const (
	MaxComparisons  = 16
	MaxAlternatives = 32
)

// Interval is the numbers from low to high. An open end is held as the nearest number inside it.
type Interval struct{ Low, High float64 }

// Point returns the interval of one value.
func Point(value float64) Interval { return Interval{value, value} }

// Holds reports whether a value lies in the interval.
func (a Interval) Holds(value float64) bool { return a.Low <= value && value <= a.High }

// Overlaps reports whether two intervals share a value.
func (a Interval) Overlaps(b Interval) bool { return a.Low <= b.High && b.Low <= a.High }

// Within reports whether all of a lies in b.
func (a Interval) Within(b Interval) bool { return b.Low <= a.Low && a.High <= b.High }

// Meet returns the values that two intervals share.
func (a Interval) Meet(b Interval) Interval { return Interval{max(a.Low, b.Low), min(a.High, b.High)} }

// Key is the same for equal intervals.
func (a Interval) Key() sense.Key {
	return sense.Key(math.Float64bits(a.Low)).Then(sense.Key(math.Float64bits(a.High)))
}

// Everything returns the interval of all values.
func Everything() Interval { return Interval{math.Inf(-1), math.Inf(1)} }

// Range is an interval of some variable.
type Range struct {
	Interval
	// Whole marks a variable that takes only whole numbers.
	Whole bool
}

// Literal says that a variable lies in an interval, or outside it. A proposition is a variable
// that is 1 when it holds, and each state of a thing is one value of the thing's variable.
type Literal struct {
	Variable sense.Key
	Range
	Outside bool
	// Trigger marks what stands in a WHEN or IF clause, and Fault what describes an error case.
	Trigger, Fault bool
	Origin         *Origin
}

// Not returns the literal that holds when this one does not.
func (l Literal) Not() Literal {
	l.Outside = !l.Outside
	return l
}

// Step returns the variable's next value in a direction.
func (l Range) Step(value, direction float64) float64 {
	if l.Whole {
		return value + direction
	}
	return math.Nextafter(value, math.Inf(int(direction)))
}

// Complement returns the values beyond an interval that has only one end.
func (l Range) Complement() (Interval, bool) {
	if math.IsInf(l.Low, -1) {
		return Interval{l.Step(l.High, 1), math.Inf(1)}, true
	}
	return Interval{math.Inf(-1), l.Step(l.Low, -1)}, math.IsInf(l.High, 1)
}

// Alternative is literals that all hold.
type Alternative []Literal

// Condition holds when any of its alternatives does.
type Condition []Alternative

// Always returns the condition of a statement that has none.
func Always() Condition { return Condition{nil} }

// And returns the condition that both hold, or nil if either is nil or that is too large to decide.
func (c Condition) And(d Condition) Condition {
	if len(c)*len(d) > MaxAlternatives {
		return nil
	}
	if len(c) == 1 && len(c[0]) == 0 {
		return d
	}
	var both Condition
	for _, a := range c {
		for _, b := range d {
			both = append(both, slices.Concat(a, b))
		}
	}
	return both
}

// or is like And.
func (c Condition) or(d Condition) Condition {
	if c == nil || d == nil || len(c)+len(d) > MaxAlternatives {
		return nil
	}
	return slices.Concat(c, d)
}

// Mentions reports whether a literal is about a variable.
func (a Alternative) Mentions(variable sense.Key) bool {
	for i := range a {
		if a[i].Variable == variable {
			return true
		}
	}
	return false
}

// Allows reports whether a variable may have a value.
func (a Alternative) Allows(variable sense.Key, value float64) bool {
	for i := range a {
		if a[i].Variable == variable && a[i].Holds(value) == a[i].Outside {
			return false
		}
	}
	return true
}

// ValueFor returns a value of a variable that both alternatives allow. If there is one at all,
// then one lies at an end of some literal's interval or just beyond it.
func ValueFor(variable sense.Key, a, b Alternative) (float64, bool) {
	for _, side := range [...]Alternative{a, b} {
		for i := range side {
			l := &side[i]
			if l.Variable != variable {
				continue
			}
			for _, value := range [...]float64{l.Low, l.High, l.Step(l.Low, -1), l.Step(l.High, 1)} {
				if math.Abs(value) < math.MaxFloat64 && a.Allows(variable, value) && b.Allows(variable, value) {
					return value, true
				}
			}
		}
	}
	return 0, false
}

// Compatible reports whether two alternatives can hold together.
func Compatible(a, b Alternative) bool {
	for i := range a {
		for j := range b {
			// Most pairs that fail do so on two plain ranges.
			if x, y := &a[i], &b[j]; x.Variable == y.Variable && !x.Outside && !y.Outside && !x.Overlaps(y.Interval) {
				return false
			}
		}
	}
	for _, side := range [...]Alternative{a, b} {
		for i := range side {
			if _, ok := ValueFor(side[i].Variable, a, b); !ok {
				return false
			}
		}
	}
	return true
}

// Implies reports whether d holds whenever c does.
func (c Condition) Implies(d Condition) bool {
	return !slices.ContainsFunc(c, func(a Alternative) bool { return Escapes(a, d) })
}

// Escapes reports whether a can hold while every alternative of d fails. It splits cases on the literal that fails first.
func Escapes(a Alternative, d Condition) bool {
	for len(d) > 0 && !Compatible(a, d[0]) {
		d = d[1:]
	}
	if len(d) == 0 {
		return Compatible(a, nil)
	}
	for _, l := range d[0] {
		if len(d) == 1 && !a.Mentions(l.Variable) {
			return true
		}
		if failed := slices.Concat(a, Alternative{l.Not()}); Compatible(failed, nil) && Escapes(failed, d[1:]) {
			return true
		}
		a = append(slices.Clip(a), l)
	}
	return false
}
