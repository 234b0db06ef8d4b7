package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	featureStates  = list("feature-state")
	crossingWords  = list("crossing")
	troubleWords   = list("trouble")
	troubleAnswers = list("answer-to-trouble")
	momentaryVerbs = list("momentary")
	lastingVerbs   = list("lasting")
	statefulVerbs  = list("stateful")
	featureNouns   = list("feature-noun")
	featureVerbs   = list("feature-verb")
)

// chooseKeywords gives each condition the keyword that its meaning calls for.
func (s *Sentence) chooseKeywords(d *demand) {
	for i := range d.conditions {
		c := &d.conditions[i]
		if c.cue == "" {
			continue
		}
		_, isFault := english.Fault(c.Words)
		isRight := c.chosen && (s.mending || c.cue != "when" || !isFault && !english.IsLastingState(c.Words))
		switch {
		case d.before != nil && i < len(d.before.conditions) && meaning.Same(d.before.conditions[i].Words, c.Words):
			c.Kind = d.before.conditions[i].Kind
		case isRight, s.keepsKeywords && c.cue != "unless" && c.cue != "event":
			c.Kind = authorsKind(c.cue)
		default:
			c.Kind = kindOf(c, d)
			// A fix keeps the author's "if", who may know of a fault that no list has.
			if s.mending && c.cue == "if" && (c.Kind == syntax.When || c.Kind == syntax.While && i > 0) {
				c.Kind = syntax.If
			}
		}
	}
	s.checkKeywords(d)
}

// checkKeywords questions the conditions that their keywords do not settle, and leaves one trigger where it can.
func (s *Sentence) checkKeywords(d *demand) {
	for _, c := range d.conditions {
		if verb, _ := english.MainVerb(c.Words); c.isGiven && !verb.Passive && english.AspectOf(c.Words) == english.Event {
			s.doubt(Ambiguous, "%s is an event; which state does it leave?", quote(c.Words))
		}
	}
	triggers := slices.DeleteFunc(slices.Clone(d.conditions), func(c condition) bool { return c.Kind != syntax.When })
	if c := d.conditions; len(c) == 1 && c[0].cue == "if" && c[0].Kind == syntax.While && d.isMomentary() && !s.mending {
		s.doubt(NoMoment, "%s is a state; at which moment in it is the system to %s?", quote(c[0].Words), d.verb())
	}
	if s.mending && len(triggers) == 1 && !triggers[0].chosen &&
		(statefulVerbs.Has(d.verb()) || d.isPassive() && stateParticiple.Has(d.verb())) {
		s.doubt(Ambiguous, "is %s an event or a state?", quote(triggers[0].Words))
	}
	if len(triggers) < 2 {
		return
	}
	// Of "when … if …", the "if" tests something as the event happens.
	if at := slices.IndexFunc(d.conditions, func(c condition) bool { return c.cue == "if" && c.Kind == syntax.When }); at >= 0 &&
		len(triggers) == 2 {
		d.conditions[at].Kind = syntax.If
	} else {
		s.doubt(Ambiguous, "which is the trigger, %s or %s?", quote(triggers[0].Words), quote(triggers[1].Words))
	}
}

func authorsKind(cue string) syntax.ClauseKind {
	switch cue {
	case "where":
		return syntax.Where
	case "while":
		return syntax.While
	case "when":
		return syntax.When
	}
	return syntax.If
}

// kindOf tells a feature from a fault from a state from an event. The author's own word decides where the clause does not.
func kindOf(c *condition, d *demand) syntax.ClauseKind {
	_, isFault := english.Fault(c.Words)
	aspect := english.AspectOf(c.Words)
	verb, _ := english.MainVerb(c.Words)
	lasts := aspect == english.State || aspect == english.LikelyState
	switch {
	case c.cue == "while":
		return syntax.While
	case c.cue != "event" && !c.Words.Has("first") && isFeature(verb) && len(english.MainVerbs(c.Words)) == 1:
		return syntax.Where
	case c.cue == "where" && verb.Lemma == "have" && !verb.Negated:
		return syntax.Where
	case c.cue == "unless":
		return syntax.While
	case isFault || c.cue == "fault" || isMissed(verb, aspect):
		return syntax.If
	case c.cue == "event" || c.Words.Has("about"):
		return syntax.When
	case c.cue == "when":
		return whenOrWhile(c.Words, verb, aspect, d)
	case c.cue == "if" && verb.Negated && words(verb.Subject).IsPerson() && aspect != english.State && !verb.Passive && !verb.Perfect &&
		!stativeVerbs.Has(verb.Lemma), // "if the user does not agree"
		c.cue == "if" && (verb.Negated || english.LowerAt(verb.Subject, 0) == "no") && d.isMomentary(),
		c.cue == "if" && verb.Perfect && !verb.Negated && len(d.conditions) > 1,
		c.cue == "if" && hintsAtTrouble(c.Words, d) && (!lasts || !lastingVerbs.Has(d.verb())):
		return syntax.If
	case c.cue == "if" && verb.Passive && featureVerbs.Has(verb.Lemma) && !verb.Perfect && !d.isMomentary(): // "if encryption is selected"
		return syntax.While
	case lasts || verb.Negated || verb.Modal != "" || verb.Lemma == "" || english.Words(verb.Subject).At(0) == "no":
		return syntax.While
	case c.cue == "where":
		return syntax.Where
	case verb.Perfect && !d.isMomentary():
		return syntax.While
	}
	return syntax.When
}

