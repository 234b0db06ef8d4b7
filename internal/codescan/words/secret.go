package words

import (
	"strings"
	"unicode"
)

// IsSecret reports whether a name is of something whose value must not be copied.
// A limit on one, such as its length, is no secret.
func (n Name) IsSecret() bool {
	return n.Has("@secrets") && !n.Has("@about-secrets")
}

// LooksSecret reports whether a text holds something shaped like a key or password, whatever it is called.
func LooksSecret(text string) bool {
	if _, rest, ok := strings.Cut(text, "://"); ok && strings.ContainsAny(rest, "@?") || strings.Contains(text, "PRIVATE KEY") {
		return true
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == '&' }) {
		if name, value, ok := strings.Cut(field, "="); ok && value != "" && Split(name).IsSecret() {
			return true
		}
		if name, rest, ok := strings.Cut(field, "@"); ok && strings.Contains(name, ":") && rest != "" {
			return true
		}
		for part := range strings.SplitSeq(field, "/") {
			if len(part) >= 16 && strings.ContainsFunc(part, unicode.IsDigit) && strings.ContainsFunc(part, unicode.IsLetter) {
				return true
			}
		}
	}
	return false
}
