package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) rust(c *concrete) *tree.Node {
	switch c.kind {
	case "self", "crate", "primitive_type", "shorthand_field_identifier":
		return l.node(c, tree.Name, c.text)
	case "try_expression":
		n := l.lower(c.first())
		if n != nil {
			n.Passed = true
		}
		return n
	case "generic_function", "type_cast_expression", "async_block", "unsafe_block", "else_clause":
		return l.lower(c.first())
	case "reference_expression":
		return l.lower(c.get("value"))
	case "field_expression":
		return l.node(c, tree.Member, c.get("field").source(), l.lower(c.get("value")))
	case "index_expression":
		return l.node(c, tree.Index, "", l.lower(c.first()), l.lower(c.kids[len(c.kids)-1]))
	case "tuple_expression", "array_expression":
		return l.node(c, tree.List, "", l.all(c.parts())...)
	case "struct_expression":
		return l.node(c, tree.Object, l.lower(c.get("name")).Dotted(), l.all(c.get("body").parts())...)
	case "field_initializer":
		return l.node(c, tree.Pair, c.get("field").source(), l.lower(c.get("value")))
	case "shorthand_field_initializer":
		return l.node(c, tree.Pair, c.text, l.lower(c.first()))
	case "unary_expression":
		if c.of("*") != nil {
			return l.lower(c.first())
		}
		return l.affixed(c)
	case "compound_assignment_expr":
		return l.assignment(c)
	case "macro_invocation":
		return l.macro(c)
	case "return_expression":
		if c.first() == nil {
			return l.node(c, tree.Return, "")
		}
		return returned(l.lower(c.first()))
	case "break_expression", "continue_expression":
		return l.node(c, tree.Jump, strings.TrimSuffix(c.kind, "_expression"))
	case "if_expression":
		return l.rustIf(c)
	case "match_expression":
		return l.match(c)
	case "for_expression":
		return l.node(c, tree.Loop, "each", l.lower(c.get("pattern")), l.lower(c.get("value")), l.body(c.get("body")))
	case "while_expression", "loop_expression":
		return l.node(c, tree.Loop, "", &tree.Node{}, l.lower(c.get("condition")), l.body(c.get("body")))
	}
	return l.rustItem(c)
}

func (l *lowerer) rustItem(c *concrete) *tree.Node {
	switch c.kind {
	case "use_declaration":
		l.rustImports(c.get("argument"), "")
		return l.node(c, tree.Block, "")
	case "mod_item":
		return l.block(c.get("body"))
	case "impl_item":
		block := l.block(c.get("body"))
		for _, n := range block.Kids {
			if n.Is(tree.Func) {
				n.Decl.Owner, n.Decl.Self = l.lower(c.get("type")).Last(), "self"
			}
		}
		return block
	case "function_item", "closure_expression":
		return l.rustFunction(c)
	case "struct_item":
		return l.class(c)
	case "enum_variant":
		variant := l.variable(c, c)
		if fields := c.get("body"); fields != nil && variant.Decl != nil {
			variant.Decl.Type = fields.source()
		}
		return variant
	case "field_declaration", "const_item", "static_item":
		return l.variable(c, c)
	case "enum_item":
		enum := l.node(c, tree.Enum, c.get("name").source())
		for _, variant := range l.block(c.get("body")).Kids {
			if variant.Is(tree.Assign) {
				member := variant.Derive(tree.Name, variant.Kids[0].Text)
				member.Decl, enum.Kids = variant.Decl, append(enum.Kids, member)
			}
		}
		enum.Decl = &tree.Decl{}
		return enum
	case "let_declaration":
		declared := l.binding(c, c.get("pattern"), l.lower(c.get("value")))
		if otherwise := c.get("alternative"); otherwise != nil {
			refused := l.matches(tested(declared, c.get("pattern")), c.get("pattern")).Negate()
			return l.node(c, tree.Block, "", declared, l.node(c, tree.If, "", refused, l.body(otherwise)))
		}
		return declared
	}
	return nil
}

