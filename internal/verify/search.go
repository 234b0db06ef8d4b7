package verify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// sighting is where a fact was found. It has no file where that is only the name of a file or folder.
type sighting struct {
	file *codebase.File
	// isOnly says that no other file of the product has it.
	isOnly bool
}

// home returns the one file of the product that has the fact, or nil.
func (s *sighting) home() *codebase.File {
	if s.isOnly {
		return s.file
	}
	return nil
}

// isStyle reports that what was found is likely a variable of CSS.
func (s *sighting) isStyle() bool {
	return s.file != nil && (strings.HasSuffix(s.file.Path, "css") || strings.Contains(s.file.Text, "var(--"))
}

// find looks for a fact that is no figure, in any spelling that code could give it. It returns nil if there is none.
func (p *Project) find(f fact.Fact) *sighting {
	key := string(f.Kind) + " " + f.Text
	found, known := p.sightings[key]
	if known {
		return found
	}
	switch f.Kind {
	case fact.Message:
		found = p.findMessage(f.Text)
	case fact.Route:
		found = p.findRoute(f.Text)
	case fact.Flag:
		found = p.findFlag(f.Text)
	case fact.File:
		found = p.findName(path.Base(f.Text))
	default:
		found = p.findName(f.Text)
	}
	if p.sightings == nil {
		p.sightings = map[string]*sighting{}
	}
	p.sightings[key] = found
	return found
}

// first returns a file that has the words of a text and passes a test: one of the product's, if it can.
func (p *Project) first(words string, passes func(*codebase.File) bool) *sighting {
	var found *sighting
	for f := range p.Index.Holders(words) {
		if found != nil && f.Role != codebase.Product || passes != nil && !passes(f) {
			continue
		}
		if found != nil && found.isOnly {
			found.isOnly = false
			break
		}
		found = &sighting{file: f, isOnly: f.Role == codebase.Product}
	}
	return found
}

func (p *Project) verbatim(text string) *sighting {
	lower := strings.ToLower(text)
	return p.first(text, func(f *codebase.File) bool {
		return strings.Contains(f.Text, text) || strings.Contains(strings.ToLower(f.Text), lower)
	})
}

func (p *Project) findName(name string) *sighting {
	name = strings.Trim(name, ".@/")
	if found := p.verbatim(name); found != nil {
		return found
	}
	if found := p.first(codebase.Key(name), isNoTest); found != nil && !strings.ContainsAny(name, "./") {
		return found
	}
	if slices.ContainsFunc(p.Paths, func(file string) bool { return strings.Contains(file, name) }) {
		return new(sighting)
	}
	if cut := strings.LastIndexByte(name, '_'); strings.Count(name, "_") > 2 && metricSuffixes.Has(name[cut+1:]) {
		if found := p.verbatim(`"` + name[:cut] + `"`); found != nil {
			return found
		}
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '/' })
	if len(parts) < 2 {
		return p.findPrefixed(name)
	}
	// Code calls a method on a value, and need never name the value's type.
	if len(parts) == 2 && parts[0][0] < 'a' && parts[1][0] >= 'a' && len(words.Split(parts[1])) > 1 && !strings.Contains(name, "/") {
		return p.findName(parts[1])
	}
	// A member or a key is written in parts, and a version is not.
	isMissing := func(part string) bool { return len(part) > 2 && p.findName(part) == nil }
	if strings.ContainsAny(name, "0123456789") || slices.ContainsFunc(parts, isMissing) {
		return nil
	}
	return new(sighting)
}

// findPrefixed finds a name that the code puts together from a prefix and the rest, as APP_PORT from "APP_" and port.
func (p *Project) findPrefixed(name string) *sighting {
	for i := range len(name) {
		if name[i] != '_' && name[i] != '-' {
			continue
		}
		prefix, isUpper := name[:i], name == strings.ToUpper(name)
		opens := func(t codebase.Text) bool {
			rest, joined := strings.CutPrefix(t.String(), name[:i+1])
			if t.String() == prefix && isUpper {
				line := strings.ToLower(t.File.Slice(t.File.LineAt(t.Start)))
				return strings.Contains(line, "prefix") || strings.Contains(line, "env")
			}
			return joined && (rest == "" || strings.ContainsAny(rest[:1], "{$%"))
		}
		found := p.first(prefix, func(f *codebase.File) bool { return slices.ContainsFunc(f.Texts, opens) })
		if found != nil && p.findName(name[i+1:]) != nil {
			return found
		}
	}
	return nil
}

