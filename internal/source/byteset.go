package source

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
