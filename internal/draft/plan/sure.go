package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	needsObject   = list("needs-object")
	outcomeWords  = list("outcome")
	intransitive  = list("intransitive")
	emptyNouns    = list("empty-noun")
	hopeVerbs     = list("hope-verb")
	systemEvents  = list("system-event")
	unnamedFaults = list("unnamed-fault")
	genericNouns  = list("generic-noun")
	tasteWords    = list("taste")
)

// isSure reports a frame of a kind that reads well away from the plan: short, in plain words, and leaning on nothing around it.
func isSure(l *line, f *meaning.Frame) bool {
	const longest, longestDemand = 24, 60
	action := f.Response()
	if len(action.Words) > longestDemand || len(action.Words) > longest && !l.demands {
		return false
	}
	if len(f.Conditions) == 1 && unnamedFaults.Is(f.Conditions[0].Words) {
		return false
	}
	size := 0
	for i := range f.Conditions {
		if size += len(f.Conditions[i].Words); size > longest || l.sure && action.Words.At(1) == "and" {
			return false
		}
		c := &f.Conditions[i]
		isGuessed := c.Words.Last() == "progress" && !l.words.Has("progress") && l.words.At(0) != "during" // "… during migration"
		if isGuessed || !isPlain(l, c.Words) || !l.isGiven(c) && !isWholeCondition(c, i == 0) {
			return false
		}
	}
	if at := l.words.Index("when", "if"); at > 0 && intransitive.Has(action.Words.At(0)) && l.words[:at].Has("and") {
		return false // "work offline and sync when reconnected": the condition is for the second alone
	}
	isTestable := l.isQuality() || !tasteWords.In(action.Words)
	return isTestable && isPlain(l, action.Words) && isWholeAction(action.Words) && (len(f.Conditions) > 0 || needsNoTrigger(l, f))
}

// isGiven reports a condition that the line's place supplied, and not its words.
func (l *line) isGiven(c *meaning.Condition) bool {
	return slices.ContainsFunc(l.given, func(given meaning.Condition) bool { return meaning.Same(given.Words, c.Words) })
}

// isPlain reports words without a programmer's names, a sign or a remark in brackets.
// An author who says "must" is held to less, since they meant those very words.
func isPlain(l *line, w words) bool {
	for i := range w {
		switch t := &w[i]; {
		case t.Lower == "(" && !isGloss(w[i+1:]) && (!l.demands || !isAside(w[i+1:])):
			return false
		case t.Kind == english.Punct && !strings.ContainsAny(t.Lower, ",()%$€£/-–'°") && (t.Lower != ":" || !l.demands) && !l.sure:
			return false
		case t.Kind == english.Word && t.Depth == 0 && !l.demands && (strings.Contains(t.Text, "_") || isVerbPair(t) && i < 2),
			t.Text[0] == '`' && !l.demands && !l.sure && !l.criteria && !english.IsClause(w),
			isRequirementID(t), t.Lower == "section" && w.Token(i+1).Kind == english.Number,
			strings.HasSuffix(t.Lower, "eable") && !t.Entry().Known(),
			t.Kind == english.Quoted && strings.ContainsAny(t.Text[max(len(t.Text)-4, 0):], ","):
			return false
		}
	}
	return true
}

// isGloss reports brackets that only list things or spell one out: "(name, date, size)", "(PDF)". It is given what follows the first.
func isGloss(w words) bool {
	const longest = 16
	end := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == ")" })
	if end < 1 || end > longest {
		return false
	}
	text := w[:end].String()
	isList := strings.ContainsAny(text, ",/") || strings.Contains(text, " or ") || strings.Contains(text, " and ")
	isName := end <= 3 && (text != strings.ToLower(text) || english.HasNumber(w[:end]) && w.At(end-1) != "hours" || text[0] == '.')
	return (isList || isName || text == "s") && !slices.ContainsFunc(w[:end], isRemark)
}

// isAside reports a few words in brackets, which an author who says "must" may keep. It is given what follows the first.
func isAside(w words) bool {
	const longest = 6
	end := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == ")" })
	return end > 0 && end <= longest && w.At(0) != "see" && !slices.ContainsFunc(w[:end], isRemark)
}

