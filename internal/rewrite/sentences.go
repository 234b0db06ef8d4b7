package rewrite

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
)

// splitSentences divides a block. A tag after a full stop, such as "(M)" or "[REQ-7]", stays with the sentence before it.
func splitSentences(text source.Text) []source.Text {
	var sentences []source.Text
	from := 0
	cut := func(at int) {
		if part := text.Slice(source.Span{Start: from, End: max(at, from)}); !part.Empty() {
			sentences, from = append(sentences, part), at
		}
	}
	w := english.Words(english.Tokenize(text.Plain))
	end := 0
	for i := range w {
		if w[i].Lower == ":" && w[i].Depth == 0 && opensRunInList(w[i+1:]) {
			break
		}
		if i == end {
			end += english.SentenceLength(w[i:])
		}
		if stop := missedSpace(w, i); stop > 0 {
			cut(w[i].Start + stop)
		}
		if i+1 == end || w[i].Lower == "." && w[i].Depth == 0 && w.At(i+1) == "[" {
			cut(w[tagsEnd(w, i+1)-1].End())
		}
	}
	cut(len(text.Plain))
	return sentences
}

// opensRunInList reports items on one line that full stops divide: "1. Voltage 2. Current", "Torque wrench. Feeler gauge."
func opensRunInList(w english.Words) bool {
	if w.At(1) == "." && (w.At(0) == "1" || w.At(0) == "a") {
		return true
	}
	const longestList = 80
	first := english.SentenceLength(w)
	return first < len(w) && len(w) < longestList && english.FindModal(w) < 0 && !w.Has("is", "are", "the")
}

// missedSpace returns the offset past the full stop in "callers.The", or 0.
func missedSpace(w english.Words, i int) int {
	stop := strings.LastIndexByte(w[i].Text, '.') + 1
	if w[i].Kind != english.Word || stop < 4 || w[i].Depth > 0 || w.Token(i+1).Kind != english.Word {
		return 0
	}
	before, after := english.Lookup(w[i].Lower[:min(stop-1, len(w[i].Lower))]), w[i].Text[stop:]
	next := english.Lookup(strings.ToLower(after))
	opensSentence := next.Likeliest() > english.Adverb ||
		before.Known() && next.Common() && binds(w[i+1:min(i+5, len(w))]) && binds(w[max(i-40, 0):i])
	if after != strings.ToLower(after) && opensSentence {
		return stop
	}
	return 0
}

// tagsEnd returns the end of the bracketed tags that start at i.
func tagsEnd(w english.Words, i int) int {
	for (w.At(i) == "(" || w.At(i) == "[") && w[i].Depth > 0 {
		end := i + 1
		for end < len(w) && (w[end].Depth != w[i].Depth || w.At(end) != ")" && w.At(end) != "]") {
			end++
		}
		if end == len(w) || w.At(i) == "(" && end > i+2 {
			break
		}
		i = end + 1
	}
	return i
}
