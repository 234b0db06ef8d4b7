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
	offerLabels   = list("offer-label")
	offeredNouns  = list("offered-noun")
	platforms     = list("platform")
	inspections   = list("inspection")
	answers       = list("answer-verb")
)

// spellOut makes a whole sentence of a line's shorthand. It reports false if the line has some that cannot be read.
func (r *reader) spellOut(l *line) bool {
	if l.words.Opens("for", "any") {
		l.words = property(l.words)
	}
	if route, rest := cutRoute(l.words); route != nil {
		l.words, l.sure = answered(l, route, rest), true
	}
	if label, rest := cutLabel(l.words); !l.sure && label != nil && !label.Has(arrow) {
		l.words = r.labelled(l, label, rest)
	}
	if at := l.words.Index(arrow); at >= 0 {
		if status := statusIn(l.words[at+1:]); l.step && status.At(0) < "3" && status != nil {
			return false // the last step of a flow: "Profile updated → 200"
		}
		l.words, l.sure = r.conditional(l.words[:at], l.words[at+1:]), true
	}
	if l.words = withoutReason(l.words); len(l.words) == 0 {
		return false
	}
	l.words = r.withCommand(withAnd(l.words))
	if isStory(l.words) {
		l.words = withPlainRole(l.words)
		return l.lead == nil && l.words != nil
	}
	if l.words.Has("i") && l.words.Has("they", "their", "them") { // both would come out as "their"
		return false
	}
	if l.words = r.anonymous(r.withoutRole(l.words), l.criteria); !l.sure && l.words != nil {
		l.words = r.whole(l, l.words)
	}
	if l.lead != nil && l.words != nil {
		l.words, l.partial = join(l.lead, say(","), l.words.Lowered()), false
	}
	l.words = r.withClauses(l, withStatus(rephrased(withSigns(l.words))))
	return len(l.words) > 0
}

// property rewords "For any login, the system should …" so that each part of the demand keeps its scope, or returns nil.
func property(w words) words {
	modal := english.FindModal(w)
	comma := modal
	for comma > 0 && w.At(comma) != "," {
		comma--
	}
	if comma < 3 {
		return nil
	}
	scope, main := w[:comma].Lowered(), w[comma+1:]
	if event := happening(scope[2:]); event != nil && isProduct(w[comma+1:modal]) && !scope.Has("(", ",") {
		return join(say(map[bool]string{false: "when", true: "IF"}[isUnwanted(event) || event.Has("fails")]), event, say(","), main)
	}
	leansOnScope := main.Has("it", "its", "them", "their", "that") || repeats(main, scope[2:])
	if leansOnScope || main.Has("and", "or", ",") || conditionWords.In(main) || main[0].Entry().Is(english.Gerund) {
		return nil
	}
	return join(main.Trimmed(), scope)
}

// withAnd spells out the one "+" or "&" between two words: "email + password".
func withAnd(w words) words {
	at := w.Index("+", "&")
	isWord := func(t *english.Token) bool { return t.Kind == english.Word && t.Text == t.Lower }
	if at < 1 || !isWord(&w[at-1]) || !isWord(w.Token(at+1)) || w[at+1:].Has("+", "&") || w.Has("and", "=") {
		return w
	}
	return w.Replace(at, at+1, say("and"))
}

// isOwnCommand reports "`acme list`", in a plan about Acme.
func (r *reader) isOwnCommand(t *english.Token) bool {
	return len(r.name) == 1 && strings.HasPrefix(strings.ToLower(t.Text), "`"+r.name[0].Lower+" ")
}

