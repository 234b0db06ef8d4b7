package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
)

var rankingWords, allStatements = list("ranking"), list("all-statements")

// ranking is what a set says about which statement wins.
type ranking struct {
	// pairs holds the keys of IDs that a ranking names together, and above the requirements that are put before all others.
	pairs map[[2]string]bool
	above map[*spec.Requirement]bool
	// whole holds the documents with a rule for all their statements, and topics the words of the other rankings.
	whole  map[*spec.Document]bool
	topics map[*spec.Document][]sense.Terms
	// latches says that some statement holds until, or unless, an emergency stop.
	latches bool
	reader  *reader
}

// mostRankings bounds the IDs that are taken from one sentence, and the rankings in words that are kept for one file.
const mostRankings = 32

// ranking reads the set's priorities. It is first asked once two actions have been found to clash.
func (r *reader) ranking() *ranking {
	if r.ranks != nil {
		return r.ranks
	}
	r.ranks = &ranking{
		reader: r, pairs: map[[2]string]bool{}, above: map[*spec.Requirement]bool{},
		whole: map[*spec.Document]bool{}, topics: map[*spec.Document][]sense.Terms{},
	}
	for _, doc := range r.docs {
		for _, p := range doc.Prose {
			r.ranks.read(doc, nil, english.Tokenize(p.Text.Plain))
		}
		for _, q := range doc.Requirements {
			if q.Statement != nil {
				r.ranks.read(doc, q, q.Statement.Syntax.Tokens)
			}
			for _, note := range q.Notes {
				r.ranks.read(doc, q, english.Tokenize(note.Plain))
			}
		}
	}
	return r.ranks
}

func (k *ranking) read(doc *spec.Document, owner *spec.Requirement, text english.Words) {
	if at := text.Index("until", "unless", "while"); at >= 0 && latching.In(text[at:]) {
		k.latches = true
	}
	if !rankingWords.In(text) && !text.Has("unless", "except") {
		return
	}
	for _, sentence := range english.Sentences(text) {
		ids := idsIn(sentence)
		cue, ranks := rankingWords.Find(sentence)
		if owner != nil && len(ids) > 0 {
			ids = append(ids, spec.IDKey(owner.ID.Plain))
		}
		for _, a := range ids {
			for _, b := range ids {
				k.pairs[[2]string{a, b}] = true
			}
		}
		switch rest := english.Words(sentence[cue.End:]); {
		case !ranks || len(ids) > 1:
		case len(ids) == 1:
			k.pairs[[2]string{ids[0], ""}] = true
		case owner != nil && (rest.At(0) == "over" || rest.Has("other") || sentence[cue.Start].Lower == "regardless"):
			k.above[owner] = true
			fallthrough
		case owner == nil || allStatements.In(sentence):
			k.whole[doc] = k.whole[doc] || allStatements.In(sentence) && rest.At(0) != "over"
			if len(k.topics[doc]) < mostRankings {
				k.topics[doc] = append(k.topics[doc], k.reader.Terms(sentence))
			}
		}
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

// settles reports whether the set says which of two statements wins.
func (k *ranking) settles(a, b *statement) bool {
	x, y := spec.IDKey(a.requirement.ID.Plain), spec.IDKey(b.requirement.ID.Plain)
	if k.pairs[[2]string{x, y}] || k.pairs[[2]string{x, ""}] || k.pairs[[2]string{y, ""}] || k.above[a.requirement] || k.above[b.requirement] {
		return true
	}
	if a.doc != b.doc || len(a.Clauses)+len(b.Clauses) == 0 || k.reader.conditionKey(a) == k.reader.conditionKey(b) {
		return false
	}
	return k.whole[a.doc] || slices.ContainsFunc(k.topics[a.doc], func(terms sense.Terms) bool {
		return k.namesOwn(terms, a, b) || k.namesOwn(terms, b, a)
	})
}

// namesOwn reports whether a ranking has a noun or state that sets one statement apart from another: "the wind alarm comes first".
func (k *ranking) namesOwn(terms sense.Terms, own, other *statement) bool {
	others := k.reader.Terms(other.Tokens)
	return slices.ContainsFunc(own.Tokens, func(t english.Token) bool {
		term := k.reader.Terms(english.Words{t})
		return (t.Class == english.Noun || t.Class == english.Adjective) && term.Meets(terms) && !term.Meets(others)
	})
}
