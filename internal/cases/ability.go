package cases

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	grantings    = words("granting")
	capabilities = words("capability")
	deedNouns    = words("deed-noun")
	adjectives   = words("participial-adjective")
)

// refusals returns the tests of a lone ability where it is not owed: the deed is tried, and refused.
func (d *design) refusals() []Case {
	action := d.frame.Actions[0]
	who, deed, granted := d.deedOf(withoutManner(essence(action.Words)))
	if len(d.frame.Actions) > 1 || deed == nil || granted == action.Negated || d.isTriggered() {
		return nil
	}
	return filling{"actor": d.frame.Actor.Lowered(), "who": who}.attempts(deed, false)
}

// attempts returns a test for each thing that someone is let, or not let, to do.
func (f filling) attempts(deed english.Words, granted bool) (checks []Case) {
	if isPerson(f["actor"]) {
		f["actor"] = english.NounsOf("the system")
	}
	if !granted {
		return f.follow("forbidden", essence(deed))
	}
	parts := english.SplitActions(deed.AsAction())
	for i, part := range parts {
		part = withoutManner(english.Join(part, english.SharedObject(parts, i)).Trimmed())
		if len(english.MainVerbs(part)) == 1 {
			checks = append(checks, f.follow("allowed", part)...)
		}
	}
	return checks
}

// deedOf returns who is let, or not let, to do what.
func (d *design) deedOf(action english.Words) (who, deed english.Words, granted bool) {
	if who, deed, granted = d.grantOf(action); who.At(0) == "only" && granted { // what counts is that others are not
		return english.Join(english.NounsOf("a user"), english.Say("who is not"), one(who[1:])), deed, false
	}
	return who, deed, granted
}

func (d *design) grantOf(action english.Words) (who, deed english.Words, granted bool) {
	actor, anyone := d.frame.Actor.Lowered(), english.NounsOf("a user")
	rest, whose, isAbility := capabilities.Cut(action)
	switch {
	case isAbility && len(rest) > 0 && isPerson(actor):
		return actor, rest, true
	case isAbility && len(rest) > 0 && whose == "offered":
		return anyone, rest, true
	case len(d.conditions) == 0 && isPerson(actor) && (actor.Plural() || actor.At(0) == "only") && action.At(0) != "see":
		return actor, action, true // "tenants shall search"
	}
	rest, link, ok := grantings.Cut(action)
	if granted = link != "from"; !ok || len(rest) < 2 {
		return nil, nil, false
	}
	if deed = verbal(rest); deed != nil && link != "let" && action.At(0) != "stop" && !adjectives.Has(rest.At(0)) {
		return anyone, deed, granted
	}
	if who, deed = cutDoer(rest, link); who.At(0) == "nobody" || who.At(0) == "no" {
		who, granted = anyone, !granted
	}
	isNamed := isPerson(who) && (fits("things", who) || who.At(0) == "only")
	opensDeed := deed.Token(0).Entry().Is(english.Base) || deed.Token(0).Class == english.Adverb
	if !isNamed || !opensDeed || deed.At(0) == "be" || deed.At(0) == "have" {
		return nil, nil, false
	}
	return who, deed, granted
}

// cutDoer parts "guests to book", "guests from booking" or, after "let", "guests book".
func cutDoer(w english.Words, link string) (who, deed english.Words) {
	if link == "let" {
		phrase, _ := english.NounPhraseAt(w, 0)
		return w[:phrase.End], w[phrase.End:]
	}
	at := w.Index(link)
	switch {
	case at <= 0:
		return nil, nil
	case link == "from":
		return w[:at], verbal(w[at+1:])
	}
	return w[:at], w[at+1:]
}

// verbal turns "sorting the list", "deletion of a list" and "list deletion" into a verb with its object, or returns nil.
func verbal(w english.Words) english.Words {
	if verb := deedNouns.Value(w.At(0)); verb != "" && w.At(1) == "of" {
		return english.Join(english.Say(verb), w[2:]).AsAction()
	}
	if verb := deedNouns.Value(w.Last()); verb != "" && len(w) == 2 && w[0].Class == english.Noun {
		return english.Join(english.Say(verb), english.Indefinite(w[:1])).AsAction()
	}
	isListed := w.Has("and", "or", ",") && w.Token(w.Index("and", "or", ",")+1).Entry().Is(english.Gerund)
	if len(w) < 2 || !strings.HasSuffix(w.At(0), "ing") || !w[0].Entry().Is(english.Gerund) || isListed ||
		strings.Contains(w.At(0), "-") {
		return nil
	}
	if w.At(1) == "of" {
		return english.Join(english.Say(english.VerbLemma(w.At(0))), w[2:]).AsAction()
	}
	return english.Join(english.Say(english.VerbLemma(w.At(0))), w[1:]).AsAction()
}
