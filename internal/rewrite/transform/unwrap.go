package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	demandFrames    = list("demand-frame")
	abilityFrames   = list("ability-frame")
	wishFrames      = list("wish-frame")
	possibleFrames  = list("possible-frame")
	negativeOpeners = list("negative-opener")
	verbFrames      = list("verb-frame")
	reasonOpeners   = list("reason-opener")
	shapingVerbs    = list("shaping-verb")
)

// unwrap takes off the words that only say that something is wanted, and the reason for it.
func (s *Sentence) unwrap(w words) words {
	w = s.cutRationale(w)
	if rest, _, ok := connectives.Cut(w); ok && s.Recast && rest.OpensWith("the", "i") { // "Therefore the …"
		w = rest
	}
	if story, ok := s.story(w); ok {
		s.Demanded = true
		return story
	}
	for i := 0; i < len(w); i++ {
		if i == 0 || w.At(i-1) == "," || w.At(i-1) == "then" || w.At(i) == "it" && w[:i].Has("if", "when", "while", "where") {
			if main, ok := s.unwrapMain(w[i:]); ok {
				s.Demanded, w = true, join(w[:i], main)
				break
			}
		}
	}
	if m, ok := verbFrames.Find(w); ok && m.Start > 0 && !w[:m.Start].Has("that", "which", "who") {
		verb := w.Token(m.End)
		if verb.Entry().Is(english.Base) || verb.Entry().Is(english.Gerund) && w.At(m.End-1) == "for" && !w.Has("and", "or") {
			w = join(w[:m.Start], say(m.Label), words{verb.Respelt(english.VerbLemma(verb.Lower))}, w[m.End+1:])
		}
	}
	return withoutOur(s.firstPerson(w, s.Earlier.Role))
}

// withoutOur puts "the" for the "our" of a system or its data: "our API", "our database".
func withoutOur(w words) words {
	for i := range w {
		if w[i].Lower != "our" {
			continue
		}
		if thing := w.From(i + 1).AsNouns(); i == 0 || thing.IsSystem() || information.Has(thing.Head()) {
			w = w.Replace(i, i+1, say("the"))
		}
	}
	return w
}

func (s *Sentence) unwrapMain(w words) (words, bool) {
	if rest, _, ok := demandFrames.Cut(w); ok && len(rest) > 1 {
		return rest, true
	}
	if rest, modal, ok := possibleFrames.Cut(w); ok {
		if rest.At(0) == "to" {
			return join(say("the user "+modal+" be able"), rest), true
		}
		if to := rest.Index("to"); rest.At(0) == "for" && to > 1 {
			return join(rest[1:to], say(modal+" be able"), rest[to:]), true
		}
	}
	if rest, _, ok := abilityFrames.Cut(w); ok && s.Recast {
		if to := rest.Index("to"); to == 0 || to > 1 && rest.At(0) == "for" {
			return s.unwrapMain(join(say("it must be possible"), rest))
		}
	}
	if rest, _, ok := wishFrames.Cut(w); ok && len(rest) > 0 {
		if w.At(0) == "we" && rest.At(0) == "to" {
			s.doubt(PersonsDuty, "is %s work for the team, or something that the system is to allow?", quote(rest))
		}
		return s.wish(say("the user"), rest, false), true
	}
	// "Under no circumstances may the portal share …"
	if rest, _, ok := negativeOpeners.Cut(w); ok && rest.Token(0).Entry().Can(english.Modal) {
		if verb := plainVerbAfterSubject(rest[1:]); verb > 0 {
			return join(rest[1:verb+1], say("must not"), rest[verb+1:]), true
		}
	}
	return w, false
}

// plainVerbAfterSubject finds the "fail" of "the nightly import fail", or returns 0.
func plainVerbAfterSubject(w words) int {
	best, bestScore := 0, 0
	for i := 1; i < len(w); i++ {
		t, before, next := &w[i], w[i-1].Entry(), w.Token(i+1)
		if t.Lower == "be" || t.Lower == "not" {
			return i
		}
		if t.Depth > 0 || !t.Entry().Is(english.Base) || before.Likeliest() > english.Adverb && !before.Can(english.Pronoun) {
			continue
		}
		score := 1 + t.Entry().Verbiness()
		if next.Kind != english.Word || next.Entry().Likeliest() > english.Noun {
			score += 2
		}
		if english.IsDeterminer(next.Lower) {
			return i
		}
		if score >= bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// cutRationale takes away a closing "because" or "so that", an opening "in order to", or the reason before ", so".
func (s *Sentence) cutRationale(w words) words {
	if comma := w.Index(","); comma > 2 && (w.Opens("in", "order", "to") || w.Opens("because") ||
		w.Opens("to") && w[1].Entry().Is(english.Base)) {
		if rest := w[comma+1:]; english.IsDeterminer(rest.At(0)) && !english.HasNumber(w[:comma]) {
			s.Rationale = w[:comma].Lowered()
			if w.Opens("because") {
				s.Rationale = w[1:comma]
			}
			return rest
		}
	}
	for m := range reasonOpeners.All(w) {
		before, reason := w[:m.Start].Trimmed(), w[m.End:]
		switch {
		case m.Start < 2 || len(reason) < 2 || w[m.Start].Depth > 0:
		case isStory(w) && (m.Label != "story" || reason.Has("i", "we") || w.At(m.Start-1) == "," ||
			w.At(m.Start) == "so" && english.IsClause(reason.AsClause())):
			s.Rationale = reason
			return before
		case w.At(m.Start) == "so" && m.End == m.Start+1 && w.At(m.Start-1) == "," && english.FindModal(before) < 0 &&
			demandsSomething(reason):
			s.Rationale = before.Lowered()
			return reason
		case m.Label == "story" || english.HasNumber(reason) || demandsSomething(reason) || shapingVerbs.In(before) || reason.Has(","):
		case m.Label == "cause" || reason.Has("can", "could", "may", "i", "we") || w.At(m.Start-1) == ",":
			s.Rationale = reason
			return before
		}
	}
	return w
}

func demandsSomething(w words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Depth == 0 && t.Force() >= english.StrongModal }) ||
		w.Has("to") && w.Has("have", "has", "need", "needs") && !w.Has("not", "i", "we")
}
