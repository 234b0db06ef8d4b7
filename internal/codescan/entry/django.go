package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// urlPatterns reads the lists of Django's paths in a file. Each list is a router, known by the first assignment to its name.
func (f *finder) urlPatterns(top *program.Function) {
	if top.File.Language != tree.Python || len(top.Definitions("urlpatterns")) == 0 {
		return
	}
	top.Walk(func(e expr) {
		list, patterns := e.Kid(0), e.Kid(1)
		if e.Is(tree.Call) && words.In(e.Last(), "append extend insert") {
			list, patterns = e.Receiver(), e.LastKid()
		} else if !e.Is(tree.Assign) {
			return
		}
		if list.Is(tree.Name) && len(top.Definitions(list.Text)) > 0 {
			f.patterns(patterns, mount{parent: listOf(list), at: e})
		}
	})
}

func listOf(name expr) expr {
	if d := name.Definition(); d != nil && len(d.Scope.Definitions(d.Name)) > 0 {
		return d.Scope.Expr(d.Scope.Definitions(d.Name)[0].Node)
	}
	return name.Kid(-1)
}

// patterns puts the routes and lists that an expression stands for below a list.
func (f *finder) patterns(e expr, m mount) {
	switch name := e.Last(); {
	case e.Is(tree.List) || e.IsOp("+") || e.IsPrefix("..."):
		for _, part := range e.Parts() {
			f.patterns(part, m)
		}
	case e.Is(tree.String) && strings.Contains(e.Text, "urls"):
		f.addMount(listOf(e.Module(e.Text).Member("urlpatterns")), m)
	case e.Is(tree.Member) && name == "urls" && !e.Step().Is(tree.Block):
		f.addMount(routerOf(e.Kid(0)), m)
	case e.Is(tree.Name) || e.Is(tree.Member):
		f.addMount(listOf(e.Member("urlpatterns")).Or(listOf(e)), m)
	case words.In(name, "include i18n_patterns format_suffix_patterns"):
		for _, arg := range e.Args() {
			f.patterns(arg, m)
		}
	case words.In(name, "path re_path url"):
		path, _ := pathOf(e.Arg(0).Or(e.Field("route")))
		m.prefix += "/" + path
		if view := e.Field("view").Or(e.Arg(1)); view.Last() == "include" || view.Last() == "urls" {
			f.patterns(view, m)
		} else {
			f.view(m.parent, m.prefix, view, e)
		}
	}
}

// view adds the routes of a function, or of a class's as_view().
func (f *finder) view(router expr, path string, view, at expr) {
	asView := view.Follow().Find(func(k expr) bool { return k.Is(tree.Call) && k.Last() == "as_view" && !view.Follow().Is(tree.Func) })
	switch class := asView.Receiver().Class(); {
	case class != nil && asView.Arg(0).Is(tree.Object):
		for _, pair := range asView.Arg(0).Parts() {
			f.addRoute(router, []string{strings.ToUpper(pair.Text)}, []string{path},
				viewEntry(class, pair.Kid(0).Text, pair.Kid(0).Text, at))
		}
	case class != nil:
		f.classRoutes(router, []string{path}, class, at)
	default:
		handler := view.Callable()
		var methods []string
		for _, mark := range handler.Marks() {
			if strings.HasPrefix(mark.Last(), "require_") || mark.Last() == "api_view" {
				methods = append(methods, MethodsIn(mark)...)
			}
		}
		// A view that asks whether a form is sent shows it otherwise.
		if tested := TestedMethods(handler); len(methods) == 0 && len(tested) > 0 {
			methods = append([]string{"GET"}, tested...)
		}
		f.addRoute(router, orAny(methods), []string{path},
			Entry{At: at, Handler: handler, Middleware: middleware(append(handler.Marks(), view))})
	}
}

