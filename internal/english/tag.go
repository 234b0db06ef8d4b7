package english

import "github.com/earsmith/earsmith/internal/source/ascii"

var (
	beforeTo      = grammar("before-to")
	objectThenTo  = grammar("object-then-to")
	nounAfterThe  = grammar("noun-after-the")
	checkingVerbs = grammar("checking")
	describing    = grammar("describing-gerund")
)

// reach bounds every look ahead or back, which keeps tagging linear.
const reach = 32

// Tag sets Class and Form in a clause ("the user clicks Save") or a whole sentence.
// A fragment in which it finds no verb is tagged as nouns.
func Tag(tokens []Token) {
	g := newTagger(tokens)
	g.openClause(0, leadsGroup, 1)
	g.run()
}

// TagAction tags what follows SHALL, or an imperative: the first word that is no adverb or aside is a plain verb.
func TagAction(tokens []Token) {
	g := newTagger(tokens)
	g.action = true
	if i := g.skipAsides(0); i < len(tokens) {
		if t := &tokens[i]; t.Kind == Word && (!t.entry.closed() || t.entry.Is(Base)) {
			g.markGroup(i, Base, leadsGroup)
			if t.Lower == "let" || t.Lower == "help" {
				g.markBareInfinitive(i + 1)
			} else if checkingVerbs.Has(t.Lower) && IsArticle(g.at(i+1).Lower) || t.Lower == "ensure" && !g.at(i+1).entry.closed() {
				g.openClause(i+1, leadsInner, 8) // "confirm the key matches the lock"
			}
		}
	}
	g.run()
}

// markBareInfinitive finds the "browse" of "let customers browse".
func (g *tagger) markBareInfinitive(object int) {
	for i := object + 1; i < min(object+6, len(g.tokens)) && (!g.tokens[i].entry.closed() || g.tokens[i].entry.Is(Base)); i++ {
		if before := g.tokens[i-1].entry; g.tokens[i].entry.Is(Base) && (before.Person() || before.Is(Plural) || before.Can(Pronoun)) {
			g.markGroup(i, Base, leadsInner)
			return
		}
	}
}

// TagNouns tags a noun phrase, such as a system's name, in which no word is a main verb.
func TagNouns(tokens []Token) { newTagger(tokens).run() }

// tagger reads left to right. Verbs are marked ahead of the reading point, and the rest as it is reached.
type tagger struct {
	tokens []Token
	action bool
	// outer is the latest verb group of the outermost clause, and inner the latest infinitive or
	// subordinate verb group since then; -1 for none.
	outer, inner int
	// nested reports that a subordinate clause is open.
	nested bool
	none   Token
}

func newTagger(tokens []Token) *tagger {
	for i := range tokens {
		t := &tokens[i]
		t.Class, t.Form = Unsure, Base
		t.entry &^= leadsGroup | leadsInner
	}
	return &tagger{tokens: tokens, outer: -1, inner: -1, none: Token{Kind: Punct, Class: Mark, entry: Entry(0).as(Mark)}}
}

// at returns a token, or an empty mark beyond either end.
func (g *tagger) at(i int) *Token {
	if i < 0 || i >= len(g.tokens) {
		return &g.none
	}
	return &g.tokens[i]
}

func (g *tagger) likely(i int) Class { return g.at(i).entry.Likeliest() }

func (g *tagger) run() {
	for i := range g.tokens {
		t := &g.tokens[i]
		switch {
		case t.entry&leadsGroup != 0:
			g.outer, g.inner, g.nested = i, -1, false
		case t.entry&leadsInner != 0 && t.Depth == g.tokens[0].Depth:
			g.inner = i
		case t.Class != Unsure:
		case t.entry.closed():
			g.functionWord(i)
		default:
			g.contentWord(i)
		}
	}
}

func (g *tagger) functionWord(i int) {
	t := &g.tokens[i]
	if g.isInTitle(i) {
		t.Class = Noun
		return
	}
	t.Class = t.entry.Likeliest()
	switch t.Class {
	case Determiner:
		if t.Text == "A" && i > 0 && (g.at(i-1).Kind == Number || g.at(i-1).Class == Noun && g.at(i+1).entry.closed()) { // the ampere, or a label
			t.Class = Noun
		}
	case Pronoun:
		if t.Text == "IT" && g.at(i-1).Class == Determiner {
			t.Class = Noun
		} else if t.Lower == "they" && g.at(i-1).Class == Noun { // "the files they wish to view"
			g.openClause(i, leadsInner, 4)
		}
	case Subordinator:
		g.subordinator(i)
	case Conjunction:
		g.coordinate(i)
	case Mark:
		if t.Lower == "," || t.Lower == ";" {
			g.coordinate(i)
		}
	case Preposition:
		g.preposition(i)
	case Modal, Auxiliary:
		if before := g.at(i - 1); t.entry.Can(Noun) && before.Class == Determiner && t.Class == Modal || t.Text == "May" ||
			t.Text == "CAN" {
			t.Class = Noun
		} else {
			g.markGroup(i, finiteForm(t), leadsInner)
			g.inner = i
		}
	}
}

