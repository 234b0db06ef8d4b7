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
	lists   map[sense.Key][]*action
	found   []*action
}

// The lists that stand for no variable.
const (
	everyAction sense.Key = iota
	withoutTrigger
	withoutCondition
	lastingTrigger
)

func newIndex(r *reader) *index { return &index{reader: r, lists: map[sense.Key][]*action{}} }

// add lists an action, and returns the earlier ones that it could conflict with or repeat.
// The result holds until the next call.
func (x *index) add(a *action) []*action {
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
		x.lists[k] = append(x.lists[k], a)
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
			list := x.lists[stance.Then(name)]
			if len(list) > window {
				list = list[len(list)-window:]
				x.skip(a.statement, tooManyAlike)
			}
			for _, earlier := range list {
				if earlier.seenBy != a {
					earlier.seenBy, x.found = a, append(x.found, earlier)
				}
			}
		}
	}
}
