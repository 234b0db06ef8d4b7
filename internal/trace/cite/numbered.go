package cite

import (
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/source/ascii"
)

// numbered reads "Requirements: 1.1, 2.3–2.5 and 4" from its first digit, and returns its end.
func (s *scanner) numbered(digit int) (int, bool) {
	if s.vocabulary.numberDepth == 0 {
		return 0, false
	}
	keyword, gap := s.keywordBefore(digit)
	if keyword == "" {
		return 0, false
	}
	first, ok := s.bareNumber(digit)
	if !ok || !s.introduces(keyword, gap, first) {
		return 0, false
	}
	for {
		last := s.rangeEnd(first, nil)
		s.found = append(s.found, Citation{First: first, Last: last})
		if first, ok = s.nextInList(last.Number.End); !ok {
			return last.Number.End, true
		}
	}
}

// keywordBefore returns the "Requirement" or "Req" before a number, and the punctuation between them.
func (s *scanner) keywordBefore(digit int) (keyword, gap string) {
	end := digit
	if strings.HasSuffix(s.text[:end], "：") {
		end -= len("：")
	}
	for digit-end < 8 && strings.IndexByte(" \t:*_.#-([\"'`", at(s.text, end-1)) >= 0 {
		end--
	}
	if last := at(s.text, end-1) | 0x20; last != 's' && last != 't' && last != 'q' && last != 'n' && last < utf8.RuneSelf {
		return "", ""
	}
	if word := translatedKeyword(s.text[:end]); word != "" {
		return word, s.text[end:digit]
	}
	for _, word := range [...]string{"requirements", "requirement", "reqs", "req"} {
		if start := end - len(word); start >= 0 && strings.EqualFold(s.text[start:end], word) && s.startsWord(start) {
			return s.text[start:end], s.text[end:digit]
		}
	}
	return "", ""
}

// translatedKeyword returns the word for "Requirements" that ends a text. Kiro writes its tasks in the user's language.
func translatedKeyword(text string) string {
	for _, word := range [...]string{"需求", "要件", "要求", "요구사항", "Anforderungen", "Requisitos", "Exigences", "Требования"} {
		if strings.HasSuffix(text, word) {
			return word
		}
	}
	return ""
}

// introduces tells "Requirement 3" from the "req 3", "req_3" and "Req: 3," of code about requests.
func (s *scanner) introduces(keyword, gap string, first Mention) bool {
	start := first.Number.Start - len(gap) - len(keyword)
	long, capital, dotted := len(keyword) > len("reqs"), ascii.IsUpper(keyword[0]), first.ID.Depth() > 1
	switch {
	case s.isTag(start):
		return true
	case translatedKeyword(keyword) != "":
		return dotted && s.inComment(start)
	case strings.Contains(gap, ". ") && long:
		return false // a sentence ended
	case strings.ContainsAny(gap, ":："):
		if !dotted && !s.endsItem(first.Number.End) {
			return false
		}
		if s.inComment(start) {
			return capital || dotted
		}
		return long && capital && (dotted || !strings.HasSuffix(s.restOfLine(start), ","))
	case strings.ContainsAny(gap, `("'[`):
		return dotted && (long || strings.ContainsAny(gap, `"'`))
	case strings.ContainsAny(gap, " \t"):
		return dotted || long || capital && s.inComment(start)
	}
	return dotted && strings.Contains(s.text[first.Number.Start:first.Number.End], ".") || s.inTestName(start)
}

func (s *scanner) bareNumber(digit int) (Mention, bool) {
	m, ok := s.number(digit, digit, "", s.vocabulary.numberDepth)
	if !ok || s.isQuantity(m) {
		return m, false
	}
	// "2.x" is all of requirement 2, but "requirements-3.11.txt" is a file.
	end := m.Number.End
	return m, at(s.text, end) != '.' || !ascii.IsLower(at(s.text, end+1)) || !ascii.IsLetter(at(s.text, end+2))
}

func (s *scanner) isQuantity(m Mention) bool {
	if !m.Stem.Empty() {
		return false
	}
	if c := at(s.text, m.Number.End); c == '%' || c == '+' {
		return true
	}
	return units.Has(strings.ToLower(s.wordAfter(m.Number.End)))
}

// wordAfter returns the word that follows an offset after spaces alone.
func (s *scanner) wordAfter(from int) string {
	start := s.skip(from, " ")
	end := start
	for ascii.IsLetter(at(s.text, end)) {
		end++
	}
	return s.text[start:end]
}

// endsItem reports whether a whole number counts nothing, as the 5 of "5 retries" does.
func (s *scanner) endsItem(end int) bool {
	switch s.wordAfter(end) {
	case "", "and", "or", "to", "through", "are":
		return true
	}
	return false
}

// nextInList reads the number after ", ", " and " or "(a remark), ", which may be on the next line of a comment.
func (s *scanner) nextInList(from int) (Mention, bool) {
	if rest := s.text[from:]; strings.HasPrefix(rest, ".x") || strings.HasPrefix(rest, ".*") {
		from += len(".x")
	}
	i := s.skip(from, " `\"'")
	if at(s.text, i) == '(' {
		i = s.skip(i+strings.IndexByte(s.restOfLine(i), ')')+1, " ")
	}
	before := i
	for _, joiner := range [...]string{",", "，", "、", ";", "/", "&", "and ", "or "} {
		if strings.HasPrefix(s.text[i:], joiner) {
			i = s.skip(i+len(joiner), " `\"'")
		}
	}
	if i == before {
		return Mention{}, false
	}
	wrapped := at(s.text, i) == '\n'
	if wrapped {
		i = s.skip(i+1, " \t/*#")
	}
	m, ok := s.bareNumber(i)
	return m, ok && (m.ID.Depth() > 1 || !wrapped && s.endsItem(m.Number.End))
}
