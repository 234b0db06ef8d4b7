package wording

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// isExact reports a listed word that is no judgement where it stands: it names a value, a state, a message or an action.
func isExact(tokens []english.Token, v english.Vague) bool {
	word, next := &tokens[v.Start], classAt(tokens, v.End)
	single := v.End == v.Start+1
	switch {
	case isReported(tokens, v.Start):
		return true
	case single && word.Entry().Can(english.Verb) && next == english.Determiner && v.Kind != "tolerance":
		return true // "errors clear the cache"
	case single && next == english.Noun && (word.Entry().Is(english.Gerund) && english.LowerAt(tokens, v.Start-1) == "the" ||
		word.Lower == "discoverable"):
		return true // "the inviting admin"
	case single && next == english.Noun && word.Depth > 0 && (v.Kind == "speed" || v.Kind == "size" || v.Kind == "quantity") &&
		hasFigure(tokens[:v.Start]):
		return true // a remark on a limit: "after 10 s (for slow networks)"
	case strings.HasPrefix(word.Lower, "responsive") && hasCue(tokens, adapters):
		return true // a layout that adapts
	case v.Kind == "duration" && tokens[v.End-1].Lower == "time" && hasWord(ahead(tokens, v.End, 1), "period", "range", "slot", "zone"):
		return true // "for a time period"
	case v.Kind == "tolerance" && hasWord(ahead(tokens, v.End, 1), "when", "how", "where"):
		return true // "tell them approximately when"
	case word.Lower == "many" && english.LowerAt(tokens, v.Start-1) == "that",
		word.Lower == "frequent" && english.LowerAt(tokens, v.Start-1) == "most":
		return true
	case next == english.Noun && word.Lower == "as":
		return true // "take them as required parameters"
	case word.Lower == "best" && tokens[0].Lower != "follow" && hasCue(tokens[max(v.Start-3, 0):min(v.End+1, len(tokens))], topics):
		return true // "document best practices"
	case single && strings.HasPrefix(english.LowerAt(tokens, v.End), "path") && v.Kind == "speed":
		return true
	case word.Lower == "minimal" && leastSets.In(ahead(tokens, v.End, 1)):
		return true
	}
	return single && (v.Kind == "size" || v.Kind == "speed") && namesValue(tokens, v.Start)
}

// isReported reports a word in what a message says: "an error saying that the text is too long".
func isReported(tokens []english.Token, at int) bool {
	if english.LowerAt(tokens, at-1) == "too" &&
		(english.LowerAt(tokens, at-2) == "as" || messages.In(ahead(tokens, at+1, 1))) {
		return true // "reject it as too short", "a file too large error"
	}
	for i := at - 1; i >= max(at-12, 0) && !hasWord(tokens[i:i+1], ",", ";", "and"); i-- {
		tells := hasWord(tokens[i:i+1], "that", "it", "they") && hasCue(tokens[max(i-4, 0):i], tellVerbs)
		opens := isCue(tokens, i, reporters)
		if (tells || opens) && hasWord(tokens[i:at], "is", "are", "was", "were", "has", "have", "too") {
			return true
		}
	}
	return false
}

// namesValue reports "the lamps are dark", and one of "small, medium or large".
func namesValue(tokens []english.Token, at int) bool {
	if english.LowerAt(tokens, at-1) == "too" {
		return false
	}
	if hasWord(tokens[max(at-4, 0):min(at+5, len(tokens))], "medium") {
		return true
	}
	copula := hasCue(tokens[max(at-2, 0):at], stateVerbs)
	isDemand := english.LowerAt(tokens, at-1) == "be"
	isOff := tokens[at].Lower == "dark"
	return (copula && !isDemand || isOff) && classAt(tokens, at+1) != english.Noun && hasCue(tokens[max(at-4, 0):at], valueHolders)
}
