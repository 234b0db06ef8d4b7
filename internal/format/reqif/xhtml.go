package reqif

import (
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
)

// paragraph is a line of a value. It is an item if it has a depth.
type paragraph struct {
	runs  []outline.Run
	depth uint8
}

// xhtmlReader divides XHTML into paragraphs.
type xhtmlReader struct {
	paragraphs []paragraph
	// ended is set when the next words open a paragraph, and item is then its depth.
	ended       bool
	depth, item uint8
	hasPicture  bool
}

func (x *xhtmlReader) read(parent *zipxml.Node, look outline.Run) {
	if parent == nil {
		return
	}
	for _, node := range parent.Children {
		switch node.Name {
		case "":
			x.add(strings.ReplaceAll(node.Text, "\n", " "), look)
		case "object", "img":
			x.hasPicture = true
		case "script", "style":
		case "br":
			x.add("\n", outline.Run{})
		case "td", "th":
			x.read(node, lookIn(node, look))
			x.add(" ", outline.Run{})
		case "li":
			x.depth++
			x.ended, x.item = true, x.depth
			x.read(node, lookIn(node, look))
			x.depth--
			x.ended, x.item = true, 0
		case "div", "p", "hr", "tr", "dt", "dd", "pre", "blockquote", "table", "h1", "h2", "h3", "h4", "h5", "h6":
			x.ended = true
			x.read(node, lookIn(node, look))
			x.ended = true
		default:
			x.read(node, lookIn(node, look))
		}
	}
}

func (x *xhtmlReader) add(text string, look outline.Run) {
	if x.ended || len(x.paragraphs) == 0 {
		if text = strings.TrimLeft(text, " \t\n"); text == "" {
			return
		}
		x.paragraphs, x.ended, x.item = append(x.paragraphs, paragraph{depth: x.item}), false, 0
	}
	look.Text = text
	last := &x.paragraphs[len(x.paragraphs)-1]
	last.runs = append(last.runs, look)
}

// lookIn returns the look of the text inside an element.
func lookIn(node *zipxml.Node, outer outline.Run) outline.Run {
	style := strings.ToLower(strings.Join(strings.FieldsFunc(node.Attr("style"), func(r rune) bool { return strings.ContainsRune(` "'`, r) }), ""))
	for _, way := range [...]struct {
		look        outline.Look
		tags, style string
	}{
		{outline.Struck, " del s strike ", "line-through"},
		{outline.Superscript, " sup ", "vertical-align:super"},
		{outline.Subscript, " sub ", "vertical-align:sub"},
		{outline.Bold, " b strong ", "font-weight:bold"},
		{outline.Italic, " i em ", "font-style:italic"},
		{outline.SymbolFont, "", "font-family:symbol"},
	} {
		if strings.Contains(way.tags, " "+node.Name+" ") || strings.Contains(style, way.style) {
			outer.Look |= way.look
		}
	}
	if node.Name == "a" {
		outer.Target = node.Attr("href")
	}
	return outer
}

// xhtml returns text as XHTML, with a paragraph for each line if it has several.
func xhtml(text string) string {
	lines := strings.Split(text, "\n")
	if len(lines) == 1 {
		return "<xhtml:div>" + zipxml.Escape(text) + "</xhtml:div>"
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("<xhtml:p>" + zipxml.Escape(line) + "</xhtml:p>")
	}
	return "<xhtml:div>" + out.String() + "</xhtml:div>"
}
