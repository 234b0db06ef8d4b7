// Package english reads and writes the English of requirements: words, inflection and phrases.
package english

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/english/lexicon"
)

// Kind is the shape of a token.
type Kind uint8

// The kinds of token.
const (
	// Word starts with a letter or mixes letters and digits. It keeps inner hyphens, apostrophes,
	// underscores, dots and slashes: "user-friendly", "doesn't", "and/or", "e.g.", "--force".
	Word Kind = iota
	// Number is a figure, such as "2,500" or "0.1". A unit written against it is the next token.
	Number
	// Quoted is text in quotation marks or backticks, marks included. Nothing inside it counts.
	Quoted
	// Punct is one mark or symbol.
	Punct
)

// Token is one word, figure, quotation or mark.
type Token struct {
	// Text is as written. Lower is in lower case, with straight apostrophes and ASCII forms of full-width marks.
	// Only SetLower may change it.
	Text, Lower string
	// Start is the offset of Text in the string that was tokenised.
	Start int
	Kind  Kind
	// Depth counts the brackets around the token. A bracket itself counts as inside.
	Depth uint8
	// Class and Form are set by Tag, TagAction or TagNouns.
	Class Class
	Form  Form
	entry Entry
	// outline is that of Lower, which each search for listed phrases starts from.
	outline uint32
}

// key returns the outline, which a token that was not made by the tokeniser lacks.
func (t *Token) key() uint32 {
	if t.outline == 0 {
		return lexicon.Outline(t.Lower)
	}
	return t.outline
}

// SetLower makes the token another word for the searches, with the same tags.
func (t *Token) SetLower(lower string) { t.Lower, t.outline = lower, lexicon.Outline(lower) }

// End returns the offset just past the token.
func (t *Token) End() int { return t.Start + len(t.Text) }

// LowerAt returns a token in lower case, or "" beyond either end.
func LowerAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Lower
}

// TextOf returns the part of text that a run of its tokens covers.
func TextOf(text string, tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return text[tokens[0].Start:tokens[len(tokens)-1].End()]
}

// Tokenize splits text into tokens, and looks each one up.
func Tokenize(text string) []Token { return TokenizeIn(nil, text) }

var tokenPool arena.Pool[Token]

// TokenizeIn is Tokenize in an arena.
func TokenizeIn(a *arena.Arena, text string) []Token {
	room := strings.Count(text, " ")*4/3 + 4 // the marks are tokens too
	tokens := tokenPool.Trim(a, AppendTokens(tokenPool.Make(a, min(room, 1024))[:0], text))
	for i := range tokens {
		t := &tokens[i]
		if t.entry = Entry(lexicon.FindMet(t.Lower, t.outline)); t.entry == 0 || t.Kind != Word {
			t.entry = entryOf(t.Lower, t.Kind)
		}
		// The lexicon knows "cf" as a rare adverb, but "CF" is a name.
		if t.entry.Likeliest() == Adverb && !t.entry.Common() && len(t.Text) <= 4 && t.Text == strings.ToUpper(t.Text) {
			t.entry = Entry(lexicon.Singular).as(Noun)
		}
	}
	return tokens
}

// AppendTokens is Tokenize without the look-ups, for a quick search among the words. Its tokens cannot be tagged.
func AppendTokens(tokens []Token, text string) []Token {
	s, bracketed, first := scanner{text: text}, false, len(tokens)
	for at := 0; ; {
		if tokens, at = appendPlainWords(tokens, text, at); at >= len(text) {
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		kind, end := s.scan(at, r, size)
		lower := fold(text[at:end], kind)
		tokens = append(tokens, Token{Text: text[at:end], Lower: lower, Start: at, Kind: kind, outline: lexicon.Outline(lower)})
		bracketed = bracketed || lower == ")" || lower == "]" || lower == "}"
		at = end
	}
	if bracketed {
		markDepth(tokens[first:])
	}
	return tokens
}

// appendPlainWords takes lower-case words and keywords for as long as a space or comma ends each. Most words are such, and need
// no closer look. It returns the offset that it reached.
func appendPlainWords(tokens []Token, text string, at int) ([]Token, int) {
	room, rest := tokens[len(tokens):cap(tokens)], text[min(at, len(text)):]
	for len(room) > 0 && rest != "" {
		n := lowerCaseLength(rest)
		lower := rest[:n]
		if n == 0 {
			lower = keywordAt(rest)
			n = len(lower)
		}
		word, after := rest[:n], rest[n:]
		if after != "" && after[0] != ' ' && (after[0] != ',' || n == 0) {
			break
		}
		if n > 0 {
			t := &room[0]
			t.Start, t.outline = len(text)-len(rest), lexicon.Outline(lower)
			t.Kind, t.Depth, t.Class, t.Form, t.entry = Word, 0, Unsure, Base, 0
			t.Text, t.Lower, room = word, lower, room[1:]
		}
		if rest = after; rest != "" && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return tokens[:cap(tokens)-len(room)], len(text) - len(rest)
}

// lowerCaseLength counts the letters from a to z that open a text, eight at a time.
func lowerCaseLength(text string) (n int) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(text); n += 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[n : n+8]))
		if others := (eight | ^(eight + (0x80-'a')*ones) | (eight + (0x7f-'z')*ones)) & highBits; others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(text) && text[n]-'a' < 26 {
		n++
	}
	return n
}

func fold(text string, kind Kind) string {
	if kind == Quoted {
		return text
	}
	for i := range len(text) {
		if c := text[i]; c >= utf8.RuneSelf || 'A' <= c && c <= 'Z' {
			return foldMixed(text)
		}
	}
	return text
}

// keywordAt returns, in lower case, the keyword with capitals that a text starts with, or "".
// Every statement has these, so they are spared an allocation.
func keywordAt(text string) string {
	switch text[:min(len(text), 5)] {
	case "SHALL":
		return "shall"
	case "WHILE", "While":
		return "while"
	case "WHERE", "Where":
		return "where"
	case "GIVEN", "Given":
		return "given"
	}
	switch text[:min(len(text), 4)] {
	case "WHEN", "When":
		return "when"
	case "THEN", "Then":
		return "then"
	}
	switch {
	case strings.HasPrefix(text, "THE"), strings.HasPrefix(text, "The"):
		return "the"
	case strings.HasPrefix(text, "IF"), strings.HasPrefix(text, "If"):
		return "if"
	}
	return ""
}

func foldMixed(text string) string {
	if lower := keywordAt(text); len(lower) == len(text) {
		return lower
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case r == '\u2011':
			return '-'
		case r == '。':
			return '.'
		case r == '、':
			return ','
		case '！' <= r && r <= '～':
			r += '!' - '！'
		}
		return unicode.ToLower(r)
	}, text)
}

// markDepth counts only brackets that are closed, so that a stray one hides nothing.
func markDepth(tokens []Token) {
	const deepest = 16
	var stack [deepest]int
	open := stack[:0]
	for i := range tokens {
		if tokens[i].Kind != Punct {
			continue
		}
		switch mark := tokens[i].Lower; mark {
		case "(", "[", "{":
			if len(open) < deepest {
				open = append(open, i)
			}
		case ")", "]", "}":
			if len(open) == 0 {
				continue
			}
			for j := open[len(open)-1]; j <= i; j++ {
				tokens[j].Depth++
			}
			open = open[:len(open)-1]
		}
	}
}
