package ascii

import (
	"testing"
	"unicode"
)

func TestClassesAreUnicodesWithinASCII(t *testing.T) {
	for r := range rune(256) {
		c, inRange := byte(r), r <= unicode.MaxASCII
		got := [...]bool{IsDigit(c), IsLower(c), IsUpper(c), IsLetter(c), IsAlnum(c)}
		digit, letter := inRange && unicode.IsDigit(r), inRange && unicode.IsLetter(r)
		want := [...]bool{digit, letter && unicode.IsLower(r), letter && unicode.IsUpper(r), letter, letter || digit}
		if got != want {
			t.Errorf("%q: got %v, want %v", r, got, want)
		}
	}
}
