package transform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	variantOpeners = list("variant-opener")
	fittedWords    = list("fitted")
	universals     = list("universal")
	demonstratives = list("demonstrative")
	phraseCues     = list("phrase-cue")
	systemEvents   = list("system-event")
	userEvents     = list("user-event")
	systemActs     = list("system-act")
	happenings     = list("happening")
	treatments     = list("treatment")
	eventNouns     = list("event-noun")
	arrivals       = list("arrival-noun")
	modeNouns      = list("mode-noun")
	periods        = list("period")
	activities     = list("activity")
	variantNouns   = list("variant-noun")
	platforms      = list("platform")
	clockWords     = list("clock-word")
	states         = list("state-phrase")
	gestures       = list("gesture")
	placingVerbs   = list("placing-verb")
	outcomeWords   = list("outcome-word")
	acts           = list("act")
	ongoingWork    = list("ongoing-work")
	systemsOwn     = list("system-gerund")
)

// phraseCondition turns a phrase without a finite verb into a clause: "on startup", "during a scan", "for premium users".
func (s *Sentence) phraseCondition(d *demand, n node, opening bool) (condition, bool) {
	if states.Is(n.Words) && opening {
		return settled(syntax.While, n.Words), true
	}
	m, ok := phraseCues.At(n.Words, 0)
	body := n.Words[m.End:]
	isCompound := body.Has("and", "or", ",") && m.Label != "mode" && m.Label != "time" && outcome(body.AsNouns()) == nil
	if !ok || len(body) == 0 || isCompound || demonstratives.Opens(body) {
		return condition{}, false
	}
	body = body.AsNouns()
	switch m.Label {
	case "during":
		return during(body, opening)
	case "mode":
		// "In DSS" may be a place or a format too, so it is a mode only where no one is to paste the result in.
		if isMode(body, opening) || opening && s.keepsKeywords && len(body) == 1 && body[0].InCapitals() {
			return settled(syntax.While, join(say("in"), body)), opening || isPlainMode(d, body)
		}
		if opening && body.Has("a", "an") && isFaultName(body) {
			return settled(syntax.If, english.Finite(body, "occur")), true
		}
	case "presence":
		return condition{cue: "if", Condition: settled(syntax.If, join(thereIs(body), body)).Condition}, true
	case "absence":
		return condition{cue: "if", Condition: settled(syntax.If, join(thereIs(body), say("no"), withoutArticle(body))).Condition}, opening
	case "time":
		if opening && (clockWords.In(body) || strings.Contains(body.At(0), ":")) {
			return settled(syntax.While, join(say("the time is"), n.Words)), true
		}
	case "level":
		if opening && body[0].Kind == english.Number {
			return settled(syntax.While, n.Words), true
		}
	case "event", "fault":
		if event := s.event(d, n.Words.At(0), body, opening); event != nil {
			return condition{cue: m.Label, Condition: settled(syntax.When, event).Condition}, true
		}
	}
	if !opening {
		return condition{}, false
	}
	return variant(n.Words.At(0), body)
}

func thereIs(thing words) words { return say("there " + english.Agree("be", thing.Plural())) }

func withoutArticle(w words) words {
	if len(w) > 1 && (english.IsArticle(w.At(0)) || w.At(0) == "each" || w.At(0) == "every" || w.At(0) == "any") {
		return w[1:]
	}
	return w
}

// isMode reports "safe mode", "state IDLE" and, where it opens a sentence, a bare name such as "SAFE".
func isMode(w words, opening bool) bool {
	name := withoutArticle(w)
	if len(w) == 0 || demonstratives.In(w) || universals.In(w) || w.At(0) == "a" && len(w) == 2 {
		return false
	}
	isName := len(name) == len(w) && len(w) <= 2 && w[0].Text != w[0].Lower && w[len(w)-1].Text != w.Last() && w[0].Entry().Known()
	return modeNouns.Has(w.At(w.HeadIndex())) && len(name) > 1 || modeNouns.Value(name.At(0)) == "first" && len(name) == 2 ||
		opening && isName
}

// isPlainMode tells "send nothing in silent mode" from "put the pump in standby mode" and "show jobs in the failed state".
func isPlainMode(d *demand, mode words) bool {
	return mode.Head() == "mode" && !placingVerbs.Has(d.verb())
}

