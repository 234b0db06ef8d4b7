package markdown

import (
	"html"
	"math/bits"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extensionast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// text returns the plain text of some lines.
func (p *page) text(lines []source.Span) outline.Text {
	for len(lines) > 0 && lines[0].Empty() {
		lines = lines[1:]
	}
	if len(lines) == 0 {
		return outline.Text{}
	}
	if plain, ok := p.simpleText(lines); ok {
		return plain
	}
	return p.parsedText(lines)
}

// parsedText returns the plain text of lines with any inline markup.
func (p *page) parsedText(lines []source.Span) outline.Text {
	w := inlineWalk{page: p, base: lines[0].Start, end: lines[len(lines)-1].End}
	segments := make([]text.Segment, len(lines))
	for i, line := range lines {
		segments[i] = text.NewSegment(line.Start-w.base, min(p.lineEndWithin(line.End, w.end)+1, w.end)-w.base)
	}
	context := inlineContext{parser.NewContext(), p.context}
	context.Set(linesKey, segments)
	context.Set(pageKey, p)
	root := inlineParser().ParseStringSource(p.src[w.base:w.end], parser.WithContext(context))
	w.walk(root.FirstChild())
	return w.out.Text()
}

func (p *page) lineEndWithin(offset, limit int) int {
	if offset >= limit {
		return limit
	}
	return p.lineEnd(offset)
}

// inlineWalk collects the text of goldmark's inline nodes, whose offsets count from base.
type inlineWalk struct {
	*page
	base, end int
	out       outline.TextBuilder
	// open counts the elements that give each look, and target is that of the link that the walk is in.
	open   [8]int
	target string
	closed map[string]bool
}

// turn starts a look, by 1, or ends it, by -1.
func (w *inlineWalk) turn(look outline.Look, by int) {
	if i := bits.TrailingZeros8(uint8(look)); look != 0 {
		w.open[i] = max(w.open[i]+by, 0)
	}
}

func (w *inlineWalk) add(text string, from source.Span) {
	run := outline.Run{Text: text, From: from, Target: w.target}
	for i, count := range w.open {
		run.Look |= outline.Look(min(count, 1) << i)
	}
	w.out.Add(run)
}

// walk does not recurse, because emphasis may be nested without limit.
func (w *inlineWalk) walk(root ast.Node) {
	if root == nil {
		return
	}
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		for w.visit(n); n.FirstChild() != nil; w.visit(n) {
			w.wrap(n, 1)
			n = n.FirstChild()
		}
		for n.NextSibling() == nil && n.Parent() != root {
			n = n.Parent()
			w.wrap(n, -1)
		}
	}
}

// wrap enters a node that has children, by 1, or leaves it, by -1.
func (w *inlineWalk) wrap(node ast.Node, by int) {
	switch n := node.(type) {
	case *ast.Strong:
		w.turn(outline.Bold, by)
	case *ast.Emphasis:
		w.turn(outline.Italic, by)
	case *extensionast.Strikethrough:
		w.turn(outline.Struck, by)
	case *ast.Link:
		if w.target = ""; by > 0 && n.Reference == nil {
			w.target = n.Destination.Value(util.StringToReadOnlyBytes(w.src[w.base:w.end]))
		}
	}
}

// visit adds a node's own text.
func (w *inlineWalk) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		at := w.span(n.Value.Index())
		w.decode(at)
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.out.Break(source.Span{Start: at.End, End: min(at.End+1, w.end)})
		}
	case *ast.CodeSpan:
		w.codeSpan(n)
	case *ast.AutoLink:
		w.copy(w.span(n.Label.Index()))
	case *ast.RawHTML:
		w.rawHTML(n.Value.Indices())
	}
}

func (w *inlineWalk) span(i text.Index) source.Span {
	return source.Span{Start: w.base + i.Start, End: w.base + max(i.Stop, i.Start)}
}

