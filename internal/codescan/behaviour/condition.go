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
			case c.role == failure && isOutgoing(c.cause):
				all = append(all, w.failureConditions(c.cause, g, exit{})...)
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
	case c.role == plumbing:
		return true
	case g.reason == notRefused:
		return c.role != state || c.Negated
	case c.given && isUsed(c.at, later):
		return c.at.Env.Function == w.entry.Handler.Function() || isSent(c.at)
	case g.reason != notLeft:
		return false
	case c.role == feature && c.Negated && (strings.Contains(c.Subject, "-version`") || strings.Contains(c.Subject, "-help`")):
		return true // it goes without saying that these end the program first
	case w.entry.Kind == entry.Route:
		return at.isMiddleware && c.about.Key() == "caller" // an earlier way to sign in has not worked
	}
	return c.role < state && c.Verb != "occur" || c.Negated && c.role == state // the function returned because it had nothing to do
}

// isPrecondition reports whether a claim is sure enough to stand beside another. One that rests on names alone is not,
// but for a value of the request that is given, a flag, and a record that is missing.
func (w *walker) isPrecondition(c claim, g guard, at place) bool {
	switch {
	case len(c.or) > 0 && c.role < state && !c.literal && len(c.origins) == 0:
		return false
	case c.role >= state, c.Verb == "occur":
		return true
	case g.reason == notLeft:
		return c.role == exact && (len(c.origins) > 0 || c.about.Has("caller request"))
	case c.role == exact:
		return !c.literal || isInput(c.at.Kid(0)) || w.entry.Kind == entry.Route && at.depth == 0
	}
	isNear := at.depth <= 1 || w.entry.Kind != entry.Route
	return c.role == rough && isNear && (c.Rest == "given" && w.entry.Kind == entry.Route || isQuality(c.Rest) ||
		c.Verb == "exist" && c.Negated && at.depth == 0)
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
