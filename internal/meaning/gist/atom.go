package gist

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	linking      = list("linking")
	measuring    = list("measuring")
	fitting      = list("fitting")
	measures     = list("measure")
	implicit     = list("implicit")
	contraries   = list("contrary")
	consequences = list("consequence")
)

func isLinking(lemma string) bool { return lemma == "" || linking.Has(lemma) }

// atom reads one simple clause. "The owner unlocks the door" is two literals, that the door is unlocked
// and that the owner did it, so that the passive means the same and may leave the owner out.
func (c *conditionReader) atom(atom *meaning.Atom, denied bool) Alternative {
	v := atom.Verb
	o := &Origin{Atom: atom, Denied: denied, Linking: isLinking(v.Lemma)}
	base := Literal{Trigger: atom.Kind >= syntax.When, Fault: c.fault, Origin: o}
	figures, words := withoutFigures(atom.Words)
	words, asides := withoutAsides(words)
	words, negated := withoutNegation(words)
	negated = negated != denied
	o.Terms = c.contentTerms(words)
	if o.State, o.Entered = c.stateTested(atom, c.system); o.State != nil {
		l := o.State.Literal()
		base.Variable, base.Range, base.Outside = l.Variable, l.Range, negated
		return Alternative{base}
	}
	if v.Lemma == "fail" && len(v.Rest) > 1 && v.Rest[0].Lower == "to" {
		// "Fails to respond" is "does not respond".
		v.Lemma, v.Group, v.Rest, negated = sense.Stem(&v.Rest[1]), english.Join(v.Group, v.Rest[:2]), v.Rest[2:], !negated
	}
	actor, predicate, thing := c.roles(o, plainVerb(v, figures), words, figures)
	// A negation belongs to an amount, as in "is not above 5", but not to a time: "is not seen for 5 s".
	negatesFigure := negated && len(figures) > 0 && (figures[0].Role == Amount || predicate.Word == 0)
	negated = negated && !negatesFigure
	o.Topic = c.topic(thing)
	about := c.phraseKey(thing)
	if negated {
		predicate, negated = c.denial(predicate)
	}
	if negated {
		about, actor = about+c.phraseKey(actor), nil
	}
	var all Alternative
	if len(figures) == 0 || predicate.Word != 0 {
		all = appendState(all, base, about, predicate, negated)
	}
	if len(actor) > 0 {
		who := base
		who.Variable, who.Interval = about.Then(predicate.Word).Then(sense.KeyOf("by")), valueOf(c.phraseKey(actor))
		all = append(all, who)
	}
	if len(asides) > 0 {
		all = appendState(all, base, about+c.phraseKey(asides), sense.Sense{}, false)
	}
	for i := range figures {
		l, measured := base, *o
		measured.Figure = &figures[i]
		l.Variable, l.Range, l.Origin = about.Then(predicate.Word).Then(figures[i].Slot), figures[i].Range, &measured
		l.Outside = negatesFigure && i == 0
		all = append(all, l)
	}
	return all
}

// denial returns what is so when a predicate is not: "disabled" for "not enabled", and else the predicate, negated.
func (r *Reader) denial(predicate sense.Sense) (other sense.Sense, negated bool) {
	for _, word := range [...]string{"enable", "disable", "engage", "disengage"} {
		if predicate.Meanings > predicate.Sides && predicate.Word == sense.KeyOf(word) {
			return r.words.Of(contraries.Value(word)), false
		}
	}
	return predicate, true
}

func valueOf(word sense.Key) Interval { return Point(float64(word >> 16)) }

// appendState adds the literals that say that a predicate holds of a thing, or does not.
func appendState(all Alternative, l Literal, about sense.Key, predicate sense.Sense, negated bool) Alternative {
	l.Variable, l.Interval, l.Outside = about.Then(predicate.Scale), Point(1), negated
	switch {
	case predicate.Sides == 2 && predicate.Meanings == 2:
		l.Outside = negated != (predicate.Side == 1)
	case predicate.Sides > 1:
		l.Interval = valueOf(predicate.Position())
	}
	if all = append(all, l); predicate.Meanings > predicate.Sides {
		// "Starts" and "runs" are on one side of their scale, but do not mean the same.
		all = appendState(all, l, about, sense.Sense{Scale: predicate.Word}, negated)
	}
	return all
}

func withoutNegation(words english.Words) (rest english.Words, negated bool) {
	rest = words[:0]
	for i := 0; i < len(words); i++ {
		if !english.IsNegation(&words[i]) {
			rest = append(rest, words[i])
		} else if negated = !negated; words.At(i+1) == "longer" {
			i++
		}
	}
	return rest, negated
}

