package source

import "strings"

// Excerpt gathers parts of a file into a text of their own, such as one cell of a drawn table or an indented YAML value,
// so that a reader can read that and its results can be placed in the file again. The zero value is ready to use.
type Excerpt struct {
	text   strings.Builder
	pieces []piece
}

// Copy appends text that stands, byte for byte, at an offset of the file.
func (e *Excerpt) Copy(text string, offset int) {
	e.add(text, Span{offset, offset + len(text)}, true)
}

// Replace appends text that the file spells in another way.
func (e *Excerpt) Replace(text string, from Span) { e.add(text, from, false) }

func (e *Excerpt) add(text string, from Span, verbatim bool) {
	if n := len(e.pieces); n > 0 && verbatim && e.pieces[n-1].verbatim && e.pieces[n-1].from.End == from.Start {
		e.pieces[n-1].from.End = from.End
	} else if text != "" {
		e.pieces = append(e.pieces, piece{e.text.Len(), from, verbatim})
	}
	e.text.WriteString(text)
}

// File returns what was gathered.
func (e *Excerpt) File(path string) *File { return &File{Path: path, Text: e.text.String()} }

// Span returns where a span of the excerpt stands in the file.
func (e *Excerpt) Span(s Span) Span {
	if len(e.pieces) == 0 {
		return Span{}
	}
	return Text{Plain: e.text.String(), pieces: &e.pieces}.Locate(s)
}

// Place returns a text that was read from the excerpt, mapped to the file.
func (e *Excerpt) Place(t Text) Text {
	if !t.placed() || t.Empty() {
		return t
	}
	inner := []piece{{0, t.Whole(), true}}
	if t.pieces != nil {
		inner = *t.pieces
	}
	var pieces []piece
	for _, p := range inner {
		if !p.verbatim {
			pieces = append(pieces, piece{p.at, e.Span(p.from), false})
			continue
		}
		for i := pieceAt(e.pieces, p.from.Start); i < len(e.pieces) && e.pieces[i].at < p.from.End; i++ {
			part := Span{max(e.pieces[i].at, p.from.Start), p.from.End}
			if i+1 < len(e.pieces) {
				part.End = min(part.End, e.pieces[i+1].at)
			}
			pieces = append(pieces, piece{p.at + part.Start - p.from.Start, e.Span(part), e.pieces[i].verbatim})
		}
	}
	return Text{Plain: t.Plain, pieces: &pieces}
}
