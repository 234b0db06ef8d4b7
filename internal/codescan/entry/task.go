package entry

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// markedEntry reads a function that a decorator, or its name, makes a command, a job or a hook.
func (f *finder) markedEntry(function *program.Function) {
	self := function.Self()
	e := Entry{At: self, Handler: self, Name: function.Name}
	switch {
	case function.Parent == nil && function.File.Language != tree.Java && function.File.Language != tree.C:
		f.add(Entry{Kind: StartUp, At: self, Handler: self})
	case function.TopLevel:
		return
	case function.Name == "handle" && function.Owner == "Command" && strings.Contains(function.File.Path, "commands/"):
		e.Kind, e.Name, e.Help = Command, strings.TrimSuffix(path.Base(function.File.Path), ".py"), function.Class.Member("help").Text
		f.add(e)
	case function.Name == "ExecuteAsync" && function.Class.Extends("BackgroundService"):
		e.Kind, e.Name = Job, function.Owner
		f.add(e)
	case words.In(function.Name, "@hooks"):
		e.Kind = kindNamed(words.Get(function.Name, "@hooks"))
		f.add(e)
	}
	for _, mark := range self.Marks() {
		if kind := words.Get(mark.Last(), "@entry-marks"); kind != "" && self.Is(tree.Func) {
			e.Kind, e.At = kindNamed(kind), mark
			f.add(marked(e, mark))
		}
	}
}

func kindNamed(name string) Kind {
	return map[string]Kind{"command": Command, "event": Event, "job": Job, "shutdown": Shutdown, "start": StartUp}[name]
}

// marked fills in what a decorator says.
func marked(e Entry, mark expr) Entry {
	label, _ := mark.Field("name", "topics", "queues", "cron").Or(mark.Arg(0)).Literal()
	switch {
	case mark.Last() == "on_event" && label == "startup":
		e.Kind = StartUp
	case e.Kind == Command:
		e.Name, e.Help = cmp.Or(label, strings.ReplaceAll(e.Name, "_", "-")), mark.Field("help").Text
	case e.Kind == Event:
		e.Name = cmp.Or(label, e.Name)
	case e.Kind == Job && strings.Count(label, " ") >= 4:
		e.Cron = label
	case e.Kind == Job:
		unit := cmp.Or(words.UnitOf(mark.Field("timeUnit").Last()), "ms")
		e.Every = mark.Field("fixedRate", "fixedDelay", "every").Or(mark.Arg(0)).Figure().In(unit)
	}
	return e
}

// registration reads a call that hands over a function to be run later.
func (f *finder) registration(e expr) {
	name, first, last := e.Last(), e.Arg(0), e.LastKid()
	add := func(entry Entry, handler expr) {
		if entry.At, entry.Handler = e, handler.Callable(); entry.Handler.Exists() {
			entry.Name = cmp.Or(entry.Name, entry.Handler.Text, handler.Last(),
				strings.TrimSuffix(path.Base(e.Env.File.Path), path.Ext(e.Env.File.Path)))
			f.add(entry)
		}
	}
	switch {
	case !first.Exists():
	case words.In(name, "signal on once add_signal_handler") && len(SignalsIn(first)) > 0:
		add(Entry{Kind: Signal, Name: words.Or(SignalsIn(first))}, last)
	case name == "sigaction" && len(SignalsIn(first)) > 0:
		set := e.Env.Expr(e.Env.Body).Find(func(k expr) bool {
			return k.Is(tree.Pair) && k.Text == "sa_handler" || k.Is(tree.Assign) && k.Kid(0).Last() == "sa_handler"
		})
		add(Entry{Kind: Signal, Name: SignalsIn(first)[0]}, set.LastKid())
	case words.In(name, "Notify NotifyContext") && e.Base() == "signal":
		f.awaitedSignal(e)
	case words.In(name, "addShutdownHook atexit") || e.Dotted() == "atexit.register":
		add(Entry{Kind: Shutdown}, first)
	case name == "setInterval":
		add(Entry{Kind: Job, Every: last.Figure().In("ms")}, first)
	case words.In(name, "scheduleAtFixedRate scheduleWithFixedDelay") && len(e.Kids) == 5:
		add(Entry{Kind: Job, Every: e.Arg(2).Figure().In(words.UnitOf(last.Last()))}, first)
	case words.In(name, "schedule scheduleJob AddFunc CronJob") && strings.ContainsAny(first.Follow().Text, "*@"):
		add(Entry{Kind: Job, Cron: first.Follow().Text}, e.Arg(1))
	case name == "add_job":
		unit := e.Find(func(k expr) bool {
			return k.Is(tree.Pair) && words.UnitOf(k.Text) != "" && strings.HasSuffix(k.Text, "s")
		})
		add(Entry{Kind: Job, Every: unit.Kid(0).Figure().In(words.UnitOf(unit.Text))}, first)
	case words.In(name, "subscribe Subscribe consume") && first.Is(tree.String), name == "on" &&
		words.Split(e.Receiver().Last()).Has("socket"):
		if label, ok := first.Literal(); ok && !words.In(label, "@stream-events") {
			add(Entry{Kind: Event, Name: label}, last)
		}
	default:
		f.commandCall(e)
	}
}

