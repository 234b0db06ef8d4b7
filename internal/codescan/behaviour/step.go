package behaviour

import (
	"slices"
)

// reason says why a condition holds at a step.
type reason uint8

const (
	// enclosing is the condition of a branch around the step.
	enclosing reason = iota
	// notLeft holds because the function would otherwise have returned, and notRefused because it would have refused.
	notLeft
	notRefused
	// caught stands for the failure of a try block, which is the guard's expression.
	caught
)

type guard struct {
	expr
	reason reason
	// at is the statement that tests it.
	at expr
}

// place is how a step is come to.
type place struct {
	guards []guard
	// catches are what deals with an error here, outermost first: catch clauses, and Go's tests of err.
	catches []expr
	// depth counts the calls from the handler.
	depth                 int
	looping, isMiddleware bool
}

func (p place) given(condition expr, why reason, at expr) place {
	p.guards = append(slices.Clip(p.guards), guard{condition, why, at})
	return p
}

// step is a call, an assignment, a return or, if it has an exit, a refusal.
type step struct {
	expr
	place
	exit *exit
	// inner counts the steps before this one that are part of it, as those of the function that it calls.
	inner int
}

// isSure reports whether a step follows from being at a place.
func (s step) isSure(at place) bool {
	return s.looping == at.looping && !slices.ContainsFunc(s.guards[min(len(at.guards), len(s.guards)):], func(g guard) bool {
		return g.reason != notRefused
	})
}
