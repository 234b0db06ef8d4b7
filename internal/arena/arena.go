// Package arena hands out the many small values of one document from a few large allocations,
// which the next document can use again.
package arena

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Arena owns some values. It is for one goroutine at a time. A nil Arena leaves each value to the garbage collector,
// which also takes care of an Arena that is never freed.
type Arena struct {
	// slabs are indexed by the numbers of their pools.
	slabs []interface{ release() }
	text  strings.Builder
}

// Free gives back all values but the strings. Nothing may refer to them any more.
func (a *Arena) Free() {
	if a == nil {
		return
	}
	for _, s := range a.slabs {
		if s != nil {
			s.release()
		}
	}
	a.slabs = nil
}

// String returns a copy of some bytes. It stays valid after Free, since findings quote such strings.
func (a *Arena) String(text []byte) string {
	if !a.makeRoom(len(text)) {
		return string(text)
	}
	a.text.Write(text)
	return a.text.String()[a.text.Len()-len(text):]
}

// Concat is String for two texts.
func (a *Arena) Concat(first, second string) string {
	if !a.makeRoom(len(first) + len(second)) {
		return first + second
	}
	a.text.WriteString(first)
	a.text.WriteString(second)
	return a.text.String()[a.text.Len()-len(first)-len(second):]
}

// makeRoom reports false for a string that is better on its own.
func (a *Arena) makeRoom(n int) bool {
	const smallest, largest = 256, 8192
	if a == nil || n > largest/4 {
		return false
	}
	if a.text.Cap()-a.text.Len() < n {
		size := min(max(2*a.text.Cap(), smallest, n), largest)
		a.text.Reset()
		a.text.Grow(size)
	}
	return true
}

// Pool is the source of values of one type. The zero value is ready to use.
type Pool[T any] struct {
	spare sync.Pool
	// number is given at first use, from 1.
	number atomic.Int32
}

var pools atomic.Int32

// Make returns n zero values, with no capacity beyond them.
func (p *Pool[T]) Make(a *Arena, n int) []T {
	if a == nil {
		return make([]T, n)
	}
	var s *slab[T]
	if i := int(p.number.Load()); i < len(a.slabs) {
		s, _ = a.slabs[i].(*slab[T])
	}
	if s == nil {
		s = p.addSlab(a)
	}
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
	s := a.slabs[p.number.Load()].(*slab[T])
	chunk := s.chunks[s.used-1]
	if unused := len(chunk) - len(s.free) - (cap(list) - len(list)); unused >= 0 && &chunk[unused] == &list[:cap(list)][len(list)] {
		s.free = chunk[unused:]
	}
	return slices.Clip(list)
}

func (p *Pool[T]) addSlab(a *Arena) *slab[T] {
	if p.number.Load() == 0 {
		p.number.CompareAndSwap(0, pools.Add(1))
	}
	s, ok := p.spare.Get().(*slab[T])
	if !ok {
		s = &slab[T]{home: &p.spare}
	}
	i := int(p.number.Load())
	if i >= len(a.slabs) {
		a.slabs = append(a.slabs, make([]interface{ release() }, i+1-len(a.slabs))...)
	}
	a.slabs[i] = s
	return s
}

// slab has used its first chunks, of which the last is still free in part.
type slab[T any] struct {
	home   *sync.Pool
	chunks [][]T
	used   int
	free   []T
}

// advance moves on to a chunk of at least n values. Chunks start small, so that a small document holds little.
func (s *slab[T]) advance(n int) {
	const usualBytes = 64 << 10
	if s.used == len(s.chunks) {
		s.chunks = append(s.chunks, nil)
	}
	if len(s.chunks[s.used]) < n {
		size := n + n/4 // the next document may be a little larger
		if s.used > 0 {
			size = max(size, min(2*len(s.chunks[s.used-1]), usualBytes/int(reflect.TypeFor[T]().Size())))
		}
		s.chunks[s.used] = make([]T, size)
	}
	s.free = s.chunks[s.used]
	s.used++
}

func (s *slab[T]) release() {
	for i, chunk := range s.chunks[:s.used] {
		if i == s.used-1 {
			chunk = chunk[:len(chunk)-len(s.free)]
		}
		clear(chunk)
	}
	s.used, s.free = 0, nil
	s.home.Put(s)
}
