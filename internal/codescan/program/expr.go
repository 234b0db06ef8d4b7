package program

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/draft"
)

// Env is one run of a function: what its parameters and loop variables stand for.
type Env struct {
	*Function
	// outer is the run of the function around it, and class that of the object on which it was called.
	outer *Env
	class *Class
	bound map[*Definition]Expr
}

// Expr is a node in the run in which it is evaluated. One that is absent has a node of the kind Other all the same.
type Expr struct {
	*tree.Node
	Env *Env
}

var absent = &tree.Node{}

// Expr returns a node as an expression of this run.
func (env *Env) Expr(n *tree.Node) Expr {
	if n == nil {
		n = absent
	}
	return Expr{n, env}
}

// of returns the run of a function that is this one or lies around it.
func (env *Env) of(scope *Function) *Env {
	for ; env != nil; env = env.outer {
		if env.Function == scope {
			return env
		}
	}
	return scope.Env
}

// With returns the run in which the variable of a loop stands for one item.
func (env *Env) With(variable *tree.Node, item Expr) *Env {
	inner := &Env{Function: env.Function, outer: env.outer, class: env.class, bound: map[*Definition]Expr{}}
	for d, value := range env.bound {
		inner.bound[d] = value
	}
	inner.bind(variable, item)
	return inner
}

// bind lets a name, or each name in a pattern, stand for a value.
func (env *Env) bind(target *tree.Node, value Expr) {
	if d := env.own(target.Text, target); d != nil && target.Is(tree.Name) {
		env.bound[d] = value
	}
	for i, part := range target.Kids {
		switch {
		case target.Text != "fields":
			env.bind(part, value.Follow().Kid(i))
		case part.Is(tree.Pair):
			env.bind(part.Kids[0], value.Member(part.Text))
		default:
			env.bind(part, value.Member(part.Text))
		}
	}
}

// Exists reports whether the expression is there.
func (e Expr) Exists() bool { return e.Node != nil && e.Node != absent }

func (e Expr) orAbsent(near Expr) Expr {
	if e.Node == nil {
		return Expr{absent, near.Env}
	}
	return e
}

// Or returns the expression if it is there, and else the other.
func (e Expr) Or(other Expr) Expr {
	if e.Exists() {
		return e
	}
	return other
}

// Kid returns a child.
func (e Expr) Kid(i int) Expr { return e.Env.Expr(e.Node.Kid(i)) }

// LastKid returns the last child.
func (e Expr) LastKid() Expr { return e.Env.Expr(e.Node.LastKid()) }

// Arg returns an argument of a call.
func (e Expr) Arg(i int) Expr { return e.Env.Expr(e.Node.Arg(i)) }

// Receiver returns the x of x.f().
func (e Expr) Receiver() Expr { return e.Env.Expr(e.Node.Receiver()) }

// Field returns the value of a keyword argument or field, also from an object passed as an argument.
func (e Expr) Field(names ...string) Expr { return e.Env.Expr(e.Node.Field(names...)) }

// Mark returns the first decorator or annotation with one of the names.
func (e Expr) Mark(names ...string) Expr { return e.Env.Expr(e.Node.Mark(names...)) }

// Find returns the first part that matches.
func (e Expr) Find(match func(Expr) bool) Expr {
	return e.Env.Expr(e.Node.Find(func(n *tree.Node) bool { return match(Expr{n, e.Env}) }))
}

// Has reports whether any part matches.
func (e Expr) Has(match func(Expr) bool) bool { return e.Find(match).Exists() }

// Negate returns the opposite condition.
func (e Expr) Negate() Expr { return Expr{e.Node.Negate(), e.Env} }

// Member returns the expression e.name.
func (e Expr) Member(name string) Expr { return Expr{e.Derive(tree.Member, name, e.Node), e.Env} }

// Parts returns the children.
func (e Expr) Parts() []Expr { return e.all(e.Kids) }

// Args returns the arguments of a call.
func (e Expr) Args() []Expr { return e.all(e.Node.Args()) }

// Marks returns the decorators and annotations.
func (e Expr) Marks() []Expr { return e.all(e.Node.Marks()) }

// Split returns the operands of a chain of one operator.
func (e Expr) Split(op string) []Expr { return e.all(e.Node.Split(op)) }

// Chain returns the calls of a.b().c().d() from the last to the first.
func (e Expr) Chain() (links []Expr) {
	for ; e.Is(tree.Call); e = e.Receiver() {
		links = append(links, e)
	}
	return links
}

func (e Expr) all(nodes []*tree.Node) []Expr {
	list := make([]Expr, len(nodes))
	for i, n := range nodes {
		list[i] = Expr{n, e.Env}
	}
	return list
}

// Language returns the language in which the expression is written.
func (e Expr) Language() tree.Language { return e.Env.File.Language }

// Function returns the function that the expression is, or nil.
func (e Expr) Function() *Function {
	if !e.Is(tree.Func) {
		return nil
	}
	return e.Env.program.byNode[e.Node]
}

// Source returns the expression's lines, with its decorators. A long one is cited by its start.
func (e Expr) Source() draft.Source {
	const longest = 38
	first := max(e.Line, 1)
	for _, mark := range e.Node.Marks() {
		first = min(first, max(mark.Line, 1))
	}
	if e.Is(tree.Call) && e.Kids[0].Is(tree.Member) && e.Arg(0).Line > first+1 {
		first = e.Arg(0).Line // one link of a long chain
	}
	return draft.Source{Path: e.Env.File.Path, Line: int(first), EndLine: int(max(min(e.End, first+longest), first))}
}

// Inside returns the parts of an expression, with those of a function or class in their own scope.
func (e Expr) Inside() []Expr {
	f := e.Env.program.byNode[e.Node]
	if f == nil || f.Parent == nil {
		return e.Parts()
	}
	return f.Expr(e.Node).all(append(slices.Clone(f.Params()), e.Kids...))
}
