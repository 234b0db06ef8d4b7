package entry

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

func hasRouterCall(e expr) bool {
	return e.Has(func(k expr) bool {
		return k.Is(tree.Call) && (words.In(k.Last(), "@mount-calls") || words.In(k.Last(), "@route-calls")) && len(k.Kids) > 1
	})
}

// routerCall reads a call that gives a router a route, another router or middleware.
func (f *finder) routerCall(e, when expr) {
	name := e.Last()
	switch {
	case name == "setGlobalPrefix":
		var known bool
		if f.globalPrefix, known = pathOf(e.Arg(0)); !known {
			f.unplaced = append(f.unplaced, e)
		}
	case name == "enableVersioning":
		f.versioned = true
	case !e.Receiver().Exists():
		return
	case name == "register" && e.Language() == tree.Python:
		f.viewSet(e)
	case e.Language() == tree.Rust && words.In(name, "route to"):
		f.methodRouter(e)
	case e.Language() == tree.Python && f.viewRoute(e):
	case words.In(name, "@route-calls") && e.Language() != tree.Rust:
		f.registeredRoute(e)
	}
	if words.In(name, "@mount-calls") {
		f.mountCall(e)
	}
	if words.In(name, "@middleware-calls") {
		f.useCall(e, when)
	}
}

func (f *finder) mountCall(e expr) {
	m := mount{parent: routerOf(e.Receiver()), at: e, middleware: middleware(e.Field("dependencies").Items())}
	prefixes, args := pathsOf(e.Arg(0)), e.Args()
	if len(prefixes) > 0 {
		args = args[1:]
	}
	if named := e.Field("prefix", "url_prefix", "path"); named.Exists() {
		prefixes, m.replaces = pathsOf(named), e.Last() == "register_blueprint"
		if len(prefixes) == 0 && (e.Language() == tree.Python || e.Field("prefix").Exists()) && !named.Follow().Is(tree.Nil) {
			f.unplaced = append(f.unplaced, e)
		}
	}
	if words.In(e.Last(), "Handle Handler") {
		// The router below sees the whole path, unless a part is stripped.
		if prefixes = nil; e.LastKid().Last() == "StripPrefix" {
			prefixes = pathsOf(e.LastKid().Arg(0))
		}
	}
	if len(prefixes) == 0 {
		prefixes = []string{""}
	}
	if e.Language() == tree.Rust && e.Last() == "mount" {
		args = listedHandlers(e.LastKid(), 4)
	}
	for _, child := range middleware(args) {
		router := routerOf(child.Expr)
		if plugin := child.Callable(); !isRouter(router) && plugin.Exists() {
			router = plugin // a function that is handed the router, or a handler with its own route
		}
		for _, m.prefix = range prefixes {
			f.addMount(router, m)
		}
		if !isRouter(router) && e.Last() == "use" && !f.used[router.Node] {
			m.middleware = append(slices.Clone(m.middleware), child)
		}
	}
}

// listedHandlers returns the functions in Rocket's routes![…], also where other functions put such lists together.
func listedHandlers(e expr, depth int) (found []expr) {
	e.Walk(func(n *tree.Node) bool {
		if part := e.Env.Expr(n); n.Is(tree.List) {
			found = append(found, slices.DeleteFunc(part.Parts(), func(item expr) bool { return !item.Follow().Is(tree.Func) })...)
		} else if n.Is(tree.Call) && depth > 0 && strings.Contains(n.Last(), "routes") {
			found = append(found, listedHandlers(part.Called(), depth-1)...)
		}
		return true
	})
	return found
}

// registersForCaller reports whether a function registers a route under a path that it is handed.
func (f *finder) registersForCaller(function *program.Function) bool {
	known, seen := f.registrars[function]
	if !seen && function != nil && len(function.Params()) > 1 {
		function.Walk(func(e expr) {
			d := e.Arg(0).Definition()
			known = known || words.In(e.Last(), "@route-calls") && len(e.Kids) > 2 && d != nil && (d.Param > 0 || d.Node.Is(tree.Loop))
		})
		f.registrars[function] = known
	}
	return known
}

func (f *finder) useCall(e, when expr) {
	prefix, _ := pathOf(e.Arg(0))
	list := middleware(e.Args())
	if e.Language() == tree.CSharp {
		list, prefix = []Middleware{{Expr: e}}, "" // RequireAuthorization()
	} else if e.Last() == "addHook" {
		prefix = ""
	}
	// Middleware that is mounted with a router is for that router alone.
	if slices.ContainsFunc(list, func(m Middleware) bool { return e.Language() != tree.CSharp && isRouter(routerOf(m.Expr)) }) {
		return
	}
	owner := routerOf(e.Receiver()).Node
	if at := slices.IndexFunc(e.Chain(), func(link expr) bool { return words.In(link.Last(), "@route-calls") }); at >= 0 &&
		e.Language() == tree.CSharp {
		owner = e.Chain()[at].Node // app.MapGet(…).RequireAuthorization()
	}
	for _, m := range list {
		m.When = when
		f.uses[owner] = append(f.uses[owner], use{m, e, prefix})
	}
}

