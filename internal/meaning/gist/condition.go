package gist

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Condition returns when a sentence applies, or nil if that is too large to decide.
func (r *Reader) Condition(s *syntax.Sentence) Condition {
	all, c := Always(), conditionReader{Reader: r, system: s.System.Tokens}
	for i := range s.Clauses {
		clause := meaning.Condition{Kind: s.Clauses[i].Kind, Words: s.Clauses[i].Body.Tokens}
		if len(clause.Words) == 0 {
			return nil
		}
		_, fault := english.Fault(clause.Words)
		c.fault = fault || clause.Kind == syntax.If
		all = all.And(c.formula(clause.Formula(), false))
	}
	return all
}

// From returns the condition that "change from A to B" leaves unsaid.
func (c *Claim) From() Condition {
	if c.Change == nil || c.Change.From == nil || c.Change.To == nil {
		return Always()
	}
	l := c.Change.From.Literal()
	l.Origin = &Origin{Atom: inState(english.Join(added("in"), c.Change.From.Words)), State: c.Change.From}
	return Condition{{l}}
}

type conditionReader struct {
	*Reader
	system english.Words
	fault  bool
	// size counts the atoms of the whole statement.
	size int
}

// formula moves each denial down to the atoms, and multiplies out.
func (c *conditionReader) formula(f meaning.Formula, denied bool) Condition {
	switch f.Op {
	case meaning.Is:
		if c.size++; c.size > MaxComparisons {
			return nil
		}
		if event, state := c.withStateApart(f.Atom); state != nil && !denied {
			return Condition{append(c.atom(event, false), c.atom(state, false)...)}
		}
		return Condition{c.atom(f.Atom, denied)}
	case meaning.Not:
		return c.formula(f.Parts[0], !denied)
	}
	whole := c.formula(f.Parts[0], denied)
	for _, part := range f.Parts[1:] {
		if (f.Op == meaning.All) != denied {
			whole = whole.And(c.formula(part, denied))
		} else {
			whole = whole.or(c.formula(part, denied))
		}
	}
	return whole
}

// withStateApart reads "a coin is inserted in the Locked state" as an event and a state. state is nil for any other atom.
func (c *conditionReader) withStateApart(a *meaning.Atom) (event, state *meaning.Atom) {
	v := a.Verb
	at := english.Words(v.Rest).Index("in")
	if a.Kind < syntax.When || at < 0 || !IsStateNoun(a.Words.Last()) || moving.Has(v.Lemma) || at == 0 && (isLinking(v.Lemma) || v.Lemma == "run") {
		return a, nil
	}
	place := v.Rest[at:]
	if s, rest := c.stateAt(place[1:], false); s == nil || len(rest) > 0 {
		return a, nil
	}
	v.Rest = v.Rest[:at]
	return &meaning.Atom{Kind: a.Kind, Words: a.Words[:len(a.Words)-len(place)], Verb: v}, inState(place)
}

func inState(w english.Words) *meaning.Atom {
	return &meaning.Atom{Kind: syntax.While, Words: w, Verb: english.VerbPhrase{Rest: w}}
}

// sameMoments reports whether two conditions agree on what is a trigger: "when it opens" is not "while it is open".
func sameMoments(c, d Condition) bool {
	for _, a := range c {
		for _, b := range d {
			for i := range a {
				if slices.ContainsFunc(b, func(l Literal) bool { return l.Variable == a[i].Variable && l.Trigger != a[i].Trigger }) {
					return false
				}
			}
		}
	}
	return true
}

// Within reports whether d holds whenever c does, and at the same moments.
func (c Condition) Within(d Condition) bool {
	return c != nil && d != nil && c.Implies(d) && sameMoments(c, d)
}