// isRustTest reports whether attributes mark the next item as being for tests only.
func isRustTest(marks []*tree.Node) bool {
	return slices.ContainsFunc(marks, func(mark *tree.Node) bool {
		return mark.Last() == "cfg" && mark.Arg(0).Last() == "test" || mark.Dotted() == "test"
	})
}

// binding declares the names in a pattern: x for Some(x), and for an extractor such as Json(x).
func (l *lowerer) binding(c, pattern *concrete, value ...*tree.Node) *tree.Node {
	for pattern != nil && (pattern.kind == "tuple_struct_pattern" || pattern.kind == "mut_pattern") && len(pattern.parts()) > 1 {
		pattern = pattern.parts()[1]
	}
	n := l.node(c, tree.Assign, "=", append([]*tree.Node{l.lower(pattern)}, value...)...)
	n.Decl = &tree.Decl{Type: c.get("type").source()}
	return n
}

func (l *lowerer) rustFunction(c *concrete) *tree.Node {
	body := l.body(c.get("body"))
	if block := c.get("body"); block != nil && !strings.HasSuffix(strings.TrimRight(block.text, "} \t\r\n"), ";") ||
		body.LastKid().Is(tree.If) {
		returned(body)
	}
	n := l.node(c, tree.Func, c.get("name").source(), body)
	n.Decl = l.modifiers(c)
	for _, param := range c.get("parameters").parts() {
		if param.kind == "parameter" {
			n.Decl.Params = append(n.Decl.Params, l.binding(param, param.get("pattern")))
		} else if param.kind != "self_parameter" && param.kind != "attribute_item" {
			n.Decl.Params = append(n.Decl.Params, l.binding(param, param))
		}
	}
	return n
}

// returned makes the value of an expression the function's result. To return Err(e) is to throw e.
func returned(n *tree.Node) *tree.Node {
	switch {
	case n.Is(tree.Block) && len(n.Kids) > 0:
		n.Kids[len(n.Kids)-1] = returned(n.LastKid())
	case n.Is(tree.If) && len(n.Kids) > 2:
		returned(n.Kids[1])
		returned(n.Kids[2])
	case n.Kind >= tree.Block:
	case n.Dotted() == "Err" && n.Arg(0) != nil:
		return n.Derive(tree.Throw, "", n.Arg(0))
	case n.Dotted() == "Ok" && n.Arg(0) != nil:
		return n.Derive(tree.Return, "", n.Arg(0))
	default:
		return n.Derive(tree.Return, "", n)
	}
	return n
}

func (l *lowerer) rustIf(c *concrete) *tree.Node {
	test := c.get("condition")
	n := l.node(c, tree.If, "", nil, l.body(c.get("consequence")))
	if otherwise := c.get("alternative"); otherwise != nil {
		n.Kids = append(n.Kids, l.body(otherwise))
	}
	if test == nil || test.kind != "let_condition" {
		n.Kids[0] = l.lower(test)
		return n
	}
	declared := l.binding(test, test.get("pattern"), l.lower(test.get("value")))
	n.Kids[0] = l.matches(tested(declared, test.get("pattern")), test.get("pattern"))
	return l.node(c, tree.Block, "", declared, n)
}

// tested returns what a pattern is matched against: for Some(user) the name that it gives, which says more than the value.
func tested(declared *tree.Node, pattern *concrete) *tree.Node {
	if pattern.get("type").source() == "Some" && declared.Kids[0].Is(tree.Name) {
		return declared.Kids[0]
	}
	return declared.Kids[1]
}

