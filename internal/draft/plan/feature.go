package plan

import (
	"github.com/earsmith/earsmith/internal/english"
)

var (
	featureNouns = list("feature-noun")
	addingVerbs  = list("adding-verb")
	controls     = list("control")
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

// isFeature reports the name of a feature, with enough about it to test: "Calendar view with a row for each room".
func (s section) isFeature(w words) bool {
	const fewest, most = 5, 18
	if s.role != required || s.internal || s.partial || len(w) < fewest || len(w) > most || codeTalk.In(w) ||
		w.Has("no", "not", "etc.", "or") {
		return false
	}
	nodes := english.Chunk(nounsOf(w.Lowered()))
	if len(nodes) < 2 || nodes[0].Kind != english.NP || english.FirstUnparsed(nodes) != nil || english.IndexOf(nodes, english.VG) >= 0 {
		return false
	}
	name, first := nodes[0].Words, w[0].Entry()
	isNamed := len(name) > 1 && featureNouns.Has(name.Head()) && first.Likeliest() <= english.Adjective && first.Verbiness() < 3 &&
		!plainCommands.Has(w.At(0)) && !usersVerbs.Has(w.At(0))
	mayBeVerb := s.criteria && name.Token(len(name)-1).Entry().Is(english.Third) // "Form resets after each send"
	return isNamed && !mayBeVerb && !isClause(w) && featureLinks.Has(nodes[1].Words.At(0))
}
