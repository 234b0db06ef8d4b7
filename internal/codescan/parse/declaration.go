package parse

import (
	"cmp"
	goparser "go/parser"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) declaration(c *concrete) *tree.Node {
	switch c.kind {
	case "function_definition", "function_declaration", "function_expression", "function", "generator_function_declaration",
		"arrow_function", "method_definition", "method_declaration", "constructor_declaration", "compact_constructor_declaration",
		"lambda", "lambda_expression", "local_function_statement":
		return l.function(c)
	case "class_definition", "class_declaration", "abstract_class_declaration", "class", "record_declaration",
		"struct_declaration":
		return l.class(c)
	case "decorated_definition":
		return l.block(c)
	case "export_statement":
		return l.export(c)
	case "lexical_declaration", "variable_declaration", "local_variable_declaration", "field_declaration", "declaration",
		"constant_declaration":
		block := l.node(c, tree.Block, "")
		for _, kid := range c.kids {
			if kid.kind == "enum_specifier" {
				block.Kids = append(block.Kids, l.enum(kid, kid.get("name").source()))
			} else if kid.field == "declarator" || kid.kind == "variable_declarator" {
				block.Kids = append(block.Kids, l.variable(c, kid))
			}
		}
		return block
	case "public_field_definition", "field_definition", "property_signature":
		return l.variable(c, c)
	case "enum_declaration", "enum_specifier":
		return l.enum(c, c.get("name").source())
	case "type_definition":
		if inner := c.of("enum_specifier"); inner != nil {
			return l.enum(inner, c.get("declarator").source())
		}
		if inner := c.of("struct_specifier"); inner.get("body") != nil {
			fields := l.class(inner)
			fields.Text = c.get("declarator").source()
			return fields
		}
		return l.node(c, tree.Block, "")
	case "type_alias_declaration":
		return l.union(c)
	case "interface_declaration":
		return l.class(c)
	case "struct_specifier":
		if c.get("body") != nil {
			return l.class(c)
		}
	case "preproc_def":
		return l.define(c)
	}
	return nil
}

// declaredName digs the name out of a C declarator or any other declaration.
func declaredName(c *concrete) *concrete {
	for c != nil {
		inner := c.get("declarator", "name", "pattern", "property", "left")
		if inner == nil && (c.kind == "typed_parameter" || c.kind == "rest_pattern") {
			inner = c.first()
		}
		if inner == nil {
			break
		}
		c = inner
	}
	return c
}

// variable lowers a variable, field or parameter. whole has its type and annotations.
func (l *lowerer) variable(whole, c *concrete) *tree.Node {
	name := declaredName(c)
	target := l.node(c, tree.Name, name.source())
	if strings.HasSuffix(name.kind, "_pattern") {
		target = l.lower(name)
	}
	n := l.node(c, tree.Assign, "=", target)
	n.Decl = l.modifiers(whole)
	if declared := c.get("type"); declared != nil {
		n.Decl.Type = strings.TrimLeft(declared.text, ": ")
		n.Decl.Marks = append(n.Decl.Marks, l.annotated(declared)...)
	}
	value := c.get("value", "right")
	if parts := c.parts(); value == nil && l.language == tree.CSharp && c.of("=") != nil && len(parts) > 0 {
		value = parts[len(parts)-1]
	}
	if value != nil {
		n.Kids = append(n.Kids, l.lower(value))
	}
	if value := n.Kid(1); value.Is(tree.Func) && target.Is(tree.Name) {
		value.Text = target.Text
		return value
	}
	return n
}

func (l *lowerer) modifiers(c *concrete) *tree.Decl {
	decl := &tree.Decl{Type: strings.TrimLeft(c.get("type", "return_type", "returns").source(), ": ")}
	for _, kids := range [][]*concrete{c.kids, c.of("modifiers").children()} {
		for _, kid := range kids {
			switch {
			case kid.kind == "annotation" || kid.kind == "marker_annotation" || kid.kind == "decorator":
				decl.Marks = append(decl.Marks, l.mark(kid))
			case kid.kind == "attribute_list":
				decl.Marks = append(decl.Marks, l.attributes(kid)...)
			case kid.text == "const" || kid.text == "final" || kid.text == "readonly":
				decl.Constant = true
			case kid.text == "public" || kid.text == "pub":
				decl.Exported = true
			}
		}
	}
	return decl
}

// mark lowers a decorator or annotation to a call.
func (l *lowerer) mark(c *concrete) *tree.Node {
	inner := l.lower(c.first())
	if inner.Is(tree.Call) {
		return inner
	}
	return l.node(c, tree.Call, "", append([]*tree.Node{inner}, l.all(c.get("arguments").parts())...)...)
}

func (l *lowerer) function(c *concrete) *tree.Node {
	body := l.body(c.get("body"))
	if only := body.Kid(0); len(body.Kids) == 1 && (only.Kind < tree.Block || only.Is(tree.Func)) &&
		!strings.Contains(c.get("body").kind, "block") && l.language != tree.C {
		body.Kids[0] = only.Derive(tree.Return, "", only)
	}
	n := l.node(c, tree.Func, c.get("name").source(), body)
	n.Decl = l.modifiers(c)
	params := c.get("parameters", "parameter")
	if params != nil && len(params.kids) == 0 && !strings.ContainsAny(params.text, "(|") {
		params = &concrete{kids: []*concrete{params}} // x => …
	}
	for declarator := c.get("declarator"); declarator != nil; declarator = declarator.get("declarator") {
		if n.Text = declarator.text; params == nil {
			params = declarator.get("parameters")
		}
	}
	for _, param := range params.parts() {
		if declared := l.variable(param, param); declared.Is(tree.Assign) && param.kind != "self_parameter" {
			n.Decl.Params = append(n.Decl.Params, declared)
		}
	}
	switch {
	case l.language == tree.C:
		n.Decl.Exported = c.of("storage_class_specifier").source() != "static"
	case l.language == tree.Python || c.kind == "method_definition":
		n.Decl.Exported = n.Text != "" && n.Text[0] != '_' && n.Text[0] != '#' && c.of("accessibility_modifier").source() != "private"
	}
	l.takeDocstring(n, body)
	return n
}

