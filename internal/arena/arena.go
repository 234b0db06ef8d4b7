// Package arena hands out the many small values of one document from a few large allocations,
// which the next document can use again.
package arena

import (
	"slices"
	"strings"
	"sync"
)

// Arena owns some values. It is for one goroutine at a time. A nil Arena leaves each value to the garbage collector,
// which also takes care of an Arena that is never freed.
type Arena struct {
	slabs []owned
	text  strings.Builder
}

// owned is an arena's slab of one type, with the pool that it came from.
type owned struct {
	from *sync.Pool
	slab interface{ reset() }
}

// Free gives back all values but the strings. Nothing may refer to them any more.
func (a *Arena) Free() {
	if a == nil {
		return
	}
	for _, o := range a.slabs {
		o.slab.reset()
		o.from.Put(o.slab)
	}
	a.slabs = nil
}

// String returns a copy of some bytes. It stays valid after Free, since findings quote such strings.
func (a *Arena) String(text []byte) string {
	const smallest, largest = 256, 8192
	if a == nil || len(text) > largest/4 {
		return string(text)
	}
	if a.text.Cap()-a.text.Len() < len(text) {
		size := min(max(2*a.text.Cap(), smallest, len(text)), largest)
		a.text.Reset()
		a.text.Grow(size)
	}
	a.text.Write(text)
	return a.text.String()[a.text.Len()-len(text):]
}

// Pool is the source of values of one type. The zero value is ready to use.
type Pool[T any] struct{ spare sync.Pool }

// Make returns n zero values, with no capacity beyond them.
func (p *Pool[T]) Make(a *Arena, n int) []T {
	if a == nil {
		return make([]T, n)
	}
	s := p.slabOf(a)
	if len(s.free) < n || s.used == 0 {
		s.advance(n)
	}
	values := s.free[:n:n]
	s.free = s.free[n:]
	return values
}

// New returns one zero value.
func (p *Pool[T]) New(a *Arena) *T { return &p.Make(a, 1)[0] }

// Append is like the built-in, but a first value comes from the arena. Most lists in a requirement have only one.
func (p *Pool[T]) Append(a *Arena, list []T, value T) []T {
	if list == nil {
		list = p.Make(a, 1)[:0]
	}
	return append(list, value)
}

// Trim gives back the spare capacity of the latest list that was made, unless it has outgrown that and moved.
func (p *Pool[T]) Trim(a *Arena, list []T) []T {
	if a == nil || len(list) == cap(list) {
		return list
	}
	s := p.slabOf(a)
	chunk := s.chunks[s.used-1]
	if unused := len(chunk) - len(s.free) - (cap(list) - len(list)); unused >= 0 && &chunk[unused] == &list[:cap(list)][len(list)] {
		s.free = chunk[unused:]
	}
	return slices.Clip(list)
}

func (p *Pool[T]) slabOf(a *Arena) *slab[T] {
	for i := range a.slabs {
		if a.slabs[i].from == &p.spare {
			return a.slabs[i].slab.(*slab[T])
		}
	}
	s, ok := p.spare.Get().(*slab[T])
	if !ok {
		s = new(slab[T])
	}
	if a.slabs == nil {
		a.slabs = make([]owned, 0, 12)
	}
	a.slabs = append(a.slabs, owned{&p.spare, s})
	return s
}

// slab has used its first chunks, of which the last is still free in part.
type slab[T any] struct {
	chunks [][]T
	used   int
	free   []T
}

// advance moves on to a chunk of at least n values. Chunks start small, so that a small document holds little.
func (s *slab[T]) advance(n int) {
	const mostValues, mostRequests = 64, 32
	if s.used == len(s.chunks) {
		s.chunks = append(s.chunks, nil)
	}
	if len(s.chunks[s.used]) < n {
		size := n + n/4
		if n <= mostValues {
			size = n * min(1<<min(s.used, 16), mostRequests)
		}
		s.chunks[s.used] = make([]T, size)
	}
	s.free = s.chunks[s.used]
	s.used++
}

func (s *slab[T]) reset() {
	for i, chunk := range s.chunks[:s.used] {
		if i == s.used-1 {
			chunk = chunk[:len(chunk)-len(s.free)]
		}
		clear(chunk)
	}
	s.used, s.free = 0, nil
}
