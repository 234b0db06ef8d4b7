package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	exampleWords  = list("example-word")
	controlVerbs  = list("control-verb")
	relatingWords = list("relating")
	withOn        = list("verb-with-on")
	topicNouns    = list("topic")
	tellingVerbs  = list("telling")
	particulars   = list("particular")
)

// firstCondition returns the index of the first phrase that is a clause of condition, or -1.
func firstCondition(parts []node) int {
	return slices.IndexFunc(parts, func(n node) bool { return cueOf(n) != "" && cueOf(n) != "until" })
}

const wholeOrBeside = "is %s the condition of the whole requirement, or only of the words beside it?"

// trailingConditions moves the conditions that follow the verb to the front.
func (s *Sentence) trailingConditions(d *demand) {
	shared := d.tied || slices.ContainsFunc(s.demands, func(next *demand) bool { return next.before == d && next.tied })
	if at := firstCondition(d.parts); shared && at >= 0 && !s.unparsed {
		s.doubt(Ambiguous, "which of the actions does %s hold for?", quote(d.parts[at].Words))
	}
	if !shared && !s.unparsed {
		d.parts = s.liftFrom(d, d.parts, d.verb())
	}
	if inner := bracketedCondition(english.WordsOf(d.parts)); inner != nil && len(s.Doubts) == 0 && !s.mending {
		s.doubt(Ambiguous, wholeOrBeside, quote(inner))
	}
}

// liftFrom takes the conditions out of a verb's phrases. It looks inside an infinitive only after a verb such as "allow".
func (s *Sentence) liftFrom(d *demand, parts []node, verb string) []node {
	var kept []node
	doubts := len(s.Doubts)
	parts = withWholeEvent(parts)
	for i := 0; i < len(parts); i++ {
		n := parts[i]
		switch {
		case len(s.Doubts) > doubts: // no condition moves past one that stays
		case n.Kind == english.Infinitive && i == len(parts)-1 &&
			(controlVerbs.Has(verb) && i == d.verbAt()+2 || verb != "" && (d.opensAbility(i) || abilityNouns.Has(parts[i-1].Words.Last()))),
			n.Kind == english.Participial && len(n.Parts) == 2 && (verb == "keep" || verb == "leave"):
			n.Parts = s.liftFrom(d, n.Parts, "")
			n.Words = join(n.Opener(), english.WordsOf(n.Parts))
		case n.Kind == english.Adverbial || n.Kind == english.PP || n.Kind == english.Participial && n.Lead > 0:
			if end, left := s.lift(d, parts, i); end > i {
				for len(kept) > 0 && kept[len(kept)-1].Kind == english.Coordinator {
					kept = kept[:len(kept)-1]
				}
				kept, i = append(kept, left...), end-1
				continue
			}
		}
		switch {
		case len(s.Doubts) > doubts, s.mending:
		case namesEvent(n, verb) && (n.Words.At(0) != "after" || !d.negated && !d.grantsAbility()):
			s.doubt(Ambiguous, "which event is meant by %s?", quote(n.Words))
		case i == len(parts)-1 && n.Words.At(0) == "during" && !english.WordsOf(kept).Has("even") && len(english.Quantities(n.Words)) == 0:
			s.doubt(Ambiguous, "which state is meant by %s?", quote(n.Words))
		}
		if inner := nestedCondition(n); inner != nil && !s.mending {
			s.doubt(Ambiguous, "is %s the condition of the whole requirement, or only of %s?", quote(inner),
				quote(n.Words[:len(n.Words)-len(inner)]))
		}
		kept = append(kept, n)
	}
	return kept
}

// withWholeEvent makes one phrase of a closing "upon login or registration".
func withWholeEvent(parts []node) []node {
	at := len(parts) - 3
	if at < 0 || parts[at].Kind != english.PP || !parts[at].Words.OpensWith("on", "upon") || parts[at+1].Words.String() != "or" ||
		parts[at+2].Kind != english.NP || parts[at+2].Words[0].Class == english.Determiner {
		return parts
	}
	whole := parts[at]
	whole.Words = english.WordsOf(parts[at:])
	return append(parts[:at:at], whole)
}

// nestedCondition returns a condition that closes a phrase with a verb of its own, and so may belong to either verb.
func nestedCondition(n node) words {
	if n.Kind == english.Adverbial || len(n.Parts) == 0 {
		return nil
	}
	last := n.Parts[len(n.Parts)-1]
	if cue := cueOf(last); cue != "" && cue != "until" && cue != "event" && !english.IsEscape(join(say("x"), last.Words), last.Lead) {
		return last.Words
	}
	if n.Kind == english.Participial && namesEvent(last, "") {
		return last.Words
	}
	return nestedCondition(last)
}

