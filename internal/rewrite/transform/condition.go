package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	cues          = list("cue")
	relatingWords = list("relating")
	tellingVerbs  = list("telling")
	particulars   = list("particular")
	topicNouns    = list("topic")
	connectives   = list("connective")
	motives       = list("motive")
	controlVerbs  = list("control-verb")
)

// condition is a clause whose keyword may be still to choose.
type condition struct {
	meaning.Condition
	// cue is what the author's own word says: "if", "when", "while", "where", "event", "fault" or "unless".
	// It is empty once the Kind is settled.
	cue string
	// chosen marks a keyword that the author meant as EARS: one in capitals, or one that a fix finds in its place.
	chosen bool
}

func settled(kind syntax.ClauseKind, w words) condition {
	return condition{Condition: meaning.Condition{Kind: kind, Words: w.AsClause()}}
}

func (d *demand) plainConditions() []meaning.Condition {
	conditions := make([]meaning.Condition, len(d.conditions))
	for i := range conditions {
		conditions[i] = d.conditions[i].Condition
	}
	return conditions
}

func cueOf(n node) string {
	if n.Kind != english.Adverbial {
		return ""
	}
	m, _ := cues.At(n.Opener(), 0)
	if m.End != n.Lead {
		return ""
	}
	return m.Label
}

// openingConditions makes conditions of the clauses and phrases before the subject or beside the modal.
func (s *Sentence) openingConditions(d *demand) {
	var kept []node
	joint := ""
	for _, n := range d.adjuncts {
		if n.Kind == english.Coordinator {
			joint = n.Words.Last()
			continue
		}
		doubts := len(s.Doubts)
		if limit, ok := s.deadlineTrigger(d, []node{n}); ok {
			limit.Words = limit.Words.Lowered()
			kept = append(kept, limit)
		} else if c, ok := s.conditionOf(d, n, true); ok {
			d.add(c, joint)
		} else if len(s.Doubts) > doubts && !s.mending { // it has its question
			d.lead = join(d.lead, n.Words.Lowered(), say(","))
		} else if !connectives.Is(n.Words) || s.mending {
			n.Words = n.Words.Lowered()
			kept = append(kept, n)
		}
		joint = ""
	}
	d.adjuncts = kept
}

// add appends a condition. One after "or" joins the condition before it.
func (d *demand) add(c condition, joint string) {
	if last := len(d.conditions) - 1; last >= 0 && joint == "or" {
		d.conditions[last].Words = join(d.conditions[last].Words, say("or"), c.Words).AsClause()
		return
	}
	d.conditions = append(d.conditions, c)
}

// conditionOf returns the condition that a clause or phrase states. opening says that it stood before the verb.
func (s *Sentence) conditionOf(d *demand, n node, opening bool) (condition, bool) {
	if n.Kind == english.PP || n.Kind == english.Participial && n.Lead > 0 {
		n.Words = n.Words.Lowered()
		return s.phraseCondition(d, n, opening)
	}
	cue := cueOf(n)
	if cue == "" || english.IsEscape(join(say("x"), n.Words), n.Lead) {
		return condition{}, false
	}
	body := n.Body()
	if cue == "inverted" {
		cue, body = "fault", uninverted(n.Words)
	}
	if body = s.withSubject(d, body, cue, opening); body == nil {
		return condition{}, false
	}
	c := condition{cue: cue, chosen: n.Words[0].IsKeyword() && (n.Words[0].InCapitals() || s.mending && opening), Condition: meaning.Condition{Kind: syntax.While, Words: body}}
	if cue == "unless" || cue == "until" && opening {
		opposite, ok := c.Formula().Opposite()
		if !ok || cue == "until" && english.AspectOf(body) == english.Event {
			s.doubt(Ambiguous, "in which state does the demand hold? %s has no plain opposite", quote(n.Words))
			return c, false
		}
		c.Words, c.cue = opposite, "unless"
	}
	return c, cue != "until" || opening
}

// uninverted turns "should the pump fail" and "were the pump to fail" into "the pump fails". It returns nil if it finds no verb.
func uninverted(w words) words {
	opener, w := w.At(0), w[1:]
	at := plainVerbAfterSubject(w)
	if to := w.Index("to"); opener == "were" && to > 0 {
		w, at = w.Replace(to, to+1, nil), to
		if w.At(at-1) == "not" {
			at--
		}
	} else if opener == "were" {
		return nil
	}
	if at == 0 {
		return nil
	}
	subject, negated := w[:at].AsNouns(), w.At(at) == "not"
	if negated {
		at++
	}
	predicate, ok := english.Present(w.From(at).AsAction(), subject.Plural(), negated)
	if !ok || w.Has(",") || subject.Has("or") {
		return nil
	}
	return join(subject, predicate).AsClause()
}

