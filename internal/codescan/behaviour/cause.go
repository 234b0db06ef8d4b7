package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// ownConditions reads the innermost condition of a refusal from the code, else from the message, else from the status.
func (w *walker) ownConditions(g guard, out exit, isMiddleware bool) []claim {
	own := []claim{{role: failure, cause: g.expr}}
	if g.reason != caught {
		own = slices.DeleteFunc(w.claims(g.expr), func(c claim) bool { return c.role == plumbing })
	}
	if told, isTold := toldBy(out); len(own) == 0 && isTold && g.reason == enclosing && g.IsOp("==") && isErrorName(g.Kid(0)) {
		return []claim{told} // it refuses because a call has worked, as when a lock file is found
	}
	if len(own) == 0 || slices.ContainsFunc(own, func(c claim) bool { return c.about.Key() == "requestmethod" && len(c.or) > 0 }) {
		return nil
	}
	if w.isAnonymous(g, own, out, isMiddleware) {
		return []claim{caller("be", true, "authenticated")}
	}
	for i := range own {
		own[i] = asRole(own[i], out)
	}
	last := len(own) - 1
	tested := []guard{{expr: own[last].at.Or(g.expr)}}
	own = append(slices.DeleteFunc(own[:last:last], func(c claim) bool { return c.given && isUsed(c.at, tested) }), own[last])
	isGuarded := (out.status == 401 || out.status == 403) && slices.ContainsFunc(own, claim.mayGiveAccess)
	isRead := !isGuarded && !slices.ContainsFunc(own, func(c claim) bool { return c.role < rough || !w.isVouched(c, out) })
	told, isTold := toldBy(out)
	switch {
	case !isMiddleware && w.isPrecaution(own[0]), slices.ContainsFunc(own, isAnonymity) && !isDenial(out):
		return nil
	case isRead && slices.ContainsFunc(own, func(c claim) bool { return c.role >= exact }) && !slices.ContainsFunc(own, isFound) &&
		(!isTold || !isBetterTold(own, told)):
		return own
	case isTold && (len(own) > 1 || own[0].Verb != "exist" || told.Verb != "exist" || !isRead):
		isWhole := bearsOut(own, told) && (g.reason == caught || !hasMargin(g.expr, told))
		return pick(isWhole, append(slices.DeleteFunc(own, func(c claim) bool { return c.role < state }), told), nil)
	case isRead && slices.ContainsFunc(own, isFound):
		return w.duplicate(own, out)
	case isRead:
		return own
	case len(own) > 1:
	case isGuarded && own[0].Negated && (own[0].about.IsSecret() || own[0].about.Last() == "code"):
		return []claim{says(rough, own[0].about, "be", false, "wrong")}
	case out.status == 404 && w.isMiss(g) && w.subject() != nil:
		return []claim{existence(w.subject(), true)}
	case own[0].role == failure:
		return w.failureConditions(own[0].cause, g, out)
	}
	return nil
}

// isFound reports whether a claim only says that something is there, which is no fault by itself.
func isFound(c claim) bool { return c.given && (c.Verb == "already exist" || c.Rest == "given") }

// isAnonymity reports whether a claim, or one of its alternatives, is that the caller has not signed in.
func isAnonymity(whole claim) bool {
	return slices.ContainsFunc(whole.alternatives(), func(c claim) bool { return c.Clause == caller("be", true, "authenticated").Clause })
}

// isDenial reports whether a refusal can be that of a caller who has not signed in.
func isDenial(out exit) bool { return out.status == 0 || out.status == 401 || out.status == 403 }

// isAnonymous reports whether a refusal is that of a caller who has not signed in.
func (w *walker) isAnonymous(g guard, own []claim, out exit, isMiddleware bool) bool {
	if out.status != 401 || len(own) > 1 || own[0].mayGiveAccess() || own[0].role >= exact {
		return false
	}
	if _, isTold := toldBy(out); isMiddleware {
		return !isTold && g.reason != caught && own[0].role != failure && g.Has(mentionsLogin)
	}
	left, right, _ := g.Equality()
	return g.IsOp("!") && isCallerID(g.Kid(0)) || right.Is(tree.Nil) && isCallerID(left)
}

