// Package fidelity checks that statements have the words, figures and negations of their source, and no others.
//
// It counts tokens and knows nothing of the tree, because an analysis that is shared can approve its own mistake.
package fidelity

import (
	_ "embed" // for the word lists
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

//go:embed data/words.txt
var wordData string

func list(name string) *english.WordList { return english.NewWordList(&wordData, name) }

var (
	framing     = list("framing")
	scaffolding = list("scaffolding")
	lightWords  = list("light")
	smallWords  = list("small-but-weighty")
	turners     = list("turns-negation")
	nounEndings = list("noun-ending")
	oddStems    = list("odd-stem")
)

// Report holds what differs, each as a phrase for people.
type Report struct {
	// Lost and Added are words and figures. Changed are bounds, negations and small words that carry meaning.
	Lost, Added, Changed []string
}

// Faithful reports that nothing differs.
func (r Report) Faithful() bool { return len(r.Lost)+len(r.Added)+len(r.Changed) == 0 }

// Compare sets statements against their source. They may also draw on the context, such as the noun behind a pronoun.
func Compare(source, context english.Words, statements []*syntax.Sentence) Report {
	source, result := english.Expanded(source), english.Expanded(wordsOf(statements))
	known := english.Join(source, context)
	return Report{
		Lost:  missing(source, result, framing),
		Added: missing(result, known, scaffolding),
		Changed: slices.Concat(changedBounds(source, result), changedNegations(source, result, context),
			changedSmallWords(source, result, known)),
	}
}

// wordsOf returns each response, and each clause and subject once, however many statements repeat it.
func wordsOf(statements []*syntax.Sentence) english.Words {
	var all english.Words
	var seen []string
	add := func(p syntax.Phrase, once bool) {
		if !once || !slices.Contains(seen, p.Text) {
			all, seen = append(append(all, p.Tokens...), english.AppendTokens(nil, ";")...), append(seen, p.Text)
		}
	}
	for _, s := range statements {
		if !s.Modal.Present() || s.Problem(syntax.OpeningPhrase) != nil {
			add(s.Phrase, false)
			continue
		}
		for _, clause := range s.Clauses {
			add(clause.Body, true)
		}
		add(s.System, true)
		all = append(all, s.Not.Tokens...)
		add(s.Response, false)
	}
	return all
}

// missing returns the words of from that carry meaning, are in no exempt phrase, and have no counterpart in other.
// An exempt phrase with a value counts only if the other side has one of those words.
func missing(from, other english.Words, exempt *english.WordList) []string {
	var absent []string
	for i := 0; i < len(from); i++ {
		t := &from[i]
		if m, ok := exempt.At(from, i); ok && (m.Label == "" ||
			slices.ContainsFunc(other, func(o english.Token) bool { return slices.Contains(strings.Fields(m.Label), stem(&o)) })) {
			i = m.End - 1
			continue
		}
		if !carriesMeaning(t) || slices.ContainsFunc(other, func(o english.Token) bool { return o.Lower == t.Lower }) {
			continue
		}
		if !slices.ContainsFunc(other, func(o english.Token) bool { return isSameWord(t, &o) }) && !slices.Contains(absent, t.Text) {
			absent = append(absent, t.Text)
		}
	}
	return absent
}

func carriesMeaning(t *english.Token) bool {
	if t.Kind == english.Punct {
		return strings.ContainsAny(t.Lower, "%$€£°<>≤≥±=+")
	}
	likeliest := t.Entry().Likeliest()
	return t.Kind != english.Word || likeliest == english.Numeral || likeliest <= english.Adverb && !lightWords.Has(t.Lower)
}

func stem(t *english.Token) string {
	word := strings.TrimRight(strings.TrimSuffix(t.Lower, "'s"), "'")
	if odd := oddStems.Value(word); odd != "" {
		return odd
	}
	return english.VerbLemma(english.Singular(word))
}

// isSameWord knows a word in all its forms, and a verb in the noun that is made of it: "completion" and "completes".
func isSameWord(a, b *english.Token) bool {
	if a.Kind != english.Word || b.Kind != english.Word {
		return a.Kind == english.Number && strings.ReplaceAll(a.Text, ",", "") == strings.ReplaceAll(b.Text, ",", "")
	}
	x, y := stem(a), stem(b)
	if len(x) < len(y) {
		x, y = y, x
	}
	if x == y || english.Singular(a.Lower) == english.Singular(b.Lower) || english.VerbLemma(a.Lower) == english.VerbLemma(b.Lower) {
		return true
	}
	for cut := len(y) - 1; cut <= len(y)+1 && cut < len(x) && len(y) > 2; cut++ {
		if strings.HasPrefix(x, y[:len(y)-1]) && nounEndings.Has(strings.TrimPrefix(x[cut:], "-")) {
			return true
		}
	}
	return false
}

// changedBounds names the figures that have another bound or kind of unit.
func changedBounds(source, result english.Words) []string {
	var faults []string
	after := english.Quantities(result)
	for _, q := range english.Quantities(source) {
		same := func(o english.Quantity) bool { return o.Value == q.Value }
		alike := func(o english.Quantity) bool {
			return same(o) && bound(o) == bound(q) && (o.Dimension == q.Dimension || !isMeasure(o) && !isMeasure(q))
		}
		if i := slices.IndexFunc(after, same); i >= 0 && !slices.ContainsFunc(after, alike) {
			faults = append(faults, fmt.Sprintf("%q became %q", source[q.Start:q.End], result[after[i].Start:after[i].End]))
		}
	}
	return faults
}

// bound returns a quantity's comparator; "after 5 tries" is said as a plain "5 tries have occurred".
func bound(q english.Quantity) english.Comparator {
	if q.Comparator == english.After {
		return ""
	}
	return q.Comparator
}

func isMeasure(q english.Quantity) bool { return q.Dimension != "" && q.Dimension != english.Count }

// changedNegations counts the words that say no. "unless" and "otherwise" are said with more of them, or fewer.
func changedNegations(source, result, context english.Words) []string {
	change := Negations(result) - Negations(source)
	turned := turners.In(source) && !turners.In(result)
	switch {
	case turned && source.Has("unless") && change == 0 && Negations(source) == 0:
		return []string{"a negation was lost"}
	case change == 0, turned, change > 0 && Negations(context) >= change:
		return nil
	case change < 0:
		return []string{"a negation was lost"}
	}
	return []string{"a negation was added"}
}

// Negations counts the words that say no.
func Negations(w english.Words) int {
	n := 0
	for i := range w {
		if english.IsNegation(&w[i]) && w.At(i+1) != "only" || w[i].Lower == "absence" {
			n++
		}
	}
	return n
}

// changedSmallWords finds "before", "only" or "off" lost or added, and "from A to B" turned round.
func changedSmallWords(source, result, known english.Words) []string {
	var faults []string
	for m := range smallWords.All(source) {
		word := source.At(m.Start)
		if !result.Has(word) && source[m.Start].Depth == 0 && (m.Label == "" || !source.Has(m.Label)) && (word != "until" || m.Start > 0) {
			faults = append(faults, fmt.Sprintf("%q was lost", word))
		}
	}
	for m := range smallWords.All(result) {
		if word := result.At(m.Start); !strings.Contains(strings.ToLower(known.String()), word) && (m.Label == "" || !source.Has(m.Label)) {
			faults = append(faults, fmt.Sprintf("%q was added", word))
		}
	}
	kept, turned := objectsOf(result, "from"), objectsOf(result, "to")
	for _, noun := range objectsOf(source, "from") {
		if !slices.Contains(kept, noun) && slices.Contains(turned, noun) && len(kept) > 0 {
			faults = append(faults, fmt.Sprintf(`%q stood after "from", and now after "to"`, noun))
		}
	}
	return slices.Compact(faults)
}

func objectsOf(w english.Words, preposition string) []string {
	var nouns []string
	for i := range w {
		if w[i].Lower != preposition {
			continue
		}
		if at := slices.IndexFunc(w[i+1:], func(t english.Token) bool { return carriesMeaning(&t) }); at >= 0 {
			nouns = append(nouns, stem(&w[i+1+at]))
		}
	}
	return nouns
}

// Shared counts the words of a that carry meaning and stand, in some form, in b.
func Shared(a, b english.Words) int {
	n := 0
	for i := range a {
		if carriesMeaning(&a[i]) && slices.ContainsFunc(b,
			func(t english.Token) bool { return t.Lower == a[i].Lower || isSameWord(&a[i], &t) }) {
			n++
		}
	}
	return n
}
