package arena

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestValuesAreZeroAndApart(t *testing.T) {
	var pool Pool[int]
	rapid.Check(t, func(t *rapid.T) {
		a := new(Arena)
		defer a.Free()
		var made [][]int
		for i, n := range rapid.SliceOf(rapid.IntRange(0, 200)).Draw(t, "sizes") {
			values := pool.Make(a, n)
			if cap(values) != n || !slices.Equal(values, make([]int, n)) {
				t.Fatalf("Make(%d) = %v, with capacity %d", n, values, cap(values))
			}
			copy(values, slices.Repeat([]int{i + 1}, n))
			made = append(made, values)
		}
		for i, values := range made {
			if !slices.Equal(values, slices.Repeat([]int{i + 1}, len(values))) {
				t.Fatalf("slice %d was overwritten: %v", i, values)
			}
		}
	})
}

func TestStringsOutliveFree(t *testing.T) {
	a := new(Arena)
	var kept []string
	for n := range 3000 {
		kept = append(kept, a.String(bytes.Repeat([]byte{byte(n)}, n)))
		a.Free()
	}
	for n, text := range kept {
		if text != string(bytes.Repeat([]byte{byte(n)}, n)) {
			t.Fatalf("the string of %d bytes has changed", n)
		}
	}
}

func TestTrim(t *testing.T) {
	for room := range 4 {
		for length := range 6 {
			var pool Pool[int]
			a, want := new(Arena), slices.Repeat([]int{7}, length)
			list := pool.Trim(a, append(pool.Make(a, room)[:0], want...))
			next := pool.Make(a, 1)
			if next[0]++; next[0] != 1 || !slices.Equal(list, want) || cap(list) != length {
				t.Errorf("%d values in room for %d: got %v with capacity %d, then %v", length, room, list, cap(list), next)
			}
		}
	}
}
