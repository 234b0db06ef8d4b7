package spec

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Modal ranks the verbs by which a reader knows a requirement before it is parsed.
type Modal uint8

// The modals, weakest first.
const (
	NoModal Modal = iota
	// WeakModal is should, will or may.
	WeakModal
	MustModal
	Shall
)

// ModalIn returns the strongest modal of a text, which may still have its markup.
func ModalIn(text string) Modal {
	_, modal := FindModal(text)
	return modal
}

// FindModal returns the first of the strongest modals outside code and quotation marks.
func FindModal(text string) (source.Span, Modal) {
	var at source.Span
	best, curlyCloses := NoModal, true
	for i := 0; i < len(text); i++ {
		if i = nextOpening(text, i); i == len(text) {
			break
		}
		switch c := text[i]; c {
		case '`', '"':
			i += strings.IndexByte(text[i+1:], c) + 1
		case "“"[0]:
			if curlyCloses && strings.HasPrefix(text[i:], "“") {
				end := strings.Index(text[i:], "”")
				i, curlyCloses = i+max(end, 0), end >= 0
			}
		case 's', 'S', 'm', 'M', 'w', 'W':
			if i > 0 && inWord(text, i-1, -1) {
				continue
			}
			end := i + 1
			for end < len(text) && inWord(text, end, 1) {
				end++
			}
			if modal := modalOf(text[i:end]); modal > best {
				if at, best = (source.Span{Start: i, End: end}), modal; best == Shall {
					return at, best
				}
			}
			i = end - 1
		}
	}
	return at, best
}

// nextOpening returns the first offset from i at which a modal or a quotation may start. A letter alone would stop it too often.
func nextOpening(text string, i int) int {
	for ; i+1 < len(text); i++ {
		if firstBytes[text[i]]&(secondBytes[text[i+1]]|quote) != 0 {
			return i
		}
	}
	return len(text)
}

// The bits by which two bytes say that they open "sh…", "mu…" or "ma…", "wi…", or a quotation.
const (
	sh = 1 << iota
	mu
	wi
	quote
)

var (
	firstBytes  = [256]uint8{'s': sh, 'S': sh, 'm': mu, 'M': mu, 'w': wi, 'W': wi, '`': quote, '"': quote, 0xE2: quote}
	secondBytes = [256]uint8{'h': sh, 'H': sh, 'u': mu, 'U': mu, 'a': mu, 'A': mu, 'i': wi, 'I': wi}
)

// inWord reports whether the byte at i continues a word in a direction: "must-have" is one word, "_must_" is not.
func inWord(text string, i, direction int) bool {
	if c := text[i]; c != '-' && c != '_' {
		return ascii.IsLetter(c)
	}
	i += direction
	return 0 <= i && i < len(text) && ascii.IsLetter(text[i])
}

func modalOf(word string) Modal {
	switch word {
	case "shall", "SHALL", "Shall":
		return Shall
	case "must", "MUST", "Must":
		return MustModal
	case "should", "SHOULD", "will", "WILL", "may", "MAY":
		return WeakModal
	}
	return NoModal
}
