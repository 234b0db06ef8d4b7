package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// read words the records that a route returns. It is "" unless a query for them is found, and more is known than the path says.
func (w *walker) read(things []words.Name, f *finding) string {
	name := actionOf(w.entry)
	if at := slices.IndexFunc(things, func(thing words.Name) bool { return len(things) == 1 || sameRecord(thing, name) }); at >= 0 {
		name = things[at]
	}
	queries := w.queries(name)
	if len(queries) == 0 {
		return ""
	}
	record := name.Singular()
	if len(record) > 1 && record.Last() == "list" {
		record = record[:len(record)-1]
	}
	if len(record) > 1 && !slices.ContainsFunc(queries, func(q step) bool { return recordOf(q.expr).Key() == record.Key() }) {
		record = lastWord(record) // the userPortfolio is a portfolio
	}
	isMany := slices.ContainsFunc(queries, func(q step) bool { return findsMany(q.expr) })
	fields := w.returnedFields(record, f)
	switch key := keyOf(w.entry, record); {
	case key != "" && (len(things) == 0 || !name.Plural()) && !isMany && w.isRouteOf(record), !name.Plural() && !isMany && key == "":
		isNews := (fields != "" && key != "" || w.isOwn(record)) && (w.isKnown(record) || record.Only("@own-records")) ||
			record.Key() == "user" && key == "" && w.isAboutCaller()
		return pick(isNews, "return "+pick(fields == "", "", "the "+fields+" of ")+w.picked(record), "")
	case key == "" && (name.Plural() || isMany && len(things) > 0) && (w.isRouteOf(record) || w.isOwn(record)):
		return w.listing(record, queries, fields)
	}
	return ""
}

// queries returns the calls that look for a kind of record.
func (w *walker) queries(record words.Name) (found []step) {
	for _, s := range w.steps {
		isQuery := s.Is(tree.Call) && !s.isMiddleware && (words.In(words.Split(s.Last()).First(), "@finders") ||
			words.Split(s.Last()).Without("async").Only("@query-words") && isLookup(s.expr) || strings.HasPrefix(sqlOf(s.expr), "select"))
		if isQuery && s.exit == nil && sameRecord(recordOf(s.expr), record) {
			found = append(found, s)
		}
	}
	return found
}

func findsMany(query expr) bool {
	_, object := splitCall(query.Last())
	return words.Split(query.Last()).Has("all many list paginate") || object.Plural()
}

// listing words a list of records by whose they are, how they are sorted and whether they come in pages.
func (w *walker) listing(record words.Name, queries []step, fields string) string {
	many, order := pick(record.Last() == "history", record, plural(record)).String(), ""
	var isPaged, isKeyed, isSeen bool
	isFiltered := strings.Contains(w.entry.Path, "{") ||
		slices.ContainsFunc(w.steps, func(s step) bool { return !s.isMiddleware && words.In(s.Last(), "filter Where where filter_by") })
	for _, q := range queries {
		order = cmp.Or(order, pick(w.isCertain(q.place), orderOf(q.expr), ""))
		isPaged = isPaged || q.Has(isPaging) && (q.depth == 0 || w.entry.Handler.Has(asksForPage))
		isFiltered, isSeen = isFiltered || filters(q.expr), isSeen || q.inner == 0
		isKeyed = isKeyed || slices.ContainsFunc(q.Args(), func(arg expr) bool { return arg.Has(isInput) })
	}
	switch parent := holder(w.entry, record); {
	case parent != nil && isKeyed && (w.hasClass(record) || w.hasClass(parent.Then(record))):
		many = "the " + strings.TrimPrefix(many, parent.String()+" ") + " of " + w.picked(parent)
	case w.isOwn(record):
		many = "the caller's " + strings.TrimPrefix(many, "user ")
	case w.usesCaller():
		return "" // they may be only those that the caller may see
	case isPaged && parent == nil:
	case isSeen && !isFiltered && (order != "" || fields != ""):
		many = "all " + many
	default:
		return "" // which of them it returns is not known, or is all that there is to say
	}
	return "return " + pick(isPaged, "a page of ", "") + many + order + pick(fields == "", "", ", each with its "+fields)
}

