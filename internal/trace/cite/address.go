package cite

import (
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// inAddress reports whether an ID is part of a URL or of a file's path. There it names something else,
// which a new number would not rename. The fragment of "spec.md#fr-1" is a citation.
func (s *scanner) inAddress(id source.Span) bool {
	const delimiters = " \t\n\"'`()<>[]{}|*"
	start, end := id.Start, id.End
	for start > max(id.Start-reach, 0) && strings.IndexByte(delimiters, s.text[start-1]) < 0 {
		start--
	}
	for end < min(id.End+reach, len(s.text)) && strings.IndexByte(delimiters+",;:#?=", s.text[end]) < 0 && s.text[end] < 0x80 {
		end++
	}
	before, after := s.text[start:id.Start], strings.TrimRight(s.text[id.End:end], ".!")
	switch {
	case strings.Contains(before, "://") || strings.HasPrefix(before, "www.") || strings.HasPrefix(before, "mailto:"):
		return true
	case strings.Contains(before, "#"):
		return false
	}
	isTarget := strings.HasSuffix(s.text[:start], "](") || strings.HasSuffix(s.text[:start], `href="`) ||
		strings.HasSuffix(s.text[:start], `src="`)
	return isTarget || startsPath(before) || strings.HasSuffix(after, "/") || isExtension(path.Ext(after)) && !s.inTestName(id.Start)
}

func startsPath(text string) bool {
	rest := strings.TrimLeft(text, ".~")
	return (at(rest, 0) == '/' || at(rest, 0) == '\\' && rest != text) && at(rest, 1) != '/'
}

// isExtension tells ".png" from the ".a" of "FR-1.a", and from a sentence that follows without a space.
func isExtension(text string) bool {
	if text == ".c" || text == ".h" {
		return true
	}
	return len(text) > 2 && len(text) <= len(".excalidraw") && ascii.IsLetter(text[1]) && !strings.ContainsAny(text, "-_") &&
		(text == strings.ToLower(text) || text == strings.ToUpper(text))
}