// match lowers the arms to a chain of conditions.
func (l *lowerer) match(c *concrete) *tree.Node {
	subject := l.lower(c.get("value"))
	whole := l.node(c, tree.Block, "")
	arms := c.get("body").parts()
	var declared []*tree.Node
	if len(arms) == 2 {
		for _, arm := range arms {
			if pattern := arm.get("pattern").first(); pattern.get("type").source() == "Some" {
				declared = []*tree.Node{l.binding(c.get("value"), pattern, subject)}
				subject = tested(declared[0], pattern)
			}
		}
	}
	for _, arm := range slices.Backward(arms[:min(len(arms), deepest)]) {
		pattern, body := arm.get("pattern"), l.body(arm.get("value"))
		// The arms leave nothing out, so the second of two is taken whenever the first is not.
		if pattern.source() == "_" || len(arms) == 2 && arm == arms[1] && arms[0].get("pattern").get("condition") == nil &&
			!strings.HasPrefix(arms[0].get("pattern").source(), "Ok(Some") {
			whole = body
			continue
		}
		condition := l.matches(subject, pattern.first())
		if guard := pattern.get("condition"); guard != nil {
			condition = l.node(arm, tree.Binary, "&&", condition, l.lower(guard))
		}
		whole = l.node(arm, tree.If, "", condition, body, whole)
	}
	return l.node(c, tree.Block, "", append(declared, whole)...)
}

// matches returns the condition on which a value matches a pattern.
func (l *lowerer) matches(value *tree.Node, pattern *concrete) *tree.Node {
	parts := pattern.parts()
	switch name := pattern.get("type").source(); {
	case pattern == nil:
		return value.Derive(tree.Other, "")
	case pattern.text == "None" || pattern.text == "Ok(None)":
		return value.Negate()
	case pattern.kind == "or_pattern" && len(parts) == 2:
		return l.node(pattern, tree.Binary, "||", l.matches(value, parts[0]), l.matches(value, parts[1]))
	case name == "Some" || name == "Ok" && strings.HasPrefix(pattern.text, "Ok(Some"):
		return value
	case name == "Ok":
		return value.Derive(tree.Unary, "fails", value).Negate()
	case name == "Err" && len(parts) == 2 && parts[1].kind != "identifier":
		return l.node(pattern, tree.Binary, "is-a", value, l.lower(cmp.Or(parts[1].get("type"), parts[1])))
	case name == "Err":
		return value.Derive(tree.Unary, "fails", value)
	case name != "":
		return l.node(pattern, tree.Binary, "==", value, l.lower(pattern.get("type")))
	}
	return l.node(pattern, tree.Binary, "==", value, l.lower(pattern))
}

func (l *lowerer) macro(c *concrete) *tree.Node {
	call := l.node(c, tree.Call, "", append([]*tree.Node{l.lower(c.get("macro"))}, l.tokens(c.of("token_tree"))...)...)
	call.Text = "macro"
	switch call.Last() {
	case "bail":
		return l.node(c, tree.Throw, "", call)
	case "vec", "routes":
		return l.node(c, tree.List, "", call.Args()...)
	}
	return call
}

// tokens reads the loose tokens of an attribute or macro as paths, calls, "name = value" pairs and literals.
func (l *lowerer) tokens(c *concrete) (nodes []*tree.Node) {
	joint := ""
	for _, kid := range c.children() {
		last := len(nodes) - 1
		switch {
		case !kid.named || kid.isComment():
			joint = kid.kind
			continue
		case kid.kind == "token_tree" && last >= 0 && nodes[last].Last() != "":
			nodes[last] = l.node(kid, tree.Call, "", append([]*tree.Node{nodes[last]}, l.tokens(kid)...)...)
		case kid.kind == "token_tree":
			nodes = append(nodes, l.tokens(kid)...)
		case joint == "::" && last >= 0:
			nodes[last] = l.node(kid, tree.Member, kid.text, nodes[last])
		case joint == "=" && last >= 0:
			nodes[last] = l.node(kid, tree.Pair, nodes[last].Last(), l.lower(kid))
		default:
			nodes = append(nodes, l.lower(kid))
		}
		joint = ""
	}
	return nodes
}
