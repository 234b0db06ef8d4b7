package transform

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	sharedQualifiers = list("shared-qualifier")
	orderWords       = list("order-word")
	pointingWords    = list("points-back")
	appositives      = list("appositive")
	labelVerbs       = list("label-verb")
	outcomeNouns     = list("outcome")
)

// separateActions makes a demand of each predicate, and ties together those that would say less apart.
func (s *Sentence) separateActions() {
	var last *demand
	for i := range s.Trees {
		tree := &s.Trees[i]
		subject, first := english.WordsOf(tree.Subject), len(s.demands)
		if !s.mending || subject.Token(0).Class == english.Determiner || subject.Token(0).Class == english.Pronoun ||
			subject.Token(0).Class == english.Adjective {
			subject = subject.Lowered()
		}
		adjuncts := slices.Concat(tree.Openings, tree.Asides)
		if len(tree.Asides) == 1 && appositives.Opens(tree.Asides[0].Words) && !s.mending { // "the jobs, along with their scores,"
			subject, adjuncts = join(subject, say(","), tree.Asides[0].Words, say(",")), tree.Openings
		}
		if i > 0 && len(tree.Openings) == 0 && tree.Joint.Has("and", "but") {
			adjuncts = slices.Concat(s.Trees[i-1].Openings, adjuncts)
		}
		predicates := sharingVerbs(tree.Predicates)
		for j, p := range predicates {
			d := &demand{
				tree: tree, before: last, joint: p.Joint, adjuncts: slices.Concat(adjuncts, p.Openings),
				subject: subject, modal: p.Modal, negated: p.Negated, parts: slices.Clone(p.Parts),
			}
			if j > 0 && p.Modal == "" {
				d.modal = last.modal
			}
			s.demands, last = append(s.demands, d), d
		}
		s.tie(s.demands[first:], predicates)
	}
}

// sharingVerbs deals with verbs that lack an object. If that is all that the last verb has, each gets it.
// Otherwise they become one predicate, as in "detect and report faults to the crew".
func sharingVerbs(predicates []english.Predicate) []english.Predicate {
	predicates = slices.Clone(predicates)
	granted := predicates[0].Modal == "can" || predicates[0].Modal == "may" // these stay in one statement
	for i := len(predicates) - 2; i >= 0; i-- {
		p, next := &predicates[i], &predicates[i+1]
		end := p.Parts[len(p.Parts)-1]
		stranded := end.Kind == english.PP && len(end.Body()) == 0
		if end.Kind != english.VG && !stranded || len(next.Parts) == 1 && !stranded || next.Modal != "" || next.Negated ||
			len(next.Openings) > 0 {
			continue
		}
		object := next.Parts[len(next.Parts)-1]
		switch {
		case stranded && len(next.Parts) == 4 && next.Parts[2].Words.Last() == "," && object.Kind == english.NP: // "read from, and write to, the card"
			p.Parts, next.Parts = append(slices.Clip(p.Parts), object), []node{next.Parts[0], next.Parts[1], object}
		case !stranded && english.StandsAlone(end.Words.Last()):
		case !stranded && !granted && len(predicates[0].Parts) == 1 && len(next.Parts) == 2 && object.Kind == english.NP &&
			object.Words.At(0) != "a" && object.Words.At(0) != "an":
			p.Parts = append(slices.Clip(p.Parts), object)
		default:
			p.Parts = slices.Concat(p.Parts, []node{phrase(english.Coordinator, next.Joint)}, next.Parts)
			predicates = slices.Delete(predicates, i+1, i+2)
		}
	}
	return predicates
}

// tie decides whether the actions of one clause can stand apart. If any two cannot, none do, unless each has its own condition.
func (s *Sentence) tie(demands []*demand, predicates []english.Predicate) {
	whole := s.unparsed
	for i := 1; i < len(demands); i++ {
		d, before, p := demands[i], demands[i-1], &predicates[i]
		ownModal := p.Modal != "" || d.joint.Has("but")
		ownCondition := len(p.Openings) > 0 || firstCondition(before.parts) >= 0 && firstCondition(d.parts) >= 0
		switch {
		case before.negated && !ownModal && !d.negated:
			s.doubt(Ambiguous, "does the \"not\" reach %s too?", quote(d.action()))
			whole = true
		case p.Modal != "" && p.Modal != before.modal && say(p.Modal)[0].Force() < english.StrongModal:
			d.joint, whole = join(d.joint, say(p.Modal)), true
		case !ownModal && d.joint.Has(",") && leavesListOpen(before.action()):
			if whole = true; d.tree.Mood == english.PresentTense {
				s.doubt(Garbled, "which words of %s are verbs?", quote(before.action()))
			}
		case len(d.adjuncts) == 0 && !ownCondition && s.needsOccasion(d), s.mending && p.Modal == "" && mayContinueList(d):
			whole = true
		case p.Modal == "" && !ownCondition && !isSurelyVerb(d), before.action().Opens("not", "only"), leansOn(d, before):
			whole = true
		case !ownModal && !ownCondition:
			whole = whole || hangsTogether(demands, i)
		}
	}
	for i := 1; i < len(demands); i++ {
		demands[i].tied = whole && len(predicates[i].Openings) == 0
	}
}

