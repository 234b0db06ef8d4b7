//go:build unix

package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/creack/pty"
)

func TestGenerateAsksForTheNameAndShowsProgress(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "gate")
	if err := os.CopyFS(folder, fstest.MapFS{
		"a.go": {Data: []byte("package main\n\nvar _ = flag.Bool(\"beep\", false, \"sound the buzzer\")\n")},
		"b.go": {Data: []byte("package main\n")},
	}); err != nil {
		t.Fatal(err)
	}
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("no terminal can be opened:", err)
	}
	defer func() { _ = keyboard.Close() }()
	if _, err := io.WriteString(keyboard, "turnstile\n"); err != nil {
		t.Fatal(err)
	}
	screen := make(chan []byte)
	go func() {
		shown, _ := io.ReadAll(keyboard) // it ends with an error when the terminal closes
		screen <- shown
	}()
	var out bytes.Buffer
	code := Run([]string{"generate", folder}, tty, &out, tty)
	_ = tty.Close()
	shown := string(<-screen)
	if code != 0 || !strings.Contains(out.String(), "the turnstile shall sound the buzzer") || strings.Contains(out.String(), "guess") {
		t.Errorf("exit code %d:\n%s", code, &out)
	}
	for _, want := range []string{"What is the system called? [gate system]", "] 1/2"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in %q", want, shown)
		}
	}
}
