package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// firstWord returns the ASCII letters that open a text.
func firstWord(text string) string {
	start := 0
	for start < len(text) && text[start] == ' ' {
		start++
	}
	end := start
	for end < len(text) && ascii.IsLetter(text[end]) {
		end++
	}
	if end+1 < len(text) && text[end] == '-' && ascii.IsLetter(text[end+1]) {
		return ""
	}
	return text[start:end]
}

// withoutMarks drops the bracket or backtick that opens a text.
func withoutMarks(text string) string {
	for text != "" && (text[0] == '[' || text[0] == '`') {
		text = text[1:]
	}
	return text
}

func withoutIndent(text string) string {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	return text
}

// hasWord reports whether word is one of the choices, in any case.
func hasWord(word string, choices ...string) bool {
	for _, choice := range choices {
		if len(choice) == len(word) && strings.EqualFold(choice, word) {
			return true
		}
	}
	return false
}

// containsAny reports whether a text holds one of the parts.
func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func opensCondition(text string) bool {
	return hasWord(firstWord(text), "when", "while", "where", "if")
}

// isStep reports whether a text opens like a step of a scenario.
func isStep(text string) bool { return hasWord(firstWord(text), "given", "when", "then", "and", "but") }

// shoutsCondition reports whether a text opens with an EARS keyword in capitals, which marks EARS in any language.
func shoutsCondition(text string) bool {
	switch firstWord(text) {
	case "WHEN", "WHILE", "WHERE", "IF":
		return true
	}
	return false
}

// shoutsModal reports a text that makes a requirement with SHALL or MUST in capitals.
func shoutsModal(text string) bool { return containsAny(text, "SHALL", "MUST") && !isMention(text) }

// isForeignSentence reports a whole sentence in a script whose modals are not known here.
func isForeignSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(text, "."))
	return last == '。' || strings.HasSuffix(text, ".") && unicode.IsLetter(last) && !unicode.Is(unicode.Latin, last)
}

// namesRequirements reports whether a heading, in lower case, announces requirements.
func namesRequirements(lower string) bool {
	return requirementWords.in(lower)
}

var openingBrackets = source.ByteSet{'<': true, '[': true, '{': true}

// isLegend reports a template such as "When <trigger>, the <system> shall <response>",
// as against a statement with one placeholder left in.
func isLegend(text string) bool {
	if !openingBrackets.In(text) && !containsAny(text, "…", "...") {
		return false
	}
	at, modal := spec.FindModal(text)
	if modal == spec.NoModal {
		return false
	}
	before := strings.TrimRight(text[:at.Start], " ")
	after := strings.TrimLeft(text[at.End:], " `")
	if hasWord(firstWord(after), "not") {
		after = strings.TrimLeft(after[len("not"):], " `")
	}
	openResponse := after == "" || strings.ContainsAny(after[:1], "<[{") || strings.HasPrefix(after, "…") || strings.HasPrefix(after, "...")
	return openResponse || strings.HasSuffix(before, "]") && strings.Contains(after, "[")
}

// isMention reports a text that speaks of the word SHALL, as in "the SHALL statements".
func isMention(text string) bool {
	at, modal := spec.FindModal(text)
	return modal != spec.NoModal && isMentionAt(text, at)
}

// isMentionAt is isMention for a text whose modal has been found.
func isMentionAt(text string, at source.Span) bool {
	before := strings.TrimRight(text[:at.Start], " ")
	after := text[at.End:]
	last := strings.TrimPrefix(before[strings.LastIndexByte(before, ' ')+1:], "(")
	if before == "" && len(trimSeparator(after)) < len(withoutIndent(after)) {
		return true // "Shall: what is binding"
	}
	return strings.HasSuffix(before, "/") || strings.HasSuffix(before, "（") || strings.HasSuffix(before, "'") ||
		strings.HasSuffix(before, "(") || after != "" && after[0] != ' ' && strings.ContainsAny(after[:1], "/-.)") ||
		(len(last) > 1 || last == "a" || last == before) && beforeMention.has(last) ||
		afterMention.has(firstWord(after)) ||
		strings.Contains(text, "2119") && strings.Contains(text, "interpreted")
}

// opensSentence reports whether a text starts with a capital, or with a letter of a script that has none.
func opensSentence(text string) bool {
	if text != "" && ascii.IsLetter(text[0]) {
		return text[0] < 'a'
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " ["))
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}

// endsSentence reports whether a text ends with a full stop, a colon or the like.
func endsSentence(text string) bool {
	if text != "" && ascii.IsAlnum(text[len(text)-1]) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’) `))
	return strings.ContainsRune(".!?:。：", last)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
