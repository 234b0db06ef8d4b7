package parse

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) expression(c *concrete) *tree.Node {
	switch c.kind {
	case "identifier", "property_identifier", "field_identifier", "type_identifier", "this", "super",
		"shorthand_property_identifier_pattern", "private_property_identifier":
		return l.node(c, tree.Name, c.text)
	case "regex":
		return l.node(c, tree.Regex, c.get("pattern").source())
	case "spread_element", "list_splat", "dictionary_splat":
		return l.node(c, tree.Unary, "...", l.lower(c.first()))
	case "boolean_literal":
		return l.node(c, tree.Bool, c.text)
	case "true", "false":
		return l.node(c, tree.Bool, c.kind)
	case "none", "null", "null_literal", "undefined":
		return l.node(c, tree.Nil, "")
	case "integer", "float", "number", "number_literal", "decimal_integer_literal", "hex_integer_literal",
		"decimal_floating_point_literal", "integer_literal", "real_literal", "float_literal":
		return l.node(c, tree.Number, c.text)
	case "string", "string_literal", "template_string", "concatenated_string", "char_literal", "character_literal",
		"raw_string_literal", "interpolated_string_expression":
		return l.text(c)
	case "attribute", "member_expression", "field_expression", "field_access":
		return l.node(c, tree.Member, c.get("attribute", "property", "field").source(), l.lower(c.get("object", "argument")))
	case "scoped_identifier", "scoped_type_identifier", "method_reference", "dotted_name":
		return l.chain(c)
	case "subscript", "subscript_expression", "array_access":
		if part := c.get("subscript"); part != nil && part.kind == "slice" {
			return l.slice(c, part)
		}
		if parts := c.parts(); len(parts) > 2 {
			return l.node(c, tree.Index, "", l.all(parts)...) // Annotated[User, Depends(f)]
		}
		return l.node(c, tree.Index, "", l.lower(c.get("value", "object", "argument", "array")), l.lower(c.get("subscript", "index")))
	case "call", "call_expression", "method_invocation", "new_expression", "object_creation_expression", "explicit_constructor_invocation":
		return l.call(c)
	case "parenthesized_expression", "await", "await_expression", "as_expression", "satisfies_expression", "non_null_expression",
		"generic_type", "class_literal", "as_pattern", "case_pattern", "condition", "type", "with_item", "literal_type":
		return l.lower(c.first())
	case "cast_expression", "pointer_expression", "compound_literal_expression":
		return l.lower(c.get("value", "argument"))
	case "yield":
		return l.node(c, tree.Other, "yield", l.all(c.parts())...)
	case "not_operator":
		return l.lower(c.get("argument")).Negate()
	case "unary_operator", "unary_expression":
		return l.unary(c)
	case "binary_operator", "boolean_operator", "binary_expression":
		return l.binary(c, c.get("operator").source(), l.lower(c.get("left")), l.lower(c.get("right")))
	case "instanceof_expression":
		return l.binary(c, "instanceof", l.lower(c.get("left")), l.lower(c.get("right")))
	case "comparison_operator":
		return l.comparisons(c)
	case "ternary_expression", "conditional_expression":
		parts := l.all(c.parts())
		if c.of("if") != nil && len(parts) == 3 {
			parts[0], parts[1] = parts[1], parts[0] // Python puts the condition second
		}
		return l.node(c, tree.Other, "?", parts...)
	}
	return l.collection(c)
}

func (l *lowerer) collection(c *concrete) *tree.Node {
	switch c.kind {
	case "list", "tuple", "set", "array", "expression_list", "pattern_list", "tuple_pattern", "array_pattern",
		"array_initializer", "element_value_array_initializer", "union_pattern":
		return l.node(c, tree.List, "", l.all(c.parts())...)
	case "object_pattern":
		return l.node(c, tree.List, "fields", l.all(c.parts())...)
	case "dictionary", "object", "initializer_list":
		return l.node(c, tree.Object, "", l.all(c.parts())...)
	case "pair", "pair_pattern", "keyword_argument", "element_value_pair", "initializer_pair":
		key := c.get("key", "name", "designator")
		name := strings.Trim(key.source(), `."'[]`)
		if key != nil && key.kind == "attribute" {
			name = key.get("attribute").source()
		}
		return l.node(c, tree.Pair, name, l.lower(c.get("value")))
	case "shorthand_property_identifier":
		return l.node(c, tree.Pair, c.text, l.node(c, tree.Name, c.text))
	case "object_assignment_pattern":
		return l.lower(c.get("left"))
	}
	return nil
}

