package words

import (
	"strings"
	"unicode"
)

// IsSecret reports whether a name is of something whose value must not be copied.
// A fact about one is no secret: "token type", "max keys", but not "file encryption key".
func (n Name) IsSecret() bool {
	for i := len(n) - 1; i >= 0; i-- {
		if In(n[i], "@secrets") {
			return !n[i+1:].Has("@about-secrets") && !n.Has("max min maximum minimum")
		}
	}
	return false
}

// LooksSecret reports whether a text holds something shaped like a key or password, whatever it is called.
func LooksSecret(text string) bool {
	if strings.Contains(text, "PRIVATE KEY") {
		return true
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == '&' }) {
		if _, rest, ok := strings.Cut(field, "://"); ok && strings.ContainsAny(rest, "@?") {
			return true
		}
		if name, value, ok := strings.Cut(field, "="); ok && value != "" && Split(name).IsSecret() {
			return true
		}
		if name, rest, ok := strings.Cut(field, "@"); ok && strings.Contains(name, ":") && rest != "" {
			return true
		}
		for part := range strings.SplitSeq(field, "/") {
			if len(part) >= 16 && isMixed(part) && !isMadeOfWords(part) {
				return true
			}
		}
	}
	return false
}

func isMixed(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && strings.ContainsFunc(text, unicode.IsLetter)
}

// isMadeOfWords tells "DISABLE_HTTP2_PUSH" and "favicon-32x32.png" from a key, in which letters and digits are jumbled.
func isMadeOfWords(text string) bool {
	const longPiece, longWord = 8, 16
	pieces := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	jumbled := 0
	for _, piece := range pieces {
		if len(piece) >= longWord || len(piece) >= longPiece && strings.ContainsFunc(piece, unicode.IsDigit) {
			return false
		}
		if len(piece) >= 4 && isMixed(piece) {
			jumbled++
		}
	}
	return jumbled < 2 && !Split(text).Has("@secrets")
}
