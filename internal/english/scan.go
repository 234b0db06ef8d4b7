package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/source/ascii"
)

var attachedUnits = grammar("attached-unit")

// scanner finds where each token of a text ends.
type scanner struct {
	text string
	// unclosed holds the opening marks known to have no partner, so that each is searched for once.
	unclosed []string
}

func (s *scanner) scan(at int, r rune, size int) (Kind, int) {
	switch {
	case isDigit(s.text, at):
		return s.figure(at)
	case isWordRune(r):
		return Word, s.word(at)
	case r == ',' || at+size == len(s.text):
		return Punct, at + size
	}
	if lead := s.nameLead(at); lead > 0 {
		return Word, s.word(at + lead)
	}
	if end := s.quotation(at, r, size); end > 0 {
		return Quoted, end
	}
	return Punct, at + size
}

// nameLead returns the length of the marks that open a flag, dotfile, path or handle:
// "--force", ".env", "/health", "@team".
func (s *scanner) nameLead(at int) int {
	if at > 0 && s.text[at-1] != ' ' && s.text[at-1] != '(' {
		return 0
	}
	for _, lead := range [...]string{"--", "./", "~/", "/.", "-", ".", "/", "@"} {
		if rest, ok := strings.CutPrefix(s.text[at:], lead); ok && rest != "" && ascii.IsLetter(rest[0]) {
			return len(lead)
		}
	}
	return 0
}

func (s *scanner) word(start int) int {
	text, at := s.text, start
	first, _ := utf8.DecodeRuneInString(text[start:])
	ideographic := isIdeographic(first)
	for at < len(text) {
		if ascii.IsLetter(text[at]) && !ideographic {
			at++
			continue
		}
		if text[at] == ' ' {
			return at
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if isWordRune(r) && isIdeographic(r) == ideographic {
			at += size
			continue
		}
		if strings.HasPrefix(text[at:], "://") {
			return s.address(at)
		}
		next, _ := utf8.DecodeRuneInString(text[at+size:])
		if ideographic || !strings.ContainsRune("-'’./@&\u2011", r) || !isWordRune(next) || isIdeographic(next) {
			break
		}
		at += size
	}
	if at < len(text) && text[at] == '.' && isAbbreviation(text[start:at]) {
		at++
	}
	return at
}

// address takes a URL up to the next space, less the punctuation of the sentence around it.
func (s *scanner) address(at int) int {
	rest := s.text[at:]
	if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
		rest = rest[:end]
	}
	return at + len(strings.TrimRight(rest, ".,;)]\"'"))
}

func isAbbreviation(word string) bool {
	if len(word) > len("approx") {
		return false
	}
	for _, short := range [...]string{"e.g", "i.e", "etc", "vs", "approx", "incl", "cf", "a.m", "p.m", "u.s", "dr", "mr", "mrs", "fig"} {
		if len(word) == len(short) && strings.EqualFold(word, short) {
			return true
		}
	}
	return false
}

// figure takes "2,500.75" or "23:30" as a Number, but "16-digit", "2FA" and "24/7" as a Word.
func (s *scanner) figure(start int) (Kind, int) {
	text, at := s.text, start
	for isDigit(text, at) || at < len(text) && isDigit(text, at+1) && (text[at] == '.' || text[at] == ':' ||
		text[at] == ',' && isDigit(text, at+2) && isDigit(text, at+3) && !isDigit(text, at+4)) {
		at++
	}
	if at+1 < len(text) && (text[at] == '-' && ascii.IsLetter(text[at+1]) || text[at] == '/' && isDigit(text, at+1)) {
		return Word, s.word(at + 1)
	}
	if at < len(text) && (ascii.IsLetter(text[at]) || text[at] == '_') {
		if end := s.word(at); !isAttachedUnit(text[at:end]) {
			return Word, end
		}
	}
	return Number, at
}

func isAttachedUnit(suffix string) bool {
	unit, _, _ := strings.Cut(strings.ToLower(suffix), "/")
	if attachedUnits.Has(unit) {
		return true
	}
	return suffix == "g" || suffix == "d"
}

// quotation returns the end of the quotation or code span that opens at start, or 0.
func (s *scanner) quotation(start int, r rune, size int) int {
	text, closer := s.text, ""
	switch r {
	case '`':
		for size < 8 && strings.HasPrefix(text[start+size:], "`") {
			size++
		}
		closer = text[start : start+size]
	case '"':
		if start > 0 && isDigit(text, start-1) { // inches
			return 0
		}
		closer = `"`
	case '“':
		closer = "”"
	case '„':
		closer = "“"
	case '«':
		closer = "»"
	case '「':
		closer = "」"
	case '\'', '‘':
		return s.singleQuotation(start, size)
	default:
		return 0
	}
	return s.closing(start, size, func(rest string) int {
		if i := strings.Index(rest, closer); i >= 0 {
			return i + len(closer)
		}
		return 0
	})
}

// singleQuotation tells quotation marks from apostrophes: they stand outside words on both sides.
func (s *scanner) singleQuotation(start, size int) int {
	before, _ := utf8.DecodeLastRuneInString(s.text[:start])
	if isWordRune(before) || before == '`' || before == ')' || strings.HasPrefix(s.text[start+size:], " ") {
		return 0
	}
	return s.closing(start, size, func(rest string) int {
		for i, r := range rest {
			if r != '\'' && r != '’' {
				continue
			}
			end := i + utf8.RuneLen(r)
			if after, _ := utf8.DecodeRuneInString(rest[end:]); !isWordRune(after) {
				return end
			}
		}
		return 0
	})
}

func (s *scanner) closing(start, size int, find func(rest string) int) int {
	opener := s.text[start : start+size]
	for _, known := range s.unclosed {
		if known == opener {
			return 0
		}
	}
	if length := find(s.text[start+size:]); length > 0 {
		return start + size + length
	}
	s.unclosed = append(s.unclosed, opener)
	return 0
}

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

func isWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && unicode.IsMark(r) && r != '\ufe0f'
}

// isIdeographic reports scripts that are written without spaces, where a keyword may touch its neighbours.
func isIdeographic(r rune) bool { return r >= 0x2E80 && unicode.IsLetter(r) }
