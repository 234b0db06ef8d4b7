package engine

import (
	"cmp"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/source"
)

// Convert converts a file, or standard input for "-".
func (e *Engine) Convert(path string, options convert.Options) (*convert.Result, error) {
	if path != "-" && e.isDoorstopDocument(path) {
		return e.convertDoorstop(path, options)
	}
	name, data, err := e.Read(path)
	if err != nil {
		return nil, err
	}
	if info, err := e.files.Stat(path); err == nil && options.Date.IsZero() {
		options.Date = info.ModTime()
	}
	return e.ConvertBytes(name, data, options)
}

// ConvertBytes converts bytes as the file of that name, with that file's settings.
func (e *Engine) ConvertBytes(name string, data []byte, options convert.Options) (*convert.Result, error) {
	layout, err := convert.SourceLayout(options.From)
	if err != nil {
		return nil, err
	}
	settings, err := e.Settings(name)
	if err != nil {
		return nil, err
	}
	if options.Output != "" {
		options.Output = e.files.Key(options.Output)
	}
	reading := *settings
	reading.Layout = cmp.Or(layout, reading.Layout)
	if options.Outline, err = readOutline(name, data, &reading); err != nil {
		return nil, source.ErrorIn(name, err)
	}
	doc, err := findRequirements(name, data, options.Outline, &reading)
	if err != nil {
		return nil, source.ErrorIn(name, err)
	}
	if options.Outline != nil && options.From == convert.Prose {
		options.Outline.Blocks = markup.Prose(options.Outline.Blocks)
	}
	if kindOf(name, data) == format.Sheet {
		options.Sheet = new(sheetOptions(&reading))
	}
	return convert.Run(doc, options)
}
