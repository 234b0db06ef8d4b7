package asciidoc

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

var special = source.ByteSet{
	'*': true, '_': true, '`': true, '#': true, '^': true, '~': true, '+': true, '\\': true,
	'[': true, '{': true, '<': true, '&': true, ':': true, '\n': true,
}

// reach bounds the search for the end of a macro, a reference or an attribute.
const reach = 4000

// inliner reads the inline markup of one span. Its offsets are the file's.
type inliner struct {
	*reader
	out *outline.TextBuilder
	// src is the file up to the end of the span, which opens at start. What is before done is in out.
	src         string
	start, done int
	look        outline.Look
	target      string
	inCode      bool
	depth       int
	// unclosed lists the marks that have no end further on, so that none is sought twice.
	unclosed string
}

func (r *reader) inline(span source.Span, look outline.Look) outline.Text {
	var out outline.TextBuilder
	p := inliner{reader: r, out: &out, src: r.file.Text[:span.End], start: span.Start, done: span.Start, look: look}
	if span.Start == 0 || p.src[span.Start-1] == '\n' {
		p.lineStart(span.Start)
	}
	p.read()
	return out.Text()
}

func (p *inliner) read() {
	for at := special.Next(p.src, p.done); at < len(p.src); at = special.Next(p.src, max(at+1, p.done)) {
		switch p.src[at] {
		case '\n':
			p.lineStart(at + 1)
		case '\\':
			if at+1 < len(p.src) && (special[p.src[at+1]] && p.src[at+1] != '\n' || p.src[at+1] == '|') {
				p.replace(at, at+2, p.src[at+1:at+2])
			}
		case '+':
			p.plus(at)
		case '{':
			p.attributeReference(at)
		case '&':
			if name, ok := p.upTo(at, ";", 12); ok && html.UnescapeString(name+";") != name+";" && !strings.Contains(name, " ") {
				p.replace(at, at+len(name)+1, html.UnescapeString(name+";"))
			}
		case '<':
			p.crossReference(at)
		case ':':
			p.macro(at)
		case '[':
			p.bracket(at)
		default:
			p.quoted(at, at, 0)
		}
	}
	p.keep(len(p.src))
}

// keep adds what stands before an offset as it is.
func (p *inliner) keep(to int) {
	markup.Add(p.out, p.file, source.Span{Start: p.done, End: to}, p.look, p.target)
	p.done = max(p.done, to)
}

func (p *inliner) replace(start, end int, text string) {
	if p.keep(start); text != "" {
		p.out.Add(outline.Run{Text: text, From: source.Span{Start: start, End: end}, Look: p.look, Target: p.target})
	}
	p.done = end
}

// upTo returns the text from an offset to a mark, if that is near.
func (p *inliner) upTo(at int, mark string, most int) (string, bool) {
	text, _, ok := strings.Cut(p.src[at:min(at+most, len(p.src))], mark)
	return text, ok
}

// within reads the inside of some markup, and goes on after it.
func (p *inliner) within(start, end, after int, change func(*inliner)) {
	inner := *p
	inner.src, inner.start, inner.done, inner.unclosed = p.src[:end], start, start, ""
	change(&inner)
	if inner.depth++; inner.depth > 8 {
		inner.keep(end)
	}
	inner.read()
	p.done = after
}

// lineStart leaves out a comment or a directive on a line of its own, and the mark of a quotation.
func (p *inliner) lineStart(at int) {
	switch text, _, _ := strings.Cut(p.src[at:], "\n"); {
	case isComment(text):
		p.asides = append(p.asides, source.Span{Start: at, End: at + len(text)})
		p.replace(at, at+len(text), "")
	case isDirective(text) && strings.HasSuffix(text, "[]"), strings.HasPrefix(text, "ifeval::["):
		p.noteInclude(text)
		p.replace(at, at+len(text), "")
	case strings.HasPrefix(text, "> ") && strings.HasSuffix(p.src[:p.start], "> "):
		p.replace(at, at+2, "")
	}
}

func (p *inliner) plus(at int) {
	if at > 0 && isSpace(p.src[at-1]) && (at+1 == len(p.src) || p.src[at+1] == '\n') { // a forced line break
		p.replace(at, at+1, "")
	} else if start, end, after := p.passthrough(at); after > 0 {
		p.replace(at, start, "")
		p.keep(end)
		p.done = after
	}
}

// passthrough returns the inside of "+text+", "++text++" or "+++text+++", and the offset after it, which is 0 if there is none.
func (p *inliner) passthrough(at int) (start, end, after int) {
	for _, mark := range []string{"+++", "++"} {
		if !strings.HasPrefix(p.src[at:], mark) {
			continue
		}
		start = at + len(mark)
		inside, ok := p.upTo(start, mark, reach)
		if ok && inside != "" && (!p.wordBefore(at) || !strings.Contains(inside, " ")) { // "C++ or C++" is meant as it stands
			return start, start + len(inside), start + len(inside) + len(mark)
		}
		return 0, 0, 0
	}
	if inside, ok := p.upTo(at+1, "+", reach); ok && inside != "" && !p.wordBefore(at) && !isSpace(inside[0]) && p.closes(at+1+len(inside)) {
		return at + 1, at + 1 + len(inside), at + 2 + len(inside)
	}
	return 0, 0, 0
}