// isRemark reports a token that makes a sentence or a formula of what stands in brackets.
func isRemark(t english.Token) bool {
	if t.Kind == english.Punct {
		return !strings.ContainsAny(t.Lower, ",.%$/-–")
	}
	e := t.Entry()
	isVerb := e.Can(english.Auxiliary) || t.Force() != english.NotModal || e.Is(english.Third) && !e.Can(english.Noun)
	return t.Kind == english.Word && (isVerb || english.IsNegation(&t) || isID(t) && strings.Contains(t.Text, "-"))
}

// isWholeCondition reports a clause with its own subject, verb and object.
func isWholeCondition(c *meaning.Condition, isFirst bool) bool {
	w := c.Words
	verb, found := english.MainVerb(w)
	first := w.Token(0)
	switch {
	case !found || len(verb.Subject) == 0 || w.Has("then") || first.Class == english.Preposition:
		return false
	case first.Class == english.Pronoun && isFirst && first.Lower != "there":
		return false
	case !first.Placed() && w.Token(1).Entry().Is(english.Gerund) && !w.Has("is", "are", "fails"): // "when switching sources"
		return false
	case len(verb.Subject) == 1 && isAbstract(first.Lower) && verb.Lemma == "fail": // which validation?
		return false
	case len(verb.Group) == 1 && len(verb.Rest) == 0 && (isParticiple(&verb.Group[0]) && verb.Group[0].Placed() || // "if no match found"
		needsObject.Has(verb.Lemma) && words(verb.Subject).IsPerson()):
		return false
	case isProduct(verb.Subject) && !verb.Subject[len(verb.Subject)-1].Placed() && !systemEvents.Has(verb.Lemma), verb.Lemma == "base":
		return false // "on finishing a lesson" does not say who does
	case c.Kind == syntax.While && english.HasNumber(w) && words(verb.Subject).IsPerson():
		return false // an example
	case w.At(len(w)-2) == "the" && emptyNouns.Has(w.Last()) && w.Has("clicks", "taps"): // which button?
		return false
	}
	return c.Kind != syntax.While || !words(verb.Subject).IsPerson() || english.AspectOf(w) != english.Event
}

// isWholeAction reports a verb with its object, and nothing after it that only a sentence of its own could have.
func isWholeAction(w words) bool {
	if w.At(0) == "ensure" {
		return true // ensured has judged it
	}
	if w.At(0) == "optionally" || w.At(0) == "let" {
		return false
	}
	if w = w.From(verbIndex(w)); w.Token(0).Kind != english.Word || w.At(1) == "/" {
		return false
	}
	if to := w.Index("to"); w.At(0) == "allow" && to > 1 {
		if w = w[to+1:]; w.At(0) == "allow" || hopeVerbs.Opens(w.From(verbIndex(w))) || w.At(verbIndex(w)+1) == "them" ||
			w.Token(1).Kind == english.Quoted && w.Has("and") {
			return false
		}
	}
	for i := range w {
		next := w.Token(i + 1)
		if w[i].Depth == 0 && english.IsConjunction(w[i].Lower) && (next.Lower == "will" || next.Lower == "has" || next.Lower == "is") {
			return false
		}
	}
	if w.At(0) == "handle" && !english.HasNumber(w) ||
		w.At(0) == "see" && isParticiple(w.Token(len(w)-1)) && !w.Has("when", "who", "which", "what") {
		return false
	}
	lacksObject := needsObject.Has(w.At(0)) && !w.Opens("return", "to") && !w.Opens("log", "in") && !w.Opens("log", "out") &&
		(len(w) == 1 || w[1].Class == english.Preposition && !english.HasNumber(w[:min(len(w), 4)]) &&
			(w.At(1) != "for" || !inspections.Has(w.At(0))))
	endsShort := (w.Last() == "any" || w.Last() == "some" || w.Last() == "all") && w.Token(len(w)-2).Entry().Is(english.Base) ||
		needsObject.Has(w.Last()) && english.IsConjunction(w.At(len(w)-2)) && len(w) == 3
	return !lacksObject && !endsShort && (w.At(0) != "provide" || !isMisreadWish(w))
}

