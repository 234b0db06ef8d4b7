package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
)

// isSettledNearby reports a term whose meaning is given by a remark in its sentence, or by a scenario or success criterion.
func (s sentence) isSettledNearby(words []english.Token, v english.Vague) bool {
	isRemarkedFigure := func(t english.Token) bool { return t.Depth > 0 && t.Kind == english.Number }
	// "WHEN files change rapidly" names a case to stand up to, and the response holds at any pace.
	isPaceOfCase := v.Kind == "speed" && s.isCondition(words) && words[0].Lower != "slow" && !hasWord(s.Tokens, "too")
	// A long statement demands much that can be tested, whatever one word of its response means.
	const long = 36
	isDetail := len(s.Requirement.Statement.Syntax.Tokens) > long && words[0].Start > s.Modal.Span.Start && v.Kind != "duration"
	hasMeasure := v.Kind == "size" && slices.ContainsFunc(s.Tokens, isRemarkedFigure) ||
		(asksForFigure(v) || v.Kind == "quality") && standards.In(s.Tokens)
	isLayout := words[0].Lower == "responsive" && (hasCue(s.Tokens, adapters) || hasWord(s.Response.Tokens, "and"))
	if isDetail || isPaceOfCase || hasMeasure || isLayout || s.copesWith(words, v) {
		return true
	}
	if scenarios := s.Requirement.Criteria; s.pass.Doc.Layout == spec.OpenSpec && len(scenarios) > 0 {
		return settles(scenarios, words, v)
	}
	return asksForFigure(v) && (s.isMeasuredBeside(v) || slices.ContainsFunc(s.pass.Doc.Supporting, func(r *spec.Requirement) bool {
		return r.Statement != nil && s.isMeasuredBy(r.Statement.Text.Plain) ||
			slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool { return s.isMeasuredBy(c.Text.Plain) })
	}))
}

// isRemark reports words that explain the demand and are no part of it: those of a later sentence, or after ", which".
func (s sentence) isRemark(words []english.Token) bool {
	for i := 1; i < len(s.Tokens) && s.Tokens[i].Start < words[0].Start; i++ {
		if s.Tokens[i].Lower == "which" && s.Tokens[i-1].Lower == "," && s.Tokens[i].Start > s.Modal.Span.Start {
			return true
		}
	}
	all := s.Requirement.Statement.Syntax.Sentences
	return len(all) > 1 && s.Start() > all[0].Span.End
}

// copesWith reports "WHEN there are many parks, … provide pagination" and "paginate large lists": the means serves for any amount.
func (s sentence) copesWith(words []english.Token, v english.Vague) bool {
	isLoad := v.Kind == "size" || words[0].Lower == "many" || words[0].Lower == "lengthy" || words[0].Lower == "slow"
	return isLoad && words[0].Lower != "old" && hasCue(s.Response.Tokens, coping)
}

// isMeasuredBeside reports a span of time that another criterion of the same Kiro requirement leaves to a setting.
func (s sentence) isMeasuredBeside(v english.Vague) bool {
	if v.Kind != "frequency" && v.Kind != "duration" || s.Requirement.Group == nil {
		return false
	}
	return slices.ContainsFunc(s.pass.Doc.Requirements, func(r *spec.Requirement) bool {
		return r.Group == s.Requirement.Group && r.Statement != nil && standards.In(r.Statement.Syntax.Tokens) &&
			hasCue(r.Statement.Syntax.Tokens, amounts)
	})
}

// settles reports whether scenarios say what a term of their OpenSpec statement, which is a summary, comes to.
// A span of time takes a figure. Anything else is open only where the one scenario has the same word and no more.
func settles(scenarios []spec.Criterion, words []english.Token, v english.Vague) bool {
	if v.Kind == "duration" {
		return slices.ContainsFunc(scenarios, func(c spec.Criterion) bool {
			return slices.ContainsFunc(english.Quantities(english.Tokenize(c.Text.Plain)), func(q english.Quantity) bool {
				return q.Dimension == english.Time
			})
		})
	}
	text := scenarios[0].Text.Plain
	return len(scenarios) > 1 || strings.Contains(text, " AND ") || strings.ContainsAny(text, digits) ||
		!strings.Contains(text, words[len(words)-1].Lower)
}

const digits = "0123456789"

// isMeasuredBy reports a text with a figure and most of the sentence's nouns.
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
