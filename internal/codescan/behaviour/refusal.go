package behaviour

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// refusals states each refusal whose conditions can all be read.
func (w *walker) refusals() {
	const deepest = 2 // further down, most checks are of what the program itself has passed
	type refusal struct {
		*finding
		condition string
		exit
	}
	var all []refusal
	var gate *program.Function // the first that turns away a caller who has not signed in
	for _, s := range w.steps {
		if s.exit != nil && s.exit.status == 401 && s.isMiddleware && gate == nil {
			gate = s.Env.Function
		}
		if s.exit == nil || s.depth > deepest+pick(s.isMiddleware, 1, 0) {
			continue
		}
		out, escapes := w.afterCatches(*s.exit, s.catches)
		if !escapes || out.thrown && out.name == "" && out.status == 0 {
			continue
		}
		conditions, at := w.refusalConditions(s, out)
		if slices.ContainsFunc(conditions, isAnonymity) && (gate != nil && gate != s.Env.Function || !isAboutSignIn(out.message)) {
			continue // such a caller does not get this far
		}
		if conditions != nil && w.isWorthRefusing(s, out, conditions[len(conditions)-1]) {
			f := w.find(conditions, at, s.expr)
			f.response, f.refusal = w.refusing(out, conditions), true
			all = append(all, refusal{f, wordsOf(conditions), out})
		}
	}
	for i, r := range all {
		isSame := func(other refusal) bool { return other.condition == r.condition }
		// Words that lead to two statuses are not the real condition of either. Of two that agree, the first is reached.
		isAmbiguous := r.conditions[len(r.conditions)-1].role == rough && slices.ContainsFunc(all, func(other refusal) bool {
			return isSame(other) && other.status != 0 && other.status != r.status
		})
		if !isAmbiguous && !slices.ContainsFunc(all[:i], func(other refusal) bool { return isSame(other) && other.status == r.status }) {
			w.keep(r.finding)
		}
	}
}

// isAboutSignIn reports whether a message can be the one for a caller with no credentials at all.
func isAboutSignIn(message string) bool {
	return !words.Split(message).Has("found exist exists invalid expired valid inactive")
}

func wordsOf(conditions []claim) string {
	var parts []string
	for _, c := range conditions {
		parts = append(parts, c.Clause.String())
	}
	return words.And(parts)
}

// canRefuse reports whether the handler turns some requests down, whether or not that can be worded.
func (w *walker) canRefuse() bool {
	return slices.ContainsFunc(w.steps, func(s step) bool {
		return s.exit != nil && !s.isMiddleware && s.exit.status < 500 && (s.exit.status > 0 || s.exit.name != "" || s.exit.message != "")
	})
}

// afterCatches returns an exit as the caller sees it, and whether it is sure to get that far.
func (r *reader) afterCatches(out exit, catches []expr) (_ exit, escapes bool) {
	for _, catch := range slices.Backward(catches) {
		body := pick(catch.Is(tree.Catch), catch.Kid(1), catch)
		if !out.thrown || catch.Is(tree.Catch) && !handles(catch, out) {
			continue
		}
		if body.Has(func(e expr) bool { return e.Is(tree.If) || e.Is(tree.Switch) }) {
			// It tells errors apart. One with no status of its own may be forgiven, or answered in any way.
			if out.status == 0 {
				return out, false
			}
			continue
		}
		var instead *exit
		isPassed := false
		for _, s := range slices.DeleteFunc(body.Parts(), isLogging) {
			instead, isPassed = cmp.Or(instead, r.exitOf(s, body)), isPassed || s.Has(isErrorName)
		}
		switch {
		case instead == nil && !isPassed:
			return out, false
		case instead == nil, instead.status == 0 && body.Language() == tree.Go,
			instead.thrown && (instead.name == "" || isErrorName(instead.error)):
		case instead.message == "" && isPassed:
			out.status, out.code, out.thrown = instead.status, instead.code, instead.thrown
		default:
			return out, false // the catch is a refusal of its own
		}
	}
	return out, true
}

