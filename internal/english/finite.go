package english

import "github.com/earsmith/earsmith/internal/english/lexicon"

const (
	participleOrPast = lexicon.Past | lexicon.Participle
	singularNoun     = lexicon.Singular
	// certain is the score of a word that can only be a finite verb.
	certain = 10
)

// openClause marks the finite verb of the clause that starts at a token, if one scores at least least.
func (g *tagger) openClause(start int, role Entry, least int) bool {
	verb, form, score := g.findFinite(start)
	if score < least {
		return false
	}
	g.markGroup(verb, form, role)
	return true
}

// findFinite weighs each word that could be the verb of the clause that starts at a token.
// It marks the verbs of relative clauses in the subject and reads past them.
func (g *tagger) findFinite(start int) (verb int, form Form, best int) {
	depth, plural, rivals := g.at(start).Depth, false, 0
	for i := start; i < min(start+reach, len(g.tokens)); i++ {
		t := &g.tokens[i]
		if t.Depth > depth {
			continue
		}
		if t.Depth < depth || t.Class == Verb || t.Class == Auxiliary || t.Class == Modal {
			break
		}
		class := g.likely(i)
		if t.Lower == "whose" && i > start { // a determiner that opens a clause
			class = Subordinator
		}
		switch class {
		case Auxiliary, Modal:
			if !g.isFiniteHelper(i) {
				continue
			}
			if best < 8 {
				return i, finiteForm(t), certain
			}
			return verb, form, best
		case Subordinator:
			if i = g.passRelative(start, i, best); i < 0 {
				return verb, form, best
			}
		case Conjunction, Mark, Preposition:
			if g.endsSearch(i, best) {
				return verb, form, best
			}
			plural = plural || t.Lower == "and" || t.entry.Can(Preposition) && g.at(i-1).entry.Is(Plural)
		case Noun, Verb, Adjective, Adverb:
			if f, score := g.weighFinite(start, i, plural); score-rivals > best {
				verb, form, best = i, f, score-rivals
				rivals = 1
			}
		}
	}
	return verb, form, best
}

// passRelative returns the last token of the verb group after a "that", "who" or "whose" inside a subject, or -1 if the subject ends there.
func (g *tagger) passRelative(start, i, best int) int {
	switch word := g.tokens[i].Lower; {
	case i == start && word == "that":
		return i
	case i == start || best >= 5:
		return -1
	case word == "whose":
		return g.passWhose(i)
	}
	return max(g.relativeVerb(i)-1, -1)
}

// passWhose returns the last token of the verb group in "whose due date has passed", or i where it is not that plain.
func (g *tagger) passWhose(i int) int {
	const longestName = 3
	for verb := i + 2; verb <= i+1+longestName && !g.at(verb-1).entry.closed(); verb++ {
		if g.at(verb).Class == Unsure && g.likely(verb) == Auxiliary && g.isFiniteHelper(verb) {
			return g.markGroup(verb, finiteForm(g.at(verb)), leadsInner) - 1
		}
	}
	return i
}

// endsSearch reports whether a joining word or mark closes the stretch in which the verb must stand.
func (g *tagger) endsSearch(i, best int) bool {
	switch g.tokens[i].Lower {
	case ";", ".", ":", "—", "but":
		return true
	case ",", "and", "or", "after", "before", "until", "to":
		return best >= 3
	}
	return best >= 6 && g.likely(i) == Preposition
}

func (g *tagger) isFiniteHelper(i int) bool {
	t, before := &g.tokens[i], g.at(i-1)
	switch t.Lower {
	case "be", "been", "being":
		return false
	case "am":
		return before.Lower == "i"
	}
	return before.Lower != "to" && before.Lower != "the" && before.Lower != "a" && t.Text != "May" && t.Text != "CAN"
}

