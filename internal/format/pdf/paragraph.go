package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/outline"
)

// paragraph is lines that belong together.
type paragraph []piece

// paragraphs divides lines that may reach a right margin.
func (t *typography) paragraphs(lines []piece, margin func(*piece) float64) (all []paragraph) {
	for i := range lines {
		l, open := &lines[i], len(all)-1
		if open >= 0 && l.page != lines[i-1].page && startsLower(l.text()) {
			for open > 0 && all[open][0].size < 0.93*l.size && all[open][0].page == lines[i-1].page { // the footnotes of the page before
				open--
			}
		}
		if open >= 0 && t.continues(all[open], l, margin) {
			all[open] = append(all[open], *l)
		} else {
			all = append(all, paragraph{*l})
		}
	}
	return all
}

// continues reports whether a line belongs to the paragraph above it.
func (t *typography) continues(above paragraph, l *piece, margin func(*piece) float64) bool {
	last := &above[len(above)-1]
	before, text := last.text(), l.text()
	gap, ended := l.base-last.base, endsSentence(before)
	carried := l.page != last.page || gap < 0
	// room is what would be left of the line above with this line's first word on it.
	room := margin(last) - last.right - (l.firstWord - l.left) - l.size/2
	marker, _ := markerOf(l)
	isFull, inMidSentence := room < 0, !ended && (startsLower(text) || strings.HasPrefix(text, "—"))
	looksNew := ended || !isFull || carried
	switch {
	case last.broken:
		return true
	case isContents(before), math.Abs(l.size-last.size) > 0.12*l.size && !inMidSentence && (looksNew || isAllBold(l)):
		return false
	case marker != "" && (l.tabbed || isBullet(marker) && marker != "-" && marker != "–" || ended || !isFull || isNextItem(above, l)):
		return false
	case !carried && gap > t.leading(l.size)*1.25:
		return inMidSentence && room < l.size && gap < 2.6*l.size
	case inMidSentence && !isAllBold(last):
		return room < 0.5*(margin(last)-above[0].left) || !isLabel(text)
	case isFull && leadsOn(before, text):
		return true
	case l.tabbed, isAllBold(last) != isAllBold(l) && (looksNew || len(above) == 1 && isAllBold(last) && !startsLower(text)):
		return false
	case ended:
		return isFull && !carried && !opensAnew(above, l)
	}
	return isUnfinished(before) || room < 0.2*(margin(last)-above[0].left) && (!isLabel(text) || isFull && !opensAnew(above, l))
}

// leadsOn reports a line that ends inside brackets, or in a colon that no new label follows.
func leadsOn(before, text string) bool {
	return strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')') ||
		strings.HasSuffix(before, ":") && (startsLower(text) || !isLabel(text))
}

// opensAnew reports a line that has a label, or another indentation than a wrapped line would have.
func opensAnew(above paragraph, l *piece) bool {
	last := &above[len(above)-1]
	word, _, _ := strings.Cut(l.text(), " ")
	isCode := strings.ContainsFunc(word, unicode.IsDigit) && (strings.ContainsFunc(word, unicode.IsUpper) || strings.Count(word, ".") > 1)
	opensBold := l.runs[0].look&outline.Bold != 0 && last.runs[len(last.runs)-1].look&outline.Bold == 0
	return isCode || opensBold || isLabel(l.text()) && endsSentence(last.text()) || len(above) > 1 && math.Abs(l.left-last.left) > l.size/2
}

// isNextItem reports a line that starts left of the words of the item above it.
func isNextItem(above paragraph, l *piece) bool {
	marker, _ := markerOf(&above[0])
	return marker != "" && l.left < above[0].secondWord-l.size/2
}

// isLabel reports a text that opens with a few words and a colon.
func isLabel(text string) bool {
	label, _, ok := strings.Cut(text+" ", ": ")
	return ok && strings.Count(label, " ") < 3
}

func endsSentence(text string) bool {
	text = strings.TrimRight(text, `"'”’)]`)
	return strings.ContainsAny(text[max(len(text)-1, 0):], ".:!?") && !strings.HasSuffix(text, "e.g.") && !strings.HasSuffix(text, "i.e.")
}

// isUnfinished reports a text after whose last word no sentence or title ends.
func isUnfinished(text string) bool {
	switch text[strings.LastIndexByte(text, ' ')+1:] {
	case "a", "an", "the", "of", "and", "or", "with", "than", "shall", "must":
		return true
	}
	return strings.HasSuffix(text, "-") && !strings.HasSuffix(text, " -")
}

// isContents reports a line of a table of contents, by the dots that lead to its page.
func isContents(text string) bool {
	text = strings.TrimRight(text, "0123456789ivx ")
	return strings.HasSuffix(text, ".....") || strings.HasSuffix(text, ". . . .") || strings.HasSuffix(text, "……")
}

func isAllBold(l *piece) bool {
	return !slices.ContainsFunc(l.runs, func(r run) bool { return r.look&outline.Bold == 0 && strings.ContainsFunc(r.text, unicode.IsLetter) })
}

// markerOf returns the bullet or number that opens a line of a list, and the number without its punctuation.
func markerOf(l *piece) (marker, number string) {
	text := l.text()
	word, _, spaced := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); first >= utf8.RuneSelf && first != '–' && isBullet(text[:size]) && size < len(text) {
		return text[:size], ""
	}
	switch {
	case !spaced:
	case isBullet(word) && (word != "o" || l.secondWord-l.firstWord > l.size/2):
		return word, ""
	case isNumbering(word) && strings.ContainsAny(word[len(word)-1:], ".)") && !strings.Contains(word[:len(word)-1], "."):
		return word, strings.Trim(word, "(.)")
	}
	return "", ""
}

func isBullet(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	const ofSymbolFonts = "\uf0b7\uf0a7\uf0a8\uf0d8\uf076\uf0fc"
	return size == len(word) && strings.ContainsRune("•●○◦▪▫■□‣⁃∙·➢➤►▶✓✔❖◆–-*o"+ofSymbolFonts, r)
}

// isNumbering reports "3.", "(a)", "iv)" or "2.1.4".
func isNumbering(word string) bool {
	inner := strings.TrimPrefix(strings.TrimRight(word, ".)"), "(")
	madeOf := func(characters string) bool { return inner != "" && strings.Trim(inner, characters) == "" }
	if madeOf("0123456789.") {
		return len(inner) <= 3 || strings.Contains(inner, ".")
	}
	isLetter := len(inner) == 1 && unicode.IsLetter(rune(inner[0]))
	return !strings.HasSuffix(word, inner) && (isLetter || madeOf("ivx") || madeOf("IVX"))
}
