package cases

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var grantings, capabilities = words("granting"), words("capability")

// refusals returns the tests of a lone ability where it is not owed: the deed is tried, and refused.
func (d *design) refusals() []Case {
	action := d.frame.Actions[0]
	who, deed, granted := d.deedOf(action.Words)
	if len(d.frame.Actions) > 1 || deed == nil || granted == action.Negated || d.isTriggered() {
		return nil
	}
	checks, _ := d.attempts(who, deed, false)
	return checks
}

// attempts returns a test for each thing that someone is let, or not let, to do, and the words of those that have none.
func (d *design) attempts(who, deed english.Words, granted bool) (checks []Case, untested english.Words) {
	f := filling{"actor": d.frame.Actor.Lowered(), "who": who}
	if isPerson(f["actor"]) {
		f["actor"] = english.NounsOf("the system")
	}
	if !granted {
		return f.follow("forbidden", deed), nil
	}
	parts := english.SplitActions(deed.AsAction())
	for i, part := range parts {
		part = english.Join(part, english.SharedObject(parts, i)).Trimmed()
		own := f.follow("allowed", part)
		if own == nil && len(d.conditions) > 0 {
			own = f.follow("guarded", part)
		}
		if checks = append(checks, own...); own == nil {
			untested = english.Join(untested, english.Say(","), part).Trimmed()
		}
	}
	return checks, untested
}

// deedOf returns who is let, or not let, to do what. deed is nil for any other action.
func (d *design) deedOf(action english.Words) (who, deed english.Words, granted bool) {
	who, granted = d.frame.Actor.Lowered(), true
	rest, link, isGrant := grantings.Cut(action)
	switch ability, whose, isAbility := capabilities.Cut(action); {
	case isAbility && whose == "offered":
		who, deed = english.NounsOf("a user"), ability
	case action.OpensWith("allow", "support") && strings.HasSuffix(action.At(1), "ing") && !action.Has("and", ",", "or", "of"):
		who, deed = english.NounsOf("a user"), english.Join(english.Say(english.VerbLemma(action.At(1))), action[2:]).AsAction()
	case isAbility:
		deed = ability
	case who.At(0) == "only" && len(d.conditions) == 0:
		deed = action
	case isGrant && link == "let":
		phrase, _ := english.NounPhraseAt(rest, 0)
		who, deed = rest[:phrase.End], rest[phrase.End:]
	case isGrant && rest.Index(link) > 0:
		who, deed, granted = rest[:rest.Index(link)], rest.From(rest.Index(link)+1), link != "from"
	}
	if deed.Token(0).Class == english.Adverb && strings.HasSuffix(deed.At(0), "ly") {
		deed = deed[1:]
	}
	if len(deed) > 0 && !granted { // "from booking"
		deed = english.Join(english.Say(english.VerbLemma(deed.At(0))), deed[1:]).AsAction()
	}
	switch {
	case who.OpensWith("nobody", "no"):
		who, granted = english.NounsOf("a user"), !granted
	case who.At(0) == "only" && granted && fits("who", who[1:]): // what counts is that others are not
		who, granted = english.Join(english.NounsOf("a user"), english.Say("who is not"), one(who[1:])), false
	case !fits("who", who):
		return nil, nil, false
	}
	if !deed.Token(0).Entry().Is(english.Base) || deed.OpensWith("be", "have") {
		return nil, nil, false
	}
	return who, deed, granted
}
