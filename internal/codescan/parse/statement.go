package parse

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) statement(c *concrete) *tree.Node {
	switch c.kind {
	case "block", "statement_block", "compound_statement", "constructor_body", "labeled_statement", "enum_body_declarations",
		"linkage_specification", "declaration_list", "static_initializer", "ERROR":
		return l.block(c)
	case "expression_statement":
		if c.first() == nil {
			return l.node(c, tree.Block, "")
		}
		return l.lower(c.first())
	case "pass_statement", "empty_statement", "statement_identifier", "package_declaration", "preproc_include", "preproc_function_def":
		return l.node(c, tree.Block, "")
	case "import_statement", "import_from_statement", "import_declaration":
		l.addImports(c)
		return l.node(c, tree.Block, "")
	case "assignment", "augmented_assignment", "assignment_expression", "augmented_assignment_expression", "named_expression":
		return l.assignment(c)
	case "update_expression":
		op := "+="
		if c.of("--") != nil {
			op = "-="
		}
		return l.node(c, tree.Assign, op, l.lower(c.first()), l.node(c, tree.Number, "1"))
	case "if_statement":
		return l.branch(c)
	case "preproc_ifdef", "preproc_if", "preproc_elif", "preproc_else":
		return l.conditionalBuild(c)
	case "switch_statement", "switch_expression", "match_statement":
		return l.cases(c)
	case "for_statement", "while_statement", "do_statement", "for_in_statement", "enhanced_for_statement", "foreach_statement":
		if each := c.get("right", "value"); each != nil {
			return l.node(c, tree.Loop, "each", l.lower(c.get("left", "name")), l.lower(each), l.body(c.get("body")))
		}
		return l.node(c, tree.Loop, "", l.lower(c.get("initializer", "init")), l.lower(c.get("condition")), l.body(c.get("body")))
	case "try_statement", "try_with_resources_statement":
		return l.try(c)
	case "with_statement", "synchronized_statement":
		if manager := l.lower(c.of("with_clause").first()); manager.Is(tree.Call) && manager.Last() == "suppress" {
			caught := l.node(c, tree.Catch, "", l.node(c, tree.List, "", manager.Args()...), l.node(c, tree.Block, ""))
			return l.node(c, tree.Try, "", l.body(c.get("body")), caught)
		}
		return l.node(c, tree.Block, "", flatten(l.all(c.of("with_clause").parts()), l.body(c.get("body")))...)
	case "return_statement":
		values := l.all(c.parts())
		if first := c.first(); first != nil && first.kind == "expression_list" {
			values = values[0].Kids
		}
		return l.node(c, tree.Return, "", values...)
	case "raise_statement", "throw_statement", "throw_expression":
		return l.node(c, tree.Throw, "", l.all(c.parts())...)
	case "break_statement", "continue_statement", "goto_statement":
		return l.node(c, tree.Jump, strings.TrimSuffix(c.kind, "_statement"))
	case "delete_statement":
		return l.node(c, tree.Call, "", l.node(c, tree.Name, "delete"), l.lower(c.first()))
	}
	return nil
}

func (l *lowerer) assignment(c *concrete) *tree.Node {
	n := l.node(c, tree.Assign, "=", l.lower(c.get("left", "name")))
	if op := c.get("operator"); op != nil {
		n.Text = op.text
	}
	if value := c.get("right", "value"); value != nil {
		n.Kids = append(n.Kids, l.lower(value))
	}
	if declared := c.get("type"); declared != nil {
		n.Decl = &tree.Decl{Type: declared.text}
		n.Decl.Marks = l.annotated(declared)
	}
	if value := n.Kid(1); value.Is(tree.Func) && n.Kids[0].Is(tree.Member) {
		if value.Text = n.Kids[0].Text; value.Text == "exports" {
			value.Text = "default"
		}
		value.Decl.Exported = strings.Contains(n.Kids[0].Dotted(), "exports")
		value.Decl.Attached = true
		return value
	}
	return n
}

// annotated returns the calls in Python's Annotated[int, Field(le=5)], which act as annotations.
func (l *lowerer) annotated(declared *concrete) (marks []*tree.Node) {
	for _, kid := range declared.parts() {
		if kid.kind == "call" {
			marks = append(marks, l.lower(kid))
		} else {
			marks = append(marks, l.annotated(kid)...)
		}
	}
	return marks
}

