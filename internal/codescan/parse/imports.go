package parse

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
)

func (l *lowerer) bind(name, from, member string) {
	l.imports = append(l.imports, tree.Import{Name: name, From: from, Member: member})
}

func (l *lowerer) addImports(c *concrete) {
	switch l.language {
	case tree.Python:
		l.pythonImports(c)
	case tree.Java:
		name := c.first().source()
		if dot := strings.LastIndexByte(name, '.'); c.of("asterisk") != nil {
			l.bind("*", name, "")
		} else if dot > 0 {
			l.bind(name[dot+1:], name[:dot], name[dot+1:])
		}
	default:
		if required := c.of("import_require_clause"); required != nil {
			l.bind(required.first().source(), unquoted(required.get("source")), "default")
		}
		l.scriptImports(c.of("import_clause"), unquoted(c.get("source")))
	}
}

func unquoted(c *concrete) string { return strings.Trim(c.source(), `"'`) }

func (l *lowerer) pythonImports(c *concrete) {
	from := c.get("module_name").source()
	for _, kid := range c.kids {
		name, alias := cmp.Or(kid.get("name"), kid).text, kid.get("alias").source()
		switch {
		case kid.kind == "wildcard_import":
			l.bind("*", from, "")
		case kid.field != "name":
		case from != "":
			l.bind(cmp.Or(alias, name), from, name)
		case alias != "":
			l.bind(alias, name, "")
		default:
			top, _, _ := strings.Cut(name, ".")
			l.bind(top, top, "")
		}
	}
}

// scriptImports reads the names of an import, or of an export from another module, which is an import too.
func (l *lowerer) scriptImports(clause *concrete, from string) {
	for _, kid := range clause.parts() {
		switch kid.kind {
		case "identifier":
			l.bind(kid.text, from, "default")
		case "namespace_import", "namespace_export":
			l.bind(kid.first().source(), from, "")
		case "named_imports", "export_clause":
			l.scriptImports(kid, from)
		case "import_specifier", "export_specifier":
			l.bind(cmp.Or(kid.get("alias"), kid.get("name")).source(), from, kid.get("name").source())
		}
	}
}

// export lowers an export statement. What is exported under another name, such as "default", is assigned to that name.
func (l *lowerer) export(c *concrete) *tree.Node {
	if from := unquoted(c.get("source")); from != "" {
		if l.scriptImports(c, from); c.of("export_clause", "namespace_export") == nil {
			l.bind("*", from, "")
		}
		return l.node(c, tree.Block, "")
	}
	alias := func(name string, value *tree.Node) *tree.Node {
		n := l.node(c, tree.Assign, "=", l.node(c, tree.Name, name), value)
		n.Decl = &tree.Decl{}
		return n
	}
	block := l.node(c, tree.Block, "")
	switch clause := c.of("export_clause"); {
	case clause != nil:
		for _, specifier := range clause.parts() {
			if name := specifier.get("alias"); name != nil {
				block.Kids = append(block.Kids, alias(name.text, l.lower(specifier.get("name"))))
			}
		}
	case c.get("value") != nil:
		block.Kids = append(block.Kids, alias("default", l.lower(c.get("value"))))
	default:
		if block = l.block(c); c.of("default") != nil && len(block.Kids) > 0 {
			block.Kids = append(block.Kids, alias("default", l.node(c, tree.Name, block.Kids[0].Text)))
		}
	}
	for _, n := range block.Kids {
		if n.Decl != nil {
			n.Decl.Exported = true
		}
	}
	return block
}

// rustImports reads one part of a use declaration, below the path outer.
func (l *lowerer) rustImports(c *concrete, outer string) {
	if c == nil {
		return
	}
	join := func(path string) string { return strings.Trim(outer+"::"+path, ":") }
	switch c.kind {
	case "scoped_use_list":
		l.rustImports(c.get("list"), join(c.get("path").source()))
	case "use_list":
		for _, kid := range c.parts() {
			l.rustImports(kid, outer)
		}
	case "use_as_clause":
		l.bind(c.get("alias").source(), join(c.get("path").source()), "")
	case "use_wildcard":
		l.bind("*", join(c.first().source()), "")
	default:
		whole := strings.TrimSuffix(join(c.text), "::self")
		l.bind(whole[strings.LastIndexByte(whole, ':')+1:], whole, "")
	}
}