func (l *lowerer) takeDocstring(n, body *tree.Node) {
	if first := body.Kid(0); l.language == tree.Python && first.Is(tree.String) {
		n.Decl.Doc, body.Kids = first.Text, body.Kids[1:]
	}
}

var baseLists = []string{
	"superclass", "super_interfaces", "extends_interfaces", "type_list", "class_heritage", "extends_clause", "implements_clause",
	"base_list",
}

func (l *lowerer) bases(list *concrete) (bases []*tree.Node) {
	for _, kid := range list.parts() {
		if slices.Contains(baseLists, kid.kind) {
			bases = append(bases, l.bases(kid)...)
		} else if base := l.lower(kid); base.Is(tree.Index) {
			bases = append(bases, base.Kids[0])
		} else if base.Last() != "" {
			bases = append(bases, base)
		}
	}
	return bases
}

func (l *lowerer) class(c *concrete) *tree.Node {
	n := l.block(c.get("body"))
	at := l.node(c, tree.Class, "")
	n.Kind, n.Text, n.Line, n.End = tree.Class, c.get("name").source(), at.Line, at.End
	n.Decl = l.modifiers(c)
	for _, kid := range c.kids {
		if kid.field == "superclasses" || slices.Contains(baseLists, kid.kind) {
			n.Decl.Type += " " + kid.text
			n.Decl.Bases = append(n.Decl.Bases, l.bases(kid)...)
		}
	}
	for _, component := range cmp.Or(c.get("parameters"), c.of("parameter_list")).parts() {
		n.Kids = append(n.Kids, l.variable(component, component))
	}
	l.takeDocstring(n, n)
	if l.language != tree.Python {
		return n
	}
	n.Decl.Exported = !strings.HasPrefix(n.Text, "_")
	if strings.Contains(n.Decl.Type, "Enum") || strings.Contains(n.Decl.Type, "Choices") {
		enum := n.Derive(tree.Enum, n.Text)
		for _, member := range n.Kids {
			if member.Is(tree.Assign) {
				enum.Kids = append(enum.Kids, member.Kids[0].Derive(tree.Name, member.Kids[0].Text, member.Kids[1:]...))
			}
		}
		return enum
	}
	return n
}

func (l *lowerer) enum(c *concrete, name string) *tree.Node {
	enum := l.node(c, tree.Enum, name)
	block := l.node(c, tree.Block, "", enum)
	for _, member := range c.get("body").parts() {
		if member.kind == "enum_body_declarations" {
			block.Kids = flatten(block.Kids, l.block(member))
			continue
		}
		label := l.node(member, tree.Name, declaredName(member).source())
		enum.Kids = append(enum.Kids, label)
		// C programs name their limits with anonymous enums.
		if value := member.get("value"); value != nil && name == "" {
			constant := l.node(member, tree.Assign, "=", label, l.lower(value))
			constant.Decl = &tree.Decl{Constant: true}
			block.Kids, enum.Kids = append(block.Kids, constant), enum.Kids[:len(enum.Kids)-1]
		} else if value != nil {
			label.Kids = []*tree.Node{l.lower(value)}
		}
	}
	return block
}

// union lowers TypeScript's `type Status = "open" | "closed"` to an enum.
func (l *lowerer) union(c *concrete) *tree.Node {
	enum := l.node(c, tree.Enum, c.get("name").source())
	if value := c.get("value"); value != nil && value.kind == "union_type" {
		l.lower(value).Walk(func(n *tree.Node) bool {
			if n.Is(tree.String) {
				enum.Kids = append(enum.Kids, n.Derive(tree.Name, n.Text))
			}
			return true
		})
	}
	return enum
}

// define lowers a C macro. The grammar leaves its value as text, which Go's parser reads once it has no suffixes.
func (l *lowerer) define(c *concrete) *tree.Node {
	n := l.node(c, tree.Assign, "=", l.lower(c.get("name")))
	n.Decl = &tree.Decl{Constant: true}
	if value, err := goparser.ParseExpr(withoutSuffixes(c.get("value").source())); err == nil {
		n.Kids = append(n.Kids, (&goLowerer{line: n.Line}).expression(value))
	}
	return n
}

// withoutSuffixes drops the U, L and f from C numbers.
func withoutSuffixes(text string) string {
	if strings.Contains(text, `"`) {
		return text
	}
	var out strings.Builder
	number, hex, inWord := false, false, false
	for _, r := range text {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.'
		if !inWord || !isWord {
			number, hex = unicode.IsDigit(r), false
		}
		inWord, hex = isWord, hex || r == 'x' || r == 'X'
		if suffix := strings.ContainsRune("uUlL", r) || !hex && (r == 'f' || r == 'F'); !number || !suffix {
			out.WriteRune(r)
		}
	}
	return out.String()
}
