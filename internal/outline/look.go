package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// shown returns the characters that a person sees for a run.
func (b *TextBuilder) shown(run Run) string {
	text := run.Text
	if run.Look&SymbolFont != 0 {
		text = strings.Map(fromSymbolFont, text)
	}
	if run.Look&(Superscript|Subscript) == 0 {
		return text
	}
	before, _ := utf8.DecodeLastRuneInString(b.last)
	core := strings.TrimSpace(text)
	if run.Look&Superscript != 0 {
		return strings.Replace(text, core, raise(core, before), 1)
	}
	return strings.Replace(text, core, lower(core, before), 1)
}

const (
	level   = "0123456789+-−–()"
	raised  = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"
	lowered = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎"
)

func raise(text string, before rune) string {
	if shifted, ok := shift(text, raised); ok {
		return shifted
	}
	switch text {
	case "st", "nd", "rd", "th": // 1st is no power
		return text
	case "o", "O": // a degree sign, as people type it
		return "°"
	}
	switch {
	case !strings.ContainsFunc(text, isAlphanumeric), !isAlphanumeric(before) && before != ')':
		return text
	case strings.ContainsAny(text, " +-*/"):
		return "^(" + text + ")"
	}
	return "^" + text
}

func lower(text string, before rune) string {
	if shifted, ok := shift(text, lowered); ok {
		return shifted
	}
	if unicode.IsDigit(before) {
		return "_" + text
	}
	return text
}

// shift writes a text with the characters of another line, if that has them all.
func shift(text, line string) (string, bool) {
	from, to, whole := []rune(level), []rune(line), true
	shifted := strings.Map(func(r rune) rune {
		for i, plain := range from {
			if r == plain {
				return to[i]
			}
		}
		whole = false
		return r
	}, text)
	return shifted, whole
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// The Symbol font's characters from code 0x20 and from code 0xA0.
const (
	symbolLow  = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
	symbolHigh = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
)

func fromSymbolFont(r rune) rune {
	code := r
	if 0xF020 <= r && r <= 0xF0FF { // Word keeps a symbol in the private use area
		code -= 0xF000
	}
	table, first := []rune(symbolLow), rune(0x20)
	if code >= 0xA0 {
		table, first = []rune(symbolHigh), 0xA0
	}
	if i := int(code - first); 0 <= i && i < len(table) {
		return table[i]
	}
	return r
}
