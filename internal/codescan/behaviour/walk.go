package behaviour

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
)

// walker follows one entry point through the functions that it calls.
type walker struct {
	*reader
	entry *entry.Entry
	steps []step
	// done are the effects of the steps.
	done []effect
	// schemas are the expressions that the request is checked against.
	schemas []expr
	// fields are those of the request that have rules.
	fields []field
	// roles are the names that each piece of middleware is made with, as in allow("admin"), by the function that it runs.
	roles  map[*program.Function][]string
	stack  []*program.Function
	budget int
}

// ending says how a block ends.
type ending uint8

const (
	goesOn ending = iota
	leaves
	refuses
)

func (r *reader) walk(e *entry.Entry) *walker {
	const budget = 6000
	w := &walker{reader: r, entry: e, budget: budget, roles: map[*program.Function][]string{}}
	for _, m := range e.Middleware {
		at := place{isMiddleware: true, depth: 1}
		if m.When.Exists() {
			at = at.given(m.When, enclosing, m.When)
		}
		w.middleware(m.Expr, at)
	}
	for _, dependency := range dependencies(e.Handler, 2) {
		w.enter(dependency.Run(nil), place{isMiddleware: true, depth: 1})
	}
	w.budget = budget
	for _, hook := range viewHooks(e) {
		w.enter(hook, place{depth: 1, isMiddleware: hook.Env.Name == "dispatch"})
	}
	w.enter(e.Body(), place{})
	w.fields = w.declaredFields()
	w.done = w.effects(w.steps)
	return w
}

func (w *walker) middleware(m expr, at place) {
	if w.schemas = append(w.schemas, m); m.Is(tree.Call) {
		w.schemas = append(w.schemas, m.Args()...)
	}
	if function := m.Callable(); function.Exists() && function.Node != w.entry.Handler.Node && !handlesErrors(function) {
		w.roles[function.Function()] = accessNames(append(m.Args(), m.Arg(0).Items()...))
		w.enter(function.Run(nil), at)
	}
	for _, arg := range m.Args() {
		if guard := arg.Class(); guard != nil && m.Last() == "UseGuards" {
			w.enter(guard.Member("canActivate").Run(guard), at)
		}
	}
}

// enter walks the body of a function, unless that would go round in a circle or too deep.
func (w *walker) enter(body expr, at place) {
	const deepest = 5
	if !body.Exists() || at.depth > deepest || slices.Contains(w.stack, body.Env.Function) {
		return
	}
	w.reached[body.Env.Function], w.stack = true, append(w.stack, body.Env.Function)
	w.block(body, at)
	w.stack = w.stack[:len(w.stack)-1]
}

func (w *walker) block(block expr, at place) ending {
	statements := block.Parts()
	if !block.Is(tree.Block) {
		statements = []expr{block}
	}
	end := goesOn
	for i, s := range statements {
		here, first := at, len(w.steps)
		if next := block.Kid(i + 1); s.Is(tree.Assign) && next.Is(tree.If) && isErrorTest(next.Kid(0)) {
			here.catches = append(slices.Clip(at.catches), next.Kid(1))
		}
		var own ending
		if s.Is(tree.If) {
			own, at = w.branch(s, at, block.Kid(i+1))
		} else {
			own = w.statement(s, here, block)
		}
		if slices.ContainsFunc(w.steps[first:], func(s step) bool { return s.exit != nil && s.exit.ends && s.isSure(here) }) {
			end = refuses
		}
		if own != goesOn {
			return max(own, end)
		}
	}
	return end
}

// branch walks an if. It returns how it ends, and the place after it.
func (w *walker) branch(s expr, at place, next expr) (ending, place) {
	condition := s.Kid(0)
	if holds, known := w.truth(condition); known {
		w.expression(condition, at)
		return w.block(s.Kid(pick(holds, 1, 2)), at), at
	}
	w.expression(condition, at)
	first := len(w.steps)
	then := w.block(s.Kid(1), at.given(condition, enclosing, s))
	middle, otherwise := len(w.steps), goesOn
	var further []guard // what the tests of an "else if" leave known
	inElse := at.given(condition.Negate(), pick(then == refuses, notRefused, enclosing), s)
	if other := pick(s.Kid(2).Is(tree.Block) && len(s.Kid(2).Kids) == 1, s.Kid(2).Kid(0), s.Kid(2)); other.Is(tree.If) {
		var after place
		otherwise, after = w.branch(other, inElse, s.Kid(-1))
		further = slices.DeleteFunc(slices.Clone(after.guards[len(inElse.guards):]), func(g guard) bool { return g.reason != notLeft })
	} else if other.Exists() {
		otherwise = w.block(s.Kid(2), inElse)
	}
	if otherwise == refuses && then != refuses || then == leaves && w.exitOf(next, next) != nil {
		for i := first; i < middle; i++ {
			w.steps[i].guards = slices.Clone(w.steps[i].guards)
			w.steps[i].guards[len(at.guards)].reason = notRefused
		}
	}
	switch {
	case then != goesOn && otherwise != goesOn:
		return min(then, otherwise), at
	case then != goesOn:
		at = at.given(condition.Negate(), pick(then == refuses, notRefused, notLeft), s)
		at.guards = append(at.guards, further...)
	case otherwise != goesOn:
		return goesOn, at.given(condition, pick(otherwise == refuses, notRefused, notLeft), s)
	}
	return goesOn, at
}

