package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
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
	if _, status := w.answer(); len(parts) == 0 && status == 201 && w.entry.Method == "POST" && actionOf(w.entry).Plural() &&
		w.purpose() == "" {
		parts = []string{"create " + the(actionOf(w.entry).Singular())} // that is what the status says
	}
	purpose := w.purpose()
	if purpose != "" && (len(parts) == 0 && w.entry.Method != "GET" || w.entry.Kind == entry.Command) {
		parts = []string{purpose}
	} else if reply := w.reply(len(parts) > 0); reply != "" {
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
	named := append(slices.Concat(segments(w.entry)...), words.Split(w.ownName())...)
	isNamed := func(e effect) bool {
		isSaid := func(word string) bool {
			return slices.Contains(named, word) || slices.Contains(named, english.PluralOf(word))
		}
		return slices.ContainsFunc(e.object, isSaid) || !e.guessed && slices.Contains(named, e.verb)
	}
	for _, e := range w.done {
		isRepeat := slices.ContainsFunc(main, func(other effect) bool {
			return other.String() == e.String() || e.verb == "set" && other.verb == "set" ||
				e.object != nil && other.object.Last() == e.object.Last() && other.outward == e.outward
		})
		if (e.guessed && !isNamed(e) || !e.isWorded()) && e.phrase == "" {
			e.object = w.resource(e.verb)
		}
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
	// To save a record that the route is not about says too little.
	main = slices.DeleteFunc(main, func(e effect) bool {
		return !e.isWorded() || e.verb == "store" && e.phrase == "" && !isNamed(e) && !w.isNew(e)
	})
	main = slices.CompactFunc(main, func(a, b effect) bool { return a.String() == b.String() })
	return main[:min(len(main), most)]
}

// ownName returns the name of the entry point's handler or, if it has none, that of its action or command.
func (w *walker) ownName() string {
	return cmp.Or(pick(w.entry.Kind == entry.Route, "", w.entry.Name), w.entry.Handler.Text)
}

// resource returns what a route's path is about, if its method and shape say that it does what a verb says. Else it is nil.
func (w *walker) resource(verb string) words.Name {
	name, isOne := actionOf(w.entry), strings.HasSuffix(w.entry.Path, "}")
	methods := words.Get(verb, "@verb-methods")
	if methods == "" && strings.HasSuffix(path.Dir(w.entry.Path), "}") {
		return w.subject() // POST /grants/{id}/approval
	}
	if !name.Plural() || !words.In(w.entry.Method, methods) || isOne == (w.entry.Method == "POST") {
		return nil
	}
	return name.Singular()
}

// isNew reports whether an effect stores a record that the entry point has made, rather than one that it has found.
func (w *walker) isNew(e effect) bool {
	isFound := func(record expr) bool { return isLookup(record) || record.Follow().Is(tree.Member) && !isStore(record) }
	return e.Is(tree.Assign) || w.entry.Method == "POST" && e.depth == 0 && len(e.Kids) > 1 && !slices.ContainsFunc(e.Args(), isFound)
}

// isIncidental reports whether an effect is no part of what a caller asks for. named are the words of the entry point.
func (w *walker) isIncidental(e effect, named words.Name) bool {
	said := named.Key()
	switch {
	case e.verb == "call", e.verb == "set" && e.depth > 1:
		return true
	case w.entry.Kind == entry.Command && named.Has("serve server"):
		return true // whatever the server does later is reached from here
	case e.verb == "logout":
		return !strings.Contains(said, "logout") && !strings.Contains(said, "signout")
	case e.verb == "login":
		return !named.Has("@sign-ins") && !strings.Contains(said, "signin")
	case w.entry.Method == "GET":
		return !slices.Contains(named, e.verb)
	}
	// A bare change of a record says too little of a route that is named for some other act, or for all records.
	act := actionOf(w.entry)
	isAct := w.entry.Method == "POST" && len(segments(w.entry)) > 1 && !strings.HasSuffix(w.entry.Path, "}") && !act.Plural()
	isOtherAct := isAct && english.Lookup(act.First()).Verbiness() > 1 && !words.In(act.First(), "@effect-verbs")
	isBare := e.phrase == "" && (words.In(e.verb, "update delete") || e.verb == "store" && !w.isNew(e))
	isDeletion := w.entry.Method == "DELETE" || words.Split(w.ownName()).First() == "delete"
	if isBare && (isOtherAct || act.Has("all") && !e.object.Plural() || e.verb != "delete" && isDeletion) {
		return true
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
	verb, object := splitCall(w.ownName())
	if words.In(strings.ToUpper(verb), "PUT PATCH") {
		verb = "" // the name only repeats the method
	}
	if last := actionOf(w.entry); words.In(last.First(), "@effect-verbs") &&
		!words.In(words.Get(last.First(), "@effect-verbs"), "store create update") {
		if verb, object = splitCall(strings.Join(last, "_")); object == nil && len(all) > 1 &&
			(all[len(all)-2].Plural() || strings.HasSuffix(path.Dir(w.entry.Path), "}")) {
			object = all[len(all)-2].Singular()
		}
		object = pick(object == nil && (verb == "register" || verb != "follow" && strings.Contains(w.entry.Path, "{")), e.object, object)
	}
	switch verb = words.Get(verb, "@effect-verbs"); {
	case verb == "" && len(all) > 1 && slices.ContainsFunc(all[:len(all)-1], isOf(e.object)) &&
		slices.ContainsFunc(all[1:], words.Name.Plural):
		// What is saved is only the record that holds the one in question.
		if !slices.ContainsFunc(all[1:], isOf(e.object)) {
			return slices.Delete(effects, at, at+1)
		}
	case verb == "" || object == nil || words.In(verb, "send delete publish") || object.Has("admin"):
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
		return slices.ContainsFunc(w.claims(g.expr), func(c claim) bool {
			return c.role != plumbing && (c.role != unread || !c.given || c.at.Is(tree.Member))
		})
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
