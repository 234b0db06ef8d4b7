package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	plainLabels   = list("plain-label")
	caseWords     = list("case-word")
	selfVerbs     = list("self-verb")
	systemQuality = list("system-quality")
	usersVerbs    = list("users-verb")
	refusals      = list("refusal")
	rephrasings   = list("rephrasing")
	openers       = list("opener")
	messageNouns  = list("message-noun")
	namedControls = list("named-control")
	viewingVerbs  = list("viewing-verb")
	platforms     = list("platform")
)

// spellOut makes a whole sentence of a line's shorthand. It reports false if the line has some that cannot be read.
func (r *reader) spellOut(l *line) bool {
	if label, rest := cutLabel(l.words); !l.sure && label != nil && !label.Has(arrow) {
		l.words = r.labelled(l, label, rest)
	}
	if at := l.words.Index(arrow); at >= 0 {
		l.words, l.sure = r.conditional(l.words[:at], l.words[at+1:]), true
	}
	if l.words = withoutReason(l.words); len(l.words) == 0 {
		return false
	}
	if isStory(l.words) {
		l.words = withPlainRole(l.words)
		return l.lead == nil && l.words != nil
	}
	if l.words.Has("i") && l.words.Has("they", "their", "them") { // both would come out as "their"
		return false
	}
	if l.words = r.anonymous(r.withoutRole(l.words), l.criteria); !l.sure {
		l.words = r.whole(l, l.words)
	}
	if l.lead != nil {
		l.words, l.partial = join(l.lead, say(","), l.words.Lowered()), false
	}
	l.words = r.withClauses(l, withStatus(rephrased(withSigns(l.words))))
	return len(l.words) > 0
}

// withPlainRole returns a story whose role is a plain name, or nil. What "a system" wants to do, it must.
func withPlainRole(w words) words {
	wish, _ := wishes.Find(w)
	role := w[1:max(wish.Start, 1)].Trimmed()
	switch {
	case role.At(0) == "someone":
		return w.Replace(1, wish.Start, say("a user,"))
	case isProduct(role.From(1)) && w.At(wish.End) == "to" && !w.Has("my", "me"):
		return demand(w[wish.End+1:])
	case len(role) == 0 || isProduct(role.From(1)) || !isNounPhrase(lowered(role).AsNouns()) && len(role) > 3:
		return nil
	}
	return w
}

// cutLabel parts "Security: …" or "`geo` - …" into a label and the rest. The label is nil if there is none.
func cutLabel(w words) (label, rest words) {
	const longest, longestBeforeDash = 9, 5
	at := w[:min(len(w), longest+5)].Index(":", "-", "–", "—")
	switch {
	case at < 1 || at == len(w)-1 || w[at].End() == w[at+1].Start && w[at].Lower != "—":
		return nil, w
	case english.FindModal(w[:at]) >= 0 || w[:at].Has(",") || w[at].Lower != ":" && w[at-1].Kind == english.Number:
		return nil, w
	case len(outsideBrackets(w[:at])) > longest || w[at].Lower != ":" &&
		(len(outsideBrackets(w[:at])) > longestBeforeDash || isClause(w[:at])):
		return nil, w
	}
	return w[:at], w[at+1:]
}

func outsideBrackets(w words) words {
	return slices.DeleteFunc(slices.Clone(w), func(t english.Token) bool { return t.Depth > 0 })
}

// isTitle reports a label that sets no condition, so that the sentence after it holds without it.
func isTitle(label words) bool {
	_, isFault := english.Fault(label.AsNouns())
	return plainLabels.Is(label) || !isFault && !caseWords.In(label) && !faultAdjectives.In(label) && !eventOpeners.Opens(label) &&
		label.Token(0).Entry().Likeliest() != english.Preposition &&
		!slices.ContainsFunc(label, func(t english.Token) bool { return t.Kind == english.Quoted })
}

