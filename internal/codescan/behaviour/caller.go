package behaviour

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// isCaller reports whether an expression is the user who has signed in, or their session.
func isCaller(e expr) bool {
	name := words.Split(e.Dotted())
	if d := e.Argument().Definition(); d != nil && d.Param > 0 {
		provider := d.Scope.Expr(d.Node).Kid(1)
		isProvided := provider.Last() == "Depends" && words.Split(provider.Arg(0).Last()).Has("current")
		if isProvided || d.Node.Mark("AuthenticationPrincipal", "CurrentUser", "GetUser", "AuthUser", "User") != nil ||
			words.In(d.Type(), "CurrentUser AuthUser AuthenticatedUser") {
			return true
		}
	}
	isCurrent := words.Split(e.Last()).Has("current authenticated auth logged") && words.In(name.Last(), "user account")
	switch {
	case isCurrent && !e.Arg(0).Is(tree.Member), name.Last() == "principal":
		return true
	case name.Key() == "user" && e.Env.Expr(e.Env.Body).Has(func(k expr) bool {
		return k.Is(tree.Assign) && k.Kid(0).Dotted() == "req.user"
	}):
		return true
	case name.Last() == "user":
		return name.Has("request session context locals g") ||
			e.Is(tree.Name) && !e.Follow().Is(tree.Name) && e.Follow().Node != e.Node && isCaller(e.Follow())
	}
	return name.Key() == "session" && e.Language().IsScript() && words.Split(e.Step().Last()).Has("auth server")
}

// isCallerID reports whether an expression is the caller, or the caller's ID.
func isCallerID(e expr) bool {
	for range 6 {
		name, key := words.Split(e.Dotted()), words.Split(e.Arg(0).Text)
		switch {
		case isCaller(e), name.Has("session current auth authenticated claims") && name.Has("user") && name.Last() == "id",
			name.Key() == "requestuserid" || words.In(e.Last(), "@caller-calls"),
			e.Arg(0).Is(tree.String) && key.Has("user") && key.Only("x user id current") && words.In(e.Last(), "@context-calls"):
			return true
		case words.In(words.Split(e.Last()).Key(), "id uid getid pk username getusername getname userid"):
			if owner := e.Receiver().Or(e.Kid(0)); owner.Exists() {
				e = owner
				continue
			}
		case e.Is(tree.Call) && words.In(e.Last(), "@same-value"):
			e = e.Receiver()
			continue
		}
		if e = e.Step(); !e.Exists() {
			break
		}
	}
	return false
}

// ownership reads the comparison of a record's owner with the caller.
func ownership(e expr, negated bool) claim {
	if words.In(e.Last(), "@same-value") {
		e = e.Receiver()
	}
	if e.Is(tree.Call) {
		e = e.Kid(0)
	}
	if words.Split(e.Last()).Only("get id pk username") && words.Split(e.Kid(0).Last()).Has("@owners") && e.Kid(0).Is(tree.Member) {
		e = e.Kid(0)
	}
	switch record := e.Kid(0); {
	case !words.Split(e.Last()).Has("@owners"):
		return claim{}
	case record.Exists() && !words.Split(record.Last()).Has("@holders"):
		return says(exact, noun(record), "belong", false, pick(negated, "to another user", "to the caller"))
	case !isInput(e):
		return claim{}
	}
	return says(exact, words.Name{"request"}, "be", false, pick(negated, "for another user", "for the caller's own account"))
}

func mentionsLogin(e expr) bool {
	return !e.Is(tree.String) && words.Split(e.Text).Has("user session token auth authorization authenticated claims jwt")
}

// isOwned reports whether a call ties the records that it finds or makes to the caller: by an owner's field, or by its name.
func isOwned(call expr) bool {
	isOwner := func(identifier string) bool {
		name := words.Split(identifier)
		return name.Has("@owners") && name.Without("@owners").Only("id app name username created by")
	}
	_, by, _ := strings.Cut(strings.Join(words.Split(call.Last()), "_"), "_by_")
	for _, arg := range call.Args() {
		isGiven := func(e expr) bool {
			left, right, negated := e.Equality()
			return e.Is(tree.Pair) && isOwner(e.Text) && (isCallerID(e.Kid(0)) || isCallerID(e.Kid(0).Field("id"))) ||
				!negated && isOwner(left.Last()) && isCallerID(right)
		}
		if hasWithin(arg, isGiven) && !hasWithin(arg, func(e expr) bool { return e.IsOp("||") || e.Is(tree.Pair) && e.Text == "OR" }) {
			return true
		}
		if isCallerID(arg) && (isOwner(by) || ownerClause().MatchString(sqlOf(call))) {
			return true
		}
	}
	return false
}

var ownerClause = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`where (\w+\.)?(user|owner|author)_?id ?= ?[$?:@%]`)
})

// hasWithin reports whether a part of an expression matches, or of the literal that it names.
func hasWithin(e expr, match func(expr) bool) bool {
	return e.Has(match) || e.Follow().Is(tree.Object) && e.Follow().Has(match)
}

func checksToken(e expr) bool {
	return e.Is(tree.Call) && words.Split(e.Dotted()).Has("jwt token") && words.Split(e.Last()).Has("verify decode parse validate")
}

// usesCaller reports whether what a handler does may depend on who calls it.
func (w *walker) usesCaller() bool {
	return slices.ContainsFunc(w.steps, func(s step) bool { return !s.isMiddleware && s.depth <= 1 && s.Has(isCallerID) })
}
