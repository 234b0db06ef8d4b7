package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Edit replaces a span of a File's Text. New uses "\n" for line ends.
type Edit struct {
	Span Span
	New  string
}

// Insert returns an edit that adds text at an offset.
func Insert(offset int, text string) Edit { return Edit{Span{offset, offset}, text} }

// Allows reports whether an edit leaves the Rigid parts of the file in shape.
func (f *File) Allows(edit Edit) bool {
	i, _ := slices.BinarySearchFunc(f.Rigid, edit.Span.Start, func(s Span, at int) int { return cmp.Compare(s.End, at) })
	isOutside := i == len(f.Rigid) || f.Rigid[i].Start > edit.Span.End
	return isOutside || utf8.RuneCountInString(edit.New) == utf8.RuneCountInString(f.Slice(edit.Span))
}

// Apply returns the file's bytes with the edits spliced in, in the file's own encoding and line ends.
// Every byte outside the edits stays as it was. Edits may come in any order, but must not overlap.
func (f *File) Apply(edits []Edit) ([]byte, error) {
	if f.Composed() {
		return nil, Errorf(f.Path, 0, "this kind of file is never rewritten in place")
	}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	if !f.encodesBack() { // some encodings have two codes for one character
		return nil, Errorf(f.Path, 0, "writing the file as %s would change other bytes too; save it as UTF-8 first", f.encoding)
	}
	var out strings.Builder
	out.Grow(len(f.decoded) + 64)
	at, copied, lineEnd := cursor{file: f}, 0, f.lineEnd()
	for _, edit := range edits {
		if edit.Span.Start < at.text || edit.Span.End < edit.Span.Start || edit.Span.End > len(f.Text) {
			return nil, Errorf(f.Path, f.Line(edit.Span.Start), "two changes overlap here")
		}
		if !f.Allows(edit) {
			return nil, Errorf(f.Path, f.Line(edit.Span.Start), "a change of length would break this table; make it by hand")
		}
		out.WriteString(f.decoded[copied:at.advance(edit.Span.Start)])
		out.WriteString(strings.ReplaceAll(edit.New, "\n", lineEnd))
		copied = at.advance(edit.Span.End)
	}
	out.WriteString(f.decoded[copied:])
	encoded, err := f.encode(out.String())
	if err != nil {
		return nil, err
	}
	return []byte(encoded), nil
}

// cursor walks a file's Text in step with the same text in the file's own line ends.
type cursor struct {
	file          *File
	text, decoded int
}

// advance moves to an offset of Text, and returns the other text's offset there.
func (c *cursor) advance(to int) int {
	for ; c.text < to; c.text++ {
		if strings.HasPrefix(c.file.decoded[c.decoded:], "\r\n") {
			c.decoded++
		}
		c.decoded++
	}
	return c.decoded
}

// lineEnd returns the file's first line end.
func (f *File) lineEnd() string {
	switch end := strings.IndexAny(f.decoded, "\r\n"); {
	case end < 0:
		return "\n"
	case strings.HasPrefix(f.decoded[end:], "\r\n"):
		return "\r\n"
	default:
		return f.decoded[end : end+1]
	}
}
