package cite

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Context says what kind of text is scanned. In code, "req1" and "fr_1" are variables, unless they name a test.
type Context struct {
	// Prose is true for text that is all comment, such as Markdown.
	Prose bool
	// InTestName reports whether an offset is in the name of a test. It may be nil.
	InTestName func(offset int) bool
}

// reach bounds every look along a line, so that time is linear on minified files too.
const reach = 400

type scanner struct {
	Context
	vocabulary *Vocabulary
	text       string
	found      []Citation
}

// Scan returns the citations of a text, in order.
func (v *Vocabulary) Scan(text string, context Context) []Citation {
	s := scanner{Context: context, vocabulary: v, text: text}
	for i := 0; i < len(text); i++ {
		if !ascii.IsDigit(text[i]) {
			continue
		}
		if end, ok := s.prefixed(i); ok {
			i = end
		} else if end, ok := s.numbered(i); ok {
			i = end
		}
		for ascii.IsDigit(at(text, i)) {
			i++
		}
	}
	numbered := len(s.found)
	s.named("Requirement")
	s.named("Scenario")
	s.worded()
	s.vague()
	if len(s.found) > numbered {
		slices.SortStableFunc(s.found, func(a, b Citation) int { return a.Span().Start - b.Span().Start })
	}
	found := slices.CompactFunc(s.found, func(a, b Citation) bool { return a.Span() == b.Span() })
	return slices.DeleteFunc(found, func(c Citation) bool { return !c.Vague && s.inAddress(c.Span()) })
}

// prefixed reads an ID such as FR-1 whose number starts at digit, with any range, and returns its end.
func (s *scanner) prefixed(digit int) (int, bool) {
	first, kind := s.mention(digit)
	if kind == nil {
		return 0, false
	}
	for {
		last := s.rangeEnd(first, kind)
		s.found = append(s.found, Citation{First: first, Last: last})
		end := last.Number.End
		if at(s.text, end) != '/' {
			return end, true
		}
		// FR-001/002
		next, ok := s.number(end+1, end+1, kind.key, 1)
		if !ok || next.ID.Depth() != first.ID.Depth() {
			return end, true
		}
		first = next
	}
}

func (s *scanner) mention(digit int) (Mention, *stem) {
	for _, kind := range s.vocabulary.stemsBefore(s.text, digit) {
		start, ok := kind.startBefore(s.text, digit)
		if !ok || !s.startsWord(start) || !s.credible(kind, start, digit) {
			continue
		}
		if m, ok := s.number(start, digit, kind.key, kind.depth); ok && !s.opensLongerID(m) {
			return m, kind
		}
	}
	return Mention{}, nil
}

// opensLongerID reports the REQ-12 of REQ-12-05, where the specifications have IDs of that longer kind.
func (s *scanner) opensLongerID(m Mention) bool {
	next := m.Number.End + 1
	return at(s.text, next-1) == '-' && ascii.IsDigit(at(s.text, next)) &&
		slices.ContainsFunc(s.vocabulary.stemsBefore(s.text, next), func(kind *stem) bool {
			return kind.written == s.text[m.Stem.Start:next]
		})
}

func (s *scanner) startsWord(start int) bool {
	before := at(s.text, start-1)
	switch {
	case before == '-' && ascii.IsUpper(at(s.text, start-2)) && ascii.IsUpper(at(s.text, start-3)):
		return false // the tail of another scheme's ID: SYS-FR-1
	case !ascii.IsAlnum(before), at(s.text, start-2) == '\\':
		return true
	}
	return !ascii.IsUpper(before) && ascii.IsUpper(s.text[start]) && s.inTestName(start)
}

// credible reports whether this spelling of a stem is meant as an ID where it stands.
func (s *scanner) credible(kind *stem, start, digit int) bool {
	written := s.text[start:digit]
	exact := written == kind.written
	couldBeVariable := ascii.IsAlnum(written[len(written)-1]) || written[len(written)-1] == '_'
	switch {
	case exact && (!couldBeVariable || strings.IndexByte(`"'[`, at(s.text, start-1)) >= 0), s.isTag(start):
		return true
	case (exact || written == strings.ToUpper(written)) && s.inComment(start):
		return true
	}
	return s.inTestName(start)
}

