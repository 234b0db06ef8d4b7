package wording

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/syntax"
)

func vagueTerm() *lint.Rule {
	return &lint.Rule{
		Name: "vague-term", Severity: diag.Warning, Guide: "R7, R34",
		Summary: "Statements use no vague terms",
		Rationale: "Two readers will give \"quickly\", \"several\" or \"user-friendly\" two meanings, and no test can settle " +
			"it. The word is accepted where the sentence gives its measure, the glossary defines it, or it names a value or " +
			"is part of a message. Outside the strict profiles, it is a warning only where it is the whole criterion and no " +
			"scenario settles it. A word that adorns a testable demand, as in \"an appropriate error message\", is info " +
			"there.",
		Bad:      "WHEN a search is submitted, the catalogue SHALL return results quickly.",
		Good:     "WHEN a search is submitted, the catalogue SHALL return results within 500 ms.",
		Sentence: onEnglish(withList(func(s sentence) { checkVagueTerms(s, false) })),
	}
}

func impreciseTerm() *lint.Rule {
	return &lint.Rule{
		Name: "imprecise-term", Severity: diag.Warning, Preset: lint.Incose, Guide: "R7, R35",
		Summary: "Statements use no imprecise terms",
		Rationale: "Everyday words such as \"immediately\", \"relevant\" and \"normal\" pass in most teams, " +
			"but leave a supplier and a tester room to disagree.",
		Bad:      "WHEN the guard opens, the press SHALL stop immediately.",
		Good:     "WHEN the guard opens, the press SHALL stop within 80 ms.",
		Sentence: onEnglish(func(s sentence) { checkVagueTerms(s, true) }),
	}
}

func checkVagueTerms(s sentence, mild bool) {
	warned := false
	s.parts(func(tokens []english.Token) {
		for _, v := range english.VagueTerms(tokens) {
			words := tokens[v.Start:v.End]
			isSettled := v.Mild != mild || isExact(tokens, v) || s.allows(tokens, v.Start, v.End) || s.defines(words)
			if isSettled || s.inEscape(words) || s.asksAbout(tokens, v) {
				continue
			}
			// One warning has the statement rewritten.
			matters := mild || !warned && !s.pass.Profile.Strict && s.isCriterion(tokens, v)
			s.weighed(matters).making(pointOf(tokens, v)).flag(words, leftOpen(v.Kind)+", so no test can check it", helpFor(tokens, v))
			warned = warned || matters
		}
	})
}

// asksAbout reports whether a [CLARIFY] tag names a vague term, or stands right after it or its noun. The tag is a finding of its own.
func (s sentence) asksAbout(tokens []english.Token, v english.Vague) bool {
	end := v.End
	for end < len(tokens) && tokens[end].Class == english.Noun {
		end++
	}
	statement := s.Requirement.Statement.Syntax
	return slices.ContainsFunc(statement.Annotations, func(tag syntax.Annotation) bool {
		from, to := tokens[v.End-1].End(), tokens[end-1].End()
		beside := tag.Span.Start >= from && (tag.Span.Start <= to || strings.Trim(statement.Text[to:tag.Span.Start], " .,") == "")
		return beside || strings.Contains(strings.ToLower(tag.Question), strings.ToLower(s.text(tokens[v.Start:v.End])))
	})
}

func leftOpen(kind string) string {
	switch kind {
	case "speed":
		return "does not say how soon"
	case "frequency":
		return "does not say how often"
	case "duration":
		return "does not say how long"
	case "quantity":
		return "does not say how many or how much"
	case "size", "degree":
		return "gives no threshold"
	case "tolerance", "accuracy":
		return "gives no tolerance"
	case "manner":
		return "does not say what happens"
	case "discretion":
		return "does not say when"
	}
	return "is a matter of opinion"
}

func vagueVerb() *lint.Rule {
	return &lint.Rule{
		Name: "vague-verb", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R3, R7",
		Summary: "Responses use specific verbs",
		Rationale: "\"Handle\", \"manage\", \"process\" and \"support\" name a topic, not a behaviour: almost any system satisfies them. " +
			"They are accepted with a capacity (\"support 500 users\") or a method (\"handle it by …\").",
		Bad:      "IF a card is declined, THEN the till SHALL handle the payment.",
		Good:     "IF a card is declined, THEN the till SHALL ask for another card.",
		Sentence: onEnglish(checkVagueVerbs),
	}
}

func checkVagueVerbs(s sentence) {
	for i := range s.Responses {
		action := s.Responses[i].Tokens
		verb, ok := english.MainVerb(action)
		if !ok {
			continue
		}
		at := verb.Index
		if m, ok := strictTerms().At(action, at); ok && m.Label == "infinitive" && m.End < len(action) {
			at = m.End
		}
		m, ok := vagueVerbs().AtLemma(action, at)
		// "be provided for the driver" is not "provide for".
		otherSense := verb.Passive && slices.Contains([]string{"provide", "allow", "consider", "coordinate"}, verb.Lemma)
		if !ok || m.Label == "exact" || otherSense || s.allows(action, m.Start, m.End) || isSpeltOut(action[m.End:], m.Label) {
			continue
		}
		words := action[m.Start:m.End]
		switch m.Label {
		case "support":
			s.flag(words, "names a feature, not what the system does",
				`say what can be observed, with a verb such as "accept", "display" or "export"`)
		case "aim":
			s.flag(words, "sets a direction, but no target", "state the value to reach: at most N, or at least N")
		default:
			s.flag(words, "does not say what the system does",
				`say what can be observed, with a verb such as "validate", "reject", "store" or "display"`)
		}
	}
}

// isSpeltOut reports whether what follows a vague verb says how, or how much.
func isSpeltOut(rest []english.Token, label string) bool {
	for i := range rest {
		namesMeans := rest[i].Lower == "by" && i+1 < len(rest) && rest[i+1].Entry().Is(english.Gerund)
		namesSource := rest[i].Lower == "as" && asGiven.In(ahead(rest, i+1, 1))
		namesOrder := label == "topic" && hasWord(rest[i:i+1], "order", "parallel", "sequence") && hasWord(rest[max(0, i-3):i], "in")
		if rest[i].Lower == ":" || namesMeans || namesSource || namesOrder {
			return true
		}
	}
	if label == "support" && namesMembers(rest) {
		return true
	}
	for _, q := range english.Quantities(rest) {
		bounded := q.Comparator != "" && (q.Dimension != "" || label == "support")
		capacity := q.Dimension != english.Time && (bounded || q.Dimension != "" && q.Start <= 3)
		if label == "aim" || q.Per != "" || capacity {
			return true
		}
	}
	return false
}

// namesMembers reports a closed list, or the name of a format or protocol, each of which can be tried: "PDF and CSV", "Modbus".
func namesMembers(rest english.Words) bool {
	if rest.Has("etc", "etc.", "limited", "other", "various", "such", "like") {
		return false
	}
	isListed := rest.Has(",") && rest.Has("and") && rest.Index(",") < rest.Index("and") && rest.Index(",") <= 3
	return isListed || rest.Has("including") && rest.Has("and") || english.IsAcronym(rest.Token(0).Text) && rest.Token(0).Text != "CRUD" ||
		strings.Contains(rest.Token(0).Text, "/") && rest.Token(0).InCapitals()
}
