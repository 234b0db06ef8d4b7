package program

import (
	"math"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Value is what an expression always comes to, or does by default.
type Value struct {
	// Kind is Number, String, Bool or List.
	Kind tree.Kind
	words.Quantity
	Text string
	// Items are a list's strings, figures or names.
	Items []string
	// Origins are the constants and settings that it comes from, the one that is named at the place of use first.
	Origins []Origin
	// Default marks a value that a setting can change.
	Default bool
}

// Origin is the declaration of a named value.
type Origin struct {
	Name string
	At   Expr
}

// Is reports whether there is a value of a kind.
func (v *Value) Is(kind tree.Kind) bool { return v != nil && v.Kind == kind }

// IsNamed reports whether the value has a name, which is a sign that someone decided on it.
func (v *Value) IsNamed() bool { return v != nil && len(v.Origins) > 0 }

// Name returns the words of the value's name, less its unit.
func (v *Value) Name() words.Name {
	if !v.IsNamed() {
		return nil
	}
	name, _ := words.Split(v.Origins[0].Name).Unit()
	return name.Without("default k my")
}

// String writes the value for a reader.
func (v *Value) String() string {
	switch v.Kind {
	case tree.Number:
		return v.Quantity.String()
	case tree.List:
		return strings.Join(v.Items, ", ")
	}
	return v.Text
}

// In returns the figure in a unit, unless it has its own.
func (v *Value) In(unit string) *Value {
	if v.Is(tree.Number) && v.Unit == "" {
		v.Unit = unit
	}
	return v
}

// Literal returns the text that an expression always comes to, and whether there is one.
func (e Expr) Literal() (string, bool) {
	if v := e.Value(); v.Is(tree.String) {
		return v.Text, true
	}
	return "", false
}

// IsTrue reports whether the expression is the literal true.
func (e Expr) IsTrue() bool { return e.Is(tree.Bool) && e.Text == "true" }

// Figure returns the value of an expression if it is a number or a length of time such as "15m", and else nil.
func (e Expr) Figure() *Value {
	v := e.Value()
	if v.Is(tree.String) {
		if span, ok := words.ParseQuantity(v.Text); ok {
			v.Kind, v.Quantity = tree.Number, span
		}
	}
	if !v.Is(tree.Number) {
		return nil
	}
	return v
}

// Value returns what an expression comes to, or nil. It never returns a secret.
func (e Expr) Value() *Value {
	p := e.Env.program
	if !p.enter() {
		return nil
	}
	defer p.leave()
	if setting := p.settings[e.Node]; setting != nil {
		return setting.Default()
	}
	switch e.Kind {
	case tree.Number:
		return number(e.Text)
	case tree.String:
		return e.text()
	case tree.Bool:
		return &Value{Kind: tree.Bool, Text: e.Text}
	case tree.List, tree.Object:
		return list(e.Parts())
	case tree.Name, tree.Member, tree.Index:
		return e.named()
	case tree.Unary:
		if v := e.Kid(0).Value(); v.Is(tree.Number) && e.Text == "-" {
			v.Figure = -v.Figure
			return v
		} else if e.Text == "+" {
			return v
		}
	case tree.Binary:
		return e.arithmetic()
	case tree.Call:
		return e.conversion()
	}
	return nil
}

func number(text string) *Value {
	text = strings.ReplaceAll(text, "_", "")
	if at := strings.IndexAny(text, "ui"); at > 0 {
		text = text[:at] // Rust's 5usize
	}
	text = strings.TrimRight(text, "UlLn")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return &Value{Kind: tree.Number, Quantity: words.Quantity{Figure: float64(whole)}}
	}
	if figure, err := strconv.ParseFloat(strings.TrimRight(text, "fFdDmM"), 64); err == nil && !math.IsInf(figure, 0) &&
		!math.IsNaN(figure) {
		return &Value{Kind: tree.Number, Quantity: words.Quantity{Figure: figure}}
	}
	return nil
}

func (e Expr) text() *Value {
	const longest = 2000
	text := e.Text
	for _, part := range e.Parts() {
		filled, ok := part.Literal()
		if !ok || len(filled) > longest {
			return nil
		}
		text = strings.Replace(text, tree.Hole, filled, 1)
	}
	if words.LooksSecret(text) {
		return nil
	}
	return &Value{Kind: tree.String, Text: text}
}

