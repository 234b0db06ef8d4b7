package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Outside the strict profiles, a vague term is a warning only in the few shapes in which it is the whole criterion,
// and only if nothing around it gives the test.

const digits = "0123456789"

// isCriterion reports such a term among the tokens of a clause or of the response.
func (s sentence) isCriterion(tokens english.Words, v english.Vague) bool {
	if s.isCondition(tokens[v.Start:v.End]) {
		return isThreshold(tokens, v) && !hasFigure(s.Response.Tokens) && !s.isSettled(tokens[v.Start:v.End], v)
	}
	return tokens[v.Start].Start >= s.Response.Span.Start && decides(tokens, v) && !s.isSettled(tokens[v.Start:v.End], v)
}

// isThreshold reports the word on which a condition turns: "the load is high", "inactive for an extended period".
func isThreshold(tokens english.Words, v english.Vague) bool {
	isExplained := v.Kind != "duration" && tokens[v.End:].OpensWith("or", "(", "to", "for")
	if tokens[v.Start].Depth > 0 || tokens.At(v.Start-1) == "or" || isExplained {
		return false
	}
	return thresholds.Is(tokens[v.Start:v.End]) || v.Kind == "duration" || isRoughLimit(tokens, v) ||
		namesAmount(tokens, v)
}

// isRoughLimit reports "exceeds approximately 100 MB".
func isRoughLimit(tokens english.Words, v english.Vague) bool {
	return v.Kind == "tolerance" && limits.Has(tokens.Token(v.Start-1).Lemma()) && tokens.Token(v.End).Entry().Can(english.Numeral)
}

// decides reports a term without which a response has nothing left to test.
func decides(tokens english.Words, v english.Vague) bool {
	before, after := tokens[:v.Start], tokens[v.End:]
	for i := before.Index(":", ";"); i >= 0; i = before.Index(":", ";") {
		before = before[i+1:] // each item of a list is a demand of its own
	}
	if tokens[v.Start].Depth > 0 || asides.In(before) || before.Last() == "for" && v.Kind != "duration" || hasCue(after, spellers) {
		return false
	}
	if isRoughLimit(tokens, v) || hasFigure(tokens) {
		return isRoughLimit(tokens, v)
	}
	term := tokens[v.Start:v.End]
	switch {
	case isComplement(before):
		return qualities.In(term) && (len(after) == 0 || after.At(0) == "and" && len(after) == 2)
	case paces.Is(term) && !namesAmount(tokens, v) || v.Kind == "duration" && !touches.In(term):
		ends := len(after) == 0 || after[0].Class == english.Preposition || after.At(0) == "and" && term.At(0) != "fast"
		return (len(before) == 0 || ends) && !after.Has("response") // "in response to" gives the occasion
	case manners.Is(term):
		return isOnlyManner(before, term, after)
	}
	return namesAmount(tokens, v) || isWholeObject(tokens, v)
}

// isComplement reports the "be" or "remain fully" that opens a response.
func isComplement(before english.Words) bool {
	return len(before) > 0 && copulas.Has(before[0].Lemma()) && (len(before) == 1 || len(before) == 2 && before[1:].Has("very", "fully", "highly"))
}

// isOnlyManner reports "handle errors gracefully" and "store the token securely", in which the verb leaves it all to the adverb.
func isOnlyManner(before, term, after english.Words) bool {
	verb := before.From(slices.IndexFunc(before, func(t english.Token) bool { return t.Lower == "and" }) + 1)
	if len(before) == 0 && !after.Has("and", "while", "to") {
		verb, after = after, nil
	}
	if len(after) > 0 || len(verb) == 0 {
		return false
	}
	if term.At(0) == "securely" {
		return isCue(verb, 0, keepingVerbs) && hasCue(verb, secrets) && !before.Has("hash", "encrypt")
	}
	const bare = 3 // tokens: a longer object names the case to test, as in "handle Windows line endings properly"
	if term.At(0) == "properly" {
		return isCue(verb, 0, hollowVerbs) && len(verb) < bare
	}
	return isCue(verb, 0, hollowVerbs) || isCue(before, 0, hollowVerbs) || term.At(0) != "gracefully" && isCue(verb, 0, settingVerbs)
}

// phraseEnd returns the end of the nouns that a term qualifies, which is the term's own if there are none.
func phraseEnd(tokens english.Words, v english.Vague) int {
	end := v.End
	for classAt(tokens, end) == english.Noun || classAt(tokens, end) == english.Adjective {
		end++
	}
	return end
}

// namesAmount reports a judgement before a noun for which somebody has to choose a figure: "a reasonable duration".
func namesAmount(tokens english.Words, v english.Vague) bool {
	end := phraseEnd(tokens, v)
	isOfOccasions := tokens.At(v.Start-1) == "at" && tokens.At(end-1) == "times"
	// "Appropriate delays to respect the rate limit" and "sufficient memory for the peak" have their tests.
	hasAim := tokens.At(end) == "to" || tokens.At(end) == "for" && tokens.At(v.Start) == "sufficient"
	return end > v.End && judgements.Is(tokens[v.Start:v.End]) && isCue(tokens, end-1, amounts) && tokens.At(v.Start-1) != "the" &&
		!isOfOccasions && !hasAim
}

