package reqif

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// identifierField keeps the IDENTIFIER that another tool gave an object, so that writing it again updates that object.
const identifierField = "ReqIF Identifier"

type reader struct {
	*model
	composer outline.Composer
	scope    string
}

// Read returns the outline of a .reqif or .reqifz file: a record for each object, in the order of its specifications
// and at its depth there. A relation is a field that is named for its type. A position's line is that of the value in the XML.
func Read(name string, data []byte, encoding source.Encoding) (*outline.Document, error) {
	m, err := readModel(name, data, encoding)
	if err != nil {
		return nil, source.ErrorIn(name, err)
	}
	r := &reader{model: m}
	r.readTitle(name)
	var places []place
	for _, s := range m.specifications {
		places = append(places, s.places...)
		for _, at := range s.places {
			if o := m.byID[at.object]; o != nil && o.prefix == "" {
				o.prefix = r.named(s.values, "ReqIF.Prefix")
			}
		}
	}
	for i, at := range places {
		r.addRecord(m.byID[at.object], at.depth)
		if above := m.byID[places[max(i-1, 0)].object]; at.depth > 1 || at.depth == 1 && places[i-1].depth == 0 && r.hasText(above) {
			markup.Omit(&m.doc, "the hierarchy, apart from the nearest heading of each requirement")
		}
	}
	for _, o := range m.objects {
		r.addRecord(o, 0)
	}
	if r.isTooLarge() {
		return nil, &source.Error{Path: name, Err: errTooLarge}
	}
	doc := m.doc
	doc.File = r.composer.File(name, data)
	return &doc, nil
}

// isTooLarge counts a default, or the name of a choice, each time that it is used.
func (r *reader) isTooLarge() bool { return r.composer.Offset() > source.MaxSize }

func (r *reader) readTitle(file string) {
	title := r.header
	if len(r.specifications) > 0 && r.specifications[0].title.text() != "" {
		title = r.specifications[0].title
	}
	if r.scope = scopeOf("", file); title.text() != "" && title.text() != untitled {
		r.doc.Fields, r.scope = []outline.Field{{Name: "title", Value: r.cell(title, "")}}, title.text()
	}
}

// named returns the first text that an attribute of one of some names has.
func (r *reader) named(values []value, names ...string) string {
	for _, name := range names {
		for _, v := range values {
			if strings.EqualFold(r.defined[v.definition].Attr("LONG-NAME"), name) && v.text() != "" {
				return v.text()
			}
		}
	}
	return ""
}

func (r *reader) hasText(o *object) bool { return o != nil && r.named(o.values, "ReqIF.Text") != "" }

// idAttributes are those in which tools keep an object's ID, with the one that people gave it first.
func idAttributes() []string {
	return []string{"IE PUID", "PUID", "Requirement ID", "Req ID", "ID", "UID", "ReqIF.ForeignID"}
}

// id returns an object's ID as its tool shows it: DOORS puts the module's prefix before a bare number.
func (r *reader) id(o *object) string {
	id := r.named(o.values, idAttributes()...)
	if id != "" && strings.Trim(id, "0123456789") == "" {
		return cmp.Or(r.named(o.values, "ReqIF.Prefix"), o.prefix) + id
	}
	return id
}

func (r *reader) addRecord(o *object, depth int) {
	if o == nil || o.written || r.isTooLarge() {
		return
	}
	o.written = true
	id := r.id(o)
	place := o.part + cmp.Or(id, outline.Clean(o.identifier))
	record := outline.Block{
		Kind: outline.Record, Name: r.longName(o.class), Depth: uint8(min(depth, markup.MaxDepth)), Span: source.Span{Start: r.composer.Offset()},
	}
	add := func(name string, v value) {
		record.Fields = append(record.Fields, outline.Field{Name: name, Value: r.cell(v, place)})
	}
	if id != "" {
		add("ID", plainValue(id, o.line))
	}
	idText := r.named(o.values, idAttributes()...)
	for _, v := range o.values {
		name := cmp.Or(r.longName(v.definition), "Attribute "+outline.Clean(v.definition))
		isID := slices.ContainsFunc(idAttributes(), func(other string) bool { return strings.EqualFold(name, other) })
		if !isID || v.text() != idText && v.text() != "" {
			add(name, v)
		}
	}
	if o.longName != "" && r.named(o.values, "ReqIF.Name", "ReqIF.ChapterName", "Title", "Name") == "" {
		add("ReqIF.Name", plainValue(o.longName, o.line))
	}
	for _, link := range r.links(o) {
		add(link.definition, link)
	}
	if !derived(o.identifier, r.scope) {
		add(identifierField, plainValue(o.identifier, o.line))
	}
	record.Span.End = max(r.composer.Offset()-1, record.Span.Start)
	r.doc.Blocks = append(r.doc.Blocks, record)
}

// links returns the targets of an object's relations as a value for each type, whose definition is the type's name.
func (r *reader) links(o *object) (links []value) {
	for _, relation := range r.relations[o.identifier] {
		name, target := cmp.Or(r.longName(relation.class), "Related"), relation.target
		if other := r.byID[target]; other != nil {
			target = cmp.Or(r.id(other), target)
		}
		i := slices.IndexFunc(links, func(v value) bool { return v.definition == name })
		if i < 0 {
			links = append(links, plainValue(target, relation.line))
			links[len(links)-1].definition = name
		} else {
			runs := &links[i].paragraphs[0].runs
			*runs = append(*runs, outline.Run{Text: ", " + target})
		}
	}
	return links
}

func (r *reader) cell(v value, place string) outline.Cell {
	var names []string
	for _, choice := range v.choices {
		if name := r.longName(choice); name != "" {
			names = append(names, name)
		}
	}
	if len(v.paragraphs) == 0 {
		v = plainValue(strings.Join(names, ", "), v.line)
	}
	blocks := make([]outline.Block, len(v.paragraphs))
	for i, p := range v.paragraphs {
		for _, run := range p.runs {
			r.composer.Add(run)
		}
		cell := r.composer.End(v.line, place)
		if blocks[i] = (outline.Block{Text: cell.Text, Span: cell.Span, Depth: p.depth}); p.depth > 0 {
			blocks[i].Kind = outline.Item
		}
	}
	return markup.CellOf(blocks, source.Span{Start: blocks[0].Span.Start, End: blocks[len(blocks)-1].Span.End})
}
