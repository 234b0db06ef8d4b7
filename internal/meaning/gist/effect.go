package gist

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var (
	guards         = list("guard")
	anaphors       = list("anaphor")
	properties     = list("property")
	settings       = list("setting")
	exclusiveKinds = list("exclusive-kind")
	extremes       = list("extreme")
)

// Effect is the full meaning of a claim.
type Effect struct {
	// Object is what is acted on, and Details are the phrases after it: "to the owner", "in the log".
	Object  sense.Key
	Details sense.Terms
	// Value is what the object is set to. An object has only one.
	Value   sense.Terms
	Figures []Figure
	// Relative marks an object that means nothing without its condition: "it", "that file".
	Relative bool
	// Guarded marks a claim with "only", "unless" or "or", which says less than its parts would.
	// With "or" or a negation of its own, it is a choice too, and need not be done at all.
	Guarded, choice bool

	// places are the details without their prepositions: to show to guests is the opposite of to hide from them.
	places sense.Terms
	// phrases are what the details were read from. only is the offset of the one that "only" restricts, or 0.
	phrases []phrase
	only    int
	// asides are the remarks in brackets and the reason given. They matter to a conflict only if both have some.
	asides sense.Key
}

// Effect reads the rest of a claim, once.
func (r *Reader) Effect(c *Claim) *Effect {
	if c.effect != nil {
		return c.effect
	}
	e, words := new(Effect), c.Object
	c.effect = e
	if c.Lemma == "exceed" {
		words = c.Words
	}
	words, asides := withoutAsides(words)
	if at := reasonAt(words); c.Verb.Trait != sense.Permission {
		words, asides = words[:at].Trimmed(), append(asides, words[at:]...)
	}
	if m, ok := always.Find(words); ok { // an unconditional statement says that anyway
		words = words.Replace(m.Start, m.End, nil)
	}
	e.Figures, words = withoutFigures(words)
	words, anchor := withoutAnchor(c, settleFigure(c, words))
	e.asides = r.Terms(asides).Sum() + r.Terms(anchor).Sum()
	e.Guarded, e.choice = guards.In(words), words.Has("or", "never", "not")
	e.Relative = slices.ContainsFunc(words, func(t english.Token) bool {
		return anaphors.Has(t.Lower) || t.Lower == "that" && t.Class == english.Determiner
	})
	if c.Forbids && len(e.Figures) == 1 && properties.Has(c.Lemma) {
		// What shall not exceed 5 kg shall be at most 5 kg.
		if rest, ok := e.Figures[0].Complement(); ok {
			e.Figures[0].Interval, c.Forbids = rest, false
		}
	}
	phrases := r.appendPhrases(nil, make(sense.Terms, 0, len(words)), r.takeManner(e, takeOnly(e, words)))
	r.takeValue(c, phrases)
	e.Object, e.phrases = phrases[0].terms.Sum(), phrases[1:]
	for i := range e.phrases {
		r.readDetail(c, i)
	}
	if c.Lemma == "use" && len(e.phrases) > 0 && e.phrases[0].opener == "as" {
		// "Use UTC as the time zone" sets the time zone.
		e.Object, e.Value = 0, append(e.Value, e.Object)
	}
	return e
}

// takeValue finds a value that is no detail: the state that is entered, or the figure that ends the object.
func (r *Reader) takeValue(c *Claim, phrases []phrase) {
	first := &phrases[0]
	last := len(first.terms) - 1
	isUsed := (c.Lemma == "use" || c.Lemma == "target") && (len(phrases) > 1 || c.Forbids)
	if c.Change != nil {
		c.effect.Value = sense.Terms{c.Change.Named().Value}
	} else if isUsed && last > 0 && first.words[len(first.words)-1].Class == english.Numeral {
		// "Use port 25 for mail" leaves no room for another port.
		c.effect.Value, first.terms = first.terms[last:], first.terms[:last]
	}
}

// takeManner makes a detail of each adverb, or a value of one such as "synchronously", and returns the other words.
func (r *Reader) takeManner(e *Effect, words english.Words) english.Words {
	if which := len(words) - 2; words.Last() == "first" && r.words[words.At(which)].Trait == sense.Value {
		e.Value, words = sense.Terms{r.words[words[which].Lower].Word}, words[:which] // "newest first"
	}
	return slices.DeleteFunc(words, func(t english.Token) bool {
		if t.Class != english.Adverb || isFiller(&t) || !strings.HasSuffix(t.Lower, "ly") || t.Lower == "only" {
			return false
		}
		s := r.words.Of(t.Lower)
		if s.Trait == sense.Value {
			e.Value, s.Word = sense.Terms{s.Word}, s.Scale
		}
		e.Details, e.places = append(e.Details, s.Word), append(e.places, s.Word)
		return true
	})
}

