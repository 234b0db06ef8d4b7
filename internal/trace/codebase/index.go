package codebase

import (
	"iter"
	"math"
	"slices"
)

// Index is the files of a project, by the words in them.
type Index struct {
	Vocabulary
	Files  []*File
	Blocks []*Block
	// Bags has the words of each block, by its Number.
	Bags []Bag

	byPath map[string]*File
	// holders lists the files that have a name, by its Key.
	holders     map[string]*[]int32
	definitions map[string][]*Definition
	declared    map[string][]*Block
	spread      []spread
}

// Bag is the words of a block, less those of the blocks inside it.
type Bag struct {
	// Name holds the words of its name, Prose those of its comments and Code the rest, each in order.
	Name, Prose, Code []Term
	// Uses are the types and functions of the product that it names, where few have that name.
	Uses []*Block
}

// NewIndex indexes files, which are sorted by path.
func NewIndex(files []*File) *Index {
	x := &Index{
		Files: files, byPath: map[string]*File{}, holders: map[string]*[]int32{},
		definitions: map[string][]*Definition{}, declared: map[string][]*Block{},
	}
	for _, f := range files {
		x.byPath[f.Path] = f
		for _, b := range f.Blocks {
			b.Number, x.Blocks = len(x.Blocks), append(x.Blocks, b)
			if b.Parent != nil && b.Test == nil {
				x.declared[b.Name] = append(x.declared[b.Name], b)
			}
		}
		for i := range f.Definitions {
			d := &f.Definitions[i]
			x.definitions[d.Name] = append(x.definitions[d.Name], d)
		}
	}
	x.Bags = make([]Bag, len(x.Blocks))
	atoms := map[string]*atom{}
	for i, f := range files {
		x.add(int32(i), f, atoms)
	}
	return x
}

// atom is all that follows from one spelling, so that each word of the code costs one look-up.
type atom struct {
	terms    []Term
	holders  *[]int32
	declared []*Block
}

func (x *Index) newAtom(text string) *atom {
	const mostNamesakes = 3
	key := Key(text)
	if x.holders[key] == nil {
		x.holders[key] = new([]int32)
	}
	a := &atom{terms: x.termsOf(text), holders: x.holders[key]}
	if len(x.declared[text]) <= mostNamesakes {
		a.declared = x.declared[text]
	}
	return a
}

func (x *Index) add(number int32, f *File, atoms map[string]*atom) {
	for _, b := range f.Blocks {
		x.Bags[b.Number].Name = x.Terms(b.Name + " " + b.Alias())
	}
	for offset, text := range Atoms(f.Text) {
		a := atoms[text]
		if a == nil {
			a = x.newAtom(text)
			atoms[text] = a
		}
		if held := *a.holders; len(held) == 0 || held[len(held)-1] != number {
			*a.holders = append(*a.holders, number)
			x.count(a.terms, number)
		}
		if f.Role == Data {
			continue
		}
		block := f.BlockAt(offset)
		bag := &x.Bags[block.Number]
		if f.InComment(offset) {
			bag.Prose = append(bag.Prose, a.terms...)
			continue
		}
		bag.Code = append(bag.Code, a.terms...)
		for _, used := range a.declared {
			if used != block && !slices.Contains(bag.Uses, used) {
				bag.Uses = append(bag.Uses, used)
			}
		}
	}
}

// File returns the file at a path, or nil.
func (x *Index) File(path string) *File { return x.byPath[path] }

// Definitions returns the places that give a name a value.
func (x *Index) Definitions(name string) []*Definition { return x.definitions[name] }

// Declarations returns the types and functions that have a name.
func (x *Index) Declarations(name string) []*Block { return x.declared[name] }

// Holders yields the files that have every word of a text, in any case.
func (x *Index) Holders(text string) iter.Seq[*File] {
	var lists [][]int32
	for _, word := range Atoms(text) {
		held := x.holders[Key(word)]
		if held == nil {
			return func(func(*File) bool) {}
		}
		lists = append(lists, *held)
	}
	slices.SortFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	return func(yield func(*File) bool) {
		if len(lists) == 0 {
			return
		}
		for _, number := range lists[0] {
			lacks := func(list []int32) bool { _, found := slices.BinarySearch(list, number); return !found }
			if !slices.ContainsFunc(lists[1:], lacks) && !yield(x.Files[number]) {
				return
			}
		}
	}
}

// Rarity says how little a term is used, from 0 for one in every file to 1 for one in a single file.
func (x *Index) Rarity(t Term) float64 {
	const margin = 10 // a few files say little about how common a word is
	files, holders := float64(len(x.Files)+margin), 1.0
	if int(t) < len(x.spread) {
		holders = max(float64(x.spread[t].files), 1)
	}
	return math.Log(files/holders) / math.Log(files)
}

// spread counts the files that have a term. last is the number of the latest, from 1.
type spread struct{ files, last int32 }

func (x *Index) count(terms []Term, file int32) {
	for len(x.spread) < x.Len() {
		x.spread = append(x.spread, spread{})
	}
	for _, t := range terms {
		if s := &x.spread[t]; s.last != file+1 {
			s.files, s.last = s.files+1, file+1
		}
	}
}
