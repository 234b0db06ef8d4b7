package lint

import (
	"github.com/earsmith/earsmith/internal/arena"
)

// setMemo holds what the rules of one set have worked out for each other.
type setMemo struct {
	targets []Target
	values  []any
	arena   arena.Arena
}

// Arena is for what a rule needs only until the results are complete.
func (p *Pass) Arena() *arena.Arena { return &p.set.arena }

// Shared returns the value of type T that rules share, and has the first that asks work it out. For a Set rule,
// work gets the whole set, with the documents in which the asking rule is off. The other rules share within their document.
func Shared[T any](p *Pass, work func([]Target) T) T {
	for _, value := range p.set.values {
		if found, ok := value.(T); ok {
			return found
		}
	}
	value := work(p.set.targets)
	p.set.values = append(p.set.values, value)
	return value
}
