package lock

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether two texts differ only in case, spacing and punctuation.
func Same(a, b string) bool { return a == b || Essence(a) == Essence(b) }

// Essence returns a text without its case, spacing and punctuation. What gives a figure its value is not
// punctuation: 1.5 is not 15, -5 is not 5, and "<" is not ">". The symbol of a unit keeps its case: mW is not MW.
func Essence(text string) string {
	runes := []rune(" " + norm.NFC.String(text) + "    ")
	var out strings.Builder
	afterDigit, casedUntil := false, 0
	for i, r := range runes[:len(runes)-4] {
		casedUntil = max(casedUntil, i+unitLength(runes, i))
		switch {
		case unicode.IsDigit(r):
			if afterDigit && !unicode.IsDigit(runes[i-1]) && !groupsThousands(runes[i-1:]) {
				out.WriteByte(' ')
			}
		case unicode.IsLetter(r), unicode.IsMark(r), unicode.IsNumber(r):
		case unicode.IsSymbol(r) && r != '`', r == '%', r == '!' && runes[i+1] == '=':
		case i > 0 && unicode.IsDigit(runes[i+1]) && shapesFigure(runes[i-1], r):
			if unicode.Is(unicode.Dash, r) {
				r = '-'
			}
		default:
			continue
		}
		if i >= casedUntil || r == 'K' && i+1 < casedUntil { // KB is kB
			r = unicode.ToLower(r)
		}
		out.WriteRune(r)
		afterDigit = unicode.IsDigit(r)
	}
	return out.String()
}

// shapesFigure reports whether the mark before a digit is a sign, a decimal point or the like.
func shapesFigure(before, mark rune) bool {
	return !unicode.IsLetter(before) && (mark == '.' || mark == '/' || unicode.Is(unicode.Dash, mark))
}

func groupsThousands(from []rune) bool {
	return from[0] == ',' && unicode.IsDigit(from[2]) && unicode.IsDigit(from[3]) && !unicode.IsDigit(from[4])
}

// Recased reports whether the symbol of a unit in one text has another case in the other.
func Recased(a, b string) bool {
	before, after := unitsOf(a), unitsOf(b)
	return slices.ContainsFunc(before, func(unit string) bool {
		return !slices.Contains(after, unit) && slices.ContainsFunc(after, func(other string) bool {
			return strings.EqualFold(unit, other)
		})
	})
}

func unitsOf(text string) []string {
	var units []string
	runes := []rune(" " + text + " ")
	for i := range runes {
		if n := unitLength(runes, i); n > 0 {
			units = append(units, Essence("1"+string(runes[i:i+n])))
		}
	}
	return units
}

// The symbols of units, in lower case. The plain ones are also words or initials, so they count only after a figure.
const (
	unitPrefixes = "fpnuµμmcdhkgt"
	unitSymbols  = " b ib bit bits bps w wh va var v ev ah j hz pa ω ohm sv gy bq "
	plainSymbols = " a c f g h k l m n s t nm mol cal bar "
)

// unitLength returns the length of the unit's symbol that starts at i, or 0.
func unitLength(runes []rune, i int) int {
	if i == 0 || !unicode.IsLetter(runes[i]) || unicode.IsLetter(runes[i-1]) {
		return 0
	}
	length := slices.IndexFunc(runes[i:], func(r rune) bool { return !unicode.IsLetter(r) })
	if length > len("mbits") {
		return 0
	}
	word, last := strings.ToLower(string(runes[i:i+length])), i-1
	for last > 0 && (unicode.IsSpace(runes[last]) || runes[last] == '-') {
		last--
	}
	base := ""
	if prefix, size := utf8.DecodeRuneInString(word); strings.ContainsRune(unitPrefixes, prefix) {
		base = word[size:]
	}
	among := func(symbols, symbol string) bool { return symbol != "" && strings.Contains(symbols, " "+symbol+" ") }
	measures := unicode.IsDigit(runes[last]) || runes[last] == '/'
	if among(unitSymbols, base) || measures && (among(plainSymbols, base) || among(unitSymbols+plainSymbols, word)) || word == "ma" {
		return length
	}
	return 0
}
