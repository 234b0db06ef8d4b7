package english

import (
	_ "embed" // for the word list
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english/lexicon"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

var (
	labelledThings = vocabulary("labelled")
	beforeWell     = vocabulary("before-well")
	answeringVerbs = vocabulary("answering")
	communications = vocabulary("communication")
	gradedThings   = vocabulary("graded")
	amounts        = vocabulary("amount")
	sizes          = vocabulary("size")
)

var (
	//go:embed data/vague.txt
	vagueList string

	vagueTerms = sync.OnceValue(func() *Phrases { return NewPhrases(vagueList) })
)

// Vague is a term that no test can check, at tokens[Start:End].
type Vague struct {
	Start, End int
	// Kind says what is left open: "speed", "frequency", "quantity" and the other headings of data/vague.txt.
	Kind string
	// Mild marks a term that only a strict reader objects to, such as "immediately".
	Mild bool
}

// Ask returns the kind of measure that would settle the term, never a figure: "within N seconds".
func (v Vague) Ask() string {
	switch v.Kind {
	case "speed":
		return "within N seconds"
	case "frequency":
		return "every N minutes"
	case "duration":
		return "for N seconds"
	case "quantity":
		return "at least N, or at most N"
	case "size":
		return "above or below N, with its unit"
	case "degree":
		return "by at least N%"
	case "tolerance":
		return "a range, or a tolerance of ±N"
	case "accuracy":
		return "to within ±N, with its unit"
	case "usability":
		return "what the user sees, or a task done in N steps"
	case "reliability":
		return "N% of the time, or at most N failures"
	case "security":
		return "the threat to resist, or the standard to meet"
	case "efficiency":
		return "a limit on time, memory or energy"
	case "manner":
		return "the result that can be observed"
	case "discretion":
		return "the condition that decides it"
	}
	return "the criterion or standard to meet"
}

// VagueTerms returns the vague terms among tagged tokens. It leaves out names and labels ("Quick Start"),
// terms of art ("simple interest") and terms whose measure the tokens give ("quickly, within 200 ms").
func VagueTerms(tokens []Token) []Vague {
	var found []Vague
	var quantities []Quantity
	counted := false
	for m := range vagueTerms().All(tokens) {
		kind, use, ok := strings.Cut(m.Label, " ")
		if !ok || isLabel(tokens, m) || !isVagueUse(tokens, m, use) {
			continue
		}
		if !counted {
			quantities, counted = Quantities(tokens), true
		}
		for len(quantities) > 0 && quantities[0].End < m.Start-reach {
			quantities = quantities[1:]
		}
		v := Vague{Start: m.Start, End: m.End, Kind: kind, Mild: use == "mild"}
		if isMeasured(tokens, v, quantities) {
			continue
		}
		// "reasonably fast" is one flaw.
		if n := len(found) - 1; n >= 0 && found[n].End == v.Start && !v.Mild && !found[n].Mild {
			v.Start, found = found[n].Start, found[:n]
		}
		found = append(found, v)
	}
	return found
}

// MayBeVague reports whether VagueTerms could find anything. It needs no tags, so it can spare a caller the tagging.
func MayBeVague(tokens []Token) bool {
	for m := range vagueTerms().All(tokens) {
		if strings.Contains(m.Label, " ") { // the other headings list exact terms
			return true
		}
	}
	return false
}

// isLabel reports a term that names something: by its capital, or by the noun after it, as in "the fast mode".
func isLabel(tokens []Token, m Match) bool {
	if t := &tokens[m.Start]; ascii.IsUpper(t.Text[0]) && t.Lower != "asap" && (t.Start > 0 || isCapitalisedAt(tokens, m.End)) {
		return true
	}
	switch LowerAt(tokens, m.Start-1) {
	case "as", "to", "labelled", "labeled", "named", "called", "marked", "rated", "=", "/":
		if m.End == m.Start+1 && tokens[m.Start].Class == Adjective && (m.End == len(tokens) || tokens[m.End].entry.closed()) {
			return true
		}
	}
	if LowerAt(tokens, m.End+1) == "mode" && tokens[m.End].Kind == Word { // "low power mode"
		return true
	}
	if noun := LowerAt(tokens, m.End); labelledThings.Has(singular(noun)) {
		word := tokens[m.Start].Lower
		return noun != "labels" && tokens[m.Start].Class != Determiner && word != "appropriate" && word != "suitable" &&
			word != "various" && word != "numerous"
	}
	return false
}

func isVagueUse(tokens []Token, m Match, use string) bool {
	t, next := &tokens[m.Start], LowerAt(tokens, m.End)
	if m.End == m.Start+1 && (t.Class == Verb && t.Form != Participle || t.Class == Auxiliary) {
		return false
	}
	if vague, settled := settledByWord(tokens, m, use); settled {
		return vague
	}
	switch use {
	case "describes":
		return m.End > m.Start+1 || t.Class == Adjective || t.Class == Adverb || isPredicate(tokens, m.Start) ||
			m.End < len(tokens) && tokens[m.End].Class == Noun
	case "predicate":
		return isOpenScale(tokens, m)
	case "before":
		label, _ := vagueTerms().Label(singular(next))
		return label == "flaw"
	case "manner":
		return m.End == len(tokens) || tokens[m.End].Class != Adjective
	}
	return true
}

// settledByWord judges the words that have a rule of their own.
func settledByWord(tokens []Token, m Match, use string) (vague, settled bool) {
	t, next := &tokens[m.Start], LowerAt(tokens, m.End)
	switch t.Lower {
	case "most":
		superlative := m.Start > 0 && (tokens[m.Start-1].entry&possessive != 0 || tokens[m.Start-1].Class == Numeral)
		return next == "of" || m.End < len(tokens) && tokens[m.End].Class == Noun && !superlative, true
	case "about", "around", "nearly", "almost":
		// "information about 3 products" has no tolerance in it.
		q, ok := measureAt(tokens, m.End)
		return m.End > m.Start+1 && (use != "predicate" || isOpenScale(tokens, m)) ||
			ok && (q.Dimension != Count || m.Start == 0 || tokens[m.Start-1].Class != Noun), true
	case "clear":
		return m.End < len(tokens) && tokens[m.End].Class != Verb && isCommunication(tokens, m.End) ||
			m.Start > 0 && tokens[m.Start-1].Lemma() == "be" && isDemand(tokens, m.Start) && next != "of", true
	case "well":
		return m.End > m.Start+1 || endsWithMannerWell(tokens, m), true
	case "close":
		if m.End == m.Start+2 && tokens[m.Start+1].Lower == "to" {
			return m.End < len(tokens) && tokens[m.End].Kind == Number && t.Class != Verb, true
		}
	case "precisely":
		return m.End == len(tokens) || tokens[m.End].Class != Numeral && tokens[m.End].Class != Subordinator, true
	case "near", "far":
		return (m.End > m.Start+1 || m.End == len(tokens) || next == "away") && (use != "predicate" || isOpenScale(tokens, m)), true
	case "faster", "quicker", "sooner", "better", "easier":
		return m.End > m.Start+1 || lacksReference(tokens, m.End), true
	case "correctly":
		return !hasClauseSubject(tokens, m.Start), true
	case "enough", "sufficient":
		// "enough to cover the fee" names its own measure.
		for i := m.End; i < min(m.End+4, len(tokens)); i++ {
			if tokens[i].Class == Particle {
				return false, true
			}
		}
	}
	return false, false
}

// endsWithMannerWell reports "light the road well", but not "as well" or "the well".
func endsWithMannerWell(tokens []Token, m Match) bool {
	if m.End < len(tokens) || m.Start < 2 || tokens[m.Start-1].Lower == "as" {
		return false
	}
	before := &tokens[m.Start-1]
	return before.Class == Verb || before.Class == Noun && !before.entry.Can(Adjective) && tokens[0].Class == Verb &&
		!beforeWell.Has(before.Lower)
}

// lacksReference reports a comparative that ends its phrase with no "than": "start faster".
func lacksReference(tokens []Token, end int) bool {
	return (end == len(tokens) || tokens[end].Kind == Punct) && LowerAt(tokens, end-2) != "or" && LowerAt(tokens, end-2) != "is"
}

// hasClauseSubject reports "the user answers correctly", where the word is a plain fact about someone's input.
func hasClauseSubject(tokens []Token, i int) bool {
	for j := i; j >= max(0, i-6); j-- {
		if answeringVerbs.Has(tokens[j].Lemma()) {
			return true
		}
	}
	return false
}

func isCommunication(tokens []Token, from int) bool {
	for i := from; i < min(from+5, len(tokens)) && tokens[i].Class != Preposition && tokens[i].Class != Determiner; i++ {
		if communications.Has(singular(tokens[i].Lower)) {
			return true
		}
	}
	return false
}

// isPredicate reports an adjective that follows "be", perhaps in a list: "is small and light".
func isPredicate(tokens []Token, i int) bool {
	for j := i - 1; j >= max(0, i-6); j-- {
		switch t := &tokens[j]; {
		case t.isCopula() || t.Class == Verb && (t.Lemma() == "get" || t.Lemma() == "feel" || t.Lemma() == "look" || t.Lemma() == "run"):
			return true
		case t.Class != Adverb && t.Class != Conjunction && t.Class != Adjective && t.Lower != ",":
			return false
		}
	}
	return false
}

// isOpenScale reports "large" or "low" where a figure belongs: "is too large", "a large number", "the battery is low".
func isOpenScale(tokens []Token, m Match) bool {
	before, next := LowerAt(tokens, m.Start-1), LowerAt(tokens, m.End)
	if before == "too" || before == "very" || before == "highly" {
		return true
	}
	if m.End < len(tokens) && (tokens[m.End].Class == Noun || tokens[m.End].Class == Adjective) {
		if strings.HasPrefix(m.Label, "size") || strings.HasPrefix(m.Label, "speed") {
			return before != "the" && modifiesScale(tokens, m.End)
		}
		ofLooks := next == "interface" || next == "design" || next == "layout" || next == "ui"
		return next == "manner" || next == "way" || ofLooks && strings.HasPrefix(m.Label, "usability")
	}
	if isKept(tokens, m) {
		return true
	}
	if !isPredicate(tokens, m.Start) || next == "from" || next == "on" && tokens[m.Start].Lower == "effective" ||
		next == "to" && tokens[m.Start].Lower != "close" {
		return false
	}
	for j := m.Start - 1; j >= max(0, m.Start-6); j-- {
		if gradedThings.Has(singular(tokens[j].Lower)) {
			return false
		}
	}
	// These are plain facts in a condition, and vague only as a demand: "SHALL be secure".
	return strings.HasPrefix(m.Label, "size") || tokens[m.Start].Lower == "slow" || isDemand(tokens, m.Start)
}

// isKept reports the last word of "keep the queue short".
func isKept(tokens []Token, m Match) bool {
	return m.End == len(tokens) && m.Start <= 5 && tokens[0].Lower == "keep" && tokens[m.Start].entry.Likeliest() != Noun &&
		tokens[m.Start].Lower != "light" &&
		!slices.ContainsFunc(tokens[1:m.Start], func(t Token) bool {
			return t.Class == Preposition || slices.Contains([]string{"pin", "line", "output", "signal"}, singular(t.Lower))
		})
}

// modifiesScale reports whether the noun phrase at an index names something that comes in amounts.
func modifiesScale(tokens []Token, start int) bool {
	phrase, ok := NounPhraseAt(tokens, start)
	if !ok || phrase.End > start+2 || tokens[phrase.Head()].Lower == "numbers" && LowerAt(tokens, phrase.End) != "of" {
		return false
	}
	head := tokens[phrase.Head()].Lemma()
	// In "a low battery message", the battery is what is low.
	if phrase.End > start+1 && !amounts.Has(head) {
		return false
	}
	label, _ := vagueTerms().Label(head)
	ofSize := sizes.Has(tokens[start-1].Lower)
	scalable := label == "scalable" || (label == "" || label == "flaw") && ofSize && tokens[phrase.Head()].entry.has(lexicon.Amount)
	return scalable && (tokens[start-1].Lower != "old" || phrase.Plural)
}

// isDemand reports a word that is said of what is to be: "be secure", "ensure that links are secure".
func isDemand(tokens []Token, i int) bool {
	if Words(tokens).Opens("ensure", "that") {
		return true
	}
	for j := i - 1; j >= max(0, i-reach); j-- {
		if tokens[j].Class == Verb {
			return tokens[j].Form == Base && tokens[j].Lower != "are"
		}
	}
	return false
}
