package behaviour

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// expression notes the calls in an expression, in the order in which they are made.
func (w *walker) expression(e expr, at place) {
	if w.budget--; w.budget < 0 || e.Is(tree.Func) || e.Is(tree.Class) {
		return
	}
	switch {
	case e.IsOp("||") || e.IsOp("&&"):
		w.expression(e.Kid(0), at)
		w.statement(e.Kid(1), at.given(pick(e.IsOp("||"), e.Kid(0).Negate(), e.Kid(0)), enclosing, e), e.Kid(1))
	case isChoice(e), e.Is(tree.If):
		w.branch(e, at, e.Kid(-1))
	case e.Is(tree.Async):
		at.looping = true // like the body of a loop, it may not have run by the end
		w.expression(e.Kid(0), at)
	case e.Is(tree.Block), e.Is(tree.Switch):
		w.statement(e, at, e)
	case e.Is(tree.Call):
		w.call(e, at)
	default:
		for _, part := range e.Parts() {
			w.expression(part, at)
		}
	}
}

func (w *walker) call(e expr, at place) {
	if isLogging(e) {
		return
	}
	if exit, missing := w.exitForMissing(e); exit != nil {
		w.expression(e.Receiver(), at)
		w.steps = append(w.steps, step{expr: e, place: at.given(missing.Negate(), enclosing, e), exit: exit})
		return
	}
	for _, part := range e.Parts() {
		w.expression(part, at)
	}
	if e.Dotted() == "http.MaxBytesReader" && w.entry.Kind == entry.Route && w.isCertain(at) {
		w.limited[e.Node] = append(w.limited[e.Node], w.entry)
	}
	if words.In(e.Last(), "@schema-checks") {
		w.check(e, at)
	}
	first, deeper := len(w.steps), at
	if deeper.depth++; e.Language() == tree.Rust && !e.Passed && e.Env.Body.LastKid().Kid(0) != e.Node {
		deeper.catches = append(slices.Clip(at.catches), e.Kid(-1)) // what becomes of its error is not known
	}
	if !isAnswer(e) {
		w.enter(e.Called(), deeper)
	}
	w.steps = append(w.steps, step{expr: e, place: at, inner: len(w.steps) - first})
	if !words.In(e.Last(), "@callback-calls") {
		return
	}
	at.looping = at.looping || words.In(e.Last(), "forEach ForEach for_each")
	for _, arg := range e.Args() {
		if arg.Is(tree.Call) {
			arg = arg.Result()
		}
		w.enter(arg.Run(nil), at)
	}
}

// check notes what a call checks the request against, and walks the checks that a form has as methods.
func (w *walker) check(call expr, at place) {
	if w.entry.Method == "GET" && call.Language() == tree.Python || !w.isCertain(at) ||
		call.Language().IsScript() && !slices.ContainsFunc(call.Args(), func(arg expr) bool { return hasWithin(arg, isInput) }) {
		return
	}
	w.schemas = append(w.schemas, call.Receiver(), call.Arg(0), call.LastKid())
	if form := call.Receiver().Class(); form != nil && call.Language() == tree.Python {
		for _, body := range formChecks(form) {
			w.enter(body, place{depth: 1})
		}
	}
}

// isAnswer reports whether a call only writes a response that is no refusal.
func isAnswer(call expr) bool {
	return isRedirect(call) || len(words.Split(call.Last())) > 1 && statusNamed(call.Last()) != 0
}
