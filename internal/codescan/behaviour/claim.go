package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// role says what kind of condition a claim is, and so which clause of a statement holds it.
type role uint8

const (
	// unread is a condition that could not be put into words.
	unread role = iota
	// plumbing says nothing about behaviour: that there was no error, or that a record was found.
	plumbing
	// failure is the test of an error that a call returned.
	failure
	// rough is worded from names alone, so that an error's message may say it better.
	rough
	// exact has a figure, a list of values or a comparison that a message would lose.
	exact
	state
	feature
)

// claim is a condition in parts.
type claim struct {
	words.Clause
	role role
	// or are further claims, any of which is enough.
	or []claim
	// about is the thing that is spoken of. given marks a claim that only says that it is there.
	about words.Name
	given bool
	// adverse marks a limit that is passed or something that went wrong.
	adverse bool
	// literal marks one that quotes a value which is compared with.
	literal bool
	// isTold marks one in the words of the program's own message.
	isTold bool
	// origins are the declarations that it rests on, and cause the call whose failure it tests.
	origins []program.Origin
	cause   expr
	// at is the test itself.
	at expr
}

// says returns a claim about a thing, or an unread one if the thing has no name.
func says(r role, thing words.Name, verb string, negated bool, rest string) claim {
	if len(thing) == 0 {
		return claim{}
	}
	clause := words.Clause{Subject: the(thing), Plural: thing.Plural(), Verb: verb, Negated: negated, Rest: rest}
	return claim{role: r, about: thing, Clause: clause}
}

func caller(verb string, negated bool, rest string) claim {
	c := says(exact, words.Name{"caller"}, verb, negated, rest)
	c.adverse = negated
	return c
}

func (c claim) from(values ...*program.Value) claim {
	for _, v := range values {
		if v != nil {
			c.origins = append(slices.Clip(c.origins), v.Origins...)
		}
	}
	return c
}

func (c claim) singular() claim {
	c.Plural = false
	return c
}

func (c claim) quoting() claim {
	c.literal = true
	return c
}

// mayGiveAccess reports whether the claim quotes a value which, where access is refused, may be a credential.
func (c claim) mayGiveAccess() bool { return c.literal && !c.about.Has("role roles type") }

// alternatives returns the claim and those in its or.
func (c claim) alternatives() []claim { return append([]claim{c}, c.or...) }

// String says a subject that alternatives share only once.
func (c claim) String() string {
	var groups, predicates []string
	all := c.alternatives()
	if len(all) > 1 && !slices.ContainsFunc(all, func(part claim) bool {
		return part.Verb != c.Verb || part.Rest != c.Rest || part.Negated != c.Negated
	}) {
		for _, part := range all {
			groups = append(groups, pick(len(groups) == 0, part.Subject, strings.TrimPrefix(part.Subject, "the ")))
		}
		return words.Or(groups) + " " + all[len(all)-1].Predicate()
	}
	for i, part := range all {
		predicate := part.Predicate()
		if len(predicates) > 0 && !slices.ContainsFunc(all, func(other claim) bool {
			return other.Subject == part.Subject && (other.Verb != "be" || other.Negated && other.Clause != all[len(all)-1].Clause)
		}) {
			_, predicate, _ = strings.Cut(predicate, " ")
		}
		if predicates = append(predicates, predicate); i == len(all)-1 || all[i+1].Subject != part.Subject {
			groups, predicates = append(groups, part.Subject+" "+words.Or(predicates)), nil
		}
	}
	return strings.Join(groups, " or ")
}

// anyOf makes one claim of alternatives.
func anyOf(all []claim) claim {
	if len(all) == 0 {
		return claim{}
	}
	whole := all[0]
	for _, c := range all[1:] {
		for _, part := range c.alternatives() {
			if part.or = nil; !slices.ContainsFunc(whole.alternatives(), func(other claim) bool { return other.Clause == part.Clause }) {
				whole.or = append(slices.Clip(whole.or), part)
			}
		}
		if whole.role != c.role || whole.role == rough {
			whole.role = exact
		}
		whole.origins, whole.given = append(slices.Clip(whole.origins), c.origins...), false
		whole.adverse, whole.literal = whole.adverse || c.adverse, whole.literal || c.literal
	}
	return whole
}

// claims reads each part of a conjunction.
func (w *walker) claims(condition expr) []claim { return w.claimsWithin(condition, 3) }

func (w *walker) claimsWithin(condition expr, depth int) (all []claim) {
	const most = 8
	parts := condition.Split("&&")
	if len(parts) > most {
		return []claim{{}}
	}
	for _, part := range parts {
		if holds, known := w.truth(part); known && holds {
			continue
		}
		own := w.claim(part, depth)
		if meaning := expand(part); meaning.Exists() && own.role < exact && depth > 0 {
			inner := w.claimsWithin(meaning, depth-1)
			if !slices.ContainsFunc(inner, func(c claim) bool { return c.role == unread || c.role == rough && own.role == rough }) {
				all = append(all, inner...)
				continue
			}
		}
		own.at = part
		all = append(all, own)
	}
	return all
}

