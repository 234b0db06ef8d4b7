package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

var duties = list("duty")

// longestLine is the number of tokens past which a sentence is not worth keeping as one requirement.
const longestLine = 48

// form is how a line is put, if that alone shows it to be about a behaviour.
type form uint8

const (
	sentenceForm form = iota
	// writtenForm is what its author set down as a requirement: it has a number such as FR-3, or says what the product shall do.
	writtenForm
	storyForm
	// shorthandForm is an arrow, a case before a colon, a limit, a flag or a transition.
	shorthandForm
	scenarioForm
	// tableForm is a role with what it may do, which names all that it is about.
	tableForm
)

// line is a sentence, bullet or row on its way to being a requirement.
type line struct {
	section
	words words
	at    draft.Source
	// lead is the condition that stands above the line's list, and given are conditions whose keyword is settled.
	lead  words
	given []meaning.Condition
	// earlier is what the sentence before offers to a pronoun, and follows says that there is one.
	earlier *transform.Context
	follows bool
	// afterCase says that it had a condition, which may hold for this one too.
	afterCase bool
	// bullet is false for running prose, in which a fragment or a command is seldom a requirement.
	bullet bool
	form   form
	// numbered says that it has a requirement's ID.
	numbered bool
	// labelled says that a label stood before the words.
	labelled bool
	// demands says that the author wrote "must", "shall" or "should".
	demands bool
	// needsCompany marks a sentence that is a requirement only in a section that has more of them than of other lines.
	needsCompany bool
	// ordered marks a command that has been given its subject.
	ordered bool
}

// with returns the line with other words, which are known to be a behaviour.
func (l line) with(w words) line {
	if l.words = w; l.form == sentenceForm {
		l.form = shorthandForm
	}
	return l
}

// isQuality reports a short demand, such as "Search must be fast". If it has no measure, it is stated with that question.
func (l *line) isQuality() bool {
	const longest = 8
	return l.demands && !l.technical && len(l.words) <= longest && !l.words.Has("and", ",")
}

// read states a line, or books why it did not.
func (r *reader) read(l line) {
	why := r.state(&l)
	if why == unworded && (l.role == background || l.role == work) && english.FindModal(l.words) < 0 {
		why = map[role]fate{background: explanation, work: ofWork}[l.role]
	}
	if why == ofCode && l.role == required && l.words.Has("must", "shall") || l.numbered && why != wanted && why != ofLater {
		why = unworded
	}
	if why != wanted {
		r.book(l.at, why)
		if l.earlier != nil && !isProduct(l.earlier.Subject) {
			l.earlier.Subject = nil // a later "it" may mean what this line is about
		}
	}
}

func (r *reader) state(l *line) fate {
	if len(l.words) == 0 {
		return unworded
	}
	if l.speaker != nil && l.words.At(0) == "i" {
		l.words = join(l.speaker, say(","), l.words)
	}
	if isStory(l.words) {
		l.form = storyForm
	} else if (isNormative(l.words) || r.isDemandOnProduct(l.words)) && !l.words.Has(arrow) && l.role != work {
		l.role, l.internal = required, false
	}
	if why := r.talkOf(l); why != wanted && (why != ofCode || !l.words.Has("shall")) {
		return why
	}
	if r.transitionLine(*l) {
		return wanted
	}
	l.demands = (l.words.Has("must", "shall", "should") || duties.In(l.words)) && l.form == sentenceForm
	if plain := withoutPraise(withoutRemark(l.words)); len(plain) < len(l.words) && !l.demands && !l.numbered {
		l.words = plain
		defer r.book(l.at, unworded) // what was taken out is still to be said
	}
	if !english.IsEnglish(l.words) || len(l.words) > 3*longestLine || !r.spellOut(l) {
		return unworded
	}
	s, why := r.parsed(l)
	if why != wanted {
		return why
	}
	if l.words.Last() == ":" || l.form != writtenForm && (len(l.words) > longestLine && !l.demands || isUnfinished(l.words)) {
		return unworded
	}
	return r.add(l, r.frames(l, s))
}

