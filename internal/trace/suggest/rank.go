// Package suggest ranks the tests and code that belong to a requirement, where nobody has cited its ID.
package suggest

import (
	"cmp"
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

// IsClose reports whether it is alike enough to be the requirement's own.
func (c Candidate) IsClose() bool { return c.Likeness >= 0.3 }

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
	tests, code *side
}

// Rank ranks the blocks of an index for each query. The queries of one document stand together, in its order.
// progress is told of each that is done.
func Rank(index *codebase.Index, queries []Query, progress func(done, total int)) []Ranking {
	r := &ranker{index: index, paths: map[*codebase.File][]codebase.Term{}}
	for _, f := range index.Files {
		r.paths[f] = index.Terms(path.Base(path.Dir(f.Path)) + " " + f.Blocks[0].Name)
	}
	rankings := r.readQueries(queries)
	r.tests = r.newSide(testWeights(), func(b *codebase.Block) bool { return b.Test != nil && !b.Container })
	r.code = r.newSide(codeWeights(), func(b *codebase.Block) bool { return b.Test == nil && b.File.Role == codebase.Product })
	var tests, code, files [][]Candidate
	for i := range queries {
		r.turnTo(queries, i)
		ranking := &rankings[i]
		if ranking.Tests = r.tests.best(r.exercised()); ranking.isUseCase {
			ranking.Code = r.code.bestFiles()
			files = append(files, ranking.Code)
		} else {
			ranking.Code = r.code.best(r.code.support())
			code = append(code, ranking.Code)
		}
		tests = append(tests, ranking.Tests)
		progress(i+1, len(queries))
	}
	r.tests.settle(tests)
	r.code.settle(code)
	settleFiles(files)
	callers := callersIn(index)
	for i := range rankings {
		spreadOverGroups(rankings[i].Tests)
		rankings[i].markLikely(callers)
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
func spreadOverGroups(tests []Candidate) {
	const penalty = 0.07
	repeats := map[*codebase.Block]float32{}
	for i := range tests {
		if c := &tests[i]; c.Parent.Parent != nil {
			c.Score = max(c.Score-float32(penalty*repeats[c.Parent]), c.Score/2)
			repeats[c.Parent]++
		}
	}
	slices.SortFunc(tests, compareCandidates)
}
