// Package reqif reads and writes the Requirements Interchange Format, as DOORS, Polarion and other tools use it.
package reqif

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
)

// part is one XML document: the file itself, or one of those in a .reqifz.
type part struct {
	file *source.File
	root *zipxml.Node
}

func (p *part) content() *zipxml.Node { return p.root.Child("CORE-CONTENT", "REQ-IF-CONTENT") }

func openParts(name string, data []byte) ([]*part, error) {
	if !zipxml.IsZip(data) && !strings.EqualFold(path.Ext(name), ".reqifz") {
		only, err := openPart(name, data)
		return []*part{only}, err
	}
	archive, err := zipxml.Open(data, "a ReqIF archive")
	if err != nil {
		return nil, &source.Error{Path: name, Err: err}
	}
	var parts []*part
	for _, inner := range archive.Names() {
		if !strings.EqualFold(path.Ext(inner), ".reqif") || strings.HasPrefix(inner, "__MACOSX/") {
			continue
		}
		content, err := archive.Read(inner)
		if err != nil {
			return nil, &source.Error{Path: name, Err: err}
		}
		opened, err := openPart(inner, content)
		if err != nil {
			return nil, source.Errorf(name, 0, "%w", err)
		}
		parts = append(parts, opened)
	}
	if len(parts) == 0 {
		return nil, source.Errorf(name, 0, "this archive holds no .reqif file; export it again")
	}
	return parts, nil
}

func openPart(name string, data []byte) (*part, error) {
	if err := zipxml.Unsupported(data); err != nil {
		return nil, &source.Error{Path: name, Err: err}
	}
	file, err := source.Declared(data).Decode(name, data)
	if err != nil {
		return nil, err
	}
	tree, err := zipxml.Parse(file.Text)
	if syntax := (*zipxml.SyntaxError)(nil); errors.As(err, &syntax) {
		return nil, &source.Error{Path: name, Line: syntax.Line, Err: err}
	}
	switch tree.Root.Name {
	case "REQ-IF":
		return &part{file, tree.Root}, nil
	case "RIF":
		return nil, source.Errorf(name, 0, "this is RIF, the forerunner of ReqIF; export it as ReqIF")
	}
	return nil, source.Errorf(name, 0, "this XML is not ReqIF: it starts with <%s>, not <REQ-IF>", tree.Root.Name)
}

// object is a SPEC-OBJECT: a requirement, a heading or a remark.
type object struct {
	part       *part
	node       *zipxml.Node
	identifier string
	class      *class
	// row has a cell for each of the class's columns, and lines the line of each.
	row   grid.Row
	lines []int
	// relations are those that start here.
	relations []relation
	visited   bool
	id        string
	// heading is its text, if it is one.
	heading string
}

type relation struct {
	name   string
	target string
	line   int
}

// class is a SPEC-OBJECT-TYPE, whose attributes are read as the columns of a table.
type class struct {
	name    string
	header  grid.Row
	columns map[string]int
	// texts are the columns that hold free text.
	texts    map[int]bool
	defaults []*zipxml.Node
	objects  []*object
	table    *grid.Table
}

// model is the content of all the parts, with their references resolved.
type model struct {
	parts   []*part
	defined map[string]*zipxml.Node
	classes []*class
	objects []*object
	byID    map[string]*object
	// cells and size count the values and their text. A default counts each time that it is used.
	cells, size int
}

const maxValues = 5_000_000

