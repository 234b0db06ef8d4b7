package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// routers is the graph of what is mounted on what. A router is known by the node that makes or declares it.
type routers struct {
	routes []route
	mounts map[*tree.Node][]mount
	uses   map[*tree.Node][]use
	// used marks each router that has a route or a mount.
	used map[*tree.Node]bool
	// unplaced are the routes whose paths are not known, unless placed has them from a loop.
	unplaced []expr
	placed   map[*tree.Node]bool
	// hasApplication says that the code which starts the server is among the files, and hasPrefixes that some mount has a prefix.
	hasApplication, hasPrefixes bool
	// globalPrefix and versioned are Nest's settings for all of its controllers.
	globalPrefix string
	versioned    bool
	controllers  []nestController
}

// route is an entry point whose Path is still relative to its router.
type route struct {
	Entry
	router expr
}

// mount puts a router below another.
type mount struct {
	parent, at expr
	prefix     string
	middleware []Middleware
	// replaces marks a prefix that stands in for the router's own.
	replaces bool
}

// use is middleware that a router has for all of its routes, or for those below a path.
type use struct {
	Middleware
	at     expr
	prefix string
}

func newRouters() routers {
	return routers{mounts: map[*tree.Node][]mount{}, uses: map[*tree.Node][]use{}, used: map[*tree.Node]bool{},
		placed: map[*tree.Node]bool{}}
}

// routerOf returns the call that makes the router which an expression stands for, or else the declaration of its name.
func routerOf(e expr) expr {
	const longestChain = 400
	for range longestChain {
		e = e.Follow()
		switch d := e.Definition(); {
		case !e.Is(tree.Call) && d != nil:
			return d.Scope.Expr(d.Node)
		case !e.Is(tree.Call), isGroup(e), words.In(e.Last(), "@routers") && !e.Receiver().Is(tree.Call):
			return e
		case e.Result().Exists():
			e = e.Result()
		case e.Receiver().Is(tree.Call), e.Receiver().Definition() != nil && e.Receiver().Library() == "", isRouter(e.Receiver().Follow()):
			e = e.Receiver()
		case words.In(e.Last(), "@router-wrappers"):
			e = e.LastKid()
		default:
			return e
		}
	}
	return e
}

// isGroup reports whether a call makes a router below the one that it is called on.
func isGroup(e expr) bool {
	name := e.Last()
	_, hasPath := pathOf(e.Arg(0))
	return words.In(name, "@groups") || words.In(name, "route Route") && len(e.Node.Args()) == 1 && hasPath
}

// isRouter reports whether what routerOf found is surely a router.
func isRouter(e expr) bool {
	if e.Is(tree.Assign) && e.Decl != nil {
		name, _ := e.Env.TypeNamed(e.Decl.Type)
		return words.In(name, "@routers") || words.In(e.Kid(0).Text, "app router mux fastify")
	}
	return e.Is(tree.Call) && (isGroup(e) || words.In(e.Last(), "@routers") || words.In(e.Dotted(), "@routers"))
}

func (r *routers) addRoute(router expr, methods, paths []string, e Entry) {
	r.used[router.Node], r.placed[e.At.Node] = true, true
	if !e.Handler.Exists() {
		e.Handler = e.At.Kid(-1)
	}
	for _, path := range paths {
		for _, method := range methods {
			e.Method, e.Path = method, path
			r.routes = append(r.routes, route{e, router})
		}
	}
}

func (r *routers) addMount(child expr, m mount) {
	if r.hasPrefixes = r.hasPrefixes || m.prefix != ""; child.Exists() && child.Node != m.parent.Node {
		r.mounts[child.Node], r.used[m.parent.Node] = append(r.mounts[child.Node], m), true
	}
}

func (r *routers) unplacedRoutes() []expr {
	return slices.DeleteFunc(r.unplaced, func(at expr) bool { return r.placed[at.Node] })
}

// placeRoutes gives each route its whole paths. Of two with the same method and path, the first serves.
func (f *finder) placeRoutes() {
	const mostPlaces = 8
	seen := map[string]bool{}
	for _, r := range f.routes {
		places, first := 0, len(f.entries)
		f.climb(r.Entry, r.router, r.At, nil, func(e Entry) bool {
			path, known := configured(e.Path, r.At.Env.File.Paths)
			if !known {
				f.unplaced, f.placed[r.At.Node] = append(f.unplaced, r.At), false
			}
			if e.Path = normalPath(path); known && e.Method != "OPTIONS" && e.Method != "HEAD" && !seen[e.Method+" "+e.Path] {
				e.Name = e.Method + " " + e.Path
				seen[e.Name], f.entries = true, append(f.entries, &e)
			}
			places++
			return places < mostPlaces
		})
		if placed := f.entries[first:]; len(placed) > 1 {
			shortest := slices.MinFunc(placed, func(a, b *Entry) int { return len(a.Path) - len(b.Path) })
			for _, e := range placed {
				if e != shortest && len(e.Middleware) == len(shortest.Middleware) {
					e.Alias = shortest
				}
			}
		}
	}
}

