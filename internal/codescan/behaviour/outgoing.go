package behaviour

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

const unknownService = "the remote service"

// isOutgoing reports whether a call sends a request to another service.
func isOutgoing(e expr) bool {
	if !e.Is(tree.Call) {
		return false
	}
	if words.In(e.Dotted(), "@outgoing-calls") || words.In(e.Dotted(), "@timed-calls") {
		return !strings.HasPrefix(e.Arg(0).Text, "/") && e.Kid(0).Definition() == nil || e.Library() != ""
	}
	return words.In(e.Last(), "@client-methods") &&
		words.In(cmp.Or(e.Receiver().Type(), e.Receiver().Follow().Base()), "@client-types") && e.Receiver().Class() == nil ||
		e.Language() == tree.Go && words.In(e.Last(), "Do Get Post") && e.Receiver().Follow().Text == "http.Client"
}

// service names the service that a call goes to: by the name of its address or client, by its host, by the name of a limit on it,
// or by the only address in its file.
func service(call expr, limits ...*program.Value) string {
	var candidates []string
	call.Walk(func(n *tree.Node) bool {
		if (n.Is(tree.Name) || n.Is(tree.Member)) && words.Split(n.Text).Has("url uri endpoint gateway api") &&
			call.Env.Expr(n).Value() != nil {
			candidates = append(candidates, n.Text)
		}
		return !n.Is(tree.Func)
	})
	if words.Split(call.Receiver().Type()).Has("template client") {
		candidates = append(candidates, call.Receiver().Last())
	}
	for _, v := range append(limits, call.Field("timeout").Figure()) {
		if v.IsNamed() && hostOf(call.Arg(0).Follow()) == "" {
			candidates = append(candidates, v.Origins[0].Name)
		}
	}
	for _, candidate := range candidates {
		name, _ := words.Split(candidate).Unit()
		if name = name.Without("@service-affixes"); name.Readable() && len(name) <= 2 && !words.In(name.Last(), "@lasting-verbs") {
			return the(name) + pick(name.Last() == "gateway", "", " service")
		}
	}
	addresses := map[string]bool{}
	pick(hostOf(call.Arg(0).Follow()) == "", call.Env.File.Root, call.Arg(0).Follow().Node).Walk(func(n *tree.Node) bool {
		if host := hostOf(call.Env.Expr(n)); host != "" {
			addresses[words.Code(host)] = true
		} else if program.IsUpper(n.Text) && strings.HasSuffix(n.Text, "_URL") && !strings.Contains(n.Text, " ") {
			addresses["the service at "+words.Code(n.Text)] = true
		}
		return len(addresses) < 2
	})
	for address := range addresses {
		return pick(len(addresses) == 1 && !words.Split(address).Has("database base app"), address, unknownService)
	}
	return unknownService
}

// isClear reports whether a reader can tell which service is meant: it has a name, or the program calls out in one place only.
func (r *reader) isClear(service string) bool {
	if service == unknownService && r.outgoing == nil {
		r.outgoing = map[*tree.Node]bool{}
		for _, f := range r.Functions {
			f.Walk(func(e expr) {
				if isOutgoing(e) {
					r.outgoing[e.Node] = true
				}
			})
		}
	}
	return service != unknownService || len(r.outgoing) == 1
}

// hostOf returns the host of a text that is an address on another machine, or "".
func hostOf(text expr) string {
	if !text.Is(tree.String) || !strings.HasPrefix(text.Text, "http") {
		return ""
	}
	address, err := url.Parse(strings.ReplaceAll(text.Text, tree.Hole, ""))
	if err != nil || strings.HasPrefix(address.Hostname(), "127.") {
		return ""
	}
	return pick(strings.Contains(address.Hostname(), "."), address.Hostname(), "")
}

// retries reads a loop, a branch or a decorator that makes a call again, a bounded number of times, until it works.
func (r *reader) retries(e expr) {
	attempts, body := attemptsOf(e)
	if attempts == nil || attempts.Figure < 2 {
		return
	}
	call := body.Find(func(k expr) bool { return isOutgoing(k) || k.Called().Has(isOutgoing) })
	callee := service(call.Called().Find(isOutgoing).Or(call), attempts)
	verb, object := splitCall(body.Env.Named().Name)
	isNamed := (words.In(verb, "@lasting-verbs") || words.In(verb, "read pay deliver sync push")) && object != nil &&
		(call.Exists() || e.Is(tree.Func) || e.Is(tree.Loop) && attempts.IsNamed())
	if isCall := call.Exists() && r.isClear(callee); isCall || isNamed {
		subject := pick(isCall, "the call to "+callee, "an attempt to "+verb+" "+the(object))
		attempts.Unit = ""
		response := "try again, up to " + attempts.String() + " attempts in total" + pick(attempts.Default, " (by default)", "")
		r.state(outside, words.Clause{Subject: subject, Verb: "fail"}, response, e, attempts)
	}
}

// attemptsOf returns how many attempts a statement allows in all, or nil, and the code that makes one.
func attemptsOf(e expr) (*program.Value, expr) {
	if e.Is(tree.Func) {
		mark := e.Mark("retry", "Retryable", "on_exception")
		stop := mark.Find(func(k expr) bool { return k.Is(tree.Call) && k.Last() == "stop_after_attempt" })
		if more := e.Mark("task", "shared_task"); more.Field("autoretry_for").Exists() && more.Field("max_retries").Figure() != nil {
			attempts := more.Field("max_retries").Figure()
			attempts.Figure++
			return attempts, e.Run(nil)
		}
		return mark.Field("maxAttempts", "max_tries", "tries").Or(stop.Arg(0)).Figure(), e.Run(nil)
	}
	test, body := e.Kid(1), e.Kid(2)
	if e.Is(tree.If) {
		test, body = e.Kid(0), e.Env.Expr(e.Env.Body)
	}
	last, first := test.LastKid().Figure(), e.Kid(0).Kid(1).Figure()
	isCounted := func(k expr) bool { return words.Split(k.Text).Has("attempt attempts retry retries tries try") }
	if last == nil || !test.Has(isCounted) && !e.Kid(0).Has(isCounted) {
		return nil, body
	}
	switch {
	case e.Is(tree.If):
		// Only "if (attempts < MAX) run(job)" shows which attempt the figure counts.
		isRepeated := e.Kid(1).Has(func(k expr) bool {
			return k.Callee().Function() == e.Env.Named() || words.Split(k.Last()).Has("retry requeue enqueue")
		})
		last.Figure += pick(words.Split(test.Kid(0).Last()+" "+test.Kid(0).Kid(0).Last()).Has("retries"), 1.0, 0)
		// In a catch, to give up at the figure is to go on below it.
		givesUp := test.IsOp(">=") && body.Has(func(k expr) bool { return k.Is(tree.Catch) && k.Line <= e.Line && e.End <= k.End })
		return pick(test.IsOp("<") && isRepeated || givesUp && last.IsNamed(), last, nil), body
	case !body.Has(func(k expr) bool { return k.Is(tree.Return) || k.Text == "break" }):
		return nil, body
	case e.Text == "each":
		first = pick(len(test.Kids) > 2, test.Arg(0).Figure(), &program.Value{})
	case test.IsOp("<="):
		last.Figure++
	case !test.IsOp("<"):
		return nil, body
	}
	if first = cmp.Or(first, test.Kid(0).Step().Figure()); first == nil {
		return nil, body
	}
	last.Figure -= first.Figure
	return last, body
}