func newModel(parts []*part) (*model, error) {
	m := &model{parts: parts, defined: map[string]*zipxml.Node{}, byID: map[string]*object{}}
	for _, p := range parts {
		m.define(p.content().Child("DATATYPES"))
		m.define(p.content().Child("SPEC-TYPES"))
	}
	classes := map[string]*class{}
	for _, p := range parts {
		for node := range p.content().Child("SPEC-OBJECTS").All("SPEC-OBJECT") {
			kind := reference(node, "TYPE")
			if classes[kind] == nil {
				classes[kind] = m.newClass(m.defined[kind])
			}
			if m.addObject(p, node, classes[kind]); m.cells > maxValues || m.size > zipxml.MaxUnpacked {
				return nil, fmt.Errorf("the file has more than the limit of %d million values or %d MiB of text; export less at a time",
					maxValues/1_000_000, zipxml.MaxUnpacked>>20)
			}
		}
	}
	for _, p := range parts {
		for node := range p.content().Child("SPEC-RELATIONS").All("SPEC-RELATION") {
			if from := m.byID[reference(node, "SOURCE")]; from != nil {
				name := cmp.Or(m.longName(reference(node, "TYPE")), "Related")
				from.relations = append(from.relations, relation{name, reference(node, "TARGET"), p.file.Line(node.Start)})
			}
		}
	}
	return m, nil
}

func (m *model) define(parent *zipxml.Node) {
	for node := range parent.All("") {
		if identifier := node.Attr("IDENTIFIER"); identifier != "" && m.defined[identifier] == nil {
			m.defined[identifier] = node
		}
		m.define(node)
	}
}

// reference reads <NAME><ANY-REF>identifier</ANY-REF></NAME>.
func reference(node *zipxml.Node, name string) string {
	return strings.TrimSpace(node.Child(name, "").Content())
}

func (m *model) longName(identifier string) string {
	return grid.Clean(m.defined[identifier].Attr("LONG-NAME"))
}

func (m *model) newClass(node *zipxml.Node) *class {
	c := &class{name: node.Attr("LONG-NAME"), columns: map[string]int{}, texts: map[int]bool{}}
	for definition := range node.Child("SPEC-ATTRIBUTES").All("") {
		if value := definition.Child("DEFAULT-VALUE", ""); value != nil {
			c.defaults = append(c.defaults, value)
		}
	}
	m.classes = append(m.classes, c)
	return c
}

func (m *model) addObject(p *part, node *zipxml.Node, c *class) {
	o := &object{part: p, node: node, identifier: node.Attr("IDENTIFIER"), class: c}
	for _, value := range c.defaults {
		m.setValue(o, value, node)
	}
	for value := range node.Child("VALUES").All("") {
		m.setValue(o, value, cmp.Or(value.Child("THE-VALUE"), value))
	}
	m.cells += len(o.row) + len(c.defaults)
	m.objects, c.objects = append(m.objects, o), append(c.objects, o)
	if m.byID[o.identifier] == nil {
		m.byID[o.identifier] = o
	}
}

func (m *model) setValue(o *object, value, at *zipxml.Node) {
	c, definition := o.class, reference(value, "DEFINITION")
	column, known := c.columns[definition]
	if !known {
		column, c.columns[definition] = len(c.header), len(c.header)
		c.header = append(c.header, grid.Cell{Text: m.longName(definition)})
		c.texts[column] = value.Name == "ATTRIBUTE-VALUE-XHTML" || value.Name == "ATTRIBUTE-VALUE-STRING"
	}
	if missing := column + 1 - len(o.row); missing > 0 {
		o.row, o.lines = append(o.row, make(grid.Row, missing)...), append(o.lines, make([]int, missing)...)
	}
	o.row[column].Text, o.lines[column] = m.text(value), o.part.file.Line(at.Start)
	m.size += len(o.row[column].Text)
}

func (m *model) text(value *zipxml.Node) string {
	switch value.Name {
	case "ATTRIBUTE-VALUE-XHTML":
		return plainText(value.Child("THE-VALUE"))
	case "ATTRIBUTE-VALUE-ENUMERATION":
		var names []string
		for choice := range value.Child("VALUES").All("") {
			if name := m.longName(strings.TrimSpace(choice.Content())); name != "" {
				names = append(names, name)
			}
		}
		return strings.Join(names, ", ")
	}
	return grid.Clean(value.Attr("THE-VALUE"))
}

// value returns an object's attribute by its name.
func (o *object) value(name string) string {
	for i, cell := range o.row {
		if strings.EqualFold(o.class.header[i].Text, name) {
			return strings.TrimSpace(cell.Text)
		}
	}
	return ""
}