// quoted reads text between a pair of marks, the first of which is at an offset. Any role before it stands from open.
func (p *inliner) quoted(open, at int, role outline.Look) {
	c := p.src[at]
	if c == '`' && at > p.done && p.curlyQuotes(at) {
		return
	}
	n, end := p.pair(open, at)
	if end < 0 {
		return
	}
	if p.keep(open); c == '`' && !p.inCode {
		p.replace(open, at+n, "`")
	}
	p.within(at+n, end, end, func(inner *inliner) {
		inner.inCode = inner.inCode || c == '`'
		if inner.look |= role; role&outline.Struck == 0 {
			inner.look |= lookOf(c)
		}
	})
	if c == '`' && !p.inCode {
		p.replace(end, end+n, "`")
	}
	p.done = end + n
}

func lookOf(mark byte) outline.Look {
	switch mark {
	case '*':
		return outline.Bold
	case '_':
		return outline.Italic
	case '^':
		return outline.Superscript
	case '~':
		return outline.Subscript
	}
	return 0
}

// pair returns the length of the mark at an offset, and the offset of the one that closes it, or -1.
func (p *inliner) pair(open, at int) (n, end int) {
	c, rest := p.src[at], p.src[at+1:]
	opening := strings.TrimLeft(rest[:min(len(rest), 2)], p.src[at:at+1])
	if (c == '*' || c == '~') && open == at && at > p.start && ascii.IsDigit(p.src[at-1]) && opening != "" && ascii.IsDigit(opening[0]) {
		return 1, -1 // a product or a range
	}
	if c == '^' || c == '~' {
		if inside, ok := p.upTo(at+1, p.src[at:at+1], 100); ok && inside != "" && !strings.ContainsAny(inside, " \n") {
			return 1, at + 1 + len(inside)
		}
		return 1, -1
	}
	if len(rest) > 1 && rest[0] == c {
		if end := p.closing(at+2, p.src[at:at+2]); end >= 0 {
			return 2, end
		}
	}
	if rest == "" || isSpace(rest[0]) || open == at && p.wordBefore(at) {
		return 1, -1
	}
	return 1, p.closing(at+1, p.src[at:at+1])
}

func (p *inliner) closing(first int, mark string) int {
	if strings.Contains(p.unclosed, " "+mark+" ") {
		return -1
	}
	for at := first; at < len(p.src); at++ {
		switch c := p.src[at]; {
		case c == '+':
			_, _, after := p.passthrough(at)
			at = max(at, after-1)
		case c == 'p' && strings.HasPrefix(p.src[at:], "pass:"):
			at = max(at, p.bracketEnd(at))
		case c == mark[0] && at > first && strings.HasPrefix(p.src[at:], mark) && (len(mark) == 2 || p.closes(at)):
			return at
		}
	}
	p.unclosed += " " + mark + " "
	return -1
}

// closes reports whether a single mark stands at the end of a word.
func (p *inliner) closes(at int) bool {
	next, _ := utf8.DecodeRuneInString(p.src[at+1:])
	return !isSpace(p.src[at-1]) && !isWord(next)
}

func (p *inliner) wordBefore(at int) bool {
	before, _ := utf8.DecodeLastRuneInString(p.src[max(p.start, min(p.done, at)):at])
	return isWord(before)
}

// curlyQuotes reads "`text`" and the apostrophe `'.
func (p *inliner) curlyQuotes(at int) bool {
	if strings.HasPrefix(p.src[at:], "`'") && p.wordBefore(at) {
		p.replace(at, at+2, "’")
		return true
	}
	kind := strings.IndexByte(`"'`, p.src[at-1])
	if kind < 0 || strings.HasPrefix(p.src[at:], "``") {
		return false
	}
	inside, ok := p.upTo(at+1, "`"+p.src[at-1:at], reach)
	if end := at + 1 + len(inside); ok && strings.Count(inside, "`")%2 == 0 {
		p.replace(at-1, at+1, []string{"“", "‘"}[kind])
		p.within(at+1, end, end, func(*inliner) {})
		p.replace(end, end+2, []string{"”", "’"}[kind])
		return true
	}
	return false
}

// bracket reads an anchor, or a role such as the one in "[.line-through]#text#".
func (p *inliner) bracket(at int) {
	inside, ok := p.upTo(at+1, "]", 200)
	end := at + len(inside) + 2
	switch id, _, _ := strings.Cut(inside, ","); {
	case !ok || inside == "" || end == len(p.src):
	case inside[0] == '[' && p.src[end] == ']' && len(id) > 1 && !ascii.IsDigit(id[1]) && !strings.ContainsAny(id[1:], " [|"):
		p.replace(at, end+1, "")
	case strings.Contains(inside, "line-through") || strings.TrimPrefix(inside, ".") == "strike":
		if strings.IndexByte("#*_`", p.src[end]) >= 0 {
			p.quoted(at, end, outline.Struck)
		}
	case p.src[end] == '#' || inside[0] == '.' && strings.IndexByte("*_`", p.src[end]) >= 0:
		p.quoted(at, end, 0)
	}
}

func (p *inliner) attributeReference(at int) {
	name, ok := p.upTo(at+1, "}", 100)
	if !ok {
		return
	}
	if value, known := p.attribute(strings.ToLower(name)); known {
		p.replace(at, at+len(name)+2, value)
	}
}

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }

func isWordByte(c byte) bool { return c == '_' || ascii.IsAlnum(c) }