// lift makes a condition of parts[i], with the phrases that go with it. It returns where those end, and what stays of them.
func (s *Sentence) lift(d *demand, parts []node, i int) (end int, left []node) {
	n, end := parts[i], i+1
	if n.Kind == english.PP {
		if trigger, ok := s.deadlineTrigger(d, parts[i:]); ok {
			return len(parts), []node{trigger}
		}
		for end < len(parts) && parts[end].Kind == english.PP && len(n.Body()) > 0 && takesPhrase(n, parts[end]) {
			n.Words, end = join(n.Words, parts[end].Words), end+1
		}
	}
	if question, stays := s.hindrance(n, parts[:i], parts[end:]); stays {
		if question != "" {
			s.doubt(Ambiguous, question, quote(n.Words))
		}
		return i, nil
	}
	c, ok := s.conditionOf(d, n, false)
	if !ok || c.cue == "event" && n.Opener().At(0) == "after" && (d.negated || d.grantsAbility()) {
		return i, nil
	}
	if refersBack(c.Words, english.WordsOf(parts[:i])) {
		s.doubt(Ambiguous, "%s speaks of a thing that the response brings in; how should the condition name it?", quote(n.Words))
		return i, nil
	}
	for _, c := range s.splitCondition(d, c, n) {
		d.add(c, "")
	}
	return end, nil
}

// hindrance reports whether a phrase has to stay between its neighbours, with the question to ask about it, if any.
func (s *Sentence) hindrance(n node, before, after []node) (question string, stays bool) {
	cue, said := cueOf(n), english.WordsOf(before)
	follows := len(before) > 0 && before[len(before)-1].Kind == english.Coordinator && said.Last() != ","
	isInside := len(after) > 0 && (after[0].Kind != english.Enumeration || s.mending) && cueOf(after[0]) == ""
	isContrast := n.Words.At(0) == "while" && said.Last() == "," // ", while the dryer heats"
	switch {
	case cue == "only" || cue != "" && (said.Last() == "only" || said.At(0) == "only"):
		return "does %s also demand the action, or only forbid it at other times?", true
	case (isInside || follows) && (cue == "" || cue == "until"), said.Last() == "even":
		return "", true
	case isInside || follows, cue != "" && (said.Last() == "i.e." || said.Last() == "e.g."):
		return "which words does %s hold for?", true
	case n.Kind == english.Adverbial && (len(after) > 0 && n.Body().Has("these", "following") || isContrast || nestedIn(n)):
		return "is %s one condition, and of the whole requirement?", true
	case cue != "" && (len(before) > 0 && mayOwnClause(before) || s.mending && mayOutrun(n) || endsInRemark(n.Words)):
		return wholeOrBeside, true
	}
	return "", false
}

// bracketedCondition returns the clause in "(if the user has an address)".
func bracketedCondition(w words) words {
	for i := range w {
		if w.At(i) != "(" || !slices.Contains([]string{"if", "when", "while", "unless"}, w.At(i+1)) {
			continue
		}
		if end := slices.IndexFunc(w[i:], func(t english.Token) bool { return t.Lower == ")" }); end > 3 {
			return w[i+1 : i+end]
		}
	}
	return nil
}

// endsInRemark reports closing brackets with more in them than a name, a figure or an example.
func endsInRemark(w words) bool {
	open := 0
	for i := range w {
		if w[i].Lower == "(" {
			open = i
		}
	}
	return w.Last() == ")" && len(w)-open > 5 && !exampleWords.In(w[open:])
}

// namesEvent reports "upon …", and "on" or "at" with a noun that happens.
func namesEvent(n node, verb string) bool {
	if n.Kind != english.PP || len(n.Body()) == 0 || placingVerbs.Has(verb) && verb != "display" && verb != "show" || withOn.Has(verb) {
		return false
	}
	body := n.Body()
	_, isFault := english.Fault(body)
	happens := isFault || isAct(body.Head()) || outcomeWords.Has(withoutArticle(body).At(0))
	switch m, _ := phraseCues.At(n.Words, 0); n.Words.At(0) {
	case "upon":
		return true
	case "on":
		return happens && body.At(0) != "the"
	case "at":
		return isAct(body.Head()) && body.Token(0).Class != english.Determiner && !body.Plural()
	case "after":
		return (happens || body[0].Class == english.Noun) && verb != "" && len(english.Quantities(body)) == 0 && !stativeVerbs.Has(verb)
	default:
		return m.Label == "fault"
	}
}

