package suggest

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// weights say how much each kind of evidence counts on one side.
type weights struct {
	blocks, files, names shape
	// These weigh a word by where it stands, beside 1 for one in the code: in the block's name or comments,
	// in those of a block around it, or in the path.
	name, prose, outerName, outerProse, path float32
	// These weigh the likeness of other things, beside 1 for that of the block to the requirement: of its file, and of the names
	// declared there; of the block to the requirement's feature, and of its file to the whole specification; of the code that it uses.
	file, declared, feature, whole, uses float32
	// These weigh having no better claimant to the block, and to its file.
	claim, fileClaim float32
}

func testWeights() weights {
	return weights{
		blocks: shape{3, 0.6, 0.5}, files: shape{8, 0.8, 0.5}, names: shape{2, 0.9, 0.3},
		name: 3, prose: 2, outerName: 2, outerProse: 1, path: 1,
		file: 0.2, declared: 0.1, feature: 0.2, whole: 0.6, uses: 0.1, claim: 0.2, fileClaim: 0.1,
	}
}

func codeWeights() weights {
	return weights{
		blocks: shape{3, 0.6, 0.5}, files: shape{20, 0.8, 0.2}, names: shape{2, 0.9, 0.3},
		name: 3, prose: 1, outerName: 1, outerProse: 0.3, path: 1,
		file: 0.8, declared: 0.6, feature: 0.2, whole: 0.2, uses: 0.4, claim: 0.5, fileClaim: 0.2,
	}
}

// side is the tests or the code of a project, with their likeness to the present query.
type side struct {
	weights weights
	blocks  []*codebase.Block
	files   []*codebase.File
	// fileOf has the file of each block, and numberOf the place here of each block of the index, or -1.
	fileOf, numberOf           []int32
	ofBlocks, ofFiles, ofNames *space
	// neighbours lists, for each file, those that it uses or is used by.
	neighbours                            [][]int32
	block, feature, file, declared, whole *tally
}

func (r *ranker) newSide(w weights, belongs func(*codebase.Block) bool) *side {
	s := &side{weights: w, numberOf: slices.Repeat([]int32{-1}, len(r.index.Blocks))}
	for _, b := range r.index.Blocks {
		if !belongs(b) {
			continue
		}
		if len(s.files) == 0 || s.files[len(s.files)-1] != b.File {
			s.files = append(s.files, b.File)
		}
		s.numberOf[b.Number] = int32(len(s.blocks))
		s.blocks, s.fileOf = append(s.blocks, b), append(s.fileOf, int32(len(s.files)-1))
	}
	bags := r.index.Bags
	own := func(fields []field, b *codebase.Block) []field {
		bag := &bags[b.Number]
		return append(fields, field{bag.Name, w.name}, field{bag.Prose, w.prose}, field{bag.Code, 1})
	}
	s.ofBlocks = newSpace(r.features, len(s.blocks), w.blocks, func(i int) []field {
		b := s.blocks[i]
		fields := own([]field{{r.paths[b.File], w.path}}, b)
		for outer := b.Parent; outer != nil && outer.Parent != nil; outer = outer.Parent {
			prose := bags[outer.Number].Prose
			fields = append(fields, field{bags[outer.Number].Name, w.outerName}, field{prose[:min(len(prose), 200)], w.outerProse})
		}
		return fields
	})
	s.ofFiles = newSpace(r.features, len(s.files), w.files, func(i int) []field {
		fields := []field{{r.paths[s.files[i]], w.name}}
		for _, b := range s.files[i].Blocks {
			fields = own(fields, b)
		}
		return fields
	})
	s.ofNames = newSpace(r.features, len(s.files), w.names, func(i int) []field { return r.namesIn(s.files[i]) })
	s.block, s.feature = newTally(len(s.blocks)), newTally(len(s.blocks))
	s.file, s.declared, s.whole = newTally(len(s.files)), newTally(len(s.files)), newTally(len(s.files))
	s.connect(bags)
	return s
}

// namesIn returns a file's name, and at a lower weight those that are declared in it.
func (r *ranker) namesIn(f *codebase.File) []field {
	fields := make([]field, len(f.Blocks))
	for i, b := range f.Blocks {
		fields[i] = field{r.index.Bags[b.Number].Name, 0.1}
	}
	fields[0].weight = 1
	return fields
}

