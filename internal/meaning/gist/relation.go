package gist

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var presenting, several, disguises = list("presenting"), list("several"), list("disguise")

// Clash reports whether a system cannot meet both of two claims on one object.
func (r *Reader) Clash(a, b *Claim) bool {
	x, y := r.Effect(a), r.Effect(b)
	if a.Forbids {
		a, b, x, y = b, a, y, x
	}
	same := x.Details.Within(y.Details) && y.Details.Within(x.Details)
	switch {
	case !ofOneKind(a.Change, b.Change):
		return false
	case !b.Forbids && SameVerb(a, b) && (shutsOut(x, y) || shutsOut(y, x)):
		return a.Verb.Side == 0
	case a.Forbids, x.asides != 0 && y.asides != 0 && x.asides != y.asides, !same && (y.Guarded || x.choice || x.Guarded && !b.Forbids):
		return false
	case b.Forbids:
		sameSide := a.Verb.Scale == b.Verb.Scale && a.Verb.Side == b.Verb.Side
		alike := SameVerb(a, b) || sameSide && (a.Verb.Trait == sense.Permission || isKeeping(a) && isKeeping(b))
		isLogged := b.Lemma == "log" && a.Verb.Word != b.Verb.Word // what may not be logged may still be stored
		return alike && !isLogged && r.takesIn(x, y) && (y.Value == nil || x.Value.Sum() == y.Value.Sum()) && forbids(b, a)
	case Opposite(a, b):
		return oppositesClash(a, b)
	}
	valuesDiffer := !x.Value.Within(y.Value) && !y.Value.Within(x.Value) && x.Value.Sum() != y.Value.Sum()
	valuesClash := valuesDiffer && (a.Change == nil || a.Change.To != nil)
	return SameVerb(a, b) && same && (valuesClash || figuresClash(a, b) || tooLate(a, b) || tooLate(b, a))
}

// ofOneKind is false for a mode and a state, since a system may have one of each.
func ofOneKind(a, b *Change) bool {
	if a == nil || b == nil {
		return true
	}
	x, y := a.Named().Noun, b.Named().Noun
	return x == y || x == "" || y == ""
}

// shutsOut reports whether an effect is restricted to one thing, and another has a different thing in its place.
// Each must be a single word, since "authorised staff" may well take in "nurses".
func shutsOut(x, y *Effect) bool {
	at := slices.IndexFunc(x.phrases, func(p phrase) bool { return len(p.words) > 0 && p.words[0].Start == x.only })
	if x.only == 0 || at < 0 || y.choice || len(x.phrases) != len(y.phrases) || len(x.Figures)+len(y.Figures) > 0 {
		return false
	}
	own, anyone := x.phrases[at], sense.KeyOf("user")
	return len(own.terms) == 1 && own.terms[0] != anyone && slices.ContainsFunc(y.phrases, func(p phrase) bool {
		inItsPlace := p.opener == own.opener && x.Details.Sum()-own.key() == y.Details.Sum()-p.key()
		return inItsPlace && len(p.terms) == 1 && p.terms[0] != own.terms[0] && (p.terms[0] != anyone || universals.Has(p.words.At(0)))
	})
}

// oppositesClash reports whether two opposite things are done to the same objects, in the same place and at the same time.
func oppositesClash(a, b *Claim) bool {
	x, y := a.effect, b.effect
	either := func(t sense.Trait) bool { return a.Verb.Trait == t || b.Verb.Trait == t }
	unconditional := a.isUnconditional() || b.isUnconditional()
	abilities := !either(sense.Permission) && !either(sense.Selective) && isAbility(a) && isAbility(b)
	if abilities || unconditional && either(sense.Paired) || mayFollow(a, b) || mayFollow(b, a) {
		return false
	}
	narrower, wider := y.places.Within(x.places), x.places.Within(y.places)
	// "Reject files without a signature" is an exception to "accept files", and no contradiction.
	// What is prevented outright has no exceptions, though.
	banned := (a.activity || b.activity) && a.Verb.Opposes(b.Verb) && (narrower && b.Verb.Side == 1 || wider && a.Verb.Side == 1)
	excepts := either(sense.Permission) || either(sense.Selective) && unconditional ||
		a.isUnconditional() != b.isUnconditional() && !a.IsAlways() && !b.IsAlways()
	samePlace := narrower && wider || banned || !excepts && (narrower || wider)
	return samePlace && (x.Value.Sum() == y.Value.Sum() || x.Value == nil || y.Value == nil) && coincide(a, b) && coincide(b, a)
}

