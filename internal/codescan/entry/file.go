package entry

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// fileRoutes reads the frameworks in which a file's place is its route: Next.js, SvelteKit and Nuxt.
func (f *finder) fileRoutes(top *program.Function) {
	if !top.File.Language.IsScript() {
		return
	}
	module, name := top.Self(), "/"+strings.TrimSuffix(top.File.Path, path.Ext(top.File.Path))
	below := func(folder string) (string, bool) {
		at := strings.LastIndex(name, folder)
		return withoutGroups(name[max(at, 0)+min(len(folder), len(name)):]), at >= 0
	}
	switch base := path.Base(name); {
	case base == "route" || base == "+server":
		place, ok := below("/app/")
		if base == "+server" {
			place, ok = below("/routes/")
		}
		for method := range strings.FieldsSeq("GET POST PUT PATCH DELETE") {
			if exported := module.Member(method); ok && exports(top, method) {
				e := Entry{At: exported.Follow().Or(module), Handler: exported.Callable(),
					Middleware: middleware([]expr{exported.Follow()})}
				if !e.Handler.Exists() || e.At.Is(tree.Func) {
					e.At, e.Middleware = e.Handler.Or(module), nil
				}
				f.addRoute(module, []string{method}, []string{path.Dir("/" + place)}, e)
			}
		}
	case strings.Contains(name, "/pages/api/") ||
		strings.Contains(name, "/server/api/") && strings.HasSuffix(module.Member("default").Step().Last(), "ventHandler"):
		place, _ := below("/api/")
		f.defaultExport(module, "/api/"+place)
	case module.Kid(0).Is(tree.String) && module.Kid(0).Text == "use server":
		for _, n := range module.Parts() {
			value := n.Kid(1)
			if n.Is(tree.Func) {
				value = n
			}
			if n.Decl != nil && n.Decl.Exported && value.Callable().Exists() {
				name := cmp.Or(n.Kid(0).Text, n.Text)
				f.add(Entry{Kind: Action, Name: name, At: n, Handler: value.Callable(), Middleware: middleware(value.Args())})
			}
		}
	}
}

func exports(top *program.Function, name string) bool {
	return len(top.Definitions(name)) > 0 || slices.ContainsFunc(top.File.Imports, func(i tree.Import) bool { return i.Name == name })
}

// withoutGroups drops the folders that are no part of a path: "(auth)" and "@slot".
func withoutGroups(place string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(place, "/"), func(s string) bool { return strings.IndexAny(s, "(@") == 0 }), "/")
}

// defaultExport adds the routes of a file whose one handler takes the method in its name, or those that it tests for.
func (f *finder) defaultExport(module expr, place string) {
	exported := module.Member("default")
	if !exports(module.Env.Function, "default") {
		return
	}
	handler := exported.Callable()
	var methods []string
	if suffix := strings.ToUpper(strings.TrimPrefix(path.Ext(place), ".")); words.In(suffix, "@http-methods") {
		methods, place = []string{suffix}, strings.TrimSuffix(place, path.Ext(place))
	} else {
		methods = TestedMethods(handler)
	}
	f.addRoute(module, orAny(methods), []string{strings.TrimSuffix(place, "/index")}, Entry{At: handler.Or(module), Handler: handler})
}

// TestedMethods returns the methods that a handler compares the request's with.
func TestedMethods(handler program.Expr) (methods []string) {
	handler.Walk(func(n *tree.Node) bool {
		e := handler.Env.Expr(n)
		if !e.Is(tree.Switch) && !e.Is(tree.Binary) || !strings.EqualFold(e.Kid(0).Last(), "method") {
			return true
		}
		for _, part := range e.Parts()[1:] {
			if part.Is(tree.Case) {
				part = part.Kid(0)
			}
			for _, method := range MethodsIn(part) {
				if !slices.Contains(methods, method) {
					methods = append(methods, method)
				}
			}
		}
		return true
	})
	return methods
}