// weighFinite scores the word at i as the finite verb of a subject that starts at start.
func (g *tagger) weighFinite(start, i int, pluralSubject bool) (Form, int) {
	t, e := &g.tokens[i], g.tokens[i].entry
	last := i - 1
	for last >= start && last > i-reach && (g.isAdverb(last) || g.tokens[last].Depth > t.Depth) {
		last--
	}
	if last < start || !e.Can(Verb) || !g.canEndSubject(last) {
		return Base, 0
	}
	// "comparing models" is a fragment, and "posting a note fails" a clause.
	if first := g.at(start).entry; first.Is(Gerund) && first.Likeliest() == Verb && !g.opensObject(i+1) &&
		(!e.Is(Third) || e.Verbiness() < 3) {
		return Base, 0
	}
	head := g.at(last)
	form, score := Base, 2+e.Verbiness()
	switch {
	case e.Is(Third):
		form = Third
		if head.entry.Is(Plural) && !head.entry.has(singularNoun) && head.entry.Known() && !g.hasPreposition(start, last) {
			score -= 3
		}
	case e.Is(Base) && e.Verbiness() == 0 && e.Likeliest() == Adjective && head.entry.Verbiness() >= 2:
		return Base, 0 // "the lamp blinks green"
	case e.Is(Base) && (head.entry.Is(Plural) || isPluralPronoun(head.Lower)):
	case e.Is(Base) && pluralSubject:
		score -= 2
	case e.Is(Past):
		return Past, g.weighPast(i)
	default:
		return Base, 0
	}
	if !e.Can(Noun) && !e.Can(Adjective) {
		score += 3
	}
	if head.entry.Person() || head.entry.Can(Pronoun) || last < i-1 {
		score += 2
	}
	if isCapitalisedAt(g.tokens, i) {
		score -= 3
	}
	return form, score + g.weighNext(i+1)
}

func (g *tagger) weighPast(i int) int {
	switch next := g.at(i + 1); {
	case !g.tokens[i].entry.Is(Participle) || g.opensObject(i+1):
		return 7
	case next.Lower == "by" || next.entry.Can(Noun) && !next.entry.closed():
		return 1
	}
	return 3
}

// weighNext scores what follows a possible verb.
func (g *tagger) weighNext(i int) int {
	switch next := g.at(i); {
	case g.opensObject(i):
		return 4
	case next.Lower == "of":
		return -3
	case g.likely(i) == Auxiliary || g.likely(i) == Modal:
		return -6
	case next.Kind == Quoted || next.Kind == Number || isCapitalisedAt(g.tokens, i):
		return 2
	case g.likely(i) == Preposition || g.likely(i) == Adverb || g.likely(i) == Adjective || next.Lower == "that":
		return 1
	}
	return 0
}

func (g *tagger) canEndSubject(i int) bool {
	t := g.at(i)
	switch g.likely(i) {
	case Determiner:
		return t.Lower == "this" || t.Lower == "these"
	case Pronoun:
		return true
	case Numeral:
		return t.Lower == "one" || g.likely(i-1) == Noun || g.likely(i-1) == Verb || !g.at(i+1).entry.Is(Plural)
	case Mark:
		return t.Lower == "," || t.Lower == "%" || t.Lower == ")"
	case Adjective:
		return t.entry.Can(Noun) || g.at(i-1).entry.Can(Noun) && !g.at(i-1).entry.closed()
	case Preposition:
		return t.entry.Can(Noun) && g.likely(i-1) == Determiner || i == 1 && g.at(0).entry.Is(Gerund) && Particles.Has(t.Lower) // "signing out"
	}
	return !t.entry.closed() && t.entry&possessive == 0 &&
		(t.entry.Can(Noun) || g.likely(i-1) != Determiner || t.entry.Is(Base) || isCapitalisedAt(g.tokens, i))
}

func (g *tagger) hasPreposition(from, to int) bool {
	for i := from; i < to; i++ {
		if g.likely(i) == Preposition || g.likely(i) == Subordinator {
			return true
		}
	}
	return false
}

func isPluralPronoun(lower string) bool {
	return lower == "i" || lower == "we" || lower == "you" || lower == "they" || lower == "these"
}