func during(w words, opening bool) (condition, bool) {
	if w.Opens("the", "duration", "of") || w.Opens("the", "course", "of") {
		w = w[3:]
	}
	switch head := w.Head(); {
	case universals.In(w) || len(english.Quantities(w)) > 0:
		return condition{}, false
	case modeNouns.Has(head) && len(withoutArticle(w)) > 1:
		return settled(syntax.While, join(say("in"), w)), true
	case periods.Has(head):
		return settled(syntax.While, join(say("the time is within"), w)), opening
	}
	isActivity := activities.Has(w.Head()) || strings.HasSuffix(w.Last(), "ing") || strings.HasSuffix(w.Head(), "ion") && !w.IsSystem()
	return settled(syntax.While, english.Finite(w, "be in progress")),
		isActivity || opening && w.Token(w.HeadIndex()).Entry().Can(english.Verb)
}

// isFaultName reports a noun phrase that names a fault: "a power cut", "a checksum mismatch".
func isFaultName(w words) bool {
	m, ok := english.Fault(w)
	return ok && m.Label != "state" && m.End == w.HeadIndex()+1 || eventNouns.Value(w.Head()) == "fault"
}

// event turns a noun phrase or gerund into the clause that says that it happens. It returns nil unless that is sure.
func (s *Sentence) event(d *demand, preposition string, w words, opening bool) words {
	name, isFirm := withoutArticle(w), preposition != "on" && preposition != "at"
	quantities := english.Quantities(w)
	opensWithGerund := w[0].Entry().Is(english.Gerund) && len(w) > 1
	switch {
	case preposition != "at" && outcome(w) != nil && !d.negated && !d.grantsAbility():
		return outcome(w)
	case preposition == "after" && !opening && (len(quantities) == 0 && !userEvents.Has(name.Last()) || d.negated || d.grantsAbility()):
		return nil // "keep its charge after deployment" names no trigger
	case preposition != "at" && opensWithGerund && (w[0].Class == english.Verb || systemsOwn.Has(english.VerbLemma(w.At(0)))):
		return s.withDoer(d, w, false)
	case len(quantities) > 0 && quantities[0].Start == 0 && isFirm:
		return counted(w, quantities[0])
	case preposition == "at" && len(w) <= 2 && (clockWords.Has(w.At(0)) || strings.Contains(w.At(0), ":")):
		if opening {
			return join(say("the time is"), w)
		}
		return nil
	}
	if clause := s.deverbal(d, name); clause != nil {
		return clause
	}
	if verb := gerundAfterNoun(w); verb > 0 {
		return english.Finite(w[:verb], english.VerbLemma(w.At(verb))).AsClause().Replace(verb+1, verb+1, w[verb+1:])
	}
	isPlain := w.HeadIndex() == len(w)-1 || opening && isFirm && !w.Has("to")
	switch {
	case preposition == "at" || !isPlain:
	case isFaultName(w), eventNouns.Has(w.Head()) && (opening || isFirm):
		return english.Finite(indefinite(w), "occur")
	case arrivals.Has(w.Head()) && len(name) > 1 && opening:
		return join(english.Finite(s.actor(d), "receive"), indefinite(w))
	}
	return nil
}

// outcome turns "a successful login" into "a login succeeds", and "failed logins" into "logins fail". It returns nil for other words.
func outcome(w words) words {
	name := withoutArticle(w)
	verb, act := outcomeWords.Value(name.At(0)), name.From(1)
	isOther := func(t english.Token) bool { return t.Class != english.Noun && t.Lower != "or" }
	if verb == "" || len(act) == 0 || slices.ContainsFunc(act, isOther) || happenings.Has(act.Last()) ||
		!isAct(english.Singular(act.Last())) {
		return nil
	}
	if english.Lookup(act.Last()).Is(english.Plural) || !strings.HasSuffix(act.Last(), "ion") {
		act = english.Indefinite(act.Replace(len(act)-1, len(act), words{act[len(act)-1].Respelt(english.Singular(act[len(act)-1].Text))}))
	}
	return english.Finite(act, verb).AsClause()
}

// isAct reports a noun for something that happens.
func isAct(noun string) bool {
	return eventNouns.Has(noun) || treatments.Has(noun) || happenings.Has(noun) || userEvents.Has(noun) || acts.Has(noun)
}

// eventCondition is the condition that something happens, which is a trigger unless it proves a fault.
func eventCondition(clause words) condition {
	return condition{cue: "event", Condition: settled(syntax.When, clause).Condition}
}

// indefinite gives "a failure" for "failure" and for "each failure".
func indefinite(w words) words {
	if w.At(0) == "each" || w.At(0) == "every" {
		w = w[1:]
	}
	if w[0].Class == english.Adjective && !w.Plural() {
		return join(say(english.Article(w[0].Text)), w)
	}
	return english.Indefinite(w)
}

