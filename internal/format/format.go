// Package format lists the kinds of file that earsmith knows. Each package below it reads one kind, and knows only its markup.
package format

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/doorstop"
	"github.com/earsmith/earsmith/internal/format/html"
	"github.com/earsmith/earsmith/internal/format/pdf"
	"github.com/earsmith/earsmith/internal/format/strictdoc"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Name identifies a format. For a text format it is also the language that an editor calls it.
type Name string

// The formats.
const (
	Markdown  Name = "markdown"
	EARS      Name = "ears"
	Text      Name = "plaintext"
	Gherkin   Name = "gherkin"
	Sheet     Name = "sheet"
	Word      Name = "word"
	ReqIF     Name = "reqif"
	HTML      Name = "html"
	RST       Name = "restructuredtext"
	Adoc      Name = "asciidoc"
	StrictDoc Name = "sdoc"
	Doorstop  Name = "doorstop"
	PDF       Name = "pdf"
)

// Format is one kind of file.
type Format struct {
	Name Name
	// Extensions are in lower case, the usual one first.
	Extensions []string
	// Walked says that a folder walk opens such files.
	Walked bool
	// OftenData says that most such files are no specification, so that a walk is not stopped by a huge or binary one.
	OftenData bool
	// Editable says that its outline maps to the file's own text, so that edits can be spliced in.
	Editable bool
	// Read is nil for a format that has no outline.
	Read func(Input) (*outline.Document, error)
	// opens knows the format by its first bytes, for a file whose name says nothing.
	opens func(data []byte) bool
}

// Input is a file to read.
type Input struct {
	Path string
	Data []byte
	// Encoding is the one that the user named, if any.
	Encoding source.Encoding
	// Sheets name the only sheets of a workbook to read.
	Sheets []string
}

// Decode returns the input as text.
func (in Input) Decode() (*source.File, error) { return in.Encoding.Decode(in.Path, in.Data) }

var formats = []Format{
	{Name: Markdown, Extensions: []string{".md", ".markdown", ".mdx"}, Walked: true, Editable: true},
	{Name: EARS, Extensions: []string{".ears"}, Walked: true, Editable: true},
	{Name: Text, Extensions: []string{".txt"}, Walked: true, OftenData: true, Editable: true},
	{Name: Gherkin, Extensions: []string{".feature"}, Editable: true},
	{Name: Word, Extensions: []string{".docx", ".docm"}, Walked: true, OftenData: true, Read: readWord, opens: zipWith("word/document")},
	{Name: Sheet, Extensions: []string{".csv", ".tsv", ".xlsx", ".xlsm"}, Walked: true, OftenData: true,
		Read: readSheet, opens: zipWith("xl/workbook")},
	{Name: ReqIF, Extensions: []string{".reqif", ".reqifz"}, Walked: true, OftenData: true, Read: readReqIF, opens: opensReqIF},
	{Name: HTML, Extensions: []string{".html", ".htm", ".xhtml"}, Walked: true, OftenData: true, Editable: true,
		Read: readHTML, opens: html.Is},
	{Name: RST, Extensions: []string{".rst", ".rest"}, Walked: true, Editable: true, Read: readRST},
	{Name: Adoc, Extensions: []string{".adoc", ".asciidoc"}, Walked: true, Editable: true, Read: readAdoc},
	{Name: StrictDoc, Extensions: []string{".sdoc"}, Walked: true, Editable: true, Read: readStrictDoc, opens: strictdoc.Is},
	{Name: Doorstop, Editable: true, Read: readDoorstop},
	{Name: PDF, Extensions: []string{".pdf"}, Walked: true, OftenData: true, Read: readPDF, opens: pdf.Is},
}

// Named returns the format of a name, or nil.
func Named(name Name) *Format { return find(func(f *Format) bool { return f.Name == name }) }

// ByExtension returns the format that a file's name stands for, or nil.
func ByExtension(name string) *Format {
	kind := extension(name)
	return find(func(f *Format) bool { return slices.Contains(f.Extensions, kind) })
}

// Of returns a file's format: by its name, else by its first bytes, else Text. The error names a kind that earsmith does not read.
func Of(name string, data []byte) (*Format, error) {
	if doorstop.Is(name, data) {
		return Named(Doorstop), nil
	}
	if f := ByExtension(name); f != nil && (f.Name != Text || !html.Is(data)) {
		return f, nil
	}
	err := refusal(extension(name), data)
	// Office saves a web page as .xls or .doc with its content in other files, so there the name counts.
	if f := find(func(f *Format) bool { return f.opens != nil && f.opens(data) }); f != nil && (err == nil || !f.Editable) {
		return f, nil
	}
	if err != nil {
		return nil, &source.Error{Path: name, Err: err}
	}
	return Named(Text), nil
}

// Marker returns the file that must stand in or above a file's folder for a walk to open it, or "".
// Doorstop's items have the extension of any YAML.
func Marker(name string) string {
	if doorstop.IsYAML(name) {
		return doorstop.Marker
	}
	return ""
}

// IsWalked reports whether a folder walk opens a file. It leaves out the lock files that Office keeps beside an open document.
func IsWalked(name string) bool {
	f := ByExtension(name)
	return f != nil && f.Walked && !strings.HasPrefix(path.Base(name), "~$")
}

func find(wanted func(*Format) bool) *Format {
	for i := range formats {
		if wanted(&formats[i]) {
			return &formats[i]
		}
	}
	return nil
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func zipWith(part string) func([]byte) bool {
	return func(data []byte) bool { return zipxml.IsZip(data) && bytes.Contains(data, []byte(part)) }
}

func opensReqIF(data []byte) bool {
	return zipWith(".reqif")(data) || bytes.Contains(data[:min(len(data), 1024)], []byte("REQ-IF xmlns"))
}
