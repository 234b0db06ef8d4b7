package wording

import (
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
)

func missingUnit() *lint.Rule {
	return &lint.Rule{
		Name: "missing-unit", Severity: diag.Warning, Guide: "R6",
		Summary: "Figures have their units",
		Rationale: "A timeout of 30 is half a minute to one reader and a thirtieth of a second to another. Counts, " +
			"codes and versions need no unit.",
		Bad:      "IF the temperature exceeds 90, THEN the controller SHALL stop the heater.",
		Good:     "IF the temperature exceeds 90 °C, THEN the controller SHALL stop the heater.",
		Sentence: onEnglish(func(s sentence) { s.parts(func(tokens []english.Token) { checkUnits(s, tokens) }) }),
	}
}

func checkUnits(s sentence, tokens []english.Token) {
	if !hasBareFigure(tokens) {
		return
	}
	for _, q := range english.Quantities(tokens) {
		figure := &tokens[q.Figure]
		if q.Dimension != "" || q.Per != "" || figure.Kind != english.Number || q.Value == 0 || !endsPhrase(tokens, q.End) ||
			english.LowerAt(tokens, q.End) == "," && hasFigure(ahead(tokens, q.End+1, 2)) { // the last of a list has the unit
			continue
		}
		if example := unitWanted(tokens, q); example != "" {
			s.flag(tokens[q.Start:q.End], "has no unit", "add the unit, such as "+example)
		}
	}
}

func hasBareFigure(tokens []english.Token) bool {
	for i := range tokens {
		if tokens[i].Kind == english.Number && endsPhrase(tokens, i+1) {
			return true
		}
	}
	return false
}

func endsPhrase(tokens []english.Token, i int) bool {
	word := english.LowerAt(tokens, i)
	return word == "" || phraseEnders.Has(word) || word == "and" && classAt(tokens, i+1) != english.Numeral
}

// unitWanted returns an example of the unit that a bare figure needs, or "" if it may be a count or a code.
func unitWanted(tokens []english.Token, q english.Quantity) string {
	if opener := tokens[q.Start].Lower; (opener == "within" || opener == "every" || opener == "after") &&
		english.LowerAt(tokens, q.End) != "of" && q.Value < 1900 {
		return "ms or s"
	}
	for i := q.Start - 1; i >= max(0, q.Start-4); i-- {
		if t := &tokens[i]; t.Class == english.Noun {
			label, _ := measured().Label(t.Lemma())
			// "temperature 2" is the second one, and a model's temperature or a font's weight has no unit.
			isResult := hasWord(tokens[i:q.Figure], "→", "->", "=>") // "timeout → 504"
			if i == q.Figure-1 || isResult || label == "" || q.Value <= 2 ||
				unitless.In(tokens[max(0, i-1):i]) {
				return ""
			}
			return label
		}
	}
	return ""
}

func openComparative() *lint.Rule {
	return &lint.Rule{
		Name: "open-comparative", Severity: diag.Warning, Preset: lint.Incose, Guide: "R34",
		Summary:   "Comparatives say what they compare with",
		Rationale: "\"Faster\" and \"better\" can only be tested against something.",
		Bad:       "The new importer SHALL be faster.",
		Good:      "The new importer SHALL read 10,000 rows within 2 s.",
		Sentence:  onEnglish(checkComparatives),
	}
}

func checkComparatives(s sentence) {
	tokens := s.Response.Tokens
	for m := range strictTerms().All(tokens) {
		end := m.End
		switch {
		case m.Label == "degree" && end < len(tokens) &&
			(tokens[end].Class == english.Adjective && classAt(tokens, end+1) != english.Noun || tokens[end].Class == english.Adverb):
			end++
			if slices.ContainsFunc(english.VagueTerms(ahead(tokens, max(0, m.Start-1), 3)), func(v english.Vague) bool { return !v.Mild }) {
				continue
			}
		case m.Label != "comparative" || tokens[m.Start].Class == english.Verb:
			continue
		}
		before := english.LowerAt(tokens, m.Start-1)
		if before != "or" && before != "the" && before != "no" && !isCapitalised(&tokens[m.Start]) && !s.allows(tokens, m.Start, end) &&
			!hasWord(ahead(tokens, end, 12), "than", "compared", "relative") {
			s.flag(tokens[m.Start:end], "does not say than what", `give the value to reach, or the reference: "than …"`)
		}
	}
}

func absoluteTerm() *lint.Rule {
	return &lint.Rule{
		Name: "absolute-term", Severity: diag.Warning, Preset: lint.Incose, Guide: "R26",
		Summary:   "Statements claim no absolutes",
		Rationale: "No finite test shows \"always\" or \"100% availability\", and no real system achieves them.",
		Bad:       "The portal SHALL be available at all times.",
		Good:      "The portal SHALL be available for 99.9% of each month.",
		Sentence: onStrictTerms("absolute", "is an absolute, which no test can show",
			"state the level that is enough, and over what period"),
	}
}

func superfluousInfinitive() *lint.Rule {
	return &lint.Rule{
		Name: "superfluous-infinitive", Severity: diag.Warning, Preset: lint.Incose, Guide: "R10",
		Summary:   "Responses ask for an action, not an ability",
		Rationale: "A system that is \"able to\" do something has met the requirement even if it never does it.",
		Bad:       "The scanner SHALL be able to read a barcode from 30 cm.",
		Good:      "WHEN a barcode is within 30 cm, the scanner SHALL read the barcode.",
		Sentence: onStrictTerms("infinitive", "asks for an ability, not an action",
			"put the action straight after SHALL, and say when it happens"),
	}
}

func rationaleInStatement() *lint.Rule {
	return &lint.Rule{
		Name: "rationale-in-statement", Severity: diag.Warning, Preset: lint.Incose, Guide: "R20",
		Summary:   "Statements leave their reasons to the rationale",
		Rationale: "A reason inside the statement reads as a second demand: must the tester show that too?",
		Bad:       "The portal SHALL end a session after 15 minutes in order to protect the account.",
		Good:      "The portal SHALL end a session after 15 minutes.",
		Sentence:  onStrictTerms("purpose", "starts a reason, which is no part of the demand", "move it to a Rationale field or a note"),
	}
}

// onStrictTerms reports the phrases of a response that data/strict.txt lists under a label.
func onStrictTerms(label, problem, help string) func(*lint.Pass, lint.Sentence) {
	return onEnglish(func(s sentence) {
		tokens := s.Response.Tokens
		for m := range strictTerms().All(tokens) {
			// "allow the user to ensure" and "log that it failed because" give no reason for the demand.
			governed := label == "purpose" && governors.In(tokens[max(0, m.Start-12):m.Start])
			if m.Label == label && !governed && !isCapitalised(&tokens[m.Start]) && !s.allows(tokens, m.Start, m.End) {
				s.flag(tokens[m.Start:m.End], problem, help)
			}
		}
	})
}
