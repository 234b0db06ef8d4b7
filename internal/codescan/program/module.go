package program

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

type importKey struct{ folder, name string }

// Module returns the top level of the file that a Python module's name stands for. It is absent for one outside the program.
func (e Expr) Module(name string) Expr {
	_, module := e.Env.program.module(e.Env.File, name).export("")
	return module.orAbsent(e)
}

// module returns the top level of the file, or of one file of the Go package, that an import names. It is nil for a library.
func (p *Program) module(from *tree.File, name string) *Function {
	key := importKey{path.Dir(from.Path), name}
	found, known := p.imported[key]
	if known {
		return found
	}
	switch from.Language {
	case tree.Go:
		if folder, isOurs := strings.CutPrefix(name+"/", p.goModule.prefix); isOurs && p.goModule.prefix != "" {
			found = p.goPackage(path.Join(p.goModule.root, folder))
		}
	case tree.Python:
		found = p.pythonModule(key.folder, name)
	default:
		found = p.scriptModule(key.folder, name)
	}
	p.imported[key] = found
	return found
}

func (p *Program) goPackage(folder string) *Function {
	for _, file := range p.packages[folder] {
		if file.File.Language == tree.Go {
			return file
		}
	}
	return nil
}

// goModule is the start of the imports that name one of the program's folders, and the folder that it stands for.
type goModule struct{ prefix, root string }

// findGoModule returns the module that explains most imports.
func (p *Program) findGoModule() (best goModule) {
	votes := map[goModule]int{}
	for _, file := range p.Functions {
		if file.Parent != nil || file.File.Language != tree.Go {
			continue
		}
		for _, imported := range file.File.Imports {
			if first, _, _ := strings.Cut(imported.From, "/"); words.In(first, "@go-standard") {
				continue
			}
			for _, root := range ancestors(path.Dir(file.File.Path)) {
				module := goModule{p.goPrefix(imported.From, root), root}
				if module.prefix == "" {
					continue
				}
				if votes[module]++; votes[module] > votes[best] || votes[module] == votes[best] && len(root) < len(best.root) {
					best = module
				}
			}
		}
	}
	return best
}

// goPrefix returns the shortest start of an import whose rest names a package below a folder, or "".
func (p *Program) goPrefix(imported, root string) string {
	for i, c := range imported {
		if c == '/' && p.goPackage(path.Join(root, imported[i+1:])) != nil {
			return imported[:i+1]
		}
	}
	return ""
}

// ancestors returns a folder and those above it, up to ".".
func ancestors(folder string) []string {
	list := []string{folder}
	for folder != path.Dir(folder) {
		folder = path.Dir(folder)
		list = append(list, folder)
	}
	return list
}

func (p *Program) scriptModule(folder, name string) *Function {
	roots := []string{folder}
	if !strings.HasPrefix(name, ".") {
		if !strings.Contains(name, "/") {
			return nil
		}
		// An alias such as "@/" or "~/" stands for the project's folder, or for its src.
		roots, name = nil, strings.TrimLeft(name, "@~#$/")
		for _, above := range ancestors(folder) {
			roots = append(roots, above, path.Join(above, "src"))
		}
	}
	for _, root := range roots {
		whole := path.Join(root, name)
		for _, candidate := range []string{whole, strings.TrimSuffix(whole, path.Ext(whole)), path.Join(whole, "index")} {
			if found := p.modules[candidate]; found != nil && found.File.Language.IsScript() {
				return found
			}
		}
	}
	return nil
}

func (p *Program) pythonModule(folder, name string) *Function {
	rest := strings.TrimLeft(name, ".")
	relative := strings.ReplaceAll(rest, ".", "/")
	if dots := len(name) - len(rest); dots > 0 {
		return p.pythonFile(path.Join(folder, strings.Repeat("../", dots-1), relative))
	}
	for _, root := range ancestors(folder) {
		isPackage := root != "." && p.modules[path.Join(root, "__init__")] != nil
		if found := p.pythonFile(path.Join(root, relative)); found != nil && !isPackage {
			return found
		}
	}
	// The folder that is read may itself be the package.
	if _, inner, _ := strings.Cut(relative, "/"); inner != "" && p.modules["__init__"] != nil {
		return p.pythonFile(inner)
	}
	return nil
}

// pythonFile returns a module or package. One without an __init__.py is given an empty one.
func (p *Program) pythonFile(name string) *Function {
	index := path.Join(name, "__init__")
	for _, candidate := range []string{name, index} {
		if found := p.modules[candidate]; found != nil && found.File.Language == tree.Python {
			return found
		}
	}
	if !slices.ContainsFunc(p.packages[name], func(f *Function) bool { return f.File.Language == tree.Python }) {
		return nil
	}
	file := &tree.File{Path: index + ".py", Language: tree.Python, Root: &tree.Node{Kind: tree.Block}}
	empty := &Function{Node: file.Root, Body: file.Root, File: file, TopLevel: true, program: p}
	empty.Env, p.byNode[file.Root] = &Env{Function: empty}, empty
	return empty
}

// pythonSetting returns a constant of the settings of Django or Flask, if only one of its files of settings has it.
func (p *Program) pythonSetting(name string) (found *Definition, value Expr) {
	for _, d := range p.globals["settings."+name] {
		if found != nil {
			return nil, Expr{}
		}
		found, value = d, d.meaning(d.Scope.Env)
	}
	return found, value
}

