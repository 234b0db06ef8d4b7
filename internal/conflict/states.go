package conflict

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var finalNames = list("final-name")

// judged yields the states that are surely states, and that the set speaks of in no way that was not understood.
func (ms *machines) judged(m *machine) iter.Seq[*state] {
	return func(yield func(*state) bool) {
		whole := m.isWhole()
		if m.declared != nil && m.declared.hasTransitions {
			return
		}
		for _, st := range m.states {
			at := cmp.Or(st.entry.State, st.use.State)
			isMode := st.named && at != nil && len(at.Owner) == 0 && at.Noun != "status"
			if (whole || isMode) && m.undeclaredAt(st).statement == nil && !yield(st) {
				return
			}
		}
	}
}

// isUnsure reports whether a state's name also stands where it was not understood, or in another machine:
// "when the user selects eco mode" may enter it, or leave it.
func (ms *machines) isUnsure(st *state) bool {
	if ms.byWord == nil {
		ms.byWord = map[string][]wordAt{}
		for i := range ms.statements {
			s := &ms.statements[i]
			for j := range s.Tokens {
				t := &s.Tokens[j]
				if j > 0 && t.Text != t.Lower && !t.IsKeyword() || gist.IsStateNoun(english.LowerAt(s.Tokens, j+1)) ||
					j > 0 && s.Tokens[j-1].Lower == "to" {
					word := strings.Trim(strings.ToLower(t.Text), "`\"'")
					ms.byWord[word] = append(ms.byWord[word], wordAt{s, j})
				}
			}
		}
	}
	name := strings.Fields(strings.ToLower(st.name))
	return len(name) == 0 || slices.ContainsFunc(ms.byWord[name[len(name)-1]], func(at wordAt) bool {
		w, i := english.Words(at.statement.Tokens), at.index
		inResponse, before := w[i].Start > at.statement.Modal.Span.Start, w.At(i-len(name))
		mayMove := gist.IsStateNoun(w.At(i+1)) || inResponse && wayWords.Has(before) || !inResponse && !controls.Has(before)
		return !st.mentions[at.statement] && mayMove && w.At(i+1-len(name)) == name[0]
	})
}

var controls, wayWords = list("pressing"), list("way")

// wordAt is a word that may be the last of a state's name.
type wordAt struct {
	statement *statement
	index     int
}

// neverLeft finds the states that are entered, and that nothing leads out of.
func (ms *machines) neverLeft() (found []finding) {
	for _, m := range ms.all {
		anywhere := slices.DeleteFunc(slices.Clone(m.transitions), func(t transition) bool { return t.from != nil || t.begins })
		for st := range ms.judged(m) {
			at := st.entry
			leads := func(t transition) bool { return t.to != st && !slices.Contains(t.except, st) }
			if at.statement == nil || len(at.statement.Clauses) == 0 || st.left || st.isFinal() ||
				slices.ContainsFunc(anywhere, leads) || ms.isUnsure(st) {
				continue
			}
			found = append(found, at.statement.finding(diag.Finding{
				Span: at.statement.locate(at.Words), Message: fmt.Sprintf(`"%s" is entered here, and no statement leaves it`, at.Words),
				Help: "what ends it? Say so, or say that it is final",
			}))
		}
	}
	return found
}

func (st *state) isFinal() bool {
	name := st.entry.Name
	return st.declared != nil && st.declared.final || finalNames.Has(sense.Stem(&name[len(name)-1]))
}

// neverEntered finds the states that no sequence of transitions reaches, in a machine that says how others are entered.
func (ms *machines) neverEntered() (found []finding) {
	for _, m := range ms.all {
		example := slices.IndexFunc(m.states, func(st *state) bool {
			return st.entry.statement != nil && len(st.entry.statement.Clauses) > 0
		})
		if example < 0 {
			continue
		}
		reached := m.reachable()
		var unreached []*state
		for st := range ms.judged(m) {
			if !reached[st] && ms.isUnsure(st) {
				st.initial, reached = true, nil // something may lead there, and on from there
			} else if !reached[st] {
				unreached = append(unreached, st)
			}
		}
		if reached == nil {
			reached = m.reachable()
		}
		for _, st := range unreached {
			if !reached[st] && (st.use.statement != nil || st.entry.statement != nil || st.declared != nil) {
				found = append(found, m.unreachedFinding(st, m.states[example].entry))
			}
		}
	}
	return found
}

