package outline

import "sync"

// Pool keeps slices for the next file. Blocks are most of what a run allocates, and none outlives the reading of its file.
type Pool[T any] struct{ spare sync.Pool }

// Get returns an empty slice with room for at least size elements.
func (p *Pool[T]) Get(size int) []T {
	if spare, ok := p.spare.Get().(*[]T); ok && cap(*spare) >= size {
		return *spare
	}
	return make([]T, 0, size+size/4)
}

// Put takes back a slice that nothing refers to any more.
func (p *Pool[T]) Put(used []T) {
	clear(used)
	used = used[:0]
	p.spare.Put(&used)
}

// Spare holds the blocks of outlines that have been read.
var Spare Pool[Block]
