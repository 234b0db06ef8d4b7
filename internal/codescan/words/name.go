// Package words turns the text of a program into English: its names, messages, comments and figures.
package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/english"
)

// Name is the words of an identifier, in lower case.
type Name []string

// Split takes an identifier apart and spells out its usual abbreviations.
func Split(identifier string) Name {
	if identifier == "" {
		return nil
	}
	name, start, afterUpper := make(Name, 0, 3), 0, false
	cut := func(end int) {
		if end > start {
			word := strings.ToLower(identifier[start:end])
			name = append(name, cmp.Or(Get(word, "@abbreviations"), word))
		}
		start = end
	}
	lowerAt := func(i int) bool { return i < len(identifier) && 'a' <= identifier[i] && identifier[i] <= 'z' }
	for i, r := range identifier {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			cut(i)
			_, size := utf8.DecodeRuneInString(identifier[i:])
			start = i + size
		// The S of HTTPServer starts a word, and the D of userIDs does not.
		case unicode.IsUpper(r) && (!afterUpper || lowerAt(i+1) && (identifier[i+1] != 's' || lowerAt(i+2))):
			cut(i)
		}
		afterUpper = unicode.IsUpper(r)
	}
	cut(len(identifier))
	name = slices.Clip(name)
	if at := slices.Index(name, "temp"); at >= 0 && !name.Has("file files directory path folder name table delay") {
		name[at] = "temperature"
	}
	return name
}

func (n Name) String() string {
	spelt := make([]string, len(n))
	for i, word := range n {
		switch stem := strings.TrimSuffix(word, "s"); {
		case In(word, "@acronyms"):
			word = strings.ToUpper(word)
		case In(stem, "@acronyms"):
			word = strings.ToUpper(stem) + "s"
		}
		spelt[i] = word
	}
	return strings.Join(spelt, " ")
}

// Key returns the name as it is compared, so that maxSize and MAX_SIZE are one.
func (n Name) Key() string { return strings.Join(n, "") }

// Has reports whether one of the name's words is in a list.
func (n Name) Has(list string) bool {
	return slices.ContainsFunc(n, func(word string) bool { return In(word, list) })
}

// Only reports whether all of the name's words are in a list.
func (n Name) Only(list string) bool {
	return !slices.ContainsFunc(n, func(word string) bool { return !In(word, list) })
}

// Without returns the name less the words of a list.
func (n Name) Without(list string) Name {
	return slices.DeleteFunc(slices.Clone(n), func(word string) bool { return In(word, list) })
}

// First returns the first word, or "".
func (n Name) First() string {
	if len(n) == 0 {
		return ""
	}
	return n[0]
}

// Last returns the last word, or "".
func (n Name) Last() string {
	if len(n) == 0 {
		return ""
	}
	return n[len(n)-1]
}

// Then returns the name followed by another, without saying a word twice.
func (n Name) Then(other Name) Name {
	repeated := strings.Join(other, " ") + " " + strings.Join(other.Singular(), " ")
	return append(n.Without(repeated), other...)
}

// Singular returns the name with its last word in the singular.
func (n Name) Singular() Name {
	if len(n) == 0 {
		return n
	}
	return append(slices.Clone(n[:len(n)-1]), english.Singular(n.Last()))
}

// Plural reports whether the name is of several things.
func (n Name) Plural() bool {
	return len(n) > 0 && english.Singular(n.Last()) != n.Last() && !In(n.Last(), "@acronyms")
}

// Readable reports whether the name has words, and all of them mean something to one who has not read the code.
func (n Name) Readable() bool {
	if slices.ContainsFunc(n, func(word string) bool { return !isWord(word) && !isCompound(word) }) {
		return false
	}
	return len(n) > 0 && len(n) < 7 && !n.Has("shall should must if when while then where")
}

func isWord(word string) bool {
	if In(word, "@acronyms") || In(word, "@short-words") || In(strings.TrimSuffix(word, "s"), "@acronyms") {
		return true
	}
	entry := english.Lookup(word)
	return !entry.Known() && isPronounceable(word) ||
		len(word) > 1 && entry.Known() && (len(word) > 3 || entry.Common() || entry.Likeliest() > english.Adverb)
}

// isPronounceable reports whether a word that the lexicon lacks is spelt like a term of some trade, and not like an abbreviation.
func isPronounceable(word string) bool {
	vowels, run := 0, 0
	for i, r := range word {
		switch {
		case r < 'a' || r > 'z':
			return false
		case strings.ContainsRune("aeiouy", r):
			vowels, run = vowels+1, 0
		case i == 1 && run == 1 && !In(word[:2], "@onsets"):
			return false
		default:
			if run++; run > 3 {
				return false
			}
		}
	}
	return len(word) >= 5 && len(word) <= 14 && vowels*5 >= len(word) && (run < 3 || strings.HasSuffix(word, "s")) &&
		!In(word[:3], "get set str mem num") && !strings.Contains(word, "buf")
}

// isCompound reports whether a word is two everyday ones: "webhook", "waitlist".
func isCompound(word string) bool {
	for cut := 3; cut <= len(word)-3 && len(word) < 20; cut++ {
		if first := word[:cut]; english.Lookup(first).Common() && english.Lookup(word[cut:]).Common() && !In(first, "get set") {
			return true
		}
	}
	return false
}

// IsVerb reports whether a word is likely to be the plain form of a verb when it opens a name or an order.
func IsVerb(word string) bool {
	entry := english.Lookup(word)
	return entry.Known() && entry.Can(english.Verb) && entry.Is(english.Base) && !In(word, "be have do main index home root health status")
}

// IsQuality reports whether a word can follow "is": an adjective or participle.
func IsQuality(word string) bool {
	entry := english.Lookup(word)
	return entry.Can(english.Adjective) || entry.Is(english.Participle) && !entry.Is(english.Base) || entry.Is(english.Gerund) ||
		In(word, "on off")
}

// Or lists alternatives: "a, b or c".
func Or(items []string) string { return english.List(items, "or") }

// And lists items: "a, b and c".
func And(items []string) string { return english.List(items, "and") }

// Code returns a name from the program as a code span, inside which no word counts as English.
func Code(text string) string { return "`" + strings.ReplaceAll(oneLine(text), "`", "'") + "`" }

// Quote returns a text from the program in quotation marks.
func Quote(text string) string {
	return `"` + strings.NewReplacer(`"`, "'", "`", "'", "“", "'", "”", "'", "[", "(", "]", ")").Replace(oneLine(text)) + `"`
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}
