package source

import (
	"slices"
	"sort"
	"strings"
)

// Composer makes a File out of the cells of a sheet or the paragraphs of a Word file,
// so that spans, findings and excerpts work there as they do in a text file.
type Composer struct {
	text    strings.Builder
	origins []origin
}

type origin struct {
	start, line int
	place       string
}

// Grow makes room for some more parts, and for their text.
func (c *Composer) Grow(parts, size int) {
	c.origins = slices.Grow(c.origins, parts)
	c.text.Grow(size + parts)
}

// Add appends one cell or paragraph, with its row or number and its name for people.
// The text must be valid UTF-8 with "\n" line ends.
func (c *Composer) Add(text string, line int, place string) Span {
	span := Span{c.text.Len(), c.text.Len() + len(text)}
	if len(c.origins) == cap(c.origins) { // append would grow them by only a quarter
		c.origins = slices.Grow(c.origins, len(c.origins))
	}
	c.text.Grow(len(text) + 1)
	c.origins = append(c.origins, origin{span.Start, line, place})
	c.text.WriteString(text)
	c.text.WriteByte('\n')
	return span
}

// File returns what was added. data is the file on disk.
func (c *Composer) File(path string, data []byte) *File {
	origins := c.origins
	if origins == nil {
		origins = []origin{{line: 1}}
	}
	return &File{Path: path, Text: c.text.String(), raw: string(data), origins: origins}
}

// Composed reports whether Text was put together from parts, so that edits cannot be spliced into the file.
func (f *File) Composed() bool { return f.origins != nil }

func (f *File) originPosition(offset int) Position {
	i := sort.Search(len(f.origins), func(i int) bool { return f.origins[i].start > offset })
	o := f.origins[max(i-1, 0)]
	return Position{Line: o.line, Column: f.characters(o.start, offset) + 1, Place: o.place}
}
