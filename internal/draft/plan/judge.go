package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

var (
	choreVerbs     = list("chore-verb")
	buildingVerbs  = list("building-verb")
	behaviourVerbs = list("behaviour-verb")
	channels       = list("channel")
	goalVerbs      = list("goal-verb")
	ownVerbs       = list("own-verb")
	plainCommands  = list("plain-command")
	describingVerb = list("describing-verb")
	emptyVerbs     = list("empty-verb")
	listingVerbs   = list("listing-verb")
	projectThings  = list("project-thing")
	checkable      = list("checkable")
	widgets        = list("widget")
	everyCase      = list("every-case")
	productNouns   = list("product")
)

func isBehaviour(verb string) bool {
	return transform.IsSystemsWork(verb) || behaviourVerbs.Has(verb) || ownVerbs.Has(verb)
}

// clause is what sorting needs of a main clause.
type clause struct {
	*english.Tree
	subject words
	verb    english.VerbPhrase
	modal   string
	// conditional says that it tells when, and precise that it has a figure or covers every case.
	conditional, precise bool
}

func clauseOf(t *english.Tree) clause {
	first := &t.Predicates[0]
	c := clause{Tree: t, subject: english.WordsOf(t.Subject), modal: first.Modal}
	c.verb, _ = english.MainVerb(english.WordsOf(first.Parts))
	c.conditional = conditionWords.In(t.Words) || eventOpeners.Opens(t.Words) || english.IndexOf(t.Openings, english.Adverbial) >= 0
	c.precise = len(english.Quantities(t.Words)) > 0 || everyCase.In(t.Words) || first.Negated
	return c
}

// isProduct reports "the system", "the app" and the like.
func isProduct(subject words) bool {
	if subject.At(0) == "the" || subject.At(0) == "our" || subject.At(0) == "this" {
		subject = subject[1:]
	}
	return productNouns.Is(subject)
}

// judge says whether a sentence asks something of the product, by its section, mood, subject and verb.
func judge(l *line, trees []english.Tree) fate {
	if len(trees) == 0 || slices.ContainsFunc(trees, func(t english.Tree) bool { return isFragment(&t, l.bullet) }) {
		return l.ifListed()
	}
	// In "The keeper scans the tool and the system closes the loan", the second clause is the one that counts.
	c := clauseOf(&trees[0])
	if isStimulus(trees) {
		c = clauseOf(&trees[1])
		c.conditional = true
	}
	c.conditional = c.conditional || len(l.given) > 0
	verb, person := c.verb.Lemma, c.subject.IsPerson()
	switch {
	case !person && c.Mood != english.Imperative && !l.ordered && eventOpeners.Opens(c.Words) &&
		c.Words.Token(1).Entry().Is(english.Gerund) &&
		!isProduct(c.subject) && english.IsDeterminer(c.Words.At(2)):
		return unworded // "After sending the message, the bot replies" does not say who sends it
	case isExpectation(c.Words):
		return l.ifListed()
	case l.sure && l.role != background:
		return wanted
	case projectThings.Has(c.subject.Head()), choreVerbs.Has(verb) &&
		(c.verb.Passive && len(c.verb.Rest) != 2 || c.Mood == english.Imperative) && !c.conditional:
		return ofWork
	case c.Mood == english.PastTense, c.verb.Perfect, c.verb.Progressive:
		return ofToday
	case describingVerb.Has(verb), verb == "serve" && english.LowerAt(c.verb.Rest, 0) == "as", c.modal == "would", c.modal == "might",
		c.modal == "could":
		return explanation
	case c.Mood == english.Imperative || l.ordered:
		return judgeCommand(l, c)
	case l.role == background || l.role == work:
		isDemand := c.isDemand() && (isProduct(c.subject) || l.role == work && c.conditional)
		isAbility := l.role == work && person && c.modal == "can" && l.bullet && !l.internal && !buildersRoles.Has(c.subject.Head())
		return wantedIf(isDemand || isAbility, l)
	case verb == "be" && c.modal != "" && !c.precise && !c.conditional && isMatterOfTaste(c.verb.Rest, c.Words):
		return unworded
	case l.afterCase && !c.conditional && isProduct(c.subject):
		return unworded // the condition of the sentence before may hold for this one too
	case c.isDemand():
		return wantedIf(!l.technical || l.role == required || isProduct(c.subject) || c.conditional || c.precise && !l.internal, l)
	case c.modal == "can" || c.modal == "may":
		return judgeAbility(l, c)
	}
	return judgeStatement(l, c)
}

