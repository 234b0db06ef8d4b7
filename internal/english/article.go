package english

import "slices"

var (
	bareNounOpeners = grammar("before-bare-noun")
	bareIdioms      = grammar("bare-idiom")
	needArticle     = grammar("needs-article")
	introducers     = grammar("introduces")
	indefinites     = grammar("indefinite-modifier")
	properties      = vocabulary("property")
)

// WithArticles supplies the articles that a sentence in the style of a telegram leaves out: "add item to basket".
// The trees are those of the words. It returns nil if none is missing.
func WithArticles(w Words, trees []Tree) Words {
	var bare []Words
	for i := range trees {
		for _, opening := range trees[i].Openings {
			bare = appendBareNouns(bare, opening.Parts, true)
		}
		for _, p := range trees[i].Predicates {
			bare = appendBareNouns(bare, p.Parts, false)
		}
	}
	var whole Words
	for _, noun := range bare {
		if whole == nil {
			whole = w
		}
		if at := slices.IndexFunc(whole, func(t Token) bool { return t.Placed() && t.Start == noun[0].Start }); at > 0 {
			whole = whole.Replace(at, at, Say(articleFor(whole.At(at-1), noun)))
		}
	}
	return whole
}

// articleFor chooses "a" for a thing that the word before it brings in, and "the" for one that is there already.
func articleFor(before string, noun Words) string {
	isNew := introducers.Has(VerbLemma(before)) && (!noun.IsPerson() || VerbLemma(before) == "create" || before == "add") &&
		!properties.Has(noun.Head()) && !needArticle.Opens(noun)
	if isNew || indefinites.Has(noun.At(0)) {
		return Article(noun[0].Text)
	}
	return "the"
}

func appendBareNouns(bare []Words, nodes []Node, opensWithSubject bool) []Words {
	for i, n := range nodes {
		isObject := n.Kind == NP && (i > 0 || !opensWithSubject) && kindAt(nodes, i-1) != Coordinator
		followsPreposition := n.Kind == PP && len(n.Body()) <= 2 && !bareNounOpeners.Has(n.Opener().Last()) && !bareIdioms.Opens(n.Words) &&
			!n.Words[0].Capitalised() && (n.Words.At(0) != "to" || n.Body().Token(0).entry.Verbiness() == 0 || len(n.Body()) > 1)
		if (isObject || followsPreposition) && lacksDeterminer(n.Body(), nodes[i+1:]) && !isPaired(nodes, i) {
			bare = append(bare, n.Body())
		}
		mayBeCompound := n.Kind == Participial && n.Lead == 0 && i > 0 && n.Words[0].Form == Gerund // "the host operating system"
		if !mayBeCompound {
			bare = appendBareNouns(bare, n.Parts, n.Kind == Adverbial || n.Kind == Embedded)
		}
	}
	return bare
}

// isPaired reports either half of "from owner to owner".
func isPaired(nodes []Node, i int) bool {
	repeats := func(j int) bool { return kindAt(nodes, j) == PP && nodes[j].Words.Last() == nodes[i].Words.Last() }
	return repeats(i-1) || repeats(i+1)
}

// lacksDeterminer reports a singular that can be counted and has no article. In a list the articles are often left out.
func lacksDeterminer(w Words, after []Node) bool {
	next := kindAt(after, 0)
	if len(w) == 0 || next == Coordinator || next == NP || next == AdjP ||
		next == Participial && after[0].Lead == 0 && !takesOwnPhrase(after[0]) {
		return false
	}
	if needArticle.Opens(w) {
		return !w.Plural() || w.At(0) != "previous"
	}
	head := w.HeadIndex()
	for i := range w[:head+1] {
		if t := &w[i]; t.Class != Noun && t.Class != Adjective || t.IsName() && i == head || t.entry&possessive != 0 || t.Lower == "own" ||
			IsAcronym(t.Text) { // "LDAP server" may be any, or one
			return false
		}
	}
	return countNouns.Has(w.At(head)) && (head == 0 || countNouns.Value(w.At(head)) != "alone") &&
		(head == len(w)-1 || w.At(head+1) == "of" && countNouns.Value(w.At(head)) == "")
}

// takesOwnPhrase tells "a report showing the total" from "password protected" and "file naming rules".
func takesOwnPhrase(participial Node) bool {
	next := participial.Words.Token(1)
	return next.Class == Determiner || next.Class == Preposition && participial.Words[0].Form == Participle
}