// withSubject settles who a condition is about where it says "it", or names nobody: "when idle". It returns nil if that is in doubt.
func (s *Sentence) withSubject(d *demand, body words, cue string, opening bool) words {
	if len(body) == 0 {
		return nil
	}
	first := &body[0]
	elliptical := !english.IsClause(body) || first.Entry().Is(english.Gerund) && english.IsDeterminer(body.At(1))
	switch {
	case !opening && s.mending && (elliptical && d.object() != nil || body.Has("its", "their", "this", "these") && !d.subject.IsPerson()):
		s.doubt(NoSubject, "what is %s said of?", quote(body))
		return nil
	case elliptical:
		return s.withOmittedSubject(d, body, cue, opening)
	case !opening && d.grantsAbility() && first.Lower == "they" && motives.In(body):
		s.doubt(Ambiguous, "is %s a condition that the system checks, or only the reason?", quote(body))
		return nil
	case !s.mending && lacksAuxiliary(body):
		s.doubt(Garbled, "is \"is\" or \"are\" missing in %s?", quote(body))
		return nil
	case first.Lower == "it" && opening && len(d.conditions) > 0: // it follows the clause that names its noun
	case first.Lower == "one" && body[1].IsFinite() || body.Last() == "one" || body.Last() == "any" || body.Last() == "so":
		s.doubt(Dangling, "what does %q stand for in %s?", body.Last(), quote(body))
		return nil
	case first.Lower == "it" && !isDummyIt(body), first.Lower == "they" && (!d.subject.IsPerson() || first.Placed() && hasPlural(d.action())):
		if noun := s.antecedent(d, first, opening); noun != nil {
			return body.Replace(0, 1, noun).AsClause()
		}
		s.doubt(NoSubject, "what does %q stand for in %s?", first.Lower, quote(body))
		if !opening {
			return nil
		}
	case first.Lower == "they", first.Lower == "their" && d.subject.IsPerson():
		return namingPerson(d.subject, body)
	case !s.mending && first.Class == english.Noun && english.IsCountNoun(body.Head()) && body.HeadIndex() < 3:
		if verb, _ := english.MainVerb(body); len(verb.Subject) == body.HeadIndex()+1 {
			return join(english.WithDefinite(verb.Subject), body[len(verb.Subject):])
		}
	}
	return body
}

// withOmittedSubject completes a condition that has no subject and finite verb: "when opening a file", "if locked".
func (s *Sentence) withOmittedSubject(d *demand, body words, cue string, opening bool) words {
	first := &body[0]
	isGerund := first.Entry().Is(english.Gerund)
	switch {
	case isGerund && len(body) > 1 && (body[1].Class != english.Preposition || cue != "while"):
		return s.withDoer(d, body, cue == "while")
	case first.Class == english.Preposition || isGerund || english.IsLastingState(body) && !d.subject.IsPerson():
		return body
	case (first.Entry().Can(english.Adjective) || first.Entry().Is(english.Participle)) && (len(body) == 1 || body[1].Class != english.Noun):
		if cue == "while" && d.subject.IsSystem() && !d.isPassive() && !s.mending { // by grammar it is said of the subject
			return join(english.Finite(d.subject, "be"), body).AsClause()
		}
		if noun := s.antecedent(d, nil, opening); noun != nil && (noun.IsSystem() || opening && !noun.IsPerson()) {
			return join(english.Finite(noun, "be"), body).AsClause()
		}
		s.doubt(NoSubject, "what is it that is %s?", quote(body))
		return nil
	case s.mending && opening:
		return body
	}
	s.doubt(Garbled, "what is the condition in %s? it has no verb", quote(body))
	return nil
}

// lacksAuxiliary reports a passive in the style of a telegram: "no text extracted from the file".
func lacksAuxiliary(clause words) bool {
	verb, _ := english.MainVerb(clause)
	rest := words(verb.Rest)
	return len(verb.Group) == 1 && verb.Group[0].Form == english.Past && systemsWork.Has(verb.Lemma) && !english.StandsAlone(verb.Lemma) &&
		(len(rest) == 0 || rest[0].Class == english.Preposition) && !words(verb.Subject).IsPerson()
}

func hasPlural(w words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Form == english.Plural })
}

// firstCondition returns the index of the first phrase that is a clause of condition, or -1.
func firstCondition(parts []node) int {
	return slices.IndexFunc(parts, func(n node) bool { return cueOf(n) != "" && cueOf(n) != "until" })
}

// trailingConditions moves the conditions that follow the verb to the front.
func (s *Sentence) trailingConditions(d *demand) {
	shared := d.tied || slices.ContainsFunc(s.demands, func(next *demand) bool { return next.before == d && next.tied })
	if at := firstCondition(d.parts); shared && at >= 0 && !s.unparsed {
		s.doubt(Ambiguous, "which of the actions does %s hold for?", quote(d.parts[at].Words))
	}
	if !shared && !s.unparsed {
		d.parts = s.liftFrom(d, d.parts, d.verb())
	}
}