// readDetail takes one of the phrases after the object as a detail, or as the value.
func (r *Reader) readDetail(c *Claim, i int) {
	e := c.effect
	p, opener := e.phrases[i], settings.Value(c.Lemma)
	if p.opener == "to" && c.Verb.Word == r.words.Of("store").Word {
		p.opener = "in" // to save to a place is to store in it
	}
	free, last := e.Value == nil, len(p.terms)-1
	named, inOrAs := len(e.Figures) == 0 && last >= 0, p.opener == "in" || p.opener == "as"
	byDefault := i == 0 && len(e.phrases) == 2 && e.phrases[1].opener == "by" && e.phrases[1].words.At(0) == "default"
	listed := slices.IndexFunc(p.words, func(t english.Token) bool { return r.words[t.Lower].Trait == sense.Value })
	switch unit, isUnit := unitOf(p); {
	case named && byDefault && (inOrAs || p.opener == "to"): // there is only one default
		e.Value, e.Details = p.terms, append(e.Details, sense.KeyOf(p.opener))
		return
	case named && free && p.opener == opener && (opener != "to" || len(p.words) == 1 || p.words[0].Class != english.Verb):
		e.Value = p.terms
		return
	case listed >= 0 && free && last < 2 && inOrAs:
		s := r.words[p.words[listed].Lower]
		e.Value, e.Details, e.places = sense.Terms{s.Word}, append(e.Details, s.Scale), append(e.places, s.Scale)
		return
	case isUnit && free:
		e.Value, p.terms = sense.Terms{Point(unit.Value).Key()}, sense.Terms{sense.KeyOf(string(unit.Dimension))}
	case last > 0 && p.words.Last() == "format" && inOrAs:
		p.terms = p.terms[:last]
	case last > 0 && free && i == len(e.phrases)-1 && p.opener != "for" && p.opener != "and" && exclusiveKinds.Has(p.words.Last()):
		e.Value, p.terms = p.terms[:last], p.terms[last:]
	case listed >= 0 && opener == "by" && p.opener == "in": // "by date in ascending order" is one value
		e.Value = append(e.Value, p.key())
		return
	}
	e.Details, e.places = append(e.Details, p.key()), append(e.places, p.terms.Sum())
}

// unitOf reads a phrase that names a unit to work in: "in metres".
func unitOf(p phrase) (english.Quantity, bool) {
	if p.opener != "in" || len(p.words) != 1 || p.words[0].Kind != english.Word {
		return english.Quantity{}, false
	}
	return Unit(p.words[0].Text)
}

// takeOnly notes the phrase that "only" restricts a claim to, and returns the words without it: "only to the owner",
// "by only nurses". It leaves any other "only" where it stands.
func takeOnly(e *Effect, words english.Words) english.Words {
	switch at := words.Index("only"); {
	case at < 0 || at+1 == len(words) || e.choice:
	case words[at+1].Class == english.Preposition && len(FirstPhrase(words[at+2:])) > 0:
		e.only = words[at+2].Start
		return slices.Delete(words, at, at+1)
	case words.Token(at-1).Class == english.Preposition:
		e.only = words[at+1].Start
		return slices.Delete(words, at, at+1)
	}
	return words
}

// settleFigure reads what only the whole of a response says of its one figure, and returns its other words.
func settleFigure(c *Claim, words english.Words) english.Words {
	if len(c.effect.Figures) != 1 {
		return words
	}
	f := &c.effect.Figures[0]
	onePer := f.Comparator == "" && f.Dimension == english.Count && f.factor != 0 && math.Abs(f.Value/f.factor-1) < 1e-9
	switch {
	case onePer && f.Start == 0 && c.Verb.Trait != sense.Permission:
		// To send one report per minute is to send a report every minute.
		f.toPeriod()
		f.settle("")
	case f.Comparator == "" && c.Lemma == "limit" && !c.Forbids && f.Role == Amount:
		f.Comparator, f.stated = english.AtMost, true
		if m, ok := extremes.Find(words); ok {
			f.Comparator, words = english.Comparator(m.Label), slices.Delete(words, m.Start, m.End)
		}
		f.Interval = f.values()
	}
	return words
}

// withoutAnchor splits off what a time is counted from, which mostly goes without saying: "2 days after the sale".
func withoutAnchor(c *Claim, words english.Words) (rest, anchor english.Words) {
	for i := range c.effect.Figures {
		f := &c.effect.Figures[i]
		next := c.Object.Token(f.End)
		if (f.Role == Deadline || f.Role == Delay) && (next.Lower == "of" || next.Lower == "after" || next.Lower == "from") {
			if at := slices.IndexFunc(words, func(t english.Token) bool { return t.Start == next.Start }); at >= 0 {
				return words[:at], words[at+1:]
			}
		}
	}
	return words, nil
}

func (e *Effect) figure(slot sense.Key) *Figure {
	for i := range e.Figures {
		if e.Figures[i].Slot == slot {
			return &e.Figures[i]
		}
	}
	return nil
}
