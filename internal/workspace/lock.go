package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// lockWait is far longer than any run holds a lock, which is for one comparison and a rename of each file.
const lockWait = 10 * time.Second

// lock keeps other runs from replacing some files until unlock is called. As in git, a lock is a file beside its target,
// since creating one is atomic on every system and network share.
func (w *Workspace) lock(files []staged) (unlock func(), err error) {
	var held []string
	unlock = func() {
		for _, name := range held {
			_ = w.disk.Remove(name) // a lock that stays is named to the next run
		}
	}
	// In one order, so that two runs never wait for each other.
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b staged) int { return strings.Compare(a.target, b.target) }) {
		const longestName = 200
		base := path.Base(file.target)
		name := parentOf(file.target) + "/.earsmith-" + strings.ToValidUTF8(base[max(len(base)-longestName, 0):], "") + ".lock"
		if err := w.acquire(name); err != nil {
			unlock()
			return nil, fileError(file.name, err)
		}
		held = append(held, name)
	}
	return unlock, nil
}

func (w *Workspace) acquire(name string) error {
	for start := time.Now(); time.Since(start) < lockWait; time.Sleep(2 * time.Millisecond) {
		file, err := w.disk.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return fmt.Errorf("another run is writing this file, so it was left alone; if none is, delete %s", w.Relative(name))
}
