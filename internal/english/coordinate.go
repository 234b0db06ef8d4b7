package english

import (
	_ "embed" // for the word lists
	"strings"
	"sync"
)

var (
	intransitives  = grammar("stands-alone")
	gerundTakers   = grammar("takes-gerund")
	attributes     = vocabulary("attribute")
	showingVerbs   = grammar("showing")
	summoningVerbs = grammar("summoning")
	helpers        = vocabulary("helper")
	linkingVerbs   = grammar("linking")
)

var (
	//go:embed data/pairs.txt
	pairList string
	//go:embed data/uncountable.txt
	uncountableList string

	uncountables = sync.OnceValue(func() *Phrases { return NewPhrases(uncountableList) })
	verbPairs    = sync.OnceValue(func() *Phrases { return NewPhrases(pairList) })
)

// coordinate decides what follows "and", "or" or a comma: another verb, another clause, or more nouns.
func (g *tagger) coordinate(joint int) {
	i := joint + 1
	if g.likely(i) == Conjunction || g.tokens[joint].Depth > g.tokens[0].Depth {
		return
	}
	if g.likely(joint) == Conjunction {
		i = g.skipAsides(i)
	} else {
		i = g.skipAdverbs(i)
	}
	t := g.at(i)
	switch {
	case t.Class != Unsure:
	case g.outer < 0:
		// The main clause follows an opening one: "when it rains, the roof closes".
		if g.nested && g.inner >= 0 && !g.joinVerb(joint, i, g.inner, leadsInner) {
			g.openClause(i, g.roleAfter(joint), 3)
		}
	case t.entry.Can(Modal):
		role := leadsGroup
		if g.inner >= 0 && g.tokens[g.inner].Class == Modal && t.Lower != "shall" {
			role = leadsInner
		}
		g.markGroup(i, Base, role)
	case g.inner >= 0 && !g.leavesInner(joint) && g.joinVerb(joint, i, g.inner, leadsInner):
	case g.joinVerb(joint, i, g.outer, leadsGroup):
	case g.nested:
		g.openClause(i, leadsInner, 6)
	case !g.action:
		g.openClause(i, leadsGroup, 5)
	}
}

func (g *tagger) roleAfter(joint int) Entry {
	if g.tokens[joint].isMark() {
		return leadsGroup
	}
	return leadsInner
}

// leavesInner reports a joint that returns to the outermost clause: a semicolon, or one after "that were paid".
func (g *tagger) leavesInner(joint int) bool {
	inner := &g.tokens[g.inner]
	if g.at(g.inner-1).Class == Particle {
		// "refuse to start and report the fault"; "ask them to retry, and exit".
		switch g.at(g.inner - 2).Lemma() {
		case "fail", "refuse", "decline":
			return true
		case "able", "ability", "possible":
			return false
		}
		if g.at(joint-1).Lower == "," && g.at(g.inner-1).Start > g.lastComma(joint-1) {
			return true
		}
	}
	return g.tokens[joint].Lower == ";" || inner.entry.Can(Auxiliary) && inner.Lower != "be" && g.at(g.outer).Form == Base &&
		!g.at(joint+1).entry.has(participleOrPast) && !g.at(joint+1).entry.Can(Auxiliary)
}

// lastComma returns the offset of the last comma before a token, or -1.
func (g *tagger) lastComma(before int) int {
	for i := before - 1; i >= max(0, before-reach); i-- {
		if g.tokens[i].Lower == "," {
			return g.tokens[i].Start
		}
	}
	return -1
}

// joinVerb marks the word at i as a verb, if it continues the verb group that starts at first.
func (g *tagger) joinVerb(joint, i, first int, role Entry) bool {
	t, lead := g.at(i), &g.tokens[first]
	last := g.groupEnd(first) - 1
	if t.entry.Can(Auxiliary) {
		bothPlain := lead.Form == Base && t.entry.Is(Base) && t.Lower != "are"
		bothFinite := !g.action || role == leadsInner && (lead.Form != Base || lead.Lower == "are")
		if bothPlain || bothFinite {
			g.markGroup(i, finiteForm(t), role)
		}
		return bothPlain || bothFinite
	}
	if t.Kind != Word || t.entry.closed() || isCapitalisedAt(g.tokens, i) && !g.opensObject(i+1) {
		return false
	}
	forms := [...]Form{g.tokens[last].Form, lead.Form}
	if !g.action && lead.Form == Past {
		forms[0] = Past
	}
	for _, form := range forms {
		fits := t.entry.Is(form) || form == Base && !t.entry.Known() && !isDigit(t.Lower, 0) && !t.entry.Can(Verb) && g.opensObject(i+1)
		if fits && g.weighJoined(joint, i, last, form) >= 3 {
			g.markGroup(i, form, role)
			return true
		}
	}
	return false
}

