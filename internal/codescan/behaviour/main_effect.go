package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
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
	f := w.find(nil, w.entry.Main())
	parts := w.deeds(f)
	if generic := w.genericEffect(f); generic != "" && (!w.entry.Handler.Exists() || len(parts) == 0 && w.entry.Method == "GET") {
		parts = []string{generic}
	}
	if _, status := w.answer(); len(parts) == 0 && status == 201 && w.resource("create") != nil {
		parts = []string{"create " + indefinite(w.resource("create")) + w.using(" from", f)} // that is what the status says
	}
	purpose := w.purpose()
	if purpose != "" && (len(parts) == 0 && w.entry.Method != "GET" || w.entry.Kind == entry.Command) {
		parts = []string{purpose + w.using(", using", f)}
	} else if reply := w.reply(len(parts) > 0, f); reply != "" {
		parts = append(parts, reply)
	} else if len(parts) == 0 && purpose != "" {
		parts = []string{purpose}
	}
	if f.response, f.valid, f.main = joined(parts), checked, true; len(parts) > 0 {
		w.keep(f)
	}
}

// joined lists actions, with a comma before the last where one of them holds a list of its own.
func joined(parts []string) string {
	last := len(parts) - 1
	if whole := strings.Join(parts, " "); last > 0 && (strings.Contains(whole, " and ") || strings.Contains(whole, ",")) {
		return strings.Join(parts[:last], ", ") + ", and " + parts[last]
	}
	return words.And(parts)
}

// deeds words an entry point's main effects, and cites them.
func (w *walker) deeds(f *finding) (parts []string) {
	if w.signsIn() {
		return []string{words.Get("login", "@generic-effects") + w.using(" with", f)}
	}
	effects := w.mainEffects()
	if w.entry.Kind == entry.Command {
		// A command does much on the way. Only what it is named for is sure to be its purpose.
		named := words.Split(w.entry.Name)
		effects = slices.DeleteFunc(effects, func(e effect) bool {
			isVerb := func(word string) bool { return word == e.verb || words.Get(word, "@effect-verbs") == e.verb }
			return w.entry.Help != "" || !slices.ContainsFunc(named, isVerb)
		})
	}
	if len(effects) == 1 && effects[0].verb == "login" && pathWords(w.entry).Has("register signup") {
		return nil // it makes a user too
	}
	for _, e := range effects {
		text, path := w.told(e, f), pathWords(w.entry)
		if text == "send an email" && path.Has("password") && path.Has("forgot reset") && len(effects) == 1 {
			text = "send a password reset email"
		}
		// That some email is sent says too little to be the purpose of a route that is named for something else.
		if text != "" && (text != "send an email" || len(effects) == 1 && path.Has("send email mail contact")) {
			parts, w.stated[e.Node] = append(parts, text), true
			f.cite(e.expr)
		}
		if enum := e.LastKid().EnumOf(); enum.Exists() {
			f.origins = append(f.origins, origin(enum))
		}
	}
	return parts
}

// signsIn reports whether a route is named for signing in, and checks a password.
func (w *walker) signsIn() bool {
	last := actionOf(w.entry)
	isNamed := words.In(last.Key(), "@sign-in-routes") && !words.In(w.entry.Method, "GET DELETE") && !strings.Contains(w.entry.Path, "{")
	return isNamed && slices.ContainsFunc(w.steps, func(s step) bool {
		return !s.isMiddleware && s.Is(tree.Call) && (checksPassword(s.expr) || words.In(s.Last(), "authenticate Authenticate"))
	})
}

func checksPassword(call expr) bool {
	return words.Split(call.Dotted()).Has("password bcrypt crypt argon argon2") &&
		words.Split(call.Last()).Has("check checkpw verify compare match matches")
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
	name := w.entry.Handler.Text
	if worker := w.namesake(); help == "" && worker.Is(tree.Func) {
		help, name = worker.Decl.Doc, worker.Text
	}
	switch w.entry.Kind {
	case entry.Route:
		purpose := words.Service(help, name)
		// The comment of a form's page is about what is done with the form.
		isRead := words.In(words.Split(purpose).First(), "@showing-verbs") && len(entry.TestedMethods(w.entry.Handler)) == 0
		if w.entry.Method == "GET" && (!isRead && w.entry.At.Language() != tree.OpenAPI || words.IsEcho(purpose, pathWords(w.entry))) {
			return ""
		}
		return w.withKey(purpose)
	case entry.API:
		return words.Purpose(help, name)
	case entry.Command:
		purpose := pick(w.needsConsent(), "", words.Help(help, name))
		return pick(words.IsEcho(purpose, words.Split(w.entry.Name)) || words.In(w.entry.Name, "version help"), "", purpose)
	default:
		return words.Help(help, name)
	}
}

