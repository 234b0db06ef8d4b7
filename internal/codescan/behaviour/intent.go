package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// intent is what an entry point's own names say that it does. It is stated only if one of its effects bears it out.
type intent struct {
	verb   string
	record words.Name
}

// intents returns what the method and path of a route say, and then what the name of its handler does.
func (w *walker) intents() (all []intent) {
	named := func(identifier string) intent {
		verb, object := splitCall(identifier)
		if words.In(words.Split(identifier).Key(), "register signup") {
			return intent{"register", words.Name{"user"}}
		}
		return intent{cmp.Or(words.Get(verb, "@effect-verbs"), words.Get(verb, "@path-verbs")), object.Without("current")}
	}
	own := named(cmp.Or(pick(w.entry.Kind == entry.Route, "", w.entry.Name), w.entry.Handler.Text))
	path, method := segments(w.entry), words.Get(w.entry.Method, "@method-verbs")
	if len(path) == 0 {
		return pick(w.entry.Method == "GET" || own.record == nil, nil, []intent{own})
	}
	last := path[len(path)-1]
	act := named(strings.Join(last, "_"))
	switch isAct := act.verb != "" && (!last.Plural() || len(last) > 1); {
	case isAct && w.entry.Method == "DELETE" && act.verb != "delete":
		act.verb = words.Get("un"+act.verb, "@effect-verbs")
	case isAct:
	case last.Only("me"):
		act = intent{method, words.Name{"user"}}
	case len(last) > 1 && !last.Plural() && english.Lookup(last[0]).Verbiness() > 0:
		return nil // an act that is not known: "place-order"
	default:
		act = intent{method, pick(last.Plural() && !last.Has("settings preferences"), last.Singular(), last)}
		act.verb = pick(canBeNoun(last.Last()), act.verb, "")
	}
	if act.record == nil && len(path) > 1 {
		act.record = plain(strings.Join(path[len(path)-2].Singular(), "_"))
	}
	// A handler's name may be more exact than the path, and may not be at odds with it.
	isKin := own.record != nil &&
		(isKindOf(own.verb, act.verb) || isKindOf(act.verb, own.verb) || w.entry.Method == "ANY" && act.verb == "")
	return append([]intent{act}, pick(isKin && !own.record.Plural(), []intent{own}, nil)...)
}

// isKindOf reports whether to do one thing is to do another.
func isKindOf(done, meant string) bool {
	return done != "" && (done == meant || words.In(meant, words.Get(done, "@verb-kinds")))
}

// intended returns the effect that an entry point is named for, with the verb and record of its name.
func (w *walker) intended(effects []effect) (effect, bool) {
	for _, meant := range w.intents() {
		for _, e := range effects {
			isUnnamed := e.object == nil && !e.outward && holder(w.entry, meant.record) == nil && w.isKnown(meant.record)
			isUsers := words.In(meant.record.Key(), "password email") && e.object.Only("user account") && meant.verb != "create"
			isSame := sameRecord(e.object, meant.record) && e.object.Plural() == meant.record.Plural()
			// To save a record may as well be to change it.
			isAdded := e.verb == "store" && meant.verb == "create"
			if e.phrase != "" || meant.record == nil || !isKindOf(e.verb, meant.verb) || !isUnnamed && !isUsers && !isSame ||
				isAdded && !w.isMany(meant.record) && !actionOf(w.entry).Has("new create") && !words.Split(e.Last()).Has(e.object.Last()) {
				continue
			}
			if len(e.object) <= len(meant.record) || !isSame || !e.object.Only(strings.Join(pathWords(w.entry), " ")) {
				e.object = meant.record
			}
			e.verb = pick(isAdded, e.verb, meant.verb)
			return e, true
		}
	}
	return effect{}, false
}

// isMany reports whether a route's path has a kind of record in the plural.
func (w *walker) isMany(record words.Name) bool {
	return slices.ContainsFunc(segments(w.entry), func(s words.Name) bool { return s.Plural() && sameRecord(s, record) })
}

// isKnown reports whether a path names a kind of record: it has it in the plural, or a class is named for it.
func (w *walker) isKnown(record words.Name) bool {
	return w.isMany(record) || pathWords(w.entry).Has(record.Last()) && w.hasClass(record)
}

