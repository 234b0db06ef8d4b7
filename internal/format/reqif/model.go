// Package reqif reads and writes the Requirements Interchange Format, as DOORS, Polarion and other tools use it.
package reqif

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// model is the content of a file, or of all those in a .reqifz.
type model struct {
	// part names the file in an archive that is being read.
	part string
	// defined has the types, attributes and values of enumerations by their identifiers.
	defined        map[string]*zipxml.Node
	objects        []*object
	byID           map[string]*object
	relations      map[string][]relation // by the source's identifier
	specifications []specification
	header         value
	doc            outline.Document
	count          int
}

// object is a SPEC-OBJECT: a requirement, a heading or a remark.
type object struct {
	identifier, class, longName, part string
	line                              int
	values                            []value
	// prefix is that of the first specification that holds it.
	prefix  string
	written bool
}

// value is one attribute's. An enumeration has choices in place of paragraphs.
type value struct {
	definition string
	paragraphs []paragraph
	choices    []string
	line       int
}

func plainValue(text string, line int) value {
	return value{paragraphs: []paragraph{{runs: []outline.Run{{Text: text}}}}, line: line}
}

type relation struct {
	class, target string
	line          int
}

// specification is a document: some objects in order, each at a depth.
type specification struct {
	title  value
	values []value
	places []place
}

type place struct {
	object string
	depth  int
}

// maxValues limits the objects, values and runs of text in one file.
const maxValues = 1_000_000

var errTooLarge = errors.New("the file has more than the limit of a million values, or of 64 MiB of text; export less at a time")