// findFlag also knows the libraries that take a flag's name without its dashes, or make it from a parameter or field.
func (p *Project) findFlag(flag string) *sighting {
	name := strings.TrimPrefix(flag, "--")
	if found := p.verbatim(flag); found != nil || name == "help" || name == "version" {
		return cmp.Or(found, new(sighting))
	}
	found := p.first(codebase.Key(name), func(f *codebase.File) bool { return declaresFlag(f, name) })
	if found == nil {
		found = p.first(name, func(f *codebase.File) bool {
			return slices.ContainsFunc(f.Texts, func(t codebase.Text) bool { return t.String() == name && isOnFlagLine(t) })
		})
	}
	if positive, ok := strings.CutPrefix(name, "no-"); found == nil && ok {
		return p.findFlag("--" + positive)
	}
	return found
}

// declaresFlag reports a parameter or field from which a library makes a flag, unless the flag is spelt out beside it.
func declaresFlag(f *codebase.File, flag string) bool {
	// A program that reads its arguments and spells out no flag must get them from names.
	derives := strings.Contains(f.Text, "args.") && !strings.Contains(f.Text, `"--`) && !strings.Contains(f.Text, `'--`)
	declares := false
	for offset, word := range codebase.Atoms(f.Text) {
		derives = derives || flagLibraries.Has(strings.ToLower(word))
		if declares || len(word) < len(flag)-3 || codebase.Key(word) != codebase.Key(flag) || f.InComment(offset) {
			continue
		}
		line := f.LineAt(offset)
		opensLine := !strings.ContainsAny(strings.TrimSuffix(f.Text[line.Start:offset], "argv."), `.="'`)
		rest, _, _ := strings.Cut(f.Text[offset:min(offset+200, len(f.Text))], ")")
		declares = opensLine && !strings.Contains(rest, `"--`) && !strings.HasPrefix(f.Text[offset+len(word):], ".")
	}
	return derives && declares
}

func isOnFlagLine(t codebase.Text) bool {
	return slices.ContainsFunc(words.Split(t.File.Text[t.File.LineAt(t.Start).Start:t.Start]), flagCalls.Has)
}

// findRoute wants each fixed part of a path in some path of the code, since routers are mounted in pieces, or as a folder.
func (p *Project) findRoute(route string) *sighting {
	found := new(sighting)
	for segment := range strings.SplitSeq(route, "/") {
		if segment == "" || strings.ContainsAny(segment, "{:<[*.") || strings.ContainsAny(segment, "0123456789") {
			continue
		}
		here := p.first(segment, func(f *codebase.File) bool {
			return slices.ContainsFunc(f.Texts, func(t codebase.Text) bool { return isPathWith(t, segment) }) ||
				strings.Contains(strings.ToLower(f.Text), segment+"controller") ||
				f.Role == codebase.Data && strings.Contains(f.Text, " /"+segment)
		})
		if here == nil && !slices.ContainsFunc(p.Paths, func(file string) bool { return isRoutedFile(file, segment) }) {
			return nil
		}
		found = cmp.Or(here, found)
	}
	return found
}

// isPathWith reports whether a string is a URL's path, or a piece of one, with a segment. What is imported is not.
func isPathWith(t codebase.Text, segment string) bool {
	text := t.String()
	if !strings.Contains(text, segment) || strings.HasPrefix(text, ".") || strings.HasPrefix(text, "@") {
		return false
	}
	if text == segment {
		before := t.File.Slice(source.Span{Start: t.File.LineAt(t.Start).Start, End: t.Start})
		return routeCalls.Has(words.Split(strings.TrimSuffix(before, `r"`)).Last())
	}
	segments := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/?#^$ ", r) })
	return slices.Contains(segments, segment) && (strings.Contains(text, "/"+segment) || strings.Contains(text, segment+"/"))
}

// isRoutedFile knows the frameworks that take a route from a file's place: app/login/page.tsx, pages/login.vue.
func isRoutedFile(file, segment string) bool {
	stem := strings.TrimSuffix(file, path.Ext(file))
	folders := strings.Split(stem, "/")
	byPlace := routedFiles.Has(path.Base(stem)) || slices.ContainsFunc(folders, routedFolders.Has)
	return byPlace && slices.Contains(folders, segment)
}

func isNoTest(f *codebase.File) bool { return f.Role != codebase.Tests }

// lacksSubmodule reports a submodule that is not checked out, which may hold anything.
func (p *Project) lacksSubmodule() bool {
	for f := range p.Index.Holders("submodule path") {
		if path.Base(f.Path) != ".gitmodules" {
			continue
		}
		for line := range strings.Lines(f.Text) {
			key, folder, _ := strings.Cut(line, "=")
			isWithin := func(file string) bool { return strings.Contains(file, strings.TrimSpace(folder)+"/") }
			if strings.TrimSpace(key) == "path" && !slices.ContainsFunc(p.Paths, isWithin) {
				return true
			}
		}
	}
	return false
}
