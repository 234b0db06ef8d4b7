package asciidoc

import (
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/source"
)

// macro reads "name:target[text]" or an address, whose colon is at an offset.
func (p *inliner) macro(colon int) {
	open := p.done + len(strings.TrimRight(p.src[p.done:colon], "abcdefghijklmnopqrstuvwxyz"))
	if !strings.HasPrefix(p.src[colon:], "://") && colon-open < len("btn") {
		return
	}
	rest := p.src[colon+1 : min(colon+reach/4, len(p.src))]
	if n := strings.IndexAny(rest, " \n[<>`"); n >= 0 {
		rest = rest[:n]
	}
	name, bracket := p.src[open:colon], colon+1+len(rest)
	end := -1
	if strings.HasPrefix(p.src[bracket:], "[") {
		end = p.bracketEnd(bracket)
	}
	switch isAddress := strings.HasPrefix(rest, "//"); {
	case end < 0 && isAddress: // no mark inside it counts
		p.keep(colon + 1 + len(strings.TrimRight(rest, "*_#+.,;")))
	case end < 0:
	case isAddress, name == "link", name == "mailto", name == "xref":
		if isAddress {
			colon = open - 1
		}
		p.link(open, source.Span{Start: colon + 1, End: bracket}, end)
	case strings.HasSuffix(name, "footnote"):
		p.asides = append(p.asides, source.Span{Start: bracket + 1, End: end})
		p.replace(colon-len("footnote"), end+1, "")
	default:
		p.named(name, open, bracket+1, end)
	}
}

func (p *inliner) named(name string, open, start, end int) {
	switch name {
	case "image":
		markup.Picture(p.doc)
		fallthrough
	case "anchor", "icon", "indexterm", "cite", "citenp":
		if strings.HasSuffix(p.src[p.done:open], "(") && strings.HasPrefix(p.src[end:], "])") {
			open, end = open-1, end+1
		}
		if end+1 == len(p.src) || strings.IndexByte(".,;:", p.src[end+1]) >= 0 {
			open = p.done + len(strings.TrimRight(p.src[p.done:open], " \n"))
		}
		p.replace(open, end+1, "")
	case "stem", "latexmath", "asciimath", "kbd":
		p.replace(open, start, "`")
		p.unescaped(end)
		p.replace(end, end+1, "`")
	case "pass", "btn", "term":
		p.replace(open, start, "")
		p.unescaped(end)
		p.done++
	}
}

// unescaped adds the text of a macro up to an offset.
func (p *inliner) unescaped(end int) {
	for {
		n := strings.Index(p.src[p.done:end], `\]`)
		if n < 0 {
			break
		}
		p.replace(p.done+n, p.done+n+2, "]")
	}
	p.keep(end)
}

// bracketEnd returns the offset of the next "]" with no backslash before it, or -1.
func (p *inliner) bracketEnd(from int) int {
	for at := from + 1; at < min(from+reach, len(p.src)); at++ {
		if p.src[at] == ']' && p.src[at-1] != '\\' {
			return at
		}
	}
	return -1
}

// link adds the text in the brackets after a target, or else the target.
func (p *inliner) link(open int, target source.Span, end int) {
	p.keep(open)
	text := strings.TrimSuffix(p.src[target.End+1:end], "^")
	if named := strings.IndexByte(text, '='); named >= 0 {
		if comma := strings.LastIndexByte(text[:named], ','); comma >= 0 {
			text = text[:comma]
		}
	}
	shown := source.Span{Start: target.End + 1, End: target.End + 1 + len(text)}
	if text == "" {
		shown = target
	}
	p.within(shown.Start, shown.End, end+1, func(inner *inliner) {
		if inner.target = p.file.Slice(target); text == "" {
			inner.keep(target.End)
		}
	})
}

// crossReference reads "<<id>>" and "<<id,text>>".
func (p *inliner) crossReference(at int) {
	if !strings.HasPrefix(p.src[at:], "<<") || p.inCode {
		return
	}
	inside, ok := p.upTo(at+2, ">>", reach)
	if !ok || inside == "" || !isWordByte(inside[0]) && inside[0] != '#' && inside[0] != '.' {
		return
	}
	id, text, _ := strings.Cut(inside, ",")
	start, end := at+2, at+2+len(inside)
	if label := p.label(id); text == "" && label != "" {
		p.replace(at, end+2, label)
		return
	} else if text != "" {
		start = end - len(strings.TrimLeft(text, " "))
	}
	p.keep(at)
	p.within(start, end, end+2, func(inner *inliner) { inner.target = "#" + strings.TrimPrefix(id, "#") })
}

// label returns what a reference to an anchor shows: the label in "[[id,label]]", or the title of the section that it opens.
func (r *reader) label(id string) string {
	if r.labels == nil {
		r.labels = map[string]string{}
		for part := range strings.SplitSeq(r.doc.File.Text, "[[") {
			anchor, rest, closed := strings.Cut(part[:min(len(part), 300)], "]]")
			name, label, _ := strings.Cut(anchor, ",")
			if next, _, _ := strings.Cut(strings.TrimPrefix(rest, "\n"), "\n"); label == "" && strings.HasPrefix(next, "==") {
				label = strings.TrimLeft(next, "=")
			}
			if closed {
				r.labels[name] = strings.Trim(label, ` "`)
			}
		}
	}
	return r.labels[id]
}

// attribute returns the value of "{name}". A counter goes up each time.
func (r *reader) attribute(name string) (string, bool) {
	if counter, ok := strings.CutPrefix(name, "counter:"); ok {
		counter, first, _ := strings.Cut(counter, ":")
		n, err := strconv.Atoi(first)
		if last, known := strconv.Atoi(r.attributes[counter]); known == nil {
			n = last + 1
		} else if err != nil {
			n = 1
		}
		r.attributes[counter] = strconv.Itoa(n)
		name = counter
	}
	if value, ok := r.attributes[name]; ok {
		return value, true
	}
	const builtIn = "\nempty=\nblank=\nzwsp=\nwj=\nsp= \nnbsp= \namp=&\nlt=<\ngt=>\nstartsb=[\nendsb=]\nvbar=|\ncaret=^\n" +
		"plus=+\nbackslash=\\\nbacktick=`\napos='\nquot=\"\nlsquo=‘\nrsquo=’\nldquo=“\nrdquo=”\ndeg=°\nbrvbar=¦\ncpp=C++\npp=++\n" +
		"asterisk=*\ntilde=~\ntwo-colons=::\ntwo-semicolons=;;\n"
	_, rest, ok := strings.Cut(builtIn, "\n"+name+"=")
	value, _, _ := strings.Cut(rest, "\n")
	return value, ok
}