// labelled reads a line by what its label is: a flag, a command, a limit, a case, a person or a mere title.
func (r *reader) labelled(l *line, label, rest words) words {
	name := outsideBrackets(label)
	switch cause := label.Index("if", "when"); {
	case len(name) == 1 && name[0].Text[0] == '`' && (flagWords.In(l.heading) || flagWords.In(label)):
		l.sure, l.given = true, append(l.given, flagged(name))
		return response(rest, nil)
	case len(name) == 1 && name[0].Text[0] == '`' && len(r.name) == 1 &&
		name[0].Lower[1:min(len(r.name[0].Lower)+2, len(name[0].Lower))] == r.name[0].Lower+" ":
		l.sure = true
		return r.conditional(join(say("when the user runs"), name), rest)
	case cause > 0 && len(rest.Trimmed()) == 1 && rest[0].Kind == english.Quoted && messageNouns.Has(label.At(cause-1)):
		l.sure = true
		return r.conditional(label[cause:], rest)
	case len(label) == 1 && isSubjectless(join(label, rest)),
		len(label) > 1 && label[len(label)-1].Entry().Is(english.Third) &&
			plainCommands.Value(english.VerbLemma(label.Last())) == "always" &&
			!rest.Has(":"):
		return join(label, rest.Lowered()) // "Each booking displays: …"
	case label.AsNouns().IsPerson() && len(label) <= 3 && rest.Token(0).Force() != english.NotModal:
		return join(english.WithDefinite(lowered(label).AsNouns()), rest)
	case label.At(0) == "handle":
		label = label[1:]
	}
	if action := r.limit(label, rest, l.heading); action != nil {
		l.sure = l.role != goals && l.role != work
		return demand(action)
	}
	if !isTitle(label) {
		l.sure = true
		return r.conditional(label, rest)
	}
	if inner, after := cutLabel(rest); inner != nil && !rest.Has(arrow) && !isClause(inner) && !isCommand(inner) {
		return r.labelled(l, inner, after)
	}
	if l.bullet = true; label.At(0) == "decision" && isNounPhrase(rest[:max(rest.Index("for"), 0)].AsNouns()) {
		l.sure = true
		return demand(say("use"), rest.Lowered())
	}
	if plainLabels.Is(label) || isStory(rest) || rest.Has(arrow) || isClause(rest) && !isSubjectless(rest) && !isCommand(rest) {
		return rest
	}
	return nil // the label may be the subject, the object or the trigger
}

// conditional makes one sentence of a cause and its effect, or returns nil.
func (r *reader) conditional(cause, effect words) words {
	keyword := "if"
	if cause.Token(0).IsKeyword() {
		keyword = cause.At(0)
	}
	clause := r.trigger(cause)
	main := response(effect, clause)
	if clause == nil || main == nil || effect.Has(arrow) {
		return nil
	}
	if keyword == "if" && isUnwanted(clause) {
		keyword = "IF"
	}
	return join(say(keyword), clause, say(","), main)
}

// response makes a main clause of an effect: "reject with 413", "Account locked", "429". It returns nil if there is no action.
func response(effect, cause words) words {
	effect = effect.Trimmed().Lowered()
	for i := range effect {
		if effect[i].Lower == "+" {
			effect = effect.Replace(i, i+1, say("and"))
		}
	}
	if len(effect) == 1 && isParticiple(&effect[0]) { // "Rejected"
		effect = say(english.VerbLemma(effect.At(0)))
	}
	verb, _ := english.MainVerb(cause.AsClause())
	switch status := statusIn(effect); {
	case len(effect) == 0:
		return nil
	case status != nil:
		return demand(say("respond with status"), status)
	case effect.Opens("exit", "code") && len(effect) == 3:
		return demand(say("exit with"), effect[1:])
	case len(effect) == 1 && effect[0].Kind == english.Quoted && effect[0].Text[0] != '`':
		return demand(say("show"), effect)
	case refusals.Has(effect.At(0)) && effect.At(1) == "with" && statusIn(effect[2:]) != nil:
		return demand(effect[:1], say("the request"), effect[1:])
	case refusals.Has(effect.At(0)) && (len(effect) == 1 || effect.At(1) == "with"):
		if thing := measured(verb.Subject); len(thing) > 0 {
			return demand(effect[:1], english.Anaphor(thing), effect[1:])
		}
		return nil
	case effect.At(1) == "and" && refusals.Has(effect.At(0)), english.FindModal(effect) == 0:
		return nil
	case isSubjectless(effect):
		return join(theSystem(), effect)
	case isCommand(effect) && (isBehaviour(effect.At(verbIndex(effect))) || english.IsDeterminer(effect.At(1))) && !isSurelyClause(effect):
		return command(effect)
	case isClause(effect) && treeOf(effect).Unparsed() == nil:
		return effect
	}
	return withCopula(effect)
}

