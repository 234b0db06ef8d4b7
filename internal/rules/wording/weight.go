package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func hasLabel(tokens []english.Token, at int, label string) bool {
	if at >= len(tokens) {
		return false
	}
	m, ok := decisive().At(tokens, at)
	if !ok || m.Label != label {
		m, ok = decisive().AtLemma(tokens, at)
	}
	return ok && m.Label == label
}

func anyLabel(tokens []english.Token, from, to int, label string) bool {
	for i := max(from, 0); i < min(to, len(tokens)); i++ {
		if hasLabel(tokens, i, label) {
			return true
		}
	}
	return false
}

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
	case single && next == english.Noun && word.Depth > 0 && asksForFigure(v) && hasFigure(tokens[:v.Start]):
		return true // a remark on a limit: "after 10 s (for slow networks)"
	case word.Lower == "responsive" && (anyLabel(tokens, 0, len(tokens), "adapts") || hasWord(tokens, "screen", "screens")):
		return true // a layout that adapts
	case word.Lower == "minimal" && hasWord(ahead(tokens, v.End, 1), "required", "necessary", "viable", "set", "reproducible"):
		return true
	}
	return single && (v.Kind == "size" || v.Kind == "speed") && namesValue(tokens, v.Start)
}

// isReported reports a word in what a message says: "an error saying that the text is too long".
func isReported(tokens []english.Token, at int) bool {
	if english.LowerAt(tokens, at-1) == "too" &&
		(english.LowerAt(tokens, at-2) == "as" || hasWord(ahead(tokens, at+1, 1), "error", "message", "warning", "response", "notice")) {
		return true // "reject it as too short", "a file too large error"
	}
	for i := at - 1; i >= max(at-12, 0) && !hasWord(tokens[i:i+1], ",", ";", "and"); i-- {
		tells := hasWord(tokens[i:i+1], "that", "it", "they") && slices.ContainsFunc(tokens[max(i-4, 0):i], func(t english.Token) bool {
			return slices.Contains([]string{"warn", "tell", "inform", "notify", "report", "say", "state", "indicate", "explain",
				"alert"}, t.Lemma())
		})
		opens := hasLabel(tokens, i, "reports")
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
	copula := slices.ContainsFunc(tokens[max(at-2, 0):at], func(t english.Token) bool {
		return slices.Contains([]string{"be", "go", "stay", "remain", "turn"}, t.Lemma())
	})
	isDemand := english.LowerAt(tokens, at-1) == "be"
	isOff := tokens[at].Lower == "dark"
	return (copula && !isDemand || isOff) && classAt(tokens, at+1) != english.Noun && anyLabel(tokens, at-4, at, "has-values")
}

// asksForFigure reports the kinds of term that stand in place of a number.
func asksForFigure(v english.Vague) bool {
	return slices.Contains([]string{"speed", "frequency", "duration", "quantity", "size", "degree", "tolerance"}, v.Kind)
}

// carriesDemand reports a vague term without which the statement would ask for little or nothing, so that
// somebody has to guess. Outside the strict profiles only such a term is a warning.
func (s sentence) carriesDemand(tokens []english.Token, v english.Vague) bool {
	word := &tokens[v.Start]
	if word.Depth > 0 || hasWord(ahead(tokens, v.End, 1), "-", "—", ":", "(") || givesReason(tokens, v) || s.leavesItToScenarios(v) {
		return false
	}
	if asksForFigure(v) || v.Kind == "discretion" {
		isSized := v.Kind == "size" && (hasWord(tokens[v.End:], "using") || s.hasRemarkedFigure())
		return !isSized && !hasLabel(tokens, v.Start, "filler")
	}
	isChoice := anyLabel(tokens, v.Start, v.End, "choice")
	switch head := &tokens[v.End-1]; {
	case english.LowerAt(tokens, v.Start-1) == "the" && v.Kind == "quality":
		return false // "the appropriate page" is the one that belongs
	case isComplement(tokens, v.Start):
		return !anyLabel(tokens, v.End, v.End+1, "spells-out")
	case head.Class == english.Adverb || strings.HasSuffix(head.Lower, "ly") || v.Kind == "manner":
		saysMore := anyLabel(tokens, v.End, len(tokens), "spells-out") || !isChoice && hasWord(ahead(tokens, v.End, 2), "and")
		return !saysMore && (isChoice || anyLabel(tokens, 0, v.End+1, "hollow") && classAt(tokens, v.End) != english.Verb ||
			hasLabel(tokens, v.End, "hollow"))
	}
	if word.Lower == "appropriate" && !anyLabel(tokens, v.End, v.End+3, "decided") {
		return false
	}
	return isChoice && !hasWord(tokens[v.End:], ":", "(", "including", "such") && !hasWord(ahead(tokens, v.End, 4), "with", "for")
}

// hasRemarkedFigure reports a figure in brackets, as in "truncate it (50 characters at most)".
func (s sentence) hasRemarkedFigure() bool {
	return slices.ContainsFunc(s.Tokens, func(t english.Token) bool { return t.Depth > 0 && t.Kind == english.Number })
}

// givesReason reports a term in a purpose: "for quick navigation", "to avoid excessive redraws".
func givesReason(tokens []english.Token, v english.Vague) bool {
	before := english.LowerAt(tokens, v.Start-1)
	if before == "for" && v.Kind != "size" && v.Kind != "duration" && v.Kind != "quantity" {
		return true
	}
	for m := range strictTerms().All(tokens[:v.Start]) {
		if m.Label == "purpose" {
			return true
		}
	}
	return before == "to" && tokens[v.Start].Class == english.Adverb || v.Start > 1 &&
		hasWord(tokens[1:v.Start], "ensuring", "enabling", "allowing")
}

// isComplement reports "be secure" and "remain fully usable".
func isComplement(tokens []english.Token, at int) bool {
	verb := at - 1
	for verb >= 0 && tokens[verb].Class == english.Adverb {
		verb--
	}
	isCopula := verb >= 0 && slices.Contains([]string{"be", "remain", "stay", "feel", "look"}, tokens[verb].Lemma())
	return isCopula && (classAt(tokens, at+1) != english.Verb && tokens[at].Class != english.Adverb || hasLabel(tokens, at, "choice"))
}

// leavesItToScenarios reports a term of an OpenSpec statement, which is a summary, that its scenarios settle.
func (s sentence) leavesItToScenarios(v english.Vague) bool {
	if s.pass.Doc.Layout != spec.OpenSpec {
		return false
	}
	return slices.ContainsFunc(s.Requirement.Criteria, func(c spec.Criterion) bool {
		if asksForFigure(v) {
			return strings.ContainsAny(c.Text.Plain, "0123456789")
		}
		return len(s.Requirement.Criteria) > 1 || strings.Count(c.Text.Plain, " AND ") > 0
	})
}

// FirstVague returns the weightiest vague term of a text that is no statement, with the measure to ask for.
// matters says that it stands in place of a figure or a choice.
func FirstVague(p *lint.Pass, text string) (span source.Span, ask string, matters bool) {
	tokens := english.Tokenize(text)
	english.Tag(tokens)
	s := sentence{Sentence: lint.Sentence{Sentence: &syntax.Sentence{}}, pass: p}
	for _, v := range english.VagueTerms(tokens) {
		words := source.Span{Start: tokens[v.Start].Start, End: tokens[v.End-1].End()}
		if v.Mild || isExact(tokens, v) || containsFold(p.Settings.AllowedTerms, text[words.Start:words.End]) {
			continue
		}
		if s.carriesDemand(tokens, v) {
			return words, v.Ask(), true
		}
		if span.Empty() {
			span, ask = words, v.Ask()
		}
	}
	return span, ask, false
}
