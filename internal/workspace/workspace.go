// Package workspace finds, reads and writes the user's files.
//
// A path here is as the user would type it: absolute, or relative to the working folder.
package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/source"
)

// Workspace is a tree of files: the disk, one folder of it, or any fs.FS, such as a git revision.
type Workspace struct {
	files fs.FS
	disk  disk   // nil when the files cannot be written
	dir   string // the working folder on the host, with forward slashes; empty for an fs.FS
	// confined means that names are relative to dir, and may not leave it.
	confined bool
	overlay  func(key string) ([]byte, bool)
	ledger   *ledger
}

// Local returns the whole disk, seen from the current folder.
func Local() *Workspace {
	dir, err := os.Getwd()
	if err != nil {
		dir = "." // relative paths then fail one by one, with their own cause
	}
	return LocalAt(dir)
}

// LocalAt returns the whole disk, seen from an absolute folder.
func LocalAt(dir string) *Workspace {
	return &Workspace{files: host{}, disk: host{}, dir: filepath.ToSlash(filepath.Clean(dir))}
}

// Confined returns the files below root. No path or symbolic link leads out of it.
func Confined(root *os.Root) *Workspace {
	dir, err := filepath.Abs(root.Name())
	if err != nil {
		dir = root.Name()
	}
	return &Workspace{files: root.FS(), disk: root, dir: filepath.ToSlash(dir), confined: true}
}

// FromFS returns a workspace that can only be read.
func FromFS(files fs.FS) *Workspace { return &Workspace{files: files, confined: true} }

// WithOverlay returns the workspace with some files' content replaced, such as an editor's unsaved buffers.
// content is asked by Key, from several goroutines.
func (w *Workspace) WithOverlay(content func(key string) ([]byte, bool)) *Workspace {
	overlaid := *w
	overlaid.overlay = content
	return &overlaid
}

// Key returns the one spelling that all paths to a file share, symbolic links aside. It is a path itself.
func (w *Workspace) Key(name string) string {
	absolute := filepath.IsAbs(name)
	name = path.Clean(filepath.ToSlash(name))
	switch {
	case w.confined && absolute:
		return w.Relative(name)
	case w.confined || absolute:
		return name
	case name[0] != '.' && name[0] != '/' && len(w.dir) > len("C:/"): // nothing is left to clean
		return w.dir + "/" + name
	}
	return path.Join(w.dir, name)
}

// Relative returns a path as seen from the working folder.
func (w *Workspace) Relative(name string) string {
	if filepath.IsAbs(name) && w.dir != "" {
		if relative, err := filepath.Rel(w.dir, name); err == nil {
			name = relative
		}
	}
	return path.Clean(filepath.ToSlash(name))
}

// Below returns a file's path from a folder, and whether the file lies in that folder. Both are keys.
func Below(folder, file string) (string, bool) {
	if folder == "." {
		return file, file != ".." && !strings.HasPrefix(file, "../") && !filepath.IsAbs(file)
	}
	if file == folder {
		return ".", true
	}
	return strings.CutPrefix(file, strings.TrimSuffix(folder, "/")+"/")
}

// IsBelow reports whether a file lies in a folder, or is that folder. Both are keys.
func IsBelow(folder, file string) bool {
	_, below := Below(folder, file)
	return below
}

var errOutside = errors.New("the path leads outside the working folder")

// ErrLinkOutside is the cause when a confined workspace will not follow a symbolic link.
var ErrLinkOutside = errors.New("a symbolic link leads outside the working folder, or has an absolute target")

func (w *Workspace) resolve(name string) (string, error) {
	key := w.Key(name)
	if w.confined && !fs.ValidPath(key) {
		return "", &source.Error{Path: name, Err: errOutside}
	}
	return key, nil
}

// Stat describes a file, following symbolic links.
func (w *Workspace) Stat(name string) (fs.FileInfo, error) {
	key, err := w.resolve(name)
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(w.files, key)
	return info, fileError(name, err)
}

// Lacks reports that there surely is no file, folder or link of a name. It takes one system call.
func (w *Workspace) Lacks(name string) bool {
	key, err := w.resolve(name)
	if err != nil || w.disk == nil {
		return false
	}
	if w.overlay != nil {
		if _, ok := w.overlay(key); ok {
			return false
		}
	}
	_, err = w.disk.Readlink(key)
	return errors.Is(err, fs.ErrNotExist)
}

// IsLink reports whether a name is a symbolic link, even one that leads nowhere.
func (w *Workspace) IsLink(name string) bool {
	key, err := w.resolve(name)
	if err != nil || w.disk == nil {
		return false
	}
	_, err = w.disk.Readlink(key)
	return err == nil
}

// Same reports whether two paths lead to one file.
func (w *Workspace) Same(a, b string) bool {
	if w.Key(a) == w.Key(b) {
		return true
	}
	first, errA := w.Stat(a)
	second, errB := w.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// ReadFile returns a file's bytes. It refuses one over source.MaxSize without reading it.
func (w *Workspace) ReadFile(name string) ([]byte, error) { return w.ReadFileIn(nil, name) }

// ReadFileIn is ReadFile in an arena.
func (w *Workspace) ReadFileIn(a *arena.Arena, name string) ([]byte, error) {
	key, err := w.resolve(name)
	if err != nil {
		return nil, err
	}
	w.Use(key)
	if w.overlay != nil {
		if data, ok := w.overlay(key); ok {
			return data, nil
		}
	}
	file, err := w.files.Open(key)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, fileError(name, err)
	case info.IsDir():
		return nil, source.Errorf(name, 0, "this is a folder, not a file")
	case info.Size() > source.MaxSize:
		return nil, &source.Error{Path: name, Err: source.ErrTooLarge}
	}
	return readAll(name, file, bytePool.Make(a, int(info.Size())+bytes.MinRead))
}

// ReadFound is ReadFile for a file that nobody named, such as one of settings. It refuses a pipe or a device, which could wait for ever.
func (w *Workspace) ReadFound(name string) ([]byte, error) {
	if info, err := w.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, source.Errorf(name, 0, "this is a pipe or a device, not a file")
	}
	return w.ReadFile(name)
}

// ReadAll reads a stream, such as standard input, up to source.MaxSize.
func ReadAll(name string, r io.Reader) ([]byte, error) { return readAll(name, r, nil) }

var bytePool arena.Pool[byte]

func readAll(name string, r io.Reader, room []byte) ([]byte, error) {
	buffer := bytes.NewBuffer(room[:0])
	if _, err := buffer.ReadFrom(io.LimitReader(r, source.MaxSize+1)); err != nil {
		return nil, fileError(name, err)
	}
	if buffer.Len() > source.MaxSize {
		return nil, &source.Error{Path: name, Err: source.ErrTooLarge}
	}
	return buffer.Bytes(), nil
}

// fileError names the file as the user did, with the cause alone and not the system call.
func fileError(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	if err.Error() == "path escapes from parent" { // os.Root does not export this error
		err = ErrLinkOutside
	}
	return source.ErrorIn(name, err)
}
