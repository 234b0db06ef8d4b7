package mcp

import (
	"cmp"
	"errors"
	"strings"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/workspace"
)

// textInput is text that stands in for a file. Text is a pointer so that empty text is judged, not taken for none.
type textInput struct {
	Text *string `json:"text,omitempty" jsonschema:"the content itself, instead of a path"`
	Name string  `json:"name,omitempty" jsonschema:"with text: the path to treat it as, for its format and settings; that file is not touched. Use draft.ears for bare statements, one a line"`
}

// choose returns the paths for the engine, to which it gives the text as standard input.
func (in textInput) choose(files *workspace.Workspace, paths []string, options *engine.Options) ([]string, error) {
	switch {
	case len(paths) > 0 && in.Text != nil && *in.Text != "":
		return nil, errors.New("give a path or text, not both; to treat text as a certain file, give name")
	case in.Text == nil && in.Name != "":
		return nil, errors.New("name goes with text; to read a file, give its path")
	case len(paths) > 0 || in.Text == nil:
		return paths, nil
	}
	options.Stdin, options.StdinName = strings.NewReader(*in.Text), cmp.Or(in.Name, "<text>")
	options.Decoded = func(key string) bool { return key == files.Key(options.StdinName) }
	return []string{"-"}, nil
}

// sheetInput says where the requirements are in a sheet.
type sheetInput struct {
	Sheets  []string `json:"sheets,omitempty" jsonschema:"for a workbook: read only these sheets"`
	Columns []string `json:"columns,omitempty" jsonschema:"for a sheet: the name of the column of statements, or of another field as in id=Key"`
}

// specsInput names the specifications to read.
type specsInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files and folders; with neither paths nor text, every specification in the project"`
	textInput
	Layout  spec.Layout `json:"layout,omitempty" jsonschema:"read in this layout; leave out to detect it"`
	Profile spec.Layout `json:"profile,omitempty" jsonschema:"hold files to this house style; leave out for their layout's own"`
	sheetInput
}

// open returns an engine for some specifications, and the paths to give it.
func (s *server) open(in specsInput, presets []presetName) (*engine.Engine, []string, error) {
	options := engine.Options{Layout: in.Layout, Profile: in.Profile, Sheets: in.Sheets, Columns: in.Columns}
	for _, preset := range presets {
		options.Presets = append(options.Presets, string(preset))
	}
	paths, err := in.choose(s.files, in.Paths, &options)
	return engine.New(s.files, options), paths, err
}

// chooseOne is choose for a tool that reads exactly one thing.
func (s *server) chooseOne(path string, text textInput, options *engine.Options) (string, error) {
	var paths []string
	if path != "" {
		paths = []string{path}
	}
	paths, err := text.choose(s.files, paths, options)
	if len(paths) == 0 {
		return "", cmp.Or(err, errors.New("give a path, or text"))
	}
	return paths[0], nil
}
