package meaning

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Aspect says what kind of difference one is.
type Aspect uint8

// The aspects.
const (
	// Wording is a part whose words differ in a way that may matter. It is added or lost where Old or New is empty.
	Wording Aspect = iota
	// Keyword is the same condition under another keyword.
	Keyword
	// Figure is a number, unit or comparator in a part that is otherwise the same.
	Figure
	// Polarity is an action that is demanded on one side, and forbidden on the other.
	Polarity
	// Modality is "should" against "shall".
	Modality
)

// The parts of a frame besides its conditions, which go by their keywords.
const (
	SystemPart     = "system"
	ObligationPart = "obligation"
	ResponsePart   = "response"
)

// Difference is one way in which two frames do not say the same.
type Difference struct {
	Aspect Aspect
	// Part is "where", "while", "when", "if" or one of the constants. For a Keyword it is the old one, and NewPart the new.
	Part, NewPart string
	Old, New      english.Words
	// Limit marks a Figure that bounds something: "within 5 s", but not "port 80".
	Limit bool
}

// Compare returns the differences between two frames. It errs on one side: only what is known to keep the meaning
// is no difference, such as articles, the order of clauses, the voice of a trigger, a listed synonym, or "60 s" for "1 minute".
func Compare(old, next *Frame) []Difference {
	differences := compareConditions(old.Conditions, next.Conditions)
	differences = append(differences, CompareWords(SystemPart, old.Actor, next.Actor)...)
	if a, b := cmp.Or(old.Modal, "shall"), cmp.Or(next.Modal, "shall"); a != b && !Same(english.Say(a), english.Say(b)) {
		differences = append(differences, Difference{Aspect: Modality, Part: ObligationPart, Old: english.Say(a), New: english.Say(b)})
	}
	before, after := old.Actions, next.Actions
	// An action that is added or lost leaves those after it as they were.
	for len(before) != len(after) && min(len(before), len(after)) > 0 && sameAction(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for i := range max(len(before), len(after)) {
		var a, b Action
		if i < len(before) {
			a = before[i]
		}
		if i < len(after) {
			b = after[i]
		}
		if a.Negated != b.Negated && a.Words != nil && b.Words != nil {
			differences = append(differences, Difference{Aspect: Polarity, Part: ObligationPart, Old: a.Words, New: b.Words})
		}
		differences = append(differences, CompareWords(ResponsePart, a.Words, b.Words)...)
	}
	return differences
}

func sameAction(a, b Action) bool { return a.Negated == b.Negated && Same(a.Words, b.Words) }

// compareConditions drops the clauses that both sides have, and pairs off the rest: by their words, then by their keyword.
func compareConditions(old, next []Condition) []Difference {
	var differences []Difference
	old, next = slices.Clone(old), slices.Clone(next)
	pair := func(alike func(a, b Condition) bool, report func(a, b Condition)) {
		old = slices.DeleteFunc(old, func(a Condition) bool {
			at := slices.IndexFunc(next, func(b Condition) bool { return alike(a, b) })
			if at >= 0 {
				report(a, next[at])
				next = slices.Delete(next, at, at+1)
			}
			return at >= 0
		})
	}
	sameKind := func(a, b Condition) bool { return a.Kind == b.Kind }
	sameWords := func(a, b Condition) bool { return Same(a.Words, b.Words) }
	pair(func(a, b Condition) bool { return sameKind(a, b) && sameWords(a, b) }, func(_, _ Condition) {})
	// Only an event can change its voice: "while the door is locked by the owner" is not while the owner locks it.
	pair(func(a, b Condition) bool {
		return sameKind(a, b) && a.Kind >= syntax.When && Same(active(a.Words), active(b.Words))
	}, func(_, _ Condition) {})
	pair(sameWords, func(a, b Condition) {
		differences = append(differences, Difference{Aspect: Keyword, Part: a.Kind.String(), NewPart: b.Kind.String(), Old: a.Words,
			New: b.Words})
	})
	pair(sameKind, func(a, b Condition) {
		differences = append(differences, CompareWords(a.Kind.String(), a.Words, b.Words)...)
	})
	for kind := syntax.Where; kind <= syntax.If; kind++ {
		for _, c := range old {
			if c.Kind == kind {
				differences = append(differences, Difference{Part: kind.String(), Old: c.Words})
			}
		}
		for _, c := range next {
			if c.Kind == kind {
				differences = append(differences, Difference{Part: kind.String(), New: c.Words})
			}
		}
	}
	return differences
}

// Same reports whether two runs of words are known to mean the same.
func Same(a, b english.Words) bool { return CompareWords("", a, b) == nil }

// CompareWords compares one part: it gives each figure that differs, or else the whole part.
func CompareWords(part string, old, next english.Words) []Difference {
	if slices.EqualFunc(old, next, func(a, b english.Token) bool { return a.Text == b.Text }) {
		return nil
	}
	before, after := termsOf(old), termsOf(next)
	whole := []Difference{{Part: part, Old: old, New: next}}
	if len(before) != len(after) {
		return whole
	}
	var figures []Difference
	for i, a := range before {
		switch b := after[i]; {
		case a.sense == b.sense:
		case a.quantity == nil || b.quantity == nil:
			return whole
		default:
			figures = append(figures, figureDifference(part, old, next, a.quantity, b.quantity))
		}
	}
	return figures
}

func figureDifference(part string, old, next english.Words, a, b *english.Quantity) Difference {
	d := Difference{Aspect: Figure, Part: part, Old: old[a.Start:a.End], New: next[b.Start:b.End]}
	switch a.Comparator {
	case english.AtMost, english.AtLeast, english.Below, english.Above, english.Between:
		d.Limit = true
	}
	// "within" says nothing new when both have it; "or more" after the figure stays in any case.
	if a.Comparator == b.Comparator {
		d.Old, d.New = old[a.Figure:a.End], next[b.Figure:b.End]
	}
	return d
}