// isVouched reports whether more than the name of a variable stands behind the words of a claim: the request, a named figure,
// or the refusal's own message.
func (w *walker) isVouched(whole claim, out exit) bool {
	said := words.Split(out.message + " " + out.name)
	isOwn := whole.at.Exists() && whole.at.Env.Function == w.entry.Handler.Function()
	return !slices.ContainsFunc(whole.alternatives(), func(c claim) bool {
		switch {
		case c.Verb == "exist" && c.Negated && w.entry.Kind == entry.Route:
			return !w.isRecord(c, said)
		case c.Rest == "missing" && !isOwn && len(said) > 2 && out.status != 401 && out.message != "":
			return !said.Has("missing required require provide must no empty blank")
		case c.Rest == "empty" && c.role == rough:
			return !said.Has(c.about.Last()+" "+english.Singular(c.about.Last())) && (!isOwn || out.status != 400 && out.status != 422)
		case c.literal && !isOwn && len(c.origins) == 0 && w.entry.Kind == entry.Route:
			return true
		case c.about.Has("error"), c.role == rough && len(c.about) > 0 && !w.isSpoken(c.about.Last(), said):
			return true
		case c.role >= state, len(c.origins) > 0 && !c.literal && (isOwn || out.status != 0 || w.entry.Kind != entry.Route),
			c.about.Has("caller request"), c.Verb == "belong", c.about == nil,
			c.about.Key() == "password", c.isTimely(), strings.HasSuffix(c.Verb, "exist") && (out.status == 404 || out.status == 409):
			return false
		case c.Rest == "missing" && (out.status == 401 || out.status == 403):
			return !said.Has("missing required no")
		case w.entry.Kind >= entry.API, w.entry.View != nil && testedIn(c.at).Base() == "self",
			isOwn && (out.status == 400 || out.status == 422 || w.entry.Kind == entry.StartUp):
			return false // what a function tests first-hand is what it was given
		}
		isSaid := slices.ContainsFunc(c.about, func(word string) bool {
			return slices.Contains(said, word) || slices.Contains(said, english.Singular(word))
		})
		subject := testedIn(c.at)
		return !isSaid && (!isInput(subject) || w.entry.Kind == entry.Command && !subject.Is(tree.Name)) &&
			!isLookup(subject) && !isLookup(subject.Receiver().Or(subject.Kid(0)))
	})
}

// testedIn returns the value that a test is about.
func testedIn(test expr) expr {
	if !test.Exists() {
		return test
	}
	if test.IsOp("!") {
		test = test.Kid(0)
	}
	if left, _, _ := test.Equality(); left.Exists() || test.Is(tree.Binary) {
		test = left.Or(test.Kid(0))
	} else if kind := words.Get(test.Last(), "@tests"); kind != "" && test.Is(tree.Call) {
		test = test.Arg(0).Or(test.Receiver())
	}
	test, _ = lengthOf(test)
	return test
}

// asRole words the test of a role that leads to a 401 or 403 as the caller's.
func asRole(c claim, out exit) claim {
	if c.about.Last() != "role" || !c.about.Only("user role") || !c.literal || len(c.or) > 0 || out.status != 401 && out.status != 403 {
		return c
	}
	lacking := caller("have", c.Negated, "the "+strings.ReplaceAll(c.Rest, `"`, "`")+" role")
	lacking.at = c.at
	return lacking
}

// isPrecaution reports whether a claim is that a record is missing which the request did not ask for, and which is always there.
func (w *walker) isPrecaution(c claim) bool {
	lookup := c.at.Find(func(e expr) bool { return !e.IsOp("!") && isLookup(e) }).Follow()
	if c.Verb != "exist" || !c.Negated || w.entry.Kind != entry.Route || !lookup.Is(tree.Call) {
		return false
	}
	var args []expr
	for _, link := range lookup.Chain() {
		args = append(args, pick(words.In(link.Last(), "@same-value"), nil, link.Args())...)
	}
	isByCaller := len(args) == 0 || isCaller(lookup) || slices.ContainsFunc(args, func(arg expr) bool { return arg.Has(isCallerID) }) ||
		words.Split(lookup.Last()).Key() == "getuserasync"
	if words.In(c.about.Key(), "user person member") && isByCaller {
		return true
	}
	isField := func(arg expr) bool {
		return isLookup(arg.Receiver().Or(arg.Kid(0))) && (arg.Is(tree.Member) || arg.Is(tree.Call))
	}
	return slices.ContainsFunc(args, isField)
}

