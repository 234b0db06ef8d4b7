package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/fidelity"
	"github.com/earsmith/earsmith/internal/syntax"
)

// OnTemplate returns a statement's sentence as EARS would have it: one sentence, or one for each action with a condition of its own.
// It returns nil unless that is sure to say the same. The results keep the author's modal and keywords, in upper case.
func OnTemplate(s *syntax.Sentence) []*syntax.Sentence {
	return mend(s, &Sentence{keepsKeywords: true})
}

// Mended is OnTemplate for a fix or for advice: a condition that moves gets the keyword that its meaning calls for,
// and the result is one to paste in.
func Mended(original *syntax.Sentence) []*syntax.Sentence {
	s := new(Sentence)
	if mended := mend(original, s); mended != nil && s.isSound() && s.movesPlainly() {
		return mended
	}
	return nil
}

// LacksOnlyShall reports a sentence that is one to paste in, once it has SHALL for its modal and has been Mended.
func LacksOnlyShall(original *syntax.Sentence) bool {
	hasLabel := len(Unlabelled(original)) < len(original.Tokens) && words(original.Tokens).Has("—")
	if hasLabel || !MayAct(join(original.Article.Tokens, original.System.Tokens)) {
		return false
	}
	// "SHOULD" in capitals is a priority, and "should also" sets a wish beside a demand.
	if modal := original.Modal.Text; modal == "SHOULD" || modal == "should" && words(original.Response.Tokens).At(0) == "also" {
		return false
	}
	if !isOnTemplate(original) {
		return Mended(original) != nil
	}
	s := new(Sentence)
	return s.mend(Unlabelled(original)) != nil && len(s.Doubts) == 0 && s.isSound() && s.movesNothing(original)
}

// Split is Mended with a sentence for each action. It returns nil if the actions would say less apart.
func Split(s *syntax.Sentence) []*syntax.Sentence {
	return split(s, &Sentence{Options: Options{Split: true}})
}

// SplitUnread is Split for a fix, which also leaves alone an action that may hang on how the one before turns out.
func SplitUnread(original *syntax.Sentence) []*syntax.Sentence {
	s := &Sentence{Options: Options{Split: true}}
	if parts := split(original, s); parts != nil && s.isSound() && s.movesPlainly() && s.standApart() {
		return parts
	}
	return nil
}

func split(original *syntax.Sentence, s *Sentence) []*syntax.Sentence {
	if len(original.Responses) < 2 {
		return nil
	}
	if parts := mend(original, s); len(parts) == len(original.Responses) {
		return parts
	}
	return nil
}

// ShareQualifier reports actions with an opening or closing phrase that may hold for them all: "atomically", "within 2 seconds".
func ShareQualifier(s *syntax.Sentence) bool {
	first, last := words(s.Responses[0].Tokens), meaning.Action{Words: s.Responses[len(s.Responses)-1].Tokens}
	isQualifier := func(n node) bool { return n.Kind != english.Enumeration && n.Words.At(0) != "for" && mayBeShared(n) }
	phrases := last.Phrases()
	return first[0].Class == english.Adverb && !orderWords.Opens(first) || slices.ContainsFunc(phrases[english.IndexOf(phrases, english.VG)+1:], isQualifier)
}

func mend(original *syntax.Sentence, s *Sentence) []*syntax.Sentence {
	const longest = 120
	if !original.English || !original.Modal.Present() || len(original.Tokens) > longest {
		return nil
	}
	w := Unlabelled(original)
	if colon := w.Index(":"); colon >= 0 && colon >= len(w)-3 {
		return nil // its list goes on past the sentence
	}
	frames := s.mend(w)
	if !s.keepsKeywords && slices.ContainsFunc(s.demands, (*demand).lacksActor) {
		return nil // it would still have to be rewritten
	}
	if len(s.Doubts) > 0 || len(s.Trees) > 1 && s.Trees[1].Joint.Has("otherwise", "else") {
		return nil
	}
	sentences := make([]*syntax.Sentence, len(frames))
	for i := range frames {
		sentence := syntax.Parse(frames[i].Sentence().PrintWith(syntax.UpperCase, frames[i].Modal)).First()
		if frames[i].Modal != original.Modal.Tokens[0].Lower || !isOnTemplate(sentence) || len(Misread(&frames[i], sentence)) > 0 {
			return nil
		}
		sentences[i] = sentence
	}
	if len(sentences) == 0 || !fidelity.Compare(w, nil, sentences).Faithful() {
		return nil
	}
	return sentences
}

// mend runs the transforms that change no more than a fix must.
func (s *Sentence) mend(w words) []meaning.Frame {
	s.System, s.mending, s.Trees = say("the system"), true, english.ParseSentence(w)
	return s.apply((*Sentence).plainVerb, (*Sentence).qualifiedSubject, (*Sentence).openingConditions, (*Sentence).trailingConditions,
		(*Sentence).resolveObject, (*Sentence).placeAdjuncts, (*Sentence).chooseKeywords)
}

// Unlabelled returns a sentence's words less any label before them, such as "Security:".
func Unlabelled(s *syntax.Sentence) english.Words {
	w, start := words(s.Tokens), s.Start()
	if opening := s.Problem(syntax.OpeningPhrase); opening != nil {
		start = min(start, opening.Span.Start)
	}
	for len(w) > 0 && w[0].Start < start {
		w = w[1:]
	}
	return w
}

func isOnTemplate(s *syntax.Sentence) bool {
	return len(s.Problems) == 0 || len(s.Problems) == 1 && s.Problems[0].Kind == syntax.WeakModal
}

// Misread returns how a printed sentence, parsed again, differs from the frame that it was printed from.
func Misread(f *meaning.Frame, printed *syntax.Sentence) []meaning.Difference {
	meant := meaning.Frame{Actor: f.Actor, Conditions: f.Merged(), Actions: []meaning.Action{f.Response()}}
	got := meaning.Read(printed)
	got.Modal, got.Actions = "", []meaning.Action{{Words: printed.Response.Tokens, Negated: printed.Negated()}}
	return meaning.Compare(&meant, &got)
}

func (d *demand) lacksActor() bool { return d.isPassive() || !MayAct(d.subject) }

// MayAct reports a subject that can be a system: one definite thing, and no person, activity, document or abstraction.
func MayAct(subject english.Words) bool {
	first := subject.Token(0)
	isGerund := first.Entry().Is(english.Gerund) && first.Class != english.Noun
	isMany := subject.Has("and", "or", "all", "any", "each", "every") || subject.Plural()
	if len(subject) == 0 || isGerund || isMany || subject.IsPerson() || writings.Has(subject.Head()) {
		return false
	}
	isDefinite := first.Lower == "the" || len(subject) == 1 && !first.Entry().Common() || subject.Token(1).Capitalised()
	return subject.IsSystem() || first.Class != english.Pronoun && isDefinite && !isAbstract(subject.Head())
}
