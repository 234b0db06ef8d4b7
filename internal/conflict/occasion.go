package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var carriers, latching = list("carrier"), list("latching")

// meeting is an occasion on which two actions are both due: an alternative of the condition of each.
type meeting struct {
	x, y gist.Alternative
	// overlap marks triggers that have nothing to do with each other, and meet only because they last.
	overlap bool
}

// meet returns an occasion on which two actions clash with no priority stated, or nil. clash says whether they would on any.
func (r *reader) meet(a, b *action) (m *meeting, clash bool) {
	if !r.Clash(&a.Claim, &b.Claim) {
		return nil, false
	} else if r.areOfTwoStories(a, b) || isOfItsOwnThing(a, b) || isOfItsOwnThing(b, a) || isPassingLock(a, b) || isPassingLock(b, a) {
		return nil, true
	}
	if m = r.occasion(a, b); m == nil || r.areBothOnRequest(a, b) || r.tightens(a, b) || r.tightens(b, a) ||
		r.standApart(a, b) || r.isRanked(a.statement, b.statement) {
		return nil, true
	}
	return m, true
}

// occasion finds alternatives of the conditions of two actions that can be expected to hold together.
func (r *reader) occasion(a, b *action) (found *meeting) {
	for _, x := range r.condition(a.statement) {
		for _, y := range r.condition(b.statement) {
			apart := hasOwnTrigger(x, y) && hasOwnTrigger(y, x)
			switch {
			case apart && (found != nil || !r.canOverlap(a, b, x, y)), !r.canMeet(a, b, x, y):
			case apart:
				found = &meeting{x, y, true}
			case !isErrorCase(x, y, b) && !isErrorCase(y, x, a):
				return &meeting{x, y, false}
			case r.crossesMode(a, b, x, y) || r.crossesMode(b, a, y, x):
				found = &meeting{x, y, true}
			}
		}
	}
	return found
}

// canMeet reports whether anything but their triggers keeps two alternatives apart.
func (r *reader) canMeet(a, b *action, x, y gist.Alternative) bool {
	sameThing := !r.effect(a).Relative && !r.effect(b).Relative || len(x) > 0 && len(y) > 0 && x.Mentions(y[0].Variable)
	return sameThing && gist.Compatible(x, y) && !r.mayExclude(x, y) && !resumes(a, x, y) && !resumes(b, y, x) &&
		(!gist.OnlyTogether(&a.Claim, &b.Claim) || oneOccasion(x, y))
}

// canOverlap reports whether two actions are transitions or settings whose own triggers can be there at the same time.
func (r *reader) canOverlap(a, b *action, x, y gist.Alternative) bool {
	if !r.isSetting(a) || !r.isSetting(b) {
		return false
	}
	// In the state that both leave, a fault is there until it is dealt with.
	fromOneState := a.Change != nil && slices.ContainsFunc(x, func(l gist.Literal) bool { return isInState(l) && y.Mentions(l.Variable) })
	last := func(own, other gist.Alternative) bool {
		return !slices.ContainsFunc(own, func(l gist.Literal) bool {
			return l.Trigger && !other.Mentions(l.Variable) && !l.Origin.Lasts() && (!fromOneState || !l.Origin.IsFault())
		})
	}
	return last(x, y) && last(y, x) || r.isLatched(a, x) || r.isLatched(b, y)
}

// crossesMode reports a setting on a lasting input, against that of a mode. Its "if" is no EARS error case, which would come first.
func (r *reader) crossesMode(a, inMode *action, own, mode gist.Alternative) bool {
	isEvent := func(l gist.Literal) bool { return l.Trigger && !l.Origin.Lasts() }
	return a.statement.written.Problem(syntax.TrailingCondition) != nil && r.isSetting(a) && r.isSetting(inMode) &&
		!slices.ContainsFunc(own, isEvent) && len(mode) == 1 && isInState(mode[0]) && !own.Mentions(mode[0].Variable)
}

// isSetting reports an action that leaves its object in some state, unlike a verdict on one request.
func (r *reader) isSetting(a *action) bool {
	isVerdict := a.Verb.Trait == sense.Permission || a.Verb.Trait == sense.Selective || a.Lemma == "redirect" ||
		slices.ContainsFunc(r.effect(a).Figures, func(f gist.Figure) bool { return f.Role == gist.Status })
	return !isVerdict && a.Object.At(0) != "a" && a.Object.At(0) != "an"
}

