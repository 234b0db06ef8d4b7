package cite

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// Vocabulary holds the kinds of ID that the specifications use, so that "ISO-9001" is no citation.
// The zero value is empty; once filled it may be shared between goroutines.
type Vocabulary struct {
	// stems are filed under their last byte, longest first, because the scanner reads back from a digit.
	stems [256][]*stem
	// numberDepth is the most levels of any ID that is only a number.
	numberDepth int
	names       map[string]bool
	longestName int
	// worded has the IDs with no number, under their letters and digits in lower case.
	worded map[string]string
	// families counts those IDs by their first word with its hyphen.
	families map[string]int
}

type stem struct {
	key, written string
	parts        []string
	depth        int
}

// Add teaches the vocabulary the kind of one ID, as its specification writes it.
func (v *Vocabulary) Add(written string) {
	id := Parse(written)
	switch {
	case id.Number == "":
		v.AddName(written)
		v.addWorded(written)
		return
	case id.Stem == "":
		v.numberDepth = max(v.numberDepth, id.Depth())
		return
	}
	parts, _ := spec.ParseID(written)
	prefix := parts.Prefix + parts.Separator
	filed := &v.stems[id.Stem[len(id.Stem)-1]]
	for _, known := range *filed {
		if known.written == prefix {
			known.depth = max(known.depth, id.Depth())
			return
		}
	}
	*filed = append(*filed, &stem{key: id.Stem, written: prefix, parts: stemParts(prefix), depth: id.Depth()})
	slices.SortStableFunc(*filed, func(a, b *stem) int { return len(b.key) - len(a.key) })
}

// AddName teaches the vocabulary a title, which is cited as "Requirement: Title" or "Scenario: Title".
func (v *Vocabulary) AddName(title string) {
	if v.names == nil {
		v.names = map[string]bool{}
	}
	v.names[Named(title).Name] = true
	v.longestName = max(v.longestName, len(title))
}

// stemsBefore returns the stems that could end at an offset.
func (v *Vocabulary) stemsBefore(text string, end int) []*stem {
	last := at(text, end-separatorBefore(text, end)-1)
	if ascii.IsLower(last) {
		last -= 'a' - 'A'
	}
	return v.stems[last]
}

// startBefore returns where the stem starts, if it ends at end in any spelling.
func (s *stem) startBefore(text string, end int) (int, bool) {
	if strings.HasSuffix(text[:end], s.written) {
		return end - len(s.written), true
	}
	for _, part := range slices.Backward(s.parts) {
		end -= separatorBefore(text, end)
		if c := at(text, end); c == ' ' || c == '.' || end < len(part) || !strings.EqualFold(text[end-len(part):end], part) {
			return 0, false
		}
		end -= len(part)
	}
	return end, true
}

func separatorBefore(text string, end int) int {
	switch c := at(text, end-1); {
	case c == '-' || c == '_' || c == ' ' || c == '.':
		return 1
	case c >= 0x80:
		// Word processors turn a hyphen into one of these.
		for _, dash := range [...]string{"\u2010", "\u2011", "–"} {
			if strings.HasSuffix(text[:end], dash) {
				return len(dash)
			}
		}
	}
	return 0
}
