package markdown

import (
	"bytes"
	"sync"
	"unicode"

	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// MaxNesting is how deep lists and quotations may stand inside each other.
const MaxNesting = 50

// blockParser finds the block structure and leaves inline markup alone: most text is never needed, or has none.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized[parser.BlockParser](flushing{plainRuns{parser.NewATXHeadingParser()}}, 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized[parser.BlockParser](shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized[parser.BlockParser](shallow{admonition{}}, 850),
			util.Prioritized[parser.BlockParser](hiddenHTML{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](skipInline{}, 100)),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](definitions{}, 100)),
	)
})

// inlineParser reads the lines that its context holds as one paragraph, whatever they start with.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](givenLines{}, 100)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized[parser.InlineParser](footnoteMarks{}, 150),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized[parser.InlineParser](operators{}, 450),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithExtensions(extension.NewStrikethroughParser()),
	)
})

// The parsers above are shared, so what belongs to one parse is kept in its context.
var (
	tooDeepKey = parser.NewContextKey()
	pageKey    = parser.NewContextKey()
	linesKey   = parser.NewContextKey()
)

// shallow stops opening containers at MaxNesting, and records where.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if pc.Get(tooDeepKey) != nil {
		return nil, parser.NoChildren
	}
	node, state := s.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth > MaxNesting {
		_, at := reader.Position()
		pc.Set(tooDeepKey, at.Start)
	}
	return node, state
}

// flushing hands the blocks before each outermost heading to the page and drops them,
// so that the tree is never larger than one section. A link must wait for its definition.
type flushing struct{ parser.BlockParser }

func (flushing) Close(heading ast.Node, _ text.Reader, pc parser.Context) {
	root := heading.Parent()
	p := pc.Get(pageKey).(*page)
	if root.Kind() != ast.KindDocument || p.hasDefinitions {
		return
	}
	for n := root.FirstChild(); n != heading; n = root.FirstChild() {
		p.add(n, nesting{})
		root.RemoveChild(n)
	}
}

// definitions looks for link definitions only in the paragraphs that can start with one.
type definitions struct{}

func (definitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	const longestRun = 5000 // goldmark's time grows with the square of a run of definitions
	lines := paragraph.Source()
	if len(lines) == 0 || len(lines) > longestRun {
		return
	}
	if first := reader.Source()[lines[0].Start:lines[0].Stop]; bytes.HasPrefix(first, []byte("[")) && bytes.Contains(first, []byte("]:")) {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}

// hiddenHTML opens only the HTML blocks that hold no prose. Any other, such as <details>,
// would swallow the Markdown after it, which its author means to be read.
type hiddenHTML struct{ parser.BlockParser }

func (h hiddenHTML) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	line = bytes.TrimSpace(line)
	if bytes.HasPrefix(line, []byte("<!--")) && (bytes.HasSuffix(line, []byte("-->")) && bytes.Count(line, []byte("-->")) == 1 ||
		!bytes.Contains(line, []byte("-->"))) {
		return h.BlockParser.Open(parent, reader, pc)
	}
	switch tagName(string(line[:min(len(line), 12)])) {
	case "pre", "script", "style":
		return h.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

// admonition reads the indented body of MkDocs' "!!! note", "??? note" and `=== "Tab"`, which would be code.
type admonition struct{}

func (admonition) Trigger() []byte                             { return []byte("!?=") }
func (admonition) CanInterruptParagraph() bool                 { return true }
func (admonition) CanAcceptIndentedLine() bool                 { return false }
func (admonition) Close(ast.Node, text.Reader, parser.Context) {}

func (admonition) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	mark, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
	kind, _, _ := bytes.Cut(rest, []byte(`"`))
	switch string(mark) {
	case "!!!", "???", "???+", "===":
		if len(rest) > 0 && bytes.Count(kind, []byte(" ")) < 3 && (mark[0] != '=' || len(kind) == 0) {
			reader.AdvanceToEOL()
			return ast.NewBlockquote(), parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (admonition) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	at, padding := util.IndentPosition(line, reader.LineOffset(), 4)
	if at < 0 {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(at, padding)
	return parser.Continue | parser.HasChildren
}

// operators keeps as text the "*" or "~" that stands between figures: 1920*1080, 2**10, 5~10, 10°C~40°C.
type operators struct{}

func (operators) Trigger() []byte { return []byte("*~") }

func (operators) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	before, size := block.PrecedingCharacter(), len(line)-len(bytes.TrimLeft(line, string(line[:1])))
	after := ascii.At(string(line[:min(len(line), 3)]), size)
	operand := before < unicode.MaxASCII && (ascii.IsAlnum(byte(before)) || before == ')' || before == '%')
	switch {
	case size == 1 && line[0] == '~' && !unicode.IsSpace(before) && (ascii.IsDigit(after) || after == '-' || after == '+'),
		size == 1 && operand && (ascii.IsAlnum(after) || after == '('),
		size == 2 && line[0] == '*' && unicode.IsDigit(before) && ascii.IsDigit(after):
		block.Advance(size)
		return ast.NewText(text.NewSingleLineValueFromIndex(text.NewIndex(at.Start, at.Start+size), nil))
	}
	return nil
}

// footnoteMarks drops the "[^1]" that refers to a footnote.
type footnoteMarks struct{}

func (footnoteMarks) Trigger() []byte { return []byte("[") }

func (footnoteMarks) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	size := pc.Get(pageKey).(*page).footnoteLength(string(line[:min(len(line), 40)]))
	if size == 0 {
		return nil
	}
	block.Advance(size)
	return ast.NewText(text.NewSingleLineValueFromIndex(text.NewIndex(at.Start, at.Start), nil))
}

// skipInline passes over a whole block at its first character.
type skipInline struct{}

func (skipInline) Trigger() []byte { return []byte(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") }

func (skipInline) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	for range parent.(ast.BlockNode).Source() {
		block.AdvanceLine()
	}
	return parser.Nil
}

type givenLines struct{}

func (givenLines) Trigger() []byte             { return nil }
func (givenLines) CanInterruptParagraph() bool { return false }
func (givenLines) CanAcceptIndentedLine() bool { return true }

func (givenLines) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	paragraph := ast.NewParagraph()
	paragraph.SetSource(pc.Get(linesKey).([]text.Segment))
	reader.Advance(len(reader.Source()))
	return paragraph, parser.NoChildren
}

func (givenLines) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (givenLines) Close(ast.Node, text.Reader, parser.Context)                 {}

// inlineContext lends a file's link definitions to the parse of one paragraph.
type inlineContext struct {
	parser.Context
	definitions parser.Context
}

func (c inlineContext) LinkDefinition(label string) (parser.LinkDefinition, bool) {
	return c.definitions.LinkDefinition(label)
}
