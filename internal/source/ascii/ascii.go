// Package ascii classes single bytes, for the scanners that need not decode runes.
package ascii

// IsDigit reports 0 to 9.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLower reports a to z.
func IsLower(c byte) bool { return c-'a' < 26 }

// IsUpper reports A to Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter reports a letter in either case.
func IsLetter(c byte) bool { return IsLower(c | 0x20) }

// IsAlnum reports a letter or a digit.
func IsAlnum(c byte) bool { return IsLetter(c) || IsDigit(c) }

// IsVisible reports a letter, digit or mark.
func IsVisible(c byte) bool { return c > ' ' && c < 0x7f }

// At returns a byte of a text, or a space beyond either end.
func At(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return ' '
	}
	return text[i]
}
