package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	needsObject  = list("needs-object")
	outcomeWords = list("outcome")
	emptyVerbs   = list("empty-verb")
	hopeVerbs    = list("hope-verb")
	shownVerbs   = list("shown-verb")
	genericNouns = list("generic-noun")
	makersWork   = list("makers-work")
	danglers     = list("dangler")
	systemEvents = list("system-event")
	watching     = list("watching")
	checkable    = list("checkable")
	components   = list("component")
)

// standsAlone reports a frame that can be read away from the plan: it is short and whole, in plain words,
// about something that shows from outside, and leans on nothing around it.
func (r *reader) standsAlone(l *line, f *meaning.Frame) bool {
	const longest, longestDemand = 24, 40
	if l.form == writtenForm && (l.demands || isProduct(f.Actor) && f.Actions[0].Words.At(0) != "ensure") {
		return isWrittenWhole(l, f)
	}
	action := f.Response().Words.AsAction()
	if len(action) > longestDemand || len(action) > longest && !l.demands && l.form != storyForm || len(f.Conditions) > 2 {
		return false
	}
	var before words
	for i := range f.Conditions {
		c := &f.Conditions[i]
		if !l.isGiven(c) && !isFlag(c) &&
			(len(c.Words) > longest || !r.readsWell(l, c.Words.AsClause(), before) || !isWholeCondition(l, c)) {
			return false
		}
		before = join(before, c.Words)
	}
	if !isProduct(f.Actor) && !isPart(l, f.Actor) || !r.readsWell(l, action, before) {
		return false
	}
	if at := l.words.Index("when", "if"); at > 0 && l.words[:at].Has("and") && action.At(0) == "work" {
		return false // "work offline and sync when reconnected": the condition may be for the second alone
	}
	return r.isWholeAction(l, f) && (len(f.Conditions) > 0 || needsNoTrigger(l, f))
}

// isWrittenWhole holds a requirement that its author wrote to less: it is about the product, and says all that it has to.
func isWrittenWhole(l *line, f *meaning.Frame) bool {
	action := f.Response().Words
	isOfPart := !isProduct(f.Actor) || action.At(0) == "ensure"
	isOfMakers := isOfPart && l.numbered && plumbing.In(action) || makersWork.In(action) || action.At(0) == "use" ||
		slices.ContainsFunc(action, isCode)
	leans := danglers.In(action) || action.Has(arrow, ";", "=", "|") || slices.ContainsFunc(action, isReference) ||
		!l.demands && isSpliced(l, action.AsAction())
	isActor := isProduct(f.Actor) || f.Actor.At(0) == "the" && len(f.Actor) <= 5 && !leaningWords.In(f.Actor) && !emptyNouns.Is(f.Actor[1:])
	hasGap := slices.ContainsFunc(f.Conditions, func(c meaning.Condition) bool { return !l.isGiven(&c) && !isWholeCondition(l, &c) })
	return isActor && !isOfMakers && !leans && !hasGap && action.Token(0).Kind == english.Word &&
		(len(f.Conditions) > 0 || !lacksObject(action))
}

// isReference reports "FR2", and the "Q4" of "(rule: Q4)".
func isReference(t english.Token) bool { return isRequirementID(&t) || t.Depth > 0 && t.Lower == ":" }

// isGiven reports a condition that the line's place supplied, and not its words.
func (l *line) isGiven(c *meaning.Condition) bool {
	return slices.ContainsFunc(l.given, func(given meaning.Condition) bool { return meaning.Same(given.Words, c.Words) })
}

// isFlag reports "where `tail_mode` is enabled".
func isFlag(c *meaning.Condition) bool {
	return c.Kind == syntax.Where && len(c.Words) == 3 && c.Words[0].Kind == english.Quoted
}

// isPart reports a part of the product that its users know by this name: "the settings page", "the bot".
func isPart(l *line, actor words) bool {
	isNamed := len(actor) > 2 && components.Has(actor.Last()) || components.Value(actor.Last()) == "alone" ||
		l.words.Has("shall") || l.demands && !l.technical
	return actor.At(0) == "the" && len(actor) <= 4 && isNamed && !leaningWords.In(actor) &&
		!plumbing.In(actor) && (l.demands || l.isListing())
}

