package asciidoc

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/source"
)

// header is what the lines before a block say of it: ".Title", "[[id]]" and "[style#id.role%option,name=value]".
type header struct {
	start       int
	title       source.Span
	style, role string
	// second is the second attribute with no name, such as the language of source code.
	second  string
	options string
	named   []attribute
	// hasOwnID is set for an ID with a capital and a digit, unlike the anchors that only serve links.
	hasOwnID bool
}

type attribute struct {
	name  string
	value source.Span
}

func isAttributeList(text string) bool {
	if len(text) < 2 || text[0] != '[' || text[len(text)-1] != ']' {
		return false
	}
	if anchor, ok := strings.CutPrefix(text, "[["); ok {
		return len(anchor) > 2 && strings.Index(anchor, "]]") == len(anchor)-2
	}
	// Asciidoctor would also take "[R-1] It shall stop [soon]" for one, and show nothing of it.
	inside := text[1 : len(text)-1]
	if before, _, closes := strings.Cut(inside, "]"); closes && !strings.ContainsAny(before, `"'[`) || strings.Contains(inside, "CLARIF") {
		return false
	}
	return inside == "" || isWordByte(inside[0]) || strings.IndexByte(`.#%{,"'`, inside[0]) >= 0
}

func (h *header) read(f *source.File, span source.Span) {
	if h.start == 0 && len(h.named) == 0 && h.style == "" {
		h.start = span.Start
	}
	at, text := span.Start+1, f.Text[:span.End-1]
	if text[at:min(at+1, len(text))] == "[" {
		id, _, _ := strings.Cut(text[at+1:len(text)-1], ",")
		h.name(f, "id", source.Span{Start: at + 1, End: at + 1 + len(id)})
		return
	}
	for position := 0; at < len(text); position++ {
		var name string
		if end := strings.IndexAny(text[at:], `=,"'`); end > 0 && text[at+end] == '=' {
			name, at = strings.TrimSpace(text[at:at+end]), at+end+1
		}
		var value source.Span
		switch value, at = nextValue(text, at); {
		case name != "":
			h.name(f, name, value)
		case position == 0:
			h.shorthand(f, value)
		case position == 1:
			h.second = f.Slice(value)
		}
	}
}

// nextValue returns a value without its quotes, and the offset after the comma that follows it.
func nextValue(text string, at int) (source.Span, int) {
	at = len(text) - len(strings.TrimLeft(text[at:], " "))
	if at < len(text) && (text[at] == '"' || text[at] == '\'') {
		if inside, rest, ok := strings.Cut(text[at+1:], text[at:at+1]); ok {
			rest = strings.TrimPrefix(strings.TrimLeft(rest, " "), ",")
			return source.Span{Start: at + 1, End: at + 1 + len(inside)}, len(text) - len(rest)
		}
	}
	value, rest, _ := strings.Cut(text[at:], ",")
	return source.Span{Start: at, End: at + len(strings.TrimRight(value, " "))}, len(text) - len(rest)
}

func (h *header) shorthand(f *source.File, span source.Span) {
	for at, kind := span.Start, byte(0); at <= span.End; {
		end := span.End
		if n := strings.IndexAny(f.Text[at:end], "#.%"); n >= 0 {
			end = at + n
		}
		switch part := (source.Span{Start: at, End: end}); kind {
		case '#':
			h.name(f, "id", part)
		case '.':
			h.name(f, "role", part)
		case '%':
			h.name(f, "options", part)
		default:
			h.style = cmp.Or(f.Slice(part), h.style)
		}
		at, kind = end+1, f.Text[end]
	}
}

func (h *header) name(f *source.File, name string, span source.Span) {
	switch value := f.Slice(span); name {
	case "role":
		h.role = value
	case "options", "opts":
		h.options += "," + value
	case "id":
		h.hasOwnID = strings.ContainsFunc(value, unicode.IsUpper) && strings.ContainsFunc(value, unicode.IsDigit)
		fallthrough
	default:
		h.named = append(h.named, attribute{name, span})
	}
}

func (h *header) value(f *source.File, name string) string {
	if i := slices.IndexFunc(h.named, func(a attribute) bool { return a.name == name }); i >= 0 {
		return f.Slice(h.named[i].value)
	}
	return ""
}

func (h *header) language() string {
	if h.style == "source" || h.style == "" {
		return h.second
	}
	return h.style
}

func (h *header) makesRecord() bool {
	return h.hasOwnID || len(h.named) > 0 && h.role != "" || h.style != "" && !isBuiltIn(h.style)
}

func (h *header) recordName() string { return cmp.Or(h.style, h.role, "block") }

func isVerbatim(style string) bool {
	switch style {
	case "source", "listing", "literal", "pass", "stem", "latexmath", "asciimath", "plantuml", "mermaid", "graphviz", "ditaa":
		return true
	}
	return false
}

func isSetApart(style string) bool {
	switch style {
	case "NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION", "quote", "verse":
		return true
	}
	return false
}

func isBuiltIn(style string) bool {
	switch style {
	case "normal", "example", "sidebar", "open", "abstract", "partintro", "comment":
		return true
	}
	return isVerbatim(style) || isSetApart(style)
}