// climb takes a route from a router up to each that is mounted nowhere, while found returns true.
func (f *finder) climb(e Entry, router, at expr, below []*tree.Node, found func(Entry) bool) bool {
	const deepest = 16
	if slices.Contains(below, router.Node) || len(below) > deepest {
		return true
	}
	e.Middleware = append(f.middlewareOf(router, e.Path, at), e.Middleware...)
	own, _ := pathOf(router.Field("prefix", "url_prefix"))
	mounts := f.mountsOf(router)
	if len(mounts) == 0 {
		e.Path, e.Unsure = own+"/"+e.Path, f.hasApplication && isInner(router) && (f.hasPrefixes || router.Language() != tree.Python)
		return found(e)
	}
	for _, m := range mounts {
		placed := e
		if placed.Path = m.prefix + "/" + own + "/" + e.Path; m.replaces {
			placed.Path = m.prefix + "/" + e.Path
		}
		placed.Middleware = append(slices.Clone(m.middleware), e.Middleware...)
		if !f.climb(placed, m.parent, m.at, append(below, router.Node), found) {
			return false
		}
	}
	return true
}

// isInner reports whether a router serves nothing by itself: it is made to be mounted, or is a group that a caller passes.
func isInner(router expr) bool {
	if router.Is(tree.Assign) && router.Decl != nil {
		return strings.Contains(router.Decl.Type, "Group")
	}
	return words.In(router.Last(), "@inner-routers") && router.Language() != tree.Rust
}

// mountsOf returns where a router is mounted: by a call, as a group of another, or as what a caller passed.
func (f *finder) mountsOf(router expr) []mount {
	mounts := slices.Clone(f.mounts[router.Node])
	if router.Is(tree.Call) && isGroup(router) {
		prefix, _ := pathOf(router.Arg(0))
		if parent := routerOf(router.Receiver()); len(mounts) == 0 {
			mounts = []mount{{parent: parent, at: router}}
		}
		for i := range mounts {
			mounts[i].prefix += "/" + prefix
			mounts[i].middleware = append(slices.Clone(mounts[i].middleware), middleware(router.Args())...)
		}
	}
	if router.Is(tree.Call) && router.Last() == "Api" && router.Arg(0).Follow().Last() == "Blueprint" { // Flask-RESTful
		mounts = append(mounts, mount{parent: routerOf(router.Arg(0)), at: router})
	}
	function := router.Env.Function
	at := slices.Index(function.Params(), router.Node)
	if at < 0 {
		return mounts
	}
	mounts = append(mounts, f.mounts[function.Node]...)
	for _, call := range function.Callers() {
		args := call.Args()
		if call.Language() == tree.CSharp && len(args) < len(function.Params()) {
			args = append([]expr{call.Receiver()}, args...) // an extension method
		}
		if at < len(args) {
			mounts = append(mounts, mount{parent: routerOf(args[at]), at: call})
		}
	}
	return mounts
}

// middlewareOf returns what a router runs for a route, which at registers or mounts.
func (f *finder) middlewareOf(router expr, path string, at expr) []Middleware {
	list := middleware(router.Field("dependencies").Items())
	for _, u := range f.uses[router.Node] {
		order := 0
		if u.at.Env.Function == at.Env.Function {
			order = cmp.Compare(u.at.End, at.End)
		}
		switch reach := words.Get(u.at.Last(), "@middleware-calls"); {
		case f.used[routerOf(u.Expr).Node], reach == "later" && order > 0, reach == "earlier" && order < 0:
		case u.at.Last() == "param" && !strings.Contains(normalPath(path), "{"+u.prefix+"}"):
		case u.at.Last() == "param", isBelow(normalPath(path), normalPath(strings.TrimSuffix(u.prefix, "*"))):
			list = append(list, u.Middleware)
		}
	}
	return list
}

func isBelow(path, prefix string) bool {
	return prefix == "/" || strings.HasPrefix(path+"/", prefix+"/")
}

// middleware returns the arguments that are no paths, with lists spread out.
func middleware(args []program.Expr) (list []Middleware) {
	for _, arg := range args {
		if arg.IsPrefix("...") {
			arg = arg.Kid(0)
		}
		if items := arg.Items(); len(items) > 0 {
			for _, item := range items {
				list = append(list, Middleware{Expr: item})
			}
		} else if arg.Exists() && !arg.Is(tree.String) {
			list = append(list, Middleware{Expr: arg})
		}
	}
	return list
}
