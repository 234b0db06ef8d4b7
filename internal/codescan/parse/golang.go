package parse

import (
	"errors"
	"go/ast"
	goparser "go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/source"
)

func goFile(f *source.File) (*tree.File, error) {
	files := token.NewFileSet()
	parsed, err := goparser.ParseFile(files, f.Path, f.Text, goparser.ParseComments|goparser.SkipObjectResolution|goparser.AllErrors)
	file := &tree.File{Path: f.Path, Language: tree.Go, Package: parsed.Name.Name}
	var list scanner.ErrorList
	if errors.As(err, &list) && len(list) > 0 {
		file.Damaged = f.Line(max(min(list[0].Pos.Offset, len(f.Text)-1), 0))
	}
	if err != nil && len(parsed.Decls) == 0 {
		// The parser's own message quotes the literal that it met, which may be a secret.
		return nil, source.Errorf(f.Path, file.Damaged, "cannot be parsed as Go")
	}
	l := &goLowerer{file: f, base: parsed.FileStart}
	file.Root = l.node(parsed, tree.Block, "")
	for _, decl := range parsed.Decls {
		file.Root.Kids = flatten(file.Root.Kids, l.declaration(decl))
	}
	for _, spec := range parsed.Imports {
		from := strings.Trim(spec.Path.Value, "\"`")
		name := path.Base(from)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		file.Imports = append(file.Imports, tree.Import{Name: name, From: from})
	}
	return file, nil
}

type goLowerer struct {
	file *source.File
	base token.Pos
	// line places every node when there is no file.
	line  int32
	depth int
}

func (l *goLowerer) node(at ast.Node, kind tree.Kind, text string, kids ...*tree.Node) *tree.Node {
	n := &tree.Node{Kind: kind, Text: text, Kids: kids, Line: l.line, End: l.line}
	if l.file != nil {
		line := func(at token.Pos) int32 { return int32(l.file.Line(min(max(int(at-l.base), 0), len(l.file.Text)))) }
		n.Line, n.End = line(at.Pos()), line(max(at.End()-1, at.Pos()))
	}
	return n
}

func (l *goLowerer) declaration(decl ast.Decl) *tree.Node {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		n := l.function(decl, decl.Type, decl.Body)
		n.Text, n.Decl.Doc, n.Decl.Exported = decl.Name.Name, decl.Doc.Text(), decl.Name.IsExported()
		if receivers := l.fields(decl.Recv); len(receivers) > 0 {
			n.Decl.Owner, _, _ = strings.Cut(strings.TrimPrefix(receivers[0].Decl.Type, "*"), "[")
			n.Decl.Self = receivers[0].Kids[0].Text
			n.Decl.Exported = n.Decl.Exported && token.IsExported(n.Decl.Owner)
		}
		return n
	case *ast.GenDecl:
		return l.group(decl)
	}
	return nil
}

func (l *goLowerer) group(decl *ast.GenDecl) *tree.Node {
	block := l.node(decl, tree.Block, "")
	var enum *tree.Node
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if fields, ok := spec.Type.(*ast.StructType); ok {
				block.Kids = append(block.Kids, l.class(spec, fields))
			}
		case *ast.ValueSpec:
			// Constants of a type of the program's own are its enums.
			if named, ok := spec.Type.(*ast.Ident); ok && decl.Tok == token.CONST && types.Universe.Lookup(named.Name) == nil {
				if enum == nil || enum.Text != named.Name {
					enum = l.node(decl, tree.Enum, named.Name)
					block.Kids = append(block.Kids, enum)
				}
			} else if len(spec.Values) > 0 {
				if first, ok := spec.Values[0].(*ast.Ident); ok && first.Name == "iota" {
					enum = l.node(decl, tree.Enum, "")
					block.Kids = append(block.Kids, enum)
				} else {
					enum = nil
				}
			}
			if enum != nil {
				enum.Kids = append(enum.Kids, l.expression(spec.Names[0]))
			} else {
				block.Kids = append(block.Kids, l.variables(spec, decl.Tok == token.CONST)...)
			}
		}
	}
	return block
}

func (l *goLowerer) class(spec *ast.TypeSpec, fields *ast.StructType) *tree.Node {
	class := l.node(spec, tree.Class, spec.Name.Name, l.fields(fields.Fields)...)
	class.Decl = &tree.Decl{Exported: spec.Name.IsExported()}
	for _, field := range fields.Fields.List {
		if len(field.Names) == 0 {
			class.Decl.Bases = append(class.Decl.Bases, l.expression(field.Type))
		}
	}
	return class
}

func (l *goLowerer) variables(spec *ast.ValueSpec, constant bool) (variables []*tree.Node) {
	for i, name := range spec.Names {
		n := l.node(spec, tree.Assign, "=", l.expression(name))
		n.Decl = &tree.Decl{Constant: constant, Exported: name.IsExported()}
		if spec.Type != nil {
			n.Decl.Type = types.ExprString(spec.Type)
		}
		if i < len(spec.Values) {
			n.Kids = append(n.Kids, l.expression(spec.Values[i]))
		}
		variables = append(variables, n)
	}
	return variables
}