// weighJoined scores the word at i as a verb joined to the earlier one at verb. Three is enough.
func (g *tagger) weighJoined(joint, i, verb int, form Form) int {
	t, next := &g.tokens[i], g.at(i+1)
	end := joint - 1
	if g.at(end).Lower == "," {
		end--
	}
	before := g.at(end)
	switch {
	case end == verb && before.Lower == "designed" || t.Lower == "see" && g.tokens[joint].isMark():
		// "designed and built so that …" is one demand, and ", see section 5" is none.
		return 0
	case end == verb:
		return 3
	case form == Participle || form == Gerund:
		aside := g.tokens[joint].isMark() && i == joint+1 && !g.verbFollows(i, form)
		modifier := before.Class == Adjective || before.Form == form || !next.entry.closed() && g.likely(i+1) != Adverb
		if aside || modifier {
			return 0
		}
		return 3
	case g.opensObject(i + 1):
		return 5
	case g.pairsModifiers(end, i) || next.Lower == "of" || g.likely(i+1) == Auxiliary || g.likely(i+1) == Modal:
		return 0
	case (next.Lower == "back" || next.Lower == "out" || next.Lower == "off" || next.Lower == "down") && g.at(i+2).Lower != "of" &&
		t.entry.Verbiness() > 0:
		return 4
	case next.Lower == "on" && (t.Lower == "switch" || t.Lower == "turn") && g.opensObject(i+2):
		return 4
	case i > joint+1 && g.at(i-1).entry.Can(Adjective) && t.entry.Can(Noun) && g.likely(i+1) == Noun: // "first email address"
		return 0
	case i > joint+1 && g.at(i-1).Lower != "only" && t.entry.Verbiness() > 0:
		return 4
	case next.isMark() && g.inNounList(joint, verb):
		return 0
	case !t.entry.Can(Noun) && !t.entry.Can(Adjective):
		return 4
	case g.callsForHelp(i):
		return 4
	case g.continuesShownList(end, i, verb) || g.isDescribedNoun(i):
		return 0
	}
	score := t.entry.Verbiness() + g.weighComplement(i)
	switch {
	case g.inNounList(joint, verb):
		score -= 2
	case !g.tokens[joint].isMark():
	case g.verbFollows(i, form):
		score++
	default:
		score--
	}
	return score
}

// continuesShownList reports "list the rules and display requirements": what is shown is the plural before the joint,
// and a closing pair of nouns that shares its article.
func (g *tagger) continuesShownList(before, i, verb int) bool {
	if !showingVerbs.Has(g.tokens[verb].Lemma()) {
		return false
	}
	next := g.at(i + 1)
	return g.tokens[i].entry.Verbiness() < 3 && g.at(before).entry.Is(Plural) && g.at(verb+1).Lower == "the" && before <= verb+3 &&
		next.entry.Is(Plural) && !next.entry.closed() && (g.at(i+2).isMark() || g.at(i+2).Lower == "of")
}

// callsForHelp reports "alert security" and "page on-call staff", whose verbs are mostly nouns and whose objects take no article.
func (g *tagger) callsForHelp(i int) bool {
	if !summoningVerbs.Has(g.tokens[i].Lower) {
		return false
	}
	head := i + 1
	if !g.at(head + 1).entry.closed() {
		head++
	}
	return g.at(head+1).entry.closed() && helpers.Has(g.at(head).Lower)
}

// isDescribedNoun reports the "test" of "each task and test linked to it": a participle with no noun after it is no object.
func (g *tagger) isDescribedNoun(i int) bool {
	if linkingVerbs.Has(g.tokens[i].Lower) {
		return false
	}
	next := g.at(i + 1).entry
	return next.Is(Participle) && !next.Is(Base) && !next.Can(Noun) &&
		(g.at(i+2).isMark() || g.likely(i+2) == Preposition || g.at(i+2).Lower == "to") && g.hasArticleBefore(i)
}

// weighComplement scores what follows a word that may be a verb or a noun.
func (g *tagger) weighComplement(i int) int {
	t, next := &g.tokens[i], g.at(i+1)
	switch {
	case next.Lower == "up" || next.Lower == "that" && g.at(i+2).entry.Can(Determiner) || next.Lower == "to" && t.Lower == "default":
		return 2
	case next.Kind == Quoted || next.Kind == Number || isCapitalisedAt(g.tokens, i+1):
		return 1
	case g.likely(i+1) == Adjective || next.entry.Is(Participle) && !next.entry.Is(Base) && !g.at(i+2).entry.closed():
		return 2
	case next.isMark() || g.likely(i+1) == Conjunction:
		if StandsAlone(t.Lower) {
			return 1
		}
		return -1
	case g.likely(i+1) == Preposition || g.likely(i+1) == Adverb || g.likely(i+1) == Subordinator:
		if StandsAlone(t.Lower) || next.Lower == "to" && t.entry.Verbiness() == 2 {
			return 1
		}
		return 0
	case isAttribute(next.Lower) && (g.at(i+2).entry.closed() || !g.at(i+2).entry.Can(Noun)):
		return 0
	case next.entry.Is(Gerund) && !takesGerund(t.Lower):
		return 0
	case t.entry.Likeliest() == Adjective || g.lacksArticle(i+1) && g.hasArticleBefore(i):
		return 0
	}
	return 1
}