func handles(catch expr, out exit) bool {
	names := append(out.error.Class().BaseNames(), out.name, "Exception", "Throwable", "RuntimeException", "BaseException")
	return len(catch.Kid(0).Kids) == 0 || slices.ContainsFunc(catch.Kid(0).Kids, func(n *tree.Node) bool {
		return slices.Contains(names, n.Last())
	})
}

// refusalConditions returns all that must hold for a refusal, and the statement that tests the last. They are nil if one is unread.
func (w *walker) refusalConditions(s step, out exit) ([]claim, expr) {
	last := len(s.guards) - 1
	if last < 0 || s.guards[last].reason == notRefused && !s.guards[last].at.Kid(2).Exists() {
		return nil, s.expr
	}
	const near = 3
	if g := s.guards[last]; g.reason == notLeft && (g.Env.Function != s.Env.Function || s.Line > g.at.End+near) {
		return nil, s.expr // more than the last early return stands between
	}
	own := w.ownConditions(s.guards[last], out, s.isMiddleware)
	if len(own) == 0 || own[len(own)-1].Rest == "correct" && !own[len(own)-1].Negated || isLeftOver(s) {
		return nil, s.expr
	}
	cause := w.clarified(own[len(own)-1], s, out)
	cause.at = own[len(own)-1].at
	own[len(own)-1] = cause
	outer, ok := w.conditions(s, last, false)
	all := withoutImplied(append(outer, own...))
	return pick(ok && isCoherent(all) && w.isFitToState(all, s, out), all, nil), s.guards[last].at
}

// isFitToState reports whether the conditions of a refusal may be written down, and would be understood.
func (w *walker) isFitToState(all []claim, s step, out exit) bool {
	outer, cause := all[:len(all)-1], all[len(all)-1]
	switch {
	case cause.role == unread, len(outer) > 1 && cause.role == rough && !cause.isTold:
		return false
	case (out.status == 401 || out.status == 403) && slices.ContainsFunc(all, claim.mayGiveAccess):
		return false // a value that gives access is never copied
	case slices.ContainsFunc(outer, isExclusion):
		return false // the way past some named choices has no name of its own
	case cause.about.Key() == "requestmethod" && strings.Contains(cause.Rest, " or "):
		return false // a handler that tells several methods apart often tells paths apart too
	case s.Language() == tree.C:
		return true
	case w.entry.Kind == entry.Route:
		return !slices.ContainsFunc(all, func(c claim) bool {
			return c.role == state && c.Subject == "the mode" || c.Subject == "the status"
		})
	}
	// A command's own branching is long, and its settings are tested one value at a time.
	isChoice := cause.role == feature && cause.Negated && cause.Rest[0] == '"'
	return w.entry.Kind != entry.Command && w.entry.Kind != entry.StartUp || len(outer) == 0 && !isChoice
}

// isLeftOver reports whether a helper refuses what its earlier returns have not taken. The last test is then only part of the condition.
func isLeftOver(s step) bool {
	n := len(s.guards)
	return s.depth > 1 && n > 1 && !slices.ContainsFunc(s.guards[n-2:], func(g guard) bool {
		return g.reason != notLeft || g.Env.Function != s.Env.Function
	})
}

// isWorthRefusing leaves out faults of the server itself, and checks that cannot be tied to anything that a user does.
func (w *walker) isWorthRefusing(s step, out exit, own claim) bool {
	isLimit := len(own.origins) > 0 && (own.role == feature || own.role == exact)
	switch w.entry.Kind {
	case entry.Route, entry.Action:
		return w.isCallersFault(s, out, own)
	case entry.Command:
		// Further down, a check is of a helper's argument, which its message names in the helper's terms.
		return s.depth <= 1 && (isLimit || isQuotable(out.message) || own.isAbsence() && own.isTold)
	case entry.StartUp:
		// Any other module may only be loaded when it is needed.
		isFirst := w.entry.Name != "" || words.Split(programOf(w.entry.At.Env.File)).Has("@program-names")
		isSetting := isLimit || own.role == feature && (s.depth == 0 || len(own.origins) > 0)
		return out.code != "" && (isSetting || (own.isTold || own.role == exact && !own.literal) && s.depth == 0) ||
			isSetting && isFirst && out.message != "" && s.Language() != tree.C
	case unreached:
		// Which request it refuses is not known, so only a named limit is worth stating beside the others.
		return isLimit && own.role == exact && !own.literal && s.depth == 0 && out.status >= 400 && out.status < 500
	case entry.API, entry.Event:
		return s.depth <= 1 && (isLimit || own.role == state || !w.isProgram && (own.role == exact || own.isTold && !own.isLack()))
	}
	return false
}