// leavesListOpen reports a last comma with a few words and no "and" after it, so that what follows is the list's last item.
func leavesListOpen(action words) bool {
	for i := len(action) - 1; i > max(len(action)-8, 0); i-- {
		if t := &action[i]; t.Depth == 0 && (t.Lower == "," || english.IsConjunction(t.Lower)) {
			return t.Lower == "," && action.Token(i+1).Class <= english.Adjective
		}
	}
	return false
}

// leansOn reports an action that needs the one before it: for "its", "the remaining" or "the normalised event".
func leansOn(d, before *demand) bool {
	action := d.action()
	echoesVerb := slices.ContainsFunc(action, func(t english.Token) bool {
		return t.Entry().Is(english.Participle) && t.Lower != before.verb() && english.VerbLemma(t.Lower) == before.verb()
	})
	lacksObject := d.object() == nil && before.object() != nil && !d.isPassive() && systemsWork.Has(d.verb()) &&
		!english.StandsAlone(d.verb()) &&
		!selfActing.Has(d.verb()) && english.IndexOf(d.parts, english.Embedded) < 0
	return echoesVerb || lacksObject || pointingWords.In(action) || english.IndexOf(before.parts, english.Enumeration) >= 0
}

// needsOccasion reports an action whose only occasion may be the one before: "run the linter and report violations".
// A fix is made unread, so it also wants an object that is definite by itself.
func (s *Sentence) needsOccasion(d *demand) bool {
	object := d.object()
	return object != nil && outcomeNouns.Has(object.Head()) || s.mending && object.Token(0).Class != english.Determiner
}

// mayContinueList reports bare nouns on both sides of a verb that could describe the second: "creation and update timestamps".
func mayContinueList(d *demand) bool {
	last, object := d.before.parts[len(d.before.parts)-1], d.object()
	for len(last.Parts) > 0 {
		last = last.Parts[len(last.Parts)-1]
	}
	isBare := func(w words) bool { return w.Token(0).Class == english.Noun || w.Token(0).Class == english.Adjective }
	mayDescribe := d.action().Token(0).Entry().Can(english.Noun) || labelVerbs.Has(d.verb())
	return mayDescribe && isBare(object) && (last.Kind == english.PP && isBare(last.Body()) || isBare(last.Words) && len(last.Words) > 1)
}

// isSurelyVerb reports an action whose first word cannot be the next noun of a list, or a comparative.
func isSurelyVerb(d *demand) bool {
	at := d.verbAt()
	if at < 0 {
		return false
	}
	verb, rest := d.parts[at].Words.Token(0).Entry(), english.WordsOf(d.parts[at+1:])
	next := rest.Token(0)
	switch {
	case next.Lower == "than":
		return false
	case next.Class == english.Determiner || next.Class == english.Pronoun || len(rest) == 0:
		return true
	case next.Class == english.Noun && d.before.object().Has(d.verb()): // "request match data and match state"
		return false
	case next.Class == english.Noun && endsInBareWord(d.before.parts): // "hide edit and create loan buttons"
		return false
	case next.Class == english.Noun && !next.Entry().Is(english.Plural) && endsInListOpener(d.before.parts): // "with a cover image and publish date"
		return false
	case verb.Can(english.Noun) && len(rest) == 1 && rest.Plural() && endsInBarePlural(d.before): // "status codes and retry headers"
		return false
	case verb.Can(english.Adjective) && next.Class == english.Noun && (d.joint.Has(",") || verb.Verbiness() < 3),
		rest.Has(",") && d.joint.Last() == ",":
		return false // "have complete records, clear criteria, and …"
	case !verb.Can(english.Noun):
		return true
	case next.Class == english.Noun && !systemsWork.Has(d.verb()) && !usersWork.Has(d.verb()) && endsInBareNouns(d.before):
		return false // "uploads for logos and cover images"
	}
	if next.Class == english.Noun && !systemsWork.Has(d.verb()) && !usersWork.Has(d.verb()) && len(rest) == 1 {
		return false // "except for /tmp and build directories"
	}
	return verb.Verbiness() >= 2 && (!next.Entry().Is(english.Participle) || verb.Verbiness() == 3 || rest.Plural())
}

