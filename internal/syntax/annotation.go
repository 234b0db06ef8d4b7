package syntax

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// Clarify returns the annotation that asks a question.
func Clarify(question string) string {
	// Unbalanced brackets in the question would end the tag early, or never.
	if closingBracket("["+question+"] ") != len(question)+2 {
		question = strings.NewReplacer("[", "(", "]", ")").Replace(question)
	}
	return "[CLARIFY: " + question + "]"
}

// MaskAnnotations finds the annotations outside code spans, and replaces them with spaces so that offsets hold.
func MaskAnnotations(text string) (string, []Annotation) {
	if strings.IndexByte(text, '[') < 0 {
		return text, nil
	}
	var found []Annotation
	var masked []byte
	for at := 0; at < len(text); at++ {
		if text[at] == '`' || text[at] == '"' {
			at += strings.IndexByte(text[at+1:], text[at]) + 1
			continue
		}
		if text[at] != '[' || !opensAnnotation(text[at+1:]) {
			continue
		}
		tag := text[at : at+closingBracket(text[at:])]
		_, question, _ := strings.Cut(strings.TrimSuffix(tag, "]"), ":")
		found = append(found, Annotation{source.Span{Start: at, End: at + len(tag)}, tag, strings.TrimSpace(question)})
		if masked == nil {
			masked = []byte(text)
		}
		copy(masked[at:], strings.Repeat(" ", len(tag)))
		at += len(tag) - 1
	}
	if masked == nil {
		return text, nil
	}
	return string(masked), found
}

func opensAnnotation(text string) bool {
	for _, name := range [...]string{"CLARIFY", "NEEDS CLARIFICATION"} {
		if len(text) > len(name) && strings.EqualFold(text[:len(name)], name) && strings.IndexByte(":] ", text[len(name)]) >= 0 {
			return true
		}
	}
	return false
}

// closingBracket returns the length of the bracketed text that opens text; all of it, if it is never closed.
func closingBracket(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
