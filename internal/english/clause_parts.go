package english

import "slices"

// parseOpenings divides what stands before the subject into clauses and phrases.
func parseOpenings(w Words) []Node {
	var nodes []Node
	for w = trimOpening(w); len(w) > 0; {
		end := openingEnd(w)
		part := w[:end:end]
		w = w[end:]
		var joint Words
		if IsConjunction(part.Last()) && len(w) > 0 {
			part, joint = part[:end-1], part[end-1:]
		}
		nodes = append(nodes, parseAdjunct(part.Trimmed())...)
		if joint != nil {
			nodes = append(nodes, Node{Kind: Coordinator, Words: joint})
		}
	}
	return nodes
}

// openingEnd returns where the next opening starts: at a subordinator, or at a preposition after a comma.
func openingEnd(w Words) int {
	first, _ := adverbialOpeners.At(w, 0)
	for i := max(first.End+1, 2); i < len(w)-1; i++ {
		t, before := &w[i], w[i-1].Lower
		m, isOpener := adverbialOpeners.At(w, i)
		switch {
		case t.Depth > 0:
		case before == "," && (isOpener || t.entry.Likeliest() == Preposition && t.Lower != "including" ||
			complexPrepositions.Opens(w[i:])):
			return i
		case isOpener && m.Label != "preposition" && !IsEscape(w, i) &&
			(IsConjunction(before) || m.Label == "" || IsCondition(w.AsClause(), i)):
			return i
		}
	}
	return len(w)
}

// parseAdjunct reads a clause or phrase that is known to stand by itself.
func parseAdjunct(w Words) []Node {
	if len(w) == 0 {
		return nil
	}
	m, ok := adverbialOpeners.At(w, 0)
	if w.At(0) == "should" || w.At(0) == "were" { // "should the pump fail"
		return []Node{{Kind: Adverbial, Words: w, Lead: 1}}
	}
	if ok && m.End < len(w) && !complexPrepositions.Opens(w) {
		body := w[m.End:]
		if Tag(body); m.Label != "preposition" || isSurelyClause(body) || w.At(0) == "once" && body[0].entry.Is(Participle) ||
			w.At(0) != "after" && IsClause(body) && IsDeterminer(body.At(0)) {
			return []Node{{Kind: Adverbial, Words: w, Lead: m.End, Parts: chunk(body, Adverbial, 1)}}
		}
	}
	TagNouns(w)
	nodes := Chunk(w)
	if first := nodes[0]; first.Kind == PP || w[0].Class == Preposition || ok && m.End < len(w) {
		// All that follows the preposition goes with it.
		return []Node{{Kind: PP, Words: w, Lead: max(first.Lead, 1), Parts: chunk(w[max(first.Lead, 1):], PP, 1)}}
	}
	if len(nodes) > 1 && nodes[0].Kind != Unparsed {
		return []Node{{Kind: nodes[0].Kind, Words: w, Lead: nodes[0].Lead, Parts: nodes[1:]}}
	}
	return nodes
}

// parseSubject parts a subject from the asides that follow it: "the pump, when idle,".
func parseSubject(w Words) (subject, asides []Node) {
	for i := 1; i < len(w)-1; i++ {
		setOff := w[i-1].Lower == "," && w.Last() == "," && !isRelativePronoun(w[i].Lower) && startsWithAdjunct(w[i:])
		if w[i].Depth == 0 && (setOff || w[i].IsKeyword() && !w[i].Capitalised() && !slices.ContainsFunc(w[:i], opensClause) &&
			IsCondition(w, i)) {
			w, asides = w[:i:i], parseOpenings(w[i:])
			break
		}
	}
	w = w.Trimmed()
	TagNouns(w)
	return Chunk(w), asides
}

func opensClause(t Token) bool { return isRelativePronoun(t.Lower) }

// withPredicates reads all that follows the modal. A verb with a subject of its own starts another tree.
func (t Tree) withPredicates(w Words, modal string) []Tree {
	first := Predicate{Modal: modal}
	if w, first.Negated = cutNegation(w, t.Mood); modal == "cannot" {
		first.Modal, first.Negated = "can", true
	}
	if w.At(0) == "," { // "shall, if it is empty, stop"
		if end := verbAfterAside(w[1:]); end > 0 {
			t.Asides, w = append(t.Asides, parseOpenings(w[1:end+1])...), w[end+1:]
		}
	}
	trees := []Tree{t}
	for next := first; len(w) > 0; {
		end, verb := nextCondition(w)
		trees = appendPredicates(trees, w[:end:end].Trimmed(), next)
		if end == len(w) {
			break
		}
		next = Predicate{Joint: w[end : end+1], Openings: parseOpenings(w[end+1 : verb])}
		w = w[verb:]
	}
	return trees
}