// parsed judges a line by its tree, and returns it ready for the transforms.
func (r *reader) parsed(l *line) (*transform.Sentence, fate) {
	options := transform.Options{System: theSystem(), Recast: true}
	// Only a condition keeps the parts of a sentence in their context.
	options.Split = !l.numbered && !l.demands && (l.lead != nil || conditionWords.In(l.words))
	if l.earlier != nil {
		options.Earlier = *l.earlier
	}
	if l.criteria && !l.words.OpensWith("given", "when", "if", "after") { // a scenario says for itself who "I" am
		options.Earlier.Role = r.role
	}
	s := transform.Read(withCase(l.words), options)
	switch {
	case l.form == storyForm:
		return s, wanted
	case l.numbered && opensWithTitle(l.words):
		return nil, unworded
	case len(s.Trees) > 0 && l.isWritten(&s.Trees[0]):
		l.form = writtenForm
		return s, wanted
	}
	if whole := asOrder(l.words, s.Trees); whole != nil {
		l.words, l.ordered, s = whole, true, transform.Read(whole, options)
	} else if whole := asStimulus(s.Trees); whole != nil {
		l.words, s = whole, transform.Read(whole, options)
	}
	return s, judge(l, s.Trees)
}

// isWritten reports a sentence that its author set down as a requirement.
func (l *line) isWritten(t *english.Tree) bool {
	subject := english.WordsOf(t.Subject)
	switch {
	case l.form != sentenceForm || l.ordered || isFragment(t, l.bullet) || t.Mood == english.Imperative,
		l.role == work || l.role == background, l.afterCase && !conditionWords.In(l.words):
		return false
	case l.numbered && !l.follows:
		return !projectThings.Has(subject.Head())
	}
	return l.demands && isProduct(subject) && !l.partial && (l.isListing() || t.Predicates[0].Modal == "shall" && !l.internal)
}

// opensWithTitle reports a title that has run into its sentence, as in text from a PDF: "Audit Logging All actions are logged".
func opensWithTitle(w words) bool {
	return len(w) > 2 && !english.IsDeterminer(w.At(0)) && w[1].Capitalised() && w[1].Entry().Known() &&
		(w[2].Capitalised() || w.At(2) == "&")
}

// isNormative reports a SHALL or MUST in capitals, which is a demand in whatever section it stands.
func isNormative(w words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Text == "SHALL" || t.Text == "MUST" })
}

// isDemandOnProduct reports "the locker must …" in the plan of a locker.
func (r *reader) isDemandOnProduct(w words) bool {
	modal := w.Index("shall", "must")
	return modal > 0 && modal <= len(r.system)+1 && english.Singular(w.At(modal-1)) == english.Singular(r.system.Last()) && !isProduct(w[:modal])
}

// add prints the frames of a line into the draft: all of them, or none.
func (r *reader) add(l *line, frames []meaning.Frame) fate {
	const mostQuestions = 2
	items := make([]*draft.Item, len(frames))
	for i := range frames {
		f := &frames[i]
		questions := rewrite.OpenQuestions(f)
		if len(questions) > mostQuestions || len(questions) > 0 && !l.isQuality() && l.form != writtenForm {
			return unworded
		}
		r.nameSystem(f)
		text := f.Sentence().Print(syntax.SentenceCase)
		if r.withholds(text, l.at) {
			return wanted
		}
		parsed := syntax.Parse(text)
		if len(parsed.Sentences) != 1 || len(parsed.Notes) > 0 || !parsed.First().Valid() {
			return unworded
		}
		items[i] = &draft.Item{Area: l.area, Sentence: parsed.First(), Sources: []draft.Source{l.at}, Clarify: questions}
	}
	if len(items) == 0 {
		return unworded
	}
	for _, item := range items {
		r.stated = append(r.stated, stated{item, l.needsCompany})
	}
	return wanted
}

// nameSystem puts the product's name for "the system".
func (r *reader) nameSystem(f *meaning.Frame) {
	named := func(w words) words {
		for i := len(w) - 2; i >= 0; i-- {
			if w[i].Lower == "the" && w[i+1].Lower == "system" && (!w[i+1].Placed() || w.Token(i+2).Class != english.Noun) {
				w = w.Replace(i, i+2, r.system)
			}
		}
		return w
	}
	f.Actor, f.Conditions = named(f.Actor), slices.Clone(f.Conditions)
	for i := range f.Conditions {
		f.Conditions[i].Words = named(f.Conditions[i].Words)
	}
}
