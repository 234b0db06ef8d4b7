package english

import (
	"strconv"
	"strings"
)

// inBaseUnit converts a value by the heading that its unit is listed under.
func inBaseUnit(label string, value float64) (Dimension, float64) {
	dimension, factor, _ := strings.Cut(label, " ")
	if dimension == "fahrenheit" {
		return Temperature, (value - 32) * 5 / 9
	}
	scale, _ := strconv.ParseFloat(factor, 64)
	return Dimension(dimension), value * scale
}

// derivedUnit reads a unit that is made from listed ones: "mW", "micrograms", "mL/h".
// It needs the word as written, since "mW" is not "MW".
func derivedUnit(word string) (dimension Dimension, factor float64, ok bool) {
	if over, under, found := strings.Cut(word, "/"); found {
		top, topFactor, topKnown := simpleUnit(over)
		bottom, bottomFactor, bottomKnown := simpleUnit(under)
		if !topKnown || !bottomKnown {
			return "", 0, false
		}
		dimension, factor = Ratio(top, bottom)
		return dimension, factor * topFactor / bottomFactor, true
	}
	if word == "Nm" {
		return "torque", 1, true
	}
	return prefixedUnit(word)
}

// Ratio returns what one dimension per another measures, and the factor to its base unit.
func Ratio(top, bottom Dimension) (Dimension, float64) {
	switch {
	case top == "length" && bottom == Time:
		return "speed", 1
	case top == Size && bottom == Time:
		return "bit-rate", 8
	}
	return top + "/" + bottom, 1
}

func simpleUnit(word string) (Dimension, float64, bool) {
	if label, ok := units().Label(strings.ToLower(word)); ok {
		dimension, factor := inBaseUnit(label, 1)
		return dimension, factor, dimension != Temperature
	}
	return prefixedUnit(word)
}

func prefixedUnit(word string) (Dimension, float64, bool) {
	for _, prefix := range &siPrefixes {
		if word == "" || word[0] != prefix.text[0] {
			continue
		}
		base, ok := strings.CutPrefix(word, prefix.text)
		if !ok || len(prefix.text) < 3 && !takesSymbolPrefix(base) || len(prefix.text) >= 3 && len(base) < 3 {
			continue
		}
		if base == "A" {
			return "current", prefix.factor, true
		}
		if label, ok := units().Label(strings.ToLower(base)); ok {
			dimension, factor := inBaseUnit(label, prefix.factor)
			return dimension, factor, true
		}
	}
	return "", 0, false
}

var siPrefixes = [...]struct {
	text   string
	factor float64
}{
	{"n", 1e-9}, {"µ", 1e-6}, {"μ", 1e-6}, {"u", 1e-6}, {"mc", 1e-6}, {"m", 1e-3}, {"c", 1e-2}, {"d", 0.1}, {"k", 1e3}, {"M", 1e6},
	{"G", 1e9}, {"T", 1e12},
	{"nano", 1e-9}, {"micro", 1e-6}, {"milli", 1e-3}, {"centi", 1e-2}, {"kilo", 1e3}, {"mega", 1e6}, {"giga", 1e9},
}

func takesSymbolPrefix(symbol string) bool {
	switch symbol {
	case "m", "g", "L", "l", "A", "V", "W", "J", "N", "Pa", "Hz", "Wh", "Ah", "mol", "Ω", "Sv", "Gy":
		return true
	}
	return false
}
