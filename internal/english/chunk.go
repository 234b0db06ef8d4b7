package english

import "slices"

var (
	adverbialOpeners    = grammar("adverbial-opener")
	complexPrepositions = grammar("complex-preposition")
	complexCoordinators = grammar("complex-coordinator")
	switchingVerbs      = grammar("switching")
	fixedAdverbs        = grammar("fixed-adverb")
	// Particles complete a verb: "shut down".
	Particles = grammar("particle")
)

// deepest bounds the nesting of clauses; what lies below is Unparsed.
const deepest = 8

// Chunk divides tagged words into phrases. It tags the clauses that it finds anew, so the words must be the caller's own.
func Chunk(w Words) []Node { return chunk(w, NP, 0) }

func chunk(w Words, within PhraseKind, level int) []Node {
	if len(w) == 0 {
		return nil
	}
	if level > deepest {
		return []Node{{Words: w}}
	}
	c := chunker{w: w, depth: w.depth(), within: within, level: level, quantities: Quantities(w), nodes: make([]Node, 0, len(w)/2+1)}
	for i := 0; i < len(w); {
		n := c.phrase(i)
		c.nodes, i = append(c.nodes, n), i+len(n.Words)
	}
	markMisfits(c.nodes, within)
	return c.nodes
}

type chunker struct {
	w          Words
	depth      uint8
	within     PhraseKind
	level      int
	quantities []Quantity
	nodes      []Node
}

// phrase returns the phrase that starts at a word.
func (c *chunker) phrase(i int) Node {
	t := &c.w[i]
	if t.Depth > c.depth {
		return c.leaf(Parenthetical, i, c.pastBrackets(i))
	}
	if n, ok := c.listed(i); ok {
		return n
	}
	if t.Class == Unsure && c.awaitsVerb(t) {
		t.Class, t.Form = Verb, finiteForm(t)
		return c.leaf(VG, i, i+1)
	}
	end := c.nounPhraseEnd(i)
	if end == i+1 && (t.Lower == "either" || t.Lower == "both") && end < len(c.w) {
		return c.leaf(AdvP, i, end)
	} else if end > i {
		return c.leaf(NP, i, end)
	}
	switch t.Class {
	case Mark:
		return c.mark(i)
	case Conjunction:
		return c.leaf(Coordinator, i, i+1)
	case Preposition:
		return c.prepositional(i, 1)
	case Particle:
		return c.nest(Infinitive, i, 1)
	case Subordinator, Determiner: // "whose"
		if c.w[i:].Opens("whether", "or", "not") {
			return c.nest(Embedded, i, 3)
		}
		return c.nest(Embedded, i, 1)
	case Verb, Auxiliary, Modal:
		return c.verbal(i)
	case Adjective:
		return c.leaf(AdjP, i, i+1)
	case Adverb:
		return c.leaf(AdvP, i, i+1)
	}
	return c.leaf(Unparsed, i, i+1)
}

// awaitsVerb reports the place of a verb that the tagger left open: "help them find", "who owns it".
func (c *chunker) awaitsVerb(t *Token) bool {
	at := IndexOf(c.nodes, VG)
	if at < 0 {
		return c.within == Embedded && (t.entry.Is(Third) || t.entry.Is(Base) && len(c.nodes) == 1)
	}
	verb := verbOf(c.nodes[at])
	return t.entry.Is(Base) && (verb == "help" || verb == "let") && len(c.nodes) <= at+2 ||
		t.entry.Is(Third) && kindAt(c.nodes, len(c.nodes)-1) == NP && len(c.nodes) == at+2 &&
			(bareClauseVerbs.Has(verb) || c.nodes[at].Words[0].Form == Gerund)
}

// listed reads the phrases that open with several words: "as soon as", "prior to", "as well as", "at all times".
func (c *chunker) listed(i int) (Node, bool) {
	if slices.ContainsFunc(c.quantities, func(q Quantity) bool { return q.Start == i && q.Figure > i+1 }) {
		return Node{}, false
	}
	if c.w[i:].Opens("in", "order", "to") && c.w.Token(i+2).Class == Particle {
		return c.nest(Infinitive, i, 3), true
	}
	if m, ok := fixedAdverbs.At(c.w, i); ok {
		return c.leaf(AdvP, i, m.End), true
	}
	if m, ok := complexCoordinators.At(c.w, i); ok {
		return c.leaf(Coordinator, i, m.End), true
	}
	if m, ok := complexPrepositions.At(c.w, i); ok && c.w[i].entry&(leadsGroup|leadsInner) == 0 {
		return c.prepositional(i, m.End-i), true
	}
	if m, ok := adverbialOpeners.At(c.w, i); ok && m.End < len(c.w) && !isCapitalisedAt(c.w, i) {
		return c.adverbial(i, m)
	}
	return Node{}, false
}

// adverbial reads a clause after one of the words that may open one. Its label says what else the word can be.
func (c *chunker) adverbial(i int, opener Match) (Node, bool) {
	end := c.clauseEnd(i)
	if end <= opener.End {
		return Node{}, false
	}
	switch opener.Label {
	case "participle": // "a component providing a set of functions"
		if c.w.Token(i-1).Class == Noun || i == 0 && c.within == Participial || !isSurelyClause(c.w[opener.End:end]) {
			return Node{}, false
		}
	case "preposition": // "after the test" is a PP, and "after the test ends" a clause
		if c.w[opener.End-1].Class != Subordinator && !isSurelyClause(c.w[opener.End:end]) {
			return Node{}, false
		}
	case "question": // "check if the file exists"
		if at := opener.End - 1; i > 0 && !IsEscape(c.w, at) && !IsCondition(c.w, at) {
			return c.nest(Embedded, i, opener.End-i), true
		}
	}
	body := c.w[opener.End:end]
	Tag(body)
	return Node{Kind: Adverbial, Words: c.w[i:end], Lead: opener.End - i, Parts: chunk(body, Adverbial, c.level+1)}, true
}