func (l *lowerer) branch(c *concrete) *tree.Node {
	whole := l.node(c, tree.If, "", l.lower(c.get("condition")), l.body(c.get("consequence")))
	last := whole
	for _, kid := range c.kids {
		if kid.field != "alternative" {
			continue
		}
		if kid.kind == "else_clause" {
			kid = kid.first()
		}
		if kid != nil && (kid.kind == "elif_clause" || kid.kind == "if_statement") {
			last.Kids = append(last.Kids, l.branch(kid))
			last = last.Kids[2]
		} else {
			last.Kids = append(last.Kids, l.body(kid))
		}
	}
	return whole
}

// conditionalBuild lowers "#ifdef X" to a branch on defined(X). Around declarations it is only a block.
func (l *lowerer) conditionalBuild(c *concrete) *tree.Node {
	body := l.blockOf(c, slices.DeleteFunc(slices.Clone(c.kids), func(kid *concrete) bool { return kid.field != "" }))
	other := l.body(c.get("alternative"))
	name := c.get("name")
	if test := c.get("condition"); test != nil && test.kind == "preproc_defined" {
		name = test.first()
	} else if test != nil && test.kind == "identifier" {
		name = test
	}
	declares := slices.ContainsFunc(body.Kids, func(n *tree.Node) bool { return n.Decl != nil || n.Is(tree.Enum) })
	if name == nil || declares {
		body.Kids = append(body.Kids, other.Kids...)
		return body
	}
	condition := l.node(name, tree.Call, "", l.node(name, tree.Name, "defined"), l.lower(name))
	if c.of("#ifndef") != nil {
		condition = condition.Negate()
	}
	return l.node(c, tree.If, "", condition, body, other)
}

func (l *lowerer) cases(c *concrete) *tree.Node {
	whole := l.node(c, tree.Switch, "", l.lower(c.get("condition", "value", "subject")))
	var values []*tree.Node
	for _, arm := range c.get("body").parts() {
		var statements []*concrete
		for _, kid := range arm.parts() {
			switch {
			case kid.kind == "if_clause":
			case kid.kind == "switch_label":
				values = append(values, l.all(kid.parts())...)
			case kid.kind == "case_pattern" && kid.text == "_":
			case kid.field == "value" || strings.HasSuffix(kid.kind, "_pattern"):
				values = append(values, l.lower(kid))
			default:
				statements = append(statements, kid)
			}
		}
		if len(statements) == 0 {
			continue // it falls through to the next
		}
		if len(values) == 1 && values[0].Is(tree.List) {
			values = values[0].Kids
		}
		body := l.blockOf(arm, statements)
		if guard := arm.of("if_clause"); guard != nil {
			body = l.node(arm, tree.Block, "", l.node(arm, tree.If, "", l.lower(guard.first()), body))
		}
		whole.Kids = append(whole.Kids, l.node(arm, tree.Case, "", l.node(arm, tree.List, "", values...), body))
		values = nil
	}
	return whole
}

func (l *lowerer) try(c *concrete) *tree.Node {
	body := l.body(c.get("body"))
	var resources []*tree.Node
	for _, resource := range c.get("resources").parts() {
		resources = append(resources, l.variable(resource, resource))
	}
	body.Kids = append(resources, body.Kids...)
	whole := l.node(c, tree.Try, "", body)
	for _, kid := range c.parts() {
		block := kid.of("block", "statement_block")
		switch kid.kind {
		case "except_clause", "catch_clause":
			types := l.node(kid, tree.List, "", l.all(kid.of("catch_formal_parameter").of("catch_type").parts())...)
			if declared := kid.of("catch_declaration"); declared != nil {
				types.Kids = []*tree.Node{l.lower(declared.get("type"))}
			}
			if caught := kid.first(); kid.kind == "except_clause" && caught != block {
				if types.Kids = []*tree.Node{l.lower(caught)}; types.Kids[0].Is(tree.List) {
					types = types.Kids[0]
				}
			}
			whole.Kids = append(whole.Kids, l.node(kid, tree.Catch, "", types, l.body(block)))
		case "else_clause", "finally_clause":
			whole.Kids = append(whole.Kids, l.body(block))
		}
	}
	return whole
}