// SignalsIn returns the signals that an expression names, also as a list or as the variable of a loop over one.
func SignalsIn(e expr) (names []string) {
	if d := e.Definition(); d != nil && d.Node.Is(tree.Loop) {
		e = d.Scope.Expr(d.Node.Kids[1])
	} else if d != nil && d.Param == 1 && d.Scope.Name == "" {
		each := d.Scope.Parent.Body.Find(func(n *tree.Node) bool { return n.Last() == "forEach" && n.Arg(0) == d.Scope.Node })
		e = d.Scope.Parent.Expr(each.Receiver())
	}
	for _, part := range append(e.Items(), e) {
		if name := cmp.Or(part.Last(), part.Text); part.Dotted() == "os.Interrupt" {
			names = append(names, "SIGINT")
		} else if words.In(name, "@signals") {
			names = append(names, name)
		}
	}
	return names
}

// awaitedSignal reads Go's signal.Notify: what follows the wait for its channel handles the signal.
func (f *finder) awaitedSignal(notify expr) {
	var signals []string
	for _, arg := range notify.Args() {
		// os.Interrupt is SIGINT.
		signals = append(signals, slices.DeleteFunc(SignalsIn(arg), func(name string) bool { return slices.Contains(signals, name) })...)
	}
	isWait := func(e expr) bool {
		if e.Is(tree.Assign) {
			e = e.Kid(1)
		}
		channel := e.Kid(0).Receiver().Or(e.Kid(0))
		return e.IsPrefix("<-") && (channel.Follow().Node == notify.Node || channel.Last() == notify.Arg(0).Last())
	}
	notify.Env.Named().Body.Walk(func(n *tree.Node) bool {
		block := notify.Env.Expr(n)
		for i, part := range block.Parts() {
			if block.Is(tree.Block) && isWait(part) && len(signals) > 0 && i+1 < len(n.Kids) {
				rest := part.Derive(tree.Block, "", n.Kids[i+1:]...)
				rest.End = n.End
				f.add(Entry{Kind: Signal, Name: words.Or(signals), At: notify, Handler: notify.Env.Expr(rest)})
			}
		}
		if block.Is(tree.Case) && isWait(block.Kid(0).Kid(0)) && len(signals) > 0 && !block.Has(func(k expr) bool {
			return len(SignalsIn(k)) > 0
		}) {
			f.add(Entry{Kind: Signal, Name: words.Or(signals), At: notify, Handler: block.Kid(1)})
		}
		return true
	})
}

// branches reads an if, a switch or a loop that picks its work by route, command or tick.
func (f *finder) branches(e expr) {
	switch {
	case e.Is(tree.If):
		f.dispatch(e.Kid(0), e.Kid(1))
	case e.Is(tree.Loop) && e.Text == "each":
		f.ticking(e.Kid(1), e.Kid(2))
	case e.Is(tree.Loop):
		f.pausing(e)
	case e.Is(tree.Switch):
		for _, arm := range e.Parts()[1:] {
			f.dispatch(CaseCondition(e, arm), arm.Kid(1))
			f.ticking(arm.Kid(0).Kid(0).Kid(0), arm.Kid(1))
		}
	}
}

