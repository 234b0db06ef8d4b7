package gist

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	lasting   = list("lasting")
	standing  = list("standing")
	momentary = list("momentary")
	inputs    = list("input")
	sensing   = list("sensing")
	underway  = list("underway")
	finishing = list("finishing")
)

// Origin is the words that a literal was read from.
type Origin struct {
	*meaning.Atom
	// Terms are its content words, by which two atoms may be about the same thing. Topic is that of a claim on its thing.
	Terms sense.Terms
	Topic sense.Key
	// Figure is set for a comparison; its indices are into Words.
	Figure *Figure
	// State is set where it asks for one, or with Entered, for the moment that it begins.
	State   *State
	Entered bool
	// Denied marks an atom under "unless" or "neither", and Linking a verb that only ties the subject to a value.
	Denied, Linking bool
	// actor is the person who does something to a thing, and listed the state that its subject is in. Both are among Terms, or 0.
	actor, listed sense.Key
}

// Subject returns the words before the verb.
func (o *Origin) Subject() english.Words { return o.Verb.Subject }

// Lasts reports whether an atom says how an input stands, as "the tray is wet" does, and not that something happens.
func (o *Origin) Lasts() bool {
	v, subject := o.Verb, o.Subject()
	switch first := english.LowerAt(v.Rest, 0); {
	case o.State != nil:
		return !o.Entered
	case len(subject) == 0:
		return false
	case subject[0].Class == english.Determiner && subject.At(0) != "the" && subject.At(0) != "no":
		// "A file is too large" is said of one request, but "a call is pending" is not.
		return standing.Has(o.Words.Last()) || v.Progressive && !v.Passive && len(v.Rest) == 0
	case o.Figure != nil && o.Figure.Role == Amount:
		return o.Linking && (o.Figure.Low < o.Figure.High || v.Lemma == "be" || o.Figure.IsPhysical() && o.Figure.Dimension != english.Time)
	case !v.Passive && sensing.Has(v.Lemma):
		return inputs.Has(subject.Last()) && !english.IsArticle(first)
	case v.Passive && v.Lemma == "detect":
		return subject[0].Class == english.Noun && !subject.Plural() // smoke is there for a while, and a card is not
	case v.Passive && lasting.Has(english.Words(v.Group).Last()):
		return !v.Perfect && first != "by"
	case momentary.Has(first) || implicit.Has(subject.Last()) && subject.Last() != "level":
		return false
	}
	return english.AspectOf(o.Words) >= english.State && (!v.Passive || len(v.Rest) == 0)
}

// MayExclude reports whether two atoms might rule each other out for a reason that logic does not show:
// "the car is parked" and "the car is cruising".
func (r *Reader) MayExclude(a, b *Origin) bool {
	if r.areOfTwoThings(a, b) {
		return false
	}
	if a.State != nil && b.State != nil { // one thing may go by two names
		return a.State.Whose == 0 || b.State.Whose == 0 || r.Terms(a.State.Owner).Meets(r.Terms(b.State.Owner))
	}
	// One step of a job ends before the next is under way.
	if underway.In(a.Words) && finishing.Has(b.Words.Last()) || underway.In(b.Words) && finishing.Has(a.Words.Last()) {
		return true
	}
	// That a user does something says nothing of the state that the user is in, and two things can both be open.
	harmless := func(term sense.Key) bool {
		isActor := a.Kind != b.Kind && (term == a.actor || term == b.actor)
		isListedByBoth := a.listed == b.listed && term == a.listed
		return isActor || isListedByBoth && (a.Kind < syntax.When || a.Lasts() && b.Lasts())
	}
	return slices.ContainsFunc(a.Terms, func(term sense.Key) bool { return slices.Contains(b.Terms, term) && !harmless(term) }) ||
		a.Kind == b.Kind && len(a.Subject()) == 0 && len(b.Subject()) == 0
}

// areOfTwoThings reports whether two atoms are surely about two inputs, and not about one under two names.
func (r *Reader) areOfTwoThings(a, b *Origin) bool {
	x, y := a.Subject(), b.Subject()
	if a.Figure != nil && b.Figure != nil && a.Figure.Role == Amount && b.Figure.Role == Amount {
		f, g := a.Figure, b.Figure
		if f.IsPhysical() && g.IsPhysical() && f.Dimension != g.Dimension &&
			(f.Dimension == english.Temperature || g.Dimension == english.Temperature) {
			return true
		}
		sameKind := f.Dimension == g.Dimension && len(x) > 0 && len(y) > 0 && sense.Stem(&x[len(x)-1]) == sense.Stem(&y[len(y)-1])
		if sameKind && a.Linking && b.Linking && !a.Terms.Within(b.Terms) && !b.Terms.Within(a.Terms) {
			return true
		}
	}
	// "The door sensor" and "the smoke sensor"; "the tank level" and "the tank pressure".
	own, other := r.Terms(x), r.Terms(y)
	isInput := func(w english.Words) bool {
		return inputs.Has(w.Last()) || len(w) == 1 && strings.Contains(w.Last(), "_")
	}
	return isInput(x) && isInput(y) && !own.Within(other) && !other.Within(own) && a.Lasts() && b.Lasts()
}

// IsFault reports an atom that tells of a fault in its own words, and not only by standing after IF.
func (o *Origin) IsFault() bool {
	_, fault := english.Fault(o.Words)
	return fault
}
