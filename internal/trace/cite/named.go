package cite

import (
	"iter"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// named finds "Requirement: Title". A title that no specification has is a citation only in quotes,
// because the same words open many an ordinary comment.
func (s *scanner) named(keyword string) {
	if len(s.vocabulary.names) == 0 {
		return
	}
	for after := range s.occurrences(keyword) {
		colon := s.skip(after, "s*")
		if at(s.text, colon) != ':' {
			continue
		}
		start := s.skip(colon+1, " *\"")
		line := s.restOfLine(start)
		length := s.knownName(line)
		if closing := strings.IndexByte(line, '"'); at(s.text, start-1) == '"' && closing > 0 && ascii.IsLetter(line[0]) {
			length = closing
		}
		if length > 0 {
			s.found = append(s.found, single(Named(line[:length]), start, start+length))
		}
	}
}

// knownName returns the length of the longest title that opens a line and is not the start of a longer phrase.
func (s *scanner) knownName(line string) int {
	for end := min(len(line), s.vocabulary.longestName+8); end > 0; end-- {
		endsWord := ascii.IsAlnum(line[end-1]) || line[end-1] >= 0x80
		if endsWord && !ascii.IsAlnum(at(strings.TrimLeft(line[end:], " "), 0)) && s.vocabulary.names[Named(line[:end]).Name] {
			return end
		}
	}
	return 0
}

// vague finds a Kiro task's "_Requirements: …_" that holds no citation.
func (s *scanner) vague() {
	if !s.Prose || s.vocabulary.numberDepth == 0 {
		return
	}
	cited := map[int]bool{}
	for _, c := range s.found {
		cited[c.Span().Start] = true
	}
	for after := range s.occurrences("_Requirements:") {
		start := s.skip(after, " ")
		words := strings.TrimRight(s.restOfLine(start), "_ ")
		empty := words != ""
		for i := range len(words) {
			empty = empty && !cited[start+i]
		}
		if empty {
			c := single(ID{}, start, start+len(words))
			c.Vague = true
			s.found = append(s.found, c)
		}
	}
}

// occurrences yields the offset after each occurrence of a word.
func (s *scanner) occurrences(word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(s.text[from:], word)
			if from += i + len(word); i < 0 || !yield(from) {
				return
			}
		}
	}
}

func single(id ID, start, end int) Citation {
	m := Mention{ID: id, Stem: source.Span{Start: start, End: start}, Number: source.Span{Start: start, End: end}}
	return Citation{First: m, Last: m}
}
