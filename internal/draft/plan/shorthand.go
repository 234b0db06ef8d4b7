package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	plainLabels  = list("plain-label")
	caseWords    = list("case-word")
	refusals     = list("refusal")
	rephrasings  = list("rephrasing")
	messageNouns = list("message-noun")
	inspections  = list("inspection")
)

// spellOut makes a whole sentence of a line's shorthand. It reports false if the line has some that cannot be read.
func (r *reader) spellOut(l *line) bool {
	if l.words.Opens("for", "any") || isRoute(l.words) { // a property has a scope that EARS lacks, and a route's gloss only repeats it
		return false
	}
	if label, rest := cutLabel(l.words); l.form == sentenceForm && label != nil && !label.Has(arrow) {
		l.words = r.labelled(l, label, rest)
	}
	if at := l.words.Index(arrow); at >= 0 {
		l.words, l.form = r.conditional(l.words[:at], l.words[at+1:]), shorthandForm
	}
	if l.words = withoutReason(l.words); len(l.words) == 0 {
		return false
	}
	if isStory(l.words) {
		l.words, l.form = withPlainRole(l.words), storyForm
		return l.lead == nil && l.words != nil
	}
	if l.words.Has("i") && l.words.Has("they", "their", "them") || l.words[0].IsKeyword() && l.words.At(1) == "it" {
		return false // "my" would come out as "their" too, and "if it exists" may be said of anything before
	}
	l.words = withUser(l.words)
	if l.words = r.anonymous(l.words); l.form == sentenceForm && l.words != nil {
		l.words = r.whole(l, l.words)
	}
	if l.lead != nil && l.words != nil {
		l.words, l.partial = join(l.lead, say(","), l.words.Lowered()), false
	}
	l.words = r.withClauses(l, withStatus(rephrased(withSigns(l.words))))
	return len(l.words) > 0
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

// labelled reads a line by what its label is: a flag, a limit, a case, a person or a mere title.
func (r *reader) labelled(l *line, label, rest words) words {
	name := outsideBrackets(label)
	switch {
	case len(name) == 1 && name[0].Text[0] == '`' && (flagWords.In(l.heading) || flagWords.In(label)):
		l.form, l.given = shorthandForm, append(l.given, flagged(name))
		return response(rest, nil)
	case len(label) > 2 && label[len(label)-1].Entry().Is(english.Third) && shownVerbs.Has(english.VerbLemma(label.Last())):
		return join(label, withLastAnd(rest.Lowered())) // "Each booking displays: …"
	case len(label) <= 3 && mayBePerson(label.AsNouns()) && (roleHeadings.In(l.heading) || l.isUsersAction(rest)) && actionsOf(rest) != nil:
		l.form = tableForm
		return demand(say("allow"), definite(lowered(label).AsNouns()), say("to"), actionsOf(rest))
	}
	if action := r.limit(label, rest, l.heading); action != nil {
		l.form = shorthandForm
		return demand(action)
	}
	if !isTitle(label) && !isStory(rest) {
		isActivity := label.At(0) == "handle" || label[0].Entry().Is(english.Gerund) && !faultAdjectives.Opens(label)
		if isActivity || label.Has("message", "text", "toast") && rest[0].Kind == english.Quoted ||
			label.Token(1).Capitalised() && isTitleCase(label) {
			return nil // a topic that only looks like a case: "Invalid Characters", "Avoiding duplicates"
		}
		l.form = shorthandForm
		return r.conditional(label, rest)
	}
	l.bullet, l.labelled = true, !plainLabels.Is(label)
	isWhole := isStory(rest) || rest.Has(arrow) || isClause(rest) && !isSubjectless(rest) && !isCommand(rest)
	if !l.labelled || isWhole || repeats(rest, label) || openers.Opens(rest) || specificIn(outsideBrackets(rest).AsAction()) > 2 {
		return rest
	}
	return nil // the label may be the subject, the object or the trigger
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
	if clause == nil || main == nil || effect.Has(arrow) || isSpliced(&line{}, effect) || inspections.Opens(effect) {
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
	case effect.At(0) == "new" && effect.Has("is"):
		return join(say("a"), effect)
	case len(effect) == 3 && effect.At(1) == "is" && len(cause) > 0: // "Import is rejected"
		return join(definite(effect[:1].AsNouns()), effect[1:])
	case isClause(effect) && english.FirstTree(effect).Unparsed() == nil:
		return effect
	}
	if passive := withCopula(effect); passive != nil && len(effect) == 2 && messageNouns.Has(effect.At(0)) { // "Error shown"
		return join(say(english.Article(effect.At(0))), passive)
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
	if w.At(0) == "never" {
		return command(w)
	}
	comma := w.Index(",")
	switch rest := w[comma+1:]; {
	case comma < 1 || trees[0].Mood != english.Verbless || len(rest) < 2,
		!isBehaviour(rest.At(0)) && (!english.IsArticle(rest.At(1)) || choreVerbs.Has(rest.At(0))):
	case eventOpeners.Opens(w):
		return join(w[:comma+1], command(rest))
	case everyCase.Opens(w) && w[0].Class != english.Determiner:
		return join(command(rest), w[:comma].Lowered())
	}
	return nil
}

// asStimulus makes a trigger of the first clause of "The keeper scans the tool and the system closes the loan", or returns nil.
func asStimulus(trees []english.Tree) words {
	isPlain := func(t *english.Tree) bool {
		return t.Mood == english.PresentTense && len(t.Openings) == 0 && len(t.Predicates) == 1 && !t.Predicates[0].Negated
	}
	if len(trees) != 2 || !isPlain(&trees[0]) || !isPlain(&trees[1]) || !trees[1].Joint.Has("and") ||
		!mayBePerson(english.WordsOf(trees[0].Subject)) || !isProduct(english.WordsOf(trees[1].Subject)) {
		return nil
	}
	cause := join(english.WordsOf(trees[0].Subject), english.WordsOf(trees[0].Predicates[0].Parts))
	return join(say("when"), cause.Lowered(), say(","), english.WordsOf(trees[1].Subject), english.WordsOf(trees[1].Predicates[0].Parts))
}

// withoutReason cuts a closing "so that …" or "so users can …".
func withoutReason(w words) words {
	at := w.Index("so")
	if at < 3 || at > len(w)-3 || w[at-1:].OpensWith("do", "say", "and", "if") || !isStory(w) && english.HasNumber(w[at:]) {
		return w
	}
	return w[:at].Trimmed()
}

// rephrased puts the listed phrases in words that the grammar reads: "let users" is "allow users".
func rephrased(w words) words {
	if m, ok := rephrasings.Find(w); ok && w.Token(m.End).Kind == english.Number && (w[m.Start].Depth == 0 || w.At(m.Start) == "(") {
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
