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

// task states what a job, a signal or a function of a library is for.
func (w *walker) task() {
	f := w.find(nil, w.entry.Main(), w.entry.At)
	f.main = w.entry.Kind != entry.Signal
	switch w.entry.Kind {
	case entry.API:
		f.response = w.documented()
	case entry.Signal, entry.Shutdown:
		parts := []string{w.work(), w.stopping(f)}
		f.response = words.And(slices.DeleteFunc(parts, func(part string) bool { return part == "" }))
	case entry.Job:
		work := w.work()
		if every := w.entry.Every; work != "" && every != nil && every.IsTime() && (every.Unit != "ms" || every.Figure >= 100) {
			f.response, f.origins = work+" every "+strings.TrimPrefix(figure(every), "1 "), every.Origins
		} else if work != "" && w.entry.Cron != "" {
			f.response = work + " on the cron schedule " + words.Code(w.entry.Cron)
		}
	}
	if f.response != "" {
		w.keep(f)
	}
}

// work words the first thing that a task always does, or returns "".
// It leaves out a bare "delete the packet", as the records that a job deletes are only those that its query finds.
func (w *walker) work() string {
	named := func(identifier string) string {
		verb, object := splitCall(identifier)
		isAct := words.In(verb, "@action-verbs") || words.Get(verb, "@effect-verbs") == "delete"
		return pick(isAct && (len(object) > 1 || object != nil && words.In(verb, "flush purge")), verb+" "+the(object), "")
	}
	work := named(w.entry.Handler.Text)
	for _, s := range w.steps {
		if s.Is(tree.Call) && s.depth == 0 && s.exit == nil && w.isCertain(s.place) {
			work = cmp.Or(work, named(s.Last()))
		}
	}
	return work
}

// documented words an exported function by its doc comment. Getters and constructors are plumbing.
func (w *walker) documented() string {
	function := w.entry.Handler.Function()
	purpose, size := w.purpose(), 0
	function.Walk(func(expr) { size++ })
	verb, _, _ := strings.Cut(purpose, " ")
	isAbstract := function.Body.Kid(0).Is(tree.Throw) || len(function.Body.Kids) == 0 && function.Class != nil
	isPlumbing := size < 25 && words.In(verb, "return get set report") ||
		words.In(words.Split(function.Name).First(), "new string error unwrap")
	if isAbstract || isPlumbing || w.isProgram || function.IsConstructor() || strings.Contains(function.Node.Decl.Doc, "Deprecated") ||
		len(strings.Fields(purpose)) < 4 || strings.Contains(purpose, "(") {
		return ""
	}
	names := []string{function.Node.Decl.Self}
	for _, param := range function.Params() {
		names = append(names, param.Kids[0].Text)
	}
	return words.MarkNames(purpose, names)
}

// stopping words how a handler shuts the program down, or returns "" if it does not.
func (w *walker) stopping(f *finding) string {
	var grace *program.Value
	drains, ends := false, false
	for _, s := range w.steps {
		isServer := words.Split(s.Receiver().Last()).Has("server app httpd")
		drains = drains || isServer && words.In(s.Last(), "close Shutdown")
		ends = ends || words.In(s.Dotted(), "@exits") || isServer && words.In(s.Last(), "shutdown stop Close")
		// Or it tells a loop to end.
		flag := words.Split(pick(s.Is(tree.Assign), s.Kid(0), s.Receiver()).Last())
		ends = ends || s.depth == 0 && flag.Has("@stop-flags") && (s.Is(tree.Assign) || words.In(s.Last(), "set Store"))
		if s.Last() == "setTimeout" && s.Arg(0).Has(func(e expr) bool { return words.In(e.Dotted(), "@exits") }) {
			grace = s.Arg(1).Figure().In("ms")
		}
		if words.In(s.Last(), "WithTimeout awaitTermination") {
			grace = cmp.Or(s.Arg(1).Figure(), s.Arg(0).Figure().In(words.UnitOf(s.Arg(1).Last())))
		}
	}
	// What follows the wait for a signal in main is the end of the program.
	ends = ends || w.entry.Handler.Is(tree.Block) && w.entry.Handler.Env.Name == "main" &&
		w.entry.Handler.End == w.entry.Handler.Env.Body.End
	if !drains && !ends && grace == nil {
		return ""
	}
	drains = drains && !slices.ContainsFunc(w.steps, func(s step) bool { return s.Last() != "setTimeout" && s.Has(cutsConnections) })
	// Node's close returns at once, so an exit that is not in its callback does not wait.
	isHasty := func(s step) bool {
		return s.Last() == "close" && len(s.Args()) == 0 && words.Split(s.Receiver().Last()).Has("server")
	}
	drains = drains && (!ends || !w.entry.At.Language().IsScript() || !slices.ContainsFunc(w.steps, isHasty))
	response := "shut down" + pick(drains, " after finishing the requests in progress", "")
	if grace != nil && grace.IsTime() {
		response, f.origins = response+", waiting at most "+figure(grace), grace.Origins
	}
	// That a signal stops a server or a script goes without saying.
	isPlain := w.entry.Kind == entry.Shutdown || w.hasRoutes || w.entry.At.Language().IsScript()
	return pick(isPlain && grace == nil && !drains, "", response)
}

// cutsConnections reports whether a call ends clients' connections, whatever they are in the middle of.
func cutsConnections(e expr) bool {
	return e.Is(tree.Call) && (e.Last() == "closeAllConnections" ||
		words.In(e.Last(), "end destroy") && words.In(e.Receiver().Last(), "conn connection socket sock"))
}
