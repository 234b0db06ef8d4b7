package suggest

import (
	"slices"

	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// Topic returns how well each requirement fits some words, from 0 to 1. Having all of the words counts most.
func Topic(queries []Query, words string) []float64 {
	var vocabulary codebase.Vocabulary
	wanted := vocabulary.Terms(words)
	documents := make([][]field, len(queries))
	for i, q := range queries {
		documents[i] = q.fields(&vocabulary, nil)
	}
	fs := newFeatures(vocabulary.Len())
	fs.learn(wanted)
	s := newSpace(fs, len(queries), shape{saturation: 1, pivot: 0.4, pairs: 0.5}, func(i int) []field { return documents[i] })
	query := make([]weighted, len(fs.all))
	shares, total := make([]float64, len(queries)), 1e-9
	for number, f := range fs.all {
		if query[number] = (weighted{int32(number), 1}); f.second != single {
			continue
		}
		total += float64(s.rarity[number])
		for _, posting := range s.postings[number] {
			// A word that is only in the feature's title or story counts for a half.
			weight := 0.5
			states := func(own field) bool { return own.weight >= 0.4 && slices.Contains(own.terms, f.first) }
			if slices.ContainsFunc(documents[posting.number], states) {
				weight = 1
			}
			shares[posting.number] += weight * float64(s.rarity[number])
		}
	}
	likeness := newTally(len(queries))
	s.score(likeness, query)
	highest := float64(likeness.highest())
	for i := range shares {
		shares[i] = shares[i] / total * (0.6 + 0.4*float64(likeness.sums[i])/highest)
	}
	return shares
}
