package english

import "slices"

var (
	twoObjects      = grammar("two-objects")
	bareClauseVerbs = grammar("bare-clause")
	adverbialNouns  = grammar("adverbial-noun")
)

// markMisfits turns each phrase that cannot stand where it does into an Unparsed one.
// within is the kind of phrase that holds them: only an embedded clause or infinitive may leave a preposition stranded.
func markMisfits(nodes []Node, within PhraseKind) {
	for i := range nodes {
		n, next := &nodes[i], kindAt(nodes, i+1)
		fits := true
		switch n.Kind {
		case NP:
			fits = followsFitly(nodes, i)
		case PP:
			strands := within == Embedded || within == Infinitive || within == Participial ||
				slices.ContainsFunc(nodes[min(2, i):i], func(n Node) bool { return n.Kind == VG })
			fits = len(n.Body()) > 0 || strands && i == len(nodes)-1 ||
				slices.Contains([]PhraseKind{Coordinator, Embedded, Enumeration, Parenthetical}, next)
		case VG:
			fits = hasPlace(nodes, i)
		case Coordinator:
			fits = i > 0 && i+1 < len(nodes) && nodes[i-1].Kind != Coordinator || n.Words.Last() == ","
		case Embedded, Infinitive:
			fits = len(n.Parts) > 0
		}
		if !fits {
			n.Kind = Unparsed
		}
	}
}

func kindAt(nodes []Node, i int) PhraseKind {
	if i < 0 || i >= len(nodes) {
		return Unparsed
	}
	return nodes[i].Kind
}

// followsFitly reports whether a noun phrase may follow the phrase before it.
func followsFitly(nodes []Node, i int) bool {
	before := kindAt(nodes, i-1)
	if before != NP && before != PP || len(nodes[i-1].Body()) == 0 {
		return true
	}
	w := nodes[i].Words
	switch {
	case w[0].Kind == Quoted, w[0].Class == Pronoun, adverbialNouns.Has(w.Head()), isTimeUnit(w.Head()), w.Has("%"):
		return true
	case IndexOf(nodes[i+1:min(i+3, len(nodes))], VG) >= 0: // the subject of "the files the user selects"
		return true
	case w.At(0) == "each" || w.At(0) == "every":
		return len(Quantities(w)) > 0 || len(w) == 1
	case before == PP && kindAt(nodes, i-2) == VG && w[0].Class == Determiner && len(nodes[i-1].Words) <= 4: // "report to the host the time"
		return nodes[i-2].Words.Token(0).Form == Base && len(nodes[i-2].Words) == 1 && !StandsAlone(verbOf(nodes[i-2]))
	case before == NP && kindAt(nodes, i-2) == VG:
		return twoObjects.Has(verbOf(nodes[i-2])) || nodes[i-1].Words[0].Class == Pronoun || opensWithFigure(w)
	}
	return opensWithFigure(w)
}

func opensWithFigure(w Words) bool {
	quantities := Quantities(w)
	return len(quantities) > 0 && (quantities[0].Start == 0 || w[0].Class != Determiner)
}

// hasPlace reports whether a verb group is the first, is joined to an earlier one, or is in a clause without its "that".
func hasPlace(nodes []Node, i int) bool {
	earlier := -1
	for j := range i {
		if nodes[j].Kind == VG {
			earlier = j
		}
	}
	if earlier < 0 || (bareClauseVerbs.Has(verbOf(nodes[earlier])) || nodes[earlier].Words[0].Form == Gerund) && i > earlier+1 {
		return true
	}
	between := nodes[earlier+1 : i]
	last := len(between) - 1
	for last >= 0 && between[last].Kind == AdvP {
		last--
	}
	return IndexOf(between, Coordinator) >= 0 ||
		kindAt(between, last) == NP && (kindAt(between, last-1) == NP || kindAt(between, last-1) == PP)
}

func verbOf(group Node) string { return VerbLemma(group.Words.Last()) }