// plainVerb returns a clause with the verb that it comes down to.
func plainVerb(v english.VerbPhrase, figures []Figure) english.VerbPhrase {
	figureFollows := len(figures) == 1 && figures[0].Role == Amount && figures[0].Start == len(v.Subject)+len(v.Group)
	if figureFollows && !v.Passive && measuring.Has(v.Lemma) {
		v.Lemma = "be"
	} else if v.Lemma == "drop" && len(v.Rest) == 0 {
		v.Lemma = "lose" // said of a connection
	}
	return v
}

// roles finds who acts, what is said, and what it is said of, less all that goes without saying. It overwrites words.
func (c *conditionReader) roles(o *Origin, v english.VerbPhrase, words english.Words, figures []Figure) (
	actor english.Words, predicate sense.Sense, thing english.Words,
) {
	actor, predicate, thing = c.divide(v, words)
	// "Is inactive for an hour" is "is idle", and "where the kiosk has a printer" is "where a printer exists".
	isFitted := len(actor) == 0 && v.Passive && len(v.Rest) == 0 && fitting.Has(v.Lemma)
	if len(figures) == 1 && figures[0].Role == Duration && english.LowerAt(v.Rest, 0) == "inactive" {
		predicate = c.words.Of("idle")
	} else if o.Kind == syntax.Where && (isFitted || v.Lemma == "have" && c.isSystem(actor, c.system)) {
		predicate = c.words.Of("exist")
	}
	if c.isSystem(actor, c.system) {
		actor = nil
	} else if last := actor.Token(len(actor) - 1); last.Entry().Person() {
		o.actor = c.senseOf(last).Word
	}
	if len(actor) == 0 && len(o.Terms) > 1 && isStateOfThing(v, predicate) {
		o.listed = o.Terms[len(o.Terms)-1]
	}
	if before := thing.Token(len(thing) - 2); len(thing) > 1 && goesWithoutSaying(thing.Last(), predicate) &&
		!isFiller(before) && before.Class != english.Preposition {
		thing = thing[:len(thing)-1]
	}
	if len(figures) == 1 {
		thing = withoutMeasure(thing, figures[0].Dimension)
	}
	return actor, predicate, thing
}

// divide is roles for the words as they are.
func (r *Reader) divide(v english.VerbPhrase, words english.Words) (actor english.Words, predicate sense.Sense, thing english.Words) {
	words = slices.DeleteFunc(words, func(t english.Token) bool { return t.Class != english.Adverb && holdsToken(v.Group, t) })
	subject := leading(words, v.Subject)
	adverbs := leading(words[len(subject):], v.Group)
	rest := words[len(subject)+len(adverbs):]
	if v.Lemma == "exceed" && rest.Token(0).Class == english.Determiner {
		return nil, sense.Sense{}, english.Join(subject, adverbs, added("above"), rest)
	}
	// With nothing after it, "rises" is no mere link.
	if isLinking(v.Lemma) && (len(v.Rest) > 0 || v.Lemma == "be" || v.Lemma == "" || v.Lemma == "exceed") {
		predicate, rest = r.complement(rest)
		return nil, predicate, english.Join(subject, adverbs, rest)
	}
	predicate, rest = r.verb(v.Lemma, rest)
	if agent, others := meaning.Agent(rest); v.Passive && agent != nil {
		return agent, predicate, english.Join(subject, adverbs, others)
	}
	if !v.Passive && len(FirstPhrase(rest)) > 0 && rest[0].Class != english.Adverb {
		return subject, predicate, english.Join(adverbs, rest)
	}
	return nil, predicate, english.Join(subject, adverbs, rest)
}

// leading returns the first of some words, as far as they come from a part of their clause.
func leading(words, part english.Words) english.Words {
	n := 0
	for n < len(words) && holdsToken(part, words[n]) {
		n++
	}
	return words[:n]
}

func holdsToken(w english.Words, t english.Token) bool {
	return slices.ContainsFunc(w, func(u english.Token) bool { return u.Start == t.Start })
}

// complement finds the state in what follows a linking verb: "open", "in use".
func (r *Reader) complement(rest english.Words) (sense.Sense, english.Words) {
	rest = slices.DeleteFunc(rest, func(t english.Token) bool { return isFiller(&t) })
	if len(rest) == 2 && rest[0].Lower == "in" {
		if s, ok := r.words["in "+rest[1].Lower]; ok {
			return s, nil
		}
		if s := r.senseOf(&rest[1]); s.Sides > 1 {
			return s, nil
		}
	}
	if s, ok := r.words["be "+rest.At(0)]; ok && len(rest) == 1 {
		return s, nil
	}
	if len(rest) == 1 || len(rest) > 1 && rest[0].Class != english.Preposition && len(FirstPhrase(rest)) == 1 {
		return r.verb(sense.Stem(&rest[0]), rest[1:])
	}
	return sense.Sense{}, rest
}

