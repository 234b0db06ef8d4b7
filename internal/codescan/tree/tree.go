// Package tree is the small syntax tree to which every programming language is lowered.
//
// It keeps what says something about behaviour. Parentheses, casts, pointers and "await" are gone,
// and each operator has one spelling: "!", "&&", "||", "==", "!=", "in", "is-a" and "fails".
package tree

import "strings"

// Kind says what a node is, and so what its Text and Kids hold.
type Kind uint8

// The kinds of node.
const (
	Other  Kind = iota // anything else; Kids are its parts
	Name               // Text
	Member             // Kids[0].Text
	Index              // Kids[0][Kids[1]]
	Call               // Kids[0](Kids[1:]); Text is "new" for a constructor, and "macro" for a macro of Rust
	Number             // Text
	String             // Text, with a Hole for each of Kids
	Bool               // Text is "true" or "false"
	Nil
	Regex  // Text
	Unary  // Text Kids[0]
	Binary // Kids[0] Text Kids[1]
	List   // Kids; Text is "fields" where it takes an object apart
	Object // a literal of the type Text; Kids are mostly pairs
	Pair   // a field or keyword argument named Text, with the value Kids[0]

	Block  // Kids
	Assign // Kids[0] Text Kids[1]; a declaration has a Decl, and may lack the value
	If     // condition, block, and an optional block or If
	Switch // subject, then cases
	Case   // a list of values, empty for the default, and a block
	Loop   // start, condition and block; when Text is "each": variable, collection and block
	Try    // block, catches, and an optional final block
	Catch  // a list of error types, and a block
	Return // Kids
	Throw  // Kids[0], if there is one
	Jump   // Text is "break", "continue" or "goto"
	Async  // Kids[0] is started and not waited for
	Defer  // Kids[0] runs when the function ends

	Func  // named Text, if it has a name; Kids[0] is its body; has a Decl
	Class // named Text; Kids are its members; has a Decl
	Enum  // named Text; Kids are its names, each with its value as a child if it is given one
)

// Hole stands in a string's Text for a value that is filled in when the program runs.
const Hole = "\x00"

// Node is an expression, statement or declaration. Its methods accept nil.
type Node struct {
	Kind Kind
	// Passed marks a call of Rust whose error is passed on with "?".
	Passed    bool
	Line, End int32
	Text      string
	Kids      []*Node
	Decl      *Decl
}

// Decl is what a declaration says besides its name and body.
type Decl struct {
	// Attached marks a function that is assigned to a member, as in exports.login = function () {}.
	Attached bool
	Doc      string
	// Type is a variable's type, a function's first result, or the text of a class's bases.
	Type string
	// Bases are the classes and interfaces that a class is derived from.
	Bases []*Node
	// Marks are decorators and annotations, each as a Call.
	Marks []*Node
	// Params are declarations, each an Assign.
	Params []*Node
	// Owner and Self are the receiver's type and name, for a method that is declared outside its class.
	Owner, Self string
	Exported    bool
	Constant    bool
	// Fails marks a Go function whose last result is an error.
	Fails bool
}

// Language names a programming language.
type Language string

// The languages that have a front end.
const (
	Go         Language = "Go"
	Python     Language = "Python"
	JavaScript Language = "JavaScript"
	TypeScript Language = "TypeScript"
	Java       Language = "Java"
	C          Language = "C"
	CSharp     Language = "C#"
	Rust       Language = "Rust"
	OpenAPI    Language = "OpenAPI"
)

// IsScript reports whether the language is JavaScript or TypeScript.
func (l Language) IsScript() bool { return l == JavaScript || l == TypeScript }

// Import binds Name to the module From, or to its Member. The Name "*" stands for all of its members.
type Import struct{ Name, From, Member string }

// ContextPath is the key of the prefix that configuration gives every route.
const ContextPath = "server.servlet.context-path"

// File is one source file.
type File struct {
	Path     string
	Language Language
	// Package is a Go file's package name.
	Package string
	Imports []Import
	Root    *Node
	// Paths holds the properties of the file's configuration that are paths.
	Paths map[string]string
	// InBrowser marks a script that works a page, whose timers and checks say little about the system.
	InBrowser bool
	// Damaged is the first line that could not be parsed, or 0. The rest of the file was read.
	Damaged int
}

// Is reports whether the node is of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsOp reports whether the node applies an operator to two operands or, for "!", to one.
func (n *Node) IsOp(op string) bool {
	return (n.Is(Binary) || op == "!" && n.Is(Unary)) && n.Text == op
}

// IsPrefix reports whether the node applies an operator to one operand.
func (n *Node) IsPrefix(op string) bool { return n.Is(Unary) && n.Text == op }

