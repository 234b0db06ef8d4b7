package codebase

import (
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

type tokenKind uint8

const (
	nameToken tokenKind = iota + 1
	numberToken
	// stringToken is the inside of a string, or the text between two tags.
	stringToken
	commentToken
	markToken
)

type token struct {
	kind       tokenKind
	start, end int
	// line counts from 1, and first marks the token that opens its line.
	line  int
	first bool
}

func (t token) span() source.Span { return source.Span{Start: t.start, End: t.end} }

// dialect is how a family of languages writes comments and strings.
type dialect struct {
	slashes, hash, dashes bool
	// markup has text between tags, and indented ends a block by its indentation.
	markup, indented bool
	// regexps stand between slashes.
	regexps bool
}

func dialectOf(name string) dialect {
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".rb", ".ex", ".exs", ".jl", ".robot", ".feature":
		return dialect{hash: true, indented: true}
	case ".sh", ".bash", ".bats", ".pl", ".r", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".env", ".example", "":
		return dialect{hash: true}
	case ".php", ".tf":
		return dialect{slashes: true, hash: true}
	case ".sql", ".lua", ".hs", ".adb":
		return dialect{dashes: true, indented: true}
	case ".js", ".jsx", ".mjs", ".tsx", ".vue", ".svelte":
		return dialect{slashes: true, markup: true, regexps: true}
	case ".ts", ".cjs", ".mts", ".cts":
		return dialect{slashes: true, regexps: true}
	case ".html", ".htm", ".xml", ".xaml", ".axaml", ".plist", ".resx", ".erb", ".cshtml", ".razor", ".jsp", ".hbs", ".ejs", ".astro":
		return dialect{markup: true}
	case ".md", ".txt":
		return dialect{}
	}
	return dialect{slashes: true}
}

type lexer struct {
	dialect
	text   string
	tokens []token
	line   int
	first  bool
}

// lex divides a text into tokens. It never fails: a quote that its line does not close is a mark.
func lex(text string, d dialect) []token {
	l := lexer{dialect: d, text: text, tokens: make([]token, 0, len(text)/5), line: 1, first: true}
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == '\n':
			l.line, l.first = l.line+1, true
			at++
		case c <= ' ':
			at++
		case ascii.IsDigit(c):
			at = l.add(numberToken, at, numberEnd(text, at))
		case inName(c):
			at = l.add(nameToken, at, nameEnd(text, at))
		default:
			at = l.mark(at)
		}
	}
	return l.tokens
}

func (l *lexer) add(kind tokenKind, start, end int) int {
	l.tokens = append(l.tokens, token{kind: kind, start: start, end: end, line: l.line, first: l.first})
	if l.first = false; kind == stringToken || kind == commentToken {
		l.line += strings.Count(l.text[start:end], "\n")
	}
	return end
}

func (l *lexer) mark(at int) int {
	rest := l.text[at:]
	if length := l.commentLength(at); length > 0 {
		return l.add(commentToken, at, at+length)
	}
	switch rest[0] {
	case '"', '\'', '`':
		return l.quoted(at)
	case '/':
		if length := l.regexpLength(at); length > 0 {
			return l.add(stringToken, at+1, at+length) + 1
		}
	case '>', '}':
		if length := l.markupLength(at); length > 0 {
			return l.add(stringToken, l.add(markToken, at, at+1), at+1+length)
		}
	}
	return l.add(markToken, at, at+1)
}

func (l *lexer) commentLength(at int) int {
	rest := l.text[at:]
	upTo := func(closer string) int {
		if end := strings.Index(rest[1:], closer); end >= 0 {
			return 1 + end + len(strings.TrimSpace(closer))
		}
		return len(rest)
	}
	afterSpace := at == 0 || l.text[at-1] <= ' '
	switch {
	case l.slashes && strings.HasPrefix(rest, "//") && (afterSpace || l.text[at-1] != ':' && l.text[at-1] != '\\'),
		l.hash && rest[0] == '#' && afterSpace, l.dashes && strings.HasPrefix(rest, "--"):
		return upTo("\n")
	case l.slashes && strings.HasPrefix(rest, "/*") && (afterSpace || !inName(l.text[at-1])):
		return upTo("*/")
	case l.markup && strings.HasPrefix(rest, "<!--"):
		return upTo("-->")
	}
	return 0
}

