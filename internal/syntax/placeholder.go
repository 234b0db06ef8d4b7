package syntax

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// findPlaceholder returns the first "<trigger>" or "[action]" left over from a template, brackets included.
// Brackets count when they hold a template's word, or when they are all that a part of the sentence has.
func (p *parser) findPlaceholder(s *Sentence) []english.Token {
	tokens := s.Tokens
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != english.Punct || i > 0 && tokens[i-1].End() == t.Start && tokens[i-1].Lower != "(" {
			continue // List<T>, items[index]
		}
		bracketed := bracketedAt(tokens[i:])
		if bracketed == nil || t.Start < s.Start() || p.isTerm != nil && t.Lower == "{" && p.isTerm(p.phrase(bracketed).Text) {
			continue
		}
		if isWholePart(s, bracketed) || namesTemplateSlot(bracketed[1:len(bracketed)-1]) {
			return bracketed
		}
	}
	return nil
}

func bracketedAt(tokens []english.Token) []english.Token {
	const longest = 24
	opener := strings.Index("<[{", tokens[0].Lower)
	if opener < 0 || len(tokens) < 3 || tokens[1].Kind != english.Word || opener == 0 && tokens[1].Start > tokens[0].End() {
		return nil
	}
	closer := ">]}"[opener : opener+1]
	if end := slices.IndexFunc(tokens[:min(len(tokens), longest)], func(t english.Token) bool { return t.Lower == closer }); end > 0 {
		return tokens[:end+1]
	}
	return nil
}

func isWholePart(s *Sentence, bracketed []english.Token) bool {
	span := spanOf(bracketed)
	if strings.ContainsAny(bracketed[1].Text, "0123456789") {
		return false // a reference, such as [RD-12]
	}
	return span == s.System.Span || span == s.Response.Span ||
		slices.ContainsFunc(s.Clauses, func(c Clause) bool { return c.Body.Span == span })
}

func namesTemplateSlot(inside []english.Token) bool {
	end := slices.IndexFunc(inside, func(t english.Token) bool { return t.Kind != english.Word })
	if end >= 0 && english.LowerAt(inside, end+1) != "e.g." {
		return false
	}
	if end >= 0 {
		return true
	}
	switch first := inside[0].Lower; {
	case first == "insert" || first == "describe" || first == "specify" || first == "specific" || first == "your":
		return len(inside) > 1
	case english.LowerAt(inside, len(inside)-1) == "name":
		return first == "system" || first == "feature" || first == "component" || first == "product"
	}
	switch strings.TrimSuffix(inside[len(inside)-1].Lower, "s") {
	case "trigger", "action", "condition", "precondition", "state", "feature", "system", "response", "event", "fault",
		"capability", "behavior", "behaviour", "outcome", "actor", "placeholder", "something":
		return inside[0].Text != strings.ToUpper(inside[0].Text) || inside[0].Lower != "system" // a log's [SYSTEM] tag
	}
	return false
}