// liftFrom takes the conditions out of a verb's phrases. It looks inside an infinitive only after a verb such as "allow".
func (s *Sentence) liftFrom(d *demand, parts []node, verb string) []node {
	var kept []node
	doubts := len(s.Doubts)
	for i := 0; i < len(parts); i++ {
		n := parts[i]
		switch {
		case len(s.Doubts) > doubts: // no condition moves past one that stays
		case n.Kind == english.Infinitive && i == len(parts)-1 && (controlVerbs.Has(verb) && i == d.verbAt()+2 || verb != "" && (d.opensAbility(i) || abilityNouns.Has(parts[i-1].Words.Last()))),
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
		if n.Kind == english.PP && n.Words.At(0) == "upon" && len(s.Doubts) == doubts && !s.mending && !placingVerbs.Has(verb) && verb != "act" && verb != "depend" && verb != "rely" {
			s.doubt(Ambiguous, "which event is meant by %s?", quote(n.Words))
		}
		if inner := nestedCondition(n); inner != nil && !s.mending {
			s.doubt(Ambiguous, "is %s the condition of the whole requirement, or only of %s?", quote(inner), quote(n.Words[:len(n.Words)-len(inner)]))
		}
		kept = append(kept, n)
	}
	return kept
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
	rest := parts[end:]
	if cue := cueOf(n); cue == "only" || cue != "" && i > 0 && (parts[i-1].Words.Last() == "only" || parts[0].Words.At(0) == "only") {
		s.doubt(Ambiguous, "does %s also demand the action, or only forbid it at other times?", quote(n.Words))
		return i, nil
	}
	if len(rest) > 0 && (rest[0].Kind != english.Enumeration || s.mending) && cueOf(rest[0]) == "" || i > 0 && parts[i-1].Kind == english.Coordinator && parts[i-1].Words.Last() != "," {
		if cueOf(n) != "" && cueOf(n) != "until" {
			s.doubt(Ambiguous, "which words does %s hold for?", quote(n.Words))
		}
		return i, nil
	}
	if n.Kind == english.Adverbial && (len(rest) > 0 && n.Body().Has("these", "following") || isContrast(parts, i) || nestedIn(n)) {
		s.doubt(Ambiguous, "is %s one condition, and of the whole requirement?", quote(n.Words))
		return i, nil
	}
	if cueOf(n) != "" && i > 0 && mayOwnClause(parts[:i]) || s.mending && cueOf(n) != "" && mayOutrun(n) {
		s.doubt(Ambiguous, "is %s the condition of the whole requirement, or only of the words beside it?", quote(n.Words))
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

// mayOutrun reports a clause whose last words may be the response's again: an aside, a verb after "and", or an "after" phrase.
func mayOutrun(n node) bool {
	for i := range n.Words {
		if next := n.Words.Token(i + 1).Entry(); n.Words[i].Lower == "and" && next.Is(english.Base) && !next.Is(english.Participle) {
			return true
		}
	}
	return n.Words.Last() == ")" || slices.ContainsFunc(n.Parts, func(inner node) bool { return cueOf(inner) == "event" })
}

// mayOwnClause reports phrases that a condition after them may belong to: "test the behaviour when …", "allow turning on the fan when …".
func mayOwnClause(parts []node) bool {
	last, w := parts[len(parts)-1], english.WordsOf(parts)
	return last.Kind <= english.PP && topicNouns.Has(last.Body().Head()) || tellingVerbs.Has(w.At(0)) || particulars.In(w) ||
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
		joinsVerbs = joinsVerbs || n.Parts[i-1].Words.Last() == "and" && n.Parts[i].Kind != english.NP && n.Parts[i].Kind != english.Adverbial
	}
	if joinsVerbs && (at >= 0 || n.Words.Has("otherwise") || nestedCondition(node{Parts: n.Parts}) != nil) {
		return true // "lights if the belt is loose and flashes if the car moves"
	}
	return at >= 0 && (at < len(n.Parts)-1 || cueOf(n) == "unless")
}

// isContrast reports ", while the other …" and "while keeping …", which tell of something else that is to happen.
func isContrast(parts []node, i int) bool {
	return parts[i].Words.At(0) == "while" && i > 0 && parts[i-1].Words.Last() == ","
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
		if w[i:i+1].Has("a", "an", "any", "each", "every") && noun.Head() == w[i:].Head() && (noun.At(0) == w.At(i+1) || noun.HeadIndex() == 0) {
			return true
		}
	}
	return false
}
