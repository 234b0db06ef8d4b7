package english

import (
	"slices"
	"strings"
)

// Words is a run of tokens that keep their tags, so that a sentence can be rearranged without being read again.
type Words []Token

// unplaced is the Start of the first word that stands in no text.
const unplaced = -1 << 30

// Say returns words of our own, tagged as they are likeliest to be meant.
func Say(text string) Words {
	w := Words(Tokenize(text))
	for i := range w {
		t := &w[i]
		t.Start, t.Class = t.Start+unplaced, t.entry.Likeliest()
		if t.Class == Noun && t.entry.Is(Plural) && !t.entry.has(singularNoun) {
			t.Form = Plural
		}
	}
	return w
}

// Join returns the parts as one new run.
func Join(parts ...Words) Words { return slices.Concat(parts...) }

// ClauseOf tokenises and tags a clause.
func ClauseOf(text string) Words { return Words(Tokenize(text)).tagged(Tag) }

// ActionOf tokenises and tags what follows SHALL.
func ActionOf(text string) Words { return Words(Tokenize(text)).tagged(TagAction) }

// NounsOf tokenises and tags a noun phrase.
func NounsOf(text string) Words { return Words(Tokenize(text)).tagged(TagNouns) }

// AsClause returns a copy that is tagged as a clause.
func (w Words) AsClause() Words { return slices.Clone(w).tagged(Tag) }

// AsAction returns a copy that is tagged as what follows SHALL.
func (w Words) AsAction() Words { return slices.Clone(w).tagged(TagAction) }

// AsNouns returns a copy that is tagged as a noun phrase.
func (w Words) AsNouns() Words { return slices.Clone(w).tagged(TagNouns) }

func (w Words) tagged(tag func([]Token)) Words {
	tag(w)
	return w
}

// Borrowed returns a copy that can stand among the words of another text.
func (w Words) Borrowed() Words {
	w = slices.Clone(w)
	for i := range w {
		if w[i].Start >= 0 {
			w[i].Start += unplaced / 2
		}
	}
	return w
}

// Placed reports whether the token stands in the text that was read, and is no word of our own.
func (t *Token) Placed() bool { return t.Start >= 0 }

// At returns a word in lower case, or "" beyond either end.
func (w Words) At(i int) string { return LowerAt(w, i) }

// Last returns the last word in lower case.
func (w Words) Last() string { return LowerAt(w, len(w)-1) }

var noToken = Token{Kind: Punct, Class: Mark, entry: Entry(Mark) << 16}

// Token returns a token, or an empty mark beyond either end.
func (w Words) Token(i int) *Token {
	if i < 0 || i >= len(w) {
		return &noToken
	}
	return &w[i]
}

// From returns the words from an index on, which may be past the end.
func (w Words) From(i int) Words { return w[min(i, len(w)):] }

// Index returns the first place, outside brackets, of one of some words in lower case, or -1.
func (w Words) Index(words ...string) int {
	depth := w.depth()
	for i := range w {
		if w[i].Depth <= depth && w[i].Kind != Quoted && slices.Contains(words, w[i].Lower) {
			return i
		}
	}
	return -1
}

// Has reports whether one of some words stands outside brackets.
func (w Words) Has(words ...string) bool { return w.Index(words...) >= 0 }

// Opens reports whether the run starts with these words, in this order.
func (w Words) Opens(words ...string) bool {
	return len(w) >= len(words) && slices.EqualFunc(w[:len(words)], words, func(t Token, word string) bool { return t.Lower == word })
}

// OpensWith reports whether the first word is one of some words.
func (w Words) OpensWith(words ...string) bool {
	return len(w) > 0 && slices.Contains(words, w[0].Lower)
}

// depth returns the number of brackets around all of the run.
func (w Words) depth() uint8 {
	if len(w) == 0 {
		return 0
	}
	if w[0].Depth > 0 && isOpeningBracket(w[0].Lower) {
		return w[0].Depth - 1
	}
	return w[0].Depth
}

// Trimmed returns the run less the commas, dashes and closing marks at its ends.
func (w Words) Trimmed() Words {
	for len(w) > 0 && isSeparator(w[0].Lower) && !w.touchesNext(0) {
		w = w[1:]
	}
	for len(w) > 0 && (isSeparator(w.Last()) || w.Last() == "." || w.Last() == "!") {
		w = w[:len(w)-1]
	}
	return w
}

// Replace returns a copy with other words in place of w[start:end].
func (w Words) Replace(start, end int, other Words) Words { return Join(w[:start], other, w[end:]) }

// Respelt returns the token as another word with the same tags.
func (t Token) Respelt(text string) Token {
	t.Text, t.Start = text, unplaced
	t.SetLower(strings.ToLower(text))
	t.entry = entryOf(t.Lower, t.Kind) | t.entry&(leadsGroup|leadsInner)
	return t
}

// String spells the words, with the spacing that they had.
func (w Words) String() string {
	var text strings.Builder
	text.Grow(8 * len(w))
	for i := range w {
		if i > 0 && !w.touchesNext(i-1) && !isOpeningBracket(w[i-1].Lower) && (!isClosingMark(w[i].Lower) || w.opensFigure(i)) {
			text.WriteByte(' ')
		}
		text.WriteString(w[i].Text)
	}
	return text.String()
}

// touchesNext reports that no space stood after a token.
func (w Words) touchesNext(i int) bool { return i >= 0 && i+1 < len(w) && w[i].End() == w[i+1].Start }

// opensFigure reports the point of ".5".
func (w Words) opensFigure(i int) bool { return w[i].Lower == "." && w.touchesNext(i) }

func isOpeningBracket(mark string) bool { return mark == "(" || mark == "[" }

func isSeparator(mark string) bool {
	return mark == "," || mark == ";" || mark == "—" || mark == "–" || mark == "-"
}

func isClosingMark(mark string) bool {
	return len(mark) == 1 && strings.IndexByte(",.;:)]", mark[0]) >= 0
}

// HasNumber reports words with a number in digits.
func HasNumber(w Words) bool {
	return slices.ContainsFunc(w, func(t Token) bool { return t.Kind == Number })
}