func list(items []Expr) *Value {
	const longest = 12
	if len(items) == 0 || len(items) > longest {
		return nil
	}
	whole := &Value{Kind: tree.List}
	for _, item := range items {
		if item.Is(tree.List) && len(item.Kids) == 2 {
			item = item.Kid(0) // one of Django's choices, with its label
		}
		switch v := item.Value(); {
		case item.Is(tree.Pair) && item.Text != "" && !words.LooksSecret(item.Text):
			whole.Items = append(whole.Items, words.Quote(item.Text))
		case v.Is(tree.String):
			whole.Items = append(whole.Items, words.Quote(v.Text))
		case v.Is(tree.Number):
			whole.Items = append(whole.Items, v.String())
		case item.EnumOf().Exists():
			whole.Items = append(whole.Items, words.Split(item.Last()).String())
		default:
			return nil
		}
	}
	return whole
}

func (e Expr) named() *Value {
	if unit, ok := strings.CutPrefix(e.Dotted(), "time."); ok && e.Language() == tree.Go && words.UnitOf(unit) != "" {
		return &Value{Kind: tree.Number, Quantity: words.Quantity{Figure: 1, Unit: words.UnitOf(unit)}}
	}
	d, meaning := e.lookUp()
	if setting := e.heldSetting(d); setting != nil {
		return setting.Default()
	}
	if d == nil || !meaning.Exists() || words.Split(d.Name).IsSecret() || !e.isFixed(d) {
		return nil
	}
	v := meaning.Value()
	if v == nil || d.IsLocal() && !IsUpper(d.Name) && !IsTuning(d.Name) {
		return v
	}
	return v.from(d.Name, d.Scope.Expr(d.Node))
}

// isFixed reports whether a name keeps the value that it is defined with.
func (e Expr) isFixed(d *Definition) bool {
	isDeclared := d.Node.Decl != nil && d.Node.Decl.Constant || IsUpper(d.Name)
	switch all := d.Scope.names[d.Name]; {
	case d.Changed:
		return false
	case len(all) > 1 && d.Node.Is(tree.Assign):
		// Of several, only a declaration that nothing assigns to afterwards.
		return d.Node.Decl != nil && d.Scope.File.Language != tree.C && (all[len(all)-1].Node.Decl != nil)
	case d.Scope.Node.Is(tree.Class) && !isDeclared:
		// Any other field may be a record's, whose first value says nothing of its later ones.
		isOwn := e.Is(tree.Name) || e.Env.IsSelf(e.Kid(0).Last())
		isConfigured := e.Kid(0).isConfiguration() || words.Split(d.Scope.Owner).Has("@configurations")
		return !e.Env.program.assigned[d.Name] && (isOwn && IsTuning(d.Name) || isConfigured) && len(d.Scope.Class.initial[d.Name]) < 2
	}
	return true
}

// from adds a name to the value, and gives it the unit in that name.
func (v *Value) from(name string, at Expr) *Value {
	v.Origins = append([]Origin{{name, at}}, v.Origins...)
	_, unit := words.Split(name).Unit()
	return v.In(unit)
}

func (e Expr) isConfiguration() bool { return words.Split(e.Dotted()).Has("@configurations") }

// Limits returns the values of the constants that are named as limits, or as figures with a unit.
func (p *Program) Limits() (limits []*Value) {
	for _, f := range p.Functions {
		if !f.TopLevel {
			continue
		}
		f.Walk(func(e Expr) {
			if !e.Is(tree.Assign) || !e.Kid(0).Is(tree.Name) || !IsTuning(e.Kid(0).Text) || e.Kid(0).Setting() != nil {
				return
			}
			isConstant := f.Class == nil || IsUpper(e.Kid(0).Text) || e.Decl != nil && e.Decl.Constant
			if v := e.Kid(0).Figure(); isConstant && v.IsNamed() && v.Figure != 0 && v.Origins[0].At.Node == e.Node {
				limits = append(limits, v)
			}
		})
	}
	return limits
}