// registeredRoute reads app.get("/x", handler) and its like.
func (f *finder) registeredRoute(e expr) {
	methods, args, router := []string{words.Get(e.Last(), "@route-calls")}, e.Args(), routerOf(e.Receiver())
	if len(args) > 2 && !strings.HasPrefix(args[0].Text, "/") && len(MethodsIn(args[0])) > 0 && methods[0] == anyMethod {
		methods, args = MethodsIn(args[0]), args[1:]
	}
	if len(args) == 0 {
		return
	}
	paths := pathsOf(args[0])
	if len(paths) > 0 {
		args = args[1:]
	} else if isGroup(router) && words.In(router.Last(), "route Route Path") {
		paths = []string{""} // router.route("/x").get(handler)
	}
	if len(args) == 0 || e.Language() == tree.Python && !strings.HasPrefix(e.Last(), "add_") {
		return
	}
	handler := e.Field("handler", "view_func", "endpoint").Callable().Or(args[len(args)-1].Callable())
	if !f.isRegistration(e, router, handler, paths) {
		return
	}
	for i, path := range paths {
		if verb, rest, ok := strings.Cut(path, " "); ok && words.In(verb, "@http-methods") {
			methods, paths[i] = []string{verb}, rest
		}
	}
	if methods[0] == anyMethod {
		methods = orAny(append(MethodsIn(e.Field("methods")), chainedMethods(e)...))
	}
	// A handler inside wrappers, as in requireLogin(show), has passed them.
	if last := args[len(args)-1]; !last.Is(tree.Call) {
		args = args[:len(args)-1]
	}
	args = append(args, e.Field("preHandler"), e.Field("onRequest"))
	f.mounts[e.Node] = []mount{{parent: router, at: e}}
	f.addRoute(e, methods, paths, Entry{At: e, Handler: handler, Middleware: middleware(args)})
}

// isRegistration tells a route from a call of an HTTP client or a cache, and from a router that is mounted.
func (f *finder) isRegistration(e, router, handler expr, paths []string) bool {
	isSure := isRouter(router) || e.Language() == tree.Go && words.In(e.Last(), "@http-methods") || strings.HasPrefix(e.Last(), "Map")
	switch {
	case words.In(e.Receiver().Last(), "@http-clients") && !isRouter(router) &&
		!strings.HasPrefix(e.Last(), "Handle"), e.LastKid().Value() != nil:
		return false
	case words.In(e.Last(), "Handle Handler") && isRouter(routerOf(e.LastKid())):
		return false
	case len(paths) == 0:
		if isSure && handler.Exists() {
			f.unplaced = append(f.unplaced, e)
		}
		return false
	}
	hasSlash := strings.HasPrefix(paths[0], "/") || strings.Contains(paths[0], " /")
	return isSure || hasSlash && (handler.Exists() || strings.HasPrefix(e.Last(), "Handle"))
}

// chainedMethods returns the methods of gorilla's r.HandleFunc(…).Methods("GET"), which may also come first.
func chainedMethods(e expr) []string {
	call := e.Receiver()
	if e.Language() == tree.Go && call.Last() != "Methods" {
		call = e.Env.Expr(e.Env.Body.Find(func(n *tree.Node) bool {
			return n.Line <= e.Line && n.End >= e.End && n.Last() == "Methods" &&
				(n.Receiver() == e.Node || n.Receiver().Receiver() == e.Node)
		}))
	}
	var methods []string
	for _, arg := range call.Args() {
		if call.Last() == "Methods" {
			methods = append(methods, MethodsIn(arg)...)
		}
	}
	return methods
}

// methodRouter reads axum's route("/x", get(a).post(b)), and actix's route("/x", web::get().to(a)) and resource("/x").to(a).
func (f *finder) methodRouter(e expr) {
	router, paths := routerOf(e.Receiver()), pathsOf(e.Arg(0))
	if len(e.Kids) == 2 && router.Last() != "resource" {
		return
	} else if len(e.Kids) == 2 {
		paths = []string{""}
	}
	if len(paths) == 0 {
		if len(e.Kids) == 3 {
			f.unplaced = append(f.unplaced, e)
		}
		return
	}
	if e.Last() == "to" {
		f.addRoute(router, orAny(nil), paths, Entry{At: e, Handler: e.Arg(0).Callable()})
		return
	}
	target := e.LastKid().Follow()
	var layers []Middleware
	for _, link := range target.Result().Or(target).Chain() {
		if method := words.Get(link.Last(), "@route-calls"); method != "" {
			handler := link.Arg(0).Or(target.Arg(0)).Callable()
			f.addRoute(router, []string{method}, paths, Entry{At: e, Handler: handler, Middleware: layers})
		} else if words.In(link.Last(), "@middleware-calls") {
			layers = append(middleware(link.Args()), layers...)
		}
	}
}

// declaredRoute reads the { method, path, handler } of Fastify, hapi and tables of routes in Go.
func (f *finder) declaredRoute(e expr) {
	handler := e.Field("handler", "HandlerFunc")
	if methods := MethodsIn(e.Field("method")); len(methods) > 0 && handler.Exists() {
		router := e
		if params := e.Env.Params(); len(params) > 0 {
			router = e.Env.Expr(params[0])
		}
		f.addRoute(router, methods, pathsOf(e.Field("url", "path", "pattern")), Entry{At: e, Handler: handler.Callable()})
	}
}
