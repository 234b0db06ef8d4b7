// Package suggest ranks the tests and code that belong to a requirement, where nobody has cited its ID.
package suggest

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Candidate is a block that may belong to a requirement.
type Candidate struct {
	*codebase.Block
	// Score ranks it among the requirement's others.
	Score float32
	// Likely marks one that is sure enough to propose as a link.
	Likely bool
	// Likeness is how alike the words of the two are, from 0 to about 1, whatever else there is to choose from.
	Likeness float32

	// outOf is what Score could reach with the evidence that there is.
	fileLikeness, outOf float32
	// claim compares Likeness with that of the block to the requirement that it is most like.
	claim float32
}

func compareCandidates(a, b Candidate) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return a.Number - b.Number
}

// IsFair reports whether the candidate is alike enough to be worth a look.
func (c Candidate) IsFair() bool { return c.Likeness >= 0.15 }

// Place names the candidate for people: "total in src/cart.py".
func (c Candidate) Place() string {
	if c.Parent == nil {
		return c.File.Path
	}
	return c.Name + " in " + c.File.Path
}

// Ranking has the candidates of one requirement, best first.
type Ranking struct {
	Tests, Code []Candidate
	Facts       []fact.Fact

	query     Query
	index     *codebase.Index
	isUseCase bool
}

type ranker struct {
	index    *codebase.Index
	features *features
	// vectors has the features of each query.
	vectors     [][]weighted
	paths       map[*codebase.File][]codebase.Term
	signatures  map[*codebase.File][]weighted
	tests, code *side
}

// Rank ranks the blocks of an index for each query. The queries of one document stand together, in its order.
// progress is told of each that is done.
func Rank(index *codebase.Index, queries []Query, progress func(done, total int)) []Ranking {
	r := &ranker{index: index, paths: map[*codebase.File][]codebase.Term{}, signatures: map[*codebase.File][]weighted{}}
	for _, f := range index.Files {
		r.paths[f] = index.Terms(path.Base(path.Dir(f.Path)) + " " + f.Blocks[0].Name)
	}
	rankings := r.readQueries(queries)
	r.tests = r.newSide(testWeights(), func(b *codebase.Block) bool { return b.Test != nil && !b.Container })
	r.code = r.newSide(codeWeights(), func(b *codebase.Block) bool { return b.Test == nil && b.File.Role == codebase.Product })
	tests, code := make([][]Candidate, len(queries)), make([][]Candidate, len(queries))
	for i := range queries {
		r.turnTo(queries, i)
		tests[i], code[i] = r.tests.best(r.exercised()), r.code.best(r.code.support())
		progress(i+1, len(queries))
	}
	r.tests.settle(tests)
	r.code.settle(code)
	for i := range rankings {
		rankings[i].Tests, rankings[i].Code = spreadOverGroups(tests[i]), r.shareAmongKin(code[i])
		rankings[i].markLikely()
	}
	return rankings
}

// turnTo scores everything for a query, and for its feature and its specification when those change.
func (r *ranker) turnTo(queries []Query, i int) {
	q := queries[i]
	for _, s := range [...]*side{r.code, r.tests} {
		// What one specification is about tells it from others, and from nothing if it is alone.
		if (i == 0 || q.Doc != queries[i-1].Doc) && queries[0].Doc != queries[len(queries)-1].Doc {
			s.ofFiles.score(s.whole, r.joined(queries, i, func(other Query) bool { return other.Doc == q.Doc }))
		}
		if i == 0 || !q.sameFeature(queries[i-1]) {
			s.ofBlocks.score(s.feature, r.joined(queries, i, func(other Query) bool { return q.sameFeature(other) && q.Feature() != "" }))
		}
		s.ofBlocks.score(s.block, r.vectors[i])
		s.ofFiles.score(s.file, r.vectors[i])
		s.ofNames.score(s.declared, r.vectors[i])
	}
}

// exercised returns how well the code that a test calls fits the present query.
func (r *ranker) exercised() func(block int32) float32 {
	highest := r.code.block.highest()
	return func(block int32) float32 {
		most := float32(0)
		for _, used := range r.index.Bags[r.tests.blocks[block].Number].Uses {
			if number := r.code.numberOf[used.Number]; number >= 0 {
				most = max(most, r.code.block.sums[number])
			}
		}
		return most / highest
	}
}

// spreadOverGroups keeps the tests of one group from taking all the first places.
func spreadOverGroups(tests []Candidate) []Candidate {
	const penalty = 0.07
	repeats := map[*codebase.Block]float32{}
	for i := range tests {
		if c := &tests[i]; c.Parent.Parent != nil {
			c.Score = max(c.Score-float32(penalty*repeats[c.Parent]), c.Score/2)
			repeats[c.Parent]++
		}
	}
	slices.SortFunc(tests, compareCandidates)
	return tests
}

// shareAmongKin draws the scores of files together as far as they declare the same names, as an interface and its class do.
func (r *ranker) shareAmongKin(code []Candidate) []Candidate {
	const downward = 0.3 // a weaker file takes more from a stronger one than it gives
	sums, totals := make([]float32, len(code)), make([]float32, len(code))
	for i, c := range code {
		sums[i], totals[i] = sums[i]+c.Score, totals[i]+1
		for j := i + 1; j < len(code); j++ {
			kinship := dot(r.signature(c.File), r.signature(code[j].File))
			kinship *= kinship
			sums[i], totals[i] = sums[i]+float32(downward*kinship*code[j].Score), totals[i]+float32(downward*kinship)
			sums[j], totals[j] = sums[j]+float32(kinship*c.Score), totals[j]+kinship
		}
	}
	for i := range code {
		code[i].Score = sums[i] / totals[i]
	}
	slices.SortFunc(code, compareCandidates)
	return code
}

// signature returns the terms that a file declares as a vector of length 1, in their order.
func (r *ranker) signature(f *codebase.File) []weighted {
	vector, known := r.signatures[f]
	if known {
		return vector
	}
	for _, field := range r.namesIn(f, 0.3) {
		for _, t := range field.terms {
			vector = append(vector, weighted{int32(t), field.weight * float32(r.index.Rarity(t))})
		}
	}
	slices.SortFunc(vector, func(a, b weighted) int { return cmp.Or(int(a.number-b.number), cmp.Compare(b.weight, a.weight)) })
	vector = slices.CompactFunc(vector, func(a, b weighted) bool { return a.number == b.number })
	length := float32(math.Sqrt(float64(dot(vector, vector)))) + 1e-9
	for i := range vector {
		vector[i].weight /= length
	}
	r.signatures[f] = vector
	return vector
}

func dot(a, b []weighted) (sum float32) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].number < b[0].number:
			a = a[1:]
		case a[0].number > b[0].number:
			b = b[1:]
		default:
			sum, a, b = sum+float32(a[0].weight*b[0].weight), a[1:], b[1:]
		}
	}
	return sum
}