// needsConsent reports whether a command may only show what it would do, until an option tells it to go ahead.
func (w *walker) needsConsent() bool {
	return slices.ContainsFunc(w.Settings, func(s *program.Setting) bool {
		return words.In(s.Name, "--yes --apply --execute --write") && words.Split(s.Help).Has("apply") &&
			slices.Contains(w.commandsWith(s), words.Code(w.entry.Name))
	})
}

// withKey says which record a summary such as "update a slide" is about.
func (w *walker) withKey(purpose string) string {
	fields := strings.Fields(strings.TrimSuffix(purpose, " by ID"))
	if len(fields) < 3 || len(fields) > 4 || !words.In(fields[1], "a an the") || words.In(fields[0], "create add") {
		return purpose
	}
	record := words.Split(strings.Join(fields[2:], " "))
	return pick(keyOf(w.entry, record) == "", purpose, fields[0]+" "+w.picked(record))
}

// namesake returns the function that a command hands its work to, and that is named after it: CommandAdd for add.
func (w *walker) namesake() expr {
	own := words.Split(w.entry.Name).Key()
	for _, s := range w.steps {
		if w.entry.Kind == entry.Command && s.depth == 0 && words.Split(s.Last()).Without("command run do handle").Key() == own {
			return s.Callee()
		}
	}
	return w.entry.At.Kid(-1)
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
		if (w.isCertain(e.place) || e.outward && w.isCertain(pastLookups(e.place))) && !isRepeat && !w.isIncidental(e, named) {
			main = append(main, e)
		}
	}
	main = w.inOwnWords(main)
	if slices.ContainsFunc(main, func(e effect) bool { return isNamed(e) || e.verb == "set" }) {
		main = slices.DeleteFunc(main, func(e effect) bool { return !isNamed(e) && !e.outward && e.phrase == "" })
	}
	main = w.withoutRestatements(main)
	// To save a record that the route is not about says too little.
	main = slices.DeleteFunc(main, func(e effect) bool {
		return !e.isWorded() || e.verb == "store" && e.phrase == "" && !isNamed(e) && !w.isNew(e) || w.isStray(e, named)
	})
	// Of the records that it changes, the first is the one that it is for.
	isChange := func(e effect) bool { return !e.outward && e.phrase == "" }
	if first := slices.IndexFunc(main, isChange); first >= 0 {
		main = append(main[:first+1], slices.DeleteFunc(main[first+1:], isChange)...)
	}
	return main[:min(len(main), most)]
}

// withoutRestatements keeps one of a change of state and the effects that say the same. A new record has its state from the start,
// and to set a status to cancelled is to cancel, and to update.
func (w *walker) withoutRestatements(effects []effect) []effect {
	at := slices.IndexFunc(effects, func(e effect) bool { return e.verb == "set" })
	if at < 0 {
		return effects
	}
	if slices.ContainsFunc(effects, func(e effect) bool { return e.verb == "create" || e.verb == "store" && w.isNew(e) }) {
		return slices.DeleteFunc(effects, func(e effect) bool { return e.verb == "set" })
	}
	change := effects[at].phrase
	return slices.DeleteFunc(effects, func(e effect) bool {
		return e.verb == "update" || e.verb == "store" || !e.outward && strings.Contains(change, " to "+e.verb)
	})
}

// ownName returns the name of the entry point's handler or, if it has none, that of its action or command.
func (w *walker) ownName() string {
	return cmp.Or(pick(w.entry.Kind == entry.Route, "", w.entry.Name), w.entry.Handler.Text)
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

// isCertain reports whether a place is come to whenever nothing is refused.
func (w *walker) isCertain(at place) bool {
	return !at.looping && !slices.ContainsFunc(at.guards, func(g guard) bool {
		if g.reason != enclosing {
			return g.reason == caught
		}
		return slices.ContainsFunc(w.claims(g.expr), func(c claim) bool {
			return c.role != plumbing && (c.role != unread || !c.given || c.at.Is(tree.Member) || c.at.Is(tree.Index) || isInput(c.at))
		})
	})
}

// pastLookups returns a place less the tests that a record was found, as a valid request names one that exists.
func pastLookups(at place) place {
	at.guards = slices.DeleteFunc(slices.Clone(at.guards), func(g guard) bool { return g.Is(tree.Name) && isLookup(g.expr) })
	return at
}
