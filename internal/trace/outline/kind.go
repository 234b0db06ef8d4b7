// Package outline finds the tests of a source file and the tasks of a task list, in any language,
// from their declarations and indentation. It parses no language, so it never fails on one.
package outline

import (
	"path"
	"slices"
	"strings"
)

// IsDocument reports whether a file is prose or data, and so neither builds nor tests anything.
func IsDocument(name string) bool {
	switch extension := strings.ToLower(path.Ext(name)); {
	case documentExtensions.Has(extension):
		return path.Base(name) != "CMakeLists.txt"
	case extension == "":
		return path.Base(name) == strings.ToUpper(path.Base(name)) // README, CHANGELOG
	}
	return false
}

// IsDescription reports the languages that describe data or an interface.
func IsDescription(name string) bool { return descriptionExtensions.Has(path.Ext(name)) }

// IsTestFile reports whether a file's name or folder says that it holds tests.
func IsTestFile(name string) bool {
	extension := path.Ext(name)
	base := strings.TrimSuffix(path.Base(name), extension)
	switch extension {
	case ".go":
		return strings.HasSuffix(base, "_test")
	case ".feature", ".bats", ".robot", ".txtar":
		return true
	}
	words := strings.FieldsFunc(base, func(r rune) bool { return r == '_' || r == '.' || r == '-' })
	if len(words) > 0 && (words[0] == "test" || isTestWord(words[len(words)-1], len(words) > 1)) {
		return true
	}
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return isTestWord(folder, false) || folder == "__tests__" || folder == "e2e"
	})
}

func isTestWord(word string, isSuffix bool) bool {
	switch word {
	case "test", "tests":
		return true
	case "spec", "cy", "unittest":
		return isSuffix
	}
	return strings.HasSuffix(word, "Test") || strings.HasSuffix(word, "Tests")
}
