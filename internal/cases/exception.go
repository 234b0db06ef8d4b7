package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	qualifiers = words("qualifier")
	roles      = words("role")
	successes  = words("success")
)

// Doubts returns what a sentence's own qualifiers leave open, each as a condition:
// "the email address is not registered" for "with a registered email address".
func Doubts(s *syntax.Sentence) []string {
	var doubts []string
	for _, c := range newDesign("", s).conditions {
		clause := c.atom.Words
		if c.atom.Kind == syntax.If || hasNegation(clause) {
			continue
		}
		for at := range clause {
			if noun := qualified(clause, at); noun != nil {
				doubts = append(doubts, english.Finite(english.Join(english.Say("the"), noun), "be not "+clause.At(at)).String())
			}
		}
		if subject := english.Words(c.atom.Verb.Subject); c.atom.Kind == syntax.When && roles.Has(subject.Head()) && len(subject) <= 2 {
			role := english.Indefinite(english.NounsOf(subject.Head()))
			if subject.Head() == "owner" || subject.Head() == "author" {
				role = english.WithDefinite(role[1:])
			}
			doubts = append(doubts, "the user is not "+role.String())
		}
	}
	return doubts
}

// qualified returns the noun after a qualifier, or nil if the word is none.
func qualified(clause english.Words, at int) english.Words {
	before := clause.Token(at - 1)
	if !qualifiers.Has(clause.At(at)) || at > 0 && before.Class != english.Determiner && before.Class != english.Preposition &&
		before.Class != english.Verb {
		return nil
	}
	end := at + 1
	for clause.Token(end).Class == english.Noun {
		end++
	}
	if end == at+1 {
		return nil
	}
	return clause[at+1 : end]
}

// Exception returns the normal case of a sentence with something wrong in it, and no outcome. What the fault would
// contradict is taken out of the other steps. ok is false if none of them is left.
func Exception(s *syntax.Sentence, fault string) (c Case, ok bool) {
	d, wrong := newDesign("", s), english.ClauseOf(fault)
	if d.isBroken() || d.whole {
		return c, false
	}
	rows, _ := d.cover()
	for i, each := range d.conditions {
		if len(rows) > 0 && rows[0].truths.has(i) {
			if step := besideFault(d.standingAlone(each.atom), each, wrong); step != nil {
				c.add(step.String(), d.isTrigger(i))
			}
		}
	}
	if who, deed, _ := d.deedOf(d.frame.Actions[0].Words); len(d.conditions) == 0 && deed != nil {
		atom := &meaning.Atom{Words: english.Join(english.Finite(who, "try"), english.Say("to"), deed).AsClause()}
		if step := besideFault(atom.Words, condition{atom: atom}, wrong); step != nil && boundOf(atom) == nil {
			c.add(step.String(), true)
		}
	}
	c.add(fault, len(c.When) == 0)
	return c, len(c.Given) > 0
}

// besideFault returns a condition as it can hold beside a fault, or nil if it cannot.
func besideFault(clause english.Words, c condition, fault english.Words) english.Words {
	own, _ := english.MainVerb(clause)
	other, _ := english.MainVerb(fault)
	about, subject := english.Words(other.Subject).Head(), english.Words(own.Subject)
	key, affirmed := claimOf(clause)
	faultKey, faultAffirmed := claimOf(fault)
	switch {
	case key == faultKey && affirmed != faultAffirmed:
		return nil
	case subject.Head() == about && !subject.IsPerson() && (isLasting(c.atom.Words) || c.bound != nil || successes.Has(own.Lemma)):
		return nil
	case roles.Has(subject.Head()) && fault.Has(subject.Head()):
		return english.Join(english.Say("the user"), clause[len(subject):])
	case c.bound != nil && clause.Has(about) && len(c.bound.clause) == len(clause) && clause.Token(c.bound.start-1).Class != english.Verb:
		before := clause[:c.bound.start]
		if before.Token(len(before)-1).Class == english.Preposition {
			before = before[:len(before)-1]
		}
		clause = english.Join(before, clause[c.bound.end:])
	}
	for at := len(clause) - 1; at >= 0; at-- {
		noun := qualified(clause, at)
		mentions := func(t english.Token) bool { return fault.Has(t.Lower, english.Singular(t.Lower)) }
		switch {
		case clause.At(at) == "successfully":
			clause = clause.Replace(at, at+1, nil)
		case slices.ContainsFunc(noun, mentions) && clause.Token(at-1).Class == english.Determiner:
			clause = clause.Replace(at-1, at+1, english.Say("the"))
		case slices.ContainsFunc(noun, mentions):
			clause = clause.Replace(at, at+1, english.Say("the"))
		}
	}
	return clause
}
