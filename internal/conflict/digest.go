package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// actionDigest is what is kept of a set's actions, so that its documents need not be.
type actionDigest struct {
	words *gist.Reader
	// keys has the objectKey of each action, and texts the statement of each requirement.
	keys    []sense.Key
	actions []briefAction
	texts   []string
}

// briefAction is enough to rule out most clashes, and to read the action again for the others. It has no pointer.
type briefAction struct {
	gist.Sketch
	when gist.Outline
	// nth is its place among the actions of its text.
	text, nth int32
}

func digestActions(passes []*lint.Pass) any {
	r := readerOf(passes[0])
	n, nth := len(r.actions), int32(0)
	d := &actionDigest{r.Reader, make([]sense.Key, 0, n), make([]briefAction, 0, n), make([]string, 0, n)}
	for i := range r.actions {
		a := &r.actions[i]
		if nth++; i == 0 || a.statement.requirement != r.actions[i-1].statement.requirement {
			nth, d.texts = 0, append(d.texts, a.statement.requirement.Statement.Text.Plain)
		}
		if standsAlone(a) {
			d.keys = append(d.keys, a.objectKey())
			d.actions = append(d.actions, briefAction{r.Sketch(&a.Claim), r.Outline(a.statement.Sentence), int32(len(d.texts) - 1), nth})
		}
	}
	return d
}

// setAction is a briefAction with the number of its set.
type setAction struct {
	briefAction
	set int32
}

// involvedInConflicts marks the sets in which conflictsAcross may have something to report.
func involvedInConflicts(digests []any, involved []bool) {
	sets, size := make([]*actionDigest, len(digests)), 0
	for i, digest := range digests {
		if sets[i], _ = digest.(*actionDigest); sets[i] != nil {
			size += len(sets[i].keys)
		}
	}
	keys, owners, starts := make([]sense.Key, 0, size), make([]int32, 0, size), make([]int32, len(sets))
	for i, d := range sets {
		if starts[i] = int32(len(keys)); d != nil {
			keys = append(keys, d.keys...)
		}
		for len(owners) < len(keys) {
			owners = append(owners, int32(i))
		}
	}
	var same []setAction
	for places := range sameKeys(keys) {
		same = same[:0]
		for _, at := range places {
			same = append(same, setAction{sets[owners[at]].actions[at-starts[owners[at]]], owners[at]})
		}
		if rivals := rivalsAmong(same); len(rivals) > 0 && mayConflict(sets, rivals) {
			for _, b := range rivals {
				involved[b.set] = true
			}
		}
	}
}

// rivalsAmong returns the actions on one object that may clash with one of another set. Of many, it asks less.
func rivalsAmong(same []setAction) (rivals []setAction) {
	others := same
	if same[0].set == same[len(same)-1].set {
		return nil
	} else if len(same) > 4*window {
		seen := map[gist.Sketch]bool{}
		others = nil
		for _, a := range same {
			if !seen[a.Sketch] {
				seen[a.Sketch], others = true, append(others, setAction{briefAction{Sketch: a.Sketch}, -1})
			}
		}
	}
	for _, a := range same {
		if slices.ContainsFunc(others, func(b setAction) bool { return a.set != b.set && a.when.MayMeet(b.when) && a.MayClash(b.Sketch) }) {
			rivals = append(rivals, a)
		}
	}
	return rivals
}

// mayConflict reads some actions on one object again, without their documents, which can only excuse a clash.
func mayConflict(sets []*actionDigest, rivals []setAction) bool {
	words, clash := sets[rivals[0].set].words, false
	actions, claims := make([]*action, len(rivals)), make([]*gist.Claim, len(rivals))
	for i, b := range rivals {
		own, text := &reader{Reader: words}, sets[b.set].texts[b.text]
		own.add(&spec.Document{}, &spec.Requirement{Statement: spec.NewStatement(source.Text{Plain: text})})
		if own.linkActions(); strings.Contains(text, "{") || int(b.nth) >= len(own.actions) {
			return true // it takes the document to read it: braces may hold one of its terms
		}
		actions[i], claims[i] = &own.actions[b.nth], &own.actions[b.nth].Claim
		actions[i].statement.order = int(b.set)
	}
	r := &reader{Reader: words}
	r.Link(claims)
	for _, topic := range r.topicsIn(actions) {
		for a, b := range r.pairsIn(topic) {
			clash = clash || a.statement.order != b.statement.order && r.Clash(&a.Claim, &b.Claim)
		}
	}
	return clash || len(r.unchecked) > 0
}

// briefLimit is what is kept of a limit.
type briefLimit struct {
	quantity, when sense.Key
	gist.Interval
	isBound bool
	set     int
}

func digestLimits(passes []*lint.Pass) any {
	var kept []briefLimit
	for _, m := range sharedLimits(passes[0]) {
		r := readerOf(passes[0])
		kept = append(kept, briefLimit{r.quantityKey(m), r.conditionKey(m.statement), m.Interval, m.use == bound, 0})
	}
	return kept
}

// involvedInLimits marks the sets that limit a quantity which two of them limit differently.
func involvedInLimits(digests []any, involved []bool) {
	var all []briefLimit
	bounded := map[sense.Key]bool{}
	for set, digest := range digests {
		limits, _ := digest.([]briefLimit)
		for _, l := range limits {
			l.set, bounded[l.quantity] = set, bounded[l.quantity] || l.isBound
			all = append(all, l)
		}
	}
	// Only a bound reaches beyond its own condition.
	matter := func(l briefLimit) sense.Key { return l.quantity + l.when*sense.Flag(!bounded[l.quantity]) }
	for _, same := range groups(all, matter) {
		differs := func(l briefLimit) bool { return l.Interval != same[0].Interval }
		if same[0].set != same[len(same)-1].set && slices.ContainsFunc(same, differs) {
			for _, l := range same {
				involved[l.set] = true
			}
		}
	}
}