// export returns what a module has under a name. "" is the module itself, and so is a "default" that it lacks.
func (f *Function) export(name string) (*Definition, Expr) {
	if f == nil || !f.program.enter() {
		return nil, Expr{}
	}
	defer f.program.leave()
	if d := f.own(name, nil).namesake(true); d != nil {
		return d, d.meaning(f.Env)
	}
	if name != "" {
		if d, value := f.foreign(name); d != nil || value.Exists() {
			return d, value
		}
	}
	if name == "" || name == "default" {
		return nil, f.Expr(f.Node)
	}
	if whole := f.own("default", nil); whole != nil && !whole.meaning(f.Env).Is(tree.Func) {
		return whole.meaning(f.Env).lookUpMember(name)
	}
	return f.submodule(name).export("")
}

func (f *Function) submodule(name string) *Function {
	switch stem := strings.TrimSuffix(f.File.Path, path.Ext(f.File.Path)); {
	case path.Base(stem) == "__init__":
		return f.program.pythonFile(path.Join(path.Dir(stem), name))
	case f.File.Language != tree.Rust:
		return nil
	case words.In(path.Base(stem), "mod lib main"):
		return f.program.rustFile(path.Join(path.Dir(stem), name))
	default:
		return f.program.rustFile(path.Join(stem, name))
	}
}

// foreign returns what a name that a file does not define stands for there.
func (f *Function) foreign(name string) (*Definition, Expr) {
	found := f.program.foreigners.get(f.program, foreignName{f, name}, func() (m meaning) {
		m.definition, m.value = f.findForeign(name)
		return m
	})
	return found.definition, found.value
}

func (f *Function) findForeign(name string) (*Definition, Expr) {
	p := f.program
	for _, imported := range f.File.Imports {
		if imported.Name == name {
			return f.imported(imported)
		}
	}
	switch f.File.Language {
	case tree.Go:
		for _, sibling := range p.packages[path.Dir(f.File.Path)] {
			if d := sibling.own(name, nil); d != nil && sibling.File.Package == f.File.Package {
				return d, d.meaning(sibling.Env)
			}
		}
	case tree.C, tree.Java, tree.CSharp:
		if d := p.global(name, f.File, ""); d != nil {
			return d, d.meaning(d.Scope.Env)
		}
	case tree.Rust:
		// A function can have the name of its module: pub use home::*.
		if d, value := f.wildcard(name); d != nil || value.Exists() {
			return d, value
		}
		return f.rustModule(name).export("")
	}
	return f.wildcard(name)
}

func (f *Function) wildcard(name string) (*Definition, Expr) {
	for _, imported := range f.File.Imports {
		if imported.Name != "*" || f.File.Language == tree.Java || !f.program.enter() {
			continue
		}
		_, module := f.imported(imported)
		f.program.leave()
		if module.Exists() && module.Env.Function != f {
			if d, value := module.lookUpMember(name); d != nil || value.Exists() && f.File.Language == tree.Rust {
				return d, value
			}
		}
	}
	return nil, Expr{}
}

func (f *Function) imported(imported tree.Import) (*Definition, Expr) {
	p := f.program
	switch f.File.Language {
	case tree.Java:
		d := p.global(imported.Member, f.File, strings.ReplaceAll(imported.From, ".", "/"))
		if owner := p.global(imported.From[strings.LastIndexByte(imported.From, '.')+1:], f.File, ""); d == nil && owner != nil {
			d = owner.meaning(f.Env).Class().member(imported.Member)
		}
		if d == nil {
			return nil, Expr{}
		}
		return d, d.meaning(d.Scope.Env)
	case tree.Rust:
		steps := strings.Split(imported.From, "::")
		d, value := f.rustModule(steps[0]).export("")
		for _, step := range steps[1:] {
			if step == "super" && value.Exists() {
				d, value = value.Env.rustModule(step).export("")
			} else if value.Exists() {
				d, value = value.lookUpMember(step)
			}
		}
		return d, value
	}
	module := p.module(f.File, imported.From)
	if module != nil && module.File.Path == f.File.Path {
		return f.submodule(imported.Member).export("") // from . import views
	}
	return module.export(imported.Member)
}

// global returns the definition that is in the given folder, or else is the only or the nearest one of its name.
func (p *Program) global(name string, from *tree.File, folder string) (nearest *Definition) {
	const most = 100 // a name that common says nothing
	best := -1
	for _, d := range p.globals[name][:min(len(p.globals[name]), most)] {
		score := len(commonFolder(d.Scope.File.Path, from.Path))
		isPrototype := d.Value == nil
		switch {
		case d.Scope.File.Language != from.Language, isPrototype, !strings.Contains(d.Scope.File.Path, folder):
		case score > best:
			nearest, best = d, score
		case score == best:
			nearest = nil
		}
	}
	return nearest
}

func commonFolder(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if a == b {
		return a
	}
	return a[:strings.LastIndexByte(a[:same], '/')+1]
}

func (p *Program) rustFile(name string) *Function {
	for _, candidate := range []string{name, name + "/mod", name + "/lib", name + "/main"} {
		if found := p.modules[path.Clean(candidate)]; found != nil && found.File.Language == tree.Rust {
			return found
		}
	}
	return nil
}

// rustModule returns the module with which a path starts, or nil.
func (f *Function) rustModule(name string) *Function {
	p, folder := f.program, path.Dir(f.File.Path)
	switch name {
	case "self":
		return f
	case "super":
		if path.Base(f.File.Path) == "mod.rs" {
			folder = path.Dir(folder)
		}
		return p.rustFile(folder)
	case "crate":
		for _, above := range ancestors(folder) {
			if path.Base(above) == "src" || above == "." {
				return p.rustFile(above)
			}
		}
	}
	if inner := f.submodule(name); inner != nil {
		return inner
	}
	for _, above := range ancestors(folder) {
		for _, crate := range []string{name, strings.ReplaceAll(name, "_", "-")} {
			if found := p.modules[path.Join(above, crate, "src/lib")]; found != nil {
				return found
			}
		}
	}
	return nil
}
