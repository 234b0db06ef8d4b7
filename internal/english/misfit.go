package english

import "strings"

var (
	twoObjects         = grammar("two-objects")
	bareClauseVerbs    = grammar("bare-clause")
	standaloneWords    = grammar("standalone-determiner")
	adverbialNouns     = grammar("adverbial-noun")
	countNouns         = vocabulary("count-noun")
	bareNounOpeners    = grammar("before-bare-noun")
	slips              = grammar("slip")
	needsDefiniteWords = grammar("needs-article")
)

// markMisfits turns each phrase that cannot stand where it does into an Unparsed one.
// nested says that the phrases are part of a clause inside another, where a preposition may be left stranded.
func markMisfits(nodes []Node, nested bool) {
	for i := range nodes {
		n := &nodes[i]
		fits := true
		switch n.Kind {
		case NP:
			fits = isWellFormed(n.Words) && !needsDeterminer(n.Words, nodes[i+1:]) && followsFitly(nodes, i)
		case PP:
			body := n.Body()
			next := kindAt(nodes, i+1)
			stranded := nested || next == Coordinator || next == Embedded || next == Enumeration || next == Parenthetical || next == PP
			fits = len(body) == 0 && stranded ||
				len(body) > 0 && isWellFormed(body) && (bareNounOpeners.Has(n.Words[n.Lead-1].Lower) || !needsDeterminer(body, nodes[i+1:]))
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

// isWellFormed checks a noun phrase's determiners: "a receipts", "a invoice", "the the total".
func isWellFormed(w Words) bool {
	for i := range w {
		t, next := &w[i], w.Token(i+1)
		switch {
		case t.Kind == Word && t.Lower == next.Lower, t.Class == Unsure && t.entry.Likeliest() == Verb && !t.entry.Is(Participle):
			return false
		case t.Class != Determiner || t.Text == "A" && i > 0:
		case i == len(w)-1:
			return standaloneWords.Has(t.Lower)
		case IsArticle(t.Lower) && IsArticle(next.Lower):
			return false
		case t.Lower == "a" || t.Lower == "an":
			if !agreesWithIndefinite(t.Lower, w[i+1:]) {
				return false
			}
		}
	}
	return !slips.In(w)
}

func agreesWithIndefinite(article string, rest Words) bool {
	first := &rest[0]
	// People read an abbreviation in more than one way.
	soundIsSure := first.Kind == Word && first.entry.Known() && first.Text != strings.ToUpper(first.Text)
	if soundIsSure && Article(first.Text) != article && first.Lower[0] != 'h' {
		return false
	}
	return !rest[:rest.HeadIndex()+1].Plural() || first.Class == Numeral || first.Lower == "few" || rest.Token(rest.HeadIndex()).Text != rest.At(rest.HeadIndex())
}

// needsDeterminer reports a singular that can be counted and has no article: "add item to basket".
// In a list the articles are often left out.
func needsDeterminer(w Words, after []Node) bool {
	if len(w) == 0 || len(after) > 0 && (after[0].Kind == Coordinator || after[0].Kind == NP) {
		return false
	}
	if needsDefiniteWords.Opens(w) && len(w) > 1 {
		return true
	}
	head := w.HeadIndex()
	for i := range w[:head+1] {
		if t := &w[i]; t.Class != Noun && t.Class != Adjective || t.Text != t.Lower && i == head || t.entry&possessive != 0 {
			return false
		}
	}
	return countNouns.Has(w.At(head)) && head == len(w)-1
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
	}
	return before == NP && kindAt(nodes, i-2) == VG && twoObjects.Has(verbOf(nodes[i-2])) || len(Quantities(w)) > 0 && w[0].Class != Determiner
}

// hasPlace reports whether a verb group is the first, is joined to an earlier one, or is in a clause without its "that".
func hasPlace(nodes []Node, i int) bool {
	earlier := -1
	for j := range i {
		if nodes[j].Kind == VG {
			earlier = j
		}
	}
	if earlier < 0 || bareClauseVerbs.Has(verbOf(nodes[earlier])) {
		return true
	}
	between := nodes[earlier+1 : i]
	last := len(between) - 1
	for last >= 0 && between[last].Kind == AdvP {
		last--
	}
	return IndexOf(between, Coordinator) >= 0 || kindAt(between, last) == NP && (kindAt(between, last-1) == NP || kindAt(between, last-1) == PP)
}

func verbOf(group Node) string { return VerbLemma(group.Words.Last()) }
