package english

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english/lexicon"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

var (
	partitives  = grammar("partitive")
	namingVerbs = grammar("naming")
	compounding = grammar("compounding")
	// people, and the lists below, hold nouns in the singular.
	people        = vocabulary("person")
	personOrParts = vocabulary("person-or-part")
	roles         = vocabulary("role-modifier")
	wholeSystems  = vocabulary("whole-system")
	systemParts   = vocabulary("system-part")
	notAgents     = vocabulary("not-agent")
	singularInS   = grammar("singular-in-s")
	alwaysPlural  = grammar("always-plural")
)

// nounPhraseEnd returns the end of the noun phrase that starts at a word, or that word's index if none does.
func (c *chunker) nounPhraseEnd(start int) int {
	if c.w.From(start).Opens("one", "another") {
		return start + 2
	}
	if c.w.Token(start).Class == Pronoun {
		return start + 1
	}
	end := start
	for i := c.figureAt(start); i < len(c.w); i++ {
		t := &c.w[i]
		switch {
		case t.Depth > c.depth && end == i && end > start: // "the Channel Table (CT) entry"
			i = c.pastBrackets(i) - 1
		case t.Depth > c.depth, t.Lower == "whose",
			end > start && t.Class == Determiner && c.w[i-1].Class != Determiner && c.w[i-1].Lower != "of":
			return end
		case end == i && end > start && c.w[i-1].Class != Determiner && complexPrepositions.Opens(c.w[i:]):
			return end
		case t.Class == Numeral && c.w.Token(i-1).Class == Noun && end == i && end > start && isTimeUnit(singular(c.w.At(i+1))):
			return end // "enter the PIN three times"
		case t.Class == Noun || t.Class == Numeral || t.Class == Determiner || c.isSymbol(i) || c.isUsedAsNoun(i):
			end = i + 1
		case t.Lower == "of" && end == i && end > start:
			return c.ofPhraseEnd(i)
		case !c.modifiesNoun(start, i):
			return end
		}
	}
	return end
}

// figureAt passes a comparator of several words, or one that is no preposition: "at least", "exactly".
func (c *chunker) figureAt(start int) int {
	for _, q := range c.quantities {
		if q.Start == start && (q.Figure > start+1 || c.w[start].Class != Preposition && c.w[start].Class != Verb) {
			return q.Figure
		}
	}
	return start
}

func (c *chunker) ofPhraseEnd(of int) int {
	if end := c.nounPhraseEnd(of + 1); end > of+1 {
		return end
	}
	return of
}

// isUsedAsNoun reports a verb where only a noun can stand: "with gzip", "dosing is on".
func (c *chunker) isUsedAsNoun(i int) bool {
	t, before := &c.w[i], c.w.Token(i-1)
	return t.Class == Unsure && before.Class == Preposition && before.Lower != "to" ||
		i == 0 && (t.Form == Gerund || t.Class == Unsure) && t.entry&(leadsGroup|leadsInner) == 0 && c.w.Token(1).IsFinite()
}

// isSymbol reports a mark that is part of a name or figure: "%", "°C", "users'", "a:b", "320 × 240".
func (c *chunker) isSymbol(i int) bool {
	t := &c.w[i]
	if t.Kind != Punct || t.Class != Mark {
		return false
	}
	if c.w.touchesNext(i-1) && c.w.touchesNext(i) && t.Lower != "," && t.Lower != "—" && t.Lower != ";" {
		return true
	}
	return !strings.ContainsAny(t.Lower, ",;:.!?—–-/()[]{}\"“”…•") || t.Lower == "-" && c.w.Token(i+1).Kind == Number
}

// modifiesNoun reports an adjective, participle or adverb on the way to a noun, and the "and" between two of them.
func (c *chunker) modifiesNoun(start, i int) bool {
	t, before, next := &c.w[i], c.w.Token(i-1), c.w.Token(i+1)
	inside := i > start && (before.Class != Noun || before.entry&possessive != 0 || isDigit(before.Lower, 0)) // "a 7-day sliding window"
	switch {
	case t.Class == Adjective:
		return true
	case t.Class == Verb && t.entry&(leadsGroup|leadsInner) == 0:
		return (inside || i == start && t.Form == Participle || c.isInCompound(i)) &&
			(next.Class == Noun || next.Class == Adjective || inside && (next.Lower == "," || next.Class == Conjunction))
	case t.Class == Adverb:
		modifies := next.Class == Adjective || inside && next.Class == Noun && strings.Contains(next.Lower, "-") ||
			next.Class == Verb && next.entry&(leadsGroup|leadsInner) == 0
		return modifies && (inside || i == start && before.Class == Preposition) ||
			t.Lower == "only" && i == start && next.Class != Preposition
	case t.Lower == "-": // "documentation- and requirements-related"
		return i > start && c.w.touchesNext(i-1) && next.Class == Conjunction
	case t.Class == Conjunction || t.Lower == ",":
		isModifier := func(t *Token) bool {
			return t.Class == Adjective || t.Form == Participle && t.entry&(leadsGroup|leadsInner) == 0
		}
		awaitsNoun := c.w[start].Class == Determiner && t.Class == Conjunction && next.Class != Determiner // "their upcoming and past visits"
		return i > start && isModifier(before) && (isModifier(next) || next.Class == Conjunction || awaitsNoun) ||
			(before.Lower == "," || before.Lower == "-") && inside
	}
	return t.Class == Unsure && (inside || next.Class == Noun)
}

