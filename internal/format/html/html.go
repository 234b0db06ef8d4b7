// Package html reads a web page as it shows. It runs no script, and loads no style sheet, frame or picture.
package html

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// maxOpen limits how deeply elements of any kind may be nested.
const maxOpen = 512

// Read returns the outline of a page.
func Read(f *source.File) (*outline.Document, error) { return read(f, source.Span{End: len(f.Text)}) }

// Blocks returns the blocks of some HTML inside another format.
func Blocks(f *source.File, within source.Span) ([]outline.Block, error) {
	doc, err := read(f, within)
	if err != nil {
		return nil, err
	}
	return doc.Blocks, nil
}

// Is reports whether some bytes open as a whole page does.
func Is(data []byte) bool {
	head := strings.ToLower(strings.TrimLeft(string(data[:min(len(data), 256)]), "\ufeff \t\r\n"))
	return strings.HasPrefix(head, "<html") || strings.HasPrefix(head, "<!doctype html") ||
		strings.HasPrefix(head, "<?xml") && (strings.Contains(head, "<html") || strings.Contains(head, "<!doctype html"))
}

// context is what an element passes on to all that it holds.
type context struct {
	look           outline.Look
	target, hidden string
	level, depth   uint8
	tables         uint8
	quoted         bool
	// unshown is set where a browser draws no text, as in a picture or a form's control.
	unshown            bool
	inCode, inListing  bool
	inMarker, inHeader bool
}

// element is an open element.
type element struct {
	context
	tag atom.Atom
	// name is set for a tag with no atom.
	name    string
	isBlock bool
	start   int
	// first is the index of the first block inside it.
	first int
	// count is the number of a list's next item, or of a formula's parts so far.
	count         int
	numbering     string
	rows, columns int
	table         *table
	// term is what a list of definitions is about to define.
	term *outline.Block
}

type reader struct {
	doc    *outline.Document
	tokens *html.Tokenizer
	// token is where the current token stands.
	token   source.Span
	open    []element
	classes map[string]style
	err     error

	// The block that is being collected.
	text    outline.TextBuilder
	next    outline.Block
	started bool
}

func read(f *source.File, within source.Span) (*outline.Document, error) {
	r := reader{doc: &outline.Document{File: f}, tokens: html.NewTokenizer(strings.NewReader(f.Slice(within))), open: make([]element, 1, 32)}
	r.token.End = within.Start
	for r.err == nil {
		kind := r.tokens.Next()
		r.token = source.Span{Start: r.token.End, End: r.token.End + len(r.tokens.Raw())}
		switch kind {
		case html.ErrorToken:
			r.closeTo(1)
			r.flush()
			return r.doc, r.err
		case html.TextToken:
			r.characters()
		case html.StartTagToken, html.SelfClosingTagToken:
			r.startTag(kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			r.endTag()
		case html.CommentToken:
			r.comment()
		case html.DoctypeToken:
		}
	}
	return nil, r.err
}

func (r *reader) top() *element { return &r.open[len(r.open)-1] }

func (r *reader) fail(err error) {
	if err != nil && r.err == nil {
		r.err = &source.Error{Path: r.doc.File.Path, Line: r.doc.File.Line(r.token.Start), Err: err}
	}
}

func (r *reader) startTag(selfClosing bool) {
	name, hasAttributes := r.tokens.TagName()
	e := element{tag: atom.Lookup(name), start: r.token.Start}
	if e.tag == 0 {
		e.name = string(name)
	}
	a := r.attributes(hasAttributes)
	if e.tag == atom.Div && a.class == "line" { // docutils writes a line break so
		r.void(atom.Br, &a)
	} else if e.isBlock = isBlock(e.tag); e.isBlock {
		r.closeImplied(e.tag)
	}
	if r.void(e.tag, &a) {
		return
	}
	e.context = r.top().context
	r.inherit(&e, &a)
	if e.isBlock {
		r.flush()
		e.first = len(r.doc.Blocks)
		r.openBlock(&e, &a)
	} else {
		r.openInline(&e, &a)
	}
	switch {
	case len(r.open) > maxOpen:
		r.fail(errTooManyOpen)
	case int(e.depth)+int(e.tables) > markup.MaxDepth:
		r.fail(markup.ErrTooDeep)
	}
	r.open = append(r.open, e)
	if selfClosing { // as in XHTML
		r.tokens.NextIsNotRawText()
		r.closeTo(len(r.open) - 1)
	}
}

func (r *reader) endTag() {
	name, _ := r.tokens.TagName()
	tag := atom.Lookup(name)
	for i := len(r.open) - 1; i > 0; i-- {
		e := &r.open[i]
		if e.tag == tag && (tag != 0 || e.name == string(name)) || headingLevel(tag) > 0 && headingLevel(e.tag) > 0 {
			r.closeTo(i)
			return
		}
		if e.tag == atom.Table || e.isBlock && !isBlock(tag) && !isFormatting(tag) {
			return
		}
	}
}

// closeImplied closes the elements whose end tag may be left out before a block.
func (r *reader) closeImplied(next atom.Atom) {
	for i := len(r.open) - 1; i > 0; i-- {
		switch tag := r.open[i].tag; {
		case endsAt(tag, next):
			r.closeTo(i)
		case tag == atom.Table, !isTablePart(next) && isContainer(tag):
			return
		}
	}
}

// closeTo closes elements until only n are open.
func (r *reader) closeTo(n int) {
	for len(r.open) > n {
		e := r.top()
		if e.isBlock {
			r.flush()
		}
		r.open = r.open[:len(r.open)-1]
		if e.isBlock {
			r.closeBlock(e)
		} else {
			r.closeInline(e)
		}
	}
}

func (r *reader) openBlock(e *element, a *attributes) {
	switch list := r.nearest(atom.Ol, atom.Ul, atom.Menu); e.tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		e.level = headingLevel(e.tag)
	case atom.Ol:
		e.count, e.numbering = number(a.start, 1), cmp.Or(a.kind, "1")
		fallthrough
	case atom.Ul, atom.Menu, atom.Dl:
		r.keepEmptyItem()
		e.depth++
	case atom.Li:
		e.depth = max(e.depth, 1)
		r.next = outline.Block{Kind: outline.Item, Span: r.token}
		if list != nil && list.tag == atom.Ol {
			list.count = number(a.value, list.count)
			r.next.Number = markup.Number(markup.Counter(list.count, list.numbering), r.token)
			list.count++
		}
	case atom.Blockquote:
		e.quoted = true
	case atom.Pre, atom.Script, atom.Textarea:
		e.inListing = true
		r.next.Name = a.language()
	case atom.Nav:
		e.hidden = cmp.Or(e.hidden, "in the page's navigation")
	case atom.Template:
		e.hidden = cmp.Or(e.hidden, "in a template")
	default:
		r.openTablePart(e, a)
	}
}

