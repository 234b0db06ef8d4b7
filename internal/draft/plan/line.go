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
	// sure is set once the line's form, such as an arrow or a table of limits, has shown it to be a behaviour.
	sure bool
	// step is set in a numbered list.
	step bool
	// demands says that the author wrote "must", "shall" or "should".
	demands bool
	// ordered marks a command that has been given its subject.
	ordered bool
}

// with returns the line with other words, which are known to be a behaviour.
func (l line) with(w words) line {
	l.words, l.sure = w, true
	return l
}

// isQuality reports a short demand, such as "Search must be fast". If it has no measure, it is stated with that question.
func (l *line) isQuality() bool {
	const longest, longestWithBe = 8, 10
	return l.demands && (len(l.words) <= longest || len(l.words) <= longestWithBe && l.words.Has("be"))
}

// read states a line, or books why it did not.
func (r *reader) read(l line) {
	why := r.state(&l)
	if why == unworded && (l.role == background || l.role == work) && english.FindModal(l.words) < 0 {
		why = map[role]fate{background: explanation, work: ofWork}[l.role]
	}
	if why == ofCode && l.role == required && l.words.Has("must", "shall") {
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
	if isNormative(l.words) && !l.words.Has(arrow) {
		l.role, l.technical, l.internal, l.partial = required, false, false, false
	}
	if why := r.talkOf(l); why != wanted && (why != ofCode || !l.words.Has("shall")) {
		return why
	}
	if r.transitionLine(*l) {
		return wanted
	}
	l.demands = (l.words.Has("must", "shall", "should") || duties.In(l.words)) && !isStory(l.words) && !l.sure
	if plain := withoutPraise(withoutRemark(l.words)); len(plain) < len(l.words) && !l.isQuality() {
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
	if len(l.words) > longestLine && !l.demands || isUnfinished(l.words) {
		return unworded
	}
	return r.add(l, r.frames(l, s), nil)
}

// parsed judges a line by its tree, supplies what notes leave out, and returns it ready for the transforms.
func (r *reader) parsed(l *line) (*transform.Sentence, fate) {
	options := transform.Options{System: theSystem(), Split: true}
	if l.earlier != nil {
		options.Earlier = *l.earlier
	}
	switch {
	case isStory(l.words):
		return transform.Read(l.words, options), wanted
	case l.demands && isWrittenOut(l.words):
		s := transform.Read(l.words, options)
		return s, judge(l, s.Trees)
	}
	trees := english.ParseSentence(l.words)
	if order := asOrder(l.words, trees); order != nil {
		l.words, l.ordered, trees = order, true, english.ParseSentence(order)
	}
	if why := judge(l, trees); why != wanted {
		return nil, why
	}
	l.words = r.completed(l.words, trees)
	return transform.Read(withCase(l.words), options), wanted
}

// isNormative reports a SHALL or MUST in capitals, which is a demand in whatever section it stands.
func isNormative(w words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Text == "SHALL" || t.Text == "MUST" })
}

// isWrittenOut reports a sentence about the product whose author did not spare the articles.
func isWrittenOut(w words) bool {
	modal := w.Index("must", "shall", "should")
	return modal > 1 && w.At(modal-2) == "the" && isProduct(w[modal-2:modal]) &&
		(w.At(modal) == "shall" || w[modal:].Has("the", "a", "an"))
}

// add prints the frames of a line into the draft: all of them, or none.
func (r *reader) add(l *line, frames []meaning.Frame, clarify []string) fate {
	items := make([]*draft.Item, len(frames))
	for i := range frames {
		f := &frames[i]
		questions := rewrite.OpenQuestions(f)
		action := f.Actions[0].Words
		isMeasured := len(f.Conditions) > 0 && english.HasNumber(action) && len(english.VagueTerms(action)) == 0
		if len(questions) > 0 && !l.isQuality() && !isMeasured {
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
		items[i] = &draft.Item{Area: l.area, Sentence: parsed.First(), Sources: []draft.Source{l.at},
			Clarify: slices.Concat(clarify, questions)}
	}
	if len(items) == 0 {
		return unworded
	}
	for _, item := range items {
		r.items = append(r.items, r.draft.Add(item))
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