func (c clause) isDemand() bool {
	return c.modal == "must" || c.modal == "shall" || c.modal == "should"
}

// judgeAbility tells a feature, "A task can have a due date", from a concession, "The history can have some lag".
func judgeAbility(l *line, c clause) fate {
	mayHold := c.verb.Lemma == "have" && (c.precise || c.subject.At(0) != "the")
	isFeature := c.subject.IsPerson() || (l.bullet || c.precise) && c.modal == "can" && (c.verb.Passive || mayHold || isProduct(c.subject))
	return wantedIf(isFeature && (l.bullet || l.role == required || !l.technical && (c.precise || !l.follows)), l)
}

// isExpectation reports "The plan is expected to be reviewed", which may be a hope about people.
func isExpectation(w words) bool {
	at := w.Index("expected")
	return at > 1 && w.From(at).Opens("expected", "to", "be") && isParticiple(w.Token(at+3)) && !isProduct(w[:at-1])
}

func isFragment(t *english.Tree, inList bool) bool {
	if subject := english.WordsOf(t.Subject); shownVerbs.Has(english.VerbLemma(subject.At(0))) && subject.Has("which", "what", "how") {
		return true // "Shows which games will be deleted"
	}
	return len(t.Predicates) == 0 || t.Mood == english.PresentTense && !isSurelyFinite(t) || t.Mood == english.PastTense && inList
}

// isMatterOfTaste reports qualities that no test can show, and for which no measure can be asked: "minimal and consistent".
func isMatterOfTaste(w, sentence words) bool {
	isTestable := slices.ContainsFunc(w, func(t english.Token) bool {
		return t.Class > english.Adverb && t.Class != english.Conjunction && t.Lower != "," || strings.HasSuffix(t.Lower, "ble")
	})
	return !isTestable && !checkable.In(w) && (len(w) > 1 && len(english.VagueTerms(sentence)) == 0 || w.Has("and"))
}

// judgeStatement judges the present tense and "will", which is both how people state requirements and how they describe things.
func judgeStatement(l *line, c clause) fate {
	verb, rest := c.verb.Lemma, words(c.verb.Rest)
	isListed := l.bullet && !l.technical || l.role == required
	switch {
	case c.subject.IsPerson() && !c.verb.Passive && verb != "see" && verb != "get" && verb != "receive" && !rest.Opens("able"):
		return l.ifListed()
	case l.criteria && c.placesControl():
		return wanted
	case verb == "be":
		isCheckable := len(english.Quantities(rest)) > 0 && !rest.Has("a", "an", "the") || checkable.Opens(rest)
		return wantedIf(isCheckable && l.role != goals && !l.partial && (isListed || c.precise && !l.technical), l)
	case !isBehaviour(verb) && !c.subject.IsPerson() && (!c.conditional || !isListed) &&
		(!isProduct(c.subject) || !isListed || l.role == goals):
		return l.ifListed()
	case c.conditional:
		return wantedIf(isListed || !l.technical || len(c.Openings) > 0 && isProduct(c.subject), l)
	case l.role == journey || l.partial || l.afterCase && c.subject.At(0) == "the" && !c.precise,
		emptyVerbs.Has(verb) && !c.precise && (l.role != goals || !isProduct(c.subject)):
		return l.ifListed()
	case isProduct(c.subject), c.subject.Token(0).Entry().Is(english.Gerund) && english.IsDeterminer(c.subject.At(1)):
		return wantedIf(isListed || !l.technical, l)
	case l.role == goals, c.subject.At(0) == "each" && l.role != required && !c.verb.Passive:
		return l.ifListed()
	case c.verb.Passive && tellsOfOneMoment(l, c):
		return l.ifListed()
	}
	return wantedIf(isListed || !l.technical && (c.precise || c.verb.Passive && c.subject.Plural()), l)
}

