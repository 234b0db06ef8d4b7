package wording

import (
	"iter"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

const stillOpen, fillIn = "marks a decision that is still open", "fill in the value, or ask for it with [CLARIFY: …]"

func undecidedValue() *lint.Rule {
	return &lint.Rule{
		Name: "undecided-value", Severity: diag.Warning, Guide: "R34", Supporting: true,
		Summary: "Requirements leave nothing to be decided",
		Rationale: "A TBD or [TO_BE_PROVIDED] is honest in a draft, but the requirement cannot be built or tested until " +
			"somebody fills it in. The lists and scenarios under a statement count too.",
		Bad:  "The archive SHALL keep invoices for TBD years.",
		Good: "The archive SHALL keep invoices for 7 years.",
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			var reported []source.Span
			for i := 0; r.Statement != nil && i < len(r.Statement.Syntax.Sentences); i++ {
				s := sentence{Sentence: lint.Sentence{Sentence: &r.Statement.Syntax.Sentences[i], Requirement: r}, pass: p}
				if isReadable(s.Sentence.Sentence) || r.Role != "" {
					reported = append(reported, checkUndecided(s)...)
				}
				if problem := s.Problem(syntax.Placeholder); problem != nil && r.Role == "" {
					reported = append(reported, s.Locate(problem.Span))
				}
			}
			checkBlanks(p, r, reported)
		},
	}
}

func checkUndecided(s sentence) (reported []source.Span) {
	for m := range gaps().All(s.Tokens) {
		// "allow the booking to be confirmed" has no gap in it.
		inSentence := m.End > m.Start+1 && s.Tokens[m.Start].Lower == "to" &&
			infinitiveVerbs.In(s.Tokens[max(0, m.Start-10):m.Start])
		if words := s.Tokens[m.Start:m.End]; !inSentence && !s.allows(s.Tokens, m.Start, m.End) {
			s.flag(words, stillOpen, fillIn)
			reported = append(reported, s.LocateTokens(words))
		}
	}
	return reported
}

// checkBlanks searches all of a requirement's block, but for what has been reported.
func checkBlanks(p *lint.Pass, r *spec.Requirement, reported []source.Span) {
	if p.Doc.File == nil || !mayHaveBlank(p.Doc.File.Slice(r.Span)) {
		return
	}
	if r.Statement != nil && asksForPlaceholder(r.Statement.Syntax.Tokens) {
		return
	}
	for _, blank := range blanks(p.Doc.File, r.Span) {
		text := p.Doc.File.Slice(blank)
		isNew := !containsFold(p.Settings.AllowedTerms, strings.Trim(text, "[]<>{}"))
		for _, span := range reported {
			isNew = isNew && (span.End <= blank.Start || span.Start >= blank.End)
		}
		if isNew {
			p.Report(diag.Finding{
				Span: blank, Message: english.Quote(text) + " " + stillOpen, Help: fillIn,
				Point: p.Point(p.Doc.File.Slice(p.Doc.File.LineAt(blank.Start))),
			})
		}
	}
}

// asksForPlaceholder reports "be marked as a placeholder (<TODO_BADGE>)", in which the blank is what is to be built.
func asksForPlaceholder(tokens english.Words) bool {
	at := tokens.Index("placeholder", "placeholders")
	return at > 0 && tokens[at-1].Kind == english.Word
}

// mayHaveBlank spares most requirements the search. Criteria have check boxes, which are no blanks.
func mayHaveBlank(block string) bool {
	if strings.Count(block, "[") > strings.Count(block, "[ ]") || strings.IndexByte(block, '<') >= 0 ||
		strings.IndexByte(block, '{') >= 0 {
		return true
	}
	for _, rest, found := strings.Cut(block, ":"); found; _, rest, found = strings.Cut(rest, ":") {
		value := strings.TrimLeft(rest, " *_")
		for _, opening := range [...]string{"tb", "to", "??", "xx", "fi"} {
			if len(value) > len(opening) && value[0]|0x20 == opening[0] && value[1]|0x20 == opening[1] {
				return true
			}
		}
	}
	return false
}

func containsFold(terms []string, word string) bool {
	for _, term := range terms {
		if strings.EqualFold(term, word) {
			return true
		}
	}
	return false
}

