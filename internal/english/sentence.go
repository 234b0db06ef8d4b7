package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var shortForms = grammar("short-form")

// Sentences splits tokens at the ends of sentences. Each part keeps its closing mark.
func Sentences(tokens []Token) [][]Token {
	var sentences [][]Token
	for len(tokens) > 0 {
		n := SentenceLength(tokens)
		sentences, tokens = append(sentences, tokens[:n]), tokens[n:]
	}
	return sentences
}

// SentenceLength returns the number of tokens in the first sentence.
func SentenceLength(tokens []Token) int {
	for i := 0; i+1 < len(tokens); i++ {
		if t := &tokens[i]; (t.Kind != Word || strings.HasSuffix(t.Lower, ".")) && t.Depth == 0 && endsSentence(tokens, i) {
			return i + 1
		}
	}
	return len(tokens)
}

func endsSentence(tokens []Token, i int) bool {
	mark, next := &tokens[i], &tokens[i+1]
	switch {
	case mark.Kind == Quoted || mark.Lower == "etc.":
		// The full stop belongs to the token, so only a plain opening word tells.
		return opensSentence(next) && strings.HasSuffix(strings.TrimRight(mark.Text, `"”'’`), ".")
	case mark.Kind != Punct:
		return false
	case mark.Text == "。" || mark.Text == "！" || mark.Text == "？":
		return true
	case mark.Text != "." && mark.Text != "!" && mark.Text != "?", next.Start == mark.End(), i == 0:
		return false
	case opensSentence(next):
		return true
	}
	before := &tokens[i-1]
	if before.Lower == "." || isShortForm(before) || i == 1 && before.Kind == Number {
		return false
	}
	first, _ := utf8.DecodeRuneInString(next.Text)
	return !unicode.IsLower(first) && (next.Kind != Punct || next.Text == "(")
}

func opensSentence(t *Token) bool {
	switch t.Lower {
	case "the", "a", "an", "when", "while", "where", "if", "it", "this", "these", "each":
		return t.Text != t.Lower
	}
	return false
}

// isShortForm reports the words whose full stop ends no sentence: "No. 4", "max. 5", "J. Doe".
func isShortForm(t *Token) bool {
	if shortForms.Has(t.Lower) {
		return true
	}
	return len(t.Text) == 1 && t.Text != t.Lower
}
