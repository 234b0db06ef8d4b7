package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// characters adds the text of the current token.
func (r *reader) characters() {
	e, raw := r.top(), r.doc.File.Slice(r.token)
	switch {
	case e.tag == atom.Style:
		r.readStyleSheet(raw)
		return
	case e.unshown, !r.started && strings.TrimSpace(raw) == "":
		return
	case e.inMarker:
		if shown := strings.Trim(html.UnescapeString(raw), " \n\u00a0.()"); shown != "" && isNumber(shown) && e.look&outline.SymbolFont == 0 {
			r.next.Number = markup.Number(shown, r.token)
		}
		return
	}
	for at := r.token.Start; raw != ""; {
		n, shown := nextPiece(raw, e)
		from := source.Span{Start: at, End: at + n}
		if shown == "\n" && e.inListing {
			r.text.Break(from)
		} else {
			r.add(shown, from)
		}
		at, raw = at+n, raw[n:]
	}
}

// nextPiece returns the length and the text of a character reference, or of what stands before one.
func nextPiece(raw string, e *element) (int, string) {
	n := strings.IndexByte(raw, '&')
	if e.inListing {
		n = strings.IndexAny(raw, "&\n")
	}
	switch {
	case n < 0:
		return len(raw), raw
	case n > 0:
		return n, raw[:n]
	case raw[0] == '\n':
		return 1, "\n"
	}
	n = len(raw) - len(strings.TrimLeftFunc(raw[1:], func(r rune) bool { return r == '#' || isAlphanumeric(r) }))
	if strings.HasPrefix(raw[n:], ";") {
		n++
	}
	return n, html.UnescapeString(raw[:n])
}

func isAlphanumeric(r rune) bool { return '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' }

// isNumber tells a list's number from a bullet, which Word draws with a letter of another font.
func isNumber(marker string) bool {
	return marker != "o" && !strings.ContainsFunc(marker, func(r rune) bool { return r != '.' && r != '-' && !isAlphanumeric(r) })
}

func (r *reader) add(text string, from source.Span) {
	c := &r.top().context
	if c.unshown {
		return
	}
	if !r.started {
		if strings.TrimSpace(text) == "" {
			return
		}
		r.begin(from.Start)
	}
	look := c.look
	if c.hidden != r.next.Hidden && c.hidden != "" { // a part of a paragraph is left out as struck text is
		look |= outline.Struck
	} else if c.hidden == "" && r.next.Hidden != "" && strings.TrimSpace(text) != "" {
		r.showRest()
	}
	r.text.Add(outline.Run{Text: text, From: from, Look: look, Target: c.target})
	r.next.Span.End = from.End
}

// showRest goes on with a block that opened with hidden words, which become a block of their own.
func (r *reader) showRest() {
	shown := r.next
	r.next.Kind, r.next.Number = outline.Paragraph, source.Text{}
	r.flush()
	r.next = shown
	r.begin(r.token.Start)
}

// void handles the elements that hold nothing, and reports whether this is one.
func (r *reader) void(tag atom.Atom, a *attributes) bool {
	switch tag {
	case atom.Br:
		if r.started {
			r.text.Break(r.token)
		}
	case atom.Hr:
		r.flush()
		r.doc.Blocks = append(r.doc.Blocks, outline.Block{Kind: outline.Rule, Span: r.token})
	case atom.Img:
		markup.Picture(r.doc)
	case atom.Input:
		if a.kind == "checkbox" && a.checked {
			r.add("[x] ", r.token)
		} else if a.kind == "checkbox" {
			r.add("[ ] ", r.token)
		}
	case atom.Embed, atom.Frame:
		markup.Omit(r.doc, "an embedded page or object")
	case atom.Area, atom.Base, atom.Col, atom.Colgroup, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
	default:
		return false
	}
	return true
}

func (r *reader) openInline(e *element, a *attributes) {
	switch e.tag {
	case atom.A:
		e.target = a.href
		e.unshown = e.unshown || a.hasClass("headerlink") || a.hasClass("footnote-ref") || a.hasClass("footnote-reference")
	case atom.Code, atom.Tt, atom.Kbd, atom.Samp:
		if e.inListing {
			r.next.Name = max(r.next.Name, a.language())
		} else if !e.inCode {
			r.add("`", r.token)
		}
		e.inCode = true
	case atom.Q:
		r.add("“", r.token)
	case atom.Svg, atom.Canvas, atom.Video, atom.Audio:
		markup.Picture(r.doc)
		e.unshown = true
	case atom.Iframe, atom.Object:
		markup.Omit(r.doc, "an embedded page or object")
		e.unshown = true
	case atom.Title, atom.Style, atom.Select, atom.Noembed, atom.Noframes, atom.Annotation, atom.AnnotationXml:
		e.unshown = true
	case atom.Noscript:
		r.tokens.NextIsNotRawText()
	}
	r.openFormulaPart(e)
}

// openFormulaPart keeps the figures of MathML apart, so that ten to the sixth is not 106.
func (r *reader) openFormulaPart(e *element) {
	parent := r.top()
	if !strings.HasPrefix(parent.name, "m") {
		return
	}
	switch parent.count++; {
	case parent.name == "msup" && parent.count == 2, parent.name == "msubsup" && parent.count == 3:
		e.look |= outline.Superscript
	case strings.HasPrefix(parent.name, "msub") && parent.count == 2:
		e.look |= outline.Subscript
	case parent.name == "mfrac" && parent.count == 2:
		r.add("/", r.token)
	}
}

func (r *reader) closeInline(e *element) {
	switch {
	case e.inCode && !e.inListing && !r.top().inCode && r.started:
		r.add("`", r.token)
	case e.tag == atom.Q:
		r.add("”", r.token)
	}
}
