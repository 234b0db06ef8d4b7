package wording

import (
	"fmt"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/syntax"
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
		s.flag(verb.Group, problem, fmt.Sprintf(`make the actor the subject: "%s %s %s %s …"`, actor, modal, verb.Lemma, english.Decapitalise(s.Subject())))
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
	split := Split(s.Sentence.Sentence)
	if split == nil {
		return
	}
	const shown = 5
	var verbs, printed []string
	for i, part := range split[:min(len(split), shown)] {
		action := s.Responses[i].Tokens
		if verb, ok := english.MainVerb(action); ok {
			action = action[verb.Index : verb.Index+1]
		}
		verbs, printed = append(verbs, s.quote(action)), append(printed, s.print(part))
	}
	if len(split) > shown {
		verbs, printed = append(verbs, "…"), append(printed, "…")
	}
	s.report(s.Response.Tokens, fmt.Sprintf("the response has %d actions (%s), which can pass or fail separately", len(split), strings.Join(verbs, ", ")),
		"write one requirement for each: "+strings.Join(printed, " "))
}

// Split returns a sentence to be printed for each action of a compound response, or nil if there is only one
// or "SHALL NOT a and b" leaves it open what is forbidden.
func Split(s *syntax.Sentence) []*syntax.Sentence {
	if len(s.Responses) < 2 {
		return nil
	}
	parts := make([][]english.Token, len(s.Responses))
	for i := range parts {
		parts[i] = s.Responses[i].Tokens
	}
	split := make([]*syntax.Sentence, len(parts))
	for i, part := range parts {
		response, negated := s.Responses[i].Text, s.Negated() && i == 0
		if first := part[0].Lower; i > 0 && len(part) > 1 && (first == "not" || first == "never") {
			response, negated = joinTokens(part[1:]), true
		}
		if i > 0 && !standsApart(s, i) {
			return nil
		}
		if verb, ok := english.MainVerb(part); ok && verb.Form == english.Participle && !verb.Passive && !verb.Perfect {
			response = "be " + response
		}
		if object := english.SharedObject(parts, i); object != nil {
			response += " " + joinTokens(object)
		}
		split[i] = syntax.NewSentence(s.Clauses, s.Subject(), negated, response)
	}
	return split
}

// standsApart reports whether the response at an index means the same in a statement of its own. It does not
// after another modal, under the NOT of the first, or where a remark has cut it off from the system.
func standsApart(s *syntax.Sentence, i int) bool {
	if modal := s.ModalBefore(i); modal.Present() && !strings.EqualFold(modal.Text, s.Modal.Text) || !modal.Present() && s.Negated() {
		return false
	}
	before, start := s.Responses[i-1], s.Responses[i].Span.Start
	tokens := s.Response.Tokens
	from := sort.Search(len(tokens), func(j int) bool { return tokens[j].Start >= before.Span.Start })
	inRemark := false
	for j := from; j < len(tokens) && tokens[j].Start < start; j++ {
		switch t := &tokens[j]; {
		case t.Depth > 0:
		case t.Lower == "—":
			inRemark = !inRemark
		case t.Lower == "because" || t.Lower == "so":
			inRemark = true
		}
	}
	return !inRemark
}

// joinTokens spells tokens with their spacing, and without any annotation that stood between them.
func joinTokens(tokens []english.Token) string {
	var text strings.Builder
	for i := range tokens {
		if i > 0 && tokens[i].Start > tokens[i-1].End() {
			text.WriteByte(' ')
		}
		text.WriteString(tokens[i].Text)
	}
	return text.String()
}
