package verify

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// hole stands among the words of a message for a value that is filled in.
const hole = "\x00"

var (
	apostrophes = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\'`, "", "'", "", "’", "") })
	quotation   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^| )'[^']+'`) })
	slug        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[a-z]+(?:[-/][a-z]+)+\b`) })
	// A format of dates or times, such as HH:MM:SS.
	format = sync.OnceValue(func() *regexp.Regexp {
		const field = `(?:yyyy|yy|mmm?|dd|hh?|sss?)`
		return regexp.MustCompile(`(?i)\b` + field + `(?:[-:/. T]` + field + `)+\b`)
	})
	brackets = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("{", " ", "<", " ", "[", " ") })
)

// allWordsOf is wordsOf for code, in which a bracket opens no placeholder.
func allWordsOf(text string) []string { return wordsOf(brackets().Replace(text)) }

// wordsOf returns the words of a message or a string, with a hole for each placeholder: {name}, ${name}, <name>, %s or \(name).
func wordsOf(text string) []string {
	var words []string
	text = withoutAccents(apostrophes().Replace(html.UnescapeString(text)))
	for text != "" {
		start, end := placeholder(text)
		for _, word := range codebase.Atoms(text[:start]) {
			words = append(words, word)
		}
		if end > start {
			words = append(words, hole)
		}
		text = text[end:]
	}
	return words
}

// withoutAccents is for specifications that are typed without them.
func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// placeholder returns where the first one starts and ends, or the end of the text twice.
func placeholder(text string) (start, end int) {
	const longest = 100
	for i := 0; i < len(text)-1; i++ {
		closer := byte(0)
		switch text[i] {
		case '{':
			closer = '}'
		case '<':
			closer = '>'
		case '[':
			closer = ']'
		case '\\':
			if text[i+1] == '(' {
				closer = ')'
			}
		case '%':
			if rest := strings.TrimLeft(text[i+1:], "0123456789.$l"); rest != "" && strings.IndexByte("sdvqfw@", rest[0]) >= 0 {
				return i, len(text) - len(rest) + 1
			}
		case '$':
			if rest := strings.TrimLeft(text[i+1:], "abcdefghijklmnopqrstuvwxyz_"); len(rest) < len(text)-i-1 {
				return i, len(text) - len(rest)
			}
		}
		if closer == 0 {
			continue
		}
		if length := strings.IndexByte(text[i:min(i+longest, len(text))], closer); length > 0 {
			return i, i + length + 1
		}
	}
	return len(text), len(text)
}

// phrasesOf returns the runs of fixed words in a message. A figure, a format or a letter such as N is taken for a placeholder.
func phrasesOf(message string) [][]string {
	var phrases [][]string
	var run []string
	message = format().ReplaceAllString(message, "{}")
	for _, word := range append(wordsOf(quotation().ReplaceAllString(message, " {} ")), hole) {
		isAmount := len(word) == 2 && strings.ContainsAny(word[:1], "XYZN") && strings.ContainsAny(word[1:], "dhms") // "Xm Ys"
		isPlaceholder := len(word) == 1 && word != "a" && word != "A" && word != "I" || isAmount
		if !isPlaceholder && !ascii.IsDigit(word[0]) {
			run = append(run, word)
		} else if len(run) > 0 {
			phrases, run = append(phrases, run), nil
		}
	}
	return phrases
}

// indexOf returns where a run of words stands among others, in any case, or -1.
func indexOf(words, run []string) int {
	for i := 0; i+len(run) <= len(words); i++ {
		if slices.EqualFunc(words[i:i+len(run)], run, strings.EqualFold) {
			return i
		}
	}
	return -1
}

// says reports whether some words have all the fixed words of a message.
func says(words []string, message string) bool {
	return !slices.ContainsFunc(phrasesOf(message), func(phrase []string) bool { return indexOf(words, phrase) < 0 })
}

// template is a string with placeholders, or with an open end to which something is joined.
type template struct {
	file *codebase.File
	// words has a hole for each value, and fixed counts the others.
	words []string
	fixed int
}

// templateOf returns nil for a string that is complete.
func templateOf(t codebase.Text) *template {
	const longest = 500
	text := t.String()
	if isOpen := strings.TrimSpace(text) != text; len(text) > longest || !isOpen && !strings.ContainsAny(text, `{<[%$\`) {
		return nil
	}
	words := wordsOf(text)
	if strings.HasPrefix(text, " ") {
		words = slices.Insert(words, 0, hole)
	}
	if strings.HasSuffix(text, " ") {
		words = append(words, hole)
	}
	fixed := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == hole }))
	if fixed == 0 || fixed == len(words) {
		return nil
	}
	return &template{t.File, words, fixed}
}

// fills returns a test of whether a template gives a message. Most of the message has to be fixed words, or shown to be values.
func fills(message string) func(*template) bool {
	beforeValue, _, _ := strings.Cut(message, ": ")
	words, spelt := wordsOf(message), len(slices.Concat(phrasesOf(beforeValue)...))
	return func(t *template) bool { return t != nil && (2*t.fixed > spelt || t.fixed >= 4) && t.gives(words) }
}

func (t *template) gives(words []string) bool {
	// reached[i] says that the pattern so far can stand for the first i words.
	reached := make([]bool, len(words)+1)
	reached[0] = true
	for _, part := range t.words {
		if part == hole {
			for i := range words {
				reached[i+1] = reached[i+1] || reached[i]
			}
			continue
		}
		for i, word := range slices.Backward(words) {
			reached[i+1] = reached[i] && strings.EqualFold(word, part)
		}
		reached[0] = false
	}
	return reached[len(words)]
}
