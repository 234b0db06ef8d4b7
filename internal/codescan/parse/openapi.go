package parse

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	yamlparser "github.com/goccy/go-yaml/parser"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/source"
)

// IsData reports whether a file's name is that of YAML or JSON, which may hold an OpenAPI description.
func IsData(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".yaml" || ext == ".yml" || ext == ".json"
}

var versionKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^["']?|")(openapi|swagger)["']? *: *["']?[23]`) })

// LooksLikeOpenAPI reports whether YAML or JSON has the key that gives a description's version.
func LooksLikeOpenAPI(text string) bool {
	return versionKey().MatchString(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r", "\n"))
}

// OpenAPI lowers an OpenAPI or Swagger description to one object. It returns nil for any other YAML or JSON.
func OpenAPI(f *source.File) (*tree.File, error) {
	if !LooksLikeOpenAPI(f.Text) {
		return nil, nil
	}
	if isTooDeep(f.Text) {
		return nil, source.Errorf(f.Path, 0, "is nested too deeply to be read as OpenAPI")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.Text)
	parsed, err := yamlparser.ParseBytes([]byte(text), 0, yamlparser.AllowDuplicateMapKey())
	if cause := yaml.Error(nil); errors.As(err, &cause) && cause.GetToken() != nil {
		return nil, source.Errorf(f.Path, cause.GetToken().Position.Line, "cannot be parsed as OpenAPI: %s", cause.GetMessage())
	} else if err != nil || len(parsed.Docs) == 0 {
		return nil, source.Errorf(f.Path, 0, "cannot be parsed as OpenAPI")
	}
	whole := yamlValue(parsed.Docs[0].Body, 0)
	if whole.Field("openapi", "swagger") == nil || whole.Field("paths") == nil {
		return nil, nil
	}
	return &tree.File{Path: f.Path, Language: tree.OpenAPI, Root: whole.Derive(tree.Block, "", whole)}, nil
}

func isTooDeep(text string) bool {
	return strings.Contains(text, strings.Repeat("[", deepest)) || strings.Count(text, "{")-strings.Count(text, "}") > deepest
}

func yamlValue(from ast.Node, depth int) *tree.Node {
	if from == nil || from.GetToken() == nil || depth > deepest {
		return &tree.Node{}
	}
	line := int32(from.GetToken().Position.Line)
	n := &tree.Node{Kind: tree.String, Text: from.GetToken().Value, Line: line, End: line}
	add := func(kid ast.Node) {
		n.Kids = append(n.Kids, yamlValue(kid, depth+1))
		n.End = max(n.End, n.LastKid().End)
	}
	switch from := from.(type) {
	case *ast.MappingNode:
		n.Kind, n.Text = tree.Object, ""
		for _, pair := range from.Values {
			add(pair)
		}
	case *ast.MappingValueNode:
		n.Kind, n.Text = tree.Pair, yamlValue(from.Key, depth+1).Text
		add(from.Value)
	case *ast.SequenceNode:
		n.Kind, n.Text = tree.List, ""
		for _, item := range from.Values {
			add(item)
		}
	case *ast.AnchorNode:
		return yamlValue(from.Value, depth+1)
	case *ast.LiteralNode:
		n.Text = from.Value.Value
	case *ast.IntegerNode, *ast.FloatNode:
		n.Kind = tree.Number
	case *ast.BoolNode:
		n.Kind = tree.Bool
	case *ast.StringNode:
	default:
		n.Kind, n.Text = tree.Other, ""
	}
	return n
}
