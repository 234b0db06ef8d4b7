package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var beginnings, initialNames = list("beginning"), list("initial-name")

// machine is the states of one system or thing, and the transitions between them.
type machine struct {
	// name is whose states they are.
	name        string
	states      []*state
	byValue     map[sense.Key]*state
	transitions []transition
	// arrows counts the statements that lead from one named state to another, which a mere setting of a status does not.
	arrows int
	// declared is the list that the states come from, or nil.
	declared *variable
}

type state struct {
	name string
	key  sense.Key
	// entry is where it is first entered, and use where a condition first asks for it. Either may have no statement.
	entry, use mention
	declared   *value
	// mentions holds the statements in which its name was understood.
	mentions map[*statement]bool
	// named says that it is called a mode or a state somewhere, and is no mere capitalised word.
	named, initial, left bool
	// tested says that a statement applies in it, and mayBeLeft that such a one moves something in words that were not understood.
	tested, mayBeLeft bool
	next              []*state
	// beside holds the states that such statements give to an owner with another name, which may yet be the same.
	beside []sense.Key
}

// mention is a state as one statement names it.
type mention struct {
	*gist.State
	statement *statement
}

// transition has no from if it is taken from any state but those in except, and no to if it only leaves one.
type transition struct {
	from, to *state
	except   []*state
	// begins marks the transition that gives a machine its first state.
	begins    bool
	statement *statement
}

// machines is all the machines of a set.
type machines struct {
	*reader
	all     []*machine
	byOwner map[sense.Key]*machine
	// initials holds the sentences of each document that may say where a machine starts.
	initials map[*spec.Document][][]english.Token
	// byWord and unread are worked out once a state seems to be dead.
	byWord map[string][]wordAt
	unread map[string]bool
	// movesUnread says that a statement which may apply in any state changes one in words that were not understood.
	movesUnread bool
	// untested holds the words of the conditions that test no declared variable.
	untested map[sense.Key]bool
}

func newMachines(r *reader) *machines {
	ms := &machines{reader: r}
	hasList := slices.ContainsFunc(r.dictionary().all, func(v *variable) bool { return v.noun != "" })
	if !hasList && !hasChange(r.actions) {
		return ms
	}
	ms.byOwner, ms.initials = map[sense.Key]*machine{}, map[*spec.Document][][]english.Token{}
	for i := range r.statements {
		ms.read(&r.statements[i])
	}
	for _, m := range ms.all {
		if m.adopt(r.dictionary()); len(m.transitions) > 0 {
			ms.findInitial(m)
		}
	}
	ms.all = slices.DeleteFunc(ms.all, func(m *machine) bool { return len(m.transitions) == 0 && m.declared == nil })
	return ms
}

func hasChange(actions []action) bool {
	for i := range actions {
		if actions[i].Change != nil {
			return true
		}
	}
	return false
}

// state returns the machine and state that a statement names.
func (ms *machines) state(s *statement, named *gist.State) (*machine, *state) {
	owner, name := named.Whose, named.Owner
	if owner == 0 {
		owner, name = s.system, s.System.Tokens
	}
	m := ms.byOwner[owner]
	if m == nil {
		if len(name) > 1 && english.IsArticle(name.At(0)) {
			name = name[1:]
		}
		m = &machine{name: name.String(), byValue: map[sense.Key]*state{}}
		ms.byOwner[owner], ms.all = m, append(ms.all, m)
	}
	st := m.state(named.Value, unquoted(named.Name.String()))
	st.mentions[s], st.named = true, st.named || named.Noun != ""
	return m, st
}

func (m *machine) state(key sense.Key, name string) *state {
	if m.byValue[key] == nil {
		m.byValue[key] = &state{name: name, key: key, mentions: map[*statement]bool{}}
		m.states = append(m.states, m.byValue[key])
	}
	return m.byValue[key]
}

func (ms *machines) read(s *statement) {
	changes := hasChange(s.actions)
	move, mayMove := moves.Find(s.Response.Tokens)
	mayMove = mayMove && !changes && !s.Negated()
	fromAny := mayMove && move.Label == "state" && len(s.Clauses) > 0
	if !changes && !fromAny && !slices.ContainsFunc(s.Clauses, mayTestState) {
		return
	}
	when := ms.condition(s)
	for _, alternative := range when {
		for _, l := range alternative {
			if named := l.Origin.State; named != nil && l.Origin.Kind != syntax.Where {
				if _, st := ms.state(s, named); !l.Outside {
					st.noteUse(s, l.Origin)
					st.mayBeLeft, fromAny = st.mayBeLeft || mayMove, false
				}
			}
		}
	}
	ms.movesUnread = ms.movesUnread || fromAny
	if when == nil {
		when = gist.Always()
	}
	for i := range s.actions {
		if a := &s.actions[i]; a.Change != nil && !a.Forbids {
			ms.addTransitions(a, when)
		} else if a.Change != nil {
			ms.state(s, a.Change.Named())
		}
	}
}

