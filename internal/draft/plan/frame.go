package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	remedies  = list("remedy")
	appearing = list("appearing")
)

// frames returns what a whole sentence demands of the product, or nil if any of it is in doubt.
func (r *reader) frames(l *line, s *transform.Sentence) []meaning.Frame {
	if len(s.Trees) == 0 {
		return nil
	}
	if f := qualityIn(l, &s.Trees[0]); f != nil {
		return []meaning.Frame{*f}
	}
	if written := asWritten(l); written != nil && !conditionWords.In(l.words) {
		return written
	}
	if l.form == writtenForm && len(s.Trees) > 1 { // a later clause would lose the case that the first sets
		return nil
	}
	frames := s.Frames()
	if l.earlier != nil {
		*l.earlier = s.Next
	}
	if l.form == storyForm {
		r.role = s.Next.Role.Borrowed()
	}
	for _, doubt := range s.Doubts {
		if doubt.Concern != transform.NoMoment {
			return asWritten(l)
		}
		for i := range frames {
			frames[i].Conditions[0].Kind = syntax.If
		}
	}
	for i := range frames {
		f := &frames[i]
		f.Conditions, f.Modal = slices.Concat(l.given, f.Conditions), ""
		if isProduct(f.Actor.Lowered()) {
			f.Actor = theSystem()
		}
		if a := &f.Actions[0]; a.Negated && a.Words.At(0) == "ever" {
			a.Words = a.Words[1:]
		}
		withDisplay(f)
		r.withSubjects(f, l.words.Has("if"))
		withFault(f)
		if !r.standsAlone(l, f) {
			return asWritten(l)
		}
	}
	return frames
}

// asWritten returns the author's own "the system shall …" word for word, or nil.
func asWritten(l *line) []meaning.Frame {
	w := l.words
	modal := w.Index("shall", "must", "should")
	if l.form != writtenForm || len(l.given) > 0 || modal < 1 || !isProduct(w[:modal]) || w[modal+1:].Has("shall", "must", "should") {
		return nil
	}
	negated := w.From(modal+1).OpensWith("not", "never")
	if w = w[modal+1:]; negated {
		w = w[1:]
	}
	frames := []meaning.Frame{{Actor: theSystem(), Actions: []meaning.Action{{Words: w.AsAction(), Negated: negated}}}}
	if len(w) < 2 || !isWrittenWhole(l, &frames[0]) {
		return nil
	}
	if l.earlier != nil {
		*l.earlier = transform.Context{Subject: theSystem()}
	}
	return frames
}

// qualityIn returns the frame of a short demand that has no measure, such as "Search must be fast", or nil.
func qualityIn(l *line, t *english.Tree) *meaning.Frame {
	if !l.isQuality() || len(t.Predicates) != 1 || t.Unparsed() != nil || len(t.Openings) > 0 || len(l.given) > 0 {
		return nil
	}
	thing := english.WordsOf(t.Subject).Lowered()
	action := meaning.Action{Words: english.WordsOf(t.Predicates[0].Parts), Negated: t.Predicates[0].Negated}
	verb := action.Verb()
	if verb.Passive || emptyVerbs.Has(verb.Lemma) || !isPlain(l, l.words) ||
		len(thing) == 0 || thing.IsPerson() || thing[0].Class == english.Pronoun || leaningWords.In(l.words) || plumbing.In(l.words) {
		return nil
	}
	if !isProduct(thing) {
		predicate, ok := english.Present(action.Words, thing.Plural() && !thing[0].Entry().Is(english.Gerund), action.Negated)
		if !ok {
			return nil
		}
		if len(thing) > 1 && isBare(thing) && !thing[0].Entry().Is(english.Gerund) {
			thing = definite(thing)
		}
		action = meaning.Action{Words: join(say("ensure that"), thing, predicate)}
	}
	if f := (&meaning.Frame{Actor: theSystem(), Actions: []meaning.Action{action}}); len(rewrite.OpenQuestions(f)) > 0 {
		return f
	}
	return nil
}

