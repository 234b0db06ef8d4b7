package program

import (
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Function is a function, a method, or the statements at the top of a file or class.
type Function struct {
	Node, Body *tree.Node
	File       *tree.File
	// Name is empty for an anonymous function. Owner is the class or receiver type.
	Name, Owner string
	Class       *Class
	Parent      *Function
	// TopLevel marks the statements of a file or class.
	TopLevel bool
	// Env is the function with none of its parameters known.
	Env *Env

	program *Program
	names   map[string][]*Definition
}

// Definition is where a name is given its meaning.
type Definition struct {
	Name string
	// Node is the declaration, assignment, loop, function or class. Value is nil if it does not give the name one.
	Node, Value *tree.Node
	Scope       *Function
	// Param counts from 1 for a parameter.
	Param int
	// Position counts from 0 among the results of one call, as in "user, err := find()".
	Position int
	// Changed marks a variable that is also given other values.
	Changed bool
}

// Type returns the type with which the name is declared, or "".
func (d *Definition) Type() string {
	if d == nil || !d.Node.Is(tree.Assign) || d.Node.Decl == nil {
		return ""
	}
	return d.Node.Decl.Type
}

func (d *Definition) isVariable() bool {
	return d != nil && (d.Node.Is(tree.Assign) || d.Node.Is(tree.Loop))
}

// IsLocal reports whether the name lives only as long as one call.
func (d *Definition) IsLocal() bool { return d != nil && !d.Scope.TopLevel }

func (f *Function) add(d *Definition) {
	if d.Name == "" || d.Name == "_" {
		return
	}
	d.Scope, f.names[d.Name] = f, append(f.names[d.Name], d)
	isType := d.Node.Is(tree.Class) || d.Node.Is(tree.Enum)
	if isType || f.Parent == nil && f.File.Language == tree.C {
		f.program.globals[d.Name] = append(f.program.globals[d.Name], d)
	}
	if f.TopLevel && f.File.Language == tree.Python && IsUpper(d.Name) && words.Split(f.File.Path).Has("settings configuration configs") {
		f.program.globals["settings."+d.Name] = append(f.program.globals["settings."+d.Name], d)
	}
}

// assign defines the names on the left of "=". Only in Python does that need no declaration.
func (f *Function) assign(n *tree.Node) {
	target, value := n.Kids[0], n.Kid(1)
	switch dotted := target.Dotted(); {
	case dotted == "module.exports" && value != nil:
		f.add(&Definition{Name: "default", Node: n, Value: value})
	case target.Is(tree.Member) && target.Kids[0].Last() == "exports" && value != nil:
		f.add(&Definition{Name: target.Text, Node: n, Value: value})
	case n.Decl != nil, f.File.Language == tree.Python, len(f.names[target.Text]) > 0, target.Is(tree.List):
		f.define(n, target, value, 0)
	}
}

func (f *Function) define(n, target, value *tree.Node, param int) {
	if target.Is(tree.Name) {
		f.add(&Definition{Name: target.Text, Node: n, Value: value, Param: param})
	}
	if !target.Is(tree.List) {
		return
	}
	for i, part := range target.Kids {
		switch {
		case target.Text == "fields" && part.Is(tree.Pair) && value != nil:
			f.define(n, part.Kids[0], part.Derive(tree.Member, part.Text, value), 0)
		case target.Text == "fields" && value != nil:
			f.define(n, part, part.Derive(tree.Member, part.Text, value), 0)
		case value.Is(tree.List):
			f.define(n, part, value.Kid(i), 0)
		case part.Is(tree.Name):
			f.add(&Definition{Name: part.Text, Node: n, Value: value, Position: i})
		}
	}
}

// own returns the last definition of a name in the function itself that comes before a use of it, or else the first.
func (f *Function) own(name string, use *tree.Node) *Definition {
	const most = 64 // keeps the search short where a name is reused without end
	all := f.names[name]
	if len(all) == 0 {
		return nil
	}
	if use == nil {
		return all[len(all)-1]
	}
	for i := min(len(all), most) - 1; i > 0; i-- {
		d := all[i]
		isUsedToDefine := use.Line <= d.Node.End && d.Value.Find(func(n *tree.Node) bool { return n == use }) != nil
		if d.Node.Line <= use.Line && !isUsedToDefine {
			return d
		}
	}
	return all[0]
}

// namesake tells exports.login from a login that the same file declares. It returns the one that is asked for, or else d.
func (d *Definition) namesake(attached bool) *Definition {
	if d == nil || !d.Scope.File.Language.IsScript() || d.Scope.Parent != nil || d.isAttached() == attached {
		return d
	}
	for _, other := range d.Scope.names[d.Name] {
		if other.isAttached() == attached {
			return other
		}
	}
	return d
}

func (d *Definition) isAttached() bool {
	return d.Node.Is(tree.Func) && d.Node.Decl.Attached || d.Node.Is(tree.Assign) && d.Node.Kid(0).Is(tree.Member)
}

// Definitions returns the definitions of a name in the function itself.
func (f *Function) Definitions(name string) []*Definition { return f.names[name] }

// Expr returns a node of the function as an expression.
func (f *Function) Expr(n *tree.Node) Expr { return f.Env.Expr(n) }

// Self returns the function as a value.
func (f *Function) Self() Expr {
	if f.Parent == nil {
		return f.Expr(f.Node)
	}
	return f.Parent.Expr(f.Node)
}

// Walk visits the nodes of a function, but not what is inside the functions and classes among them.
func (f *Function) Walk(visit func(Expr)) {
	f.Body.Walk(func(n *tree.Node) bool {
		visit(Expr{n, f.Env})
		return n == f.Body || !n.Is(tree.Func) && !n.Is(tree.Class)
	})
}

// Params returns the declarations of a function's parameters.
func (f *Function) Params() []*tree.Node {
	if f.TopLevel {
		return nil
	}
	return f.Node.Decl.Params
}

// Named returns the function itself or, for an anonymous one, the nearest around it that has a name or is a top level.
func (f *Function) Named() *Function {
	for f.Name == "" && !f.TopLevel {
		f = f.Parent
	}
	return f
}

// Top returns the top level of the function's file.
func (f *Function) Top() *Function { return f.program.byNode[f.File.Root] }

// IsSelf reports whether a name is the function's receiver.
func (f *Function) IsSelf(name string) bool {
	named := f.Named()
	return words.In(name, "self this cls Self") || !named.TopLevel && name != "" && named.Node.Decl.Self == name
}

// IsConstructor reports whether the function sets up an object of its class.
func (f *Function) IsConstructor() bool {
	return f.Class != nil && (f.Name == f.Class.Name || f.Name == "constructor" || f.Name == "__init__")
}
