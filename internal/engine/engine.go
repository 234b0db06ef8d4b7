// Package engine runs earsmith's jobs on a workspace: it finds the files, applies their settings
// and shares the work among the processors. Every front end calls it.
package engine

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Options are what a command line or a client chose. They win over the settings files.
type Options struct {
	Layout, Profile spec.Layout
	Presets         []string
	// Config names one settings file for all inputs, in place of those found upward from each.
	Config string
	// Sheets and Columns say where the requirements are in a sheet: "Description", or "id=Key" for another field.
	Sheets, Columns []string
	// Encoding is that of the text files with no byte order mark.
	Encoding source.Encoding
	// SkipNonSpecs treats named files as a folder walk does.
	SkipNonSpecs bool
	// Stdin is read for the path "-". StdinName gives it a path, for its format, settings and set.
	Stdin     io.Reader
	StdinName string
	// Decoded, if set, knows by their keys the files that come as UTF-8 whatever the settings say, as an editor's buffers do.
	Decoded func(key string) bool
}

// Engine does one round of work. It remembers the settings that it has read, so a server makes a new one
// when they may have changed. It is safe for concurrent use.
type Engine struct {
	files   *workspace.Workspace
	options Options
	rules   []*lint.Rule
	stdin   func() ([]byte, error)

	projectsMu sync.Mutex
	projects   map[string]*project // by folder

	unchecked    sync.Map // of *source.Error, by path
	changeCounts sync.Map // of int, by the key of an OpenSpec project's changes
}

// New returns an engine for a workspace.
func New(files *workspace.Workspace, options Options) *Engine {
	e := &Engine{files: files, options: options, rules: rules.All(), projects: map[string]*project{}}
	e.stdin = sync.OnceValues(e.readStdin)
	return e
}

// Files returns the engine's workspace.
func (e *Engine) Files() *workspace.Workspace { return e.files }

// parallel calls work for each of n items, on all processors. A worker's panic becomes the caller's, who can Guard against it.
func parallel(n int, work func(i int)) {
	var next atomic.Int64
	var fault atomic.Value
	drain := func() {
		if err := Guard(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
			return nil
		}); err != nil {
			fault.Store(err)
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if err := fault.Load(); err != nil {
		panic(err)
	}
}
