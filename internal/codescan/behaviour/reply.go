package behaviour

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// reply words how a route answers when all goes well, or returns "". acts says that the statement has an effect already.
func (w *walker) reply(acts bool, f *finding) string {
	answer, status := w.answer()
	isRead := !acts && (w.entry.Method == "GET" || w.entry.Method == "ANY")
	switch {
	case w.entry.Kind != entry.Route || !answer.Exists() && status == 0:
		return ""
	case isRedirect(answer):
		return pick(isRead && len(w.done) == 0 && !pathWords(w.entry).Has("logout signout signin login"), redirection(answer), "")
	case answer.Is(tree.Call) && words.In(answer.Last(), "@renderers"), answer.Is(tree.String) && status == 0:
		return ""
	}
	things := w.returned(answer)
	if w.answersOtherwise(things) {
		return ""
	}
	if isRead && len(things) == 1 && things[0].String() == "authenticated user" {
		return "return the authenticated user"
	}
	if isRead {
		return w.read(things, f)
	}
	// Beside an effect, only what is issued to the client is news.
	var issued []string
	for _, thing := range things {
		if words.In(thing.Last(), "token tokens") || words.In(thing.Last(), "code url link") && len(thing) > 1 {
			issued = append(issued, indefinite(thing))
		}
	}
	if len(issued) == 0 && words.In(actionOf(w.entry).Key(), "@sign-in-routes") && answer.Has(isToken) {
		issued = []string{"a token"}
	}
	hasStatus := status > 200 && status < 300 || status == 200 && acts
	if len(issued) > 0 && (acts || strings.Contains(issued[0], "token") && actionOf(w.entry).Has("refresh")) {
		return "return " + words.And(issued) + pick(hasStatus, " with status "+strconv.Itoa(status), "")
	}
	return pick(hasStatus && acts, "respond with status "+strconv.Itoa(status), "")
}

func isToken(e expr) bool {
	name := words.Split(pick(e.Is(tree.Pair) || e.Is(tree.Name), e.Text, ""))
	return name.Last() == "token" && !name.Has("csrf cancellation")
}

// answer returns the last statement or call with which the handler surely answers, and the status that it sets or 0.
func (w *walker) answer() (answer expr, status int) {
	answer = w.entry.At.Kid(-1)
	for _, s := range w.steps {
		if s.exit != nil || s.isMiddleware || s.depth > 0 || !w.isCertain(s.place) {
			continue
		}
		if s.Is(tree.Assign) {
			// Koa's ctx.status and ctx.body.
			status = cmp.Or(pick(s.Kid(0).Dotted() == "ctx.status", w.statusOf(s.Kid(1)), 0), status)
			answer = pick(s.Kid(0).Dotted() == "ctx.body", s.Kid(1), answer)
			continue
		}
		isSent := s.Is(tree.Call) && words.In(s.Last(), "@senders")
		if own := w.statusIn(s.expr); own < 400 && (isSent || own != 0 || s.Is(tree.Return) && len(s.Kids) > 0 && !s.Kid(0).Is(tree.Nil)) {
			answer, status = pick(s.Is(tree.Return), s.Kid(0), s.expr), cmp.Or(own, status)
		}
	}
	for _, mark := range append(w.entry.Handler.Marks(), w.entry.At) {
		if declared := mark.Field("status_code"); declared.Exists() || words.In(mark.Last(), "ResponseStatus HttpCode") {
			status = cmp.Or(w.statusOf(declared.Or(mark.Arg(0))), w.statusIn(mark), status)
		}
	}
	return answer, status
}

// answersOtherwise reports whether the handler returns something else on another of its ways.
func (w *walker) answersOtherwise(things []words.Name) bool {
	return slices.ContainsFunc(w.steps, func(s step) bool {
		if !s.Is(tree.Return) || s.exit != nil || s.isMiddleware || s.depth > 0 || len(things) == 0 {
			return false
		}
		other := w.returned(s.Kid(0))
		return len(other) > 0 && other[0].Key() != things[0].Key()
	})
}

func isRedirect(answer expr) bool {
	return answer.Is(tree.Call) && (words.Split(answer.Dotted()).Has("redirect") || answer.Last() == "see_other") ||
		strings.HasPrefix(answer.Text, "redirect:")
}

func redirection(answer expr) string {
	if place, ok := answer.LastKid().Literal(); ok && strings.HasPrefix(place, "/") {
		return "redirect the client to " + words.Code(place)
	}
	if name := noun(answer.LastKid()); len(name) > 1 && name.Has("target original long destination") {
		return "redirect the client to " + the(name)
	}
	return ""
}

// returned returns what an answer carries, or nil.
func (w *walker) returned(answer expr) (things []words.Name) {
	body := answer
	for body.Is(tree.Call) && (words.In(body.Last(), "@senders") || w.statusOfCall(body) != 0) || body.Is(tree.Unary) {
		carried := body.Kid(pick(body.Is(tree.Unary), 0, -1))
		for _, arg := range body.Args() {
			if !carried.Exists() && w.statusOf(arg) == 0 && !words.In(arg.Text, "w r c res ctx request req") {
				carried = pick(arg.Is(tree.Pair), arg.Kid(0), arg)
			}
		}
		body = carried
	}
	if body.Is(tree.Object) && len(body.Kids) == 1 && body.Kid(0).IsPrefix("...") {
		body = body.Kid(0).Kid(0)
	}
	if body.Is(tree.Object) && body.Kid(0).Is(tree.Pair) && (body.Text == "" || body.Text == "gin.H" || len(body.Kids) == 1) {
		for _, field := range body.Parts() {
			if name := plain(field.Text); name != nil && !name.Has("@envelope") && field.Kid(0).Value() == nil {
				things = append(things, name)
			}
		}
		return pick(len(body.Kids) <= 3, things, nil)
	}
	name := noun(body)
	if isCaller(body) {
		return []words.Name{{"authenticated", "user"}}
	}
	if name == nil || !english.Lookup(name.Last()).Known() && !name.Plural() || name.Has("message template view status http display") {
		return nil
	}
	if declared := w.entry.Handler; declared.Is(tree.Func) &&
		words.Split(declared.Decl.Type).Has("list collection set iterable enumerable page vec flux") {
		name = plural(name)
	}
	return []words.Name{name}
}
