// Package program is a codebase as a whole: what each name refers to, which function a call runs, what a constant
// comes to, and which settings there are.
//
// It follows declarations, imports and declared types. Where those leave a doubt, it finds nothing.
package program

import (
	"cmp"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Program is the index of a codebase. It is not safe for concurrent use.
type Program struct {
	// Functions has the top level of each file and class too.
	Functions []*Function
	Classes   []*Class
	Enums     []Expr
	Settings  []*Setting
	// IsDeclaredProgram says that its manifest makes it a program to run, and not a library.
	IsDeclaredProgram bool
	// Readme is the text of its README, or "".
	Readme string

	byNode map[*tree.Node]*Function
	// modules finds a file's top level by its path without the extension, and packages the files of a folder.
	modules  map[string]*Function
	packages map[string][]*Function
	// globals holds what C, Java and C# can name from any file, and methods each method by its name.
	globals map[string][]*Definition
	methods map[string][]*Function
	// members finds an enum by one of its members.
	members map[string]Expr
	// assigned holds the name of each field that is changed outside its class's constructor.
	assigned map[string]bool
	imported map[importKey]*Function
	goModule goModule
	callers  map[*Function][]Expr
	settings map[*tree.Node]*Setting
	// held finds a setting by the Key of the name under which a framework hands it over.
	held       map[string]*Setting
	meanings   memo[Expr, meaning]
	foreigners memo[foreignName, meaning]
	types      memo[Expr, typing]
	callees    memo[Expr, Expr]
	// depth and steps measure the look-up in progress, and cuts counts those that were given up.
	depth, steps, cuts int
}

// New indexes parsed files.
func New(files []*tree.File) *Program {
	p := &Program{
		byNode: map[*tree.Node]*Function{}, modules: map[string]*Function{}, packages: map[string][]*Function{},
		globals: map[string][]*Definition{}, methods: map[string][]*Function{}, members: map[string]Expr{},
		assigned: map[string]bool{}, imported: map[importKey]*Function{},
		settings: map[*tree.Node]*Setting{}, held: map[string]*Setting{},
	}
	for _, file := range files {
		top := &Function{Node: file.Root, Body: file.Root, File: file, TopLevel: true}
		p.modules[strings.TrimSuffix(file.Path, path.Ext(file.Path))] = top
		p.packages[path.Dir(file.Path)] = append(p.packages[path.Dir(file.Path)], top)
		p.index(top)
	}
	p.goModule = p.findGoModule()
	p.foreigners = memo[foreignName, meaning]{}
	p.linkClasses()
	for _, f := range p.Functions {
		f.Walk(p.noteChange)
	}
	p.meanings, p.types, p.callees = memo[Expr, meaning]{}, memo[Expr, typing]{}, memo[Expr, Expr]{}
	clear(p.foreigners)
	p.findSettings()
	return p
}

func (p *Program) index(f *Function) {
	f.program, f.names, f.Env = p, map[string][]*Definition{}, &Env{Function: f}
	p.Functions, p.byNode[f.Node] = append(p.Functions, f), f
	for i, param := range f.Params() {
		f.define(param, param.Kids[0], nil, i+1)
	}
	f.Body.Walk(func(n *tree.Node) bool {
		switch {
		case n == f.Body:
		case n.Is(tree.Func):
			if n.Decl.Owner == "" {
				f.add(&Definition{Name: n.Text, Node: n, Value: n})
			}
			owner := cmp.Or(n.Decl.Owner, f.Owner)
			p.index(&Function{Node: n, Body: n.Kids[0], File: f.File, Name: n.Text, Owner: owner, Class: f.Class, Parent: f})
			return false
		case n.Is(tree.Class):
			class := &Class{Name: n.Text, Node: n}
			class.Scope = &Function{Node: n, Body: n, File: f.File, Owner: n.Text, Class: class, Parent: f, TopLevel: true}
			p.Classes = append(p.Classes, class)
			f.add(&Definition{Name: n.Text, Node: n, Value: n})
			p.index(class.Scope)
			return false
		case n.Is(tree.Enum):
			p.addEnum(f.Expr(n))
			return false
		case n.Is(tree.Loop) && n.Text == "each":
			f.define(n, n.Kids[0], nil, 0)
		case n.Is(tree.Assign) && n.Text == "=":
			f.assign(n)
		}
		return true
	})
}

func (p *Program) addEnum(enum Expr) {
	enum.Env.add(&Definition{Name: enum.Text, Node: enum.Node, Value: enum.Node})
	if len(enum.Kids) > 0 {
		p.Enums = append(p.Enums, enum)
	}
	for _, member := range enum.Kids {
		p.members[member.Text] = enum
	}
}

// EnumOf returns the enum of which an expression names a member. It is absent if there is none.
func (e Expr) EnumOf() Expr {
	if !e.Is(tree.Name) && !e.Is(tree.Member) || e.Definition() != nil {
		return Expr{}.orAbsent(e)
	}
	if owner := e.Kid(0).Follow(); owner.Is(tree.Enum) {
		return owner
	}
	if e.Is(tree.Member) && e.Kid(0).Definition().isVariable() {
		return Expr{}.orAbsent(e)
	}
	return e.Env.program.members[e.Text].orAbsent(e)
}

// noteChange marks the variable or field that a statement gives a new value, and keeps the values that fields start with.
func (p *Program) noteChange(e Expr) {
	if e.Is(tree.Object) && e.Text != "" {
		if class := e.Class(); class != nil {
			for _, field := range e.Parts() {
				class.give(field.Text, field, field.Kid(0))
			}
		}
	}
	if !e.Is(tree.Assign) || e.Decl != nil && e.Text == "=" {
		return
	}
	switch target, f := e.Kid(0), e.Env.Function; {
	case target.Is(tree.Member) && e.Text == "=" && f.IsConstructor() && f.IsSelf(target.Kid(0).Last()):
		f.Class.give(target.Text, e, e.Kid(1))
	case target.Is(tree.Member):
		p.assigned[target.Text] = true
	case !target.Is(tree.Name):
	case target.Definition() == nil:
	case e.Text == "=" && f.IsConstructor() && target.Definition().Scope.Node.Is(tree.Class):
		f.Class.give(target.Text, e, e.Kid(1))
	case target.Definition().Node != e.Node:
		target.Definition().Changed = true
	}
}

// IsUpper reports whether a name is written in capitals, as constants are.
func IsUpper(name string) bool {
	return len(name) > 1 && name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// IsTuning reports whether a name is that of a limit, or of a figure with a unit.
func IsTuning(identifier string) bool {
	name := words.Split(identifier)
	_, unit := name.Unit()
	return name.Has("@limits") || unit != "" && len(name) > 1
}
