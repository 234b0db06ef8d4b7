package english

import "slices"

var semiModals = grammar("semi-modal")

// Mood says how a main clause puts its verb.
type Mood uint8

// The moods.
const (
	// Verbless is a fragment, or a sentence whose verb was not found.
	Verbless Mood = iota
	// Modalised is "must send" or "needs to send".
	Modalised
	Imperative
	PresentTense
	PastTense
)

// Tree is one main clause: "[openings,] subject [, asides,] modal predicates".
type Tree struct {
	// Words are those of the whole clause, and Main those after its openings.
	Words, Main Words
	// Joint ties the clause to the one before it: "and", ";" or "otherwise".
	Joint Words
	// Openings are the phrases and clauses before the subject, and Asides those around the modal.
	Openings, Asides []Node
	Subject          []Node
	Mood             Mood
	// Predicates are the verbs that share the subject, each with what follows it.
	Predicates []Predicate
}

// Predicate is one verb of a main clause.
type Predicate struct {
	// Joint is the "and" or "and then" before it.
	Joint Words
	// Modal is in lower case; "must" stands for "needs to" too. It is empty where the one before reaches this far.
	Modal   string
	Negated bool
	// Openings are the conditions between the Joint and the verb.
	Openings []Node
	Parts    []Node
}

// Unparsed returns the first words of the clause that the grammar does not cover, or nil.
func (t *Tree) Unparsed() Words {
	if first := kindAt(t.Subject, 0); len(t.Subject) > 0 && first != NP && first != Participial && (first != AdvP || len(t.Subject) == 1) {
		return t.Subject[0].Words
	}
	if subject := WordsOf(t.Subject); len(subject) > 1 && IsSubjectPronoun(subject.Last()) && subject.Last() != "it" { // "the way they want"
		return subject
	}
	if at := IndexOf(t.Subject, VG); at == 1 { // a verb in it needs a subject of its own
		return t.Subject[at].Words
	}
	for _, nodes := range [...][]Node{t.Openings, t.Subject, t.Asides} {
		if w := FirstUnparsed(nodes); w != nil {
			return w
		}
	}
	for i := range t.Predicates {
		if w := FirstUnparsed(slices.Concat(t.Predicates[i].Openings, t.Predicates[i].Parts)); w != nil {
			return w
		}
	}
	return nil
}

// HeadIsUnparsed reports a gap before the verb, so that it is not sure where the subject starts.
func (t *Tree) HeadIsUnparsed() bool {
	head := Tree{Openings: t.Openings, Subject: t.Subject}
	return head.Unparsed() != nil
}

// ParseSentence returns the main clauses of a sentence. It never fails: what it cannot place is Unparsed.
func ParseSentence(sentence Words) []Tree {
	var trees []Tree
	var joint Words
	for w := slices.Clone(Expanded(sentence).Trimmed()); len(w) > 0; {
		end, next := mainClauseEnd(w)
		clause := w[:end:end].Trimmed()
		if clause.At(0) == "otherwise" || clause.At(0) == "else" {
			joint, clause = clause[:1], clause[1:].Trimmed()
		}
		trees = append(trees, parseMain(clause, joint)...)
		joint, w = w[end:next], w[next:]
	}
	return trees
}

// FirstTree returns the first main clause, which is empty if there are no words.
func FirstTree(w Words) *Tree {
	if trees := ParseSentence(w); len(trees) > 0 {
		return &trees[0]
	}
	return new(Tree)
}

