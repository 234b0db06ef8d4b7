package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// mainEffect states what an entry point does when all goes well: what it stores, sends or deletes, and how it answers.
func (w *walker) mainEffect(checked bool) {
	if w.entry.Kind >= entry.Job {
		w.task()
		return
	}
	effects := w.mainEffects()
	var parts []string
	f := w.find(nil, w.entry.Main())
	for i, e := range effects {
		text := e.String() + w.initialState(e)
		if i > 0 && e.phrase == "" && effects[i-1].phrase == "" && e.verb == effects[i-1].verb {
			parts[len(parts)-1] += " and " + strings.TrimPrefix(text, e.verb+" ")
		} else {
			parts = append(parts, text)
		}
		f.cite(e.expr)
		w.stated[e.Node] = true
		if enum := e.LastKid().EnumOf(); enum.Exists() {
			f.origins = append(f.origins, origin(enum))
		}
	}
	if generic := genericEffect(w.entry); generic != "" && (!w.entry.Handler.Exists() || len(parts) == 0 && w.entry.Method == "GET") {
		parts = []string{generic}
	}
	if _, status := w.answer(); len(parts) == 0 && status == 201 && w.entry.Method == "POST" && actionOf(w.entry).Plural() && w.purpose() == "" {
		parts = []string{"create " + the(actionOf(w.entry).Singular())} // that is what the status says
	}
	purpose := w.purpose()
	if purpose != "" && (len(parts) == 0 && w.entry.Method != "GET" || w.entry.Kind == entry.Command) {
		parts = []string{purpose}
	}
	if reply := w.reply(effects, len(parts) > 0); reply != "" {
		parts = append(parts, reply)
	} else if len(parts) == 0 && purpose != "" {
		parts = []string{purpose}
	}
	if f.response, f.valid, f.main = words.And(parts), checked, true; len(parts) > 0 {
		w.keep(f)
	}
}

// purpose returns what the entry point's own help text or comment says that it does, or "".
func (w *walker) purpose() string {
	help := w.entry.Help
	for _, mark := range append(w.entry.Handler.Marks(), w.entry.At) {
		help = cmp.Or(help, mark.Field("summary").Text, pick(mark.Last() == "ApiOperation", mark.Field("value").Or(mark.Arg(0)).Text, ""))
	}
	if w.entry.Handler.Is(tree.Func) {
		help = cmp.Or(help, w.entry.Handler.Decl.Doc)
	}
	if w.entry.Kind == entry.Route {
		return words.Service(help, w.entry.Handler.Text)
	}
	return words.Purpose(help, w.entry.Handler.Text)
}

// mainEffects returns the few effects that always happen and that the entry point is there for.
func (w *walker) mainEffects() (main []effect) {
	const most = 2
	named := words.Split(w.entry.Name + " " + w.entry.Handler.Text)
	isNamed := func(e effect) bool {
		return slices.Contains(named, e.object.Last()) || slices.Contains(named, plural(e.object).Last()) || slices.Contains(named, e.verb)
	}
	for _, e := range w.effects(w.steps) {
		isRepeat := slices.ContainsFunc(main, func(other effect) bool {
			return other.String() == e.String() || e.object != nil && other.object.Last() == e.object.Last() && other.outward == e.outward
		})
		if w.isCertain(e.place) && !isRepeat && !w.isIncidental(e, named) {
			main = append(main, e)
		}
	}
	main = w.inOwnWords(main)
	if slices.ContainsFunc(main, func(e effect) bool { return isNamed(e) || e.verb == "set" }) {
		main = slices.DeleteFunc(main, func(e effect) bool { return !isNamed(e) && !e.outward && e.phrase == "" })
	}
	if slices.ContainsFunc(main, func(e effect) bool { return e.verb == "set" }) {
		isNew := slices.ContainsFunc(main, func(e effect) bool { return e.verb == "create" || e.verb == "store" && w.isNew(e) })
		main = slices.DeleteFunc(main, func(e effect) bool { return pick(isNew, e.verb == "set", e.verb == "update" || e.verb == "store") })
	}
	main = slices.DeleteFunc(main, func(e effect) bool { return !e.isWorded() })
	return main[:min(len(main), most)]
}

