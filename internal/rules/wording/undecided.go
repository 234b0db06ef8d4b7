package wording

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

const stillOpen, fillIn = "marks a decision that is still open", "fill in the value, or ask for it with [CLARIFY: …]"

func undecidedValue() *lint.Rule {
	return &lint.Rule{
		Name: "undecided-value", Severity: diag.Warning, Guide: "R34",
		Summary: "Requirements leave nothing to be decided",
		Rationale: "A TBD or [TO_BE_PROVIDED] is honest in a draft, but the requirement cannot be built or tested until somebody fills it in. " +
			"The lists and scenarios under a statement count too.",
		Bad:  "The archive SHALL keep invoices for TBD years.",
		Good: "The archive SHALL keep invoices for 7 years.",
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.Statement == nil {
				p.Skip()
				return
			}
			var reported []source.Span
			for i := range r.Statement.Syntax.Sentences {
				if s := &r.Statement.Syntax.Sentences[i]; isReadable(s) {
					reported = append(reported, checkUndecided(sentence{Sentence: lint.Sentence{Sentence: s, Requirement: r}, pass: p})...)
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
			hasWord(s.Tokens[max(0, m.Start-10):m.Start], "allow", "enable", "permit", "require", "cause", "needs", "need", "wait")
		if words := s.Tokens[m.Start:m.End]; !inSentence && !s.allows(s.Tokens, m.Start, m.End) {
			s.flag(words, stillOpen, fillIn)
			reported = append(reported, s.LocateTokens(words))
		}
	}
	return reported
}

// checkBlanks searches all of a requirement's block, but for what has been reported.
func checkBlanks(p *lint.Pass, r *spec.Requirement, reported []source.Span) {
	if p.Doc.File == nil {
		return
	}
	if first := r.Statement.Syntax.First(); len(first.Problems) > 0 && first.Problems[0].Found != "" {
		reported = append(reported, r.Statement.Text.Locate(first.Problems[0].Span))
	}
	for _, blank := range Blanks(p.Doc.File, r.Span) {
		text := p.Doc.File.Slice(blank)
		isNew := !containsFold(p.Settings.AllowedTerms, strings.Trim(text, "[]<>{}"))
		for _, span := range reported {
			isNew = isNew && (span.End <= blank.Start || span.Start >= blank.End)
		}
		if isNew {
			p.Report(diag.Finding{Span: blank, Message: english.Quote(text) + " " + stillOpen, Help: fillIn})
		}
	}
}

func containsFold(terms []string, word string) bool {
	for _, term := range terms {
		if strings.EqualFold(term, word) {
			return true
		}
	}
	return false
}

var opensBlank = source.ByteSet{'[': true, '<': true, '{': true, '`': true, '"': true, ':': true}

// Blanks returns the places in a part of a file that are left to fill in: "[TO_BE_PROVIDED]", "Title: TBD".
// Code, quotations and comments have none.
func Blanks(f *source.File, within source.Span) []source.Span {
	const longest = 80
	var blanks []source.Span
	text := f.Slice(within)
	for i := opensBlank.Next(text, 0); i < len(text); i = opensBlank.Next(text, i+1) {
		rest := text[i+1:]
		line, _, _ := strings.Cut(rest[:min(len(rest), longest)], "\n")
		switch c := text[i]; {
		case strings.HasPrefix(text[i:], "```"):
			i += 2 + strings.Index(rest[2:]+"```", "```") + len("```")
		case strings.HasPrefix(text[i:], "<!--"):
			i += strings.Index(rest, "-->") + 1
		case c == '`' || c == '"':
			if end := strings.IndexAny(rest, string(c)+"\n"); end >= 0 {
				i += end + 1
			}
		case c == ':':
			if value := strings.Trim(line, " *_.|"); isUndecided(value) {
				start := within.Start + i + 1 + strings.Index(line, value)
				blanks = append(blanks, source.Span{Start: start, End: start + len(value)})
			}
		default:
			end := strings.IndexByte(line, c+2) // each closing bracket is two after its opening one in ASCII
			isWholeValue := strings.HasSuffix(strings.TrimRight(text[:i], " *"), ":") && end == len(line)-1
			if end > 0 && !strings.HasPrefix(line[end+1:], "(") && isBlank(line[:end], isWholeValue) {
				blanks = append(blanks, source.Span{Start: within.Start + i, End: within.Start + i + end + 2})
				i += end
			}
		}
		if i >= len(text) {
			break
		}
	}
	return blanks
}

func isUndecided(value string) bool {
	switch strings.ToLower(strings.ReplaceAll(value, "_", " ")) {
	case "tbd", "tbc", "tba", "???", "xxx", "to be determined", "to be decided", "to be defined", "to be provided", "to be confirmed":
		return true
	}
	return value == "TODO" || value == "FIXME"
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
