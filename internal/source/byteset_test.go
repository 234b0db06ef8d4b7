package source

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestByteSetFindsAByteAtEveryOffset(t *testing.T) {
	set := ByteSet{'*': true, '_': true}
	for at := range 20 {
		text := "_" + strings.Repeat("a", at) + "*" + strings.Repeat("b", 20-at)
		if got := set.Next(text, 1); got != at+1 {
			t.Errorf("Next(%q, 1) = %d, want %d", text, got, at+1)
		}
		if got := set.Next(text, at+2); got != len(text) {
			t.Errorf("Next(%q, %d) = %d, want the length", text, at+2, got)
		}
	}
	if set.In("") || set.In("plain words only") || !set.In("plain words only*") {
		t.Error("In does not agree with Next")
	}
}

func TestSearchesByEightAgreeWithPlainOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("sSHh  xxxxi!\té"))).Draw(t, "text")
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		folded := strings.NewReplacer("S", "s", "H", "h").Replace(text[from:])
		if got, want := NextPair(text, from, 's', 'h'), from+strings.Index(folded+"sh", "sh"); got != want {
			t.Errorf("NextPair = %d, want %d", got, want)
		}
		if got, want := (&ByteSet{'!': true}).Next(text, from), from+strings.Index(text[from:]+"!", "!"); got != want {
			t.Errorf("Next = %d, want %d", got, want)
		}
		if got, want := Unplaced(text).Plain, strings.Join(strings.Fields(text), " "); got != want {
			t.Errorf("the text is %q, want %q", got, want)
		}
	})
}