// isLatched reports whether the only trigger is an emergency stop that the set takes to stay on: "until the emergency stop is pressed".
func (r *reader) isLatched(a *action, when gist.Alternative) bool {
	isOther := func(l gist.Literal) bool { return l.Trigger && (l.Outside || !latching.In(l.Origin.Subject())) }
	return !slices.ContainsFunc(when, isOther) && r.ranking(a.statement.doc).latches
}

// tightens reports a lower cap under a narrower condition, which keeps the general one too.
func (r *reader) tightens(special, general *action) bool {
	x, y := r.effect(special).Figures, r.effect(general).Figures
	if len(x) != 1 || len(y) != 1 || !x[0].IsCap() || !x[0].Within(y[0].Interval) {
		return false
	}
	return !r.condition(general.statement).Implies(r.condition(special.statement))
}

// areBothOnRequest reports opposite actions that are each what their trigger asks for: "when a command is received, stop the engine".
func (r *reader) areBothOnRequest(a, b *action) bool {
	return !a.Forbids && !b.Forbids && gist.Opposite(&a.Claim, &b.Claim) && r.isOnRequest(a) && r.isOnRequest(b)
}

func (r *reader) isOnRequest(a *action) bool {
	when := r.condition(a.statement)
	if len(when) != 1 || len(when[0]) == 0 {
		return false
	}
	o, idle := when[0][0].Origin, append(r.Terms(a.statement.System.Tokens), sense.KeyOf("arrive"))
	carrier, ok := carriers.Find(o.Words)
	if !ok || !o.Terms.Within(append(idle, r.Name(o.Words[carrier.Start:carrier.End]))) {
		return false
	}
	// "Reject the request" is no such action, and "enable logging of a request" is.
	at := a.Object.Index(o.Words.At(carrier.Start))
	return at < 0 || a.Object.At(at-1) == "a"
}

// resumes reports whether an action undoes another once its cause is over: "when the link is restored, re-enable uploads".
func resumes(a *action, own, other gist.Alternative) bool {
	if !hasOwnTrigger(own, other) || len(other) == 0 {
		return false
	}
	return a.Verb.Word == sense.KeyOf("resume") || a.Verb.Word == sense.KeyOf("reactivate") ||
		slices.ContainsFunc(own, func(l gist.Literal) bool { return slices.Contains(l.Origin.Terms, sense.KeyOf("restore")) })
}

// oneOccasion reports whether two alternatives are about the same moment: they share a trigger, or have none and share a state.
func oneOccasion(a, b gist.Alternative) bool {
	triggered := hasOwnTrigger(a, nil) || hasOwnTrigger(b, nil)
	return slices.ContainsFunc(a, func(l gist.Literal) bool { return b.Mentions(l.Variable) && (l.Trigger || !triggered) })
}

// mayExclude reports whether something that logic does not show could keep two alternatives apart.
func (r *reader) mayExclude(a, b gist.Alternative) bool {
	for i := range a {
		for j := range b {
			x, y := &a[i], &b[j]
			if !b.Mentions(x.Variable) && !a.Mentions(y.Variable) && r.MayExclude(x.Origin, y.Origin) &&
				!r.areTwoInputs(x.Origin, y.Origin) {
				return true
			}
		}
	}
	return false
}

// areTwoInputs reports whether two atoms are about different signals of the dictionary, or different controls of which one latches.
func (r *reader) areTwoInputs(a, b *gist.Origin) bool {
	if latching.In(a.Subject()) != latching.In(b.Subject()) {
		return true
	}
	x, y := r.dictionary().tested(a), r.dictionary().tested(b)
	return x != nil && y != nil && x != y
}

func hasOwnTrigger(a, other gist.Alternative) bool {
	return slices.ContainsFunc(a, func(l gist.Literal) bool { return l.Trigger && !other.Mentions(l.Variable) })
}

// isErrorCase reports whether an alternative adds a fault to the normal case, which is then understood
// to leave it out. A prohibition, and what holds "always", has no such exceptions.
func isErrorCase(a, normal gist.Alternative, action *action) bool {
	return slices.ContainsFunc(a, func(l gist.Literal) bool { return l.Fault && l.Trigger && !normal.Mentions(l.Variable) }) &&
		!action.Forbids && !action.IsAlways()
}
