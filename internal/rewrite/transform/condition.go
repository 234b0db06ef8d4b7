package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	proForms    = list("pro-form")
	cues        = list("cue")
	connectives = list("connective")
	motives     = list("motive")
)

// condition is a clause whose keyword may be still to choose.
type condition struct {
	meaning.Condition
	// cue is what the author's own word says: "if", "when", "while", "where", "event", "fault" or "unless".
	// It is empty once the Kind is settled.
	cue string
	// chosen marks a keyword that the author meant as EARS: one in capitals, or one that a fix finds in its place.
	chosen bool
	// isGiven marks the Given of a criterion, which people also use for an earlier event.
	isGiven bool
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
	if cue == "" || cue == "until" && !opening || english.IsEscape(join(say("x"), n.Words), n.Lead) {
		return condition{}, false
	}
	body := n.Body()
	if verb, _ := english.MainVerb(body); n.Words.At(0) == "after" && len(verb.Group) == 1 && verb.Group[0].Entry().Is(english.Plural) &&
		(body[0].Class != english.Determiner || words(verb.Subject).Has("of")) && !words(verb.Subject).IsPerson() { // "after max retries"
		s.doubt(Ambiguous, "which event is meant by %s?", quote(n.Words))
		return condition{}, false
	}
	if cue == "inverted" {
		cue, body = "fault", uninverted(n.Words)
	}
	if cue == "first" {
		cue, body = "event", join(body, say("for the first time")).AsClause()
	}
	if body = s.withSubject(d, body, cue, opening); body == nil {
		return condition{}, false
	}
	c := condition{cue: cue, isGiven: n.Words.At(0) == "given", chosen: n.Words[0].IsKeyword() &&
		(n.Words[0].InCapitals() || s.mending && opening), Condition: meaning.Condition{Kind: syntax.While, Words: body}}
	if cue == "unless" || cue == "until" {
		formula := c.Formula()
		opposite, ok := formula.Opposite()
		if or := body.Index("or", "and"); formula.Op == meaning.Is && or > 0 && english.IsArticle(body.At(or+1)) {
			ok = false // it may be a second clause
		}
		if !ok || cue == "until" && english.AspectOf(body) == english.Event {
			s.doubt(Ambiguous, "in which state does the demand hold? %s has no plain opposite", quote(n.Words))
			return c, false
		}
		c.Words, c.cue = opposite, "unless"
	}
	return c, true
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
	elliptical := omitsSubject(body)
	switch {
	case !opening && s.mending && (elliptical && d.object() != nil || body.Has("its", "their", "this", "these") && !d.subject.IsPerson()):
		s.doubt(NoSubject, "what is %s said of?", quote(body))
		return nil
	case elliptical:
		return s.withOmittedSubject(d, body, cue, opening)
	case !opening && d.grantsAbility() && first.Lower == "they" && motives.In(body):
		s.doubt(Ambiguous, "is %s a condition that the system checks, or only the reason?", quote(body))
		return nil
	case cue == "while" && body.Has("may", "might"):
		s.doubt(Ambiguous, "is %s a condition, or does \"while\" mean \"although\"?", quote(body))
		return nil
	case !s.mending && lacksAuxiliary(body):
		s.doubt(Garbled, "is \"is\" or \"are\" missing in %s?", quote(body))
		return nil
	case first.Lower == "it" && opening && len(d.conditions) > 0: // it follows the clause that names its noun
	case first.Lower == "one" && body[1].IsFinite() || proForms.Has(body.Last()):
		s.doubt(Dangling, "what does %q stand for in %s?", body.Last(), quote(body))
		return nil
	case first.Class == english.Determiner && body[1].IsFinite() && !s.mending: // "both are off"
		s.doubt(Dangling, "what does %q stand for?", first.Lower)
	case first.Lower == "they" && opening && d.personBefore() != nil && len(english.MainVerbs(body)) == 1 && !body.Has("or"):
		return namingPerson(d.personBefore(), body)
	case first.Lower == "they" && !s.mending && !d.subject.IsPerson() && d.servesOnlyPeople():
		return namingPerson(d.object(), body)
	case first.Lower == "it" && !isDummyIt(body),
		first.Lower == "they" && (!d.subject.IsPerson() || first.Placed() && hasPlural(d.action())):
		if noun := s.antecedent(d, first, opening); noun != nil {
			return body.Replace(0, 1, noun).AsClause()
		}
		s.doubt(NoSubject, "what does %q stand for in %s?", first.Lower, quote(body))
		if !opening {
			return nil
		}
	case first.Lower == "they", first.Lower == "their" && d.subject.IsPerson():
		return namingPerson(d.subject, body)
	case !s.mending && first.Class == english.Noun && (english.IsCountNoun(body.Head()) || body[:1].IsWholeSystem()) &&
		body.HeadIndex() < 3:
		if verb, _ := english.MainVerb(body); len(verb.Subject) == body.HeadIndex()+1 {
			return join(english.WithDefinite(verb.Subject), body[len(verb.Subject):])
		}
	}
	return body
}

