package docx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// line is the content of a paragraph that is being read.
type line struct {
	runs    []textRun
	boxes   []*zipxml.Node
	fields  []field
	hasRule bool
}

// textRun is one element of a run, such as its text or a tab. Text that stands in no run has no nodes.
type textRun struct {
	outline.Run
	code, hidden bool
	run, node    *zipxml.Node
}

// field is an open field: its instruction comes first, and then the result that is shown.
type field struct {
	instruction string
	showing     bool
}

func (l *line) plain() string {
	var text strings.Builder
	for _, run := range l.runs {
		if run.Look&outline.Struck == 0 {
			text.WriteString(run.Text)
		}
	}
	return text.String()
}

func (l *line) hasText() bool { return slices.ContainsFunc(l.runs, textRun.hasText) }

func (r textRun) hasText() bool { return strings.TrimSpace(r.Text) != "" }

func (f *flow) readRuns(parent *zipxml.Node, target string) {
	for node := range f.shown(parent.All("")) {
		switch node.Name {
		case "hyperlink":
			f.readRuns(node, f.targets[node.Attr("id")])
		case "fldSimple":
			f.readRuns(node, field{instruction: node.Attr("instr")}.target())
		case "oMath", "oMathPara":
			f.readFormula(node, 0)
		case "r":
			f.readRun(node, target)
		}
	}
}

func (f *flow) readRun(run *zipxml.Node, target string) {
	look := f.styles.lookOf(run.Child("rPr"), f.properties)
	for node := range f.shown(run.All("")) {
		next := look
		next.Target, next.run, next.node = target, run, node
		switch node.Name {
		case "rPr":
		case "t":
			next.Text = strings.ReplaceAll(strings.ReplaceAll(node.Content(), "\n", " "), "\r", " ")
			next.Text = outline.FromPrivateUse(next.Text)
		case "tab", "ptab":
			next.Text = "\t"
		case "br", "cr":
			next.Text = "\n"
		case "noBreakHyphen":
			next.Text = "-"
		case "sym":
			next.Text = outline.FromPrivateUse(symbol(node))
		case "fldChar", "instrText":
			f.readField(node)
		case "ruby":
			f.readRuns(node.Child("rubyBase"), target)
		default:
			f.readDrawing(node)
		}
		for _, open := range f.fields {
			if !open.showing {
				next.Text = ""
			} else if link := open.target(); link != "" {
				next.Target = link
			}
		}
		if next.Text != "" {
			f.runs = append(f.runs, next)
		}
	}
}

// symbol returns an inserted symbol, as a character of the Symbol font or as itself.
func symbol(node *zipxml.Node) string {
	code, _ := strconv.ParseUint(node.Attr("char"), 16, 16) // a bad code is shown as an unknown character
	switch font := node.Attr("font"); {
	case code >= ' ' && font == "Symbol":
		return string(rune(code) | 0xF000)
	case font == "Wingdings" && code&0xFF == 0xE0: // what Word makes of a typed "-->"
		return "→"
	}
	return "\ufffd"
}

func (f *flow) readField(node *zipxml.Node) {
	const deepest = 20
	switch n, mark := len(f.fields), node.Attr("fldCharType"); {
	case mark == "begin" && n < deepest:
		f.fields = append(f.fields, field{})
	case n == 0:
	case mark == "separate":
		f.fields[n-1].showing = true
	case mark == "end":
		f.fields = f.fields[:n-1]
	case len(f.fields[n-1].instruction) < 1<<12:
		f.fields[n-1].instruction += node.Content()
	}
}

func (f field) target() string {
	rest, isLink := strings.CutPrefix(strings.TrimSpace(f.instruction), `HYPERLINK "`)
	if target, _, _ := strings.Cut(rest, `"`); isLink {
		return target
	}
	return ""
}

// readDrawing collects the text boxes in an element, and notes its pictures.
func (f *flow) readDrawing(parent *zipxml.Node) {
	switch parent.Name {
	case "txbxContent":
		f.boxes = append(f.boxes, parent)
		return
	case "blip", "imagedata", "chart", "relIds", "OLEObject":
		markup.Omit(&f.doc, "pictures and embedded objects")
		f.doc.HasPicture = true
	case "rect":
		f.hasRule = f.hasRule || parent.Attr("hr") == "t"
	}
	for node := range f.shown(parent.All("")) {
		f.readDrawing(node)
	}
}

// readFormula adds an equation on one line.
func (f *flow) readFormula(parent *zipxml.Node, look outline.Look) {
	add := func(text string) { f.runs = append(f.runs, textRun{Run: outline.Run{Text: text, Look: look}}) }
	for node := range f.shown(parent.All("")) {
		inner := look
		switch node.Name {
		case "t":
			add(node.Content())
		case "den":
			add("/")
		case "rad":
			add("√")
		case "sup":
			inner |= outline.Superscript
		case "sub":
			inner |= outline.Subscript
		}
		if node.Name == "d" {
			add("(")
		}
		if f.readFormula(node, inner); node.Name == "d" {
			add(")")
		}
	}
}

// piece is a textRun with where it stands in the composed file.
type piece struct {
	source.Span
	run, node *zipxml.Node
}

// compose adds the runs to the composed file, and reports whether all of them are hidden.
// Hidden words among others are left out as struck ones are, since a reader does not see them.
func (f *flow) compose(isCode bool) (hidden bool) {
	hidden = f.hasText() && !slices.ContainsFunc(f.runs, func(run textRun) bool { return run.hasText() && !run.hidden })
	inCode := false
	for i, run := range f.runs {
		if run.hidden && !hidden {
			run.Look |= outline.Struck
		}
		if code := run.code && !isCode && run.Look&outline.Struck == 0; code != inCode {
			f.composer.Add(outline.Run{Text: "`"})
			inCode = code
		}
		if i == 0 && strings.Contains(run.Text, "☐"[:2]) && strings.ContainsAny(run.Text, "☐☒☑") {
			run.Text = withBox(run.Text)
		}
		if span := f.composer.Add(run.Run); f.keepPieces && run.node != nil && !span.Empty() {
			f.pieces = append(f.pieces, piece{span, run.run, run.node})
		}
	}
	if inCode {
		f.composer.Add(outline.Run{Text: "`"})
	}
	return hidden
}

// withBox spells a check box that opens a text as an outline does.
func withBox(text string) string {
	for _, box := range [...][2]string{{"☐", "[ ]"}, {"☒", "[x]"}, {"☑", "[x]"}} {
		if rest, ok := strings.CutPrefix(text, box[0]); ok {
			return box[1] + rest
		}
	}
	return text
}