// mainClauseEnd returns where the first main clause ends and where the next starts.
// The next has a subject and modal of its own, or follows a semicolon or "otherwise".
func mainClauseEnd(w Words) (end, next int) {
	modal, free := findModal(w)
	free = free || modal > 0 && w[modal].Force() >= StrongModal && !w[:modal].Has(",", "that", "which", "who")
	joint := -1
	for i := 2; i < len(w)-2; i++ {
		switch t := &w[i]; {
		case t.Depth > 0:
		case t.Lower == ":" && i > modal:
			return len(w), len(w)
		case t.Lower == ";" && opensMainClause(w[i+1:], modal >= 0):
			return i, i + 1
		case (t.Lower == "otherwise" || t.Lower == "else") && (w.At(i-1) == "," || w.At(i-1) == "and" || w.At(i-1) == ";"):
			return i - 1, i
		case !free || i <= modal:
		case t.Lower == "and" || t.Lower == "but":
			if joint < 0 || !adverbialOpeners.Opens(w[joint+1:].Trimmed()) {
				joint = i
			}
		case isRelativePronoun(t.Lower):
			joint = -1
		case joint > 0 && (t.Force() >= StrongModal || t.Lower == w[modal].Lower):
			if between := w[joint+1 : i].Trimmed(); hasSubject(w[joint+1:i]) && (!between.Has(",") || adverbialOpeners.Opens(between)) {
				return joint, joint + 1
			}
			joint = -1
		}
	}
	return len(w), len(w)
}

// opensMainClause tells what follows a semicolon from the next item of a list.
func opensMainClause(w Words, afterModal bool) bool {
	if end := w.Index(";"); end >= 0 && (IsConjunction(w.At(end+1)) || !afterModal) {
		return false
	}
	_, verb := mainClauseStart(w)
	return !IsConjunction(w.At(0)) && verb.mood != Verbless && (verb.mood != Imperative || !afterModal || w[0].IsKeyword())
}

// hasSubject reports whether the words between a conjunction and a modal end in a noun phrase.
func hasSubject(between Words) bool {
	for len(between) > 0 && between[len(between)-1].entry.Likeliest() == Adverb {
		between = between[:len(between)-1]
	}
	return len(between) > 0 && between.Last() != ","
}

// mainVerb is where a clause's subject ends, and what opens its predicate.
type mainVerb struct {
	start, end int // of the modal; equal without one
	modal      string
	mood       Mood
}

func parseMain(w, joint Words) []Tree {
	start, verb := mainClauseStart(w)
	tree := Tree{Words: w, Main: w[start:], Joint: joint, Mood: verb.mood, Openings: parseOpenings(w[:start])}
	w = w[start:]
	if verb.mood == Verbless {
		TagNouns(w)
		tree.Subject = Chunk(w)
		return []Tree{tree}
	}
	tree.Subject, tree.Asides = parseSubject(w[:verb.start:verb.start])
	return tree.withPredicates(w[verb.end:], verb.modal)
}

// mainClauseStart returns where the openings end, with the verb of the words after them.
func mainClauseStart(w Words) (int, mainVerb) {
	if !startsWithAdjunct(w) {
		return 0, findVerb(w)
	}
	inverted := w.At(0) == "should" || w.At(0) == "were"
	if modal, free := findModal(w.From(1)); modal > 0 && (free || !w.Has(",", "then")) &&
		(w[modal+1].Force() >= StrongModal || w.At(modal+1) == "will" && !w.Has(",") && w[0].IsKeyword()) {
		head := w[:modal+1]
		start := SubjectStart(TrimCommas(head))
		if then := head.Index("then"); then > 0 && !IsConjunction(w.At(then-1)) {
			start = then + 1
		}
		if start < len(head) && isCompleteOpening(w[:start], inverted) {
			return start, findVerb(w[start:])
		}
	}
	for _, starts := range [...]func(Words, int) bool{followsComma, startsSubject, startsCommand} {
		for i := 1; i < min(len(w), LongestHead); i++ {
			if w[i].Depth > 0 || !starts(w, i) {
				continue
			}
			if verb := findVerb(w[i:]); verb.mood != Verbless && (verb.mood != PastTense || followsComma(w, i)) &&
				isCompleteOpening(w[:i], inverted) {
				return i, verb
			}
		}
	}
	return 0, findVerb(w)
}

