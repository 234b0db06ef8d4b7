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

// details states what happens only on some condition, and the changes of state and of figures besides the main effect.
func (w *walker) details() {
	worded := map[*tree.Node]bool{}
	for _, e := range w.done {
		worded[e.Node] = e.verb == "set" || e.outward || e.verb == "delete" && e.object != nil && e.depth <= 1
		if worded[e.Node] && !w.stated[e.Node] && e.object.Key() != "email" && (e.verb != "set" || len(e.object) > 0 || !w.hasRoutes) {
			w.detail(e.step, e.String(), e.verb == "set" && w.entry.Kind > entry.Action, nil)
		}
	}
	for i, s := range w.steps {
		hasEffect := slices.ContainsFunc(w.steps[max(i-s.inner, 0):i+1], func(inner step) bool { return worded[inner.Node] })
		switch last := len(s.guards) - 1; {
		case s.exit != nil || s.isMiddleware || w.stated[s.Node] || hasEffect:
		case s.Is(tree.Assign):
			for _, e := range append(fieldsGiven(s.expr), s.expr) {
				response, v := assignment(e)
				w.detail(s, response, v.IsNamed(), v)
			}
		case s.Is(tree.Call) && last >= 0 && s.guards[last].reason == enclosing && s.guards[last].Env == s.Env:
			w.detail(s, action(s.expr), false, nil)
		}
	}
}

// detail keeps a response with all of its conditions. One that does not stand alone needs a condition that someone decided on.
func (w *walker) detail(s step, response string, standsAlone bool, v *program.Value) {
	if response == "" {
		return
	}
	cause := w.sharedCause(&s)
	conditions, ok := w.conditions(s, len(s.guards), true)
	if conditions = withoutImplied(append(cause, conditions...)); !ok || !isCoherent(conditions) ||
		!w.isWorthDetailing(s, conditions, standsAlone || cause != nil) {
		return
	}
	f := w.find(conditions, s.expr)
	for _, g := range s.guards {
		if g.reason == enclosing {
			f.cite(g.expr)
		}
	}
	if enum := s.LastKid().Argument().EnumOf(); enum.Exists() {
		f.origins = append(f.origins, origin(enum))
	}
	if w.entry.Kind == entry.API && len(conditions) > 0 && words.In(words.Split(w.entry.Name).Last(), "@cycles") {
		f.cases[0].entry = nil // a control loop runs all the time
	}
	f.response, f.origins = response, append(f.origins, claim{}.from(v).origins...)
	f.valid = slices.ContainsFunc(s.guards, func(g guard) bool { return g.reason == notRefused }) && cause == nil
	w.keep(f)
}

// sharedCause returns the condition of a refusal that a step is on the way to, and takes it out of the step's guards.
// The refusal's message may word what the code does not.
func (w *walker) sharedCause(s *step) []claim {
	for i, g := range s.guards {
		at := slices.IndexFunc(w.steps, func(other step) bool {
			return other.exit != nil && len(other.guards) > i && other.guards[len(other.guards)-1].Node == g.Node
		})
		if at < 0 || g.reason != enclosing {
			continue
		}
		if cause := w.ownConditions(g, *w.steps[at].exit, false); cause != nil {
			s.guards = slices.Clone(s.guards)
			s.guards[i].reason = notRefused
			return cause
		}
	}
	return nil
}

// isWorthDetailing reports whether a step hangs on something that its authors decided on: a switch, a state or a named figure.
func (w *walker) isWorthDetailing(s step, conditions []claim, standsAlone bool) bool {
	has := func(test func(claim) bool) bool { return slices.ContainsFunc(conditions, test) }
	var (
		isEnclosed = slices.ContainsFunc(s.guards, func(g guard) bool { return g.reason == enclosing })
		hasState   = has(func(c claim) bool { return c.role == state })
		hasFigure  = has(func(c claim) bool { return c.role == exact && len(c.origins) > 0 && !strings.Contains(c.Rest, `"`) })
		hasFeature = has(func(c claim) bool { return c.role == feature && (!c.Negated || c.literal) })
	)
	switch kind := w.entry.Kind; {
	case kind == unreached && !hasFigure, kind == entry.Signal:
		return false
	case s.Language() == tree.C:
		return hasState || hasFigure || len(conditions) > 0 && (standsAlone || actuation(s.expr) != "")
	case kind == entry.StartUp, kind == unreached, s.depth > pick(hasFigure || s.Is(tree.Assign), 2, 1),
		kind == entry.Command && !hasFigure,
		s.depth > 0 && has(func(c claim) bool { return c.Subject == "the status" }),
		has(func(c claim) bool { return c.role == rough && !hasFigure || len(c.or) > 0 }):
		return false
	}
	isAlways := len(conditions) == 0 && s.depth <= 1 && !s.looping && w.entry.Kind != entry.Job
	return (isEnclosed || standsAlone) && (hasFeature || hasState || hasFigure) || standsAlone && isAlways
}

