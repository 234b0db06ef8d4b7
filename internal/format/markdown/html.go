package markdown

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/format/html"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// tagName returns the name, in lower case, of the HTML tag that opens a text.
func tagName(s string) string {
	if len(s) < 3 || s[0] != '<' {
		return ""
	}
	s = strings.TrimPrefix(s[1:], "/")
	for i := range min(len(s), 12) {
		if c := s[i]; c == '>' || c == ' ' || c == '/' {
			return strings.ToLower(s[:i])
		}
	}
	return ""
}

func isBlockTag(name string) bool {
	switch name {
	case "details", "summary", "div", "p", "center", "section", "article", "aside", "figure", "blockquote", "hr", "ul", "ol", "li",
		"table", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6":
		return true
	}
	return false
}

func isFormattingTag(name string) bool {
	switch name {
	case "a", "u", "span", "font", "code", "kbd", "mark", "ins", "small", "abbr", "tt", "img":
		return true
	}
	return lookOf(name) != 0
}

// isComponent reports a tag of MDX or of Confluence, such as <TabItem> or <ac:layout>.
func isComponent(tag string) bool {
	name := strings.TrimPrefix(tag[1:], "/")
	return len(name) > 2 && 'A' <= name[0] && name[0] <= 'Z' && 'a' <= name[1] || strings.HasPrefix(name, "ac:")
}

// lookOf returns the look that a tag gives to what it holds.
func lookOf(name string) outline.Look {
	switch name {
	case "b", "strong":
		return outline.Bold
	case "i", "em":
		return outline.Italic
	case "s", "del", "strike":
		return outline.Struck
	case "sup":
		return outline.Superscript
	case "sub":
		return outline.Subscript
	}
	return 0
}

// addHTMLTable reads the table that opens a line, and reports whether there is one. A table with a heading or a fence in it
// only lays out Markdown, and is left to be read as that.
func (p *page) addHTMLTable(line source.Span) bool {
	first := p.slice(line)
	if first[0] != '<' || !strings.Contains(first, "<table") || !isBlockTag(tagName(first)) || line.Start < p.searched {
		return false
	}
	end := line.Start
	for open := 0; open > 0 || end == line.Start; {
		size := strings.Index(p.src[end:], "</table>")
		if size < 0 {
			p.searched = len(p.src)
			return false
		}
		open, end = open+strings.Count(p.src[end:end+size], "<table")-1, end+size+len("</table>")
	}
	p.searched = end
	if inside := p.src[line.Start:end]; strings.Contains(inside, "\n#") || strings.Contains(inside, "\n```") {
		return false
	}
	blocks, err := html.Blocks(p.file, source.Span{Start: line.Start, End: end})
	p.blocks, p.taken, p.err = append(p.blocks, blocks...), end, cmp.Or(p.err, err)
	return true
}
