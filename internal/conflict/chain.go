package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// The search for chains follows a trigger back through at most maxDepth statements, in at most maxCauses ways.
const (
	maxDepth  = 3
	maxCauses = 16
)

// route is a way for an action to come due: on an occasion, through some steps that each bring about the next one's trigger.
type route struct {
	action   *action
	occasion gist.Alternative
	steps    []*action
}

// causes lists a set's actions by their object, to find what brings a trigger about.
type causes map[sense.Key][]*action

func (c causes) add(k sense.Key, a *action) {
	if all := c[k]; len(all) == 0 || all[len(all)-1] != a {
		c[k] = append(all, a)
	}
}

// differ reports whether the actions of a topic differ in a way that can clash.
func (r *reader) differ(topic []*action) bool {
	var sketches []gist.Sketch
	for _, a := range topic {
		if own := r.Sketch(&a.Claim); slices.ContainsFunc(sketches, own.MayClash) {
			return slices.ContainsFunc(topic, func(a *action) bool { return r.Key(&a.Claim) != r.Key(&topic[0].Claim) })
		} else if !slices.Contains(sketches, own) {
			sketches = append(sketches, own)
		}
	}
	return false
}

// findChains finds the actions of a topic that one trigger leads to by different routes, and that clash.
func (s *search) findChains(topic []*action) {
	var derived []route
	for _, a := range topic {
		first := len(derived)
		for _, occasion := range s.condition(a.statement) {
			derived = s.appendCauses(derived, first, route{action: a, occasion: occasion})
		}
	}
	if len(derived) == 0 {
		return
	}
	byTrigger := map[sense.Key][]route{}
	for _, a := range topic {
		for _, occasion := range s.condition(a.statement) {
			for _, k := range triggersOf(occasion) {
				byTrigger[k] = append(byTrigger[k], route{action: a, occasion: occasion})
			}
		}
	}
	for _, long := range derived {
		for _, k := range triggersOf(long.occasion) {
			others := byTrigger[k]
			for _, other := range others[max(len(others)-window, 0):] {
				s.compareRoutes(long, other)
			}
			byTrigger[k] = append(others, long)
		}
	}
}

func triggersOf(a gist.Alternative) (variables []sense.Key) {
	for _, l := range a {
		if l.Trigger && !slices.Contains(variables, l.Variable) {
			variables = append(variables, l.Variable)
		}
	}
	return variables
}

// appendCauses adds each route that is one step longer than a given one, and so on. Those of its action start at first.
func (s *search) appendCauses(routes []route, first int, to route) []route {
	// With no trigger, it comes due as its first state begins.
	trigger := max(slices.IndexFunc(to.occasion, func(l gist.Literal) bool { return l.Trigger }), 0)
	if len(to.occasion) == 0 || len(to.steps) == maxDepth {
		return routes
	}
	all := s.causesOf(to.occasion[trigger].Origin)
	if len(all) > window {
		all = all[:window]
		s.skip(to.action.statement, tooManyCauses)
	}
	for _, cause := range all {
		if cause.outcome == nil {
			cause.outcome = new(s.Outcome(&cause.Claim))
		}
		rest, ok := remainder(to.occasion, *cause.outcome)
		if !ok || to.passes(cause.statement) {
			continue
		}
		for _, occasion := range s.condition(cause.statement) {
			if len(routes)-first == maxCauses {
				s.skip(to.action.statement, tooManyCauses)
				return routes
			}
			if hasOwnTrigger(occasion, nil) && gist.Compatible(occasion, rest) && !s.mayExclude(occasion, rest) {
				longer := route{to.action, slices.Concat(occasion, rest), slices.Concat([]*action{cause}, to.steps)}
				routes = s.appendCauses(append(routes, longer), first, longer)
			}
		}
	}
	return routes
}

// causesOf returns the actions on the thing that an atom is about.
func (s *search) causesOf(o *gist.Origin) []*action {
	if s.causes == nil {
		s.causes = make(causes, len(s.actions))
		for i := range s.actions {
			switch a := &s.actions[i]; {
			case len(a.statement.Clauses) == 0 || a.Forbids:
			case a.Change != nil:
				s.causes.add(a.Change.Named().Value, a)
			default:
				s.causes.add(a.topic, a)
				s.causes.add(s.OutcomeTopic(&a.Claim), a)
			}
		}
	}
	if o.State != nil {
		return s.causes[o.State.Value]
	}
	return s.causes[o.Topic]
}

// remainder returns what an occasion still needs once an outcome is there. ok is false unless that is all of its triggers.
func remainder(occasion, outcome gist.Alternative) (rest gist.Alternative, ok bool) {
	for _, l := range occasion {
		switch {
		case outcome.Mentions(l.Variable) && !gist.Compatible(outcome, gist.Alternative{l.Not()}):
			ok = ok || l.Trigger || !hasOwnTrigger(occasion, nil)
		case outcome.Mentions(l.Variable), l.Trigger && !l.Origin.Lasts():
			return nil, false
		default:
			l.Trigger = false // it has only to hold
			rest = append(rest, l)
		}
	}
	return rest, ok
}

func (r route) passes(s *statement) bool {
	return r.action.statement.requirement == s.requirement ||
		slices.ContainsFunc(r.steps, func(step *action) bool { return step.statement.requirement == s.requirement })
}

// compareRoutes notes a finding if two routes start together and end in a clash. What a route undoes of its own steps is a sequence.
func (s *search) compareRoutes(long, other route) {
	earlier, later := inOrder(long.action, other.action)
	x, y := long.occasion, other.occasion
	switch {
	case !isOpen(earlier, later), long.passes(other.action.statement), other.passes(long.action.statement):
	case hasOwnTrigger(x, y) && hasOwnTrigger(y, x), !s.Clash(&earlier.Claim, &later.Claim), !s.canMeet(long.action, other.action, x, y):
	case isErrorCase(x, y, other.action), isErrorCase(y, x, long.action), s.isRanked(earlier.statement, later.statement):
	default:
		note(&s.chains, chainFinding(long, other, later.statement))
	}
}

func chainFinding(long, other route, at *statement) finding {
	f := diag.Finding{Span: at.span(), Help: "which wins? Keep the chain from starting on that occasion, or change a response"}
	tell := func(r route) string {
		var steps []string
		for _, a := range append(slices.Clone(r.steps), r.action) {
			steps = append(steps, a.statement.nameFrom(at)+" "+a.told())
			if a == r.action && a.statement != at {
				f.Related = append(f.Related, a.statement.related("the statement that it conflicts with"))
			} else if a.statement != at {
				f.Related = append(f.Related, a.statement.related("a step on the way"))
			}
		}
		return strings.Join(steps, ", so ")
	}
	f.Message = witness(long.occasion, other.occasion) + ", " + tell(long) + ", but " + tell(other)
	return at.finding(f)
}
