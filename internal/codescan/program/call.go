package program

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Callee returns the function of the program that a call runs. It is absent if that is not known.
func (e Expr) Callee() Expr {
	if !e.Is(tree.Call) || e.Text == "macro" {
		return e.Kid(-1)
	}
	return e.Env.program.callees.get(e.Env.program, e, func() Expr { return e.Kid(0).Callable().Or(e.mediated()) }).orAbsent(e)
}

// Callable returns the function that an expression stands for, through wrappers such as catchAsync(f) and factories.
func (e Expr) Callable() Expr {
	p := e.Env.program
	if !p.enter() {
		return e.Kid(-1)
	}
	defer p.leave()
	switch found := e.Follow(); {
	case found.Is(tree.Func):
		return found.implementation()
	case found.Is(tree.Call) && found.Last() == "bind":
		return found.Receiver().Callable()
	case found.Is(tree.Call):
		for _, arg := range slices.Backward(found.Args()) {
			if inner := arg.Callable(); inner.Exists() {
				return inner
			}
		}
		if made := found.Result(); made.Exists() {
			return made.Callable()
		}
	case found.Is(tree.Member):
		return found.soleMethod()
	}
	return e.Kid(-1)
}

// implementation returns a method itself or, for an abstract one, that of the only class that has it with a body.
func (e Expr) implementation() Expr {
	f := e.Function()
	if f == nil { // a lambda in a decorator or a default, which is not indexed
		return e.Kid(-1)
	}
	if len(f.Body.Kids) > 0 || f.Class == nil {
		return e
	}
	var found []Expr
	for _, class := range f.Class.derived {
		if method := class.Member(f.Name); method.Is(tree.Func) && method.Node != e.Node {
			found = append(found, method)
		}
	}
	if len(found) != 1 {
		return e
	}
	return found[0]
}

// soleMethod finds a method of an object whose class is not known: the only one of a name that says enough, or whose
// class the object is named after.
func (e Expr) soleMethod() Expr {
	const most = 30
	candidates, owner := e.Env.program.methods[e.Text], e.Kid(0)
	if len(candidates) == 0 || len(candidates) > most || owner.Library() != "" || owner.Class() != nil && e.Language() != tree.Go {
		return e.Kid(-1)
	}
	if words.Split(owner.Dotted()).Has("builder") && e.Language() == tree.Java {
		return e.Kid(-1) // Lombok writes its methods, and names them after fields
	}
	hint := words.Split(owner.Last() + " " + owner.Type())
	var named, all []*Function
	for _, f := range candidates {
		if f == e.Env.Named() || f.File.Language != e.Language() {
			continue
		}
		if all = append(all, f); f.Owner != "" && !slices.ContainsFunc(words.Split(f.Owner), func(word string) bool {
			return !slices.Contains(hint, word)
		}) {
			named = append(named, f)
		}
	}
	if len(named) != 1 && len(words.Split(e.Text)) > 1 && !words.In(e.Text, "@library-methods") {
		named = all
	}
	if len(named) != 1 {
		return e.Kid(-1)
	}
	return named[0].Self()
}

// mediated returns the handler to which a mediator passes a command: mediator.Send(new Create.Command(…)).
func (e Expr) mediated() Expr {
	if e.Last() == "Send" && e.Language() == tree.CSharp && e.Arg(0).Class() != nil {
		for _, f := range e.Env.program.methods["Handle"] {
			if params := f.Params(); len(params) > 0 && f.Expr(params[0].Kids[0]).Class() == e.Arg(0).Class() {
				return f.Self()
			}
		}
	}
	return e.Kid(-1)
}

// Run returns the body of a function in a run with the given arguments. class is that of its object, or nil.
func (e Expr) Run(class *Class, args ...Expr) Expr {
	f := e.Function()
	if f == nil {
		return e.Kid(-1)
	}
	env := &Env{Function: f, outer: e.Env, class: class, bound: map[*Definition]Expr{}}
	params := f.Params()
	if len(params) > 0 && f.File.Language == tree.Python && f.IsSelf(params[0].Kids[0].Text) {
		params = params[1:]
	}
	for i, param := range params {
		named := slices.IndexFunc(args, func(arg Expr) bool { return arg.Is(tree.Pair) && arg.Text == param.Kids[0].Text })
		switch {
		case named >= 0:
			env.bind(param.Kids[0], args[named].Kid(0))
		case i < len(args) && !args[i].Is(tree.Pair):
			env.bind(param.Kids[0], args[i])
		case param.Kid(1) != nil && len(args) > 0:
			env.bind(param.Kids[0], f.Expr(param.Kid(1)))
		}
	}
	return env.Expr(f.Body)
}

// Called returns the body of the function that a call runs, with its arguments. It is absent if that is not known.
func (e Expr) Called() Expr {
	callee := e.Callee()
	if !callee.Exists() {
		return callee
	}
	var class *Class
	if own := callee.Function().Class; own != nil && len(own.derived) > 0 {
		if class = e.Receiver().Class(); !e.Receiver().Exists() {
			class = e.Env.selfClass()
		}
	}
	return callee.Run(class, e.Args()...)
}

// Result returns what a call of one of the program's functions gives at its end.
func (e Expr) Result() Expr {
	if last := e.Called().LastKid(); last.Is(tree.Return) {
		return last.Kid(0)
	}
	return e.Kid(-1)
}

// Callers returns the calls of a function.
func (f *Function) Callers() []Expr {
	p := f.program
	if p.callers == nil {
		p.callers = map[*Function][]Expr{}
		for _, from := range p.Functions {
			from.Walk(func(e Expr) {
				if callee := e.Callee().Function(); callee != nil {
					p.callers[callee] = append(p.callers[callee], e)
				}
			})
		}
	}
	return p.callers[f]
}
