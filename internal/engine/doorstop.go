package engine

import (
	"errors"
	"path"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/doorstop"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/outline"
)

func (e *Engine) isDoorstopDocument(folder string) bool {
	_, err := e.files.Stat(path.Join(folder, doorstop.Marker))
	return err == nil
}

// readDoorstop returns the items of a folder as one outline, without those of the documents inside it.
func (e *Engine) readDoorstop(folder string) (*outline.Document, error) {
	files, errs := e.files.Walk(folder, func(name string, isDir bool) bool {
		return isDir && !e.isDoorstopDocument(name) || !isDir && !isLitter(name) && (format.Marker(name) != "" || isFormat(name, format.Markdown))
	})
	if len(errs) > 0 {
		return nil, errors.Join(asErrors(errs)...)
	}
	var items []*outline.Document
	for _, name := range files {
		data, err := e.files.ReadFile(name)
		if err != nil {
			return nil, err
		} else if !doorstop.Is(name, data) {
			continue
		}
		options, err := e.Settings(name)
		if err != nil {
			return nil, err
		}
		item, err := readOutline(name, data, options)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return doorstop.Join(folder, items), nil
}

func (e *Engine) convertDoorstop(folder string, options convert.Options) (*convert.Result, error) {
	var err error
	if options.Outline, err = e.readDoorstop(path.Clean(folder)); err != nil {
		return nil, err
	}
	doc, err := layout.Read(options.Outline, layout.Options{})
	if err != nil {
		return nil, err
	}
	return convert.Run(doc, options)
}
