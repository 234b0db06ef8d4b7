package gist

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	figureWords = list("figure-word")
	always      = list("always")
	universals  = list("universal")
)

// Claim is one thing that a statement demands of one object. It is read as far as its verb; Effect reads the rest.
type Claim struct {
	// Action is the response as written. Object is what follows the verb, once that is put directly.
	meaning.Action
	Object english.Words
	Verb   sense.Sense
	Lemma  string
	// Change is set where a state is entered or left. The Object then starts with whose state it is.
	Change *Change
	// Forbids is what is meant: "store no data" forbids, though it is not Negated.
	Forbids bool

	// stative marks a state to be kept, as in "keep the door locked", and activity a thing that someone may do or not.
	stative, activity bool
	// links are looked up only if another verb has the same object. linked says that one bears on this verb's scale.
	linked   bool
	links    verbLinks
	effect   *Effect
	sentence *syntax.Sentence
}

// MaxTokens is the length of the longest sentence that is worth reading.
const MaxTokens = 400

// AppendClaims adds the claims of a sentence that is on the template.
func (r *Reader) AppendClaims(claims []Claim, s *syntax.Sentence) []Claim {
	for _, action := range meaning.AppendActions(make([]meaning.Action, 0, 4), s) {
		w := action.Words
		if len(w) == 0 {
			continue
		}
		// "Not store or log the number" forbids both.
		if action.Negated && len(w) > 3 && w[1].Lower == "or" {
			claims = r.appendEach(claims, s, meaning.Action{Words: english.Join(w[:1], w[3:]), Negated: true})
			action.Words = w[2:]
		}
		claims = r.appendEach(claims, s, action)
	}
	return claims
}

// read fills in a claim as far as its verb.
func (r *Reader) read(c *Claim) {
	for len(c.Words) > 1 && c.Words[0].Class != english.Verb && english.IsNegation(&c.Words[0]) {
		c.Words, c.Negated = c.Words[1:], !c.Negated
	}
	at := verbIndex(c.Words)
	c.Lemma, c.Object, c.Forbids = c.Words[at].Lower, c.Words[at+1:], c.Negated
	if at > 0 {
		c.Object = english.Join(c.Object, c.Words[:at]) // "within 2 s notify the owner"
	}
	c.Object = withoutRelativeWords(withoutPronoun(c.sentence, c.Object))
	if !r.readChange(c) {
		r.rephrase(c)
	}
	if c.Verb, c.Object = r.verb(c.Lemma, c.Object); c.Lemma == "exceed" {
		c.Verb = r.words.Of("be")
	}
	if c.Object.At(0) == "no" && c.Object.At(2) != "than" {
		c.Object, c.Forbids = c.Object[1:], !c.Forbids
	}
}

// verbIndex finds the verb of a response, which may open with an adverb or a time limit.
func verbIndex(w english.Words) int {
	isPlain := func(i int) bool { return w.Token(i).Entry().Is(english.Base) }
	if w[0].Class == english.Verb && w[0].Entry().Can(english.Verb) {
		return 0
	}
	if q := english.Quantities(w); len(q) > 0 && q[0].Start <= 1 && isPlain(q[0].End) && !isPlain(0) {
		return q[0].End
	}
	return max(0, slices.IndexFunc(w, func(t english.Token) bool {
		return t.Class == english.Verb && t.Form == english.Base || t.Lower == "be"
	}))
}

// Topic is the same for claims that have the same object, and is cheap enough to index every claim by.
func (r *Reader) Topic(c *Claim) sense.Key {
	if c.Lemma == "use" && c.Object.At(len(FirstPhrase(c.Object))) == "as" {
		return 0 // the object is a value
	}
	return r.topic(c.Object)
}

func (r *Reader) topic(w english.Words) (k sense.Key) {
	if (w.At(0) == "1" || w.At(0) == "one") && w.Has("per") {
		w = w[1:] // "one report per hour" is "a report every hour"
	}
	for i := 0; i < len(w); i++ {
		t, next := &w[i], w.At(i+1)
		if t.Lower == "the" {
			continue
		}
		inFigure := figureWords.Value(t.Lower)
		isManner := next == "first" && i+2 == len(w) || k != 0 && (t.Lower == "every" || t.Lower == "each")
		if t.Class == english.Numeral || inFigure == "end" || next == "than" || isManner || opensPhrase(t) {
			break
		}
		if t.Kind != english.Punct && t.Class != english.Adverb && inFigure == "" && !isFiller(t) {
			word, n := r.term(w, i)
			k, i = k+word, i+n-1
		}
	}
	return k
}

// Key is the same for two claims that mean the same.
func (r *Reader) Key(c *Claim) sense.Key {
	e := r.Effect(c)
	k := c.Verb.Word.Then(c.Stance()).Then(e.Object).Then(e.Details.Sum()).Then(e.Value.Sum()).Then(e.asides + sense.Flag(e.only != 0))
	for i := range e.Figures {
		k += e.Figures[i].Slot.Then(e.Figures[i].Key())
	}
	return k
}

// Stance is the side of its scale that a claim takes, and whether it forbids.
func (c *Claim) Stance() sense.Key { return sense.Key(2*c.Verb.Side) + sense.Flag(c.Forbids) }

// IsAlways reports a claim that says that it has no exceptions.
func (c *Claim) IsAlways() bool { return c.Words.At(0) == "always" || always.In(c.Words) }

// StatesProperty reports a claim whose verb is "be", "weigh" or the like.
func (c *Claim) StatesProperty() bool { return properties.Has(c.Words.At(0)) }

func (c *Claim) isUnconditional() bool { return len(c.sentence.Clauses) == 0 }

// AllOf returns the noun of a claim that is about all things of a kind: "log all requests", "not log passwords".
func (c *Claim) AllOf() english.Words {
	universal := c.Object.Token(0).Class == english.Determiner && universals.Has(c.Object[0].Lower)
	if c.activity || !universal && !c.Forbids {
		return nil
	}
	noun := FirstPhrase(c.Object)
	if universal {
		return noun.From(1)
	} else if noun.Token(0).Class == english.Noun && noun[len(noun)-1].Form == english.Plural {
		return noun
	}
	return nil
}
