package conflict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Diagram is a state machine, ready to be drawn.
type Diagram struct {
	Name   string
	States []State
	Arrows []Arrow
}

// State is a node of a diagram.
type State struct {
	Name    string `json:"name"`
	Initial bool   `json:"initial,omitempty"`
	Final   bool   `json:"final,omitempty"`
	// Vague marks a stand-in, for a transition that does not say where it starts or ends.
	Vague bool `json:"vague,omitempty"`
}

// Start is the From of the arrow with which a machine begins.
const Start = -1

// Arrow is a transition. From and To are indexes of states.
type Arrow struct {
	From, To    int
	Trigger     string
	Requirement *spec.Requirement
}

// Diagrams returns the state machines of a document that have a transition.
func Diagrams(doc *spec.Document) (diagrams []Diagram) {
	ms := newMachines(newReader(nil, []lint.Target{{Doc: doc, Settings: new(lint.Settings)}}))
	for _, m := range ms.all {
		if len(m.transitions) > 0 && (m.arrows > 0 || slices.ContainsFunc(m.states, func(st *state) bool { return st.named })) {
			diagrams = append(diagrams, m.diagram(ms.reader))
		}
	}
	return diagrams
}

func (m *machine) diagram(r *reader) Diagram {
	d, indexes := Diagram{Name: m.name}, map[*state]int{}
	anywhere, unnamed := &state{name: "any state"}, &state{name: "not named"}
	index := func(st *state) int {
		if _, known := indexes[st]; !known {
			indexes[st] = len(d.States)
			d.States = append(d.States, State{
				st.name, st.initial, st.declared != nil && st.declared.final, st == anywhere || st == unnamed,
			})
		}
		return indexes[st]
	}
	for _, st := range m.states {
		index(st)
	}
	for _, t := range m.transitions {
		from := Start
		if !t.begins {
			from = index(cmp.Or(t.from, anywhere))
		}
		d.Arrows = append(d.Arrows, Arrow{from, index(cmp.Or(t.to, unnamed)), t.trigger(r), t.statement.requirement})
	}
	return d
}

// trigger returns the clauses of a transition, less the one that only names the state that it leaves.
func (t transition) trigger(r *reader) string {
	var parts []string
	for _, c := range t.statement.Clauses {
		one := r.Condition(&syntax.Sentence{Clauses: []syntax.Clause{c}, System: t.statement.System})
		isSource := t.from != nil && len(one) > 0 &&
			!slices.ContainsFunc(one, func(a gist.Alternative) bool { return len(a) != 1 || !isInState(a[0]) }) &&
			slices.ContainsFunc(one, func(a gist.Alternative) bool { return a[0].Origin.State.Value == t.from.key })
		if !isSource {
			parts = append(parts, c.Body.Text)
		}
	}
	return strings.Join(parts, ", ")
}
