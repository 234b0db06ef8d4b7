package conflict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source"
)

var projectWide, plainWords = list("project-wide"), list("plain")

// twoFigures finds the things that are given two values of one attribute. Each pair of values is one finding.
func (r *reader) twoFigures(facts []*fact, wanted func(a, b *fact) bool) (found []finding) {
	for _, same := range groups(facts, func(f *fact) sense.Key { return f.key }) {
		told := map[sense.Key]bool{}
		for i, later := range same {
			for _, earlier := range same[max(i-window, 0):i] {
				k := earlier.value().Key() + later.value().Key()
				if earlier.value() != later.value() && !told[k] && wanted(earlier, later) && r.disagree(earlier, later) {
					told[k], found = true, append(found, later.finding(earlier))
				}
			}
		}
	}
	return found
}

// disagree reports whether two facts with one key and two values are surely about one thing, in the same circumstances.
func (r *reader) disagree(a, b *fact) bool {
	switch x, y := a.statement, b.statement; {
	case a.mentions(b) || b.mentions(a) || a.Nearly(b.Figure):
		return false
	case a.Comparator != b.Comparator && a.Overlaps(b.Interval), english.HasNumber(a.words[:a.Start]) && english.HasNumber(b.words[:b.Start]):
		return false // a floor and a cap, or two steps of a scale
	case x != nil && y != nil && (y.conflicting || y.repeating || areRelated(a.owner, b.owner) || r.isRanked(x, y)):
		return false
	case len(a.wideName()) > 0 && len(b.wideName()) > 0:
		return r.areOneThing(a, b, r.Terms(a.wideName()), r.Terms(b.wideName()))
	case (x == nil) == (y == nil):
		return false // two statements, or two scenarios, are mostly two cases
	}
	own, other := r.Terms(a.thing), r.Terms(b.thing)
	isNamed := a.attribute == pageSize || !isGenericNoun(a.thing[len(a.thing)-1]) || min(len(own), len(other)) > 1
	return isNamed && r.areOneThing(a, b, own, other)
}

// areOneThing reports whether one name takes in the other, and each sentence has the words of both.
func (r *reader) areOneThing(a, b *fact, x, y sense.Terms) bool {
	return (x.Within(y) || y.Within(x)) && x.Within(r.Terms(b.words)) && y.Within(r.Terms(a.words)) &&
		!r.kindsIn(a, b).Meets(r.kindsIn(b, a))
}

// kindsIn returns the nouns before which a sentence has a word that another lacks: "session", of "a mobile session".
func (r *reader) kindsIn(own, other *fact) (nouns sense.Terms) {
	known, w := r.Terms(other.words), own.words[:own.Start]
	for i := 1; i < len(w); i++ {
		isModifier := thingStart(w, i+1) < i && !r.Terms(w[i-1:i]).Within(known) && !plainWords.Has(w[i-1].Lower)
		if isModifier && w[i].Class == english.Noun {
			nouns = append(nouns, r.Terms(w[i:i+1])...)
		}
	}
	return nouns
}

// mentions reports a fact whose text has the other's figure too, and so knows of both.
func (f *fact) mentions(other *fact) bool {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	number, _, _ := strings.Cut(other.words[other.Figure.Figure].Lower, "-")
	return slices.Contains(strings.FieldsFunc(f.text.Plain, notDigit), number) && f.words[f.Figure.Figure].Lower != number
}

// wideName returns the thing less the words that pick out no kind of it, if a project has one rule for it in all its features.
func (f *fact) wideName() english.Words {
	if name := slices.DeleteFunc(slices.Clone(f.thing), func(t english.Token) bool { return plainWords.Has(t.Lower) }); projectWide.Is(name) {
		return name
	}
	return nil
}

func (f *fact) figure() source.Text {
	if f.attribute == pageSize {
		return f.part(f.Figure.Figure, f.Figure.Figure)
	}
	return f.part(f.Figure.Figure, f.End-1)
}

func (f *fact) finding(earlier *fact) finding {
	other := earlier.figure()
	place, matter := fmt.Sprint("line ", earlier.doc.File.Line(other.Whole().Start)), "the "+f.attribute
	if earlier.owner != nil {
		place = cmp.Or(earlier.owner.ID.Plain, place)
	}
	if earlier.doc != f.doc {
		place += " of " + earlier.doc.File.Path
	}
	if thing := cmp.Or(f.thing.String(), earlier.thing.String()); thing != "" {
		matter += " of " + english.Quote(thing)
	}
	return f.passage.finding(diag.Finding{
		Span: f.figure().Whole(), Message: fmt.Sprintf(`%s is "%s" here, but "%s" in %s`, matter, f.figure().Plain, other.Plain, place),
		Help:    "which is right? Change the other, or say when each holds",
		Related: []diag.Related{{File: earlier.doc.File, Span: other.Whole(), Message: "the other figure"}},
	})
}
