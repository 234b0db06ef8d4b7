package codebase

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Use says what the code does with a figure.
type Use uint8

// The uses.
const (
	// Operand is a figure in a sum, an index, or one of a list.
	Operand Use = iota
	// Named is given to a constant, variable, field or keyword argument.
	Named
	// Fallback stands in for a value that is not set.
	Fallback
	// Compared bounds a value, and Cut a length.
	Compared
	Cut
	// Argument is passed to a function.
	Argument
)

// Figure is a number in the code, or a product of numbers.
type Figure struct {
	File *File
	source.Span
	// Value is the product, and Factor the first number of it.
	Value, Factor float64
	// Dimension is what the code says that it measures, if it does. Scale turns Value into the base unit of that.
	Dimension english.Dimension
	Scale     float64
	Use       Use
	// Label is the name that the figure is given to, compared with or passed to.
	Label string
	// Subject is the name that its line or annotation declares: "title" for the 80 of "title: z.string().max(80)".
	Subject string
}

func (r *reader) readFigures() {
	for i := 0; i < len(r.tokens); i++ {
		f, last, ok := r.figureAt(i)
		if !ok {
			continue
		}
		f.File, f.Span = r.file, source.Span{Start: r.tokens[i].start, End: r.tokens[last].end}
		r.readUse(&f, i, last)
		r.readUnit(&f, i, last)
		f.Subject = r.subjectOf(i)
		r.file.Figures = append(r.file.Figures, f)
		i = last
	}
}

// figureAt reads a product, or a string that is one figure, such as "30" or "15m".
func (r *reader) figureAt(i int) (f Figure, last int, ok bool) {
	t := r.tokens[i]
	if t.kind != numberToken && (t.kind != stringToken || t.end-t.start > 12 || t.end == t.start || !ascii.IsDigit(r.text[t.start])) {
		return f, i, false
	}
	value, unit, ok := number(r.text[t.start:t.end])
	f = Figure{Value: value, Factor: value}
	if unit != "" && !f.setUnit(unit) && t.kind == stringToken {
		return f, i, false
	}
	for last = i; ok; last += 2 {
		shifts := r.at(last+1)+r.at(last+2) == "<<"
		if next, _, isNumber := number(r.at(last + 3)); shifts && isNumber {
			f.Value, f.Dimension, f.Scale = f.Value*math.Pow(2, next), english.Size, 1
			return f, last + 3, true
		}
		next, _, isNumber := number(r.at(last + 2))
		if r.at(last+1) != "*" || !isNumber {
			break
		}
		f.Value *= next
	}
	return f, last, ok
}

// number reads "30_000", "0x1F", "1.5f" and "200px".
func number(text string) (value float64, suffix string, ok bool) {
	if text == "" || !ascii.IsDigit(text[0]) {
		return 0, "", false
	}
	text = strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil && strings.HasPrefix(text, "0x") {
		return float64(whole), "", true
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return value, "", true
	}
	suffix = strings.TrimLeft(text, "0123456789.")
	value, err := strconv.ParseFloat(text[:len(text)-len(suffix)], 64)
	return value, strings.TrimSpace(suffix), err == nil
}

