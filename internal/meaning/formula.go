package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Op says how a Formula's parts combine.
type Op uint8

// The operators. An Is formula has an Atom, and a Not has one part.
const (
	Is Op = iota
	All
	Any
	Not
)

// Formula is a condition as logic.
type Formula struct {
	Op    Op
	Atom  *Atom
	Parts []Formula
}

// Atom is a simple clause that stands alone: "the card is lost or stolen" has "the card is stolen".
// What cannot be taken apart for sure is one atom, in the author's words.
type Atom struct {
	Kind  syntax.ClauseKind
	Words english.Words
	// Verb divides the Words. Where no verb was found, all of them are its Rest.
	Verb english.VerbPhrase
}

// Bounds returns the atom's figures, with their comparators and units.
func (a *Atom) Bounds() []english.Quantity { return english.Quantities(a.Words) }

// Atoms returns the formula's atoms in the order of the source.
func (f Formula) Atoms() []*Atom {
	if f.Op == Is {
		return []*Atom{f.Atom}
	}
	var atoms []*Atom
	for _, part := range f.Parts {
		atoms = append(atoms, part.Atoms()...)
	}
	return atoms
}

// Holds evaluates the formula, given the truth of each atom.
func (f Formula) Holds(truth func(*Atom) bool) bool {
	switch f.Op {
	case Is:
		return truth(f.Atom)
	case Not:
		return !f.Parts[0].Holds(truth)
	}
	return slices.ContainsFunc(f.Parts, func(part Formula) bool { return part.Holds(truth) == (f.Op == Any) }) == (f.Op == Any)
}

// Opposite returns the words for the formula being false. ok is false where they would be unsound or ambiguous.
func (f Formula) Opposite() (words english.Words, ok bool) {
	if f.Op == Is {
		return english.Negate(f.Atom.Words)
	}
	joint := english.Say("and")
	if f.Op == All {
		joint = english.Say("or")
	}
	for i, part := range f.Parts {
		opposite, ok := part.Opposite()
		if !ok || f.Op == Not || part.Op != Is {
			return nil, false
		}
		if i > 0 {
			words = english.Join(words, joint)
		}
		words = english.Join(words, opposite)
	}
	return words.AsClause(), true
}

// Formula takes the clause apart. "and" binds more closely than "or", except that parts which share
// a subject or a verb belong together first ("the card is lost or stolen and the account is open"), as do those after "either".
func (c Condition) Formula() Formula {
	if unless := c.Words.Index("unless"); unless > 0 {
		rule, exception := Condition{c.Kind, c.Words[:unless].Trimmed().AsClause()}, Condition{syntax.While,
			c.Words[unless+1:].Trimmed().AsClause()}
		return Formula{Op: All, Parts: []Formula{rule.Formula(), {Op: Not, Parts: []Formula{exception.Formula()}}}}
	}
	if while := c.Words.Index("while"); while > 0 && c.Kind >= syntax.When {
		event, state := c.Words[:while].Trimmed().AsClause(), c.Words[while+1:].AsClause()
		if english.IsClause(event) && english.IsClause(state) && state.Token(0).Class == english.Determiner && !state.Has("or") {
			return Formula{Op: All, Parts: []Formula{Condition{c.Kind, event}.Formula(), Condition{syntax.While, state}.Formula()}}
		}
	}
	if and := c.Words.Index("and"); and > 1 && c.Words.At(0) == "in" && !c.Words.Has("or") && !english.IsClause(c.Words[:and]) {
		// "In Hover mode and the fix is lost" has no list of subjects.
		if rest := c.Words[and+1:].AsClause(); rest.Token(0).Class == english.Determiner && english.IsClause(rest) {
			state := Condition{min(c.Kind, syntax.While), c.Words[:and]}
			return Formula{Op: All, Parts: []Formula{state.Formula(), Condition{c.Kind, rest}.Formula()}}
		}
	}
	parts := conjuncts(c.Words)
	var groups []Formula
	var joints []string
	choosing := false
	for start := 0; start < len(parts); {
		var members []Formula
		var inner []string
		end := start
		for ; end < len(parts) && (end == start || !parts[end].fresh); end++ {
			members, inner = append(members, parts[end].formula(c.Kind)), append(inner, parts[end].joint)
		}
		if group, last := combine(members, inner), len(groups)-1; choosing && parts[start].joint == "or" {
			groups[last] = Formula{Op: Any, Parts: []Formula{groups[last], group}}
		} else {
			groups, joints = append(groups, group), append(joints, parts[start].joint)
			choosing = parts[start].either && group.Op != Any && start > 0
		}
		start = end
	}
	return combine(groups, joints)
}

// combine joins formulas by the word before each.
func combine(members []Formula, joints []string) Formula {
	if len(members) == 1 {
		return members[0]
	}
	alternatives, start := Formula{Op: Any}, 0
	for i := 1; i < len(members); i++ {
		if joints[i] == "or" {
			alternatives.Parts, start = append(alternatives.Parts, combine(members[start:i], joints[start:i])), i
		}
	}
	if start == 0 {
		return Formula{Op: All, Parts: members}
	}
	alternatives.Parts = append(alternatives.Parts, combine(members[start:], joints[start:]))
	return alternatives
}