// isWholeCondition reports a clause of the author's with its own subject, verb and object.
func isWholeCondition(l *line, c *meaning.Condition) bool {
	w := c.Words
	verb, found := english.MainVerb(w)
	subject := words(verb.Subject)
	switch {
	case !found || len(subject) == 0 || watching.Has(verb.Lemma) && subject.IsPerson() ||
		w.Has("then") || w[0].Class == english.Preposition || w[0].Class == english.Pronoun && w.At(0) != "there":
		return false
	case w.Last() == "progress" && !l.words.Has("progress") && l.words.At(0) != "during",
		len(w) == 3 && w[1:].OpensWith("error", "failure", "click"):
		return false // "if an error occurs" does not say in what
	case len(verb.Rest) == 0 && (len(verb.Group) == 1 && isParticiple(&verb.Group[0]) || needsObject.Has(verb.Lemma) && subject.IsPerson()):
		return false // "if no match found"
	case w.At(0) == "the" && !w[0].Placed() && w.Token(1).Entry().Is(english.Gerund) && !w.Has("is", "are", "fails"):
		return false // "when switching sources"
	case subject.IsPerson() && !subject.Plural() && hasPlainVerb(verb.Rest): // "clicks Add and enter a name"
		return false
	case l.words.Has("unless") && w.Has("and", "or"), english.LowerAt(verb.Rest, 0) == "(" && subject.IsPerson():
		return false
	case l.form == shorthandForm:
		return true
	case len(verb.Rest) == 0 && specificIn(w) == 0 && !isProduct(subject) && !subject.OpensWith("a", "an"),
		isProduct(subject) && !subject[len(subject)-1].Placed() && !systemEvents.Has(verb.Lemma):
		return false // "if validation fails"; "on finishing a lesson" does not say who does
	}
	return c.Kind != syntax.While || !subject.IsPerson() || english.AspectOf(w) != english.Event && !english.HasNumber(w)
}

// hasPlainVerb reports an "and" or "or" before a verb without its "s".
func hasPlainVerb(w words) bool {
	at := w.Index("and", "or")
	verb, next := w.Token(at+1).Entry(), w.Token(at+2)
	return at >= 0 && verb.Is(english.Base) && verb.Verbiness() >= 2 &&
		(next.IsName() || next.Kind == english.Quoted || english.IsDeterminer(next.Lower))
}

// isWholeAction reports a verb for something that can be seen to happen, with its object.
func (r *reader) isWholeAction(l *line, f *meaning.Frame) bool {
	w := f.Response().Words
	w = w.From(verbIndex(w))
	switch verb, to := w.At(0), w.Index("to"); {
	case verb == "ensure":
		return w.At(1) == "that" && canBeEnsured(l, w[2:], len(f.Conditions) > 0)
	case (verb == "allow" || verb == "require") && to > 1:
		return r.isWholeAbility(l, w[to+1:])
	case verb == "be" || verb == "have" || verb == "contain" && isProduct(f.Actor):
		return l.demands && english.HasNumber(w) && !w.Has("able")
	case l.form == storyForm && verb != "provide" && ownVerbs.Value(verb) != "always" && !shownVerbs.Has(verb) &&
		!w.OpensWith("prevent", "work", "give"):
		return false // "I want the plugin to open a socket" is a wish about how it works
	case verb == "add":
		return w.Has("to") && len(f.Conditions) > 0 && !projectThings.In(w)
	case emptyVerbs.Has(verb) && (english.Quantities(w) == nil || verb == "maintain"), verb == "mark" && !w.Has("as", "the", "a", "it"),
		!isBehaviour(verb) && !l.demands && (len(f.Conditions) == 0 || l.technical):
		return false
	case verb == "provide" && w.Index("with") > 1 && w[1:w.Index("with")].IsPerson():
		return isControl(w[w.Index("with")+1:], len(f.Conditions) > 0)
	}
	return !lacksObject(w)
}

// isControl reports a thing that is wished for and can be pointed at: "a toggle on the settings page", or "an alert" under a condition.
func isControl(w words, hasCondition bool) bool {
	nodes := english.Chunk(w.AsNouns())
	if len(nodes) == 0 || !w.OpensWith("a", "an") && (!nodes[0].Words.Plural() || nodes[0].Words[0].Class != english.Noun) {
		return false
	}
	head := nodes[0].Words.Head()
	hasDetail := len(nodes) > 1 && (nodes[1].Kind == english.PP || nodes[1].Kind == english.Participial)
	return (components.Has(head) || widgets.Has(head)) && hasDetail || messageNouns.Has(head) && hasCondition
}

func lacksObject(w words) bool {
	isPhrasal := w.Opens("return", "to") || w.Opens("log", "in") || w.Opens("log", "out")
	hasNone := len(w) == 1 || w.Token(1).Class == english.Preposition && !english.HasNumber(w[:min(len(w), 4)])
	return needsObject.Has(w.At(0)) && !isPhrasal && hasNone ||
		w.Last() == "any" || w.Last() == "all" || w.Last() == "so" || strings.HasSuffix(w.Last(), "'s")
}

