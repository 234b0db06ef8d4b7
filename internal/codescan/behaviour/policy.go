package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// policy states the limits that a library is told to keep, wherever that is done: timeouts, retries, rates and sizes.
func (r *reader) policy(e expr) {
	switch {
	case e.Is(tree.If):
		if s := e.Kid(0).Split("&&")[0].Setting(); s != nil {
			r.uses[s] = append(r.uses[s], e)
		}
		r.retries(e)
	case e.Is(tree.Loop), e.Is(tree.Func):
		r.retries(e)
		for _, mark := range e.Marks() {
			r.rateLimit(mark)
		}
	case e.Is(tree.Call), e.Is(tree.Object):
		r.timeout(e)
		r.rateLimit(e)
		r.hashing(e)
		if words.In(e.Dotted(), "@body-limits") {
			r.bodyLimit(e, e.Field("limit").Or(e.LastKid()))
		} else if e.Is(tree.Call) {
			r.bodyLimit(e, e.Field("bodyLimit"))
		}
		if v := e.Field("limits").Field("fileSize").Figure().In("bytes"); v != nil {
			r.state(limits, words.Clause{Subject: "an uploaded file", Verb: "exceed", Rest: figure(v)}, "reject the request", e, v)
		}
	case e.Is(tree.Assign) && e.Kid(0).Last() == "MAX_CONTENT_LENGTH":
		r.bodyLimit(e, e.Kid(1))
	}
}

func (r *reader) state(area string, condition words.Clause, response string, at expr, values ...*program.Value) {
	var conditions []claim
	if condition.Subject != "" {
		conditions = []claim{{Clause: condition, role: exact, adverse: true}}
	}
	f := newFinding(conditions, at)
	f.area, f.response, f.origins = area, response, claim{}.from(values...).origins
	f.topic = cmp.Or(condition.Subject+condition.Verb, response[:strings.IndexAny(response+"0", "0123456789")])
	for _, o := range f.origins {
		r.stated[o.At.Node] = true
	}
	r.keep(f)
}

const (
	outside = "Other services"
	limits  = "Limits"
)

func (r *reader) timeout(e expr) {
	unit := pick(e.Language() == tree.Python, "seconds", "ms")
	call := e
	late := func(given expr, verb string) {
		if v := given.Figure().In(unit); v != nil && v.IsTime() && v.Figure > 0 && r.isClear(service(call, v)) {
			r.state(outside, words.Clause{Subject: service(call, v), Verb: verb, Negated: true, Rest: "within " + figure(v)},
				"abandon the call", e, v)
		}
	}
	isAborted := e.Dotted() == "setTimeout" && e.Arg(0).Has(func(k expr) bool { return k.Last() == "abort" })
	switch name := words.Split(e.Last()); {
	case isOutgoing(e), e.Text == "http.Client", e.Dotted() == "axios.create", words.In(e.Dotted(), "httpx.Client httpx.AsyncClient"):
		late(e.Field("timeout", "signal"), "respond")
	case e.Text == "http.Server":
		if v := e.Field("ReadTimeout", "ReadHeaderTimeout").Figure(); v != nil && v.IsTime() {
			what := pick(e.Field("ReadTimeout").Exists(), "its request", "the headers of its request")
			r.state(limits, words.Clause{Subject: "a client", Verb: "take", Rest: "more than " + figure(v) + " to send " + what},
				"close the connection", e, v)
		}
	case !e.Is(tree.Call) || !name.Has("timeout"):
	case isAborted, e.Dotted() == "context.WithTimeout":
		if call = e.Env.Expr(e.Env.Body).Find(isOutgoing); call.Exists() {
			late(e.Arg(1), "respond")
		}
	case name.Has("read so") && !words.Split(e.Receiver().Last()).Has("server"),
		e.Last() == "timeout" && words.Split(e.Dotted()).Has("client request"):
		late(e.Arg(0), "respond")
	case name.Has("connect"):
		late(e.Arg(0), "connect")
	case e.Dotted() == "server.setTimeout":
		if v := e.Arg(0).Figure().In(unit); v != nil {
			r.state(limits, words.Clause{Subject: "a connection", Verb: "be", Rest: "idle for " + figure(v)}, "close the connection", e, v)
		}
	}
}

