package source

import "sort"

// RenamePlaces gives new names to the parts of a composed file that a span touches.
func (f *File) RenamePlaces(span Span, rename func(place string) string) {
	first := max(sort.Search(len(f.origins), func(i int) bool { return f.origins[i].start > span.Start })-1, 0)
	for i := first; i < len(f.origins) && (i == first || f.origins[i].start < span.End); i++ {
		f.origins[i].place = rename(f.origins[i].place)
	}
}
