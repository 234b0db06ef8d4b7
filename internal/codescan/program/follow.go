package program

import (
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Definition returns the definition that a name or member refers to, or nil.
func (e Expr) Definition() *Definition {
	d, _ := e.lookUp()
	return d
}

// lookUp returns a name's or member's definition, if it has one, and what it stands for, if that is known.
func (e Expr) lookUp() (*Definition, Expr) {
	isImport := e.Is(tree.Call) && words.In(e.Last(), "require import freeze")
	if !e.Is(tree.Name) && !e.Is(tree.Member) && !e.Is(tree.Index) && !isImport {
		return nil, Expr{}
	}
	found := e.Env.program.meanings.get(e.Env.program, e, func() (m meaning) {
		m.definition, m.value = e.resolve()
		return m
	})
	return found.definition, found.value
}

func (e Expr) resolve() (*Definition, Expr) {
	switch p := e.Env.program; {
	case e.Is(tree.Name):
		return e.lookUpName()
	case e.Is(tree.Member), e.Is(tree.Index) && e.Kid(1).Is(tree.String):
		return e.Kid(0).lookUpMember(e.Last())
	case e.Is(tree.Index):
	case e.Kid(0).Is(tree.Name) && (e.Last() == "require" || e.Kid(0).Text == "import") && e.Arg(0).Is(tree.String):
		return p.module(e.Env.File, e.Arg(0).Text).export("default")
	case e.Dotted() == "Object.freeze":
		return nil, e.Arg(0)
	}
	return nil, Expr{}
}

func (e Expr) lookUpName() (*Definition, Expr) {
	seesFields := e.Language() == tree.Java || e.Language() == tree.CSharp
	for scope := e.Env.Function; scope != nil; scope = scope.Parent {
		use := e.Node
		if scope.TopLevel && scope != e.Env.Function {
			use = nil // by the time that a function runs, all of the file has
		}
		d := scope.own(e.Text, use).namesake(false)
		if scope.Node.Is(tree.Class) && seesFields {
			d = scope.Class.member(e.Text)
		} else if scope.Node.Is(tree.Class) && scope != e.Env.Function {
			continue
		}
		if d != nil {
			return d, d.meaning(e.Env)
		}
	}
	return e.Env.Top().foreign(e.Text)
}

// meaning returns what a name stands for in a run that can see it.
func (d *Definition) meaning(from *Env) Expr {
	env := from.of(d.Scope)
	if value, isBound := env.bound[d]; isBound {
		return value
	}
	if given := d.Scope.Class.given(d); given.Exists() {
		return given
	}
	if d.Value == nil || d.Position > 0 {
		return Expr{}
	}
	return Expr{d.Value, env}
}

func (e Expr) lookUpMember(name string) (*Definition, Expr) {
	owner := e.Follow()
	if owner.Is(tree.Func) && e.Language() == tree.CSharp {
		// A class can have the name of a method, as in Delete() => Send(new Delete.Command()).
		if class := e.Env.program.global(e.Text, e.Env.File, ""); class != nil {
			e, owner = class.meaning(e.Env), class.meaning(e.Env)
		}
	}
	switch {
	case owner.Node == owner.Env.File.Root:
		return owner.Env.export(name)
	case owner.Is(tree.Object):
		if value := owner.field(name); value.Exists() {
			return &Definition{Name: name, Node: value.Node, Value: value.Node, Scope: value.Env.Function, Changed: e.isRecord(name)}, value
		}
	case owner.Is(tree.Func) || owner.Is(tree.Enum):
		if d := owner.Env.Top().own(name, nil); d != nil && owner.Is(tree.Func) && d.Node.Is(tree.Func) {
			return d, d.meaning(owner.Env) // exports.name = …, beside module.exports = function
		}
		return nil, Expr{}
	case owner.Last() == "settings" && owner.Library() == "django.conf", words.In(e.Dotted(), "app.config current_app.config"):
		return e.Env.program.pythonSetting(name)
	}
	if d := e.Class().member(name); d != nil {
		return d, d.meaning(e.Env)
	}
	return nil, Expr{}
}

// isRecord reports whether a field of an object is also assigned somewhere, so that its first value says little.
func (e Expr) isRecord(field string) bool { return e.Env.program.assigned[field] }

// field returns a field or method of an object, also from those that are spread into it.
func (e Expr) field(name string) Expr {
	for _, part := range e.Parts() {
		switch {
		case part.Is(tree.Pair) && part.Text == name:
			return part.Kid(0)
		case part.Is(tree.Func) && part.Text == name:
			return part
		case part.IsPrefix("..."):
			if value := part.Kid(0).Member(name).Step(); value.Exists() {
				return value
			}
		}
	}
	return Expr{}
}

// Step returns what a name or member stands for. It is absent if that is not known.
func (e Expr) Step() Expr {
	_, value := e.lookUp()
	return value.orAbsent(e)
}

// Follow returns the expression that a name leads to in the end: a literal, call, function, class, module or unknown name.
func (e Expr) Follow() Expr {
	const most = 12
	for range most {
		next := e.Step()
		if !next.Exists() || next.Node == e.Node {
			break
		}
		e = next
	}
	return e
}

// Argument returns what the caller gave for a parameter, through any number of calls. Any other expression stays as it is.
func (e Expr) Argument() Expr {
	for e.Is(tree.Name) {
		d, value := e.lookUp()
		if d == nil || d.Value != nil || !value.Exists() || !d.IsLocal() || value.Env == e.Env {
			break
		}
		e = value
	}
	return e
}

// Library returns the module outside the program from which an expression starts, or "".
func (e Expr) Library() string {
	p := e.Env.program
	if !p.enter() {
		return ""
	}
	defer p.leave()
	for e.Is(tree.Member) || e.Is(tree.Index) || e.Is(tree.Call) {
		if e.Is(tree.Call) && e.Kid(0).Is(tree.Name) && e.Last() == "require" && p.module(e.Env.File, e.Arg(0).Text) == nil {
			return e.Arg(0).Text
		}
		e = e.Kid(0)
	}
	d, value := e.lookUp()
	if value.Exists() && !value.Is(tree.Func) && (d == nil || !d.IsLocal()) {
		return value.Library()
	}
	for _, imported := range e.Env.File.Imports {
		if d == nil && !value.Exists() && imported.Name == e.Text {
			return imported.From
		}
	}
	return ""
}

// Items returns the items of a list that an expression leads to, with those of the lists in it that are spread or added.
func (e Expr) Items() (items []Expr) {
	p := e.Env.program
	if !p.enter() {
		return nil
	}
	defer p.leave()
	switch list := e.Follow(); {
	case list.IsOp("+"):
		return append(list.Kid(0).Items(), list.Kid(1).Items()...)
	case list.Is(tree.Call) && words.In(list.Last(), "of asList") && list.Receiver().Last() != "Map":
		return list.Args()
	case list.Is(tree.Call) && words.In(list.Last(), "Set set frozenset tuple list HashSet"):
		return list.Arg(0).Items()
	case list.Is(tree.List):
		for _, item := range list.Parts() {
			if item.IsPrefix("...") {
				items = append(items, item.Kid(0).Items()...)
			} else {
				items = append(items, item)
			}
		}
	}
	return items
}

// Equality returns the two sides of a test for equality, however the language spells it, and whether it is negated.
// The sides are absent for any other expression.
func (e Expr) Equality() (left, right Expr, negated bool) {
	if left, right = e.Kid(-1), e.Kid(-1); e.IsOp("!") {
		e, negated = e.Kid(0), true
	}
	isCompare := func(e Expr) bool {
		return len(e.Node.Args()) >= 2 && words.In(e.Last(), "strcmp strncmp strcasecmp memcmp ConstantTimeCompare")
	}
	switch {
	case e.IsOp("==") || e.IsOp("!="):
		left, right, negated = e.Kid(0), e.Kid(1), negated != (e.Text == "!=")
		if isCompare(left) {
			negated = negated != (left.Last() == "ConstantTimeCompare" && right.Text == "0")
			left, right = left.Arg(0), left.Arg(1)
		}
	case isCompare(e):
		left, right, negated = e.Arg(0), e.Arg(1), !negated
	case !e.Is(tree.Call) || !words.In(e.Last(), "@equality-tests"):
	case len(e.Node.Args()) == 2:
		left, right = e.Arg(0), e.Arg(1)
	case len(e.Node.Args()) == 1 && e.Receiver().Exists():
		left, right = e.Receiver(), e.Arg(0)
	}
	if left.Is(tree.String) || left.Is(tree.Nil) || left.Is(tree.Number) {
		left, right = right, left
	}
	return left, right, negated
}
