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

// judged yields the states that are surely states. Where a machine is only sketched, what it leaves out goes without saying,
// unless the set does more with the state than to name it: that is for inEarnest to say.
func (m *machine) judged(inEarnest func(*state) bool) iter.Seq[*state] {
	return func(yield func(*state) bool) {
		if m.declared != nil && m.declared.hasTransitions {
			return
		}
		for _, st := range m.states {
			at := cmp.Or(st.entry.State, st.use.State)
			isMode := st.named && at != nil && len(at.Owner) == 0 && at.Noun != "status"
			isSketched := (m.arrows > 0 || isMode) && at != nil && len(at.Name) == 1
			if (m.arrows > 1 || isSketched && inEarnest(st)) && m.undeclaredAt(st).statement == nil && !yield(st) {
				return
			}
		}
	}
}

// isUnsure reports whether a state's name also stands where it was not understood, or in another machine:
// "when the user selects eco mode" may enter it, or leave it.
func (ms *machines) isUnsure(st *state) bool {
	if ms.byWord == nil {
		ms.indexWords()
	}
	name := strings.Fields(unquoted(strings.ToLower(st.name)))
	if len(name) == 0 || ms.unread[name[len(name)-1]] {
		return true
	}
	return slices.ContainsFunc(ms.byWord[name[len(name)-1]], func(at wordAt) bool {
		w, i := english.Words(at.statement.Tokens), at.index
		inResponse, before := w[i].Start > at.statement.Modal.Span.Start, w.At(i-len(name))
		mayMove := gist.IsStateNoun(w.At(i+1)) || inResponse && wayWords.Has(before) || !inResponse && !controls.Has(before)
		isWholeName := w[i].Kind == english.Quoted || w.At(i+1-len(name)) == name[0]
		return !st.mentions[at.statement] && mayMove && isWholeName
	})
}

func unquoted(name string) string { return strings.Trim(name, "`\"'“”‘’") }

// indexWords lists the words that may name a state: in the statements, and in the text around them that was not read as one.
func (ms *machines) indexWords() {
	ms.byWord, ms.unread = map[string][]wordAt{}, map[string]bool{}
	for i := range ms.statements {
		s := &ms.statements[i]
		for j := 1; j < len(s.Tokens); j++ {
			t := &s.Tokens[j]
			if t.Text != t.Lower && !t.IsKeyword() || t.Kind == english.Quoted || gist.IsStateNoun(english.LowerAt(s.Tokens, j+1)) ||
				s.Tokens[j-1].Lower == "to" {
				word := unquoted(strings.ToLower(t.Text[strings.LastIndexByte(t.Text, ' ')+1:]))
				ms.byWord[word] = append(ms.byWord[word], wordAt{s, j})
			}
		}
	}
	add := func(text string) {
		for _, t := range english.AppendTokens(nil, text) {
			ms.unread[unquoted(strings.ToLower(t.Text))] = true
		}
	}
	for _, doc := range ms.docs {
		for _, passage := range doc.Unread {
			add(doc.File.Slice(passage.Span))
		}
		for _, passage := range doc.SetAside {
			add(passage.Text.Plain)
		}
	}
}

var controls, wayWords, moves = list("pressing"), list("way"), list("move")

// wordAt is a word that may be the last of a state's name.
type wordAt struct {
	statement *statement
	index     int
}

// neverLeft finds the states that are entered, and that nothing leads out of.
func (ms *machines) neverLeft() (found []finding) {
	for _, m := range ms.all {
		anywhere := slices.DeleteFunc(slices.Clone(m.transitions), func(t transition) bool { return t.from != nil || t.begins })
		for st := range m.judged(func(st *state) bool { return st.tested }) {
			at := st.entry
			leads := func(t transition) bool { return t.to != st && !slices.Contains(t.except, st) }
			mayBeLeft := st.mayBeLeft || ms.movesUnread || slices.ContainsFunc(st.beside, func(k sense.Key) bool { return m.byValue[k] != nil })
			if at.statement == nil || len(at.statement.Clauses) == 0 || st.left || mayBeLeft || st.isFinal() ||
				slices.ContainsFunc(anywhere, leads) || ms.isUnsure(st) {
				continue
			}
			found = append(found, at.statement.finding(diag.Finding{
				Span: at.statement.locate(at.Words), Message: at.quoted() + " is entered here, and no statement leaves it",
				Help: "what ends it? Say so, or say that it is final",
			}))
		}
	}
	return found
}

func (st *state) isFinal() bool {
	name := english.Tokenize(strings.ReplaceAll(unquoted(st.entry.Name.String()), "_", " "))
	return st.declared != nil && st.declared.final || len(name) == 0 || finalNames.Has(sense.Stem(&name[len(name)-1]))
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
		hasModes := slices.ContainsFunc(m.states, func(st *state) bool { return st.entry.statement != nil && (st.left || st.tested) })
		for st := range m.judged(func(*state) bool { return hasModes }) {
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

func (at mention) quoted() string {
	if len(at.Words) == 1 {
		return `"` + unquoted(at.Words.String()) + `"`
	}
	return `"` + at.Words.String() + `"`
}

func (m *machine) unreachedFinding(st *state, example mention) finding {
	f := diag.Finding{
		Help:    "what leads to it? Say so, or say that it is the initial state",
		Related: []diag.Related{example.statement.related(example.quoted() + " is entered here")},
	}
	switch at := st.use; {
	case st.entry.statement != nil:
		at, f.Related = st.entry, nil
		f.Span, f.Message = at.statement.locate(at.Words), at.quoted()+" is entered only from states that cannot be reached"
		return at.statement.finding(f)
	case at.statement != nil:
		f.Span, f.Message = at.statement.locate(at.Words), "this applies in "+at.quoted()+", which no statement enters"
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
		Message: fmt.Sprintf(`"%s" is not one of the declared %s, which are %s`, unquoted(name.String()), kind, v.listed()),
		Help:    "is it one of those under another name? Then use that; or else declare it",
		Related: []diag.Related{v.related("they are declared here")},
	})
}
