package markup

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// Line is a line of a file without the white space at its ends. A blank line is Empty.
type Line struct {
	source.Span
	// Indent is the column at which it starts, from 0, with a tab stop every 8.
	Indent int
}

// Split returns the lines of a span.
func Split(f *source.File, span source.Span) []Line {
	text := f.Slice(span)
	lines, at := make([]Line, 0, strings.Count(text, "\n")+1), span.Start
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, Line{Span: source.Span{Start: at, End: at + len(line)}}.After(f, 0))
		at += len(line) + 1
	}
	return lines
}

// After returns the line without its first n bytes, and without the white space that is then at its ends.
func (l Line) After(f *source.File, n int) Line {
	l.Start, l.Indent = l.Start+n, l.Indent+n
	for ; l.Start < l.End && isBlank(f.Text[l.Start]); l.Start++ {
		if l.Indent++; f.Text[l.Start] == '\t' {
			l.Indent = (l.Indent + 7) &^ 7
		}
	}
	for l.Start < l.End && isBlank(f.Text[l.End-1]) {
		l.End--
	}
	return l
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\f' }

// Trim returns lines without the blank ones at their ends.
func Trim(lines []Line) []Line {
	for len(lines) > 0 && lines[0].Empty() {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].Empty() {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Cover returns the span from the first word of some lines to the last. Blank lines give an empty span at their start.
func Cover(lines []Line) source.Span {
	switch trimmed := Trim(lines); {
	case len(trimmed) > 0:
		return source.Span{Start: trimmed[0].Start, End: trimmed[len(trimmed)-1].End}
	case len(lines) > 0:
		return lines[0].Span
	}
	return source.Span{}
}

// Fields splits a span at a separator, as CSV does. Each field is without its quotes, and a line end makes endsRow true.
func Fields(f *source.File, span source.Span, separator byte, yield func(field *source.Excerpt, at source.Span, endsRow bool)) {
	text := f.Text[:span.End]
	for at := span.Start; at < span.End; at++ {
		for at < span.End && text[at] != separator && isBlank(text[at]) {
			at++
		}
		var field source.Excerpt
		start := at
		for at < span.End && text[at] == '"' {
			if at > start { // two quotes stand for one
				field.Replace(`"`, source.Span{Start: at - 1, End: at + 1})
			}
			inside, _, _ := strings.Cut(text[at+1:], `"`)
			for line := range strings.Lines(inside) {
				words := strings.TrimLeft(line, " \t") // the indentation of later lines is not the field's
				if text[at] != '\n' {
					words = line
				}
				at += len(line)
				field.Copy(words, at+1-len(words))
			}
			at = min(at+2, span.End)
		}
		end := at
		for end < span.End && text[end] != separator && text[end] != '\n' {
			end++
		}
		if field.Copy(text[at:end], at); at == start && end > start { // with no quotes, it could not take a comma
			f.Rigid = append(f.Rigid, source.Span{Start: start, End: end})
		}
		if at = end; start < end || end < span.End && text[end] == separator || start > span.Start && text[start-1] == separator {
			yield(&field, source.Span{Start: start, End: end}, end == span.End || text[end] == '\n')
		}
	}
}
