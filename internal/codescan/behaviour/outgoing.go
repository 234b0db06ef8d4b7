package behaviour

import (
	"cmp"
	"net/url"
	"slices"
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

// service names the service that a call goes to, by the name of its address or of its client.
func service(call expr) string {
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
	if v := call.Field("timeout").Or(call.Arg(0)).Figure(); v.IsNamed() {
		candidates = append(candidates, v.Origins[0].Name)
	}
	for _, candidate := range candidates {
		name, _ := words.Split(candidate).Unit()
		if name = name.Without("@service-affixes"); name.Readable() && len(name) <= 2 {
			return the(name) + pick(name.Last() == "gateway", "", " service")
		}
	}
	if address, err := url.Parse(strings.ReplaceAll(call.Arg(0).Follow().Text, tree.Hole, "")); err == nil &&
		strings.Contains(address.Hostname(), ".") {
		return words.Code(address.Hostname())
	}
	// A class that is named as a client is that of one service.
	if name := words.Split(call.Env.Owner); name.Has("client gateway") && !name.Has("database") &&
		len(name.Without("@service-affixes").Without("gateway impl")) > 0 {
		return "the service that " + words.Code(call.Env.Owner) + " calls"
	}
	return unknownService
}

// command names the program that a call runs.
func command(call expr) string {
	line := call.Arg(0).Follow()
	name, _ := line.Kid(0).Or(line).Literal()
	if name == "" || strings.Contains(name, " ") {
		return "an external command"
	}
	isWord := func(part expr) bool { return part.Is(tree.String) && part.Text != name && part.Text >= "a" }
	if at := slices.IndexFunc(line.Parts(), isWord); at > 0 && words.In(name, "git docker podman kubectl npm cargo go pip") {
		name += " " + line.Kid(at).Text // its other subcommands may be given another time
	}
	return words.Code(name)
}

// retries reads a loop, a branch or a decorator that makes a call again, a bounded number of times, until it works.
func (r *reader) retries(e expr) {
	attempts, body := attemptsOf(e)
	if attempts == nil || attempts.Figure < 2 {
		return
	}
	call := body.Find(func(k expr) bool { return isOutgoing(k) || k.Called().Has(isOutgoing) })
	subject := "the call to " + service(call.Called().Find(isOutgoing).Or(call))
	if !call.Exists() {
		verb, object := splitCall(body.Env.Named().Name)
		if subject = "an attempt to " + verb + " " + the(object); !words.IsVerb(verb) || object == nil {
			subject = "an attempt"
		}
	}
	if call.Exists() || subject != "an attempt" && (e.Is(tree.Func) || attempts.IsNamed()) ||
		!r.hasRoutes && attempts.IsNamed() {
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
