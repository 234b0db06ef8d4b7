package suggest

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// feature is a term, or two terms in a row.
type feature struct{ first, second codebase.Term }

const single codebase.Term = -1

// features numbers those that some requirement has. No other can add to a score.
type features struct {
	ofTerm []int32
	ofPair map[feature]int32
	// opens marks the terms with which a pair starts, which spares most look-ups.
	opens []bool
	all   []feature
}

func newFeatures(vocabulary int) *features {
	return &features{ofTerm: slices.Repeat([]int32{-1}, vocabulary), ofPair: map[feature]int32{}, opens: make([]bool, vocabulary)}
}

func (fs *features) learn(terms []codebase.Term) {
	for i, t := range terms {
		if fs.ofTerm[t] < 0 {
			fs.ofTerm[t], fs.all = int32(len(fs.all)), append(fs.all, feature{t, single})
		}
		if i == 0 {
			continue
		}
		pair := feature{terms[i-1], t}
		if _, known := fs.ofPair[pair]; !known {
			fs.ofPair[pair], fs.all, fs.opens[pair.first] = int32(len(fs.all)), append(fs.all, pair), true
		}
	}
}

// field is some words of a document, with how much each counts.
type field struct {
	terms  []codebase.Term
	weight float32
}

// tally adds up weights by number, and is cleared in the time that it took to fill.
type tally struct {
	sums []float32
	used []int32
}

func newTally(size int) *tally { return &tally{sums: make([]float32, size)} }

func (t *tally) add(i int32, weight float32) {
	if t.sums[i] == 0 && weight > 0 {
		t.used = append(t.used, i)
	}
	t.sums[i] += weight
}

func (t *tally) clear() {
	for _, i := range t.used {
		t.sums[i] = 0
	}
	t.used = t.used[:0]
}

func (t *tally) highest() float32 {
	most := float32(1e-9)
	for _, i := range t.used {
		most = max(most, t.sums[i])
	}
	return most
}

func (fs *features) count(into *tally, fields []field) {
	for _, f := range fields {
		for i, t := range f.terms {
			if number := fs.ofTerm[t]; number >= 0 {
				into.add(number, f.weight)
			}
			if fs.opens[t] && i+1 < len(f.terms) {
				if number, ok := fs.ofPair[feature{t, f.terms[i+1]}]; ok {
					into.add(number, f.weight)
				}
			}
		}
	}
}

// weighted is a feature of a query, or a document of a feature, with its weight.
type weighted struct {
	number int32
	weight float32
}

// space compares queries with one kind of document, by the cosine of their TF-IDF vectors.
type space struct {
	postings [][]weighted
	rarity   []float32
	size     int
}

// shape says how a space weighs its documents.
type shape struct {
	// saturation is the weight at which a repeated word counts half as much as it ever will.
	saturation float32
	// pivot is how far a document's own length normalises it, and not the average one's.
	pivot float32
	// pairs is the weight of two words in a row, beside that of one word.
	pairs float32
}

func newSpace(fs *features, size int, sh shape, fieldsOf func(document int) []field) *space {
	s := &space{postings: make([][]weighted, len(fs.all)), rarity: make([]float32, len(fs.all)), size: size}
	saturate := func(count float32) float32 { return count * (sh.saturation + 1) / (count + sh.saturation) }
	counts, terms := newTally(len(fs.all)), newTally(len(fs.ofTerm))
	eachDocument := func(visit func(document int, fields []field)) {
		for document := range size {
			fields := fieldsOf(document)
			for _, f := range fields {
				for _, t := range f.terms {
					terms.add(int32(t), f.weight)
				}
			}
			visit(document, fields)
			terms.clear()
		}
	}
	holders := make([]int, len(fs.ofTerm))
	eachDocument(func(document int, fields []field) {
		for _, t := range terms.used {
			holders[t]++
		}
		fs.count(counts, fields)
		for _, number := range counts.used {
			s.postings[number] = append(s.postings[number], weighted{int32(document), saturate(counts.sums[number])})
		}
		counts.clear()
	})
	rarities := make([]float32, len(holders))
	for t, n := range holders {
		rarities[t] = rarity(n, size)
	}
	lengths, total := make([]float32, size), float32(0)
	eachDocument(func(document int, _ []field) {
		for _, t := range terms.used {
			weight := saturate(terms.sums[t]) * rarities[t]
			lengths[document] += float32(weight * weight)
		}
		lengths[document] = float32(math.Sqrt(float64(lengths[document])))
		total += lengths[document]
	})
	for number, list := range s.postings {
		if s.rarity[number] = rarity(len(list), size); fs.all[number].second != single {
			s.rarity[number] *= sh.pairs
		}
		for i := range list {
			length := float32(sh.pivot*lengths[list[i].number]) + (1-sh.pivot)*total/float32(size)
			list[i].weight *= s.rarity[number] / length
		}
	}
	return s
}

// rarity is the inverse document frequency. The margin keeps it of use in a project of a few files.
func rarity(holders, size int) float32 {
	return float32(math.Log((float64(size) + 3) / (float64(holders) + 0.5)))
}

// score puts the likeness of a query and each document in a tally.
func (s *space) score(into *tally, query []weighted) {
	into.clear()
	length := float32(1e-9)
	for _, q := range query {
		if len(s.postings[q.number]) > 0 {
			weight := q.weight * s.rarity[q.number]
			length += float32(weight * weight)
		}
	}
	length = float32(math.Sqrt(float64(length)))
	for _, q := range query {
		weight := q.weight * s.rarity[q.number] / length
		for _, posting := range s.postings[q.number] {
			into.add(posting.number, float32(weight*posting.weight))
		}
	}
}
