package engine

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isWalked(name string) bool { return format.IsWalked(name) }

// isOftenData reports the kinds of file that a walk may skip when they are binary or huge.
func isOftenData(name string) bool {
	kind := format.ByExtension(name)
	return kind != nil && kind.OftenData
}

// readOutline returns none for Markdown, plain text and Gherkin, whose reading depends on their layout.
func readOutline(name string, data []byte, options *config.Options) (*outline.Document, error) {
	kind, err := format.Of(name, data)
	if err != nil || kind.Read == nil {
		return nil, err
	}
	return kind.Read(format.Input{Path: name, Data: data, Encoding: options.Encoding, Sheets: options.Sheets})
}

// readDocument reads a file in its format, and finds its requirements.
func readDocument(name string, data []byte, options *config.Options) (*spec.Document, error) {
	found, err := readOutline(name, data, options)
	if err != nil {
		return nil, err
	}
	return findRequirements(name, data, found, options)
}

// findRequirements goes by a file's outline, or else by its text.
func findRequirements(name string, data []byte, found *outline.Document, options *config.Options) (*spec.Document, error) {
	kind := kindOf(name, data)
	if found != nil {
		doc, err := layout.Read(found, layout.Options{Layout: options.Layout, Columns: chosenColumns(options)})
		if err != nil {
			return nil, err
		}
		if doc.IsSpec = doc.IsSpec && !sheet.IsReview(found); kind == format.Word {
			namePlaces(doc)
		}
		return doc, nil
	}
	file, err := options.Encoding.Decode(name, data)
	if err != nil {
		return nil, err
	}
	unnamed := extension(name) == "" && options.Layout == ""
	switch {
	case kind == format.Gherkin, options.Layout == spec.Gherkin, unnamed && gherkin.Is(file.Text):
		doc, err := gherkin.Read(file)
		if err == nil {
			layout.SetAsideLines(doc)
		}
		return doc, err
	}
	return layout.ReadText(file, options.Layout)
}

// decode returns the text of any file, in the encoding that its settings name.
func (e *Engine) decode(name string, data []byte) (*source.File, error) {
	options, err := e.Settings(name)
	if err != nil {
		return nil, err
	}
	return options.Encoding.Decode(name, data)
}

// readAsUTF8 reads a text file for a package that knows no settings.
func (e *Engine) readAsUTF8(name string) ([]byte, error) {
	data, err := e.files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := e.decode(name, data)
	if err != nil {
		return nil, err
	}
	return []byte(file.Text), nil
}

// looksLikeSpecification judges a file that does not decode by its ASCII alone, so that a licence or a README
// in an old encoding stops no walk.
func (e *Engine) looksLikeSpecification(name string, data []byte) bool {
	target, err := e.Parse(name, bytes.Map(func(r rune) rune {
		if r > unicode.MaxASCII { // what is left decodes, whichever encoding was named
			return '?'
		}
		return r
	}, data))
	return err != nil || target.Doc.IsSpec
}
