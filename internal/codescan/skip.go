package codescan

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/parse"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// IsSource reports whether a file's name is that of source code, in any language.
func IsSource(name string) bool {
	language, _ := parse.Language(path.Base(name))
	return language != ""
}

// IsOpenAPI reports whether a file is meant as an OpenAPI description. read is only called for YAML and JSON.
func IsOpenAPI(name string, read func(name string) ([]byte, error)) bool {
	if !parse.IsData(name) {
		return false
	}
	data, _ := read(name)
	return parse.LooksLikeOpenAPI(string(data))
}

// Wants reports whether a file or folder may hold the product's own code: it is no test, example, dependency or build output.
// name is relative to the codebase's folder.
func Wants(name string, isDir bool) bool {
	base := path.Base(name)
	if strings.HasPrefix(base, ".") {
		return false
	}
	if isDir {
		// Below src/main a folder is a part of a package's name, as in com.example, and below these a part of a route.
		isName := slices.ContainsFunc([]string{"/src/main/java/", "/app/api/", "/pages/api/"}, func(above string) bool {
			return strings.Contains("/"+name, above)
		})
		parts := words.Split(base)
		return base != "__tests__" && !words.In(name, "@helper-folders") &&
			(isName || !words.In(strings.ToLower(base), "@foreign-folders") && !isTestName(parts))
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	parts := words.Split(stem)
	switch {
	case parse.IsSpringConfiguration(name), parse.IsLauncher(name):
		return true
	case base == "build.rs" && !strings.Contains(name, "src/"):
		return false
	case parse.IsData(base):
		isPlanned := strings.Contains("/"+name, "/specs/") && path.Base(path.Dir(name)) == "contracts" // Spec Kit's, of a feature to come
		return !isPlanned && (parts.Has("openapi swagger") || parts.Has("api") && parts.Only("api open spec v1 v2 v3"))
	case words.In(strings.TrimPrefix(path.Ext(stem), "."), "@foreign-infixes"), words.In(parts.Last(), "pb2 gen") && len(parts) > 1:
		return false
	case path.Ext(stem) == ".config" && !strings.Contains(name, "src/"):
		return false // a build tool's
	case strings.HasSuffix(stem, "IT") && path.Ext(base) == ".java", strings.HasSuffix(stem, "_pb2_grpc"):
		return false
	}
	// A class such as TestController serves tests, where test_controller.py is one.
	isTest := words.In(parts.Last(), "test tests") || words.In(parts.First(), "test fuzz e2e") && !parts.Has("controller service") ||
		strings.HasPrefix(stem, "test_")
	return IsSource(base) && !isTest && !words.In(stem, "conftest bench benchmarks seed setup")
}

func isTestName(parts words.Name) bool {
	return words.In(parts.First(), "@test-words") || words.In(parts.Last(), "@test-words")
}

// isTest reports whether a file imports a framework for tests, as tests and their helpers do wherever they are kept.
func isTest(file *tree.File) bool {
	required := file.Root.Find(func(n *tree.Node) bool {
		return n.Is(tree.Call) && n.Last() == "require" && n.Arg(0).Is(tree.String) && words.In(n.Arg(0).Text, "@test-libraries")
	})
	return required != nil || slices.ContainsFunc(file.Imports, func(imported tree.Import) bool {
		parts := strings.SplitN(strings.TrimPrefix(imported.From, "@"), ".", 3)
		return words.In(parts[0], "@test-libraries") || words.In(strings.Join(parts[:min(len(parts), 2)], "."), "@test-libraries")
	})
}

// isGenerated reports whether a file says that a tool wrote it, is minified, or is Go that no release is built with.
func isGenerated(text string) bool {
	const headSize, minifiedLine = 1500, 500
	for line := range strings.Lines(text[:min(len(text), headSize)]) {
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" || !strings.ContainsRune(`/*#"`, rune(line[0])) {
			continue
		}
		forbids := strings.Contains(line, "do not edit") || strings.Contains(line, "do not modify")
		tag, isConstraint := strings.CutPrefix(line, "//go:build ")
		if strings.Contains(line, "generated") && forbids || strings.Contains(line, "@generated") ||
			isConstraint && words.In(tag, "@foreign-build-tags") ||
			strings.Contains(line, "file") && (strings.Contains(line, "auto-generated") ||
				strings.Contains(line, "automatically generated")) {
			return true
		}
	}
	return len(text) > 10*minifiedLine && len(text)/(strings.Count(text, "\n")+strings.Count(text, "\r")+1) > minifiedLine
}