// isSurelyClause reports "Upload is rejected" and "Invite expires", whose first word could be a verb too.
func isSurelyClause(w words) bool {
	next := w.Token(1).Entry()
	return w.At(1) == "is" || w.At(1) == "are" || next.Is(english.Third) && !next.Can(english.Noun)
}

// command makes the system the subject of an imperative.
func command(w words) words {
	if w.At(0) == "never" || w.Opens("do", "not") {
		return demand(say("not"), w[verbIndex(w):])
	}
	return demand(w.Lowered())
}

// asOrder gives a subject to a command that the parser took for something else: "never run two pumps", "on 429, back off".
func asOrder(w words, trees []english.Tree) words {
	if len(trees) == 0 || trees[0].Mood == english.Imperative || trees[0].Mood == english.Modalised {
		return nil
	}
	if w.At(0) == "never" || w.At(0) == "let" {
		return command(w)
	}
	comma := w.Index(",")
	switch rest := w[comma+1:]; {
	case comma < 1 || trees[0].Mood != english.Verbless || !isBehaviour(rest.At(0)) || len(rest) < 2:
	case eventOpeners.Opens(w):
		return join(w[:comma+1], command(rest))
	case everyCase.Opens(w) && w[0].Class != english.Determiner:
		return join(command(rest), w[:comma].Lowered())
	}
	return nil
}

// withCopula supplies the "is" of "Account locked for 15 minutes". It returns nil for other words.
func withCopula(w words) words {
	for i := 1; i < min(len(w), 5) && w[i-1].Entry().Likeliest() <= english.Determiner; i++ {
		verb := i + verbIndex(w[i:])
		closes := w.Token(verb+1).Entry().Likeliest() >= english.Adverb && !english.IsDeterminer(w.At(verb+1))
		if isParticiple(w.Token(verb)) && isBehaviour(english.VerbLemma(w.At(verb))) && closes && w[i-1].Entry().Can(english.Noun) {
			return join(english.Finite(w[:i].AsNouns(), "be"), w[i:])
		}
	}
	return nil
}

// isSubjectless reports a fragment such as "Sends a receipt".
func isSubjectless(w words) bool {
	first, next := w.Token(0), w.Token(1)
	verb := english.VerbLemma(first.Lower)
	if !first.Entry().Is(english.Third) || !isBehaviour(verb) || len(w) < 2 || english.FindModal(w) >= 0 ||
		w[:min(len(w), 5)].Has("is", "are", "of", "have", "need") {
		return false
	}
	isObject := !next.Entry().Is(english.Base) || next.Entry().Verbiness() < 2 || next.Entry().Likeliest() > english.Adverb
	return english.IsDeterminer(next.Lower) || !first.Entry().Can(english.Noun) ||
		plainCommands.Value(verb) == "always" && isObject && !isParticiple(next)
}

// whole gives a subject and a verb to a fragment that plainly implies them.
func (r *reader) whole(l *line, w words) words {
	first, topic := w.Token(0), l.topic
	if rest, start, ok := openers.Cut(w); ok && len(rest) > 0 && l.bullet && l.role != goals {
		return join(say(start), rest)
	}
	if at := w.Index("to"); first.Force() >= english.StrongModal && !english.IsDeterminer(w.At(1)) ||
		at == 1 && (first.Lower == "needs" || first.Lower == "has") {
		verb := w.At(max(w.Index("to", "not"), 0)%2 + 1)
		if !selfVerbs.Has(verb) || systemQuality.In(w) {
			return join(theSystem(), w.Lowered())
		} else if topic() != nil {
			return join(topic(), say("must"), w[1+max(at, 0)%2:])
		}
		return w
	}
	if action := r.bareLimit(w, topic); action != nil && l.bullet && l.role != goals && l.role != work {
		l.sure = true
		return demand(action)
	}
	if l.bullet {
		return r.wholeBullet(l, w)
	}
	return w
}