// isInCompound reports a participle between the nouns of one name: "an Intel based system", "the production paid route".
func (c *chunker) isInCompound(i int) bool {
	t, before := &c.w[i], c.w.Token(i-1)
	return compounding.Has(t.Lower) ||
		t.Form == Participle && before.Class == Noun && before.Form != Plural && !namingVerbs.Has(t.Lower) && !c.w.Token(i+1).IsName()
}

// HeadIndex returns the place of a noun phrase's main noun: "models" in "all of the models with a sensor".
func (w Words) HeadIndex() int {
	if m, ok := partitives.At(w, 0); ok && m.End < len(w) {
		return m.End + w[m.End:].HeadIndex()
	}
	head, depth := -1, w.depth()
	for i := range w {
		switch t := &w[i]; {
		case t.Depth > depth:
		case t.Class == Pronoun && head < 0:
			return i
		case t.Class == Noun || t.Class == Unsure:
			head = i
		case head >= 0 && w[head].entry&possessive == 0 && t.Class != Adjective && t.Class != Numeral && !w.touchesNext(i-1),
			head >= 0 && t.Lower == ",":
			return head
		}
	}
	if head < 0 {
		return len(w) - 1
	}
	return head
}

// Head returns the main noun of a noun phrase, in the singular and in lower case.
func (w Words) Head() string {
	word := w.At(w.HeadIndex())
	return singular(word[strings.LastIndexByte(word, '/')+1:])
}

// Plural reports whether a noun phrase takes a plural verb.
func (w Words) Plural() bool {
	i := w.HeadIndex()
	t := w.Token(i)
	switch first := w.At(0); {
	case alwaysPlural.Has(t.Lower), w.At(i+1) == "and" && first != "each" && first != "every":
		return true
	case first == "a" || first == "an" || first == "each" || first == "every" || first == "one" || first == "this":
		return false
	}
	if _, last, ok := strings.Cut(t.Lower, "_"); ok && !Lookup(last[strings.LastIndexByte(last, '_')+1:]).Is(Plural) { // "Rocket_Canvas"
		return false
	}
	return t.Kind == Word && t.entry.Is(Plural) && !singularInS.Has(t.Lower) && singular(t.Lower) != t.Lower &&
		t.Text != strings.ToUpper(t.Text)
}

// IsPerson reports a noun phrase that names people. Of "editor" and its kind, only a plural or "an editor" does.
func (w Words) IsPerson() bool {
	i, head := w.HeadIndex(), w.Head()
	if w.Token(i).entry&namesRole != 0 {
		return true
	}
	if personOrParts.Has(head) {
		often := personOrParts.Value(head)
		unspecific := w.Plural() || w.At(0) == "a" || w.At(0) == "an"
		unmodified := i == 0 || w.Token(i-1).Class == Determiner || w.At(i-1) == "only"
		return roles.Has(w.At(i-1)) && often != "" || often == "mostly" && unmodified || often != "" && unspecific && unmodified
	}
	if people.Has(head) {
		return true
	}
	// "The indexer" is a program far more often than a person.
	if isAgentNoun(head) && (w.At(0) == "the" || w.Token(i).Text != w.At(i)) && !w.Plural() && !roles.Has(w.At(i-1)) {
		return false
	}
	return Lookup(head).Person() && !systemParts.Has(head) && !IsAcronym(w.Token(i).Text)
}

// MarkPerson makes IsPerson true of the phrase that this noun heads, as a user story does of its role.
func (t *Token) MarkPerson() { t.entry |= namesRole }

// IsSystem reports a noun phrase that names a system, or a part of one that acts.
func (w Words) IsSystem() bool {
	if len(w) == 0 || w.IsPerson() {
		return false
	}
	head, t := w.Head(), w.Token(w.HeadIndex())
	isOneName := w.At(0) == "the" && !slices.ContainsFunc(w[1:], func(t Token) bool { return t.entry.closed() && t.Class != Conjunction })
	if isOneName && (wholeSystems.Has(w.Last()) || systemParts.Has(w.Last())) { // "the data handling and control unit"
		return true
	}
	if wholeSystems.Has(head) || systemParts.Has(head) || personOrParts.Has(head) {
		return true
	}
	isCode := strings.Contains(t.Text, "_") || strings.HasPrefix(t.Text, "`")
	isName := IsAcronym(t.Text) && !notAgents.Has(head) || isCode || !t.entry.Known() && t.Text != t.Lower
	return !w.Plural() && w.At(0) != "a" && w.At(0) != "an" && (isName || isAgentNoun(head))
}

// IsWholeSystem reports "the system", "the product" and the like.
func (w Words) IsWholeSystem() bool {
	return len(w) > 0 && wholeSystems.Has(w.Last()) && w.HeadIndex() == len(w)-1 &&
		(w[0].Class != Determiner || w.At(0) == "the" || w.At(0) == "our")
}

func isAgentNoun(noun string) bool {
	return len(noun) > 5 && lexicon.EndsWith(noun, "er", "or") && !notAgents.Has(noun)
}

// IsAcronym reports a short word in capitals, or nearly so: "TCS", "APIs", "S3".
func IsAcronym(text string) bool {
	capitals, others := 0, 0
	for _, c := range []byte(text) {
		if ascii.IsUpper(c) {
			capitals++
		} else if ascii.IsLetter(c) {
			others++
		}
	}
	return capitals >= 2 && len(text) <= 10 && others <= 1
}