// CaseCondition returns the condition on which a switch takes an arm. It is absent for the default.
func CaseCondition(whole, arm program.Expr) program.Expr {
	var condition *tree.Node
	for _, value := range arm.Kids[0].Kids {
		if !whole.Kid(0).Is(tree.Bool) {
			value = value.Derive(tree.Binary, "==", whole.Kids[0], value)
		}
		if condition != nil {
			value = value.Derive(tree.Binary, "||", condition, value)
		}
		condition = value
	}
	return whole.Env.Expr(condition)
}

func (f *finder) ticking(channel, block expr) {
	if channel.Is(tree.Member) && channel.Text == "C" {
		channel = channel.Kid(0)
	}
	if ticker := channel.Follow(); words.In(ticker.Dotted(), "time.Tick time.NewTicker") && ticker.Is(tree.Call) {
		f.add(Entry{Kind: Job, Name: block.Env.Named().Name, Every: ticker.Arg(0).Figure(), At: ticker, Handler: block})
	}
}

// pausing reads a loop that has no end of its own, and sleeps for a named time on each turn.
func (f *finder) pausing(loop expr) {
	pause := loop.Kid(2).LastKid()
	if loop.Kid(1).IsOp("!") && loop.Kid(1).Kid(0).Last() == "wait" {
		pause = loop.Kid(1).Kid(0)
	}
	every := pause.Arg(0).Figure()
	if words.In(pause.Last(), "@sleeps") && every.IsNamed() && !loop.Kid(1).Is(tree.Binary) && !every.Name().Has("retry backoff") {
		every.In(words.Get(pause.Last(), "@sleeps"))
		f.add(Entry{Kind: Job, Name: cmp.Or(loop.Env.Named().Name, every.Origins[0].Name), Every: every, At: pause, Handler: loop.Kid(2)})
	}
}

func (f *finder) dispatch(condition, block expr) {
	var methods []string
	target := ""
	for _, part := range condition.Split("&&") {
		left, right, negated := part.Split("||")[0].Equality()
		if !left.Exists() || negated {
			continue
		}
		if named := right.Follow(); named.Is(tree.String) {
			right = named
		}
		switch subject := words.Split(left.Dotted()); {
		case subject.Last() == "method":
			methods = MethodsIn(part)
		case len(SignalsIn(right)) > 0:
			f.add(Entry{Kind: Signal, Name: SignalsIn(right)[0], At: condition, Handler: block})
		case !right.Is(tree.String) || right.Text == "" || len(right.Kids) > 0:
		case right.Text[0] == '/' && words.In(subject.Last(), "path pathname url"):
			target = right.Text
		case words.Split(block.Env.Name).Has("help usage completion completions"):
			// It only tells of the commands.
		case right.Text[0] != '-' && words.In(subject.Last(), "command subcommand argv") && !strings.Contains(right.Text, " "):
			f.add(Entry{Kind: Command, Name: right.Text, At: condition, Handler: block, chooser: block.Env.Name + " " + left.Dotted()})
		}
	}
	if verb, ok := strings.CutPrefix(block.Env.Name, "do_"); ok && words.In(verb, "@http-methods") {
		methods = []string{verb}
	}
	if target != "" && len(methods) > 0 {
		// A branch that only hands the request on is served by what it calls.
		handler, call := block, block.Kid(0)
		if call.Is(tree.Return) {
			call = call.Kid(0)
		}
		if len(block.Kids) == 1 && call.Callee().Exists() && !call.Has(func(k expr) bool {
			return k.Is(tree.Number) || k.Is(tree.Object)
		}) {
			handler = call.Callee()
		}
		f.addRoute(condition, methods, []string{target}, Entry{At: condition, Handler: handler})
	}
}
