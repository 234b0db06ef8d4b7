// Package config reads .earsmith.yaml.
package config

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// FileName is the name under which settings are found.
const FileName = ".earsmith.yaml"

// Version is the newest version of the format. A file without one has this first version.
const Version = 1

// Config is one settings file. The zero value holds the defaults.
// Its methods take a file's path from the folder of the settings file.
type Config struct {
	include, exclude globs
	sets             []namedSet
	base             []setting
	overrides        []override
}

// Options are the settings in force for one file.
type Options struct {
	lint.Settings
	// Layout overrides detection.
	Layout spec.Layout
	// Encoding is that of a text file with no byte order mark.
	Encoding source.Encoding
	// Sheets and Columns settle which parts of a workbook hold the requirements.
	Sheets  []string
	Columns map[string]string
}

// setting applies one key of the file.
type setting func(*Options)

type override struct {
	paths    globs
	settings []setting
}

type namedSet struct {
	name  string
	paths globs
}

// For returns the options of a file: those at the top of the settings, then each override that matches.
func (c *Config) For(file string) *Options {
	options := new(Options)
	for _, apply := range c.base {
		apply(options)
	}
	for _, o := range c.overrides {
		if o.paths.match(file) {
			for _, apply := range o.settings {
				apply(options)
			}
		}
	}
	return options
}

// Admits reports whether a folder walk looks at a file.
func (c *Config) Admits(file string) bool {
	return !c.Excludes(file) && (len(c.include) == 0 || c.include.match(file))
}

// HasInclude reports whether the settings say which files are specifications.
func (c *Config) HasInclude() bool { return len(c.include) > 0 }

// Excludes reports whether a file or folder is left out of folder walks.
func (c *Config) Excludes(file string) bool { return c.exclude.match(file) }

// SetOf returns the name of the first set that holds a file, or "".
func (c *Config) SetOf(file string) string {
	for _, set := range c.sets {
		if set.paths.match(file) {
			return set.name
		}
	}
	return ""
}

type globs []string

// match reports whether a pattern matches the file or a folder above it.
// As in .gitignore, a pattern without a slash matches at any depth.
func (g globs) match(file string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}

// merged returns a new map with the entries of both; the second wins.
func merged[V any](first, second map[string]V) map[string]V {
	both := make(map[string]V, len(first)+len(second))
	maps.Copy(both, first)
	maps.Copy(both, second)
	return both
}
