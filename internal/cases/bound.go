package cases

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/gist"
)

var (
	measureVerbs = words("measure-verb")
	rangeOpeners = words("range-opener")
)

// point is a value of a variable: a choice, or a figure of a bound with a step of -1, 0 or 1 from it.
type point struct {
	choice string
	figure *figure
	step   int
}

// figure is one end of a bound.
type figure struct {
	// value is in the base unit.
	value float64
	// isCount marks what has only whole numbers.
	isCount bool
	// number has its sign or currency, and unit is what follows it.
	number, unit english.Words
}

// value returns the point as a number in the base unit.
func (p point) value() float64 {
	value := gist.Rounded(p.figure.value)
	if p.step == 0 {
		return value
	}
	return gist.Range{Whole: p.figure.isCount}.Step(value, float64(p.step))
}

// bound is the figure, or range, at which an atom turns from true to false.
type bound struct {
	// clause is the atom without a "not" that denies the comparison, which is clause[start:end].
	clause     english.Words
	start, end int
	quantity   english.Quantity
	low, high  *figure
	// inverted marks an atom that holds where the comparison does not.
	inverted bool
}

// boundOf returns the first bound of an atom, or nil if it has none whose sides are plain.
func boundOf(atom *meaning.Atom) *bound {
	at := slices.IndexFunc(atom.Bounds(), func(q english.Quantity) bool { return comparatorOf(atom, atom.Words, q) != "" })
	if at < 0 {
		return nil
	}
	b := &bound{clause: atom.Words}
	q := english.Quantities(b.clause)[at]
	// "is not seen for 5 s" denies the seeing, and "is not seen within 5 s" the 5 s.
	if hasNegation(b.clause[:q.Start]) && b.clause.At(q.Start-1) != "for" && b.clause.At(q.Start) != "after" {
		affirmed, ok := english.Negate(b.clause[:q.Figure+1])
		if b.clause.At(q.Start-1) == "not" && b.clause.Token(q.Start-2).Lemma() == "be" {
			affirmed, ok = b.clause[:q.Figure+1].Replace(q.Start-1, q.Start, nil), true
		}
		if b.clause = english.Join(affirmed, b.clause[q.Figure+1:]); !ok || hasNegation(affirmed) ||
			len(english.Quantities(b.clause)) <= at {
			return nil
		}
		q, b.inverted = english.Quantities(b.clause)[at], true
	}
	if q.Comparator = comparatorOf(atom, b.clause, q); b.clause[:q.Start].Has("or", "unless") || b.clause[q.End:].Has("or", "unless") {
		return nil
	}
	b.quantity, b.start, b.end = q, q.Start, q.End
	b.readFigures()
	b.widen()
	return b
}

// comparatorOf says how a figure bounds a clause, or returns "" for one that only names something: "status 503".
func comparatorOf(atom *meaning.Atom, clause english.Words, q english.Quantity) english.Comparator {
	before := clause.Token(q.Start - 1)
	switch {
	case clause[q.Figure].Depth > 0, q.Dimension == "" && clause.At(q.End) == "of", clause.At(q.End) == ":", clause.At(q.Start) == "+",
		math.IsInf(q.Value, 0), clause[:q.Start].Has("<") && clause[q.End:].Has(">"):
		return ""
	case clause.At(q.Start) == "within" && (clause.At(q.End) == "of" || before.Lemma() == "fail"),
		clause.At(q.Start) == "from" && before.Class == english.Verb && before.Lemma() != "be":
		return ""
	case q.Comparator == english.After:
		return english.AtLeast
	case q.Comparator != "":
		if q.Comparator == english.Exactly || q.Comparator == english.About || q.Comparator == english.Every {
			return ""
		}
		return q.Comparator
	case before.Lower == "to" && measureVerbs.Value(clause.Token(q.Start-2).Lemma()) == "down":
		return english.AtMost
	case before.Lemma() == "reach" && q.Value != 0, before.Lower == "to" &&
		measureVerbs.Value(clause.Token(q.Start-2).Lemma()) == "up", isThreshold(atom, clause, q):
		return english.AtLeast
	}
	return ""
}

// isThreshold reports a bare figure that is met once it is reached: "idle for 5 minutes", "fails 3 times", "5 wrong codes are entered".
func isThreshold(atom *meaning.Atom, clause english.Words, q english.Quantity) bool {
	if q.Dimension == english.Time {
		return clause.At(q.Start-1) == "for" && atom.Verb.Lemma != "ask" || q.Start == 0 && measureVerbs.Value(atom.Verb.Lemma) == "passing"
	}
	isPlural := q.Value > 1 && clause.Token(q.End-1).Entry().Is(english.Plural) && q.End > q.Figure+1
	repeats := q.Unit == "time" || clause[q.Start:q.End].Has("consecutive", "failed")
	// "Two writers collide" tells of no threshold.
	addsUp := q.Start == 0 && clause.At(0) != "two" && english.AspectOf(clause) == english.Event ||
		q.Start == 3 && clause.Opens("there", "have", "been")
	return q.Dimension == english.Count && isPlural && (repeats || addsUp)
}

