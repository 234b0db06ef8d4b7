// Package sense knows which words mean the same and which exclude each other.
package sense

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// Key stands for some words. Keys are added where the order of the words does not matter.
type Key uint64

// KeyOf returns the key of a text as it is spelt.
func KeyOf(text string) Key {
	k := Key(14695981039346656037)
	for i := range len(text) {
		k = (k ^ Key(text[i])) * 1099511628211
	}
	return k.Then(0)
}

// Then returns the key of k followed by next.
func (k Key) Then(next Key) Key {
	k = (k ^ k>>31 + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	k = (k ^ k>>29 ^ next) * 0x94d049bb133111eb
	return k ^ k>>32
}

// Flag returns the key of a truth value.
func Flag(set bool) Key {
	if set {
		return 1
	}
	return 0
}

// Terms are the keys of some words.
type Terms []Key

// Sum returns the key of the terms in any order.
func (t Terms) Sum() (total Key) {
	for _, k := range t {
		total += k
	}
	return total
}

// Within reports whether each term is one of all.
func (t Terms) Within(all Terms) bool {
	return !slices.ContainsFunc(t, func(k Key) bool { return !slices.Contains(all, k) })
}

// Meets reports whether some term is one of the others.
func (t Terms) Meets(others Terms) bool {
	return slices.ContainsFunc(t, func(k Key) bool { return slices.Contains(others, k) })
}

// Stem returns a word without its inflection, however it was tagged.
func Stem(t *english.Token) string {
	e := t.Entry()
	switch {
	case t.Kind == english.Quoted:
		return strings.ToLower(strings.Trim(t.Text, "\"'`“”‘’"))
	case t.Kind != english.Word:
		return t.Lower
	case strings.HasSuffix(t.Lower, "'s"):
		return t.Lower[:len(t.Lower)-2]
	case e.Is(english.Base):
		return t.Lower
	case e.Is(english.Plural) && !(english.Words{t.Respelt(t.Lower)}).Plural():
		return t.Lower // "HTTPS" is no plural of "HTTP"
	case e.Is(english.Plural):
		one := english.Singular(t.Lower)
		if strings.HasSuffix(one, "ing") && english.Lookup(one).Is(english.Gerund) && !english.Lookup(one).Is(english.Base) {
			return english.VerbLemma(one) // as "reading" itself is
		}
		return one
	case e.Is(english.Third) || e.Is(english.Participle) || e.Is(english.Gerund) || e.Is(english.Past):
		return english.VerbLemma(t.Lower)
	}
	return t.Lower
}
