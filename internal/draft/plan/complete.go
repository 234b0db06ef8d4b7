package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
)

var (
	countNouns   = list("count-noun")
	bareNouns    = list("bare-noun")
	makingVerbs  = list("making-verb")
	bareAfter    = list("before-bare-noun")
	genericVerbs = list("generic-object-verb")
	checkVerbs   = list("check-verb")
)

// countedIn returns the nouns that a plan has in the plural, and so can be counted.
func countedIn(blocks []outline.Block) map[string]bool {
	counted := map[string]bool{}
	for i := range blocks {
		for word := range strings.FieldsSeq(blocks[i].Plain) {
			if word = strings.TrimRight(word, ".,;:)"); len(word) > 3 && word[len(word)-1] == 's' {
				counted[word] = true
			}
		}
	}
	return counted
}

func (r *reader) isCountable(noun string) bool {
	return !bareNouns.Has(noun) && (english.IsCountNoun(noun) || countNouns.Has(noun) || widgets.Has(noun) ||
		r.counted[english.PluralOf(noun)])
}

// edit puts other words in the place of one token.
type edit struct {
	at    *english.Token
	other words
}

type edits []edit

func (e *edits) before(t *english.Token, text string) {
	*e = append(*e, edit{t, join(say(text), words{*t}.Lowered())})
}

// completed supplies what notes leave out and the tree shows to be missing: articles, a list's "and", a "that" or a "to".
func (r *reader) completed(w words, trees []english.Tree) words {
	var all edits
	for i := range trees {
		t := &trees[i]
		for _, opening := range t.Openings {
			if opening.Kind == english.Adverbial {
				r.articles(opening.Parts, &all)
			}
		}
		if len(t.Subject) > 0 && t.Subject[0].Kind == english.NP {
			if subject := t.Subject[0].Words.Lowered(); r.lacksArticle(subject) || len(subject) == 1 && components.Has(subject.At(0)) {
				article := "the"
				if subject.At(0) == "new" || messageNouns.Has(subject.Head()) {
					article = english.Article(subject[0].Text)
				}
				all.before(&subject[0], article)
			}
			r.articles(t.Subject[1:], &all)
		}
		for j := range t.Predicates {
			r.articles(t.Predicates[j].Parts, &all)
		}
		if len(t.Predicates) > 0 {
			connect(t, &all)
		}
	}
	if isStimulus(trees) {
		all.before(&trees[0].Words[0], "when")
		all = append(all, edit{&trees[1].Joint[0], say(",")})
	}
	for _, e := range slices.Backward(all) {
		if at := slices.IndexFunc(w, func(t english.Token) bool { return t.Start == e.at.Start && t.Lower == e.at.Lower }); at >= 0 {
			w = w.Replace(at, at+1, e.other)
		}
	}
	return w
}

// articles gives one to each bare singular that can be counted. What is made or sent gets "a".
func (r *reader) articles(nodes []node, all *edits) {
	verb := ""
	for i, n := range nodes {
		switch n.Kind {
		case english.VG:
			verb = english.VerbLemma(n.Words.Last())
			continue
		case english.NP, english.PP:
		default:
			isModifier := n.Kind == english.Participial && n.Words.Token(0).Entry().Is(english.Gerund) && !featureLinks.Has(n.Words.At(0))
			if opener := n.Opener().Last(); opener != "with" && opener != "per" && !isModifier && !n.Words.Has("which", "what", "whose") {
				r.articles(n.Parts, all)
			}
			continue
		}
		r.article(nodes, i, verb, all)
	}
}

// article judges the noun of nodes[i], which follows a verb.
func (r *reader) article(nodes []node, i int, verb string, all *edits) {
	n, w := nodes[i], nodes[i].Body()
	isSubject := i == 0 && len(nodes) > 1 && nodes[1].Kind == english.VG && isBare(w) && !bareNouns.Has(w.Last()) &&
		len(english.WithDefinite(w)) > len(w)
	isObject := n.Kind == english.NP && i > 0 && nodes[i-1].Kind == english.VG
	isMade := isObject && (makingVerbs.Has(verb) || listingVerbs.Has(verb) || viewingVerbs.Has(verb)) && len(w) > 1 && isBare(w) &&
		!w.Has("of") && !bareNouns.Has(w.Last()) && !isAbstract(w.Last()) && len(english.Indefinite(w)) > len(w)
	switch article := articleOfName(n, verb); {
	case article != "":
		*all = append(*all, edit{&w[0], join(say(article), w[:1])})
	case verb == "provide" && isMade && w.Token(1).Capitalised():
		*all = append(*all, edit{&w[0], join(say(english.Article(w[0].Text)), w[:1])})
	case isSubject && !r.lacksArticle(w):
		*all = append(*all, edit{&w[0], join(say("the"), w[:1])})
	case !r.lacksArticle(w) && !isMade || staysBare(nodes, i, verb):
	case isAnyOne(nodes, i, verb):
		all.before(&w[0], english.Article(w[0].Text))
	default:
		all.before(&w[0], "the")
	}
}

// articleOfName returns the article for a phrase that points to one thing: "next 5 days", `message "Saved"`, "on Dashboard".
// It is "" for any other.
func articleOfName(n node, verb string) string {
	w := n.Body()
	isControl := len(w) == 2 && w[0].Kind == english.Quoted && widgets.Has(w.At(1))
	switch {
	case isControl && makingVerbs.Has(verb) && n.Kind == english.NP:
		return english.Article(strings.Trim(w[0].Text, `"“`))
	case isControl, len(w) == 2 && messageNouns.Has(w.At(0)) && w[1].Kind == english.Quoted, w.At(0) == "user's",
		(w.At(0) == "next" || w.At(0) == "last") && w.Token(1).Kind == english.Number,
		n.Kind == english.PP && len(w) == 1 && w[0].Capitalised() && components.Has(w.At(0)):
		return "the"
	}
	return ""
}