// mayOutrun reports a clause whose last words may be the response's again: an aside, a verb after "and", a second condition or a "for"
// phrase.
func mayOutrun(n node) bool {
	for i := range n.Words {
		if next := n.Words.Token(i + 1).Entry(); n.Words[i].Lower == "and" && next.Is(english.Base) && !next.Is(english.Participle) {
			return true
		}
	}
	return slices.ContainsFunc(n.Parts, func(inner node) bool {
		return cueOf(inner) != "" || inner.Kind == english.Parenthetical ||
			inner.Words.At(0) == "for" && len(english.Quantities(inner.Words)) == 0
	})
}

// mayOwnClause reports phrases that a condition after them may belong to: "test the behaviour when …", "allow turning on the fan when …".
func mayOwnClause(parts []node) bool {
	last, w := parts[len(parts)-1], english.WordsOf(parts)
	isForOne := last.Kind == english.PP && (last.Words.Opens("for", "a") || last.Words.Opens("for", "an")) && len(english.Quantities(last.Words)) == 0
	isAfterthought := false // "…, with a prompt when it is unclear", "work offline and sync when …"
	for i := 1; i < len(parts); i++ {
		isAfterthought = isAfterthought || parts[i-1].Words.Last() == "," && parts[i].Words.At(0) == "with" ||
			parts[i-1].Kind == english.Coordinator && len(parts[i].Words) == 1 && parts[i].Words[0].Entry().Verbiness() >= 2 && i > 1 &&
				parts[i-2].Kind != english.VG && parts[i-2].Kind != english.NP
	}
	endsInTopic := last.Kind <= english.PP && topicNouns.Has(last.Body().Head())
	return isForOne || isAfterthought || endsInTopic || tellingVerbs.Has(w.At(0)) || particulars.In(w) ||
		controlVerbs.Has(w.At(0)) && w.Token(1).Entry().Is(english.Gerund) && len(w) > 2
}

// splitCondition parts "when a window opens while the alarm is armed" into its two conditions.
func (s *Sentence) splitCondition(d *demand, c condition, n node) []condition {
	at := firstCondition(n.Parts)
	if n.Kind != english.Adverbial || at < 0 || c.cue == "unless" {
		return []condition{c}
	}
	inner, ok := s.conditionOf(d, n.Parts[at], false)
	if !ok {
		return []condition{c}
	}
	outer := c.Words[:len(c.Words)-len(english.WordsOf(n.Parts[at:]))].Trimmed()
	if outer.Last() == "or" {
		c.Words = join(outer, inner.Words).AsClause()
		return []condition{c}
	}
	if outer.Last() == "and" {
		outer = outer[:len(outer)-1].Trimmed()
	}
	c.Words = outer.AsClause()
	return append([]condition{c}, s.splitCondition(d, inner, n.Parts[at])...)
}

// nestedIn reports a condition with another in it that does not close it.
func nestedIn(n node) bool {
	at := firstCondition(n.Parts)
	joinsVerbs := false
	for i := 1; i < len(n.Parts); i++ {
		joinsVerbs = joinsVerbs || n.Parts[i-1].Words.Last() == "and" && n.Parts[i].Kind != english.NP &&
			n.Parts[i].Kind != english.Adverbial
	}
	if joinsVerbs && (at >= 0 || n.Words.Has("otherwise") || nestedCondition(node{Parts: n.Parts}) != nil) {
		return true // "lights if the belt is loose and flashes if the car moves"
	}
	return at >= 0 && (at < len(n.Parts)-1 || cueOf(n) == "unless")
}

// refersBack reports a condition about "the order" after a response that has brought in "an order" or "any order".
func refersBack(condition, response words) bool {
	for i := range condition {
		switch word := condition[i].Lower; {
		case relatingWords.Has(word), word == "that" && condition[i].Class == english.Determiner:
			return true
		case word == "the" && bringsIn(response, condition[i+1:]):
			return true
		}
	}
	return false
}

// bringsIn reports whether some words have a noun with "a" or "each", which a later "the" points to.
func bringsIn(w, noun words) bool {
	for i := range w {
		if w[i:].OpensWith("a", "an", "any", "each", "every") && noun.Head() == w[i:].Head() &&
			(noun.At(0) == w.At(i+1) || noun.HeadIndex() == 0) {
			return true
		}
	}
	return false
}
