package codebase

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

// IsMeasure reports a dimension that has units, as a count has not.
func IsMeasure(d english.Dimension) bool { return d != "" && d != english.Count }

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(math.Abs(a), math.Abs(b)) }

// Gauge compares the figures of code with a quantity.
type Gauge struct {
	english.Quantity
	// scales turn each unit that programs use for it into its base unit.
	scales []float64
}

// GaugeOf returns the gauge of a quantity.
func GaugeOf(q english.Quantity) *Gauge {
	scales := []float64{1}
	if _, own, ok := english.UnitNamed(q.Unit); ok && IsMeasure(q.Dimension) {
		scales = append(scales, own)
	}
	switch q.Dimension {
	case english.Time:
		scales = append(scales, 0.001, 60, 3600, 86400, 1e-6, 1e-9)
	case english.Size:
		scales = append(scales, 1e3, 1e6)
	case english.Percent:
		scales = append(scales, 100)
	case "dollars", "euros", "pounds":
		scales = append(scales, 0.01)
	}
	return &Gauge{q, scales}
}

// Fits reports whether a figure can measure what the quantity does.
func (g *Gauge) Fits(f *Figure) bool {
	return !IsMeasure(f.Dimension) || !IsMeasure(g.Dimension) || f.Dimension == g.Dimension
}

// Reads reports whether a figure passes a test in the quantity's base unit: by its own unit if the code gives one,
// and otherwise by any of the first few that programs use.
func (g *Gauge) Reads(f *Figure, few int, passes func(value float64) bool) bool {
	if IsMeasure(f.Dimension) && IsMeasure(g.Dimension) {
		return g.Fits(f) && passes(f.Value*f.Scale)
	}
	return slices.ContainsFunc(g.scales[:min(len(g.scales), few)], func(scale float64) bool { return passes(f.Value * scale) })
}

// Agrees reports whether a figure can be a value of the quantity.
func (g *Gauge) Agrees(f *Figure, value float64) bool {
	value = math.Abs(value)
	if f.Use == Compared && !IsMeasure(g.Dimension) && g.Comparator != "" && math.Abs(value-f.Value) == 1 {
		return true // "> 4" is "at least 5"
	}
	return g.Reads(f, len(g.scales), func(reading float64) bool { return SameAmount(value, reading, g.Dimension) })
}

// Agrees is for one figure; a Gauge is quicker for many.
func (f Figure) Agrees(value float64, q english.Quantity) bool { return GaugeOf(q).Agrees(&f, value) }

// SameAmount lets a megabyte be a mebibyte, as people and programs do.
func SameAmount(a, b float64, d english.Dimension) bool {
	ratio := max(a, b) / max(min(a, b), 1)
	return near(a, b) || d == english.Size && (near(ratio, 1.024) || near(ratio, 1.024*1.024) || near(ratio, 1.024*1.024*1.024))
}