func isPaging(e expr) bool { return !e.Is(tree.String) && words.In(strings.ToLower(e.Text), "@paging") }

func asksForPage(e expr) bool {
	return !strings.Contains(e.Text, " ") && words.Split(e.Text).Has("page pageable paged pagination paginate paginated offset skip limit")
}

// filters reports whether a query is given anything that may leave records out.
func filters(query expr) bool {
	switch name, sql := words.Split(query.Last()), sqlOf(query); {
	case sql != "":
		return strings.Contains(sql, " where ") || strings.Contains(sql, " limit ")
	case name.Has("by") && !name.Has("order"):
		return true
	case query.Language() == tree.Go && len(query.Kids) == 2:
		return !query.Arg(0).Is(tree.Name) // a context, or the list to fill
	case name.Has("sort order include populate select query"):
		return false
	}
	isFilter := func(option *tree.Node) bool { return !words.In(option.Text, "orderBy include select") }
	return slices.ContainsFunc(query.Args(), func(arg expr) bool { return !arg.Is(tree.Object) || slices.ContainsFunc(arg.Kids, isFilter) })
}

// orderOf words the order that a query asks for, or returns "".
func orderOf(query expr) string {
	by, descends := query.Field("orderBy"), words.Split(query.Last()).Has("descending description")
	if words.In(words.Split(query.Last()).Key(), "sort orderby orderbydescending") && len(query.Kids) == 2 {
		by = query.Arg(0)
	}
	var field string
	switch {
	case by.Is(tree.Object) && len(by.Kids) == 1 && by.Kid(0).Kid(0).Value() != nil:
		field, descends = by.Kid(0).Text, words.In(by.Kid(0).Kid(0).Value().String(), "-1 desc DESC")
	case by.Is(tree.String) && len(by.Kids) == 0 && !strings.Contains(by.Text, " "):
		field, descends = strings.CutPrefix(by.Text, "-")
	case by.Is(tree.Func):
		field = by.Run(nil).Kid(0).Kid(0).Last()
	case by.Is(tree.Call) && words.In(by.Last(), "desc asc"):
		column := by.Receiver().Or(by.Arg(0))
		field, descends = column.Arg(0).Or(column).Last(), by.Last() == "desc"
	}
	switch name := words.Split(field); {
	case field == "":
		return ""
	case name.Has("created timestamp") || name.Only("date"):
		return pick(descends, ", newest first", ", oldest first")
	}
	return pick(isPlainField(field), ", in "+pick(descends, "descending", "ascending")+" order of "+fieldName(field).String(), "")
}

// returnedFields returns the words for the fields of the class in which a handler is declared to return a record, or "".
func (w *walker) returnedFields(record words.Name, f *finding) string {
	var class *program.Class
	if model := w.entry.At.Field("response_model"); model.Exists() {
		class = model.Class()
		class = cmp.Or(class, model.LastKid().Class())
	} else if function := w.entry.Handler.Function(); function != nil {
		declared := strings.TrimRight(function.Node.Decl.Type, ">[] ")
		_, class = function.Env.TypeNamed(declared[strings.LastIndexAny(declared, "<[")+1:])
	}
	if w.entry.View != nil {
		class = w.entry.View.Member("serializer_class").Class()
	}
	if class == nil || !words.Split(class.Name).Has("@views-of-records") || !slices.Contains(words.Split(class.Name), record.Last()) {
		return ""
	}
	names := fieldsOf(class, false)
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return sameRecord(words.Split(name), record) }) {
		return ""
	}
	f.cite(class.Expr())
	return listed(names)
}
