package english

import (
	_ "embed" // for the word lists
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var (
	//go:embed data/units.txt
	unitList string
	//go:embed data/comparators.txt
	comparatorList string

	units       = sync.OnceValue(func() *Phrases { return NewPhrases(unitList) })
	comparators = sync.OnceValue(func() *Phrases { return NewPhrases(comparatorList) })
)

// Comparator is how a figure bounds a value. It is "" for a bare figure.
type Comparator string

// The comparators. "within" is AtMost.
const (
	AtMost  Comparator = "<="
	AtLeast Comparator = ">="
	Below   Comparator = "<"
	Above   Comparator = ">"
	Exactly Comparator = "="
	About   Comparator = "~"
	Between Comparator = "between"
	Every   Comparator = "every"
	After   Comparator = "after"
)

// Dimension is what a unit measures; data/units.txt has them all. It is "" for a figure without a unit.
type Dimension string

// The dimensions that code asks for by name.
const (
	Time        Dimension = "time"
	WorkingTime Dimension = "working-time"
	Size        Dimension = "size"
	Percent     Dimension = "percent"
	Temperature Dimension = "temperature"
	// Count is that of a figure before a noun: "3 attempts".
	Count Dimension = "count"
)

// Quantity is a figure with its comparator and unit, at tokens[Start:End].
type Quantity struct {
	Start, End int
	// Figure is the index of the first token of the figure.
	Figure     int
	Comparator Comparator
	Dimension  Dimension
	// Value is in the dimension's base unit: 0.2 for "200 ms". Upper is the other end of a range.
	Value, Upper float64
	// Unit is as written, in lower case; for a Count, it is the singular of the noun.
	Unit string
	// Per is the singular noun after "per": "second" in "100 requests per second".
	Per string
}

// Quantities returns the figures and number words among tokens, which need no tags.
// Clock times, versions and a "one" that is a pronoun are left out.
func Quantities(tokens []Token) []Quantity {
	var found []Quantity
	for i, floor := 0, 0; i < len(tokens); i++ {
		if t := &tokens[i]; !t.entry.Can(Numeral) && !isDigit(t.Lower, 0) && t.Lower != "twice" && t.Lower != "once" &&
			strings.IndexByte(t.Lower, '-') < 0 {
			continue
		}
		if q, ok := quantityAt(tokens, i, floor); ok {
			found = append(found, q)
			i, floor = q.End-1, q.End
		}
	}
	return found
}

func quantityAt(tokens []Token, i, floor int) (Quantity, bool) {
	q, ok := measureAt(tokens, i)
	if !ok {
		return q, false
	}
	for start := max(floor, q.Start-5); start < q.Start; start++ {
		if m, ok := comparators().At(tokens[:q.Start], start); ok && m.End == q.Start && tokens[start].Lower != "or" {
			q.Start, q.Comparator = start, Comparator(m.Label)
		}
	}
	q.readRange(tokens)
	if m, ok := comparators().At(tokens, q.End); ok && closesFigure(tokens, m) {
		q.Comparator, q.End = Comparator(m.Label), m.End
		if q.Dimension == "" {
			q.readUnit(tokens)
		}
	}
	if LowerAt(tokens, q.End) == "per" && q.End+1 < len(tokens) {
		q.Per, q.End = singular(tokens[q.End+1].Lower), q.End+2
	}
	bare := q.Dimension == "" && q.Comparator == ""
	return q, !bare || tokens[i].Lower != "one"
}

// closesFigure reports the "or more" of "5 or more", but not that of "below 2 or more than 9".
func closesFigure(tokens Words, m Match) bool {
	opensNext := tokens.At(m.End) == "than" || tokens.Token(m.End).Kind == Number
	return tokens.At(m.Start) == "+" || tokens.At(m.Start) == "or" && !opensNext
}

func (q *Quantity) readRange(tokens []Token) {
	joint := LowerAt(tokens, q.End)
	if joint == "to" || joint == "-" || joint == "–" || joint == "and" && q.Comparator == Between {
		if upper, ok := measureAt(tokens, q.End+1); ok && (q.Dimension == "" || q.Dimension == upper.Dimension) {
			if q.Dimension == "" {
				q.Dimension, q.Unit = upper.Dimension, upper.Unit
				// The lower figure takes the unit of the upper.
				lower := Quantity{Value: q.Value, End: upper.Figure + 1}
				if lower.readUnit(tokens); lower.Dimension == upper.Dimension {
					q.Value = lower.Value
				} else if m, ok := units().At(Tokenize(upper.Unit), 0); ok {
					q.Dimension, q.Value = inBaseUnit(m.Label, q.Value)
				}
			}
			q.Comparator, q.Upper, q.End = Between, upper.Value, upper.End
			return
		}
	}
	if q.Comparator == Between {
		q.Comparator, q.Start = "", q.Start+1
	}
}

// measureAt reads a figure and its unit.
func measureAt(tokens []Token, i int) (Quantity, bool) {
	if i >= len(tokens) {
		return Quantity{}, false
	}
	q, t := Quantity{Start: i, Figure: i, End: i + 1}, &tokens[i]
	switch figure, unit, hyphenated := strings.Cut(t.Lower, "-"); {
	case t.Lower == "once" || t.Lower == "twice":
		q.Value, q.Dimension, q.Unit = float64(len(t.Lower)-3), Count, "time"
		return q, t.Lower == "twice" || LowerAt(tokens, i+1) == "per" || i+1 == len(tokens) || tokens[i+1].isMark()
	case hyphenated && t.Kind == Word && numberWord(unit) < 0: // "30-second"
		value, ok := figureValue(figure)
		q.Value, q.Dimension, q.Unit = value, Count, unit
		if label, isUnit := units().Label(unit); isUnit {
			q.Dimension, q.Value = inBaseUnit(label, value)
		}
		return q, ok && Lookup(unit).Can(Noun)
	}
	if !q.readFigure(tokens) {
		return q, false
	}
	if sign := LowerAt(tokens, i-1); (sign == "-" || sign == "−") && tokens[i-1].End() == t.Start &&
		(i < 2 || tokens[i-2].End() < tokens[i-1].Start) {
		q.Start, q.Value = i-1, -q.Value
	} else if sign == "$" || sign == "€" || sign == "£" {
		label, _ := units().Label(sign)
		q.Start, q.Unit = i-1, sign
		q.Dimension, q.Value = inBaseUnit(label, q.Value)
		return q, true
	}
	q.readUnit(tokens)
	return q, true
}

func (q *Quantity) readFigure(tokens []Token) bool {
	value, ok := figureValue(tokens[q.Figure].Lower)
	if exponent, raised := figureValue(LowerAt(tokens, q.End+1)); ok && raised && LowerAt(tokens, q.End) == "^" {
		value, q.End = math.Pow(value, exponent), q.End+2
	}
	total := 0.0
	for ; ok && q.End < min(len(tokens), q.Figure+reach); q.End++ {
		word := tokens[q.End].Lower
		next := -1.0
		if value, ok := figureValue(word); ok && tokens[q.End].Kind == Word {
			next = value
		}
		if word == "k" && tokens[q.End].Start == tokens[q.End-1].End() {
			next = 1000
		}
		switch {
		case next == 100:
			value *= next
		case next > 100:
			total, value = total+value*next, 0
		case next > 0 && tokens[q.Figure].Kind == Word && (value == 0 || value >= 20):
			value += next
		default:
			q.Value = total + value
			return true
		}
	}
	q.Value = total + value
	return ok
}

func (q *Quantity) readUnit(tokens []Token) {
	// "three (3) days"
	if LowerAt(tokens, q.End) == "(" && LowerAt(tokens, q.End+2) == ")" && tokens[q.End+1].entry.Can(Numeral) {
		q.End += 3
	}
	at := q.End
	if word := LowerAt(tokens, at); word == "consecutive" || word == "full" {
		at++
	}
	// Only its capital tells the ampere from the article.
	if at < len(tokens) && tokens[at].Text == "A" && tokens[at-1].Kind == Number {
		q.Dimension, q.Unit, q.End = "current", "a", at+1
		return
	}
	if m, ok := units().At(tokens, at); ok {
		q.Unit, q.End = tokens[at].Lower, m.End
		for _, t := range tokens[at+1 : m.End] {
			q.Unit += " " + t.Lower
		}
		q.Dimension, q.Value = inBaseUnit(m.Label, q.Value)
		return
	}
	if at < len(tokens) && tokens[at].Kind == Word {
		if dimension, factor, ok := derivedUnit(tokens[at].Text); ok {
			q.Dimension, q.Value, q.Unit, q.End = dimension, q.Value*factor, tokens[at].Lower, at+1
			return
		}
	}
	for i := q.End; i < min(q.End+4, len(tokens)); i++ {
		t := &tokens[i]
		if t.Kind != Word || t.entry.closed() || t.Class == Verb && t.Form != Participle && t.Form != Gerund ||
			t.entry.Likeliest() == Adverb {
			break
		}
		if t.entry.Can(Noun) || t.Class == Noun {
			q.Dimension, q.Unit, at = Count, singular(t.Lower), i+1
			if t.entry.Is(Plural) {
				break
			}
		}
	}
	if q.Dimension == Count {
		q.End = at
	}
}

func figureValue(word string) (float64, bool) {
	if isDigit(word, 0) {
		value, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64)
		return value, err == nil
	}
	if tens, ones, ok := strings.Cut(word, "-"); ok {
		return numberWord(tens) + numberWord(ones), numberWord(tens) >= 20 && numberWord(ones) > 0
	}
	return numberWord(word), numberWord(word) >= 0
}

// numberWord returns the value of a number word, or -1.
func numberWord(word string) float64 {
	if i := slices.Index([]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
		"thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}, word); i >= 0 {
		return float64(i)
	}
	if i := slices.Index([]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"}, word); i >= 0 {
		return float64(20 + 10*i)
	}
	switch word {
	case "thousand":
		return 1e3
	case "million":
		return 1e6
	case "billion":
		return 1e9
	}
	return -1
}

func isTimeUnit(lower string) bool {
	label, _ := units().Label(lower)
	return strings.HasPrefix(label, "time ") || lower == "time" || lower == "night" || lower == "morning"
}