// omitsSubject reports "opening a file" and "allowed by the rules", even where a later noun was read as a verb.
func omitsSubject(body words) bool {
	first := body[0].Entry()
	return !english.IsClause(body) || body.At(0) == "given" ||
		first.Is(english.Participle) && !first.Is(english.Base) && body.At(1) == "by" ||
		first.Is(english.Gerund) && (english.IsDeterminer(body.At(1)) || body.At(2) == "and")
}

// withOmittedSubject completes a condition that has no subject and finite verb: "when opening a file", "if locked".
func (s *Sentence) withOmittedSubject(d *demand, body words, cue string, opening bool) words {
	first := &body[0]
	if len(body) == 2 && isManner(*first) { // "externally powered"
		first = &body[1]
	}
	isGerund := first.Entry().Is(english.Gerund)
	switch {
	case isGerund && len(body) > 1 && cue == "while" && !opening && d.subject.IsSystem() &&
		!ongoingWork.Has(english.VerbLemma(first.Lower)):
		s.doubt(Ambiguous, "is %s a condition, or a second thing to do?", quote(body))
		return nil
	case isGerund && len(body) == 1 && cue == "when" && !ongoingWork.Has(english.VerbLemma(first.Lower)):
		s.doubt(NoSubject, "who is %s?", quote(body))
		return nil
	case isGerund && len(body) > 1 && (body[1].Class != english.Preposition || cue != "while"):
		return s.withDoer(d, body, cue == "while")
	case first.Class == english.Preposition || isGerund || english.IsLastingState(body) && !d.subject.IsPerson():
		return body
	case (first.Entry().Can(english.Adjective) || first.Entry().Is(english.Participle)) &&
		(len(body) == 1 || body[1].Class != english.Noun || first == &body[1]):
		if cue == "while" && d.subject.IsSystem() && !d.isPassive() && !s.mending { // by grammar it is said of the subject
			return join(english.Finite(d.subject, "be"), body).AsClause()
		}
		if noun := s.antecedent(d, nil, opening); noun != nil && (noun.IsSystem() || opening && !noun.IsPerson()) &&
			(!noun.IsWholeSystem() || !gestures.Has(english.VerbLemma(first.Lower)) || first.Lower == "started") {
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

// personBefore returns the subject of the demand's first condition, if that is a person.
func (d *demand) personBefore() words {
	if len(d.conditions) > 0 {
		if verb, _ := english.MainVerb(d.conditions[0].Words); words(verb.Subject).IsPerson() {
			return verb.Subject
		}
	}
	return nil
}

// servesOnlyPeople reports an action on people that has no other plural for a "they" to stand for.
func (d *demand) servesOnlyPeople() bool {
	at := english.IndexOf(d.parts, english.NP)
	rest := d.parts[at+1:]
	if end := firstCondition(rest); end >= 0 {
		rest = rest[:end]
	}
	return d.object().IsPerson() && len(d.object()) <= 3 && !hasPlural(english.WordsOf(rest))
}

func hasPlural(w words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Form == english.Plural })
}
