package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// window is how many earlier actions of each kind an action is compared with. It keeps the time linear
// when thousands of statements do the same thing to the same object.
const window = 32

// index lists the actions of one large topic by stance and by what their conditions mention.
type index struct {
	*reader
	stances []sense.Key
	// last holds the place of each list's latest entry. One flat array of entries leaves the collector little to follow.
	last           map[sense.Key]int32
	entries        []entry
	actions, found []*action
}

// entry is an action's place in actions, and that of the entry before it in its list. The first of entries ends every list.
type entry struct{ action, previous int32 }

// The lists that stand for no variable.
const (
	everyAction sense.Key = iota
	withoutTrigger
	withoutCondition
	lastingTrigger
)

func newIndex(r *reader, topic []*action) *index {
	return &index{reader: r, actions: topic, last: make(map[sense.Key]int32, 2*len(topic)), entries: make([]entry, 1, 6*len(topic))}
}

// add lists the action at a place, and returns the earlier ones that it could conflict with or repeat.
// The result holds until the next call.
func (x *index) add(at int) []*action {
	a := x.actions[at]
	own, triggered := x.listsOf(a)
	x.found = x.found[:0]
	x.collect(a, own...)
	if x.collect(a, withoutCondition, withoutTrigger); !triggered {
		x.collect(a, everyAction)
		own = append(own, withoutTrigger)
	}
	if len(a.statement.Clauses) == 0 {
		own = append(own, withoutCondition)
	}
	if !slices.Contains(x.stances, a.Stance()) {
		x.stances = append(x.stances, a.Stance())
	}
	for _, list := range append(own, everyAction) {
		k := a.Stance().Then(list)
		x.entries = append(x.entries, entry{int32(at), x.last[k]})
		x.last[k] = int32(len(x.entries) - 1)
	}
	return x.found
}

// listsOf returns the lists that an action's condition puts it in, and whether it always needs a trigger.
func (x *index) listsOf(a *action) (own []sense.Key, triggered bool) {
	own, triggered = append(make([]sense.Key, 0, 8), x.conditionKey(a.statement)), true
	add := func(k sense.Key) {
		if !slices.Contains(own, k) {
			own = append(own, k)
		}
	}
	for _, alternative := range x.condition(a.statement) {
		triggered = triggered && hasOwnTrigger(alternative, nil)
		inState := slices.ContainsFunc(alternative, isInState)
		for _, l := range alternative {
			if isInState(l) {
				add(l.Variable.Then(l.Key())) // a machine has one variable for all its states
			} else if add(l.Variable); l.Trigger && !inState && l.Origin.Lasts() {
				add(lastingTrigger)
			}
		}
	}
	if !triggered {
		add(x.effect(a).Details.Sum().Then(withoutTrigger))
	}
	return own, triggered
}

func isInState(l gist.Literal) bool { return l.Origin.State != nil && !l.Outside }

func (x *index) collect(a *action, lists ...sense.Key) {
	for _, stance := range x.stances {
		for _, name := range lists {
			next, start := x.last[stance.Then(name)], len(x.found)
			for n := 0; next != 0 && n < window; n, next = n+1, x.entries[next].previous {
				if earlier := x.actions[x.entries[next].action]; earlier.seenBy != a {
					earlier.seenBy, x.found = a, append(x.found, earlier)
				}
			}
			if slices.Reverse(x.found[start:]); next != 0 {
				x.skip(a.statement, tooManyAlike)
			}
		}
	}
}