// number reads the levels and suffix at digit. An underscore parts levels only up to depth.
func (s *scanner) number(start, digit int, stem string, depth int) (Mention, bool) {
	if !ascii.IsDigit(at(s.text, digit)) {
		return Mention{}, false
	}
	end := digit
	for levels := 1; ; levels++ {
		for ascii.IsDigit(at(s.text, end)) {
			end++
		}
		if c := at(s.text, end); !ascii.IsDigit(at(s.text, end+1)) || c != '.' && (c != '_' || levels >= depth) {
			break
		}
		end++
	}
	id := ID{Stem: stem, Number: plainNumber(s.text[digit:end])}
	if stem != "" && ascii.IsLower(at(s.text, end)) && !ascii.IsLower(at(s.text, end+1)) {
		id.Suffix = s.text[end : end+1]
		end++
	}
	if next := at(s.text, end); ascii.IsAlnum(next) && (!ascii.IsUpper(next) || !s.inTestName(digit)) {
		return Mention{}, false
	}
	return Mention{ID: id, Stem: source.Span{Start: start, End: digit}, Number: source.Span{Start: digit, End: end}}, true
}

// rangeEnd returns the other end of "FR-1 to FR-4", "FR-1–4" or "2.1–2.5"; or first, if no range follows.
func (s *scanner) rangeEnd(first Mention, kind *stem) Mention {
	start, spaced := s.rangeSign(first.Number.End)
	if start < 0 {
		return first
	}
	digit := start
	if kind != nil && strings.HasPrefix(s.text[start:], s.text[first.Stem.Start:first.Stem.End]) {
		digit += first.Stem.End - first.Stem.Start
	}
	last, ok := s.number(start, digit, first.ID.Stem, 1)
	if !ok {
		return first
	}
	if bare := digit == start; bare && last.ID.Depth() == 1 {
		if spaced && (kind != nil || s.wordAfter(last.Number.End) != "") {
			return first // "FR-1 - 3 retries"
		}
		if parent := first.ID.Parent().Number; parent != "" {
			last.ID.Number = parent + "." + last.ID.Number // 2.1–5
		}
	}
	if last.ID.Depth() != first.ID.Depth() || last.ID.Compare(first.ID) <= 0 || s.isQuantity(last) {
		return first
	}
	return last
}

// rangeSign returns the offset after a dash or "to", or -1.
func (s *scanner) rangeSign(from int) (after int, spaced bool) {
	start := s.skip(from, " ")
	for _, sign := range [...]string{"-", "–", "—", "...", "..", "…", "~", "〜", "to ", "through ", "thru "} {
		if strings.HasPrefix(s.text[start:], sign) {
			after = s.skip(start+len(sign), " ")
			return after, after-from > len(sign)
		}
	}
	return -1, false
}

func (s *scanner) skip(from int, these string) int {
	for from < len(s.text) && strings.IndexByte(these, s.text[from]) >= 0 {
		from++
	}
	return from
}

func (s *scanner) inTestName(offset int) bool { return s.InTestName != nil && s.InTestName(offset) }

// isTag reports a Gherkin tag, a pytest mark, or a link to a heading: "(spec.md#fr-1-open-the-door)".
func (s *scanner) isTag(start int) bool {
	if at(s.text, start-1) == '#' {
		return strings.HasSuffix(s.text[:start], "](#") || strings.HasSuffix(s.text[:start], ".md#")
	}
	return at(s.text, start-1) == '@' && !ascii.IsAlnum(at(s.text, start-2)) || strings.HasSuffix(s.text[:start], "pytest.mark.")
}

func (s *scanner) inComment(offset int) bool {
	if s.Prose {
		return true
	}
	before := s.text[max(offset-reach, 0):offset]
	before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	if before != "" && strings.IndexByte("*;%#", before[0]) >= 0 {
		return true
	}
	for _, opener := range [...]string{"//", "/*", " #", "--", `"""`} {
		if strings.Contains(before, opener) {
			return true
		}
	}
	return false
}

func (s *scanner) restOfLine(from int) string {
	line, _, _ := strings.Cut(s.text[from:min(from+reach, len(s.text))], "\n")
	return line
}