// staysBare reports a noun that is one of a list, is meant in general, or may be a verb.
func staysBare(nodes []node, i int, verb string) bool {
	n, w, before := nodes[i], nodes[i].Body(), node{}
	if i > 0 {
		before = nodes[i-1]
	}
	first := w.Token(0).Entry()
	isListed := before.Kind == english.Coordinator && n.Kind == english.NP || i+1 < len(nodes) && nodes[i+1].Words.Last() == ","
	isGeneric := n.Kind == english.NP && before.Kind == english.VG && genericVerbs.Has(verb) && !mayBePerson(w) ||
		before.Words.Has("which", "what") || before.Words.Last() == "only"
	mayBeVerb := n.Opener().Last() == "to" && first.Is(english.Base) && (verb == "allow" || first.Verbiness() >= 2) ||
		(verb == "stop" || verb == "start") && first.Is(english.Gerund) || before.Words.Has("has", "have", "not") && first.Is(english.Participle)
	isFacility := verb == "provide" && before.Kind == english.VG && (isAbstract(w.Head()) || strings.HasSuffix(w.At(w.HeadIndex()), "s") ||
		i+1 < len(nodes) && nodes[i+1].Kind == english.Coordinator && !widgets.Has(w.Head()))
	return isListed || isGeneric || isFacility || mayBeVerb || bareAfter.Has(n.Opener().Last()) || bareAfter.Is(n.Words)
}

// isAnyOne reports a noun that takes "a": what is made or sent, and what another thing comes with.
func isAnyOne(nodes []node, i int, verb string) bool {
	n, w := nodes[i], nodes[i].Body()
	isObject := n.Kind == english.NP && i > 0 && nodes[i-1].Kind == english.VG
	isNew := isObject && (makingVerbs.Has(verb) || messageNouns.Has(w.Head()) && verb != "hide")
	inList := i+1 < len(nodes) && nodes[i+1].Kind == english.Coordinator
	return !inList && (isNew || w.At(0) == "new" || w.At(0) == "single" || n.Opener().Last() == "with")
}

func (r *reader) lacksArticle(w words) bool {
	return isBare(w) && (r.isCountable(w.At(w.HeadIndex())) || w.IsPerson())
}

func isAbstract(noun string) bool {
	endings := []string{"ion", "ity", "ing", "ment", "ance", "ence", "ness", "acy", "ency"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
}

// isBare reports a singular with no determiner, which is no name.
func isBare(w words) bool {
	head := w.HeadIndex()
	if len(w) == 0 || !w[0].Placed() || w[:1].Has("only", "enough", "sufficient") ||
		head < len(w)-1 && w.At(head+1) != "of" && w[head+1].Depth == 0 ||
		w.Plural() || w[head].Entry().Is(english.Plural) {
		return false
	}
	isPlain := !slices.ContainsFunc(w[:head+1], func(t english.Token) bool {
		return t.Class > english.Adjective || t.Kind != english.Word || strings.HasSuffix(t.Lower, "'s")
	})
	isCommon := w[head].Text == w[head].Lower || countNouns.Value(w.At(head)) == "acronym"
	return isPlain && isCommon && (!w[0].Capitalised() || head > 0 && widgets.Has(w.At(head)))
}

// connect supplies the small words of a main clause.
func connect(t *english.Tree, all *edits) {
	last := &t.Predicates[len(t.Predicates)-1]
	parts, n := last.Parts, len(last.Parts)
	var commas []*english.Token
	for i := range n - 1 {
		if parts[i].Kind == english.Coordinator && parts[i].Words.Last() == "," && parts[i+1].Kind == english.NP {
			commas = append(commas, &parts[i].Words[0])
		}
	}
	switch verb := parts[0].Words.Last(); {
	case len(last.Joint) == 1 && last.Joint.At(0) == ",":
		*all = append(*all, edit{&last.Joint[0], say("and")})
	case len(commas) > 1 && !english.WordsOf(parts).Has("and", "or"):
		*all = append(*all, edit{commas[len(commas)-1], say("and")})
	case (verb == "let" || verb == "lets") && n > 2 && parts[1].Kind == english.NP && parts[2].Kind == english.VG:
		*all = append(*all, edit{&parts[0].Words[len(parts[0].Words)-1], say(english.Agree("allow", verb == "let"))})
		all.before(&parts[2].Words[0], "to")
	case checkVerbs.Has(english.VerbLemma(verb)) && n > 2 && parts[1].Kind == english.NP && parts[2].Kind == english.VG:
		all.before(&parts[1].Words[0], "that")
	}
	// Of a thing, "can" says what the product allows, as it does of a person.
	if subject := english.WordsOf(t.Subject); t.Predicates[0].Modal == "can" && len(t.Subject) == 1 && subject.At(0) != "only" &&
		!isProduct(subject) && !subject.IsPerson() {
		if head := subject.Token(subject.HeadIndex()); head.Class == english.Noun {
			marked := *head
			marked.MarkPerson()
			*all = slices.Insert(*all, 0, edit{head, words{marked}})
		}
	}
}
