package workspace

import (
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/earsmith/earsmith/internal/source"
)

// Listing is what lies below a folder, in a fixed order. Each path starts with the folder's.
type Listing struct {
	// Files include symbolic links to files.
	Files []string
	// Links are the symbolic links to folders, and those that lead nowhere. None was followed.
	Links []string
	// Errors are for what could not be listed.
	Errors []*source.Error
}

// List lists what git would not ignore below a folder. keep is asked about every file and folder on the way,
// from several goroutines.
func (w *Workspace) List(root string, keep func(name string, isDir bool) bool) Listing {
	return w.list(root, keep, runtime.GOMAXPROCS(0)-1)
}

func (w *Workspace) list(root string, keep func(name string, isDir bool) bool, helpers int) Listing {
	key, err := w.resolve(root)
	if err != nil {
		return Listing{Errors: []*source.Error{source.ErrorIn(root, err)}}
	}
	walk := walker{workspace: w, keep: keep, helpers: make(chan struct{}, helpers)}
	walk.folder(path.Clean(filepath.ToSlash(root)), key, w.ignoresAbove(key))
	return walk.Listing
}

// Walk is List on one goroutine, for a caller that wants nothing of linked folders.
func (w *Workspace) Walk(root string, keep func(name string, isDir bool) bool) ([]string, []*source.Error) {
	listing := w.list(root, keep, 0)
	return listing.Files, listing.Errors
}

type walker struct {
	Listing
	workspace *Workspace
	keep      func(name string, isDir bool) bool
	// helpers has an element for each further goroutine at work.
	helpers chan struct{}
}

func (k *walker) folder(name, key string, ignores ignores) {
	entries, err := fs.ReadDir(k.workspace.files, key)
	if err != nil {
		k.Errors = append(k.Errors, source.ErrorIn(name, fileError(name, err)))
	}
	ignores = ignores.enter(k.workspace, key, func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	})
	k.entries(name, key, entries, ignores)
}

// entries gives half of many entries to another processor, if one is free.
func (k *walker) entries(name, key string, entries []fs.DirEntry, ignores ignores) {
	const many = 64
	if len(entries) >= many {
		select {
		case k.helpers <- struct{}{}:
			k.share(name, key, entries, ignores)
			return
		default:
		}
	}
	for _, entry := range entries {
		child, childKey := path.Join(name, entry.Name()), path.Join(key, entry.Name())
		switch {
		case isToolFolder(entry.Name()) || ignores.has(childKey, entry.IsDir()):
		case entry.IsDir() && k.keep(child, true):
			k.folder(child, childKey, ignores)
		case entry.Type().IsRegular():
			k.file(child, childKey)
		case entry.Type()&fs.ModeSymlink != 0:
			k.link(child, childKey)
		}
	}
}

func (k *walker) share(name, key string, entries []fs.DirEntry, ignores ignores) {
	helper, half := walker{workspace: k.workspace, keep: k.keep, helpers: k.helpers}, len(entries)/2
	var done sync.WaitGroup
	done.Go(func() {
		helper.entries(name, key, entries[half:], ignores)
		<-k.helpers
	})
	k.entries(name, key, entries[:half], ignores)
	done.Wait()
	k.Files, k.Links, k.Errors = append(k.Files, helper.Files...), append(k.Links, helper.Links...), append(k.Errors, helper.Errors...)
}

func (k *walker) file(name, key string) bool {
	if !k.keep(name, false) {
		return false
	}
	k.Files = append(k.Files, name)
	k.workspace.ledger.record(key, func(u *use) { u.found = true })
	return true
}

func (k *walker) link(name, key string) {
	info, err := fs.Stat(k.workspace.files, key)
	// A broken link with the name of a wanted file is listed as one, so that reading it reports the cause.
	if mayBeFile := err != nil || info.Mode().IsRegular(); mayBeFile && k.file(name, key) {
		return
	}
	if (err != nil || info.IsDir()) && k.keep(name, true) {
		k.Links = append(k.Links, name)
	}
}

// isToolFolder reports the folders that never hold the user's own work, ignored or not.
func isToolFolder(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", "node_modules", ".venv", "site-packages", "__pycache__", ".tox", ".terraform", "_build", "_site":
		return true
	}
	return false
}

// Real returns where a path leads on the host, with no symbolic link left in it.
func (w *Workspace) Real(name string) string {
	resolved, err := filepath.EvalSymlinks(w.onHost(w.Key(name)))
	if err != nil || w.disk == nil {
		return w.Key(name)
	}
	return filepath.ToSlash(resolved)
}

func (w *Workspace) onHost(key string) string {
	if w.confined {
		return path.Join(w.dir, key)
	}
	return key
}

// Upward returns the key of the nearest folder, from dir upward, that holds an entry of this name.
func (w *Workspace) Upward(dir, entry string) (string, bool) {
	for dir = w.Key(dir); ; dir = path.Dir(dir) {
		if _, err := w.Stat(path.Join(dir, entry)); err == nil {
			return dir, true
		}
		if IsTop(dir) {
			return "", false
		}
	}
}

// IsTop reports whether the folder with this key has none above it.
func IsTop(key string) bool { return key == path.Dir(key) || key == filepath.VolumeName(key) }
