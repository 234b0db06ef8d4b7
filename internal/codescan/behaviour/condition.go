package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
)

// conditions reads the first guards of a step, and reports whether all could be read.
// Of those that hold because their opposite is refused it keeps only states, and those only if asked.
func (w *walker) conditions(s step, count int, withStates bool) (all []claim, ok bool) {
	for i, g := range s.guards[:count] {
		var claims []claim
		switch {
		case g.reason == notRefused && !withStates:
			continue
		case g.reason != caught:
			claims = w.claims(g.expr)
		default:
			if claims = w.failureConditions(g.expr, g, exit{status: 500}); claims == nil {
				return nil, false
			}
		}
		later := slices.Clip(s.guards[i+1:])
		if withStates {
			later = append(later, guard{expr: s.expr})
		}
		for _, c := range claims {
			switch {
			case w.isRedundant(c, g, s.place, later):
			case g.reason == caught, w.isPrecondition(c, g, s.place):
				all = append(all, c)
			default:
				return nil, false
			}
		}
	}
	return all, true
}

// isRedundant reports whether a statement is as true without a claim that holds at its step.
func (w *walker) isRedundant(c claim, g guard, at place, later []guard) bool {
	switch {
	case c.role == plumbing, c.about.Key() == "caller" && c.Rest == "authenticated" && !c.Negated:
		return true
	case g.reason == notRefused:
		return c.role != state || c.Negated
	case c.given && isUsed(c.at, later):
		return c.at.Env.Function == w.entry.Handler.Function() || isSent(c.at)
	case g.reason != notLeft:
		return false
	case w.entry.Kind == entry.Command && !at.looping:
		return false // it holds only where there is something to do
	case w.entry.Kind == entry.Route:
		return at.isMiddleware && c.about.Key() == "caller" // an earlier way to sign in has not worked
	}
	return c.role < state && c.Verb != "occur" || c.Negated && c.role == state // the function returned because it had nothing to do
}

// isPrecondition reports whether a claim is sure enough to stand beside another. One that rests on names alone is not,
// but for a value of the request that is given, and a flag.
func (w *walker) isPrecondition(c claim, g guard, at place) bool {
	switch {
	case len(c.or) > 0 && c.role < state && !c.literal && len(c.origins) == 0:
		return false
	case c.role >= state, c.Verb == "occur":
		return true
	case g.reason == notLeft:
		return c.role == exact && (len(c.origins) > 0 || c.about.Has("caller request"))
	case c.role == exact:
		return len(c.origins) > 0 && !c.literal || (c.isTimely() || isInput(testedIn(c.at))) && at.depth <= 1 ||
			c.about.Key() == "caller" || w.entry.Kind > entry.Event
	}
	isNear := at.depth <= 1 || w.entry.Kind != entry.Route
	return c.role == rough && isNear && (c.Rest == "given" && w.entry.Kind == entry.Route || isQuality(c.Rest))
}

// isCoherent reports whether claims can be read together: they are few, and none denies another.
func isCoherent(all []claim) bool {
	const most = 3
	parts := len(all)
	for i, c := range all {
		if len(all) > 1 {
			parts += len(c.or)
		}
		if slices.ContainsFunc(all[i+1:], func(later claim) bool {
			return later.Subject == c.Subject && (later.Rest == c.Rest || later.literal || c.literal)
		}) {
			return false
		}
	}
	return parts <= most
}

// isSent reports whether a field that a called function tests can be set by the request, as that of a stored record cannot.
func isSent(test expr) bool {
	for test.Is(tree.Member) || test.Is(tree.Binary) {
		test = test.Kid(0)
	}
	given := test.Argument()
	return given.Node == test.Node || !isLookup(given) && !given.Follow().Is(tree.Object)
}

// isUsed reports whether later guards look at what a test has found to be there.
func isUsed(test expr, later []guard) bool {
	if left, _, _ := test.Equality(); left.Exists() {
		test = left
	}
	if counted, ok := lengthOf(test); ok {
		test = counted
	}
	mentions := func(e expr) bool { return e.Last() == test.Last() && e.Last() != "" }
	return slices.ContainsFunc(later, func(g guard) bool {
		return g.Has(func(e expr) bool {
			return mentions(e) || e.Is(tree.Name) && e.Step().Has(mentions) && !e.Step().Is(tree.Func)
		})
	})
}

// withoutImplied drops a claim that a later one implies: that a value is given, or that it is not some other.
func withoutImplied(all []claim) (kept []claim) {
	for i, c := range all {
		isImplied := slices.ContainsFunc(all[i+1:], func(later claim) bool {
			isSame := c.Subject == later.Subject
			isOther := isSame && c.Negated && !later.Negated && c.Verb == later.Verb && (c.role == state || c.literal)
			isAbout := len(c.about) > 0 && slices.Contains(later.about, c.about.Last()) && later.Rest != "missing"
			return c.Clause == later.Clause || isOther || c.given && isAbout || isSame && c.Verb == "exist"
		})
		// "is not a" and "is not b" are one list.
		if last := len(kept) - 1; !isImplied && last >= 0 && isExclusion(c) && isExclusion(kept[last]) && kept[last].Subject == c.Subject {
			kept[last].Rest = strings.Replace(kept[last].Rest, " or ", ", ", 1) + " or " + c.Rest
		} else if !isImplied {
			kept = append(kept, c)
		}
	}
	return kept
}

// isExclusion reports whether a claim says that something is not a certain value.
func isExclusion(c claim) bool { return c.Negated && (c.literal || c.about.Key() == "requestmethod") }

// truth says whether a condition holds, where that follows from the route's method or from an argument.
func (w *walker) truth(e expr) (holds, known bool) {
	method := w.entry.Method
	switch left, right, negated := e.Equality(); {
	case e.IsOp("&&") || e.IsOp("||"):
		a, knowsA := w.truth(e.Kid(0))
		b, knowsB := w.truth(e.Kid(1))
		if decides := e.IsOp("||"); knowsA && a == decides || knowsB && b == decides {
			return decides, true
		}
		return e.IsOp("&&"), knowsA && knowsB
	case left.Last() == "method" || left.Last() == "Method":
		named, isEmpty := entry.MethodsIn(right), right.Is(tree.String) && right.Text == ""
		return slices.Contains(named, method) != negated, (len(named) > 0 || isEmpty) && method != "" && method != "ANY"
	case left.Is(tree.Name) && left.Argument().Is(tree.String) && right.Is(tree.String) && len(left.Argument().Kids) == 0 &&
		!left.Definition().Changed:
		return (left.Argument().Text == right.Text) != negated, true
	case e.IsOp("!"):
		holds, known = w.truth(e.Kid(0))
		return !holds && known, known
	case e.Last() == "validate_on_submit":
		return method == "POST", method == "POST" || method == "GET"
	case e.Is(tree.Name) && e.Definition() != nil && !e.Definition().Changed:
		given := e.Argument()
		return given.IsTrue(), given.Is(tree.Bool) || given.Is(tree.Nil)
	case e.Is(tree.Member):
		// A field that the caller's literal does not have.
		given := e.Kid(0).Argument()
		return false, given.Is(tree.Object) && !e.Step().Exists() && !given.Has(func(k expr) bool { return k.IsPrefix("...") })
	}
	return false, false
}
