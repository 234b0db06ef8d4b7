package gist

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/earsmith/earsmith/internal/english"
)

// Scale returns what 0 is, and how much 1 adds, in the base unit of a figure's dimension.
func (f *Figure) Scale(words english.Words) (zero, one float64) {
	unit, factor := f.Unit, cmp.Or(f.factor, 1)
	if at := slices.IndexFunc(words[f.Figure:f.End], func(t english.Token) bool { return t.Lower == unit }); at >= 0 {
		unit = words[f.Figure+at].Text // "mW" is not "MW"
	}
	ends := english.Quantities(english.Tokenize("0 " + unit + "; 1 " + unit))
	if len(ends) != 2 || ends[0].Value == ends[1].Value {
		return 0, factor
	}
	return ends[0].Value * factor, (ends[1].Value - ends[0].Value) * factor
}

// Spell writes a value with the figure's unit, as its words have that.
func (f *Figure) Spell(words english.Words, value float64) string {
	number := strconv.FormatFloat(value, 'f', -1, 64)
	if f.Unit == "$" || f.Unit == "€" || f.Unit == "£" {
		return f.Unit + number
	}
	unit := words[f.Figure:f.End]
	if joint := unit.Index("to", "and"); f.Comparator == english.Between && joint > 1 && unit[joint-1].Class != english.Numeral {
		unit = unit[:joint] // the lower end has a unit of its own, which is the figure's
	}
	for i := len(unit) - 1; i >= 0; i-- {
		if unit[i].Lower == "or" && i == len(unit)-2 {
			unit = unit[:i]
		} else if unit[i].Entry().Can(english.Numeral) && (i == 0 || unit[i].Lower != "second") || unit[i].Kind == english.Number {
			unit = unit[i+1:]
			break
		}
	}
	if len(unit) == 0 || unit[0].Lower == "%" {
		return number + unit.String()
	}
	return number + " " + unit.String()
}
