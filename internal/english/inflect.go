package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/english/lexicon"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Inflect returns a form of a verb, given any of its forms in lower case: Inflect("sent", Third) is "sends".
func Inflect(verb string, form Form) string {
	if !Lookup(verb).Is(Base) {
		verb = VerbLemma(verb)
	}
	if lexicon.Find(verb) == 0 {
		if prefix, stem := verbPrefix(verb); stem != "" {
			return prefix + lexicon.Inflect(stem, form.trait())
		}
	}
	return lexicon.Inflect(verb, form.trait())
}

// VerbLemma returns the plain form of a verb in lower case: "send" for "sends", "sent" or "sending".
func VerbLemma(verb string) string {
	if traits := lexicon.Find(verb); traits != 0 {
		lemma := verb
		if traits&lexicon.Linked != 0 {
			lemma, _ = lexicon.Lemmas(verb)
		}
		if lemma != verb || traits&lexicon.Plural == 0 {
			return lemma
		}
	}
	if prefix, stem := verbPrefix(verb); stem != "" {
		return prefix + VerbLemma(stem)
	}
	for _, ending := range [...]string{"ied", "ed", "ing"} {
		if stem, ok := strings.CutSuffix(verb, ending); ok && len(stem) > 2 {
			return restoreStem(stem, ending)
		}
	}
	return Singular(verb)
}

// restoreStem undoes the spelling changes before an ending, for a verb that the lexicon lacks.
func restoreStem(stem, ending string) string {
	n := len(stem)
	switch {
	case ending == "ied":
		return stem + "y"
	case stem[n-1] == stem[n-2] && strings.IndexByte("bgmnpt", stem[n-1]) >= 0:
		return stem[:n-1]
	case lexicon.Find(stem) != 0:
		return stem
	case lexicon.Find(stem+"e") != 0 || lexicon.EndsWith(stem, "iz", "is", "at", "v", "c", "u", "ur", "bl", "pl", "od", "ut"):
		return stem + "e"
	}
	return stem
}

// PluralOf returns the plural of a noun, or of the last word of a phrase. A plural stays as it is.
func PluralOf(noun string) string {
	return changeLastWord(noun, func(lower string) string {
		if Lookup(lower).Is(Plural) {
			return lower
		}
		return lexicon.Inflect(lower, lexicon.Plural)
	})
}

// Singular returns the singular of a noun, or of the last word of a phrase. A singular stays as it is.
func Singular(noun string) string { return changeLastWord(noun, singular) }

func singular(lower string) string {
	if traits := lexicon.Find(lower); traits != 0 {
		if traits&lexicon.Plural != 0 {
			_, lower = lexicon.Lemmas(lower)
		}
		return lower
	}
	if stem, traits := knownSingular(lower); traits != 0 {
		return stem
	}
	switch {
	case len(lower) < 3 || !lexicon.EndsWith(lower, "s") || lexicon.EndsWith(lower, "ss", "us", "sis", "'s"):
		return lower
	case lexicon.EndsWith(lower, "ies"):
		return lower[:len(lower)-3] + "y"
	case lexicon.EndsWith(lower, "sses", "xes", "shes", "tches"):
		return lower[:len(lower)-2]
	}
	return lower[:len(lower)-1]
}

// knownSingular finds the noun of which a word is the regular plural.
func knownSingular(word string) (string, lexicon.Traits) {
	if !lexicon.EndsWith(word, "s") || lexicon.EndsWith(word, "ss") {
		return "", 0
	}
	stem := word[:len(word)-1]
	traits := lexicon.Find(stem)
	switch {
	case traits&lexicon.Singular != 0:
	case lexicon.EndsWith(word, "ies"):
		stem = word[:len(word)-3] + "y"
		traits = lexicon.Find(stem)
	case lexicon.EndsWith(word, "ses", "xes", "hes", "oes"):
		stem = word[:len(word)-2]
		traits = lexicon.Find(stem)
	}
	if traits&lexicon.Singular == 0 {
		return "", 0
	}
	return stem, traits
}

// changeLastWord respells the end of a phrase and keeps the case of the letters that stay.
func changeLastWord(phrase string, change func(lower string) string) string {
	start := strings.LastIndexAny(phrase, " -_") + 1
	word := phrase[start:]
	lower := strings.ToLower(word)
	if len(lower) != len(word) || word == "" || len(word) < 6 && word == strings.ToUpper(word) && lexicon.EndsWith(word, "S") {
		return phrase
	}
	changed, kept := change(lower), 0
	for kept < len(lower) && kept < len(changed) && lower[kept] == changed[kept] {
		kept++
	}
	return phrase[:start+kept] + changed[kept:]
}

// Article returns "a" or "an", whichever goes before a phrase.
func Article(phrase string) string {
	word, _, _ := strings.Cut(strings.TrimLeft(phrase, "\"'`“‘("), " ")
	word, _, _ = strings.Cut(word, "-")
	lower := strings.ToLower(word)
	an := false
	switch {
	case word == "":
	case isDigit(word, 0):
		digits := len(word) - len(strings.TrimLeft(word, "0123456789"))
		an = word[0] == '8' || digits%3 == 2 && hasPrefix(word, "11", "18")
	case isSpeltOut(word, lower):
		an = strings.IndexByte("aefhilmnorsx", lower[0]) >= 0
	case hasPrefix(lower, "hour", "honest", "honour", "honor", "heir", "unin", "unim", "unid"):
		an = true
	case hasPrefix(lower, "uni", "use", "usa", "usu", "uti", "ubi", "uri", "eu", "once", "unanim") || lower == "one":
	default:
		an = strings.IndexByte("aeiou", lower[0]) >= 0
	}
	if an {
		return "an"
	}
	return "a"
}

// isSpeltOut reports an abbreviation that is read letter by letter: "SMS", but not "REST" or "SIM".
func isSpeltOut(word, lower string) bool {
	if len(word) == 1 || !strings.ContainsAny(lower, "aeiouy") {
		return true
	}
	if word != strings.ToUpper(word) {
		return false
	}
	switch lower {
	case "led", "url", "ui", "usb", "uuid":
		return true
	case "sim", "lan", "saml", "nat", "mime":
		return false
	}
	return lexicon.Find(lower) == 0 && (len(word) <= 3 || !strings.ContainsAny(lower[1:2], "aeiou"))
}

func hasPrefix(word string, starts ...string) bool {
	for _, start := range starts {
		if strings.HasPrefix(word, start) {
			return true
		}
	}
	return false
}

// Capitalise returns text with its first letter in upper case.
func Capitalise(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(r) {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// Decapitalise undoes the capital that opens a sentence. Names, abbreviations and unknown words keep theirs.
func Decapitalise(text string) string {
	end := strings.IndexAny(text, " ,:;-/")
	if end < 0 {
		end = len(text)
	}
	word, lower := text[:end], strings.ToLower(text[:end])
	entry := Lookup(lower)
	isDerived := entry.Likeliest() == Verb || strings.HasSuffix(lower, "ings") // "Embeddings"
	if word == "I" || Capitalise(lower) != word || !entry.Known() && !isDerived {
		return text
	}
	// "Order Service" is a name.
	if rest := strings.TrimLeft(text[end:], " "); (entry.Likeliest() == Noun || lower == "super") && len(rest) > 1 && ascii.IsUpper(rest[0]) &&
		!ascii.IsUpper(rest[1]) {
		return text
	}
	return lower + text[end:]
}