func (l *goLowerer) fields(list *ast.FieldList) (fields []*tree.Node) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		decl := &tree.Decl{Type: types.ExprString(field.Type), Marks: l.tagRules(field.Tag)}
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{{Name: "_"}}
		}
		for _, name := range names {
			n := l.node(field, tree.Assign, "=", l.node(field, tree.Name, name.Name))
			n.Decl = decl
			fields = append(fields, n)
		}
	}
	return fields
}

// tagRules turns `binding:"required,max=5"` into the annotations required() and max(5).
func (l *goLowerer) tagRules(tag *ast.BasicLit) (marks []*tree.Node) {
	if tag == nil {
		return nil
	}
	tags := reflect.StructTag(strings.Trim(tag.Value, "`"))
	if name, _, _ := strings.Cut(tags.Get("json"), ","); name != "" && name != "-" {
		marks = append(marks, l.node(tag, tree.Call, "", l.node(tag, tree.Name, "json"), l.node(tag, tree.String, name)))
	}
	for _, key := range []string{"binding", "validate"} {
		for rule := range strings.FieldsFuncSeq(tags.Get(key), func(r rune) bool { return r == ',' }) {
			if rule == "dive" {
				break // the rest is about the items
			}
			name, value, hasValue := strings.Cut(rule, "=")
			mark := l.node(tag, tree.Call, "", l.node(tag, tree.Name, name))
			if _, err := strconv.ParseFloat(value, 64); err == nil {
				mark.Kids = append(mark.Kids, l.node(tag, tree.Number, value))
			} else if hasValue {
				for choice := range strings.FieldsSeq(value) {
					mark.Kids = append(mark.Kids, l.node(tag, tree.String, choice))
				}
			}
			marks = append(marks, mark)
		}
	}
	return marks
}

func (l *goLowerer) function(at ast.Node, signature *ast.FuncType, body *ast.BlockStmt) *tree.Node {
	n := l.node(at, tree.Func, "", l.node(at, tree.Block, ""))
	if body != nil {
		n.Kids[0] = l.block(body, body.List)
	}
	n.Decl = &tree.Decl{Params: l.fields(signature.Params)}
	if results := l.fields(signature.Results); len(results) > 0 {
		n.Decl.Type, n.Decl.Fails = results[0].Decl.Type, results[len(results)-1].Decl.Type == "error"
	}
	return n
}

func (l *goLowerer) expressions(list []ast.Expr) []*tree.Node {
	nodes := make([]*tree.Node, len(list))
	for i, e := range list {
		nodes[i] = l.expression(e)
	}
	return nodes
}

func (l *goLowerer) expression(e ast.Expr) *tree.Node {
	if e == nil || l.depth > deepest {
		return &tree.Node{}
	}
	l.depth++
	defer func() { l.depth-- }()
	switch e := e.(type) {
	case *ast.Ident:
		switch e.Name {
		case "nil":
			return l.node(e, tree.Nil, "")
		case "true", "false":
			return l.node(e, tree.Bool, e.Name)
		}
		return l.node(e, tree.Name, e.Name)
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil {
			return l.node(e, tree.String, strings.ReplaceAll(text, tree.Hole, " "))
		}
		return l.node(e, tree.Number, e.Value)
	case *ast.ParenExpr:
		return l.expression(e.X)
	case *ast.StarExpr:
		return l.expression(e.X)
	case *ast.TypeAssertExpr:
		return l.expression(e.X)
	case *ast.SliceExpr:
		return l.node(e, tree.Other, "slice", l.expression(e.X), l.expression(e.Low), l.expression(e.High))
	case *ast.SelectorExpr:
		return l.node(e, tree.Member, e.Sel.Name, l.expression(e.X))
	case *ast.IndexExpr:
		return l.node(e, tree.Index, "", l.expression(e.X), l.expression(e.Index))
	case *ast.CallExpr:
		return l.node(e, tree.Call, "", append([]*tree.Node{l.expression(e.Fun)}, l.expressions(e.Args)...)...)
	case *ast.UnaryExpr:
		switch e.Op {
		case token.AND:
			return l.expression(e.X)
		case token.NOT:
			return l.expression(e.X).Negate()
		}
		return l.node(e, tree.Unary, e.Op.String(), l.expression(e.X))
	case *ast.BinaryExpr:
		return l.node(e, tree.Binary, e.Op.String(), l.expression(e.X), l.expression(e.Y))
	case *ast.KeyValueExpr:
		key := l.expression(e.Key)
		return l.node(e, tree.Pair, key.Text, l.expression(e.Value))
	case *ast.CompositeLit:
		if _, isList := e.Type.(*ast.ArrayType); isList {
			return l.node(e, tree.List, "", l.expressions(e.Elts)...)
		}
		return l.node(e, tree.Object, l.expression(e.Type).Dotted(), l.expressions(e.Elts)...)
	case *ast.FuncLit:
		return l.function(e, e.Type, e.Body)
	}
	return l.node(e, tree.Other, "")
}
