package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
)

var rankingWords, allStatements, exceptions = list("ranking"), list("all-statements"), list("exception")

// ranking is what a document says about which statement wins.
type ranking struct {
	*gist.Reader
	// pairs holds the keys of the IDs that a ranking names together, or with "", alone.
	pairs map[[2]string]bool
	// above holds the requirements that put themselves before others, and topics the words of the rankings with no ID.
	above  map[*spec.Requirement]bool
	topics []sense.Terms
	// whole says that there is a rule for all its statements, and latches that one holds until, or unless, an emergency stop.
	whole, latches bool
}

// mostRankings bounds the IDs that are taken from one sentence, and the rankings in words that are kept for one file.
const mostRankings = 32

// ranking reads a document's priorities. It is first asked once two actions have been found to clash.
func (r *reader) ranking(doc *spec.Document) *ranking {
	if k := r.ranks[doc]; k != nil {
		return k
	}
	k := &ranking{Reader: r.Reader, pairs: map[[2]string]bool{}, above: map[*spec.Requirement]bool{}}
	var quick []english.Token
	readText := func(owner *spec.Requirement, text string) {
		if quick = english.AppendTokens(quick[:0], text); rankingWords.In(quick) {
			k.read(owner, english.Tokenize(text))
		}
	}
	for _, p := range doc.Prose {
		readText(nil, p.Text.Plain)
	}
	for _, q := range doc.Requirements {
		if q.Statement != nil {
			k.read(q, q.Statement.Syntax.Tokens)
		}
		for _, note := range q.Notes {
			readText(q, note.Plain)
		}
	}
	if r.ranks == nil {
		r.ranks = map[*spec.Document]*ranking{}
	}
	r.ranks[doc] = k
	return k
}

func (k *ranking) read(owner *spec.Requirement, text english.Words) {
	exception, hasException := exceptions.Find(text)
	k.latches = k.latches || hasException && latching.In(text[exception.End:])
	if !hasException && !rankingWords.In(text) {
		return
	}
	for _, sentence := range english.Sentences(text) {
		cue, ranks := rankingWords.Find(sentence)
		ids, rest := idsIn(sentence), english.Words(sentence[cue.End:])
		if owner != nil && len(ids) > 0 && (ranks || exceptions.Value(text.At(exception.Start)) != "") {
			ids = append(ids, spec.IDKey(owner.ID.Plain))
		}
		switch {
		case len(ids) > 1:
			k.relate(ids)
		case !ranks:
		case len(ids) == 1:
			k.pairs[[2]string{ids[0], ""}] = true
		case owner != nil && (rest.At(0) == "over" || rest.Has("other") || english.Words(sentence[cue.Start:]).OpensWith("regardless", "even")):
			k.above[owner] = true
			k.addTopic(sentence)
		case owner == nil || allStatements.In(sentence):
			k.whole = k.whole || allStatements.In(sentence) && rest.At(0) != "over"
			k.addTopic(sentence)
		}
	}
}

func (k *ranking) relate(ids []string) {
	for _, a := range ids {
		for _, b := range ids {
			k.pairs[[2]string{a, b}] = true
		}
	}
}

func (k *ranking) addTopic(sentence english.Words) {
	if len(k.topics) < mostRankings {
		k.topics = append(k.topics, k.Terms(sentence))
	}
}

func idsIn(sentence english.Words) (ids []string) {
	for i := range sentence {
		if text := sentence[i].Text; spec.LeadingID(text) == len(text) && len(ids) < mostRankings {
			ids = append(ids, spec.IDKey(text))
		}
	}
	return ids
}

// isRanked reports whether the document of either statement says which of the two wins.
func (r *reader) isRanked(a, b *statement) bool {
	if r.ranking(a.doc).names(a, b) || a.doc != b.doc && r.ranking(b.doc).names(a, b) {
		return true
	}
	// No general rule settles what is demanded both ways on one and the same condition.
	k := r.ranking(a.doc)
	return a.doc == b.doc && r.conditionKey(a) != r.conditionKey(b) &&
		(k.whole || slices.ContainsFunc(k.topics, func(terms sense.Terms) bool {
			return k.namesOwn(terms, a, b) || k.namesOwn(terms, b, a)
		}))
}

func (k *ranking) names(a, b *statement) bool {
	x, y := spec.IDKey(a.requirement.ID.Plain), spec.IDKey(b.requirement.ID.Plain)
	return k.pairs[[2]string{x, y}] || k.pairs[[2]string{x, ""}] || k.pairs[[2]string{y, ""}] || k.above[a.requirement] ||
		k.above[b.requirement]
}

// namesOwn reports whether a ranking has a noun or state that sets one statement apart from another: "the wind alarm comes first".
func (k *ranking) namesOwn(terms sense.Terms, own, other *statement) bool {
	others := k.Terms(other.Tokens)
	return slices.ContainsFunc(own.Tokens, func(t english.Token) bool {
		term := k.Terms(english.Words{t})
		return (t.Class == english.Noun || t.Class == english.Adjective) && term.Meets(terms) && !term.Meets(others)
	})
}
