//go:build cgo

package parse

import (
	"context"
	"regexp"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/source"
)

// HasTreeSitter reports whether this build reads the languages other than Go.
const HasTreeSitter = true

func grammar(path string, language tree.Language) *sitter.Language {
	switch {
	case language == tree.Python:
		return python.GetLanguage()
	case language == tree.Java:
		return java.GetLanguage()
	case language == tree.C:
		return c.GetLanguage()
	case language == tree.CSharp:
		return csharp.GetLanguage()
	case language == tree.Rust:
		return rust.GetLanguage()
	case language == tree.JavaScript:
		return javascript.GetLanguage()
	case strings.HasSuffix(path, ".tsx"):
		return tsx.GetLanguage()
	}
	return typescript.GetLanguage()
}

// concreteTree parses a file and copies its tree out of C memory. damaged is the offset of the first error, or -1.
func concreteTree(f *source.File, language tree.Language) (root *concrete, damaged int, err error) {
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(grammar(f.Path, language))
	parsed, err := parser.ParseCtx(context.Background(), nil, forGrammar(f.Text, language))
	if err != nil {
		return nil, 0, source.Errorf(f.Path, 0, "cannot be parsed: %w", err)
	}
	defer parsed.Close()
	cursor := sitter.NewTreeCursor(parsed.RootNode())
	defer cursor.Close()
	copier := copier{cursor: cursor, text: f.Text, symbols: map[sitter.Symbol]concrete{}, damaged: -1,
		hasError: parsed.RootNode().HasError()}
	root = copier.copy(0)
	return root, copier.damaged, nil
}

type copier struct {
	cursor *sitter.TreeCursor
	text   string
	// symbols spares two calls into C for each node.
	symbols  map[sitter.Symbol]concrete
	hasError bool
	damaged  int
}

func (c *copier) copy(depth int) *concrete {
	node := c.cursor.CurrentNode()
	symbol := node.Symbol()
	n, known := c.symbols[symbol]
	if !known {
		n = concrete{kind: node.Type(), named: node.IsNamed()}
		c.symbols[symbol] = n
	}
	if c.hasError && c.damaged < 0 && (n.kind == "ERROR" || depth == deepest || node.IsMissing()) {
		c.damaged = int(node.StartByte())
	}
	if depth > 0 && len(n.kind) == 1 && strings.ContainsAny(n.kind, "(){}[],;.:") {
		return nil
	}
	n.start = min(int(node.StartByte()), len(c.text))
	n.text = c.text[n.start:max(n.start, min(int(node.EndByte()), len(c.text)))]
	n.field = c.cursor.CurrentFieldName()
	if n.named && depth < deepest && c.cursor.GoToFirstChild() {
		for more := true; more; more = c.cursor.GoToNextSibling() {
			if kid := c.copy(depth + 1); kid != nil {
				n.kids = append(n.kids, kid)
			}
		}
		c.cursor.GoToParent()
	}
	return &n
}

// forGrammar returns the text that is parsed. It keeps every offset, so that names are still read from the file's own text.
func forGrammar(text string, language tree.Language) []byte {
	text = withLineFeeds(text)
	data := []byte(text)
	if !language.IsScript() {
		return withOlderSyntax(data, language)
	}
	// Where no semicolon ends the line before, the grammars take a name such as in_stock for a keyword. A capital stops that.
	offset := 0
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " \t")
		for _, keyword := range []string{"in", "instanceof", "abstract"} {
			if rest, ok := strings.CutPrefix(code, keyword); ok && rest != "" && strings.ContainsRune("_$:?0123456789", rune(rest[0])) {
				data[offset+len(line)-len(code)] -= 'a' - 'A'
			}
		}
		offset += len(line)
	}
	return data
}

// newerSyntax is what the grammars predate, and can do without: its first group is blanked.
var newerSyntax = sync.OnceValue(func() map[tree.Language]*regexp.Regexp {
	return map[tree.Language]*regexp.Regexp{
		tree.Rust:   regexp.MustCompile(`\b(async) (?:move )?\|`),
		tree.Python: regexp.MustCompile(`\bexcept [\w.]+((?:, *[\w.]+){2,}):`),
	}
})

func withOlderSyntax(data []byte, language tree.Language) []byte {
	if pattern := newerSyntax()[language]; pattern != nil {
		for _, at := range pattern.FindAllSubmatchIndex(data, -1) {
			copy(data[at[2]:at[3]], strings.Repeat(" ", at[3]-at[2]))
		}
	}
	return data
}

// withLineFeeds keeps every offset, and ends each line as the grammars expect.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}