// counted reads "5 failed logins" and "20 minutes of inactivity". A plain "20 minutes" does not say from when.
func counted(w words, q english.Quantity) words {
	have := say(english.Agree("have", q.Value != 1 && (q.Dimension == english.Count || w.Plural())))
	switch {
	case q.Dimension == english.Count && q.End == len(w) && (eventNouns.Has(w.Head()) || w.Head() == "retry"):
		return join(w, have, say("occurred"))
	case q.Dimension == english.Count && q.End == len(w):
		return join(say("there"), have, say("been"), w)
	case q.Dimension == english.Time && w.At(q.End) == "of" && (w.Last() == "inactivity" || w.Last() == "silence"):
		return join(w, have, say("passed"))
	}
	return nil
}

// gerundAfterNoun returns the index of the verb in "the driver selecting reverse", or 0.
func gerundAfterNoun(w words) int {
	for i := 2; i < min(len(w), 6) && english.IsDeterminer(w.At(0)) && w[i-1].Class != english.Preposition; i++ {
		takesObject := english.IsDeterminer(w.At(i+1)) || w[:i].IsPerson() || w.At(i) == "being"
		if w[i].Entry().Is(english.Gerund) && w[i-1].Class == english.Noun && (takesObject || i == len(w)-1 && w[i].Class == english.Verb) {
			return i
		}
	}
	return 0
}

// deverbal undoes a noun that was made from a verb: "loss of Wi-Fi" is "Wi-Fi is lost".
func (s *Sentence) deverbal(d *demand, name words) words {
	if m, ok := systemEvents.At(name, 0); ok && m.End == 2 && len(name) == 2 { // "power on"
		return english.Finite(s.actor(d), m.Label)
	}
	if len(name) == 1 || len(name) == 2 && name[:1].IsWholeSystem() {
		if verb := systemEvents.Value(name.Last()); verb != "" && len(name) == 2 {
			return english.Finite(join(say("the"), name[:1]), verb)
		} else if verb != "" {
			return english.Finite(s.actor(d), verb)
		}
	}
	if verb := userEvents.Value(name.Last()); verb != "" && (len(name) == 1 && (verb != "register" || d.concernsPerson()) ||
		len(name) == 2 && name.At(0) == "user") {
		return english.Finite(say("the user"), verb)
	}
	if verb := systemEvents.Value(name.Last()); verb != "" && len(name) == 2 && name.At(0) == "first" {
		return join(english.Finite(s.actor(d), verb), say("for the first time"))
	}
	if verb := cmp.Or(treatments.Value(name.Last()), systemActs.Value(name.Last())); verb != "" && len(name) == 2 &&
		name[0].Class == english.Noun {
		return passiveClause(name[:1], verb) // "group creation"
	}
	if verb := happenings.Value(name.Last()); verb != "" && verb != "fail" && len(name) == 2 && information.Has(name.At(0)) {
		return english.Finite(english.WithDefinite(name[:1]), verb) // "token expiry"
	}
	noun, object := name.At(0), name.From(2)
	if name.At(1) != "of" || len(object) == 0 || object.At(0) == "life" {
		return nil
	}
	verb := systemActs.Value(noun)
	switch {
	case verb != "" && d.subject.IsSystem() && !d.isPassive():
		return join(english.Finite(d.subject, verb), english.Indefinite(object))
	case object.HeadIndex() < len(object)-1 && object.At(object.HeadIndex()+1) != "of":
		return nil // what follows the noun could be said of the event
	case happenings.Has(noun):
		return english.Finite(english.Indefinite(object), happenings.Value(noun))
	case verb != "" || treatments.Has(noun):
		return passiveClause(object, cmp.Or(verb, treatments.Value(noun)))
	}
	return nil
}

func passiveClause(subject words, verb string) words {
	if verb != "lose" {
		subject = english.Indefinite(subject)
	} else {
		subject = english.WithDefinite(subject)
	}
	return english.Finite(subject, "be "+english.Inflect(verb, english.Participle))
}