// mayFollow reports an opposite that can come after a claim is met: what is added may be removed, what is run is completed,
// and a cancelled order can still be kept for a year.
func mayFollow(c, opposite *Claim) bool {
	unconditional, together := c.isUnconditional() || opposite.isUnconditional(), OnlyTogether(c, opposite)
	isFirstStep := unconditional && (isAdding(c) || c.Lemma == "complete" && !together)
	isKeptAfter := together && isRetention(c) && opposite.Verb.Word != sense.KeyOf("overwrite")
	return isFirstStep || isKeptAfter || isStoredOnce(c) && !opposite.isUnconditional()
}

// isAbility reports whether a claim only says what a system can do to things in general: "start jobs", "stop jobs".
func isAbility(c *Claim) bool {
	w := c.Object
	bare := len(w) > 0 && len(c.Words) == len(w)+1 && len(FirstPhrase(w)) == len(w) && w[0].Class != english.Determiner
	return bare && c.isUnconditional() && !presenting.Has(c.Lemma) && w[len(w)-1].Entry().Is(english.Plural)
}

// tooLate reports whether one claim waits beyond the deadline of another.
func tooLate(waiting, due *Claim) bool {
	wait, limit := waiting.effect.Figures, due.effect.Figures
	if len(wait) != 1 || wait[0].Role != Delay || len(limit) > 1 {
		return false
	}
	if len(limit) == 0 {
		return wait[0].Dimension == english.Time && wait[0].Low >= 1 && !takesSeveral(waiting, &wait[0]) && due.Words.Has("immediately")
	}
	return limit[0].Role == Deadline && wait[0].Dimension == limit[0].Dimension && wait[0].Low > limit[0].High
}

func isKeeping(c *Claim) bool {
	return c.Verb.Trait == sense.Selective && c.Verb.Sides == 2 && !isAdding(c)
}

// isStoredOnce reports "store each message within 1 s", which leaves it free to be deleted later.
func isStoredOnce(c *Claim) bool {
	return c.isUnconditional() && c.Verb.Word == sense.KeyOf("store") && !isRetention(c) && !c.IsAlways()
}

func isRetention(c *Claim) bool {
	return isKeeping(c) && slices.ContainsFunc(c.effect.Figures, func(f Figure) bool { return f.Role == Duration })
}

// isAdding reports whether a claim is the opposite of removing without being a way to keep.
func isAdding(c *Claim) bool { return c.Lemma == "add" }

// Selects reports whether a figure picks the objects of a claim ("reject files over 5 MB") and so sets no bound.
func (c *Claim) Selects(f *Figure) bool {
	if f.Role != Amount || f.Start == 0 {
		return false
	}
	if trait := c.Verb.Trait; trait != sense.Permission && trait != sense.Selective {
		compares := c.Object.Token(f.Start-1).Form == english.Plural && c.Object.At(f.Start+1) == "than"
		return compares && c.Verb.Word != sense.KeyOf("need") && c.Verb.Word != sense.KeyOf("create")
	}
	before := c.Object[:min(f.Start, len(c.Object))]
	isOfDeed := f.Unit == "time" || c.activity || slices.ContainsFunc(before, func(t english.Token) bool {
		return t.Class == english.Particle
	})
	return (c.Verb.Trait == sense.Permission || f.Low < f.High) && !isOfDeed && (c.Verb.Side > 0 || !isKeeping(c))
}

// forbids reports whether every figure of a prohibition takes in what the other claim does.
func forbids(prohibition, c *Claim) bool {
	for i := range prohibition.effect.Figures {
		f := &prohibition.effect.Figures[i]
		g := c.effect.figure(f.Slot)
		if due := c.effect.Figures; g == nil {
			// Not to do a thing for an hour is not to do it within a minute.
			return f.Role == Duration && len(due) == 1 && due[0].Role == Deadline && due[0].Dimension == f.Dimension && due[0].High < f.Low
		}
		// To allow a range is to allow each value in it.
		allowsSome := c.Verb.Trait == sense.Permission && g.Role == Amount && g.Overlaps(f.Interval)
		if !allowsSome && !g.Within(f.Interval) {
			return false
		}
	}
	return true
}

// coincide reports whether the figures of a claim leave it to happen at the same time, and to the same things, as its opposite.
func coincide(c, opposite *Claim) bool {
	others := opposite.effect.Figures
	for i := range c.effect.Figures {
		f := &c.effect.Figures[i]
		g := opposite.effect.figure(f.Slot)
		switch {
		case g != nil && !f.Overlaps(g.Interval):
			return false
		case g != nil && c.Verb.Trait == sense.Permission && c.Verb.Side == 0 && f.isOpenLike(g):
			return false // to accept up to 5 MB leaves room for a least size
		case g != nil, f.Role == Status:
		case f.Role == Duration && isKeeping(c):
			// To keep for 90 days is not to delete after 30.
			sooner := slices.ContainsFunc(others, func(g Figure) bool { return g.Dimension == f.Dimension && g.Value < f.Low })
			if !sooner && len(others) > 0 || f.Low < 0 {
				return false
			}
		case isRetention(opposite):
		case f.Role != Deadline && f.Role != Duration, c.isUnconditional() && f.Role == Duration:
			return false
		}
	}
	return true
}