// tellsOfOneMoment reports a passive that holds at some point of its story or paragraph, and does not say which: "The file is deleted".
func tellsOfOneMoment(l *line, c clause) bool {
	isInStory := l.criteria || !l.bullet && l.follows && l.role != required
	isOfOneThing := !c.precise && !c.subject.Plural() && !faultAdjectives.Opens(c.subject)
	return isInStory && !c.statesRule() || isOfOneThing && (len(c.verb.Rest) < 2 || english.IsArticle(c.subject.At(0)))
}

// statesRule reports a passive that says for itself when it holds: "Claims over £500 are sent on", "Unknown commands are rejected".
func (c clause) statesRule() bool {
	isQualified := len(c.Subject) > 1 && c.Subject[1].Kind != english.Coordinator && english.HasNumber(c.subject)
	return isQualified || everyCase.Opens(c.subject) || remedies.Has(c.verb.Lemma) || c.verb.Lemma == "limit" || c.Predicates[0].Negated ||
		words(c.verb.Rest).Has("within", "for", "after") && english.HasNumber(c.verb.Rest)
}

// placesControl reports "The home page has a button" and "On the home page, there is a button".
func (c clause) placesControl() bool {
	return c.verb.Lemma == "have" && components.Has(c.subject.Head()) || c.subject.At(0) == "there" && len(c.Openings) > 0
}

// judgeCommand tells an order to the product from one to its makers, and from what its users do.
func judgeCommand(l *line, c clause) fate {
	verb := c.verb.Lemma
	isRule := c.conditional || everyCase.In(c.Words) || c.Predicates[0].Negated
	isListed := l.bullet && l.role != journey && !l.partial && !l.afterCase && !l.internal
	switch {
	case !l.ordered && !isCommand(c.Main) && len(c.Openings) == 0:
		return l.ifListed()
	case buildingVerbs.Has(verb) && !c.conditional && (!isRule || !isBehaviour(verb) || c.Words.Has("all") || l.technical),
		projectThings.Has(words(c.verb.Rest).Head()):
		if l.role == required && !l.technical {
			return unworded
		}
		return ofWork
	case l.role == goals && !c.conditional:
		return wantedIf(verb == "let" || verb == "allow" || isListed && goalVerbs.Has(verb) && len(c.Words) > 4, l)
	case isListed && l.role != background && ownVerbs.Has(verb) &&
		(l.role == required || ownVerbs.Value(verb) == "seen" && !namesChange(l.heading) && len(c.Words) > 3):
		return wanted
	case l.role == background, l.role == work && (!isRule || l.technical), !isBehaviour(verb) && !c.conditional && l.role != required:
		return ofWork
	case !isBehaviour(verb) && len(c.Openings) == 0, verb == "include" && !c.conditional, emptyVerbs.Has(verb) && !c.conditional && !c.precise:
		return unworded
	case c.conditional: // in running prose, a command is as often advice to the makers
		_, isFault := english.Fault(c.Words)
		return wantedIf(l.bullet || l.role == required || isFault || c.precise, l)
	case !ownVerbs.Has(verb) && !isRule && !c.precise && (l.usersList || !plainCommands.Has(verb)):
		return l.ifListed()
	}
	return wantedIf(isListed && (l.criteria || !l.technical) || c.precise && len(c.Openings) > 0, l)
}

// verbIndex returns the place of a command's verb, after any adverb or "do not".
func verbIndex(w words) int {
	switch {
	case w.Opens("do", "not"):
		return 2
	case len(w) > 1 && w[0].Entry().Likeliest() == english.Adverb && !isBehaviour(w.At(0)):
		return 1
	}
	return 0
}

