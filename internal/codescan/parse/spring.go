package parse

import (
	"path"
	"strings"

	yamlparser "github.com/goccy/go-yaml/parser"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/source"
)

// IsSpringConfiguration reports whether a file is where, and of a kind that, Spring Boot reads its configuration from.
func IsSpringConfiguration(name string) bool {
	isKind := words.In(path.Ext(name), ".yml .yaml") || path.Base(name) == "application.properties"
	return isKind && strings.Contains("/"+name, "/src/main/resources/")
}

// Paths returns the properties of Spring Boot's configuration that are fixed paths, with the context path under tree.ContextPath.
// Of several YAML documents it reads the first, as the others are for profiles.
func Paths(f *source.File) map[string]string {
	paths := map[string]string{}
	take := func(key, value string) {
		if words.In(key, "@context-path-keys") {
			key = tree.ContextPath
		}
		if strings.HasPrefix(value, "/") && !strings.Contains(value, "${") && !words.Split(key).IsSecret() {
			paths[key] = value
		}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.Text)
	if !IsData(f.Path) {
		for line := range strings.Lines(text) {
			key, value, _ := strings.Cut(line, "=")
			take(strings.TrimSpace(key), strings.TrimSpace(value))
		}
		return paths
	}
	if isTooDeep(text) {
		return nil
	}
	var visit func(object *tree.Node, above string)
	visit = func(object *tree.Node, above string) {
		for _, pair := range object.Kids {
			if pair.Is(tree.Pair) {
				take(above+pair.Text, pair.Kid(0).Text)
				visit(pair.Kid(0), above+pair.Text+".")
			}
		}
	}
	if parsed, err := yamlparser.ParseBytes([]byte(text), 0, yamlparser.AllowDuplicateMapKey()); err == nil && len(parsed.Docs) > 0 {
		visit(yamlValue(parsed.Docs[0].Body, 0), "")
	}
	return paths
}
