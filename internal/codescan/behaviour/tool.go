package behaviour

import (
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// isTool reports whether a file is that of a program beside the product: nothing imports it, it serves none of the product's
// routes or commands, and it is not named as a program's own start is.
func (r *reader) isTool(file *tree.File) bool {
	if r.tools == nil {
		r.findTools()
	}
	return r.tools[file]
}

func (r *reader) findTools() {
	const few = 3
	r.tools = map[*tree.File]bool{}
	used, mains := map[string]bool{}, 0
	var files []*tree.File
	for _, e := range r.entries {
		if e.Kind == entry.Route || e.Kind == entry.Command && !r.hasRoutes || e.Kind == entry.Action {
			used[programOf(e.At.Env.File)] = true
		}
	}
	for _, f := range r.Functions {
		if mains += pick(f.Name == "main" && f.File.Package == "main", 1, 0); f.Parent != nil {
			continue
		}
		files = append(files, f.File)
		for _, imported := range f.File.Imports {
			module := strings.TrimPrefix(path.Ext("."+imported.From), ".")
			used[stemOf(imported.From)], used[module], used[imported.Member] = true, true, true
		}
		f.Body.Walk(func(n *tree.Node) bool {
			if n.Is(tree.Call) && words.In(n.Last(), "require import") && n.Arg(0).Is(tree.String) {
				used[stemOf(n.Arg(0).Text)] = true
			}
			return true
		})
	}
	for _, file := range files {
		isScript := (file.Language == tree.Python || file.Language.IsScript()) && !strings.Contains(file.Path, "/commands/")
		isStarted := file.Package == "main" && mains > 1 || file.Language == tree.Rust && path.Base(path.Dir(file.Path)) == "bin" ||
			isScript && len(files) > few
		name := programOf(file)
		r.tools[file] = isStarted && !used[name] && !words.Split(name).Has("@program-names")
	}
}

// programOf returns the name under which a file would be run or imported.
func programOf(file *tree.File) string {
	return pick(file.Language == tree.Go, path.Base("main/"+strings.TrimPrefix(path.Dir(file.Path), ".")), stemOf(file.Path))
}

func stemOf(name string) string {
	if base := path.Base(name); words.In(path.Ext(base), ".js .mjs .cjs .ts .py .rs") {
		return strings.TrimSuffix(base, path.Ext(base))
	}
	return path.Base(name)
}

func isProgramSign(n *tree.Node) bool { return n.Text == "__main__" || n.Text == "argv" }