// startsWithAdjunct reports whether a sentence starts with a phrase or clause that is not its subject.
func startsWithAdjunct(w Words) bool {
	if len(w) < 3 {
		return false
	}
	first := &w[0]
	switch {
	case (w.Opens("at", "least") || w.Opens("at", "most")) && !w[:max(FindModal(w), 0)].Has(",") && FindModal(w) > 0:
		return false // "at least one port must …"
	case adverbialOpeners.Opens(w), complexPrepositions.Opens(w), fixedAdverbs.Opens(w), OpensPhrase(w[:max(FindModal(w), min(len(w), 3))]):
		return true
	case first.entry.Likeliest() == Preposition:
		return !Particles.Has(first.Lower) || w.Has(",") || OpensPhrase(w[:min(len(w), 6)])
	case first.Lower == "every" || first.Lower == "each":
		return w[1].entry.Can(Numeral) && (w.Has(",") || IsDeterminer(w.At(3)))
	}
	return first.Lower == "were" || w.At(1) == "," && first.entry.Likeliest() == Adverb
}

func followsComma(w Words, i int) bool {
	return (w.At(i-1) == "," || w.At(i-1) == "then") && w.At(i) != "then" && w[i].entry.Likeliest() != Conjunction &&
		!startsWithAdjunct(w[i:])
}

func startsSubject(w Words, i int) bool {
	return followsNoun(w, i) && (IsDeterminer(w.At(i)) || IsSubjectPronoun(w.At(i)))
}

func startsCommand(w Words, i int) bool {
	return followsNoun(w, i) && w[i].entry.Is(Base) && w[i].entry.Verbiness() >= 2 && IsDeterminer(w.At(i+1))
}

func followsNoun(w Words, i int) bool {
	return i > 1 && (!w[i-1].entry.closed() || w[i-1].Kind != Word || Particles.Has(w[i-1].Lower))
}

// isCompleteOpening reports whether the last opening is whole, so that a comma after it is not one of a list.
func isCompleteOpening(head Words, inverted bool) bool {
	if w := trimOpening(head); isPreposition(w.Last()) && head.Last() != "," && !w.Has("is", "are") {
		return false
	}
	head = trimOpening(head)
	last := 0
	for i := range head {
		if head[i].Depth == 0 && head[i].IsKeyword() {
			last = i + 1
		}
	}
	if last == 0 || last == len(head) || inverted {
		return len(head) > 0 && last < len(head)
	}
	body := head[last:].AsClause()
	first := &body[0]
	return IsClause(body) || !IsDeterminer(first.Lower) && first.Class != Pronoun
}

func trimOpening(w Words) Words {
	if w = w.Trimmed(); w.Last() == "then" {
		w = w[:len(w)-1].Trimmed()
	}
	return w
}

// findVerb finds the main verb of words that start with their subject, or with an imperative.
func findVerb(w Words) mainVerb {
	if len(w) == 0 {
		return mainVerb{}
	}
	modal, free := findModal(w)
	probe := w
	if m, ok := adverbialOpeners.Find(w.From(2)); ok && m.End > m.Start+1 { // the tagger knows only those of one word
		probe = w[:m.Start+2]
	}
	g := newTagger(slices.Clone(probe))
	finite, form, score := g.findFinite(0)
	switch {
	case isImperative(g, finite, score):
		return mainVerb{mood: Imperative}
	case free && (w[modal].Force() >= StrongModal || score < 5 || finite == modal) && semiModalAt(w[:modal], finite) == nil:
		return mainVerb{start: modal, end: modal + 1, modal: w[modal].Lower, mood: Modalised}
	}
	if m := semiModalAt(w, finite); m != nil {
		return mainVerb{start: m.Start, end: m.End, modal: m.Label, mood: Modalised}
	}
	switch {
	case modal > 0 && (score < 1 || (score < 8 || w[:modal].Has("whose")) && w[modal].Force() >= StrongModal && w[modal].Depth == 0):
		return mainVerb{start: modal, end: modal + 1, modal: w[modal].Lower, mood: Modalised}
	case score < 1:
		return mainVerb{}
	case w[finite].entry.Can(Modal):
		return mainVerb{start: finite, end: finite + 1, modal: w[finite].Lower, mood: Modalised}
	}
	for finite > 1 && (g.isAdverb(finite-1) || w[finite-1].Lower == "no") {
		finite--
	}
	if form == Past {
		return mainVerb{start: finite, end: finite, mood: PastTense}
	}
	return mainVerb{start: finite, end: finite, mood: PresentTense}
}

