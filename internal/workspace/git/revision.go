// Package git reads the files of a revision through the git program.
package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"sync"
)

// Revision is the tree of one commit as an fs.FS, from the top of its repository. It must be closed.
type Revision struct {
	// Prefix is the path, from the top, of the folder that it was opened in.
	Prefix string

	dir   string
	nodes map[string]*node

	// One "git cat-file" serves all reads, in turn.
	mu      sync.Mutex
	batch   *exec.Cmd
	request io.WriteCloser
	answer  *bufio.Reader
}

// ErrUnknown is the cause when a name is no revision.
var ErrUnknown = errors.New("no such git revision")

// Open lists a revision of the repository that holds dir. The name is never taken as an option.
func Open(dir, name string) (*Revision, error) {
	prefix, err := run(dir, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	if name == "" || name[0] == '-' {
		return nil, ErrUnknown
	}
	// The name is resolved alone first, because "^{tree}" would become part of a search such as ":/fix".
	object, err := run(dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil || strings.HasPrefix(object, "^") {
		return nil, ErrUnknown
	}
	listing, err := run(dir, "ls-tree", "-r", "-z", "--long", "--full-tree", object)
	if err != nil {
		return nil, err
	}
	r := &Revision{Prefix: path.Clean(prefix), dir: dir, nodes: map[string]*node{".": {name: "."}}}
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, file, _ := strings.Cut(entry, "\t")
		// Symbolic links and submodules have other modes, and no text of their own.
		if fields := strings.Fields(about); len(fields) == 4 && strings.HasPrefix(fields[0], "100") {
			size, _ := strconv.ParseInt(fields[3], 10, 64) // a missing object has none, and fails when it is read
			r.add(file, &node{name: path.Base(file), object: fields[2], size: size})
		}
	}
	return r, nil
}

func (r *Revision) add(name string, n *node) {
	r.nodes[name] = n
	folder := path.Dir(name)
	if r.nodes[folder] == nil {
		r.add(folder, &node{name: path.Base(folder)})
	}
	r.nodes[folder].children = append(r.nodes[folder].children, n)
}

func run(dir string, args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = dir
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := bytes.Cut(bytes.TrimPrefix(exit.Stderr, []byte("fatal: ")), []byte("\n"))
		return "", fmt.Errorf("git says: %s", reason)
	} else if err != nil {
		return "", fmt.Errorf("reading a revision needs the git program: %w", err)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func (r *Revision) read(n *node) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.batch == nil {
		if err := r.start(); err != nil {
			return nil, err
		}
	}
	if _, err := io.WriteString(r.request, n.object+"\n"); err != nil {
		return nil, err
	}
	header, err := r.answer.ReadString('\n')
	if err != nil {
		return nil, err
	}
	if header != fmt.Sprintf("%s blob %d\n", n.object, n.size) {
		return nil, fmt.Errorf("git could not give the file: %s", strings.TrimSpace(header))
	}
	data := make([]byte, n.size+1) // a line end follows the content
	_, err = io.ReadFull(r.answer, data)
	return data[:n.size], err
}

func (r *Revision) start() error {
	batch := exec.Command("git", "cat-file", "--batch")
	batch.Dir = r.dir
	request, err := batch.StdinPipe()
	if err != nil {
		return err
	}
	answer, err := batch.StdoutPipe()
	if err != nil {
		return err
	}
	if err := batch.Start(); err != nil {
		return err
	}
	r.batch, r.request, r.answer = batch, request, bufio.NewReader(answer)
	return nil
}

// Close ends the git process, if one was started.
func (r *Revision) Close() {
	if r.batch != nil {
		// All that was wanted has been read, so how git ends does not matter.
		_ = r.request.Close()
		_ = r.batch.Wait()
	}
}
