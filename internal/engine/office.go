package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// kindOf tells a file's format by its name, or is "". For a name that says nothing, it looks at the data, which may be nil.
func kindOf(name string, data []byte) format.Name {
	if kind, err := format.Of(name, data); err == nil {
		return kind.Name
	}
	return ""
}

// namePlaces puts each requirement's ID in place of the numbers of its paragraphs, as in "3.2 Alarms > DP-003".
func namePlaces(doc *spec.Document) {
	for _, r := range doc.Requirements {
		if r.ID.Empty() {
			continue
		}
		place, first := english.Abridge(r.ID.Plain), doc.File.Position(r.Span.Start).Place
		if end := strings.LastIndex(first, " > "); end >= 0 {
			if opening, _, _ := strings.Cut(first, " "); strings.TrimRight(opening, ":") == place {
				place = first[:end]
			} else {
				place = first[:end] + " > " + place
			}
		}
		doc.File.RenamePlaces(r.Span, func(string) string { return place })
	}
}

func sheetOptions(options *config.Options) sheet.Options {
	return sheet.Options{Sheets: options.Sheets, Encoding: options.Encoding}
}

func chosenColumns(options *config.Options) (choices []string) {
	for _, field := range slices.Sorted(maps.Keys(options.Columns)) {
		choices = append(choices, field+"="+options.Columns[field])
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
		field, name := layout.SplitChoice(choice)
		maps.DeleteFunc(columns, func(other, _ string) bool { return spec.FieldOf(other) == field })
		label, _, _ := strings.Cut(choice, "=")
		if field == spec.StatementField {
			label = "statement"
		}
		columns[label] = name
	}
	options.Columns = columns
}
