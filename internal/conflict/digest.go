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
	words   *gist.Reader
	actions []briefAction
}

// briefAction is enough to find an action's family, and to read the action again from its statement's text.
type briefAction struct {
	key         sense.Key
	verb        sense.Sense
	lemma, text string
	// nth is its place among the actions of that text.
	nth, set int32
}

func digestActions(passes []*lint.Pass) any {
	r := readerOf(passes[0])
	kept, nth := make([]briefAction, 0, len(r.actions)), int32(0)
	for i := range r.actions {
		a := &r.actions[i]
		if nth++; i == 0 || a.statement.requirement != r.actions[i-1].statement.requirement {
			nth = 0
		}
		if standsAlone(a) {
			kept = append(kept, briefAction{a.objectKey(), a.Verb, a.Lemma, a.statement.requirement.Statement.Text.Plain, nth, 0})
		}
	}
	return actionDigest{r.Reader, kept}
}

// involvedInConflicts marks the sets of each family in which conflictsAcross may have something to report.
func involvedInConflicts(digests []any, involved []bool) {
	var all []*briefAction
	var words *gist.Reader
	for set, digest := range digests {
		d, _ := digest.(actionDigest)
		if words == nil {
			words = d.words
		}
		for i := range d.actions {
			d.actions[i].set, all = int32(set), append(all, &d.actions[i])
		}
	}
	for _, same := range groups(all, func(b *briefAction) sense.Key { return b.key }) {
		if same[0].set == same[len(same)-1].set {
			continue
		}
		claims := make([]gist.Claim, len(same))
		briefOf, linked := make(map[*gist.Claim]*briefAction, len(same)), make([]*gist.Claim, len(same))
		for i, b := range same {
			claims[i].Verb, claims[i].Lemma, linked[i], briefOf[&claims[i]] = b.verb, b.lemma, &claims[i], b
		}
		words.Link(linked)
		for _, related := range groups(linked, (*gist.Claim).Family) {
			family := make([]*briefAction, len(related))
			for i, claim := range related {
				family[i] = briefOf[claim]
			}
			if family[0].set != family[len(family)-1].set && mayConflict(words, family) {
				for _, b := range family {
					involved[b.set] = true
				}
			}
		}
	}
}

// mayConflict reads the statements of a family again, without their documents, which can only excuse a clash.
func mayConflict(words *gist.Reader, family []*briefAction) bool {
	actions, claims, setOf := make([]*action, len(family)), make([]*gist.Claim, len(family)), map[*action]int32{}
	for i, b := range family {
		if actions[i] = b.read(words); actions[i] == nil {
			return true
		}
		claims[i], setOf[actions[i]] = &actions[i].Claim, b.set
	}
	r, clash := &reader{Reader: words}, false
	r.Link(claims)
	for _, topic := range groups(actions, func(a *action) sense.Key { return r.effect(a).Object }) {
		for a, b := range r.pairsIn(topic) {
			clash = clash || setOf[a] != setOf[b] && r.Clash(&a.Claim, &b.Claim)
		}
	}
	return clash || len(r.unchecked) > 0
}

// read returns nil where it takes the document to read the statement: braces may hold one of its terms.
func (b *briefAction) read(words *gist.Reader) *action {
	r := &reader{Reader: words}
	r.add(&spec.Document{}, &spec.Requirement{Statement: spec.NewStatement(source.Text{Plain: b.text})})
	if r.readActions(); strings.Contains(b.text, "{") || int(b.nth) >= len(r.actions) {
		return nil
	}
	return &r.actions[b.nth]
}

// briefLimit is what is kept of a limit.
type briefLimit struct {
	quantity sense.Key
	gist.Interval
	set int
}

func digestLimits(passes []*lint.Pass) any {
	var kept []briefLimit
	for _, m := range sharedLimits(passes[0]) {
		kept = append(kept, briefLimit{quantity: readerOf(passes[0]).quantityKey(m), Interval: m.Interval})
	}
	return kept
}

// involvedInLimits marks the sets that limit a quantity which two of them limit differently.
func involvedInLimits(digests []any, involved []bool) {
	var all []briefLimit
	for set, digest := range digests {
		limits, _ := digest.([]briefLimit)
		for _, l := range limits {
			all = append(all, briefLimit{l.quantity, l.Interval, set})
		}
	}
	for _, same := range groups(all, func(l briefLimit) sense.Key { return l.quantity }) {
		differs := func(l briefLimit) bool { return l.Interval != same[0].Interval }
		if same[0].set != same[len(same)-1].set && slices.ContainsFunc(same, differs) {
			for _, l := range same {
				involved[l.set] = true
			}
		}
	}
}
