package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// The kinds of attribute, as they end the names of elements.
const (
	stringKind = "STRING"
	xhtmlKind  = "XHTML"
	enumKind   = "ENUMERATION"
)

// attribute is the definition of one column.
type attribute struct {
	column                           int
	name, kind, identifier, datatype string
	// choices are an enumeration's values, and choiceIDs their identifiers.
	choices   []string
	choiceIDs map[string]string
}

type writer struct {
	out     strings.Builder
	doc     *spec.Document
	export  *layout.Export
	ids     *identifiers
	changed string

	attributes []attribute
	chapter    attribute
	// types and datatypes hold identifiers by name.
	types, datatypes map[string]string
	objects          []string
	// headings holds the identifier of the heading that opens at a requirement's index.
	headings  map[int]string
	relations []link
	// linkTypes names the columns that relations were taken from.
	linkTypes []string
}

// link is a relation between the objects with two identifiers.
type link struct{ kind, from, to string }

// Write returns a document as ReqIF. Areas become headings and links between requirements relations.
// changed is the date of last change, by which a tool tells a newer export from an older one.
func Write(doc *spec.Document, changed time.Time) []byte {
	if changed.IsZero() {
		changed = time.Unix(0, 0)
	}
	file := untitled
	if doc.File != nil {
		file = doc.File.Path
	}
	w := &writer{
		doc: doc, export: layout.Flatten(doc), ids: newIdentifiers(scopeOf(doc.Title.Plain, file)),
		changed: changed.UTC().Format(time.RFC3339), types: map[string]string{}, datatypes: map[string]string{}, headings: map[int]string{},
	}
	w.nameObjects()
	w.takeRelations()
	w.defineAttributes()
	title := zipxml.Escape(cmp.Or(doc.Title.Plain, untitled))
	w.printf(`<?xml version="1.0" encoding="UTF-8"?>`)
	w.printf(`<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">`)
	w.printf(`<THE-HEADER><REQ-IF-HEADER IDENTIFIER="%s">`, w.ids.next("header", ""))
	w.printf(`<CREATION-TIME>%s</CREATION-TIME><REQ-IF-TOOL-ID>earsmith</REQ-IF-TOOL-ID><REQ-IF-VERSION>1.0</REQ-IF-VERSION>`, w.changed)
	w.printf(`<SOURCE-TOOL-ID>earsmith</SOURCE-TOOL-ID><TITLE>%s</TITLE></REQ-IF-HEADER></THE-HEADER>`, title)
	w.printf(`<CORE-CONTENT><REQ-IF-CONTENT>`)
	w.writeDatatypes()
	w.writeTypes()
	w.writeObjects()
	w.writeRelations()
	w.writeSpecification(title)
	w.printf(`</REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`)
	return []byte(w.out.String())
}

