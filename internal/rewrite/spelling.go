package rewrite

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	shortSlips   = list("short-slip")
	jargon       = list("jargon")
	wordPrefixes = list("word-prefix")
	wordEndings  = list("word-ending")
)

// misspelling returns the first word that is likely a slip, or "".
func misspelling(w english.Words) string {
	for i := range w {
		t := &w[i]
		if t.Kind == english.Word && (shortSlips.Has(t.Text) ||
			!t.Entry().Known() && !jargon.Has(t.Lower) && (isRunTogether(t) || isMisspelt(t))) {
			return t.Text
		}
	}
	return ""
}

// isRunTogether reports an unknown word that is two known ones: "anonymoususer", "softwareupgrades".
func isRunTogether(t *english.Token) bool {
	const shortest, longCompound = 5, 14 // "superuser" and "enduser" are words of the trade
	if t.Text != t.Lower || strings.Trim(t.Lower, letters) != "" {
		return false
	}
	for i := shortest; i <= min(len(t.Lower), 30)-4; i++ {
		first, second := english.Lookup(t.Lower[:i]), english.Lookup(t.Lower[i:])
		namesRole := second.Person() && (i > shortest || len(t.Lower) > 11)
		if first.Known() && second.Known() && (namesRole || len(t.Lower) >= longCompound && first.Common()) {
			return true
		}
	}
	return false
}

// isMisspelt reports a long unknown word that is one slip of the finger from an everyday one: "recieve", "lectrical".
// Its last two letters are left alone, because new words are made there: "reuser".
func isMisspelt(t *english.Token) bool {
	word := t.Text
	if len(word) >= 9 && word[1:] == t.Lower[1:] { // a shorter word with a capital is too often a name
		word = t.Lower
	}
	if len(word) < 7 || len(word) > 20 || strings.Trim(word, letters) != "" || isCoined(word) {
		return false
	}
	isWord := func(guess string) bool {
		entry := english.Lookup(guess)
		return entry.Known() && entry.Common()
	}
	for i := range len(word) - 2 {
		if i > 0 && (isWord(word[:i]+word[i+1:]) || isWord(word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:])) {
			return true
		}
		for _, letter := range letters {
			swapsVowel := i > 1 && isVowel(letter) && isVowel(rune(word[i]))
			if isWord(word[:i]+string(letter)+word[i:]) || swapsVowel && isWord(word[:i]+string(letter)+word[i+1:]) {
				return true
			}
		}
	}
	return false
}

const letters = "abcdefghijklmnopqrstuvwxyz"

func isVowel(letter rune) bool { return strings.ContainsRune("aeiou", letter) }

// isCoined reports a word that is made of two known parts: "prefilter", "checkin", "ducting".
func isCoined(word string) bool {
	for i := 2; i <= len(word)-2; i++ {
		first, second := word[:i], word[i:]
		opens := wordPrefixes.Has(first) || i > 2 && english.Lookup(first).Common()
		closes := len(second) > 2 && english.Lookup(second).Common() || english.Particles.Has(second)
		if opens && closes || wordEndings.Has(second) && (english.Lookup(first).Known() || english.Lookup(first+"e").Known()) {
			return true
		}
	}
	return false
}