// readUse finds what stands before a figure, past any calls that only give it a type or a unit.
func (r *reader) readUse(f *Figure, first, last int) {
	i := r.beforeWrappers(first)
	sign, pair := r.at(i), r.at(i-1)+r.at(i)
	switch {
	case strings.ContainsAny(r.at(last+1), "+/%") || r.at(last+1) == "-":
	case pair == "??" || pair == "||" || pair == "?:" || sign == "or":
		f.Use, f.Label = Fallback, r.labelBefore(i-1)
	case isComparison(sign, pair):
		f.Use, f.Label = Compared, r.labelBefore(i)
	case pair == "[:":
		f.Use, f.Label = Cut, r.labelBefore(i-1)
	case sign == "=" && (r.kind(i-1) != markToken || strings.ContainsAny(r.at(i-1), ":]?>")):
		f.Use, f.Label = Named, r.labelBefore(i)
		if name := r.assigned(r.lineStart(i), i); r.kind(name) == nameToken {
			f.Label = r.at(name)
		} else if r.at(i-2) == ":" && r.kind(i-3) == nameToken { // a parameter with its type
			f.Label = r.at(i - 3)
		}
	case sign == ":" && r.kind(i-1) != numberToken, r.at(i-1) == "define":
		f.Use, f.Label = Named, r.labelBefore(i+1)
	case sign == "(" || sign == ",":
		r.readArgument(f, i)
	}
	// The name of an argument may say nothing by itself, as in sleep(for: 5).
	if call := r.lineStart(i); f.Use == Named && r.at(i-2) == "(" && i-3 >= call && r.kind(i-3) == nameToken && stopwords()[f.Label] {
		f.Use, f.Label = Argument, r.at(i-3)
	}
	if f.Use == Named && strings.EqualFold(f.Label, "default") {
		f.Use = Fallback
		for key := i; key >= r.lineStart(i); key-- { // option("--timeout", default=5)
			if r.kind(key) == stringToken && r.at(key-1) == "(" {
				f.Label = r.text[r.tokens[key].start:r.tokens[key].end]
			}
		}
	}
}

// isComparison judges the mark before a figure, alone and with the mark before it.
func isComparison(sign, pair string) bool {
	switch pair {
	case "<=", ">=", "==", "!=":
		return true
	case "=>", "->":
		return false
	}
	return sign == "<" || sign == ">"
}

func (r *reader) beforeWrappers(first int) int {
	i := first - 1
	for range 3 {
		switch {
		case r.at(i) == "{" && r.at(i-1) == "=":
			return i - 1
		case r.at(i) == "=" && r.at(i-2) == "(" && isUnitName(r.at(i-1)): // timedelta(minutes=5)
			i -= 3
		case r.at(i) == "(" && isUnitName(r.at(i-1)), r.at(i) == "*" && isUnitName(r.at(i-1)):
			i--
		default:
			return i
		}
		for r.kind(i) == nameToken && r.at(i) != "or" && r.at(i) != "return" || r.at(i) == "." || r.at(i-1)+r.at(i) == "::" {
			if r.at(i) == ":" {
				i--
			}
			i--
		}
	}
	return i
}

func (r *reader) readArgument(f *Figure, before int) {
	open := before
	for ; open >= 0 && before-open < 400 && !strings.ContainsAny(r.at(open), "([{"); open-- {
		if opener := int(r.partner[open]); opener >= 0 && opener < open {
			open = opener
		}
	}
	if r.at(open) != "(" || r.kind(open-1) != nameToken {
		return
	}
	f.Use, f.Label = Argument, r.at(open-1)
	switch callee := strings.ToLower(f.Label); {
	case slices.Contains([]string{"slice", "substring", "substr", "prefix", "take", "truncate"}, callee):
		f.Use, f.Label = Cut, r.labelBefore(open-1)
	case callee == "unwrap_or" || callee == "orelse":
		f.Use, f.Label = Fallback, r.labelBefore(open-1)
	case r.kind(open+1) == stringToken && before == open+2 && (strings.Contains(callee, "get") || strings.Contains(callee, "env")):
		f.Use, f.Label = Fallback, r.labelBefore(before)
	}
}

// labelBefore returns the nearest name or key before a token on its line, with what it is a member of: "address.length".
// Calls that take nothing are left out, as the trim of "name.trim().length".
func (r *reader) labelBefore(mark int) string {
	for i := mark - 1; i >= 0 && i >= r.lineStart(mark); i-- {
		if kind := r.kind(i); kind != nameToken && kind != stringToken {
			continue
		}
		label, joint := r.text[r.tokens[i].start:r.tokens[i].end], r.at(i-1)
		if joint == "(" && r.at(i-2) == "len" {
			return "len(" + label + ")"
		}
		owner := i - 2
		for r.at(owner) == "?" || r.at(owner-3)+r.at(owner-1)+r.at(owner) == ".()" {
			if owner--; r.at(owner) == "(" {
				owner -= 3
			}
		}
		if (joint == "." || joint == "-") && r.kind(owner) == nameToken {
			return r.at(owner) + joint + label
		}
		return label
	}
	return ""
}