// isWholeAbility reports something that a person does with the product, and that names what it is done to.
func (r *reader) isWholeAbility(l *line, w words) bool {
	w = w.From(verbIndex(w))
	switch verb := w.At(0); {
	case len(w) == 0, hopeVerbs.Opens(w) && (hopeVerbs.Value(verb) != "gesture" || !w.Has("to")), verb == "allow", w.At(1) == "them",
		lacksObject(w) && verb != "log", w.Has("and", "or") && needsObject.Has(w.Last()):
		return false
	case verb == "see" && isParticiple(w.Token(len(w)-1)) && !w.Has("when", "who", "which", "what"): // "see late loans flagged"
		return false
	case verb == "log" || verb == "sign" || verb == "register":
		return true
	}
	const mostActions = 3
	w = w.AsAction()
	if l.labelled && !l.isListing() && specificIn(w[1:]) < 2 {
		return false // the label may say when
	}
	isNamed := specificIn(w[1:]) > 0 || !l.labelled && (l.form == storyForm && w[1:].Plural() || mentions(w, l.feature.Head()))
	actions := slices.DeleteFunc(english.SplitActions(w), func(action []english.Token) bool { return len(action) == 1 })
	return isNamed && len(actions) <= mostActions && !r.lacksArticle(english.Chunk(w))
}

// canBeEnsured reports a clause that a test can check: what a kind of thing holds, shows or takes.
func canBeEnsured(l *line, w words, hasCondition bool) bool {
	verb, found := english.MainVerb(w.AsClause())
	thing, rest := words(verb.Subject), words(verb.Rest)
	hasFigure := english.HasNumber(rest)
	switch {
	case !found || len(thing) == 0 || len(thing) > 8 || specificIn(thing) == 0 && !hasFigure && !hasCondition:
		return false
	case hasFigure && !l.demands && !hasCondition && thing.OpensWith("a", "an", "the") && !thing.Plural():
		return false // it tells of one thing, and may be an example
	case hasFigure:
		mayDescribe := verb.Lemma == "return" || verb.Lemma == "start" && !hasCondition || verb.Lemma == "have" && !l.demands
		return verb.Lemma == "be" || !mayDescribe && (isBehaviour(verb.Lemma) || thingVerbs.Has(verb.Lemma))
	case hasCondition && l.form == shorthandForm, verb.Negated && l.demands && !verb.Passive && !l.technical && len(rest) > 1:
		return true
	case verb.Lemma == "be":
		return checkable.Opens(rest) && !rest.Has("and") && (l.demands || len(l.given) > 0)
	}
	isOfKind := l.demands || l.form == storyForm || thing.OpensWith("each", "every")
	return isOfKind && !verb.Passive && thingVerbs.Value(verb.Lemma) == "seen" && len(rest) > 1
}

// needsNoTrigger reports a demand that holds at all times, and does not leave to its heading what it is about.
func needsNoTrigger(l *line, f *meaning.Frame) bool {
	action := f.Response()
	w := outsideBrackets(action.Words)
	w = w.From(verbIndex(w))
	verb, rest := w.At(0), w.From(1)
	switch {
	case outcomeWords.In(w) && !action.Negated && !w.Has("for", "on", "after", "before", "all", "every", "each", "allow"):
		return false
	case verb == "allow" && rest.Has("to"), verb == "work" && !l.labelled, l.form == storyForm, l.form == tableForm:
		return true
	case verb == "retry" && rest.Token(0).Class != english.Determiner && rest.Token(0).Class != english.Noun && !isParticiple(rest.Token(0)):
		return false
	case english.HasNumber(rest):
		return specificIn(rest) > 0 || l.form == shorthandForm && verb == "achieve"
	case shownVerbs.Has(verb) && isProduct(f.Actor) && l.feature != nil && !repeats(w, l.feature) && !l.demands && !l.criteria &&
		!rest.Has("each", "every"):
		return false // the heading says where it is shown
	}
	isRule := action.Negated || remedies.Has(verb) || everyCase.In(action.Words) || l.demands && len(rest) > 1
	return specificIn(rest) > 1 && len(rest) > 2 || specificIn(rest) > 0 && isRule
}

// specificIn counts the nouns that are not generic, and the words that narrow one that is: "sensitive fields".
func specificIn(w words) (n int) {
	for i := range w {
		_, _, isUnit := english.UnitNamed(w[i].Lower)
		isNoun := w[i].Class == english.Noun || w[i].Kind == english.Quoted
		narrows := (w[i].Class == english.Adjective || isParticiple(&w[i])) && w.Token(i+1).Class == english.Noun
		if (isNoun || narrows) && !isUnit && !genericNouns.Has(english.Singular(w[i].Lower)) {
			n++
		}
	}
	return n
}
