// Package source holds a user's file as text, and maps between that text,
// the positions that people see and the bytes on disk.
package source

import (
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// Span is a half-open range of byte offsets. The zero Span is the start of the file.
type Span struct{ Start, End int }

// Empty reports whether the span covers no text.
func (s Span) Empty() bool { return s.End <= s.Start }

// Contains reports whether offset lies in the span or at its end.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// File is one input. Every Span in earsmith is an offset into a File's Text.
type File struct {
	// Path is the name shown to the user, with forward slashes.
	Path string
	// Text is valid UTF-8 with "\n" line ends and no byte order mark.
	Text string

	// Rigid are the parts, in order, whose characters must keep their columns, as those of a drawn table must. A reader sets them.
	Rigid []Span

	raw      string // the bytes on disk
	decoded  string // Text with the line ends that it has there
	encoding Encoding
	origins  []origin // set for files made by a Composer

	counted    atomic.Int32
	indexOnce  sync.Once
	lineStarts []int

	milestoneOnce sync.Once
	milestones    []int // the characters before each multiple of milestoneGap
}

// Position is a place as people see it. Line and Column start at 1, and Column counts characters.
// In a sheet or Word file, Line is the row or paragraph and Place names it.
type Position struct {
	Line, Column int
	Place        string
}

// Bytes returns the file as it was read.
func (f *File) Bytes() []byte { return []byte(f.raw) }

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// Position returns the line and column of an offset.
func (f *File) Position(offset int) Position {
	offset = min(max(offset, 0), len(f.Text))
	if f.origins != nil {
		return f.originPosition(offset)
	}
	return Position{Line: f.lineIndex(offset) + 1, Column: f.characters(f.LineAt(offset).Start, offset) + 1}
}

// Line returns the Line of Position(offset), without counting columns.
func (f *File) Line(offset int) int {
	if f.origins != nil {
		return f.Position(offset).Line
	}
	return f.lineIndex(offset) + 1
}

// LineAt returns the span of the line of Text that holds offset, without its line end.
func (f *File) LineAt(offset int) Span {
	const near = 256 // a short line needs no index of the whole file
	if 0 <= offset && offset <= len(f.Text) {
		from := max(offset-near, 0)
		before, after := strings.LastIndexByte(f.Text[from:offset], '\n'), strings.IndexByte(f.Text[offset:min(offset+near, len(f.Text))], '\n')
		if before >= 0 && after >= 0 {
			return Span{from + before + 1, offset + after}
		}
	}
	return f.LineSpan(f.lineIndex(offset) + 1)
}

// LineSpan returns the span of the nth line of Text, counted from 1, without its line end.
// Past the last line it is the empty span at the end of the file.
func (f *File) LineSpan(n int) Span {
	starts, n := f.lines(), max(n, 1)
	switch {
	case n > len(starts):
		return Span{len(f.Text), len(f.Text)}
	case n == len(starts):
		return Span{starts[n-1], len(f.Text)}
	}
	return Span{starts[n-1], starts[n] - 1}
}

// lineIndex counts for the first few offsets, which are all that most files are asked about.
func (f *File) lineIndex(offset int) int {
	const few = 16
	if f.counted.Load() < few && f.counted.Add(1) <= few {
		return strings.Count(f.Text[:min(max(offset, 0), len(f.Text))], "\n")
	}
	return max(sort.SearchInts(f.lines(), offset+1)-1, 0)
}

// lines is computed on demand, because a clean file never needs a line number.
func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = make([]int, 1, strings.Count(f.Text, "\n")+1)
		for start := 0; ; {
			i := strings.IndexByte(f.Text[start:], '\n')
			if i < 0 {
				return
			}
			start += i + 1
			f.lineStarts = append(f.lineStarts, start)
		}
	})
	return f.lineStarts
}

const milestoneGap = 1024

// characters counts the characters between two offsets, in constant time however long the line is.
func (f *File) characters(start, end int) int {
	if end-start <= 2*milestoneGap {
		return utf8.RuneCountInString(f.Text[start:end])
	}
	f.milestoneOnce.Do(func() {
		f.milestones = make([]int, len(f.Text)/milestoneGap+1)
		for i := 1; i < len(f.milestones); i++ {
			f.milestones[i] = f.milestones[i-1] + runeStarts(f.Text[(i-1)*milestoneGap:i*milestoneGap])
		}
	})
	before := func(offset int) int {
		return f.milestones[offset/milestoneGap] + runeStarts(f.Text[offset-offset%milestoneGap:offset])
	}
	return before(end) - before(start)
}

func runeStarts(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