// isNew reports whether an effect stores a record that the entry point has made, rather than one that it has found.
func (w *walker) isNew(e effect) bool {
	return e.Is(tree.Assign) || !slices.ContainsFunc(append(e.Args(), e.Receiver()), isLookup) && w.entry.Method == "POST" && !strings.Contains(w.entry.Path, "{")
}

// isIncidental reports whether an effect is no part of what a caller asks for. named are the words of the entry point.
func (w *walker) isIncidental(e effect, named words.Name) bool {
	said := named.Key()
	switch {
	case e.verb == "call", e.verb == "set" && e.depth > 1:
		return true
	case e.verb == "logout":
		return !strings.Contains(said, "logout") && !strings.Contains(said, "signout")
	case e.verb == "login":
		return false
	case w.entry.Method == "GET":
		return !slices.Contains(named, e.verb)
	}
	// To sign in, or to ask for a link, changes a record only in passing.
	return (e.verb == "update" || e.verb == "store") && (named.Has("login authenticate forgot refresh") || strings.Contains(said, "signin"))
}

// inOwnWords lets the entry point's name stand for a bare "update" or "store": "disable the plugin", "change the password".
func (w *walker) inOwnWords(effects []effect) []effect {
	at := slices.IndexFunc(effects, func(e effect) bool { return e.phrase == "" && !e.outward })
	if at < 0 || !words.In(effects[at].verb, "update store") || w.entry.Method == "DELETE" {
		return effects
	}
	all, e := segments(w.entry), &effects[at]
	verb, object := splitCall(w.entry.Handler.Text)
	if last := actionOf(w.entry); words.In(last.First(), "@effect-verbs") && !words.In(words.Get(last.First(), "@effect-verbs"), "store create update") {
		if verb, object = splitCall(strings.Join(last, "_")); object == nil && len(all) > 1 && (all[len(all)-2].Plural() || strings.Contains(w.entry.Path, "}/")) {
			object = all[len(all)-2].Singular()
		}
		object = pick(object == nil && verb != "follow", e.object, object)
	}
	switch verb = words.Get(verb, "@effect-verbs"); {
	case verb == "" && len(all) > 1 && slices.ContainsFunc(all[:len(all)-1], isOf(e.object)) && slices.ContainsFunc(all[1:], words.Name.Plural):
		// What is saved is only the record that holds the one in question.
		if !slices.ContainsFunc(all[1:], isOf(e.object)) {
			return slices.Delete(effects, at, at+1)
		}
	case verb == "" || object == nil || words.In(verb, "send delete publish"):
	case verb != "store" && verb != "create" || object.Last() == e.object.Last() || e.object == nil:
		e.verb, e.object = verb, object
	}
	return effects
}

func isOf(record words.Name) func(words.Name) bool {
	return func(segment words.Name) bool { return segment.Singular().Key() == record.Key() }
}

// isCertain reports whether a place is come to whenever nothing is refused.
func (w *walker) isCertain(at place) bool {
	return !at.looping && !slices.ContainsFunc(at.guards, func(g guard) bool {
		if g.reason != enclosing {
			return g.reason == caught
		}
		return slices.ContainsFunc(w.claims(g.expr), func(c claim) bool { return c.role != plumbing })
	})
}

// initialState returns the words for the status that a new record is given, or "".
func (w *walker) initialState(e effect) string {
	if e.verb != "create" && e.verb != "store" {
		return ""
	}
	for _, part := range e.Parts() {
		if field := part.Follow().Field("status", "state"); stateName(field) != nil {
			return " with the status " + stateName(field).String()
		}
	}
	for _, s := range w.steps {
		holder := pick(s.Is(tree.Call), noun(s.Receiver()), stateHolder(s.Kid(0)))
		if (s.Is(tree.Assign) || s.Is(tree.Call)) && stateChange(s.expr) != "" && w.isCertain(s.place) && holder.Key() == e.object.Key() {
			w.stated[s.Node] = true
			return " with the status " + stateName(s.LastKid()).String()
		}
	}
	return ""
}
