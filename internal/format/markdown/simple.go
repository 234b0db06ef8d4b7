package markdown

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// simpleText is a short cut for the markup of nearly all requirements: none, `code` and **bold words**.
// It gives up on anything else.
func (p *page) simpleText(lines []source.Span) (outline.Text, bool) {
	if len(lines) == 1 {
		if text, ok := p.simplestText(lines[0]); ok {
			return text, true
		}
	}
	out := outline.NewTextBuilder(p.texts)
	for i, line := range lines {
		if i > 0 {
			out.Break(source.Span{Start: lines[i-1].End, End: lines[i-1].End + 1})
		}
		if !p.copySimple(&out, p.slice(line), line.Start) {
			return out.Text(), false
		}
	}
	return out.Text(), true
}

// simplestText reads a line with no markup, or with only the bold words that open a step, a field or a numbered statement.
func (p *page) simplestText(at source.Span) (outline.Text, bool) {
	line := p.slice(at)
	if !isBoldMark(line, 0, false) {
		if mayBeMarkup.In(line) {
			return outline.Text{}, false
		}
		return outline.Text{Text: p.file.TextOf(at)}, true
	}
	end := mayBeMarkup.Next(line, len("**"))
	if !isBoldMark(line, end, true) || mayBeMarkup.In(line[end+len("**"):]) {
		return outline.Text{}, false
	}
	closing := source.Span{Start: at.Start + end, End: at.Start + end + len("**")}
	text, ok := p.file.TextAround(p.texts, source.Span{Start: at.Start + len("**"), End: at.End}, closing)
	return outline.OpeningInBold(p.texts, text, end-len("**")), ok
}

func (p *page) copySimple(out *outline.TextBuilder, line string, offset int) bool {
	start, bold := 0, false
	for i := mayBeMarkup.Next(line, 0); i < len(line); i = mayBeMarkup.Next(line, i+1) {
		switch c := line[i]; {
		case c == '`':
			size := strings.IndexByte(line[i+1:], '`') + 1
			if i += size; size < 2 || i+1 < len(line) && line[i+1] == '`' || p.inCell && strings.Contains(line[i-size:i], `\|`) {
				return false
			}
		case c == '*':
			if !isBoldMark(line, i, bold) {
				return false
			}
			run := outline.Run{Text: line[start:i], From: source.Span{Start: offset + start, End: offset + i}}
			if bold {
				run.Look = outline.Bold
			}
			out.Add(run)
			i++
			start, bold = i+1, !bold
		case !p.isLiteral(line, i):
			return false
		}
	}
	out.Copy(line[start:], offset+start)
	return !bold
}

var mayBeMarkup = source.ByteSet{'&': true, '*': true, '<': true, '\\': true, ']': true, '_': true, '`': true, '~': true}

// isBoldMark reports whether the "**" at i surely opens, or closes, bold text.
func isBoldMark(line string, i int, closing bool) bool {
	if !strings.HasPrefix(line[i:], "**") {
		return false
	}
	before, after := ascii.At(line, i-1), ascii.At(line, i+2)
	if closing {
		return before > ' ' && before < 0x7f && (after == ' ' || after != '*' && isPunctuation(after))
	}
	return before == ' ' && ascii.IsAlnum(after)
}

// isLiteral reports whether a character that could be markup surely is not.
func (p *page) isLiteral(line string, i int) bool {
	before, after := ascii.At(line, i-1), ascii.At(line, i+1)
	switch line[i] {
	case '_':
		return ascii.IsAlnum(before) && ascii.IsAlnum(after)
	case ']':
		return after != '(' && !p.hasDefinitions
	case '<':
		return after == ' '
	case '&':
		return entityLength(line[i:]) == 0
	case '~':
		return after != '~' && before == ' ' && !strings.Contains(line[i+1:], "~")
	}
	return false
}

func isBlank(r rune) bool {
	return r == ' ' || (r < '!' || r > '~') && (unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff')
}

func isPunctuation(c byte) bool { return ascii.IsVisible(c) && !ascii.IsAlnum(c) }
