package outline

import (
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/source"
)

// Composer builds the text of a file that stores its paragraphs or cells apart, as Word and Excel do.
// That text holds what a person sees, so an excerpt shows no struck-out figure. The zero value is ready to use.
type Composer struct {
	file source.Composer
	text TextBuilder
	// part is the open paragraph or cell, which starts at the offset start.
	part  []byte
	start int
}

// Grow makes room for some more paragraphs or cells, and for their text.
func (c *Composer) Grow(parts, size int) { c.file.Grow(parts, size) }

// Offset returns where the next run will stand.
func (c *Composer) Offset() int { return c.start + len(c.part) }

// Add appends a run, whose From is not used, and returns where it stands. A line end in it is a Break.
func (c *Composer) Add(run Run) source.Span {
	start := c.Offset()
	if run.Text = Clean(run.Text); run.Look&Struck != 0 {
		c.text.Add(run)
		return source.Span{Start: start, End: start}
	}
	rest := c.text.shown(run)
	run.Look &= Bold | Italic
	for more := true; more; {
		run.Text, rest, more = strings.Cut(rest, "\n")
		run.From = c.write(run.Text)
		if c.text.Add(run); more {
			c.text.Break(c.write("\n"))
		}
	}
	return source.Span{Start: start, End: c.Offset()}
}

// Label appends a number that is shown before the text and is no part of it, and returns it.
func (c *Composer) Label(label string) source.Text {
	var text source.TextBuilder
	label = Clean(label)
	text.Copy(label, c.write(label).Start)
	c.write(" ")
	return text.Text()
}

func (c *Composer) write(text string) source.Span {
	c.part = append(c.part, text...)
	return source.Span{Start: c.Offset() - len(text), End: c.Offset()}
}

// End closes the paragraph or cell, with its row or number and its name for people.
func (c *Composer) End(line int, place string) Cell {
	span := c.file.Add(string(c.part), line, place)
	c.start, c.part = span.End+1, c.part[:0]
	return Cell{Text: c.text.Text(), Span: span}
}

// File returns all that was added. data is the file on disk.
func (c *Composer) File(path string, data []byte) *source.File { return c.file.File(path, data) }

var unclean = source.ByteSet{'\r': true, 0: true, '\v': true}

// Clean makes any text fit for a composed file: valid UTF-8, "\n" line ends and no NUL.
func Clean(text string) string {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	if !unclean.In(text) {
		return text
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\x00", "").Replace(text)
}

// FromPrivateUse returns text with the characters of the Symbol font in place of the private ones that Word stores for them.
func FromPrivateUse(text string) string {
	if !strings.Contains(text, "\uF000"[:1]) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r&^0xFF == 0xF000 {
			return fromSymbolFont(r)
		}
		return r
	}, text)
}