// isWholeObject reports "provide an intuitive interface". The word only praises "an appropriate error message".
func isWholeObject(tokens english.Words, v english.Vague) bool {
	opens := v.Start == 1 || v.Start == 2 && tokens[1].Class == english.Determiner && tokens.At(1) != "the"
	return opens && isCue(tokens, 0, givingVerbs) && phraseEnd(tokens, v) == len(tokens) && choices.Is(tokens[v.Start:v.End]) &&
		!hasCue(tokens[v.End:], stockThings)
}

// isSettled reports a term whose test may be in the rest of a long statement, in a standard, or in a scenario or success criterion.
func (s sentence) isSettled(term english.Words, v english.Vague) bool {
	const long = 30 // tokens
	r := s.Requirement
	all := r.Statement.Syntax.Sentences // an item of a list has none
	if len(r.Statement.Syntax.Tokens) > long || len(all) > 1 && s.Start() > all[0].Span.End || standards.In(s.Tokens) {
		return true
	}
	if s.pass.Doc.Layout == spec.OpenSpec {
		return slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool {
			return strings.ContainsAny(c.Text.Plain, digits) || !strings.Contains(c.Text.Plain, term.Last())
		})
	}
	return v.Kind != "manner" && slices.ContainsFunc(s.pass.Doc.Supporting, func(r *spec.Requirement) bool {
		return r.Statement != nil && s.isMeasuredBy(r.Statement.Text.Plain) ||
			slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool { return s.isMeasuredBy(c.Text.Plain) })
	})
}

// isMeasuredBy reports a text with a figure and most of the response's nouns.
func (s sentence) isMeasuredBy(text string) bool {
	if !strings.ContainsAny(text, digits) {
		return false
	}
	text = strings.ToLower(text)
	shared, missing := 0, 0
	for i := range s.Response.Tokens {
		if t := &s.Response.Tokens[i]; t.Class == english.Noun && strings.Contains(text, t.Lemma()) {
			shared++
		} else if t.Class == english.Noun {
			missing++
		}
	}
	return shared > max(missing, 1)
}

// pointOf returns a term with the word after it. Two statements with "heavy rain" lack one figure,
// and every "gracefully" is one turn of phrase.
func pointOf(tokens english.Words, v english.Vague) string {
	if v.End < len(tokens) && !manners.Is(tokens[v.Start:v.End]) {
		return tokens[v.End-1].Lower + " " + tokens[v.End].Lemma()
	}
	return tokens[v.End-1].Lower
}

// helpFor asks for what would settle a term where it stands.
func helpFor(tokens english.Words, v english.Vague) string {
	switch word := tokens[v.Start].Lower; {
	case word == "responsive":
		return "state the screen widths to fit, or the time to respond in"
	case namesAmount(tokens, v) && v.Kind != "speed":
		return "state the value, or the rule that gives it"
	case v.Kind == "duration":
		return "state the time, with its unit"
	case looseAmounts.Opens(tokens[v.Start:]):
		return "name what it must include"
	case strings.HasPrefix(word, "optim"):
		return "say what is to be made least or greatest, and how that is checked"
	case v.Kind == "manner" || v.Kind == "quality" && strings.HasSuffix(word, "ly"):
		return "say what happens, as a tester would see it"
	case v.Kind == "quality":
		return "say which, or name the standard to meet"
	}
	return "state the measure: " + v.Ask()
}

// FirstVague returns the weightiest vague term of a text that is no statement, with the help for it.
// matters says that it stands in place of a figure.
func FirstVague(p *lint.Pass, text string) (span source.Span, help string, matters bool) {
	tokens := english.Words(english.Tokenize(text))
	if !english.MayBeVague(tokens) {
		return span, "", false
	}
	english.Tag(tokens)
	for _, v := range english.VagueTerms(tokens) {
		words := source.Span{Start: tokens[v.Start].Start, End: tokens[v.End-1].End()}
		if v.Mild || isExact(tokens, v) || containsFold(p.Settings.AllowedTerms, text[words.Start:words.End]) {
			continue
		}
		isMeasure := paces.Is(tokens[v.Start:v.End]) || namesAmount(tokens, v) || v.Kind == "degree" && thresholds.Is(tokens[v.Start:v.End])
		if isMeasure && tokens[v.Start].Depth == 0 && !standards.In(tokens) && !hasCue(tokens[v.End:], spellers) {
			return words, helpFor(tokens, v), true
		}
		if span.Empty() {
			span, help = words, helpFor(tokens, v)
		}
	}
	return span, help, false
}
