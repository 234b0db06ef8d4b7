package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
)

var generic = list("generic")

// acrossSets makes a rule's Project of a search through the sets of a project, each of which has a pass here.
func acrossSets(find func(sets []*lint.Pass, apart func(a, b *statement) bool) []finding) func([][]*lint.Pass) {
	return func(sets [][]*lint.Pass) {
		all, firsts, setOf := slices.Concat(sets...), make([]*lint.Pass, len(sets)), map[*spec.Document]int{}
		docs := make([]*spec.Document, len(all))
		for i, p := range all {
			docs[i] = p.Doc
		}
		for _, doc := range spec.InForce(docs) {
			setOf[doc] = 1
		}
		for i, passes := range sets {
			firsts[i] = passes[0]
			for _, p := range passes {
				setOf[p.Doc] *= i + 1
			}
		}
		report(all, find(firsts, func(a, b *statement) bool {
			x, y := setOf[a.doc], setOf[b.doc]
			return x != y && x != 0 && y != 0
		}), true)
	}
}

// conflictsAcross compares what the sets demand of the same objects.
func conflictsAcross(sets []*lint.Pass, apart func(a, b *statement) bool) (found []finding) {
	var all []*action
	for _, p := range sets {
		all = readerOf(p).appendActions(all)
	}
	r := &reader{Reader: gist.NewReader(nil)}
	for _, p := range sets {
		r.docs = append(r.docs, readerOf(p).docs...)
	}
	all = slices.DeleteFunc(all, func(a *action) bool { return !standsAlone(a) })
	for family := range r.families(all) {
		if family[0].statement.doc == family[len(family)-1].statement.doc {
			continue
		}
		// Another feature's statement surely applies only on the very same occasion, or on all.
		for _, topic := range groups(family, func(a *action) sense.Key { return r.effect(a).Object }) {
			found = append(found, r.conflictsIn(topic, apart)...)
		}
	}
	return found
}

// conflictsIn compares each action with the nearest ones that have the same condition, or none.
func (r *reader) conflictsIn(topic []*action, apart func(a, b *statement) bool) (found []finding) {
	if !r.differ(topic) {
		return nil
	}
	byCondition, seen := map[sense.Key][]*action{}, map[sense.Key]bool{}
	always := r.conditionKey(&statement{read: true, when: gist.Always()})
	for _, a := range topic {
		when := r.conditionKey(a.statement)
		if k := when.Then(r.Key(&a.Claim)); !seen[k] {
			seen[k], byCondition[when] = true, append(byCondition[when], a)
		}
	}
	rank := make(map[*action]int, len(topic))
	for i, a := range topic {
		rank[a] = i
	}
	compare := func(a *action, others []*action) {
		for _, other := range others[:min(len(others), window)] {
			earlier, later := other, a
			if rank[earlier] > rank[later] {
				earlier, later = later, earlier
			}
			if !isOpen(earlier, later) || !apart(earlier.statement, later.statement) {
				continue
			}
			if m, _ := r.meet(earlier, later); m != nil && !m.overlap && r.isSureAcross(earlier, later) {
				note(&found, conflictFinding(earlier, later, m.x, m.y))
			}
		}
	}
	for _, a := range topic {
		when := r.conditionKey(a.statement)
		if compare(a, byCondition[when]); when != always {
			compare(a, byCondition[always])
		}
	}
	return found
}

// standsAlone reports an action that names its object, and so may mean the same in another file.
func standsAlone(a *action) bool { return a.topic != 0 && a.statement.scope == a.statement.system }

// isSureAcross leaves out the clashes that two features can well have, each about its own list, screen or request.
func (r *reader) isSureAcross(a, b *action) bool {
	object := gist.FirstPhrase(a.Object)
	if figures := r.effect(a).Figures; len(figures) > 0 && figures[0].Start == 0 {
		object = object.From(len(object) - 1) // "10 results"
	}
	isGeneric := len(r.Terms(object)) < 2 && generic.Has(sense.Stem(object.Token(len(object)-1)))
	return !isGeneric && !r.effect(a).Relative && !r.effect(b).Relative
}

// limitsAcross compares the limits that the sets give to the same quantities.
func limitsAcross(sets []*lint.Pass, apart func(a, b *statement) bool) (found []finding) {
	r := &reader{Reader: gist.NewReader(nil)}
	var all []*measure
	for _, p := range sets {
		all, r.docs = append(all, measuresOf(p).limits()...), append(r.docs, readerOf(p).docs...)
	}
	// "The timeout" of one feature is not that of another.
	all = slices.DeleteFunc(all, func(m *measure) bool { return len(m.name) < 2 })
	return r.compareAllLimits(all, func(a, b *statement) bool { return apart(a, b) })
}
