package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
)

// styles holds a document's paragraph styles by ID.
type styles map[string]*zipxml.Node

func readStyles(root *zipxml.Node) styles {
	all := styles{}
	for style := range root.All("style") {
		all[style.Attr("styleId")] = style
	}
	return all
}

// maxInheritance ends a chain of styles that loops.
const maxInheritance = 16

// property finds a paragraph property, on the paragraph or else in its style and the styles behind that.
func (s styles) property(properties *zipxml.Node, path ...string) *zipxml.Node {
	id := value(properties.Child("pStyle"))
	for range maxInheritance {
		if node := properties.Child(path...); node != nil || s[id] == nil {
			return node
		}
		properties, id = s[id].Child("pPr"), value(s[id].Child("basedOn"))
	}
	return nil
}

// name returns a style's name in lower case. Word stores built-in names in English, whatever its language.
func (s styles) name(id string) string {
	if name := value(s[id].Child("name")); name != "" {
		return strings.ToLower(name)
	}
	return strings.ToLower(id)
}

// headingLevel returns 1 to 9 for a heading, and 0 for body text.
func (s styles) headingLevel(properties *zipxml.Node) int {
	const bodyText = 9
	if level := s.property(properties, "outlineLvl"); level != nil {
		if n := number(level); n >= 0 && n < bodyText {
			return n + 1
		}
		return 0
	}
	digit, isHeading := strings.CutPrefix(s.name(value(properties.Child("pStyle"))), "heading")
	if !isHeading {
		return 0
	}
	if n, err := strconv.Atoi(strings.TrimSpace(digit)); err == nil && n > 0 && n <= bodyText {
		return n
	}
	return 0
}

func value(n *zipxml.Node) string { return n.Attr("val") }

// number is 0 for a value that is missing or is no number.
func number(n *zipxml.Node) int {
	if n == nil {
		return 0
	}
	i, err := strconv.ParseInt(value(n), 10, 32)
	if err != nil {
		return 0
	}
	return int(i)
}

// lookOf returns how a run is shown: by its own properties, over its style, over that of its paragraph.
func (s styles) lookOf(own, paragraph *zipxml.Node) textRun {
	var run textRun
	s.applyStyle(&run, value(paragraph.Child("pStyle")), maxInheritance)
	run.Look &^= outline.Bold | outline.Italic // a heading's weight marks no words
	if id := value(own.Child("rStyle")); id != "" {
		s.applyStyle(&run, id, maxInheritance)
		run.code = slices.Contains([]string{"verbatim char", "html code", "source text", "code char", "inline code"}, s.name(id))
	}
	run.apply(own)
	return run
}

func (s styles) applyStyle(run *textRun, id string, depth int) {
	if style := s[id]; style != nil && depth > 0 {
		s.applyStyle(run, value(style.Child("basedOn")), depth-1)
		run.apply(style.Child("rPr"))
	}
}

func (r *textRun) apply(properties *zipxml.Node) {
	set := func(look outline.Look, on bool) {
		if r.Look &^= look; on {
			r.Look |= look
		}
	}
	for node := range properties.All("") {
		switch node.Name {
		case "b":
			set(outline.Bold, isOn(node))
		case "i":
			set(outline.Italic, isOn(node))
		case "strike", "dstrike":
			set(outline.Struck, isOn(properties.Child("strike")) || isOn(properties.Child("dstrike")))
		case "vanish":
			r.hidden = isOn(node)
		case "vertAlign":
			set(outline.Superscript, value(node) == "superscript")
			set(outline.Subscript, value(node) == "subscript")
		case "rFonts":
			if font := cmp.Or(node.Attr("ascii"), node.Attr("hAnsi")); font != "" {
				set(outline.SymbolFont, strings.EqualFold(font, "Symbol"))
			}
		}
	}
}

// isOn reads a property that is on when it is there, unless its value says otherwise.
func isOn(n *zipxml.Node) bool {
	return n != nil && value(n) != "0" && value(n) != "false" && value(n) != "off"
}
