package conflict

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// groups returns the items that share their key with another, in their order.
func groups[T any](items []T, keyOf func(T) sense.Key) (found [][]T) {
	if len(items) < 2 {
		return nil
	}
	keys := slices.Grow(make([]sense.Key, 0, 64), len(items))
	for _, item := range items {
		keys = append(keys, keyOf(item))
	}
	for places := range sameKeys(keys) {
		group := make([]T, len(places))
		for i, at := range places {
			group[i] = items[at]
		}
		found = append(found, group)
	}
	return found
}

// sameKeys yields the places of each key that occurs more than once, in order. They hold until the next are yielded.
// Keys are hashes already, so a flat table serves, at a fraction of the memory of a map.
func sameKeys(keys []sense.Key) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		size := 1 << bits.Len(uint(len(keys)+len(keys)/4))
		room := make([]int32, size+len(keys))
		// Each holds a place plus one: first the earliest with a slot's key, and next the one after a place with the same.
		first, next := room[:size], room[size:]
		for i, k := range slices.Backward(keys) {
			slot := int(k.Then(0)) & (size - 1)
			for first[slot] != 0 && keys[first[slot]-1] != k {
				slot = (slot + 1) & (size - 1)
			}
			next[i], first[slot] = first[slot], int32(i+1)
		}
		var places []int32
		for i := range next {
			places = places[:0]
			for at := int32(i); next[i] != 0 && at >= 0; at = next[at] - 1 {
				places = append(places, at)
			}
			for _, at := range places {
				next[at] = 0
			}
			if len(places) > 0 && !yield(places) {
				return
			}
		}
	}
}