// withCase turns "A photo that is too large must be skipped" into a condition and a demand.
func withCase(w words) words {
	if w.At(0) != "a" && w.At(0) != "an" || !w.Has("that", "who") {
		return w
	}
	t := english.FirstTree(w)
	if len(t.Subject) != 2 || t.Subject[1].Kind != english.Embedded || english.IndexOf(t.Subject[1].Parts, english.VG) != 0 ||
		len(t.Asides) > 0 {
		return w
	}
	thing := t.Subject[0].Words.Lowered()
	return join(say("IF"), thing, t.Subject[1].Body(), say(","), english.Anaphor(thing), t.Words[len(thing)+len(t.Subject[1].Words):])
}

// withDisplay puts "display a menu" for "ensure that a menu appears", where a condition says when.
func withDisplay(f *meaning.Frame) {
	w := f.Actions[0].Words
	m, ok := appearing.Find(w)
	if ok && len(f.Conditions) > 0 && w.Opens("ensure", "that") && w.From(2).OpensWith("a", "an") && isNounPhrase(w[2:m.Start].AsNouns()) {
		f.Actions[0].Words = join(say("display"), w[2:m.Start], w[m.End:])
	}
}

// withSubjects makes the product the subject of "while in safe mode". What was so, or is lacking, stays the author's "if".
func (r *reader) withSubjects(f *meaning.Frame, saysIf bool) {
	for i := range f.Conditions {
		c := &f.Conditions[i]
		verb, _ := english.MainVerb(c.Words)
		isLacking := saysIf && verb.Passive && (c.Words.At(0) == "no" || verb.Negated)
		if c.Kind == syntax.While && (isLacking || words(verb.Group).Has("was", "were")) {
			c.Kind = syntax.If
		}
		if subject := words(verb.Subject); len(subject) == 1 && verb.Index == 1 && isBare(subject) && r.needsArticle(subject, false) {
			c.Words = join(say("the"), c.Words)
		}
		if first := c.Words.Token(0); first.Lower == "in" && c.Words.Has("mode") || len(c.Words) == 1 && first.Entry().Is(english.Gerund) {
			c.Words = join(theSystem(), say("is"), c.Words).AsClause()
		}
	}
}

// withFault makes a condition of the fault in "reject expired tokens".
func withFault(f *meaning.Frame) {
	action := &f.Actions[0]
	if len(f.Conditions) > 0 || action.Negated || !remedies.Has(action.Words.At(0)) {
		return
	}
	object := action.Object()
	if len(object) < 2 || object.At(0) != action.Words.At(1) || object.HeadIndex() != len(object)-1 {
		return
	}
	rest, fault := action.Words[1+len(object):], faultIn(object)
	if fault == nil || english.IsConjunction(rest.At(0)) || rest.At(0) == "," && !english.HasNumber(rest) ||
		rest.OpensWith("to", "from", "on", "in") || rest.Token(0).Entry().Is(english.Gerund) { // these may narrow the fault
		return
	}
	verb, _ := english.MainVerb(fault)
	f.Conditions = []meaning.Condition{{Kind: syntax.If, Words: fault}}
	action.Words = join(action.Words[:1], english.Anaphor(verb.Subject), rest)
}

// faultIn returns "a token is expired" for "expired tokens", and nil for a noun phrase that names no fault.
func faultIn(w words) words {
	if w.At(0) == "the" {
		w = w[1:]
	}
	things := nounsOf(lowered(w.From(1)))
	switch adjective := w.At(0); {
	case len(things) == 0 || !isNounPhrase(things) || lookNouns.Has(things.Head()):
	case adjective == "failed" || adjective == "crashed":
		return english.Finite(one(things), english.VerbLemma(adjective)).AsClause()
	case faultAdjectives.Has(adjective):
		return join(english.Finite(one(things), "be"), faultOf(w[0])).AsClause()
	}
	return nil
}