func (r *reader) closeBlock(e *element) {
	blocks := r.doc.Blocks
	switch list := r.nearest(atom.Dl); {
	case e.tag == atom.Li, e.tag == atom.Pre:
		r.next = outline.Block{}
	case e.tag == atom.Dt && list != nil && len(blocks) == e.first+1:
		term := blocks[e.first]
		r.doc.Blocks = blocks[:e.first]
		r.define(list, e.first)
		list.term = &term
	case e.tag == atom.Dd && list != nil:
		r.define(list, e.first)
	case e.tag == atom.Dl:
		r.define(e, len(blocks))
	default:
		r.closeTablePart(e)
	}
}

func (r *reader) define(list *element, first int) {
	if list.term != nil {
		r.doc.Blocks, list.term = markup.Define(r.doc.Blocks, first, *list.term), nil
	}
}

// nearest returns the innermost open element of some kinds, within the innermost table.
func (r *reader) nearest(tags ...atom.Atom) *element {
	for i := len(r.open) - 1; i > 0; i-- {
		for _, tag := range tags {
			if r.open[i].tag == tag {
				return &r.open[i]
			}
		}
		if r.open[i].tag == atom.Table {
			break
		}
	}
	return nil
}

// keepEmptyItem writes an item that holds only a list, whose items would otherwise hang under the one before.
func (r *reader) keepEmptyItem() {
	if r.next.Kind == outline.Item {
		r.next.Depth = r.top().depth
		r.doc.Blocks, r.next = append(r.doc.Blocks, r.next), outline.Block{}
	}
}

// flush ends the block that is being collected.
func (r *reader) flush() {
	if !r.started {
		return
	}
	block := r.next
	block.Text, r.started = r.text.Text(), false
	if block.Empty() && len(block.Marks) == 0 {
		return
	}
	r.doc.Blocks, r.next = append(r.doc.Blocks, block), outline.Block{}
}

// begin notes the kind of the block at its first word.
func (r *reader) begin(at int) {
	c := &r.top().context
	r.started, r.next.Quoted, r.next.Hidden = true, c.quoted, c.hidden
	if r.next.Depth = max(r.next.Depth, c.depth); r.next.Kind != outline.Item {
		r.next.Span.Start = at
	}
	switch {
	case c.inListing:
		r.next.Kind = outline.Code
	case c.level > 0:
		r.next.Kind, r.next.Level = outline.Heading, c.level
	}
}

func (r *reader) comment() {
	inside, ok := strings.CutPrefix(r.doc.File.Slice(r.token), "<!--")
	if !ok || strings.HasPrefix(inside, "[if ") { // Word's notes to old browsers
		return
	}
	inside, closed := strings.CutSuffix(inside, "-->")
	text := markup.Lines(r.doc.File, source.Span{Start: r.token.Start + 4, End: r.token.Start + 4 + len(inside)})
	block := outline.Block{Kind: outline.Comment, Span: r.token, Text: text, Depth: r.top().depth, Unclosed: !closed}
	r.doc.Blocks = append(r.doc.Blocks, block)
}

func number(text string, otherwise int) int {
	if text == "" {
		return otherwise
	}
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 24); err == nil {
		return int(n)
	}
	return otherwise
}