// duplicate words a refusal because a record is found, if what it was searched by is known or the status says so.
func (w *walker) duplicate(own []claim, out exit) []claim {
	last := &own[len(own)-1]
	if last.Verb != "already exist" || len(own) > 1 {
		return pick(!last.given && !slices.ContainsFunc(own, func(c claim) bool { return c.Verb == "already exist" }), own, nil)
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
	return pick(out.status == 409 && sameRecord(actionOf(w.entry), last.about), own, nil)
}

// isMiss reports whether the handler itself tests that the one thing it has looked up is not there.
func (w *walker) isMiss(g guard) bool {
	isTest := g.reason == caught && g.at.Kid(0).Kid(0).Last() == "KeyError" || g.IsOp("!") && words.In(g.Kid(0).Text, "ok found exists")
	return isTest && g.Env.Function == w.entry.Handler.Function()
}

// failureConditions says what it means that a call, or one in a block, has failed.
func (w *walker) failureConditions(cause expr, g guard, out exit) []claim {
	call := cause.Find(func(e expr) bool { return isOutgoing(e) || isDecoder(e) && !words.Split(e.Last()).Has("uri query") })
	isOnly := cause.Is(tree.Call) || len(cause.Kids) <= 2
	missing := g.at.Kid(0).Kid(0)
	switch {
	case g.reason == caught && missing.Last() == "DoesNotExist" && plain(missing.Kid(0).Last()) != nil:
		return []claim{existence(plain(missing.Kid(0).Last()), true)}
	case (out.status == 401 || out.status == 403) && cause.Has(checksToken):
		return []claim{says(rough, words.Name{"token"}, "be", false, "invalid")}
	case isOutgoing(call) && isOnly:
		return []claim{{role: rough, adverse: true, Clause: words.Clause{Subject: "the call to " + service(call), Verb: "fail"}}}
	case call.Exists() && isOnly && out.status < 500 && w.entry.Kind == entry.Route && call.Has(isRequest):
		return []claim{says(rough, words.Name{"request", "body"}, "be", false, "invalid")}
	}
	return nil
}

// clarified rewords the cause of a refusal by where it is found, and how it is answered. It is unread if it would mislead.
func (w *walker) clarified(c claim, s step, out exit) claim {
	isRoute := w.entry.Kind == entry.Route
	if found, _, isCut := strings.Cut(c.Rest, "found "); isCut && c.isTold && out.status == 404 && !isQuotable(out.message) {
		c.Rest = found + "found" // the rest leads up to the key, which is left out
	}
	switch {
	case len(c.or) > 0:
	case c.Verb == "exist" && c.Plural, c.isTold && !isTestable(c):
		return claim{}
	case c.isAbsence() && c.isTold && out.status == 401 && c.about.IsSecret():
		c.Verb, c.Negated, c.Rest = "be", false, "missing"
	case c.isAbsence() && (out.status == 401 || out.status == 403 || s.isMiddleware && c.about.Has("user session account profile")):
		return claim{} // the record only stands for the caller's right
	case c.Verb == "exist" && c.Negated && out.status != 404 && c.at.Node.Kid(0).IsOp("in"):
		return says(rough, c.about, "be", false, "unknown") // it is not among the values that are allowed
	case c.isAbsence() && !c.isTold && len(c.about) > 1 && sameRecord(c.about, w.subject()):
		return existence(w.subject(), true) // the userArticle is the article
	case c.isAbsence() && c.Verb != "exist" && !c.Plural && isRoute:
		c.Verb, c.Negated, c.Rest = "exist", true, "" // as it is worded where the code says so
	case c.Rest == "missing" && c.isTold && isDenial(out) && c.about.Only("authentication login"):
		return caller("be", true, "authenticated")
	case c.Rest == "missing" && c.isTold && isDenial(out) && words.In(c.about.Last(), "access privileges rights"):
		return caller("have", true, c.about.String())
	case c.Rest == "missing" && (out.status == 404 || out.status > 500),
		c.Rest == "missing" && out.status == 403 && !words.In(c.about.Last(), "@checked-values"):
		return claim{} // what is "required" there is no value of the request
	case c.Verb == "already exist" && strings.Contains(c.Subject, " with this "):
		record, key, _ := strings.Cut(strings.TrimPrefix(c.Subject, "the "), " with this ")
		c.Subject = indefinite(words.Split(record)) + " with the same " + key
	case c.role == state && len(c.about) > 0 && !w.isSpoken(c.about[0], nil) && isRoute:
		return claim{}
	case c.role == state && len(c.about) == 1 && c.about[0] != "mode" && words.In(c.about[0], "@state-fields") &&
		s.depth == 0 && w.subject() != nil:
		c.Subject = the(w.subject()) + " " + c.about[0]
	}
	return c
}

// isSpoken reports whether a word is English, or one that the program's users meet in its path or its message.
func (w *walker) isSpoken(word string, said words.Name) bool {
	return english.Lookup(word).Known() || words.In(word, "@acronyms") || words.In(word, "@short-words") || word[0] == '`' ||
		slices.Contains(said, word) || slices.Contains(pathWords(w.entry), word)
}

// isRecord reports whether what is missing is known as a kind of record: to the path, to the message or to a class.
func (w *walker) isRecord(c claim, said words.Name) bool {
	head, query := c.about.Last(), testedIn(c.at)
	d := query.Definition()
	isKept := d != nil && d.Position > 0 && d.Value.Is(tree.Index) || query.Exists() && isTable(query.Follow())
	return slices.Contains(said, head) || slices.Contains(pathWords(w.entry), head) || head == "user" ||
		len(c.about) == 1 && (w.hasClass(c.about) || isKept && w.isSpoken(head, nil))
}