// readFigures finds the words of the figure, or of both ends of a range.
func (b *bound) readFigures() {
	q, w := b.quantity, b.clause
	end := q.End
	if joint := w[q.Figure:q.End].Index("and", "to", "-", "–"); q.Comparator == english.Between && joint > 0 {
		end = q.Figure + joint
		second := end + 1 + slices.IndexFunc(w[end+1:q.End], func(t english.Token) bool { return t.Kind != english.Punct })
		b.high = b.figureAt(second, q.End, q.Upper)
	}
	if b.low = b.figureAt(q.Figure, end, q.Value); b.high != nil && len(b.low.unit) == 0 {
		b.low.unit, b.low.isCount = b.high.unit, b.high.isCount
	}
}

func (b *bound) figureAt(at, end int, value float64) *figure {
	w, start, past := b.clause, at, at+1
	if sign := w.Token(at - 1); at > b.start && strings.ContainsAny(sign.Lower, "-−$€£") && (at < 2 || w[at-2].End() != sign.Start) {
		start--
	}
	for past < end && (w[past].Class == english.Numeral || w.At(past) == "^" || w.At(past) == "k") {
		past++
	}
	f := &figure{value: value, number: w[start:past], unit: w[past:end]}
	// "three (3) days", "5 or more files", "10 kg or over", "100+ users"
	if f.unit.At(0) == "(" {
		f.unit = f.unit.From(3)
	}
	if i := f.unit.Index("or"); i >= 0 {
		f.unit = english.Join(f.unit[:i], f.unit.From(i+2))
	} else if f.unit.At(0) == "+" {
		f.unit = f.unit[1:]
	}
	f.isCount = b.isCounted() && value >= 0 && value == math.Trunc(value) && !strings.Contains(w[at].Text, ".")
	return f
}

// isCounted reports a quantity that has only whole numbers.
func (b *bound) isCounted() bool {
	q := b.quantity
	return q.Dimension == english.Count || q.Dimension == "" || q.Dimension == "pixels" || q.Unit == "bytes"
}

// widen takes in the words around a range: "outside the range", "inclusive".
func (b *bound) widen() {
	if b.high == nil {
		return
	}
	for i := max(b.start-4, 0); i < b.start; i++ {
		if m, ok := rangeOpeners.At(b.clause[:b.start], i); ok && m.End == b.start {
			b.start, b.inverted = i, b.inverted != (m.Label == "outside")
		}
	}
	for _, closing := range [][]string{{"inclusive"}, {",", "inclusive"}, {"(", "inclusive", ")"}} {
		if b.clause[b.end:].Opens(closing...) {
			b.end += len(closing)
		}
	}
}

// isPlain reports a bound whose test values read well in its clause. "At least one" only says "some", and
// "within 30 attempts" or "added within 5 minutes" has no plain word for the other side.
func (b *bound) isPlain() bool {
	const longest = 26
	isSome := b.low.isCount && b.high == nil && b.low.value <= 1
	isSpan := b.clause.At(b.start) == "within" && b.high == nil && (!b.inverted || b.quantity.Dimension != english.Time)
	isEmbedded := b.clause.At(b.start-1) == "to" || b.clause.From(b.end).OpensWith("(", "using", ",", "before") ||
		b.clause.Last() == "range" || len(b.clause) > longest
	lacksUnit := len(b.low.unit) == 0 && measureAdjectives.In(b.clause) // "shorter than 3 or longer than 20 characters"
	return !isSome && !lacksUnit && !isSpan && !isEmbedded && !b.clause.Has("would", "could", "both", "either")
}

// key is the same for the bounds on one quantity: "the speed rises above 9 km/h" and "the speed is under 2 m/s".
func (b *bound) key() string {
	about := slices.DeleteFunc(english.Join(b.clause[:b.start], b.clause[b.end:]), func(t english.Token) bool {
		return t.Class == english.Preposition || measureVerbs.Has(t.Lemma()) && t.Class != english.Noun
	})
	key, affirmed := claimOf(about)
	if b.quantity.Dimension == english.Count {
		key += factOf(b.low.unit)
	}
	if !affirmed {
		key += "not "
	}
	return "#" + key + string(b.quantity.Dimension) + b.quantity.Per
}

func (b *bound) holdsAt(p point) bool {
	return gist.RangeOf(b.quantity, b.low.isCount).Holds(p.value()) != b.inverted
}

// points returns each figure, and the nearest value on its other side. There is no count below 0.
func (b *bound) points() []point {
	points := []point{{figure: b.low}}
	switch c := b.quantity.Comparator; {
	case c == english.Above || c == english.AtMost:
		points = append(points, point{figure: b.low, step: 1})
	case b.low.value != 0 || b.quantity.Dimension != english.Count:
		points = append(points, point{figure: b.low, step: -1})
	}
	if b.high != nil {
		points = append(points, point{figure: b.high}, point{figure: b.high, step: 1})
	}
	return points
}
