package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// told words an effect with what else is known of its record, or returns "" where a bare verb would misstate the entry point.
func (w *walker) told(e effect, f *finding) string {
	record := e.object.Without("new current")
	if subject := w.subject(); subject != nil && !words.In(e.verb, "create store update delete upload") &&
		(sameRecord(record, subject) || words.In(e.verb, "follow unfollow favorite")) {
		record = subject
	}
	hasPlural := english.Lookup(record.Last()).Common() && !words.In(record.Last(), "@acronyms")
	if hasPlural && pathWords(w.entry).Has("batch bulk import export") {
		record = plural(record)
	}
	isMispicked := strings.HasSuffix(w.entry.Path, "}") && keyOf(w.entry, record) == "" && !record.Plural() && w.isRouteOf(record)
	switch status, isOwnerless := strings.CutPrefix(e.phrase, "set the status to "); {
	case isOwnerless && holder(w.entry, words.Name{"status"}) != nil:
		return "set the status of " + w.picked(holder(w.entry, words.Name{"status"})) + " to " + status
	case e.phrase != "" || len(record) == 0:
		return e.String()
	case strings.HasSuffix(e.verb, record.Last()+" on"):
		return strings.TrimSuffix(e.verb, " on") // record a vote
	case e.outward:
		return e.verb + " " + indefinite(record) + w.subjectLine(e)
	case e.verb == "upload":
		return "store the uploaded " + record.String()
	case isMispicked && words.In(e.verb, "update delete"):
		return "" // the path picks some part of it
	case words.In(e.verb, "create register") && w.entry.Method != "PUT",
		e.verb == "store" && w.entry.Method != "PUT" && (w.isNew(e) || sameRecord(w.resource("store"), record)):
		return w.creation(e, record, f)
	case words.In(e.verb, "create update store"):
		return w.change(e, record, f)
	}
	return e.verb + " " + w.picked(record)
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
	made := pick(e.verb == "store" && w.isRouteOf(record), append(words.Name{"new"}, record...), record)
	text := e.verb + " " + indefinite(made) + w.initialState(e)
	if parent := holder(w.entry, record); parent != nil {
		text = strings.Replace(text, " new "+parent.String()+" ", " new ", 1) + " for " + w.picked(parent)
	} else if w.isOwn(record) {
		text += " for the caller"
	}
	return text + w.using(" from", f)
}

// using names the fields of the request after a preposition, once in a statement. It is "" if they are not known.
func (w *walker) using(preposition string, f *finding) string {
	identifiers, at := w.sentFields()
	names := listed(identifiers)
	if names == "" || f.namesFields || words.In(w.entry.Method, "GET DELETE") || w.entry.Kind == entry.Command {
		return ""
	}
	f.namesFields = true
	f.cite(at)
	return preposition + " the " + names + " in the request"
}

func (w *walker) change(e effect, record words.Name, f *finding) string {
	changed, flag, list := w.changes(e, record)
	if sent, _ := w.sentFields(); w.isRouteOf(record) && (len(changed) < 2 && len(sent) != 1 || 2*len(changed) < len(sent)) {
		changed, flag = nil, nil // the rest is set somewhere else
	}
	switch names := listed(changed); {
	case len(flag) > 0:
		return "mark " + pick(len(flag) > 1, the(flag[:len(flag)-1])+" of ", "") + w.picked(record) + " as " + flag.Last()
	case list != "" && len(changed) == 0:
		return "add an entry to the " + listed([]string{list}) + " of " + w.picked(record) + w.using(", using", f)
	case names != "":
		return "update the " + names + " of " + w.picked(record)
	}
	if e.verb != "update" && w.entry.Method == "POST" && keyOf(w.entry, record) == "" && !record.Plural() {
		return "" // whether it is new, or what is changed in it, is not known
	}
	using := w.using(", using", f)
	return pick(using != "" || w.isRouteOf(record), pick(e.verb == "create", "store", e.verb)+" "+w.picked(record)+using, "")
}

// changes returns the fields of a record that an entry point sets, the flag among them that it raises, and a list that it adds to.
// There are no fields if the request's are copied as a whole.
func (w *walker) changes(e effect, record words.Name) (fields []string, flag words.Name, list string) {
	isWhole := false
	set := func(field string, value expr, at place) {
		name := words.Split(field).Without("is")
		if value.Is(tree.Bool) && len(name) <= 2 && name.Readable() && isQuality(name.Last()) && w.isCertain(at) {
			flag = name
			flag[len(flag)-1] = pick(value.IsTrue(), "", "not ") + name.Last()
		}
		if !name.Only("@bookkeeping") {
			fields = append(fields, field)
		}
	}
	isRecord := func(owner expr) bool {
		return owner.Is(tree.Name) && sameRecord(noun(owner), record) && (!isInput(owner) || isCaller(owner))
	}
	for _, s := range w.steps[:1+slices.IndexFunc(w.steps, func(s step) bool { return s.expr == e.expr })] {
		switch owner := s.Receiver(); {
		case s.isMiddleware || s.exit != nil:
		case s.Is(tree.Assign) && s.Kid(0).Is(tree.Member) && isRecord(s.Kid(0).Kid(0)):
			set(s.Kid(0).Text, s.Kid(1), s.place)
		case words.Split(s.Last()).First() == "set" && len(s.Last()) > 3 && len(s.Kids) == 2 && isRecord(owner):
			set(strings.TrimPrefix(strings.ToLower(s.Last()[3:4])+s.Last()[4:], "_"), s.Arg(0), s.place)
		case words.In(s.Last(), "push unshift append add Add") && owner.Is(tree.Member) && isRecord(owner.Kid(0)) && w.isCertain(s.place):
			list = owner.Text
		case s.Is(tree.Call) && words.In(s.Last(), "@copiers"):
			isWhole = true
		case s.Is(tree.Call) && words.Split(s.Last()).Has("update") && !s.Callee().Exists() && sameRecord(recordOf(s.expr), record):
			data := s.Field("data", "$set")
			for _, pair := range pick(data.Is(tree.Object), data.Parts(), nil) {
				set(pair.Text, pair.Kid(0), s.place)
				isWhole = isWhole || !pair.Is(tree.Pair)
			}
			isWhole = isWhole || !data.Is(tree.Object) && (s.Node != e.Node || !isRecord(s.LastKid()))
		}
	}
	return pick(isWhole, nil, fields), flag, list
}

// subjectLine returns the words for the subject of an email, if that is a fixed text.
func (w *walker) subjectLine(e effect) string {
	if subject, ok := e.Field("subject").Or(e.Arg(0).Follow().Field("subject")).Literal(); ok && isQuotable(subject) {
		return " with the subject " + words.Quote(subject)
	}
	return ""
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
		if stateChange(s.expr) != "" && w.isCertain(s.place) && holder.Key() == e.object.Key() {
			w.stated[s.Node] = true
			return " with the status " + stateName(s.LastKid()).String()
		}
	}
	return ""
}

// isNew reports whether an effect stores a record that the entry point has made, rather than one that it has found.
func (w *walker) isNew(e effect) bool {
	isFound := func(record expr) bool { return isLookup(record) || record.Follow().Is(tree.Member) && !isStore(record) }
	isPosted := w.entry.Method == "POST" && e.depth == 0 && len(e.Kids) > 1 && keyOf(w.entry, e.object) == ""
	return e.Is(tree.Assign) || isPosted && !slices.ContainsFunc(e.Args(), isFound)
}
