package rst

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

var special = source.ByteSet{'*': true, '`': true, '|': true, '\\': true, '_': true, '[': true}

// inliner reads the inline markup of one span. Its offsets are the file's.
type inliner struct {
	*reader
	out outline.TextBuilder
	// src is the file up to the end of the span, which opens at start. What is before done is in out.
	src         string
	start, done int
	// unclosed lists the marks that have no end further on, so that none is sought twice.
	unclosed string
}

func (r *reader) inline(span source.Span) outline.Text {
	p := inliner{reader: r, src: r.file.Text[:span.End], start: span.Start, done: span.Start}
	p.read(0)
	return p.out.Text()
}

func (p *inliner) read(look outline.Look) {
	for at := special.Next(p.src, p.done); at < len(p.src); at = special.Next(p.src, max(at+1, p.done)) {
		switch rest := p.src[at:]; {
		case rest[0] == '\\':
			p.keep(at, look)
			p.done = p.escaped(at, look)
		case rest[0] == '_':
			p.reference(at, look)
		case strings.HasPrefix(rest, "[STRIKEOUT:"): // as pandoc writes it
			if inside, _, ok := strings.Cut(rest[:min(len(rest), 2000)], "]"); ok {
				p.keep(at, look)
				p.styled(at+len("[STRIKEOUT:"), at+len(inside), look|outline.Struck, "")
				p.done++
			}
		case rest[0] == '[':
			if label, _, ok := strings.Cut(rest[:min(len(rest), 40)], "]_"); ok && !strings.ContainsAny(label, " ]") {
				p.keep(p.start+len(strings.TrimRight(p.src[p.start:at], " ")), look)
				p.done = at + len(label) + 2
			}
		case strings.HasPrefix(rest, "``"):
			if end := p.closing(at, "``"); end > 0 {
				p.keep(at, look)
				p.literal(at, at+2, end, end+2, look)
			}
		case rest[0] == '`':
			p.interpreted(at, look)
		case strings.HasPrefix(rest, "**"):
			p.emphasis(at, "**", look, outline.Bold)
			at++
		case rest[0] == '*':
			p.emphasis(at, "*", look, outline.Italic)
		default:
			p.substitution(at, look)
		}
	}
	p.keep(len(p.src), look)
}

// keep adds what stands before an offset as it is.
func (p *inliner) keep(to int, look outline.Look) {
	markup.Add(&p.out, p.file, source.Span{Start: p.done, End: to}, look, "")
	p.done = max(p.done, to)
}

// escaped adds the character after a backslash, unless it is white space, and returns the offset after it.
func (p *inliner) escaped(at int, look outline.Look) int {
	next, size := utf8.DecodeRuneInString(p.src[at+1:])
	if size > 0 && !unicode.IsSpace(next) {
		p.out.Add(outline.Run{Text: string(next), From: source.Span{Start: at, End: at + 1 + size}, Look: look})
	}
	return at + 1 + size
}