// cutNegation takes "not", "never" or "does not" from the start of a predicate.
func cutNegation(w Words, mood Mood) (Words, bool) {
	switch {
	case w.At(0) == "never", w.At(0) == "not" && w.At(1) != "only":
		return w[1:], true
	case mood != Modalised && w.At(1) == "not" && VerbLemma(w.At(0)) == "do":
		return w[2:], true
	}
	return w, false
}

// verbAfterAside returns the index of the verb that follows an aside and its comma, or 0.
func verbAfterAside(w Words) int {
	for i := 1; i < len(w)-1; i++ {
		verb := newTagger(nil).on(w).skipAdverbs(i + 1)
		if t := w.Token(verb); w[i].Lower == "," && w[i].Depth == 0 &&
			(t.entry.Is(Base) && t.entry.Verbiness() > 0 || t.Lower == "be" || t.entry.Can(Modal)) {
			return i + 1
		}
	}
	return 0
}

// nextCondition finds "and, if the tank is empty, sound the alarm". It returns the places of "and" and of the verb.
func nextCondition(w Words) (joint, verb int) {
	for i := 1; i < len(w)-3 && (w[i].Lower != ":" || w[i].Depth > 0); i++ {
		if w[i].Depth > 0 || w[i].Lower != "and" && w[i].Lower != "but" {
			continue
		}
		rest := w[i+1:].Trimmed()
		if m, ok := adverbialOpeners.At(rest, 0); !ok || m.Label == "preposition" && w.At(i+1) != "," {
			continue
		}
		start := i + 1
		if w.At(start) == "," {
			start++
		}
		if verb := verbAfterCondition(w[start:]); verb > 0 {
			return i, start + verb
		}
	}
	return len(w), len(w)
}

func verbAfterCondition(w Words) int {
	if verb := verbAfterAside(w); verb > 0 {
		return verb
	}
	for i := 3; i < len(w)-1; i++ {
		if w[i].entry.Is(Base) && !w[i].entry.closed() && IsDeterminer(w.At(i+1)) && !IsConjunction(w.At(i-1)) && w.At(i-1) != "to" &&
			IsClause(w[1:i].AsClause()) {
			return i
		}
	}
	return 0
}

// appendPredicates adds the actions of a stretch to the last tree. The first of them completes next.
func appendPredicates(trees []Tree, w Words, next Predicate) []Tree {
	mood := trees[len(trees)-1].Mood
	if mood == Modalised || mood == Imperative || next.Negated && w.Token(0).entry.Is(Base) {
		TagAction(w)
	} else {
		w = w.AsPredicate()
		if verbs := MainVerbs(w); len(verbs) > 1 && len(verbs[1].Subject) > 0 { // "is blocked and the bank is notified"
			second := slices.IndexFunc(w, func(t Token) bool { return t == verbs[1].Subject[0] })
			if second > 1 {
				return append(appendPredicates(trees, w[:second-1].Trimmed(), next), parseMain(w[second:], w[second-1:second])...)
			}
		}
	}
	at := 0
	for i, action := range SplitActions(w) {
		start := at
		for &w[start] != &action[0] {
			start++
		}
		part := Words(action)
		if i > 0 {
			next = Predicate{Joint: w[at:start]}
			if modal := w.Token(start - 1); modal.Class == Modal {
				next.Joint, next.Modal = w[at:start-1], modal.Lower
			}
			if part, next.Negated = cutNegation(part, mood); next.Modal == "cannot" {
				next.Modal, next.Negated = "can", true
			}
		}
		at = start + len(action)
		within := VG
		if at < len(w) { // "read from, and write to, the card" strands a preposition
			within = Infinitive
		}
		if next.Parts = chunk(part, within, 0); len(part) == 0 {
			next.Parts, next.Negated = []Node{{Words: action}}, false
		}
		last := &trees[len(trees)-1]
		last.Predicates = append(last.Predicates, next)
	}
	return trees
}

// ParseAction returns the tree of words that are known to start with a plain verb.
func ParseAction(w Words) Tree {
	return Tree{Mood: Imperative}.withPredicates(slices.Clone(Expanded(w).Trimmed()), "")[0]
}
