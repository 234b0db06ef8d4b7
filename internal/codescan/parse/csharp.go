package parse

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) csharp(c *concrete) *tree.Node {
	switch c.kind {
	case "using_directive":
		l.bind("", c.first().source(), "")
		return l.node(c, tree.Block, "")
	case "file_scoped_namespace_declaration":
		return l.node(c, tree.Block, "")
	case "namespace_declaration":
		return l.block(c.get("body"))
	case "global_statement", "arrow_expression_clause", "generic_name", "constant_pattern", "declaration_pattern", "type_pattern",
		"nullable_type", "typeof_expression", "primary_constructor_base_type":
		return l.lower(c.first())
	case "using_statement", "lock_statement":
		return l.block(c)
	case "field_declaration", "local_declaration_statement":
		block := l.lower(c.of("variable_declaration"))
		for _, n := range block.Kids {
			if own := l.modifiers(c); n.Is(tree.Assign) && n.Decl != nil {
				own.Type = n.Decl.Type
				n.Decl = own
			}
		}
		return block
	case "property_declaration":
		return l.variable(c, c)
	case "argument", "attribute_argument":
		return l.argument(c)
	case "predefined_type", "implicit_parameter", "this_expression":
		return l.node(c, tree.Name, c.text)
	case "verbatim_string_literal":
		return l.node(c, tree.String, strings.Trim(c.text, `@"`))
	case "member_access_expression", "qualified_name":
		return l.node(c, tree.Member, l.lower(c.get("name")).Text, l.lower(c.get("expression", "qualifier")))
	case "conditional_access_expression":
		return l.node(c, tree.Member, l.lower(c.of("member_binding_expression").first()).Text, l.lower(c.get("condition")))
	case "element_access_expression":
		return l.node(c, tree.Index, "", l.lower(c.get("expression")), l.lower(c.get("subscript").first()))
	case "invocation_expression":
		if call := l.call(c); call.Last() != "nameof" {
			return call
		}
		return l.node(c, tree.String, l.lower(c.get("arguments").first()).Last())
	case "object_creation_expression", "implicit_object_creation_expression", "anonymous_object_creation_expression":
		return l.creation(c)
	case "implicit_array_creation_expression", "array_creation_expression":
		return l.node(c, tree.List, "", l.all(c.of("initializer_expression").parts())...)
	case "prefix_unary_expression", "postfix_unary_expression":
		return l.affixed(c)
	case "is_pattern_expression":
		return l.isPattern(l.lower(c.get("expression")), c.get("pattern"))
	case "switch_expression":
		return l.switchExpression(c)
	}
	return nil
}

func (l *lowerer) attributes(list *concrete) (marks []*tree.Node) {
	for _, attribute := range list.parts() {
		mark := l.node(attribute, tree.Call, "", l.lower(attribute.get("name")))
		mark.Kids = append(mark.Kids, l.all(attribute.of("attribute_argument_list").parts())...)
		marks = append(marks, mark)
	}
	return marks
}

// argument lowers "x", "name: x" and an attribute's "Name = x".
func (l *lowerer) argument(c *concrete) *tree.Node {
	parts := c.parts()
	if len(parts) == 2 {
		return l.node(c, tree.Pair, parts[0].text, l.lower(parts[1]))
	}
	return asPair(l.lower(c.first()))
}

func asPair(n *tree.Node) *tree.Node {
	if n.Is(tree.Assign) && len(n.Kids) == 2 {
		return n.Derive(tree.Pair, n.Kids[0].Last(), n.Kids[1])
	}
	return n
}

// creation lowers "new T(a) { B = b }" to a call with a keyword argument, and "new { a, B = b }" to an object.
func (l *lowerer) creation(c *concrete) *tree.Node {
	if c.kind != "anonymous_object_creation_expression" {
		call := l.node(c, tree.Call, "new", l.lower(c.get("type")))
		call.Kids = append(call.Kids, l.all(c.of("argument_list").parts())...)
		for _, field := range l.all(c.of("initializer_expression").parts()) {
			call.Kids = append(call.Kids, asPair(field))
		}
		return call
	}
	object, name := l.node(c, tree.Object, ""), ""
	for i, kid := range c.kids {
		switch {
		case !kid.named || kid.isComment():
		case i+1 < len(c.kids) && c.kids[i+1].kind == "=":
			name = kid.text
		default:
			value := l.lower(kid)
			object.Kids, name = append(object.Kids, l.node(kid, tree.Pair, cmp.Or(name, value.Last()), value)), ""
		}
	}
	return object
}

func (l *lowerer) affixed(c *concrete) *tree.Node {
	operand := l.lower(c.first())
	switch step := c.of("++", "--"); {
	case step != nil:
		return l.node(c, tree.Assign, step.kind[:1]+"=", operand, l.node(c, tree.Number, "1"))
	case c.kind == "postfix_unary_expression":
		return operand
	case c.of("!") != nil:
		return operand.Negate()
	}
	return l.node(c, tree.Unary, c.text[:min(len(c.text), 1)], operand)
}

// isPattern returns the condition on which a value matches a pattern.
func (l *lowerer) isPattern(value *tree.Node, pattern *concrete) *tree.Node {
	switch {
	case pattern == nil:
		return value.Derive(tree.Other, "")
	case pattern.kind == "negated_pattern":
		return l.isPattern(value, pattern.first()).Negate()
	case pattern.kind == "constant_pattern":
		return value.Derive(tree.Binary, "==", value, l.lower(pattern))
	case pattern.kind == "declaration_pattern" && value.Is(tree.Call):
		return value // "Find(id) is Todo todo" asks only whether there is one
	case pattern.kind == "declaration_pattern", pattern.kind == "type_pattern":
		return value.Derive(tree.Binary, "is-a", value, l.lower(pattern))
	}
	return value.Derive(tree.Other, "")
}

func (l *lowerer) switchExpression(c *concrete) *tree.Node {
	whole := l.node(c, tree.Switch, "", l.lower(c.first()))
	for _, arm := range c.parts() {
		if parts := arm.parts(); arm.kind == "switch_expression_arm" && len(parts) == 2 {
			values := l.node(arm, tree.List, "")
			if parts[0].kind != "discard" {
				values.Kids = l.all(parts[:1])
			}
			whole.Kids = append(whole.Kids, l.node(arm, tree.Case, "", values, l.body(parts[1])))
		}
	}
	return whole
}