// styled adds the inside of some markup, in which only escapes count.
func (p *inliner) styled(start, end int, look outline.Look, target string) {
	for {
		text, _, escapes := strings.Cut(p.src[start:end], `\`)
		markup.Add(&p.out, p.file, source.Span{Start: start, End: start + len(text)}, look, target)
		if !escapes || start+len(text)+1 == end {
			break
		}
		start = p.escaped(start+len(text), look)
	}
	p.done = end
}

func (p *inliner) literal(open, start, end, after int, look outline.Look) {
	p.out.Add(outline.Run{Text: "`", From: source.Span{Start: open, End: start}, Look: look})
	markup.Add(&p.out, p.file, source.Span{Start: start, End: end}, look, "")
	p.out.Add(outline.Run{Text: "`", From: source.Span{Start: end, End: after}, Look: look})
	p.done = after
}

func (p *inliner) emphasis(at int, mark string, look, own outline.Look) {
	if end := p.closing(at, mark); end > 0 {
		p.keep(at, look)
		p.styled(at+len(mark), end, look|own, "")
		p.done += len(mark)
	}
}

func (p *inliner) substitution(at int, look outline.Look) {
	if end := p.closing(at, "|"); end > 0 {
		if text, ok := p.substitutions[p.src[at+1:end]]; ok {
			p.keep(at, look)
			p.done = p.afterUnderscores(end + 1)
			p.out.Add(outline.Run{Text: text, From: source.Span{Start: at, End: p.done}, Look: look})
		}
	}
}

// reference drops the underscore that makes a link of the word before it.
func (p *inliner) reference(at int, look outline.Look) {
	if after := p.afterUnderscores(at); at > p.done && ascii.IsAlnum(p.src[at-1]) && p.mayClose(after) {
		word := p.src[p.done:at]
		if word = word[strings.LastIndexAny(word, " \n")+1:]; !strings.Contains(word, "__") && word[0] != '_' {
			p.keep(at, look)
			p.done = after
		}
	}
}

func (p *inliner) afterUnderscores(at int) int {
	for n := 0; n < 2 && at < len(p.src) && p.src[at] == '_'; n++ {
		at++
	}
	return at
}

// interpreted reads what stands in single backticks: a link, or text with a role.
func (p *inliner) interpreted(at int, look outline.Look) {
	open, role := p.roleBefore(at)
	if !p.mayOpen(open) {
		return
	}
	end := p.closingOf(at, "`")
	if end < 0 {
		return
	}
	p.keep(open, look)
	start, after := at+1, p.afterUnderscores(end+1)
	switch role {
	case "sup", "superscript":
		look |= outline.Superscript
	case "sub", "subscript":
		look |= outline.Subscript
	case "strike", "strikethrough", "del", "s":
		look |= outline.Struck
	case "strong":
		look |= outline.Bold
	case "code", "literal", "math", "file", "samp", "kbd", "command", "func", "class", "meth", "attr", "mod", "data", "envvar", "option":
		p.literal(open, start, end, after, look)
		return
	case "":
		if after == end+1 && open == at {
			p.literal(open, start, end, after, look)
			return
		}
	}
	inside, target := p.src[start:end], ""
	if label := strings.LastIndexByte(inside, '<'); label >= 0 && strings.HasSuffix(inside, ">") {
		if target = inside[label+1 : len(inside)-1]; label == 0 {
			start, end = start+1, end-1
		} else {
			end = start + len(strings.TrimRight(inside[:label], " \n"))
		}
	}
	p.styled(start, end, look, target)
	p.done = after
}

// roleBefore returns where the markup opens that has a backtick at an offset, and the last part of its role, as in ":py:func:".
func (p *inliner) roleBefore(at int) (open int, role string) {
	before := p.src[max(p.done, at-60):at]
	if strings.HasSuffix(before, "_") {
		return at - 1, ""
	}
	name := before[len(strings.TrimRightFunc(before, func(r rune) bool {
		return r < utf8.RuneSelf && ascii.IsAlnum(byte(r)) || strings.ContainsRune(":_-+.", r)
	})):]
	name = name[max(strings.IndexByte(name, ':'), 0):]
	if len(name) < 3 || name[0] != ':' || name[len(name)-1] != ':' {
		return at, ""
	}
	return at - len(name), name[strings.LastIndexByte(name[:len(name)-1], ':')+1 : len(name)-1]
}

// closing returns the offset of the mark that ends the one at an offset, or -1 if that is plain text.
func (p *inliner) closing(at int, mark string) int {
	if !p.mayOpen(at) {
		return -1
	}
	return p.closingOf(at, mark)
}

func (p *inliner) closingOf(at int, mark string) int {
	first := at + len(mark)
	if first >= len(p.src) || isSpace(p.src[first]) || p.isQuoted(at, first) || strings.Contains(p.unclosed, " "+mark+" ") {
		return -1
	}
	for end := first + 1; end < len(p.src); end++ {
		next := strings.Index(p.src[end:], mark)
		if next < 0 {
			break
		}
		end += next
		after := end + len(mark)
		if mark == "`" || mark == "|" {
			after = p.afterUnderscores(after)
		}
		if !isSpace(p.src[end-1]) && (p.src[end-1] != '\\' || mark == "``" || p.src[end-2] == '\\') && p.mayClose(after) {
			return end
		}
	}
	p.unclosed += " " + mark + " "
	return -1
}

// isQuoted reports a mark between a pair of quotes or brackets, as in "*".
func (p *inliner) isQuoted(at, after int) bool {
	if at == p.start {
		return false
	}
	i := strings.IndexByte(`'"<([{`, p.src[at-1])
	return i >= 0 && p.src[after] == `'">)]}`[i]
}

func (p *inliner) mayOpen(at int) bool {
	before, size := utf8.DecodeLastRuneInString(p.src[p.start:at])
	return size == 0 || isBoundary(before, `-:/'"<([{`)
}

func (p *inliner) mayClose(at int) bool {
	after, size := utf8.DecodeRuneInString(p.src[at:])
	return size == 0 || isBoundary(after, `-.,:;!?\/'")]}>`)
}

func isBoundary(r rune, ascii string) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(ascii, r) || r >= utf8.RuneSelf && unicode.IsPunct(r)
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }

// characters returns the text of a unicode directive, such as "U+00B5" or "0xB0 .. degree".
func characters(codes string) (text string) {
	codes, _, _ = strings.Cut(codes, " .. ")
	for code := range strings.FieldsSeq(codes) {
		digits, base := strings.ToLower(code), 10
		for _, prefix := range []string{"0x", "x", `\x`, "u+", "u", `\u`, "&#x"} {
			if rest, ok := strings.CutPrefix(digits, prefix); ok && base == 10 {
				digits, base = strings.TrimSuffix(rest, ";"), 16
			}
		}
		if n, err := strconv.ParseInt(digits, base, 32); err == nil {
			code = string(rune(n))
		}
		text += code
	}
	return text
}
