// Package yamlfile parses the small YAML files that people write, within limits.
package yamlfile

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/earsmith/earsmith/internal/source"
)

// These keep other files away from the YAML parser, whose memory grows with the square of the depth.
const (
	maxSize  = 1 << 20
	maxDepth = 50
)

// Parse reads the YAML that a file opens with, which is all of its text or its front matter.
func Parse(path, text string) (*ast.File, error) {
	if len(text) > maxSize {
		return nil, source.Errorf(path, 0, "the YAML may be at most %d MiB", maxSize>>20)
	}
	tokens := lexer.Tokenize(text)
	if line := tooDeep(tokens); line > 0 {
		return nil, source.Errorf(path, line, "the YAML is nested more than %d deep", maxDepth)
	}
	tree, err := parser.Parse(tokens, 0)
	if syntaxErr, ok := errors.AsType[yaml.Error](err); ok && syntaxErr.GetToken() != nil {
		return nil, source.Errorf(path, syntaxErr.GetToken().Position.Line, "this is not valid YAML: %s", syntaxErr.GetMessage())
	} else if err != nil {
		return nil, source.ErrorIn(path, err)
	}
	return tree, nil
}

// tooDeep returns the line on which brackets, or the list marks of one line, pass maxDepth; 0 if they never do.
func tooDeep(tokens token.Tokens) int {
	brackets, marks, line := 0, 0, 0
	for _, t := range tokens {
		if t.Position.Line != line {
			marks, line = 0, t.Position.Line
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			marks++
		default:
		}
		if brackets+marks > maxDepth {
			return line
		}
	}
	return 0
}
