package gist

import (
	"math/bits"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/syntax"
)

var valueCues = list("value-cue")

// Sketch is a claim in a few bytes and with no pointer: enough to tell that most others on its object cannot clash with it.
type Sketch struct {
	word, scale uint32
	// places has a bit for each phrase such as "in the log". Those of one claim have to be among the other's.
	places  uint32
	links   verbLinks
	side    uint8
	forbids bool
	// valued marks a claim that may give a value, and restricting one that may clash with a claim that gives none.
	valued, restricting bool
}

// Sketch reads no more of a claim than its verb and the look of its words.
func (r *Reader) Sketch(c *Claim) Sketch {
	s := Sketch{word: uint32(c.Verb.Word), scale: uint32(c.Verb.Scale), links: r.linksOf(c), side: uint8(c.Verb.Side), forbids: c.Forbids}
	s.valued, s.restricting = c.mayGiveValue()
	setter := settings.Value(c.Lemma)
	s.valued = s.valued || setter != "" || c.Change != nil || c.Lemma == "use" || c.Lemma == "target" || properties.Has(c.Lemma)
	if setter != "" {
		return s // its phrase is a value
	}
	for i, w := 1, c.Object; i+1 < len(w) && w[i].Class != english.Numeral; i++ {
		if w[i].Lower == "the" && w[i].Depth == 0 && w[i-1].Class == english.Preposition && w[i-1].Lower != "of" {
			s.places |= 1 << (r.topic(w[i+1:]) % 32)
		}
	}
	return s
}

// MayClash is true of all claims that Clash, and of few others.
func (a Sketch) MayClash(b Sketch) bool {
	if shared := a.places & b.places; shared != a.places && shared != b.places && !a.restricting && !b.restricting {
		return false
	}
	x, y := a.links.all(), b.links.all()
	alike := a.word == b.word || x.alike.meets(y.alike)
	mayDeny := a.forbids != b.forbids && (alike || a.scale == b.scale)
	mayDiffer := alike && (a.valued && b.valued || a.restricting || b.restricting)
	if mayDeny || mayDiffer {
		return true
	}
	return a.scale == b.scale && a.side != b.side || x.against(y) != lineSet{}
}

// mayGiveValue is false where the words after the verb surely hold no value, and no figure but a deadline.
func (c *Claim) mayGiveValue() (valued, restricting bool) {
	w := c.Object
	for i := range w {
		switch t := &w[i]; {
		case t.Lower == "the":
		case t.Class == english.Numeral || t.Lower != "" && ascii.IsDigit(t.Lower[0]):
			valued = valued || w.At(i-1) != "within"
		case t.Lower == "in" || t.Lower == "into" || t.Lower == "on":
			valued = valued || w.At(i+1) != "the"
		case t.Lower == "only" || t.Lower == "after" || t.Lower == "sooner" || t.Lower == "earlier":
			restricting = true
		case t.Class == english.Preposition || w.Token(i+1).Class != english.Noun || t.Class == english.Determiner:
			valued = valued || strings.HasSuffix(t.Lower, "ly") || valueCues.Has(t.Lower)
		}
	}
	return valued, restricting
}

// Outline is the words of a condition, as one bit for each. Conditions that mean the same have much the same.
type Outline uint64

// Outline returns 0 for a sentence with no condition.
func (r *Reader) Outline(s *syntax.Sentence) (o Outline) {
	for i := range s.Clauses {
		w := s.Clauses[i].Body.Tokens
		// Adjectives, and what follows a figure, can be put in many ways.
		for j := 0; j < len(w) && w[j].Class != english.Numeral; j++ {
			if t := &w[j]; t.Class == english.Noun || t.Class == english.Verb && t.Lower != "is" {
				word, _ := r.term(w, j)
				o |= 1 << (word % 63)
			}
		}
		o |= 1 << 63
	}
	return o
}

// MayMeet reports whether one of two conditions is none, or has at most one word that the other lacks.
func (a Outline) MayMeet(b Outline) bool {
	return min(bits.OnesCount64(uint64(a&^b)), bits.OnesCount64(uint64(b&^a))) <= 1
}