// withDoer turns "opening the menu" into a clause about the person or system that does it. It returns nil if that is in doubt.
func (s *Sentence) withDoer(d *demand, gerund words, lasts bool) words {
	verb, doer := english.VerbLemma(gerund.At(0)), words(nil)
	switch served := d.object(); {
	case d.subject.IsPerson() && (!d.isPassive() || gestures.Has(verb)) &&
		(d.subject.Token(d.subject.HeadIndex()).Placed() || gestures.Has(verb)):
		doer = d.subject
	case served.IsPerson() && (controlVerbs.Has(d.verb()) || d.verb() == "redirect"):
		if gestures.Has(verb) {
			doer = served
		}
	case d.subject.IsSystem() && !d.isPassive() &&
		(systemsOwn.Has(verb) && (verb != "enter" || !information.Has(gerund[1:].Head()) || modeNouns.In(gerund)) ||
			systemsWork.Has(verb) && !anyonesWork.Has(verb) && !gestures.Has(verb) && !usersWork.Has(verb) && !served.IsPerson()):
		doer = english.WithDefinite(d.subject)
	case gestures.Value(verb) == "only":
		doer = say("the user")
	}
	if doer == nil || gerund.Has("and", "or") || s.mending && doer[0].Class == english.Noun && len(doer) == 1 && doer.IsWholeSystem() {
		s.doubt(NoSubject, "who is %s?", quote(gerund))
		return nil
	}
	if lasts {
		return join(english.Finite(doer, "be"), gerund).AsClause()
	}
	return join(english.Finite(doer, verb), gerund[1:]).AsClause()
}

// deadlineTrigger parts "within 2 s of the door closing" into the trigger and the limit, which it returns.
func (s *Sentence) deadlineTrigger(d *demand, parts []node) (node, bool) {
	w := english.WordsOf(parts)
	quantities := english.Quantities(w)
	if w.At(0) != "within" || len(quantities) == 0 || quantities[0].Start != 0 || quantities[0].Dimension != english.Time ||
		len(d.conditions) > 0 {
		return node{}, false
	}
	limit, from := w[:quantities[0].End], w.From(quantities[0].End+1)
	if word := w.At(len(limit)); word != "of" && word != "after" || len(from) < 2 || from.Has(",", "and", "or", "if", "when") {
		return node{}, false
	}
	event := from
	if !english.IsClause(from.AsClause()) || len(parts) != 2 || parts[1].Kind != english.Adverbial {
		doubts := s.Doubts
		event, s.Doubts = s.event(d, "upon", from.AsNouns(), false), doubts
	}
	if event == nil {
		return node{}, false
	}
	d.add(eventCondition(event), "")
	return phrase(english.PP, limit), true
}

// takesPhrase reports whether a PP goes with the condition before it: "upon receipt of a file from the bank".
func takesPhrase(condition, next node) bool {
	return phraseCues.Opens(condition.Words) && condition.Words.Has("of") && next.Words.At(0) == "from"
}

// variant reads "on cars with a tow bar", "for customers on the Pro plan" and "on macOS".
func variant(preposition string, w words) (condition, bool) {
	if !variantOpeners.Has(preposition) {
		return condition{}, false
	}
	head := w.HeadIndex()
	name, rest := w[:head+1], w[head+1:]
	switch {
	case preposition == "on" && platforms.Is(w):
		return settled(syntax.Where, join(say("the platform is"), w)), true
	case len(rest) == 0 && variantNouns.Value(w.Head()) == "edition" && w.At(0) == "the" && len(w) > 2 && preposition != "for":
		return settled(syntax.Where, english.Finite(w, "be in use")), true
	case preposition == "with" && len(w) > 2 &&
		(fittedWords.Has(w.Last()) || w.Last() == "on" && featureNouns.Has(w.Head())):
		return settled(syntax.Where, join(english.Finite(w[:len(w)-1], "be"), w[len(w)-1:])), true
	case len(rest) < 2 || !name.Plural() || name[0].Class == english.Determiner || preposition == "with":
		return condition{}, false
	}
	one := join(say("the"), name[:head], words{name[head].Respelt(english.Singular(name[head].Text))}).Lowered()
	return variantOf(one, rest)
}

// variantOf reads what sets one variant of a product apart: "with a tow bar", "fitted with a loader", "on the Pro plan".
func variantOf(one, feature words) (condition, bool) {
	isProduct := one.IsSystem() || variantNouns.Value(one.Head()) == "product"
	switch {
	case feature.At(1) == "with" && (feature.At(0) == "fitted" || feature.At(0) == "equipped"),
		feature.At(0) == "on" && variantNouns.Value(feature[1:].Head()) == "edition":
		return settled(syntax.Where, join(one, say("is"), feature)), true
	case feature.At(0) == "with" && isProduct:
		return settled(syntax.Where, join(one, say("has"), feature[1:])), true
	case feature.Opens("that", "have") && isProduct:
		return settled(syntax.Where, join(one, say("has"), feature[2:])), true
	}
	return condition{}, false
}