// isSurelyClause reports whether words have a subject and a verb that is hardly a noun there: "the cycle ends", but not "the test results".
func isSurelyClause(w Words) bool {
	const sure = 5
	at, form, score := newTagger(slices.Clone(w)).findFinite(0)
	if score >= sure || score < 1 || form != Third || at < 2 {
		return score >= sure
	}
	label, _ := aspects().Label(VerbLemma(w.At(at)))
	return label == "event" || w.At(0) == "a" || w.At(0) == "an"
}

func (c *chunker) mark(i int) Node {
	switch mark := c.w[i].Lower; {
	case mark == ":":
		return c.leaf(Enumeration, i, len(c.w))
	case mark == "," && c.w.Token(i+1).Class == Conjunction:
		return c.leaf(Coordinator, i, i+2)
	case isSeparator(mark), mark == "/":
		return c.leaf(Coordinator, i, i+1)
	}
	return c.leaf(Unparsed, i, i+1)
}

func (c *chunker) prepositional(i, lead int) Node {
	// "from within the app"
	for c.w.Token(i+lead).Class == Preposition && c.nounPhraseEnd(i+lead) == i+lead && c.joinsPreposition(i, i+lead) {
		lead++
	}
	next := c.w.Token(i + lead)
	afterVerb := len(c.nodes) > 0 && c.nodes[len(c.nodes)-1].Kind == VG
	end := c.nounPhraseEnd(i + lead)
	switch {
	case lead == 1 && afterVerb && (Particles.Value(c.w[i].Lower) == "mostly" ||
		c.w[i].Lower == "on" && switchingVerbs.Has(c.w.Token(i-1).Lemma())):
		return c.leaf(AdvP, i, i+1)
	case end > i+lead:
	case next.Class == Verb && next.Form == Gerund, next.Lower == "being":
		return c.nest(Participial, i, lead)
	case lead == 1 && Particles.Has(c.w[i].Lower) && next.Class != Adjective:
		return c.leaf(AdvP, i, i+1)
	case next.Class == Adjective || next.Class == Verb && next.Form == Participle || next.Class == Adverb: // "as paid", "at once"
		end++
	}
	return Node{Kind: PP, Words: c.w[i:end], Lead: lead}
}

// joinsPreposition reports "from within the app" and "in under 2 seconds", but not "log in to" or "search by for".
func (c *chunker) joinsPreposition(first, second int) bool {
	opensFigure := slices.ContainsFunc(c.quantities, func(q Quantity) bool { return q.Start == second })
	return c.w[first].Lower == "from" || c.w[first].Lower == "except" || c.w[second:].Opens("at", "least") ||
		c.w[second].entry.Is(Gerund) || c.w[second].Lower == "using" || opensFigure && Particles.Value(c.w[first].Lower) == ""
}

func (c *chunker) verbal(i int) Node {
	t := &c.w[i]
	isFirst := len(c.nodes) == 0 && c.level > 0
	if (t.entry&(leadsGroup|leadsInner) == 0 && t.Form != Base || t.Lower == "being") && !isFirst {
		return c.nest(Participial, i, 0)
	}
	return c.leaf(VG, i, groupEnd(c.w, i))
}

func (c *chunker) leaf(kind PhraseKind, start, end int) Node {
	return Node{Kind: kind, Words: c.w[start:end:end]}
}

// nest returns a phrase that runs to the end of its clause.
func (c *chunker) nest(kind PhraseKind, start, lead int) Node {
	end := max(c.clauseEnd(start), start+lead)
	n := c.leaf(kind, start, end)
	n.Lead = lead
	n.Parts = chunk(n.Body(), kind, c.level+1)
	return n
}

// clauseEnd returns where a clause that opens at a word ends: at the next verb of the outer clause, or at a comma
// that is not inside a list.
func (c *chunker) clauseEnd(start int) int {
	setOff := c.w.At(start-1) == ","
	for i := start + 1; i < len(c.w); i++ {
		switch t := &c.w[i]; {
		case t.Depth > c.depth:
		case t.entry&leadsGroup != 0:
			for i > start+1 && (c.w[i-1].Class == Conjunction || c.w[i-1].Class == Adverb || c.w[i-1].Lower == ",") {
				i--
			}
			return i
		case t.Lower == ";" || t.Lower == "—" || t.Lower == ":" && !c.w.touchesNext(i):
			return i
		case t.Lower == "," && !c.continuesList(i, setOff):
			return i
		}
	}
	return len(c.w)
}

// continuesList reports whether a comma stands between the items of a list that an "and" or "or" closes.
func (c *chunker) continuesList(comma int, setOff bool) bool {
	const longestItem = 7
	length := 0
	for i := comma + 1; i < len(c.w) && length <= longestItem; i++ {
		switch t := &c.w[i]; {
		case t.Depth > c.depth:
		case t.Class == Conjunction && t.Lower != "but" || t.Lower == "etc." || t.Lower == "etc":
			return i > comma+1 || c.w[:comma].Has(",") && !setOff || t.Lower == "or"
		case t.Lower == ",":
			length = 0
		case length == 0 && (t.Class == Subordinator || t.Class == Preposition || t.Form == Gerund), t.entry&leadsGroup != 0:
			return false
		default:
			length++
		}
	}
	return false
}

// pastBrackets returns the index after the brackets that open at a word.
func (c *chunker) pastBrackets(i int) int {
	for i < len(c.w) && c.w[i].Depth > c.depth {
		i++
	}
	return i
}
