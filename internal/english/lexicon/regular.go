package lexicon

import "strings"

// Regular spells a form of a lemma by the rules alone.
func Regular(lemma string, form Traits) string {
	n := len(lemma)
	if n == 0 {
		return ""
	}
	consonantY := n > 1 && lemma[n-1] == 'y' && !isVowel(lemma[n-2])
	switch form {
	case Plural, Third:
		switch {
		case consonantY:
			return lemma[:n-1] + "ies"
		case EndsWith(lemma, "s", "x", "z", "sh", "ch"), form == Third && n > 1 && lemma[n-1] == 'o' && !isVowel(lemma[n-2]):
			return lemma + "es"
		}
		return lemma + "s"
	case Past, Participle:
		switch {
		case consonantY:
			return lemma[:n-1] + "ied"
		case lemma[n-1] == 'e':
			return lemma + "d"
		}
		return doubled(lemma) + "ed"
	case Gerund:
		switch {
		case EndsWith(lemma, "ie"):
			return lemma[:n-2] + "ying"
		case lemma[n-1] == 'e' && n > 2 && !EndsWith(lemma, "ee", "oe", "ye"):
			return lemma[:n-1] + "ing"
		}
		return doubled(lemma) + "ing"
	}
	return lemma
}

// doubled repeats the last consonant of a short word of one syllable: "log", "logg".
func doubled(lemma string) string {
	n := len(lemma)
	if n < 3 || strings.IndexByte("bdgklmnprtv", lemma[n-1]) < 0 || strings.IndexAny(lemma, "aeiouy") != n-2 {
		return lemma
	}
	return lemma + lemma[n-1:]
}

func isVowel(c byte) bool { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' }

// EndsWith reports whether a word has one of some endings.
func EndsWith(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
