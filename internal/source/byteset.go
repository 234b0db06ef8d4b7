package source

import (
	"encoding/binary"
	"math/bits"
)

// ByteSet is a set of bytes to search for. Unlike strings.IndexAny, it is not built anew for each search.
type ByteSet [256]bool

// Next returns the offset of the first byte of the set at or after an offset, or the length of the text.
func (set *ByteSet) Next(text string, from int) int {
	rest := text[from:]
	for len(rest) >= 8 && !set.inEight(rest) {
		rest = rest[8:]
	}
	if len(rest) < 8 && len(text)-from >= 8 && !set.inEight(text[len(text)-8:]) {
		return len(text)
	}
	for i := range len(rest) {
		if set[rest[i]] {
			return len(text) - len(rest) + i
		}
	}
	return len(text)
}

func (set *ByteSet) inEight(s string) bool {
	_ = s[7]
	return set[s[0]] || set[s[1]] || set[s[2]] || set[s[3]] || set[s[4]] || set[s[5]] || set[s[6]] || set[s[7]]
}

// In reports whether a text holds a byte of the set.
func (set *ByteSet) In(text string) bool { return set.Next(text, 0) < len(text) }

// NextPair returns the first offset, at or after another, of two letters in either case, or the length of the text.
// The letters are given in lower case. It looks at eight places at a time.
func NextPair(text string, from int, first, second byte) int {
	const lowerCase = 0x20 * ones
	firsts, seconds, rest := ones*uint64(first), ones*uint64(second), text[from:]
	for ; len(rest) > 8; rest = rest[8:] {
		differs := ((eightOf(rest) | lowerCase) ^ firsts) | ((eightOf(rest[1:]) | lowerCase) ^ seconds)
		if same := (differs - ones) &^ differs & highBits; same != 0 {
			return len(text) - len(rest) + bits.TrailingZeros64(same)/8
		}
	}
	for ; len(rest) > 1; rest = rest[1:] {
		if rest[0]|0x20 == first && rest[1]|0x20 == second {
			return len(text) - len(rest)
		}
	}
	return len(text)
}

// ones and highBits have one bit of each of eight bytes.
const ones, highBits = 0x0101010101010101, 0x8080808080808080

func eightOf(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }
