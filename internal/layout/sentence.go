package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// sentencesOf splits a paragraph at its full stops, and at the line ends between statements that have none.
func sentencesOf(b *block) []source.Text {
	var sentences []source.Text
	var starts []int
	for line := range b.lines() {
		starts = append(starts, line.Start)
	}
	text := b.text()
	for _, tokens := range english.Sentences(english.Tokenize(text.Plain)) {
		start, stated := tokens[0].Start, false
		for k := range tokens {
			token := &tokens[k]
			if stated && len(starts) > 1 && token.Text != token.Lower &&
				hasWord(token.Lower, "the", "when", "while", "where", "if", "a", "an", "all", "each", "system") {
				if _, opensLine := slices.BinarySearch(starts, token.Start); opensLine && tokens[k-1].Text != "," &&
					!hasWord(tokens[k-1].Lower, "and", "or") && reachesShall(tokens[k:]) {
					sentences = append(sentences, text.Slice(source.Span{Start: start, End: token.Start}))
					start, stated = token.Start, false
				}
			}
			stated = stated || token.Lower == "shall"
		}
		sentences = append(sentences, text.Slice(source.Span{Start: start, End: tokens[len(tokens)-1].End()}))
	}
	return sentences
}

// reachesShall looks as far as a statement's conditions may reach.
func reachesShall(tokens []english.Token) bool {
	for i := range min(len(tokens), 80) {
		if tokens[i].Lower == "shall" {
			return true
		}
	}
	return false
}

// readSentences reads each sentence of a paragraph that is a requirement. The last may go on into a list.
func (f *freeform) readSentences(i int, sentences []source.Text) int {
	next := i
	for k, sentence := range sentences {
		if n := len(f.doc.Requirements); next > i && strings.HasPrefix(sentence.Plain, "[") && strings.HasSuffix(sentence.Plain, "]") &&
			k > 0 && f.doc.Requirements[n-1].Span == sentences[k-1].Whole() {
			tagged := joiner{last: f.doc.Requirements[n-1].Statement.Text}
			tagged.add(sentence, "")
			f.doc.Requirements[n-1].Statement = spec.NewStatement(tagged.text())
			continue
		}
		if !f.isRequirement(sentence.Plain) {
			continue
		}
		o := splitOpening(sentence)
		q := f.add(sentence.Whole(), sentence.Whole())
		if next = i + 1; k == len(sentences)-1 {
			o.rest, next = f.completed(o.rest, i, len(f.blocks))
			q.Span.End = max(q.Span.End, f.blocks[next-1].span.End)
		}
		o.fill(q)
		q.Statement = spec.NewStatement(o.rest)
	}
	return next
}