// needsNoTrigger reports a demand that holds at all times, and names what it is about.
func needsNoTrigger(l *line, f *meaning.Frame) bool {
	const fewest = 3
	action := f.Actions[0]
	w := action.Words
	switch {
	case len(w) < fewest && (!l.demands || listingVerbs.Has(w.At(0))) && !action.Negated, len(w) < 2, w.Opens("be", "able") && len(w) < 5:
		return false
	case w[1].Entry().Likeliest() == english.Preposition && !intransitive.Has(w.At(0)) && isProduct(f.Actor) && !english.HasNumber(w):
		return false
	case outcomeWords.In(w) && !action.Negated && !w.Has("for", "on", "after", "before", "when", "if", "all", "every", "each", "allow"):
		return false
	}
	return (isSpecific(l, action) || !isProduct(f.Actor) && len(w) > 2) && !pointsBack(w, l.feature) &&
		(w.At(0) != "return" || l.demands || w.Has("to"))
}

// pointsBack reports "the result" or "their list", where neither the words before it nor the heading say which or whose.
func pointsBack(w, heading words) bool {
	hasOwner := false
	for i := range w {
		switch t, after := &w[i], w.Token(i+2); {
		case heading.Has(w.At(i + 1)):
		case t.Lower == "the" && emptyNouns.Has(w.At(i+1)) && after.Class != english.Noun && after.Lower != "of" && after.Lower != "that":
			return true
		case t.Lower == "that" && w.Token(i-1).Class == english.Preposition, t.Lower == "both" && !w.Has("and"),
			t.Lower == "another" && w.At(i+1) == "one", t.Lower == "the" && w.At(i+1) == "new" && w.At(0) != "allow":
			return true
		case (t.Lower == "their" || t.Lower == "they" || t.Lower == "them") && !hasOwner:
			return true
		case t.Entry().Is(english.Plural) || w[i:i+1].IsPerson() || t.Lower == "to":
			hasOwner = true
		}
	}
	return false
}

// isMisreadWish reports "provide the user with the app to work offline", whose wish was for a behaviour and not for a thing.
func isMisreadWish(action words) bool {
	with := action.Index("with")
	if with < 2 || !action[1:with].IsPerson() {
		return false
	}
	thing := action[with+1:]
	return len(thing) < 2 || slices.ContainsFunc(english.Chunk(thing.AsNouns()), func(n node) bool {
		return (n.Kind == english.Infinitive || n.Kind == english.Participial) && thing.At(0) != "a" && thing.At(0) != "an"
	})
}

// isVerbPair reports "add/remove".
func isVerbPair(t *english.Token) bool {
	first, second, ok := strings.Cut(t.Lower, "/")
	return ok && english.Lookup(first).Is(english.Base) && english.Lookup(second).Is(english.Base)
}

// isSpecific reports a response that names what it is about, and does not leave that to its heading: "track patterns over time".
func isSpecific(l *line, action meaning.Action) bool {
	w := outsideBrackets(action.Words)
	if w.At(0) == "allow" && w.Has("to") {
		w = w[w.Index("to")+1:]
		isIndirect := w.Has("by", "based") && w.Index("by", "based") <= 3 && w.Token(w.Index("by", "based")-1).Class != english.Noun
		return !isIndirect || specificIn(w.From(1)) > 0
	}
	verb, rest := w.At(verbIndex(w)), w.From(verbIndex(w)+1)
	switch {
	case isStory(l.words), l.isQuality() && !listingVerbs.Has(verb), action.Negated, rest.At(0) == "that", intransitive.Has(verb):
		return true
	case verb == "keep" || verb == "limit":
		return specificIn(rest) > 0
	case verb == "provide" && !l.demands:
		return specificIn(rest) > 1
	case english.HasNumber(rest) || everyCase.In(rest):
		return true
	}
	isBare := !l.demands && !rest.Has("a", "an", "the") && len(rest) <= 2 && listingVerbs.Has(verb) // "show suggestions"
	return specificIn(rest) > 1 || specificIn(rest) > 0 && !isBare
}

// specificIn counts the nouns that are not generic, and the words that narrow one that is: "sensitive fields".
func specificIn(w words) (n int) {
	for i := range w {
		_, _, isUnit := english.UnitNamed(w[i].Lower)
		isNoun := w[i].Class == english.Noun || w[i].Kind == english.Quoted
		narrows := (w[i].Class == english.Adjective || isParticiple(&w[i])) && w.Token(i+1).Class == english.Noun && w.At(i+1) != "modes"
		if (isNoun || narrows) && !isUnit && !genericNouns.Has(english.Singular(w[i].Lower)) {
			n++
		}
	}
	return n
}
