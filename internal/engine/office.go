package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/format/reqif"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Office names the kinds of file whose text is composed from cells, paragraphs or objects.
type Office uint8

// The kinds.
const (
	NotOffice Office = iota
	SheetFile
	WordFile
	ReqIFFile
)

// OfficeKind tells a file's kind by its name. For a name that says nothing, it looks at the data, which may be nil.
func OfficeKind(name string, data []byte) Office {
	switch kind, err := format.Of(name, data); {
	case err != nil:
	case kind.Name == format.Sheet:
		return SheetFile
	case kind.Name == format.Word:
		return WordFile
	case kind.Name == format.ReqIF:
		return ReqIFFile
	}
	return NotOffice
}

func readOffice(name string, data []byte, options *config.Options) (*spec.Document, error) {
	choices := sheetOptions(options)
	switch OfficeKind(name, data) {
	case SheetFile:
		return sheet.Read(name, data, choices)
	case WordFile:
		return docx.Read(name, data, choices.Columns)
	default:
		return reqif.Read(name, data, choices.Columns)
	}
}

func sheetOptions(options *config.Options) sheet.Options {
	choices := sheet.Options{Sheets: options.Sheets, Encoding: options.Encoding}
	for _, field := range slices.Sorted(maps.Keys(options.Columns)) {
		choices.Columns = append(choices.Columns, field+"="+options.Columns[field])
	}
	return choices
}

// chooseParts puts the sheets and columns of the command line over those of the settings.
func (e *Engine) chooseParts(options *config.Options) {
	if len(e.options.Sheets) > 0 {
		options.Sheets = e.options.Sheets
	}
	if len(e.options.Columns) == 0 {
		return
	}
	columns := map[string]string{}
	maps.Copy(columns, options.Columns)
	for _, choice := range e.options.Columns {
		field, name := grid.SplitChoice(choice)
		maps.DeleteFunc(columns, func(other, _ string) bool { return spec.FieldOf(other) == field })
		label, _, _ := strings.Cut(choice, "=")
		if field == spec.StatementField {
			label = "statement"
		}
		columns[label] = name
	}
	options.Columns = columns
}

// readProse returns the text of a plan or other prose. A Word file comes as Markdown whose lines are its paragraph numbers.
func (e *Engine) readProse(name string, data []byte) (*source.File, error) {
	if OfficeKind(name, data) == WordFile {
		return docx.Markdown(name, data)
	}
	if err := zipxml.Unsupported(data); err != nil {
		return nil, source.ErrorIn(name, err)
	}
	return e.decode(name, data)
}