// relativeVerb marks the verb straight after "that", "which" or "who", and returns the end of its group, or -1.
func (g *tagger) relativeVerb(pronoun int) int {
	if word := g.tokens[pronoun].Lower; word != "that" && word != "which" && word != "who" {
		return -1
	}
	i := g.skipAdverbs(pronoun + 1)
	t := g.at(i)
	switch {
	case t.entry&leadsInner != 0:
		return g.groupEnd(i)
	case t.Class != Unsure:
		return -1
	case g.likely(i) == Auxiliary || g.likely(i) == Modal:
	case t.entry.closed() || g.at(pronoun-1).Class == Verb || g.weighNext(i+1) < 0:
		return -1
	case t.entry.Is(Third) || t.entry.Is(Past) && !t.entry.Is(Base):
	case !t.entry.Is(Base) || !g.at(pronoun-1).entry.Is(Plural):
		return -1
	}
	return g.markGroup(i, finiteForm(t), leadsInner)
}

func finiteForm(t *Token) Form {
	switch t.Lower {
	case "is", "isn't", "has", "hasn't", "does", "doesn't":
		return Third
	case "was", "wasn't", "were", "weren't", "had", "hadn't", "did", "didn't":
		return Past
	case "been":
		return Participle
	case "being":
		return Gerund
	}
	switch {
	case t.entry.closed() || t.entry.Is(Base):
		return Base
	case t.entry.Is(Third):
		return Third
	}
	return Past
}

// markGroup tags the verb group that starts at i ("has not been sent") and returns its end.
func (g *tagger) markGroup(i int, form Form, role Entry) int {
	g.tokens[i].entry |= role
	for {
		t := &g.tokens[i]
		t.Class, t.Form = Verb, form
		if next := g.at(i + 1); (t.Lower == "get" || t.Lower == "gets") && next.entry.Is(Participle) && !next.entry.Is(Base) &&
			g.at(i+2).entry.closed() {
			t.Class, next.Class, next.Form = Auxiliary, Verb, Participle
			return i + 2
		}
		if !t.entry.Can(Modal) && !t.entry.Can(Auxiliary) {
			return i + 1
		}
		next := g.skipAdverbs(i + 1)
		if t.entry.Can(Modal) {
			t.Class, next = Modal, g.skipAsides(i+1)
		}
		nextForm, ok := g.governed(t, next)
		if !ok {
			return i + 1
		}
		t.Class = t.entry.Likeliest()
		i, form = next, nextForm
	}
}

// governed returns the form of the verb at i, if the auxiliary or modal before it makes it one.
func (g *tagger) governed(helper *Token, i int) (Form, bool) {
	t := g.at(i)
	if t.Kind != Word || t.Class != Unsure || t.entry.closed() && !t.entry.Can(Auxiliary) && !t.entry.Can(Verb) {
		return Base, false
	}
	if helper.entry.Can(Modal) {
		return Base, true
	}
	switch VerbLemma(helper.Lower) {
	case "do":
		return Base, t.entry.Is(Base)
	case "have":
		modifiesNoun := g.likely(i+1) == Noun && (t.entry.Can(Adjective) || t.entry.Is(Base))
		return Participle, t.entry.Is(Participle) && !modifiesNoun
	}
	if t.entry.Is(Gerund) {
		return Gerund, t.entry.Likeliest() != Adjective
	}
	return Participle, t.entry.Is(Participle)
}

// groupEnd returns the end of the verb group that starts at i.
func (g *tagger) groupEnd(i int) int { return groupEnd(g.tokens, i) }

func groupEnd(tokens []Token, start int) int {
	for i := start; i < min(start+reach, len(tokens)); i++ {
		if t := &tokens[i]; i > start && t.entry&leadsGroup != 0 {
			break
		} else if t.Class == Verb && (i == start || t.entry&leadsInner == 0) {
			return i + 1
		}
	}
	return start + 1
}
