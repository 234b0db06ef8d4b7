package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// addParagraph adds what goldmark sees as one paragraph, which may hold tables, headings and the lines around a box.
func (p *page) addParagraph(b *outline.Block, lines []source.Span) {
	for len(lines) > 0 {
		n, first := 1, p.slice(lines[0])
		if b.Kind == outline.Paragraph {
			b.Span.Start = lines[0].Start
		}
		switch level, size := typedHeading(first); {
		case lines[0].Start < p.taken || p.addHTMLTable(lines[0]):
			if rest := p.trim(source.Span{Start: min(p.taken, lines[0].End), End: lines[0].End}); !rest.Empty() {
				lines[0], n = rest, 0
			}
		case b.Kind == outline.Paragraph && isFrameLine(first):
		case p.tableLength(lines) > 0:
			n = p.tableLength(lines)
			b.Kind, b.Rows, b.Span.End = outline.Table, p.rows(lines[:n]), lines[n-1].End
			p.push(b)
		case level > 0 && b.Kind == outline.Paragraph:
			lines[0] = p.trim(source.Span{Start: lines[0].Start + size, End: lines[0].End})
			b.Kind, b.Level, b.Text, b.Span.End = outline.Heading, uint8(level), p.text(lines[:1]), lines[0].End
			p.push(b)
		default:
			for n < len(lines) && !p.startsBlock(p.slice(lines[n-1]), lines[n:]) {
				n++
			}
			if b.Span.End = lines[n-1].End; p.footnoteLength(first) > 0 && strings.HasPrefix(first[p.footnoteLength(first):], ":") {
				b.Hidden = "in a footnote"
			}
			b.Text = p.text(p.withoutAnchor(lines[:n]))
			p.push(b)
		}
		if lines = lines[n:]; len(lines) > 0 {
			*b = outline.Block{Depth: b.Depth, Quoted: b.Quoted}
		}
	}
}

// startsBlock reports whether the first of the lines ends the block that they would continue.
func (p *page) startsBlock(before string, lines []source.Span) bool {
	line := p.slice(lines[0])
	level, _ := typedHeading(line)
	return level > 0 || p.tableLength(lines) > 0 || isBlockTag(tagName(line)) || isFrameLine(line) ||
		before[len(before)-1] == '>' && isBlockTag(tagName(before))
}

// isFrameLine reports a line that only opens or closes a box: ":::note", "<details>", MDX's "<Tabs>", an empty anchor.
func isFrameLine(line string) bool {
	if strings.HasPrefix(line, ":::") {
		return strings.Count(line, " ") < 4
	}
	if line[0] != '<' {
		return line[0] == '{' && isMacro(line)
	}
	name := tagName(line)
	return (isBlockTag(name) || name == "br" || isComponent(line)) && strings.IndexByte(line, '>') == len(line)-1 ||
		name == "a" && strings.HasSuffix(line, "></a>") && strings.Count(line, "<") == 2
}

// isMacro knows a line of Jekyll, Hugo, Confluence or MkDocs: "{% raw %}", "{{< note >}}", "{panel:title=A}", "{: .wide }".
func isMacro(line string) bool {
	name, _, _ := strings.Cut(strings.Trim(line, "{}"), ":")
	return strings.HasPrefix(line, "{%") && strings.Index(line, "%}") == len(line)-2 ||
		strings.HasPrefix(line, "{{<") && strings.Index(line, ">}}") == len(line)-3 ||
		strings.IndexByte(line, '}') == len(line)-1 &&
			slices.Contains([]string{"", "panel", "info", "note", "tip", "warning", "expand", "quote", "toc"}, name)
}

// footnoteLength returns the length of the "[^1]" that opens a text, if the file has such notes.
func (p *page) footnoteLength(text string) int {
	if !p.hasFootnotes || !strings.HasPrefix(text, "[^") {
		return 0
	}
	if end := strings.IndexAny(text[:min(len(text), 40)], "] "); end > 2 && text[end] == ']' {
		return end + 1
	}
	return 0
}

// typedHeading recognises "##Title", a no-break space after the hashes, and "<h2>".
func typedHeading(line string) (level, size int) {
	if line[0] == '<' && len(line) > 4 && line[1]|0x20 == 'h' && '1' <= line[2] && line[2] <= '6' {
		if end := strings.IndexByte(line, '>'); end > 0 && end+1 < len(line) {
			return int(line[2] - '0'), end + 1
		}
	}
	if line[0] != '#' {
		return 0, 0
	}
	level = len(line) - len(strings.TrimLeft(line, "#"))
	next, _ := utf8.DecodeRuneInString(line[level:])
	if level <= 6 && level < len(line) && (isBlank(next) || level > 1 && (unicode.IsLetter(next) || next == '*')) {
		return level, level
	}
	return 0, 0
}
