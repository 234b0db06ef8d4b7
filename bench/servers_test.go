package main

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/earsmith/earsmith/internal/cli"
)

func TestEveryJobAndRequestDoesItsWork(t *testing.T) {
	dir := t.TempDir()
	if err := writeJobInputs(dir, 50); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, j := range jobs {
		var stderr strings.Builder
		if code := cli.Run(strings.Fields(j.command), strings.NewReader(""), io.Discard, &stderr); code > 1 {
			t.Errorf("%s: exit code %d: %s", j.name, code, &stderr)
		}
	}
	for _, s := range servers {
		stdin, to := io.Pipe()
		from, stdout := io.Pipe()
		go func() {
			cli.Run([]string{s.command}, stdin, stdout, io.Discard)
			stdout.CloseWithError(io.EOF)
		}()
		c := &client{times: map[string][]time.Duration{}}
		if s.talk(c, dir, from, to); c.err != nil || len(c.names) < 10 {
			t.Errorf("%s: timed %v: %v", s.command, c.names, c.err)
		}
	}
}