// isInTitle reports a function word inside a name: "the Sign In button", "a Delete All Files command".
func (g *tagger) isInTitle(i int) bool {
	t := &g.tokens[i]
	return isCapitalisedAt(g.tokens, i) && isCapitalisedAt(g.tokens, i-1) && g.tokens[i-1].Class == Noun && t.Capitalised() &&
		(Particles.Has(t.Lower) || t.Lower == "all")
}

func (g *tagger) subordinator(i int) {
	t, before := &g.tokens[i], g.at(i-1)
	switch t.Lower {
	case "that", "which", "who":
		if t.Lower == "that" && before.Class == Preposition && g.likely(i+1) == Noun {
			t.Class = Determiner
			return
		}
		if g.relativeVerb(i) < 0 && !g.openClause(i+1, leadsInner, 2) && t.Lower == "that" {
			t.Class = Determiner
			return
		}
	case "once":
		if !g.openClause(i+1, leadsInner, 5) {
			t.Class = Adverb
			return
		}
	default:
		g.openClause(i+1, leadsInner, 2)
	}
	g.nested = g.nested || t.Depth == g.tokens[0].Depth
}

func (g *tagger) preposition(i int) {
	t := &g.tokens[i]
	switch t.Lower {
	case "to":
		if verb := g.skipAdverbs(i + 1); g.isInfinitive(i, verb) {
			t.Class = Particle
			g.markGroup(verb, Base, leadsInner)
		}
	case "after", "before", "until", "since":
		if g.openClause(i+1, leadsInner, 5) {
			t.Class, g.nested = Subordinator, true
		}
	case "as":
		// "free the bed as well as notify the ward"
		if g.at(i-1).Lower == "well" && g.at(i-2).Lower == "as" && g.at(i+1).entry.Is(Base) && g.opensObject(i+2) {
			g.tokens[i-2].Class, g.tokens[i-1].Class, t.Class = Conjunction, Conjunction, Conjunction
			g.coordinate(i)
		}
	case "till", "like", "inside", "outside":
		if g.at(i-1).Class == Determiner {
			t.Class = Noun
		}
	}
}

func (g *tagger) isInfinitive(to, verb int) bool {
	v := g.at(verb)
	switch {
	case v.Class != Unsure || !v.entry.Is(Base) || v.entry.closed() && !v.entry.Can(Auxiliary) || isCapitalisedAt(g.tokens, verb):
		return false
	case g.opensObject(verb+1) || !v.entry.Can(Noun) && !v.entry.Can(Adjective):
		return true
	}
	before := g.at(to - 1)
	if before := before.Lemma(); beforeTo.Has(before) {
		return beforeTo.Value(before) == ""
	}
	if verb := g.at(g.outer); g.outer >= 0 {
		if lemma := g.at(g.groupEnd(g.outer) - 1).Lemma(); objectThenTo.Has(lemma) {
			return objectThenTo.Value(lemma) == "" || verb.Class != Verb
		}
	}
	return v.entry.Verbiness() == 3 || v.entry.Verbiness() == 2 && !g.at(verb+1).isMark() && g.at(verb+1).Lower != "of"
}

// opensObject reports a word that can only start a new noun phrase, so that the one before is likely a verb.
func (g *tagger) opensObject(i int) bool {
	switch t := g.at(i); t.Lower {
	case "whether":
		return true
	case "there", "they", "we", "he", "she", "i", "itself", "themselves":
		return false
	case "every", "each":
		return g.likely(i+1) != Numeral && !isTimeUnit(g.at(i+1).Lower)
	default:
		return g.likely(i) == Determiner || g.likely(i) == Pronoun
	}
}

// contentWord tags an open-class word that heads no verb group.
func (g *tagger) contentWord(i int) {
	t, before := &g.tokens[i], g.at(i-1)
	e := t.entry
	beforeNoun := !g.at(i+1).entry.closed() && g.at(i+1).Class == Unsure && g.likely(i+1) != Adverb
	switch {
	case isCoinedName(t) && (before.Class == Determiner || before.Class == Adjective || !e.Known()) && !e.Is(Plural):
		t.Class = Noun
	case !beforeNoun && g.endsNounPhrase(i):
		t.Class = Noun
	case e.Likeliest() == Adverb && (!e.Can(Adjective) && !e.Can(Noun) || !beforeNoun && before.Class != Determiner):
		t.Class = Adverb
	case e.Is(Gerund) && !e.Is(Base):
		g.gerund(i, beforeNoun)
	case e.has(participleOrPast) && !e.Is(Base) && e.Likeliest() != Noun:
		t.Class, t.Form = Verb, Participle
		if beforeNoun && before.Class != Noun || e.Likeliest() == Adjective {
			t.Class = Adjective
		}
	case e.Can(Adjective) && (e.Likeliest() == Adjective || !e.Can(Noun) || e.Likeliest() != Noun && before.isCopula()) &&
		(beforeNoun || !e.Can(Noun) || before.Class != Determiner && before.Class != Noun):
		t.Class = Adjective
		if e.Is(Comparative) {
			t.Form = Comparative
		} else if e.Is(Superlative) {
			t.Form = Superlative
		}
	case e.Can(Noun) || before.Class == Determiner || before.Class == Adjective || isCapitalisedAt(g.tokens, i):
		t.Class = Noun
		if e.Is(Plural) && !e.has(singularNoun) {
			t.Form = Plural
		}
	}
}

