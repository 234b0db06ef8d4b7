package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// Unlike returns the runs of words that only the old side of a difference has, and those that only the new side has.
// Both are empty where the words only stand in another order.
func (d Difference) Unlike() (old, next []english.Words) {
	if d.Aspect == Figure {
		return []english.Words{d.Old}, []english.Words{d.New}
	}
	before, after := termsOf(d.Old), termsOf(d.New)
	return ownRuns(d.Old, before, after), ownRuns(d.New, after, before)
}

func ownRuns(w english.Words, own, other []term) (runs []english.Words) {
	start := -1
	for _, t := range own {
		switch shared := slices.ContainsFunc(other, func(u term) bool { return u.sense == t.sense }); {
		case shared:
			start = -1
		case start < 0:
			start, runs = t.start, append(runs, w[t.start:t.end])
		default:
			runs[len(runs)-1] = w[start:t.end]
		}
	}
	return runs
}

// Transposed reports a difference in which two words have only changed places, which can turn a sentence round:
// "the metre value of the foot value". The items of a list may change places freely.
func (d Difference) Transposed() bool {
	before, after := stemsOf(d.Old), stemsOf(d.New)
	var moved []int
	for i := 0; len(before) == len(after) && i < len(before); i++ {
		if before[i] != after[i] {
			moved = append(moved, i)
		}
	}
	if len(moved) != 2 || moved[1] == moved[0]+1 || before[moved[0]] != after[moved[1]] || before[moved[1]] != after[moved[0]] {
		return false
	}
	return !slices.ContainsFunc(before[moved[0]:moved[1]], func(word string) bool { return word == "and" || word == "or" || word == "," })
}

func stemsOf(w english.Words) (stems []string) {
	for i := range w {
		if !english.IsArticle(w[i].Lower) {
			stems = append(stems, sense.Stem(&w[i]))
		}
	}
	return stems
}
