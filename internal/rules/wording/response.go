package wording

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

func passiveVoice() *lint.Rule {
	return &lint.Rule{
		Name: "passive-voice", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R2",
		Summary: "Responses are in the active voice",
		Rationale: "\"The invoice SHALL be sent\" does not say which system sends it, so nobody owns the requirement. " +
			"Only the response is judged: \"WHEN the form is submitted\" is fine.",
		Bad:      "WHEN an order ships, a tracking link SHALL be sent to the customer.",
		Good:     "WHEN an order ships, the shop SHALL send a tracking link to the customer.",
		Sentence: onEnglish(checkPassive),
	}
}

func checkPassive(s sentence) {
	for i := range s.Responses {
		action := s.Responses[i].Tokens
		verb, ok := english.MainVerb(action)
		if !ok || !verb.Passive {
			continue
		}
		if _, describes := states().At(action, verb.Index); describes {
			continue
		}
		actor, problem := "the <system>", "is passive, and does not say who acts"
		if agent := agentOf(verb.Rest); agent != nil {
			actor, problem = s.text(agent), "is passive, and puts the actor last"
		}
		modal := s.keywords().Spell(s.modal(), false)
		if s.Negated() {
			modal += " " + s.keywords().Spell("not", false)
		}
		s.flag(verb.Group, problem, fmt.Sprintf(`make the actor the subject: "%s %s %s %s …"`,
			actor, modal, verb.Lemma, english.Decapitalise(s.Subject())))
		return
	}
}

// agentOf returns "the server" of "by the server", but not what follows "by" in "by 5%" or "by date".
func agentOf(rest []english.Token) []english.Token {
	for i := range rest {
		if rest[i].Lower != "by" || classAt(rest, i+1) != english.Determiner {
			continue
		}
		phrase, ok := english.NounPhraseAt(rest, i+1)
		if ok && english.LowerAt(rest, phrase.End) != "of" && !hasWord(rest[phrase.Head():phrase.End], "day", "date", "deadline", "time") {
			return rest[phrase.Start:phrase.End]
		}
	}
	return nil
}

func compoundResponse() *lint.Rule {
	return &lint.Rule{
		Name: "compound-response", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R18, R19",
		Summary: "Each statement has one response",
		Rationale: "Two actions in one statement can be half built and half tested, and a trace to it cannot say which half. " +
			"A list of things (\"the name and address\") is one response, and so is a choice (\"accept or reject\").",
		Bad: "WHEN a sign-in fails 5 times, the portal SHALL lock the account and email the owner.",
		Good: "WHEN a sign-in fails 5 times, the portal SHALL lock the account.\n" +
			"WHEN a sign-in fails 5 times, the portal SHALL email the owner.",
		Sentence: onEnglish(checkCompound),
	}
}

func checkCompound(s sentence) {
	// In "SHALL NOT a and b" it is open what is forbidden.
	if len(s.Responses) < 2 || s.Negated() && !s.ModalBefore(1).Present() {
		return
	}
	if s.pass.Unseen(s.severity) {
		s.report(s.Response.Tokens, "the response has several actions", "")
		return
	}
	const shown = 5
	var verbs, printed []string
	for _, response := range s.Responses[:min(len(s.Responses), shown)] {
		action := response.Tokens
		if verb, ok := english.MainVerb(action); ok {
			action = action[verb.Index : verb.Index+1]
		}
		verbs = append(verbs, s.quote(action))
	}
	split := transform.Split(s.Sentence.Sentence)
	for _, part := range split[:min(len(split), shown)] {
		printed = append(printed, s.print(part))
	}
	if len(s.Responses) > shown {
		verbs, printed = append(verbs, "…"), append(printed, "…")
	}
	help := "write one requirement for each: " + strings.Join(printed, " ")
	if split == nil {
		help = "write one requirement for each, with all that it needs from the others"
	}
	if split == nil && transform.ShareQualifier(s.Sentence.Sentence) {
		help, s.severity = "a limit or manner may hold for all of them; if it does not, write one requirement for each", diag.Info
	}
	if split == nil && len(s.Responses) == 2 && isBareTransitive(s.Responses[0].Tokens) { // "encode and decode all values to and from JSON"
		s.severity = diag.Info
	}
	message := fmt.Sprintf("the response has %d actions (%s), which can pass or fail separately",
		len(s.Responses), strings.Join(verbs, ", "))
	s.report(s.Response.Tokens, message, help)
}

// isBareTransitive reports a lone verb that needs the object of the next.
func isBareTransitive(action english.Words) bool {
	return len(action) == 1 && !english.StandsAlone(action.At(0))
}
