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
	const deepest = 3 // further down, most checks are of what the program itself has passed
	type refusal struct {
		*finding
		condition string
		exit
	}
	var all []refusal
	for _, s := range w.steps {
		if s.exit == nil || s.depth > deepest && w.entry.Kind != entry.StartUp {
			continue
		}
		out, escapes := w.afterCatches(*s.exit, s.catches)
		if !escapes || out.thrown && out.name == "" && out.status == 0 {
			continue
		}
		if conditions, at := w.refusalConditions(s, out); conditions != nil && w.isWorthRefusing(s, out, conditions[len(conditions)-1]) {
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

func wordsOf(conditions []claim) string {
	var parts []string
	for _, c := range conditions {
		parts = append(parts, c.Clause.String())
	}
	return words.And(parts)
}

// isRule reports whether a claim reads as a rule of the product, and not as a function's check of its own arguments.
func isRule(c claim) bool { return c.role >= exact && (len(c.or) == 0 || !c.literal) }

// canRefuse reports whether the handler turns some requests down, whether or not that can be worded.
func (w *walker) canRefuse() bool {
	return slices.ContainsFunc(w.steps, func(s step) bool {
		return s.exit != nil && !s.isMiddleware && s.exit.status < 500 && (s.exit.status > 0 || s.exit.name != "" || s.exit.message != "")
	})
}

// afterCatches returns an exit as the caller sees it, and whether it gets that far.
func (r *reader) afterCatches(out exit, catches []expr) (_ exit, escapes bool) {
	for _, catch := range slices.Backward(catches) {
		body := pick(catch.Is(tree.Catch), catch.Kid(1), catch)
		if !out.thrown || catch.Is(tree.Catch) && !handles(catch, out) {
			continue
		}
		if body.Has(func(e expr) bool { return e.Is(tree.If) || e.Is(tree.Switch) }) {
			isNamed := body.Has(func(e expr) bool { return e.Last() == out.name })
			if isNamed && r.statuses[out.name] == 0 && !words.In(out.name, "@general-errors") {
				return out, false // it picks this one out, and may forgive it
			}
			continue // it tells errors apart
		}
		var instead *exit
		for _, s := range body.Parts() {
			instead = cmp.Or(instead, r.exitOf(s, body))
		}
		switch {
		case instead == nil && !body.Has(func(e expr) bool {
			isPassed := e.Language() != tree.Rust && !isLogging(e) && slices.ContainsFunc(e.Args(), isErrorName)
			return e.Is(tree.Call) && (isPassed || isErrorName(e.Receiver()) && e.Last() == "into_response")
		}):
			return out, false
		case instead == nil, instead.status == 0 && body.Language() == tree.Go,
			instead.thrown && (instead.name == "" || isErrorName(instead.error)):
		case instead.message == "" && body.Has(isErrorName):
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
	case slices.ContainsFunc(outer, func(c claim) bool { return c.Negated && c.literal }):
		return false // the way past some named choices has no name of its own
	}
	if w.entry.Kind != entry.Command && w.entry.Kind != entry.StartUp || s.Language() == tree.C {
		return true
	}
	// A command's own branching is long, and its settings are tested one value at a time.
	isChoice := func(c claim) bool { return c.role == feature && c.Negated && c.Rest[0] == '"' }
	picksWork := w.entry.Kind == entry.StartUp && slices.ContainsFunc(outer, func(c claim) bool { return c.role != feature })
	return len(outer) <= 1 && !picksWork && !slices.ContainsFunc(all, isChoice)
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
	if own.Verb == "fail" && out.status == 0 && out.code == "" {
		return false // "if it fails, report that it failed"
	}
	switch w.entry.Kind {
	case entry.Route, entry.Action:
		return w.isCallersFault(s, out, own)
	case entry.Command:
		// Further down, a check is of a helper's argument, which its message names in the helper's terms.
		isClear := isQuotable(out.message) || len(own.origins) > 0 || own.isAbsence() && own.isTold || out.code != "" && own.isTold
		return isClear && (s.depth <= 1 || s.depth == 2 && isQuotable(out.message))
	case unreached:
		// Which request or command it refuses is not known, so only a named limit is worth stating beside the others.
		isAnswered, isLimit := out.status >= 400 && out.status != 500, own.role == exact && len(own.origins) > 0 && !own.literal
		return isLimit && s.depth == 0 && (isAnswered || !w.hasRoutes && (out.code != "" || s.Language() == tree.C))
	case entry.StartUp:
		isSure := s.depth == 0 && out.code != "?" || s.depth <= 2 && (own.isTold || isQuotable(out.message) || len(own.origins) > 0)
		return out.code != "" && isSure || (own.role == feature || len(own.origins) > 0) && out.message != "" && out.error.Exists() &&
			out.error.Language() != tree.C
	case entry.Job, entry.Signal, entry.Shutdown:
		return false
	default:
		return w.isWorthRefusingCall(s, out, own)
	}
}

// isWorthRefusingCall is isWorthRefusing for a function or the handler of a message.
func (w *walker) isWorthRefusingCall(s step, out exit, own claim) bool {
	if w.entry.Kind == entry.API && w.isProgram {
		// No caller outside sees any other than a rule of the product, which has an error of its own.
		isRule := own.role == exact && len(own.origins) > 0 && !own.literal || own.role == state
		return isRule && (s.Language() == tree.C || !words.In(out.name, "@general-errors") || s.Language() == tree.Java)
	}
	if out.code != "" {
		return own.isTold || isQuotable(out.message) || len(own.origins) > 0
	}
	return own.role >= exact || own.Rest != "missing" && own.Rest != "invalid"
}

// refusing words the response. The target stands for what is refused.
func (w *walker) refusing(out exit, conditions []claim) string {
	message := ""
	isGuarded := out.status == 401 || out.status == 403 || slices.ContainsFunc(conditions, func(c claim) bool { return c.about.IsSecret() })
	if text := cmp.Or(w.replies[out.name], out.message); isQuotable(text) && (!isGuarded || !w.quotesSecret(text)) {
		message = words.Quote(text)
	}
	switch isRoute := w.entry.Kind == entry.Route; {
	case out.redirect != "":
		return "redirect " + target + " to " + words.Code(out.redirect)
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
	case message != "" && (!isRoute || !out.thrown || out.error.Language() != tree.Go && out.error.Language() != tree.Rust):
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
	isKey := !strings.Contains(message, " ") &&
		(strings.Contains(message, ".") || !strings.Contains(message, "_") || program.IsUpper(message))
	return message != "" && len(message) <= longest && !strings.Contains(message, words.Gap) && !isKey &&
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

// isCallersFault reports whether a request can bring a refusal about.
func (w *walker) isCallersFault(s step, out exit, own claim) bool {
	_, parameters, _ := strings.Cut(w.entry.Path, "{")
	switch {
	case out.status == 500, out.code != "":
		return false
	case isAnonymity(own) && words.In(actionOf(w.entry).Key(), "login signin"):
		return false // to sign in is how a caller comes to be authenticated
	case own.Rest == "missing" && own.about.Last() == "id" && strings.Contains(words.Split(parameters).Key(), own.about.Key()):
		return false // the path cannot lack it
	case out.status != 0:
		return true
	case own.role == feature, words.In(out.name, "@internal-errors") && (own.role < exact || own.Rest == "missing"):
		return false
	case words.In(out.name, "@general-errors") && s.depth > 1 && len(own.origins) == 0:
		return false
	case !out.thrown || s.isMiddleware || w.entry.View != nil || isRule(own):
		return true
	}
	// An error from deep inside, with no status, is more often the program's own fault than the caller's.
	isNear := s.depth <= 1 && s.Language() != tree.Rust && s.Language() != tree.Go
	return isNear && (own.isTold || out.error.Class() != nil || isLookup(testedIn(own.at)))
}
