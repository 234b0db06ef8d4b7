package plan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

// longestSentence is in bytes. No reader would accept a requirement that is longer.
const longestSentence = 600

var (
	undecided = pattern(`^(?:tbd|tbc|open question|question|q|open|undecided)(?::| [–—-]) |\b(?:not sure|undecided|haven't decided|still to be decided)\b`)
	// wishOfOneWord has a subject that could pass for the name of a person: "Reconciliation must be robust".
	wishOfOneWord  = pattern(`^[a-z]+(?:ion|ing|ment|ance|ence|ity|-[a-z]+) (?:must|should) be `)
	crossReference = pattern(` \((?:see )?(?:plan|phase|section|issue|part|adr|task) #?\d[\w.-]*\)`)
	// purpose is the reason after a command, whose "can" would pass for a permission.
	purpose = pattern(`^(\S+ \S+ .+?),? so (?:that )?.*\bcan\b`)
	derived = pattern(`^(?-i:[A-Z][a-z]+(?:able|ed|ive|iple)) `)
	we      = pattern(`(^|, |then )we(?:'ll)? (?:(?:need|want|have|plan) to |(?:will|should|must) )?`)
)

// sentence makes what it can of one sentence, bullet or row.
func (r *reader) sentence(l line) {
	switch {
	case l.text == "" || l.role == excluded:
		return
	case !english.IsEnglish(english.Tokenize(l.text)) && strings.ContainsFunc(l.text, func(c rune) bool { return c >= 0x370 && unicode.IsLetter(c) }) && !secret().MatchString(l.text):
		l.original = l.text
		r.omit(l, foreign)
		return
	case len(l.text) > longestSentence:
		r.draft.Note(draft.NotRead, "A sentence is too long to be a requirement.", l.at)
		return
	case strings.HasSuffix(l.text, "?") || undecided().MatchString(l.text) || l.role == questions || l.role == assumptions:
		if l.role != background {
			r.keep(l.role, l.text, l.at)
		}
		return
	}
	l.text = crossReference().ReplaceAllString(l.text, "")
	if why := talkOf(l); why != "" {
		r.passOver(l.at, why)
		return
	}
	if r.transitionLine(l) {
		return
	}
	l.original, l.text = l.text, strings.TrimRight(retold(spelt(l.text)), ". ;")
	if m := purpose().FindStringSubmatch(l.text); m != nil && l.long && command(m[1]) != "" {
		l.text = m[1]
	}
	var parts []line
	// What a colon introduces is code or a table, without which the line says nothing.
	if !strings.HasSuffix(l.text, ":") {
		parts = r.expand(l)
	}
	accounted := false
	for _, part := range parts {
		if (part.text != "" || part.sure) && isWanted(part) && (r.withholds(l.text, l.at) || r.convert(part)) {
			accounted = true
		}
	}
	switch verb := command(l.text); {
	case accounted:
	case l.role == work || among(verb, choreVerbs) || among(verb, buildingVerbs):
		r.passOver(l.at, ofWork)
	default:
		r.passOver(l.at, explanation)
	}
}

// convert adds the statements that rewrite makes of a line, if they are worth keeping.
// It reports whether the line gave a requirement or a note.
func (r *reader) convert(l line) bool {
	c := r.rewritten(l, true)
	if len(c.Statements) > 1 && slices.ContainsFunc(c.Statements, func(s rewrite.Statement) bool { return !r.acts(s.Sentence) }) {
		// What is only ensured stays whole, as the plan has it.
		c = r.rewritten(l, false)
	}
	if c.Concerns.Has(rewrite.MayDescribe) && !hasFigure(l.text) && !hasCondition(l.text) && (!l.bullet || !mentions(l.text, checkable)) && !strings.HasPrefix(l.text, "`") {
		return false
	}
	var items []*draft.Item
	misread := c.Concerns.Has(rewrite.Garbled)
	for _, statement := range c.Statements {
		item := r.item(statement, c.Concerns, l)
		if misread = misread || item == nil || isMisread(statement, c.Concerns, item, l); !misread && r.isWorthKeeping(statement, c.Concerns, item, l) {
			items = append(items, item)
		}
	}
	if misread || len(items) == 0 && l.bullet {
		items = r.verbatim(l)
	}
	if why := r.faultOf(items, c.Concerns, l); why != "" {
		r.omit(l, why)
		return true
	}
	for _, item := range items {
		r.draft.Add(item)
	}
	if len(items) == 0 && (l.sure || l.role != background && l.role != work && mentions(l.text, "must shall") || l.role == required && l.bullet) {
		r.omit(l, unworded)
		return true
	}
	return len(items) > 0
}