func whenOrWhile(clause words, verb english.VerbPhrase, aspect english.Aspect, d *demand) syntax.ClauseKind {
	inMode := verb.Lemma == "" || verb.Lemma == "be" && english.LowerAt(verb.Rest, 0) == "in"
	switch {
	case clause.Has("first"):
	case verb.Passive && !verb.Progressive && !verb.Negated && d.verb() == "provide": // "when the call is connected, provide a tone"
	case aspect == english.State && (verb.Progressive || inMode || !d.isMomentary() || english.IsLastingState(clause)),
		aspect == english.LikelyState && (d.negated || lastingVerbs.Has(d.verb()) || len(verb.Rest) > 1 && !d.isMomentary()),
		aspect != english.Event && (verb.Negated || english.LowerAt(verb.Subject, 0) == "no") && !d.isMomentary(),
		verb.Perfect && (verb.Negated || english.LowerAt(verb.Subject, 0) == "no") && !d.isMomentary():
		return syntax.While
	}
	return syntax.When
}

// isMissed reports something that was to happen and does not: "the target is not achieved", "no response arrives".
func isMissed(verb english.VerbPhrase, aspect english.Aspect) bool {
	denied := verb.Negated || english.LowerAt(verb.Subject, 0) == "no"
	if !denied || verb.Lemma == "be" || verb.Lemma == "have" || verb.Progressive || aspect == english.State {
		return false
	}
	return english.IsAwaited(verb.Lemma)
}

// hintsAtTrouble reports an "if" that names no fault outright, but has a limit or a lack in it, or a refusal for its answer.
func hintsAtTrouble(clause words, d *demand) bool {
	verb, _ := english.MainVerb(clause)
	goesDown := clause.Last() == "down" && english.Words(verb.Subject).IsSystem()
	crossesLimit := crossingWords.In(clause) && len(english.Quantities(clause)) > 0 && english.LowerAt(verb.Subject, 0) != "more"
	isErrorStatus := slices.ContainsFunc(d.object(),
		func(t english.Token) bool { return len(t.Text) == 3 && t.Text >= "400" && t.Text <= "599" })
	return goesDown || crossesLimit || isErrorStatus || troubleWords.In(clause) || troubleAnswers.In(d.action())
}

// isMomentary reports an action that is done once, so that it needs a trigger and not a state.
func (d *demand) isMomentary() bool { return !d.negated && momentaryVerbs.Has(d.verb()) }

// isFeature reports a clause that says what a product has: "a sunroof is fitted", "the beta flag is on".
func isFeature(verb english.VerbPhrase) bool {
	subject, rest := words(verb.Subject), words(verb.Rest)
	namesFeature := featureNouns.Has(subject.Head()) && !subject.Has("new") || len(subject.Last()) > 2 && subject.Last()[:2] == "--"
	switch how := featureVerbs.Value(verb.Lemma); {
	case verb.Perfect && !verb.Passive:
		return how != "" && featureNouns.Has(rest.Last()) || verb.Lemma == "enable"
	case verb.Lemma == "be" && subject.At(0) == "there":
		return rest.Last() == "feature" || rest.Last() == "module"
	case verb.Passive && how == "always":
		return true
	case subject.At(0) == "no" && how == "feature":
		return false
	case verb.Passive && how == "mostly":
		return (subject.Head() != "mode" || verb.Lemma != "enable") && subject.Head() != "update" && !subject.Has("new") || namesFeature
	case verb.Passive && how != "", verb.Lemma == "be" && featureStates.Is(rest):
		return namesFeature
	case verb.Lemma == "have" || verb.Lemma == "include" || verb.Lemma == "support":
		hasPart := !subject.IsPerson() && rest.Has("a", "an") && rest.IsSystem()
		return !verb.Passive && (featureNouns.Has(rest.Last()) || rest.Last() == "fitted" || hasPart || verb.Lemma == "support")
	}
	return false
}
