package behaviour

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Secrets returns the literals that a function uses as credentials: those shaped like one, those kept or compared
// under the name of one, and those that a request must match to escape a 401 or 403.
func Secrets(f *program.Function) (secrets []program.Expr) {
	add := func(value expr) {
		for _, item := range append(value.Items(), value.Follow(), value.LastKid().Follow()) {
			if (item.Is(tree.String) || item.Is(tree.Number)) && len(item.Text) > 2 {
				secrets = append(secrets, item)
			}
		}
	}
	isSecret := func(e expr) bool {
		return words.Split(e.Last() + " " + pick(e.Arg(0).Is(tree.String), e.Arg(0).Text, "")).IsSecret()
	}
	visit := func(e expr) {
		switch value, other := comparedWith(e); {
		case e.Is(tree.String) && words.LooksSecret(e.Text):
			secrets = append(secrets, e)
		case e.Is(tree.Assign) && isSecret(e.Kid(0)) && (!e.Kid(1).Is(tree.Call) || len(e.Kid(1).Kids) > 2) && !e.Kid(1).Is(tree.Index):
			add(e.Kid(1))
		case e.Is(tree.Pair) && words.Split(e.Text).IsSecret() && !e.Kid(0).Is(tree.Call) && !e.Kid(0).Is(tree.Index):
			add(e.Kid(0))
		case e.Is(tree.Call) && e.Setting() != nil && words.Split(e.Setting().Name).IsSecret():
			add(e.Arg(1))
		case e.Last() == "Value" && e.Arg(0).Is(tree.String) && words.Split(e.Arg(0).Text).IsSecret():
			add(e.Arg(0))
		case isSecret(other):
			add(value)
		case e.Is(tree.If) && slices.ContainsFunc(append(e.Kid(1).Parts(), e.Kid(2).Parts()...), deniesAccess):
			e.Kids[0].Walk(func(n *tree.Node) bool {
				if value, other := comparedWith(f.Expr(n)); !words.Split(other.Last()).Has("role roles type status state method length") {
					add(value)
				}
				return true
			})
		}
	}
	f.Walk(func(e expr) {
		for _, part := range append(e.Marks(), e) {
			visit(part)
		}
	})
	for _, param := range f.Params() {
		visit(f.Expr(param))
	}
	return secrets
}

// comparedWith returns the value or list that a test compares something with, and that other thing.
func comparedWith(e expr) (value, other expr) {
	switch left, right, _ := e.Equality(); {
	case left.Exists():
		return pick(left.Value() != nil, left, right), pick(left.Value() != nil, right, left)
	case e.IsOp("in"):
		return e.Kid(1), e.Kid(0)
	case e.Is(tree.Call) && words.Get(e.Last(), "@tests") == "member":
		return e.Receiver(), e.Arg(0)
	}
	return e.Kid(-1), e.Kid(-1)
}

func deniesAccess(s expr) bool {
	status := (&reader{}).statusIn(s)
	return status == 401 || status == 403
}
