package source

import (
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
)

// Text is plain text, free of markup, with a map back to the File it came from.
type Text struct {
	// Plain has single spaces, and none at either end.
	Plain string
	// Most texts stand in the file as they are, and need no pieces: for them, after is the offset past their end.
	after  int
	pieces *[]piece
}

// piece maps Plain from offset at, up to the next piece, to a span of the file.
type piece struct {
	at   int
	from Span
	// verbatim means that the two hold the same bytes; otherwise the piece maps only as a whole.
	verbatim bool
}

// Unplaced returns text that stands in no file, such as a generated statement.
func Unplaced(plain string) Text {
	var b TextBuilder
	b.Copy(plain, 0)
	return Text{Plain: b.Text().Plain}
}

// TextOf returns a span of the file that has no markup, with its white space collapsed.
func (f *File) TextOf(s Span) Text {
	text := f.Slice(s)
	if text != "" && plainLength(text) == len(text) {
		return Text{Plain: text, after: s.End}
	}
	var b TextBuilder
	b.Copy(text, s.Start)
	return b.Text()
}

// TextAround is TextOf for a span less a gap in it, such as a mark. It is a short cut, which takes only
// ASCII words with single spaces, and a gap that closes one.
func (f *File) TextAround(a *arena.Arena, s, gap Span) (Text, bool) {
	if whole := f.Slice(s); gap.Start <= s.Start || gap.End >= s.End || f.Text[gap.Start-1] == ' ' || plainLength(whole) < len(whole) {
		return Text{}, false
	}
	before, after := Span{s.Start, gap.Start}, Span{gap.End, s.End}
	text := Text{Plain: a.Concat(f.Slice(before), f.Slice(after)), pieces: piecesPool.New(a)}
	*text.pieces = piecePool.Make(a, 2)
	copy(*text.pieces, []piece{{0, before, true}, {before.End - before.Start, after, true}})
	return text, true
}

// Empty reports whether there is no text.
func (t Text) Empty() bool { return t.Plain == "" }

func (t Text) placed() bool { return t.after > 0 || t.pieces != nil }

// Whole returns the file span of all of the text.
func (t Text) Whole() Span { return t.Locate(Span{0, len(t.Plain)}) }

// Locate returns the file span of a span of Plain. An empty span is placed right after the character before it.
func (t Text) Locate(s Span) Span {
	switch start := t.after - len(t.Plain); {
	case !t.placed():
		return Span{}
	case t.pieces == nil:
		return Span{start + min(s.Start, s.End), start + s.End}
	}
	pieces := *t.pieces
	if s.Empty() && s.Start == 0 {
		return Span{pieces[0].from.Start, pieces[0].from.Start}
	}
	last := pieces[pieceAt(pieces, s.End-1)]
	end := last.from.End
	if last.verbatim {
		end = last.from.Start + s.End - last.at
	}
	if s.Empty() {
		return Span{end, end}
	}
	first := pieces[pieceAt(pieces, s.Start)]
	if first.verbatim {
		return Span{first.from.Start + s.Start - first.at, end}
	}
	return Span{first.from.Start, end}
}

// Unmarked reports whether the file holds nothing but this part of Plain at Locate(s), give or take
// white space: no emphasis, link, escape or comment that a replacement would destroy.
func (t Text) Unmarked(f *File, s Span) bool {
	return t.placed() && f.TextOf(t.Locate(s)).Plain == strings.TrimSpace(t.Plain[s.Start:s.End])
}

// Slice returns a part of the text, less spaces at its ends, with its map.
func (t Text) Slice(s Span) Text {
	for !s.Empty() && t.Plain[s.Start] == ' ' {
		s.Start++
	}
	for !s.Empty() && t.Plain[s.End-1] == ' ' {
		s.End--
	}
	if s.Empty() {
		return Text{}
	}
	plain := t.Plain[s.Start:s.End]
	if t.pieces == nil {
		return Text{Plain: plain, after: t.Locate(s).End}
	}
	within := (*t.pieces)[pieceAt(*t.pieces, s.Start) : pieceAt(*t.pieces, s.End-1)+1]
	if len(within) == 1 && within[0].verbatim {
		return Text{Plain: plain, after: t.Locate(s).End}
	}
	pieces := make([]piece, len(within))
	for i, p := range within {
		p.at -= s.Start
		if p.at < 0 && p.verbatim {
			p.from.Start -= p.at
		}
		p.at = max(p.at, 0)
		if p.verbatim {
			p.from.End = min(p.from.End, p.from.Start+len(plain)-p.at)
		}
		pieces[i] = p
	}
	return Text{Plain: plain, pieces: &pieces}
}

// From returns the text from an offset of Plain to the end.
func (t Text) From(start int) Text { return t.Slice(Span{start, len(t.Plain)}) }

func pieceAt(pieces []piece, offset int) int {
	if last := len(pieces) - 1; offset >= pieces[last].at {
		return last
	} else if offset <= 0 && pieces[min(1, last)].at > 0 {
		return 0
	}
	return max(sort.Search(len(pieces), func(i int) bool { return pieces[i].at > offset })-1, 0)
}