// faultOf judges the requirements of a line together: were one left out, the rest would pass for the whole of it.
func (r *reader) faultOf(items []*draft.Item, concerns rewrite.Concerns, l line) weakness {
	switch {
	case len(items) == 0:
		return ""
	case isStoryStep(l):
		return storyStep
	case lostItsDenial(items, l):
		return unworded
	}
	for _, item := range items {
		if why := cmp.Or(weaknessOf(item, concerns, l), r.proofread(item.Sentence, l)); why != "" {
			return why
		}
	}
	if isUnproven(items[0].Sentence, l) {
		return unproven
	}
	return ""
}

func (r *reader) rewritten(l line, split bool) rewrite.Conversion {
	options := rewrite.Options{System: r.draft.Subject, Split: split, Terse: l.sure || l.bullet && l.role == required || wishOfOneWord().MatchString(l.text)}
	blocks := []outline.Block{{Text: outline.Text{Text: source.Unplaced(r.impersonal(l.text))}}}
	if l.before != "" && len(l.before) <= longestSentence && mentions(l.text, "it they them otherwise this that") {
		blocks = slices.Insert(blocks, 0, outline.Block{Text: outline.Text{Text: source.Unplaced(r.impersonal(l.before))}})
	}
	if conversions := rewrite.Text(blocks, options); len(conversions) > 0 {
		return conversions[len(conversions)-1]
	}
	return rewrite.Conversion{}
}

// verbatim keeps a listed requirement that could not be taken apart, in the plan's own words.
func (r *reader) verbatim(l line) []*draft.Item {
	text := strings.TrimRight(l.original, ". ;")
	rule := l.role == required || l.role == neutral && !l.long && hasFigure(text) && mentions(text, checkable)
	if _, _, labelled := cutLabel(text); !rule || l.sure || labelled || !isStatement(text) || strings.Contains(text, ";") || opensWithCommands(text) {
		return nil
	}
	sentence := sound(syntax.NewSentence(nil, r.draft.Subject, false, "ensure that "+withArticle(text)))
	if sentence == nil {
		return nil
	}
	item := &draft.Item{Area: l.areaName(), Sentence: sentence, Sources: []draft.Source{l.at}}
	tokens, terms := vagueTerms(text)
	for _, term := range terms {
		item.Clarify = append(item.Clarify, rewrite.AskMeasure(english.TextOf(text, tokens[term.Start:term.End]), term.Ask()))
	}
	return []*draft.Item{item}
}

// impersonal puts "the system" for the system's name and for "we", so that rewrite knows who acts.
func (r *reader) impersonal(text string) string {
	text = we().ReplaceAllString(text, "${1}the system must ")
	text = strings.Replace(text, "the system must never ", "the system must not ", 1)
	for _, name := range []string{"The " + r.draft.System, "the " + r.draft.System, "`" + r.draft.System + "`", r.draft.System, english.Decapitalise(r.draft.System)} {
		if before, after, found := strings.Cut(text, name+" "); found && opensWithVerb(after) && (before == "" || strings.HasSuffix(before, ", ") || lastWord(strings.TrimSpace(before)) == "then") {
			return english.Capitalise(before + "the system " + after)
		}
	}
	// The lexicon lacks many a derived adjective, which would then pass for a name.
	if derived().MatchString(text) {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return english.Capitalise(text)
}

// item returns a statement with the system as its subject, or nil if it is no sound EARS.
func (r *reader) item(statement rewrite.Statement, concerns rewrite.Concerns, l line) *draft.Item {
	named := strings.NewReplacer("the "+r.draft.System, r.draft.Subject)
	clauses, when := r.conditions(statement.Sentence, l)
	for i := range clauses {
		clauses[i].Body.Text = r.naming(named.Replace(clauses[i].Body.Text))
	}
	subject, negated, response := r.voice(statement.Sentence, l)
	response = joined(response) + when
	if device, _ := firstWord(l.heading); among(device, "mobile tablet desktop") && wordCount(l.heading) == 1 && !mentions(l.text, device) {
		response += " on " + device
	}
	if ensured, ok := strings.CutPrefix(response, "ensure that "); ok {
		response = "ensure that " + r.articled(ensured, english.Tag)
	} else {
		response = r.articled(response, english.TagAction)
	}
	sentence := sound(syntax.NewSentence(clauses, subject, negated, named.Replace(response)))
	if sentence == nil {
		return nil
	}
	item := &draft.Item{Area: l.areaName(), Sentence: sentence, Sources: []draft.Source{l.at}}
	for _, question := range statement.Clarify {
		// A plan is about the product, so it is the product that acts.
		if concerns[question] != rewrite.NoActor {
			item.Clarify = append(item.Clarify, named.Replace(question))
		}
	}
	clarify(item, l.text)
	return item
}

// sound reads a sentence back, and returns nil unless it follows the template.
func sound(built *syntax.Sentence) *syntax.Sentence {
	parsed := syntax.Parse(built.Print(syntax.SentenceCase))
	if s := parsed.First(); len(parsed.Sentences) == 1 && len(parsed.Notes) == 0 && len(s.Problems) == 0 && s.Shape() == built.Shape() {
		return s
	}
	return nil
}
