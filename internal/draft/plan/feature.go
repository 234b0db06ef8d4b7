package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	featureNouns = list("feature-noun")
	addingVerbs  = list("adding-verb")
	controls     = list("control")
	places       = list("place")
	boasts       = list("boast")
	broadNouns   = list("broad-noun")
	featureLinks = list("feature-link")
)

// listsFeatures reports a section in which a command with some verb may say what a user does.
func (s section) listsFeatures(verb string) bool {
	return (s.role == required || s.role == work && usersVerbs.Value(verb) == "only") && !s.internal && !s.partial
}

// isUsersVerb reports a command that a user carries out: by its verb, or by the list in which it stands.
func (s section) isUsersVerb(w words) bool {
	verb := w.Token(0)
	switch use := usersVerbs.Value(verb.Lower); {
	case use == "only", use == "mostly" && !s.technical && !s.criteria && s.feature != nil && (!everyCase.In(w) || w.Has("any", "all")):
		return true
	case usersVerbs.Has(verb.Lower):
		return s.usersList && !w.Has("automatically") || s.owner != nil
	}
	return s.usersList && !w.Has("automatically") && verb.Entry().Verbiness() >= 2 && isBehaviour(verb.Lower) &&
		!ownVerbs.Has(verb.Lower) && w.Token(1).Entry().Likeliest() != english.Preposition
}

// isUsersAction reports a whole command that says what a user does with the product.
func (s section) isUsersAction(w words) bool {
	next := w.Token(1)
	switch {
	case len(w) < 3 || !w[0].Entry().Is(english.Base) || !s.isUsersVerb(w):
		return false
	case projectThings.In(w) || codeTalk.In(w) || conditionWords.In(w) || next.Entry().Is(english.Gerund) || isSubjectAndVerb(w):
		return false
	case english.IsDeterminer(next.Lower), next.Entry().Likeliest() == english.Preposition && next.Lower != "of",
		(english.IsConjunction(next.Lower) || next.Lower == ",") && usersVerbs.Has(w.At(2)):
		return true
	}
	nodes := english.Chunk(w.AsAction())
	if len(nodes) < 2 || nodes[1].Kind != english.NP {
		return false
	}
	last := nodes[1].Words.Last()
	isName := widgets.Has(last) || controls.Has(next.Lower) || isAbstract(next.Lower) && w[0].Entry().Verbiness() < 2 ||
		len(nodes) > 2 && nodes[2].Kind == english.Participial && isParticiple(nodes[2].Words.Token(0))
	isSentence := isClause(w) && next.Entry().Likeliest() != english.Adjective || s.criteria && thingVerbs.Has(english.VerbLemma(last))
	return !isName && !isSentence
}

// isTask reports a command to the makers, whose object is a feature: "Add a keyboard shortcut for each tool".
func (s section) isTask(w words) bool {
	if s.role != work && !choreVerbs.Has(w.At(0)) {
		return false
	}
	s.role = required
	if english.IsArticle(w.At(1)) {
		w = w[1:]
	}
	return s.isFeature(w[1:])
}

// isFeature reports the name of a feature, with enough about it to test: "Calendar view with a row for each room", "Bid history tracking".
func (s section) isFeature(w words) bool {
	const fewest, longestName, most = 3, 5, 18
	if s.role != required || s.internal || s.partial || len(w) < fewest || len(w) > most {
		return false
	}
	nodes := thingIn(w)
	if nodes == nil || plainCommands.Has(w.At(0)) || usersVerbs.Has(w.At(0)) {
		return false
	}
	name := nodes[0].Words
	mayBeVerb := func(t english.Token) bool {
		return t.Entry().Is(english.Third) && (s.criteria || t.Entry().Verbiness() >= 2)
	}
	if len(name) > longestName || slices.ContainsFunc(name[1:], mayBeVerb) && (s.criteria || !name.Plural() || mayBeVerb(name[1])) ||
		boasts.Has(w.At(0)) {
		return false // "Form resets after each send"
	}
	switch isNamed := len(name) > 1 && featureNouns.Has(name.Head()); {
	case len(nodes) == 1 || nodes[1].Kind == english.Parenthetical:
		return isNamed && len(name) >= fewest && !s.criteria && !broadNouns.Has(name.Head())
	case english.IsConjunction(nodes[1].Words.At(0)):
		return len(nodes) == 3 && len(w) > fewest && featureNouns.Has(nodes[2].Words.Head()) && !s.criteria
	default:
		return isNamed && len(w) > fewest && featureLinks.Has(nodes[1].Words.At(0))
	}
}

