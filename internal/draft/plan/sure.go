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
	emptyNouns   = list("empty-noun")
	emptyVerbs   = list("empty-verb")
	hopeVerbs    = list("hope-verb")
	shownVerbs   = list("shown-verb")
	genericNouns = list("generic-noun")
	tasteWords   = list("taste")
	leaningWords = list("leaning")
	plumbing     = list("plumbing")
	watching     = list("watching")
	checkable    = list("checkable")
	bareNouns    = list("bare-noun")
	bareAfter    = list("before-bare-noun")
	components   = list("component")
)

// standsAlone reports a frame that can be read away from the plan: it is short and whole, in plain words,
// about something that shows from outside, and leans on nothing around it.
func (r *reader) standsAlone(l *line, f *meaning.Frame) bool {
	const longest, longestDemand = 24, 40
	action := f.Response().Words.AsAction()
	if len(action) > longestDemand || len(action) > longest && !l.demands || len(f.Conditions) > 2 {
		return false
	}
	var before words
	for i := range f.Conditions {
		c := &f.Conditions[i]
		if !l.isGiven(c) && !isFlag(c) && (len(c.Words) > longest || !r.readsWell(l, c.Words.AsClause(), before) || !isWholeCondition(l, c)) {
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
	isNamed := len(actor) > 2 && components.Has(actor.Last()) || components.Value(actor.Last()) == "alone" || l.words.Has("shall")
	return actor.At(0) == "the" && len(actor) <= 4 && isNamed && !leaningWords.In(actor) &&
		!plumbing.In(actor) && (l.demands || l.isListing())
}

// readsWell reports plain words with all their articles, of which none points outside the statement. before is the part of it so far.
func (r *reader) readsWell(l *line, w, before words) bool {
	if tasteWords.In(w) || !isPlain(l, w) || isSpliced(l, w) {
		return false
	}
	isSeen := !plumbing.In(w) || l.words.Has("shall") && !l.technical
	return isSeen && (l.form == shorthandForm || !leaningWords.In(w) && !pointsOutside(l, w, before) && !r.lacksArticle(english.Chunk(w)))
}

// isPlain reports words without a programmer's names, a sign or a remark in brackets.
func isPlain(l *line, w words) bool {
	for i := range w {
		switch t := &w[i]; {
		case t.Lower == "(" && !isGloss(w[i+1:]),
			t.Kind == english.Punct && !strings.ContainsAny(t.Lower, ",()%$€£'°") && (t.Lower != "/" || w.Token(i-1).Kind != english.Number) && (t.Lower != ":" || !l.demands || i < 2),
			t.Kind == english.Word && t.Depth == 0 && (strings.Contains(t.Text, "_") && !l.words.Has("shall") || isVerbPair(t) && i < 2),
			t.Text[0] == '`' && l.form != shorthandForm && l.form != tableForm && strings.IndexAny(t.Text, "-.") != 1,
			l.form != tableForm && strings.Count(t.Text, "/") > 1 && t.Text[0] == '/', isRequirementID(t), t.Lower == "section" && w.Token(i+1).Kind == english.Number,
			t.Kind == english.Quoted && strings.ContainsAny(t.Text[max(len(t.Text)-4, 0):], ",") || strings.ContainsAny(t.Text, "[{<"):
			return false
		}
	}
	return true
}

// isVerbPair reports "add/remove".
func isVerbPair(t *english.Token) bool {
	first, second, ok := strings.Cut(t.Lower, "/")
	return ok && english.Lookup(first).Is(english.Base) && english.Lookup(second).Is(english.Base)
}

// isGloss reports brackets that only list things or spell one out: "(name, date, size)", "(PDF)". It is given what follows the first.
func isGloss(w words) bool {
	const longest = 16
	end := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == ")" })
	if end < 1 || end > longest {
		return false
	}
	text := w[:end].String()
	isList := strings.Contains(text, ",") || strings.Contains(text, " or ")
	isName := end == 1 && english.IsAcronym(text) || text[0] == '.' || end <= 4 && english.HasNumber(w[:end]) && !w[0].Capitalised()
	return (isList || isName) && !slices.ContainsFunc(w[:end], isRemark)
}

