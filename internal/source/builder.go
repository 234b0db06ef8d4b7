package source

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/arena"
)

// TextBuilder collects a Text, collapsing white space as it goes. The zero value is ready to use.
type TextBuilder struct {
	// Arena, if set, holds the maps of the texts.
	Arena *arena.Arena
	// first is all that there is so far, which then needs no copy; the scratch takes over from it.
	first Text
	*scratch
	length  int
	spacing bool // a space is due before the next character
	spaceAt Span
}

// scratch is where a Text of several pieces grows. It is reused, as each step of each scenario needs one.
type scratch struct {
	joined []byte
	pieces []piece
}

var (
	scratches  = sync.Pool{New: func() any { return new(scratch) }}
	piecePool  arena.Pool[piece]
	piecesPool arena.Pool[[]piece]
)

// Copy appends text that stands, byte for byte, at an offset of the file.
func (b *TextBuilder) Copy(text string, offset int) {
	start := 0
	if text != "" && text[0] == ' ' { // as after a bold word
		b.Space(Span{offset, offset + 1})
		text, offset = text[1:], offset+1
	}
	for i := plainLength(text); i < len(text); {
		c := text[i]
		if c > ' ' && c < utf8.RuneSelf || c == ' ' && i > start && i+1 < len(text) && text[i+1] > ' ' && text[i+1] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if space := unicode.IsSpace(r); space || isInvisible(r) {
			b.add(text[start:i], Span{offset + start, offset + i}, true)
			if space {
				b.Space(Span{offset + i, offset + i + size})
			}
			start = i + size
		}
		i += size
	}
	b.add(text[start:], Span{offset + start, offset + len(text)}, true)
}

// plainLength returns the length of an opening stretch of ASCII words with single spaces between them.
// Every byte of every requirement comes through here, so it looks at eight at a time.
func plainLength(text string) int {
	if len(text) < 8 || text[0] == ' ' {
		return 0
	}
	rest := text
	for ; len(rest) > 8; rest = rest[7:] { // the steps overlap, so that no pair of spaces is missed
		if !isPlain(eightOf(rest)) {
			return len(text) - len(rest)
		}
	}
	if text[len(text)-1] == ' ' || !isPlain(eightOf(text[len(text)-8:])) {
		return len(text) - len(rest)
	}
	return len(text)
}

func isPlain(eight uint64) bool {
	isSpace := ^(eight + (0x7f-' ')*ones)
	return (eight|(eight-' '*ones)|isSpace&(isSpace>>8))&highBits == 0
}

// isInvisible reports the marks that word processors leave inside words and that no reader sees.
func isInvisible(r rune) bool {
	return r == '\u200b' || r == '\u00ad' || r == '\ufeff' || r == '\u2060'
}

// Replace appends text that the file spells in another way, as it does an entity.
func (b *TextBuilder) Replace(text string, from Span) {
	if text != "" && strings.TrimSpace(text) == "" {
		b.Space(from)
		return
	}
	b.add(text, from, false)
}

// Space appends a space for a line break or other gap, unless one is there already.
func (b *TextBuilder) Space(from Span) {
	if b.Len() > 0 && !b.spacing {
		b.spacing, b.spaceAt = true, from
	}
}

// Append appends another Text with its map.
func (b *TextBuilder) Append(t Text) {
	if t.pieces == nil {
		b.add(t.Plain, t.Whole(), t.placed())
		return
	}
	pieces := *t.pieces
	for i, p := range pieces {
		end := len(t.Plain)
		if i+1 < len(pieces) {
			end = pieces[i+1].at
		}
		b.add(t.Plain[p.at:end], p.from, p.verbatim)
	}
}

// Len returns the length of the text so far.
func (b *TextBuilder) Len() int {
	return b.length
}

// Text returns what was collected, and leaves the builder empty.
func (b *TextBuilder) Text() Text {
	text := b.first
	if b.scratch != nil {
		text = Text{Plain: b.Arena.String(b.joined), pieces: piecesPool.New(b.Arena)}
		*text.pieces = piecePool.Make(b.Arena, len(b.pieces))
		copy(*text.pieces, b.pieces)
		b.joined, b.pieces = b.joined[:0], b.pieces[:0]
		scratches.Put(b.scratch)
	}
	*b = TextBuilder{Arena: b.Arena}
	return text
}

func (b *TextBuilder) add(text string, from Span, verbatim bool) {
	switch {
	case text == "":
		return
	case b.Len() == 0 && verbatim:
		b.first, b.length = Text{Plain: text, after: from.End}, len(text)
		return
	case b.scratch == nil:
		b.scratch = scratches.Get().(*scratch)
		if !b.first.Empty() {
			b.joined, b.pieces = append(b.joined, b.first.Plain...), append(b.pieces, piece{0, b.first.Whole(), true})
		}
	}
	if b.spacing {
		b.spacing = false
		b.addPiece(b.spaceAt, b.spaceAt.End-b.spaceAt.Start == 1)
		b.joined = append(b.joined, ' ')
	}
	b.addPiece(from, verbatim)
	b.joined = append(b.joined, text...)
	b.length = len(b.joined)
}

func (b *scratch) addPiece(from Span, verbatim bool) {
	if n := len(b.pieces); n > 0 && verbatim && b.pieces[n-1].verbatim && b.pieces[n-1].from.End == from.Start {
		b.pieces[n-1].from.End = from.End
	} else {
		b.pieces = append(b.pieces, piece{len(b.joined), from, verbatim})
	}
}