func (m *machine) unreachedFinding(st *state, example mention) finding {
	f := diag.Finding{
		Help:    "what leads to it? Say so, or say that it is the initial state",
		Related: []diag.Related{example.statement.related(fmt.Sprintf(`"%s" is entered here`, example.Words))},
	}
	switch at := st.use; {
	case st.entry.statement != nil:
		at, f.Related = st.entry, nil
		f.Span, f.Message = at.statement.locate(at.Words), fmt.Sprintf(`"%s" is entered only from states that cannot be reached`, at.Words)
		return at.statement.finding(f)
	case at.statement != nil:
		f.Span, f.Message = at.statement.locate(at.Words), fmt.Sprintf(`this applies in "%s", which no statement enters`, at.Words)
		return at.statement.finding(f)
	}
	f.Span, f.Message = st.declared.span, fmt.Sprintf(`the %s "%s" is declared, and no statement enters it`, m.declared.noun, st.name)
	return finding{Finding: f, doc: m.declared.doc}
}

// undeclared finds the states that are not in their machine's list, and the values that are not among their signal's.
func (ms *machines) undeclared() (found []finding) {
	for _, m := range ms.all {
		for _, st := range m.states {
			if at := m.undeclaredAt(st); at.statement != nil {
				found = append(found, undeclaredFinding(at.statement, at.Name, m.declared))
			}
		}
	}
	return append(found, ms.undeclaredValues()...)
}

// undeclaredAt returns where a state that is not in its machine's list is first named. It has to be joined to another
// by a transition, or be written as the declared ones are: "dark mode" need be neither.
func (m *machine) undeclaredAt(st *state) mention {
	at := st.entry
	if at.statement == nil || st.use.statement != nil && st.use.statement.order < at.statement.order {
		at = st.use
	}
	if m.declared == nil || st.declared != nil || at.statement == nil || m.declared.hasLabel(at.Name) {
		return mention{}
	}
	isCapital := func(name string) bool { return name != strings.ToLower(name) }
	joined := len(st.next) > 0 || slices.ContainsFunc(m.transitions, func(t transition) bool { return t.to == st && t.from != nil })
	if at.Noun == m.declared.noun && (joined || isCapital(st.name) == isCapital(m.declared.values[0].name)) || at.Noun == "" && joined {
		return at
	}
	return mention{}
}

// undeclaredValues finds "set the command to HALT" and "the command is HALT", where it is declared to be OPEN or CLOSE.
func (ms *machines) undeclaredValues() (found []finding) {
	d := ms.dictionary()
	if !slices.ContainsFunc(d.all, func(v *variable) bool { return v.values != nil && v.name != "" }) {
		return nil
	}
	for i := range ms.statements {
		s := &ms.statements[i]
		w := english.Words(s.Tokens)
		for j := 2; j+1 < len(w); j++ {
			if t := &w[j+1]; w[j].Lower != "is" && w[j].Lower != "to" || t.Kind != english.Quoted && (t.Text == t.Lower || t.IsKeyword()) {
				continue
			}
			v, name := d.named(nameBefore(w, j)), gist.FirstPhrase(w[j+1:]).Trimmed()
			isMachine := slices.ContainsFunc(ms.all, func(m *machine) bool { return m.declared == v })
			if v != nil && v.values != nil && !isMachine && len(name) == 1 && v.index(d.ValueOf(name)) < 0 &&
				!v.hasLabel(name) {
				found = append(found, undeclaredFinding(s, name, v))
			}
		}
	}
	return found
}

// hasLabel reports a quoted text that spells a value out for a screen: "Same day as" for same_day.
func (v *variable) hasLabel(name english.Words) bool {
	label := strings.ToLower(name[0].Text)
	return name[0].Kind == english.Quoted && slices.ContainsFunc(v.values, func(each value) bool {
		return strings.Contains(label, strings.ToLower(strings.ReplaceAll(each.name, "_", " ")))
	})
}

func undeclaredFinding(s *statement, name english.Words, v *variable) finding {
	kind := "values of " + v.name
	if v.noun == "mode" || v.noun == "state" {
		kind = v.noun + "s"
	}
	return s.finding(diag.Finding{
		Span:    s.locate(name),
		Message: fmt.Sprintf(`"%s" is not one of the declared %s, which are %s`, strings.Trim(name.String(), "`\"'"), kind, v.listed()),
		Help:    "is it one of those under another name? Then use that; or else declare it",
		Related: []diag.Related{v.related("they are declared here")},
	})
}
