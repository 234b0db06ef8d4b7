package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

// changedFacts names what a rewording has done to a statement's figures, quotations, subject, polarity and shape.
func changedFacts(before, after *syntax.Sentence, facts []string) []string {
	faults := slices.Concat(
		changedQuantities(conditions(before), conditions(after), "condition"),
		changedQuantities(before.Response.Text, after.Response.Text, "response"))
	fault := func(found bool, format string, args ...any) {
		if found {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	for _, fact := range facts {
		fault(!strings.Contains(after.Text, fact), "it lacks %s", fact)
	}
	for _, token := range after.Tokens {
		fault(token.Kind == english.Quoted && !strings.Contains(before.Text, strings.Trim(token.Text, "\"'`“”‘’")), "the draft does not quote %s", token.Text)
	}
	fault(!strings.EqualFold(after.Subject(), before.Subject()), "its subject is not %q", before.Subject())
	fault(after.Negated() != before.Negated() || negations(after.Response.Text) != negations(before.Response.Text) ||
		negations(conditions(after)) != negations(conditions(before)), "a negation was added or lost")
	fault(len(after.Clauses) < len(before.Clauses) || joins(after, "and") < joins(before, "and") || joins(after, "or") != joins(before, "or"),
		"a condition was lost, or is joined in another way")
	fault(len(after.Responses) > len(before.Responses), "it has more actions than the draft")
	return append(faults, opposites(before, after)...)
}

func conditions(s *syntax.Sentence) string {
	var bodies []string
	for _, clause := range s.Clauses {
		bodies = append(bodies, clause.Body.Text)
	}
	return strings.Join(bodies, " and ")
}

func joins(s *syntax.Sentence, conjunction string) int {
	return count(conditions(s), func(word string) bool { return word == conjunction })
}

// negations counts the words that say no, so that "is not found" may become "is missing" but not "is found".
func negations(text string) int {
	const list = " not no never cannot without unless none nothing missing absent unknown invalid unset lacks fails wrong incorrect malformed "
	return count(text, func(word string) bool { return strings.Contains(list, " "+word+" ") || strings.HasSuffix(word, "n't") })
}

func count(text string, counts func(word string) bool) (n int) {
	for _, token := range english.Tokenize(text) {
		if token.Kind == english.Word && counts(token.Lower) {
			n++
		}
	}
	return n
}

// roots is a set of words, each by its dictionary forms.
type roots map[string]bool

// rootsOf takes names apart, so that "maxWeight" gives "weight".
func rootsOf(text string) roots {
	set := roots{}
	for _, token := range english.Tokenize(text) {
		for _, word := range append(words.Split(token.Text), token.Lower) {
			set[english.VerbLemma(word)], set[english.Singular(word)] = true, true
		}
	}
	return set
}

func (r roots) has(word string) bool { return r[english.VerbLemma(word)] || r[english.Singular(word)] }

// contentWords returns the nouns, verbs and adjectives of a parsed phrase.
func contentWords(phrase syntax.Phrase) (found []string) {
	for _, token := range phrase.Tokens {
		if token.Kind == english.Word && token.Class <= english.Adjective && english.VerbLemma(token.Lower) != "be" {
			found = append(found, token.Lower)
		}
	}
	return found
}

// opposites finds a word that has given way to its opposite: "accept" for "reject".
func opposites(before, after *syntax.Sentence) (faults []string) {
	old, kept := rootsOf(before.Text), rootsOf(after.Text)
	for _, gone := range slices.DeleteFunc(contentWords(before.Phrase), kept.has) {
		for _, added := range slices.DeleteFunc(contentWords(after.Phrase), old.has) {
			if sense.Opposed(english.VerbLemma(gone), english.VerbLemma(added)) {
				faults = append(faults, fmt.Sprintf("%q became its opposite, %q", gone, added))
			}
		}
	}
	return faults
}

// lostWords names the words that a draft took from a plan, and a rewording lacks.
func lostWords(before, after *syntax.Sentence, plan string) (faults []string) {
	planned, kept := rootsOf(plan), rootsOf(after.Text)
	for _, word := range contentWords(before.Phrase) {
		if planned.has(word) && !kept.has(word) {
			faults = append(faults, fmt.Sprintf("it lacks the plan's word %q", word))
		}
	}
	return faults
}

// ungrounded rejects a condition or response in which most words have no root in the material.
func ungrounded(s *syntax.Sentence, material string) (faults []string) {
	known := rootsOf(material)
	parts := []syntax.Phrase{s.Response}
	for _, clause := range s.Clauses {
		parts = append(parts, clause.Body)
	}
	for _, part := range parts {
		all := contentWords(part)
		if strange := slices.DeleteFunc(slices.Clone(all), known.has); 2*len(strange) > len(all) {
			faults = append(faults, fmt.Sprintf("most words of %q are in neither the draft nor the code", part.Text))
		}
	}
	return faults
}