func readModel(name string, data []byte, encoding source.Encoding) (*model, error) {
	m := &model{defined: map[string]*zipxml.Node{}, byID: map[string]*object{}, relations: map[string][]relation{}}
	if !zipxml.IsZip(data) && !strings.EqualFold(path.Ext(name), ".reqifz") {
		return m, m.readPart(name, data, encoding)
	}
	archive, err := zipxml.Open(data, "a ReqIF archive")
	if err != nil {
		return nil, err
	}
	var parts []string
	for _, inner := range archive.Names() {
		if strings.EqualFold(path.Ext(inner), ".reqif") && !strings.HasPrefix(inner, "__MACOSX/") {
			parts = append(parts, inner)
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("this archive holds no .reqif file; export it again")
	}
	for _, inner := range parts {
		if len(parts) > 1 {
			m.part = inner + " > "
		}
		content, err := archive.Read(inner)
		if err == nil {
			err = m.readPart(inner, []byte(content), encoding)
		}
		if err != nil {
			return nil, source.Errorf(name, 0, "%w", err)
		}
	}
	return m, nil
}

func (m *model) readPart(name string, data []byte, encoding source.Encoding) error {
	if err := zipxml.Unsupported(data); err != nil {
		return &source.Error{Path: name, Err: err}
	}
	file, err := cmp.Or(encoding, source.Declared(data)).Decode(name, data)
	if err != nil {
		return err
	}
	scanner := zipxml.NewScanner(strings.NewReader(file.Text))
	for root := range scanner.Children() {
		if root == "RIF" {
			return source.Errorf(name, 0, "this is RIF, the forerunner of ReqIF; export it as ReqIF")
		} else if root != "REQ-IF" {
			return source.Errorf(name, 0, "this XML is not ReqIF: it starts with <%s>, not <REQ-IF>", root)
		}
		for section := range scanner.Within("", "") {
			if m.readSection(section, scanner, file); m.count > maxValues {
				return &source.Error{Path: name, Err: errTooLarge}
			}
		}
	}
	if syntax, ok := errors.AsType[*zipxml.SyntaxError](scanner.Err()); ok {
		return &source.Error{Path: name, Line: syntax.Line, Err: syntax}
	}
	return nil
}

// readSection reads an element of the header or of the content.
func (m *model) readSection(section string, scanner *zipxml.Scanner, file *source.File) {
	if section == "TITLE" && m.header.line == 0 {
		m.header = plainValue(scanner.Node().Content(), scanner.Line())
		return
	}
	for range scanner.Children() {
		switch m.count++; {
		case m.count > maxValues:
			return
		case section == "DATATYPES" || section == "SPEC-TYPES":
			m.define(scanner.Node())
		case section == "SPEC-OBJECTS":
			m.addObject(scanner.Node(), file)
		case section == "SPEC-RELATIONS":
			m.addRelation(scanner.Node(), file)
		case section == "SPECIFICATIONS":
			m.addSpecification(scanner.Node(), file)
		}
	}
}

func (m *model) define(node *zipxml.Node) {
	if identifier := node.Attr("IDENTIFIER"); identifier != "" && m.defined[identifier] == nil {
		m.defined[identifier] = node
	}
	for child := range node.All("") {
		m.count++
		m.define(child)
	}
}

// reference reads <NAME><ANY-REF>identifier</ANY-REF></NAME>.
func reference(node *zipxml.Node, name string) string {
	return strings.TrimSpace(node.Child(name, "").Content())
}

func (m *model) longName(identifier string) string {
	return outline.Clean(m.defined[identifier].Attr("LONG-NAME"))
}

func (m *model) addObject(node *zipxml.Node, file *source.File) {
	o := &object{
		identifier: node.Attr("IDENTIFIER"), class: reference(node, "TYPE"), longName: node.Attr("LONG-NAME"),
		part: m.part, line: file.Line(node.Start), values: m.readValues(node, file),
	}
	stated := map[string]bool{}
	for _, v := range o.values {
		stated[v.definition] = true
	}
	for definition := range m.defined[o.class].Child("SPEC-ATTRIBUTES").All("") {
		if fallback := definition.Child("DEFAULT-VALUE", ""); fallback != nil && !stated[definition.Attr("IDENTIFIER")] {
			o.values = append(o.values, m.readValue(fallback, o.line))
		}
	}
	if m.objects = append(m.objects, o); m.byID[o.identifier] == nil {
		m.byID[o.identifier] = o
	}
}

func (m *model) readValues(parent *zipxml.Node, file *source.File) (values []value) {
	for node := range parent.Child("VALUES").All("") {
		values = append(values, m.readValue(node, file.Line(cmp.Or(xhtmlOf(node), node).Start)))
	}
	return values
}

// xhtmlOf returns the text itself, where a tool that could not show it has put a simpler one beside it.
func xhtmlOf(node *zipxml.Node) *zipxml.Node {
	if simplified := node.Attr("IS-SIMPLIFIED"); simplified == "true" || simplified == "1" {
		return cmp.Or(node.Child("THE-ORIGINAL-VALUE"), node.Child("THE-VALUE"))
	}
	return node.Child("THE-VALUE")
}

func (m *model) readValue(node *zipxml.Node, line int) value {
	v := value{line: line}
	switch node.Name {
	case "ATTRIBUTE-VALUE-XHTML":
		var text xhtmlReader
		if text.read(xhtmlOf(node), outline.Run{}); text.hasPicture {
			markup.Omit(&m.doc, "pictures and embedded files")
		}
		v.paragraphs = text.paragraphs
	case "ATTRIBUTE-VALUE-ENUMERATION":
		for choice := range node.Child("VALUES").All("") {
			v.choices = append(v.choices, strings.TrimSpace(choice.Content()))
		}
	default:
		v = plainValue(node.Attr("THE-VALUE"), line)
	}
	m.count += 1 + len(v.choices)
	for _, p := range v.paragraphs {
		m.count += len(p.runs) / 2
	}
	v.definition = reference(node, "DEFINITION")
	return v
}

func (m *model) addRelation(node *zipxml.Node, file *source.File) {
	from := reference(node, "SOURCE")
	m.relations[from] = append(m.relations[from], relation{reference(node, "TYPE"), reference(node, "TARGET"), file.Line(node.Start)})
	if node.Child("VALUES", "") != nil {
		markup.Omit(&m.doc, "the attributes of relations")
	}
}

func (m *model) addSpecification(node *zipxml.Node, file *source.File) {
	s := specification{title: plainValue(node.Attr("LONG-NAME"), file.Line(node.Start)), values: m.readValues(node, file)}
	var descend func(parent *zipxml.Node, depth int)
	descend = func(parent *zipxml.Node, depth int) {
		for child := range parent.Child("CHILDREN").All("SPEC-HIERARCHY") {
			s.places, m.count = append(s.places, place{reference(child, "OBJECT"), depth}), m.count+1
			descend(child, depth+1)
		}
	}
	descend(node, 0)
	m.specifications = append(m.specifications, s)
}

// text returns a value on one line, without what is struck out.
func (v value) text() string {
	var text strings.Builder
	for _, p := range v.paragraphs {
		for _, run := range p.runs {
			if run.Look&outline.Struck == 0 {
				text.WriteString(run.Text)
			}
		}
		text.WriteByte(' ')
	}
	return source.Unplaced(outline.Clean(text.String())).Plain
}
