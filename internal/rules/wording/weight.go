package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// Outside the strict profiles, a vague term is a warning only if pass or fail hangs on it, and nothing nearby settles it.

// asksForFigure reports the kinds of term that stand in place of a number.
func asksForFigure(v english.Vague) bool {
	return slices.Contains([]string{"speed", "frequency", "duration", "quantity", "size", "degree", "tolerance"}, v.Kind)
}

// decides reports a term that stands where a figure or a value should, or that is all that the words ask for.
func decides(tokens []english.Token, v english.Vague, inCondition bool) bool {
	switch {
	case isAside(tokens, v) || givesReason(tokens, v) || isCue(tokens, v.Start, fillers):
		return false
	case inCondition && !namesAmount(tokens, v):
		// A condition needs a threshold, unless the word is one of several values: "low or unknown".
		isOneOfSome := english.LowerAt(tokens, v.End) == "or" && english.LowerAt(tokens, v.Start-1) != "too"
		return (asksForFigure(v) || tokens[v.Start].Lower == "poor") && !isOneOfSome && !isCue(tokens, v.Start, softTerms) &&
			standsForFigure(tokens, v)
	case isCue(tokens, v.Start, softTerms):
		isWhole := v.Start == 1 && tokens[0].Lower == "be" && v.End == len(tokens) && isComplement(tokens, v.Start)
		return isWhole || v.Kind == "quantity" && classAt(tokens, v.Start-1) == english.Verb
	case english.LowerAt(tokens, v.Start-1) == "be" && classAt(tokens, v.End) == english.Noun && !asksForFigure(v):
		return false // "there shall be clear channels"
	case isComplement(tokens, v.Start) && (v.Kind != "security" || !isAdverbial(tokens, v)):
		return !hasCue(tokens[v.End:], spellers) && (asksForFigure(v) || !isEmbedded(tokens, v.Start))
	case asksForFigure(v):
		return standsForFigure(tokens, v) && (inCondition || setsLimit(tokens, v))
	case v.Kind == "discretion":
		return classAt(tokens, v.End) != english.Noun && !hasWord(tokens[v.Start:v.End], "needed", "necessary", "required") &&
			!hasWord(tokens[:v.Start], "or")
	case isEmbedded(tokens, v.Start):
		return false
	case isAdverbial(tokens, v):
		return isOnlyManner(tokens, v)
	}
	return leavesValueOpen(tokens, v)
}

// isAside reports a term in brackets or in a concession, and one that the next words explain.
func isAside(tokens []english.Token, v english.Vague) bool {
	return tokens[v.Start].Depth > 0 || hasWord(ahead(tokens, v.End, 1), "-", "—", ":", "(", "enough") ||
		hasWord(tokens[:v.Start], "even", "regardless", "—") || english.LowerAt(tokens, v.Start-2) == "any"
}

// givesReason reports a term in a purpose: "for quick navigation", "to avoid excessive redraws".
func givesReason(tokens []english.Token, v english.Vague) bool {
	before := english.LowerAt(tokens, v.Start-1)
	if before == "for" && (v.Kind != "size" && v.Kind != "duration" && v.Kind != "quantity" || tokens[v.Start].Lower == "minimal") {
		return true
	}
	for m := range strictTerms().All(tokens[:v.Start]) {
		if m.Label == "purpose" {
			return true
		}
	}
	return before == "to" && tokens[v.Start].Class == english.Adverb || v.Start > 1 && hasCue(tokens[1:v.Start], reasons)
}

// isComplement reports "be secure" and "remain fully usable".
func isComplement(tokens []english.Token, at int) bool {
	verb := at - 1
	for verb >= 0 && tokens[verb].Class == english.Adverb {
		verb--
	}
	isCopula := verb >= 0 && copulas.Has(tokens[verb].Lemma())
	return isCopula && (classAt(tokens, at+1) != english.Verb && tokens[at].Class != english.Adverb || isCue(tokens, at, choices))
}

// isEmbedded reports a word in a clause that only describes the demand's object: "a template that is easily changed".
func isEmbedded(tokens []english.Token, at int) bool {
	for i := range tokens[:at] {
		if isCue(tokens, i, embedders) || tokens[i].Lower == "that" && english.LowerAt(tokens, i-1) != "ensure" {
			return true
		}
	}
	return false
}

func isAdverbial(tokens []english.Token, v english.Vague) bool {
	last := &tokens[v.End-1]
	return last.Class == english.Adverb || strings.HasSuffix(last.Lower, "ly") && last.Class != english.Adjective &&
		!strings.HasSuffix(last.Lower, "friendly") || tokens[v.Start].Lower == "as"
}