// expand returns the condition that a variable or a function of one line stands for. It is absent for any other.
func expand(e expr) expr {
	if e.IsOp("!") {
		if inner := expand(e.Kid(0)); inner.Exists() {
			return inner.Negate()
		}
		return e.Kid(-1)
	}
	meaning := e.Step()
	if d := e.Definition(); d != nil && d.Changed {
		return e.Kid(-1)
	}
	if body := e.Called(); len(body.Kids) == 1 {
		meaning = e.Result()
	}
	isTest := meaning.Is(tree.Binary) && !words.In(meaning.Text, "+ - * /") || meaning.IsOp("!") ||
		meaning.Is(tree.Call) && !isLookup(meaning)
	return pick(isTest, meaning, e.Kid(-1))
}

func (w *walker) claim(e expr, depth int) claim {
	if e.IsOp("||") {
		return w.either(e.Split("||"), depth)
	}
	if c, ok := featureClaim(e); ok {
		return c
	}
	if isErrorTest(e) || isErrorTest(e.Negate()) {
		return errorClaim(e)
	}
	if c := w.notFound(e); c.role != unread {
		return c
	}
	if left, right, negated := e.Equality(); left.Exists() {
		return w.equality(left, right, negated)
	}
	if e.Is(tree.Binary) && words.In(e.Text, "< <= > >=") {
		return comparison(e.Kid(0), e.Text, e.Kid(1))
	}
	negated := e.IsOp("!")
	if negated {
		e = e.Kid(0)
	}
	switch {
	case words.Get(e.Last(), "@tests") == "member" && e.Arg(0).Last() == "role" && len(w.roles[e.Env.Function]) > 0:
		return caller("have", negated, "the "+words.Or(w.roles[e.Env.Function])+" role")
	case e.IsOp("in"):
		return membership(e.Kid(0), e.Kid(1), negated)
	case e.Is(tree.Call):
		return callClaim(e, negated)
	}
	return truthClaim(e, negated)
}

// either reads alternatives. Each is enough for what follows, so the test of a type is left out, and so is any that cannot be read
// beside a named figure.
func (w *walker) either(parts []expr, depth int) claim {
	const most = 6
	parts = slices.DeleteFunc(parts, func(part expr) bool {
		return part.Has(func(e expr) bool { return words.In(e.Text, "typeof is-a isArray isinstance isNaN isFinite") })
	})
	var found []claim
	for _, part := range parts[:min(len(parts), most)] {
		all := slices.DeleteFunc(w.claimsWithin(part, depth), func(c claim) bool { return c.role == plumbing })
		if len(all) == 1 && all[0].role >= rough && (all[0].role > rough || !part.Is(tree.Binary) || words.In(part.Text, "== !=")) {
			found = append(found, all[0])
		}
	}
	whole := anyOf(found)
	isMixed := strings.Count(whole.String(), " or the ") > 1 // too many to be read as one condition
	return pick(len(found) == len(parts) && !isMixed || len(whole.origins) > 0 && whole.role == exact, whole, claim{})
}

func errorClaim(e expr) claim {
	if !isErrorTest(e) {
		return claim{role: plumbing}
	}
	c := claim{role: failure, adverse: true, cause: e.Kid(0).Or(e)}
	if d := c.cause.Definition(); d != nil && d.Value != nil {
		c.cause = e.Env.Expr(d.Value)
	}
	return c
}

// notFound reads the test for an error that says that a query has found nothing: errors.Is(err, sql.ErrNoRows).
func (w *walker) notFound(test expr) claim {
	tested := errorsTested(test)
	if len(tested) != 1 || !words.In(words.Split(tested[0].Last()).Without("error exception record").Key(), "notfound norows nodocuments") {
		return claim{}
	}
	failed := pick(test.Is(tree.Call), test.Arg(0), test.Kid(0))
	if d := failed.Definition(); d != nil && d.Value != nil {
		failed = test.Env.Expr(d.Value)
	}
	return existence(pick(recordOf(failed) != nil, recordOf(failed), w.subject()), true)
}

// isTimely reports whether the claim compares a time with the present.
func (c claim) isTimely() bool {
	return c.Rest == "expired" || c.Rest == "in the past" || c.Rest == "in the future"
}

// isAbsence reports whether the claim is that there is no such record.
func (c claim) isAbsence() bool {
	return c.Verb == "exist" && c.Negated || c.Rest == "not found" || c.Negated && c.Rest == "found"
}

// isLack reports whether the claim is that a value is not given.
func (c claim) isLack() bool {
	return strings.HasPrefix(c.Rest, "missing") || words.In(c.Rest, "empty blank") && !c.Negated
}