// isRemark reports a token that makes a sentence or a formula of what stands in brackets.
func isRemark(t english.Token) bool {
	if t.Kind == english.Punct {
		return !strings.ContainsAny(t.Lower, ",.%$")
	}
	e := t.Entry()
	isVerb := e.Can(english.Auxiliary) || t.Force() != english.NotModal || e.Is(english.Third) && !e.Can(english.Noun)
	return t.Kind == english.Word && (isVerb || english.IsNegation(&t) || isID(t) && strings.Contains(t.Text, "-"))
}

// isSpliced reports a comma that no "and" or "or" follows, and a verb in the third person after a plain one.
func isSpliced(l *line, w words) bool {
	open := false
	for i := range w {
		switch next := w.Token(i + 1); {
		case w[i].Depth > 0, i > 1 && english.IsArticle(w.At(i-2)) && w[i-1].Class == english.Adjective: // "a unique, short link"
		case w[i].Lower == ",":
			open = !w[i+1:].OpensWith("up", "including", "such", "with") && !(l.demands && next.Entry().Is(english.Gerund))
		case english.IsConjunction(w[i].Lower):
			if open = false; w[0].Form == english.Base && w[0].Class == english.Verb && w.At(0) != "ensure" && isSubjectless(w[i+1:]) ||
				next.Force() != english.NotModal {
				return true
			}
		}
	}
	return open
}

// pointsOutside reports "the result" or "their list", where the words before it do not say which or whose.
func pointsOutside(l *line, w, before words) bool {
	hasOwner := len(before) > 0
	for i := range w {
		switch t, after := &w[i], w.Token(i+2); {
		case (t.Lower == "the" || t.Lower == "each") && emptyNouns.Has(english.Singular(w.At(i+1))):
			isNamed := after.Class == english.Noun || w.From(i+2).OpensWith("of", "that", "for") ||
				mentions(join(before, w[:i]), w.At(i+1)) || l.feature.Head() == w.At(i+1) && !l.technical && !l.criteria
			if !isNamed {
				return true
			}
		case t.Lower == "the" && !t.Placed() && w.At(i+2) == "file",
			t.Lower == "it" && i == 1 && before.Has("of"), t.Lower == "that" && w.Token(i-1).Class == english.Preposition,
			t.Lower == "both" && !w.Has("and"):
			return true
		case (t.Lower == "their" || t.Lower == "they" || t.Lower == "them") && !hasOwner:
			return true
		case t.Entry().Is(english.Plural) || w[i:i+1].IsPerson() || t.Lower == "to":
			hasOwner = true
		}
	}
	return false
}

func mentions(w words, noun string) bool {
	noun = english.Singular(noun)
	return slices.ContainsFunc(w, func(t english.Token) bool { return english.Singular(t.Lower) == noun })
}

// lacksArticle reports a bare singular that can be counted, outside a list.
func (r *reader) lacksArticle(nodes []node) bool {
	for i, n := range nodes {
		isListed := i > 0 && nodes[i-1].Kind == english.Coordinator ||
			i+2 < len(nodes) && nodes[i+1].Kind == english.Coordinator && nodes[i+2].Kind != english.VG
		switch w := n.Body(); {
		case n.Kind == english.Parenthetical, n.Opener().Last() == "to" && w.Token(0).Entry().Verbiness() >= 2:
		case n.Kind == english.Participial && n.Lead > 0 && isParticiple(w.Token(0)) && isBare(nounsOf(w)): // "with embedded viewer"
			return true
		case n.Kind != english.NP && n.Kind != english.PP:
			if r.lacksArticle(n.Parts) {
				return true
			}
		case isListed || bareAfter.Has(n.Opener().Last()) || bareAfter.Is(n.Words):
		case isBare(w) && r.needsArticle(w, n.Kind == english.NP), strings.HasSuffix(w.At(0), "'s") && !w[0].Capitalised() && !bareNouns.Has(w.At(0)),
			len(w) == 2 && w[0].IsName() && (widgets.Has(w.At(1)) || n.Kind == english.PP && isBare(w[1:]) && r.needsArticle(w[1:], false)),
			len(w) == 1 && w[0].Capitalised() && components.Has(w.At(0)), w.OpensWith("next", "last", "maximum", "minimum"):
			return true
		}
	}
	return false
}

