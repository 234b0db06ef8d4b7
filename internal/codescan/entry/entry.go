// Package entry finds the ways into a program: its routes, commands, jobs, events and signals.
//
// The names by which a framework is known are in words/data/frameworks.txt.
package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

type expr = program.Expr

// Kind says what sets an entry point off.
type Kind uint8

// The kinds of entry point.
const (
	Route Kind = iota
	Command
	// Action is a function that a page calls on the server, as in Next.js.
	Action
	// Event is a named message to which a handler subscribes.
	Event
	Job
	Signal
	Shutdown
	StartUp
	// API is an exported function of a library.
	API
)

// Entry is a way into the program.
type Entry struct {
	Kind Kind
	// Name is "POST /loans/{id}" for a route, and "SIGINT or SIGTERM" for a signal.
	Name string
	// Method is "ANY" for a route that takes all.
	Method, Path string
	// At registers the entry point. Handler is a function or a branch of one, and is absent where a library does the work.
	At, Handler expr
	// Alias is the same route under its shortest path, where its router is mounted more than once. It is nil for that one.
	Alias *Entry
	// View is the class that serves a route, and Generic what its framework then does: "list", "create".
	View    *program.Class
	Generic string
	// Middleware is what runs before the handler, outermost first, with the decorators of the handler and its class.
	Middleware []Middleware
	// Help is what the registration says that the entry point does.
	Help string
	// Every is a job's period, and Cron its schedule.
	Every *program.Value
	Cron  string
	// Unsure marks a route or command whose name may lack a part, as it was not followed up to the program itself.
	Unsure bool
	// chooser names the value by which a branch picks a command.
	chooser string
}

// Middleware is something that a request passes on its way to a handler.
type Middleware struct {
	program.Expr
	// When is the condition on which it is installed. It is absent if there is none.
	When expr
}

// Main returns the code that says most about the entry point.
func (e *Entry) Main() program.Expr {
	if !e.Handler.Exists() && e.View != nil {
		return e.View.Expr()
	}
	return e.Handler.Or(e.At)
}

// Body returns the statements that serve the entry point.
func (e *Entry) Body() program.Expr {
	if e.Handler.Is(tree.Func) {
		return e.Handler.Run(e.View)
	}
	return e.Handler
}

type finder struct {
	*program.Program
	entries []*Entry
	routers
	commands
	// registrars remembers registersForCaller. unrolling marks the scan of a loop for one of its items.
	registrars map[*program.Function]bool
	unrolling  bool
}

// Find returns a program's entry points, and the routes whose paths are only known when it runs.
func Find(p *program.Program) (entries []*Entry, unplaced []program.Expr) {
	f := &finder{
		Program: p, routers: newRouters(), registrars: map[*program.Function]bool{},
		commands: commands{groups: map[*tree.Node]membership{}, roots: map[*tree.Node]bool{}},
	}
	for _, function := range p.Functions {
		f.markedRoutes(function)
		f.markedEntry(function)
		if function.Parent == nil {
			f.fileRoutes(function)
			f.urlPatterns(function)
		}
		f.scan(function.Expr(function.Body), function.Expr(nil))
	}
	f.listedCommands()
	f.placeCommands()
	f.prefixControllers()
	f.placeRoutes()
	f.describedRoutes()
	f.addLibraryAPI()
	slices.SortStableFunc(f.entries, func(a, b *Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	return f.entries, f.unplacedRoutes()
}

// scan looks at the statements of one function. when is the condition around them.
func (f *finder) scan(e, when expr) {
	switch {
	case e.Is(tree.Call):
		f.hasApplication = f.hasApplication || words.In(e.Last(), "@applications") || e.Base() == "gin"
		f.routerCall(e, when)
		f.registration(e)
		if e.Env == e.Env.Env && len(e.Kids) > 2 && e.Has(isPath) && f.registersForCaller(e.Callee().Function()) {
			f.scan(e.Called(), when)
		}
		if items := e.Receiver(); e.Last() == "forEach" && hasRouterCall(e.Arg(0)) {
			for _, item := range items.Items() {
				f.scan(e.Arg(0).Run(nil, item), when)
			}
		}
	case e.Is(tree.Loop) && e.Text == "each" && !f.unrolling && hasRouterCall(e.Kid(2)):
		f.unrolling = true
		for _, item := range e.Kid(1).Items() {
			f.scan(e.Env.With(e.Kids[0], item).Expr(e.Kids[2]), when)
		}
		f.unrolling = false
	case e.Is(tree.List) && e.Language() == tree.Python:
		f.handlerPair(e)
	case e.Is(tree.Object):
		f.declaredCommand(e)
		f.declaredRoute(e)
	}
	f.branches(e)
	for i, part := range e.Parts() {
		switch {
		case part.Is(tree.Func) || part.Is(tree.Class):
		case e.Is(tree.If) && i == 1:
			f.scan(part, e.Kid(0))
		case e.Is(tree.If) && i == 2:
			f.scan(part, e.Kid(0).Negate())
		default:
			f.scan(part, when)
		}
	}
}

// add keeps an entry point that is not a route. A second signal for the same handler joins the first.
func (f *finder) add(e Entry) {
	if e.At.Env.File.InBrowser && e.Kind != Action && e.Kind != API {
		return
	}
	if !e.Handler.Exists() {
		e.Handler = e.At.Kid(-1)
	}
	if last := len(f.entries) - 1; last >= 0 && e.Kind == Signal && f.entries[last].Kind == Signal &&
		f.entries[last].Handler.Node == e.Handler.Node {
		if !strings.Contains(f.entries[last].Name, e.Name) {
			f.entries[last].Name += " or " + e.Name
		}
		return
	}
	f.entries = append(f.entries, &e)
}

// addLibraryAPI takes the exported functions for the entry points of a program that has no routes or commands.
func (f *finder) addLibraryAPI() {
	if slices.ContainsFunc(f.entries, func(e *Entry) bool { return e.Kind <= Action }) {
		return
	}
	taken := map[*tree.Node]bool{}
	for _, e := range f.entries {
		taken[e.Handler.Node] = true
	}
	for _, function := range f.Functions {
		if isPublic(function) && !taken[function.Node] {
			name := function.Name
			if function.IsConstructor() {
				name = function.Owner
			} else if function.Owner != "" {
				name = function.Owner + "." + name
			}
			f.add(Entry{Kind: API, Name: name, At: function.Self(), Handler: function.Self()})
		}
	}
}

func isPublic(f *program.Function) bool {
	if f.TopLevel || f.Name == "" || f.File.Package == "main" || !f.Parent.TopLevel || f.Node.Mark("Bean", "Override") != nil {
		return false
	}
	if f.Class != nil && !f.Class.Node.Decl.Exported && f.File.Language != tree.JavaScript {
		return false
	}
	// A Python module that lists its public names has no others.
	if listed := f.Top().Definitions("__all__"); len(listed) > 0 {
		return f.Node.Decl.Exported && listed[0].Node.Find(func(n *tree.Node) bool { return n.Text == cmp.Or(f.Owner, f.Name) }) != nil
	}
	return f.Node.Decl.Exported
}
