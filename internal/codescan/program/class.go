package program

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// Class is a class, struct or interface. Scope is where its fields are declared.
type Class struct {
	Name  string
	Node  *tree.Node
	Scope *Function

	bases, derived []*Class
	// initial holds the values that constructors and literals give each field.
	initial map[string][]Expr
}

func (p *Program) linkClasses() {
	for _, f := range p.Functions {
		if !f.TopLevel && f.Node.Decl.Owner != "" {
			if f.Class = f.Parent.Expr(f.Node.Derive(tree.Name, f.Owner)).Class(); f.Class != nil {
				f.Class.Scope.names[f.Name] = append(f.Class.Scope.names[f.Name],
					&Definition{Name: f.Name, Node: f.Node, Value: f.Node, Scope: f.Parent})
			}
		} else if !f.TopLevel {
			f.Class = f.Parent.Class
		}
		if f.IsConstructor() && f.File.Language == tree.TypeScript {
			for _, param := range f.Params() {
				f.Class.Scope.add(&Definition{Name: param.Kids[0].Text, Node: param}) // constructor(private users: UserService)
			}
		}
		if f.Name != "" && len(f.Body.Kids) > 0 && (f.Owner != "" || f.File.Language.IsScript()) {
			p.methods[f.Name] = append(p.methods[f.Name], f)
		}
	}
	for _, class := range p.Classes {
		for _, named := range class.Node.Decl.Bases {
			if base := class.Scope.Parent.Expr(named).Class(); base != nil && !slices.Contains(base.Lineage(), class) {
				class.bases, base.derived = append(class.bases, base), append(base.derived, class)
			}
		}
	}
}

// Expr returns the class as a value.
func (c *Class) Expr() Expr { return c.Scope.Self() }

// Lineage returns the class and those of the program that it is derived from, nearest first.
func (c *Class) Lineage() []*Class {
	const most = 24
	if c == nil {
		return nil
	}
	all := []*Class{c}
	for i := 0; i < len(all) && len(all) < most; i++ {
		all = append(all, all[i].bases...)
	}
	return all
}

// BaseNames returns the names of all that the class is derived from, in the program or outside it.
func (c *Class) BaseNames() (names []string) {
	for _, class := range c.Lineage() {
		for _, base := range class.Node.Decl.Bases {
			names = append(names, base.Last())
		}
	}
	return names
}

// Extends reports whether the class is derived from one in a list.
func (c *Class) Extends(list string) bool {
	return slices.ContainsFunc(c.BaseNames(), func(name string) bool { return words.In(name, list) })
}

func (c *Class) member(name string) *Definition {
	for _, class := range c.Lineage() {
		if d := class.Scope.own(name, nil); d != nil {
			return d
		}
	}
	return nil
}

// Member returns a method of the class, or the value of a field, also if it is inherited.
func (c *Class) Member(name string) Expr {
	if d := c.member(name); d != nil {
		return d.meaning(d.Scope.Env).orAbsent(c.Expr())
	}
	return c.Scope.Expr(nil)
}

// give notes a value that a field starts with.
func (c *Class) give(field string, at, value Expr) {
	if field == "" || !value.Exists() {
		return
	}
	if c.initial == nil {
		c.initial = map[string][]Expr{}
	}
	if c.initial[field] = append(c.initial[field], value); c.member(field) == nil {
		c.Scope.add(&Definition{Name: field, Node: at.Node})
	}
}

// given returns the value of a field that is declared without one, and is given just one.
func (c *Class) given(d *Definition) Expr {
	if c == nil || d.Scope != c.Scope || d.Value != nil || len(c.initial[d.Name]) != 1 {
		return Expr{}
	}
	return c.initial[d.Name][0]
}

func (env *Env) selfClass() *Class {
	for run := env; run != nil; run = run.outer {
		if run.class != nil && slices.Contains(run.class.Lineage(), env.Class) {
			return run.class
		}
	}
	return env.Class
}

// Class returns the class of the program that an expression names or is an instance of, or nil.
func (e Expr) Class() *Class {
	_, class := e.typed()
	return class
}

// Type returns the name of an expression's type, which may be a library's, or "".
func (e Expr) Type() string {
	name, _ := e.typed()
	return name
}

func (e Expr) typed() (string, *Class) {
	found := e.Env.program.types.get(e.Env.program, e, func() (t typing) {
		t.name, t.class = e.findType()
		return t
	})
	return found.name, found.class
}

func (e Expr) findType() (string, *Class) {
	switch p := e.Env.program; {
	case e.Is(tree.Class) && p.byNode[e.Node] != nil:
		return e.Text, p.byNode[e.Node].Class
	case e.Is(tree.Name) && e.Env.IsSelf(e.Text):
		return e.Env.Owner, e.Env.selfClass()
	case e.Is(tree.Object) && e.Text != "":
		return e.Env.TypeNamed(e.Text)
	case e.IsOp("||"):
		return e.Kid(0).typed()
	}
	d, value := e.lookUp()
	if declared := d.Type(); declared != "" && !words.In(declared, "var any Any object") {
		if name, class := d.Scope.Env.TypeNamed(declared); class != nil || !value.Exists() || value.Class() == nil {
			return name, class
		}
	}
	if value.Exists() {
		return value.typed()
	}
	if e.Is(tree.Call) {
		return e.resultType()
	}
	return "", nil
}

func (e Expr) resultType() (string, *Class) {
	if made := e.Kid(0).Follow(); made.Is(tree.Class) {
		return made.typed()
	}
	if e.Text == "new" {
		return e.Last(), nil
	}
	switch callee := e.Callee(); {
	case callee.Exists() && callee.Decl.Type != "":
		return callee.Function().Env.TypeNamed(callee.Decl.Type)
	case callee.Exists():
		return e.Result().typed()
	case words.In(e.Last(), "@same-value"):
		return e.Receiver().typed()
	case words.In(e.Last(), "get first create get_object_or_404") && (e.Receiver().Last() == "objects" || !e.Receiver().Exists()):
		return e.Receiver().Kid(0).Or(e.Arg(0)).typed() // Django's Timer.objects.get(…)
	case e.Last() == "get_object" && e.Env.Class != nil:
		return e.Env.selfClass().Model().typed()
	}
	return "", nil
}

// Model returns the class of the records that a Django view, form or serializer deals with.
func (c *Class) Model() Expr {
	for _, class := range c.Lineage() {
		if meta := class.Member("Meta").Class(); meta != nil && meta.Member("model").Exists() {
			return meta.Member("model")
		}
	}
	query := c.Member("queryset").Find(func(e Expr) bool { return e.Is(tree.Member) && e.Text == "objects" })
	return c.Member("model").Or(query.Kid(0))
}

// TypeNamed returns the name in the text of a type that matters, "User" for "Promise<User | null>", and its class or nil.
func (env *Env) TypeNamed(text string) (string, *Class) {
	for _, name := range strings.FieldsFunc(strings.ReplaceAll(text, "::", "."), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
	}) {
		steps := strings.Split(name, ".")
		last := steps[len(steps)-1]
		if last == "Self" {
			return env.Owner, env.Class
		}
		if words.In(last, "@wrapper-types") {
			continue
		}
		named := env.Expr(env.Node.Derive(tree.Name, steps[0]))
		for _, step := range steps[1:] {
			named = named.Member(step)
		}
		if found := named.Follow(); found.Is(tree.Class) {
			return last, found.Class()
		}
		return last, nil
	}
	return "", nil
}

// Members returns the declarations in the class itself.
func (c *Class) Members() []Expr { return c.Scope.Expr(c.Node).Parts() }