func (st *state) noteUse(s *statement, o *gist.Origin) {
	if st.use.statement == nil {
		st.use = mention{o.State, s}
	}
	st.tested = st.tested || !o.Entered
	for i := range s.actions {
		if c := s.actions[i].Change; c != nil && c.Named().Whose != o.State.Whose {
			st.beside = append(st.beside, c.Named().Value)
		}
	}
}

func mayTestState(c syntax.Clause) bool {
	return slices.ContainsFunc(c.Body.Tokens, func(t english.Token) bool {
		return t.Lower == "in" || t.Text != t.Lower || gist.IsStateNoun(t.Lower)
	})
}

func (ms *machines) addTransitions(a *action, when gist.Condition) {
	s := a.statement
	m, named := ms.state(s, a.Change.Named())
	if a.Change.To == nil {
		named.left, m.transitions = true, append(m.transitions, transition{from: named, statement: s})
		return
	}
	if named.entry.statement == nil {
		named.entry = mention{a.Change.To, s}
	}
	begins := len(s.Clauses) == 0 || slices.ContainsFunc(s.Clauses, func(c syntax.Clause) bool { return beginnings.In(c.Body.Tokens) })
	for i, alternative := range when {
		t := transition{to: named, statement: s}
		for _, l := range alternative {
			if l.Origin.State == nil {
				continue
			}
			if owner, st := ms.state(s, l.Origin.State); owner == m && l.Outside {
				t.except = append(t.except, st)
			} else if owner == m {
				t.from = st
			}
		}
		if i == 0 && t.from != nil {
			m.arrows++
		}
		if gist.Compatible(alternative, nil) {
			m.add(t, begins)
		}
	}
}

func (m *machine) add(t transition, begins bool) {
	if last := len(m.transitions) - 1; last >= 0 {
		if same := m.transitions[last]; same.statement == t.statement && same.from == t.from && same.to == t.to && t.except == nil {
			return
		}
	}
	if t.from != nil {
		t.from.next, t.from.left = append(t.from.next, t.to), t.from.left || t.from != t.to
	} else if t.begins = begins; begins {
		t.to.initial = true
	}
	m.transitions = append(m.transitions, t)
}

// adopt finds the declared list that most of a machine's states are in, and adds its other states.
func (m *machine) adopt(d *dictionary) {
	most := 1
	for _, v := range d.all {
		shared := 0
		for _, each := range v.values {
			if m.byValue[each.key] != nil {
				shared++
			}
		}
		if v.noun != "" && shared > most && 2*shared >= len(m.states) {
			m.declared, most = v, shared
		}
	}
	for i := 0; m.declared != nil && i < len(m.declared.values); i++ {
		each := &m.declared.values[i]
		st := m.state(each.key, each.name)
		st.name, st.declared, st.named, st.initial = each.name, each, true, st.initial || each.initial
	}
}

// findInitial reads "It starts in Idle" and "The initial state is Ready" in the prose around a machine.
func (ms *machines) findInitial(m *machine) {
	doc := m.transitions[0].statement.doc
	sentences, read := ms.initials[doc]
	for i := 0; !read && i < len(doc.Prose); i++ {
		if p := &doc.Prose[i]; !p.Item && initialWords.In(english.AppendTokens(nil, p.Text.Plain)) {
			sentences = append(sentences, english.Sentences(english.Tokenize(p.Text.Plain))...)
		}
	}
	ms.initials[doc] = sentences
	for _, sentence := range sentences {
		if !initialWords.In(sentence) {
			continue
		}
		if named := m.statesIn(ms.Reader, sentence); len(named) == 1 {
			named[0].initial = true
		}
	}
}

// statesIn returns the states whose names stand among some words.
func (m *machine) statesIn(r *gist.Reader, w english.Words) (found []*state) {
	for i := range w {
		for end := i + 1; end <= min(i+3, len(w)); end++ {
			st := m.byValue[r.ValueOf(w[i:end])]
			if st != nil && !slices.Contains(found, st) && strings.EqualFold(unquoted(w[i:end].String()), st.name) {
				found = append(found, st)
			}
		}
	}
	return found
}

// start returns the states that a machine may begin in. Where no statement says, that is the first one, or one with a telling name.
func (m *machine) start() []*state {
	if said := slices.DeleteFunc(slices.Clone(m.states), func(st *state) bool { return !st.initial }); len(said) > 0 {
		return said
	}
	likely := slices.DeleteFunc(slices.Clone(m.states), func(st *state) bool {
		return st.entry.statement != nil || !initialNames.Has(strings.ToLower(st.name))
	})
	if m.declared != nil {
		return append(likely, m.byValue[m.declared.values[0].key])
	}
	if i := slices.IndexFunc(m.transitions, func(t transition) bool { return t.from != nil && t.to != nil }); i >= 0 {
		return append(likely, m.transitions[i].from)
	}
	return likely
}

// reachable returns the states that some sequence of transitions leads to.
func (m *machine) reachable() map[*state]bool {
	pending, reached := m.start(), map[*state]bool{}
	for _, t := range m.transitions {
		if t.from == nil {
			pending = append(pending, t.to)
		}
	}
	for len(pending) > 0 {
		st := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[st] {
			reached[st], pending = true, append(pending, st.next...)
		}
	}
	return reached
}
