package codebase

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

// IsMeasure reports a dimension that has units, as a count has not.
func IsMeasure(d english.Dimension) bool { return d != "" && d != english.Count }

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Max(math.Abs(a), math.Abs(b)) }

// Readings returns what the figure may be in the base unit of a quantity: one value if the code gives its unit,
// and otherwise one for each unit that programs use.
func (f Figure) Readings(q english.Quantity) []float64 {
	if IsMeasure(f.Dimension) && f.Dimension == q.Dimension {
		return []float64{f.Value * f.Scale}
	}
	if IsMeasure(f.Dimension) && IsMeasure(q.Dimension) {
		return nil
	}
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
	for i := range scales {
		scales[i] *= f.Value
	}
	return scales
}

// Agrees reports whether the figure can be a value of a quantity.
func (f Figure) Agrees(value float64, q english.Quantity) bool {
	value = math.Abs(value)
	if f.Use == Compared && !IsMeasure(q.Dimension) && q.Comparator != "" && math.Abs(value-f.Value) == 1 {
		return true // "> 4" is "at least 5"
	}
	return slices.ContainsFunc(f.Readings(q), func(reading float64) bool { return SameAmount(value, reading, q.Dimension) })
}

// SameAmount lets a megabyte be a mebibyte, as people and programs do.
func SameAmount(a, b float64, d english.Dimension) bool {
	ratio := math.Max(a, b) / math.Max(math.Min(a, b), 1)
	return near(a, b) || d == english.Size && (near(ratio, 1.024) || near(ratio, 1.024*1.024) || near(ratio, 1.024*1.024*1.024))
}