// isCommand tells "Export each bill" from "Export button" and "Refund model".
func isCommand(w words) bool {
	at := verbIndex(w)
	verb, object := w.Token(at), w.From(at+1)
	next := object.Token(0)
	switch {
	case !verb.Entry().Is(english.Base) && !behaviourVerbs.Has(verb.Lower) || verb.Entry().Likeliest() > english.Adverb && at == 0:
		return false
	case len(object) == 0 || at > 0 || english.IsDeterminer(next.Lower) || next.Kind == english.Number || next.Lower == "it":
		return true
	case widgets.Has(english.Singular(next.Lower)) && (!plainCommands.Has(verb.Lower) || widgets.Value(english.Singular(next.Lower)) != ""),
		len(w) == 2 && next.Capitalised(), next.Lower == "of",
		(isParticiple(next) || next.Entry().Likeliest() == english.Adjective && !next.Entry().Can(english.Noun)) &&
			object.Token(1).Entry().Likeliest() >= english.Adverb:
		return false
	case !plainCommands.Has(verb.Lower) && verb.Entry().Can(english.Noun) && widgets.Value(english.Singular(w.Last())) == "abstract",
		channels.Has(verb.Lower) && featureNouns.Has(english.Singular(next.Lower)), // "Email notifications"
		english.IsConjunction(next.Lower) && !isBehaviour(object.At(1)),            // "Flag and national symbols"
		isSubjectAndVerb(w[at:]):
		return false
	case plainCommands.Has(verb.Lower), ownVerbs.Has(verb.Lower) && verb.Entry().Verbiness() == 3,
		faultAdjectives.Has(next.Lower) && remedies.Has(verb.Lower),
		!verb.Entry().Can(english.Noun) && !verb.Entry().Can(english.Adjective):
		return true
	}
	nodes := english.Chunk(w.AsAction())
	isWhole := len(nodes) > 2 && nodes[2].Kind != english.Parenthetical && nodes[2].Kind != english.Coordinator &&
		nodes[2].Kind != english.AdjP
	return isBehaviour(verb.Lower) && len(nodes) > 1 && (nodes[1].Kind != english.NP && verb.Entry().Verbiness() >= 2 ||
		nodes[1].Words.Plural() && isWhole ||
		verb.Entry().Verbiness() >= 2 && len(nodes[1].Words) > 1 && !widgets.Has(nodes[1].Words.Head()) &&
			!verb.Entry().Can(english.Adjective))
}

// isSubjectAndVerb reports "List updates as …" and "Search works offline", which only look like commands.
func isSubjectAndVerb(w words) bool {
	next := w.Token(1)
	return !plainCommands.Has(w.At(0)) && w.Token(0).Entry().Can(english.Noun) && next.Entry().Is(english.Third) &&
		(thingVerbs.Has(english.VerbLemma(next.Lower)) || next.Lower == "results")
}

// isStimulus reports two clauses, of which the first is what a person does and the second what the product then does.
func isStimulus(trees []english.Tree) bool {
	return len(trees) == 2 && trees[0].Mood == english.PresentTense && len(trees[0].Openings) == 0 && trees[1].Joint.Has("and") &&
		mayBePerson(english.WordsOf(trees[0].Subject)) && isProduct(english.WordsOf(trees[1].Subject))
}

func mayBePerson(w words) bool { return w.IsPerson() || english.Lookup(w.Head()).Person() }

func wantedIf(asks bool, l *line) fate {
	if asks {
		return wanted
	}
	return l.ifListed()
}

// ifListed returns the fate of a line that could not be shown to be a requirement. Where they are expected, it may still hold one.
func (l *line) ifListed() fate {
	mayAsk := l.bullet || english.FindModal(l.words) >= 0 || conditionWords.In(l.words)
	if l.role == required || l.role != background && l.role != work && mayAsk {
		return unworded
	}
	if l.role == work {
		return ofWork
	}
	return explanation
}