// WriteArchive returns what Write does as a .reqifz.
func WriteArchive(doc *spec.Document, changed time.Time) ([]byte, error) {
	return zipxml.Pack(zipxml.Part{Name: "requirements.reqif", Content: string(Write(doc, changed))})
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

// identity returns the attributes that every element with an identifier has.
func (w *writer) identity(identifier, name string) string {
	text := fmt.Sprintf(`IDENTIFIER="%s" LAST-CHANGE="%s"`, identifier, w.changed)
	if name != "" {
		text += ` LONG-NAME="` + zipxml.Escape(name) + `"`
	}
	return text
}

func ref(wrapper, element, identifier string) string {
	return fmt.Sprintf("<%[1]s><%[2]s-REF>%[3]s</%[2]s-REF></%[1]s>", wrapper, element, identifier)
}

// nameObjects goes by each requirement's ID, so that its identifier outlives a change of wording or order.
func (w *writer) nameObjects() {
	area := ""
	for i, r := range w.doc.Requirements {
		identifier, key := r.Attribute(identifierField).Plain, r.Name()
		if key == "" && r.Statement != nil {
			key = r.Statement.Text.Plain
		}
		if !w.ids.keep(identifier) {
			identifier = w.ids.next("object", key)
		}
		w.objects = append(w.objects, identifier)
		if layout.AreaOf(r) != area {
			if area, w.headings[i] = layout.AreaOf(r), ""; area != "" {
				w.headings[i] = w.ids.next("heading", area)
			}
		}
	}
}

// takeRelations moves each link to a requirement of this document out of its column, into a relation of that name.
func (w *writer) takeRelations() {
	byID := map[string]string{}
	for i, r := range slices.Backward(w.doc.Requirements) {
		byID[r.ID.Plain] = w.objects[i]
	}
	delete(byID, "")
	for column, heading := range w.export.Columns {
		if !w.holdsLinks(column, byID) {
			continue
		}
		w.linkTypes = append(w.linkTypes, heading.Name)
		for i, row := range w.export.Rows {
			var outside []string
			for target := range strings.SplitSeq(row[column], ", ") {
				if byID[target] != "" {
					w.relations = append(w.relations, link{heading.Name, w.objects[i], byID[target]})
				} else if target != "" {
					outside = append(outside, target)
				}
			}
			row[column] = strings.Join(outside, ", ")
		}
	}
}

// holdsLinks knows a column of links by its name, or by its holding nothing but the IDs of other requirements.
func (w *writer) holdsLinks(column int, byID map[string]string) bool {
	heading := w.export.Columns[column]
	if slices.Contains([]spec.Field{spec.DependsField, spec.BlocksField, spec.ParentField, spec.RelatedField}, spec.FieldOf(heading.Name)) {
		return true
	}
	isOther := func(target string) bool {
		return target != "" && (byID[target] == "" || !unicode.IsLetter(rune(target[0])))
	}
	return heading.Field == spec.OtherField && !strings.HasSuffix(heading.Name, "ID") && heading.Name != identifierField &&
		!slices.ContainsFunc(w.export.Rows, func(row []string) bool { return slices.ContainsFunc(strings.Split(row[column], ", "), isOther) })
}

func (w *writer) defineAttributes() {
	w.datatypes[stringKind], w.datatypes[xhtmlKind] = w.ids.next("datatype", stringKind), w.ids.next("datatype", xhtmlKind)
	w.chapter = attribute{name: "ReqIF.ChapterName", kind: xhtmlKind, identifier: w.ids.next("chapter", ""), datatype: w.datatypes[xhtmlKind]}
	for i, column := range w.export.Columns {
		empty := !slices.ContainsFunc(w.export.Rows, func(row []string) bool { return row[i] != "" })
		if column.Field == spec.AreaField || column.Name == identifierField || slices.Contains(w.linkTypes, column.Name) && empty {
			continue
		}
		a := attribute{column: i, name: column.Name, kind: xhtmlKind}
		switch column.Field {
		case spec.IDField:
			a.name, a.kind = "ReqIF.ForeignID", stringKind
		case spec.TitleField:
			a.name = "ReqIF.Name"
		case spec.StatementField:
			a.name = "ReqIF.Text"
		case spec.PatternField, spec.PriorityField:
			a.kind = enumKind
		}
		a.identifier, a.datatype = w.ids.next("attribute", a.name), w.datatypes[a.kind]
		if a.kind == enumKind {
			w.enumerate(&a)
		}
		w.attributes = append(w.attributes, a)
	}
}

func (w *writer) enumerate(a *attribute) {
	a.datatype, a.choiceIDs = w.ids.next("enumeration", a.name), map[string]string{}
	for _, row := range w.export.Rows {
		if text := row[a.column]; text != "" && a.choiceIDs[text] == "" {
			a.choices, a.choiceIDs[text] = append(a.choices, text), w.ids.next("choice", a.name+"\n"+text)
		}
	}
}

func (w *writer) writeDatatypes() {
	w.printf(`<DATATYPES>`)
	w.printf(`<DATATYPE-DEFINITION-STRING %s MAX-LENGTH="32000"/>`, w.identity(w.datatypes[stringKind], "String"))
	w.printf(`<DATATYPE-DEFINITION-XHTML %s/>`, w.identity(w.datatypes[xhtmlKind], "Text"))
	for _, a := range w.attributes {
		if a.kind != enumKind {
			continue
		}
		w.printf(`<DATATYPE-DEFINITION-ENUMERATION %s><SPECIFIED-VALUES>`, w.identity(a.datatype, a.name))
		for key, choice := range a.choices {
			w.printf(`  <ENUM-VALUE %s><PROPERTIES><EMBEDDED-VALUE KEY="%d" OTHER-CONTENT=""/></PROPERTIES></ENUM-VALUE>`,
				w.identity(a.choiceIDs[choice], choice), key)
		}
		w.printf(`</SPECIFIED-VALUES></DATATYPE-DEFINITION-ENUMERATION>`)
	}
	w.printf(`</DATATYPES>`)
}

func (w *writer) writeTypes() {
	for _, name := range []string{"Requirement", "Heading", "Specification"} {
		w.types[name] = w.ids.next("type", name)
	}
	w.printf(`<SPEC-TYPES>`)
	w.writeObjectType("Requirement", w.attributes...)
	w.writeObjectType("Heading", w.chapter)
	for _, name := range w.linkTypes {
		w.types["link "+name] = w.ids.next("type", name)
		w.printf(`<SPEC-RELATION-TYPE %s/>`, w.identity(w.types["link "+name], name))
	}
	w.printf(`<SPECIFICATION-TYPE %s/>`, w.identity(w.types["Specification"], "Specification"))
	w.printf(`</SPEC-TYPES>`)
}

func (w *writer) writeObjectType(name string, attributes ...attribute) {
	w.printf(`<SPEC-OBJECT-TYPE %s><SPEC-ATTRIBUTES>`, w.identity(w.types[name], name))
	for _, a := range attributes {
		identity := w.identity(a.identifier, a.name)
		if a.kind == enumKind {
			identity += ` MULTI-VALUED="false"`
		}
		datatype := ref("TYPE", "DATATYPE-DEFINITION-"+a.kind, a.datatype)
		w.printf(`  <ATTRIBUTE-DEFINITION-%[1]s %[2]s>%[3]s</ATTRIBUTE-DEFINITION-%[1]s>`, a.kind, identity, datatype)
	}
	w.printf(`</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>`)
}

func (w *writer) writeObjects() {
	open := func(identifier, kind string) {
		w.printf(`<SPEC-OBJECT %s>%s<VALUES>`, w.identity(identifier, ""), ref("TYPE", "SPEC-OBJECT-TYPE", w.types[kind]))
	}
	w.printf(`<SPEC-OBJECTS>`)
	for i, row := range w.export.Rows {
		if w.headings[i] != "" {
			open(w.headings[i], "Heading")
			w.writeValue(w.chapter, layout.AreaOf(w.doc.Requirements[i]))
			w.printf(`</VALUES></SPEC-OBJECT>`)
		}
		open(w.objects[i], "Requirement")
		for _, a := range w.attributes {
			w.writeValue(a, row[a.column])
		}
		w.printf(`</VALUES></SPEC-OBJECT>`)
	}
	w.printf(`</SPEC-OBJECTS>`)
}

func (w *writer) writeValue(a attribute, text string) {
	definition := ref("DEFINITION", "ATTRIBUTE-DEFINITION-"+a.kind, a.identifier)
	switch {
	case a.kind == xhtmlKind && (text != "" || a.name == "ReqIF.Text" || a.name == "Verification"):
		w.printf(`  <ATTRIBUTE-VALUE-XHTML>%s<THE-VALUE>%s</THE-VALUE></ATTRIBUTE-VALUE-XHTML>`, definition, xhtml(text))
	case text == "":
	case a.kind == stringKind:
		w.printf(`  <ATTRIBUTE-VALUE-STRING THE-VALUE="%s">%s</ATTRIBUTE-VALUE-STRING>`, zipxml.Escape(text), definition)
	default:
		w.printf(`  <ATTRIBUTE-VALUE-ENUMERATION>%s%s</ATTRIBUTE-VALUE-ENUMERATION>`, definition, ref("VALUES", "ENUM-VALUE", a.choiceIDs[text]))
	}
}

func (w *writer) writeRelations() {
	w.printf(`<SPEC-RELATIONS>`)
	for _, l := range w.relations {
		w.printf(`<SPEC-RELATION %s>%s%s%s</SPEC-RELATION>`, w.identity(w.ids.next("relation", l.from+" "+l.to), ""),
			ref("TYPE", "SPEC-RELATION-TYPE", w.types["link "+l.kind]), ref("SOURCE", "SPEC-OBJECT", l.from), ref("TARGET", "SPEC-OBJECT", l.to))
	}
	w.printf(`</SPEC-RELATIONS>`)
}

func (w *writer) writeSpecification(title string) {
	node := func(object string) string {
		return fmt.Sprintf(`<SPEC-HIERARCHY %s>%s`, w.identity(w.ids.next("place", object), ""), ref("OBJECT", "SPEC-OBJECT", object))
	}
	w.printf(`<SPECIFICATIONS><SPECIFICATION %s LONG-NAME="%s">%s<CHILDREN>`,
		w.identity(w.ids.next("specification", ""), ""), title, ref("TYPE", "SPECIFICATION-TYPE", w.types["Specification"]))
	closing := ""
	for i, object := range w.objects {
		if heading, changes := w.headings[i]; changes {
			w.out.WriteString(closing)
			if closing = ""; heading != "" {
				w.printf(`%s<CHILDREN>`, node(heading))
				closing = "</CHILDREN></SPEC-HIERARCHY>\n"
			}
		}
		w.printf(`  %s</SPEC-HIERARCHY>`, node(object))
	}
	w.printf(`%s</CHILDREN></SPECIFICATION></SPECIFICATIONS>`, closing)
}