func (l *lexer) quoted(at int) int {
	rest, quote := l.text[at:], l.text[at]
	if len(rest) > 3 && rest[1] == quote && rest[2] == quote {
		if length := strings.Index(rest[3:], rest[:3]); length >= 0 {
			kind := stringToken
			if l.first && l.indented {
				kind = commentToken // a docstring
			}
			return l.add(kind, at+3, at+3+length) + 3
		}
	}
	for i := 1; i < len(rest) && (rest[i] != '\n' || quote == '`' && l.slashes); i++ {
		switch {
		case rest[i] == '\\' && (quote != '`' || l.regexps):
			i++
		case rest[i] == quote:
			return l.add(stringToken, at+1, at+i) + 1
		}
	}
	return l.add(markToken, at, at+1)
}

// regexpLength returns where the slash that closes a regular expression stands, or 0.
func (l *lexer) regexpLength(at int) int {
	if !l.regexps || len(l.tokens) == 0 {
		return 0
	}
	if last := l.tokens[len(l.tokens)-1]; last.kind != markToken || !strings.ContainsRune("(,=:!&|?[{;", rune(l.text[last.start])) {
		return 0
	}
	inClass := false
	for i := at + 1; i < len(l.text) && l.text[i] != '\n'; i++ {
		switch c := l.text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i - at
		}
	}
	return 0
}

// markupLength returns the length of the text for people that follows a tag or a filled-in value, or 0.
func (l *lexer) markupLength(at int) int {
	if !l.markup || at == 0 || l.text[at] == '>' && (l.text[at-1] == '=' || l.text[at-1] == ' ' && !l.first) {
		return 0
	}
	rest := l.text[at+1:]
	end := strings.IndexAny(rest, "<>{}=")
	if end <= 0 || rest[end] != '<' && (rest[end] != '{' || l.text[at] != '>') {
		return 0
	}
	text := strings.TrimSpace(rest[:end])
	if text == "" || strings.ContainsRune("(),;[|:", rune(text[0])) || strings.HasSuffix(text, "(") || strings.Contains(text, ";\n") {
		return 0
	}
	if l.text[at] == '}' && !strings.HasPrefix(rest[end:], "</") {
		return 0
	}
	return end
}

func inName(c byte) bool { return ascii.IsAlnum(c) || c == '_' || c >= 0x80 }

func nameEnd(text string, at int) int {
	for at < len(text) && inName(text[at]) {
		at++
	}
	return at
}

func numberEnd(text string, at int) int {
	if at = nameEnd(text, at); at+1 < len(text) && text[at] == '.' && ascii.IsDigit(text[at+1]) {
		return numberEnd(text, at+1)
	}
	return at
}

// stream is the tokens of a file, with ways to look around in them.
type stream struct {
	text   string
	tokens []token
}

func (s *stream) kind(i int) tokenKind {
	if i < 0 || i >= len(s.tokens) {
		return 0
	}
	return s.tokens[i].kind
}

// at returns a name, number or mark; "" for any other token.
func (s *stream) at(i int) string {
	if kind := s.kind(i); kind == 0 || kind == stringToken || kind == commentToken {
		return ""
	}
	return s.text[s.tokens[i].start:s.tokens[i].end]
}

// lineStart returns the first token of the line that holds a token, or one far enough back in a very long line.
func (s *stream) lineStart(i int) int {
	const farthest = 60
	start := i
	for start > 0 && !s.tokens[start].first && i-start < farthest {
		start--
	}
	return start
}

// partners returns, for each bracket, the index of the one that opens or closes it; -1 where there is none.
func (s *stream) partners() []int32 {
	partners := make([]int32, len(s.tokens))
	var open [3][]int32
	for i, t := range s.tokens {
		partners[i] = -1
		if t.kind != markToken {
			continue
		}
		switch which := strings.IndexByte("([{)]}", s.text[t.start]); {
		case which < 0:
		case which < 3:
			open[which] = append(open[which], int32(i))
		case len(open[which-3]) > 0:
			last := len(open[which-3]) - 1
			partners[i], partners[open[which-3][last]] = open[which-3][last], int32(i)
			open[which-3] = open[which-3][:last]
		}
	}
	return partners
}
