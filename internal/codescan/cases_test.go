package codescan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/earsmith/earsmith/internal/codescan/parse"
	"github.com/earsmith/earsmith/internal/draft"
)

// TestCases reads each archive in testdata/cases as a codebase. Its comment has a line for each thing that is expected:
//
//	route POST /loans   a route; together these are all of them
//	unit limit MAX      another unit
//	open GET /loans     a unit that is still to be written
//	says TEXT           part of a statement or recommendation
//	never TEXT          what stands nowhere in the JSON
func TestCases(t *testing.T) {
	names, err := filepath.Glob("testdata/cases/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			archive := txtar.Parse(data)
			// As people save them: a file from Windows gives the same draft.
			var drafts []string
			for _, lineEnd := range []string{"\n", "\r\n"} {
				files := fstest.MapFS{}
				for _, file := range archive.Files {
					files[file.Name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(file.Data), "\n", lineEnd))}
				}
				drafts = append(drafts, checkCase(t, files, string(archive.Comment)))
			}
			if drafts[0] != drafts[1] {
				t.Errorf("with CRLF:\n%s\nwith LF:\n%s", drafts[1], drafts[0])
			}
		})
	}
}

func checkCase(t *testing.T, files fstest.MapFS, expected string) string {
	t.Helper()
	d := scan(t, files)
	if !parse.HasTreeSitter && len(d.Unread()) > 0 {
		t.Skip("this language needs cgo")
	}
	data, err := d.JSON()
	if err != nil {
		t.Fatal(err)
	}
	units := map[string]bool{}
	for _, unit := range d.Units {
		units[string(unit.Kind)+" "+unit.Name] = true
	}
	for line := range strings.Lines(expected) {
		line = strings.TrimSpace(line)
		switch kind, text, _ := strings.Cut(line, " "); {
		case kind == "route" && !units[line], kind == "unit" && !units[text]:
			t.Errorf("no %s", line)
		case kind == "open" && !slices.ContainsFunc(d.Unspecified(), func(u *draft.Unit) bool { return u.Name == text }):
			t.Errorf("%s is not listed as unspecified", text)
		case kind == "says" && !strings.Contains(listing(d), text):
			t.Errorf("nothing says %q in:\n%s", text, listing(d))
		case kind == "never" && strings.Contains(string(data)+listing(d), text):
			t.Errorf("%q stands in:\n%s", text, listing(d))
		}
		delete(units, line)
	}
	for unit := range units {
		if strings.HasPrefix(unit, "route ") {
			t.Errorf("unexpected %s", unit)
		}
	}
	return string(data)
}