func (l *lowerer) chain(c *concrete) *tree.Node {
	n := l.lower(c.first())
	for i, part := range c.parts() {
		if i > 0 {
			n = l.node(c, tree.Member, part.text, n)
		}
	}
	return n
}

func (l *lowerer) call(c *concrete) *tree.Node {
	callee := l.lower(c.get("function", "constructor", "name", "type"))
	if object := c.get("object"); object != nil {
		callee = l.node(c, tree.Member, callee.Text, l.lower(object))
	}
	call := l.node(c, tree.Call, "", callee)
	if c.of("new") != nil {
		call.Text = "new"
	}
	if args := c.get("arguments"); args != nil && args.kind != "arguments" && args.kind != "argument_list" {
		call.Kids = append(call.Kids, l.lower(args))
	} else {
		call.Kids = append(call.Kids, l.all(args.parts())...)
	}
	if body := c.of("class_body"); body != nil {
		call.Kids = append(call.Kids, l.block(body).Kids...)
	}
	return call
}

func (l *lowerer) unary(c *concrete) *tree.Node {
	operand := l.lower(c.get("argument", "operand"))
	switch op := c.get("operator").source(); op {
	case "!":
		return operand.Negate()
	case "void":
		return l.node(c, tree.Async, "", operand)
	case "delete", "typeof":
		return l.node(c, tree.Call, "", l.node(c, tree.Name, op), operand)
	default:
		return l.node(c, tree.Unary, op, operand)
	}
}

func (l *lowerer) binary(c *concrete, op string, left, right *tree.Node) *tree.Node {
	switch op {
	case "and":
		op = "&&"
	case "or", "??":
		op = "||"
	case "===", "is":
		op = "=="
	case "!==", "is not":
		op = "!="
	case "instanceof":
		op = "is-a"
	case "not in":
		return l.node(c, tree.Binary, "in", left, right).Negate()
	}
	return l.node(c, tree.Binary, op, left, right)
}

// comparisons turns Python's "a <= b <= c" into two comparisons.
func (l *lowerer) comparisons(c *concrete) *tree.Node {
	var whole, left *tree.Node
	op := ""
	for _, kid := range c.kids {
		switch {
		case kid.isComment():
		case !kid.named:
			op = kid.kind
		case left == nil:
			left = l.lower(kid)
		default:
			right := l.lower(kid)
			pair := l.binary(c, op, left, right)
			if whole != nil {
				pair = l.node(c, tree.Binary, "&&", whole, pair)
			}
			whole, left = pair, right
		}
	}
	return cmp.Or(whole, l.node(c, tree.Other, ""))
}

// text lowers a string, with a hole for each interpolation.
func (l *lowerer) text(c *concrete) *tree.Node {
	n := l.node(c, tree.String, "")
	var text strings.Builder
	var add func(*concrete)
	add = func(c *concrete) {
		for _, kid := range c.parts() {
			switch kid.kind {
			case "string", "string_literal":
				add(kid)
			case "interpolation", "template_substitution", "identifier":
				text.WriteString(tree.Hole)
				if parts := kid.parts(); len(parts) > 1 && parts[0].kind == "interpolation_brace" {
					kid = parts[1]
				} else if kid.kind != "identifier" {
					kid = kid.first()
				}
				n.Kids = append(n.Kids, l.lower(kid))
			case "string_start", "string_end", "interpolation_start", "interpolation_quote", "raw_string_start", "raw_string_end":
			default:
				text.WriteString(kid.text)
			}
		}
	}
	if add(c); len(c.parts()) == 0 && strings.HasPrefix(c.kind, "char") {
		text.WriteString(strings.TrimSuffix(strings.TrimPrefix(c.source(), "'"), "'"))
	}
	n.Text = unescape(text.String())
	return n
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, "\\\r\n", "", "\\\n", "", `\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\'`, `'`).Replace(text)
}

// slice lowers Python's x[from:to] as Go's is.
func (l *lowerer) slice(whole, part *concrete) *tree.Node {
	n, at := l.node(whole, tree.Other, "slice", l.lower(whole.get("value")), &tree.Node{}, &tree.Node{}), 1
	for _, kid := range part.kids {
		if kid.kind == ":" {
			at++
		} else if at < len(n.Kids) {
			n.Kids[at] = l.lower(kid)
		}
	}
	return n
}
