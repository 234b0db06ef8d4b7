package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

// otherwise gives a demand the opposite of the state in which the one before it holds.
func (s *Sentence) otherwise(d *demand) {
	if len(d.parts) > 1 && d.parts[len(d.parts)-1].Words.Last() == "otherwise" {
		s.doubt(Dangling, "in which cases does \"otherwise\" hold?")
	}
	if !d.tree.Joint.Has("otherwise", "else") {
		return
	}
	if earlier := s.conditionsBefore(d); len(earlier) == 1 && english.AspectOf(earlier[0].Words) != english.Event {
		if opposite, ok := earlier[0].Formula().Opposite(); ok {
			s.Borrowed = join(s.Borrowed, opposite)
			d.conditions = slices.Insert(d.conditions, 0,
				condition{cue: "unless", Condition: meaning.Condition{Words: opposite.Borrowed()}})
			return
		}
	}
	d.lead = say("otherwise,")
	s.doubt(Dangling, "in which cases does \"otherwise\" hold?")
}

// conditionsBefore returns the conditions of the main clause before a demand's, which may be in the sentence before.
func (s *Sentence) conditionsBefore(d *demand) []meaning.Condition {
	for before := d.before; before != nil; before = before.before {
		if before.tree != d.tree {
			return before.plainConditions()
		}
	}
	return s.Earlier.Conditions
}