// phraseEnd returns the end of the nouns that a term qualifies, which is the term's own if there are none.
func phraseEnd(tokens []english.Token, v english.Vague) int {
	end := v.End
	for classAt(tokens, end) == english.Noun || classAt(tokens, end) == english.Adjective {
		end++
	}
	return end
}

// namesAmount reports a term before a noun for which somebody has to choose a figure: "a reasonable duration".
func namesAmount(tokens []english.Token, v english.Vague) bool {
	end := phraseEnd(tokens, v)
	return end > v.End && isCue(tokens, end-1, amounts)
}

// standsForFigure tells "fast load times" and "check it periodically" from "a minimal app" and "frequently queried fields".
func standsForFigure(tokens []english.Token, v english.Vague) bool {
	word, next := &tokens[v.Start], classAt(tokens, v.End)
	switch {
	case v.Kind == "size" && hasWord(tokens[v.End:], "using"):
		return false
	case word.Lower == "high" && isCue(tokens, v.End, virtues):
		return false
	case word.Lower == "briefly":
		return !hasCue(ahead(tokens, 0, v.End+1), topics) && !hasCue(tokens, effects)
	case v.End-v.Start == 2 && tokens[v.End-1].Lower == "enough" && english.LowerAt(tokens, v.End) == "that":
		return false // what follows is the test
	case v.Kind == "accuracy" && hasCue(tokens, topics):
		return false
	case v.Kind == "tolerance":
		// Nobody sets a tolerance on "about 50 sample records", or on pixels.
		quantities := english.Quantities(tokens[v.Start:])
		return len(quantities) > 0 && quantities[0].Dimension != "" && quantities[0].Dimension != english.Count &&
			!strings.Contains(english.Words(tokens[v.End:]).String(), "px") && !hasWord(tokens, "pixels")
	case isAdverbial(tokens, v):
		describesNoun := v.End < len(tokens) && (classAt(tokens, v.End+1) == english.Noun || classAt(tokens, v.End+2) == english.Noun &&
			classAt(tokens, v.End+1) <= english.Adverb) &&
			(tokens[v.End].Entry().Is(english.Participle) || tokens[v.End].Entry().Is(english.Gerund))
		return !describesNoun && (v.Kind != "size" || v.Start > 0)
	case english.LowerAt(tokens, v.Start-1) == "the" && (next == english.Noun || word.Lower == "old"):
		return false // "the minimal bundle" is one that the reader knows
	case isCue(tokens, v.Start, looseAmounts) || v.Kind == "speed" && phraseEnd(tokens, v) > v.End:
		return namesAmount(tokens, v) || v.Kind == "speed" && hasWord(ahead(tokens, v.End, 1), "response", "responses")
	}
	return true
}

// setsLimit reports a term of a response that a builder has to replace with a number.
func setsLimit(tokens []english.Token, v english.Vague) bool {
	end := phraseEnd(tokens, v)
	switch v.Kind {
	case "size":
		return end > v.End && (isCue(tokens, end-1, amounts) || isCue(tokens, end-1, bulk)) ||
			english.LowerAt(tokens, v.Start-1) == "too" ||
			v.End-v.Start > 2 || v.End == len(tokens) && !isAdverbial(tokens, v)
	case "quantity":
		return namesAmount(tokens, v) || v.Start > 0 && v.Start <= 2 || hasWord(tokens[max(v.Start-1, 0):v.Start], "after", "within", "for")
	case "speed":
		return v.End == len(tokens) || classAt(tokens, v.Start-1) != english.Noun || classAt(tokens, v.End) > english.Adverb ||
			!tokens[v.End].Entry().Is(english.Base) // in "help managers quickly find it", the speed is theirs
	}
	return !isCue(tokens, v.Start, touches) || tokens[v.Start].Lower == "briefly" && v.End == len(tokens)
}

// isOnlyManner reports an adverb without which nothing is left to test: "handle errors gracefully".
func isOnlyManner(tokens []english.Token, v english.Vague) bool {
	goesOn := hasWord(ahead(tokens, v.End, 2), "and")
	switch next := &tokens[min(v.End, len(tokens)-1)]; {
	case hasCue(tokens[v.End:], spellers) || isInAim(tokens[:v.Start]):
		return false
	case v.Kind == "security":
		saysNoHow := hasCue(ahead(tokens, 0, v.End+1), keepingVerbs) || hasCue(ahead(tokens, 0, v.End+1), hollowVerbs)
		return saysNoHow && hasCue(tokens, secrets) && !goesOn && !hasWord(tokens, "hash", "encrypt")
	case hasWord(ahead(tokens, v.End, 2), "to") && hasWord(ahead(tokens, v.End, 1), "degrade"), namesCase(tokens, v):
		return false
	case isCue(tokens, v.Start, choices):
		// "Log it appropriately" can be tested without the word, and "handle 100 users efficiently" has its measure.
		near := ahead(tokens, 0, v.End+1)
		return (hasCue(near, hollowVerbs) || hasCue(near, settingVerbs)) && !hasFigure(tokens)
	case next.Class == english.Verb || next.Entry().Is(english.Gerund) || next.Entry().Is(english.Participle):
		// "Correctly handle nested lists" names the case to test.
		return next.Form == english.Base && isCue(tokens, v.End, hollowVerbs) && tokens[v.Start].Lower == "gracefully" &&
			!hasWord(tokens[v.End:], "and", "while")
	}
	return hasCue(tokens[:v.Start], hollowVerbs) && !goesOn
}