// Kid returns a child, or nil.
func (n *Node) Kid(i int) *Node {
	if n == nil || i < 0 || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// LastKid returns the last child, or nil.
func (n *Node) LastKid() *Node {
	if n == nil {
		return nil
	}
	return n.Kid(len(n.Kids) - 1)
}

// Args returns a call's arguments.
func (n *Node) Args() []*Node {
	if !n.Is(Call) {
		return nil
	}
	return n.Kids[1:]
}

// Arg returns an argument of a call, or nil.
func (n *Node) Arg(i int) *Node {
	if !n.Is(Call) || i < 0 {
		return nil
	}
	return n.Kid(i + 1)
}

// Receiver returns the x of x.f(), or nil.
func (n *Node) Receiver() *Node {
	if n.Is(Call) && n.Kids[0].Is(Member) {
		return n.Kids[0].Kid(0)
	}
	return nil
}

// Last returns the last name of a name, member, call or lookup by string: c for a.b.c() and for a["c"].
func (n *Node) Last() string {
	switch {
	case n.Is(Name), n.Is(Member):
		return n.Text
	case n.Is(Call):
		return n.Kids[0].Last()
	case n.Is(Index) && n.Kid(1).Is(String):
		return n.Kids[1].Text
	}
	return ""
}

// Dotted returns the chain of names that leads to the node, without arguments: "a.b.c" for a.b(x).c().
func (n *Node) Dotted() string {
	switch {
	case n.Is(Name):
		return n.Text
	case n.Is(Member):
		return n.Kids[0].Dotted() + "." + n.Text
	case n.Is(Call), n.Is(Index):
		return n.Kids[0].Dotted()
	}
	return ""
}

// Base returns the name with which a chain starts: a for a.b(x).c.
func (n *Node) Base() string {
	for n.Is(Member) || n.Is(Call) || n.Is(Index) {
		n = n.Kids[0]
	}
	if n.Is(Name) {
		return n.Text
	}
	return ""
}

// Field returns the value of a keyword argument or field, also from an object passed as an argument.
func (n *Node) Field(names ...string) *Node {
	if n == nil {
		return nil
	}
	for _, kid := range n.Kids {
		if kid.Is(Object) && n.Is(Call) {
			if value := kid.Field(names...); value != nil {
				return value
			}
		}
		for _, name := range names {
			if kid.Is(Pair) && strings.EqualFold(kid.Text, name) {
				return kid.Kid(0)
			}
		}
	}
	return nil
}

// Marks returns the node's decorators and annotations.
func (n *Node) Marks() []*Node {
	if n == nil || n.Decl == nil {
		return nil
	}
	return n.Decl.Marks
}

// Mark returns the first decorator or annotation with one of the names, or nil.
func (n *Node) Mark(names ...string) *Node {
	for _, mark := range n.Marks() {
		for _, name := range names {
			if mark.Last() == name {
				return mark
			}
		}
	}
	return nil
}

// Walk visits the node and, while visit returns true, what is inside it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

// Find returns the first node that matches, or nil.
func (n *Node) Find(match func(*Node) bool) *Node {
	if n == nil || match(n) {
		return n
	}
	for _, kid := range n.Kids {
		if found := kid.Find(match); found != nil {
			return found
		}
	}
	return nil
}

// Split returns the operands of a chain of one operator: a, b and c for a && b && c.
func (n *Node) Split(op string) []*Node {
	if n.Is(Binary) && n.Text == op {
		return append(n.Kids[0].Split(op), n.Kids[1].Split(op)...)
	}
	return []*Node{n}
}

// Derive returns a new node at the same lines.
func (n *Node) Derive(kind Kind, text string, kids ...*Node) *Node {
	return &Node{Kind: kind, Line: n.Line, End: n.End, Text: text, Kids: kids}
}

// Negate returns the opposite condition, with the negation pushed down to its simplest parts.
func (n *Node) Negate() *Node {
	if n.IsOp("!") {
		return n.Kids[0]
	}
	if n.Is(Binary) {
		switch op := opposite(n.Text); op {
		case "&&", "||":
			return n.Derive(Binary, op, n.Kids[0].Negate(), n.Kids[1].Negate())
		case "":
		default:
			return n.Derive(Binary, op, n.Kids...)
		}
	}
	return n.Derive(Unary, "!", n)
}

func opposite(op string) string {
	for _, pair := range [][2]string{{"&&", "||"}, {"==", "!="}, {"<", ">="}, {">", "<="}} {
		if op == pair[0] {
			return pair[1]
		}
		if op == pair[1] {
			return pair[0]
		}
	}
	return ""
}
