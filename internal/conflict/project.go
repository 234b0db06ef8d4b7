package conflict

import (
	"iter"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
)

// acrossSets makes a comparison's Run of a search through the sets of a project, each of which has a pass here.
func acrossSets(find func(sets []*lint.Pass, apart func(a, b *spec.Document) bool) []finding) func([][]*lint.Pass) {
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
		report(all, find(firsts, func(a, b *spec.Document) bool {
			x, y := setOf[a], setOf[b]
			return x != y && x != 0 && y != 0
		}), true)
	}
}

// acrossReader has the words of the first set, and no statements or dictionary of its own.
func acrossReader(sets []*lint.Pass) *reader { return &reader{Reader: readerOf(sets[0]).Reader} }

// conflictsAcross compares what the sets demand of the same objects.
func conflictsAcross(sets []*lint.Pass, apart func(a, b *spec.Document) bool) (found []finding) {
	var all []*action
	for _, p := range sets {
		all = readerOf(p).appendActions(all)
	}
	r := acrossReader(sets)
	all = slices.DeleteFunc(all, func(a *action) bool { return !standsAlone(a) })
	for family := range r.families(all) {
		if family[0].statement.doc == family[len(family)-1].statement.doc {
			continue
		}
		for _, topic := range r.topicsIn(family) {
			found = append(found, r.conflictsIn(topic, apart)...)
		}
	}
	for _, f := range limitFindings(r.unchecked) {
		f.Severity, f.Message = diag.Info, "in other files, "+f.Message
		found = append(found, f)
	}
	return found
}

func (r *reader) conflictsIn(topic []*action, apart func(a, b *spec.Document) bool) (found []finding) {
	for earlier, later := range r.pairsIn(topic) {
		a, b := earlier.statement, later.statement
		if !isOpen(earlier, later) || !apart(a.doc, b.doc) || !r.Outline(a.Sentence).MayMeet(r.Outline(b.Sentence)) {
			continue
		}
		if m, _ := r.meet(earlier, later); m != nil && !m.overlap {
			note(&found, r.conflictFinding(earlier, later, m.x, m.y))
		}
	}
	return found
}

// pairsIn yields the actions that have the same condition, or none: only then does another feature's surely apply.
func (r *reader) pairsIn(topic []*action) iter.Seq2[*action, *action] {
	return func(yield func(earlier, later *action) bool) {
		if r.areApart(topic) || !r.differ(topic) || r.isGeneric(topic[0]) {
			return
		}
		// Each list has one action for each meaning, by its place in the topic.
		byCondition, seen, conditions := map[sense.Key][]int{}, map[sense.Key]bool{}, make([]sense.Key, len(topic))
		for i, a := range topic {
			conditions[i] = r.conditionKey(a.statement)
			if k := conditions[i].Then(r.Key(&a.Claim)); !seen[k] {
				seen[k], byCondition[conditions[i]] = true, append(byCondition[conditions[i]], i)
			}
		}
		always := r.conditionKey(&statement{read: true, when: gist.Always()})
		for i, a := range topic {
			for _, k := range slices.Compact([]sense.Key{conditions[i], always}) {
				others := byCondition[k]
				if len(others) > window {
					others = others[:window]
					r.skip(a.statement, tooManyAlike)
				}
				for _, j := range others {
					if !r.effect(a).Relative && !r.effect(topic[j]).Relative && !yield(topic[min(i, j)], topic[max(i, j)]) {
						return
					}
				}
			}
		}
	}
}

// standsAlone reports an action that names its object, and so may mean the same in another file.
func standsAlone(a *action) bool { return a.topic != 0 && a.statement.scope == a.statement.system }

// limitsAcross compares the limits that the sets give to the same quantities.
func limitsAcross(sets []*lint.Pass, apart func(a, b *spec.Document) bool) []finding {
	var limits []*measure
	for _, p := range sets {
		limits = append(limits, sharedLimits(p)...)
	}
	return acrossReader(sets).compareAllLimits(limits, apart)
}

// sharedLimits returns the limits that may mean the same in another file. "The timeout" of one feature is not that of another.
func sharedLimits(p *lint.Pass) []*measure {
	return slices.DeleteFunc(measuresOf(p).limits(), func(m *measure) bool {
		return len(m.name) < 2 && (quantityNouns.In(m.name) || generic.Has(sense.Stem(&m.name[0])))
	})
}