// needsArticle judges a bare singular. A subject or an object needs one unless it is known not to.
func (r *reader) needsArticle(w words, isArgument bool) bool {
	noun := w.At(w.HeadIndex())
	isCounted := english.IsCountNoun(noun) || widgets.Has(noun) || components.Has(noun)
	if bareNouns.Has(noun) || english.IsMassNoun(noun) {
		return false
	}
	endings := []string{"ion", "ity", "ing", "ment", "ance", "ence", "ness", "cy", "age"}
	if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) }) {
		return isCounted || isArgument && (w.Has("of") || r.counted[english.PluralOf(noun)] && len(w) == 1)
	}
	return isArgument || isCounted || r.counted[english.PluralOf(noun)] || w[0].Class == english.Adjective || isParticiple(&w[0])
}

// isBare reports a singular with no determiner, which is no name.
func isBare(w words) bool {
	head := w.HeadIndex()
	if len(w) == 0 || w.OpensWith("only", "enough") || w.Plural() || w[head].Entry().Is(english.Plural) || w[0].Capitalised() ||
		w[head].Text != w[head].Lower && !widgets.Has(w.At(head)) {
		return false
	}
	return !slices.ContainsFunc(w[:head+1], func(t english.Token) bool {
		return t.Class > english.Adjective || t.Kind != english.Word || strings.Contains(t.Text, "_") || strings.HasSuffix(t.Lower, "'s")
	})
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
	case l.words.Has("unless") && w.Has("and", "or"):
		return false
	case l.form == shorthandForm:
		return true
	case len(verb.Rest) == 0 && specificIn(w) == 0 && !isProduct(subject) && !subject.OpensWith("a", "an"), isProduct(subject) && !subject[len(subject)-1].Placed() && !systemEvents.Has(verb.Lemma):
		return false // "if validation fails"; "on finishing a lesson" does not say who does
	}
	return c.Kind != syntax.While || !subject.IsPerson() || english.AspectOf(w) != english.Event && !english.HasNumber(w)
}

var systemEvents = list("system-event")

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
	case emptyVerbs.Has(verb) && (english.Quantities(w) == nil || verb == "maintain") && (verb != "add" || !w.Has("to") || len(f.Conditions) == 0 || projectThings.In(w)),
		!isBehaviour(verb) && !l.demands && (len(f.Conditions) == 0 || l.technical), verb == "mark" && !w.Has("as", "the", "a", "it"):
		return false
	case verb == "provide" && w.Index("with") > 1 && w[1:w.Index("with")].IsPerson(): // a wish for a thing
		thing := english.Chunk(w[w.Index("with")+1:].AsNouns())
		head := thing[0].Words.Head()
		isControl := (components.Has(head) || widgets.Has(head)) && len(thing) > 1 && (thing[1].Kind == english.PP || thing[1].Kind == english.Participial)
		return thing[0].Words.OpensWith("a", "an") && (isControl || messageNouns.Has(head) && len(f.Conditions) > 0)
	}
	return !lacksObject(w)
}

func lacksObject(w words) bool {
	isPhrasal := w.Opens("return", "to") || w.Opens("log", "in") || w.Opens("log", "out")
	return needsObject.Has(w.At(0)) && !isPhrasal && (len(w) == 1 || w[1].Class == english.Preposition && !english.HasNumber(w[:min(len(w), 4)])) ||
		w.Last() == "any" || w.Last() == "all" || strings.HasSuffix(w.Last(), "'s")
}

// isWholeAbility reports something that a person does with the product, and that names what it is done to.
func (r *reader) isWholeAbility(l *line, w words) bool {
	w = w.From(verbIndex(w))
	switch verb := w.At(0); {
	case len(w) == 0, hopeVerbs.Opens(w), verb == "allow", w.At(1) == "them", lacksObject(w) && verb != "log", w.Has("and", "or") && needsObject.Has(w.Last()):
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
		return verb.Lemma == "be" || verb.Lemma != "return" && (verb.Lemma != "start" || hasCondition) && (verb.Lemma != "have" || l.demands) && (isBehaviour(verb.Lemma) || thingVerbs.Has(verb.Lemma))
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
	case english.HasNumber(rest):
		return specificIn(rest) > 0 || l.form == shorthandForm && verb == "achieve"
	case shownVerbs.Has(verb) && isProduct(f.Actor) && l.feature != nil && !repeats(w, l.feature) && !l.demands && !l.criteria &&
		!rest.Has("each", "every"):
		return false // the heading says where it is shown
	}
	return specificIn(rest) > 1 && len(rest) > 2 || specificIn(rest) > 0 && (action.Negated || remedies.Has(verb) || everyCase.In(action.Words) || l.demands && len(rest) > 1)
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
