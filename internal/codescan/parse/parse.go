// Package parse holds the front ends: each lowers one language's syntax tree to the shared tree.
package parse

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/source"
)

// deepest bounds the nesting that is read, and with it every later recursion.
const deepest = 200

// ErrNeedsCgo is the error for a language whose parser this build lacks.
var ErrNeedsCgo = errors.New("this build of earsmith has no cgo, so it reads only Go")

// Language returns the language of a file by its name, and whether there is a front end for it.
// It is empty for a file that is no source code.
func Language(name string) (language tree.Language, readable bool) {
	if IsLauncher(name) {
		return tree.JavaScript, true
	}
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".go":
		return tree.Go, true
	case ".py":
		return tree.Python, true
	case ".js", ".jsx", ".mjs", ".cjs":
		return tree.JavaScript, true
	case ".ts", ".tsx", ".mts", ".cts":
		return tree.TypeScript, true
	case ".java":
		return tree.Java, true
	case ".c", ".h":
		return tree.C, true
	case ".cs":
		return tree.CSharp, true
	case ".rs":
		return tree.Rust, true
	default:
		const others = " .cc=C++ .cpp=C++ .cxx=C++ .hpp=C++ .rb=Ruby .php=PHP .kt=Kotlin .swift=Swift" +
			" .scala=Scala .dart=Dart .ex=Elixir .erl=Erlang .hs=Haskell .lua=Lua .pl=Perl .m=Objective-C .zig=Zig" +
			" .vue=Vue .svelte=Svelte .clj=Clojure .groovy=Groovy .adb=Ada .f90=Fortran .jl=Julia .r=R .sh=shell" +
			" .ml=OCaml .fs=F# .vb=VB .ino=Arduino "
		_, rest, _ := strings.Cut(others, " "+ext+"=")
		name, _, _ := strings.Cut(rest, " ")
		return tree.Language(name), false
	}
}

// IsLauncher reports whether a file is where npm's packages keep their programs, and has no extension to say what it is.
func IsLauncher(name string) bool { return path.Dir(name) == "bin" && path.Ext(name) == "" }

// File parses a file in one of the readable languages.
func File(f *source.File) (*tree.File, error) {
	language, _ := Language(f.Path)
	if language == tree.Go {
		return goFile(f)
	}
	root, damaged, err := concreteTree(f, language)
	if err != nil {
		return nil, err
	}
	l := lowerer{file: f, language: language}
	file := &tree.File{Path: f.Path, Language: language, Root: l.block(root)}
	file.Imports = l.imports
	file.InBrowser = language.IsScript() && runsInBrowser(file)
	if damaged >= 0 {
		file.Damaged = f.Line(damaged)
	}
	return file, nil
}

func runsInBrowser(file *tree.File) bool {
	isFramework := func(i tree.Import) bool {
		return i.From == "react" || i.From == "vue" || strings.HasPrefix(i.From, "@angular/")
	}
	page := file.Root.Find(func(n *tree.Node) bool {
		return n.Is(tree.Member) && (n.Kids[0].Text == "window" || words.In(n.Text, "getElementById querySelector querySelectorAll"))
	})
	return strings.HasSuffix(path.Ext(file.Path), "x") || page != nil || slices.ContainsFunc(file.Imports, isFramework)
}

// flatten appends a statement, or the statements of a block.
func flatten(statements []*tree.Node, n *tree.Node) []*tree.Node {
	switch {
	case n == nil:
		return statements
	case n.Is(tree.Block):
		return append(statements, n.Kids...)
	}
	return append(statements, n)
}
