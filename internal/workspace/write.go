package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"

	"github.com/earsmith/earsmith/internal/source"
)

// Change is new content for a file that was read before.
type Change struct {
	Path string
	// Old is what was read; nil for a file that must not exist yet.
	Old, New []byte
}

// ErrChanged is the cause when a file is left alone because someone else wrote it first.
var ErrChanged = errors.New("the file changed after it was read, so it was left alone; run the command again")

// Apply makes all of the changes or none. A file that no longer holds its Old bytes stops them all.
func (w *Workspace) Apply(changes ...Change) error { return w.replace(changes, w.unchanged) }

// replace is the one way by which files are written. No other run can write them between allow and the change.
func (w *Workspace) replace(changes []Change, allow func(Change) error) error {
	files := make([]staged, 0, len(changes))
	discard := func(files []staged) {
		for _, file := range files {
			_ = w.disk.Remove(file.temporary) // the error that led here matters more
		}
	}
	for _, change := range changes {
		file, err := w.stage(change.Path, change.New)
		if err != nil {
			discard(files)
			return err
		}
		files = append(files, file)
	}
	unlock, err := w.lock(files)
	if err != nil {
		discard(files)
		return err
	}
	defer unlock()
	for _, change := range changes {
		if err := allow(change); err != nil {
			discard(files)
			return err
		}
	}
	for i, file := range files {
		if err := w.commit(file); err != nil {
			discard(files[i+1:])
			return errors.Join(err, w.undo(changes[:i]))
		}
		w.ledger.record(w.Key(file.name), func(u *use) { u.written = true })
	}
	return nil
}

func (w *Workspace) unchanged(change Change) error {
	current, err := w.bare().ReadFile(change.Path)
	switch {
	case change.Old == nil && errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !bytes.Equal(current, change.Old):
		return &source.Error{Path: change.Path, Err: ErrChanged}
	}
	return nil
}

func (w *Workspace) undo(changes []Change) error {
	var failures []error
	for _, change := range changes {
		if change.Old == nil {
			failures = append(failures, fileError(change.Path, w.disk.Remove(w.Key(change.Path))))
		} else if file, err := w.stage(change.Path, change.Old); err != nil {
			failures = append(failures, err)
		} else {
			failures = append(failures, w.commit(file))
		}
	}
	return errors.Join(failures...)
}

// staged is complete new content, waiting beside its target.
type staged struct{ name, target, temporary string }

func (w *Workspace) stage(name string, data []byte) (staged, error) {
	if w.disk == nil {
		return staged{}, source.Errorf(name, 0, "these files cannot be written")
	}
	target, err := w.followLinks(name)
	if err != nil {
		return staged{}, err
	}
	existing, err := fs.Stat(w.files, target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		existing, err = nil, w.disk.MkdirAll(parentOf(target), 0o777)
	case err == nil && existing.IsDir():
		err = errors.New("this is a folder, not a file")
	case err == nil && !existing.Mode().IsRegular():
		err = errors.New("this is a pipe or a device, not a file")
	case err == nil && w.readOnly(target, existing):
		err = errors.New("the file is read-only")
	}
	file := staged{name, target, fmt.Sprintf("%s/.earsmith-%08x.tmp", parentOf(target), rand.Uint32())}
	if err == nil {
		err = w.writeTemporary(file.temporary, data, existing)
	}
	return file, fileError(name, err)
}

// readOnly reports a file that this user may not write, though its folder might let a rename replace it.
func (w *Workspace) readOnly(name string, info fs.FileInfo) bool {
	if info.Mode().Perm()&0o200 == 0 {
		return true
	}
	file, err := w.disk.OpenFile(name, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return errors.Is(err, fs.ErrPermission)
}

func (w *Workspace) writeTemporary(name string, data []byte, like fs.FileInfo) error {
	file, err := w.disk.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		keepOwner(file, like)
		err = file.Chmod(like.Mode())
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = w.disk.Remove(name) // the failed write matters more
	}
	return err
}

func (w *Workspace) commit(file staged) error {
	err := w.disk.Rename(file.temporary, file.target)
	if err != nil {
		_ = w.disk.Remove(file.temporary) // the failed rename matters more
	}
	return fileError(file.name, err)
}

// followLinks returns the file that a path finally names, which need not exist.
func (w *Workspace) followLinks(name string) (string, error) {
	const mostLinks = 40
	target, err := w.resolve(name)
	if err != nil {
		return "", err
	}
	for range mostLinks {
		next, err := w.disk.Readlink(target)
		switch {
		case err != nil:
			return target, nil //nolint:nilerr // it is no link
		case !filepath.IsAbs(next):
			target = parentOf(target) + "/" + filepath.ToSlash(next)
		case w.confined:
			return "", &source.Error{Path: name, Err: errOutside}
		default:
			target = filepath.ToSlash(next)
		}
		if w.confined {
			if target = path.Clean(target); !fs.ValidPath(target) {
				return "", &source.Error{Path: name, Err: errOutside}
			}
		}
	}
	return "", source.Errorf(name, 0, "too many levels of symbolic links")
}

// parentOf is path.Dir without the cleaning, which would misread ".." after a linked folder.
func parentOf(name string) string {
	if folder, _ := path.Split(name); len(folder) > 1 {
		return folder[:len(folder)-1]
	}
	return path.Dir(name)
}

// writeDevice serves "-o /dev/stdout" and named pipes, which must not be replaced.
func (w *Workspace) writeDevice(name string, data []byte) error {
	file, err := w.disk.OpenFile(w.Key(name), os.O_WRONLY, 0)
	if err != nil {
		return fileError(name, err)
	}
	_, err = file.Write(data)
	return fileError(name, errors.Join(err, file.Close()))
}