// isInAim reports the words before an adverb of what the demand is for: "use a lock to handle races correctly".
func isInAim(before []english.Token) bool {
	for i := 1; i < len(before); i++ {
		if before[i].Lemma() == "help" || before[i].Lower == "to" && isCue(before, i+1, hollowVerbs) {
			return true
		}
	}
	return false
}

// namesCase reports "work correctly in Chrome", which asks that all else holds there too.
func namesCase(tokens []english.Token, v english.Vague) bool {
	const bare = 5 // tokens, as in "The export works correctly."
	works := v.Start > 0 && (tokens[v.Start-1].Lemma() == "work" || tokens[v.Start-1].Lemma() == "function")
	return works && (len(tokens) > bare || classAt(tokens, v.End) == english.Preposition)
}

// leavesValueOpen reports an adjective in place of a value ("sensible defaults"), or of the whole demand ("provide an intuitive
// interface"). In "an appropriate error message" it only praises what can be tested without it.
func leavesValueOpen(tokens []english.Token, v english.Vague) bool {
	end, before := phraseEnd(tokens, v), v.Start-1
	if !isCue(tokens, v.Start, choices) || english.LowerAt(tokens, before) == "the" || hasCue(tokens[end:], spellers) {
		return false
	}
	if classAt(tokens, before) == english.Determiner {
		before--
	}
	isWhole := before == 0 && isCue(tokens, 0, givingVerbs) && (end == len(tokens) || tokens[end].Lower == "to")
	return namesAmount(tokens, v) || isWhole && !hasCue(tokens[v.End:end], stockThings)
}

// pointOf returns a term with the word that it qualifies. Two statements with "heavy rain" lack one figure.
func pointOf(tokens []english.Token, v english.Vague) string {
	term := tokens[v.End-1].Lower
	if end := phraseEnd(tokens, v); end > v.End && !isAdverbial(tokens, v) {
		return term + " " + tokens[end-1].Lemma()
	}
	for i := v.Start - 1; i >= 0; i-- {
		if tokens[i].Class == english.Noun {
			return term + " " + tokens[i].Lemma()
		}
	}
	return english.Words(tokens).String()
}

// helpFor asks for what would settle a term where it stands.
func helpFor(tokens []english.Token, v english.Vague) string {
	switch word := tokens[v.Start].Lower; {
	case word == "responsive":
		return "state the screen widths to fit, or the time to respond in"
	case namesAmount(tokens, v) && (!asksForFigure(v) || isCue(tokens, v.Start, looseAmounts)):
		return "state the value, or the rule that gives it"
	case v.Kind == "duration":
		return "state the time, with its unit"
	case isCue(tokens, v.Start, looseAmounts):
		return "name what it must include"
	case strings.HasPrefix(word, "optim"):
		return "say what is to be made least or greatest, and how that is checked"
	case v.Kind == "manner" || v.Kind == "quality" && isAdverbial(tokens, v):
		return "say what happens, as a tester would see it"
	case v.Kind == "quality":
		return "say which, or name the standard to meet"
	}
	return "state the measure: " + v.Ask()
}

// FirstVague returns the weightiest vague term of a text that is no statement, with the help for it.
// matters says that it stands in place of a figure or a choice.
func FirstVague(p *lint.Pass, text string) (span source.Span, help string, matters bool) {
	tokens := english.Tokenize(text)
	english.Tag(tokens)
	for _, v := range english.VagueTerms(tokens) {
		words := source.Span{Start: tokens[v.Start].Start, End: tokens[v.End-1].End()}
		if v.Mild || isExact(tokens, v) || containsFold(p.Settings.AllowedTerms, text[words.Start:words.End]) {
			continue
		}
		if decides(tokens, v, false) && !hasCue(tokens, standards) {
			return words, helpFor(tokens, v), true
		}
		if span.Empty() {
			span, help = words, helpFor(tokens, v)
		}
	}
	return span, help, false
}
