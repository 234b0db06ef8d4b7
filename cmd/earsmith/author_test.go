//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// terminalRun is the real program on a pseudo-terminal of 80 by 24.
type terminalRun struct {
	t        *testing.T
	cmd      *exec.Cmd
	terminal *os.File
	output   chan []byte
	unread   []byte
	stdout   bytes.Buffer
}

func runOnTerminal(t *testing.T, dir string, args ...string) *terminalRun {
	t.Helper()
	run := &terminalRun{t: t, cmd: exec.CommandContext(t.Context(), "earsmith", args...), output: make(chan []byte, 4096)}
	run.cmd.Dir, run.cmd.Stdout, run.cmd.Env = dir, &run.stdout, append(os.Environ(), "TERM=xterm-256color")
	var err error
	if run.terminal, err = pty.StartWithSize(run.cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = run.terminal.Close() })
	go func() {
		defer close(run.output)
		for {
			chunk := make([]byte, 4096)
			n, err := run.terminal.Read(chunk)
			if run.output <- chunk[:n]; err != nil {
				return
			}
		}
	}()
	return run
}

// await waits for some text. The screen redraws only what changes, so it must be new where it stands.
func (r *terminalRun) await(text string) {
	r.t.Helper()
	deadline := time.After(time.Minute)
	for !strings.Contains(ansi.Strip(string(r.unread)), text) {
		select {
		case chunk, open := <-r.output:
			if !open {
				r.t.Fatalf("it ended before showing %q:\n%s", text, ansi.Strip(string(r.unread)))
			}
			r.unread = append(r.unread, chunk...)
		case <-deadline:
			r.t.Fatalf("it never showed %q:\n%s", text, ansi.Strip(string(r.unread)))
		}
	}
	r.unread = nil
}

func (r *terminalRun) send(keys string) {
	r.t.Helper()
	if _, err := r.terminal.WriteString(keys); err != nil {
		r.t.Fatal(err)
	}
}

func (r *terminalRun) exitCode() int {
	_ = r.cmd.Wait() // the code says it all
	return r.cmd.ProcessState.ExitCode()
}

const (
	enter     = "\r"
	down      = "\x1b[B"
	shiftTab  = "\x1b[Z"
	interrupt = "\x03"
)

func TestAuthorOnATerminal(t *testing.T) {
	dir := t.TempDir()
	run := runOnTerminal(t, dir, "author", "--file", "spec.md")
	run.await("What is the idea?")
	run.send("Users need to be able to reset their password" + enter + "halt" + enter + shiftTab + "\x15send a link quickly" + enter)
	run.await("Is this what you mean?")
	run.send(enter + enter + "within 30 seconds" + enter + "show the same page" + enter + enter)
	run.await("Is this right?")
	run.send("5" + strings.Repeat(enter, 3) + down + strings.Repeat(enter, 4))
	run.await("Write another requirement?")
	run.send("y\n")
	run.await("What is the idea?")
	run.send(interrupt)
	if code := run.exitCode(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	written, _ := os.ReadFile(filepath.Join(dir, "spec.md"))
	for _, want := range []string{
		"**Priority:** Should",
		"WHEN a user asks to reset their password, the system SHALL send a link within 30 seconds.",
		"AC-1.2: Given the email address is not registered, when a user asks to reset their password, then the system shows the same page",
	} {
		if !strings.Contains(run.stdout.String(), want) {
			t.Errorf("no %q in\n%s", want, &run.stdout)
		}
	}
	if !bytes.Contains(written, run.stdout.Bytes()) {
		t.Errorf("the file lacks what was printed:\n%s", written)
	}
	if out, err := exec.Command("earsmith", "validate", filepath.Join(dir, "spec.md")).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestAuthorInterrupted(t *testing.T) {
	for _, test := range []struct{ flag, typed, want string }{
		{"--plain=false", "halt the mot", "the system SHALL halt the mot."},
		{"--plain", "", "the system SHALL stop the drum."},
	} {
		dir := t.TempDir()
		run := runOnTerminal(t, dir, "author", "--guided", test.flag, "--file", "spec.md", "When the lid opens, stop the drum")
		run.await("What should the system do?")
		run.send(test.typed + interrupt)
		if code := run.exitCode(); code != 1 || !strings.Contains(run.stdout.String(), test.want) {
			t.Errorf("%s: exit code %d, and the draft\n%s", test.flag, code, &run.stdout)
		}
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			t.Errorf("%s: wrote %v", test.flag, entries)
		}
	}
}