// thingIn returns the phrases of words that only name something, with no verb and no word of code. It is nil for any others.
func thingIn(w words) []node {
	if len(w) == 0 || w[0].Entry().Likeliest() > english.Adjective || w[0].Entry().Verbiness() == 3 && !isParticiple(&w[0]) ||
		codeTalk.In(w) || w.Has("no", "not", "etc.", "or", ":") || isClause(w) {
		return nil
	}
	nodes := english.Chunk(nounsOf(w.Lowered()))
	if nodes[0].Kind != english.NP || english.FirstUnparsed(nodes) != nil || english.IndexOf(nodes, english.VG) >= 0 {
		return nil
	}
	return nodes
}

// provided returns the demand for a feature. A name keeps its capitals: "App Store badge".
func provided(feature words) words {
	if verb := english.VerbLemma(feature.At(0)); feature[0].Entry().Is(english.Gerund) && feature.At(1) == "of" && isSeen(verb) {
		return demand(say(verb), feature[2:]) // "Logging of errors"
	}
	if isTitleCase(feature) {
		feature = lowered(feature)
	} else if first := feature[0]; (!feature.Token(1).Capitalised() || first.Entry().Likeliest() == english.Adjective) &&
		english.Capitalise(first.Lower) == first.Text {
		feature = feature.Lowered()
	}
	return demand(say("provide"), feature)
}

// withoutFiller takes off the last word of "PDF upload functionality".
func withoutFiller(w words) words {
	if len(w) > 2 && widgets.Value(english.Singular(w.Last())) == "abstract" && featureNouns.Has(english.Singular(w.At(len(w)-2))) {
		return w[:len(w)-1]
	}
	return w
}

// labelledFeature joins a feature's name to what it comes with: "Turn indicator: a badge for each player". It may return nil.
func (s section) labelledFeature(label, detail words) words {
	const longest = 12
	name := lowered(label)
	isNamed := len(name) > 1 && len(name) <= 3 && featureNouns.Has(english.Singular(name.Last())) && len(thingIn(name)) == 1
	if s.role != required || s.internal || s.partial || s.criteria || !isNamed || len(detail) < 3 || len(detail) > longest {
		return nil
	}
	if nodes := thingIn(detail); nodes == nil || detail.Has("with") || !featureNouns.Has(nodes[0].Words.Head()) && !detail.Has(",") {
		return nil
	}
	if repeats(detail, name) && !detail.Has(",") {
		return nil // it says the same again
	}
	return demand(say("provide"), name, say("with"), withLastAnd(detail.Lowered()))
}

// isPartsWork reports a part of the product and what it does: "Sync indicator: shows the time of the last upload".
func (s section) isPartsWork(label, rest words) bool {
	return (s.role == required || s.role == neutral) && !s.internal && !s.partial && len(label) > 1 && len(label) <= 3 &&
		components.Has(label.Last()) && isNounPhrase(lowered(label).AsNouns()) && !rest.Has(":") &&
		(isSubjectless(rest) || rest.Token(0).Entry().Is(english.Third) && shownVerbs.Has(english.VerbLemma(rest.At(0))))
}

// place returns the part of the screen that a section is about, "the settings page", or nil.
func (s section) place() words {
	name := lowered(s.feature).AsNouns()
	if len(name) == 0 || len(name) > 3 || !places.Has(name.Last()) || len(name) == 1 && places.Value(name.Last()) != "alone" ||
		!isNounPhrase(name) || usersVerbs.Has(name.At(0)) || s.internal || s.partial {
		return nil
	}
	return join(say("the"), name)
}

// withAbility reads "Admins approve loans", among features, as what they can do. It returns nil for any other words.
func (l *line) withAbility(w words) words {
	if l.role != required || l.criteria || l.step || l.partial || l.internal {
		return nil
	}
	for at := 1; at < min(len(w)-1, 3); at++ {
		verb := w.At(at)
		if who := w[:at].AsNouns(); who.IsPerson() && who[at-1].Entry().Is(english.Plural) && usersVerbs.Value(verb) != "" && verb != "see" {
			return join(w[:at], say("can"), w[at:])
		}
	}
	return nil
}
