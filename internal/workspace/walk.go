package workspace

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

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

// List lists what git would not ignore below a folder. keep is asked about every file and folder on the way.
func (w *Workspace) List(root string, keep func(name string, isDir bool) bool) Listing {
	key, err := w.resolve(root)
	if err != nil {
		return Listing{Errors: []*source.Error{source.ErrorIn(root, err)}}
	}
	walk := walker{workspace: w, keep: keep}
	walk.folder(path.Clean(filepath.ToSlash(root)), key, w.ignoresAbove(key))
	return walk.Listing
}

// Walk is List for a caller that wants nothing of linked folders.
func (w *Workspace) Walk(root string, keep func(name string, isDir bool) bool) ([]string, []*source.Error) {
	listing := w.List(root, keep)
	return listing.Files, listing.Errors
}

type walker struct {
	Listing
	workspace *Workspace
	keep      func(name string, isDir bool) bool
}

func (k *walker) folder(name, key string, ignores ignores) {
	entries, err := fs.ReadDir(k.workspace.files, key)
	if err != nil {
		k.Errors = append(k.Errors, source.ErrorIn(name, fileError(name, err)))
	}
	ignores = ignores.enter(k.workspace, key, func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	})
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
