package conflict

import (
	"cmp"
	"iter"
	"slices"

	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// search finds what two statements of a set say against each other, or twice.
type search struct {
	*reader
	conflicts, overlaps, chains, duplicates []finding
	// originals holds the first statement with each meaning, and copies the others, for those that have any.
	originals map[sense.Key]*statement
	texts     map[string]*statement
	copies    map[*statement][]*statement
	// contested are the topics in which some actions may clash.
	contested [][]*action
	causes    causes
}

func newSearch(r *reader) *search {
	s, all := &search{reader: r}, r.appendActions(nil)
	for family := range r.families(all) {
		family = slices.DeleteFunc(family, func(a *action) bool { return s.isVerbatim(a.statement) })
		for _, topic := range s.topicsIn(family) {
			if s.areApart(topic) {
				continue
			}
			topic = slices.DeleteFunc(topic, func(a *action) bool { return s.isCopy(a.statement) })
			s.compareAll(topic, s.compare)
			if s.differ(topic) {
				s.contested = append(s.contested, topic)
			}
		}
	}
	s.compareUniversals(all)
	s.compareRestrictions(all)
	for _, topic := range s.contested {
		s.findChains(topic)
	}
	for i := 0; len(s.copies) > 0 && i < len(r.statements); i++ {
		if copies := s.copies[&r.statements[i]]; len(copies) > 0 {
			s.duplicates = append(s.duplicates, copiesFindings(append(copies, &r.statements[i]))...)
		}
	}
	s.duplicates = s.oneForEachRun(s.duplicates)
	return s
}

// topicsIn divides a family by object. Where all do the same to it, only those with the same details can clash or repeat.
func (r *reader) topicsIn(family []*action) [][]*action {
	uniform := !slices.ContainsFunc(family, func(a *action) bool {
		return a.Verb.Word != family[0].Verb.Word || a.Forbids || a.statement.hasOnly
	})
	return groups(family, func(a *action) sense.Key {
		if e := r.effect(a); uniform {
			return e.Object.Then(e.Details.Sum())
		}
		return r.effect(a).Object
	})
}

// areApart spares reading the conditions of a small topic in which no action clashes with another or implies it.
func (r *reader) areApart(topic []*action) bool {
	if len(topic) > 4 {
		return false
	}
	for i, a := range topic {
		for _, b := range topic[:i] {
			if x, y := &a.Claim, &b.Claim; r.Key(x) == r.Key(y) || r.Clash(x, y) || r.Entails(x, y) || r.Entails(y, x) {
				return false
			}
		}
	}
	return true
}

func (r *reader) appendActions(all []*action) []*action {
	all = slices.Grow(all, len(r.actions))
	for i := range r.actions {
		all = append(all, &r.actions[i])
	}
	return all
}

// objectKey is the same for the actions of one system on one object.
func (a *action) objectKey() sense.Key { return a.statement.scope.Then(a.topic) }

// families yields the actions of one system on one object whose verbs bear on each other, where there are two or more.
func (r *reader) families(all []*action) iter.Seq[[]*action] {
	return func(yield func([]*action) bool) {
		var claims []*gist.Claim
		for _, actions := range groups(all, (*action).objectKey) {
			claims = claims[:0]
			for _, a := range actions {
				claims = append(claims, &a.Claim)
			}
			r.Link(claims)
			slices.SortStableFunc(actions, func(a, b *action) int { return cmp.Compare(a.Family(), b.Family()) })
			for start, end := 0, 1; start < len(actions); start, end = end, end+1 {
				for end < len(actions) && actions[end].Family() == actions[start].Family() {
					end++
				}
				if end-start > 1 && !yield(actions[start:end:end]) {
					return
				}
			}
		}
	}
}

// compareAll compares actions of one system that have the same kind of verb and the same object.
func (r *reader) compareAll(topic []*action, compare func(earlier, later *action)) {
	var index *index
	if len(topic) > window {
		index = newIndex(r, topic)
	}
	for i, later := range topic {
		candidates := topic[:i]
		if index != nil {
			candidates = index.add(i)
		}
		for _, earlier := range candidates {
			if later.statement.conflicting {
				break // one conflict is enough, however many the statement takes part in
			}
			if !areOneRequirement(earlier.statement, later.statement) {
				compare(earlier, later)
			}
		}
	}
}

func (s *search) compare(earlier, later *action) {
	if !s.findConflict(earlier, later) && !later.statement.repeating {
		s.findRepeat(earlier, later)
	}
}

// findConflict reports whether two actions clash, and notes a finding if they can also come up together.
func (s *search) findConflict(earlier, later *action) bool {
	meeting, clash := s.meet(earlier, later)
	switch {
	case meeting == nil:
	case meeting.overlap:
		note(&s.overlaps, s.overlapFinding(earlier, later, meeting.x, meeting.y))
	default:
		note(&s.conflicts, s.conflictFinding(earlier, later, meeting.x, meeting.y))
	}
	return clash
}

// note adds a finding that sets its statement against another.
func note(found *[]finding, f finding) {
	if len(*found) == cap(*found) {
		*found = slices.Grow(*found, len(*found)) // append grows a long list by a quarter, and so copies it five times over
	}
	f.at.conflicting, *found = true, append(*found, f)
}

// inOrder returns two actions with that of the earlier statement first.
func inOrder(a, b *action) (earlier, later *action) {
	if a.statement.order > b.statement.order {
		return b, a
	}
	return a, b
}
