package codescan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// SystemName returns the system's name from the README or the manifest in a codebase's folder, which read gives the files of.
// Without either it guesses from the folder's name, and source is "".
func SystemName(folder string, read func(name string) ([]byte, error)) (name, source string) {
	identifier, manifest := manifestName(read)
	readme, _ := read("README.md")
	head := string(readme[:min(len(readme), 4000)])
	// A manifest's name that neither the folder nor the README knows is left over from a template.
	title := titleOf(head)
	isStale := !resembles(folder, identifier) && !resembles(head, identifier)
	isCoined := title != "" && !english.Lookup(strings.ToLower(title)).Known()
	if resembles(title, identifier) || resembles(title, folder) || isStale && isCoined {
		return title, "README.md"
	}
	if identifier != "" && (!isStale || titled(folder, head) == "") {
		return cmp.Or(titled(identifier, head), spoken(identifier)), manifest
	}
	if name = titled(folder, head); name != "" {
		return name, "README.md"
	}
	return cmp.Or(spoken(folder), "system"), ""
}

// manifestName returns the name that a manifest gives a project, unless that is the one which its template came with.
func manifestName(read func(name string) ([]byte, error)) (identifier, manifest string) {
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
			if identifier = withoutTooling(kind.name(data)); spoken(identifier) != "" {
				return identifier, kind.file
			}
		}
	}
	return "", ""
}

var (
	heading    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\x{feff}?# +(.*)|<h1[^>]*>(.*)|^##|^` + "```") })
	decoration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[?!\[.*|<[^>]*>|:\w+:|[*#$]|[^\pL\pN\pP |]`) })
	tagline    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` [-–—|] .*|[:(].*`) })
)

// titleOf returns the first heading of a README if it is a proper name, less its pictures and its tagline. Else it is "".
func titleOf(readme string) string {
	const longest = 5
	found := heading().FindStringSubmatch(readme)
	if found == nil {
		return ""
	}
	fields := strings.Fields(tagline().ReplaceAllString(decoration().ReplaceAllString(found[1]+found[2], ""), ""))
	title := strings.TrimSuffix(strings.TrimSuffix(strings.Join(fields, " "), " Repository"), " Monorepo")
	isProper := !slices.ContainsFunc(fields, func(word string) bool { return word == strings.ToLower(word) })
	isIdentifier := len(fields) == 1 && strings.Contains(title, "-")
	if !isProper || isIdentifier || len(fields) > longest || strings.ContainsAny(title, "[/,.!?+_") || spoken(title) == "" {
		return ""
	}
	return title
}

// resembles reports whether a title holds a word of an identifier.
func resembles(title, identifier string) bool {
	key := strings.Join(strings.FieldsFunc(strings.ToLower(title), isSeparator), "")
	return slices.ContainsFunc(words.Split(identifier).Without("@no-names"), func(word string) bool {
		return len(word) > 2 && strings.Contains(key, word)
	})
}

// withoutTooling returns the product's part of the name of a manifest that only serves its tests or its workspace.
func withoutTooling(identifier string) string {
	for suffix := range strings.FieldsSeq("-test-automation -tests -e2e -monorepo -workspace -root -parent -frontend") {
		identifier = strings.TrimSuffix(identifier, suffix)
	}
	return identifier
}

// titled returns a name as the README writes it, "Baby Buddy" for babybuddy, or "" if it does not give it capitals.
func titled(identifier, readme string) string {
	const longest = 4
	key := strings.Join(strings.FieldsFunc(strings.ToLower(identifier), isSeparator), "")
	fields := strings.FieldsFunc(readme, func(r rune) bool { return isSeparator(unicode.ToLower(r)) })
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

// spoken turns "parcel-locker" into "parcel locker", and a name that is no everyday noun into a proper one. It is "" for no name.
func spoken(identifier string) string {
	fields := strings.FieldsFunc(identifier, func(r rune) bool { return isSeparator(unicode.ToLower(r)) })
	name := words.Name(strings.Fields(strings.ToLower(strings.Join(fields, " "))))
	if len(name) == 0 || len(name) > 7 || name.Only("@no-names") || name.Has("@keywords") {
		return ""
	}
	last := english.Lookup(name.Last())
	isEveryday := len(name) <= 3 && !slices.ContainsFunc(name, func(word string) bool {
		entry := english.Lookup(word)
		return !words.In(word, "@acronyms") && (!entry.Known() || entry.Likeliest() > english.Adverb)
	})
	if !isEveryday || len(name) == 1 && !last.Common() || english.Lookup(name[0]).Verbiness() > 2 {
		for i, word := range name {
			if fields[i] == word {
				fields[i] = english.Capitalise(words.Name{word}.String())
			}
		}
		return strings.Join(fields, " ")
	}
	isAgent := strings.HasSuffix(name[0], "er") || strings.HasSuffix(name[0], "or")
	if name.Plural() || last.Is(english.Gerund) || last.Known() && !last.Can(english.Noun) || len(name) == 1 && !isAgent {
		name = append(name, "system")
	}
	return name.String()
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

// Manifest reads what a codebase says of itself, for Describe: whether it is a program to run, and what its README shows.
func Manifest(read func(name string) ([]byte, error)) File {
	var npm struct {
		Bin     any
		Private bool
		Scripts struct{ Start string }
	}
	data, _ := read("package.json")
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &npm) // one that cannot be read says nothing
	readme, _ := read("README.md")
	file := File{skipped: true, readme: string(readme), isProgram: npm.Bin != nil || npm.Private || npm.Scripts.Start != ""}
	for _, name := range []string{"pyproject.toml", "setup.cfg", "setup.py"} {
		data, _ := read(name)
		for _, sign := range []string{".scripts]", "console_scripts", "scripts=", "scripts ="} {
			file.isProgram = file.isProgram || bytes.Contains(data, []byte(sign))
		}
	}
	return file
}
