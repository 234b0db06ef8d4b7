package suggest

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/spec"
)

// A use case takes several files to build, and they work together. So it ranks files, and not blocks, and each file gains
// from those that it uses or is used by.

// holdsUseCases reports a document whose requirements are mostly narratives, with steps beside their statements.
func holdsUseCases(doc *spec.Document) bool {
	if doc.Layout != spec.Table && doc.Layout != spec.Freeform && doc.Layout != spec.Plain {
		return false
	}
	narratives := 0
	for _, r := range doc.Requirements {
		if r.Statement != nil && len(r.Statement.Syntax.Notes) > 0 && len(r.Statement.Syntax.Tokens) > 30 {
			narratives++
		}
	}
	return 2*narratives > len(doc.Requirements)
}

// The weights are those of a logistic regression on the links of three studies: eTour, iTrust and SMOS.
const (
	blockWeight, declaredWeight, claimWeight, neighbourWeight, spreadWeight = 2.7, 0.5, 1.2, 3.9, 0.9
	likelyOdds                                                              = 2.75
)

// bestFiles returns the best block of each of the files that fit the present query best.
// Until settleFiles, a Score is log odds, and fileLikeness is that of the names which the file declares.
func (s *side) bestFiles() []Candidate {
	var files []Candidate
	at := slices.Repeat([]int{-1}, len(s.files))
	for _, i := range s.block.used {
		c := Candidate{Block: s.blocks[i], Likeness: s.block.sums[i]}
		if f := s.fileOf[i]; at[f] < 0 {
			at[f], files = len(files), append(files, c)
		} else if c.Likeness > files[at[f]].Likeness {
			files[at[f]] = c
		}
	}
	block, file, declared := s.block.highest(), s.file.highest(), s.declared.highest()
	// Cubes leave only the files that stand out. The more of those there are, the less sure is each.
	fits, spread := make([]float32, len(s.files)), float32(1e-9)
	for f, i := range at {
		if i >= 0 {
			w := s.weights
			sum := files[i].Likeness/block + w.file*s.file.sums[f]/file + w.declared*s.declared.sums[f]/declared
			fit := sum / (1 + w.file + w.declared)
			fits[f] = fit * fit * fit
			spread += fits[f]
		}
	}
	for f, i := range at {
		if i < 0 {
			continue
		}
		support := float32(0)
		for _, other := range s.neighbours[f] {
			support += fits[other]
		}
		support /= float32(math.Sqrt(float64(len(s.neighbours[f]) + 1)))
		c := &files[i]
		c.fileLikeness = s.declared.sums[f]
		c.Score = blockWeight*c.Likeness/block + declaredWeight*c.fileLikeness/declared +
			float32(neighbourWeight*support) - float32(spreadWeight*math.Log(float64(spread)))
	}
	slices.SortFunc(files, compareCandidates)
	return slices.Clone(files[:min(len(files), kept)])
}

// settleFiles prefers the files whose names fit no other use case better, and marks those that are likely.
func settleFiles(lists [][]Candidate) {
	highest := map[string]float32{}
	for _, c := range slices.Concat(lists...) {
		highest[c.File.Path] = max(highest[c.File.Path], c.fileLikeness, 1e-9)
	}
	for _, files := range lists {
		for i := range files {
			c := &files[i]
			odds := c.Score + claimWeight*c.fileLikeness/highest[c.File.Path] - likelyOdds
			c.Score, c.Likely = float32(1/(1+math.Exp(-float64(odds)))), odds >= 0
		}
		slices.SortFunc(files, compareCandidates)
	}
}