func (w *walker) statement(s expr, at place, block expr) ending {
	switch {
	case s.Is(tree.Func), s.Is(tree.Class), s.Is(tree.Defer), w.isServedApart(s):
		return goesOn
	case s.Is(tree.Block):
		return w.block(s, at)
	case s.Is(tree.Jump):
		return leaves
	case s.Is(tree.Loop):
		w.expression(s.Kid(1), at)
		at.looping = true
		w.block(s.Kid(2), at)
		return goesOn
	case s.Is(tree.Switch):
		w.cases(s, at)
		return goesOn
	case s.Is(tree.Try):
		return w.try(s, at)
	case isChoice(s.LastKid()) && (s.Is(tree.Return) || s.Is(tree.Assign) || s.Is(tree.Call) && len(s.Kids) == 2):
		// x = c ? a : b is a branch with an assignment on each side.
		choice := s.LastKid()
		side := func(value *tree.Node) *tree.Node {
			n := *s.Node
			n.Kids = append(slices.Clone(n.Kids[:len(n.Kids)-1]), value)
			return &n
		}
		end, _ := w.branch(s.Env.Expr(s.Derive(tree.If, "", choice.Kids[0], side(choice.Kids[1]), side(choice.Kids[2]))), at, s.Kid(-1))
		return end
	}
	if exit := w.exitOf(s, block); exit != nil {
		w.steps = append(w.steps, step{expr: s, place: at, exit: exit})
		return pick(s.Is(tree.Return) || s.Is(tree.Throw), refuses, goesOn)
	}
	w.expression(s, at)
	if s.Is(tree.Return) || s.Is(tree.Assign) {
		w.steps = append(w.steps, step{expr: s, place: at})
	}
	return pick(s.Is(tree.Return), leaves, goesOn)
}

// isServedApart reports whether a statement is the start of an entry point of its own, such as the wait for a signal.
func (w *walker) isServedApart(s expr) bool {
	return w.entry.Kind == entry.StartUp && slices.ContainsFunc(w.entries, func(e *entry.Entry) bool {
		return e.Kind != entry.StartUp && e.Handler.Is(tree.Block) && e.Handler.Env.Function == s.Env.Function &&
			e.Handler.Line <= s.Line && s.End <= e.Handler.End
	})
}

func (w *walker) cases(s expr, at place) {
	w.expression(s.Kid(0), at)
	rest := at
	for _, arm := range s.Parts()[1:] {
		condition := entry.CaseCondition(s, arm)
		if !condition.Exists() {
			w.block(arm.Kid(1), rest)
			continue
		}
		switch holds, known := w.truth(condition); {
		case holds:
			w.block(arm.Kid(1), at)
			return
		case !known:
			end := w.block(arm.Kid(1), pick(s.Kid(0).Is(tree.Bool), rest, at).given(condition, enclosing, arm))
			rest = rest.given(condition.Negate(), pick(end == refuses, notRefused, enclosing), s)
		}
	}
}

func (w *walker) try(s expr, at place) ending {
	inner := at
	for _, part := range slices.Backward(s.Parts()) {
		if part.Is(tree.Catch) {
			inner.catches = append(slices.Clip(inner.catches), part)
		}
	}
	end := w.block(s.Kid(0), inner)
	for _, part := range s.Parts()[1:] {
		if !part.Is(tree.Catch) {
			w.block(part, at)
		} else if w.block(part.Kid(1), at.given(s.Kid(0), caught, part)) == goesOn {
			end = goesOn
		}
	}
	return end
}

func isChoice(e expr) bool { return e.Is(tree.Other) && e.Text == "?" && len(e.Kids) == 3 }

// handlesErrors reports whether a function is Express's kind of middleware that only runs once a handler has failed.
func handlesErrors(function expr) bool {
	return len(function.Decl.Params) == 4 && isErrorName(function.Env.Expr(function.Decl.Params[0].Kid(0)))
}
