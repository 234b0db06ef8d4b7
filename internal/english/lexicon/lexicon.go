// Package lexicon is the embedded table of English word forms, searched where it lies.
//
// The table is derived from WordNet 3.0 (see NOTICE) and the lists in build/. It starts with a hash
// index of 32-bit record offsets. A record is a length byte, the word, its Traits and, if Linked is
// set, the offsets of the records of its verb lemma and of its other lemma.
package lexicon

import (
	_ "embed" // for the table
	"encoding/binary"
	"sync/atomic"
)

//go:generate go run ./build -wordnet /usr/share/wordnet -o lexicon.bin

//go:embed lexicon.bin
var table string

// Slots is the size of the hash index.
const Slots = 1 << 17

// Traits are what a word form can be.
type Traits uint32

// The traits. Bits 16 to 19 hold the likeliest class, and bits 20 and 21 the word's Verbiness.
const (
	Singular Traits = 1 << iota
	Plural
	Base
	Third
	Past
	Participle
	Gerund
	Adjective
	Adverb
	Comparative
	Superlative
	// Person marks a noun whose main sense is a kind of person.
	Person
	// Common marks a word seen in WordNet's tagged texts or listed in build/.
	Common
	Linked
	// Amount marks a noun whose main sense is an attribute, act, event, process, quantity or time.
	Amount

	Noun = Singular | Plural
	Verb = Base | Third | Past | Participle | Gerund

	classShift     = 16
	verbinessShift = 20
)

// Classes names the word classes, in the order of their numbers.
const Classes = "unsure noun verb adjective adverb determiner pronoun preposition conjunction subordinator auxiliary modal particle numeral mark"

// Likeliest returns the number of the word's likeliest class.
func (t Traits) Likeliest() uint8 { return uint8(t >> classShift & 15) }

// WithLikeliest returns the traits with another likeliest class.
func (t Traits) WithLikeliest(class uint8) Traits {
	return t&^(15<<classShift) | Traits(class)<<classShift
}

// Verbiness says how often the word is a verb: 0 hardly ever, 1 sometimes, 2 often, 3 nearly always.
func (t Traits) Verbiness() int { return int(t >> verbinessShift & 3) }

// WithVerbiness returns the traits with another Verbiness.
func (t Traits) WithVerbiness(level int) Traits {
	return t&^(3<<verbinessShift) | Traits(level)<<verbinessShift
}

// Slot returns where the search for a word starts in the index.
func Slot(word string) uint32 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	return (hash ^ hash>>17) % Slots
}

// Find returns the traits of a word in lower case, or 0. Regular plurals are not in the table
// unless they are another word too.
func Find(word string) Traits {
	if at := locate(word); at > 0 {
		return Traits(number(at))
	}
	return 0
}

// Lemmas returns the dictionary form of a word as a verb, and as a noun or adjective.
func Lemmas(word string) (verb, other string) {
	at := locate(word)
	if at == 0 || Traits(number(at))&Linked == 0 {
		return word, word
	}
	return spelling(number(at + 4)), spelling(number(at + 8))
}

// Inflect spells one form of a lemma: Plural, Third, Past, Participle or Gerund.
func Inflect(lemma string, form Traits) string {
	if at := locate(ExceptionKey(lemma, form)); at > 0 {
		return spelling(number(at + 4))
	}
	return Regular(lemma, form)
}

// ExceptionKey names the record that links a lemma to an irregular form.
func ExceptionKey(lemma string, form Traits) string { return lemma + " " + string(rune(form)) }

// Outline is a quick hash of a word's length and three of its bytes. Its high bits are the good ones.
func Outline(word string) uint32 {
	n := len(word)
	if n == 0 {
		return 0
	}
	return (uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1
}

// firstMet has, by outline, the record of the first word that was found. A text has few words, and these stay in the cache.
var firstMet [1 << 12]atomic.Uint32

// FindMet is Find for a word with its Outline, if that word has been found before. It may give 0 for any word.
func FindMet(word string, outline uint32) Traits {
	if at := int(firstMet[outline>>20].Load()); at != 0 && int(table[at]) == len(word) {
		if record := table[at+1:]; record[:len(word)] == word {
			return Traits(binary.LittleEndian.Uint32([]byte(record[len(word):][:4])))
		}
	}
	return 0
}

// locate returns the offset of a word's traits, or 0.
func locate(word string) uint32 {
	met := &firstMet[Outline(word)>>20]
	known := met.Load()
	if known != 0 && spelling(known) == word {
		return known + 1 + uint32(len(word))
	}
	for slot := Slot(word); ; slot = (slot + 1) % Slots {
		at := number(4 * slot)
		if at == 0 {
			return 0
		}
		if spelling(at) == word {
			if known == 0 {
				met.Store(at)
			}
			return at + 1 + uint32(len(word))
		}
	}
}

func spelling(at uint32) string { return table[at+1 : at+1+uint32(table[at])] }

func number(at uint32) uint32 {
	b := table[int(at) : int(at)+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}
