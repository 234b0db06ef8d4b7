package codescan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// SystemName returns the system's name from the manifest in a codebase's folder, which read gives the files of.
// Without one it guesses from the folder's name, and manifest is "".
func SystemName(folder string, read func(name string) ([]byte, error)) (name, manifest string) {
	for _, kind := range []struct {
		file string
		name func([]byte) string
	}{
		{"go.mod", moduleName}, {"Cargo.toml", keyedName}, {"pyproject.toml", keyedName}, {"setup.cfg", keyedName},
		{"setup.py", keyedName}, {"pom.xml", artifactName},
		{"settings.gradle", keyedName}, {"settings.gradle.kts", keyedName}, {"package.json", packageName},
		{"CMakeLists.txt", projectName}, {"meson.build", projectName}, {"Makefile", keyedName},
	} {
		if data, err := read(kind.file); err == nil {
			if identifier := withoutTooling(kind.name(data)); spoken(identifier) != "" {
				return cmp.Or(titled(identifier, read), spoken(identifier)), kind.file
			}
		}
	}
	if name = titled(folder, read); name != "" {
		return name, "README.md"
	}
	if name = spoken(folder); name == "" {
		name = "system"
	}
	return name, ""
}

// withoutTooling returns the product's part of the name of a manifest that only serves its tests or its workspace.
func withoutTooling(identifier string) string {
	for suffix := range strings.FieldsSeq("-test-automation -tests -e2e -monorepo -workspace -root -parent") {
		identifier = strings.TrimSuffix(identifier, suffix)
	}
	return identifier
}

// titled returns a name as the README writes it, "Baby Buddy" for babybuddy, or "" if it does not give it capitals.
func titled(identifier string, read func(name string) ([]byte, error)) string {
	const head, longest = 4000, 4
	data, _ := read("README.md")
	key := strings.Join(strings.FieldsFunc(strings.ToLower(identifier), isSeparator), "")
	fields := strings.FieldsFunc(string(data[:min(len(data), head)]), func(r rune) bool { return isSeparator(unicode.ToLower(r)) })
	for i := range fields {
		for end := i + 1; end <= min(i+longest, len(fields)); end++ {
			isProper := !slices.ContainsFunc(fields[i:end], func(word string) bool {
				return word == strings.ToLower(word) || word == strings.ToUpper(word) && len(word) > 3
			})
			if isProper && strings.EqualFold(strings.Join(fields[i:end], ""), key) && spoken(identifier) != "" {
				return strings.Join(fields[i:end], " ")
			}
		}
	}
	return ""
}

func isSeparator(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }

// spoken turns "parcel-locker" into "parcel locker". A name that could not be a subject by itself gets a noun.
func spoken(identifier string) string {
	fields := strings.FieldsFunc(strings.ToLower(identifier), isSeparator)
	name := words.Name(fields)
	if len(name) == 0 || len(name) > 6 || name.Only("@no-names") || name.Has("@keywords") {
		return ""
	}
	if len(name) > 1 && words.In(name[0], "my our your") {
		for i, word := range fields {
			fields[i] = english.Capitalise(word) // no article can stand before it
		}
		return strings.Join(fields, " ")
	}
	last := english.Lookup(name.Last())
	if len(name) == 1 && !last.Common() && len(name[0]) > 3 && (!last.Known() || len(name[0]) > 7) {
		return english.Capitalise(name[0]) // a word of its makers' own
	}
	isAgent := strings.HasSuffix(name[0], "er") || strings.HasSuffix(name[0], "or")
	if name.Plural() && last.Known() || last.Is(english.Gerund) || last.Known() && !last.Can(english.Noun) || len(name) == 1 && !isAgent {
		fields = append(fields, "system")
	}
	return words.Name(fields).String()
}

func moduleName(data []byte) string {
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) >= 2 && fields[0] == "module" {
			module := strings.Trim(fields[1], `"`)
			if version := path.Base(module); version[0] == 'v' && strings.Trim(version[1:], "0123456789") == "" {
				module = path.Dir(module)
			}
			return path.Base(module)
		}
	}
	return ""
}

// keyedName reads the first "name = value" line of a TOML, INI, Gradle or make file.
func keyedName(data []byte) string {
	for line := range strings.Lines(string(data)) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "setup("), "=")
		if words.In(strings.TrimRight(key, " \t:?"), "name rootProject.name TARGET PROG PROGRAM BIN NAME PROJECT APP") &&
			!strings.Contains(value, "$") {
			value, _, _ = strings.Cut(strings.Trim(value, " \t\"'"), ",")
			value, _, _ = strings.Cut(value, "#")
			return strings.TrimSuffix(path.Base(strings.TrimSpace(value)), ".elf")
		}
	}
	return ""
}

func artifactName(data []byte) string {
	var project struct {
		ArtifactID string `xml:"artifactId"`
	}
	if xml.Unmarshal(data, &project) != nil {
		return ""
	}
	return project.ArtifactID
}

func packageName(data []byte) string {
	var manifest struct{ Name string }
	if json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &manifest) != nil {
		return ""
	}
	return path.Base(manifest.Name)
}

// projectName reads the project(NAME …) of CMake and Meson.
func projectName(data []byte) string {
	_, rest, _ := strings.Cut(strings.ToLower(string(data)), "project(")
	fields := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t\r\n,)", r) })
	if len(fields) == 0 || strings.Contains(fields[0], "$") {
		return ""
	}
	return fields[0]
}

// Manifest reads what a codebase's manifest says of it, for Describe: whether it is a program to run, and so no library.
func Manifest(read func(name string) ([]byte, error)) File {
	var npm struct {
		Bin     any
		Private bool
		Scripts struct{ Start string }
	}
	data, _ := read("package.json")
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &npm) // one that cannot be read says nothing
	file := File{skipped: true, isProgram: npm.Bin != nil || npm.Private || npm.Scripts.Start != ""}
	for _, name := range []string{"pyproject.toml", "setup.cfg", "setup.py"} {
		data, _ := read(name)
		for _, sign := range []string{".scripts]", "console_scripts", "scripts=", "scripts ="} {
			file.isProgram = file.isProgram || bytes.Contains(data, []byte(sign))
		}
	}
	return file
}
