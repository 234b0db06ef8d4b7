package cases

import (
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var measureAdjectives, measureNouns = words("measure-adjective"), words("measure-noun")

// String returns a test value: "8 kg", "just over 8 kg", or for what is counted "6 attempts".
// It takes no step of its own in what is measured, since the statement gives no resolution.
func (p point) String() string {
	f := p.figure
	number, unit := f.number.String(), f.unit.String()
	space := " "
	if len(f.unit) == 0 || f.unit[0].Start == f.number[len(f.number)-1].End() || unit == "%" {
		space = ""
	}
	switch count := f.value + float64(p.step); {
	case !f.isCount:
		return [...]string{"just under ", "", "just over "}[p.step+1] + number + space + unit
	case f.number.Has("^"):
		number += [...]string{" - 1", "", " + 1"}[p.step+1]
	default:
		number, unit = grouped(count, strings.Contains(number, ",")), countedUnit(f, count)
	}
	return number + space + unit
}

// grouped writes a whole number, with commas between thousands if the source has them.
func grouped(n float64, commas bool) string {
	text := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(text) - 3; commas && i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// countedUnit makes a figure's noun agree with a count.
func countedUnit(f *figure, count float64) string {
	noun := f.unit
	if per := noun.Index("per"); per >= 0 {
		noun = noun[:per]
	}
	if len(noun) == 0 || noun.Last() == "px" || noun[len(noun)-1].Text != noun.Last() {
		return f.unit.String()
	}
	text := noun.String()
	if count == 1 {
		text = english.Singular(text)
	} else if f.value == 1 {
		text = english.PluralOf(text)
	}
	return strings.TrimSpace(text + " " + f.unit[len(noun):].String())
}

// at returns the clause with a value in place of the comparison: "the load is 8 kg" for "the load exceeds 8 kg".
func (b *bound) at(p point) string {
	before, after := b.clause[:b.start], b.clause[b.end:]
	opener, previous := b.clause.Token(b.start), b.clause.Token(b.start-1)
	compares := b.start < b.quantity.Figure && (opener.Kind != english.Punct || !strings.ContainsAny(opener.Lower, "-−$€£"))
	link, value := "", p.String()
	if m, ok := measureAdjectives.Find(b.clause[b.start:b.end]); ok && (m.Label == "old" || b.quantity.Dimension != english.Time) {
		value += " " + m.Label
	}
	switch {
	case b.start == 0:
		after = agreeing(after, p)
	case opener.Lower == "exceeding":
		link = "of"
	case opener.Lemma() == "exceed" || opener.Lower == "exceeds":
		before, link = withoutAuxiliaries(before), "is"
		if opener.Lower == "exceed" || opener.Lower == "exceeded" && before.Plural() {
			link = "are"
		}
		switch {
		case before.Last() == "to": // "would cause the list to exceed"
			link = "reach"
		case b.quantity.Dimension == english.Count && !measureNouns.In(before) && !before.Plural():
			link = "has"
		case b.quantity.Dimension == english.Time && isAttempt(before):
			link = english.Agree("take", before.Plural())
		}
	case opener.Lower == "within" && b.quantity.Dimension == english.Time && b.high == nil:
		if link = "after"; previous.Lower == "due" || previous.Lemma() == "expire" {
			link = "in"
		}
	case opener.Lower == "after":
		link = "after"
	case !compares:
	case (previous.Lemma() == "get" || previous.Lemma() == "become") && opener.Lower != "more" && b.clause.At(b.start+1) == "than":
		before, link = withoutAuxiliaries(before[:len(before)-1]), english.Agree("be", before.Plural())
	case isMovement(previous):
		link = "to"
	case opener.Kind == english.Punct && !english.IsClause(before):
		link = "is"
	case previous.Class == english.Noun && b.quantity.Dimension != english.Count ||
		previous.Class == english.Noun && b.clause[b.start:b.end].Has("than"):
		link = b.linkAfterNoun(value)
	}
	return english.OneLine(before.String() + " " + link + " " + value + spaced(after))
}

func (b *bound) linkAfterNoun(value string) string {
	switch {
	case b.quantity.Unit == "time":
		return ""
	case strings.HasSuffix(value, " old") || strings.HasSuffix(value, " long"):
		return "that " + english.Agree("be", b.clause.Token(b.start-1).Form == english.Plural)
	}
	return "of"
}

func isMovement(t *english.Token) bool {
	way := measureVerbs.Value(t.Lemma())
	return t.Class == english.Verb && (way == "up" || way == "down" || way == "moving")
}

func withoutAuxiliaries(w english.Words) english.Words {
	for len(w) > 1 && (w[len(w)-1].Class == english.Auxiliary || w[len(w)-1].Class == english.Modal ||
		w[len(w)-1].Class == english.Adverb) {
		w = w[:len(w)-1]
	}
	return w
}

// agreeing makes the verb after a counted subject agree with it: "1 file fails", "0 files fail".
func agreeing(rest english.Words, p point) english.Words {
	at := slices.IndexFunc(rest, func(t english.Token) bool { return t.IsFinite() })
	if at < 0 || !p.figure.isCount || rest[at].Form == english.Past || rest[at].Class == english.Modal {
		return rest
	}
	plural := p.figure.value+float64(p.step) != 1
	return rest.Replace(at, at+1, english.Words{rest[at].Respelt(english.Agree(rest[at].Lemma(), plural))})
}

func spaced(w english.Words) string {
	if len(w) == 0 || w.At(0) == "," {
		return w.String()
	}
	return " " + w.String()
}