// withCommand makes a trigger of the subject of "`acme list` must show all drafts".
func (r *reader) withCommand(w words) words {
	if !r.isOwnCommand(w.Token(0)) || !opensPredicate(w.From(1)) || conditionWords.In(w) {
		return w
	}
	return join(say("when the user runs"), w[:1], say(","), theSystem(), w[1:])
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
	case len(name) == 1 && r.isOwnCommand(&name[0]):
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
	case roleHeadings.In(l.heading) && mayBePerson(label.AsNouns()) && len(label) <= 3 && !label.Has("/") && actionsOf(rest) != nil:
		l.sure = true
		return demand(say("allow the"), lowered(label), say("to"), actionsOf(rest))
	case offerLabels.Has(label.At(0)) && offeredNouns.Is(label[1:]) && listOf(rest) != nil:
		l.sure = true
		return demand(say(offerLabels.Value(label.At(0))+" the"), lowered(label[1:]), listOf(rest))
	case len(label) <= 3 && mayBePerson(label.AsNouns()) && l.isUsersAction(rest):
		return join(english.WithDefinite(lowered(label).AsNouns()), say("can"), rest.Lowered())
	case l.isPartsWork(label, rest):
		l.bullet = true
		return join(say("the"), lowered(label).AsNouns(), rest.Lowered())
	case label.At(0) == "handle":
		label = label[1:]
	}
	if action := r.limit(label, rest, l.heading); action != nil {
		l.sure = l.role != goals && l.role != work
		return demand(action)
	}
	if !isTitle(label) {
		if namesTopic(l, label, rest.At(0)) {
			return nil
		}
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
	if l.needsNoLabel(label, rest) {
		return rest
	}
	return l.labelledFeature(label, rest) // in any other line, the label may be the subject, the object or the trigger
}

// needsNoLabel reports words that are no sentence and still say all without their label.
func (s section) needsNoLabel(label, rest words) bool {
	const telling = 6
	return openers.Opens(rest) && len(rest) >= telling || s.isUsersAction(rest) && !strings.Contains(label.String(), "/") ||
		(isCommand(rest) || isSubjectless(rest)) && repeats(rest, label) || s.isFeature(rest) && (repeats(rest, label) || len(rest) >= telling)
}

// namesTopic reports a label that only looks like a case: a topic, "Avoiding duplicates", or a fault that the makers are to mend.
func namesTopic(l *line, label words, verb string) bool {
	isTask := choreVerbs.Has(verb) || buildingVerbs.Has(verb) && !conditionWords.In(label) && l.role != required
	_, isFault := english.Fault(label.AsNouns())
	isAnswered := (isFault || faultAdjectives.In(label)) && answers.Has(english.VerbLemma(verb))
	isHeading := len(label) > 1 && isTitleCase(label) && label.AsNouns().Plural() && !isAnswered &&
		!eventOpeners.Opens(label) // "Mid-Cycle Plan Changes", "Invalid Characters: sanitize names"
	return isTask || isHeading || label[0].Entry().Is(english.Gerund) && !faultAdjectives.Opens(label)
}

// listOf returns single words between commas as a list with its "and", or nil for any other text.
func listOf(w words) words {
	for i := range w {
		if isComma := w[i].Lower == ","; isComma != (i%2 == 1) || !isComma && w[i].Kind == english.Punct {
			return nil
		}
	}
	if len(w) < 3 {
		return nil
	}
	return withLastAnd(w)
}

// repeats reports a text that has a telling word of its label again, so that the label adds nothing.
func repeats(text, label words) bool {
	const stem = 4
	return slices.ContainsFunc(label, func(name english.Token) bool {
		isTelling := len(name.Lower) >= stem && (name.Lower == label.At(0) || !widgets.Has(english.Singular(name.Lower)))
		return isTelling && slices.ContainsFunc(text, func(t english.Token) bool { return strings.HasPrefix(t.Lower, name.Lower[:stem]) })
	})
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
	if inspections.Opens(effect) && (isUnwanted(clause) || clause.Has("fails", "fail", "not")) {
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
	case len(effect) == 3 && effect.At(1) == "is" && len(cause) > 0: // "Import is rejected"
		return join(definite(effect[:1].AsNouns()), effect[1:])
	case isClause(effect) && english.FirstTree(effect).Unparsed() == nil:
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

var featureWords = list("feature-word")

// withoutReason cuts a closing "so that …" or "so users can …".
func withoutReason(w words) words {
	at := w.Index("so")
	if at < 3 || at > len(w)-3 || w.At(at-1) == "do" || w.At(at-1) == "and" || w.At(at-1) == "if" || !isStory(w) && english.HasNumber(w[at:]) {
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
