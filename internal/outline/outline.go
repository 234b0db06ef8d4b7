// Package outline is what every format's reader yields: a document's blocks in reading order, as mapped text.
// It knows no markup and nothing of requirements.
package outline

import (
	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/source"
)

// Document is one file's outline.
type Document struct {
	File *source.File
	// Blocks are flat: nesting shows in Level and Depth.
	Blocks []Block
	// Fields describe the whole file: front matter, or a header's attributes.
	Fields []Field
	// Omitted names what the file holds and an outline has no room for, such as a picture or a reviewer's comment.
	Omitted []string
	// Unread is what a person would read and the reader could not, such as a scanned page.
	Unread []Unread
	// Markdown is set where the file's text is Markdown, so that a part of it can be copied as it stands.
	Markdown bool
	// HasPicture is set where the document shows one.
	HasPicture bool
	// Arena, if set, holds the maps and marks of the texts.
	Arena *arena.Arena
}

// BlockPool is for the readers that keep their blocks in an arena.
var BlockPool arena.Pool[Block]

// Unread is a part of a file, with why it was not read and how to mend that.
type Unread struct {
	Span          source.Span
	Message, Help string
}

// Kind says what a Block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	// Item is the first paragraph of a list item. What else the item holds follows it, at the same Depth.
	Item
	Table
	// Record is a set of named fields: a Sphinx-Needs directive, a StrictDoc node, a Doorstop item, a ReqIF object.
	Record
	Code
	Comment
	Rule
)

// Block is one piece of an outline.
type Block struct {
	Kind Kind
	// Level is a heading's, from 1.
	Level uint8
	// Depth counts the lists that the block stands in: 1 for an outermost item and its later paragraphs.
	Depth  uint8
	Quoted bool
	// Unclosed marks code or a comment that runs to the end of the file.
	Unclosed bool
	// Span is the whole block, with its marker.
	Span source.Span
	// Text is that of a heading, paragraph, item, code or comment. An item's has any "[x]" that opens it.
	Text
	// Number is the number that an item or heading shows, such as "3" or "1.2", placed at its marker.
	// It is empty for a bullet, and where the number is part of Text.
	Number source.Text
	// Name is a code block's language, a record's type, or the name of a table's sheet.
	Name string
	// Rows are a table's, any header included.
	Rows []Row
	// Fields are a record's, in the file's order. A directive's argument is "title", and its body "content".
	Fields []Field
	// Hidden says why a reader of the document would not see the block, as "on a hidden sheet" does.
	Hidden string
}

// Row is the cells of one row of a table, by column.
type Row struct {
	Cells []Cell
	Span  source.Span
	// Header is set where the markup says that the row is one.
	Header bool
}

// Cell is a table's cell or a field's value.
type Cell struct {
	// Text is all of it, with a Break at each new line or paragraph.
	Text
	// Span is where the text stands, or would stand.
	Span source.Span
	// Blocks are set where the markup gives it several paragraphs, or a list.
	Blocks []Block
	// Merged marks a cell that is one with the cell above it, and shares its text.
	Merged bool
}

// Field is a name with its value. A field with several values, such as a list of links, has a Break before each later one.
type Field struct {
	Name  string
	Value Cell
}