// viewRoute reads a call that gives a router a path and a class: add_resource(Todo, "/x"), add_url_rule("/x", view_func=…).
func (f *finder) viewRoute(e expr) bool {
	if e.Last() == "add_resource" && e.Arg(0).Class() != nil {
		for _, arg := range e.Args()[1:] {
			f.classRoutes(routerOf(e.Receiver()), pathsOf(arg), e.Arg(0).Class(), e)
		}
		return true
	}
	view := e.Field("view_func").Or(e.LastKid())
	if view.Follow().Last() != "as_view" || !strings.HasPrefix(e.Last(), "add_") {
		return false
	}
	for _, path := range pathsOf(e.Arg(0)) {
		f.view(routerOf(e.Receiver()), path, view, e)
	}
	return true
}

func viewEntry(class *program.Class, method, generic string, at expr) Entry {
	e := Entry{At: at, View: class, Generic: generic, Handler: class.Member(method).Callable()}
	e.Middleware = middleware(append(class.Expr().Marks(), e.Handler.Marks()...))
	return e
}

// generics returns what the library's classes that a view is derived from do, as "GET:list" or "list".
func generics(class *program.Class, list string) (all []string) {
	for _, base := range class.BaseNames() {
		all = append(all, strings.Fields(words.Get(base, list))...)
	}
	return all
}

func allows(class *program.Class, method string) bool {
	listed := class.Member("http_method_names")
	return !listed.Exists() || slices.Contains(MethodsIn(listed), method)
}

// classRoutes adds a route for each method that a class serves.
func (f *finder) classRoutes(router expr, paths []string, class *program.Class, at expr) {
	served, count := generics(class, "@generic-views"), len(f.routes)
	for method := range strings.FieldsSeq("GET POST PUT PATCH DELETE") {
		generic := ""
		if i := slices.IndexFunc(served, func(s string) bool { return strings.HasPrefix(s, method+":") }); i >= 0 {
			generic = served[i][len(method)+1:]
		}
		if e := viewEntry(class, strings.ToLower(method), generic, at); (generic != "" || e.Handler.Exists()) && allows(class, method) {
			f.addRoute(router, []string{method}, paths, e)
		}
	}
	if len(f.routes) == count {
		f.addRoute(router, orAny(nil), paths, viewEntry(class, "dispatch", "", at))
	}
}

// viewSet reads router.register("hives", HiveViewSet) of Django REST framework.
func (f *finder) viewSet(e expr) {
	prefix, known := pathOf(e.Field("prefix").Or(e.Arg(0)))
	class := e.Field("viewset").Or(e.Arg(1)).Class()
	if !known || class == nil {
		return
	}
	router, served := routerOf(e.Receiver()), generics(class, "@view-sets")
	one := prefix + "/{" + cmp.Or(class.Member("lookup_url_kwarg").Text, class.Member("lookup_field").Text, "pk") + "}"
	for _, standard := range [][3]string{
		{"list", "GET", prefix}, {"create", "POST", prefix}, {"retrieve", "GET", one},
		{"update", "PUT", one}, {"partial_update", "PATCH", one}, {"destroy", "DELETE", one},
	} {
		action, method := standard[0], standard[1]
		if entry := viewEntry(class, action, action, e); (entry.Handler.Exists() || slices.Contains(served, action)) &&
			allows(class, method) {
			f.addRoute(router, []string{method}, []string{standard[2]}, entry)
		}
	}
	for _, base := range class.Lineage() {
		for _, member := range base.Members() {
			action, path := member.Mark("action"), prefix
			if action.Field("detail").IsTrue() {
				path = one
			}
			methods := MethodsIn(action.Field("methods").Or(action.Arg(0)))
			if len(methods) == 0 {
				methods = []string{"GET"}
			}
			if action.Exists() {
				f.addRoute(router, methods, []string{path + "/" + cmp.Or(action.Field("url_path").Text, member.Text)},
					viewEntry(class, member.Text, "", action))
			}
		}
	}
}

// handlerPair reads Tornado's ("/path", Handler).
func (f *finder) handlerPair(e expr) {
	if path, known := pathOf(e.Kid(0)); known && strings.HasPrefix(path, "/") && e.Kid(1).Class().Extends("RequestHandler") {
		path, _, _ = strings.Cut(path, "(?:#")
		f.classRoutes(e, []string{path}, e.Kid(1).Class(), e)
	}
}
