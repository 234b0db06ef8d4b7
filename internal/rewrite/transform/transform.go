// Package transform turns the tree of a sentence into frames, by an ordered list of named transforms.
//
// A transform acts only where it is sure. Otherwise it leaves the author's words where they stand, and says what is in doubt.
package transform

import (
	_ "embed" // for the word lists
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

//go:embed data/words.txt
var wordData string

func list(name string) *english.WordList { return english.NewWordList(&wordData, name) }

type (
	words = english.Words
	node  = english.Node
)

var (
	say  = english.Say
	join = english.Join
)

// transforms is what is done to each demand of a sentence in prose, in order.
var transforms = [...]func(*Sentence, *demand){
	(*Sentence).plainVerb,         // "is not sent" → not "be sent"
	(*Sentence).resolveSubject,    // "it" → "the crane"
	(*Sentence).gestureSubject,    // "clicking Save stores …" → when the user clicks Save
	(*Sentence).qualifiedSubject,  // "the rover in cruise mode" → while the rover is in cruise mode
	(*Sentence).openingConditions, // "upon receipt of a file" → when the modem receives a file
	(*Sentence).trailingConditions,
	(*Sentence).otherwise,
	(*Sentence).resolveObject, // "create a thumbnail and store it" → "store the thumbnail"
	(*Sentence).ability,       // "users can export" → "allow users to export"
	(*Sentence).duty,          // "users must log in" → "require users to log in"
	(*Sentence).activeVoice,   // "sales must be logged" → "log sales"
	(*Sentence).existence,     // "there must be a log" → "provide a log"
	(*Sentence).innerModals,   // "parts that must be replaced" → "that are to be replaced"
	(*Sentence).chooseKeywords,
	(*Sentence).ensure,  // "codes must be unique" → "ensure that codes are unique"
	(*Sentence).support, // "support sorting by date" → "allow sorting by date"
	(*Sentence).placeAdjuncts,
	(*Sentence).checkSubject,
	(*Sentence).checkReferences,
}

// Options are the choices of one conversion.
type Options struct {
	// System is the actor where the prose names none, with its article.
	System words
	// Split gives each action a frame of its own, where that says the same.
	Split bool
	// Recast makes the system the subject of what is demanded of a thing or of a person: it ensures, allows or requires that.
	Recast bool
	// Earlier is what the text before the sentence offers to a pronoun or an "otherwise".
	Earlier Context
}

// Context is what a later sentence may point back to.
type Context struct {
	Subject    words
	Conditions []meaning.Condition
	// Role is who says "I".
	Role words
}

// Concern is a kind of doubt that a caller can act on, whatever its wording.
type Concern uint8

// The concerns.
const (
	// Ambiguous is words that can be read in two ways.
	Ambiguous Concern = iota
	// Garbled is words that the grammar does not cover.
	Garbled
	// MayDescribe is a sentence that may ask for nothing.
	MayDescribe
	// Dangling is a word such as "it" whose noun is not in the text.
	Dangling
	// NoActor is a passive that people or the system could carry out.
	NoActor
	// NoAction is a fragment that names only a thing.
	NoAction
	// NoSubject is a condition that could be said of either of two things.
	NoSubject
	// PersonsDuty is a demand on a person, which the system could enforce or only allow.
	PersonsDuty
	// NoMoment is a state given as the condition of an action that is done once.
	NoMoment
)

// Doubt is a question that the author has to settle.
type Doubt struct {
	Concern  Concern
	Question string
}

// Sentence is one sentence on its way to EARS.
type Sentence struct {
	Options
	Trees []english.Tree
	// Demanded says that the sentence asks for something in so many words: "we need", "it is required that".
	Demanded bool
	// Rationale is the reason that the sentence gave, less its "so that".
	Rationale words
	// Persona is the given name that a story had for its user.
	Persona words
	Doubts  []Doubt
	// Borrowed are the words that were taken from the text before.
	Borrowed words
	// Next is what this sentence offers to the one after it.
	Next Context

	demands []*demand
	// unparsed says that the tree has a gap, so that no words may be moved.
	unparsed bool
	// mending changes no more than a fix must, and keepsKeywords not even an "if" that tells of a state.
	mending, keepsKeywords bool
}

// demand is one action with its subject and conditions.
type demand struct {
	tree *english.Tree
	// before is the demand that this one follows in the sentence, or nil.
	before *demand
	// joint is the "and" that ties it to that one, and tied says that the two must stay in one statement.
	joint words
	tied  bool

	conditions []condition
	// adjuncts are the openings and asides that have not been placed yet.
	adjuncts []node
	// lead is the openings that stay where the author put them, because what they say is in doubt.
	lead    words
	subject words
	modal   string
	negated bool
	parts   []node
	// activated marks a passive that has been turned round, and optional a "may" in doubt.
	activated, optional bool
	// recast is the verb by which the system became the subject: "allow", "require" or "ensure".
	recast string
}

// Read parses a sentence, once the words that only wrap its demand are taken off.
func Read(w words, options Options) *Sentence {
	s := &Sentence{Options: options, Next: Context{Role: options.Earlier.Role}}
	w = s.unwrap(english.Expanded(w).Trimmed())
	s.Trees = english.ParseSentence(w)
	if whole := english.WithArticles(w, s.Trees); whole != nil {
		s.Trees = english.ParseSentence(whole)
	}
	return s
}

// Frames runs the transforms. It returns nil for a sentence without a verb.
func (s *Sentence) Frames() []meaning.Frame { return s.apply(transforms[:]...) }

// IsGarbled reports that some words could not be read, or are faulty.
func (s *Sentence) IsGarbled() bool {
	return slices.ContainsFunc(s.Doubts, func(d Doubt) bool { return d.Concern == Garbled })
}

// IsGuesswork reports a sentence with no modal and a gap in its tree, so that it is not sure which word is its verb.
func (s *Sentence) IsGuesswork() bool {
	return slices.ContainsFunc(s.Trees, func(t english.Tree) bool {
		return t.Mood != english.Modalised && t.Mood != english.Imperative && t.Unparsed() != nil
	})
}

func (s *Sentence) apply(steps ...func(*Sentence, *demand)) []meaning.Frame {
	for i := range s.Trees {
		if len(s.Trees[i].Predicates) == 0 {
			return nil
		}
		if gap := s.Trees[i].Unparsed(); gap != nil {
			s.unparsed = true
			s.doubt(Garbled, "is the English right at %s? it could not be read", quote(around(&s.Trees[i], gap)))
		} else if slip := s.Trees[i].Solecism(); slip != nil && !s.mending {
			s.doubt(Garbled, "is a word missing or wrong at %s?", quote(around(&s.Trees[i], slip)))
		}
	}
	s.separateActions()
	if d := s.demands[0]; d.action().At(0) == ":" && len(d.tree.Subject) == 0 {
		s.doubt(NoAction, WhatHappens, quote(d.action()[1:]))
	}
	if slices.ContainsFunc(s.Trees, func(t english.Tree) bool { return t.HeadIsUnparsed() }) {
		steps = []func(*Sentence, *demand){(*Sentence).plainVerb, (*Sentence).keepHead}
	}
	for _, step := range steps {
		for _, d := range s.demands {
			step(s, d)
		}
	}
	return s.gather()
}

// around returns some words with their neighbours, so that a reader can find them.
func around(tree *english.Tree, gap words) words {
	const reach, longest = 2, 6
	at := slices.IndexFunc(tree.Words, func(t english.Token) bool { return t.Start == gap[0].Start && t.Text == gap[0].Text })
	if at < 0 {
		return gap
	}
	return tree.Words[max(at-reach, 0):min(at+min(len(gap), longest)+1, len(tree.Words))].Trimmed()
}

func (s *Sentence) doubt(concern Concern, format string, args ...any) {
	if doubt := (Doubt{concern, fmt.Sprintf(format, args...)}); !slices.Contains(s.Doubts, doubt) {
		s.Doubts = append(s.Doubts, doubt)
	}
}

func quote(w words) string { return english.Quote(w.String()) }

func phrase(kind english.PhraseKind, w words) node { return node{Kind: kind, Words: w} }

// verbAt returns the index of the demand's verb group among its parts, or -1.
func (d *demand) verbAt() int { return english.IndexOf(d.parts, english.VG) }

// verb returns the plain form of the main verb: "send" for "be sent".
func (d *demand) verb() string {
	at := d.verbAt()
	if at < 0 {
		return ""
	}
	verb := d.parts[at].Words.Token(len(d.parts[at].Words) - 1)
	if verb.Form == english.Base && verb.Entry().Is(english.Base) { // "seed" is no past of "see"
		return verb.Lower
	}
	return english.VerbLemma(verb.Lower)
}

// complements returns the phrases after the verb group.
func (d *demand) complements() []node { return d.parts[d.verbAt()+1:] }

// object returns the noun phrase straight after the verb and its particle, or nil.
func (d *demand) object() words {
	for _, n := range d.complements() {
		if n.Kind == english.NP {
			return n.Words
		}
		if n.Kind != english.AdvP {
			break
		}
	}
	return nil
}

func (d *demand) action() words { return english.WordsOf(d.parts) }

// keepsSubject reports whether the subject is still the tree's, whole.
func (d *demand) keepsSubject() bool {
	return slices.EqualFunc(d.subject, english.WordsOf(d.tree.Subject), func(a, b english.Token) bool { return a.Lower == b.Lower })
}

// actor returns who is to act: the subject if it is a system, and otherwise the system as a whole.
func (s *Sentence) actor(d *demand) words {
	if d.subject.IsSystem() && (!d.isPassive() || d.subject.IsWholeSystem()) {
		return d.subject
	}
	return s.System
}

// WhatHappens is the question about words that name no action.
const WhatHappens = "what is to happen for %s? the text names no action"
