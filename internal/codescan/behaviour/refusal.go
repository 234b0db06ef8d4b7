package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// refusals states each refusal whose conditions can all be read.
func (w *walker) refusals() {
	const deepest = 3 // further down, most checks are of what the program itself has passed
	type refusal struct {
		*finding
		condition string
		isRough   bool
		status    int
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
		conditions, at := w.refusalConditions(s, out)
		// An error from deep inside, with no status, is more often the program's own fault than the caller's.
		isObscure := w.entry.Kind == entry.Route && out.status == 0 && s.depth > 1 && !s.isMiddleware && w.entry.View == nil
		if conditions != nil && w.isWorthRefusing(out, conditions) && (!isObscure || isRule(conditions[len(conditions)-1])) {
			f := w.find(conditions, at, s.expr)
			f.response, f.refusal = w.refusing(out, conditions), true
			f.isGeneral = s.isMiddleware && conditions[len(conditions)-1].about.Key() != "caller"
			isRough := conditions[len(conditions)-1].role == rough
			all = append(all, refusal{f, wordsOf(conditions), isRough, out.status})
		}
	}
	for _, r := range all {
		// Words that lead to two statuses are not the real condition of either.
		isAmbiguous := r.isRough && r.status != 0 && slices.ContainsFunc(all, func(other refusal) bool {
			return other.condition == r.condition && other.status != 0 && other.status != r.status
		})
		if !isAmbiguous {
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
			continue // it tells errors apart
		}
		var instead *exit
		for _, s := range body.Parts() {
			instead = cmp.Or(instead, r.exitOf(s, body))
		}
		switch {
		case instead == nil && !body.Has(func(e expr) bool {
			return e.Is(tree.Call) && !isLogging(e) && slices.ContainsFunc(e.Args(), isErrorName)
		}):
			return out, false
		case instead == nil, instead.status == 0 && body.Language() == tree.Go, instead.thrown && instead.name == "":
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
	outer, ok := w.conditions(s, last, false)
	all := withoutImplied(append(outer, own...))
	if out.status == 401 || out.status == 403 {
		// A value that gives access is never copied.
		ok = ok && !slices.ContainsFunc(all, claim.mayGiveAccess)
	}
	return pick(ok && isCoherent(all), all, nil), s.guards[last].at
}

// isLeftOver reports whether a helper refuses what its earlier returns have not taken. The last test is then only part of the condition.
func isLeftOver(s step) bool {
	n := len(s.guards)
	return s.depth > 1 && n > 1 && !slices.ContainsFunc(s.guards[n-2:], func(g guard) bool {
		return g.reason != notLeft || g.Env.Function != s.Env.Function
	})
}

// ownConditions reads the innermost condition of a refusal from the code, else from the message, else from the status.
func (w *walker) ownConditions(g guard, out exit, isMiddleware bool) []claim {
	own := []claim{{role: failure, cause: g.expr}}
	if g.reason != caught {
		own = slices.DeleteFunc(w.claims(g.expr), func(c claim) bool { return c.role == plumbing })
	}
	isGuarded := (out.status == 401 || out.status == 403) && slices.ContainsFunc(own, claim.mayGiveAccess)
	if last := len(own) - 1; last > 0 {
		tested := []guard{{expr: own[last].at.Or(g.expr)}}
		own = append(slices.DeleteFunc(own[:last:last], func(c claim) bool { return c.given && isUsed(c.at, tested) }), own[last])
	}
	isRead := len(own) > 0 && !isGuarded && !slices.ContainsFunc(own, func(c claim) bool { return c.role < rough })
	if slices.ContainsFunc(own, func(c claim) bool { return len(c.or) > 0 && c.about.Key() == "requestmethod" }) {
		return nil // the end of a list of routes
	}
	if isRead && slices.ContainsFunc(own, func(c claim) bool { return c.role >= exact }) {
		return own
	}
	// A switch or a state is a precondition, of which a message says nothing.
	kept := slices.DeleteFunc(slices.Clone(own), func(c claim) bool { return c.role < state })
	clause, ok := words.Complaint(out.message)
	if isSame := len(own) == 1 && own[0].Verb == "exist" && clause.Verb == "exist"; ok && !isSame {
		c := claim{Clause: clause, role: rough, about: words.Split(strings.TrimPrefix(clause.Subject, "the ")), adverse: true}
		if out.status == 404 && c.Rest == "invalid" && len(c.about) > 1 && c.about.Last() == "id" {
			c = existence(c.about[:len(c.about)-1], true) // with this status, "invalid ID" means that nothing has it
		}
		return append(kept, c)
	}
	if out.status == 401 && isMiddleware && len(own) == 1 && !isGuarded && g.Has(mentionsLogin) {
		return []claim{caller("be", true, "authenticated")}
	}
	switch {
	case isRead && own[len(own)-1].given:
		return duplicate(own, out)
	case isRead:
		return own
	case len(own) != 1:
	case out.code != "" && words.Inability(out.message).Subject != "":
		return []claim{{Clause: words.Inability(out.message), role: rough, adverse: true}}
	case isGuarded && own[0].Negated:
		return []claim{says(rough, own[0].about, "be", false, "wrong")}
	case out.status == 404 && w.isMiss(g) && w.subject() != nil:
		return []claim{existence(w.subject(), true)}
	case own[0].role == failure:
		return w.failureConditions(own[0].cause, g, out)
	}
	if clause, ok := words.Complaint(strings.Join(words.Split(out.name).Without("error exception"), " ")); ok && len(own) == 1 &&
		out.error.Class() != nil && !words.Split(out.name).Has("bad http") {
		return []claim{{Clause: clause, role: rough, adverse: true}}
	}
	return nil
}

// duplicate words a refusal because a record is found, if what it was searched by is known or the status says so.
func duplicate(own []claim, out exit) []claim {
	last := &own[len(own)-1]
	if last.Verb != "already exist" {
		return pick(len(own) > 1, own, nil)
	}
	test := last.at
	if left, _, _ := test.Equality(); left.Exists() {
		test = left
	}
	search := test.Follow().Find(func(e expr) bool {
		return e.IsOp("==") || e.Is(tree.Pair) && e.Text != "where" || slices.Index(words.Split(e.Last()), "by") > 0
	})
	_, key, _ := strings.Cut(strings.Join(words.Split(search.Last()), "_"), "by_")
	if record := storeNoun(test.Follow()); record != nil {
		last.about = record
	}
	if name := plain(cmp.Or(key, pick(search.Is(tree.Pair), search.Text, search.Kid(0).Last()))); name != nil && !name.Has("id") {
		last.Subject = english.Article(last.about.String()) + " " + last.about.String() + " with the same " + name.String()
		return own
	}
	return pick(out.status == 409, own, nil)
}

// isMiss reports whether the handler itself tests that the one thing it has looked up is not there.
func (w *walker) isMiss(g guard) bool {
	isTest := g.reason == caught && g.at.Kid(0).Kid(0).Last() == "KeyError" || g.IsOp("!") && words.In(g.Kid(0).Text, "ok found exists")
	return isTest && g.Env.Function == w.entry.Handler.Function()
}

// subject returns the record that a route's only parameter picks: "loan" for /loans/{id}/renew. It is nil for any other route.
func (w *walker) subject() words.Name {
	before, after, _ := strings.Cut(w.entry.Path, "/{")
	if name := plain(path.Base(before)); name.Plural() && after != "" && !strings.Contains(after, "{") {
		return name.Singular()
	}
	return nil
}

func isRequest(e expr) bool {
	return words.In(e.Text, "Body request req") || strings.Contains(e.Text, "Bind") || e.Text == "BodyParser"
}

func mentionsLogin(e expr) bool {
	return !e.Is(tree.String) && words.Split(e.Text).Has("user session token auth authorization authenticated claims jwt")
}

// failureConditions says what it means that a call, or one in a block, has failed.
func (w *walker) failureConditions(cause expr, g guard, out exit) []claim {
	call := cause.Find(func(e expr) bool { return e.Is(tree.Call) && (isOutgoing(e) || words.In(e.Last(), "@decoders")) })
	isOnly := cause.Is(tree.Call) || len(cause.Kids) <= 2
	missing := g.at.Kid(0).Kid(0)
	switch {
	case g.reason == caught && missing.Last() == "DoesNotExist" && plain(missing.Kid(0).Last()) != nil:
		return []claim{existence(plain(missing.Kid(0).Last()), true)}
	case isOutgoing(call) && isOnly:
		return []claim{{role: rough, adverse: true, Clause: words.Clause{Subject: "the call to " + service(call), Verb: "fail"}}}
	case call.Exists() && isOnly && out.status < 500 && w.entry.Kind == entry.Route && call.Has(isRequest):
		return []claim{says(rough, words.Name{"request", "body"}, "be", false, "invalid")}
	case out.status == 404 && out.message == "" && cause.Is(tree.Call) && noun(cause) != nil && !noun(cause).Plural():
		return []claim{existence(noun(cause), true)}
	}
	return nil
}

// isWorthRefusing leaves out faults of the server itself, and checks that cannot be tied to anything that a user does.
func (w *walker) isWorthRefusing(out exit, conditions []claim) bool {
	own := conditions[len(conditions)-1]
	if own.Verb == "fail" && out.status == 0 && out.code == "" {
		return false // "if it fails, report that it failed"
	}
	switch w.entry.Kind {
	case entry.Route, entry.Action:
		isInternal := words.In(out.name, "@internal-errors") && out.status == 0 && own.role < exact
		return out.status != 500 && !isInternal && out.code == "" && (own.role != feature || out.status != 0)
	case unreached:
		return out.status >= 400 && out.status != 500 && !w.hasRoutes || own.role == exact && len(own.origins) > 0
	case entry.StartUp:
		return out.code != "" || (own.role == feature || len(own.origins) > 0) && out.message != "" && out.error.Exists() &&
			out.error.Language() != tree.C
	case entry.Job, entry.Signal, entry.Shutdown:
		return false
	}
	if w.entry.Kind == entry.API && w.isProgram {
		return own.role >= exact && (len(own.origins) > 0 || own.role == state) // no caller outside sees any other
	}
	return own.role >= exact || own.Rest != "missing" && own.Rest != "invalid" || out.code != ""
}

// refusing words the response. The target stands for what is refused.
func (w *walker) refusing(out exit, conditions []claim) string {
	message := ""
	isGuarded := out.status == 401 || out.status == 403 || slices.ContainsFunc(conditions, func(c claim) bool { return c.about.IsSecret() })
	if text := out.message; isQuotable(text) && (!isGuarded || !w.quotesSecret(text)) {
		message = words.Quote(text)
	}
	switch isRoute := w.entry.Kind == entry.Route; {
	case out.redirect != "":
		return "redirect " + target + " to " + words.Code(out.redirect)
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
	return "reject " + target
}

// isQuotable reports whether a message is whole, short, and no key under which its translations are kept.
func isQuotable(message string) bool {
	const longest = 120
	isKey := !strings.Contains(message, " ") && strings.Contains(message, ".")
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
