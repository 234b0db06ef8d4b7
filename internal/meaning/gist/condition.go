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
	from := c.Change.From
	l, words := from.Literal(), english.Join(added("in"), from.Words)
	l.Origin = &Origin{Atom: &meaning.Atom{Kind: syntax.While, Words: words, Verb: english.VerbPhrase{Rest: words}}, State: from}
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