var opensMark = source.ByteSet{'[': true, '<': true, '{': true, '`': true, '"': true, ':': true, '~': true}

// Brackets yields what stands in brackets on one line, with them, and each field's value that says "TBD" or the like.
// It passes over code, quotations, comments, links and what is struck out.
func Brackets(f *source.File, within source.Span) iter.Seq[source.Span] {
	const longest = 400
	return func(yield func(source.Span) bool) {
		text := f.Slice(within)
		for i := opensMark.Next(text, 0); i < len(text); i = opensMark.Next(text, min(i+1, len(text))) {
			line, _, _ := strings.Cut(text[i:min(len(text), i+longest)], "\n")
			skip, found := markAt(text[i:], line)
			if start := within.Start + i; !found.Empty() && !yield(source.Span{Start: start + found.Start, End: start + found.End}) {
				return
			}
			i += skip
		}
	}
}

// markAt looks at the mark that opens a text and its line. It returns how much to pass over, and what it found.
func markAt(text, line string) (skip int, found source.Span) {
	passOver := func(opener, closer string) int {
		if end := strings.Index(text[len(opener):], closer); end >= 0 {
			return len(opener) + end + len(closer) - 1
		}
		return len(text)
	}
	switch c := text[0]; {
	case strings.HasPrefix(text, "```"):
		return passOver("```", "```"), found
	case strings.HasPrefix(text, "<!--"):
		return passOver("<!--", "-->"), found
	case strings.HasPrefix(text, "~~"):
		return strings.Index(line[len("~~"):], "~~") + len("~~") + 1, found
	case c == '~':
		return 0, found
	case c == '`' || c == '"':
		return strings.IndexByte(line[1:], c) + 1, found
	case c == ':':
		if value := strings.Trim(line[1:], " *_.|"); len(value) <= len("to be determined") && isUndecided(value) {
			found.Start = strings.Index(line, value)
			found.End = found.Start + len(value)
		}
		return 0, found
	}
	// Each closing bracket is two after its opening one in ASCII.
	if end := strings.IndexByte(line, text[0]+2); end > 1 && !strings.HasPrefix(line[end+1:], "(") {
		found.End = end + 1
	}
	return 0, found
}

// blanks returns the places in a part of a file that are left to fill in: "[TO_BE_PROVIDED]", "Title: TBD".
func blanks(f *source.File, within source.Span) []source.Span {
	var found []source.Span
	for span := range Brackets(f, within) {
		text := f.Slice(span)
		isWholeValue := strings.HasSuffix(strings.TrimRight(f.Text[:span.Start], " *"), ":") && f.LineAt(span.Start).End == span.End
		isNew := len(found) == 0 || found[len(found)-1].End <= span.Start
		if isNew && (isUndecided(text) || len(text) > len("[ ]") && isBlank(text[1:len(text)-1], isWholeValue)) {
			found = append(found, span)
		}
	}
	return found
}

func isUndecided(value string) bool {
	const shortest, longest = len("TBD"), len("to be determined")
	return value == "???" || value == "TODO" || value == "FIXME" || len(value) >= shortest && len(value) <= longest &&
		strings.IndexByte("tTxX", value[0]) >= 0 && blankValues.Is(english.Tokenize(strings.ReplaceAll(value, "_", " ")))
}

// isBlank judges the inside of brackets. A name such as [SONG_TITLE] may be a variable, unless it is all of a field's value.
func isBlank(inside string, isWholeValue bool) bool {
	words := strings.ToLower(strings.NewReplacer("_", " ", "-", " ", ":", " ").Replace(inside)) + " "
	for _, opening := range [...]string{"to be ", "tbd ", "tbc ", "tba ", "fixme ", "xxx ", "insert ", "fill in ", "placeholder "} {
		if strings.HasPrefix(words, opening) {
			return true
		}
	}
	isShouted := inside == strings.ToUpper(inside) && strings.Trim(words, "abcdefghijklmnopqrstuvwxyz ") == ""
	return strings.HasPrefix(inside, "TODO") || strings.HasSuffix(words, " here ") && isShouted || strings.HasSuffix(words, " tbd ") ||
		isShouted && isWholeValue && strings.Contains(inside, "_")
}
