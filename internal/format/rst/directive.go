package rst

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// directive is the parts of ".. name:: argument", with its options and content.
type directive struct {
	name     string
	span     source.Span
	argument source.Span
	options  []option
	content  []line
}

type option struct {
	name  string
	value source.Span
}

// explicit reads what opens with two dots: a directive, a footnote, a target, a substitution or a comment.
func (r *reader) explicit(lines []line, in place) int {
	if lines[0].End-lines[0].Start == 2 && (len(lines) == 1 || lines[1].Empty()) {
		return 1 // an empty comment ends what is before it, and takes nothing
	}
	start := lines[0].Start
	body := r.body(lines, 2)
	span, text := source.Span{Start: start, End: markup.Cover(body).End}, r.text(body[0])
	switch name, length := directiveName(text); {
	case length > 0:
		body[0] = body[0].After(r.file, length)
		r.directive(directive{name: name, span: span}, body, in)
	case strings.HasPrefix(text, "[") && strings.Contains(text, "]"):
		body[0].Start = body[0].After(r.file, strings.IndexByte(text, ']')+1).Start
		r.blocks(body, in)
	case strings.HasPrefix(text, "_"), strings.HasPrefix(text, "|"):
	default:
		r.add(in, outline.Block{Kind: outline.Comment, Span: span, Text: markup.Lines(r.file, markup.Cover(body))})
	}
	return len(body)
}

func directiveName(text string) (name string, length int) {
	name, rest, ok := strings.Cut(text, "::")
	if name = strings.TrimSuffix(name, " "); !ok || name == "" || !ascii.IsAlnum(name[0]) || strings.Contains(name, " ") || !opensWith(rest, "") {
		return "", 0
	}
	return strings.ToLower(name), len(text) - len(rest)
}

// split divides what follows a directive's name.
func (r *reader) split(d *directive, body []line, takesArgument bool) {
	isOption := func(i int) bool { return fieldLength(r.text(body[i])) > 0 }
	if !takesArgument && !body[0].Empty() {
		body[0].Indent = max(leastIndent(body[1:]), 0)
		d.content = body
		return
	}
	n := 1
	for takesArgument && !body[0].Empty() && n < len(body) && !body[n].Empty() && !isOption(n) {
		n++
	}
	if n > 1 && n == len(markup.Trim(body)) && !strings.Contains(r.text(body[0]), "://") && strings.HasSuffix(r.text(body[n-1]), ".") {
		n = 1 // a sentence right under the title, with no blank line between
	}
	d.argument = markup.Cover(body[:n])
	for n < len(body) && isOption(n) {
		end, text := n+1, r.text(body[n])
		for end < len(body) && !body[end].Empty() && body[end].Indent > body[n].Indent {
			end++
		}
		length := fieldLength(text)
		body[n] = body[n].After(r.file, length)
		d.options, n = append(d.options, option{text[1 : length-1], markup.Cover(body[n:end])}), end
	}
	d.content = markup.Trim(body[n:])
}

func (d *directive) option(name string) source.Span {
	if i := slices.IndexFunc(d.options, func(o option) bool { return o.name == name }); i >= 0 {
		return d.options[i].value
	}
	return source.Span{}
}

func (r *reader) directive(d directive, body []line, in place) {
	kind := kindOf(d.name)
	r.split(&d, body, kind != note && kind != wrapper)
	switch kind {
	case note, titledNote:
		in.quoted = true
		fallthrough
	case wrapper, titled:
		if !d.argument.Empty() {
			r.add(in, outline.Block{Span: d.argument, Text: r.inline(d.argument)})
		}
		r.blocks(d.content, in)
	case picture:
		markup.Picture(r.doc)
		fallthrough
	case selected:
		r.blocks(d.content, in)
	case listing:
		r.code(d.content, r.file.Slice(d.argument), in)
	case diagram:
		r.code(d.content, d.name, in)
	case included:
		markup.Omit(r.doc, "the included file "+r.file.Slice(d.argument))
	case listTable:
		r.listTable(&d, in)
	case csvTable:
		r.csvTable(&d, in)
	case generated:
	case record:
		r.record(&d, in)
	}
}