// action words a call by its name, if that is a verb which we know with its object, or a device with what is done to it.
func action(call expr) string {
	if moved := actuation(call); moved != "" {
		return moved
	}
	verb, object := splitCall(call.Last())
	if name := words.Split(call.Last()); call.Language() == tree.C && len(name) > 1 && !words.In(verb, "@action-verbs") {
		verb, object = splitCall(strings.Join(name[1:], "_")) // after the name of its module
	}
	if object == nil && len(words.Split(call.Last())) == 1 {
		object = pick(call.Arg(0).Exists() || !words.In(verb, "flush save sync reload"), noun(call.Arg(0)), noun(call.Receiver()))
	}
	if !words.In(verb, "@action-verbs") || object == nil || object.Has("@not-kept") ||
		object.Has("event update status reply help usage id") || object.Only("email file") {
		return ""
	}
	return verb + " " + the(object)
}

// fieldsGiven returns "loan.due = now + PERIOD" for loan = Loan(due=now + PERIOD), and so for each field that is given a time.
func fieldsGiven(e expr) (assignments []expr) {
	for _, field := range e.Kid(1).Parts() {
		if _, span := later(field.Kid(0)); field.Is(tree.Pair) && span != nil {
			assignments = append(assignments, e.Env.Expr(field.Derive(tree.Assign, "=", e.Kid(0).Member(field.Text).Node, field.Kids[0])))
		}
	}
	return assignments
}

// assignment words a field that is given a time or a figure, and returns the figure.
func assignment(e expr) (string, *program.Value) {
	goal, value := e.Kid(0), e.Kid(1)
	if goal.Is(tree.Name) && (goal.Definition().IsLocal() || e.Decl != nil) || e.Env.IsConstructor() || e.Env.TopLevel {
		return "", nil
	}
	name, unit := nounWithin(goal, 4).Unit()
	if words.Split(goal.Last()).Only("due at") {
		name = noun(goal.Kid(0)).Then(words.Name{"due", "date"})
	}
	if start, span := later(value); span != nil && words.Split(goal.Last()).Has("expires until") {
		return pick(isNow(start), "set "+the(expiryOf(goal))+" to "+figure(span)+" after the current time", ""), span
	} else if span != nil && name != nil {
		if isNow(start) {
			return "set " + the(name) + " to " + figure(span) + " after the current time", span
		}
		return pick(start.Dotted() == goal.Dotted(), "extend "+the(name)+" by "+figure(span), ""), span
	}
	if name == nil || e.Text != "=" {
		return "", nil
	}
	if v := value.Figure(); v.IsNamed() && v.In(unit).Unit != "" && !v.IsTime() {
		return "set " + the(name) + " to " + figure(v), v
	}
	for _, factor := range value.Split("*") {
		if v := factor.Figure(); v.IsNamed() && value.IsOp("*") && v.Unit != "" {
			if _, per, isRate := strings.Cut(words.Split(v.Origins[0].Name).String(), "per "); isRate {
				return "calculate " + the(name) + " at " + v.String() + " per " + per + pick(v.Default, " (by default)", ""), v
			}
		}
	}
	return "", nil
}

// later returns the time and the span of "time + span" and time.plusDays(span). The span is nil for anything else.
func later(e expr) (start expr, span *program.Value) {
	switch name := words.Split(e.Last()); {
	case e.IsOp("+"):
		start, span = e.Kid(0), e.Kid(1).Figure()
	case e.Is(tree.Call) && words.In(name.First(), "plus add") && e.Arg(0).Exists():
		start, span = e.Receiver(), e.Arg(0).Figure().In(cmp.Or(words.UnitOf(name.Last()),
			words.UnitOf(cmp.Or(e.Arg(1).Last(), e.Arg(1).Text))))
	case e.Last() == "Date" && e.Arg(0).Exists():
		return later(e.Arg(0))
	}
	if span == nil || !span.IsTime() || span.Figure <= 0 {
		return e, nil
	}
	return start, span
}

// actuation words a call that works a device, as in heater_off() and valve_open(), or returns "".
func actuation(call expr) string {
	name := words.Split(call.Last()).Without("hal turn set")
	action, device := name.Last(), plain(strings.Join(name[:max(len(name)-1, 0)], "_"))
	if words.In(name.First(), "@actuations") && len(name) > 1 {
		action, device = name.First(), plain(strings.Join(name[1:], "_"))
	}
	if call.Arg(0).Is(tree.Bool) && len(call.Kids) == 2 && !words.In(action, "@actuations") {
		action, device = pick(call.Arg(0).IsTrue(), "on", "off"), plain(strings.Join(name, "_"))
	}
	switch {
	case !device.Has("@devices") || !words.In(action, "@actuations"):
		return ""
	case action == "on" || action == "off":
		return "turn " + the(device) + " " + action
	}
	return action + " " + the(device)
}
