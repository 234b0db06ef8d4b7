package cases

import (
	"math/bits"
	"slices"

	"github.com/earsmith/earsmith/internal/meaning"
)

// row is a case before it is worded.
type row struct {
	truths truths
	// points has the value of each variable.
	points []point
	// shown is the condition that the row shows to decide, and tested the one whose bound it probes. Either may be -1.
	shown, tested int
}

func (d *design) applies(t truths) bool { return d.holds(d.formula, t) }

func (d *design) holds(f meaning.Formula, t truths) bool {
	return f.Holds(func(atom *meaning.Atom) bool { return t.has(d.indexOf(atom)) })
}

func (d *design) indexOf(atom *meaning.Atom) int {
	return slices.IndexFunc(d.conditions, func(c condition) bool { return c.atom == atom })
}

func (d *design) decides(i int, t truths) bool { return d.applies(t) != d.applies(t^1<<i) }

func (d *design) isPossible(t truths) bool {
	for _, v := range d.variables {
		if !slices.ContainsFunc(v.settings, func(s setting) bool { return s.truths == t&v.conditions }) {
			return false
		}
	}
	return true
}

// partner returns the truths that, with t, show a condition to decide: only its variable differs, and so does the outcome.
func (d *design) partner(i int, t truths) (truths, bool) {
	v := &d.variables[d.conditions[i].variable]
	if d.decides(i, t) {
		for _, s := range v.settings {
			if other := t&^v.conditions | s.truths; other.has(i) != t.has(i) && d.applies(other) != d.applies(t) && d.decides(i, other) {
				return other, true
			}
		}
	}
	return 0, false
}

// cover returns the rows that show each condition to decide, a normal one first, and the conditions that they show.
// Each row but the first is the partner of an earlier one, so n conditions take n + 1 rows, which is the least possible.
// Only a variable that stands in several branches can make it take more.
func (d *design) cover() (rows []row, decided truths) {
	const mostStarts = 64
	all := truths(1<<len(d.conditions) - 1)
	for t, starts := truths(0), 0; t <= all && starts < mostStarts; t++ {
		if !d.isPossible(t) || !d.applies(t) {
			continue
		}
		grown, shown := d.grow([]row{{truths: t, shown: -1}}, 0)
		if starts++; rows == nil || bits.OnesCount16(uint16(shown)) > bits.OnesCount16(uint16(decided)) {
			rows, decided = grown, shown
		}
		if decided == all {
			return rows, decided
		}
	}
	for t := truths(0); t <= all && decided != all && rows != nil; t++ {
		for i := 0; i < len(d.conditions) && d.isPossible(t); i++ {
			if decided.has(i) {
				continue
			}
			if _, ok := d.partner(i, t); ok {
				rows, decided = d.grow(append(rows, row{truths: t, shown: i}), decided)
			}
		}
	}
	return rows, decided
}

func (d *design) grow(rows []row, decided truths) ([]row, truths) {
	for n := 0; n < len(rows); n++ {
		for i := range d.conditions {
			if decided.has(i) {
				continue
			}
			if other, ok := d.partner(i, rows[n].truths); ok {
				if decided |= 1 << i; !slices.ContainsFunc(rows, func(r row) bool { return r.truths == other }) {
					rows = append(rows, row{truths: other, shown: i})
				}
			}
		}
	}
	return rows, decided
}

// probe gives the rows their values, so that each bound is met on both sides where its condition decides.
// It adds a row only for a point that no row has room for.
func (d *design) probe(rows []row) []row {
	for n := range rows {
		rows[n].points, rows[n].tested = make([]point, len(d.variables)), -1
	}
	for i, c := range d.conditions {
		if c.bound != nil {
			for _, p := range c.bound.points() {
				rows = d.place(rows, i, p)
			}
		}
	}
	for _, r := range rows {
		for n, v := range d.variables {
			if r.points[n] == (point{}) {
				r.points[n] = v.settings[slices.IndexFunc(v.settings,
					func(s setting) bool { return s.truths == r.truths&v.conditions })].point
			}
		}
	}
	return rows
}

// place has one row test a condition at a point.
func (d *design) place(rows []row, i int, p point) []row {
	n := d.conditions[i].variable
	v := &d.variables[n]
	there := v.settings[slices.IndexFunc(v.settings, func(s setting) bool { return s.point == p })].truths
	for k := range rows {
		if r := &rows[k]; r.truths&v.conditions == there && d.decides(i, r.truths) &&
			(r.points[n] == point{} || r.points[n].value() == p.value()) {
			if r.points[n] = p; r.tested < 0 || r.shown == i {
				r.tested = i
			}
			return rows
		}
	}
	for _, r := range rows {
		if t := r.truths&^v.conditions | there; d.decides(i, t) {
			added := row{truths: t, points: make([]point, len(d.variables)), shown: i, tested: i}
			added.points[n] = p
			return append(rows, added)
		}
	}
	return rows
}
