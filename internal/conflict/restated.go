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
				k := earlier.value.Key() + later.value.Key()
				if earlier.value != later.value && !told[k] && wanted(earlier, later) && r.disagree(earlier, later) {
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
	case x != nil && y != nil && (y.conflicting || y.repeating || areRelated(x, y) || r.isRanked(x, y)):
		return false
	case a.mentions(b) || b.mentions(a) || a.Nearly(b.Figure) || a.isEcho || b.isEcho:
		return false
	case !a.isBound() && a.Comparator != b.Comparator && a.Overlaps(b.Interval), a.hasFigureBefore() && b.hasFigureBefore():
		return false // a floor and a cap, or two steps of a scale
	case a.isOfDeed():
		ofOneRequirement := a.owner != nil && a.owner == b.owner && len(a.owner.Criteria) == 1
		return (x == nil) != (y == nil) && len(r.deed(a.thing)) >= 3 &&
			(ofOneRequirement || r.deed(a.words[:a.main]).Sum() == r.deed(b.words[:b.main]).Sum())
	case len(a.wideName()) > 0 && len(b.wideName()) > 0:
		return r.areOneThing(a, b, r.Terms(a.wideName()), r.Terms(b.wideName()))
	case (x == nil) == (y == nil):
		return false // two statements, or two scenarios, are mostly two cases
	}
	own, other := r.Terms(a.thing), r.Terms(b.thing)
	isNamed := a.attribute == pageSize || a.owner == b.owner || !isGenericNoun(a.thing[len(a.thing)-1]) || min(len(own), len(other)) > 1
	return isNamed && r.areOneThing(a, b, own, other)
}

// areOneThing reports whether one name takes in the other, and each passage has the words of both.
func (r *reader) areOneThing(a, b *fact, x, y sense.Terms) bool {
	return (x.Within(y) || y.Within(x)) && x.Within(r.Terms(b.words)) && y.Within(r.Terms(a.words)) &&
		!r.kindsIn(a, b).Meets(r.kindsIn(b, a))
}

// kindsIn returns the nouns before which a passage has a word that another lacks: "session", of "a mobile session".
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

func (f *fact) hasFigureBefore() bool { return english.HasNumber(f.words[:min(f.main, f.Start)]) }

// mentions reports a fact whose text has the other's figure too, and so knows of both.
func (f *fact) mentions(other *fact) bool {
	number, _, _ := strings.Cut(other.words[other.Figure.Figure].Lower, "-")
	return hasNumber(f.text.Plain, number) && f.words[f.Figure.Figure].Lower != number
}

// wideName returns the thing less the words that pick out no kind of it, if a project has one rule for it in all its features.
func (f *fact) wideName() english.Words {
	name := slices.DeleteFunc(slices.Clone(f.thing), func(t english.Token) bool { return plainWords.Has(t.Lower) })
	if f.isOfDeed() || !projectWide.Is(name) {
		return nil
	}
	return name
}

func (f *fact) figure() english.Words {
	end := f.End
	if f.attribute == pageSize {
		end = f.Figure.Figure + 1
	}
	return f.words[f.Figure.Figure:end]
}

// spelt returns "7 days" for "a 7-day expiry" too.
func (f *fact) spelt() string {
	text := f.figure().String()
	if number, unit, ok := strings.Cut(text, "-"); ok && len(f.figure()) == 1 && f.Comparator != english.Between {
		if number != "1" {
			unit = english.PluralOf(unit)
		}
		return number + " " + unit
	}
	return text
}

func (f *fact) span() source.Span {
	w := f.figure()
	return f.text.Locate(source.Span{Start: w[0].Start, End: w[len(w)-1].End()})
}

func (f *fact) finding(earlier *fact) finding {
	line := fmt.Sprint("line ", earlier.doc.File.Position(earlier.span().Start).Line)
	place, matter := line, "the "+f.attribute
	if earlier.owner != nil {
		place = cmp.Or(earlier.owner.ID.Plain, line)
	}
	if earlier.doc != f.doc {
		place += " of " + earlier.doc.File.Path
	}
	thing := f.thing
	if len(earlier.thing) > len(thing) {
		thing = earlier.thing
	}
	if !f.isOfDeed() && len(thing) > 0 {
		matter += " of " + english.Quote(thing.String())
	}
	found := finding{doc: f.doc, at: f.statement, Finding: diag.Finding{
		Span: f.span(), Message: fmt.Sprintf("%s is %s here, but %s in %s", matter, f.spelt(), earlier.spelt(), place),
		Help:    "which is right? Change the other, or say when each holds",
		Related: []diag.Related{{File: earlier.doc.File, Span: earlier.span(), Message: "the other figure"}},
	}}
	if f.owner != nil {
		found.Requirement = f.owner.ID.Plain
	}
	return found
}
