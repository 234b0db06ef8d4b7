package workspace

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/earsmith/earsmith/internal/source"
)

// Output is a file to put a result in.
type Output struct {
	Path string
	// Force lets it replace any file but an input.
	Force bool
	// IsEarlier, if set, knows an earlier result of the same kind, which is replaced without Force.
	IsEarlier func(content []byte) bool
}

// The causes when an Output is refused.
var (
	ErrIsInput = errors.New("this is an input, and is never overwritten; choose another name")
	ErrExists  = errors.New("the file exists; choose another name, or add --force to replace it")
	ErrTwice   = errors.New("two outputs name this same file; choose another name for one")
)

// ledger is what one job has done with each file. A nil ledger records nothing.
type ledger struct {
	mu    sync.Mutex
	files map[string]use // by key
	// streams are inputs that have no name.
	streams []fs.FileInfo
}

type use struct {
	reads int
	// found means that a walk came upon the file.
	found, written bool
}

func (l *ledger) record(key string, change func(*use)) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.files[key]
	change(&u)
	l.files[key] = u
}

// ForJob returns the workspace for one command or call. It remembers what is read, so that Save replaces no input.
func (w *Workspace) ForJob() *Workspace {
	job := *w
	job.ledger = &ledger{files: map[string]use{}}
	return &job
}

// Use makes an input of a file, as reading it does.
func (w *Workspace) Use(name string) { w.ledger.record(w.Key(name), func(u *use) { u.reads++ }) }

// UseStream makes an input of the file, if any, that a stream such as standard input comes from.
func (w *Workspace) UseStream(stream any) {
	file, ok := stream.(*os.File)
	if !ok || w.ledger == nil {
		return
	}
	if info, err := file.Stat(); err == nil {
		w.ledger.mu.Lock()
		defer w.ledger.mu.Unlock()
		w.ledger.streams = append(w.ledger.streams, info)
	}
}

// Unuse takes back one read of a file, which turned out to be no input.
func (w *Workspace) Unuse(name string) { w.ledger.record(w.Key(name), func(u *use) { u.reads-- }) }

// Check says why Save would refuse some outputs, given what has been read so far.
func (w *Workspace) Check(outputs ...Output) error {
	for i, out := range outputs {
		info, err := w.Stat(out.Path)
		if err == nil && !info.Mode().IsRegular() {
			continue
		}
		var refusal error
		if slices.ContainsFunc(outputs[:i], func(other Output) bool { return w.Same(other.Path, out.Path) }) {
			refusal = ErrTwice
		} else if err == nil {
			refusal = w.refusal(out, info)
		}
		if refusal != nil {
			return &source.Error{Path: out.Path, Err: refusal}
		}
	}
	return nil
}

func (w *Workspace) refusal(out Output, existing fs.FileInfo) error {
	disposable := existing.Size() == 0
	if !disposable && out.IsEarlier != nil {
		content, err := w.bare().ReadFile(out.Path)
		disposable = err == nil && out.IsEarlier(content)
	}
	switch u := w.useOf(existing); {
	// A walk opens the last run's report along with everything else.
	case u.reads > 0 && (!u.found || !disposable):
		return ErrIsInput
	case u.written:
		return ErrTwice
	case !disposable && !out.Force:
		return ErrExists
	}
	return nil
}

// useOf sums up what was done with a file under any of its names: links, and other spellings where case does not count.
func (w *Workspace) useOf(file fs.FileInfo) (sum use) {
	if w.ledger == nil {
		return sum
	}
	w.ledger.mu.Lock()
	defer w.ledger.mu.Unlock()
	if slices.ContainsFunc(w.ledger.streams, func(stream fs.FileInfo) bool { return os.SameFile(stream, file) }) {
		return use{reads: 1}
	}
	sum.found = true
	for key, u := range w.ledger.files {
		if u.reads <= 0 && !u.written {
			continue
		}
		if info, err := fs.Stat(w.files, key); err == nil && os.SameFile(info, file) {
			sum = use{sum.reads + u.reads, sum.found && u.found, sum.written || u.written}
		}
	}
	return sum
}

// bare returns the files as they are on disk, to be read without a record.
func (w *Workspace) bare() *Workspace {
	bare := *w
	bare.overlay, bare.ledger = nil, nil
	return &bare
}

// Save writes a result in one step, so that it is never half written, unless Check refuses it.
// It keeps an old file's mode, follows a symbolic link, and creates missing folders.
func (w *Workspace) Save(out Output, data []byte) error {
	if info, err := w.Stat(out.Path); err == nil && !info.Mode().IsRegular() && !info.IsDir() && w.disk != nil {
		return w.writeDevice(out.Path, data)
	}
	return w.replace([]Change{{Path: out.Path, New: data}}, func(Change) error { return w.Check(out) })
}
