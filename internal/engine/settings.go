package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// project is a settings file and the folder that it governs. Without a file it holds the defaults.
type project struct {
	folder string // a key
	config *config.Config
	err    error

	membersOnce sync.Once
	members     map[string][]string // the keys of each set's files
}

// projectOf returns the project of the nearest settings file at or above a folder, given by its key.
func (e *Engine) projectOf(folder string) *project {
	e.projectsMu.Lock()
	defer e.projectsMu.Unlock()
	if e.options.Config == "" {
		return e.nearestProject(folder)
	}
	if e.projects[""] == nil {
		data, err := e.files.ReadFile(e.options.Config)
		e.projects[""] = e.newProject(e.options.Config, data, err)
	}
	return e.projects[""]
}

func (e *Engine) nearestProject(folder string) *project {
	if known := e.projects[folder]; known != nil {
		return known
	}
	found := e.projectIn(folder)
	switch {
	case found != nil:
	case workspace.IsTop(folder):
		found = &project{folder: folder, config: new(config.Config)}
	default:
		found = e.nearestProject(path.Dir(folder))
	}
	e.projects[folder] = found
	return found
}

// projectIn returns nil for a folder with no settings file of its own.
func (e *Engine) projectIn(folder string) *project {
	key := path.Join(folder, config.FileName)
	if e.files.Lacks(key) {
		return nil
	}
	name := e.files.Relative(key)
	data, err := e.files.ReadFound(name)
	if e.absent(name, err) {
		return nil
	}
	return e.newProject(name, data, err)
}

// absent tells a settings file that is not there from one that is there and cannot be read.
func (e *Engine) absent(name string, readErr error) bool {
	if readErr == nil || e.files.IsLink(name) {
		return false
	}
	if errors.Is(readErr, fs.ErrNotExist) {
		return true
	}
	_, err := e.files.Stat(name)
	return err != nil && !errors.Is(err, workspace.ErrLinkOutside)
}

func (e *Engine) newProject(name string, data []byte, err error) *project {
	p := &project{folder: path.Dir(e.files.Key(name)), config: new(config.Config), err: err}
	if err != nil {
		return p
	}
	if parsed, err := config.Parse(name, data, e.rules); err != nil {
		p.err = err
	} else {
		p.config = parsed
	}
	return p
}

// within returns a file's project, and its path from that project's folder.
func (e *Engine) within(name string) (*project, string) {
	key := e.files.Key(name)
	p := e.projectOf(path.Dir(key))
	if relative, ok := workspace.Below(p.folder, key); ok {
		return p, relative
	}
	return p, path.Base(key)
}

// SettingsError is a settings file that cannot be used. It stops a run, since no verdict would be the team's own.
type SettingsError struct{ Cause *source.Error }

func (e *SettingsError) Error() string { return e.Cause.Error() }

// Unwrap returns the cause, which names the settings file and the line.
func (e *SettingsError) Unwrap() error { return e.Cause }

// Settings returns the settings of a file, with the engine's options on top.
func (e *Engine) Settings(name string) (*config.Options, error) {
	p, relative := e.within(name)
	if p.err != nil {
		return nil, &SettingsError{source.ErrorIn(config.FileName, p.err)}
	}
	options := p.config.For(relative)
	options.Layout = cmp.Or(e.options.Layout, options.Layout)
	options.Profile = cmp.Or(e.options.Profile, options.Profile)
	options.Presets = slices.Concat(options.Presets, e.options.Presets)
	options.Encoding = cmp.Or(e.options.Encoding, options.Encoding)
	if e.options.Decoded != nil && e.options.Decoded(e.files.Key(name)) {
		options.Encoding = source.UTF8
	}
	e.chooseParts(options)
	return options, nil
}