// semiModalAt finds "needs to" and its like outside any clause in the subject. The tagger may have taken "needs" for a noun.
func semiModalAt(w Words, finite int) *Match {
	for m := range semiModals.All(w) {
		verb := w.Token(newTagger(nil).on(w).skipAdverbs(m.End))
		inClause := slices.ContainsFunc(w[:m.Start], func(t Token) bool { return t.Depth == 0 && t.entry.Likeliest() == Subordinator })
		if m.Start > 0 && verb.entry.Is(Base) &&
			(m.Start == finite || !inClause && (finite == 0 || finite > m.Start || !w[finite].entry.closed())) &&
			!IsDeterminer(w.At(m.Start-1)) {
			return &m
		}
	}
	return nil
}

// on points a tagger at tokens without clearing their tags.
func (g *tagger) on(w Words) *tagger {
	g.tokens = w
	return g
}

// isImperative weighs the first word as a verb against the finite verb that the tagger found after it.
func isImperative(g *tagger, finite, score int) bool {
	at := g.skipAdverbs(0)
	t, next := g.at(at), g.at(at+1)
	switch {
	case t.Lower == "do":
		return next.Lower == "not"
	case t.Kind != Word || !t.entry.Is(Base) || t.entry.closed() || t.InCapitals() && len(t.Text) > 1:
		return false
	case (t.Lower == "let" || t.Lower == "allow") && score < certain:
		return true
	case g.opensObject(at+1) || next.Lower == "that" && t.entry.Verbiness() >= 2:
		return t.entry.Verbiness() > 0 || score < 5
	case !slices.ContainsFunc(g.tokens, func(t Token) bool { return t.Depth == 0 && t.Force() >= StrongModal }) &&
		!t.entry.Can(Adjective) &&
		(!t.entry.Can(Noun) || next.entry.Can(Adjective) && !next.entry.Can(Noun) && !next.entry.Can(Verb) && t.entry.Verbiness() >= 2):
		return true
	case score >= 8 || score >= 5 && finite > at+1 && !g.hasPreposition(at, finite) && t.entry.Verbiness() < 3:
		return at > 0 && t.entry.Verbiness() == 3 && score < certain
	case slices.ContainsFunc(g.tokens, func(t Token) bool { return t.Depth == 0 && t.Force() >= StrongModal }):
		return false
	}
	isBareSubject := finite == at+1 && next.entry.Is(Plural) && g.at(finite+1).Lower != "in" && g.likely(finite+1) == Preposition // "round prices to 2 places"
	return t.entry.Verbiness() >= 2 || isBareSubject || t.entry.Verbiness() == 1 && next.Lower != "of" && score < 5 && len(g.tokens) > 2
}

// String shows the clause in labelled brackets, with a bar before and after its subject.
func (t *Tree) String() string {
	text := t.Joint.String() + " " + bracketed(t.Openings) + " | " + bracketed(t.Subject) + " | " + bracketed(t.Asides)
	for _, p := range t.Predicates {
		text += " " + p.Joint.String() + " " + bracketed(p.Openings) + " " + p.Modal
		if p.Negated {
			text += " not"
		}
		text += " " + bracketed(p.Parts)
	}
	return OneLine(text)
}