// isStateOfThing reports whether a clause only puts a thing, and no person, in a listed state: "the door is open".
func isStateOfThing(v english.VerbPhrase, predicate sense.Sense) bool {
	return predicate.Sides > 1 && predicate.Meanings > 0 && len(v.Rest) <= 1 &&
		len(v.Subject) > 0 && !v.Subject[len(v.Subject)-1].Entry().Person()
}

// goesWithoutSaying reports whether a last noun adds nothing: "the Save (button) is pressed", "the battery (level) is low".
func goesWithoutSaying(noun string, predicate sense.Sense) bool {
	states := strings.Fields(implicit.Value(noun))
	return implicit.Has(noun) && len(states) == 0 || slices.ContainsFunc(states, func(s string) bool {
		return sense.KeyOf(s) == predicate.Word
	})
}

// withoutMeasure drops the noun that only says what a unit measures, so that "the file size exceeds 1 GB" is about the file.
func withoutMeasure(thing english.Words, dimension english.Dimension) english.Words {
	at := slices.IndexFunc(thing, func(t english.Token) bool {
		return dimension != "" && strings.Contains(measures.Value(t.Lower), string(dimension))
	})
	if at < 0 || !slices.ContainsFunc(thing, func(t english.Token) bool { return t.Class == english.Noun && t.Start != thing[at].Start }) {
		return thing
	}
	return thing.Replace(at, at+1, nil)
}

func (r *Reader) contentTerms(words english.Words) sense.Terms {
	terms := make(sense.Terms, 0, len(words))
	for i := range words {
		t := &words[i]
		word := sense.Stem(t)
		if isFiller(t) || t.Kind == english.Punct || t.Class == english.Preposition || t.Class == english.Auxiliary || isLinking(word) {
			continue
		}
		switch s := r.words.Of(word); {
		case s.Sides > 1 && s.Meanings == 0:
			terms = append(terms, s.Scale) // a team's states exclude each other whatever they are said of
		case s.Sides > 1 && t.Class != english.Noun && i > 0:
			terms = append(terms, sense.KeyOf(word)) // "is on" and "is active" are said of all sorts of things
		case s.Sides > 1 && s.Meanings == s.Sides:
			terms = append(terms, s.Scale) // "heating" and "cooling" are about one thing
		default:
			terms = append(terms, s.Word)
		}
	}
	return terms
}

// Outcome returns what is so once a claim is met, as a condition would ask for it: that the fan stops, after "stop the fan".
// It is empty where that is not plain.
func (r *Reader) Outcome(c *Claim) Alternative {
	e, object := r.Effect(c), FirstPhrase(c.Object)
	switch {
	case c.Forbids || e.Guarded || e.Relative || slices.ContainsFunc(e.Figures, func(f Figure) bool { return f.Role == Delay }):
		return nil
	case c.Change != nil:
		l := c.Change.Named().Literal()
		l.Outside = c.Change.To == nil
		return Alternative{l}
	case len(object) == 0:
		return nil
	}
	outcome := make(Alternative, 0, 6)
	if e.Value != nil && len(c.Object) == len(object)+2 { // "set the flag to true"
		predicate, _ := r.complement(slices.Clone(c.Object[len(object)+1:]))
		outcome = appendState(outcome, Literal{}, r.phraseKey(object), predicate, false)
	}
	if also := consequences.Value(c.Lemma); also != "" {
		outcome = appendState(outcome, Literal{}, r.phraseKey(object), r.words.Of(also), false)
	}
	_, whole := withoutFigures(c.Object)
	outcome = appendState(outcome, Literal{}, r.phraseKey(whole), c.Verb, false)
	if e.Value == nil { // "the flag is set" does not follow from setting it to false
		outcome = appendState(outcome, Literal{}, r.phraseKey(object), c.Verb, false)
		outcome = appendState(outcome, Literal{}, r.phraseKey(WithoutOwner(object)), c.Verb, false)
	}
	return outcome
}

// OutcomeTopic is the Topic of the atoms that a claim's Outcome can make true, besides the claim's own.
func (r *Reader) OutcomeTopic(c *Claim) sense.Key {
	return r.topic(WithoutOwner(FirstPhrase(c.Object)))
}

// WithoutOwner returns "account" for "the user's account".
func WithoutOwner(w english.Words) english.Words {
	return w[slices.IndexFunc(w, func(t english.Token) bool { return strings.HasSuffix(t.Lower, "'s") })+1:]
}
