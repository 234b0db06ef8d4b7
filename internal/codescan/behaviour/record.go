package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// told words an effect with what else is known of its record, or returns "" where it is not known which record that is.
func (w *walker) told(e effect, f *finding) string {
	record, one := e.object, w.picked(e.object)
	isPicked := one != the(record)
	switch {
	case pathWords(w.entry).Has("batch bulk all"):
		return ""
	case e.verb == "delete" && strings.Count(w.entry.Path, "{") > 1 && words.Split(w.entry.Handler.Text+" "+e.Last()).Has("remove"):
		return "" // it may only be taken off the record that holds it
	case e.verb == "upload":
		return "store the uploaded " + record.String()
	case words.In(e.verb, "create register store"):
		_, status := w.answer()
		isMass := words.In(record.Last(), "@no-records") || strings.HasSuffix(record.Last(), "ility")
		isCounted := w.isKnown(record) && !words.In(record.Last(), "@uncounted") || english.IsCountNoun(record.Last()) ||
			status == 201 && !isMass || e.verb == "register"
		return pick((keyOf(w.entry, record) == "" || status == 201) && isCounted, w.creation(e, record, f), "")
	case !isPicked && (strings.Contains(w.entry.Path, "{") && holder(w.entry, record) == nil || !record.Has("@own-records")):
		return ""
	case !isPicked && holder(w.entry, record) != nil:
		return e.verb + " " + one + " of " + w.picked(holder(w.entry, record))
	case e.verb == "update":
		return "update " + one + w.using(", using", f)
	}
	return strings.Replace(cmp.Or(words.Get(e.verb, "@verb-phrases"), e.verb+" %"), "%", one, 1)
}

func (w *walker) changeOfState(e effect) string {
	field, state, _ := strings.Cut(e.phrase, " to ")
	record := pick(sameRecord(e.object, w.subject()), w.subject(), e.object)
	return "set the " + words.Split(field).Last() + " of " + w.picked(record) + " to " + state
}

// isRouteOf reports whether a route is about a record as a whole, and not about a part of it or an act on it.
func (w *walker) isRouteOf(record words.Name) bool {
	var last words.Name
	for segment := range strings.SplitSeq(w.entry.Path, "/") {
		last = pick(strings.HasPrefix(segment, "{"), last, words.Split(segment))
	}
	return w.entry.Kind != entry.Route || sameRecord(last, record) || last.Without(strings.Join(record, " ")).Only("@record-routes")
}

// picked names the one record that a request is about: "the loan with the given ID", "the caller's cart" or only "the loan".
func (w *walker) picked(record words.Name) string {
	key := keyOf(w.entry, record)
	if handler := w.entry.Handler.Function(); handler != nil && !strings.Contains(w.entry.Path, "{") &&
		len(handler.Definitions("id")) > 0 &&
		w.entry.Kind == entry.Route && w.isRouteOf(record) && isInput(handler.Expr(handler.Body.Derive(tree.Name, "id"))) {
		key = "ID" // in the query or the body
	}
	switch isOwn := w.isOwn(record); {
	case record.Plural():
	case key != "":
		return pick(isOwn, "the caller's "+record.String(), the(record)) + " with the given " + key
	case record.Key() == "user" && w.isAboutCaller():
		return "the authenticated user"
	case isOwn:
		return "the caller's " + strings.TrimPrefix(record.String(), "user ")
	}
	return the(record)
}

// isOwn reports whether the entry point only ever finds or makes such a record for the caller.
func (w *walker) isOwn(record words.Name) bool {
	if strings.Contains(w.entry.Path, "}/") && keyOf(w.entry, record) == "" {
		return false // it is that of the record in the path
	}
	return record.Key() != "user" && slices.ContainsFunc(w.steps, func(s step) bool {
		isAct := words.Split(s.Last()).Has("favorite favorites follow like likes") // the caller's favourite is not the caller's own
		return !s.isMiddleware && !isAct && sameRecord(recordOf(s.expr), record) && isOwned(s.expr) && w.isCertain(s.place)
	})
}

// isAboutCaller reports whether the user that a route deals with is the caller: its path says so, or it looks the caller up.
func (w *walker) isAboutCaller() bool {
	return !strings.Contains(w.entry.Path, "{") && (actionOf(w.entry).Has("me current") || slices.ContainsFunc(w.steps, func(s step) bool {
		isLookedUp := recordOf(s.expr).Key() == "user" && isCallerID(s.Arg(0))
		return !s.isMiddleware && s.depth == 0 && (isLookedUp || s.Is(tree.Assign) && isCaller(s.Kid(0).Kid(0)))
	}))
}

func (w *walker) creation(e effect, record words.Name, f *finding) string {
	parent := holder(w.entry, record)
	if len(record) > 1 && record[0] == parent.Key() {
		record = record[1:]
	}
	isNew := e.verb == "store" && (w.isMany(record) || actionOf(w.entry).Has("new create add"))
	made := pick(isNew, append(words.Name{"new"}, record...), record)
	text := e.verb + " " + indefinite(made) + w.initialState(e)
	if parent != nil {
		text += " for " + w.picked(parent)
	} else if w.isOwn(record) {
		text += " for the caller"
	}
	return text + w.using(" from", f)
}

// using names the fields of the request after a preposition. It is "" if they are not known.
func (w *walker) using(preposition string, f *finding) string {
	identifiers, at := w.sentFields()
	names := listed(identifiers)
	if names == "" || words.In(w.entry.Method, "GET DELETE") {
		return ""
	}
	f.cite(at)
	return preposition + " the " + names + " in the request"
}

// recordOf returns the kind of record that a call deals with, in the singular, or nil.
func recordOf(call expr) words.Name {
	if !call.Is(tree.Call) {
		return nil
	}
	if _, table, isQuery := strings.Cut(sqlOf(call), " from "); isQuery {
		table, _, _ = strings.Cut(table, " ")
		return plain(table).Singular()
	}
	if call.Text == "new" || call.Kid(0).Follow().Is(tree.Class) {
		return plain(call.Last())
	}
	if _, object := splitCall(call.Last()); object != nil && !object.Only("@query-words") {
		return object.Singular()
	}
	return storeNoun(call)
}

// sqlOf returns the SQL that a call of a library is given, in lower case and on one line, or "".
func sqlOf(call expr) string {
	const longest = 1000
	for _, arg := range call.Args() {
		if text := arg.Follow(); text.Is(tree.String) {
			fields := strings.Fields(strings.ToLower(text.Text[:min(len(text.Text), longest)]))
			if len(fields) > 2 && words.Name(fields).Has("select insert update delete") && !call.Callee().Exists() {
				return strings.Join(fields, " ")
			}
		}
	}
	return ""
}

func indefinite(name words.Name) string {
	if name.Plural() || words.In(name.Last(), "@uncounted") {
		return the(name)
	}
	return english.Article(name.String()) + " " + name.String()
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
		if stateChange(s.expr) != "" && w.isCertain(s.place) && holder.Key() == e.object.Key() && (s.Env != e.Env || s.Line <= e.Line) &&
			!stateName(s.LastKid()).Has("completed done failed") {
			w.stated[s.Node] = true
			return " with the status " + stateName(s.LastKid()).String()
		}
	}
	return ""
}