// lacksArticle reports a bare noun phrase that would need an article to be an object.
func (g *tagger) lacksArticle(start int) bool {
	head := start
	for head < start+4 && !g.at(head+1).entry.closed() && g.at(head+1).entry.Can(Noun) {
		head++
	}
	t := g.at(head)
	_, uncountable := uncountables().Label(t.Lower)
	return !uncountable && g.at(head+1).Kind != Number && !t.entry.Is(Plural) && !t.entry.Is(Gerund)
}

// hasArticleBefore reports that the writer does use articles, unlike in "send event and close stream".
func (g *tagger) hasArticleBefore(i int) bool {
	for j := i - 1; j >= max(0, i-8) && g.tokens[j].Class != Verb; j-- {
		if g.tokens[j].Class == Determiner {
			return true
		}
	}
	return false
}

// StandsAlone reports the verbs, also nouns, that often have no object.
func StandsAlone(verb string) bool { return intransitives.Has(VerbLemma(verb)) }

func takesGerund(verb string) bool { return gerundTakers.Has(VerbLemma(verb)) }

// isAttribute reports the nouns that a verb-like word often modifies: "start time", "delete button".
func isAttribute(lower string) bool { return attributes.Has(singular(lower)) }

// pairsModifiers reports "read and write permissions": two verb-like words before one noun.
func (g *tagger) pairsModifiers(left, right int) bool {
	l := g.at(left)
	if l.Class == Adjective && g.tokens[right].entry.Likeliest() == Adjective {
		return true
	}
	if g.isVerbPair(left, right) {
		return true
	}
	if !l.entry.Is(Base) || l.entry.Verbiness() < 2 &&
		(l.entry.Verbiness() == 0 || g.at(left-1).Class == Noun || g.tokens[right].entry.Verbiness() == 3) {
		return false
	}
	for i := right + 1; i < right+reach; i += 2 {
		if isAttribute(g.at(i).Lower) {
			return true
		}
		if g.at(i).Lower == "," && g.likely(i+1) == Conjunction {
			i++
		} else if g.at(i).Lower != "," && g.likely(i) != Conjunction {
			break
		}
	}
	if g.at(left-1).Class == Determiner && g.tokens[right].entry.Can(Noun) && g.likely(right+1) == Noun &&
		!g.at(right+1).entry.Is(Plural) &&
		g.at(left-2).Class == Preposition {
		return true
	}
	return l.Class == Unsure || l.entry.Verbiness() == 3 && l.Class == Noun && g.at(left-1).Class != Determiner ||
		g.at(left-1).Class == Preposition && g.at(right+1).entry.closed()
}

// isVerbPair reports a listed pair, or a verb and its opposite: "lock and unlock".
func (g *tagger) isVerbPair(left, right int) bool {
	if prefix, ok := strings.CutSuffix(g.tokens[right].Lower, g.tokens[left].Lower); ok {
		return prefix == "un" || prefix == "de" || prefix == "dis"
	}
	m, ok := verbPairs().At(g.tokens, left)
	return ok && m.End == right+1
}

// inNounList reports whether the item before a joint was itself joined on as a noun: "the pitch, roll, and".
func (g *tagger) inNounList(joint, verb int) bool {
	for i := joint - 2; i > max(verb, joint-8); i-- {
		switch t := &g.tokens[i]; {
		case t.Depth > g.tokens[joint].Depth:
		case t.Lower == "," || t.Lower == ":" || t.Lower == "between" || t.Lower == "both" || t.Lower == "including":
			return true
		}
	}
	return false
}

// verbFollows reports whether a later "and" brings a verb, so that the commas before it list actions.
func (g *tagger) verbFollows(from int, form Form) bool {
	for i := from + 1; i < min(from+reach, len(g.tokens)); i++ {
		if g.likely(i) != Conjunction {
			continue
		}
		next := g.skipAdverbs(i + 1)
		if e := g.at(next).entry; e.Is(form) && !e.closed() &&
			(e.Verbiness() == 3 || g.opensObject(next+1) || e.Verbiness() == 2 && g.at(next+1).Kind == Quoted) {
			return true
		}
	}
	return false
}
