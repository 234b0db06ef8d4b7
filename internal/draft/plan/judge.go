package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

var (
	choreVerbs     = list("chore-verb")
	buildingVerbs  = list("building-verb")
	behaviourVerbs = list("behaviour-verb")
	ownVerbs       = list("own-verb")
	describingVerb = list("describing-verb")
	projectThings  = list("project-thing")
	platforms      = list("platform")
	programs       = list("program")
	everyCase      = list("every-case")
	productNouns   = list("product")
)

func isBehaviour(verb string) bool {
	return transform.IsSystemsWork(verb) || behaviourVerbs.Has(verb) || ownVerbs.Has(verb)
}

// isProduct reports "the system", "the app" and the like.
func isProduct(subject words) bool {
	return productNouns.Is(subject) || subject.OpensWith("the", "our", "this") && productNouns.Is(subject[1:])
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

func clauseOf(l *line, t *english.Tree) clause {
	first := &t.Predicates[0]
	c := clause{Tree: t, subject: english.WordsOf(t.Subject), modal: first.Modal}
	c.verb, _ = english.MainVerb(english.WordsOf(first.Parts))
	c.conditional = len(l.given) > 0 || conditionWords.In(t.Words) || eventOpeners.Opens(t.Words) ||
		english.IndexOf(t.Openings, english.Adverbial) >= 0 ||
		c.subject.Token(0).Entry().Is(english.Gerund) && (english.IsArticle(c.subject.At(1)) || c.subject.Token(1).Kind == english.Quoted)
	c.precise = english.HasNumber(t.Words) || everyCase.In(t.Words) || first.Negated || len(english.Quantities(t.Words)) > 0
	return c
}

// judge says whether a sentence asks something of the product.
func judge(l *line, trees []english.Tree) fate {
	if len(trees) == 0 || slices.ContainsFunc(trees, func(t english.Tree) bool { return isFragment(&t, l.bullet) }) {
		return l.ifListed()
	}
	c := clauseOf(l, &trees[0])
	isChore := choreVerbs.Has(c.verb.Lemma) && !c.conditional && (c.verb.Passive || c.Mood == english.Imperative)
	switch {
	case l.form != sentenceForm && l.admitsForm():
		return wanted
	case l.form != sentenceForm:
		return l.ifListed()
	case projectThings.Has(c.subject.Head()), isChore && l.role != required:
		return ofWork
	case c.Mood == english.PastTense, c.verb.Perfect, c.verb.Progressive:
		return ofToday
	case describingVerb.Has(c.verb.Lemma) && c.modal != "can", c.modal == "would", c.modal == "might", c.modal == "could":
		return explanation
	case len(trees) == 1 && !isChore && l.admits(c):
		l.needsCompany = l.role == neutral && !c.subject.IsPerson() && (!l.demands || !isProduct(c.subject))
		return wanted
	}
	return l.ifListed()
}

func isFragment(t *english.Tree, inList bool) bool {
	return len(t.Predicates) == 0 || t.Mood == english.PresentTense && !isSurelyFinite(t) || t.Mood == english.PastTense && inList
}

// admitsForm reports a place where a line's form can be trusted. In a plan that speaks of code,
// a line in shorthand is about one module, which it does not name.
func (l *line) admitsForm() bool {
	if l.form == shorthandForm {
		return l.isPlain() || l.isListing() && l.criteria
	}
	return l.form == storyForm || l.role != background
}

// isListing reports a section that is there to list what the product does.
func (s section) isListing() bool { return s.role == required && !s.internal && !s.partial }

// isPlain reports a section about the product, in a plan that does not speak of code.
func (s section) isPlain() bool {
	return !s.technical && !s.partial && (s.role == neutral || s.role == required)
}

// admits reports a kind of sentence that is a requirement in this kind of section.
func (l *line) admits(c clause) bool {
	isPlain := l.isPlain() || l.role == goals && !l.technical
	isListed := l.isListing() && (!l.technical || l.criteria || l.inBrief)
	ofProduct := isProduct(c.subject)
	switch {
	case l.leansOnOthers(c):
		return false
	case c.subject.IsPerson() && !c.verb.Passive && (c.modal == "can" || c.modal == "may" || c.Words.Has("able")):
		return l.admitsAbility(c, isPlain)
	case c.Mood == english.Imperative || l.ordered:
		return l.admitsCommand(c, isListed)
	case c.modal == "must" || c.modal == "shall" || c.modal == "should":
		ofActor := c.modal != "should" && c.subject.At(0) == "the" && transform.MayAct(c.subject)
		return isListed || ofProduct && (l.isListing() || l.role == neutral && !l.internal && !l.partial) ||
			isPlain && (ofProduct || ofActor || c.conditional || c.precise || l.isQuality() || c.isRule(l))
	case c.modal == "can" || c.modal == "may":
		return c.modal == "can" && (isListed || isPlain) && english.HasNumber(c.Words)
	case l.role == goals:
		return isPlain && ofProduct
	}
	return l.admitsStatement(c, isListed)
}

// leansOnOthers reports a sentence for which its heading or the sentence before may hold a condition, or name its subject.
func (l *line) leansOnOthers(c clause) bool {
	lacksFault := l.ofFault && !l.demands && !faultAdjectives.In(c.Words) && !c.Words.Has("failed")
	pointsBack := l.follows && !l.demands && c.Words.Has("the", "any", "its") && !isProduct(c.subject) && c.subject.At(0) != "it"
	if c.conditional {
		return pointsBack && (l.technical || l.bullet)
	}
	return lacksFault || pointsBack || l.afterCase && !c.precise
}

// admitsStatement judges the present tense, which is both how people state requirements and how they describe things.
func (l *line) admitsStatement(c clause, isListed bool) bool {
	isWhole, ofProduct := c.conditional || english.HasNumber(c.Words) || c.isRule(l), isProduct(c.subject)
	isActive := !c.verb.Passive && (ofProduct || components.Has(c.subject.Head()) || c.subject.OpensWith("each", "every"))
	if l.criteria && !l.numbered && !c.conditional && !isActive && !remedies.Has(c.verb.Lemma) {
		return false // it holds in its story, on a page or for a thing that only that names
	}
	return isListed && (isWhole || ofProduct || !l.follows && (c.precise || l.bullet && !c.verb.Passive)) ||
		l.isPlain() && (isWhole || l.bullet && ofProduct)
}

// admitsAbility reports a place where "clerks can …" is a feature. It is one in any list but a journey, even a list of tasks.
func (l *line) admitsAbility(c clause, isPlain bool) bool {
	switch {
	case buildersRoles.Has(c.subject.Head()), programs.Has(c.subject.Head()), l.partial, l.role == background, l.role == journey,
		l.labelled && c.Predicates[0].Negated: // "Gap: clerks cannot see the postage"
		return false
	case l.isListing():
		return !l.follows || !l.labelled || l.inBrief
	}
	return l.bullet && !l.follows && c.modal != "may" && (!l.internal || l.inBrief) || isPlain && (l.bullet || !l.follows)
}

// isRule reports a passive that says for itself when it holds: "Unknown commands are rejected", "Claims without a receipt are returned".
func (c clause) isRule(l *line) bool {
	isNarrowed := len(c.Subject) > 1 && c.Subject[1].Kind == english.PP && !l.technical
	isOfKind := c.subject.Plural() && (remedies.Has(c.verb.Lemma) && !l.follows || isNarrowed)
	return c.verb.Passive && (isOfKind || faultAdjectives.Opens(c.subject) || everyCase.Opens(c.subject))
}

// admitsCommand tells an order to the product from one to its makers: only a running program does the work of its verb.
func (l *line) admitsCommand(c clause, isListed bool) bool {
	verb := c.verb.Lemma
	_, isFault := english.Fault(c.Words)
	switch {
	case !l.ordered && len(c.Openings) == 0 && !isCommand(l.words), !l.bullet && (!c.conditional || l.role != required && !isFault):
		return false
	case l.role == goals:
		return !l.technical && (verb == "allow" || ownVerbs.Value(verb) == "always")
	case c.conditional:
		return (isListed || l.isPlain()) && (isBehaviour(verb) && !choreVerbs.Has(verb) || len(c.Openings) > 0 && !l.technical)
	case platforms.Is(l.heading), (verb == "retry" || verb == "support") && !english.HasNumber(c.Words) && !c.Words.Has("once", "twice"):
		return false
	case isListed && ownVerbs.Value(verb) != "rule":
		return ownVerbs.Has(verb)
	}
	isOwn := ownVerbs.Has(verb) || isBehaviour(verb) && !choreVerbs.Has(verb) && english.Words(c.verb.Rest).OpensWith("each", "every")
	isRule := isOwn && c.precise && (!c.Words.Has("any", "only", "all") || english.HasNumber(c.Words)) ||
		l.ordered && c.Predicates[0].Negated && english.Quantities(c.Words) != nil
	return l.isPlain() && (ownVerbs.Value(verb) == "always" || isRule)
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
