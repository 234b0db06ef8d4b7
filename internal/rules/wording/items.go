package wording

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// withList runs a check on a sentence and, after a statement's last, on each item of the list right under it.
// With a colon before it, such a list is part of the statement already.
func withList(check func(sentence)) func(sentence) {
	return func(s sentence) {
		check(s)
		r, file := s.Requirement, s.pass.Doc.File
		if all := r.Statement.Syntax.Sentences; len(r.Notes) == 0 || file == nil || s.Sentence.Sentence != &all[len(all)-1] {
			return
		}
		end := r.Statement.Text.Whole().End
		for _, note := range r.Notes {
			at := note.Whole()
			if at.Start <= end || !isItemMarker(file.Slice(source.Span{Start: end, End: at.Start})) {
				return
			}
			if item, ok := s.itemOf(note); ok {
				check(item)
			}
			end = at.End
		}
	}
}

// isItemMarker reports what stands between two texts of which the second is the next item of a list.
func isItemMarker(gap string) bool {
	marker := strings.TrimLeft(gap[strings.LastIndexByte(gap, '\n')+1:], " \t")
	return strings.Contains(marker, " ") && strings.Trim(gap, " \t\r\n-+*_`.)"+digits) == ""
}

// itemOf returns an item of the statement's list as a sentence that is all response.
func (s sentence) itemOf(text source.Text) (sentence, bool) {
	tokens := english.Tokenize(text.Plain)
	if n := len(tokens); n > 0 && tokens[n-1].Lower == "." {
		tokens = tokens[:n-1]
	}
	if len(tokens) == 0 || !english.IsEnglish(tokens) {
		return s, false
	}
	english.Tag(tokens)
	r := *s.Requirement
	r.Statement = &spec.Statement{Text: text, Syntax: &syntax.Statement{Text: text.Plain, Tokens: tokens}}
	item := &syntax.Sentence{Phrase: syntax.Phrase{Tokens: tokens}, Response: syntax.Phrase{Tokens: tokens}}
	return sentence{Sentence: lint.Sentence{Sentence: item, Requirement: &r}, pass: s.pass}, true
}