// refusing words the response. The target stands for what is refused.
func (w *walker) refusing(out exit, conditions []claim) string {
	message := ""
	isGuarded := out.status == 401 || out.status == 403 || slices.ContainsFunc(conditions, func(c claim) bool { return c.about.IsSecret() })
	if text := cmp.Or(w.replies[out.name], out.message); isQuotable(text) && (!isGuarded || !w.quotesSecret(text)) {
		message = words.Quote(text)
	}
	switch isRoute := w.entry.Kind == entry.Route; {
	case out.code != "" && w.entry.Kind == entry.Command:
		return "end " + target + " with " + pick(out.code == "?", "an error", "exit code "+out.code) +
			pick(message == "", "", " and the message "+message)
	case out.code != "":
		return "exit with " + pick(out.code == "?", "an error", "code "+out.code) + pick(message == "", "", " and the message "+message)
	case w.entry.Kind == entry.StartUp && out.thrown:
		return "refuse to start" + pick(message == "", "", ", with the error "+message)
	case out.status != 0:
		return pick(out.status >= 500 && out.status != 503, "answer ", "reject ") + target + " with status " + strconv.Itoa(out.status) +
			pick(message == "", "", " and the message "+message)
	case message != "" && (!isRoute || !out.thrown || out.isOwnError()):
		return "reject " + target + " with the error " + message
	case !isRoute && out.name != "" && !words.In(out.name, "@general-errors") && w.entry.Kind >= entry.API &&
		unicode.IsUpper(rune(out.name[0])):
		return "reject " + target + " with the error " + words.Code(out.name)
	}
	return "reject " + target + pick(w.entry.Kind == entry.Command, " with an error", "")
}

// isQuotable reports whether a message is whole, short, and no key under which its translations are kept.
func isQuotable(message string) bool {
	const longest = 120
	return strings.Contains(message, " ") && len(message) <= longest && !strings.Contains(message, words.Gap) &&
		!strings.ContainsAny(message, "[]") &&
		!strings.HasSuffix(strings.TrimSpace(message), ":")
}

// quotesSecret reports whether a message holds a value that the walk has met as a credential.
func (w *walker) quotesSecret(message string) bool {
	return slices.ContainsFunc(w.steps, func(s step) bool {
		return slices.ContainsFunc(s.guards, func(g guard) bool {
			return g.reason != caught && g.Has(func(e expr) bool {
				_, right, _ := e.Equality()
				return right.Is(tree.String) && len(right.Text) > 3 && strings.Contains(message, right.Text)
			})
		})
	})
}

// isCallersFault reports whether a request can bring a refusal about, and is sure to be answered with it.
func (w *walker) isCallersFault(s step, out exit, own claim) bool {
	_, parameters, _ := strings.Cut(w.entry.Path, "{")
	isRule := own.role == state || own.role == exact && len(own.origins) > 0 || own.about.Key() == "caller"
	switch {
	case out.status == 500, out.code != "", out.status > 500 && pathWords(w.entry).Has("health healthz ready readiness live"):
		return false
	case isAnonymity(own) && words.In(actionOf(w.entry).Key(), "login signin"):
		return false // to sign in is how a caller comes to be authenticated
	case own.Rest == "missing" && strings.Contains(words.Split(parameters).Key(), own.about.Without("parameter").Key()),
		own.Rest == "missing" && own.about.Last() == "id" && parameters == "id}":
		return false // the path cannot lack it
	case out.status != 0:
		return true
	case own.role == feature:
		return false
	case w.entry.View != nil, !out.thrown && s.depth <= 1:
		return true
	}
	// An error with no status is as often the program's own fault as the caller's, unless it has a class of its own.
	return s.depth <= 1 && (isRule || out.isOwnError() || statusNamed(out.name) == 404)
}