// endsInListOpener reports a closing "with" phrase, whose nouns may go on after "and". Only a phrase of place may follow it.
func endsInListOpener(parts []node) bool {
	return slices.ContainsFunc(parts[max(len(parts)-2, 0):], func(n node) bool { return n.Words.OpensWith("with", "including") })
}

// endsInBareWord reports a last word that is not plural and has no determiner, so that it may modify a noun to come.
func endsInBareWord(parts []node) bool {
	last := parts[len(parts)-1]
	if len(last.Parts) > 0 {
		return endsInBareWord(last.Parts)
	}
	w := last.Body()
	return len(w) == 1 && w[0].Kind == english.Word && !w.Plural() && !w[0].IsName() && w[0].Class != english.Pronoun &&
		last.Kind == english.NP && !english.IsMassNoun(w.At(0))
}

// endsInBareNouns reports an action whose last phrase is a plural with no determiner.
func endsInBareNouns(d *demand) bool {
	last := d.parts[len(d.parts)-1].Body()
	return last.Plural() && last[0].Class != english.Determiner
}

// endsInBarePlural reports an action that ends in an object of several words, in the plural and with no determiner.
func endsInBarePlural(d *demand) bool {
	last := d.parts[len(d.parts)-1]
	return last.Kind == english.NP && len(last.Words) > 1 && last.Words.Plural() && last.Words[0].Class != english.Determiner
}

// hangsTogether reports whether a split before an action would lose an order, a shared limit or what a word points to.
func hangsTogether(demands []*demand, i int) bool {
	first, d, last := demands[0], demands[i], demands[len(demands)-1]
	switch {
	case first.parts[0].Kind != english.VG, orderWords.In(d.joint), orderWords.In(d.action()), demands[i-1].action().Last() == "first":
		return true
	case first.grantsAbility(), d.joint.At(0) != "," && demands[i-1].action().Has(",") && i == 1 && len(demands) == 2:
		return true
	case firstCondition(demands[i-1].parts) >= 0, firstCondition(last.parts) >= 0:
		return true
	case endsInInfinitive(demands[i-1].parts), d.parts[0].Words.At(0) == "be" && !first.isPassive() && first.verb() != "be":
		return true
	}
	return slices.ContainsFunc(last.complements(), func(n node) bool {
		return mayBeShared(n) && !slices.ContainsFunc(demands[i-1].parts, func(own node) bool { return own.Words.At(0) == n.Words.At(0) })
	})
}

// endsInInfinitive also counts a "to" before one word that could be a verb: "APIs to list".
func endsInInfinitive(parts []node) bool {
	last := parts[len(parts)-1]
	end := last.Words.Token(len(last.Words) - 1)
	return last.Kind == english.Infinitive || last.Nests() && end.Class == english.Verb && end.Form == english.Base ||
		len(last.Words) == 2 && last.Words.At(0) == "to" && last.Words[1].Entry().Verbiness() >= 2 && len(parts) > 2
}

// mayBeShared reports a closing phrase that may hold for all the actions: "within 2 seconds", "in one transaction".
func mayBeShared(n node) bool {
	switch n.Kind {
	case english.AdvP:
		return !english.Particles.Has(n.Words.At(0))
	case english.Adverbial, english.Enumeration:
		return true
	case english.PP, english.NP, english.Participial, english.Infinitive:
		quantities := english.Quantities(n.Words)
		isLimit := len(quantities) > 0 && (quantities[0].Dimension == english.Time && n.Words.At(0) != "to" ||
			n.Words.At(0) == "with" && quantities[0].Dimension != english.Count && quantities[0].Dimension != "")
		return sharedQualifiers.Opens(n.Words) || isLimit
	}
	return false
}

// gather makes frames of the demands. Those that are tied, or need not be split, share one.
func (s *Sentence) gather() []meaning.Frame {
	var frames []meaning.Frame
	for _, d := range s.demands {
		action := meaning.Action{Words: d.action(), Negated: d.negated}
		f := meaning.Frame{Conditions: d.plainConditions(), Actor: join(d.lead, d.subject), Modal: cmp.Or(d.modal, "shall")}
		f.Actions = []meaning.Action{action}
		if first := d.tree.Words[0]; len(d.conditions) == 0 && len(f.Actor) > 0 && f.Actor[0].Start == first.Start && first.Placed() {
			f.Actor[0] = first // it opens the sentence still, so it keeps its capital
		}
		if len(frames) == 0 || !d.tied && s.Split || !sameSetting(&frames[len(frames)-1], &f) {
			frames = append(frames, f)
			continue
		}
		last := &frames[len(frames)-1]
		if previous := &last.Actions[len(last.Actions)-1]; d.tied && d.negated {
			previous.Words = join(previous.Words, d.joint, say("not"), action.Words)
		} else if d.tied {
			previous.Words = join(previous.Words, d.joint, action.Words)
		} else {
			last.Actions = append(last.Actions, action)
		}
	}
	if n := len(frames); n > 0 {
		s.Next.Subject, s.Next.Conditions = s.demands[len(s.demands)-1].subject.Lowered(), frames[n-1].Conditions
	}
	return frames
}