// wholeBullet completes the fragments that only a list has.
func (r *reader) wholeBullet(l *line, w words) words {
	first, topic := w.Token(0), l.topic
	switch person := l.person(); {
	case (first.Lower == "can" || first.Lower == "cannot") && l.criteria && len(r.role) > 0:
		return join(r.role, w.Lowered())
	case first.Entry().Likeliest() <= english.Verb && !first.Entry().Is(english.Plural) && isSubjectless(w.From(1)) &&
		!plainCommands.Has(first.Lower):
		return join(say("the"), w.Lowered()) // "Map displays …"
	case selfVerbs.Has(first.Lower) && hasFigure(w) && topic() != nil:
		return join(topic(), say("must"), w.Lowered())
	case first.Capitalised() && first.Entry().Likeliest() <= english.Verb && widgets.Has(w.At(1)) && opensPredicate(w.From(2)) &&
		!plainCommands.Has(first.Lower): // "Cancel button returns …"
		if !namedControls.Has(w.At(1)) {
			w = w.Lowered()
		}
		return join(say("the"), w)
	case w.Index("need", "needs") > 1 && hasFigure(w) && !w.Has("to") && !w[:w.Index("need", "needs")].AsNouns().IsPerson():
		at := w.Index("need", "needs")
		return w.Replace(at, at+1, say("must require"))
	case isSubjectless(w):
		return join(theSystem(), say(first.Lower), w[1:])
	case l.role == required && !l.technical && !l.partial && (person != nil || usersVerbs.Has(first.Lower)) && isUsersAction(w):
		if person == nil {
			person = say("the user")
		}
		return join(person, say("can"), w.Lowered())
	case platforms.Is(l.heading) && isCommand(w):
		return join(w, say("on"), lowered(l.heading))
	case first.Kind != english.Number && !w.Has("is", "are", "be") && !isCommand(w):
		passive := withCopula(w)
		isRule := everyCase.In(w) || conditionWords.In(w) || l.lead != nil
		if passive != nil && (isRule || (l.criteria || l.role == required && hasFigure(w)) && !isClause(w) && w.Last() != ")") {
			return passive
		}
	}
	return w
}

func isUsersAction(w words) bool {
	isVerb := isCommand(w) || w.Token(1).Entry().Likeliest() == english.Preposition || w.Token(1).Entry().Likeliest() == english.Adjective
	return len(w) > 2 && w[0].Entry().Is(english.Base) && isVerb && !choreVerbs.Has(w.At(0)) && !plainCommands.Has(w.At(0)) && !isClause(w)
}

// person returns whose features a heading lists: "the clerk" for "Clerk features". It may be nil.
func (s section) person() words {
	if n := len(s.heading) - 1; n > 0 && featureWords.Has(s.heading.Last()) && s.heading[:n].AsNouns().IsPerson() {
		who := s.heading[:n]
		if n > 1 && who[:1].Has("key", "main", "core", "basic", "common") { // said of the features
			who = who[1:]
		}
		return english.WithDefinite(lowered(who).AsNouns())
	}
	return nil
}

var featureWords = list("feature-word")

// withoutRole reads "As a clerk, he can …", which is no story, as a plain sentence.
func (r *reader) withoutRole(w words) words {
	comma := w.Index(",")
	if w.At(0) != "as" || comma < 3 || comma > 5 || !w[1:comma].AsNouns().IsPerson() || w.Has("i", "my", "me") {
		return w
	}
	if slices.Contains([]string{"he/she", "he", "she", "they"}, w.At(comma+1)) {
		return join(say("the"), w[2:comma], w[comma+2:])
	}
	return w[comma+1:]
}

