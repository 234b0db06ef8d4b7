package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
)

func negation() *lint.Rule {
	return &lint.Rule{
		Name: "negation", Severity: diag.Info, Guide: "R16",
		Summary: "Responses are stated positively",
		Rationale: "A test can show that something happens, but hardly that it never does. A prohibition is sometimes right; " +
			"often there is an action behind it.",
		Bad:  "The gate SHALL NOT accept a used ticket.",
		Good: "IF a used ticket is presented, THEN the gate SHALL reject the ticket.",
		Sentence: onEnglish(func(s sentence) {
			// "SHALL NOT exceed 40 kg" is a limit, and as testable as any.
			if s.Negated() &&
				(s.Response.Tokens[0].Lower != "exceed" && !hasWord(s.Response.Tokens, "than") || !hasFigure(s.Response.Tokens)) {
				words := []english.Token{s.Modal.Tokens[0], s.Not.Tokens[0]}
				s.flag(words, "says what must not happen, which is hard to test",
					`if there is an action behind it, state that: "reject", "hide", "keep"`)
			}
		}),
	}
}

func universalQuantifier() *lint.Rule {
	return &lint.Rule{
		Name: "universal-quantifier", Severity: diag.Info, Guide: "R32",
		Summary: "Statements name the things that they cover",
		Rationale: "\"All\", \"every\", \"any\" and \"no\" often claim more than was meant, " +
			"and \"all\" can mean each one or the lot together.",
		Bad:      "The gateway SHALL log all requests.",
		Good:     "The gateway SHALL log each request to the payment API.",
		Sentence: onEnglish(checkUniversal),
	}
}

func isUniversal(t *english.Token) bool {
	return t.Entry().Likeliest() == english.Determiner && (t.Lower == "all" || t.Lower == "every" || t.Lower == "any" || t.Lower == "no")
}

func checkUniversal(s sentence) {
	tokens := s.Tokens
	for i := range tokens {
		if t := &tokens[i]; isUniversal(t) {
			if i > 0 && isCapitalised(t) || t.Lower == "no" && t.Start < s.Response.Span.Start && t.Start != s.System.Span.Start {
				continue
			}
			phrase, ok := english.NounPhraseAt(tokens, i)
			compares := comparatives.In(ahead(tokens, i+1, 1))
			if !ok || compares || hasFigure(tokens[i:phrase.End]) || isInterval(tokens[i:phrase.End]) {
				continue
			}
			s.flag(tokens[i:phrase.End], "may claim more than is meant", `name the ones that are meant, or write "each"`)
			return
		}
	}
}

// isInterval reports "every day" and "at all times".
func isInterval(phrase []english.Token) bool {
	return intervals.In(phrase[len(phrase)-1:])
}

func ambiguousSlash() *lint.Rule {
	return &lint.Rule{
		Name: "ambiguous-slash", Severity: diag.Warning, Preset: lint.Incose, Guide: "R15, R17",
		Summary: "Statements use no \"and/or\" or slash between words",
		Rationale: "A slash can mean \"and\", \"or\" or \"also called\", and \"and/or\" lets the builder pick. Units, " +
			"paths and fixed pairs such as I/O are accepted.",
		Bad:      "WHEN a parcel arrives, the locker SHALL notify the sender and/or the recipient.",
		Good:     "WHEN a parcel arrives, the locker SHALL notify the recipient.",
		Sentence: onEnglish(checkSlashes),
	}
}

func checkSlashes(s sentence) {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		left, right, ok := strings.Cut(t.Lower, "/")
		if !ok || t.Kind != english.Word || s.allows(s.Tokens, i, i+1) {
			continue
		}
		if t.Lower == "and/or" {
			s.flag(s.Tokens[i:i+1], "allows three different systems", `write "and", "or", or "at least one of"`)
			continue
		}
		right, _, _ = strings.Cut(right, "/")
		_, fixed := everyday().Label(t.Lower)
		if !fixed && isPlainWord(left) && isPlainWord(right) && !hasFigure(s.Tokens[max(0, i-1):i]) && !isInPath(s.Tokens, i) {
			s.flag(s.Tokens[i:i+1], `could mean "and" or "or"`,
				"write "+english.Quote(left+" and "+right)+" or "+english.Quote(left+" or "+right))
		}
	}
}

// isInPath reports a word that touches another slash or a colon: "docs/plans/", "/users/:id/roles".
func isInPath(tokens []english.Token, i int) bool {
	return english.LowerAt(tokens, i+1) == "/" && tokens[i+1].Start == tokens[i].End() ||
		hasWord(tokens[max(0, i-1):i], "/", ":") && tokens[i-1].End() == tokens[i].Start
}

func isPlainWord(lower string) bool { return len(lower) > 1 && english.Lookup(lower).Known() }

func unclearPronoun() *lint.Rule {
	return &lint.Rule{
		Name: "unclear-pronoun", Severity: diag.Warning, Preset: lint.Incose, Guide: "R24",
		Summary: "Pronouns have one thing to refer to",
		Rationale: "A requirement is read alone, in a table or a test plan. A pronoun with no noun before it, " +
			"or with several that fit, leaves the reader to choose.",
		Bad:      "WHEN the scanner sends a page to the printer, the hub SHALL reset it.",
		Good:     "WHEN the scanner sends a page to the printer, the hub SHALL reset the scanner.",
		Sentence: onEnglish(checkPronouns),
	}
}

func checkPronouns(s sentence) {
	const farthest = 40
	response := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Start >= s.Response.Span.Start })
	for i := range s.Tokens {
		t := &s.Tokens[i]
		plural := t.Lower == "they" || t.Lower == "them"
		bareThis := t.Lower == "this" && classAt(s.Tokens, i+1) != english.Noun && classAt(s.Tokens, i+1) != english.Adjective &&
			classAt(s.Tokens, i+1) != english.Unsure
		if !plural && !bareThis && t.Lower != "it" || t.Text == "IT" {
			continue
		}
		// In "queue the requests or reject them", the response alone settles it.
		if before := i - response; before > 0 && before < farthest && len(s.antecedents(s.Tokens[i-before:i], plural)) == 1 {
			continue
		}
		switch nouns := s.antecedents(s.Tokens[max(0, i-farthest):i], plural); {
		case len(nouns) == 0 && (plural || i < response):
			s.flag(s.Tokens[i:i+1], "refers to nothing in this sentence", "name the thing")
		case len(nouns) > 1:
			s.flag(s.Tokens[i:i+1],
				"could be "+english.Quote(nouns[len(nouns)-2])+" or "+english.Quote(nouns[len(nouns)-1]), "repeat the noun")
		}
	}
}

// antecedents returns the different nouns that a pronoun could stand for. The acting system is none of them.
func (s sentence) antecedents(before []english.Token, plural bool) []string {
	var nouns, heads []string
	for _, phrase := range english.NounPhrases(before) {
		head := &before[phrase.Head()]
		isSystem := head.End() == s.System.Span.End && s.namesSystem()
		fits := phrase.Plural == plural && (plural || !head.Entry().Person()) || plural && head.Entry().Person()
		if head.Class == english.Noun && fits && !isSystem && !slices.Contains(heads, head.Lemma()) {
			nouns, heads = append(nouns, s.text(before[phrase.Start:phrase.End])), append(heads, head.Lemma())
		}
	}
	return nouns
}
