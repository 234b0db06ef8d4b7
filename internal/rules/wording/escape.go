package wording

import (
	"sort"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

func escapeClause() *lint.Rule {
	return &lint.Rule{
		Name: "escape-clause", Severity: diag.Warning, Guide: "R8, R9",
		Summary: "Statements have no escape clauses or open-ended lists",
		Rationale: "\"Where possible\" lets the builder decide that it was not, and \"etc.\" lets each reader finish the " +
			"list differently. Either way nobody can show that the requirement was missed.",
		Bad:      "WHEN the editor restarts, the editor SHALL restore the open files if possible.",
		Good:     "WHILE a recovery file exists, WHEN the editor restarts, the editor SHALL restore the open files.",
		Sentence: onEnglish(withList(checkEscapes)),
	}
}

func checkEscapes(s sentence) {
	listed, end := false, 0
	for m := range escapes().All(s.Tokens) {
		m, ok := asEscape(s.Tokens, m)
		if !ok || m.Start < end || s.allows(s.Tokens, m.Start, m.End) {
			continue
		}
		words := s.Tokens[m.Start:m.End]
		if end = m.End; words[0].Lower == "," {
			words = words[1:]
		}
		// In a house style it matters only where it takes back all that a short statement asks.
		s := s.making(m.Label).weighed(s.isWaivedBy(words))
		switch m.Label {
		case "list", "closing-list", "last-item", "after-list":
			// A prohibition of "any other" is whole, and naming the others would weaken it.
			if forbids := s.Negated() || english.LowerAt(s.Tokens, 0) == "no"; !listed && (!forbids || !hasWord(words, "other")) {
				s.flag(words, "leaves the list open, so nobody can tell when it is met", "name every item, or refer to a list that does")
			}
			listed = true
		case "effort":
			s.flag(words, "asks for an effort, not a result", "state the result, and write an IF requirement for when it cannot be had")
		case "option":
			s.flag(words, "does not say who chooses, or whether this must be built",
				"name the setting or the choice in a WHERE or IF clause")
		default:
			s.flag(words, "leaves it to the builder whether this applies",
				"remove it, or state the condition in a WHILE, WHERE or IF clause")
		}
	}
}

// isWaivedBy reports an "if possible" or "etc." of a short statement with one response, which is no example and has no scenarios.
func (s sentence) isWaivedBy(words english.Words) bool {
	const short = 18 // tokens
	return len(s.Requirement.Statement.Syntax.Tokens) <= short && len(s.Responses) <= 1 && words[0].Depth == 0 && waivers.In(words) &&
		!hasWord(s.Tokens, "e.g.", "example", "like", "such") && (s.pass.Doc.Layout != spec.OpenSpec || len(s.Requirement.Criteria) <= 1)
}

// asEscape returns the escape that a listed phrase is or opens.
func asEscape(tokens []english.Token, m english.Match) (english.Match, bool) {
	switch m.Label {
	case "opener":
		return readExcuse(tokens, m)
	case "closing-excuse", "closing-list":
		goesBeyond := tokens[m.End-1].Lower == "beyond" && classAt(tokens, m.End) == english.Determiner
		return m, isComplete(tokens, m.End) && !goesBeyond
	case "excuse", "list":
		return m, tokens[m.Start].Text != "ETC"
	case "option":
		// "SHALL optionally accept a key" is about an input that may be left out.
		return m, hasWord(tokens[max(m.Start-1, 0):m.Start], "shall", "must") && !isCue(tokens, m.End, takingVerbs) &&
			english.LowerAt(tokens, m.End) != "take"
	case "effort":
		// "SHALL try to reconnect 3 times" is exact, and "the user may try to" is somebody else's effort.
		return m, !hasFigure(ahead(tokens, m.End, 12)) &&
			(tokens[m.Start].Lower == "on" || m.Start > 0 && tokens[m.Start-1].Entry().Can(english.Modal))
	case "after-list":
		if !hasWord(tokens[max(0, m.Start-4):m.Start], ",") || hasWord(tokens[max(0, m.Start-4):m.Start], "shall") {
			return m, isComplete(tokens, m.End) && english.LowerAt(tokens, m.End-1) == "similar"
		}
		fallthrough
	case "last-item":
		// "and other formats" is open; "and other formats that the user has installed" is not.
		phrase, ok := english.NounPhraseAt(tokens, m.End)
		m.End = max(m.End, phrase.End)
		return m, m.End == len(tokens) || tokens[m.End].Kind == english.Punct && (ok || english.LowerAt(tokens, m.End-1) != "other")
	}
	return m, false
}

// readExcuse reads on from "if" or "as far as" to a judgement: "if it is reasonably practicable".
func readExcuse(tokens []english.Token, excuse english.Match) (english.Match, bool) {
	const longest = 8
	for excuse.End < excuse.Start+longest {
		m, _ := escapes().At(tokens, excuse.End)
		hasSubject := hasWord(tokens[excuse.Start:excuse.End], "it", "it's", "this", "that")
		switch {
		case m.Label == "filler":
			excuse.End = m.End
		case m.Label == "judgement" || m.Label == "need" && !hasSubject:
			excuse.End = m.End
			// "if it is possible to park" is a condition, unlike "if possible to do so".
			vacuous := english.LowerAt(tokens, m.End) == "to" && english.LowerAt(tokens, m.End+1) == "do"
			return excuse, vacuous || isComplete(tokens, m.End)
		default:
			return readLeave(tokens, excuse)
		}
	}
	return excuse, false
}

// readLeave reads the rest of "where the hardware permits", which does not say what it must permit.
func readLeave(tokens []english.Token, excuse english.Match) (english.Match, bool) {
	for i := excuse.End + 1; i < min(excuse.End+4, len(tokens)); i++ {
		label, _ := escapes().Label(tokens[i].Lower)
		if label == "leave" && !tokens[i-1].Entry().Person() && tokens[i-1].Class != english.Determiner {
			excuse.End = i + 1
			if english.LowerAt(tokens, excuse.End) == "it" {
				excuse.End++
			}
			inResponse := hasWord(tokens[:excuse.Start], "shall", "must")
			return excuse, inResponse && (excuse.End == len(tokens) || tokens[excuse.End].Kind == english.Punct)
		}
	}
	return excuse, false
}

// isComplete reports that nothing at an index carries a phrase on, as in "if necessary fields are missing" or "if required by law".
func isComplete(tokens []english.Token, i int) bool {
	if i == len(tokens) {
		return true
	}
	next := &tokens[i]
	switch class := next.Entry().Likeliest(); {
	case hasWord(tokens[i:i+1], "by", "under", "than", "to", "for", "of") || class == english.Auxiliary || class == english.Numeral ||
		next.Kind == english.Quoted:
		return false
	case class > english.Adverb:
		return true
	}
	// "and where possible email the owner"
	return next.Entry().Is(english.Base) && classAt(tokens, i+1) == english.Determiner
}

// inEscape reports words that escape-clause reports, so that no other rule does.
func (s sentence) inEscape(words []english.Token) bool {
	const longest = 8
	at := sort.Search(len(s.Tokens), func(i int) bool { return s.Tokens[i].Start >= words[0].Start })
	for i := max(0, at-longest); i <= at; i++ {
		m, _ := escapes().At(s.Tokens, i)
		if m, ok := asEscape(s.Tokens, m); ok && m.End > at {
			return true
		}
	}
	return false
}