func (s *side) connect(bags []codebase.Bag) {
	s.neighbours = make([][]int32, len(s.files))
	for i, b := range s.blocks {
		for _, used := range bags[b.Number].Uses {
			if number := s.numberOf[used.Number]; number >= 0 && used.File != b.File {
				from, to := s.fileOf[i], s.fileOf[number]
				s.neighbours[from], s.neighbours[to] = append(s.neighbours[from], to), append(s.neighbours[to], from)
			}
		}
	}
	for i, list := range s.neighbours {
		slices.Sort(list)
		s.neighbours[i] = slices.Compact(list)
	}
}

// support returns how well the files that a block's file works with fit the present query.
func (s *side) support() func(block int32) float32 {
	highest, known := s.file.highest(), slices.Repeat([]float32{-1}, len(s.files))
	return func(block int32) float32 {
		file := s.fileOf[block]
		if known[file] < 0 {
			sum := float32(0)
			for _, other := range s.neighbours[file] {
				share := s.file.sums[other] / highest
				sum += float32(share * share)
			}
			known[file] = min(sum/float32(math.Sqrt(float64(len(s.neighbours[file])+1))), mostUses)
		}
		return known[file]
	}
}

const (
	// kept is how many candidates of each kind are weighed against those of other requirements.
	kept     = 40
	mostUses = 2
)

// best returns the blocks that fit the present query best. Each kind of evidence is a share of the best of its kind.
func (s *side) best(uses func(block int32) float32) []Candidate {
	w := s.weights
	block, feature := 1/s.block.highest(), w.feature/s.feature.highest()
	file, declared, whole := w.file/s.file.highest(), w.declared/s.declared.highest(), w.whole/s.whole.highest()
	outOf := 1 + w.file + w.declared + w.uses + w.claim + w.fileClaim +
		w.feature*float32(min(len(s.feature.used), 1)) + w.whole*float32(min(len(s.whole.used), 1))
	var top []Candidate
	for _, i := range s.block.used {
		f := s.fileOf[i]
		// Each product is rounded by itself, so that no processor's fused instruction can change the order.
		score := float32(block*s.block.sums[i]) + float32(feature*s.feature.sums[i]) +
			float32(file*s.file.sums[f]) + float32(declared*s.declared.sums[f]) + float32(whole*s.whole.sums[f])
		if len(top) == kept && score+mostUses*w.uses < top[kept-1].Score {
			continue
		}
		c := Candidate{Block: s.blocks[i], Score: score + float32(w.uses*uses(i)), Likeness: s.block.sums[i], fileLikeness: s.file.sums[f]}
		c.outOf = outOf
		if len(top) == kept && compareCandidates(top[kept-1], c) < 0 {
			continue
		}
		// Of the code, each file has one candidate: its best block.
		if same := slices.IndexFunc(top, func(o Candidate) bool { return o.File == c.File && c.Test == nil }); same >= 0 {
			if compareCandidates(top[same], c) < 0 {
				continue
			}
			top = slices.Delete(top, same, same+1)
		}
		at, _ := slices.BinarySearchFunc(top, c, compareCandidates)
		top = slices.Insert(top, at, c)
		top = top[:min(len(top), kept)]
	}
	return top
}

// settle prefers, for each requirement, the blocks that no other has a better claim to, and brings scores to about 1 at most.
func (s *side) settle(lists [][]Candidate) {
	ofBlock, ofFile := map[*codebase.Block]float32{}, map[*codebase.File]float32{}
	for _, c := range slices.Concat(lists...) {
		ofBlock[c.Block], ofFile[c.File] = max(ofBlock[c.Block], c.Likeness), max(ofFile[c.File], c.fileLikeness, 1e-9)
	}
	w := s.weights
	for _, candidates := range lists {
		for i := range candidates {
			c := &candidates[i]
			c.claim = c.Likeness / ofBlock[c.Block]
			c.Score += float32(w.claim*c.claim) + w.fileClaim*c.fileLikeness/ofFile[c.File]
			c.Score = min(c.Score/c.outOf, 1)
		}
		slices.SortFunc(candidates, compareCandidates)
	}
}
