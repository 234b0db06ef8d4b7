package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
)

// toldBy returns the condition that a refusal's message complains of.
func toldBy(out exit) (claim, bool) {
	clause, ok := words.Complaint(out.message)
	c := claim{Clause: clause, role: rough, about: words.Split(strings.TrimPrefix(clause.Subject, "the ")), adverse: true, isTold: true}
	if out.status == 404 && c.Rest == "invalid" {
		// With this status, "invalid ID" means that nothing has it.
		return existence(c.about[:len(c.about)-1], true), c.about.Last() == "id" && plain(c.about[:len(c.about)-1].Key()) != nil
	}
	return c, ok && c.Verb != "fail" && (out.status <= 500 || isTestable(c)) // "it failed" names no cause
}

// isBetterTold reports whether a message says more than the code's own words: where those mix a switch with other things, or
// compare with a time that is only the present by default.
func isBetterTold(own []claim, told claim) bool {
	hasSwitch := slices.ContainsFunc(own, func(c claim) bool { return c.role == feature })
	return hasSwitch && len(own) > 1 || own[0].isTimely() && words.Split(told.Rest).Has("before after expired")
}

// bearsOut reports whether a test is of the kind that its message complains of, and has no part that the message leaves out.
func bearsOut(own []claim, told claim) bool {
	tests := slices.DeleteFunc(slices.Clone(own), func(c claim) bool { return c.given || c.role >= state })
	switch {
	case len(tests) == 0:
		return len(own) == 1 || !words.Split(told.Rest).Has("enabled disabled allowed")
	case len(tests) > 1:
		return told.Verb == "overlap" || strings.Contains(told.Verb+told.Rest, "already")
	case tests[0].isLack():
		return told.isLack() || told.isAbsence()
	case tests[0].role == failure:
		return !strings.ContainsAny(told.Rest, "0123456789") // a call can fail for other reasons than a limit
	}
	return true
}

// isTestable reports whether a complaint says enough for a tester to bring it about. "Invalid size" does not say what a valid one is.
func isTestable(c claim) bool {
	said := words.Split(c.Rest).Without("or and not is")
	switch {
	case c.about.Has("created updated saved"), strings.Contains(c.Subject, "/"),
		c.Rest == "insufficient" && c.about.Has("role permission permissions privileges"):
		return false
	case c.isLack(), c.Rest == "not set":
		return true
	case strings.Contains(c.Subject, "`"):
		return strings.ContainsAny(c.Rest, "0123456789")
	case c.isAbsence(), strings.Contains(c.Verb+c.Rest, "already"), c.Subject == "there",
		words.In(c.Verb, "overlap intersect conflict belong"):
		return true
	case c.Verb == "match":
		return c.Rest != "" || c.about.Has("password passwords")
	case strings.ContainsAny(c.Rest, "0123456789"), said.Has("than"),
		words.In(said.First(), "before after in positive negative") && len(said) <= 5:
		return !said.Has("limit maximum minimum allowed") || strings.ContainsAny(c.Rest, "0123456789")
	case said.Has("@vague-faults"):
		return (words.In(c.about.Last(), "@checked-values") || c.Rest == "wrong") && !strings.Contains(c.Rest, " and ") && len(said) <= 2
	}
	return c.Rest == "expired" || c.Verb == "be" && !said.Has("@vague-states") && !strings.Contains(c.Rest, " or ") && len(said) <= 3
}

// hasMargin reports whether a test adds a figure to what it compares, of which the complaint says nothing.
func hasMargin(test expr, told claim) bool {
	return !strings.ContainsAny(told.Rest, "0123456789") && test.Has(func(e expr) bool {
		return (e.IsOp("+") || e.IsOp("-")) && e.Kid(1).Figure() != nil
	})
}