func sameSetting(a, b *meaning.Frame) bool {
	return meaning.Same(a.Actor, b.Actor) && slices.EqualFunc(a.Conditions, b.Conditions, func(x, y meaning.Condition) bool {
		return x.Kind == y.Kind && meaning.Same(x.Words, y.Words)
	})
}

// plainVerb puts the verb in the form that follows SHALL, and takes its "not" out.
func (s *Sentence) plainVerb(d *demand) {
	if d.before == nil || d.tree != d.before.tree {
		s.checkModal(d)
	}
	for i := range d.parts {
		n := &d.parts[i]
		if n.Kind != english.VG || i > 0 && d.parts[i-1].Kind != english.Coordinator && i != d.verbAt() {
			continue
		}
		first := n.Words[0]
		switch {
		case first.Form == english.Participle && i == d.verbAt() && d.before != nil && d.before.isPassive() && !d.tied:
			n.Words = join(say("be"), n.Words)
		case first.Form == english.Past && i == d.verbAt() && len(n.Words) == 1 && d.isClipped() && !s.mending:
			n.Words = join(say("be"), n.Words).AsAction()
		case first.Lemma() == "get" && len(n.Words) > 1:
			n.Words = n.Words.Replace(0, 1, say("be"))
		case first.Form == english.Third || first.Form == english.Past && i == d.verbAt() && !s.mending || first.Lower == "are" ||
			first.Capitalised():
			first = first.Respelt(first.Lemma())
			first.Form = english.Base
			n.Words = n.Words.Replace(0, 1, words{first})
		}
	}
	d.parts[0].Words = d.parts[0].Words.Lowered()
	if verb := strandedVerb(d); verb != nil {
		s.doubt(Ambiguous, "whose action is %s?", quote(verb))
	}
	if at := d.verbAt(); at >= 0 && d.parts[at].Words.At(0) == "be" && d.tree.Mood != english.Modalised {
		if not := d.parts[at].Words.Index("not", "never"); not > 0 {
			d.parts[at].Words, d.negated = d.parts[at].Words.Replace(not, not+1, nil), true
		} else if next := d.complements(); len(next) > 1 && next[0].Words.Has("not", "never") && len(next[0].Words) == 1 {
			d.parts, d.negated = slices.Delete(d.parts, at+1, at+2), true
		}
	}
}

// isClipped reports a passive that lacks its "is": "receipt sent within 30 s".
func (d *demand) isClipped() bool {
	at := d.verbAt()
	return at >= 0 && d.parts[at].Words.Token(0).Entry().Is(english.Participle) && d.object() == nil && !english.StandsAlone(d.verb())
}

// strandedVerb returns the "and frees its slot" that closes an inner clause in the present tense, and may be the subject's again.
func strandedVerb(d *demand) words {
	action := d.action()
	for i := 1; i < len(action)-1 && d.tree.Mood == english.PresentTense; i++ {
		next := &action[i+1]
		isVerb := next.Class == english.Verb && next.Form == english.Third || next.Entry().Is(english.Third) && action.At(i+2) == "only"
		if action[i].Lower == "and" && isVerb && firstCondition(d.parts) < 0 {
			return action[i+1:]
		}
	}
	return nil
}

// checkModal doubts the modals that do not demand.
func (s *Sentence) checkModal(d *demand) {
	switch {
	case d.modal == "need not":
		d.modal, d.negated = "must", true
		d.parts = slices.Insert(d.parts, 0, phrase(english.VG, say("be required to")))
		s.doubt(MayDescribe, "\"need not\" lifts a demand; is anything required here?")
	case d.tree.Mood == english.PastTense && d.isClipped():
		s.doubt(MayDescribe, "the sentence has no is or must; is it a requirement, or a note?")
	case d.tree.Mood == english.PastTense:
		s.doubt(MayDescribe, "the sentence is in the past tense; is it a requirement?")
	case d.verb() == "need" && d.object() != nil && d.modal == "will" && !s.mending:
		s.doubt(MayDescribe, "\"will need\" demands nothing; is the system to have %s?", quote(d.object()))
	case d.verb() == "have" && len(d.complements()) == 0:
		s.doubt(MayDescribe, "this names nothing to have; is it only a priority?")
	case d.modal == "would" && len(d.adjuncts) == 0, d.modal == "might":
		s.doubt(MayDescribe, "%q tells what could be; is it required?", d.modal)
	}
}