// endsNounPhrase reports a word that is mostly an adjective, where a determiner still awaits its noun: "a critical alert", "the same".
func (g *tagger) endsNounPhrase(i int) bool {
	t, opener := &g.tokens[i], i-1
	for g.at(opener).Class == Adjective {
		opener--
	}
	if g.at(opener).Class != Determiner || t.entry.Is(Plural) || g.at(i+1).Kind == Number || g.at(i+1).Kind == Quoted {
		return false
	}
	listsAdjectives := (g.likely(i+1) == Conjunction || g.at(i+1).Lower == ",") && g.likely(i+2) == Adjective
	return opener < i-1 && t.entry.Likeliest() == Adjective && t.entry.Can(Noun) && !listsAdjectives ||
		g.at(opener).Lower == "the" && nounAfterThe.Has(t.Lower)
}

// isCoinedName reports "LED" and "HttpOnly", whatever they would be in lower case.
func isCoinedName(t *Token) bool {
	return t.Text != t.Lower && len(t.Text) > 1 && len(t.Text) == len(t.Lower) && t.Text[1:] != t.Lower[1:] &&
		(len(t.Text) <= 4 || !t.entry.Known())
}

func (g *tagger) gerund(i int, beforeNoun bool) {
	t, before := &g.tokens[i], g.at(i-1)
	modifies := before.Class == Determiner || before.Class == Adjective || before.entry&possessive != 0 || before.Class == Verb
	switch {
	case g.opensObject(i + 1):
		t.Class, t.Form = Verb, Gerund
	case t.entry.Likeliest() == Adjective || beforeNoun &&
		(modifies && !t.entry.Can(Noun) || before.Class != Noun && describing.Has(t.Lower)):
		t.Class, t.Form = Adjective, Gerund
	case modifies && (before.Class != Verb || t.entry.Can(Noun)) || t.entry.Likeliest() == Noun ||
		before.Class == Noun && t.entry.Can(Noun) && !beforeNoun:
		t.Class = Noun
	default:
		t.Class, t.Form = Verb, Gerund
	}
}

func (t *Token) isMark() bool { return t.Kind == Punct }

func (t *Token) isCopula() bool {
	if t.Class != Verb {
		return false
	}
	switch t.Lemma() {
	case "be", "become", "remain", "stay":
		return true
	}
	return false
}

// isCapitalisedAt reports a capitalised word that does not open its run of tokens, such as a button's label.
func isCapitalisedAt(tokens []Token, i int) bool {
	if i <= 0 || i >= len(tokens) {
		return false
	}
	return tokens[i].Kind == Word && ascii.IsUpper(tokens[i].Text[0])
}

func (g *tagger) skipAdverbs(i int) int {
	for end := i + reach; i < end && g.isAdverb(i); {
		i++
	}
	return i
}

func (g *tagger) isAdverb(i int) bool {
	switch t := g.at(i); t.Lower {
	case "all", "each":
		return g.at(i-1).entry.Can(Modal) || g.action && i == 0
	case "first", "further", "later", "longer", "next", "either", "both":
		return g.at(i+1).entry.Verbiness() >= 2 || g.at(i-1).Lower == "no"
	case "still":
		return g.at(i+1).entry.Verbiness() >= 2 || g.likely(i+1) == Auxiliary
	case "no":
		return g.at(i+1).Lower == "longer"
	default:
		return t.entry.Likeliest() == Adverb && !t.entry.Is(Base)
	}
}

// skipAsides passes adverbs, brackets and phrases between commas: "SHALL, within 2 s, quickly open".
func (g *tagger) skipAsides(i int) int {
	for end := min(i+reach, len(g.tokens)); i < end; {
		switch t := g.at(i); {
		case g.isAdverb(i) || t.Depth > 0 && t.Depth > g.at(len(g.tokens)-1).Depth || t.Lower == ":":
			i++
		case t.Lower == "," && g.likely(i+1) != Verb && g.at(i+1).entry.Verbiness() < 2:
			next := i + 1
			for next < end && g.tokens[next].Lower != "," {
				next++
			}
			if next == end {
				return i
			}
			i = next + 1
		default:
			return i
		}
	}
	return i
}
