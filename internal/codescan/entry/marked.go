package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// markedRoutes reads the route decorators of Flask, FastAPI, Nest, Spring, JAX-RS, ASP.NET Core, actix and Rocket.
func (f *finder) markedRoutes(function *program.Function) {
	self := function.Self()
	if function.Class != nil && function.Class.Node.Mark("FeignClient", "RegisterRestClient", "HttpExchange") != nil {
		return // these are calls of another service
	}
	if function.File.Language == tree.CSharp {
		f.controllerAction(function)
		return
	}
	for _, mark := range self.Marks() {
		method := words.Get(mark.Last(), "@route-marks")
		switch {
		case words.In(mark.Last(), "@filter-marks") && mark.Receiver().Exists():
			router := routerOf(mark.Receiver()).Node
			f.uses[router] = append(f.uses[router], use{Middleware: Middleware{Expr: self}, at: mark})
		case method == "" || mark.Base() == "mock":
		case self.Is(tree.Class) && mark.Receiver().Exists():
			f.classRoutes(routerOf(mark.Receiver()), markedPaths(mark), function.Class, mark)
		case self.Is(tree.Func):
			f.markedRoute(function, mark, method)
		}
	}
}

func (f *finder) markedRoute(function *program.Function, mark expr, method string) {
	self, methods := function.Self(), []string{method}
	if listed := MethodsIn(mark.Field("methods", "method").Follow()); len(listed) > 0 {
		methods = listed
	}
	router, paths := self, markedPaths(mark)
	if path := self.Mark("Path"); path.Exists() {
		paths = markedPaths(path)
	}
	if len(paths) == 0 {
		f.unplaced = append(f.unplaced, mark)
		return
	}
	if mark.Receiver().Exists() && function.File.Language == tree.Python {
		router = routerOf(mark.Receiver())
	}
	e := Entry{At: mark, Handler: self.Callable(), Middleware: middleware(append(mark.Field("dependencies").Items(), self.Marks()...))}
	if class := function.Class; class != nil {
		e.Middleware = append(middleware(class.Expr().Marks()), e.Middleware...)
		if handler := e.Handler.Function(); handler != function {
			class = handler.Class // it implements an interface that has the mapping
			e.Middleware = append(e.Middleware, middleware(e.Handler.Marks())...)
		}
		controller := class.Expr().Mark("RequestMapping", "Path", "Controller", "JsonController")
		controller = class.Expr().Mark("RequestMapping").Or(function.Class.Expr().Mark("RequestMapping", "Path")).Or(controller)
		for _, prefix := range markedPaths(controller) {
			f.mounts[mark.Node] = append(f.mounts[mark.Node], mount{parent: router, at: mark, prefix: prefix})
		}
		if router = mark; function.File.Language.IsScript() {
			f.controllers = append(f.controllers, nestController{mark, controller})
		}
	}
	f.addRoute(router, methods, paths, e)
}

// nestController is a route of Nest, whose prefix and version are set when the application starts.
type nestController struct{ route, controller expr }

func (f *finder) prefixControllers() {
	for _, c := range f.controllers {
		prefix := f.globalPrefix
		if version, ok := pathOf(c.controller.Field("version")); ok && f.versioned {
			prefix += "/v" + version
		}
		for i := range f.mounts[c.route.Node] {
			f.mounts[c.route.Node][i].prefix = prefix + "/" + f.mounts[c.route.Node][i].prefix
		}
	}
}

// markedPaths returns the paths of a decorator: one that is empty if it has none, and none if they are not known.
func markedPaths(mark expr) []string {
	given := mark.Field("value", "path", "rule", "Template")
	if first := mark.Arg(0); !given.Exists() && !first.Is(tree.Pair) && !first.Is(tree.Object) {
		given = first
	}
	if !given.Exists() {
		return []string{""}
	}
	paths := pathsOf(given)
	for i := range paths {
		if mark.Language() == tree.Rust {
			paths[i], _, _ = strings.Cut(paths[i], "?") // Rocket's query
		}
	}
	return paths
}

// controllerAction reads a method of an ASP.NET Core controller.
func (f *finder) controllerAction(function *program.Function) {
	class, self := function.Class, function.Self()
	if !isAction(function) {
		return
	}
	var shared []expr
	for _, base := range class.Lineage() {
		shared = append(shared, base.Expr().Marks()...)
	}
	prefix := ""
	at := slices.IndexFunc(shared, func(mark expr) bool { return words.In(mark.Last(), "Route RoutePrefix") })
	if at >= 0 {
		prefix, _ = pathOf(shared[at].Arg(0))
	}
	verbs := slices.DeleteFunc(self.Marks(), func(mark expr) bool { return !words.In(mark.Last(), "@route-marks") })
	if len(verbs) == 0 {
		verbs = []expr{self.Mark("Route").Or(self)}
	}
	name := cmp.Or(self.Mark("ActionName").Arg(0).Text, strings.TrimSuffix(function.Name, "Async"))
	tokens := strings.NewReplacer("[controller]", strings.TrimSuffix(class.Name, "Controller"), "[action]", name, "[area]",
		class.Expr().Mark("Area").Arg(0).Text)
	for _, verb := range verbs {
		path, _ := pathOf(verb.Arg(0))
		if path == "" {
			path, _ = pathOf(self.Mark("Route").Arg(0))
		}
		switch {
		case path == "" && at < 0:
			path = "[area]/[controller]/[action]" // the conventional route
		case !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "~/"):
			path = prefix + "/" + path
		}
		method := cmp.Or(words.Get(verb.Last(), "@route-marks"), anyMethod)
		e := Entry{At: verb, Handler: self, Middleware: middleware(append(slices.Clone(shared), self.Marks()...))}
		f.addRoute(self, []string{method}, []string{tokens.Replace(strings.TrimPrefix(path, "~"))}, e)
	}
}

func isAction(function *program.Function) bool {
	class := function.Class
	if function.TopLevel || class == nil || function.Parent != class.Scope || function.IsConstructor() ||
		function.Node.Mark("NonAction") != nil {
		return false
	}
	isMarked := slices.ContainsFunc(function.Node.Marks(), func(mark *tree.Node) bool { return strings.HasPrefix(mark.Last(), "Http") })
	isController := strings.HasSuffix(class.Name, "Controller") && class.Extends("Controller ControllerBase")
	return isMarked || isController && function.Node.Decl.Exported && strings.Contains(function.Node.Decl.Type, "Result")
}
