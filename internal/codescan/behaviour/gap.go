package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
)

// gap recommends what a statement lacks: a timeout, or an answer to a failure.
func (r *reader) gap(e expr) {
	switch {
	case e.Is(tree.Try):
		r.swallowed(e)
	case e.Is(tree.Block) && e.Language() == tree.Go:
		for _, s := range e.Parts() {
			if call := pick(s.Is(tree.Async), s.Kid(0), s); isOutgoing(call) ||
				call.Is(tree.Call) && words.In(call.Dotted(), "@lasting-calls") ||
				isLasting(call) && !words.Split(call.Dotted()).Has("response json error") && call.Callee().Exists() &&
					call.Callee().Decl.Fails {
				r.draft.Recommend("The error from "+words.Code(call.Dotted())+" is ignored. Say what happens when it fails.", s.Source())
			}
		}
	case e.Last() == "catch" && e.Arg(0).Is(tree.Func) && len(e.Arg(0).Kid(0).Kids) == 0 && isLasting(e.Receiver()):
		r.ignored(e.Receiver(), e)
	case isOutgoing(e) && !isTimed(e):
		r.untimed = append(r.untimed, e)
	}
}

// recommendTimeouts names each call that has no timeout or, where that is the program's habit, all of them at once.
func (r *reader) recommendTimeouts() {
	const few = 3
	for _, call := range r.untimed {
		subject := "The " + words.Code(call.Dotted()) + " call" + strings.TrimPrefix(" to "+service(call), " to "+unknownService) + " has"
		if len(r.untimed) > few {
			subject = english.Counted(len(r.untimed), "call") + " to other services have"
		}
		r.draft.Recommend(subject+" no timeout. Say how long to wait, and what happens then.", call.Source())
	}
}

// isTimed reports whether a call may have a timeout: its own, one among options that it is handed, or its module's.
func isTimed(call expr) bool {
	if !words.In(call.Dotted(), "@outgoing-calls") {
		// A client may be given its timeout wherever it is made.
		made := call.Receiver().Follow()
		return made.Dotted() != "HttpClient.newHttpClient" || call.Env.Top().Self().Has(func(e expr) bool { return e.Last() == "timeout" })
	}
	mentions := func(e expr) bool { return !e.Is(tree.String) && words.Split(e.Text).Has("timeout signal deadline") }
	hasOptions := call.Language().IsScript() && call.Arg(1).Is(tree.Name) || call.Has(func(e expr) bool { return e.IsPrefix("...") })
	isRelative := call.Language().IsScript() && service(call) == unknownService && !strings.HasPrefix(call.Arg(0).Follow().Text, "http")
	return hasOptions || isRelative || call.Has(mentions) || call.Base() == "axios" && call.Env.Top().Self().Has(mentions)
}

// swallowed reports a catch that does nothing, around a call whose failure matters.
func (r *reader) swallowed(try expr) {
	for _, catch := range try.Parts()[1:] {
		isBroad := len(catch.Kid(0).Kids) == 0 || catch.Kid(0).Has(func(e expr) bool { return words.In(e.Last(), "@broad-errors") })
		if !catch.Is(tree.Catch) || len(catch.Kid(1).Kids) > 0 || !isBroad {
			continue
		}
		if call := try.Kid(0).Find(isLasting); call.Exists() {
			r.ignored(call, try)
		}
	}
}

// isLasting reports whether a call changes or fetches something outside the process.
func isLasting(e expr) bool {
	return isOutgoing(e) || e.Is(tree.Call) && words.In(words.Split(e.Last()).First(), "@lasting-verbs") &&
		(e.Receiver().Exists() || len(words.Split(e.Last())) > 1 || e.Callee().Exists())
}

func (r *reader) ignored(call, at expr) {
	name := strings.TrimLeft(call.Receiver().Last()+"."+call.Last(), ".")
	r.draft.Recommend("A failure of "+words.Code(name)+" is caught and ignored. Say what happens when it fails.", at.Source())
}

// uncheckedInput recommends a check for the values of a request that the handler stores, and that no condition looks at.
func (w *walker) uncheckedInput() {
	if w.entry.Kind != entry.Route || w.entry.Method == "GET" || len(w.schemas) > 2*len(w.entry.Middleware) {
		return
	}
	tested := map[string]bool{}
	for _, s := range w.steps {
		for _, g := range s.guards {
			g.Walk(func(n *tree.Node) bool {
				tested[words.Split(n.Text).Key()] = true
				return g.reason != caught
			})
		}
	}
	var names []string
	var places []draft.Source
	for _, value := range w.storedValues() {
		if name := rawInput(value); name != "" && !tested[words.Split(name).Key()] && !slices.Contains(names, words.Code(name)) {
			names, places = append(names, words.Code(name)), append(places, value.Source())
			if d := value.Definition(); value.Is(tree.Name) {
				places = append(places, d.Scope.Expr(d.Node).Source())
			}
		}
	}
	if len(names) > 0 {
		finding := words.Code(strings.TrimPrefix(w.entry.Name, "ANY ")) + " stores " + words.And(names) + " without a check."
		w.draft.Recommend(finding+" Say which values are valid, and what happens to the others.", places...)
	}
}

// storedValues returns what the handler itself stores, and the values that it gives the fields of that.
// What it hands to a function of the program may be checked there.
func (w *walker) storedValues() (values []expr) {
	for _, e := range w.done {
		if e.depth > 0 || e.Callee().Exists() || e.verb != "store" && e.verb != "create" {
			continue
		}
		for _, record := range append(e.Parts()[1:], e.Receiver(), e.expr) {
			values = append(values, record)
			for _, field := range record.Follow().Parts() {
				values = append(values, pick(field.Is(tree.Pair), []expr{field.Kid(0)}, nil)...)
			}
			for _, s := range w.steps {
				if s.Is(tree.Assign) && s.depth == 0 && record.Is(tree.Name) && s.Kid(0).Is(tree.Member) &&
					s.Kid(0).Kid(0).Text == record.Text {
					values = append(values, s.Kid(1))
				}
			}
		}
	}
	return values
}

// rawInput returns the name of a value that is as the client sent it, or "".
func rawInput(value expr) string {
	if d := value.Definition(); value.Is(tree.Name) && d != nil && d.Node.Mark("RequestParam", "QueryParam", "FormParam") != nil {
		return value.Text
	}
	switch given := value.Follow(); {
	case given.Is(tree.Call):
		return pick(given.Arg(0).Is(tree.String) && words.In(given.Last(), "@input-calls") && isInput(given), given.Arg(0).Text, "")
	case given.Is(tree.Name), given.Kid(0).Class() != nil && given.Language() != tree.Go:
		return "" // a declared type may have rules that are not known
	default:
		holder := words.Split(given.Kid(0).Follow().Dotted())
		isBody := holder.Has("body form json loads") && !holder.Has("cleaned validated")
		return pick(isBody, given.Last(), "")
	}
}