// figuresClash reports whether two claims give one figure values that exclude each other, and agree on the others.
func figuresClash(a, b *Claim) bool {
	clashes, differences := 0, 0
	for i := range a.effect.Figures {
		f := &a.effect.Figures[i]
		g := b.effect.figure(f.Slot)
		if g == nil || f.Interval == g.Interval {
			continue
		}
		twoLimits := f.stated && g.stated && f.Comparator == g.Comparator && f.Per == g.Per
		if differences++; f.Overlaps(g.Interval) && !twoLimits || f.nearly(g) {
			continue
		}
		if a.Selects(f) || b.Selects(g) || a.effect.Guarded || f.Low == f.High && g.Low == g.High && takesSeveral(a, f) {
			return false
		}
		clashes++
	}
	// "80% within 30 minutes" and "100% within an hour" are two points of one curve.
	return clashes == 1 && differences == 1
}

// takesSeveral reports whether a claim can be made with several exact values: "support 48 kHz", "remind after 7 days".
func takesSeveral(c *Claim, f *Figure) bool {
	kind := several.Value(c.Lemma)
	return kind != "" && f.Role == Amount && f.Dimension != english.Count || kind == "delays" && f.Role == Delay
}

// IsKindOf reports whether some words are a noun with words before it that narrow it down.
func (r *Reader) IsKindOf(words, noun english.Words) bool {
	extra := len(words) - len(noun)
	sameNoun := extra > 0 && slices.EqualFunc(words[extra:], noun, func(t, u english.Token) bool {
		return sense.Stem(&t) == sense.Stem(&u)
	})
	return sameNoun && len(r.Terms(words[:extra])) > 0 &&
		!slices.ContainsFunc(words[:extra], func(t english.Token) bool {
			return disguises.Has(sense.Stem(&t)) || t.Class == english.Numeral
		})
}

// takesIn reports whether what is done has each detail of a prohibition, or has it for all things of its kind:
// what is sent "to all users" is sent "to new users".
func (r *Reader) takesIn(done, forbidden *Effect) bool {
	if forbidden.Details.Within(done.Details) {
		return true
	}
	return len(forbidden.phrases) == len(forbidden.Details) && !slices.ContainsFunc(forbidden.phrases, func(p phrase) bool {
		return !slices.ContainsFunc(done.phrases, func(q phrase) bool { return p.key() == q.key() || r.isWider(p, q) || r.isWider(q, p) })
	})
}

func (r *Reader) isWider(wide, narrow phrase) bool {
	return wide.opener == narrow.opener && len(wide.words) > 1 && universals.Has(wide.words[0].Lower) &&
		r.IsKindOf(narrow.words, wide.words[1:])
}

// Entails reports whether meeting claim a meets b too.
func (r *Reader) Entails(a, b *Claim) bool {
	x, y := r.Effect(a), r.Effect(b)
	sameWords := x.Object == y.Object && x.asides == y.asides && x.Details.Sum() == y.Details.Sum() && x.Value.Sum() == y.Value.Sum()
	if !sameWords || x.only == 0 && y.only != 0 {
		return false
	}
	same := SameVerb(a, b) && a.Forbids == b.Forbids
	contrary := b.Forbids && !a.Forbids && denies(a, b) || a.Forbids && !b.Forbids && denies(b, a)
	if !same && !contrary {
		return SameVerb(a, b) && b.Forbids && staysClear(a, y)
	}
	for i := range y.Figures {
		g := &y.Figures[i]
		f := x.figure(g.Slot)
		switch {
		case f == nil, f.Per != g.Per && f.Role != Period && f.Dimension == english.Count && f.Interval != g.Interval:
			return false // a limit for each second does not replace one for each hour
		case a.Forbids || b.Forbids || b.Selects(g):
			if !g.Within(f.Interval) {
				return false
			}
		case !f.Within(g.Interval):
			return false
		}
	}
	return !slices.ContainsFunc(x.Figures, func(f Figure) bool { return y.figure(f.Slot) == nil && (a.Forbids || f.Role != Deadline) })
}

// staysClear reports whether a claim's one bound keeps out of what is forbidden: to carry at most 8 is not to carry more.
func staysClear(c *Claim, forbidden *Effect) bool {
	if len(c.effect.Figures) != 1 || len(forbidden.Figures) != 1 {
		return false
	}
	f, g := &c.effect.Figures[0], &forbidden.Figures[0]
	return f.Slot == g.Slot && f.Low < f.High && !f.Overlaps(g.Interval) && !c.Selects(f) && c.Object.At(f.Start) != "up"
}