func (w *inlineWalk) copy(s source.Span) { w.add(w.slice(s), s) }

// decode copies text, with its escapes and entities decoded.
func (w *inlineWalk) decode(s source.Span) {
	for i := s.Start; i < s.End-1; i++ {
		switch c := w.src[i]; {
		case c == '\\' && isPunctuation(w.src[i+1]):
			w.copy(source.Span{Start: s.Start, End: i})
			w.add(w.src[i+1:i+2], source.Span{Start: i, End: i + 2})
			i++
			s.Start = i + 1
		case c == '&':
			if size := entityLength(w.src[i:s.End]); size > 0 {
				w.copy(source.Span{Start: s.Start, End: i})
				s.Start = i + size
				w.add(html.UnescapeString(w.src[i:s.Start]), source.Span{Start: i, End: s.Start})
			}
		}
	}
	w.copy(s)
}

// entityLength returns the length of the entity that opens a text, or 0.
func entityLength(s string) int {
	for i := 1; i < min(len(s), 34); i++ {
		if s[i] == ';' && i > 1 {
			return i + 1
		}
		if !ascii.IsAlnum(s[i]) && (i > 1 || s[i] != '#') {
			break
		}
	}
	return 0
}

// codeSpan copies a code span with its backticks.
func (w *inlineWalk) codeSpan(n *ast.CodeSpan) {
	parts := n.Value.Indices()
	if len(parts) == 0 {
		return
	}
	start, end := w.span(parts[0]).Start, w.span(parts[len(parts)-1]).End
	end += max(strings.IndexByte(w.src[end:w.end], '`'), 0)
	fence := source.Span{Start: end, End: w.end - len(strings.TrimLeft(w.src[end:w.end], "`"))}
	start = w.base + strings.LastIndexByte(w.src[w.base:start], '`') + 1
	w.copy(source.Span{Start: max(start-(fence.End-fence.Start), w.base), End: start})
	for _, part := range parts {
		s := w.span(part)
		for at := strings.Index(w.slice(s), `\|`); at >= 0 && w.inCell; at = strings.Index(w.slice(s), `\|`) {
			w.copy(source.Span{Start: s.Start, End: s.Start + at})
			s.Start += at + 1
		}
		w.copy(s)
	}
	w.copy(fence)
}

// rawHTML drops comments and formatting tags. Any other tag is text: "<trigger>", "List<T>", "an <a> element".
func (w *inlineWalk) rawHTML(parts []text.Index) {
	if len(parts) == 0 {
		return
	}
	first := w.span(parts[0])
	tag := w.slice(first)
	switch name := tagName(tag); {
	case strings.HasPrefix(tag, "<!--"):
		w.comments = append(w.comments, w.comment(source.Span{Start: first.Start, End: w.span(parts[len(parts)-1]).End}))
	case name == "br" || isBlockTag(name) && (first.Start == w.base || w.isClosed(name) || w.src[first.Start-1] == '>'):
		w.out.Break(first)
	case (isFormattingTag(name) || isComponent(tag)) && strings.HasSuffix(tag, "/>"), name == "img" && strings.Contains(tag, "src="):
	case isFormattingTag(name) && w.isClosed(name) && tag[1] == '/':
		w.turn(lookOf(name), -1)
	case isFormattingTag(name) && w.isClosed(name):
		w.turn(lookOf(name), 1)
	case isComponent(tag) && (tag[1] == '/' && first.End == w.end || first.Start == w.base && w.isClosed(name)):
	default:
		for _, part := range parts {
			w.copy(w.span(part))
		}
	}
}

func (w *inlineWalk) isClosed(name string) bool {
	closed, known := w.closed[name]
	if !known {
		if w.closed == nil {
			w.closed = map[string]bool{}
		}
		closed = strings.Contains(strings.ToLower(w.src[w.base:w.end]), "</"+name+">")
		w.closed[name] = closed
	}
	return closed
}
