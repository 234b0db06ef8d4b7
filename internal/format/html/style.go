package html

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/earsmith/earsmith/internal/outline"
)

// attributes are those of a start tag that bear on what it shows.
type attributes struct {
	class, style, href, face, role string
	kind, start, value             string
	rowspan, colspan               string
	hidden, checked                bool
}

func (r *reader) attributes(more bool) (a attributes) {
	for more {
		var key, value []byte
		key, value, more = r.tokens.TagAttr()
		switch string(key) {
		case "class":
			a.class = string(value)
		case "style":
			a.style = string(value)
		case "href":
			a.href = string(value)
		case "face":
			a.face = string(value)
		case "role":
			a.role = string(value)
		case "type":
			a.kind = string(value)
		case "start":
			a.start = string(value)
		case "value":
			a.value = string(value)
		case "rowspan":
			a.rowspan = string(value)
		case "colspan":
			a.colspan = string(value)
		case "hidden":
			a.hidden = true
		case "checked":
			a.checked = true
		}
	}
	return a
}

func (a *attributes) hasClass(name string) bool {
	return strings.Contains(a.class, name) && slices.Contains(strings.Fields(a.class), name)
}

// language returns the name that a highlighter's class gives to some code.
func (a *attributes) language() string {
	for class := range strings.FieldsSeq(a.class) {
		if class != "sourceCode" && class != "highlight" {
			return strings.TrimPrefix(class, "language-")
		}
	}
	return ""
}

// style is what some CSS declarations do to the words.
type style struct {
	look   outline.Look
	hidden bool
	// Word writes a list's item as a paragraph with a level, and its marker as a span.
	listLevel uint8
	isMarker  bool
}

func (s *style) declare(declarations string) {
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value = strings.Trim(strings.TrimSuffix(strings.TrimSpace(value), "!important"), ` "'`)
		switch property = strings.TrimSpace(property); {
		case strings.HasPrefix(property, "text-decoration") && strings.Contains(value, "line-through"):
			s.look |= outline.Struck
		case property == "vertical-align" && value == "super":
			s.look |= outline.Superscript
		case property == "vertical-align" && value == "sub":
			s.look |= outline.Subscript
		case property == "font-weight" && (value == "bold" || number(value, 0) >= 600):
			s.look |= outline.Bold
		case property == "font-style" && value == "italic":
			s.look |= outline.Italic
		case property == "font-family" && isSymbolFont(value):
			s.look |= outline.SymbolFont
		case property == "display" && value == "none":
			s.hidden = true
		case property == "mso-list":
			_, level, _ := strings.Cut(value, "level")
			s.isMarker, s.listLevel = value == "ignore", uint8(number(level[:min(len(level), 1)], 0))
		}
	}
}

func isSymbolFont(families string) bool {
	first, _, _ := strings.Cut(families, ",")
	return strings.EqualFold(strings.Trim(first, ` "'`), "symbol")
}

// readStyleSheet keeps the looks of the rules for one class, which is how word processors export them.
// What a rule hides is read all the same, since a script or a click often shows it.
func (r *reader) readStyleSheet(sheet string) {
	if r.classes == nil {
		r.classes = map[string]style{}
	}
	for rule := range strings.SplitSeq(sheet, "}") {
		selectors, declarations, _ := strings.Cut(rule, "{")
		if end := strings.LastIndex(selectors, "*/"); end >= 0 {
			selectors = selectors[end+2:]
		}
		var declared style
		declared.declare(declarations)
		for selector := range strings.SplitSeq(selectors, ",") {
			selector = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(selector), "<!--"))
			if _, class, ok := strings.Cut(selector, "."); ok && declared.look != 0 && !strings.ContainsAny(selector, " >+~:[") {
				r.classes[class] = style{look: r.classes[class].look | declared.look}
			}
		}
	}
}

// inherit adds an element's own look to that of the elements around it.
func (r *reader) inherit(e *element, a *attributes) {
	own := style{look: lookOf(e.tag), hidden: a.hidden}
	for class := range strings.FieldsSeq(a.class) {
		if own.look |= r.classes[class].look; class == "line-through" || class == "strike" {
			own.look |= outline.Struck
		}
	}
	if a.style != "" {
		own.declare(a.style)
	}
	if a.face != "" && isSymbolFont(a.face) {
		own.look |= outline.SymbolFont
	}
	if e.look |= own.look; own.hidden {
		e.hidden = cmp.Or(e.hidden, "in a hidden element")
	}
	if e.inMarker = e.inMarker || own.isMarker; own.listLevel > 0 && e.tag == atom.P {
		r.flush()
		r.next = outline.Block{Kind: outline.Item, Span: r.token, Depth: own.listLevel}
	}
}

func lookOf(tag atom.Atom) outline.Look {
	switch tag {
	case atom.B, atom.Strong:
		return outline.Bold
	case atom.I, atom.Em:
		return outline.Italic
	case atom.S, atom.Del, atom.Strike:
		return outline.Struck
	case atom.Sup:
		return outline.Superscript
	case atom.Sub:
		return outline.Subscript
	}
	return 0
}