// implied returns the only effect of a route whose status says that it makes a record, or whose act on a record removes it.
func (w *walker) implied(effects []effect) (effect, bool) {
	effects = slices.DeleteFunc(slices.Clone(effects), func(e effect) bool { return e.outward || e.verb == "set" })
	only := effect{step: step{expr: w.entry.At}, verb: "create"}
	for _, e := range effects {
		if e.object != nil && only.object != nil && !sameRecord(e.object, only.object) {
			return e, false
		}
		only = pick(only.object == nil && e.object != nil, e, only)
	}
	_, status := w.answer()
	if act := actionOf(w.entry); status == 201 && act.Plural() && w.entry.Method == "POST" {
		return effect{step: only.step, verb: "create", object: act.Singular()}, (only.object == nil || sameRecord(only.object, act)) &&
			!words.Split(w.entry.Handler.Text).Plural()
	}
	if status == 201 && words.In(only.verb, "create store") && only.object != nil {
		return effect{step: only.step, verb: "create", object: only.object}, true
	}
	return only, status == 204 && only.verb == "delete" && sameRecord(only.object, w.subject()) && w.entry.Method == "POST"
}

func (r *reader) hasClass(record words.Name) bool {
	return slices.ContainsFunc(r.Classes, func(class *program.Class) bool { return strings.EqualFold(class.Name, record.Key()) })
}

// namedChange returns the change of state that a route is for: the one that its path or method names or, where it acts on one
// record, the only one that it can make.
func (w *walker) namedChange(effects []effect) (effect, bool) {
	act, changes := actionOf(w.entry), 0
	for _, s := range w.steps {
		changes += pick(stateChange(s.expr) != "", 1, 0)
	}
	isAct := w.subject() != nil && !strings.HasSuffix(w.entry.Path, "}") && !act.Plural() && w.entry.Method != "GET"
	for _, e := range effects {
		if e.verb != "set" {
			continue
		}
		state := stateName(e.Field("status", "state").Or(e.LastKid())).Last()
		isSaid := slices.ContainsFunc(act, func(word string) bool {
			return word == state || word == english.VerbLemma(state) || len(state) > 4 && strings.HasPrefix(word, state[:5])
		})
		isOnly := changes <= 1 && isAct && e.depth == 0 || w.entry.Method == "DELETE" && words.In(state, "@ended-states")
		if len(e.object) == 0 {
			e.object = w.subject()
		}
		if (isSaid || isOnly) && pathWords(w.entry).Has(e.object.Last()) && (!strings.HasSuffix(state, "ing") || state == "pending") {
			return e, true
		}
	}
	return effect{}, false
}

// actOnRecord words a route such as POST /orders/{id}/cancel, if it calls a function of that name, or has that name and writes.
func (w *walker) actOnRecord(effects []effect) (effect, string) {
	path := segments(w.entry)
	if len(path) < 2 || !words.In(w.entry.Method, "POST PUT PATCH") || !strings.HasSuffix(w.entry.Path, "}/"+actionOf(w.entry).Key()) {
		return effect{}, ""
	}
	verb, kind := actionOf(w.entry).Key(), path[len(path)-2]
	record := kind.Singular()
	if !words.In(verb, "@record-acts") || !kind.Plural() || plain(strings.Join(record, "_")) == nil || keyOf(w.entry, record) == "" {
		return effect{}, ""
	}
	isAct := func(identifier string) bool {
		own, object := splitCall(identifier)
		return own == verb && (object == nil || sameRecord(object, record))
	}
	for _, s := range w.steps {
		if s.Is(tree.Call) && s.depth == 0 && !s.isMiddleware && s.exit == nil && isAct(s.Last()) && w.isCertain(s.place) {
			return effect{step: s}, verb + " " + w.picked(record)
		}
	}
	if at := slices.IndexFunc(effects, func(e effect) bool { return !e.outward }); at >= 0 && isAct(w.entry.Handler.Text) {
		return effects[at], verb + " " + w.picked(record)
	}
	return effect{}, ""
}