func (r *reader) rateLimit(e expr) {
	most, window := e.Field("max", "limit").Figure(), e.Field("windowMs", "timeWindow").Figure().In("ms")
	if e.Last() == "Throttle" {
		most, window = e.Field("default").Field("limit").Figure(), e.Field("default").Field("ttl").Figure().In("ms")
	}
	if count, period, ok := strings.Cut(strings.Replace(e.Arg(0).Text, " per ", "/", 1), "/"); ok && e.Dotted() == "limiter.limit" &&
		words.UnitOf(period) != "" {
		most = e.Env.Expr(e.Derive(tree.Number, count)).Figure()
		window = &program.Value{Kind: tree.Number, Quantity: words.Quantity{Figure: 1, Unit: words.UnitOf(period)}}
	}
	hasExceptions := e.Field("skip", "skipIf", "allowList", "exempt_when").Exists() || e.Field("skipFailedRequests").IsTrue()
	isUnsure := window != nil && window.Unit == "ms" && window.Figure < 1000 // some versions count in seconds
	if most == nil || window == nil || isUnsure || e.Is(tree.Object) || hasExceptions {
		return
	}
	requests := pick(e.Field("skipSuccessfulRequests").IsTrue(), " failed requests", " requests")
	c := claim{role: exact, adverse: true, Clause: words.Clause{Subject: "a client", Verb: "send",
		Rest: "more than " + most.String() + requests + " in " + figure(window)}}
	if slices.ContainsFunc(e.Env.Expr(e.Env.Body).Parts(), func(k expr) bool {
		return k.Dotted() == "app.use" && k.Arg(0).Node == e.Node
	}) {
		r.state(limits, c.Clause, "reject the request with status 429", e, most, window)
		return
	}
	for _, route := range r.entries {
		for _, m := range route.Middleware {
			if m.Follow().Node != e.Node || route.Unsure {
				continue
			}
			w := &walker{reader: r, entry: route}
			if conditions, ok := w.conditions(step{place: place{guards: []guard{{expr: m.When}}}}, pick(m.When.Exists(), 1, 0), false); ok {
				f := w.find(append(conditions, c.from(most, window)), e, m.Expr)
				f.response, f.refusal = "reject "+target+" with status 429", true
				r.keep(f)
			}
		}
	}
}

func (r *reader) bodyLimit(at, given expr) {
	if v := given.Figure().In("bytes"); v != nil && !v.IsTime() {
		f := newFinding([]claim{exceeding(words.Name{"request", "body"}, ">", v).from(v)}, at)
		f.response, f.refusal, f.area = "reject "+target, true, limits
		for _, e := range r.entries {
			if e.Kind == entry.Route && !e.Unsure && (e.Handler.Function() == at.Env.Function || slices.Contains(r.limited[at.Node], e) ||
				e.At.Has(func(k expr) bool {
					return k.Node == at.Node
				})) {
				f.cases, f.area = append(f.cases, occurrence{e, f.cases[0].sources}), ""
			}
		}
		if f.topic = "request body"; len(f.cases) > 1 {
			f.cases, f.topic = f.cases[1:], ""
		} else if r.hasRoutes && at.Language() == tree.Go && !at.Env.Expr(at.Env.Body).Has(passesOn) {
			return // it is no middleware, and which requests it limits is not known
		}
		r.keep(f)
	}
}

func (r *reader) hashing(e expr) {
	method := words.Get(e.Dotted(), "@password-hashes")
	if method != "" && (e.Has(func(k expr) bool { return words.Split(k.Text).Has("password") }) ||
		words.Split(e.Env.Named().Name).Has("password")) {
		r.state("Authentication", words.Clause{}, "hash passwords with "+method, e)
	}
}

// lifetimes states how long things last, by the constants and settings that are named for it.
func (r *reader) lifetimes() {
	lasting := func(identifier string, v *program.Value, at expr) {
		name, _ := words.Split(identifier).Unit()
		thing := name.Without("expiration expiry expire expires ttl lifetime in default")
		if thing.Has("access refresh reset") && !thing.Has("token") {
			thing = append(thing, "token")
		}
		isSpan := v != nil && v.IsTime() && v.Figure > 0 && name.Has("expiration expiry expire expires ttl lifetime")
		if thing = thing.Without(pick(len(thing) > 2, "jwt", "")); isSpan && !thing.Has("before after") && thing.Readable() &&
			words.In(thing.Last(), "@expiring") && !r.stated[at.Node] && isSpelt(thing) && len(thing) <= 3 &&
			!thing.Only("token key link lease") {
			r.state(limits, words.Clause{}, "let each "+thing.String()+" expire after "+figure(v), at, v)
		}
	}
	for _, s := range r.Settings {
		lasting(s.Name, s.Default(), s.At)
	}
	for _, limit := range r.Limits() {
		if o := limit.Origins[0]; words.Split(o.Name).Has("expiration expiry expire expires ttl lifetime") && r.mentionsOf(o.Name) > 1 {
			lasting(o.Name, limit, o.At)
		}
	}
}

func passesOn(e expr) bool { return e.Last() == "ServeHTTP" }

// mentionsOf counts the places at which a name stands, its declaration among them. One in quotes stands for a string.
func (r *reader) mentionsOf(name string) int {
	if r.mentions == nil {
		r.mentions = map[string]int{}
		for _, f := range r.Functions {
			f.Walk(func(e expr) {
				if e.Is(tree.Name) || e.Is(tree.Member) {
					r.mentions[e.Text]++
				} else if e.Is(tree.String) && !strings.Contains(e.Text, " ") {
					r.mentions[words.Quote(e.Text)]++
				}
			})
		}
	}
	return r.mentions[name]
}
