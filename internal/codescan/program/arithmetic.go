package program

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

func (e Expr) arithmetic() *Value {
	if e.Text == "||" {
		if setting := e.Kid(0).Setting(); setting != nil {
			return setting.Default()
		}
	}
	if !words.In(e.Text, "* + - / << **") {
		return nil
	}
	a, b := e.Kid(0).Value(), e.Kid(1).Value()
	switch {
	case a.Is(tree.String) && b.Is(tree.String) && e.Text == "+":
		a.Text += b.Text
		return combined(a, b)
	case !a.Is(tree.Number) || !b.Is(tree.Number):
		return nil
	case e.Text == "*":
		return product(a, b)
	case a.Unit != "" && b.Unit != "" && a.Unit != b.Unit, e.Text == "/" && b.Figure == 0:
		return nil
	case e.Text == "+":
		a.Figure += b.Figure
	case e.Text == "-":
		a.Figure -= b.Figure
	case e.Text == "/" && a.Unit != "" && isConversion(b.Figure):
	case e.Text == "/":
		a.Figure /= b.Figure
	case e.Text == "<<":
		a.Figure *= math.Pow(2, b.Figure)
	default:
		a.Figure = math.Pow(a.Figure, b.Figure)
	}
	return combined(a, b)
}

func combined(a, b *Value) *Value {
	if math.Abs(a.Figure) >= 1<<53 || math.IsNaN(a.Figure) {
		return nil
	}
	a.Origins, a.Default = append(a.Origins, b.Origins...), a.Default || b.Default
	return a.In(b.Unit)
}

// product multiplies. DAYS * 24 * 3600 is still so many days, in whatever unit the code wants them.
func product(a, b *Value) *Value {
	for _, pair := range [][2]*Value{{a, b}, {b, a}} {
		named, factor := pair[0], pair[1]
		isScale := named.Name().Only("one a per in second minute hour day week")
		isSmallest := named.Unit == "bytes" || named.Unit == "ms" && factor.Figure != 1000
		if named.IsNamed() && named.Unit != "" && !isScale && (factor.Unit != "" || !isSmallest && isConversion(factor.Figure)) {
			return named
		}
	}
	a.Figure *= b.Figure
	return combined(a, b)
}

func isConversion(factor float64) bool {
	return slices.Contains([]float64{24, 60, 1000, 1 << 10, 3600, 60_000, 86_400, 1e6, 1 << 20, 1 << 30, 3_600_000, 86_400_000}, factor)
}

// conversion evaluates the calls that only give a value a type or a unit, and getters of the configuration.
func (e Expr) conversion() *Value {
	name, arg, unit := e.Last(), e.Arg(0), ""
	switch parts := words.Split(name); {
	case e.Step().Exists():
		return e.Step().Value()
	case len(e.Items()) > 0:
		return list(e.Items())
	case name == "timedelta" && len(e.Kids) == 2 && arg.Is(tree.Pair):
		unit, arg = words.UnitOf(arg.Text), arg.Kid(0)
	case len(parts) == 2 && words.In(parts[0], "of from") && words.UnitOf(parts[1]) != "":
		unit = words.UnitOf(parts[1])
	case e.Receiver().Last() == "Duration" && words.UnitOf(name) != "":
		unit = words.UnitOf(name)
	case strings.HasPrefix(name, "to") && words.UnitOf(e.Receiver().Last()) != "" && arg.Exists():
		unit = words.UnitOf(e.Receiver().Last())
	case words.In(name, "@same-value") && !arg.Exists():
		return e.Receiver().Value()
	case words.In(name, "pdMS_TO_TICKS ms") || e.Dotted() == "AbortSignal.timeout":
		unit = "ms"
	case !arg.Exists() && e.Receiver().isConfiguration():
		if body := e.Called(); len(body.Kids) == 1 {
			return e.Result().Value()
		}
		return nil
	case !words.In(name, "@conversions"):
		return nil
	}
	if v := arg.Figure(); v != nil {
		return v.In(unit)
	}
	return arg.Value()
}