// subjectOf returns the name that is declared by the line with a token, by the line that this continues, or under its annotation.
func (r *reader) subjectOf(token int) string {
	const farthest = 120
	start := r.lineStart(token)
	for start > 0 && r.at(start) == "." && token-start < farthest {
		start = r.lineStart(start - 1)
	}
	isAnnotation := func(i int) bool { return r.at(i) == "@" || r.at(i) == "[" }
	end := token
	if isAnnotation(start) {
		for start = token; start < min(token+farthest, len(r.tokens)) && (!r.tokens[start].first || isAnnotation(start)); {
			start = max(start+1, int(r.partner[start]))
		}
		end = min(start+farthest, len(r.tokens))
	}
	name := ""
	for i := start; i < end && (i == start || !r.tokens[i].first); i++ {
		switch word := r.at(i); {
		case r.kind(i) == nameToken:
			name = word
		case word == "(":
			return ""
		case word == "," || word == "{" && end > token || word == "=" || word == ":" || word == ";":
			return name
		}
	}
	return ""
}

// readUnit takes the unit from a name next to the figure, from its label, or from the factors that convert it.
func (r *reader) readUnit(f *Figure, first, last int) {
	if f.Dimension != "" {
		return
	}
	var near []string
	if joint := r.at(last + 1); joint == "*" || joint == "." || joint == "," && r.at(last+2) == "TimeUnit" {
		near = append(near, r.at(last+2), r.at(last+4))
	}
	if joint := r.at(first - 1); joint == "(" || joint == "*" || joint == "=" {
		near = append(near, r.at(first-2))
	}
	for _, name := range near {
		if isUnitName(name) && f.setUnit(words.Split(name).Last()) {
			return
		}
	}
	label := words.Split(f.Label)
	if at := slices.Index(label, "per"); at >= 0 {
		label = label[:at]
	}
	for i, word := range slices.Backward(label) {
		mayBeUnit := len(word) > 3 && strings.HasSuffix(word, "s") || len(word) > 1 && i == len(label)-1
		if mayBeUnit && word != "min" && f.setUnit(word) {
			return
		}
	}
	switch conversion := f.Value / f.Factor; {
	case conversion == 1024 || conversion == 1024*1024 || conversion == 1024*1024*1024:
		f.Dimension, f.Scale = english.Size, 1
	case first != last && math.Mod(f.Value, 60_000) == 0, f.Label == "setTimeout", f.Label == "setInterval":
		f.Dimension, f.Scale = english.Time, 0.001
	}
}

// isUnitName reports a name that is nothing but a unit: "Second", "ofMinutes", "from_secs".
func isUnitName(identifier string) bool {
	name := words.Split(identifier)
	if len(name) == 2 && (name[0] == "of" || name[0] == "from") {
		name = name[1:]
	}
	return len(name) == 1 && len(name[0]) > 1 && name[0] != "min" && new(Figure).setUnit(name[0])
}

func (f *Figure) setUnit(word string) bool {
	switch word = strings.ToLower(word); word {
	case "millis", "msecs":
		word = "ms"
	case "m":
		word = "min" // as in "15m"
	case "l", "d", "f", "n", "u", "b", "db", "bar", "in", "bit", "bits":
		if word != "d" || f.File != nil {
			return false
		}
	}
	dimension, scale, ok := english.UnitNamed(word)
	if ok {
		f.Dimension, f.Scale = dimension, scale
	}
	return ok
}