// anonymous puts "the system" for the product's name, and for a "we" that does a system's work. "I" is the user, or the role of the story.
func (r *reader) anonymous(w words, inCriteria bool) words {
	speaker := say("the user")
	if inCriteria && len(r.role) == 2 && !w.Has("am") {
		speaker = r.role
	}
	for i := 0; i < len(w); i++ {
		end := i + len(r.name)
		isName := end < len(w) && slices.EqualFunc(w[i:end], r.name, func(a, b english.Token) bool { return a.Lower == b.Lower })
		switch {
		case isName && opensPredicate(w[end:]) && (w[i].Text == r.name[0].Text || len(r.name) > 1 || i < 2 || w.At(i-2) == "," ||
			w.At(i-2) == "then"):
			if w.At(i-1) == "the" {
				i--
			}
			w, i = w.Replace(i, end, theSystem()), i+1
		case w[i].Text == "I" && (w.Token(i+1).Entry().Is(english.Base) || w.Token(i+1).Force() != english.NotModal || w.At(i+1) == "am"):
			w = join(w[:i], speaker, inThirdPerson(w[i+1:]))
		case w[i].Lower == "only" && w.At(i-1) == "can" && viewingVerbs.Has(w.At(i+1)): // "can only see"
			w, i = w.Replace(i, i+2, words{w[i+1], w[i]}), i+1
		case w[i].Lower == "we":
			verb := i + 1
			if w.At(verb) == "will" {
				verb++
			}
			if isBehaviour(w.At(verb)) && !buildingVerbs.Has(w.At(verb)) &&
				(i > 0 || hasFigure(w) || conditionWords.In(w) || everyCase.In(w)) {
				w = w.Replace(i, verb, demand())
			}
		}
	}
	return w
}

// inThirdPerson inflects the verbs that follow "I", as far as the next comma: "enters a budget and saves it".
func inThirdPerson(w words) words {
	w = slices.Clone(w)
	for i := 0; i < len(w) && w[i].Lower != "," && w[i].Lower != "i" && w[0].Force() == english.NotModal; i++ {
		object := w.At(i + 1)
		if i == 0 || english.IsConjunction(w.At(i-1)) && w[i].Entry().Is(english.Base) && (english.IsDeterminer(object) || object == "it") {
			w[i] = w[i].Respelt(english.Agree(english.VerbLemma(w[i].Lower), false))
		}
	}
	return w
}

// withoutReason cuts a closing "so that …" or "so users can …".
func withoutReason(w words) words {
	at := w.Index("so")
	if at < 3 || at > len(w)-3 || w.At(at-1) == "do" || w.At(at-1) == "and" || w.At(at-1) == "if" || !isStory(w) && hasFigure(w[at:]) {
		return w
	}
	return w[:at].Trimmed()
}

// rephrased puts the listed phrases in words that the grammar reads: "let users" is "allow users".
func rephrased(w words) words {
	if m, ok := rephrasings.Find(w); ok && w.Token(m.End).Kind == english.Number {
		rest := w[m.End:]
		if w[m.Start].Lower == "(" { // "(max 4 attempts)"
			if rest.Last() != ")" || len(rest) > 3 {
				return w
			}
			rest = english.Tokenize(rest[:len(rest)-1].String())
		}
		return join(w[:m.Start], say(m.Label), rest)
	}
	return w
}

// statusIn returns the code in "413", "HTTP 429" or "404 Not Found", or nil.
func statusIn(w words) words {
	if w.At(0) == "http" || w.At(0) == "status" {
		w = w[1:]
	}
	code := w.At(0)
	isCode := len(code) == 3 && code >= "200" && code <= "5xx" && (strings.Trim(code, "0123456789") == "" || code[1:] == "xx")
	if isCode && len(w) <= 4 && !slices.ContainsFunc(w[1:], func(t english.Token) bool { return !t.Capitalised() }) {
		return w
	}
	return nil
}

// withStatus spells out the code that closes "reject the request with 413" or "… (401)".
func withStatus(w words) words {
	n := len(w)
	switch {
	case n < 4 || !refusals.In(w):
	case w.At(n-2) == "with" && statusIn(w[n-1:]) != nil:
		return w.Replace(n-1, n-1, say("status"))
	case w.At(n-3) == "(" && statusIn(w[n-2:n-1]) != nil:
		return join(w[:n-3], say("with status "+w.At(n-2)))
	}
	return w
}

var flagWords = list("flag-word")

func flagged(name words) meaning.Condition {
	return meaning.Condition{Kind: syntax.Where, Words: join(say("the"), name, say("flag is enabled"))}
}
