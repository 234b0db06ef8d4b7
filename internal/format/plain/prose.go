package plain

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Read divides running text, such as a ticket or an e-mail, into headings, paragraphs and items.
// A line joins the one before it only where that one was plainly wrapped.
func Read(f *source.File) *outline.Document {
	d := divider{doc: &outline.Document{File: f}}
	at := 0
	for line := range strings.Lines(f.Text) {
		d.line(strings.TrimRightFunc(line, unicode.IsSpace), at)
		at += len(line)
	}
	d.close()
	return d.doc
}

// divider collects blocks line by line.
type divider struct {
	doc *outline.Document
	// open is the block being read, text its words so far, and last its latest line.
	open outline.Block
	text outline.TextBuilder
	last string
	// indents are those of the list items that enclose this line.
	indents []int
}

func (d *divider) line(line string, at int) {
	text := strings.TrimLeft(line, " \t>")
	indent := len(line) - len(text)
	hashes, marker := len(text)-len(strings.TrimLeft(text, "#")), markerLength(text)
	switch at += indent; {
	case text == "":
		d.close()
	case len(text) >= 3 && strings.Trim(text, "-=*_ ") == "":
		if d.open.Kind == outline.Paragraph && !endsSentence(d.last) {
			d.open.Kind, d.open.Level = outline.Heading, 1
		}
		d.close()
	case hashes > 0 && strings.HasPrefix(text[hashes:], " "):
		d.start(outline.Block{Kind: outline.Heading, Level: uint8(min(hashes, 6))}, text, at, hashes)
		d.close()
	case marker > 0:
		for len(d.indents) > 0 && d.indents[len(d.indents)-1] >= indent {
			d.indents = d.indents[:len(d.indents)-1]
		}
		d.indents = append(d.indents, indent)
		item := outline.Block{Kind: outline.Item, Depth: uint8(min(len(d.indents), math.MaxUint8))}
		if number := strings.TrimRight(text[:marker], ".)"); len(number) < marker {
			item.Number = d.doc.File.TextOf(source.Span{Start: at + strings.Count(number, "("), End: at + len(number)})
		}
		d.start(item, text, at, marker)
	case d.last != "" && wraps(d.last, text):
		d.text.Break(source.Span{Start: d.open.Span.End, End: d.open.Span.End + 1})
		d.text.Copy(text, at)
		d.open.Span.End, d.last = at+len(text), text
	default:
		d.indents = nil
		d.start(outline.Block{}, text, at, 0)
	}
}

// start opens a block with a line, whose text follows a marker of some length.
func (d *divider) start(block outline.Block, line string, at, marker int) {
	d.close()
	d.open, d.last = block, line
	d.open.Span = source.Span{Start: at, End: at + len(line)}
	d.text.Copy(line[marker:], at+marker)
}

func (d *divider) close() {
	if d.open.Text = d.text.Text(); !d.open.Empty() {
		d.doc.Blocks = append(d.doc.Blocks, d.open)
	}
	d.open, d.last = outline.Block{}, ""
}

// markerLength returns the length of a line's bullet or number, or 0.
func markerLength(line string) int {
	if end := strings.IndexAny(line, " \t"); end > 0 && isListMarker(line[:end]) {
		return end
	}
	return 0
}

func isListMarker(marker string) bool {
	if utf8.RuneCountInString(marker) == 1 {
		return strings.ContainsAny(marker, "-*+•◦▪‣·–")
	}
	if !strings.HasSuffix(marker, ".") && !strings.HasSuffix(marker, ")") {
		return false
	}
	label := strings.TrimPrefix(marker[:len(marker)-1], "(")
	return label != "" && len(label) <= 3 && (strings.Trim(label, "0123456789") == "" ||
		strings.Trim(label, "ivx") == "" || len(label) == 1 && unicode.IsLower(rune(label[0])))
}

func endsSentence(line string) bool {
	line = strings.TrimRight(line, `"”')`)
	return line != "" && strings.ContainsAny(line[len(line)-1:], ".!?:")
}

// wraps reports whether next carries on the sentence or paragraph of the line before.
func wraps(before, next string) bool {
	const wrappedWidth = 60
	first, _ := utf8.DecodeRuneInString(next)
	opening, _, _ := strings.Cut(next, " ")
	word, closing := strings.ToLower(opening), strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])
	switch {
	case strings.HasSuffix(before, ":") || strings.HasSuffix(opening, ":") || isID(opening) && endsSentence(before):
		return false
	case endsSentence(before):
		return len(before) >= wrappedWidth
	case strings.HasSuffix(before, ",") || joins(closing) || is(closing, english.Determiner, english.Modal):
		return true
	case slices.Contains([]string{"I", "SHALL", "THE"}, opening) || is(opening, english.Modal) ||
		slices.Contains([]string{"so", "and", "then"}, word):
		return true
	case opening == "When" && (strings.HasPrefix(before, "Given ") || strings.HasPrefix(before, "And ")):
		return true
	case unicode.IsLower(first):
		return len(before) >= wrappedWidth/2 || joins(opening)
	}
	entry := english.Lookup(word)
	isCommand := entry.Is(english.Base) && entry.Verbiness() >= 2
	startsAfresh := is(word, english.Determiner, english.Subordinator) || slices.Contains([]string{"it", "users", "as"}, word)
	return len(before) >= wrappedWidth && !startsAfresh && !isCommand && !isID(opening)
}

// joins reports a word that stands between two parts of a sentence.
func joins(word string) bool {
	return is(word, english.Preposition, english.Particle, english.Conjunction, english.Subordinator)
}

func is(word string, classes ...english.Class) bool {
	entry := english.Lookup(word)
	return entry.Known() && slices.Contains(classes, entry.Likeliest())
}

// isID reports a word such as "[REQ-7]" or "3.2.1".
func isID(word string) bool {
	word = strings.Trim(word, "[]():.")
	return word != "" && spec.LeadingID(word) == len(word) ||
		strings.Contains(word, ".") && '0' <= word[0] && word[0] <= '9' && strings.Trim(word, "0123456789.abcivx") == ""
}
