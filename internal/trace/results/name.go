package results

import (
	"strings"
	"unicode"
)

// keys returns the names that a result may have in the source: each part of "Suite > test[case]", and each start of it.
func keys(name string) []string {
	found, start := []string{words(name)}, 0
	for i := 0; i < len(name) && len(found) < 64; i++ {
		for _, separator := range [...]string{"/", "[", "(", ".", "::", " > ", " › ", " - ", " -- ", " #", " with data set"} {
			if strings.HasPrefix(name[i:], separator) {
				found = append(found, words(name[start:i]), words(name[:i]), words(name[i:]))
				start = i + len(separator)
				i = start - 1
				break
			}
		}
	}
	return found
}

// isRunOf reports whether a result has just this name, give or take the "[case]" or " #2" of a repeated run.
func isRunOf(name, key string) bool {
	plain, _, _ := strings.Cut(name, "[")
	plain, _, _ = strings.Cut(plain, " #")
	return words(name) == key || words(plain) == key
}

// literalParts returns the words of a name, in runs between its placeholders.
func literalParts(name string) []string {
	var parts []string
	for name != "" {
		start := strings.IndexAny(name, "%$<{")
		if start < 0 {
			start = len(name)
		}
		if part := words(name[:start]); part != " " {
			parts = append(parts, part)
		}
		end := strings.IndexAny(name[start:], " >}")
		if end < 0 {
			break
		}
		name = name[start+end+1:]
	}
	return parts
}

func containsInOrder(text string, parts []string) bool {
	for _, part := range parts {
		i := strings.Index(text, part)
		if i < 0 {
			return false
		}
		text = text[i+len(part)-1:]
	}
	return true
}

// words returns the words of a name in lower case, with a space on both sides of each.
func words(name string) string {
	out := append(make([]byte, 0, len(name)+2), ' ')
	for _, r := range name + " " {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			out = append(out, string(unicode.ToLower(r))...)
		} else if out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	return string(out)
}