// record adds a directive with its options as fields. Those that it holds, as a need may hold others, come after it.
func (r *reader) record(d *directive, in place) {
	fields := make([]outline.Field, 0, len(d.options)+2)
	if !d.argument.Empty() {
		fields = append(fields, outline.Field{Name: "title", Value: outline.Cell{Text: r.inline(d.argument), Span: d.argument}})
	}
	for _, o := range d.options {
		fields = append(fields, outline.Field{Name: o.name, Value: markup.Value(r.file, o.value)})
	}
	at := len(r.doc.Blocks)
	r.add(in, outline.Block{Kind: outline.Record, Name: d.name, Span: d.span})
	if r.blocks(d.content, place{}); len(d.content) > 0 {
		own := r.doc.Blocks[at+1:]
		if inner := slices.IndexFunc(own, func(b outline.Block) bool { return b.Kind == outline.Record }); inner >= 0 {
			r.doc.Blocks[at].Span.End, own = own[inner].Span.Start-1, own[:inner]
		}
		fields = append(fields, outline.Field{Name: "content", Value: markup.CellOf(own, d.content[0].Span)})
		r.doc.Blocks = slices.Delete(r.doc.Blocks, at+1, at+1+len(own))
	}
	r.doc.Blocks[at].Fields = fields
}

// collectSubstitutions notes each ".. |name| replace:: text", which may stand after its uses.
func (r *reader) collectSubstitutions(lines []line) {
	const longest = 1000
	found := map[string]string{}
	for i, l := range lines {
		definition, ok := strings.CutPrefix(r.text(l), ".. |")
		if name, text, replaces := strings.Cut(definition, "| replace:: "); ok && replaces {
			if end := markup.Cover(lines[i : i+indented(lines[i:min(i+20, len(lines))], l.Indent)]).End; end-l.Start < longest {
				found[name] = r.inline(source.Span{Start: l.End - len(text), End: end}).Plain
			}
		} else if name, codes, isUnicode := strings.Cut(definition, "| unicode:: "); ok && isUnicode {
			found[name] = characters(codes[:min(len(codes), longest)])
		}
	}
	r.substitutions = found
}

// directiveKind says what a directive does with its argument and content.
type directiveKind uint8

const (
	record  directiveKind = iota
	note                  // content that is set apart from the text
	wrapper               // content that is only styled
	titledNote
	titled
	selected // content after an argument that does not show
	picture
	listing
	diagram
	included
	listTable
	csvTable
	generated // nothing of the author's own
)

func kindOf(name string) directiveKind {
	switch name {
	case "attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning", "seealso", "todo",
		"epigraph", "highlights", "pull-quote":
		return note
	case "compound", "line-block", "parsed-literal", "glossary", "hlist", "tabs", "tab-set", "centered":
		return wrapper
	case "admonition", "sidebar", "topic", "versionadded", "versionchanged", "deprecated":
		return titledNote
	case "table", "rubric", "tab", "tab-item", "group-tab", "dropdown", "card", "grid-item-card":
		return titled
	case "only", "ifconfig", "container", "class", "rst-class", "cssclass", "grid", "grid-item":
		return selected
	case "image", "figure":
		return picture
	case "code", "code-block", "sourcecode", "raw", "doctest", "testcode", "testoutput":
		return listing
	case "math", "mermaid", "uml", "plantuml", "graphviz", "digraph", "graph", "needuml", "needarch":
		return diagram
	case "include", "literalinclude", "mdinclude", "needimport":
		return included
	case "list-table", "flat-table":
		return listTable
	case "csv-table":
		return csvTable
	case "toctree", "contents", "index", "meta", "role", "default-role", "highlight", "sectnum", "tabularcolumns", "title",
		"needtable", "needlist", "needflow", "needpie", "needbar", "needextract", "needextend", "needgantt", "needsequence":
		return generated
	}
	return record
}
